/* The passes that choose everyone's next step. Each reads only what the one before it wrote. */
#include "motion/driving.h"
#include "motion/tactics.h"

#include <string.h>

enum { HOST_MAY_PAUSE_TICKS = 5, GATHERED_AT_ONCE = 128 };
enum { IS_UNUSUAL = TRAIT_IS_DOWN }; /* until that is known */

/* The host may write less often than we tick, and sometimes far away. */
static void observe_host_movement(world *w, uint32_t slot)
{
    motion *m = w->motion;
    hosted *g = hosted_of(w, slot);
    vec2 *velocity = &g->velocity;
    vec2 step = subtract(flat(w->agents.position[slot]), w->agents.previous[slot]);
    w->agents.previous[slot] = flat(w->agents.position[slot]);
    if (step.x == 0 && step.y == 0) {
        g->unmoved = (uint8_t)min_u(g->unmoved + 1U, HOST_MAY_PAUSE_TICKS);
        *velocity = g->unmoved < HOST_MAY_PAUSE_TICKS ? *velocity : step;
        return;
    }
    uint32_t ticks = g->unmoved < HOST_MAY_PAUSE_TICKS ? g->unmoved + 1U : 1;
    vec2 measured = scale(step, CROWD_TICKS_PER_SECOND / (float)ticks);
    g->unmoved = 0;
    motion_disturb(w, slot);
    if (length_of(measured) > m->model.teleport_speed)
        motion_place(w, slot);
    else
        *velocity = scale(add(*velocity, measured), 0.5F);
}

/* For those whom the usual rule does not cover. */
SELDOM static float inverse_mass_of(world *w, uint32_t slot)
{
    const agents *a = &w->agents;
    motion *m = w->motion;
    vec2 *stride = &m->tread[slot].stride;
    if (a->moved_by[slot] == CROWD_MOVED_BY_HOST)
        observe_host_movement(w, slot);
    if (m->has_vehicles && is_vehicle(w, slot)) {
        m->sleep_state[slot] = stride->x == 0 && stride->y == 0 ? SLEEP_STILL : SLEEP_AWAKE;
        return 0;
    }
    if (is_down(a, slot) && a->moved_by[slot] == CROWD_MOVED_BY_LIBRARY) {
        *stride =
            at_most(*stride, max_f(length_of(*stride) - w->body.falls.sliding * TICK_SECONDS, 0));
        return 0;
    }
    if (a->moved_by[slot] == CROWD_MOVED_BY_HOST || !can_walk(a, slot) || is_riding(w, slot)) {
        *stride = (vec2){0, 0};
        return 0;
    }
    return min_f(m->inverse_mass_by_role[a->role[slot]],
                 m->bearing[slot] & BEARING_IS_BRACED    ? INVERSE_MASS_BRACED
                 : m->bearing[slot] & BEARING_IS_IN_STEP ? INVERSE_MASS_IN_STEP
                                                         : INFINITY);
}

/* One who was given a larger radius than their role's has grown already. */
static float radius_in_throng(const world *w, uint32_t slot)
{
    const role *r = role_of(w, slot);
    float radius = w->agents.radius[slot];
    return range_at((range){radius, max_f(radius, min_f(radius, r->radius) * r->bulk)},
                    share_through(w->body.contact.bulk_density, w->motion->density[slot]));
}

static inline uint8_t trait_of_sleep(uint8_t state)
{
    return (state == SLEEP_AWAKE ? TRAIT_IS_RESTLESS : 0) |
           (state == SLEEP_ASLEEP ? TRAIT_IS_ASLEEP : 0);
}

/* It overrides what the usual rule has gathered. */
SELDOM static void gather_unusual(world *w, uint32_t rank, uint32_t slot)
{
    const agents *a = &w->agents;
    motion *m = w->motion;
    m->inverse_mass[rank] = inverse_mass_of(w, slot);
    /* That may have woken it. */
    m->traits[rank] &= (uint8_t) ~(IS_UNUSUAL | TRAIT_IS_RESTLESS | TRAIT_IS_ASLEEP);
    m->traits[rank] |= trait_of_sleep(m->sleep_state[slot]);
    if (a->role[slot] == CROWD_ROLE_EXTERNAL) {
        m->drift_x[rank] = velocity_of(w, slot).x;
        m->drift_y[rank] = velocity_of(w, slot).y;
    }
    if (is_down(a, slot))
        m->traits[rank] |= TRAIT_IS_DOWN;
    if ((a->moved_by[slot] == CROWD_MOVED_BY_HOST && a->radius[slot] <= WIDEST_PERSON) ||
        is_easing(a, slot) || is_riding(w, slot))
        m->traits[rank] |= TRAIT_IS_GENTLE;
    if (m->bearing[slot] & BEARING_IS_IN_DANGER)
        w->space->grid.radius[rank] = radius_in_throng(w, slot);
}

