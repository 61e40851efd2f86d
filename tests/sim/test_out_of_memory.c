/* Every allocation is refused in turn. Nothing may leak, and nothing may change. Of the thousands
 * that reading a model takes, only the first from each place are, unless REFUSE_ALL is set. */
#include "mind/mind.h"
#include "sim/miser.h"
#undef fail /* CMocka has its own */

#include "sim/busy.h"
#include "support/all_packs.h"
#include "support/small_town.h"

enum { EVERY_TIME = 1, BY_PLACE = 0 };

static miser the_miser;

static crowd_world_def mean_def(bool is_every_time)
{
    the_miser.per_place = is_every_time || getenv("REFUSE_ALL") ? UINT32_MAX : 1;
    crowd_world_def def = crowd_world_def_default();
    def.max_agents = 100;
    def.max_events = 16;
    def.allocate = allocate_meanly;
    def.release = release_to_miser;
    def.user = &the_miser;
    return def;
}

/* For a call that leaves nothing behind if it fails. False once it has succeeded. */
static bool check_attempt(uint32_t attempt, crowd_status status, const char *message)
{
    bool was_refused = end_attempt(&the_miser);
    if (status != (was_refused ? CROWD_ERROR_MEMORY : CROWD_OK))
        fail_msg("request %u: status %d, \"%s\"", the_miser.request, status, message);
    if (was_refused)
        assert_contains(message, "out of memory");
    else
        assert_true(attempt > 0);
    return was_refused;
}

static void check_making(const crowd_scenario_def *scenario, const char *model, uint32_t threads)
{
    char message[640];
    crowd_world_def def = mean_def(BY_PLACE);
    def.model = model;
    def.threads = threads;
    def.error = message;
    def.error_capacity = sizeof message;
    for (uint32_t attempt = 0, was_refused = true; was_refused; attempt++) {
        crowd_world *world = NULL;
        begin_attempt(&the_miser, attempt);
        crowd_status status =
            scenario ? crowd_world_load(scenario, &def, &world) : crowd_world_create(&def, &world);
        was_refused = check_attempt(attempt, status, message);
        assert_int_equal(world == NULL, was_refused);
        crowd_world_destroy(world);
        assert_int_equal(the_miser.bytes_held, 0);
    }
}

TEST(creating_survives_each_refusal)
{
    check_making(NULL, NULL, POOL_THREADS);
    check_making(NULL, "boon2012", 1);
    check_making(NULL,
                 "{\"variables\": [\"thirst\"], \"trees\": {\"drinker\": {\"do\": \"host\","
                 " \"action\": \"drink\", \"activity\": \"drinking\"}}}",
                 1);
}

static void check_loading(const char *text, const char *const *overrides)
{
    crowd_scenario_def scenario = crowd_scenario_def_default();
    scenario.text = text;
    scenario.overrides = overrides;
    while (overrides[scenario.override_count])
        scenario.override_count++;
    check_making(&scenario, NULL, 1);
}

static void write_file(const char *path, const char *text, bool is_utf16)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(is_utf16 ? "\xff\xfe" : "", file);
    for (; *text; text++)
        fwrite((char[]){*text, 0}, 1, 1U + is_utf16, file);
    assert_int_equal(fclose(file), 0);
}

static const char ratings_text[] = "act;rating;gesture\nhum;0,25;point\nyell_social;0,9\n";
static const char answers_text[] = "participant,act,upset,distressed,alert,nervous\n"
                                   "ann,idle,10,20,30,40\nbob,idle,1,2,3,4\nann,hum,50,60,70,80\n";

TEST(loading_survives_each_refusal)
{
    check_loading(busy_square, OVERRIDES(FEW_PEOPLE, WITH_WALLS, "name=A square", "model=boon2012",
                                         "model.mind.retry=3", "model.variables=[\"thirst\"]",
                                         "crowds.idlers.variables.thirst=[0, 1]",
                                         "crowds.idlers.roam=POLYGON ((0 0, 9 0, 9 9, 0 0))"));
    write_file("scarce.csv", ratings_text, false);
    write_file("scarce.geojson", JSON({
                   "type" : "Polygon",
                   "coordinates" : [[ [ 0, 0 ], [ 1e-4, 0 ], [ 0, 1e-4 ], [ 0, 0 ] ]]
               }),
               true);
    check_loading(all_packs,
                  OVERRIDES("cast={\"route\": [[0, -15], [16, -15]], \"count\": 2, \"target\": 0.5,"
                            " \"ratings\": \"scarce.csv\", \"with_builtin\": true}",
                            "crowds.team.roam={\"file\": \"scarce.geojson\"}",
                            "crowds.public.identity=locals",
                            "squads.0={\"name\": \"line\", \"task\": \"patrol\","
                            " \"waypoints\": [[0, 0], [5, 0]]}"));
    assert_int_equal(remove("scarce.csv") | remove("scarce.geojson"), 0);
    check_loading(small_town, OVERRIDES("seed=2"));
}

