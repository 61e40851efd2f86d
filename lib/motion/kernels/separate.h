/* The force on each body from those that overlap it. Few touch, so the lanes only sift: first for
 * who may touch anyone in a strip, and then, for each of those, for whom. */
#ifndef MOTION_KERNELS_SEPARATE_H
#define MOTION_KERNELS_SEPARATE_H

#include "motion/kernels/sweep.h"

#define JOSTLE_MARGIN 0.003F /* m; with no gap below this, a body needs no second pass */

/* Of the sum of two radii. */
#define INSIDE 0.9F
#define FAR_INSIDE 0.6F

enum { STRETCH = 256, WORD = 64, NEXT_IN_STRIP = 3 };

/* Adjacent ranks of one strip, and what is found for each. */
typedef struct stretch {
    span ranks;
    uint64_t due[STRETCH / WORD], near[STRETCH / WORD]; /* a bit for each rank */
    uint64_t touching[STRETCH / WORD];
    contact contacts[STRETCH]; /* of those who touch someone */
} stretch;

/* Two on the very same spot part along a line that both agree on, and that differs by pair. */
static inline vec2 parting_line(float ranks_apart)
{
    return scale((vec2){1, 6 / (fabsf(ranks_apart) + 1) - 1}, ranks_apart < 0 ? -TINY : TINY);
}

static inline contact *open_contact(stretch *t, uint32_t at)
{
    uint64_t bit = (uint64_t)1 << at % WORD;
    if (!(t->touching[at / WORD] & bit))
        t->contacts[at] = (contact){0};
    t->touching[at / WORD] |= bit;
    return &t->contacts[at];
}

static inline void push_from(stretch *t, const separation *s, uint32_t rank, uint32_t other)
{
    const grid *g = s->bodies.grid;
    uint32_t at = rank - t->ranks.begin, traits = s->traits[rank] | s->traits[other];
    if (fabsf(g->z[other] - g->z[rank]) >= STOREY_HEIGHT || (traits & TRAIT_IS_DOWN))
        return;
    t->near[at / WORD] |= (uint64_t)1 << at % WORD;
    vec2 before = {g->x[other] - g->x[rank], g->y[other] - g->y[rank]};
    vec2 end = {s->end_x[other] - s->end_x[rank], s->end_y[other] - s->end_y[rank]};
    vec2 d = add_scaled(before, subtract(end, before), s->elapsed);
    float reach = g->radius[rank] + g->radius[other];
    if (dot(d, d) >= reach * reach)
        return;
    if (dot(d, d) < TINY * TINY)
        d = parting_line((float)((int32_t)other - (int32_t)rank));
    float distance = length_of(d), squared_before = dot(before, before);
    vec2 line = scale(d, 1 / distance);
    /* Runners can reach each other's middles in one step, and must go back the way they came. */
    if (dot(d, before) < squared_before / 2 && 16 * squared_before > reach * reach) {
        line = scale(before, 1 / sqrtf(squared_before));
        distance = dot(d, line);
    }
    float depth = reach - distance;
    float own = s->bodies.inverse_mass[rank], theirs = s->bodies.inverse_mass[other];
    if ((traits & TRAIT_IS_GENTLE) && (own == 0 || !(s->traits[rank] & TRAIT_IS_GENTLE)))
        depth = min_f(depth, s->hosts_depth + max_f(sqrtf(squared_before) - distance, 0));
    float force = force_at(s->spring, depth);
    vec2 step = {s->end_x[other] - g->x[other], s->end_y[other] - g->y[other]};
    contact *c = open_contact(t, at);
    c->force = add_scaled(c->force, line, -force);
    if (own < 1 && theirs <= own && (theirs > 0 || own > INVERSE_MASS_IN_STEP))
        c->from_peers = add_scaled(c->from_peers, line, -force);
    tensor_add(&c->stress, line, force);
    tensor_add(&c->stiffness, line, stiffness_at(s->spring, depth));
    c->fastest = max_f(c->fastest, -dot(step, line));
    c->was_inside |= squared_before < INSIDE * INSIDE * reach * reach;
    c->was_far_inside |= squared_before < FAR_INSIDE * FAR_INSIDE * reach * reach;
}

