/* Getting away: choosing a way out of all the dangers known, or a place to hide. */
#include "mind/mind.h"

enum { WAYS_TRIED = 16, PLACES_TRIED = 16 };

#define STRIDE 2.0F        /* m between the points of a way that are checked for danger */
#define CLEAR_BY 1.0F      /* m outside every effect at which a way out ends */
#define DEAD_END_COST 4.0F /* for each metre of a way out that lies beyond a wall */
#define HARDLY_NEARER                                                                              \
    0.9F /* of the distance from a danger, to which a way to the exit may lead                     \
          */

/* Who is shunned, as a unit vector towards them scaled by how much they matter. */
static uint32_t list_shunned(thought *t, const node *n, vec2 *shunned)
{
    uint32_t count = 0;
    for (const struct shunned *s = n->shunned; s < n->shunned + MAX_SHUNNED && s->target; s++) {
        target found;
        if (!s->target->find(t, n, &found))
            continue;
        vec2 towards = way_to(t, flat(found.point));
        float nearness = max_f(falloff_in_view(t, max_f(found.distance, 0)), 0);
        shunned[count++] = scale(towards, s->weight * nearness);
    }
    return count;
}

/* From the edge of the nearest effect that it sees or is in; negative inside one. */
static float clearance_at(const thought *t, vec2 p)
{
    const weapons *all = &t->world->weapons;
    float least = INFINITY;
    for (const glimpse *g = t->glimpses; g < t->glimpses + t->crowd.first; g++)
        if (g->kind == GLIMPSE_WEAPON && all->items[g->slot].def.nlw_class != CROWD_NLW_BARRIER &&
            (may_be_seen(g) || (contact_of(all, t->slot, g->slot) & CONTACT_EXPOSED)))
            least = min_f(least, weapon_distance(&all->items[g->slot], p));
    return least;
}

/* A way out, followed through whatever else is known to lie on it. */
typedef struct passage {
    vec2 way;
    float length;
    float in_danger, walled_off; /* m of it */
} passage;

static passage follow_way(const thought *t, vec2 way, float length, danger recalled,
                          bool is_from_weapon)
{
    const world *w = t->world;
    vec2 p = flat(t->position);
    passage found = {way, length};
    float ahead = min_f(length, w->mind->flight.look_ahead);
    /* From one effect, it goes on until it is clear of them all. */
    for (float gap; is_from_weapon && found.length < length + MAX_VIEW_RANGE &&
                    (gap = clearance_at(t, add_scaled(p, way, found.length))) < CLEAR_BY / 2;)
        ahead = found.length += CLEAR_BY - gap;
    uint32_t strides = (uint32_t)min_f(ahead / STRIDE + 1, WAYS_TRIED);
    for (uint32_t i = 1; i <= strides; i++) {
        vec2 there = add_scaled(p, way, ahead * (float)i / (float)strides);
        if (clearance_at(t, there) < 0 || distance_between(there, recalled.place) < recalled.radius)
            found.in_danger += ahead / (float)strides;
    }
    const geometry *g = is_from_weapon ? geometry_for(w, t->slot) : NULL;
    if (g)
        found.walled_off =
            found.length * (1 - walls_free_share(&g->walls, spot_of(w, t->slot),
                                                 clamp_to_world(add_scaled(p, way, found.length)),
                                                 2 * w->agents.radius[t->slot]));
    /* However near the wall is, it is no way out if the effect reaches it. */
    if (found.walled_off > 0 &&
        clearance_at(t, add_scaled(p, way, found.length - found.walled_off)) < 0)
        found.walled_off += w->mind->flight.look_ahead;
    return found;
}

/* Ways all round, each with how far it is to safety and what that costs. */
typedef struct ways_out {
    float x[WAYS_TRIED], y[WAYS_TRIED], length[WAYS_TRIED], cost[WAYS_TRIED];
} ways_out;

static void fan_out(ways_out *ways, vec2 first)
{
    /* Of each sixteenth of a circle; a cosine is the sine four further on. */
    static const float sines[WAYS_TRIED + WAYS_TRIED / 4] = {
        0, 0.38268343F,  0.70710678F,  0.92387953F,  1,  0.92387953F,  0.70710678F,  0.38268343F,
        0, -0.38268343F, -0.70710678F, -0.92387953F, -1, -0.92387953F, -0.70710678F, -0.38268343F,
        0, 0.38268343F,  0.70710678F,  0.92387953F};
    for (int i = 0; i < WAYS_TRIED; i++) {
        vec2 way = rotate(first, (vec2){sines[i + WAYS_TRIED / 4], sines[i]});
        ways->x[i] = way.x;
        ways->y[i] = way.y;
    }
}