static const char ramp_text[] = "v 0 0 0\nv 20 0 4\nv 20 10 4\nv 0 10 0\nf 1 2 3 4\n";

static const char station[] = JSON({
    "crowdsim" : 1,
    "floors" : [
        {
            "z" : 0,
            "walkable" : {"box" : [ 0, 0, 30, 20 ]},
            "obstacles" : [ {"box" : [ 2, 2, 3, 3 ]} ]
        },
        {"z" : 3, "walkable" : {"box" : [ 16, 0, 30, 20 ]}, "low" : true}
    ],
    "stairs" : [ {"from" : [ 10, 10, 0 ], "to" : [ 16, 10, 3 ], "width" : 2} ],
    "links" : [ {"from" : [ 28, 2, 0 ], "to" : [ 28, 2, 3 ], "kind" : "lift"} ],
    "queues" : [ {"points" : [ [ 5, 15 ], [ 8, 15 ] ]} ],
    "signs" : [ {"position" : [ 5, 5 ], "to" : [ 0.5, 10 ]} ],
    "counters" : [ {"name" : "hall", "area" : {"box" : [ 0, 0, 9, 9 ]}} ],
    "viewers" : [[ 0, 0 ]],
    "places" : [ {"kind" : "bench", "position" : [ 4, 18 ]} ],
    "zones" : [ {"kind" : "untenable", "area" : {"box" : [ 20, 15, 25, 20 ]}, "start" : 9} ],
    "tactics" : {"calm" : [ {"at" : 1, "do" : "announce", "say" : "calm", "position" : [ 1, 1 ]} ]},
    "tactic" : "calm",
    "crowds" : [ {
        "name" : "a",
        "role" : "civilian",
        "count" : 900,
        "rate" : 20,
        "area" : {"box" : [ 4, 4, 9, 14 ]},
        "stranger" : 0.5,
        "exit" : [ {"box" : [ 0, 8, 1, 12 ], "name" : "west"}, {"box" : [ 29, 8, 30, 12 ]} ]
    } ]
});

static void drop_triangle(void *user, const double *corners)
{
    (void)user, (void)corners;
}

TEST(loading_storeys_and_meshes_survives_each_refusal)
{
    check_loading(station, OVERRIDES("seed=2"));
    write_file("scarce.obj", ramp_text, false);
    check_loading(JSON({"crowdsim" : 1, "navmesh" : {"file" : "scarce.obj"}}), OVERRIDES("seed=2"));
    char message[640];
    crowd_world_def def = mean_def(EVERY_TIME);
    def.error = message;
    def.error_capacity = sizeof message;
    crowd_scenario_def scenario = crowd_scenario_def_default();
    scenario.text = station;
    for (int is_mesh = 0; is_mesh <= 1; is_mesh++) {
        for (uint32_t attempt = 0, was_refused = true; was_refused; attempt++) {
            begin_attempt(&the_miser, attempt);
            crowd_status status = is_mesh
                                      ? crowd_read_obj("scarce.obj", 0, &def, drop_triangle, NULL)
                                      : crowd_scenario_json(&scenario, &def, NULL, 0, &(size_t){0});
            was_refused = check_attempt(attempt, status, message);
            assert_int_equal(the_miser.bytes_held, 0);
        }
    }
    assert_int_equal(remove("scarce.obj"), 0);
}