/* Whether each lane's body is within JOSTLE_MARGIN of the one at its place from `others`. */
static inline uint32_t bits_near(const separation *s, lanes2 position, lanes reach, size_t others)
{
    lanes2 d = v2_sub(v2_load(s->end_x + others, s->end_y + others), position);
    lanes limit = v_add(reach, v_load(s->bodies.grid->radius + others));
    return v_bits(v_less(v2_dot(d, d), v_mul(limit, limit)));
}

static inline uint32_t bits_near_chunk(const separation *s, size_t rank, size_t first)
{
    lanes2 position = v2_all(s->end_x[rank], s->end_y[rank]);
    lanes near = v_all(s->bodies.grid->radius[rank] + JOSTLE_MARGIN);
    uint32_t bits = 0;
    for (uint32_t i = 0; i < CHUNK; i += LANES)
        bits |= bits_near(s, position, near, first + i) << i;
    return bits;
}

/* By those from the start of a run up to `last_x`. */
static inline void push_from_run(stretch *t, const separation *s, uint32_t rank, span run,
                                 float last_x)
{
    const grid *g = s->bodies.grid;
    uint32_t first = run.begin;
    if (rank - first > LONGEST_RUN / 2 && rank - first < run.end - first)
        first = rank - LONGEST_RUN / 2;
    uint32_t end = min_u(run.end, first + LONGEST_RUN);
    for (; first < end; first += CHUNK) {
        uint32_t bits = bits_near_chunk(s, rank, first);
        bits &= ((1U << min_u(end - first, CHUNK)) - 1) & ~(1U << min_u(rank - first, CHUNK));
        for (; bits; bits &= bits - 1)
            push_from(t, s, rank, first + lowest_bit(bits));
        if (g->x[first + CHUNK - 1] > last_x)
            break;
    }
}

/* Those who are near one of the next few on either side, or have still more in reach. */
static inline uint32_t bits_near_own_strip(const separation *s, size_t rank, float margin)
{
    const grid *g = s->bodies.grid;
    lanes2 position = v2_load(s->end_x + rank, s->end_y + rank);
    lanes radius = v_load(g->radius + rank), near = v_add(radius, v_all(JOSTLE_MARGIN));
    lanes x = v_load(g->x + rank);
    lanes to_more = v_min(v_abs(v_sub(x, v_load(g->x + rank - NEXT_IN_STRIP - 1))),
                          v_abs(v_sub(x, v_load(g->x + rank + NEXT_IN_STRIP + 1))));
    uint32_t bits = v_bits(v_less(to_more, v_add(radius, v_all(margin))));
    for (size_t step = 1; step <= NEXT_IN_STRIP; step++)
        bits |=
            bits_near(s, position, near, rank - step) | bits_near(s, position, near, rank + step);
    return bits;
}

static inline uint32_t bits_near_strip(const separation *s, size_t rank, uint32_t strip,
                                       float margin)
{
    const grid *g = s->bodies.grid;
    margin -= CONTACT_MARGIN / 2; /* its own half of the closing is known */
    lanes off = v_sub(v_load(s->end_y + rank), v_all(strip_bottom(strip) + STRIP_HEIGHT / 2.0F));
    return v_bits(
        v_less(v_abs(off), v_add(v_load(g->radius + rank), v_all(STRIP_HEIGHT / 2.0F + margin))));
}

static inline uint16_t *sift(const stretch *t, const separation *s, uint32_t strip, bool is_own,
                             uint16_t *end)
{
    const grid *g = s->bodies.grid;
    float margin = g->strip_radius[strip] + CONTACT_MARGIN;
    /* The jostled are known to be near someone, and nothing may be read beyond the crowd's ends. */
    bool takes_all =
        is_own && (s->least_handling == BODY_JOSTLED || t->ranks.begin <= NEXT_IN_STRIP ||
                   t->ranks.end + NEXT_IN_STRIP >= g->count);
    for (uint32_t first = 0, count = t->ranks.end - t->ranks.begin; first < count; first += WORD) {
        uint32_t length = min_u(count - first, WORD);
        uint64_t word = takes_all ? UINT64_MAX : 0;
        for (size_t at = 0, rank = t->ranks.begin + first; !takes_all && at < length; at += LANES)
            word |= (uint64_t)(is_own ? bits_near_own_strip(s, rank + at, margin)
                                      : bits_near_strip(s, rank + at, strip, margin))
                    << at;
        word &= t->due[first / WORD];
        for (uint32_t at = first; word; at += CHUNK, word >>= CHUNK)
            end += append_places(end, word & UINT8_MAX, (uint16_t)(4 * at));
    }
    return end;
}

