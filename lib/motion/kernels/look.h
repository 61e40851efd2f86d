/* What each agent makes of its neighbours; docs/walking.md gives the equations. Constant factors
 * are left out of the sums, and put in at the end. */
#ifndef MOTION_KERNELS_LOOK_H
#define MOTION_KERNELS_LOOK_H

#include "motion/kernels/neighbours.h"

#define OPEN_ROAD 1e5F       /* m of headway with nobody ahead */
#define JUST_AHEAD 0.2F      /* m over which a collision that is passing stops counting */
#define SIDE_DECIDED 0.05F   /* m off the line ahead that settle which side to pass on */
#define SAME_WAY 0.3F        /* m/s along the course, from which someone is going along with it */
#define MOST_OVERLOOKED 0.3F /* m of the range behind that is given up to look ahead */

enum { MEETINGS_AT_ONCE = 24, MOST_RANKS_IN_BLOCK = 6 * BLOCK };

typedef struct look_constants {
    lanes range, horizon, clearance, keep_right, brisk_speed, most_swerve;
    lanes heed_beside, heed_ahead, shoulder_room, precedence, density_area, foresight;
} look_constants;

/* Some lanes of a block. */
typedef struct subjects {
    lanes2 position, drift, course;
    lanes radius, personal_range;
    lanes foresight; /* m that it looks ahead beyond the range */
    lanes nearness;  /* by which that makes gaps seem shorter */
} subjects;

typedef struct sums {
    lanes2 swerve, press;
    lanes headway, tightest, crowding, crowding_ahead, crowding_left, oncoming;
    lanes2 to_blocker;
    lanes blocker;
} sums;

/* A step along each lane's list. */
typedef struct meeting {
    lanes2 offset; /* from the subject to the neighbour */
    lanes2 drift;
    lanes squared, inverse_distance;
    lanes contact; /* the distance at which they touch */
    lanes gap, share, rank;
    lanes along, to_the_left, aside; /* of the course; the last over `contact` */
    lanes pace;                      /* the neighbour's, along the course */
    lanes speed, inverse_speed;      /* of the one relative to the other */
} meeting;

static inline void meet(meeting *m, const neighbours *n, const subjects *s, size_t lane,
                        size_t index)
{
    size_t at[LANES];
    for (size_t i = 0; i < LANES; i++)
        at[i] = n->lists[lane + i][index];
    lanes4 motion = v4_pick(n->motions, at), build = v4_pick(n->builds, at);
    m->offset = v2_sub((lanes2){motion.a, motion.b}, s->position);
    m->drift = (lanes2){motion.c, motion.d};
    m->squared = v2_dot(m->offset, m->offset);
    m->contact = v_add(s->radius, build.a);
    m->share = build.b;
    m->rank = build.c;
    m->along = v2_dot(s->course, m->offset);
    m->to_the_left = v2_cross(s->course, m->offset);
    m->pace = v2_dot(s->course, m->drift);
    m->aside = v_div(m->to_the_left, m->contact);
}

/* All the roots and quotients, which are slow but can overlap. */
static inline void measure(meeting *m, const subjects *s)
{
    lanes2 closing = v2_sub(s->drift, m->drift);
    lanes distance = v_sqrt(m->squared);
    m->speed = v_sqrt(v2_dot(closing, closing));
    m->gap = v_sub(distance, m->contact);
    m->inverse_distance = v_div(v_all(1.0F), v_max(distance, v_all(TINY)));
    m->inverse_speed = v_div(v_all(1.0F), v_max(m->speed, v_all(0.01F)));
}

static inline lanes above_zero(lanes a)
{
    return v_max(a, v_all(0.0F));
}

/* Sideways from the path of each relative to the other, the more as a collision is near and sure.
 */
static inline void add_swerve(lanes2 *sum, const meeting *m, const subjects *s,
                              const look_constants *k)
{
    lanes speed = m->speed, inverse_speed = m->inverse_speed;
    lanes2 path = v2_scale(v2_sub(s->drift, m->drift), inverse_speed);
    lanes ahead = v2_dot(path, m->offset), to_the_left = v2_cross(path, m->offset);
    lanes sure = above_zero(v_sub(v_add(m->contact, k->clearance), v_abs(to_the_left)));
    lanes soon = above_zero(v_sub(k->horizon, v_mul(m->gap, inverse_speed)));
    lanes brisk_and_near =
        v_mul(v_min(speed, k->brisk_speed), v_sub(k->range, v_mul(m->gap, s->nearness)));
    lanes weight = v_mul(v_mul(sure, soon), v_mul(brisk_and_near, v_clamp(ahead, 0, JUST_AHEAD)));
    lanes bias = v_where(v_less(m->pace, v_all(SAME_WAY)), k->keep_right);
    lanes side = v_clamp(v_add(to_the_left, bias), -SIDE_DECIDED, SIDE_DECIDED);
    *sum = v2_add_scaled(*sum, path, v_mul(v_min(weight, k->most_swerve), v_mul(side, m->share)));
}