TEST(ratings_and_casting_survive_each_refusal)
{
    char message[640];
    const char *const texts[] = {NULL, ratings_text, answers_text};
    for (uint32_t i = 0; i < LENGTH(texts); i++) {
        the_miser.per_place = UINT32_MAX;
        crowd_ratings_def def = crowd_ratings_def_default();
        crowd_cast_def cast = crowd_cast_def_default();
        def.text = texts[i];
        def.with_builtin = 1;
        def.allocate = allocate_meanly;
        def.release = release_to_miser;
        def.user = &the_miser;
        def.error = cast.error = message;
        def.error_capacity = cast.error_capacity = sizeof message;
        crowd_ratings *ratings = NULL;
        for (uint32_t attempt = 0; !ratings; attempt++) {
            assert_int_equal(the_miser.bytes_held, 0);
            begin_attempt(&the_miser, attempt);
            bool was_refused = check_attempt(attempt, crowd_ratings_load(&def, &ratings), message);
            assert_int_equal(ratings == NULL, was_refused);
        }
        uint32_t rows[2] = {UINT32_MAX, UINT32_MAX};
        cast.count = LENGTH(rows);
        size_t held = the_miser.bytes_held;
        for (uint32_t attempt = 0, was_refused = true; was_refused; attempt++) {
            begin_attempt(&the_miser, attempt);
            was_refused = check_attempt(attempt, crowd_cast(ratings, &cast, rows, NULL), message);
            assert_int_equal(rows[0] == UINT32_MAX, was_refused);
            assert_int_equal(the_miser.bytes_held, held);
        }
        crowd_ratings_destroy(ratings);
    }
    assert_int_equal(the_miser.bytes_held, 0);
}

/* A world that meets refusals must run on exactly as a twin that meets none. */
typedef struct twins {
    crowd_world *world, *twin;
} twins;

static twins twins_of(const char *text, const char *const *overrides)
{
    crowd_world_def def = mean_def(EVERY_TIME);
    crowd_world *world = load_with(def, text, overrides);
    def.allocate = NULL;
    def.release = NULL;
    return (twins){world, load_with(def, text, overrides)};
}

static void step_both(twins t, double seconds)
{
    step(t.world, seconds);
    step(t.twin, seconds);
    assert_int_equal(hash_of(t.world), hash_of(t.twin));
}

static void part(twins t)
{
    step_both(t, 1);
    crowd_world_destroy(t.world);
    crowd_world_destroy(t.twin);
    assert_int_equal(the_miser.bytes_held, 0);
}

static bool check_change(twins t, uint32_t attempt, crowd_status status)
{
    if (!check_attempt(attempt, status, crowd_error(t.world)))
        return false;
    assert_int_equal(hash_of(t.world), hash_of(t.twin));
    assert_int_equal(info_of(t.world).memory_bytes, the_miser.bytes_held);
    step_both(t, TICK);
    return true;
}

/* `call` is made on `world`: until it succeeds on the one, and then on its twin. The world's
 * spare room goes first, or without glibc a small change might ask the miser for nothing. */
#define CHANGE(t, call)                                                                            \
    do {                                                                                           \
        crowd_world *world = (t).world;                                                            \
        world->world->memory.spare_bytes = 0;                                                      \
        uint32_t attempt = 0;                                                                      \
        do                                                                                         \
            begin_attempt(&the_miser, attempt);                                                    \
        while (check_change(t, attempt++, call));                                                  \
        world = (t).twin;                                                                          \
        assert_ok(world, call);                                                                    \
        step_both(t, TICK);                                                                        \
    } while (0)

static crowd_area_id add_spare(twins t, const char *text)
{
    crowd_area_def def = crowd_area_def_default();
    def.text = text;
    crowd_area_id id = 0;
    CHANGE(t, crowd_add_area(world, &def, &id));
    return id;
}

#define WIDE_AREA "POLYGON ((-70 -40, 70 -40, 70 40, -70 40, -70 -40), (2 2, 4 2, 4 4, 2 2))"
#define SMALL_AREA "POLYGON ((10 -9, 14 -9, 14 -5, 10 -5, 10 -9))"

static void in_each_scene(void (*changes)(twins))
{
    const char *const texts[] = {busy_square, busy_square, all_packs, small_town};
    const char *const *overrides[] = {OVERRIDES(FEW_PEOPLE, ON_OPEN_GROUND),
                                      OVERRIDES(FEW_PEOPLE, WITH_WALLS), NULL, NULL};
    for (uint32_t i = 0; i < LENGTH(texts); i++) {
        twins t = twins_of(texts[i], overrides[i]);
        changes(t);
        part(t);
    }
}

static void grow_and_take_a_host(twins t)
{
    static uint64_t asked[KINDS_ASKED];
    crowd_host_def host = counting_host(asked);
    CHANGE(t, crowd_world_reserve(world, 300));
    CHANGE(t, crowd_set_host(world, &host));
    CHANGE(t, crowd_world_reserve(world, 400));
}

TEST(growing_and_setting_a_host_survive_each_refusal)
{
    in_each_scene(grow_and_take_a_host);
}

