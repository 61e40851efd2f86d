/* A scenario's roads and zones. */
#include "io/scenario.h"

bool scenario_read_roads(loader *l, const json *list)
{
    error *e = l->error;
    if (!json_is(e, list, JSON_ARRAY))
        return !failed(e);
    crowd_road_def *defs = NULL;
    uint32_t count = 0, room = 0;
    JSON_EACH (road, list) {
        if (road->type != JSON_OBJECT)
            return json_fail(e, road, "a road is written {\"points\": [[x, y], ...]}");
        json_has_only(e, road, NAMES("points", "width"));
        const json *points = json_need(e, road, "points");
        crowd_road_def def = {sizeof def,
                              json_float(e, json_get(road, "width"), 5, 50, DEFAULT_ROAD_WIDTH)};
        if (json_is(e, points, JSON_ARRAY) && points->count < 2)
            json_error(e, points, "a road needs at least two points");
        const vec3 *along = failed(e) ? NULL : scenario_read_points(l, points, 0);
        for (uint32_t i = 1; !failed(e) && i < points->count; i++) {
            def.from = flat(along[i - 1]);
            def.to = flat(along[i]);
            defs = arena_grow(l->scratch, defs, count, &room, sizeof def);
            if (defs)
                defs[count++] = def;
        }
        if (failed(e))
            return false;
    }
    if (failed(e))
        return false;
    set_roads(l->world, defs, count);
    return blame_if_failed(l, list);
}

static crowd_agent_id read_bearer(loader *l, const json *name)
{
    crowd_agent_id id = first_of_crowd(l->world, scenario_read_crowd(l, name));
    if (!id)
        json_error(l->error, name, "nobody of this crowd is there at the start");
    return id;
}

static void read_factors(error *e, const json *entry, crowd_zone_def *def)
{
    float *const factors[] = {&def->sight, &def->sound, &def->scent};
    for (uint32_t sense = 0; sense < COUNT_OF(factors); sense++) {
        const json *given = json_get(entry, fixed_names(CROWD_NAMES_SENSE).names[sense]);
        *factors[sense] = json_float(e, given, 0, MOST_BOOST, 1);
        if (given && def->kind != CROWD_ZONE_SIGNAL)
            json_error(e, given, "\"%s\" is for a zone of the kind \"signal\"", given->key);
    }
}

static void read_extent(loader *l, const json *entry, crowd_zone_def *def)
{
    static const char *const round_keys[] = {"position", "with", "radius"};
    error *e = l->error;
    def->area = scenario_read_area(l, json_get(entry, "area"));
    for (uint32_t i = 0; i < COUNT_OF(round_keys); i++)
        if (zone_has_area(def->kind) && json_get(entry, round_keys[i]))
            json_error(e, json_get(entry, round_keys[i]),
                       "a zone of this kind has an \"area\", and no \"%s\"", round_keys[i]);
    if (json_get(entry, "with") && json_get(entry, "position"))
        json_error(e, json_get(entry, "with"), "give either \"with\" or \"position\"");
    else if (json_get(entry, "with"))
        def->agent = read_bearer(l, json_get(entry, "with"));
    else if (!zone_has_area(def->kind) && !def->area)
        def->position = scenario_read_point(l, json_need(e, entry, "position"));
    def->radius = json_float(e, json_get(entry, "radius"), 0, WIDEST_ZONE, CROWD_AUTO);
}

bool scenario_read_zones(loader *l, const json *list)
{
    error *e = l->error;
    if (!json_is(e, list, JSON_ARRAY))
        return !failed(e);
    JSON_EACH (entry, list) {
        json_has_only(e, entry,
                      NAMES("kind", "area", "position", "with", "radius", "start", "duration",
                            "sight", "sound", "scent"));
        crowd_zone_def def = zone_default_def();
        def.kind = scenario_read_word(l, json_need(e, entry, "kind"), CROWD_NAMES_ZONE);
        read_extent(l, entry, &def);
        read_factors(e, entry, &def);
        def.delay = json_float(e, json_get(entry, "start"), 0, MAX_DELAY, 0);
        def.duration = json_float(e, json_get(entry, "duration"), 0, MAX_DELAY, CROWD_AUTO);
        scenario_note_time(l, json_get(entry, "start"));
        if (def.area)
            scenario_claim(l, (claim){entry, "this zone", .area = def.area});
        if (failed(e))
            return false;
        list_zone(l->world, def);
        if (!blame_if_failed(l, entry))
            return false;
    }
    zones_settle(l->world);
    return blame_if_failed(l, list);
}
