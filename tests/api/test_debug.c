/* Debug lines, against the ground and the ways that they draw. */
#include "support/stage.h"

/* clang-format off */
static const char room[] = JSON({
    "crowdsim": 1, "walkable": {"box": [0, 0, 20, 10]}, "obstacles": [{"box": [9, 2, 11, 8]}],
    "crowds": [{"name": "a", "role": "civilian", "positions": [[2, 4]], "goal": [18, 4]}]
});
/* clang-format on */

static crowd_debug_line lines[512];

static uint32_t sketch(crowd_world *world, uint32_t kind, double *length)
{
    uint32_t count;
    assert_ok(world, crowd_list_debug_lines(world, kind, NULL, lines, sizeof *lines, LENGTH(lines),
                                            &count));
    *length = 0;
    for (uint32_t i = 0; i < count; i++)
        *length += apart(lines[i].from, lines[i].to);
    return count;
}

TEST(walls_are_drawn_once_each_and_a_route_leads_round_them_to_the_goal)
{
    crowd_world *world = load(room);
    step(world, 1.5);
    double length;
    sketch(world, CROWD_SKETCH_WALL, &length);
    assert_near(length, 60 + 16, 0.01);
    uint32_t count = sketch(world, CROWD_SKETCH_ROUTE, &length);
    assert_between(count, 3, 8);
    assert_near(apart(lines[0].from, position_of(world, 1)), 0, 0.01);
    assert_near(apart(lines[count - 1].to, (crowd_vec3){18, 4, 0}), 0, 0.5);
    for (uint32_t i = 1; i < count; i++)
        assert_true(apart(lines[i].from, lines[i - 1].to) == 0 && lines[i].agent == 1);
    assert_true(sketch(world, CROWD_SKETCH_SIGHT, &length) >= 8);
    assert_refused(world, crowd_list_debug_lines(world, 9, NULL, NULL, sizeof *lines, 0, &count),
                   CROWD_ERROR_ARGUMENT, "route");
    crowd_world_destroy(world);
}

TEST(the_ground_is_drawn_on_every_floor)
{
    crowd_world *world =
        load("{\"crowdsim\": 1, \"floors\": [{\"z\": 0, \"walkable\": {\"box\": [0, 0, 9, 9]}},"
             " {\"z\": 4, \"walkable\": {\"box\": [0, 0, 5, 5]}}]}");
    double length;
    uint32_t upstairs = 0;
    for (uint32_t i = sketch(world, CROWD_SKETCH_GROUND, &length); i--;) {
        upstairs += lines[i].from.z == 4;
        assert_true(lines[i].from.z == 0 || lines[i].from.x <= 5);
    }
    assert_true(upstairs >= 4);
    crowd_world_destroy(world);
}

RUN_TESTS(CASE(the_ground_is_drawn_on_every_floor),
          CASE(walls_are_drawn_once_each_and_a_route_leads_round_them_to_the_goal))