static void change_the_ground(twins t)
{
    crowd_obstacle_def pillar = crowd_obstacle_def_default();
    crowd_zone_def zone = crowd_zone_def_default();
    crowd_road_def roads[2] = {crowd_road_def_default(), crowd_road_def_default()};
    roads[0].to.x = roads[1].to.y = 18;
    pillar.area = zone.area = add_spare(t, SMALL_AREA);
    crowd_area_id wide = add_spare(t, WIDE_AREA);
    /* The first goes in in place, and must be taken back when the map cannot grow for the second.
     */
    crowd_obstacle_def pillars[] = {pillar, pillar};
    pillars[1].area = add_spare(t, "POLYGON ((900 0, 901 0, 901 1, 900 0))");
    crowd_obstacle_id obstacles[2] = {0};
    crowd_zone_id excluded = 0;
    CHANGE(t, crowd_add_zone(world, &zone, &excluded));
    CHANGE(t, crowd_add_obstacles(world, pillars, 2, obstacles));
    CHANGE(t, crowd_set_walkable(world, wide));
    CHANGE(t, crowd_set_roads(world, roads, LENGTH(roads)));
    assert_ok(t.world, crowd_remove_obstacle(t.world, obstacles[0]));
    assert_ok(t.twin, crowd_remove_obstacle(t.twin, obstacles[0]));
    crowd_zone_id second = 0;
    CHANGE(t, crowd_add_zone(world, &zone, &second));
    CHANGE(t, crowd_remove_zone(world, excluded));
    crowd_floor floors[] = {{wide, 0}, {wide, 3}, {pillar.area, 3}};
    crowd_ground_def ground = crowd_ground_def_default();
    ground.floors = floors;
    ground.floor_count = LENGTH(floors);
    ground.stairs = &(crowd_stair){{30, 20, 0}, {36, 20, 3}, 2, CROWD_GROUND_ESCALATOR};
    ground.stair_count = 1;
    CHANGE(t, crowd_set_ground(world, &ground));
    ground = crowd_ground_def_default();
    ground.vertices = (crowd_vec3[]){{-90, -90, 0}, {90, -90, 1}, {90, 90, 2}, {-90, 90, 1}};
    ground.vertex_count = 4;
    ground.triangles = (uint32_t[]){0, 1, 2, 0, 2, 3};
    ground.triangle_count = 2;
    CHANGE(t, crowd_set_ground(world, &ground));
}

TEST(changing_walls_zones_and_roads_survives_each_refusal)
{
    in_each_scene(change_the_ground);
}

static void lead_people_through(twins t)
{
    crowd_area_id area = add_spare(t, SMALL_AREA);
    crowd_vec3 places[5];
    CHANGE(t, crowd_scatter(world, area, 0.2F, LENGTH(places), places));
    crowd_itinerary_def itinerary = crowd_itinerary_def_default();
    itinerary.waypoints = places;
    itinerary.exits = &area;
    itinerary.waypoint_count = itinerary.exit_count = 1;
    crowd_agent_def person = crowd_agent_def_default();
    CHANGE(t, crowd_add_itinerary(world, &itinerary, &person.itinerary));
    crowd_source_def source = crowd_source_def_default();
    source.area = area;
    source.agents = &person;
    source.schedule = (const float[]){1, 2};
    source.schedule_count = 2;
    CHANGE(t, crowd_add_source(world, &source, NULL));
    crowd_flow_cap_def cap = crowd_flow_cap_def_default();
    cap.to.x = 3;
    CHANGE(t, crowd_add_flow_cap(world, &cap, NULL));
    crowd_queue_def queue = crowd_queue_def_default();
    queue.points = (const crowd_vec3[]){{1, 1, 0}, {2, 1, 0}};
    queue.point_count = 2;
    CHANGE(t, crowd_add_queue(world, &queue, NULL));
    crowd_sign_def sign = crowd_sign_def_default();
    sign.exit = area;
    CHANGE(t, crowd_add_sign(world, &sign, NULL));
    crowd_counter_def counter = crowd_counter_def_default();
    counter.area = area;
    counter.name = "hall";
    CHANGE(t, crowd_add_counter(world, &counter, NULL));
    t.world->world->areas.places[area_place_of(area)].area->memory.spare_bytes = 0;
    CHANGE(t, crowd_name_area(world, area, "north"));
    CHANGE(t, crowd_list_exits(world, NULL, sizeof(crowd_count), 0, &(uint32_t){0}));
}

TEST(scattering_itineraries_sources_and_caps_survive_each_refusal)
{
    in_each_scene(lead_people_through);
}

