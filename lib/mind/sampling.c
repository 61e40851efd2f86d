/* Gathering: drawing a few of the people in view. A sample of fixed size makes a thought cost the
 * same in any crowd, and keeps a large crowd from frightening itself by sheer numbers. */
#include "mind/mind.h"

enum {
    MAX_RUNS = 2 * MAX_VIEW_RANGE / STRIP_HEIGHT + 2,
    TRIES_PER_GLIMPSE = 8,
    BATCH = 20,   /* the default sample, and a few to spare for those who prove out of range */
    THINNING = 4, /* a power of two */
    LEAST_FULL_RUNS = 4
};

/* The runs of ranks that cover the disc of view, numbered through as one list. */
typedef struct view {
    int32_t starts[MAX_RUNS]; /* in that list */
    uint32_t gaps[MAX_RUNS];  /* the ranks left out before each, modulo 2^32 */
    uint32_t run_count, total, last_end;
    uint32_t full_runs; /* as long as a sample */
    uint32_t thinning;  /* it holds one strip in so many */
} view;

static void cover_strip(const thought *t, view *v, uint32_t strip)
{
    vec3 p = t->position;
    float off =
        max_f(fabsf(strip_bottom(strip) + STRIP_HEIGHT / 2.0F - p.y) - STRIP_HEIGHT / 2.0F, 0);
    float half_chord = sqrtf(max_f(t->view_range * t->view_range - off * off, 0));
    span run = grid_run(&t->world->space->grid, strip, p.x - half_chord, p.x + half_chord);
    if (run.end == run.begin)
        return;
    v->starts[v->run_count] = (int32_t)v->total;
    v->gaps[v->run_count++] = run.begin - v->last_end;
    v->last_end = run.end;
    v->total += run.end - run.begin;
    v->full_runs += run.end - run.begin >= t->world->mind->sample_size;
}

/* Judged by the last look or, failing that, by the agent's own strip. */
static bool seems_dense(const thought *t)
{
    const mind *m = t->world->mind;
    if (attention_of(t->world, t->slot)->in_sight > 0)
        return attention_of(t->world, t->slot)->in_sight >=
               (float)(m->sample_size * TRIES_PER_GLIMPSE * THINNING);
    vec3 p = t->position;
    const grid *g = &t->world->space->grid;
    span own = grid_strips(g, p.y, p.y), run = {0, 0};
    if (own.begin < own.end)
        run = grid_run(g, own.begin, p.x - t->view_range, p.x + t->view_range);
    return run.end - run.begin >= 2 * m->sample_size;
}

/* In a wide, dense crowd a few strips, evenly spaced from a random one, stand for all. If too few
 * of them are full, those midway between are added, and then the rest. */
static void cover_view(thought *t, view *v)
{
    vec3 p = t->position;
    span strips = grid_strips(&t->world->space->grid, p.y - t->view_range, p.y + t->view_range);
    v->run_count = v->total = v->last_end = v->full_runs = 0;
    v->thinning = seems_dense(t) ? THINNING : 1;
    uint32_t skipped = v->thinning > 1 ? roll_below(&t->dice, THINNING) : 0;
    for (uint32_t apart = v->thinning;; apart = v->thinning, v->thinning /= 2) {
        for (uint32_t strip = strips.begin + skipped; strip < strips.end; strip += apart)
            cover_strip(t, v, strip);
        if (v->thinning == 1 || v->full_runs >= LEAST_FULL_RUNS)
            return;
        skipped = (skipped + v->thinning / 2) % v->thinning;
    }
}

/* Visits numbers below `total` from a random start by a stride near the golden section, so that
 * however early it stops it has spread evenly and favoured nobody. None comes twice. Places are
 * kept as fractions of 2^32, which wrap round by themselves. */
typedef struct shuffle {
    uint32_t total, place, stride;
} shuffle;

