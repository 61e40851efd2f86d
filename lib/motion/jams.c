/* Weighing the jams that someone can see and the blockages that they have met against other ways.
 * Each is a line across the way, which costs a route that crosses it the time to be lost there. */
#include "motion/tactics.h"

#define GLANCE 8.0F      /* m ahead at which a throng is looked for */
#define GLANCE_SIZE 2.0F /* m to each side of that */
#define THRONG 1.0F      /* people per m2 */
#define QUEUE_SEEN 10.0F /* m from a narrow place */
#define SLOW 0.5F        /* m/s */
#define IN_IT 1.5F       /* m from the line, within which those who stand are in the way */
#define SAME_PLACE 1.5F  /* m */
#define WIDEST_STREET 30.0F
#define WIDEST_DOOR 1.6F  /* m; one that has been cleared is then in plain view */
#define BLOCKED_NEAR 1.5F /* m */
#define WORTH_CHANGING 0.8F
#define WITH_GROUP 10.0F /* m */

enum { SAMPLE = 48 }; /* of a larger crowd, about so many are looked at */
enum { SECOND_THOUGHTS = 5 * CROWD_TICKS_PER_SECOND, NO_OTHER_WAY = 30 * CROWD_TICKS_PER_SECOND };

static vec2 glance_at(vec2 from, vec2 to)
{
    return at_most_from(from, to, GLANCE);
}

static bool is_thronged(const world *w, vec2 p)
{
    return (float)grid_count_in(&w->space->grid, box_round(p, GLANCE_SIZE)) >
           THRONG * 4 * GLANCE_SIZE * (GLANCE_SIZE + STRIP_HEIGHT / 2.0F);
}

bool jam_may_be_ahead(const world *w, uint32_t slot)
{
    const route *r = &w->motion->route[slot];
    uint32_t kind = w->mind->intent[slot].kind;
    return (kind == INTENT_TO_EXIT || kind == INTENT_TO_POINT) && !(r->flags & ROUTE_IS_SHUT) &&
           (w->motion->density[slot] > 2 * THRONG ||
            is_thronged(w, glance_at(flat(w->agents.position[slot]), flat(r->points[r->next])))) &&
           w->tick >= w->motion->hindrances[slot].next_look;
}

/* s more than the walk there. At a door all count who are nearer and bound for it; in a street,
 * where a march flows freely, only the slow. */
static float wait_at(const world *w, uint32_t slot, const hindrance *h)
{
    const grid *g = &w->space->grid;
    vec2 p = flat(w->agents.position[slot]), half = from_fixed2(h->half, HINDRANCE_STEPS);
    float distance = distance_between(p, h->middle), width = 2 * length_of(half), people = 0;
    float range = min_f(distance, QUEUE_SEEN), own_side = cross(half, subtract(p, h->middle));
    box near = box_round(h->middle, max_f(range, width / 2));
    uint32_t rank, stride = 1 + grid_count_in(g, near) / SAMPLE;
    for (rank_walk walk = ranks_in(g, near); next_rank(&walk, &rank);
         walk.run.begin += stride - 1) {
        vec2 offset = subtract((vec2){g->x[rank], g->y[rank]}, h->middle);
        bool is_in_it = distance_to_segment(offset, scale(half, -1), half) < IN_IT;
        bool is_before = dot(offset, offset) < range * range && cross(half, offset) * own_side > 0;
        if ((!is_in_it && !is_before) || fabsf(g->z[rank] - h->z) >= STOREY_HEIGHT)
            continue;
        uint32_t other = grid_slot(g, rank);
        vec2 drift = from_fixed2(w->motion->drift[other], DRIFT_STEPS);
        bool is_slow = length_of(w->motion->advised_velocity[other]) < SLOW;
        bool is_bound = dot(drift, offset) < -0.7F * length_of(drift) * length_of(offset);
        if ((is_slow && is_in_it) || (is_before && is_bound && (is_slow || width < WIDEST_GAP)))
            people += (float)stride;
    }
    return people / (w->motion->model.door_flow * max_f(width, 0.5F)) -
           distance / max_f(w->agents.speed[slot], 0.1F);
}

static hindrance hindrance_across(crowd_segment line, float z)
{
    return (hindrance){scale(add(line.from, line.to), 0.5F), z,
                       to_fixed2(scale(subtract(line.to, line.from), 0.5F), HINDRANCE_STEPS)};
}

