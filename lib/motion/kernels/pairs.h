/* The force between two bodies that may overlap, with a pair in each lane. */
#ifndef MOTION_KERNELS_PAIRS_H
#define MOTION_KERNELS_PAIRS_H

#include "motion/kernels/chunks.h"

/* Of the sum of two radii. */
#define INSIDE 0.9F
#define FAR_INSIDE 0.6F

enum { NEARBY = 1, TOUCHING = 2 };

_Static_assert(sizeof(contact) == 16 * sizeof(float),
               "a contact is added to four floats at a time");

typedef struct pairs {
    size_t own[LANES], other[LANES]; /* ranks */
    lanes2 before, line; /* from the one to the other as the tick began; and a unit vector now */
    lanes2 step;         /* the other's */
    lanes squared_before, reach, distance;
    lane_mask is_near, overlaps;
} pairs;

/* Two on the very same spot part along a line that both agree on, and that differs by pair. */
static inline lanes2 parting_lines(const pairs *p)
{
    float ranks_apart[LANES];
    for (size_t i = 0; i < LANES; i++)
        ranks_apart[i] = (float)((int32_t)p->other[i] - (int32_t)p->own[i]);
    lanes apart = v_load(ranks_apart);
    lanes slope = v_sub(v_div(v_all(6.0F), v_add(v_abs(apart), v_all(1.0F))), v_all(1.0F));
    return v2_scale((lanes2){v_all(1.0F), slope},
                    v_choose(v_less(apart, v_all(0.0F)), v_all(-TINY), v_all(TINY)));
}

static inline lanes2 v2_pick_apart(const float *x, const float *y, const size_t at[LANES])
{
    return (lanes2){v_pick(x, at), v_pick(y, at)};
}

static inline void find_overlaps(pairs *p, const separation *s)
{
    const grid *g = s->bodies.grid;
    lanes2 start = v2_pick_apart(g->x, g->y, p->other);
    lanes2 end = v2_pick_apart(s->end_x, s->end_y, p->other);
    p->step = v2_sub(end, start);
    p->before = v2_sub(start, v2_pick_apart(g->x, g->y, p->own));
    p->reach = v_add(v_pick(g->radius, p->own), v_pick(g->radius, p->other));
    p->is_near =
        v_less(v_abs(v_sub(v_pick(g->z, p->other), v_pick(g->z, p->own))), v_all(STOREY_HEIGHT));
    end = v2_sub(end, v2_pick_apart(s->end_x, s->end_y, p->own));
    lanes2 d = v2_add_scaled(p->before, v2_sub(end, p->before), v_all(s->elapsed));
    p->overlaps = v_both(p->is_near, v_less(v2_dot(d, d), v_mul(p->reach, p->reach)));
    lane_mask is_on_spot = v_less(v2_dot(d, d), v_all(TINY * TINY));
    if (v_bits(is_on_spot))
        d = v2_choose(is_on_spot, parting_lines(p), d);
    p->distance = v_sqrt(v2_dot(d, d));
    p->line = v2_scale(d, v_div(v_all(1.0F), p->distance));
    p->squared_before = v2_dot(p->before, p->before);
    /* Runners can reach each other's middles in one step, and must go back the way they came. */
    lane_mask has_passed =
        v_both(v_less(v2_dot(d, p->before), v_mul(p->squared_before, v_all(0.5F))),
               v_less(v_mul(p->reach, p->reach), v_mul(p->squared_before, v_all(16.0F))));
    if (!v_bits(has_passed))
        return;
    lanes length = v_sqrt(v_choose(has_passed, p->squared_before, v_all(1.0F)));
    p->line = v2_choose(has_passed, v2_scale(p->before, v_div(v_all(1.0F), length)), p->line);
    p->distance = v_choose(has_passed, v2_dot(d, p->line), p->distance);
}

/* Those who are down are stepped over. The gentle press no harder on others than a host's person
 * may, and nor does anyone on one of them who cannot be moved. */
