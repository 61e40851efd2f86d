/* Where a protester is bound: a waypoint, a goal or else the nearest open gate, and any line in the
 * way. With neither, it is the forces themselves. */
#include "packs/forces/forces.h"

#define ELBOW_ROOM 0.02F /* m by which a gap must be wider than the body */

#define BERTH 2.5F /* m that people keep from a compound, in going round it */

#define NEAR_LINE 50.0F /* m; looking this far first spares a look at most of the rest */

enum { SPOTS_TRIED = 8 };

typedef struct approach {
    vec3 point;
    vec2 outwards;
    const compound *compound; /* NULL if it is a goal */
    const squad *line;        /* the first on the way there, or NULL */
    vec2 crossing;
    bool is_confrontation; /* there is nothing beyond to get to */
} approach;

static const compound *compound_round(const world *w, vec2 p)
{
    const forces *f = forces_of(w);
    for (const compound *c = f->compounds; c < f->compounds + f->compound_count; c++)
        if (area_holds(areas_find(&w->areas, c->area), p))
            return c;
    return NULL;
}

static bool find_nearest_gate(const thought *t, approach *found)
{
    const forces *f = forces_of(t->world);
    uint32_t gate;
    const compound *open = gate_believed_open(t->world, t->slot, &gate);
    if (open && own_resolution(t)->purpose == CROWD_PURPOSE_INVADE) {
        *found = (approach){at_height(middle_of(open->gates[gate]), t->position.z),
                            open->outwards[gate], open};
        return true;
    }
    float least = INFINITY;
    for (const compound *c = f->compounds; c < f->compounds + f->compound_count; c++) {
        for (uint32_t i = 0; i < c->gate_count; i++) {
            vec2 middle = middle_of(c->gates[i]);
            /* One that is shut is still a place to protest at, if all are. */
            float cost = distance_between(flat(t->position), middle) +
                         (space_is_free(t->world->space, at_height(middle, t->position.z))
                              ? 0
                              : 4 * CROWD_WORLD_EXTENT);
            if (cost < least) {
                least = cost;
                *found = (approach){at_height(middle, t->position.z), c->outwards[i], c};
            }
        }
    }
    return least < INFINITY;
}

const squad *first_line_across(const thought *t, vec2 to, vec2 *crossing)
{
    const forces *f = forces_of(t->world);
    const squad *first = NULL;
    vec2 p = flat(t->position);
    float least = 1;
    uint32_t place;
    for (box_walk walk = boxes_along(&f->lines, p, to, 0); next_box(&walk, &place);) {
        const squad *s = &f->squads[place];
        if (!s->officers || !faces(s, p) || fabsf(s->from.z - t->position.z) >= STOREY_HEIGHT)
            continue;
        float share = crossing_share(p, to, flat(s->from), flat(s->to));
        first = share <= least ? s : first;
        least = min_f(least, share);
    }
    *crossing = add_scaled(p, subtract(to, p), least);
    return first;
}

static float nearest_line(const thought *t, float reach, approach *found)
{
    const forces *f = forces_of(t->world);
    vec2 p = flat(t->position);
    float least = INFINITY;
    uint32_t place;
    for (box_walk walk = boxes_along(&f->lines, p, p, reach); next_box(&walk, &place);) {
        const squad *s = &f->squads[place];
        vec2 nearest = nearest_on_segment(p, flat(s->from), flat(s->to));
        if (!s->officers || (s->task == CROWD_SQUAD_TASK_RESERVE && !s->helps) ||
            fabsf(s->from.z - t->position.z) >= STOREY_HEIGHT ||
            distance_between(p, nearest) >= walk.margin)
            continue;
        walk.margin = least = distance_between(p, nearest);
        *found = (approach){at_height(nearest, t->position.z), front_towards(s, p),
                            .line = faces(s, p) ? s : NULL, .crossing = nearest};
    }
    return least;
}