static inline void add_headway(sums *sum, const meeting *m, const subjects *s,
                               const look_constants *k)
{
    /* Someone off to the side limits the speed less and less, so that it never jumps. */
    lanes room = v_add(m->gap, v_mul(v_mul(m->aside, m->aside), k->shoulder_room));
    /* Of two in each other's way, exactly one is further along their common way, and goes first. */
    lanes lead = v2_dot(m->offset, v2_add(m->drift, s->drift));
    room = v_add(room, v_where(v_less(lead, v_all(0.0F)), k->precedence));
    lane_mask is_limit = v_both(v_less(v_all(0.0F), m->along), v_less(room, sum->headway));
    sum->headway = v_choose(is_limit, room, sum->headway);
    sum->blocker = v_choose(is_limit, m->rank, sum->blocker);
    sum->to_blocker = v2_choose(is_limit, m->offset, sum->to_blocker);
}

static inline void add_neighbour(sums *sum, const meeting *m, const subjects *s,
                                 const look_constants *k)
{
    lanes frontal = v_mul(m->along, m->inverse_distance);
    sum->tightest = v_min(sum->tightest, m->gap);
    lanes lack = above_zero(v_sub(s->personal_range, above_zero(m->gap)));
    lanes heed = v_add(k->heed_beside, v_mul(frontal, k->heed_ahead));
    sum->press = v2_add_scaled(sum->press, m->offset,
                               v_mul(v_mul(lack, lack), v_mul(heed, m->inverse_distance)));

    lanes share = above_zero(v_sub(k->density_area, m->squared));
    sum->crowding = v_add(sum->crowding, share);
    share = v_mul(share, above_zero(frontal));
    sum->crowding_ahead = v_add(sum->crowding_ahead, share);
    sum->crowding_left = v_add(sum->crowding_left, v_mul(share, m->to_the_left));
    sum->oncoming = v_sub(sum->oncoming, v_mul(share, v_min(m->pace, v_all(0.0F))));
}

static inline void walk_lists(sums *total, const neighbours *n, const subjects *s, uint32_t lane,
                              const look_constants *k)
{
    uint32_t longest = 0;
    for (uint32_t i = 0; i < LANES; i++)
        longest = max_u(longest, (uint32_t)n->lengths[lane + i]);
    sums sum = *total;
    /* Short loops, since a processor overlaps few rounds of one long chain. */
    for (uint32_t first = 0; first < longest; first += MEETINGS_AT_ONCE) {
        meeting met[MEETINGS_AT_ONCE];
        uint32_t count = min_u(longest - first, MEETINGS_AT_ONCE);
        for (uint32_t i = 0; i < count; i++) {
            meet(&met[i], n, s, lane, first + i);
            measure(&met[i], s);
        }
        for (uint32_t i = 0; i < count; i++)
            add_swerve(&sum.swerve, &met[i], s, k);
        for (uint32_t i = 0; i < count; i++)
            add_headway(&sum, &met[i], s, k);
        for (uint32_t i = 0; i < count; i++)
            add_neighbour(&sum, &met[i], s, k);
    }
    *total = sum;
}

/* As the way to stop grows: with the square of the speed. */
static inline lanes foresight_at(const batch *p, uint32_t at, const look_constants *k)
{
    return v_min(v_mul(v_load(p->squared_pace + at), k->foresight), v_all((float)MOST_FORESIGHT));
}

static inline subjects subjects_at(const batch *p, const bodies *all, uint32_t at,
                                   const look_constants *k)
{
    lanes foresight = foresight_at(p, at, k);
    const grid *g = all->grid;
    size_t ranks[LANES];
    for (uint32_t i = 0; i < LANES; i++)
        ranks[i] = p->rank[at + i];
    return (subjects){{v_pick(g->x, ranks), v_pick(g->y, ranks)},
                      {v_pick(all->drift_x, ranks), v_pick(all->drift_y, ranks)},
                      v2_load(p->course_x + at, p->course_y + at),
                      v_pick(g->radius, ranks),
                      v_load(p->personal_range + at),
                      foresight,
                      v_div(k->range, v_add(k->range, foresight))};
}

static inline void store_sums(batch *p, uint32_t at, const sums *sum, const look_constants *k)
{
    lanes per_swerve = v_div(v_all(1 / SIDE_DECIDED), k->most_swerve);
    v_store(p->swerve_x + at, v_mul(sum->swerve.y, per_swerve));
    v_store(p->swerve_y + at, v_sub(v_all(0.0F), v_mul(sum->swerve.x, per_swerve)));
    lanes range = v_load(p->personal_range + at);
    v2_store(p->press_x + at, p->press_y + at,
             v2_scale(sum->press, v_div(v_all(-1.0F), v_mul(range, range))));
    v_store(p->headway + at, sum->headway);
    v_store(p->blocker + at, sum->blocker);
    v_store(p->blocker_side + at, v2_cross(v2_load(p->way_x + at, p->way_y + at), sum->to_blocker));
    v_store(p->tightest + at, sum->tightest);
    lanes per_area = v_div(v_all(1.0F), k->density_area);
    v_store(p->crowding + at, v_mul(sum->crowding, per_area));
    v_store(p->crowding_ahead + at, v_mul(sum->crowding_ahead, per_area));
    v_store(p->crowding_left + at, v_mul(sum->crowding_left, per_area));
    v_store(p->oncoming + at, v_mul(sum->oncoming, per_area));
}

