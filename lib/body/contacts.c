/* Ending each step: two halves of contact, and then keeping out of solids. */
#include "body/body.h"

#define LEAST_STEP 5e-5F /* m; without a floor, a packed crowd never quite settles */

static separation separation_of(world *w, span ranks)
{
    const motion *m = w->motion;
    const spring each = w->body.contact.spring;
    return (separation){bodies_of(w),
                        ranks,
                        .traits = m->traits,
                        .handling = m->handling,
                        .spring = each,
                        .hosts_depth =
                            w->body.contact.hosts_strength / each.stiffness + each.soft_depth / 2,
                        .expect = pressure_expect,
                        .world = w};
}

static void separate(const separation *s)
{
    size_t size = (s->ranks.end - s->ranks.begin) * sizeof(float);
    memcpy(s->to_x, s->end_x + s->ranks.begin, size);
    memcpy(s->to_y, s->end_y + s->ranks.begin, size);
    s->world->motion->kernels->separate(s);
}

/* The drifts are spent by now, so their arrays hold the positions between the two halves. */
static void separate_once(void *context, uint32_t begin, uint32_t end)
{
    const motion *m = ((const world *)context)->motion;
    separation s = separation_of(context, (span){begin, end});
    s.end_x = m->next_x;
    s.end_y = m->next_y;
    s.elapsed = 0.5F;
    s.to_x = m->drift_x + begin;
    s.to_y = m->drift_y + begin;
    s.least_handling = BODY_PUSHED_ONCE;
    s.take = pressure_take_first_half;
    separate(&s);
}

static vec2 confined(world *w, uint32_t slot, vec2 from, vec2 to, bool can_be_pushed)
{
    if (can_be_pushed)
        to = solids_confine(w, slot, from, to);
    /* Someone inside one zone walks by the bare walls, and must be kept from the others. */
    bool is_inside = w->space->zoned[0] && is_in_zone(&w->agents, slot);
    /* Any way out of the smoke will do. */
    return is_inside &&
                   !zone_barring(w, true, w->agents.position[slot], (vec2){CROWD_NOWHERE, 0}) &&
                   zone_barring(w, role_of(w, slot)->enters_zones,
                                at_height(to, w->agents.position[slot].z), from)
               ? from
               : to;
}

/* Apart from the rest, so that the compiler can vectorise it. */
static void settle(const grid *g, span ranks, float *restrict xs, float *restrict ys)
{
    const float *from_x = g->x + ranks.begin, *from_y = g->y + ranks.begin;
    for (size_t i = 0; i < ranks.end - ranks.begin; i++) {
        vec2 from = {from_x[i], from_y[i]}, to = clamp_to_world((vec2){xs[i], ys[i]});
        bool stays = distance_squared(to, from) < LEAST_STEP * LEAST_STEP;
        xs[i] = stays ? from.x : to.x;
        ys[i] = stays ? from.y : to.y;
    }
}

/* Should the walls have let a body slip, it still stays on its own ground. Cars leave the map. */
SELDOM static vec3 step_on_relief(const world *w, uint32_t slot, vec3 before, vec2 after)
{
    float length = distance_between(flat(before), after), *climb = &w->motion->tread[slot].climb;
    footing under;
    *climb = 0;
    if (length == 0)
        return before;
    if (!surface_find(w->space->surface, at_height(after, before.z), 2 * WELD, &under) ||
        fabsf(under.z - before.z) > STEP_UP + 2 * length + WELD)
        return is_vehicle(w, slot) ? at_height(after, before.z) : before;
    *climb = (under.z - before.z) / max_f(length, LEAST_STEP);
    return at_height(after, under.z);
}

static bool solids_move(const world *w)
{
    return w->weapons.barrier_count || w->handle->host.find_walls || w->motion->has_vehicles;
}

