/* What the forces on a body do to it: they move it, squeeze it, and may throw it off balance. Each
 * is found where the step would lead, which damps it. docs/body.md gives the equations. */
#include "body/body.h"

#define HALF_TICK (TICK_SECONDS / 2)
#define STEADYING 1.8F   /* times the mass at which a spring would close in one half tick */
#define AT_WALL 0.01F    /* m */
#define AT_A_STAND 2e-3F /* m/s */

void pressure_fade(world *w)
{
    uint16_t *restrict newtons = w->agents.newtons;
    uint16_t kept = (uint16_t)(UINT16_MAX * (1 - TICK_SECONDS / w->body.contact.pressure_time));
    for (size_t slot = 0, count = w->agents.count; slot < count; slot++)
        newtons[slot] = (uint16_t)((uint32_t)newtons[slot] * kept >> 16);
}

void pressure_add(world *w, uint32_t slot, float newtons)
{
    float sum =
        pressure_of(&w->agents, slot) + newtons * TICK_SECONDS / w->body.contact.pressure_time;
    /* Up, since fading rounds down. */
    w->agents.newtons[slot] = (uint16_t)min_f(sum + 1, UINT16_MAX);
}

/* One who is calm, and wedged among a few, turns their shoulders and wriggles by. */
static bool can_wriggle(const world *w, uint32_t slot)
{
    return !(w->motion->bearing[slot] & BEARING_IS_IN_DANGER) && !is_afraid(w, slot);
}

/* They feel nothing of that; and nor do those who were spawned or put into each other. */
static bool is_easing_apart(world *w, uint32_t slot, const contact *c)
{
    uint8_t *balance = &w->agents.balance[slot];
    if (posture_of(&w->agents, slot) != CROWD_POSTURE_STANDING)
        return c->was_far_inside > 0;
    if (c->was_far_inside > 0 ||
        (c->was_inside > 0 &&
         ((!*balance && !w->agents.newtons[slot]) ||
          ((*balance || w->agents.travel[slot] == CROWD_TRAVEL_BLOCKED) && can_wriggle(w, slot)))))
        *balance = MOST_TURNS * ONE_TURN;
    return *balance != 0;
}

/* The least with which springs this stiff are stable. */
static float steady_mass(const contact *c)
{
    return STEADYING * HALF_TICK * HALF_TICK * tensor_most(c->stiffness);
}

/* A wall takes whatever would carry the body into it. */
static inline void lean_on_walls(world *w, uint32_t slot, contact *c)
{
    vec2 normals[MAX_NEAR_WALLS];
    uint32_t count = has_solids(w) ? solids_touching(w, slot, AT_WALL, normals) : 0;
    for (uint32_t i = 0; i < count; i++) {
        float borne = max_f(-dot(c->force, normals[i]), 0);
        c->force = add_scaled(c->force, normals[i], borne);
        tensor_add(&c->stress, normals[i], borne);
    }
}

/* The firm give way the less, but only as far as their strength goes, and they let each other
 * jostle them. */
static vec2 unresisted(const world *w, uint32_t rank, uint32_t slot, const contact *c)
{
    const motion *m = w->motion;
    float share = m->inverse_mass[rank];
    if (share >= 1)
        return c->force;
    vec2 jostle = at_most(c->from_peers,
                          min_f(w->body.contact.mass * m->model.acceleration, length_of(c->force)));
    return add_scaled(c->force, at_most(subtract(c->force, jostle), role_of(w, slot)->strength),
                      share - 1);
}

static void shift(const separation *s, uint32_t rank, vec2 by)
{
    s->to_x[rank - s->ranks.begin] += by.x;
    s->to_y[rank - s->ranks.begin] += by.y;
}

/* A step can be undone in full; a deeper overlap eases apart. */
static void ease_apart(const separation *s, uint32_t rank, uint32_t slot, const contact *c)
{
    const world *w = s->world;
    vec2 push =
        scale(unresisted(w, rank, slot, c), HALF_TICK * HALF_TICK / max_f(steady_mass(c), 1e-3F));
    vec2 *stride = &w->motion->tread[slot].stride, away = unit_or(push, (vec2){0, 0});
    float against = max_f(-dot(*stride, away), 0);
    if (s->handling[rank] != BODY_PUSHED_ONCE && !can_wriggle(w, slot))
        *stride = add_scaled(*stride, away, min_f(against, length_of(push) / HALF_TICK));
    float most = (against + w->motion->model.ease_speed) * HALF_TICK;
    shift(s, rank, scale(at_most(push, most), s->handling[rank] == BODY_PUSHED_ONCE ? 2 : 1));
}