static void set_wait(const world *w, uint32_t slot, hindrance *h, float seconds)
{
    h->cost = (uint16_t)clamp_f(seconds * w->agents.speed[slot], 0, UINT16_MAX);
    h->until = w->tick + ticks_in(h->is_blockage ? w->motion->model.blockage_memory
                                                 : w->motion->model.jam_memory);
}

static bool can_see(const world *w, uint32_t slot, const hindrance *h)
{
    vec3 p = w->agents.position[slot];
    /* The crowd before a door is in sight sooner than the door. */
    vec2 near = at_most_from(h->middle, flat(p), IN_IT);
    return is_within(p, at_height(h->middle, h->z),
                     max_f(attention_of(w, slot)->view_range, role_of(w, slot)->view_range)) &&
           space_is_clear(w->space, p, at_height(near, h->z));
}

/* The worst on these legs that the agent can see; its cost is 0 if there is none. */
static hindrance worst_jam(const world *w, uint32_t slot, const vec3 *points, uint32_t count)
{
    const walls *all = built_in_walls(w, slot);
    hindrance worst = {0};
    vec3 from = w->agents.position[slot];
    float left = role_of(w, slot)->view_range, most = w->motion->model.least_jam;
    for (uint32_t i = 0; i < count && left > 0; from = points[i++]) {
        vec2 to = at_most_from(flat(from), flat(points[i]), left);
        spot start = spot_at(all->surface, from);
        spot ahead = surface_follow(all->surface, start, glance_at(flat(from), to));
        left -= distance_between(flat(from), to);
        crowd_segment line;
        if (!walls_find_gap(all, start, to, &line) &&
            !(is_thronged(w, ahead.point) &&
              walls_find_section(all, ahead, unit_or(subtract(to, start.point), (vec2){1, 0}),
                                 WIDEST_STREET, &line)))
            continue;
        hindrance h = hindrance_across(line, 0);
        h.z = surface_height(all->surface, surface_follow(all->surface, start, h.middle), from.z);
        float wait = can_see(w, slot, &h) ? wait_at(w, slot, &h) : 0;
        if (wait > most) {
            most = wait;
            worst = h;
            set_wait(w, slot, &worst, wait);
        }
    }
    return worst;
}

static bool is_at(const hindrance *one, const hindrance *other)
{
    return is_within(at_height(one->middle, one->z), at_height(other->middle, other->z),
                     SAME_PLACE);
}

/* In place of the same, or else of the one that would be forgotten first. False if it is no news.
 */
static bool keep_in_mind(const world *w, hindrances *mind, hindrance added)
{
    hindrance *oldest = mind->each;
    for (hindrance *h = mind->each; h < mind->each + MAX_HINDRANCES; h++) {
        if (h->until > w->tick && is_at(h, &added)) {
            *h = h->is_blockage && !added.is_blockage ? *h : added;
            return false;
        }
        oldest = h->until < oldest->until ? h : oldest;
    }
    *oldest = added;
    return true;
}

/* Companions hear of it, so that they all go one way. */
static void take_other_way(world *w, uint32_t slot)
{
    agents *a = &w->agents;
    hindrances *all = w->motion->hindrances;
    a->signals[slot] |= SIGNAL_WANTS_ROUTE;
    if (!(w->mind->intent[slot].flags & INTENT_IN_COMPANY))
        return;
    attention_list_groups(w);
    span members = companions_of(w, slot);
    for (uint32_t place = members.begin; place < members.end; place++) {
        uint32_t other = slot_of_member(w, place);
        if (is_within(a->position[slot], a->position[other], WITH_GROUP) &&
            w->motion->route[other].count) {
            all[other] = all[slot];
            a->signals[other] |= SIGNAL_WANTS_ROUTE;
        }
    }
}

static bool leads_through(const world *w, uint32_t slot, const path *found, const hindrance *h)
{
    vec3 from = w->agents.position[slot];
    for (uint32_t i = 0; i < found->count; from = found->points[i++])
        if (hindrance_is_between(h, from, found->points[i]))
            return true;
    return false;
}