static uint32_t greatest_common_divisor(uint32_t a, uint32_t b)
{
    while (b) {
        uint32_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static uint32_t golden_stride(uint32_t total)
{
    uint32_t stride = (uint32_t)((uint64_t)total * 2654435769U >> 32) | 1;
    while (greatest_common_divisor(total, stride) > 1)
        stride++;
    return stride;
}

void sampling_prepare(mind *m)
{
    for (uint32_t total = 2; total < TABLED_STRIDES; total++)
        m->strides[total] = (uint16_t)golden_stride(total);
}

static shuffle shuffle_of(const mind *m, uint32_t total, dice *d)
{
    uint64_t stride = total < TABLED_STRIDES ? m->strides[total] : golden_stride(total);
    uint32_t one = UINT32_MAX / total; /* and starting midway through it absorbs the rounding */
    return (shuffle){total, roll_below(d, total) * one + one / 2,
                     (uint32_t)((stride << 32) / total)};
}

static void deal(shuffle *s, int32_t numbers[BATCH])
{
    float scale = (float)s->total / (1 << 23);
    for (uint32_t i = 0; i < BATCH; i++, s->place += s->stride)
        numbers[i] = (int32_t)((float)(int32_t)(s->place >> 9) * scale);
}

/* Trying every run on a whole batch vectorises, and so beats bisecting for each number. */
static void find_ranks(const view *v, const int32_t numbers[BATCH], uint32_t ranks[BATCH])
{
    for (uint32_t i = 0; i < BATCH; i++)
        ranks[i] = (uint32_t)numbers[i] + v->last_end - v->total;
    for (uint32_t run = 1; run < v->run_count; run++)
        for (uint32_t i = 0; i < BATCH; i++)
            ranks[i] -= v->gaps[run] & (0U - (v->starts[run] > numbers[i]));
}

/* A batch is found before any is looked at, so that the waits for memory overlap. */
static void find_slots(const world *w, const view *v, span members, shuffle *order,
                       uint32_t slots[BATCH])
{
    int32_t numbers[BATCH];
    deal(order, numbers);
    if (v) {
        uint32_t ranks[BATCH];
        find_ranks(v, numbers, ranks);
        for (uint32_t i = 0; i < BATCH; i++)
            slots[i] = grid_slot(&w->space->grid, ranks[i]);
    } else {
        for (uint32_t i = 0; i < BATCH; i++)
            slots[i] = slot_of_member(w, members.begin + (uint32_t)numbers[i]);
    }
}

/* A bit for each that is in the agent's own group. */
static uint32_t pick_members(const thought *t, const uint32_t slots[BATCH])
{
    const uint8_t *labels = t->world->mind->group_label, own = labels[t->slot];
    uint32_t picked = 0;
    for (uint32_t i = BATCH; i-- > 0;)
        picked = 2 * picked + (labels[slots[i]] == own);
    for (uint32_t left = own == UINT8_MAX ? picked : 0; left; left &= left - 1)
        if (group_of(t->world, slots[lowest_bit(left)]) != group_of(t->world, t->slot))
            picked &= ~(1U << lowest_bit(left));
    return picked;
}

/* Adds the picked who are in view range. Returns how many of the batch it took to fill the sample,
 * or else the whole. */
static uint32_t add_in_range(const thought *t, sample *s, uint32_t kind,
                             const uint32_t slots[BATCH], uint32_t picked)
{
    const world *w = t->world;
    const uint8_t *health = w->agents.health, *emotions = w->mind->emotion;
    const vec3 *positions = w->agents.position, here = t->position;
    const float reach = t->view_range, limit = reach * reach;
    const uint32_t own = t->slot;
    glimpse *first = t->glimpses + s->first, *next = first + s->count;
    const glimpse *end = first + w->mind->sample_size;
    for (; picked; picked &= picked - 1) {
        uint32_t slot = slots[lowest_bit(picked)];
        float squared = squared_distance_in_space(here, positions[slot]);
        if (squared >= limit || slot == own)
            continue;
        uint8_t emotion = health[slot] == CROWD_HEALTH_DEAD ? CROWD_EMOTION_NONE : emotions[slot];
        float distance = sqrtf(squared);
        *next = (glimpse){slot, distance, (uint8_t)kind, CROWD_ANSWER_YES, emotion};
        s->nearness[emotion] += reach - distance;
        if (++next == end)
            break;
    }
    s->count = (uint32_t)(next - first);
    return picked ? lowest_bit(picked) + 1 : BATCH;
}

static void note_onsets(const thought *t, const sample *s)
{
    uint32_t since = looked_at(t->world->mind, t->slot);
    for (glimpse *g = t->glimpses + s->first; g < t->glimpses + s->first + s->count; g++) {
        if (g->emotion != CROWD_EMOTION_PANIC)
            continue;
        uint32_t stirred_at = mood_of(t->world, g->slot)->stirred_at;
        g->has_just_panicked = stirred_at >= since && stirred_at < t->tick;
    }
}

/* Draws from the view or, if that is NULL, from these members. */
static void draw(thought *t, sample *s, uint32_t kind, const view *v, span members)
{
    uint32_t total = v ? v->total : members.end - members.begin, size = t->world->mind->sample_size;
    uint32_t tries = 0, most_tries = min_u(total, size * TRIES_PER_GLIMPSE);
    s->first = t->glimpse_count;
    if (total < 2)
        return;
    shuffle order = shuffle_of(t->world->mind, total, &t->dice);
    while (tries < most_tries && s->count < size) {
        uint32_t slots[BATCH], count = min_u(most_tries - tries, BATCH);
        find_slots(t->world, v, members, &order, slots);
        uint32_t picked = kind == GLIMPSE_GROUP ? pick_members(t, slots) : UINT32_MAX;
        tries += min_u(add_in_range(t, s, kind, slots, picked & ((1U << count) - 1)), count);
    }
    s->population = (float)s->count * ((float)(total * (v ? v->thinning : 1)) / (float)tries);
    if (s->nearness[CROWD_EMOTION_PANIC] > 0)
        note_onsets(t, s);
    t->glimpse_count += s->count;
    t->facts |= s->count ? FACT_GLIMPSED(kind) : 0;
}

void sample_people(thought *t)
{
    view v;
    cover_view(t, &v);
    draw(t, &t->crowd, GLIMPSE_CROWD, &v, (span){0});
    uint32_t group = group_of(t->world, t->slot);
    if (!group)
        return;
    span members = attention_members(t->world, group, 0, ROLE_COUNT);
    bool is_view_smaller = v.total * v.thinning < members.end - members.begin;
    draw(t, &t->group, GLIMPSE_GROUP, is_view_smaller ? &v : NULL, members);
}