/* Returns the change of stride. Nobody is sent off faster than what has come at them. */
static inline vec2 take_force(world *w, uint32_t rank, uint32_t slot, const contact *c)
{
    vec2 *stride = &w->motion->tread[slot].stride, before = *stride;
    vec2 force = unresisted(w, rank, slot, c);
    /* Whoever stands has some grip on the ground, or a crowd would never come to rest. */
    if (is_zero(w->motion->advised_velocity[slot]))
        force = subtract(force, at_most(force, w->body.contact.grip));
    float mass = w->body.contact.mass * min_f(role_of(w, slot)->firmness, 1);
    /* The sum is quicker to find, and is never less. */
    if (STEADYING * HALF_TICK * HALF_TICK * (c->stiffness.xx + c->stiffness.yy) > mass)
        mass = max_f(mass, steady_mass(c));
    *stride = add_scaled(before, force, HALF_TICK / mass);
    float most = max_f(w->motion->model.ease_speed, c->fastest * CROWD_TICKS_PER_SECOND);
    if (dot(*stride, *stride) > max_f(most * most, dot(before, before)))
        *stride = at_most(*stride, max_f(most, length_of(before)));
    return subtract(*stride, before);
}

/* Being stopped unbalances nobody; being sent where they did not mean to go does. */
static inline void jolt_by(world *w, uint32_t slot, vec2 change)
{
    vec2 stride = w->motion->tread[slot].stride;
    if (dot(change, change) > w->body.falls.stumble_speed * w->body.falls.stumble_speed)
        body_jolt(w, slot, distance_to_segment(stride, (vec2){0, 0}, subtract(stride, change)));
}

/* In a large crowd, all of this has left the cache since steering. */
void pressure_expect(const separation *s, uint32_t rank)
{
    const world *w = s->world;
    uint32_t slot = grid_slot(s->bodies.grid, rank);
    prefetch(&w->motion->tread[slot]);
    prefetch(&w->motion->advised_velocity[slot]);
    prefetch(&w->agents.newtons[slot]);
    prefetch(&w->agents.balance[slot]);
    prefetch(&w->agents.role[slot]);
}

void pressure_take_first_half(const separation *s, uint32_t rank, contact *c)
{
    world *w = s->world;
    uint32_t slot = grid_slot(s->bodies.grid, rank);
    if (s->bodies.inverse_mass[rank] == 0)
        return;
    if (s->handling[rank] == BODY_PUSHED_ONCE || is_easing_apart(w, slot, c)) {
        ease_apart(s, rank, slot, c);
        return;
    }
    lean_on_walls(w, slot, c);
    vec2 change = take_force(w, rank, slot, c);
    shift(s, rank, scale(change, TICK_SECONDS));
    jolt_by(w, slot, change);
}

void pressure_take_second_half(const separation *s, uint32_t rank, contact *c)
{
    world *w = s->world;
    motion *m = w->motion;
    uint32_t slot = grid_slot(s->bodies.grid, rank);
    bool can_move = s->bodies.inverse_mass[rank] > 0;
    /* Riders are carried through whoever is there, and through the walls of a shaft. */
    if (is_vehicle(w, slot) || is_riding(w, slot))
        return;
    if (is_easing_apart(w, slot, c)) {
        if (can_move)
            ease_apart(s, rank, slot, c);
        return;
    }
    lean_on_walls(w, slot, c);
    pressure_add(w, slot, tensor_most(c->stress) / 2);
    if (!can_move)
        return;
    vec2 change = take_force(w, rank, slot, c);
    shift(s, rank, scale(change, HALF_TICK));
    vec2 earlier = {m->drift_x[rank] - m->next_x[rank], m->drift_y[rank] - m->next_y[rank]};
    jolt_by(w, slot, add_scaled(change, earlier, CROWD_TICKS_PER_SECOND));
    vec2 *stride = &m->tread[slot].stride;
    *stride = dot(*stride, *stride) < AT_A_STAND * AT_A_STAND ? (vec2){0, 0} : *stride;
}
