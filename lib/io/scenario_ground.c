/* A scenario's floors, stairs, links and mesh. */
#include "io/scenario.h"

#define MOST_STEEP 0.2 /* of a mesh's area; with more, it is no navmesh or another axis is up */

uint32_t scenario_read_ground_kinds(loader *l, const json *list)
{
    uint32_t kinds = 0;
    name_list words = scenario_words(l->world, CROWD_NAMES_GROUND);
    if (!json_is(l->error, list, JSON_ARRAY))
        return 0;
    JSON_EACH (item, list) {
        uint32_t kind = json_choice(l->error, item, "kind of ground", words, 1);
        if (!kind)
            json_error(l->error, item, "everyone can use plain ground");
        kinds |= 1U << kind;
    }
    return kinds;
}

static bool is_list(error *e, const json *list, uint32_t most)
{
    return list && json_is(e, list, JSON_ARRAY) &&
           (list->count <= most || json_fail(e, list, "\"%s\" has %u entries; the limit is %u",
                                             list->key, list->count, most));
}

static void read_floors(loader *l, const json *list, crowd_ground_def *def)
{
    error *e = l->error;
    crowd_floor *floors =
        is_list(e, list, MAX_FLOORS) ? ARENA_NEW(l->scratch, crowd_floor, list->count) : NULL;
    def->floors = floors;
    JSON_EACH (entry, floors ? list : NULL) {
        if (failed(e) ||
            !json_has_only(e, entry, NAMES("name", "z", "walkable", "obstacles", "low")))
            return;
        json_is(e, json_get(entry, "name"), JSON_STRING);
        crowd_floor *floor = &floors[def->floor_count++];
        floor->z =
            json_float(e, json_need(e, entry, "z"), -CROWD_WORLD_EXTENT, CROWD_WORLD_EXTENT, 0);
        floor->is_low = json_flag(e, json_get(entry, "low"), false);
        floor->area = scenario_read_area(l, json_need(e, entry, "walkable"));
        l->floor = floor;
        scenario_read_obstacles(l, json_get(entry, "obstacles"));
        l->floor = NULL;
    }
}

static vec3 read_end(loader *l, const json *entry, const char *key)
{
    const json *given = json_need(l->error, entry, key);
    vec3 p = scenario_read_point(l, given);
    if (!failed(l->error) && p.z == CROWD_ON_GROUND)
        json_error(l->error, given, "each end of a stair needs its height, as in [x, y, z]");
    return p;
}

static void read_stairs(loader *l, const json *list, crowd_ground_def *def)
{
    error *e = l->error;
    crowd_stair *stairs =
        is_list(e, list, MAX_STAIRS) ? ARENA_NEW(l->scratch, crowd_stair, list->count) : NULL;
    def->stairs = stairs;
    JSON_EACH (entry, stairs ? list : NULL) {
        if (failed(e) || !json_has_only(e, entry, NAMES("name", "from", "to", "width", "kind")))
            return;
        json_is(e, json_get(entry, "name"), JSON_STRING);
        crowd_stair *stair = &stairs[def->stair_count++];
        stair->from = read_end(l, entry, "from");
        stair->to = read_end(l, entry, "to");
        stair->width = json_float(e, json_need(e, entry, "width"), 0.1F, 1000, 1);
        stair->kind = CROWD_GROUND_STAIR + json_choice(e, json_get(entry, "kind"), "kind of stair",
                                                       NAMES("stair", "ramp", "escalator"), 0);
        if (!failed(e) && !check_stair(e, stair))
            json_blame(e, entry);
    }
}

static void read_links(loader *l, const json *list, crowd_ground_def *def)
{
    error *e = l->error;
    crowd_ground_link *links = is_list(e, list, MAX_GROUND_LINKS)
                                   ? ARENA_NEW(l->scratch, crowd_ground_link, list->count)
                                   : NULL;
    def->links = links;
    JSON_EACH (entry, links ? list : NULL) {
        if (failed(e) ||
            !json_has_only(e, entry,
                           NAMES("name", "from", "to", "kind", "seconds", "capacity", "one_way")))
            return;
        json_is(e, json_get(entry, "name"), JSON_STRING);
        crowd_ground_link *link = &links[def->link_count++];
        const json *kind = json_get(entry, "kind");
        link->from = scenario_read_point(l, json_need(e, entry, "from"));
        link->to = scenario_read_point(l, json_need(e, entry, "to"));
        link->kind = kind ? scenario_read_word(l, kind, CROWD_NAMES_GROUND) : CROWD_GROUND_LADDER;
        link->seconds = json_float(e, json_get(entry, "seconds"), TICK_SECONDS, 3600, 0);
        link->capacity = json_whole(e, json_get(entry, "capacity"), 1, MAX_AGENTS, 0);
        link->is_one_way = json_flag(e, json_get(entry, "one_way"), false);
        scenario_claim(l, (claim){json_get(entry, "from"), "this end of a link", true, 0,
                                  link->from, .is_link = true});
        scenario_claim(l, (claim){json_get(entry, "to"), "this end of a link", true, 0, link->to,
                                  .is_link = true});
    }
}

