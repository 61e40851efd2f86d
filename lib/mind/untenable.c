/* Getting out of smoke or fire. Those outside keep out, since their routes go round it. */
#include "mind/mind.h"

#define NEAR_ENOUGH 0.3F /* m from a refuge */

enum { WAYS_TRIED = 16, MOST_STRIDES = 24, MOST_DEAD_ENDS = 3 };

static const vec2 nowhere = {CROWD_NOWHERE, 0};

const zone *untenable_at(const world *w, uint32_t slot)
{
    return is_in_zone(&w->agents, slot) ? zone_barring(w, true, w->agents.position[slot], nowhere)
                                        : NULL;
}

static vec3 ground_at(const thought *t, vec2 p)
{
    return surface_drape(t->world->space->surface, at_height(clamp_to_world(p), t->position.z));
}

static bool is_refuge(const thought *t, vec3 p)
{
    return !zone_barring(t->world, true, p, nowhere) && space_is_free(t->world->space, p);
}

/* The first tenable ground that way. The strides lengthen, to get out of a zone of any size. */
static bool find_edge(const thought *t, vec2 way, float *distance)
{
    *distance = 0.5F;
    for (int i = 0; i < MOST_STRIDES; i++) {
        if (is_refuge(t, ground_at(t, add_scaled(flat(t->position), way, *distance))))
            return true;
        *distance += 0.5F + *distance / 4;
    }
    return false;
}

/* Each goes a different way past the edge, so that the first out do not block the rest. */
static vec3 refuge_along(const thought *t, vec2 way, float edge)
{
    vec2 p = flat(t->position);
    float beyond = personal(t, (range){1, t->world->mind->flight.clear_of_smoke});
    for (int parts = 1; parts <= 8; parts *= 2) {
        vec3 there = ground_at(t, add_scaled(p, way, edge + beyond / (float)parts));
        if (is_refuge(t, there) &&
            can_go_straight(t->world, t->slot, add_scaled(p, way, edge), flat(there)))
            return there;
    }
    return ground_at(t, add_scaled(p, way, edge));
}

typedef struct way_out {
    vec2 way;
    float edge, cost;
    bool is_straight;
} way_out;

/* The nearest, with a leaning towards the exit: most press on, and those near its edge turn back.
 */
static way_out choose_way(thought *t, const target *exit, const vec2 *dead_ends, uint32_t count)
{
    const float pull = t->world->mind->flight.exit_pull, turn = 2 * PI_F / WAYS_TRIED;
    vec2 p = flat(t->position);
    float first = turn * roll_share(&t->dice);
    way_out best = {.cost = INFINITY};
    for (int i = 0; i < WAYS_TRIED; i++) {
        way_out tried = {direction_of(first + turn * (float)i)};
        bool is_tried = false;
        for (uint32_t k = 0; k < count; k++)
            is_tried |= dot(tried.way, dead_ends[k]) > 0.5F;
        if (is_tried || !find_edge(t, tried.way, &tried.edge))
            continue;
        vec2 there = clamp_to_world(add_scaled(p, tried.way, tried.edge));
        tried.cost = tried.edge + (exit ? pull * distance_between(there, flat(exit->point)) : 0);
        tried.is_straight = can_go_straight(t->world, t->slot, p, there);
        if (tried.is_straight == best.is_straight ? tried.cost < best.cost : tried.is_straight)
            best = tried;
    }
    return best;
}

static bool is_on_the_way(const thought *t)
{
    const world *w = t->world;
    const kept_intent *now = &w->mind->intent[t->slot];
    if (reaction_in_force(w->mind, t->slot) != w->mind->untenable ||
        (now->flags & INTENT_HAS_FAILED))
        return false;
    if (now->kind == INTENT_TO_EXIT)
        return now->subject == w->agents.exit[t->slot] && untenable_at(w, t->slot);
    return now->kind == INTENT_TO_POINT && !has_arrived(t) &&
           w->agents.travel[t->slot] != CROWD_TRAVEL_BLOCKED && is_refuge(t, now->focus);
}

/* Choosing takes routes, which only one thought at a time may find. So this only says that it is
 * due, by meaning to stay. */
static intent get_out(thought *t)
{
    world *w = t->world;
    const kept_intent *now = &w->mind->intent[t->slot];
    if (has_part(w, t->slot, PART_ERRAND))
        errand_of(w, t->slot)->starts_at = 0;
    t->shuns_exit = now->kind == INTENT_TO_EXIT && (now->flags & INTENT_HAS_FAILED) &&
                    reaction_in_force(w->mind, t->slot) == w->mind->untenable;
    intent same = intent_from(now);
    same.flags = 0;
    return is_on_the_way(t) ? same
                            : (intent){.kind = INTENT_STAY,
                                       .pace = w->mind->urgency_types[w->mind->untenable].pace};
}

void untenable_react(thought *t, reaction *best)
{
    if (!is_vehicle(t->world, t->slot) && (untenable_at(t->world, t->slot) || is_on_the_way(t)))
        offer_reaction(t, best, t->world->mind->untenable, get_out);
}

static bool leads_to(const thought *t, vec3 from, crowd_area_id exit)
{
    const world *w = t->world;
    geometry *g = w->space->zoned[role_of(w, t->slot)->enters_zones];
    traveller who = {spot_at(w->space->surface, from), from.z, w->agents.radius[t->slot]};
    who.at.barred = spot_of(w, t->slot).barred;
    return router_find(&g->router, who, from, exit, &(path){(vec3[1]){{0}}, 1});
}

static bool leads_to_an_exit(const thought *t, vec3 from)
{
    const itinerary *plan =
        registry_find(&t->world->itineraries, errand_of(t->world, t->slot)->itinerary);
    bool does = leads_to(t, from, t->world->agents.exit[t->slot]);
    for (uint32_t i = 0; plan && !does && i < plan->exit_count; i++)
        does = leads_to(t, from, plan->exits[i].area);
    return does;
}

/* False if the exit is the better way: it is nearer, no way out is in sight, or all lead nowhere.
 */
static bool find_refuge(thought *t, const target *exit, vec3 *refuge)
{
    vec2 dead_ends[MOST_DEAD_ENDS];
    for (uint32_t count = 0; count < MOST_DEAD_ENDS; count++) {
        way_out best = choose_way(t, exit, dead_ends, count);
        if (best.cost == INFINITY ||
            (exit && (!best.is_straight || distance_to(t, flat(exit->point)) < best.cost)))
            return false;
        *refuge = refuge_along(t, best.way, best.edge);
        if (!exit || leads_to_an_exit(t, *refuge))
            return true;
        dead_ends[count] = best.way;
    }
    return false;
}

void untenable_conclude(thought *t)
{
    world *w = t->world;
    kept_intent *in = &w->mind->intent[t->slot];
    if (in->kind != INTENT_STAY || reaction_in_force(w->mind, t->slot) != w->mind->untenable)
        return;
    target exit;
    bool has_exit = !t->shuns_exit && find_exit(t, NULL, &exit);
    if (find_refuge(t, has_exit ? &exit : NULL, &in->focus)) {
        in->kind = INTENT_TO_POINT;
        in->distance = NEAR_ENOUGH;
    } else if (has_exit) {
        in->kind = INTENT_TO_EXIT;
        in->subject = exit.area;
        in->focus = exit.point;
    } else {
        return;
    }
    in->flags |= INTENT_IS_NEW;
    w->agents.travel[t->slot] = CROWD_TRAVEL_MOVING;
}