/* Lines are known from afar, as gates are; other officers only once they have been seen. */
static bool find_forces(const thought *t, approach *found)
{
    const resolution *own = own_resolution(t);
    vec2 p = flat(t->position);
    float least = nearest_line(t, NEAR_LINE, found);
    least = least < INFINITY ? least : nearest_line(t, 4 * CROWD_WORLD_EXTENT, found);
    if ((own->marks & SAW_OFFICER) && own->threat.x != CROWD_NOWHERE &&
        least > attention_of(t->world, t->slot)->view_range &&
        distance_between(p, own->threat) + forces_of(t->world)->model.objective.room_for_advance <
            least) {
        least = distance_between(p, own->threat);
        *found = (approach){at_height(own->threat, t->position.z),
                            unit_or(subtract(p, own->threat), (vec2){1, 0})};
    }
    found->is_confrontation = true;
    return least < INFINITY;
}

/* CROWD_NOWHERE once they are all passed. */
static vec3 next_waypoint(const thought *t)
{
    uint32_t id = errand_of(t->world, t->slot)->itinerary,
             passed = errand_of(t->world, t->slot)->waypoints_passed;
    const itinerary *plan = id ? registry_find(&t->world->itineraries, id) : NULL;
    return plan && plan->waypoint_count && (passed < plan->waypoint_count || plan->is_loop)
               ? waypoint_at(plan, passed, t->position.z)
               : (vec3){CROWD_NOWHERE, 0, 0};
}

static bool find_approach(const thought *t, approach *found)
{
    vec3 goal = is_somewhere(next_waypoint(t)) ? next_waypoint(t) : t->world->agents.goal[t->slot];
    *found = (approach){0};
    if (is_somewhere(goal))
        *found = (approach){goal, unit_or(subtract(flat(t->position), flat(goal)), (vec2){1, 0})};
    else if (!find_nearest_gate(t, found))
        return find_forces(t, found);
    /* A little way in, so that a line which stands in the gate itself is met. */
    found->line = first_line_across(t, add_scaled(flat(found->point), found->outwards, -0.05F),
                                    &found->crossing);
    return true;
}

bool find_gate(thought *t, const node *n, target *found)
{
    (void)n;
    approach way;
    return find_approach(t, &way) && target_at_point(t, way.point, found);
}

/* The next waypoint, unless a line bars the way to it. */
bool find_march(thought *t, const node *n, target *found)
{
    (void)n;
    vec3 next = next_waypoint(t);
    vec2 crossing;
    if (!is_somewhere(next))
        return false;
    if (first_line_across(t, flat(next), &crossing) &&
        distance_between(flat(t->position), crossing) <
            forces_of(t->world)->model.objective.stand_off.high)
        return false;
    own_resolution(t)->marks |= WAS_MARCHING;
    return target_at_point(t, next, found);
}

/* Or soon will be, by a line that is advancing. */
static bool is_cut_off_from(const thought *t, vec2 p)
{
    const forces *f = forces_of(t->world);
    float room = f->model.objective.room_for_advance + own_resolution(t)->stand_off / 2;
    uint32_t place;
    for (box_walk walk = boxes_along(&f->lines, p, p, room); next_box(&walk, &place);) {
        const squad *s = &f->squads[place];
        if (s->to_go > 0 && ahead_of_line(s, flat(t->position)) > 0 &&
            distance_to_segment(p, flat(s->from), flat(s->to)) < room)
            return true;
    }
    vec2 crossing;
    return first_line_across(t, p, &crossing) != NULL;
}

