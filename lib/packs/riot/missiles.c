/* Thrown objects, from the hand to the ground. */
#include "packs/riot/riot.h"

#define GRAVITY 9.81F /* m/s2 */
#define A_STEP 0.6F   /* m; a body, and what it may move while a missile flies */

static uint32_t body_at(const world *w, const missile *m)
{
    const grid *g = &w->space->grid;
    float least = riot_of(w)->throwing.reach;
    uint32_t rank, struck = NO_SLOT;
    for (rank_walk walk = ranks_in(g, box_round(flat(m->to), least + g->largest_radius));
         next_rank(&walk, &rank);) {
        float gap = distance_between((vec2){g->x[rank], g->y[rank]}, flat(m->to)) - g->radius[rank];
        if (gap < least && fabsf(g->z[rank] - m->to.z) < STOREY_HEIGHT &&
            w->agents.id[grid_slot(g, rank)] != m->thrower) {
            least = gap;
            struck = grid_slot(g, rank);
        }
    }
    return struck;
}

static void land(world *w, const missile *m)
{
    uint32_t struck = body_at(w, m);
    events_emit(w, struck,
                (crowd_event){.kind = CROWD_EVENT_LAND,
                              .value = m->object,
                              .other = m->thrower,
                              .position = m->to,
                              .target = m->to});
    if (m->object == CROWD_THROWN_PETROL_BOMB)
        weapons_improvise(w, riot_of(w)->throwing.fire, m->to, m->to);
    if (struck == NO_SLOT || is_vehicle(w, struck))
        return;
    dice d = dice_for(luck_of(w) ^ m->thrower, w->agents.id[struck], w->tick, DICE_HARM);
    body_strike(w, struck, riot_of(w)->throwing.injury[m->object], &d, CROWD_HARM_MISSILE);
}

/* Officers are one side, and otherwise each crowd is. */
static bool is_on_side_of(const agents *a, uint32_t slot, uint32_t other)
{
    return a->role[other] == CROWD_ROLE_OFFICER ? a->role[slot] == CROWD_ROLE_OFFICER
                                                : a->crowd[slot] == a->crowd[other];
}

static bool is_clear_of_own_side(const thought *t, vec2 aim, uint32_t foe)
{
    const world *w = t->world;
    const grid *g = &w->space->grid;
    float reach = riot_of(w)->throwing.scatter * distance_to(t, aim) + A_STEP, own = 0, all = 0;
    uint32_t rank;
    for (rank_walk walk = ranks_in(g, box_round(aim, reach)); next_rank(&walk, &rank);) {
        bool is_near = distance_between((vec2){g->x[rank], g->y[rank]}, aim) < reach;
        all += is_near ? 1.0F : 0;
        own += is_near && !is_on_side_of(&w->agents, grid_slot(g, rank), foe) ? 1.0F : 0;
    }
    return own <= all * riot_of(w)->throwing.own_side;
}

/* With their own people just in front of the mark, they throw long. */
bool missile_aim(const thought *t, target *mark)
{
    uint32_t foe = agents_slot(&t->world->agents, mark->agent);
    if (foe == NO_SLOT || is_clear_of_own_side(t, flat(mark->point), foe))
        return true;
    float beyond = riot_of(t->world)->throwing.scatter * mark->distance + 2 * A_STEP;
    mark->point = at_height(
        clamp_to_world(add_scaled(flat(mark->point), way_to(t, flat(mark->point)), beyond)),
        mark->point.z);
    return is_clear_of_own_side(t, flat(mark->point), foe);
}

/* Halving finds the wall, if the throw goes astray into one. */
static vec3 short_of_walls(const world *w, vec3 from, vec3 to)
{
    enum { HALVINGS = 8 };
    if (space_is_clear(w->space, from, to))
        return to;
    vec3 clear = from;
    for (int i = 0; i < HALVINGS; i++) {
        vec3 middle = at_height(scale(add(flat(clear), flat(to)), 0.5F), to.z);
        *(space_is_clear(w->space, from, middle) ? &clear : &to) = middle;
    }
    return clear;
}

void missile_launch(thought *t, const thought_event *thrown)
{
    world *w = t->world;
    riot *r = riot_of(w);
    float distance = distance_between(flat(t->position), flat(thrown->target));
    vec2 landing =
        roll_point_near(&t->dice, flat(thrown->target), (range){0, r->throwing.scatter * distance});
    missile m = {
        .thrower = t->id,
        .from = t->position,
        .to = surface_drape(
            w->space->surface,
            short_of_walls(w, t->position, at_height(clamp_to_world(landing), thrown->target.z))),
        .thrown_at = w->tick,
        .lands_at = w->tick + 1 + ticks_in(distance / r->throwing.speed),
        .object = thrown->value};
    if (r->missile_count < MAX_MISSILES)
        r->missiles[r->missile_count++] = m;
    else
        land(w, &m);
}

void missiles_land(world *w)
{
    riot *r = riot_of(w);
    uint32_t flying = 0;
    for (const missile *m = r->missiles; m < r->missiles + r->missile_count; m++) {
        if (w->tick < m->lands_at)
            r->missiles[flying++] = *m;
        else
            land(w, m);
    }
    r->missile_count = flying;
}

crowd_missile missile_now(const world *w, const missile *m)
{
    float flight = (float)seconds_of(m->lands_at - m->thrown_at);
    float flown =
        clamp_f((float)(((double)w->tick - m->thrown_at - 1 + w->leftover_ticks) * TICK_SECONDS), 0,
                flight);
    float share = flown / flight, start = m->from.z + riot_of(w)->throwing.height;
    return (crowd_missile){
        m->thrower, m->object, flight - flown,
        at_height(add_scaled(flat(m->from), subtract(flat(m->to), flat(m->from)), share),
                  start + (m->to.z - start) * share + GRAVITY / 2 * flown * (flight - flown)),
        m->to};
}
