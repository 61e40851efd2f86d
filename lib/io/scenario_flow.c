/* A scenario's itineraries, flow caps, queues, signs and counters. */
#include "io/scenario.h"

static const crowd_area_id *read_exits(loader *l, const json *list, uint32_t crowd)
{
    if (list->count > MAX_EXIT_OPTIONS)
        json_error(l->error, list, "a crowd chooses among at most %d exits", MAX_EXIT_OPTIONS);
    crowd_area_id *exits = ARENA_NEW(l->scratch, crowd_area_id, list->count);
    uint32_t count = 0;
    JSON_EACH (item, list)
        if (!failed(l->error))
            exits[count++] = scenario_read_destination(l, item, "this exit", crowd);
    return exits;
}

static void claim_ground_for(loader *l, const json *waypoints, const crowd_itinerary_def *plan)
{
    const vec3 *point = plan->waypoints;
    JSON_EACH (item, waypoints)
        scenario_claim(l, (claim){item, "this waypoint", .point = *point++, plan->reach});
}

void scenario_read_way(loader *l, const json *crowd, crowd_agent_def *def)
{
    error *e = l->error;
    const json *waypoints = json_get(crowd, "waypoints"), *exit = json_get(crowd, "exit");
    crowd_itinerary_def plan = {.is_loop = json_flag(e, json_get(crowd, "loop"), false)};
    plan.reach = json_float(e, json_get(crowd, "reach"), 0, 1000, DEFAULT_REACH);
    goes_with(e, crowd, "loop", "waypoints");
    goes_with(e, crowd, "reach", "waypoints");
    if (json_is(e, waypoints, JSON_ARRAY)) {
        plan.waypoints = scenario_read_points(l, waypoints, CROWD_ON_GROUND);
        if (!failed(e) && keeps_to_ground(l, def->crowd))
            claim_ground_for(l, waypoints, &plan);
        plan.waypoint_count = waypoints->count;
    }
    if (exit && exit->type == JSON_ARRAY) {
        plan.exits = read_exits(l, exit, def->crowd);
        plan.exit_count = exit->count;
    } else {
        def->exit = scenario_read_destination(l, exit, "this exit", def->crowd);
    }
    if (!failed(e) && (plan.waypoint_count || plan.exit_count)) {
        def->itinerary = add_itinerary(l->world, &plan);
        blame_if_failed(l, crowd);
    }
}

static void claim_line(loader *l, const json *at, const char *what, vec3 from, vec3 to)
{
    vec2 middle = scale(add(flat(from), flat(to)), 0.5F);
    scenario_claim(l, (claim){at, what, .point = at_height(middle, from.z),
                              distance_between(middle, flat(to)), STOREY_HEIGHT});
}

bool scenario_read_flow_caps(loader *l, const json *list)
{
    error *e = l->error;
    if (!json_is(e, list, JSON_ARRAY))
        return !failed(e);
    JSON_EACH (item, list) {
        json_has_only(e, item, NAMES("from", "to", "flow"));
        crowd_flow_cap_def def = {.size = sizeof def};
        def.from = scenario_read_point(l, json_need(e, item, "from"));
        def.to = scenario_read_point(l, json_need(e, item, "to"));
        def.flow = json_float(e, json_need(e, item, "flow"), 0, 1000, 0);
        if (failed(e))
            return false;
        claim_line(l, item, "this flow cap", def.from, def.to);
        add_flow_cap(l->world, &def);
        if (!blame_if_failed(l, item))
            return false;
    }
    return true;
}