static bool flees_weapon(const node *n)
{
    return n && (n->target->needs & (FACT_IS_EXPOSED | FACT_GLIMPSED(GLIMPSE_WEAPON)));
}

/* The danger that it recalls, if that is not what it is fleeing now. */
static danger other_danger(const thought *t, vec2 threat)
{
    danger recalled = danger_recalled(t->world, t->slot);
    return distance_between(recalled.place, threat) > recalled.radius ? recalled : (danger){0};
}

/* The shortest way out that does not lead at those shunned, or into something else. Adding up
 * pushes instead would leave someone between gas and police standing still. */
static passage choose_way(thought *t, const node *n, vec2 threat, float distance)
{
    const mind *m = t->world->mind;
    vec2 p = flat(t->position), shunned[MAX_SHUNNED];
    uint32_t shunned_count = n ? list_shunned(t, n, shunned) : 0;
    const kept_intent *now = &m->intent[t->slot];
    vec2 straight = unit_or(subtract(p, threat), (vec2){1, 0});
    float per_metre = 1 / max_f(way_out_length(p, straight, threat, distance), 1);
    /* Nobody runs dead straight from the middle, or a crowd would leave in spokes. */
    straight =
        unit_or(add_scaled(straight, left_of(straight), 0.38F * (t->character - 0.5F)), straight);
    vec2 before = now->kind == INTENT_AWAY ? way_of(now) : straight;
    ways_out ways;
    fan_out(&ways, straight);
    for (int i = 0; i < WAYS_TRIED; i++) {
        vec2 way = {ways.x[i], ways.y[i]};
        ways.length[i] = way_out_length(p, way, threat, distance);
        ways.cost[i] = ways.length[i] * per_metre + m->flight.turn_cost * (1 - dot(way, before));
    }
    for (uint32_t k = 0; k < shunned_count; k++)
        for (int i = 0; i < WAYS_TRIED; i++)
            ways.cost[i] += max_f(dot((vec2){ways.x[i], ways.y[i]}, shunned[k]), 0) *
                            ways.length[i] * per_metre;
    danger recalled = other_danger(t, threat);
    bool is_among_weapons = t->world->weapons.active_count > 1;
    passage best = {straight};
    float least = INFINITY;
    for (int i = 0; i < WAYS_TRIED; i++) {
        passage tried = {{ways.x[i], ways.y[i]}, ways.length[i]};
        if (ways.cost[i] < least && (is_among_weapons || recalled.radius > 0))
            tried = follow_way(t, tried.way, tried.length, recalled,
                               is_among_weapons && flees_weapon(n));
        float cost = ways.cost[i] +
                     (tried.length - ways.length[i] + m->flight.weapon_cost * tried.in_danger +
                      (1 + m->flight.weapon_cost) * DEAD_END_COST * tried.walled_off) *
                         per_metre;
        if (cost < least) {
            least = cost;
            best = tried;
        }
    }
    return best;
}

static intent flight_by(const thought *t, passage chosen, vec3 threat, float distance)
{
    vec2 p = flat(t->position);
    /* One that leads on through other effects is no longer away from the first. */
    if (chosen.length > way_out_length(p, chosen.way, flat(threat), distance) + CLEAR_BY / 4) {
        threat = at_height(add_scaled(p, chosen.way, -FLAT_EDGE_DEPTH), threat.z);
        distance = FLAT_EDGE_DEPTH + chosen.length;
    }
    return (intent){.kind = INTENT_AWAY,
                    .focus = threat,
                    .way = chosen.way,
                    .distance = distance,
                    .flags = INTENT_IS_QUIET | (has_arrived(t) ? INTENT_IS_NEW : 0)};
}

intent flight_from(thought *t, const node *n, vec3 threat, float distance)
{
    return flight_by(t, choose_way(t, n, flat(threat), distance), threat, distance);
}

