/* A program as it was written for 1.1, built on that release's headers. It is given the folder, and
 * calls what 1.1 added. */
#include <crowdsim/crowdsim.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(holds) expect(holds, #holds, __LINE__)
#define CALL(call) EXPECT((call) == CROWD_OK)

/* A later library, whose struct is longer, must write nothing past the end of ours. */
#define EXPECT_FITS(type, fill)                                                                    \
    do {                                                                                           \
        type two[2], *given = two;                                                                 \
        memset(two, FILLER, sizeof two);                                                           \
        fill;                                                                                      \
        EXPECT(is_untouched(two + 1, sizeof *two));                                                \
    } while (0)
#define EXPECT_DEFAULTS_FIT(type) EXPECT_FITS(type, type##_init(given, sizeof *given))

enum { FILLER = 0x5A, MOST = 16 };

static crowd_world *world;

static void expect(int holds, const char *text, int line)
{
    if (holds)
        return;
    fprintf(stderr, "client.c:%d: %s: %s\n", line, text, world ? crowd_error(world) : "");
    exit(EXIT_FAILURE);
}

static int is_untouched(const void *memory, size_t size)
{
    const unsigned char *bytes = memory;
    while (size && bytes[size - 1] == FILLER)
        size--;
    return size == 0;
}

static void defs_keep_their_sizes(void)
{
    EXPECT_DEFAULTS_FIT(crowd_agent_def);
    EXPECT_DEFAULTS_FIT(crowd_announcement_def);
    EXPECT_DEFAULTS_FIT(crowd_counter_def);
    EXPECT_DEFAULTS_FIT(crowd_ground_def);
    EXPECT_DEFAULTS_FIT(crowd_nlw_def);
    EXPECT_DEFAULTS_FIT(crowd_place_def);
    EXPECT_DEFAULTS_FIT(crowd_provocation_def);
    EXPECT_DEFAULTS_FIT(crowd_queue_def);
    EXPECT_DEFAULTS_FIT(crowd_sign_def);
    EXPECT_DEFAULTS_FIT(crowd_stimulus_def);
    EXPECT_DEFAULTS_FIT(crowd_viewer_def);
    EXPECT_DEFAULTS_FIT(crowd_world_def);
}

static crowd_area_id add_area(const char *wkt)
{
    crowd_area_def def = crowd_area_def_default();
    def.text = wkt;
    crowd_area_id id;
    CALL(crowd_add_area(world, &def, &id));
    return id;
}

static void build_a_hall_with_a_gallery(void)
{
    const crowd_floor floors[] = {{add_area("POLYGON ((0 0, 30 0, 30 20, 0 20, 0 0))"), 0},
                                  {add_area("POLYGON ((16 0, 30 0, 30 20, 16 20, 16 0))"), 3}};
    const crowd_stair stair = {{10, 10, 0}, {16, 10, 3}, 2, CROWD_GROUND_STAIR};
    crowd_ground_def ground = crowd_ground_def_default();
    ground.floors = floors;
    ground.floor_count = 2;
    ground.stairs = &stair;
    ground.stair_count = 1;
    CALL(crowd_set_ground(world, &ground));

    crowd_vec3 corners[MOST];
    uint32_t count;
    CALL(crowd_find_path(world, &(crowd_vec3){20, 4, 3}, &(crowd_vec3){20, 4, 0}, CROWD_AUTO,
                         corners, MOST, &count));
    EXPECT(count > 2 && count <= MOST && corners[count - 1].z < 1);
}

static void someone_is_counted_on_the_way_out(void)
{
    crowd_world_def world_def = crowd_world_def_default();
    world_def.even_frames = 1;
    CALL(crowd_world_create(&world_def, &world));
    build_a_hall_with_a_gallery();
    crowd_counter_def line = crowd_counter_def_default();
    line.from = (crowd_vec3){5, 0, 0};
    line.to = (crowd_vec3){5, 20, 0};
    line.name = "hall";
    CALL(crowd_add_counter(world, &line, NULL));

    crowd_agent_def visitor = crowd_agent_def_default();
    visitor.position = (crowd_vec3){20, 10, 3};
    visitor.mobility = CROWD_MOBILITY_SLOW;
    visitor.exit = add_area("POLYGON ((0 8, 1 8, 1 12, 0 12, 0 8))");
    CALL(crowd_name_area(world, visitor.exit, "door"));
    CALL(crowd_spawn_agent(world, &visitor, NULL));
    CALL(crowd_branch(world, 5));
    CALL(crowd_step(world, 120));

    crowd_count counted;
    uint32_t count;
    CALL(crowd_list_counts(world, &counted, sizeof counted, 1, &count));
    EXPECT(count == 1 && counted.backward == 1 && counted.forward == 0);
    CALL(crowd_list_exits(world, &counted, sizeof counted, 1, &count));
    EXPECT(count == 1 && counted.forward == 1 && strcmp(counted.name, "door") == 0);
    crowd_clearance clearance = {.size = sizeof clearance};
    CALL(crowd_get_clearance(world, &clearance));
    EXPECT(clearance.left == 1 && clearance.clear_time == counted.first_time);
    EXPECT_FITS(crowd_count, CALL(crowd_list_counts(world, given, sizeof *given, 1, &count)));
    CALL(crowd_world_destroy(world));
}