bool scenario_read_queues(loader *l, const json *list)
{
    error *e = l->error;
    if (!json_is(e, list, JSON_ARRAY))
        return !failed(e);
    JSON_EACH (item, list) {
        json_has_only(e, item, NAMES("points", "seconds", "spacing", "reach"));
        const json *points = json_need(e, item, "points");
        range seconds = json_range(e, json_get(item, "seconds"), 0, MAX_DELAY, (range){0});
        crowd_queue_def def = {.size = sizeof def, .seconds = {seconds.low, seconds.high}};
        def.spacing = json_float(e, json_get(item, "spacing"), 0, 5, DEFAULT_QUEUE_SPACING);
        def.reach = json_float(e, json_get(item, "reach"), 0, 100, DEFAULT_REACH);
        if (!json_is(e, points, JSON_ARRAY) || failed(e))
            return false;
        if (points->count < 2 || points->count > MAX_QUEUE_POINTS)
            return json_fail(e, points,
                             "a queue has from 2 to %d points: its head, and then the way that "
                             "the file runs back from it",
                             MAX_QUEUE_POINTS);
        def.points = scenario_read_points(l, points, CROWD_ON_GROUND);
        def.point_count = points->count;
        if (failed(e))
            return false;
        scenario_claim(l, (claim){points->first, "this queue's head", true, .point = *def.points});
        add_queue(l->world, &def);
        if (!blame_if_failed(l, item))
            return false;
    }
    return true;
}

/* Each crowd has areas of its own, so a sign names an exit by a point in it, and stands for one
 * sign to each exit that holds that point. Returns how many. */
static uint32_t add_signs_to(loader *l, crowd_sign_def def, vec3 point)
{
    world *w = l->world;
    uint32_t count = 0;
    for (uint32_t i = 0; i < w->itineraries.count; i++) {
        const itinerary *plan = w->itineraries.entries[i].item;
        for (uint32_t k = 0; k < plan->exit_count && !failed(l->error); k++) {
            const area *exit = areas_find(&w->areas, def.exit = plan->exits[k].area);
            if (distance_between(area_nearest(exit, flat(point), 0), flat(point)) < 0.01F &&
                (point.z == CROWD_ON_GROUND ||
                 fabsf(place_in_exit(w->space, exit, flat(point), point.z).z - point.z) <
                     STOREY_HEIGHT))
                count += add_sign(w, &def) != 0;
        }
    }
    return count;
}

bool scenario_read_signs(loader *l, const json *list)
{
    error *e = l->error;
    if (!json_is(e, list, JSON_ARRAY))
        return !failed(e);
    JSON_EACH (item, list) {
        json_has_only(e, item, NAMES("position", "to", "range"));
        crowd_sign_def def = {.size = sizeof def};
        def.position = scenario_read_point(l, json_need(e, item, "position"));
        def.range = json_float(e, json_get(item, "range"), 0, MAX_VIEW_RANGE, DEFAULT_SIGN_RANGE);
        vec3 to = scenario_read_point(l, json_need(e, item, "to"));
        if (failed(e))
            return false;
        uint32_t count = add_signs_to(l, def, to);
        if (!blame_if_failed(l, item))
            return false;
        if (!count)
            return json_fail(e, json_get(item, "to"),
                             "this point is in none of the exits that a crowd chooses among; give "
                             "a crowd a list of exits, and a point within one");
    }
    return true;
}

bool scenario_read_counters(loader *l, const json *list)
{
    error *e = l->error;
    if (!json_is(e, list, JSON_ARRAY))
        return !failed(e);
    JSON_EACH (item, list) {
        json_has_only(e, item, NAMES("name", "from", "to", "area"));
        goes_with(e, item, "from", "to");
        goes_with(e, item, "to", "from");
        crowd_counter_def def = {sizeof def, scenario_read_area(l, json_get(item, "area"))};
        def.name = json_string(e, json_need(e, item, "name"), NULL);
        if (json_get(item, "from")) {
            def.from = scenario_read_point(l, json_get(item, "from"));
            def.to = scenario_read_point(l, json_get(item, "to"));
        }
        if (failed(e) || !add_counter(l->world, &def))
            return blame_if_failed(l, item);
        if (def.area)
            scenario_claim(l, (claim){item, "this counter", .area = def.area});
        else
            claim_line(l, item, "this counter", def.from, def.to);
    }
    return true;
}
