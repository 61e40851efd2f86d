#include "space/space.h"

#include <string.h>

enum {
    RANKS_PER_TASK = 4096,
    KEYS_AT_ONCE = 128,
    LONGEST_SHUFFLE = 16, /* places that a key is moved by insertion */
    SMALL_CROWD = 2048,   /* fits the cache in any order */
    COLUMNS_PER_TASK = 4,
    /* Ticks in which every slot is put in its place once. Disorder costs more beyond the cache. */
    TIDYING_PERIOD = 256,
    LARGE_TIDYING_PERIOD = 32
};

bool grid_declare(world *w, grid *g)
{
    static const field fields[] = {
        GRID_COLUMNS(COLUMN_FIELD){.flags = SCRATCH,
                                   .name = "spare_keys",
                                   .size = 2 * sizeof(uint64_t),
                                   .offset = offsetof(grid, spare_keys)}};
    return world_declare(w, g, fields, COUNT_OF(fields));
}

/* As grid_key, but quicker, since positions lie within the grid. */
static uint64_t key_of_slot(const vec3 *positions, uint32_t slot)
{
    int64_t strip = (int64_t)((positions[slot].y + GRID_HALF_SIDE) / STRIP_HEIGHT);
    int64_t steps = (int64_t)((positions[slot].x + GRID_HALF_SIDE) * X_STEPS_PER_METRE);
    return ((uint64_t)strip % STRIP_COUNT << X_BITS | (uint64_t)steps % (1 << X_BITS))
               << SLOT_BITS |
           slot;
}

typedef struct ranking {
    const agents *agents;
    grid *grid;
    bool may_drop; /* some who have a rank may have left, or become dormant */
} ranking;

/* Keys that are in order, and those that have strayed too far from their place to be among them. */
typedef struct shuffle {
    uint64_t *keys, *strays;
    size_t kept;
} shuffle;

static inline void shuffle_in(shuffle *s, uint64_t key)
{
    size_t place = s->kept;
    if (place > 0 && s->keys[place - 1] > key) {
        if (place > LONGEST_SHUFFLE && s->keys[place - LONGEST_SHUFFLE] > key) {
            *s->strays++ = key;
            return;
        }
        for (; place > 0 && s->keys[place - 1] > key; place--)
            s->keys[place] = s->keys[place - 1];
    }
    s->keys[place] = key;
    s->kept++;
}

/* Leaves out of both lists those who are to have no rank, and counts the rest. */
static uint32_t drop_unranked(const ranking *r, uint64_t *old, uint64_t *fresh, uint32_t count)
{
    const uint8_t *detail = r->agents->detail;
    uint32_t kept = 0, slots = r->agents->count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = slot_in_key(fresh[i]);
        old[kept] = old[i];
        fresh[kept] = fresh[i];
        if (slot >= slots || detail[slot] == CROWD_DETAIL_DORMANT)
            r->grid->is_ranked[slot] = false;
        else
            kept++;
    }
    return kept;
}

/* Last tick's order is nearly right. Each span's kept keys go to its start, and its strays to the
 * same place in spare_keys; the spent bucket_start takes their counts. */
static void refresh_keys(void *context, uint32_t begin, uint32_t end)
{
    const uint64_t metre = (uint64_t)X_STEPS_PER_METRE << SLOT_BITS;
    const ranking *r = context;
    const vec3 *positions = r->agents->position;
    const grid *g = r->grid;
    uint64_t fresh[KEYS_AT_ONCE], last = 0;
    shuffle s = {g->keys + begin, g->spare_keys + begin, 0};
    /* Two loops, so that the second's mispredictions do not wait for the first's loads. */
    for (uint32_t first = begin; first < end; first += KEYS_AT_ONCE) {
        uint64_t *old = g->keys + first;
        size_t length = min_u(end - first, KEYS_AT_ONCE);
        for (size_t i = 0; i < length; i++)
            fresh[i] = key_of_slot(positions, slot_in_key(old[i]));
        if (r->may_drop)
            length = drop_unranked(r, old, fresh, (uint32_t)length);
        for (size_t i = 0; i < length; i++) {
            uint64_t key = fresh[i];
            if (key - old[i] + metre > 2 * metre)
                *s.strays++ = key;
            else if (key >= last)
                s.keys[s.kept++] = last = key;
            else
                shuffle_in(&s, key);
        }
    }
    g->bucket_start[begin] = (uint32_t)s.kept;
    g->bucket_start[begin + 1] = (uint32_t)(s.strays - (g->spare_keys + begin));
}

