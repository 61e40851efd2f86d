#include "io/scenario.h"

#include <string.h>

#define DEFAULT_DURATION 60.0

enum { FORMAT_VERSION = 1, MAX_BUILTINS = 64 };

const scenario_part core_scenario = {KEYS("crowdsim", "$schema", "name", "seed", "duration",
                                          "model", "geo_origin", "walkable", "obstacles",
                                          "flow_caps", "roads", "zones", "crowds", "timeline",
                                          "wind", "floors", "stairs", "links", "navmesh", "queues",
                                          "signs", "tactics", "tactic", "viewers", "counters"),
                                     core_crowd_keys};

static const char *find_text(loader *l, const char *source)
{
    const char *names[MAX_BUILTINS];
    uint32_t count = 0;
    for (const builtin_scenario *s = builtin_scenarios; s->name; s++) {
        if (same_word(s->name, source))
            return s->text;
        names[count++] = s->name;
    }
    const char *text = read_text_file(l->scratch, source, l->error);
    l->is_from_file = text != NULL;
    if (l->error->status == CROWD_ERROR_FILE && strchr(source, '{') &&
        strstr(source, "\"crowdsim\"")) {
        *l->error = (error){0};
        error_set(l->error, CROWD_ERROR_ARGUMENT,
                  "a scenario's text was given in place of its name or path");
    } else if (l->error->status == CROWD_ERROR_FILE && !strpbrk(source, "./\\")) {
        error hint = {0};
        name_unknown(&hint, CROWD_ERROR_FILE, "built-in scenario", source,
                     (name_list){names, count});
        error_append(l->error, "; %s", hint.text);
    }
    return text;
}

static json *read_document(loader *l, const crowd_scenario_def *def)
{
    error *e = l->error;
    l->path = def->source ? def->source : "scenario";
    const char *text = def->text ? def->text : find_text(l, l->path);
    json *root = text ? json_parse(l->scratch, text, l->path, e) : NULL;
    if (!json_is(e, root, JSON_OBJECT) ||
        !json_assign(l->scratch, root, def->overrides, def->override_count, e))
        return NULL;
    const json *version = json_get(root, "crowdsim");
    if (json_whole(e, version, 1, UINT32_MAX, 1) > FORMAT_VERSION)
        json_error(e, version,
                   "this scenario is in format %s, but crowdsim %d.%d reads only up to %d; "
                   "it needs a later release",
                   version->text, CROWD_VERSION_MAJOR, CROWD_VERSION_MINOR, FORMAT_VERSION);
    scenario_check_keys(l, root);
    if (!version)
        json_error(e, root, "a scenario starts with its format's version: \"crowdsim\": %d",
                   FORMAT_VERSION);
    json_is(e, json_get(root, "$schema"), JSON_STRING);
    json_is(e, json_get(root, "crowds"), JSON_ARRAY);
    return failed(e) ? NULL : root;
}

json *scenario_parse(arena *memory, const crowd_scenario_def *def, error *e)
{
    return read_document(&(loader){.error = e, .scratch = memory}, def);
}

static void read_globe(loader *l, const json *given)
{
    double degrees[2] = {CROWD_NOWHERE, CROWD_NOWHERE};
    if (json_numbers(l->error, given, "[longitude, latitude]", 2, 2, degrees) &&
        !is_on_globe((globe_place){degrees[0], degrees[1]}))
        json_error(l->error, given, "this is no [longitude, latitude]");
    l->globe = (globe_place){degrees[0], degrees[1]};
    l->units.has_given_origin = given != NULL;
}

static void raise_capacities(loader *l, const json *root, world_recipe *recipe)
{
    JSON_EACH (entry, json_get(root, "timeline"))
        l->weapons += json_get(entry, "nlw") != NULL;
    scenario_plan_packs(l, root, recipe);
    JSON_EACH (crowd, json_get(root, "crowds")) {
        const json *positions = json_get(crowd, "positions");
        uint32_t count = positions
                             ? positions->count
                             : json_whole(l->error, json_get(crowd, "count"), 0, MAX_AGENTS, 0);
        l->people += count;
        l->people_at_once += json_get(crowd, "rate") && !json_get(crowd, "around") ? 0 : count;
        if (l->people > MAX_AGENTS) {
            json_error(l->error, crowd, "a world holds at most %d agents", MAX_AGENTS);
            return;
        }
    }
    crowd_world_def *def = &recipe->def;
    def->max_agents = max_u(def->max_agents, def->makes_room ? l->people_at_once : l->people);
    def->max_nlws = max_u(def->max_nlws, min_u(l->weapons, MAX_WEAPONS));
}