void choose_spot(thought *t, bool was_protesting)
{
    const world *w = t->world;
    resolution *own = own_resolution(t);
    const forces_settings *model = &forces_of(w)->model;
    approach way;
    float stand_off =
        range_at(model->objective.stand_off, 1 - resolution_of(w, t->slot)->objective);
    bool has_way = find_approach(t, &way);
    bool has_moved = has_way && (way.is_confrontation || !way.line) &&
                     distance_between(own->spot, flat(way.point)) >
                         1.5F * stand_off + model->objective.worth_moving;
    if (was_protesting && fabsf(stand_off - own->stand_off) < model->objective.worth_moving &&
        !has_moved && !is_cut_off_from(t, own->spot))
        return;
    own->stand_off = stand_off;
    own->marks &= (uint16_t)~WAS_MARCHING;
    own->spot = flat(t->position);
    if (!has_way || compound_round(w, flat(t->position)))
        return;
    vec2 outwards = way.line ? front_towards(way.line, flat(t->position)) : way.outwards;
    vec2 foot = clamp_to_world(
        add_scaled(way.line ? way.crossing : flat(way.point), outwards,
                   way.line && way.line->to_go > 0 ? 2 * model->objective.room_for_advance : 1));
    for (int i = 0; i < SPOTS_TRIED; i++) {
        vec2 bearing = rotate(
            outwards,
            direction_of(clamp_f(model->objective.spread * roll_bell(&t->dice), -1.2F, 1.2F)));
        vec2 spot = clamp_to_world(
            add_scaled(foot, bearing, stand_off * roll_in(&t->dice, (range){0.6F, 1.3F})));
        if (can_stand_at(w, t->slot, spot) && can_go_straight(w, t->slot, foot, spot) &&
            !is_cut_off_from(t, spot)) {
            own->spot = spot;
            return;
        }
    }
    vec2 straight_back = clamp_to_world(add_scaled(foot, outwards, stand_off));
    own->spot = can_stand_at(w, t->slot, straight_back) ? straight_back : own->spot;
}

/* A leader's followers stand round the leader instead. */
bool find_spot(thought *t, const node *n, target *found)
{
    (void)n;
    const glimpse *leader = own_leader_glimpsed(t);
    if (target_in_glimpse(t, leader, found)) {
        found->distance = max_f(found->distance - room_of_following(t), 0);
        return true;
    }
    if (own_resolution(t)->marks & WAS_MARCHING)
        choose_spot(t, false);
    vec2 spot = own_resolution(t)->spot;
    return !is_cut_off_from(t, spot) && target_at_point(t, at_height(spot, t->position.z), found);
}

typedef struct gap_search {
    const thought *thought;
    float least;
    vec2 best;
} gap_search;

static void consider_gap(gap_search *search, vec2 from, vec2 to)
{
    const thought *t = search->thought;
    vec2 middle = scale(add(from, to), 0.5F);
    float distance = distance_between(flat(t->position), middle);
    if (distance < search->least &&
        distance_between(from, to) > 2 * t->world->agents.radius[t->slot] + ELBOW_ROOM &&
        can_go_straight(t->world, t->slot, flat(t->position), middle)) {
        search->least = distance;
        search->best = middle;
    }
}

/* Between two officers, or between the last and the line's end, or round that. */
static bool find_gap(const thought *t, const squad *s, vec2 *gap)
{
    const world *w = t->world;
    const forces *f = forces_of(w);
    float before_gap = f->model.objective.before_gap;
    span officers = call_of(f, s)->in_line;
    gap_search search = {t, attention_of(w, t->slot)->view_range};
    vec2 along = along_line(s), edge = flat(s->from);
    for (uint32_t place = officers.begin; place < officers.end; place++) {
        uint32_t slot = officer_mustered(f, place);
        vec2 p = flat(w->agents.position[slot]);
        if (distance_to_segment(p, flat(s->from), flat(s->to)) > 2 * before_gap)
            continue;
        vec2 near_side = add_scaled(p, along, -w->agents.radius[slot]);
        if (dot(subtract(near_side, edge), along) > 0)
            consider_gap(&search, edge, near_side);
        edge = add_scaled(p, along, w->agents.radius[slot]);
    }
    if (dot(subtract(flat(s->to), edge), along) > 0)
        consider_gap(&search, edge, flat(s->to));
    consider_gap(&search, flat(s->from), add_scaled(flat(s->from), along, -before_gap));
    consider_gap(&search, flat(s->to), add_scaled(flat(s->to), along, before_gap));
    *gap = search.best;
    return search.least < attention_of(w, t->slot)->view_range;
}

