/* Choosing a cast by simulated annealing, with Metropolis acceptance; docs/casting.md has the cost.
 *
 * A move gives one character a random act. Unlike in the thesis, most moves then give a second the
 * act that brings the mean back to the target; with a host's cost, some swap two acts instead.
 * There are 8 rounds from random casts, each of 20 stages, and each stage is 0.75 times as hot as
 * the last. A stage has 400 moves, or 2 for each character if that is more. */
#include "base/random.h"
#include "base/sort.h"
#include "packs/casting/casting.h"

#include <string.h>

#define MAX_WEIGHT 1e6
#define FIRST_HEAT 0.03 /* of what one character can change the cost by */
#define COOLING 0.75
#define TIE_BREAK 1e-9

enum { ROUNDS = 8, STAGES = 20, LEAST_MOVES_PER_STAGE = 400, MOVES_PER_CHARACTER = 2 };

/* What the cost needs, kept up to date so that a move takes the same time in any cast. */
typedef struct totals {
    double sum, squares; /* of the ratings */
    uint32_t same_pairs;
} totals;

typedef struct annealer {
    const rating_table *table;
    crowd_cast_def def;
    error *error;
    dice dice;
    uint64_t *by_rating; /* each a rating_key with its row in the low half */
    uint32_t *rows;      /* of each character */
    uint32_t *players;   /* how many have each row */
    totals totals;
    double cost;
    uint32_t *best;
    double best_cost;
    bool is_best_unsaved; /* the best is then the present cast; copying it waits for a setback */
} annealer;

crowd_cast_def cast_defaults(void)
{
    return (crowd_cast_def){.size = sizeof(crowd_cast_def),
                            .count = 10,
                            .seed = 1,
                            .target = 0.5,
                            .target_variance = 0.5,
                            .affect_weight = 1,
                            .variance_weight = 0.1,
                            .duplicate_weight = 0.1,
                            .tolerance = 0.02};
}

static bool check_within(error *e, const char *what, double value, double low, double high)
{
    return (value >= low && value <= high) ||
           fail(e, CROWD_ERROR_ARGUMENT, "%s is %.10g, but must be from %.0f to %.0f", what, value,
                low, high);
}

static bool check_def(const crowd_cast_def *def, error *e)
{
    return check_within(e, "count", def->count, 1, CROWD_MAX_CAST) &&
           check_within(e, "target", def->target, 0, 1) &&
           check_within(e, "target_variance", def->target_variance, 0, 1) &&
           check_within(e, "affect_weight", def->affect_weight, 0, MAX_WEIGHT) &&
           check_within(e, "variance_weight", def->variance_weight, 0, MAX_WEIGHT) &&
           check_within(e, "duplicate_weight", def->duplicate_weight, 0, MAX_WEIGHT) &&
           check_within(e, "tolerance", def->tolerance, 0, 1);
}

static uint64_t rating_key(double rating)
{
    return (uint64_t)((rating < 0 ? 0 : rating > 1 ? 1 : rating) * UINT32_MAX) << 32;
}

static uint32_t row_ranked(const annealer *a, uint32_t rank)
{
    return (uint32_t)a->by_rating[rank];
}

static double rating_of(const annealer *a, uint32_t row)
{
    return a->table->acts[row].rating;
}

/* The row rated next above `rating`, or next below; or else the nearest. */
static uint32_t row_beside(const annealer *a, double rating, bool is_below)
{
    uint32_t rank = lower_bound(a->by_rating, 0, a->table->count, rating_key(rating));
    return row_ranked(a, min_u(rank - (is_below && rank), a->table->count - 1));
}

/* By rank, so that the order of a file's rows matters only among equal ratings. */
static uint32_t roll_row(annealer *a)
{
    return row_ranked(a, roll_below(&a->dice, a->table->count));
}

static void count_in(annealer *a, uint32_t row)
{
    double rating = rating_of(a, row);
    a->totals.sum += rating;
    a->totals.squares += rating * rating;
    a->totals.same_pairs += a->players[row]++;
}

static void recast(annealer *a, uint32_t character, uint32_t row)
{
    uint32_t old = a->rows[character];
    double rating = rating_of(a, old);
    a->totals.sum -= rating;
    a->totals.squares -= rating * rating;
    a->totals.same_pairs -= --a->players[old];
    a->rows[character] = row;
    count_in(a, row);
}

static crowd_cast_result judge(const annealer *a)
{
    const crowd_cast_def *def = &a->def;
    double count = def->count, mean = a->totals.sum / count;
    double variance = a->totals.squares / count - mean * mean;
    crowd_cast_result result = {
        .size = sizeof result,
        .mean = mean,
        .variance = variance > 0 ? variance : 0,
        .duplicates = def->count > 1 ? a->totals.same_pairs / (count * (count - 1) / 2) : 0};
    result.cost = def->affect_weight * fabs(mean - def->target) +
                  def->variance_weight * fabs(result.variance - def->target_variance) +
                  def->duplicate_weight * result.duplicates;
    if (def->cost && !failed(a->error)) {
        double own = def->cost(def->user, a->rows, def->count);
        if (!isfinite(own))
            error_set(a->error, CROWD_ERROR_ARGUMENT,
                      "the cost callback gave %g; to rule a cast out, give a large finite cost",
                      own);
        result.cost += own;
    }
    return result;
}

