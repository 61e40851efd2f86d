/* Adding itineraries, flow caps, queues and signs, and knowing who uses an area or an itinerary. */
#include "sim/sim.h"

static bool check_itinerary(const world *w, const crowd_itinerary_def *def)
{
    error *e = error_of(w);
    if (!check_number(e, "waypoint_count", (float)def->waypoint_count, 0, MAX_WAYPOINTS) ||
        !check_number(e, "exit_count", (float)def->exit_count, 0, MAX_EXIT_OPTIONS) ||
        !check_number(e, "is_loop", (float)def->is_loop, 0, 1) ||
        !check_number(e, "reach", def->reach, 0, 1000))
        return false;
    if ((def->waypoint_count && !def->waypoints) || (def->exit_count && !def->exits))
        return fail(e, CROWD_ERROR_ARGUMENT, "%s is NULL, but its count is not 0",
                    def->exit_count && !def->exits ? "exits" : "waypoints");
    for (uint32_t i = 0; i < def->waypoint_count; i++)
        if (!check_point(e, "a waypoint", level_with(def->waypoints[i], 0)))
            return false;
    for (uint32_t i = 0; i < def->exit_count; i++)
        if (!area_or_fail(w, def->exits[i]))
            return false;
    return true;
}

crowd_itinerary_id add_itinerary(world *w, const crowd_itinerary_def *def)
{
    if (!check_itinerary(w, def))
        return 0;
    arena memory = new_arena(w);
    itinerary made = {.waypoint_count = def->waypoint_count,
                      .exit_count = def->exit_count,
                      .is_loop = def->is_loop,
                      .reach = def->reach};
    made.waypoints = arena_copy(&memory, def->waypoints, def->waypoint_count, sizeof(vec3));
    made.exits = ARENA_NEW(&memory, exit_option, def->exit_count);
    for (uint32_t i = 0; made.exits && i < def->exit_count; i++)
        made.exits[i].area = def->exits[i];
    void *kept = arena_copy(&memory, &made, 1, sizeof made);
    return registry_add(&w->itineraries, &w->memory, kept, &memory);
}

static bool lies_on_escalator(const surface *s, const crowd_flow_cap_def *def)
{
    vec2 middle = scale(add(flat(def->from), flat(def->to)), 0.5F);
    uint32_t under = has_relief(s) ? spot_at(s, at_height(middle, def->from.z)).sheet : NO_SHEET;
    return under != NO_SHEET && s->sheets[under].kind == CROWD_GROUND_ESCALATOR;
}

crowd_flow_cap_id add_flow_cap(world *w, const crowd_flow_cap_def *def)
{
    error *e = error_of(w);
    if (!check_number(e, "flow", def->flow, 0, 1000) ||
        !check_point(e, "from", level_with(def->from, 0)) ||
        !check_point(e, "to", level_with(def->to, 0)))
        return 0;
    if (distance_between(flat(def->from), flat(def->to)) < 0.01F)
        return fail(e, CROWD_ERROR_ARGUMENT, "a flow cap's line has no length");
    if (lies_on_escalator(w->space->surface, def))
        return fail(e, CROWD_ERROR_ARGUMENT,
                    "a flow cap cannot hold those who ride an escalator; draw it before the "
                    "escalator, or lower the model's ground.escalator.capacity");
    arena memory = new_arena(w);
    void *kept =
        arena_copy(&memory, &(flow_cap){*def, def->flow > 0 ? 1.0F : 0.0F}, 1, sizeof(flow_cap));
    return registry_add(&w->flow_caps, &w->memory, kept, &memory);
}