static void finish(world *w, span ranks, const float *xs, const float *ys)
{
    const agents a = w->agents;
    const motion m = *w->motion;
    const uint64_t *keys = w->space->grid.keys, *ahead = keys_ahead(&w->space->grid, ranks.end);
    bool is_confined = has_solids(w), has_zones = w->space->zoned[0],
         has_heights = has_relief(w->space->surface);
    bool spares_sleepers = !solids_move(w);
    for (uint32_t rank = ranks.begin; rank < ranks.end; rank++) {
        if (m.handling[rank] == BODY_ASLEEP && spares_sleepers)
            continue;
        uint32_t slot = slot_in_key(keys[rank]), soon = slot_in_key(ahead[rank]);
        prefetch(&m.tread[soon]);
        if (m.clearance)
            prefetch(&m.clearance[soon]);
        prefetch(&a.previous[soon]);
        prefetch(&a.position[soon]);
        if (a.moved_by[slot] == CROWD_MOVED_BY_HOST) {
            if (has_zones)
                motion_note_zone(w, slot);
            continue;
        }
        vec3 before = a.position[slot];
        a.previous[slot] = flat(before);
        vec2 after = {xs[rank - ranks.begin], ys[rank - ranks.begin]};
        if (m.ride && is_riding(w, slot))
            continue;
        if (is_confined)
            after = confined(w, slot, flat(before), after,
                             m.inverse_mass[rank] > 0 || is_down(&a, slot));
        vec2 step = subtract(after, flat(before));
        float climb = m.tread[slot].climb, z = before.z;
        if (climb != 0 && !w->handle->host.find_ground)
            z = clamp_f(z + climb * length_of(step), -CROWD_WORLD_EXTENT, CROWD_WORLD_EXTENT);
        a.position[slot] =
            has_heights ? step_on_relief(w, slot, before, after) : at_height(after, z);
        if (!(m.traits[rank] & TRAIT_IS_RESTLESS) && (step.x != 0 || step.y != 0))
            m.sleep_state[slot] = SLEEP_AWAKE;
        if (has_zones && is_in_zone(&a, slot))
            motion_note_zone(w, slot);
    }
}

/* The same, where the ground is flat, open and our own. */
static void finish_in_the_open(world *w, span ranks, const float *xs, const float *ys)
{
    const agents a = w->agents;
    const motion m = *w->motion;
    const uint64_t *keys = w->space->grid.keys, *ahead = keys_ahead(&w->space->grid, ranks.end);
    for (size_t rank = ranks.begin; rank < ranks.end; rank++, xs++, ys++) {
        if (m.handling[rank] == BODY_ASLEEP)
            continue;
        uint32_t slot = slot_in_key(keys[rank]), soon = slot_in_key(ahead[rank]);
        prefetch(&a.previous[soon]);
        prefetch(&a.position[soon]);
        vec2 before = a.previous[slot] = flat(a.position[slot]);
        a.position[slot].x = *xs;
        a.position[slot].y = *ys;
        if (!(m.traits[rank] & TRAIT_IS_RESTLESS) && (*xs != before.x || *ys != before.y))
            m.sleep_state[slot] = SLEEP_AWAKE;
    }
}

static bool is_all_open(const world *w)
{
    return !has_solids(w) && !w->space->surface && !w->handle->host.find_path && !w->motion->ride &&
           !holders_of(&w->parts, PART_HOSTED);
}

static void separate_again_and_finish(void *context, uint32_t begin, uint32_t end)
{
    const motion *m = ((const world *)context)->motion;
    if (next_flagged(m->handling, begin, end, UINT8_MAX) >= end && !solids_move(context))
        return; /* all are asleep */
    float xs[RANKS_PER_TASK], ys[RANKS_PER_TASK];
    separation s = separation_of(context, (span){begin, end});
    s.end_x = m->drift_x;
    s.end_y = m->drift_y;
    s.elapsed = 1;
    s.to_x = xs;
    s.to_y = ys;
    s.least_handling = BODY_JOSTLED;
    s.take = pressure_take_second_half;
    separate(&s);
    settle(s.bodies.grid, s.ranks, xs, ys);
    (is_all_open(context) ? finish_in_the_open : finish)(context, s.ranks, xs, ys);
}

float bodies_meet(world *w, range share)
{
    return share_in_parallel(w, separate_once, w->space->grid.count, RANKS_PER_TASK, share);
}

float bodies_move(world *w, range share)
{
    return share_in_parallel(w, separate_again_and_finish, w->space->grid.count, RANKS_PER_TASK,
                             share);
}