static crowd_squad_info the_squad(void)
{
    crowd_squad_info squad = {.size = sizeof squad};
    CALL(crowd_get_squad(world, 1, &squad));
    return squad;
}

static void expect_the_scenario_at_12_s(void)
{
    crowd_world_info info = {.size = sizeof info};
    CALL(crowd_get_info(world, &info));
    EXPECT(info.ticks == 240 && info.longitude > 24.9 && info.latitude > 60.1);
    EXPECT(the_squad().task == CROWD_SQUAD_TASK_SEPARATE);
    EXPECT(strcmp(crowd_name(world, CROWD_NAMES_FORCE, the_squad().force), "city") == 0);

    crowd_ground_def ground = crowd_ground_def_default();
    CALL(crowd_get_ground(world, &ground));
    EXPECT(ground.floor_count == 2 && ground.floors[1].is_low && ground.stair_count == 1);
    EXPECT(ground.link_count == 1 && ground.links[0].kind == CROWD_GROUND_LIFT);

    crowd_count counts[MOST];
    uint32_t count, rivals[MOST];
    CALL(crowd_list_counts(world, counts, sizeof *counts, MOST, &count));
    EXPECT(count == 2 && strcmp(counts[1].name, "forum") == 0 && counts[1].most >= 16);
    CALL(crowd_list_rivals(world, 1, rivals, MOST, &count));
    EXPECT(count == 1 && strcmp(crowd_name(world, CROWD_NAMES_CROWD, rivals[0]), "away") == 0);
    crowd_viewer_def viewer = crowd_viewer_def_default();
    CALL(crowd_list_viewers(world, &viewer, sizeof viewer, 1, &count));
    EXPECT(count == 1 && strcmp(crowd_name(world, CROWD_NAMES_CROWD, viewer.crowd), "player") == 0);

    crowd_place_id places[MOST];
    crowd_place_def place = crowd_place_def_default();
    CALL(crowd_list_places(world, places, MOST, &count));
    EXPECT(count == 2);
    CALL(crowd_get_place(world, places[1], &place));
    EXPECT(strcmp(crowd_name(world, CROWD_NAMES_PLACE, place.kind), "fountain") == 0);
}

static void expect_it_to_play_on(void)
{
    CALL(crowd_shift_origin(world, &(crowd_vec2){60, 30}));
    CALL(crowd_change_model(world, "{\"stimuli\": {\"siren\": {\"reach\": 40}}}"));
    CALL(crowd_step(world, 4));
    EXPECT(the_squad().task == CROWD_SQUAD_TASK_TALK);
    CALL(crowd_world_destroy(world));
    world = NULL;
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
    expect_it_to_play_on();
}

static void the_snapshot_opens(const char *folder)
{
    static char bytes[1 << 20];
    char path[4096];
    snprintf(path, sizeof path, "%s/world.snapshot", folder);
    FILE *file = fopen(path, "rb");
    EXPECT(file != NULL);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    crowd_world_def def = crowd_world_def_default();
    CALL(crowd_world_create(&def, &world));
    CALL(crowd_restore(world, bytes, size));
    expect_the_scenario_at_12_s();
    expect_it_to_play_on();
}

int main(int count, char **arguments)
{
    EXPECT(count == 2 && CROWD_VERSION / 100 == 101 && crowd_version() >= CROWD_VERSION);
    defs_keep_their_sizes();
    someone_is_counted_on_the_way_out();
    the_scenario_runs(arguments[1]);
    the_snapshot_opens(arguments[1]);
    return EXIT_SUCCESS;
}
