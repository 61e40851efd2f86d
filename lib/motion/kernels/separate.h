/* Who touches whom. The lanes sift: first for who may touch anyone in a strip, and then, for each
 * of those, for whom. Each step fills a list for the next, since a branch on any one body would be
 * mispredicted. */
#ifndef MOTION_KERNELS_SEPARATE_H
#define MOTION_KERNELS_SEPARATE_H

#include "motion/kernels/pairs.h"
#include "motion/kernels/sweep.h"

#define JOSTLE_MARGIN 0.003F /* m; with no gap below this, a body needs no second pass */

enum { STRETCH = 256, WORD = 64, NEXT_IN_STRIP = 3, PAIRS_HELD = 256 };

/* Adjacent ranks of one strip, and what is found for each. */
typedef struct stretch {
    span ranks;
    uint64_t due[STRETCH / WORD]; /* a bit for each rank */
    /* The other of each pair is at a place in a chunk. Adding a chunk's places to its rank at once
     * would be simpler, but clang 14 gets that wrong for WebAssembly. */
    uint32_t own[2 * PAIRS_HELD + CHUNK], chunk[2 * PAIRS_HELD + CHUNK];
    uint16_t place[2 * PAIRS_HELD + CHUNK];
    size_t pair_count;
    /* Between stretches, these are all zeros. */
    uint8_t closeness[STRETCH];
    contact contacts[STRETCH];
} stretch;

