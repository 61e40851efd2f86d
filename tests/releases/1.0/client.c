/* A program as it was written for 1.0, built on that release's headers. It is given the folder. */
#include <crowdsim/crowdsim.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(holds) expect(holds, #holds, __LINE__)
#define CALL(call) EXPECT((call) == CROWD_OK)

/* What follows a struct shows whether a later library, with a longer one, wrote past its end. */
#define FENCED(type)                                                                               \
    struct {                                                                                       \
        type value;                                                                                \
        uint64_t fence[8];                                                                         \
    }
#define IS_INTACT(fenced) (memcmp((fenced).fence, untouched, sizeof untouched) == 0)
#define FILL(fenced) memset(&(fenced), FILLER, sizeof(fenced))

#define EXPECT_DEFAULTS_FIT(type)                                                                  \
    do {                                                                                           \
        FENCED(type) def;                                                                          \
        FILL(def);                                                                                 \
        type##_init(&def.value, sizeof def.value);                                                 \
        EXPECT(def.value.size == sizeof def.value && IS_INTACT(def));                              \
    } while (0)

enum { FILLER = 0x5A, MOST = 64 };

static crowd_world *world;
static uint64_t untouched[8];

static void expect(int holds, const char *text, int line)
{
    if (holds)
        return;
    fprintf(stderr, "client.c:%d: %s: %s\n", line, text, world ? crowd_error(world) : "");
    exit(EXIT_FAILURE);
}

static void defs_keep_their_sizes(void)
{
    EXPECT_DEFAULTS_FIT(crowd_agent_def);
    EXPECT_DEFAULTS_FIT(crowd_area_def);
    EXPECT_DEFAULTS_FIT(crowd_cast_def);
    EXPECT_DEFAULTS_FIT(crowd_compound_def);
    EXPECT_DEFAULTS_FIT(crowd_filter);
    EXPECT_DEFAULTS_FIT(crowd_flow_cap_def);
    EXPECT_DEFAULTS_FIT(crowd_host_def);
    EXPECT_DEFAULTS_FIT(crowd_incident_def);
    EXPECT_DEFAULTS_FIT(crowd_itinerary_def);
    EXPECT_DEFAULTS_FIT(crowd_nlw_def);
    EXPECT_DEFAULTS_FIT(crowd_obstacle_def);
    EXPECT_DEFAULTS_FIT(crowd_order_def);
    EXPECT_DEFAULTS_FIT(crowd_profiler_def);
    EXPECT_DEFAULTS_FIT(crowd_ratings_def);
    EXPECT_DEFAULTS_FIT(crowd_road_def);
    EXPECT_DEFAULTS_FIT(crowd_scenario_def);
    EXPECT_DEFAULTS_FIT(crowd_signal_def);
    EXPECT_DEFAULTS_FIT(crowd_source_def);
    EXPECT_DEFAULTS_FIT(crowd_squad_def);
    EXPECT_DEFAULTS_FIT(crowd_world_def);
    EXPECT_DEFAULTS_FIT(crowd_zone_def);
}

static void see_everything(void *user, crowd_line_query *queries, uint32_t count)
{
    *(uint32_t *)user += count;
    for (uint32_t i = 0; i < count; i++)
        queries[i].answer = CROWD_ANSWER_YES;
}

static void people_flee_gas(void)
{
    crowd_world_def world_def = crowd_world_def_default();
    world_def.event_mask = CROWD_EVENT_BIT(CROWD_EVENT_NLW_HIT);
    CALL(crowd_world_create(&world_def, &world));
    uint32_t lines_asked = 0;
    crowd_host_def host = crowd_host_def_default();
    host.visibility = see_everything;
    host.user = &lines_asked;
    CALL(crowd_set_host(world, &host));

    crowd_agent_def people[2] = {crowd_agent_def_default(), crowd_agent_def_default()};
    crowd_agent_id ids[2];
    for (int i = 0; i < 2; i++) {
        people[i].role = CROWD_ROLE_DEMONSTRATOR;
        people[i].position.x = 3.0F + (float)i;
        people[i].user_data = 100U + (unsigned)i;
    }
    CALL(crowd_spawn_agents(world, people, 2, ids));
    FENCED(crowd_nlw_def) gas;
    FILL(gas);
    gas.value = crowd_nlw_def_default();
    CALL(crowd_nlw_preset(world, "tear_gas", &gas.value));
    EXPECT(IS_INTACT(gas));
    crowd_nlw_id cloud;
    CALL(crowd_deploy_nlw(world, &gas.value, &cloud));
    CALL(crowd_step(world, 20));

    struct body {
        uint64_t user_data;
        crowd_vec3 position;
    } bodies[2];
    crowd_column columns[] = {
        {CROWD_FIELD_USER_DATA, CROWD_TYPE_U64, &bodies[0].user_data, sizeof *bodies},
        {CROWD_FIELD_POSITION, CROWD_TYPE_VEC3, &bodies[0].position, sizeof *bodies}};
    crowd_filter filter = crowd_filter_default();
    filter.roles = 1 << CROWD_ROLE_DEMONSTRATOR;
    uint32_t count;
    CALL(crowd_query(world, &filter, columns, 2, 2, &count));
    crowd_vec3 p = bodies[1].position;
    EXPECT(count == 2 && bodies[1].user_data == 101 && lines_asked > 0);
    EXPECT(p.x * p.x + p.y * p.y > gas.value.radius * gas.value.radius);

    crowd_event events[2];
    CALL(crowd_poll_events(world, events, sizeof *events, 2, &count));
    EXPECT(count == 2 && events[1].kind == CROWD_EVENT_NLW_HIT && events[1].nlw == cloud);
    EXPECT(events[0].user_data + events[1].user_data == 201);

    FENCED(crowd_explanation) why;
    FILL(why);
    why.value.size = sizeof why.value;
    CALL(crowd_explain(world, ids[0], &why.value));
    EXPECT(why.value.branch[0] && IS_INTACT(why));
    CALL(crowd_remove_agent(world, ids[0]));
    EXPECT(crowd_remove_agent(world, ids[0]) == CROWD_ERROR_STALE_ID);
    CALL(crowd_world_destroy(world));
}