/* From nothing, which also sheds the rounding that moves leave in the totals. */
static crowd_cast_result judge_afresh(annealer *a)
{
    a->totals = (totals){0};
    memset(a->players, 0, a->table->count * sizeof *a->players);
    for (uint32_t i = 0; i < a->def.count; i++)
        count_in(a, a->rows[i]);
    return judge(a);
}

static void settle_at(annealer *a, double cost)
{
    a->cost = cost;
    if (cost < a->best_cost) {
        a->best_cost = cost;
        a->is_best_unsaved = true;
    }
}

static bool save_best(annealer *a)
{
    bool was_unsaved = a->is_best_unsaved;
    if (was_unsaved)
        memcpy(a->best, a->rows, a->def.count * sizeof *a->rows);
    a->is_best_unsaved = false;
    return was_unsaved;
}

/* One character gets a random act. Alone that nearly always spoils the mean, so mostly a second
 * makes up for it. Where order may matter, two sometimes trade acts instead. */
static void propose(annealer *a, uint32_t first, uint32_t second)
{
    enum { ALONE, TRADE, KINDS = 8 };
    uint32_t kind = roll_below(&a->dice, KINDS), given_up = a->rows[first];
    if (kind == TRADE && a->def.cost) {
        recast(a, first, a->rows[second]);
        recast(a, second, given_up);
        return;
    }
    recast(a, first, roll_row(a));
    if (kind != ALONE && first != second) {
        double shortfall = a->def.target * a->def.count - a->totals.sum;
        recast(a, second, row_beside(a, rating_of(a, a->rows[second]) + shortfall, kind % 2));
    }
}

static bool accepts(annealer *a, double rise, double heat)
{
    enum { HOPELESS = 16 };
    return rise <= 0 ||
           (rise < HOPELESS * heat && roll_share(&a->dice) < decay((float)(rise / heat)));
}

static void try_move(annealer *a, double heat)
{
    uint32_t first = roll_below(&a->dice, a->def.count);
    uint32_t second = roll_below(&a->dice, a->def.count);
    uint32_t first_row = a->rows[first], second_row = a->rows[second];
    totals before = a->totals;
    propose(a, first, second);
    double cost = judge(a).cost;
    if (!accepts(a, cost - a->cost, heat)) {
        recast(a, second, second_row);
        recast(a, first, first_row);
        a->totals = before;
        return;
    }
    if (cost > a->cost && save_best(a)) { /* which was the cast before this move */
        a->best[second] = second_row;
        a->best[first] = first_row;
    }
    settle_at(a, cost);
}

static void anneal(annealer *a)
{
    const crowd_cast_def *def = &a->def;
    double weights = def->affect_weight + def->variance_weight + def->duplicate_weight;
    double heat = FIRST_HEAT * (weights > 0 ? weights : 1) / def->count;
    uint32_t moves = max_u(LEAST_MOVES_PER_STAGE, MOVES_PER_CHARACTER * def->count);
    for (uint32_t i = 0; i < def->count; i++)
        a->rows[i] = roll_row(a);
    settle_at(a, judge_afresh(a).cost);
    for (uint32_t stage = 0; stage < STAGES && !failed(a->error); stage++) {
        for (uint32_t move = 0; move < moves; move++)
            try_move(a, heat);
        heat *= COOLING;
    }
    save_best(a);
}

static void search(annealer *a, crowd_cast_result *result)
{
    crowd_cast_def asked = a->def;
    bool is_too_high = asked.target > rating_of(a, row_ranked(a, a->table->count - 1));
    bool is_impossible = is_too_high || asked.target < rating_of(a, row_ranked(a, 0));
    if (is_impossible && asked.affect_weight > 0) { /* nearness comes before variety */
        a->def.variance_weight = a->def.duplicate_weight = TIE_BREAK * asked.affect_weight;
        for (uint32_t i = 0; i < asked.count; i++)
            a->rows[i] = row_beside(a, asked.target, is_too_high);
        settle_at(a, judge_afresh(a).cost);
        save_best(a);
    }
    for (uint32_t round = 0; round < ROUNDS; round++)
        anneal(a);
    a->def = asked;
    a->rows = a->best;
    *result = judge_afresh(a);
    result->reach = is_impossible                                         ? CROWD_REACH_IMPOSSIBLE
                    : fabs(result->mean - asked.target) > asked.tolerance ? CROWD_REACH_MISSED
                                                                          : CROWD_REACH_MET;
}

uint32_t *cast_choose(const rating_table *table, const crowd_cast_def *def,
                      crowd_cast_result *result, arena *memory, error *e)
{
    if (!check_def(def, e))
        return NULL;
    arena scratch = arena_make(memory->allocator);
    annealer a = {table, *def, e, {scramble(def->seed)}, .best_cost = INFINITY};
    a.best = ARENA_NEW(memory, uint32_t, def->count);
    a.rows = ARENA_NEW(&scratch, uint32_t, def->count);
    a.players = ARENA_NEW(&scratch, uint32_t, table->count);
    a.by_rating = ARENA_NEW(&scratch, uint64_t, 2 * (size_t)table->count);
    if (a.best && a.rows && a.players && a.by_rating) {
        for (uint32_t row = 0; row < table->count; row++)
            a.by_rating[row] = rating_key(rating_of(&a, row)) | row;
        sort_keys(a.by_rating, a.by_rating + table->count, table->count);
        search(&a, result);
    }
    arena_release(&scratch);
    return failed(e) ? NULL : a.best;
}