/* Those next to someone who has found no better way would find none either. */
static void spare_neighbours(const world *w, uint32_t slot)
{
    const grid *g = &w->space->grid;
    hindrances *all = w->motion->hindrances;
    uint32_t rank;
    for (rank_walk walk = ranks_in(g, box_round(flat(w->agents.position[slot]), SAME_PLACE));
         next_rank(&walk, &rank);) {
        uint32_t other = grid_slot(g, rank);
        if (is_within(w->agents.position[slot], w->agents.position[other], SAME_PLACE) &&
            is_within(w->mind->intent[slot].focus, w->mind->intent[other].focus, SAME_PLACE))
            all[other].next_look = max_u(all[other].next_look, w->tick + SECOND_THOUGHTS);
    }
}

void review_jams(world *w, uint32_t slot)
{
    motion *m = w->motion;
    if (!uses_routes(w, slot) || !built_in_walls(w, slot) || !m->route[slot].count ||
        w->tick < m->hindrances[slot].next_look ||
        (float)m->planning.route_debt > m->model.route_budget / 4)
        return;
    const route *r = &m->route[slot];
    hindrances *mind = &m->hindrances[slot];
    hindrance jam = worst_jam(w, slot, r->points + r->next, r->count - r->next);
    mind->next_look = w->tick + SECOND_THOUGHTS;
    if (!jam.cost)
        return;
    for (hindrance *h = mind->each; h < mind->each + MAX_HINDRANCES; h++)
        if (h->until > w->tick && !h->is_blockage && can_see(w, slot, h))
            set_wait(w, slot, h, wait_at(w, slot, h));
    hindrances before = *mind;
    jam.cost = (uint16_t)max_f((float)jam.cost * WORTH_CHANGING - m->model.least_jam, 1);
    keep_in_mind(w, mind, jam);
    vec3 points[CROWD_PATH_POINTS];
    for (uint32_t tries = 0; tries < MAX_HINDRANCES; tries++) {
        path found = {points, CROWD_PATH_POINTS};
        if (!route_find(w, slot, traveller_of(w, slot), &found) ||
            leads_through(w, slot, &found, &jam))
            break;
        hindrance next = worst_jam(w, slot, points, found.count);
        if (!next.cost || !keep_in_mind(w, mind, next)) {
            take_other_way(w, slot);
            return;
        }
    }
    /* The longer the wait that is still the best, the less likely that there is another way. */
    *mind = before;
    mind->next_look += min_u(ticks_in(jam.cost / 2.0), NO_OTHER_WAY);
    spare_neighbours(w, slot);
}

/* A narrow place on the next legs of the route, that is close to `place`. */
static bool find_gap_near(const world *w, uint32_t slot, vec2 place, crowd_segment *found)
{
    const route *r = &w->motion->route[slot];
    const walls *all = built_in_walls(w, slot);
    vec3 from = w->agents.position[slot];
    for (uint32_t i = r->next; i < min_u(r->count, r->next + 3U); from = r->points[i++]) {
        vec2 to = at_most_from(flat(from), flat(r->points[i]),
                               distance_between(flat(from), place) + BLOCKED_NEAR);
        if (walls_find_gap(all, spot_at(all->surface, from), to, found) &&
            distance_to_segment(place, found->from, found->to) < BLOCKED_NEAR)
            return true;
    }
    return false;
}

bool recalls_blocked_door(const world *w, uint32_t slot, vec2 place)
{
    for (uint32_t i = 0; w->motion->hindrances && i < MAX_HINDRANCES; i++) {
        const hindrance *h = &w->motion->hindrances[slot].each[i];
        if (h->is_blockage && h->until > w->tick &&
            length_of(from_fixed2(h->half, HINDRANCE_STEPS)) < WIDEST_DOOR / 2 &&
            is_within(at_height(h->middle, h->z), at_height(place, w->agents.position[slot].z),
                      WIDEST_DOOR / 2))
            return true;
    }
    return false;
}

void note_blockage(world *w, uint32_t slot, vec2 place, vec2 way)
{
    if (!uses_routes(w, slot) || !built_in_walls(w, slot))
        return;
    const walls *all = built_in_walls(w, slot);
    crowd_segment line;
    if (!find_gap_near(w, slot, place, &line) &&
        !walls_find_section(all, surface_follow(all->surface, spot_of(w, slot), place), way,
                            WIDEST_STREET, &line))
        return;
    hindrance h = hindrance_across(line, w->agents.position[slot].z);
    h.is_blockage = true;
    set_wait(w, slot, &h, w->motion->model.blockage_wait);
    keep_in_mind(w, &w->motion->hindrances[slot], h);
    take_other_way(w, slot);
}
