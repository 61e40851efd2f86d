/* For each agent of a block, the list of those in its range. Of all who are near a block, each of
 * its agents has a quarter or so in range, so the lanes do better each to walk a list of its own.
 */
#ifndef MOTION_KERNELS_NEIGHBOURS_H
#define MOTION_KERNELS_NEIGHBOURS_H

#include "motion/kernels/sweep.h"

enum {
    WINDOW = 256, /* candidates at once */
    NOBODY = WINDOW,
    FILLING = 32
};

/* Each candidate has two records of four floats at its place: x, y and drift; and radius, share of
 * the swerving and rank. */
typedef struct neighbours {
    _Alignas(64) float motions[4 * (NOBODY + CHUNK)], builds[4 * (NOBODY + CHUNK)];
    uint16_t lists[BLOCK][2 * WINDOW + FILLING]; /* of places; each is filled up with NOBODY's */
    size_t lengths[BLOCK];
    uint32_t count;

    /* The block's own agents. Lanes without one lie far away. */
    const uint32_t *ranks;
    float x[BLOCK], y[BLOCK], z[BLOCK], reach[BLOCK];
    bool is_level;
} neighbours;

static inline void neighbours_init(neighbours *n)
{
    memcpy(n->motions + 4 * (size_t)NOBODY, (const float[]){FAR_AWAY, 0, 0, 0}, 4 * sizeof(float));
    memcpy(n->builds + 4 * (size_t)NOBODY, (const float[]){0, 0, 0, 0}, 4 * sizeof(float));
}

static inline void neighbours_clear(neighbours *n)
{
    n->count = 0;
    memset(n->lengths, 0, sizeof n->lengths);
}

/* Returns whether the chunk is on the level of the block's first agent. */
static inline bool copy_candidates(neighbours *n, const bodies *all, size_t first)
{
    const grid *g = all->grid;
    uint32_t off_level = 0;
    for (size_t i = 0, rank = first, at = 4 * (size_t)n->count; i < CHUNK;
         i += LANES, rank += LANES, at += 4 * (size_t)LANES) {
        lanes z = v_load(g->z + rank);
        off_level |= v_bits(v_less(v_all(STOREY_HEIGHT / 4), v_abs(v_sub(z, v_all(n->z[0])))));
        v4_store(n->motions + at,
                 (lanes4){v_load(g->x + rank), v_load(g->y + rank), v_load(all->drift_x + rank),
                          v_load(all->drift_y + rank)});
        /* One who will not yield leaves it all to us. */
        lanes share = v_choose(v_less(v_all(INVERSE_MASS_BRACED), v_load(all->inverse_mass + rank)),
                               v_all(1.0F), v_all(2.0F));
        v4_store(n->builds + at, (lanes4){v_load(g->radius + rank), share,
                                          v_add(v_all((float)(int32_t)rank), v_load(offsets)), z});
    }
    return !off_level;
}

static inline uint32_t bits_in_reach(const neighbours *n, size_t lane, const float *xs,
                                     const float *ys, const float *radii)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i < CHUNK; i += LANES) {
        lanes2 d = v2_sub(v2_load(xs + i, ys + i), v2_all(n->x[lane], n->y[lane]));
        lanes limit = v_add(v_all(n->reach[lane]), v_load(radii + i));
        bits |= v_bits(v_less(v2_dot(d, d), v_mul(limit, limit))) << i;
    }
    return bits;
}

static inline uint32_t bits_on_storey(const float *zs, float z)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i < CHUNK; i += LANES)
        bits |= v_bits(v_less(v_abs(v_sub(v_load(zs + i), v_all(z))), v_all(STOREY_HEIGHT))) << i;
    return bits;
}

/* Takes the chunk from rank `first`, short of `end`. */
static inline void add_candidates(neighbours *n, const bodies *all, uint32_t first, uint32_t end,
                                  bool is_own_strip)
{
    const grid *g = all->grid;
    uint32_t bits[BLOCK], present = (1U << min_u(end - first, CHUNK)) - 1;
    for (size_t lane = 0; lane < BLOCK; lane++)
        bits[lane] =
            bits_in_reach(n, lane, g->x + first, g->y + first, g->radius + first) & present;
    if (is_own_strip)
        for (size_t lane = 0; lane < BLOCK; lane++)
            bits[lane] &= ~(1U << min_u(n->ranks[lane] - first, CHUNK));
    if (!(copy_candidates(n, all, first) & n->is_level))
        for (size_t lane = 0; lane < BLOCK; lane++)
            bits[lane] &= bits_on_storey(g->z + first, n->z[lane]);
    uint16_t place = (uint16_t)(4 * n->count);
    for (size_t lane = 0; lane < BLOCK; lane++)
        n->lengths[lane] += append_places(n->lists[lane] + n->lengths[lane], bits[lane], place);
    n->count += CHUNK;
}

static inline void fill_lists(neighbours *n)
{
    size_t longest = 0;
    for (uint32_t lane = 0; lane < BLOCK; lane++)
        longest = n->lengths[lane] > longest ? n->lengths[lane] : longest;
    for (size_t done = 0; done < longest; done += FILLING)
        for (uint32_t lane = 0; lane < BLOCK; lane++) {
            uint16_t *end = n->lists[lane] + n->lengths[lane] + done;
            for (uint32_t i = 0; i < FILLING; i++)
                end[i] = 4 * NOBODY;
        }
}

#endif