/* The share of its area that slopes by less than 60 degrees. */
static double share_facing_up(const crowd_ground_def *def)
{
    double up = 0, all = 0;
    for (const uint32_t *t = def->triangles; t < def->triangles + 3 * (size_t)def->triangle_count;
         t += 3) {
        vec3 a = def->vertices[t[0]], b = def->vertices[t[1]], c = def->vertices[t[2]];
        double z = side_of(flat(a), flat(b), flat(c));
        double x = side_of((vec2){a.y, a.z}, (vec2){b.y, b.z}, (vec2){c.y, c.z});
        double y = side_of((vec2){a.z, a.x}, (vec2){b.z, b.x}, (vec2){c.z, c.x});
        up += z * z > 0.25 * (x * x + y * y + z * z) ? sqrt(x * x + y * y + z * z) : 0;
        all += sqrt(x * x + y * y + z * z);
    }
    return all > 0 ? up / all : 0;
}

bool scenario_read_mesh(loader *l, const json *navmesh, obj_mesh *mesh)
{
    error *e = l->error;
    if (!json_has_only(e, navmesh, NAMES("file", "up", "inset")))
        return false;
    bool is_y_up = json_choice(e, json_get(navmesh, "up"), "axis", NAMES("z", "y"), 0);
    const json *name = json_need(e, navmesh, "file");
    const char *path, *text = failed(e) ? NULL : scenario_read_file(l, name, &path);
    if (!text)
        return false;
    bool is_read = obj_read(mesh, l->scratch, e, text, path, is_y_up);
    return blame_if_failed(l, name) && is_read;
}

static void read_navmesh(loader *l, const json *given, crowd_ground_def *def)
{
    obj_mesh mesh = {0};
    if (!given || failed(l->error) || !scenario_read_mesh(l, given, &mesh))
        return;
    vec3 *vertices = ARENA_NEW(l->scratch, vec3, mesh.vertex_count);
    for (uint32_t i = 0; vertices && i < mesh.vertex_count; i++)
        vertices[i] = point_on_map(l->world, mesh.vertices[i].point.x, mesh.vertices[i].point.y,
                                   mesh.vertices[i].z);
    def->vertices = vertices;
    def->vertex_count = mesh.vertex_count;
    def->triangles = mesh.triangles;
    def->triangle_count = mesh.triangle_count;
    def->inset = json_float(l->error, json_get(given, "inset"), 0, MAX_RADIUS, 0);
    double share = failed(l->error) ? 1 : share_facing_up(def);
    if (share < 1 - MOST_STEEP)
        json_error(l->error, given,
                   "%.0f%% of this mesh is too steep to walk; check \"up\", and bake a level into "
                   "a navmesh first",
                   100 * (1 - share));
}

bool scenario_read_ground(loader *l, const json *root)
{
    error *e = l->error;
    const json *floors = json_get(root, "floors"), *navmesh = json_get(root, "navmesh");
    const json *stairs = json_get(root, "stairs"), *links = json_get(root, "links");
    if ((floors != NULL) + (navmesh != NULL) + (json_get(root, "walkable") != NULL) > 1)
        return json_fail(e, floors ? floors : navmesh,
                         "the ground is one of \"walkable\", \"floors\" and \"navmesh\"");
    goes_with(e, root, "stairs", "floors");
    crowd_ground_def def = {.size = sizeof def};
    read_floors(l, floors, &def);
    read_stairs(l, stairs, &def);
    read_links(l, links, &def);
    read_navmesh(l, navmesh, &def);
    if (failed(e) || !(def.floor_count || def.link_count || def.triangle_count || def.stair_count))
        return !failed(e);
    l->world->space->surface = surface_build(l->world, &def);
    return blame_if_failed(l, navmesh ? navmesh : stairs ? stairs : floors ? floors : links);
}
