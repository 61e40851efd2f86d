/* Crowds of one scenario that share a map, or the ground that they start on. */
#include "support/support.h"

#include <stdio.h>

enum { CROWDS = 12, MOST_PEOPLE = 40 * CROWDS };

static void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static crowd_area_id roam_of(crowd_world *world, crowd_agent_id id)
{
    crowd_area_id area;
    get_field(world, id, CROWD_FIELD_ROAM, CROWD_TYPE_U32, &area);
    return area;
}

static uint32_t count_areas(crowd_world *world)
{
    uint32_t count = 0;
    for (uint32_t generation = 0; generation < 4; generation++) {
        for (uint32_t place = 1; place < 8; place++) {
            crowd_area_def def = crowd_area_def_default();
            count += crowd_get_area(world, generation << 20 | place, &def) == CROWD_OK;
        }
    }
    return count;
}

static const char on_two_maps[] = JSON({
    "crowdsim" : 1,
    "crowds" : [
        {"name" : "a", "role" : "walker", "count" : 1, "area" : {"file" : "shared_west.wkt"}},
        {"name" : "b", "role" : "walker", "count" : 1, "area" : {"file" : "shared_east.wkt"}},
        {"name" : "c", "role" : "walker", "count" : 1, "area" : {"file" : "shared_west.wkt"}}
    ]
});

TEST(a_file_gives_one_area_which_stays_only_if_it_is_used)
{
    write_file("shared_west.wkt", "POLYGON ((-9 0, -1 0, -1 9, -9 9))");
    write_file("shared_east.wkt", "POLYGON ((1 0, 9 0, 9 9, 1 9))");
    crowd_world *placed = load(on_two_maps);
    crowd_world *roaming = LOAD(on_two_maps, "crowds.b.roam.file=shared_west.wkt",
                                "crowds.c.roam.file=shared_west.wkt");
    assert_int_equal(remove("shared_west.wkt") | remove("shared_east.wkt"), 0);
    for (crowd_agent_id id = 1; id <= 3; id++)
        assert_near(position_of(placed, id).x, id == 2 ? 5 : -5, 4);
    assert_int_equal(count_areas(placed), 0);
    assert_int_equal(count_areas(roaming), 1);
    assert_int_equal(roam_of(roaming, 2), roam_of(roaming, 3));
    step(roaming, 30);
    assert_true(position_of(roaming, 2).x < 0);
    crowd_world_destroy(placed);
    crowd_world_destroy(roaming);
}

TEST(names_that_differ_in_case_are_different_files)
{
    write_file("shared_case.wkt", "POLYGON ((1 0, 9 0, 9 9, 1 9))");
    write_file("shared_CASE.wkt", "POLYGON ((1 0, 9 0, 9 9, 1 9))");
    crowd_world *world = load(JSON({
        "crowdsim" : 1,
        "crowds" : [ {
            "name" : "a",
            "role" : "walker",
            "count" : 1,
            "area" : {"file" : "shared_CASE.wkt"},
            "roam" : {"file" : "shared_case.wkt"},
            "exit" : {"file" : "shared_CASE.wkt"}
        } ]
    }));
    (void)remove("shared_CASE.wkt");
    (void)remove("shared_case.wkt");
    assert_int_equal(count_areas(world), 2);
    crowd_world_destroy(world);
}

/* Boxes that overlap, with room to spare, for people of many sizes. */
static const char *draw_crowds(uint64_t *seed)
{
    static char text[200 * CROWDS];
    char *end = text + sprintf(text, "{\"crowdsim\": 1, \"crowds\": [");
    for (uint32_t i = 0; i < CROWDS; i++) {
        uint32_t x = draw_below(seed, 20), y = draw_below(seed, 20);
        end +=
            sprintf(end,
                    "{\"name\": \"c%u\", \"role\": \"walker\", \"count\": %u, \"radius\": 0.%02u,"
                    " \"area\": {\"box\": [%u, %u, %u, %u]}},",
                    i, 1 + draw_below(seed, MOST_PEOPLE / CROWDS), 3 + draw_below(seed, 50), x, y,
                    x + 40, y + 40);
    }
    sprintf(end, "]}");
    return text;
}

TEST(each_crowd_keeps_clear_of_all_before_it)
{
    static crowd_vec3 positions[MOST_PEOPLE];
    static float radii[MOST_PEOPLE];
    uint64_t seed = 1;
    for (int round = 0; round < 10; round++) {
        crowd_world *world = load(draw_crowds(&seed));
        uint32_t count =
            get_column(world, CROWD_FIELD_POSITION, CROWD_TYPE_VEC3, positions, MOST_PEOPLE);
        get_column(world, CROWD_FIELD_RADIUS, CROWD_TYPE_F32, radii, MOST_PEOPLE);
        assert_true(count >= CROWDS);
        for (uint32_t later = 0; later < count; later++)
            for (uint32_t earlier = 0; earlier < later; earlier++)
                assert_between(apart(positions[earlier], positions[later]),
                               2 * radii[later] + 0.199, 100);
        crowd_world_destroy(world);
    }
}

RUN_TESTS(CASE(a_file_gives_one_area_which_stays_only_if_it_is_used),
          CASE(names_that_differ_in_case_are_different_files),
          CASE(each_crowd_keeps_clear_of_all_before_it))
