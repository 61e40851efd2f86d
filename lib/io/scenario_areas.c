/* A scenario's points, areas and obstacles. */
#include "io/scenario.h"

#include <string.h>

static const char *beside_scenario(loader *l, const char *name)
{
    size_t folder = strlen(l->path);
    while (folder && l->path[folder - 1] != '/' && l->path[folder - 1] != '\\')
        folder--;
    if (name[0] == '/' || name[0] == '\\' || (name[0] && name[1] == ':'))
        folder = 0;
    char *path = ARENA_NEW(l->scratch, char, folder + strlen(name) + 1);
    if (!path)
        return NULL;
    memcpy(path, l->path, folder);
    /* Forward slashes work everywhere, so a file written on Windows does too. */
    for (char *out = path + folder; *name; name++)
        *out++ = (char)(*name == '\\' ? '/' : *name);
    return path;
}

const char *scenario_read_file(loader *l, const json *name, const char **path)
{
    *path = json_is(l->error, name, JSON_STRING) ? beside_scenario(l, name->text) : NULL;
    const char *text = *path ? read_text_file(l->scratch, *path, l->error) : NULL;
    if (*path && !text)
        json_blame(l->error, name);
    if (text && l->world)
        text_list_add(&l->world->files, &l->world->memory, *path);
    return text;
}

static bool read_file(loader *l, const json *name, shape *s)
{
    const char *path, *text = scenario_read_file(l, name, &path);
    if (!text)
        return false;
    shape_read_text(s, text, path, &l->globe);
    return blame_if_failed(l, name);
}

static bool starts_with_point(const json *list)
{
    return list->type == JSON_ARRAY && list->count == 2 &&
           (list->first->type == JSON_OBJECT || list->first->type == JSON_ARRAY);
}

static bool read_corner(loader *l, const json *given, double xy[2])
{
    map_point p = {0, 0};
    bool is_read = scenario_read_map_point(l, given, &p, &(double){0});
    if (is_read && given->type == JSON_ARRAY)
        scenario_note_metres(l, given, &p, 1);
    xy[0] = p.x;
    xy[1] = p.y;
    return is_read;
}

static bool read_box(loader *l, const json *given, shape *s)
{
    double b[4];
    if (starts_with_point(given)) {
        if (!read_corner(l, given->first, b) || !read_corner(l, given->first->next, b + 2))
            return false;
    } else if (json_numbers(l->error, given, "[x0, y0, x1, y1], or two points", 4, 4, b)) {
        scenario_note_metres(l, given, (map_point[]){{b[0], b[1]}, {b[2], b[3]}}, 2);
    } else {
        return false;
    }
    if (b[0] == b[2] || b[1] == b[3])
        return json_fail(l->error, given, "a box is [x0, y0, x1, y1], and this one has no %s",
                         b[0] == b[2] ? "width" : "depth");
    return shape_begin_ring(s, false) && shape_add_point(s, b[0], b[1]) &&
           shape_add_point(s, b[2], b[1]) && shape_add_point(s, b[2], b[3]) &&
           shape_add_point(s, b[0], b[3]);
}

static bool read_circle(loader *l, const json *given, shape *s)
{
    double c[3];
    if (starts_with_point(given)) {
        if (!read_corner(l, given->first, c) || !json_is(l->error, given->first->next, JSON_NUMBER))
            return false;
        c[2] = given->first->next->number;
    } else if (json_numbers(l->error, given, "[x, y, radius], or [point, radius]", 3, 3, c)) {
        scenario_note_metres(l, given, &(map_point){c[0], c[1]}, 1);
    } else {
        return false;
    }
    if (c[2] < 0.01)
        return json_fail(l->error, given,
                         "a circle is [x, y, radius], and its radius at least 0.01");
    bool is_read = shape_begin_ring(s, false);
    for (int i = 0; is_read && i < CIRCLE_POINTS; i++) {
        double angle = 2 * PI * i / CIRCLE_POINTS;
        is_read = shape_add_point(s, c[0] + c[2] * cosine(angle), c[1] + c[2] * sine(angle));
    }
    return is_read;
}

