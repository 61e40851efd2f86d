/* Calls that shape the ground. */
#include "fuzz/draws.h"

static crowd_status add_area(caller *c)
{
    crowd_vec2 a = some_spot(c), b = some_spot(c);
    crowd_vec2 points[8] = {a, {b.x, a.y}, b, {a.x, b.y}};
    for (int i = one_in(c, 2) ? 4 : 0; i < 8; i++)
        points[i] = some_spot(c);
    crowd_ring rings[] = {{4, 0}, {4, one_in(c, 2)}};
    crowd_area_def def = crowd_area_def_default();
    if (one_in(c, 3)) {
        def.centre = a;
        def.radius = some_number(c, 0, 16);
    } else {
        def.points = points;
        def.rings = rings;
        def.ring_count = below(c, 3);
        def.point_count = def.ring_count ? 4 * def.ring_count : below(c, 9);
    }
    def.z = one_in(c, 3) ? some_number(c, 0, 4) : def.z;
    if (one_in(c, 8))
        vary(c, rings, rings + 2);
    return crowd_add_area(c->world, &def, &c->latest_area);
}

static crowd_status set_walkable(caller *c)
{
    return crowd_set_walkable(c->world, one_in(c, 3) ? 0 : some_area(c));
}

static crowd_vec3 some_place(caller *c)
{
    crowd_vec3 p = some_point(c);
    p.z = one_in(c, 8) ? p.z : 3 * (float)below(c, 2);
    return p;
}

static crowd_status set_ground(caller *c)
{
    crowd_floor floors[2] = {{0}};
    crowd_stair stairs[2] = {0};
    crowd_ground_link links[2] = {0};
    crowd_vec3 vertices[BATCH];
    uint32_t triangles[3 * BATCH];
    for (int i = 0; i < 2; i++) {
        floors[i].area = some_area(c);
        floors[i].z = one_in(c, 8) ? some_number(c, 0, 4) : 3 * (float)i;
        stairs[i].from = some_place(c);
        stairs[i].to = some_place(c);
        stairs[i].width = some_number(c, 1, 3);
        stairs[i].kind = 1 + some_whole(c, 3);
        links[i].from = some_place(c);
        links[i].to = some_place(c);
        links[i].kind = some_whole(c, 8);
        VARY(c, links[i], seconds, is_one_way);
    }
    for (int i = 0; i < BATCH; i++)
        vertices[i] = some_place(c);
    for (int i = 0; i < 3 * BATCH; i++)
        triangles[i] = one_in(c, 50) ? some_whole(c, BATCH) : below(c, BATCH);
    crowd_ground_def def = crowd_ground_def_default();
    def.floors = floors;
    def.stairs = stairs;
    def.links = links;
    def.vertices = vertices;
    def.triangles = triangles;
    def.floor_count = below(c, 3);
    def.stair_count = below(c, def.floor_count + 1);
    def.link_count = below(c, 3);
    def.vertex_count = def.floor_count ? 0 : BATCH;
    def.triangle_count = below(c, def.vertex_count + 1);
    def.inset = def.triangle_count && one_in(c, 2) ? some_number(c, 0, 1) : 0;
    return crowd_set_ground(c->world, &def);
}

static crowd_status ask_the_ground(caller *c)
{
    crowd_vec3 from = some_place(c), to = some_place(c), points[BATCH];
    float radius = some_number(c, 0, 1);
    uint32_t count;
    switch (below(c, 5)) {
    case 0:
        return crowd_find_path(c->world, &from, &to, radius, points, BATCH, &count);
    case 1:
        return crowd_nearest_ground(c->world, &from, radius, some_number(c, 0, 9), points);
    case 2:
        return crowd_random_ground(c->world, some_area(c), radius, 1, points);
    case 3:
        return crowd_cast_ray(c->world, &from, &to, radius, points, &count);
    default:
        return crowd_get_route(c->world, some_agent(c), points, BATCH, &count);
    }
}

static crowd_status add_obstacles(caller *c)
{
    crowd_obstacle_def defs[2];
    for (int i = 0; i < 2; i++) {
        defs[i] = crowd_obstacle_def_default();
        defs[i].area = some_area(c);
        defs[i].is_door = one_in(c, 2);
        VARY(c, defs[i], is_low, ground);
    }
    return crowd_add_obstacles(c->world, defs, below(c, 3), NULL);
}

static crowd_status set_door(caller *c)
{
    crowd_obstacle_id id = some_whole(c, 5);
    return crowd_set_door(c->world, id, some_whole(c, 2));
}

static crowd_status add_zone(caller *c)
{
    crowd_zone_def def = crowd_zone_def_default();
    def.kind = some_whole(c, CROWD_ZONE_DEBRIS + 1);
    if (def.kind == CROWD_ZONE_EXCLUSION || def.kind == CROWD_ZONE_SIGNAL)
        def.area = some_area(c);
    def.agent = one_in(c, 4) ? some_agent(c) : 0;
    def.position = some_point(c);
    def.duration = one_in(c, 2) ? some_number(c, 0, 2) : def.duration;
    VARY(c, def, area, scent);
    return crowd_add_zone(c->world, &def, NULL);
}