static void take_pairs(stretch *t, const separation *s)
{
    for (size_t first = 0; first < t->pair_count; first += LANES) {
        size_t count = t->pair_count - first < LANES ? t->pair_count - first : LANES;
        for (size_t i = count; i < LANES; i++) {
            t->own[first + i] = t->own[first];
            t->chunk[first + i] = t->chunk[first];
            t->place[first + i] = t->place[first];
        }
        pairs p;
        for (size_t i = 0; i < LANES; i++) {
            p.own[i] = t->own[first + i];
            p.other[i] = t->chunk[first + i] + t->place[first + i] / 4U;
        }
        push_pairs(&p, count, s, t->ranks.begin, t->contacts, t->closeness);
    }
    t->pair_count = 0;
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

/* A body's way along another strip. */
typedef struct probe {
    uint32_t rank, next;
} probe;

/* Each looks at one more chunk. Returns how many have further to go. Finding and listing are loops
 * apart, since a load may have to wait until the place of every earlier store is known. */
static inline size_t probe_on(stretch *t, const separation *s, probe *all, size_t count,
                              uint32_t end, float reach)
{
    const float *xs = s->bodies.grid->x;
    uint8_t found[STRETCH], goes_on[STRETCH];
    for (size_t i = 0; i < count; i++) {
        uint32_t rank = all[i].rank, first = all[i].next;
        found[i] =
            (uint8_t)(bits_near_chunk(s, rank, first) & ((1U << min_u(end - first, CHUNK)) - 1) &
                      ~(1U << min_u(rank - first, CHUNK)));
        goes_on[i] = (xs[first + CHUNK - 1] <= xs[rank] + reach) & (first + CHUNK < end);
    }
    size_t kept = 0;
    for (size_t first = 0; first < count; first += PAIRS_HELD / CHUNK) {
        size_t listed = t->pair_count;
        for (size_t i = first; i < count && i < first + PAIRS_HELD / CHUNK; i++) {
            probe each = all[i];
            size_t bits = found[i], more = goes_on[i];
            for (size_t k = 0; k < CHUNK; k++) {
                t->own[listed + k] = each.rank;
                t->chunk[listed + k] = each.next;
            }
            listed += append_places(t->place + listed, bits, 0);
            all[kept] = (probe){each.rank, each.next + CHUNK};
            kept += more;
        }
        t->pair_count = listed;
        if (listed >= PAIRS_HELD)
            take_pairs(t, s);
    }
    return kept;
}

static inline void list_pairs(stretch *t, const separation *s, uint32_t strip, uint32_t own)
{
    const grid *g = s->bodies.grid;
    uint16_t places[STRETCH + CHUNK];
    uint16_t *end =
        strip == own ? sift(t, s, strip, true, places) : sift(t, s, strip, false, places);
    size_t count = (size_t)(end - places);
    if (!count)
        return;
    float reach = g->strip_radius[own] + g->strip_radius[strip] + CONTACT_MARGIN;
    const strip_index index = strip_index_of(g, strip);
    const float *xs = g->x;
    probe all[STRETCH];
    for (size_t i = 0; i < count; i++) {
        uint32_t rank = t->ranks.begin + places[i] / 4U;
        uint32_t first = rank_not_after(&index, xs[rank] - reach);
        /* Where a strip is uneven, that may be far off; and a heap is searched only so far. */
        if (xs[first + CHUNK - 1] < xs[rank] - reach)
            first = grid_find(g, strip, grid_key(strip, xs[rank] - reach));
        all[i] = (probe){
            rank, strip == own && rank - first > LONGEST_RUN / 2 ? rank - LONGEST_RUN / 2 : first};
    }
    for (uint32_t round = 0; count && round < LONGEST_RUN / CHUNK; round++)
        count = probe_on(t, s, all, count, g->strip_start[strip + 1], reach);
}

/* A bit for each of eight bytes that is at least `least`, which is at least 1; none is over 127. */
static inline uint64_t bits_from(uint64_t eight, uint32_t least)
{
    const uint64_t ones = 0x0101010101010101U;
    /* Each byte that is high enough carries into its top bit; a product gathers those. */
    return ((eight + (0x80U - least) * ones) >> 7 & ones) * 0x0102040810204080U >> 56;
}

/* False if none is due. */
static inline bool note_those_due(stretch *t, const separation *s)
{
    const uint8_t *handling = s->handling + t->ranks.begin;
    uint32_t count = t->ranks.end - t->ranks.begin;
    uint64_t any = 0;
    memset(t->due, 0, sizeof t->due);
    for (uint32_t at = 0; at < count; at += CHUNK) {
        uint64_t eight = 0;
        if (count - at >= CHUNK)
            memcpy(&eight, handling + at, CHUNK);
        for (uint32_t i = 0; count - at < CHUNK && at + i < count; i++)
            eight |= (uint64_t)handling[at + i] << 8 * i;
        any |= bits_from(eight, s->least_handling);
        t->due[at / WORD] |= bits_from(eight, s->least_handling) << at % WORD;
    }
    return any;
}

static inline void hand_over(stretch *t, const separation *s)
{
    uint16_t places[STRETCH + CHUNK], *end = places;
    uint32_t count = t->ranks.end - t->ranks.begin;
    uint8_t *handling = s->handling + t->ranks.begin;
    for (uint32_t at = 0; at < count; at += CHUNK) {
        uint64_t eight;
        memcpy(&eight, t->closeness + at, CHUNK);
        end += append_places(end, (size_t)bits_from(eight, TOUCHING), (uint16_t)(4 * at));
    }
    for (const uint16_t *place = places; s->bodies.grid->count >= LARGE_CROWD && place < end;
         place++)
        s->expect(s, t->ranks.begin + *place / 4U);
    for (size_t at = 0; at < count; at++) {
        handling[at] =
            t->closeness[at] && handling[at] == BODY_PUSHED ? BODY_JOSTLED : handling[at];
        t->closeness[at] = 0;
    }
    for (const uint16_t *place = places; place < end; place++) {
        s->take(s, t->ranks.begin + *place / 4U, &t->contacts[*place / 4U]);
        t->contacts[*place / 4U] = (contact){0};
    }
}

static inline void separate_stretch(stretch *t, const separation *s, uint32_t own)
{
    const grid *g = s->bodies.grid;
    float reach = g->strip_radius[own] + g->largest_radius + CONTACT_MARGIN;
    span strips = grid_strips(g, strip_bottom(own) - reach, strip_bottom(own + 1) + reach);
    t->pair_count = 0;
    for (uint32_t strip = strips.begin; strip < strips.end; strip++)
        if (g->strip_start[strip] < g->strip_start[strip + 1])
            list_pairs(t, s, strip, own);
    take_pairs(t, s);
    hand_over(t, s);
}

static void separate(const separation *given)
{
    const separation s = *given;
    const grid *g = s.bodies.grid;
    stretch t;
    bool is_cleared = false;
    for (uint32_t first = s.ranks.begin; first < s.ranks.end; first = t.ranks.end) {
        uint32_t strip = strip_in_key(g->keys[first]);
        t.ranks =
            (span){first, min_u(min_u(first + STRETCH, s.ranks.end), g->strip_start[strip + 1])};
        if (!note_those_due(&t, &s))
            continue;
        if (!is_cleared) {
            memset(t.closeness, 0, sizeof t.closeness);
            memset(t.contacts, 0, min_u(s.ranks.end - first, STRETCH) * sizeof *t.contacts);
        }
        is_cleared = true;
        separate_stretch(&t, &s, strip);
    }
}

#endif