typedef struct lookout {
    const bodies *all;
    float range;
    look_constants constants;
    sweep sweep;
    neighbours neighbours;
} lookout;

static inline void take_block(neighbours *n, const subjects *s, const grid *g, uint32_t count,
                              float range)
{
    uint32_t off_level = 0;
    for (uint32_t lane = 0; lane < BLOCK; lane += LANES, s++) {
        size_t ranks[LANES];
        for (uint32_t i = 0; i < LANES; i++)
            ranks[i] = n->ranks[lane + i];
        lane_mask is_there = v_less(v_load(offsets + lane), v_all((float)count));
        lanes z = v_pick(g->z, ranks);
        off_level |=
            v_bits(v_less(v_all(STOREY_HEIGHT / 2), v_abs(v_sub(z, v_all(g->z[*n->ranks])))));
        /* Moving the disc ahead costs nothing, where widening it would. */
        lanes wider = v_mul(above_zero(v_sub(s->foresight, v_all(MOST_OVERLOOKED))), v_all(0.5F));
        lanes2 centre = v2_add_scaled(s->position, s->course, v_sub(s->foresight, wider));
        v_store(n->x + lane, v_choose(is_there, centre.x, v_all(FAR_AWAY)));
        v_store(n->y + lane, centre.y);
        v_store(n->z + lane, z);
        v_store(n->reach + lane, v_add(v_add(s->radius, wider), v_all(range)));
    }
    n->is_level = !off_level;
}

static inline void look_with_block(lookout *l, batch *p, uint32_t first, uint32_t count)
{
    const grid *g = l->all->grid;
    neighbours *n = &l->neighbours;
    subjects who[BLOCK / LANES];
    sums totals[BLOCK / LANES];
    lanes zero = v_all(0.0F);
    for (uint32_t i = 0; i < BLOCK / LANES; i++) {
        who[i] = subjects_at(p, l->all, first + i * LANES, &l->constants);
        totals[i] = (sums){{zero, zero}, {zero, zero}, v_all(OPEN_ROAD), zero, zero, zero,
                           zero,         zero,         {zero, zero},     zero};
    }
    n->ranks = p->rank + first;
    take_block(n, who, g, count, l->range);
    span runs[MAX_SWEPT_STRIPS];
    for (uint32_t i = 0; i < l->sweep.count; i++)
        runs[i] = sweep_run(&l->sweep, i, g, *n->ranks, n->ranks[count - 1]);
    for (uint32_t which = 0; which < l->sweep.count;) {
        neighbours_clear(n);
        while (which < l->sweep.count && n->count < WINDOW) {
            span *run = &runs[which];
            add_candidates(n, l->all, run->begin, run->end, which == l->sweep.own);
            run->begin += CHUNK;
            which += run->begin >= run->end;
        }
        fill_lists(n);
        for (uint32_t lane = 0; lane < count; lane += LANES)
            walk_lists(&totals[lane / LANES], n, &who[lane / LANES], lane, &l->constants);
    }
    for (uint32_t lane = 0; lane < count; lane += LANES)
        store_sums(p, first + lane, &totals[lane / LANES], &l->constants);
}

static void look(batch *p, const bodies *all, const avoidance *model)
{
    const grid *g = all->grid;
    lookout l;
    l.all = all;
    l.range = model->range;
    l.constants =
        (look_constants){v_all(model->range),
                         v_all(model->horizon),
                         v_all(model->clearance),
                         v_all(model->keep_right),
                         v_all(model->brisk_speed),
                         v_all(model->horizon * model->range * model->brisk_speed * JUST_AHEAD),
                         v_all((1 + model->heed_behind) / 2),
                         v_all((1 - model->heed_behind) / 2),
                         v_all(model->shoulder_room),
                         v_all(model->precedence),
                         v_all(model->density_radius * model->density_radius),
                         v_all(model->foresight)};
    neighbours_init(&l.neighbours);
    l.sweep.end = 0;
    float fastest = 0;
    for (uint32_t at = 0; at < p->count; at++)
        fastest = max_f(fastest, p->squared_pace[at]);
    float furthest = model->range + min_f(fastest * model->foresight, MOST_FORESIGHT);
    for (uint32_t first = 0, count; first < p->count; first += count) {
        const uint32_t *ranks = p->rank + first;
        if (*ranks >= l.sweep.end)
            sweep_begin(&l.sweep, g, *ranks, furthest);
        uint32_t end = min_u(l.sweep.end, *ranks + MOST_RANKS_IN_BLOCK);
        count = min_u(p->count - first, BLOCK);
        while (ranks[count - 1] >= end || g->x[ranks[count - 1]] - g->x[*ranks] > l.sweep.widest)
            count--;
        look_with_block(&l, p, first, count);
    }
}

#endif