static bool check_queue(const world *w, const crowd_queue_def *def)
{
    error *e = error_of(w);
    if (w->queues.count == MAX_QUEUES)
        return fail(e, CROWD_ERROR_FULL, "a world holds at most %d queues", MAX_QUEUES);
    if (!check_number(e, "point_count", (float)def->point_count, 2, MAX_QUEUE_POINTS) ||
        !check_number(e, "the least of seconds", def->seconds.x, 0, MAX_DELAY) ||
        !check_number(e, "the most of seconds", def->seconds.y, def->seconds.x, MAX_DELAY) ||
        !check_number(e, "spacing", def->spacing, 0, 5) ||
        !check_number(e, "reach", def->reach, 0, 100))
        return false;
    if (!def->points)
        return fail(e, CROWD_ERROR_ARGUMENT, "points is NULL, but its count is not 0");
    for (uint32_t i = 0; i < def->point_count; i++) {
        if (!check_point(e, "a queue's point", level_with(def->points[i], 0)))
            return false;
        if (i && distance_between(flat(def->points[i - 1]), flat(def->points[i])) < 0.01F)
            return fail(e, CROWD_ERROR_ARGUMENT,
                        "a queue's points %u and %u are the same, and so give it no direction", i,
                        i + 1);
    }
    return true;
}

crowd_queue_id add_queue(world *w, const crowd_queue_def *def)
{
    if (!check_queue(w, def) || !columns_allocate(&w->columns, FIELD_TICKET))
        return 0;
    arena memory = new_arena(w);
    crowd_queue_def made = *def;
    made.points = arena_copy(&memory, def->points, def->point_count, sizeof(vec3));
    void *kept = arena_copy(&memory, &made, 1, sizeof made);
    return registry_add(&w->queues, &w->memory, kept, &memory);
}

crowd_sign_id add_sign(world *w, const crowd_sign_def *def)
{
    error *e = error_of(w);
    if (w->signs.count == MAX_SIGNS)
        return fail(e, CROWD_ERROR_FULL, "a world holds at most %d signs", MAX_SIGNS);
    if (!check_point(e, "position", level_with(def->position, 0)) ||
        !check_number(e, "range", def->range, 0, MAX_VIEW_RANGE) || !area_or_fail(w, def->exit))
        return 0;
    arena memory = new_arena(w);
    void *kept = arena_copy(&memory, def, 1, sizeof *def);
    return registry_add(&w->signs, &w->memory, kept, &memory);
}

const char *flow_user_of(const world *w, crowd_area_id area_id, crowd_itinerary_id itinerary_id)
{
    for (uint32_t slot = 0; itinerary_id && slot < w->agents.count; slot++)
        if (errand_of(w, slot)->itinerary == itinerary_id)
            return "in use by an agent";
    for (uint32_t place = 0; area_id && place < w->zones.count; place++)
        if (zone_at(w, place)->def.area == area_id)
            return "in use by a zone";
    for (uint32_t i = 0; i < w->signs.count; i++)
        if (((const crowd_sign_def *)w->signs.entries[i].item)->exit == area_id)
            return "in use by a sign";
    for (uint32_t i = 0; area_id && i < w->counters.count; i++)
        if (((const counter *)w->counters.entries[i].item)->area == area_id)
            return "in use by a counter";
    EACH_PACK (link, w->mind)
        if (link->pack->user_of && link->pack->user_of(w, area_id, itinerary_id))
            return link->pack->user_of(w, area_id, itinerary_id);
    for (uint32_t i = 0; i < w->itineraries.count; i++) {
        const itinerary *plan = w->itineraries.entries[i].item;
        for (uint32_t k = 0; k < plan->exit_count; k++)
            if (plan->exits[k].area == area_id)
                return "in use by an itinerary";
    }
    for (uint32_t i = 0; i < w->sources.count; i++) {
        const source *s = w->sources.entries[i].item;
        for (const crowd_agent_def *def = s->agents; def < s->agents + s->agent_count; def++)
            if (area_id ? s->area == area_id || def->exit == area_id || def->roam == area_id
                        : def->itinerary == itinerary_id)
                return "in use by a source";
    }
    return NULL;
}