static uint64_t read_seed(error *e, const json *given)
{
    double seed = json_number(e, given, 0, 1e15, 1);
    if (seed != floor(seed))
        json_error(e, given, "\"seed\" must be a whole number, not %s", given->text);
    return (uint64_t)seed;
}

static bool populate(loader *l, const json *root)
{
    world *w = l->world;
    error *e = l->error;
    w->room_promised = l->people;
    if (l->is_from_file)
        text_list_add(&w->files, &w->memory, l->path);
    JSON_EACH (tactic, json_get(root, "tactics"))
        if (tactic->type == JSON_ARRAY)
            text_list_add(&w->tactics, &w->memory, tactic->key);
    const char *title = json_string(e, json_get(root, "name"), "");
    w->script->title = arena_text(&w->memory, title, strlen(title));
    w->script->duration = json_number(e, json_get(root, "duration"), 0, 1e8, DEFAULT_DURATION);
    w->weapons.wind = scenario_read_wind(l, json_get(root, "wind"));
    const json *crowds = json_get(root, "crowds");
    crowd_area_id walkable = scenario_read_area(l, json_get(root, "walkable"));
    if (failed(e) || !scenario_read_obstacles(l, json_get(root, "obstacles")) ||
        !scenario_read_ground(l, root) ||
        !scenario_read_flow_caps(l, json_get(root, "flow_caps")) ||
        !scenario_read_queues(l, json_get(root, "queues")) ||
        !scenario_run_stage(l, root, STAGE_LAY_OUT) || !scenario_name_crowds(l, crowds) ||
        !scenario_run_stage(l, root, STAGE_NAME) ||
        !scenario_read_timeline(l, json_get(root, "timeline")))
        return false;
    terrain_lay(w, walkable, l->obstacles, l->obstacle_count);
    if (!blame_if_failed(l, root) || !scenario_run_stage(l, root, STAGE_SET_SCENE) ||
        !scenario_read_roads(l, json_get(root, "roads")) || !scenario_spawn_crowds(l, crowds) ||
        !scenario_read_signs(l, json_get(root, "signs")) || !scenario_read_viewers(l, root) ||
        !scenario_run_stage(l, root, STAGE_POPULATE) ||
        !scenario_read_zones(l, json_get(root, "zones")) || !scenario_build_added_obstacles(l) ||
        !scenario_run_stage(l, root, STAGE_FINISH) ||
        !scenario_read_counters(l, json_get(root, "counters")))
        return false;
    scenario_drop_unused_maps(l);
    w->globe = l->globe;
    return scenario_review(l);
}

world *scenario_load(crowd_world *handle, const crowd_scenario_def *def, world_recipe recipe)
{
    arena scratch = arena_make(&handle->allocator);
    loader l = {.error = &handle->error, .scratch = &scratch};
    json *root = read_document(&l, def);
    const crowd_world_def asked = recipe.def;
    recipe.fits_room = true;
    if (root && scenario_adopt_tactic(&l, root)) {
        recipe.model_layers[0] = json_get(root, "model");
        recipe.def.seed = read_seed(l.error, json_get(root, "seed"));
        read_globe(&l, json_get(root, "geo_origin"));
        raise_capacities(&l, root, &recipe);
        scenario_choose_origin(&l, root, &recipe.def);
    }
    l.world = root && !failed(l.error) ? world_build(handle, &recipe) : NULL;
    if (l.world) {
        populate(&l, root);
        scenario_check_units(&l);
    }
    if (l.world && !failed(l.error) &&
        room_fit(l.world, room_given_by(l.world, &asked, l.people))) {
        l.world->events.may_grow = true;
        script_play(l.world);
        l.world->events.may_grow = false;
    } else {
        world_destroy(l.world);
        l.world = NULL;
    }
    arena_release(&scratch);
    return l.world;
}