bool scenario_read_shape(loader *l, const json *given, shape *s)
{
    *s = (shape){.memory = l->scratch, .error = l->error};
    if (failed(l->error))
        return false;
    if (given->type == JSON_STRING && *given->text && !strpbrk(given->text, "( "))
        return json_fail(l->error, given,
                         "an area is given by its shape, not by a name: WKT text, "
                         "{\"box\": [x0, y0, x1, y1]} or {\"file\": \"path\"}");
    if (given->type == JSON_STRING) {
        shape_read_wkt(s, given->text, NULL);
        return blame_if_failed(l, given);
    }
    if (json_get(given, "type"))
        return shape_read_geojson(s, given, &l->globe);
    if (given->type == JSON_OBJECT &&
        !json_has_only(l->error, given, NAMES("circle", "box", "file", "wkt", "z", "name")))
        return false;
    const json *only = NULL;
    uint32_t forms = 0;
    JSON_EACH (member, given->type == JSON_OBJECT ? given : NULL)
        if (!same_word(member->key, "z") && !same_word(member->key, "name")) {
            only = member;
            forms++;
        }
    if (forms != 1)
        return json_fail(
            l->error, given,
            "an area is WKT text, {\"circle\": [x, y, r]}, {\"box\": [x0, y0, x1, y1]} "
            "or {\"file\": \"path\"}");
    if (same_word(only->key, "wkt"))
        return json_is(l->error, only, JSON_STRING) && scenario_read_shape(l, only, s);
    return same_word(only->key, "file")  ? read_file(l, only, s)
           : same_word(only->key, "box") ? read_box(l, only, s)
                                         : read_circle(l, only, s);
}

map_file *scenario_map_of(loader *l, const json *given)
{
    const json *name = json_get(given, "file");
    if (!name || name->type != JSON_STRING || given->count != 1 || l->floor)
        return NULL;
    l->maps = arena_grow(l->scratch, l->maps, l->map_names.count, &l->map_room, sizeof *l->maps);
    uint32_t number = l->maps ? name_intern(&l->map_names, l->scratch, name->text) : NOT_FOUND;
    /* The table ignores letter case, but a file system may not. */
    return number != NOT_FOUND && strcmp(l->map_names.names[number], name->text) == 0
               ? &l->maps[number]
               : NULL;
}

static crowd_area_id make_area(loader *l, const json *given)
{
    /* The text and its tree may be large, and are not needed once the area is made. */
    arena *outer = l->scratch, scratch = new_arena(l->world);
    l->scratch = &scratch;
    shape s;
    crowd_area_id id = 0;
    if (scenario_read_shape(l, given, &s)) {
        if (!s.is_from_degrees && !json_get(given, "box") && !json_get(given, "circle"))
            scenario_note_metres(l, given, NULL, 0);
        if (s.grid && l->units.grid && s.grid != l->units.grid)
            scenario_warn(
                l, given,
                "this is in the grid %lu and an earlier map in %lu, but both are read as one",
                s.grid, l->units.grid);
        l->units.grid = l->units.grid ? l->units.grid : s.grid;
        id = shape_to_area(l->world, &s);
        blame_if_failed(l, given);
    }
    float z = json_float(l->error, json_get(given, "z"), -CROWD_WORLD_EXTENT, CROWD_WORLD_EXTENT,
                         l->floor ? l->floor->z : CROWD_ON_GROUND);
    if (id)
        areas_set_height(&l->world->areas, id, z);
    const json *name = json_get(given, "type") ? NULL : json_get(given, "name");
    if (id && name && json_is(l->error, name, JSON_STRING) && !name_area(l->world, id, name->text))
        blame_if_failed(l, name);
    arena_release(&scratch);
    l->scratch = outer;
    return id;
}