/* By slot, so that the compiler can vectorise it. The handling is not yet due, so its array holds
 * them meanwhile. */
static void note_traits(void *context, uint32_t begin, uint32_t end)
{
    const agents a = ((const world *)context)->agents;
    const motion m = *((const world *)context)->motion;
    uint8_t *restrict traits = m.handling;
    const uint8_t unusual_bearing =
        BEARING_IS_BRACED | BEARING_IS_IN_STEP | BEARING_IS_RIDING | BEARING_IS_IN_DANGER;
    for (size_t slot = begin; slot < end; slot++) {
        uint8_t unusual = (uint8_t)(a.health[slot] | a.moved_by[slot] | a.balance[slot] |
                                    (m.bearing[slot] & unusual_bearing) | (a.speed[slot] == 0));
        traits[slot] = (uint8_t)(a.detail[slot] | (unusual ? IS_UNUSUAL : 0) |
                                 trait_of_sleep(m.sleep_state[slot]) |
                                 (a.travel[slot] == CROWD_TRAVEL_ARRIVED ? TRAIT_HAS_ARRIVED : 0) |
                                 (m.tactic[slot] & TACTIC_KIND ? TRAIT_HAS_TACTIC : 0));
    }
}

/* Three loops, of which the second vectorises and the third seldom finds anyone. */
static void gather_run(world *w, size_t first, size_t count)
{
    /* Copies, since a store to a byte could otherwise have changed any pointer in them. */
    const motion *m = w->motion;
    const uint8_t *roles = w->agents.role, *traits_by_slot = m->handling;
    const uint64_t *keys = w->space->grid.keys + first;
    const fixed2 *drift_by_slot = m->drift;
    const float *by_role = m->inverse_mass_by_role;
    uint8_t *traits = m->traits + first, any = 0;
    float *inverse_mass = m->inverse_mass + first;
    float *drift_x = m->drift_x + first, *drift_y = m->drift_y + first;
    fixed2 drifts[GATHERED_AT_ONCE];
    for (size_t i = 0; i < count; i++) {
        size_t slot = slot_in_key(keys[i]);
        drifts[i] = drift_by_slot[slot];
        inverse_mass[i] = by_role[roles[slot]];
        traits[i] = traits_by_slot[slot];
    }
    for (size_t i = 0; i < count; i++) {
        drift_x[i] = from_fixed(drifts[i].x, DRIFT_STEPS);
        drift_y[i] = from_fixed(drifts[i].y, DRIFT_STEPS);
        traits[i] |= inverse_mass[i] == 0 ? IS_UNUSUAL : 0;
        any |= traits[i];
    }
    for (size_t i = 0; (any & IS_UNUSUAL) && i < count; i++)
        if (traits[i] & IS_UNUSUAL)
            gather_unusual(w, (uint32_t)(first + i), slot_in_key(keys[i]));
}

static void gather(void *context, uint32_t begin, uint32_t end)
{
    for (uint32_t first = begin; first < end; first += GATHERED_AT_ONCE)
        gather_run(context, first, min_u(end - first, GATHERED_AT_ONCE));
}

static void take_steps(const world *w, span ranks)
{
    const motion *m = w->motion;
    const grid *g = &w->space->grid;
    stepping s = {bodies_of(w), m->tread, m->advised_velocity, m->facing, m->next_x, m->next_y};
    for (uint32_t first = ranks.begin, end; first < ranks.end; first = end) {
        const uint8_t *sleeper = memchr(m->handling + first, BODY_ASLEEP, ranks.end - first);
        end = sleeper ? (uint32_t)(sleeper - m->handling) : ranks.end;
        m->kernels->step(&s, &m->model, (span){first, end});
        first = end;
        end = next_flagged(m->handling, first, ranks.end, UINT8_MAX);
        memcpy(m->next_x + first, g->x + first, (end - first) * sizeof *g->x);
        memcpy(m->next_y + first, g->y + first, (end - first) * sizeof *g->y);
    }
}

static void avoid_and_step(void *context, uint32_t begin, uint32_t end)
{
    uint32_t looking[RANKS_PER_TASK];
    uint32_t count = take_turns(context, (span){begin, end}, looking);
    if (count)
        avoid(context, looking, count);
    take_steps(context, (span){begin, end});
}

