/* Who is near whom. Agents are ranked by horizontal strip and then by x, so any neighbourhood is a
 * few runs of ranks, and empty ground costs nothing. */
#ifndef SPACE_GRID_H
#define SPACE_GRID_H

#include "base/sort.h"
#include "world/particulars.h"

enum { STRIP_HEIGHT = 2 }; /* m */

#define GRID_HALF_SIDE 8192.0F

enum { STRIP_COUNT = 8192, SLOT_BITS = 24, X_BITS = 22, X_STEPS_PER_METRE = 256 };

/* It outgrows the cache, and has enough to tidy in a tick for threads to share it. */
enum { LARGE_CROWD = 65536 };

/* clang-format off */
#define GRID_COLUMNS(X) \
    X(grid, uint64_t, keys, .flags = SCRATCH) \
    X(grid, uint32_t, bucket_start, .flags = SCRATCH) \
    X(grid, float, x, .flags = SCRATCH) \
    X(grid, float, y, .flags = SCRATCH) \
    X(grid, float, z, .flags = SCRATCH) \
    X(grid, float, radius, .flags = SCRATCH) \
    X(grid, uint8_t, is_ranked, .flags = SCRATCH)
/* clang-format on */

/* All by rank but `is_ranked`, and as they were at the start of the tick. The dormant have no rank.
 */
typedef struct grid {
    GRID_COLUMNS(COLUMN_MEMBER)
    /* Two words for each agent, which each phase of the tick uses in its own way. */
    uint64_t *spare_keys;
    uint32_t spare_taken; /* by rosters, during the thoughts */
    uint32_t count;
    uint32_t slots;                  /* that were in use */
    uint32_t first_strip, end_strip; /* the tables below hold only for these */
    uint32_t strip_start[STRIP_COUNT + 1];
    float strip_radius[STRIP_COUNT]; /* of its largest body */
    float largest_radius;

    /* Each strip's span of x is cut into as many even buckets as it has agents, so that a search
     * starts within a rank or two of its answer. bucket_start is indexed as the ranks are. */
    uint64_t buckets_per_step[STRIP_COUNT]; /* times 2^32 */
} grid;

bool grid_declare(world *w, grid *g);

/* May move agents to other slots. */
void grid_update(world *w, grid *g);

static inline uint32_t strip_of(float y)
{
    return (uint32_t)(int32_t)clamp_f((y + GRID_HALF_SIDE) / STRIP_HEIGHT, 0, STRIP_COUNT - 1);
}

static inline float strip_bottom(uint32_t strip)
{
    return (float)strip * STRIP_HEIGHT - GRID_HALF_SIDE;
}

static inline uint64_t grid_key(uint32_t strip, float x)
{
    float steps = clamp_f((x + GRID_HALF_SIDE) * X_STEPS_PER_METRE, 0, (1 << X_BITS) - 2);
    return ((uint64_t)strip << X_BITS | (uint32_t)(int32_t)steps) << SLOT_BITS;
}

static inline uint32_t slot_in_key(uint64_t key)
{
    return (uint32_t)key & ((1U << SLOT_BITS) - 1);
}

static inline uint32_t strip_in_key(uint64_t key)
{
    return (uint32_t)(key >> (SLOT_BITS + X_BITS));
}

static inline uint32_t grid_slot(const grid *g, uint32_t rank)
{
    return slot_in_key(g->keys[rank]);
}

/* The occupied strips that touch this range of y. */
static inline span grid_strips(const grid *g, float low, float high)
{
    return (span){max_u(strip_of(low), g->first_strip), min_u(strip_of(high) + 1, g->end_strip)};
}

static inline uint32_t bucket_of(const grid *g, uint32_t strip, uint64_t key)
{
    uint32_t begin = g->strip_start[strip];
    uint64_t steps = (key >> SLOT_BITS) - (g->keys[begin] >> SLOT_BITS);
    return begin + (uint32_t)(steps * g->buckets_per_step[strip] >> 32);
}

/* The first rank of an occupied strip whose key is at least `key`, or the strip's end. */
static inline uint32_t grid_find(const grid *g, uint32_t strip, uint64_t key)
{
    enum { FEW = 4 };
    const uint64_t *keys = g->keys;
    uint32_t begin = g->strip_start[strip], end = g->strip_start[strip + 1];
    if (key <= keys[begin] || key > keys[end - 1])
        return key <= keys[begin] ? begin : end;
    uint32_t rank = g->bucket_start[bucket_of(g, strip, key)];
    if (keys[rank + FEW] < key)
        return lower_bound(keys, rank + FEW, end, key);
    uint32_t lower = 0;
    for (uint32_t i = 0; i < FEW; i++)
        lower += keys[rank + i] < key;
    return rank + lower;
}