static inline lanes heed_traits(pairs *p, const separation *s, lanes depth)
{
    float is_up[LANES], is_spared[LANES];
    for (size_t i = 0; i < LANES; i++) {
        uint32_t own = s->traits[p->own[i]], both = own | s->traits[p->other[i]];
        is_up[i] = (float)!(both & TRAIT_IS_DOWN);
        is_spared[i] =
            (float)((both >= TRAIT_IS_GENTLE) &
                    ((s->bodies.inverse_mass[p->own[i]] == 0) | (own < TRAIT_IS_GENTLE)));
    }
    p->is_near = v_both(p->is_near, v_less(v_all(0.0F), v_load(is_up)));
    p->overlaps = v_both(p->overlaps, p->is_near);
    lanes closed = v_max(v_sub(v_sqrt(p->squared_before), p->distance), v_all(0.0F));
    return v_choose(v_less(v_all(0.0F), v_load(is_spared)),
                    v_min(depth, v_add(v_all(s->hosts_depth), closed)), depth);
}

/* The push, where it is from one as firm on one who is firm. */
static inline lanes2 from_peers(const pairs *p, const separation *s, lanes2 push)
{
    const lanes2 none = v2_all(0, 0);
    lanes own = v_pick(s->bodies.inverse_mass, p->own);
    lane_mask is_firm = v_less(own, v_all(1.0F));
    if (!v_bits(is_firm))
        return none;
    lanes theirs = v_pick(s->bodies.inverse_mass, p->other);
    lanes least = v_choose(v_less(v_all(0.0F), theirs), v_all(-1.0F), v_all(INVERSE_MASS_IN_STEP));
    return v2_choose(v_less(own, theirs), none,
                     v2_choose(v_both(is_firm, v_less(least, own)), push, none));
}

static inline lanes4 tensor_along(lanes2 line, lanes magnitude)
{
    return (lanes4){v_mul(v_mul(magnitude, line.x), line.x),
                    v_mul(v_mul(magnitude, line.x), line.y),
                    v_mul(v_mul(magnitude, line.y), line.y), v_all(0.0F)};
}

static inline lanes was_within(const pairs *p, float share)
{
    lanes limit = v_mul(v_mul(v_all(share * share), p->reach), p->reach);
    return v_where(v_both(p->overlaps, v_less(p->squared_before, limit)), v_all(1.0F));
}

/* Adds the first `count` pairs, in order, to the contacts of their own ranks, which start at
 * `first`. Marks each of those as near another, and as touching. */
static inline void push_pairs(pairs *p, size_t count, const separation *s, size_t first,
                              contact *all, uint8_t *closeness)
{
    find_overlaps(p, s);
    lanes depth = v_sub(p->reach, p->distance), soft = v_all(s->spring.soft_depth);
    uint32_t traits = 0;
    for (size_t i = 0; i < LANES; i++)
        traits |= s->traits[p->own[i]] | s->traits[p->other[i]];
    if (traits & (TRAIT_IS_DOWN | TRAIT_IS_GENTLE))
        depth = heed_traits(p, s, depth);
    depth = v_where(p->overlaps, depth);
    lanes stiffness = v_mul(v_all(s->spring.stiffness), v_min(v_div(depth, soft), v_all(1.0F)));
    lanes force = v_mul(stiffness, v_sub(depth, v_mul(v_min(depth, soft), v_all(0.5F))));
    lanes2 push = v2_scale(p->line, force), peers = from_peers(p, s, push);
    float pushes[LANES][4], stresses[LANES][4], stiffnesses[LANES][4], most[LANES][4];
    v4_store((float *)pushes, (lanes4){push.x, push.y, peers.x, peers.y});
    v4_store((float *)stresses, tensor_along(p->line, force));
    v4_store((float *)stiffnesses, tensor_along(p->line, stiffness));
    v4_store((float *)most,
             (lanes4){v_where(p->overlaps, v_sub(v_all(0.0F), v2_dot(p->step, p->line))),
                      was_within(p, INSIDE), was_within(p, FAR_INSIDE), v_all(0.0F)});
    uint32_t near = v_bits(p->is_near), touching = v_bits(p->overlaps);
    for (size_t i = 0; i < count; i++) {
        float *sum = (float *)&all[p->own[i] - first];
        closeness[p->own[i] - first] |=
            (uint8_t)((near >> i & 1) * NEARBY | (touching >> i & 1) * TOUCHING);
        quad_subtract(sum, pushes[i]);
        quad_add(sum + 4, stresses[i]);
        quad_add(sum + 8, stiffnesses[i]);
        quad_keep_most(sum + 12, most[i]);
    }
}

#endif