crowd_area_id scenario_read_area(loader *l, const json *given)
{
    map_file *map = scenario_map_of(l, given);
    if (!given || failed(l->error))
        return 0;
    if (!map)
        return make_area(l, given);
    map->area = map->area ? map->area : make_area(l, given);
    map->users++;
    return map->area;
}

crowd_area_id scenario_read_destination(loader *l, const json *given, const char *what,
                                        uint32_t crowd)
{
    crowd_area_id id = scenario_read_area(l, given);
    if (id)
        scenario_claim(l, (claim){given, what, keeps_to_ground(l, crowd), id,
                                  .crowd = keeps_to_ground(l, crowd) ? crowd : 0});
    return id;
}

void scenario_give_back_area(loader *l, const json *given, crowd_area_id id)
{
    map_file *map = scenario_map_of(l, given);
    if (map)
        map->users--;
    else
        areas_remove(&l->world->areas, id);
}

void scenario_drop_unused_maps(loader *l)
{
    for (uint32_t i = 0; i < l->map_names.count; i++)
        if (l->maps[i].area && !l->maps[i].users)
            areas_remove(&l->world->areas, l->maps[i].area);
}

crowd_obstacle_id scenario_add_obstacle(loader *l, const json *at, crowd_obstacle_def def)
{
    def.size = sizeof def;
    /* Building would say so too, but only once all the rest had been read. */
    const area *a = areas_find(&l->world->areas, def.area);
    l->wall_count += a ? a->outline.point_count : 0;
    if (l->wall_count > MAX_WALLS)
        json_error(l->error, at,
                   "the map is too detailed: the limit is %d walls; simplify its outlines",
                   MAX_WALLS);
    l->obstacles =
        arena_grow(l->scratch, l->obstacles, l->obstacle_count, &l->obstacle_room, sizeof def);
    if (failed(l->error))
        return 0;
    l->obstacles[l->obstacle_count++] = def;
    return l->obstacle_count;
}

static bool read_obstacle(loader *l, const json *given)
{
    error *e = l->error;
    bool has_options = json_get(given, "area") || json_get(given, "low") ||
                       json_get(given, "door") || json_get(given, "open") ||
                       json_get(given, "ground");
    if (!has_options)
        return scenario_add_obstacle(l, given,
                                     (crowd_obstacle_def){.area = scenario_read_area(l, given)});
    json_has_only(e, given, NAMES("area", "low", "door", "open", "ground"));
    const json *door = json_get(given, "door");
    const char *name = json_string(e, door, NULL);
    crowd_obstacle_def def = {.area = scenario_read_area(l, json_need(e, given, "area")),
                              .is_door = name != NULL};
    def.ground = scenario_read_word(l, json_get(given, "ground"), CROWD_NAMES_GROUND);
    def.is_low = json_flag(e, json_get(given, "low"), false);
    def.is_open = json_flag(e, json_get(given, "open"), false);
    if (json_get(given, "ground") && !def.ground && !failed(e))
        return json_fail(e, given, "a patch of plain ground would do nothing");
    if (def.is_open && !name)
        return json_fail(e, given, "only a door can be open; name it with \"door\"");
    if (name && name_number(&l->door_names, name) != NOT_FOUND)
        return json_fail(e, door, "there is already a door named \"%s\"", name);
    crowd_obstacle_id id = scenario_add_obstacle(l, given, def);
    uint32_t number = id && name ? name_intern(&l->door_names, l->scratch, name) : NOT_FOUND;
    if (number != NOT_FOUND)
        l->doors = arena_grow(l->scratch, l->doors, number, &l->door_room, sizeof *l->doors);
    if (number != NOT_FOUND && l->doors)
        l->doors[number] = id;
    return !failed(e);
}

bool scenario_read_obstacles(loader *l, const json *list)
{
    if (!json_is(l->error, list, JSON_ARRAY))
        return !failed(l->error);
    JSON_EACH (item, list)
        if (failed(l->error) || !read_obstacle(l, item))
            return false;
    return !failed(l->error);
}
