/* Getting out of smoke or fire. Those outside keep out, since their routes go round it. */
#include "mind/mind.h"

enum { WAYS_TRIED = 16, MOST_STRIDES = 24 };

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
static way_out choose_way(thought *t, const target *exit)
{
    const float pull = t->world->mind->flight.exit_pull, turn = 2 * PI_F / WAYS_TRIED;
    vec2 p = flat(t->position);
    float first = turn * roll_share(&t->dice);
    way_out best = {.cost = INFINITY};
    for (int i = 0; i < WAYS_TRIED; i++) {
        way_out tried = {direction_of(first + turn * (float)i)};
        if (!find_edge(t, tried.way, &tried.edge))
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
    const kept_intent *now = &t->world->mind->intent[t->slot];
    return reaction_in_force(t->world->mind, t->slot) == t->world->mind->untenable &&
           now->kind == INTENT_TO_POINT && !(now->flags & INTENT_HAS_FAILED) && !has_arrived(t) &&
           t->world->agents.travel[t->slot] != CROWD_TRAVEL_BLOCKED && is_refuge(t, now->focus);
}

static intent get_out(thought *t)
{
    world *w = t->world;
    const kept_intent *now = &w->mind->intent[t->slot];
    intent wanted = {.kind = INTENT_TO_POINT,
                     .focus = now->focus,
                     .distance = 0.3F,
                     .pace = w->mind->urgency_types[w->mind->untenable].pace};
    if (has_part(w, t->slot, PART_ERRAND))
        errand_of(w, t->slot)->starts_at = 0;
    if (is_on_the_way(t))
        return wanted;
    target exit;
    bool has_exit = find_exit(t, NULL, &exit) &&
                    !(now->kind == INTENT_TO_EXIT && (now->flags & INTENT_HAS_FAILED));
    way_out best = choose_way(t, has_exit ? &exit : NULL);
    /* With no way out in sight, the way to the exit is the one that they know. */
    if (has_exit && (!best.is_straight || distance_to(t, flat(exit.point)) < best.cost)) {
        wanted.kind = INTENT_TO_EXIT;
        wanted.subject = exit.area;
        wanted.focus = exit.point;
        wanted.distance = 0;
        return wanted;
    }
    if (best.cost == INFINITY)
        return (intent){.kind = INTENT_STAY};
    wanted.focus = refuge_along(t, best.way, best.edge);
    wanted.flags = INTENT_IS_NEW;
    return wanted;
}

void untenable_react(thought *t, reaction *best)
{
    if (!is_vehicle(t->world, t->slot) && (untenable_at(t->world, t->slot) || is_on_the_way(t)))
        offer_reaction(t, best, t->world->mind->untenable, get_out);
}