static shuffle join_spans(const grid *g)
{
    shuffle s = {g->keys, g->spare_keys, 0};
    for (uint32_t begin = 0; begin < g->count; begin += RANKS_PER_TASK) {
        uint32_t strays = g->bucket_start[begin + 1];
        memmove(s.strays, g->spare_keys + begin, strays * sizeof *s.strays);
        s.strays += strays;
        const uint64_t *key = g->keys + begin, *end = key + g->bucket_start[begin];
        for (; key < end && s.kept && s.keys[s.kept - 1] > *key; key++)
            shuffle_in(&s, *key);
        memmove(s.keys + s.kept, key, (size_t)(end - key) * sizeof *key);
        s.kept += (size_t)(end - key);
    }
    return s;
}

/* From the end, where there is room. Keys move by fours, since strays are a few dozen apart. */
static void merge_strays(uint64_t *keys, size_t kept, const uint64_t *strays, size_t left)
{
    for (; left > 0; left--) {
        uint64_t stray = strays[left - 1], four[4];
        for (; kept >= COUNT_OF(four) && keys[kept - COUNT_OF(four)] > stray;
             kept -= COUNT_OF(four)) {
            memcpy(four, keys + kept - COUNT_OF(four), sizeof four);
            memcpy(keys + kept - COUNT_OF(four) + left, four, sizeof four);
        }
        for (; kept > 0 && keys[kept - 1] > stray; kept--)
            keys[kept - 1 + left] = keys[kept - 1];
        keys[kept - 1 + left] = stray;
    }
}

static void rank_agents(world *w, grid *g)
{
    const agents *a = &w->agents;
    bool may_drop =
        a->count < g->slots || (a->count && memchr(a->detail, CROWD_DETAIL_DORMANT, a->count));
    jobs_run(&w->handle->jobs, refresh_keys, &(ranking){a, g, may_drop}, g->count, RANKS_PER_TASK);
    shuffle s = join_spans(g);
    /* With nobody dormant in the last tick, only newcomers can lack a rank. */
    for (uint32_t slot = g->count == g->slots ? g->slots : 0; slot < a->count; slot++) {
        if (g->is_ranked[slot] | (a->detail[slot] == CROWD_DETAIL_DORMANT))
            continue;
        g->is_ranked[slot] = true;
        *s.strays++ = key_of_slot(a->position, slot);
    }
    uint32_t kept = (uint32_t)s.kept, strays = (uint32_t)(s.strays - g->spare_keys);
    g->count = kept + strays;
    g->slots = a->count;
    sort_keys(g->spare_keys, g->keys + kept, strays);
    merge_strays(g->keys, kept, g->spare_keys, strays);
}

static void set_slot(grid *g, uint32_t rank, uint32_t slot)
{
    g->keys[rank] += (uint64_t)slot - grid_slot(g, rank);
}

typedef struct swaps {
    const columns *columns;
    span slots;
    const uint32_t *partners;
} swaps;

static void swap_in_columns(void *context, uint32_t begin, uint32_t end)
{
    const swaps *s = context;
    for (uint32_t i = begin; i < end; i++)
        column_swap_slots(&s->columns->items[i], s->slots.begin, s->partners,
                          s->slots.end - s->slots.begin);
}

/* Of those of these slots that have one. A few are sought, since a pass over all has no threads. */
static void find_ranks(const agents *a, const grid *g, span slots, uint32_t *rank_of_slot)
{
    const uint64_t *keys = g->keys;
    bool is_all = slots.end - slots.begin == g->count;
    for (uint32_t rank = 0; is_all && rank < g->count; rank++)
        rank_of_slot[slot_in_key(keys[rank])] = rank;
    for (uint32_t slot = slots.begin; !is_all && slot < slots.end; slot++) {
        if (!g->is_ranked[slot])
            continue;
        rank_of_slot[slot] = slot_in_key(keys[slot]) == slot
                                 ? slot
                                 : lower_bound(keys, 0, g->count, key_of_slot(a->position, slot));
    }
}

/* Gives these ranks the slots of the same numbers, so that neighbours lie together in memory. Keys
 * that differ only in their slot may end out of order, which no search can tell. */