static uint32_t count_weapons(void)
{
    uint32_t count = 0;
    CALL(crowd_list_nlws(world, NULL, 0, &count));
    return count;
}

static void expect_the_scenario_at_12_s(void)
{
    FENCED(crowd_world_info) info;
    FILL(info);
    info.value.size = sizeof info.value;
    CALL(crowd_get_info(world, &info.value));
    EXPECT(info.value.ticks == 240 && info.value.seed == 7 && IS_INTACT(info));
    EXPECT(strcmp(crowd_scenario_title(world), "Release 1.0") == 0);

    crowd_squad_info squad = {.size = sizeof squad};
    CALL(crowd_get_squad(world, 1, &squad));
    EXPECT(squad.task == CROWD_SQUAD_TASK_GUARD && squad.officers == 4);
    EXPECT(strcmp(crowd_name(world, CROWD_NAMES_LADDER, squad.ladder), "restrained") == 0);
    crowd_compound_def depot = crowd_compound_def_default();
    CALL(crowd_get_compound(world, 1, &depot));
    EXPECT(depot.gate_count == 1);

    uint32_t count, atmosphere;
    crowd_link links[MOST];
    CALL(crowd_list_links(world, links, sizeof *links, MOST, &count));
    EXPECT(count == 6 && links[5].sender != links[5].listener);
    CALL(crowd_list_zones(world, NULL, 0, &count));
    EXPECT(count == 2 && crowd_road_count(world) == 1 && count_weapons() == 1);
    CALL(crowd_get_atmosphere(world, &atmosphere));
    EXPECT(atmosphere == CROWD_ATMOSPHERE_STABILITY);
}

static void expect_the_timeline_to_play_on(void)
{
    CALL(crowd_step(world, 6.5));
    crowd_obstacle_def shutter = crowd_obstacle_def_default();
    CALL(crowd_get_obstacle(world, 2, &shutter));
    crowd_squad_info squad = {.size = sizeof squad};
    CALL(crowd_get_squad(world, 1, &squad));
    EXPECT(shutter.is_door && !shutter.is_open && count_weapons() == 0);
    EXPECT(squad.task == CROWD_SQUAD_TASK_ADVANCE);
    CALL(crowd_world_destroy(world));
}

static void the_scenario_runs(const char *folder)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/scenario.json", folder);
    crowd_scenario_def scenario = crowd_scenario_def_default();
    scenario.source = path;
    crowd_world_def def = crowd_world_def_default();
    world = NULL;
    CALL(crowd_world_load(&scenario, &def, &world));
    CALL(crowd_step(world, 12));
    expect_the_scenario_at_12_s();
    expect_the_timeline_to_play_on();
}

static void the_snapshot_opens(const char *folder)
{
    static char bytes[1 << 20];
    char path[4096];
    snprintf(path, sizeof path, "%s/world.snapshot", folder);
    crowd_world_def def = crowd_world_def_default();
    CALL(crowd_world_create(&def, &world));
    FILE *file = fopen(path, "rb");
    EXPECT(file != NULL);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    CALL(crowd_restore(world, bytes, size));
    expect_the_scenario_at_12_s();
    expect_the_timeline_to_play_on();
}

int main(int count, char **arguments)
{
    memset(untouched, FILLER, sizeof untouched);
    EXPECT(count == 2 && CROWD_VERSION / 100 == 100 && crowd_version() >= CROWD_VERSION);
    defs_keep_their_sizes();
    people_flee_gas();
    the_scenario_runs(arguments[1]);
    the_snapshot_opens(arguments[1]);
    return EXIT_SUCCESS;
}