/* For many rough searches of one occupied strip. */
typedef struct strip_index {
    const uint32_t *bucket_start;
    int64_t first_step, last_offset;
    uint64_t buckets_per_step;
} strip_index;

static inline strip_index strip_index_of(const grid *g, uint32_t strip)
{
    uint32_t begin = g->strip_start[strip], last = g->strip_start[strip + 1] - 1;
    int64_t first = (int64_t)(g->keys[begin] >> SLOT_BITS) & ((1 << X_BITS) - 1);
    return (strip_index){g->bucket_start + begin, first,
                         (int64_t)((g->keys[last] >> SLOT_BITS) - (g->keys[begin] >> SLOT_BITS)),
                         g->buckets_per_step[strip]};
}

/* A rank of the strip that is not after the first at `x` or beyond, and is usually just before. */
static inline uint32_t rank_not_after(const strip_index *index, float x)
{
    int64_t offset = (int64_t)((x + GRID_HALF_SIDE) * X_STEPS_PER_METRE) - index->first_step;
    offset = offset < 0 ? 0 : offset > index->last_offset ? index->last_offset : offset;
    return index->bucket_start[(uint64_t)offset * index->buckets_per_step >> 32];
}

/* The ranks in one of those strips that cover this range of x. */
static inline span grid_run(const grid *g, uint32_t strip, float low, float high)
{
    if (g->strip_start[strip] == g->strip_start[strip + 1])
        return (span){0, 0};
    return (span){grid_find(g, strip, grid_key(strip, low)),
                  grid_find(g, strip, grid_key(strip, high) + (1U << SLOT_BITS))};
}

/* Slots follow ranks only roughly, too roughly for the processor to guess what is read next. A
 * pass over the ranks before `end` finds here, at each rank, a key that it will soon come to. */
static inline const uint64_t *keys_ahead(const grid *g, uint32_t end)
{
    return g->keys + min_u(g->count - end, 64);
}

/* Visits the ranks whose middles lie in a box, and a few just outside it. */
typedef struct rank_walk {
    const grid *grid;
    box bounds;
    span strips, run;
} rank_walk;

static inline rank_walk ranks_in(const grid *g, box bounds)
{
    return (rank_walk){g, bounds, grid_strips(g, bounds.low.y, bounds.high.y), {0, 0}};
}

static inline bool next_rank(rank_walk *walk, uint32_t *rank)
{
    while (walk->run.begin >= walk->run.end) {
        if (walk->strips.begin >= walk->strips.end)
            return false;
        walk->run =
            grid_run(walk->grid, walk->strips.begin++, walk->bounds.low.x, walk->bounds.high.x);
    }
    *rank = walk->run.begin++;
    return true;
}

/* Of those that ranks_in would visit. */
static inline uint32_t grid_count_in(const grid *g, box bounds)
{
    uint32_t count = 0;
    span strips = grid_strips(g, bounds.low.y, bounds.high.y);
    for (uint32_t strip = strips.begin; strip < strips.end; strip++) {
        span run = grid_run(g, strip, bounds.low.x, bounds.high.x);
        count += run.end - run.begin;
    }
    return count;
}

/* A few of the crowd, such as its officers: their keys, still in the grid's order. */
typedef struct roster {
    uint64_t *keys;
    uint32_t count;
    box bounds;
} roster;

static inline roster roster_in(uint64_t *room)
{
    return (roster){room, 0, box_empty()};
}

static inline void roster_add(roster *r, const grid *g, uint32_t rank)
{
    r->keys[r->count++] = g->keys[rank];
    r->bounds = box_with(r->bounds, (vec2){g->x[rank], g->y[rank]});
}

typedef bool agent_test(const world *w, uint32_t slot);

static inline bool is_alive(const world *w, uint32_t slot)
{
    return w->agents.health[slot] != CROWD_HEALTH_DEAD;
}

/* In the part's list, its holders who pass the test; with NULL, all. It lasts for the tick. */
roster roster_of_part(const world *w, uint32_t id, agent_test *passes);

/* Visits those in a square round a point. */
typedef struct roster_walk {
    const roster *roster;
    box bounds;
    uint32_t at;
} roster_walk;

roster_walk roster_near(const roster *r, vec2 p, float range);
bool next_on_roster(roster_walk *walk, uint32_t *slot);

/* Counts those in the same square, and draws one of them into `slot` if there are any. */
uint32_t roster_draw(const roster *r, vec2 p, float range, dice *d, uint32_t *slot);

/* NO_SLOT if none is within `range`. */
uint32_t roster_nearest(const world *w, const roster *r, vec3 p, float range);

#endif