static void tidy_slots(world *w, grid *g, span ranks)
{
    agents *a = &w->agents;
    uint32_t *rank_of_slot = (uint32_t *)g->spare_keys, *partners = rank_of_slot + a->count;
    find_ranks(a, g, ranks, rank_of_slot);
    for (uint32_t rank = ranks.begin; rank < ranks.end; rank++) {
        uint32_t partner = grid_slot(g, rank), displaced = rank_of_slot[rank];
        partners[rank - ranks.begin] = partner;
        g->is_ranked[partner] = g->is_ranked[rank];
        if (g->is_ranked[rank])
            set_slot(g, displaced, partner);
        g->is_ranked[rank] = true;
        set_slot(g, rank, rank);
        rank_of_slot[partner] = displaced;
    }
    jobs_run(&w->handle->jobs, swap_in_columns, &(swaps){&w->columns, ranks, partners},
             w->columns.count, g->count < LARGE_CROWD ? w->columns.count : COLUMNS_PER_TASK);
    for (uint32_t rank = ranks.begin; rank < ranks.end; rank++) {
        uint32_t partner = partners[rank - ranks.begin];
        a->slot_of_index[index_of(a->id[rank])] = rank;
        a->slot_of_index[index_of(a->id[partner])] = partner;
    }
}

static void tidy_some_slots(world *w, grid *g)
{
    if (g->count <= SMALL_CROWD)
        return;
    uint64_t period = g->count < LARGE_CROWD ? TIDYING_PERIOD : LARGE_TIDYING_PERIOD;
    uint64_t turn = w->tick % period;
    span ranks = {(uint32_t)(g->count * turn / period), (uint32_t)(g->count * (turn + 1) / period)};
    if (w->agents.newcomers > g->count / 2)
        ranks = (span){0, g->count};
    w->agents.newcomers = 0;
    tidy_slots(w, g, ranks);
}

/* Returns the largest radius. */
static float gather_bodies(const agents *a, const grid *g, span run)
{
    const uint64_t *keys = g->keys;
    const vec3 *positions = a->position;
    const float *radii = a->radius;
    float *x = g->x, *y = g->y, *z = g->z, *radius = g->radius, largest = 0;
    for (size_t rank = run.begin; rank < run.end; rank++) {
        size_t slot = slot_in_key(keys[rank]);
        largest = max_f(largest, radii[slot]);
        radius[rank] = radii[slot];
        x[rank] = positions[slot].x;
        y[rank] = positions[slot].y;
        z[rank] = positions[slot].z;
    }
    return largest;
}

static void index_buckets(grid *g, uint32_t strip, span run)
{
    const uint64_t *keys = g->keys + run.begin;
    uint32_t *starts = g->bucket_start + run.begin, count = run.end - run.begin;
    uint64_t first = keys[0] >> SLOT_BITS, steps = (keys[count - 1] >> SLOT_BITS) - first + 1;
    uint64_t per_step = g->buckets_per_step[strip] = ((uint64_t)count << 32) / steps;
    for (size_t bucket = 0; bucket < count; bucket++)
        starts[bucket] = run.end;
    for (size_t i = count; i-- > 0;)
        starts[((keys[i] >> SLOT_BITS) - first) * per_step >> 32] = run.begin + (uint32_t)i;
    uint32_t least = run.end;
    for (size_t bucket = count; bucket-- > 0;)
        starts[bucket] = least = min_u(least, starts[bucket]);
}

/* Each strip falls to the span that holds its first rank. */
static void index_strips(void *context, uint32_t begin, uint32_t end)
{
    grid *g = ((ranking *)context)->grid;
    uint32_t strip = strip_in_key(g->keys[begin]);
    for (strip += g->strip_start[strip] < begin; g->strip_start[strip] < end; strip++) {
        span run = {g->strip_start[strip], g->strip_start[strip + 1]};
        if (run.end == run.begin)
            continue;
        g->strip_radius[strip] = gather_bodies(((ranking *)context)->agents, g, run);
        index_buckets(g, strip, run);
    }
}

static void find_strips(grid *g)
{
    const uint64_t *keys = g->keys;
    for (uint32_t i = 0; i < COLUMN_PADDING; i++) /* searches look a little past the end */
        g->keys[g->count + i] = UINT64_MAX << SLOT_BITS;
    g->first_strip = g->count ? strip_in_key(keys[0]) : 0;
    g->end_strip = g->count ? strip_in_key(keys[g->count - 1]) + 1 : 0;
    for (uint32_t strip = g->first_strip, rank = 0; strip < g->end_strip; strip++) {
        uint64_t next = grid_key(strip + 1, -INFINITY);
        g->strip_start[strip] = rank;
        g->strip_radius[strip] = 0;
        uint32_t reach = 1;
        for (; rank + reach <= g->count && keys[rank + reach - 1] < next; reach *= 2)
            rank += reach;
        rank = lower_bound(keys, rank, min_u(rank + reach - 1, g->count), next);
    }
    g->strip_start[g->end_strip] = g->count;
}