verdict do_avoid(thought *t, const node *n)
{
    target found;
    if (!n->target->find(t, n, &found) || is_impossible(t, n))
        return FAILURE;
    float still_to_go = personal(t, n->distance) - found.distance;
    if (still_to_go <= 0)
        return SUCCESS;
    if (n->target->hems_in && n->target->hems_in(t, n, &found))
        return FAILURE;
    float distance = distance_between(flat(t->position), flat(found.point)) + still_to_go;
    passage chosen = choose_way(t, n, flat(found.point), distance);
    bool is_wary = (is_danger(n->target) || flees_weapon(n)) && !t->world->agents.exposed[t->slot];
    /* Someone in a gap between two clouds is better off where they are. */
    if (is_wary && t->world->weapons.active_count > 1 &&
        (chosen.walled_off > 0 ||
         clearance_at(t, add_scaled(flat(t->position), chosen.way, chosen.length / 2)) < 0))
        return FAILURE;
    intent wanted = flight_by(t, chosen, found.point, distance);
    /* Only to get out of an effect will they go past the heart of the danger. */
    wanted.flags |= (is_wary ? INTENT_NEVER_NEARER : 0) | take_retry_flag(t, n);
    wanted.subject = found.agent;
    wanted.pace = personal(t, n->pace);
    wanted.skirt = personal(t, n->skirt);
    intend(t, n, wanted);
    return RUNNING;
}

/* Someone who is in an effect already has nothing to lose. */
bool find_safe_exit(thought *t, const node *n, target *found)
{
    const world *w = t->world;
    if (!find_exit(t, n, found) || is_shut_off(w, t->slot, &found->point, 1))
        return false;
    danger recalled = danger_recalled(w, t->slot);
    return w->agents.exposed[t->slot] || (w->mind->demeanour[t->slot] & GUESSES_DANGER) ||
           distance_to_segment(recalled.place, flat(t->position), flat(found->point)) >=
               min_f(recalled.radius, HARDLY_NEARER * distance_to(t, recalled.place));
}

verdict if_trapped(thought *t, const node *n)
{
    const world *w = t->world;
    target effect;
    if (!geometry_for(w, t->slot) || !find_effect(t, n, &effect))
        return FAILURE;
    vec2 p = flat(t->position), heart = flat(effect.point);
    float edge = distance_between(p, heart) - effect.distance;
    ways_out ways;
    fan_out(&ways, unit_or(subtract(p, heart), (vec2){1, 0}));
    for (int i = 0; i < WAYS_TRIED; i++) {
        vec2 way = {ways.x[i], ways.y[i]};
        float length = way_out_length(p, way, heart, edge + CLEAR_BY);
        if (can_go_straight(w, t->slot, p, clamp_to_world(add_scaled(p, way, length))))
            return FAILURE;
    }
    return SUCCESS;
}

bool find_cover(thought *t, vec3 from, float reach, vec2 *cover)
{
    const world *w = t->world;
    vec2 p = flat(t->position);
    bool is_found = false;
    for (int i = 0; w->space->geometry && i < PLACES_TRIED; i++) {
        float distance = reach * sqrtf(roll_share(&t->dice));
        vec2 place = clamp_to_world(add_scaled(p, roll_direction(&t->dice), distance));
        if (distance_between(place, flat(from)) >= distance_between(p, flat(from)) &&
            can_go_straight(w, t->slot, p, place) &&
            !space_shows(w->space, from, at_height(place, t->position.z))) {
            reach = distance;
            *cover = place;
            is_found = true;
        }
    }
    return is_found;
}

verdict do_hide(thought *t, const node *n)
{
    const world *w = t->world;
    const kept_intent *now = own_intent(t, n);
    uint32_t *due = &attention_of(w, t->slot)->due;
    target seeker;
    bool is_sought = n->target->find(t, n, &seeker);
    vec2 place = now ? flat(now->focus) : flat(t->position);
    bool has_cover = now && !(now->flags & INTENT_HAS_FAILED) &&
                     !(is_sought && space_shows(w->space, seeker.point, now->focus));
    if (!has_cover && !(is_sought && find_cover(t, seeker.point, personal(t, n->within), &place)))
        return FAILURE;
    if (!has_cover)
        *due = w->tick + ticks_in(roll_in(&t->dice, n->seconds));
    if (w->tick >= *due)
        return FAILURE;
    intend(t, n,
           (intent){.kind = INTENT_TO_POINT,
                    .focus = at_height(place, t->position.z),
                    .pace = personal(t, n->pace),
                    .flags = INTENT_IS_QUIET});
    return RUNNING;
}