static vec2 place_inside(const thought *t, const approach *way)
{
    const world *w = t->world;
    float spread = forces_of(w)->model.objective.spread;
    if (!way->compound)
        return flat(way->point);
    const area *inside = areas_find(&w->areas, way->compound->area);
    dice d = dice_for(w->seed, t->id, 0, DICE_AIM);
    vec2 bearing = rotate(way->outwards, direction_of(PI_F + spread * roll_bell(&d) / 2));
    vec2 place =
        add_scaled(flat(way->point), bearing, roll_in(&d, forces_of(w)->model.objective.inside));
    return area_holds(inside, place) && can_stand_at(w, t->slot, place) ? place : inside->middle;
}

static bool is_cut_by(box b, vec2 from, vec2 to)
{
    b = box_widened(b, -BERTH / 4);
    return crossing_share(from, to, b.low, b.high) <= 1 ||
           crossing_share(from, to, (vec2){b.low.x, b.high.y}, (vec2){b.high.x, b.low.y}) <= 1;
}

/* A route knows nothing of lines, and would go in by a guarded gate. So from outside they go round
 * the compound's bounds, corner by corner, until they are before the gate. False once they are. */
static bool find_way_round(const thought *t, const approach *way, vec2 *next)
{
    const area *inside = areas_find(&t->world->areas, way->compound->area);
    vec2 p = flat(t->position), to = add_scaled(flat(way->point), way->outwards, BERTH);
    box b = box_widened(inside->bounds, BERTH);
    const vec2 corners[] = {b.low, {b.high.x, b.low.y}, b.high, {b.low.x, b.high.y}};
    if (area_holds(inside, p) || distance_between(p, flat(way->point)) < 2 * BERTH)
        return false;
    *next = to;
    float least = is_cut_by(inside->bounds, p, to) ? INFINITY : 0;
    for (uint32_t i = 0; i < COUNT_OF(corners); i++) {
        vec2 rest = subtract(to, corners[i]);
        float cost =
            distance_between(p, corners[i]) + fabsf(rest.x) + fabsf(rest.y) +
            (is_cut_by(inside->bounds, corners[i], to) ? distance_between(b.low, b.high) : 0);
        if (cost < least && !is_cut_by(inside->bounds, p, corners[i]) &&
            distance_between(p, corners[i]) > BERTH / 2 &&
            can_stand_at(t->world, t->slot, corners[i])) {
            least = cost;
            *next = corners[i];
        }
    }
    return true;
}

/* Its distance is that of the place inside, even while it leads through a gap first. */
bool find_way_in(thought *t, const node *n, target *found)
{
    (void)n;
    float before_gap = forces_of(t->world)->model.objective.before_gap;
    approach way;
    if (!find_approach(t, &way) || way.is_confrontation)
        return false;
    target_at_point(t, at_height(place_inside(t, &way), way.point.z), found);
    vec2 next;
    if (way.compound && own_resolution(t)->gate && find_way_round(t, &way, &next)) {
        found->point = at_height(clamp_to_world(next), way.point.z);
        return true;
    }
    if (!way.line)
        return true;
    vec2 gap, front = front_towards(way.line, flat(t->position));
    found->distance += MAX_REACH_OF_LINE; /* however near, it has not got there */
    if (find_gap(t, way.line, &gap)) {
        bool is_lined_up = distance_between(flat(t->position), gap) < 2 * before_gap;
        found->point = at_height(
            clamp_to_world(add_scaled(gap, front, is_lined_up ? -before_gap : before_gap)),
            way.line->from.z);
    }
    return true;
}