void grid_update(world *w, grid *g)
{
    rank_agents(w, g);
    tidy_some_slots(w, g);
    find_strips(g);
    jobs_run(&w->handle->jobs, index_strips, &(ranking){&w->agents, g}, g->count, RANKS_PER_TASK);
    g->largest_radius = 0;
    for (uint32_t strip = g->first_strip; strip < g->end_strip; strip++)
        g->largest_radius = max_f(g->largest_radius, g->strip_radius[strip]);
}

roster roster_of_part(const world *w, uint32_t id, agent_test *passes)
{
    const grid *g = &w->space->grid;
    const part_set *held = w->parts.held, bit = part_bit(&w->parts, id);
    roster r = roster_in(part_list(&w->parts, id));
    const uint64_t *key = g->keys, *end = key + g->count;
    for (uint32_t left = holders_of(&w->parts, id); left > 0; left--, key++) {
        while (key < end && !(held[slot_in_key(*key)] & bit))
            key++;
        if (key == end)
            break;
        if (!passes || passes(w, slot_in_key(*key)))
            roster_add(&r, g, (uint32_t)(key - g->keys));
    }
    return r;
}

roster_walk roster_near(const roster *r, vec2 p, float range)
{
    box bounds = box_round(p, range);
    uint32_t at =
        boxes_meet(r->bounds, bounds)
            ? lower_bound(r->keys, 0, r->count, grid_key(strip_of(bounds.low.y), bounds.low.x))
            : r->count;
    return (roster_walk){r, bounds, at};
}

bool next_on_roster(roster_walk *walk, uint32_t *slot)
{
    const uint64_t *keys = walk->roster->keys;
    uint32_t count = walk->roster->count, last_strip = strip_of(walk->bounds.high.y);
    for (uint32_t at = walk->at; at < count && strip_in_key(keys[at]) <= last_strip;) {
        uint32_t strip = strip_in_key(keys[at]);
        uint64_t from = grid_key(strip, walk->bounds.low.x),
                 to = grid_key(strip, walk->bounds.high.x);
        if (keys[at] >= from && keys[at] >> SLOT_BITS <= to >> SLOT_BITS) {
            *slot = slot_in_key(keys[at]);
            walk->at = at + 1;
            return true;
        }
        uint64_t wanted = keys[at] < from ? from : grid_key(strip + 1, walk->bounds.low.x);
        /* In a thin line the very next is usually the one. */
        if (++at < count && keys[at] < wanted)
            at = lower_bound(keys, at, count, wanted);
    }
    return false;
}

uint32_t roster_draw(const roster *r, vec2 p, float range, dice *d, uint32_t *slot)
{
    box bounds = box_round(p, range);
    if (!boxes_meet(r->bounds, bounds))
        return 0;
    uint32_t first_strip = strip_of(max_f(bounds.low.y, r->bounds.low.y));
    uint32_t last_strip = strip_of(min_f(bounds.high.y, r->bounds.high.y)), count = 0;
    uint32_t first = lower_bound(r->keys, 0, r->count, grid_key(first_strip, bounds.low.x));
    uint32_t last = lower_bound(r->keys, 0, r->count, grid_key(last_strip, bounds.high.x));
    /* No search starts from the answer of the last, so the processor can overlap them. */
    for (uint32_t strip = first_strip; first < last && strip <= last_strip; strip++) {
        uint32_t begin = lower_bound(r->keys, first, last, grid_key(strip, bounds.low.x));
        uint32_t end = lower_bound(r->keys, first, last, grid_key(strip, bounds.high.x));
        count += end - begin;
        uint32_t drawn = end > begin ? roll_below(d, count) : 0;
        if (drawn < end - begin)
            *slot = slot_in_key(r->keys[begin + drawn]);
    }
    return count;
}

uint32_t roster_nearest(const world *w, const roster *r, vec3 p, float range)
{
    uint32_t nearest = NO_SLOT, slot;
    float least = range * range;
    for (roster_walk walk = roster_near(r, flat(p), range); next_on_roster(&walk, &slot);) {
        float squared = squared_distance_in_space(p, w->agents.position[slot]);
        if (squared < least) {
            least = squared;
            nearest = slot;
        }
    }
    return nearest;
}