static crowd_status set_roads(caller *c)
{
    crowd_road_def defs[BATCH];
    for (int i = 0; i < BATCH; i++) {
        defs[i] = crowd_road_def_default();
        defs[i].width = some_number(c, 5, 9);
        defs[i].from = i && one_in(c, 2) ? defs[i - 1].to : some_spot(c);
        defs[i].to = some_spot(c);
    }
    return crowd_set_roads(c->world, defs, below(c, BATCH + 1));
}

static crowd_status add_flow_cap(caller *c)
{
    crowd_flow_cap_def def = crowd_flow_cap_def_default();
    def.from = some_point(c);
    def.to = some_point(c);
    VARY(c, def, flow, to);
    return crowd_add_flow_cap(c->world, &def, NULL);
}

static crowd_status add_queue(caller *c)
{
    crowd_queue_def def = crowd_queue_def_default();
    crowd_vec3 points[3];
    for (size_t i = 0; i < COUNT_OF(points); i++)
        points[i] = some_point(c);
    def.points = points;
    def.point_count = below(c, COUNT_OF(points) + 1);
    def.reach = some_number(c, 0, 100);
    VARY(c, def, seconds, reach);
    return crowd_add_queue(c->world, &def, NULL);
}

static crowd_status add_sign(caller *c)
{
    crowd_sign_def def = crowd_sign_def_default();
    def.exit = some_area(c);
    def.position = some_point(c);
    VARY(c, def, position, range);
    return crowd_add_sign(c->world, &def, NULL);
}

static crowd_status count_people(caller *c)
{
    static const char *const names[] = {"a", "A", "b", "", "\xff", NULL};
    crowd_counter_def def = crowd_counter_def_default();
    def.name = names[below(c, COUNT_OF(names))];
    if (below(c, 2)) {
        def.area = some_area(c);
    } else {
        def.from = some_point(c);
        def.to = some_point(c);
    }
    crowd_count counts[8];
    uint32_t count;
    switch (below(c, 6)) {
    case 0:
        return crowd_name_area(c->world, def.area, def.name);
    case 1:
        return crowd_list_exits(c->world, counts, sizeof *counts, COUNT_OF(counts), &count);
    case 2:
        return crowd_list_counts(c->world, counts, sizeof *counts, COUNT_OF(counts), &count);
    case 3:
        return crowd_get_clearance(c->world, &(crowd_clearance){sizeof(crowd_clearance)});
    default:
        return crowd_add_counter(c->world, &def, NULL);
    }
}

/* A gate must lie on the outline. */
static crowd_status add_compound(caller *c)
{
    crowd_compound_def def = crowd_compound_def_default();
    crowd_area_def area = crowd_area_def_default();
    crowd_segment gates[2];
    def.area = some_area(c);
    bool is_known = crowd_get_area(c->world, def.area, &area) == CROWD_OK;
    for (int i = 0; i < 2; i++) {
        uint32_t at = is_known ? below(c, area.point_count - 1) : 0;
        gates[i].from = is_known ? area.points[at] : some_spot(c);
        gates[i].to = is_known && !one_in(c, 8) ? area.points[at + 1] : some_spot(c);
    }
    def.gates = gates;
    def.gate_count = below(c, 3);
    def.wall = some_whole(c, CROWD_WALL_NONE + 1);
    return crowd_add_compound(c->world, &def, NULL);
}

static crowd_status scatter(caller *c)
{
    crowd_vec3 places[BATCH];
    crowd_area_id area = some_area(c);
    float radius = some_number(c, 0, 1);
    return crowd_scatter(c->world, area, radius, below(c, BATCH + 1), places);
}

static crowd_status remove_area(caller *c)
{
    return crowd_remove_area(c->world, some_area(c));
}

static crowd_status remove_something(caller *c)
{
    static crowd_status (*const removers[])(crowd_world *, uint32_t) = {
        crowd_remove_obstacle, crowd_remove_zone,     crowd_remove_itinerary, crowd_remove_source,
        crowd_remove_flow_cap, crowd_remove_compound, crowd_remove_squad,     crowd_remove_queue,
        crowd_remove_sign,     crowd_remove_counter};
    uint32_t id = some_whole(c, 4);
    return removers[below(c, COUNT_OF(removers))](c->world, id);
}

call_fn *const ground_calls[] = {
    add_area,    add_area,         set_walkable,     add_obstacles, set_door,
    add_zone,    set_roads,        add_flow_cap,     add_compound,  scatter,
    remove_area, remove_something, remove_something, set_ground,    ask_the_ground,
    add_queue,   add_sign,         count_people,     NULL};
