/* Calls that add, change and remove people. */
#include "fuzz/draws.h"

#include <string.h>

static crowd_status spawn(caller *c)
{
    crowd_agent_def def = some_agent_def(c);
    return crowd_spawn_agent(c->world, &def, &c->agents[below(c, KEPT_IDS)]);
}

static crowd_status spawn_several(caller *c)
{
    crowd_agent_def defs[BATCH];
    for (int i = 0; i < BATCH; i++)
        defs[i] = i && !one_in(c, 4) ? defs[i - 1] : some_agent_def(c);
    return crowd_spawn_agents(c->world, defs, below(c, BATCH + 1), c->agents);
}

static crowd_status spawn_cast(caller *c)
{
    crowd_agent_def defs[BATCH];
    crowd_vec3 route[BATCH];
    for (int i = 0; i < BATCH; i++) {
        defs[i] = one_in(c, 8) ? some_agent_def(c) : crowd_agent_def_default();
        defs[i].role = CROWD_ROLE_ACTOR;
        defs[i].gesture = below(c, CROWD_GESTURE_SIDESTEP + 1);
        defs[i].proximity = below(c, CROWD_PROXIMITY_SOCIAL + 1);
        route[i] = some_point(c);
    }
    uint32_t points = below(c, BATCH + 1);
    return crowd_spawn_cast(c->world, route, points, defs, below(c, BATCH + 1), c->agents);
}

static crowd_status remove_one(caller *c)
{
    return crowd_remove_agent(c->world, some_agent(c));
}

static crowd_status remove_several(caller *c)
{
    crowd_agent_id ids[BATCH];
    for (int i = 0; i < BATCH; i++)
        ids[i] = some_agent(c);
    return crowd_remove_agents(c->world, ids, below(c, BATCH + 1));
}

static void put_value(caller *c, uint32_t type, crowd_vec3 *value)
{
    uint64_t whole = type == CROWD_TYPE_U64 ? some_agent(c) : some_whole(c, one_in(c, 2) ? 3 : 20);
    *value = some_point(c);
    if (type == CROWD_TYPE_F32 || type == CROWD_TYPE_VEC2) {
        value->x = some_number(c, 0, one_in(c, 4) ? 100 : 1);
        value->y = value->x + some_number(c, 0, 1);
    } else if (type != CROWD_TYPE_VEC3) {
        memcpy(value, &whole, sizeof whole);
    }
}

static crowd_status write_fields(caller *c)
{
    crowd_vec3 values[2][BATCH];
    crowd_column columns[2];
    for (int i = 0; i < 2; i++) {
        crowd_field_info info = {.size = sizeof info};
        do
            crowd_get_field(c->world, below(c, crowd_field_count(c->world)), &info);
        while (!info.writable && !one_in(c, 16));
        columns[i] = (crowd_column){info.field, info.type, values[i], sizeof(crowd_vec3)};
        for (int row = 0; row < BATCH; row++)
            put_value(c, info.type, &values[i][row]);
        if (one_in(c, 16))
            VARY(c, columns[i], field, type);
    }
    crowd_filter room;
    const crowd_filter *filter = some_filter(c, &room);
    uint32_t count = one_in(c, 3) ? room.id_count : 1;
    return crowd_write(c->world, filter, columns, one_in(c, 4) ? 2 : 1, count);
}

static crowd_status move_one(caller *c)
{
    crowd_filter filter = crowd_filter_default();
    crowd_vec3 point = some_point(c);
    filter.ids = &(crowd_agent_id){some_agent(c)};
    filter.id_count = 1;
    crowd_column column = {one_in(c, 2) ? CROWD_FIELD_POSITION : CROWD_FIELD_GOAL, CROWD_TYPE_VEC3,
                           &point};
    return crowd_write(c->world, &filter, &column, 1, 1);
}

static crowd_status push(caller *c)
{
    crowd_filter room;
    const crowd_filter *filter = some_filter(c, &room);
    float x = some_number(c, -400, 400);
    return crowd_push(c->world, filter, &(crowd_vec2){x, some_number(c, -400, 400)});
}

static crowd_status finish_action(caller *c)
{
    crowd_agent_id id = some_agent(c);
    uint32_t action = some_whole(c, 2);
    return crowd_finish_action(c->world, id, action, some_whole(c, 2));
}

static crowd_status add_itinerary(caller *c)
{
    crowd_vec3 waypoints[BATCH];
    crowd_area_id exits[BATCH];
    for (int i = 0; i < BATCH; i++) {
        waypoints[i] = some_point(c);
        exits[i] = some_area(c);
    }
    crowd_itinerary_def def = crowd_itinerary_def_default();
    def.waypoints = waypoints;
    def.waypoint_count = below(c, BATCH + 1);
    def.exits = exits;
    def.exit_count = below(c, 3);
    def.is_loop = one_in(c, 3);
    VARY(c, def, is_loop, reach);
    return crowd_add_itinerary(c->world, &def, &(crowd_itinerary_id){0});
}

static crowd_status add_source(caller *c)
{
    crowd_agent_def agents[2];
    float schedule[2];
    for (int i = 0; i < 2; i++) {
        agents[i] = some_agent_def(c);
        schedule[i] = some_number(c, 0, 2);
    }
    crowd_source_def def = crowd_source_def_default();
    def.area = some_area(c);
    def.rate = some_number(c, 0, 4);
    def.agents = agents;
    def.agent_count = below(c, 3);
    def.schedule = schedule;
    def.schedule_count = below(c, 3);
    def.period = some_number(c, 0, 4);
    VARY(c, def, rate, count);
    return crowd_add_source(c->world, &def, NULL);
}

static crowd_status reserve(caller *c)
{
    return crowd_world_reserve(c->world, some_whole(c, 2 * ROOM));
}

call_fn *const agent_calls[] = {spawn,      spawn,          spawn_several, spawn_cast,
                                remove_one, remove_several, write_fields,  write_fields,
                                move_one,   finish_action,  add_itinerary, add_source,
                                reserve,    push,           NULL};