static inline void push_from_strip(stretch *t, const separation *s, uint32_t strip, uint32_t own)
{
    const grid *g = s->bodies.grid;
    uint16_t places[STRETCH + CHUNK];
    uint16_t *end =
        strip == own ? sift(t, s, strip, true, places) : sift(t, s, strip, false, places);
    if (end == places)
        return;
    float reach = g->strip_radius[own] + g->strip_radius[strip] + CONTACT_MARGIN;
    const float *xs = g->x;
    const strip_index index = strip_index_of(g, strip);
    /* Mostly one chunk covers all in reach in another strip, and none of it is near. */
    uint16_t *kept = strip == own ? end : places;
    for (const uint16_t *place = kept; place < end; place++) {
        size_t rank = t->ranks.begin + *place / 4U,
               first = rank_not_after(&index, xs[rank] - reach);
        *kept = *place;
        kept +=
            (xs[first + CHUNK - 1] <= xs[rank] + reach) | (bits_near_chunk(s, rank, first) != 0);
    }
    for (const uint16_t *place = places; place < kept; place++) {
        uint32_t rank = t->ranks.begin + *place / 4U;
        span run = {grid_find(g, strip, grid_key(strip, xs[rank] - reach)),
                    g->strip_start[strip + 1]};
        push_from_run(t, s, rank, run, xs[rank] + reach);
    }
}

/* False if none is due. */
static inline bool note_those_due(stretch *t, const separation *s)
{
    const uint64_t ones = 0x0101010101010101U;
    const uint8_t *handling = s->handling + t->ranks.begin;
    uint32_t count = t->ranks.end - t->ranks.begin;
    uint64_t any = 0;
    memset(t->due, 0, sizeof t->due);
    memset(t->near, 0, sizeof t->near);
    for (uint32_t at = 0; at < count; at += CHUNK) {
        uint64_t eight = 0;
        if (count - at >= CHUNK)
            memcpy(&eight, handling + at, CHUNK);
        for (uint32_t i = 0; count - at < CHUNK && at + i < count; i++)
            eight |= (uint64_t)handling[at + i] << 8 * i;
        /* Each byte that is high enough carries into its top bit; a product gathers those. */
        uint64_t tops = (eight + (0x80U - s->least_handling) * ones) >> 7 & ones;
        any |= tops;
        t->due[at / WORD] |= (tops * 0x0102040810204080U >> 56) << at % WORD;
    }
    return any;
}

static inline void separate_stretch(stretch *t, const separation *s, uint32_t own)
{
    const grid *g = s->bodies.grid;
    uint32_t count = t->ranks.end - t->ranks.begin;
    memset(t->touching, 0, sizeof t->touching);
    float reach = g->strip_radius[own] + g->largest_radius + CONTACT_MARGIN;
    span strips = grid_strips(g, strip_bottom(own) - reach, strip_bottom(own + 1) + reach);
    for (uint32_t strip = strips.begin; strip < strips.end; strip++)
        if (g->strip_start[strip] < g->strip_start[strip + 1])
            push_from_strip(t, s, strip, own);
    for (uint32_t at = 0; at < count; at += WORD)
        for (uint64_t bits = t->near[at / WORD]; bits; bits &= bits - 1) {
            uint32_t bit = lowest_bit(bits), rank = t->ranks.begin + at + bit;
            s->handling[rank] = s->handling[rank] == BODY_PUSHED ? BODY_JOSTLED : s->handling[rank];
            if (t->touching[at / WORD] >> bit & 1)
                s->take(s, rank, &t->contacts[at + bit]);
        }
}

static void separate(const separation *given)
{
    const separation s = *given;
    const grid *g = s.bodies.grid;
    stretch t;
    for (uint32_t first = s.ranks.begin; first < s.ranks.end; first = t.ranks.end) {
        uint32_t strip = strip_in_key(g->keys[first]);
        t.ranks =
            (span){first, min_u(min_u(first + STRETCH, s.ranks.end), g->strip_start[strip + 1])};
        if (note_those_due(&t, &s))
            separate_stretch(&t, &s, strip);
    }
}

#endif
