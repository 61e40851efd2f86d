/* The load that a crowd puts on whatever bars its way. It is the sum of all that acts on the people
 * before it, since what they do to each other cancels. */
#include "body/body.h"

#define STRETCH 2.0F /* m of a barrier that bear a load together */
#define BAND 0.8F    /* m to each side of it */

enum { MOST_STRETCHES = 256 };

static bool takes_part(const world *w, uint32_t slot, uint32_t left_out)
{
    const agents *a = &w->agents;
    return a->newtons[slot] && a->role[slot] != left_out && !is_down(a, slot) &&
           a->moved_by[slot] == CROWD_MOVED_BY_LIBRARY;
}

vec2 body_thrust(const world *w, uint32_t rank, uint32_t left_out)
{
    const agents *a = &w->agents;
    const grid *g = &w->space->grid;
    const movement *model = &w->motion->model;
    uint32_t slot = grid_slot(g, rank), near;
    if (!takes_part(w, slot, left_out))
        return (vec2){0, 0};
    vec3 p = a->position[slot];
    vec2 lag = subtract(w->motion->advised_velocity[slot], velocity_of(w, slot));
    vec2 sum = scale(at_most(scale(lag, 1 / model->relaxation_time), model->acceleration),
                     w->body.contact.mass);
    for (rank_walk walk = bodies_near(w, box_round(flat(p), g->radius[rank]));
         next_rank(&walk, &near);) {
        uint32_t other = grid_slot(g, near);
        vec2 away = subtract(flat(p), flat(a->position[other]));
        float depth = g->radius[rank] + g->radius[near] - length_of(away);
        if (depth > 0 && takes_part(w, other, left_out) &&
            fabsf(a->position[other].z - p.z) < STOREY_HEIGHT)
            sum = add_scaled(sum, unit_or(away, (vec2){0, 0}),
                             force_at(w->body.contact.spring, depth));
    }
    return sum;
}

/* On its worst stretch. What pushes people away from it is not its to bear. */
static float load_on(const world *w, const weapon *h)
{
    vec2 from = flat(h->def.position), to = flat(h->tip),
         way = unit_or(subtract(to, from), (vec2){1, 0});
    float length = distance_between(from, to), loads[MOST_STRETCHES][2] = {{0}}, most = 0;
    uint32_t count = min_u(max_u((uint32_t)(length / STRETCH), 1), MOST_STRETCHES), rank;
    for (rank_walk walk = bodies_near(w, box_widened(box_of(from, to), BAND));
         next_rank(&walk, &rank);) {
        vec3 p = w->agents.position[grid_slot(&w->space->grid, rank)];
        float along = dot(way, subtract(flat(p), from)), left = cross(way, subtract(flat(p), from));
        if (along >= 0 && along <= length && fabsf(left) < BAND &&
            fabsf(weapon_source(h, flat(p)).z - p.z) <= h->def.height)
            loads[min_u((uint32_t)(along / length * (float)count), count - 1)][left > 0] +=
                cross(way, body_thrust(w, rank, ROLE_COUNT));
    }
    for (uint32_t i = 0; i < count; i++)
        most = max_f(most, fabsf(max_f(loads[i][0], 0) + min_f(loads[i][1], 0)));
    return most * (float)count / max_f(length, STRETCH / 2);
}

void barriers_bear_load(world *w)
{
    weapons *all = &w->weapons;
    for (uint32_t place = 0;
         w->tick % BALANCE_TICKS == 0 && all->barrier_count && place < all->used; place++) {
        weapon *h = &all->items[place];
        if (h->state != WEAPON_ACTIVE || !weapon_is_solid(h))
            continue;
        follow_load(w, &h->def.load, load_on(w, h));
        if (h->def.strength == 0 || h->def.load <= h->def.strength)
            continue;
        events_emit(w, NO_SLOT,
                    (crowd_event){.kind = CROWD_EVENT_GIVE_WAY,
                                  .nlw = weapons_id(all, place),
                                  .position = h->def.position,
                                  .target = h->tip,
                                  .amount = h->def.load});
        weapons_stop(w, h);
    }
}