TEST(those_who_arrive_after_a_counter_was_refused_bear_no_trace_of_it)
{
    twins t = twins_of(station, OVERRIDES("counters=[]"));
    crowd_counter_def line = crowd_counter_def_default();
    line.to.x = 3;
    line.name = "door";
    CHANGE(t, crowd_add_counter(world, &line, NULL));
    part(t);
}

TEST(compounds_survive_each_refusal)
{
    twins t = twins_of(all_packs, NULL);
    crowd_compound_def def = crowd_compound_def_default();
    def.area = add_spare(t, SMALL_AREA);
    def.gates = &(crowd_segment){{11, -9}, {13, -9}};
    def.gate_count = 1;
    CHANGE(t, crowd_add_compound(world, &def, NULL));
    assert_ok(t.world, crowd_remove_compound(t.world, 1)); /* in place, so it asks for nothing */
    assert_ok(t.twin, crowd_remove_compound(t.twin, 1));
    part(t);
}

TEST(copying_a_timeline_survives_each_refusal)
{
    twins t = twins_of(all_packs, NULL);
    crowd_world *edited = LOAD(all_packs, "timeline.0.at=0.5");
    CHANGE(t, crowd_copy_timeline(world, edited));
    crowd_world_destroy(edited);
    part(t);
}

static void go_back(twins from)
{
    static unsigned char snapshot[1 << 18];
    size_t size = 0;
    step_both(from, 2.5);
    begin_attempt(&the_miser, 0);
    assert_ok(from.world, crowd_save(from.world, snapshot, sizeof snapshot, &size));
    assert_false(end_attempt(&the_miser));
    step_both(from, 0.5);
    mean_def(BY_PLACE);
    CHANGE(from, crowd_restore(world, snapshot, size));
}

TEST(restoring_survives_each_refusal_and_saving_asks_for_nothing)
{
    in_each_scene(go_back);
}

TEST(changing_the_model_and_the_origin_survive_each_refusal)
{
    for (int scene = 0; scene < 2; scene++) {
        twins t = twins_of(scene ? station : all_packs, NULL);
        step_both(t, 1);
        mean_def(BY_PLACE);
        CHANGE(t,
               crowd_change_model(world, JSON({"variables" : ["thirst"], "mind" : {"retry" : 3}})));
        CHANGE(t, crowd_shift_origin(world, &(crowd_vec2){64, 8}));
        part(t);
    }
}

TEST(making_room_survives_each_refusal)
{
    crowd_world_def def = mean_def(EVERY_TIME);
    def.makes_room = 1;
    twins t = {load_with(def, station, NULL), NULL};
    def.allocate = NULL;
    def.release = NULL;
    t.twin = load_with(def, station, NULL);
    CHANGE(t, crowd_world_make_room(world, 30));
    part(t);
}

/* Loading reads on after a failure, so a full list may be asked to grow by one who has none. */
TEST(a_list_that_a_refusal_meets_just_as_it_is_full_is_not_overrun)
{
    crowd_world *handle = world_with(NULL);
    world *w = handle->world;
    for (char name[] = "a"; w->mind->outcome_names.count < w->mind->outcome_room; name[0]++)
        mind_add_outcome(w, (outcome){.name = name});
    uint32_t room = w->mind->outcome_room;
    mind_add_outcome(w, (outcome){.name = NULL});
    assert_int_equal(w->mind->outcome_room, room);
    assert_null(arena_grow(&w->memory, NULL, room, &room, 1));
    crowd_world_destroy(handle);
}

RUN_TESTS(CASE(loading_storeys_and_meshes_survives_each_refusal),
          CASE(changing_the_model_and_the_origin_survive_each_refusal),
          CASE(making_room_survives_each_refusal),
          CASE(those_who_arrive_after_a_counter_was_refused_bear_no_trace_of_it),
          CASE(a_list_that_a_refusal_meets_just_as_it_is_full_is_not_overrun),
          CASE(creating_survives_each_refusal), CASE(loading_survives_each_refusal),
          CASE(ratings_and_casting_survive_each_refusal),
          CASE(growing_and_setting_a_host_survive_each_refusal),
          CASE(changing_walls_zones_and_roads_survives_each_refusal),
          CASE(scattering_itineraries_sources_and_caps_survive_each_refusal),
          CASE(compounds_survive_each_refusal), CASE(copying_a_timeline_survives_each_refusal),
          CASE(restoring_survives_each_refusal_and_saving_asks_for_nothing))