void motion_note_zone(world *w, uint32_t slot)
{
    bool is_inside = space_zone_encloses(w, slot);
    if (is_in_zone(&w->agents, slot) == is_inside)
        return;
    w->agents.exposure[slot] ^= IS_IN_ZONE;
    w->mind->intent[slot].flags |= INTENT_IS_NEW;
    motion_disturb(w, slot);
}

/* Lanes past the last rank are loaded too, and must hold numbers. */
static void take_spare_keys(const world *w)
{
    motion *m = w->motion;
    float **arrays[] = {&m->drift_x, &m->drift_y, &m->next_x, &m->next_y};
    size_t count = w->space->grid.count;
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        *arrays[i] = (float *)w->space->grid.spare_keys + i * (count + COLUMN_PADDING);
        memset(*arrays[i] + count, 0, COLUMN_PADDING * sizeof(float));
    }
}

void motion_prepare(world *w)
{
    uint32_t count = w->agents.count;
    take_spare_keys(w);
    for (uint32_t slot = 0; w->motion->has_vehicles && slot < count; slot++)
        w->motion->bearing[slot] &= (uint8_t)~BEARING_IS_BESIDE_CAR;
    w->motion->vehicles = roster_of_part(w, PART_DRIVER, NULL);
    boxes_mark_those_near(w);
    w->motion->has_vehicles = w->motion->vehicles.count || w->motion->boxes.count;
    in_parallel(w, note_traits, count, 32 * RANKS_PER_TASK);
    in_parallel(w, gather, w->space->grid.count, 4 * RANKS_PER_TASK);
    dormant_steer(w);
    if (w->motion->vehicles.count)
        vehicles_drive(w);
}

float motion_choose_steps(world *w, range share)
{
    return share_in_parallel(w, avoid_and_step, w->space->grid.count, RANKS_PER_TASK, share);
}

void motion_review(world *w)
{
    tactics_review(w);
    if (w->motion->route)
        routes_begin(w);
}

float motion_plan(world *w, range share)
{
    float done = w->motion->route ? routes_plan(w, share.high) : 1;
    if (done == 1 && w->handle->host.find_walls)
        host_walls_ask(w);
    return done;
}

static void forget_failures(world *w, uint32_t slot)
{
    w->mind->intent[slot].flags &= (uint8_t)~INTENT_HAS_FAILED;
    w->mind->tree_state[slot].failed = 0;
}

void motion_place(world *w, uint32_t slot)
{
    motion *m = w->motion;
    forget_failures(w, slot);
    w->mind->intent[slot].flags |= INTENT_IS_NEW;
    if (m->wall_notes)
        m->wall_notes[slot] = (wall_notes){0};
    m->gait[slot] = (gait){0};
    m->tread[slot] = (tread){0};
    m->bearing[slot] = m->tactic[slot] = 0;
    w->agents.newtons[slot] = 0;
    if (m->ticket)
        m->ticket[slot] = (ticket){0};
    motion_disturb(w, slot);
    if (has_part(w, slot, PART_DRIVER))
        *driving_of(w, slot) = (driving){0};
    motion_note_zone(w, slot);
    w->agents.previous[slot] = flat(w->agents.position[slot]);
    m->drift[slot] = (fixed2){0};
    m->advised_velocity[slot] = (vec2){0, 0};
    if (has_part(w, slot, PART_HOSTED))
        *hosted_of(w, slot) = (hosted){0};
    if (w->agents.travel[slot] == CROWD_TRAVEL_ARRIVED)
        w->agents.travel[slot] = CROWD_TRAVEL_MOVING;
}

void motion_ask_again(world *w, bool has_geometry_changed)
{
    motion *m = w->motion;
    if (has_geometry_changed)
        clouds_forget_walls(w);
    for (uint32_t slot = 0; slot < w->agents.count; slot++) {
        if (has_geometry_changed) {
            forget_failures(w, slot);
            motion_disturb(w, slot);
            motion_note_zone(w, slot);
            if (untenable_at(w, slot))
                agents_wake(&w->agents, slot);
            if (m->detours)
                m->detours[slot] = (detours){0};
        }
        /* The old route and walls serve until the new ones come, so nobody stops dead. */
        route *r = m->route ? &m->route[slot] : NULL;
        if (r && (r->asked_at || (has_geometry_changed && r->count))) {
            r->asked_at = 0;
            w->agents.signals[slot] |= SIGNAL_WANTS_ROUTE;
        }
        wall_notes *notes = m->wall_notes ? &m->wall_notes[slot] : NULL;
        if (notes && (notes->asked_at || (has_geometry_changed && notes->range > 0))) {
            notes->asked_at = 0;
            w->agents.signals[slot] |= SIGNAL_WANTS_WALLS;
        }
    }
}
