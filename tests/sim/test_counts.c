/* Counting lines and areas, exits and the time to clear, against counts made from outside. */
#include "support/support.h"

enum { PEOPLE = 80, MOST = 8 };

static const char hall[] = JSON({
    "crowdsim" : 1,
    "walkable" : {"box" : [ 0, 0, 30, 10 ]},
    "crowds" : [
        {
            "name" : "east",
            "role" : "walker",
            "count" : 50,
            "area" : {"box" : [ 2, 0, 10, 10 ]},
            "exit" : {"box" : [ 29, 0, 30, 10 ], "name" : "gate"}
        },
        {
            "name" : "west",
            "role" : "walker",
            "count" : 30,
            "area" : {"box" : [ 20, 0, 28, 10 ]},
            "exit" : "MULTIPOLYGON (((0 0, 1 0, 1 2, 0 2, 0 0)), ((0 8, 1 8, 1 10, 0 10, 0 8)))"
        }
    ],
    "counters" : [
        {"name" : "middle", "from" : [ 15, 0 ], "to" : [ 15, 10 ]},
        {"name" : "edge", "from" : [ 29, 0 ], "to" : [ 29, 10 ]},
        {"name" : "start", "area" : {"box" : [ 1.5, -1, 11, 11 ]}}
    ]
});

static crowd_count count_at(crowd_world *world, uint32_t index)
{
    crowd_count all[MOST];
    uint32_t count;
    assert_ok(world, crowd_list_counts(world, all, sizeof *all, MOST, &count));
    assert_true(index < count);
    return all[index];
}

static crowd_clearance clearance_of(crowd_world *world)
{
    crowd_clearance found = {sizeof found};
    assert_ok(world, crowd_get_clearance(world, &found));
    return found;
}

TEST(everyone_is_counted_once_at_a_line_and_at_their_exit)
{
    const char *const details[] = {"crowds.0.detail=full", "crowds.0.detail=dormant"};
    for (int i = 0; i < 2; i++) {
        crowd_world *world = LOAD(hall, details[i]);
        assert_int_equal(count_at(world, 2).present, 50);
        double last = 0;
        for (uint64_t gone = 0; gone < PEOPLE && info_of(world).time < 120;) {
            assert_true(clearance_of(world).clear_time == CROWD_NEVER);
            step(world, 0.05);
            last = info_of(world).exited > gone ? info_of(world).time : last;
            gone = info_of(world).exited;
        }
        step(world, 1);
        assert_true(clearance_of(world).clear_time == last);
        assert_int_equal(count_at(world, 0).forward - count_at(world, 0).backward, 50 - 30);
        assert_between((double)count_at(world, 0).backward, 30, 33);
        assert_int_equal(count_at(world, 1).forward, 50);
        assert_int_equal(count_at(world, 2).present, 0);
        assert_between((double)count_at(world, 2).forward, PEOPLE, PEOPLE + 5);

        crowd_count exits[MOST];
        uint32_t count;
        assert_ok(world, crowd_list_exits(world, exits, sizeof *exits, MOST, &count));
        assert_int_equal(count, 3);
        assert_string_equal(exits[0].name, "gate");
        assert_string_equal(exits[1].name, "exit at (0.5, 1)");
        assert_int_equal(exits[0].forward, 50);
        assert_true(exits[1].forward > 5 && exits[2].forward > 5);
        assert_int_equal(exits[1].forward + exits[2].forward, 30);
        crowd_world_destroy(world);
    }
}

TEST(any_line_and_area_agree_with_a_count_from_positions_and_change_nothing)
{
    for (uint64_t seed = 1; seed <= 6; seed++) {
        uint64_t dice = seed;
        crowd_world *world = LOAD(hall, "counters=null"), *plain = LOAD(hall, "counters=null");
        step(world, 1);
        step(plain, 1);
        float x = draw_between(&dice, -4, 4), radius = draw_between(&dice, 1, 4);
        crowd_area_def circle = crowd_area_def_default();
        circle.radius = radius;
        crowd_counter_def line = crowd_counter_def_default(), disc = line;
        crowd_vec3 middle = position_of(world, 1);
        middle.x += 4;
        circle.centre = (crowd_vec2){middle.x + x, middle.y};
        line.from = (crowd_vec3){middle.x + x, -100, 0};
        line.to = (crowd_vec3){middle.x + x, 100, 0};
        line.name = "line";
        disc.name = "disc";
        assert_ok(world, crowd_add_area(world, &circle, &disc.area));
        assert_ok(world, crowd_add_counter(world, &line, NULL));
        assert_ok(world, crowd_add_counter(world, &disc, NULL));
        int64_t beyond_at_first = 0;
        for (int second = 0; second < 10; second++) {
            int64_t beyond = 0, surely_in = 0, maybe_in = 0;
            for (crowd_agent_id id = 1; id <= PEOPLE; id++) {
                crowd_vec3 p = position_of(world, id);
                float from_centre = apart(p, (crowd_vec3){circle.centre.x, circle.centre.y, 0});
                beyond += p.x >= line.from.x;
                surely_in += from_centre < 0.99F * radius;
                maybe_in += from_centre <= radius;
                assert_true(apart(p, position_of(plain, id)) == 0);
            }
            beyond_at_first = second ? beyond_at_first : beyond;
            crowd_count crossed = count_at(world, 0);
            assert_true((int64_t)(crossed.forward - crossed.backward) == beyond - beyond_at_first);
            assert_between(count_at(world, 1).present, (double)surely_in, (double)maybe_in);
            step(world, 1);
            step(plain, 1);
        }
        crowd_world_destroy(world);
        crowd_world_destroy(plain);
    }
}

TEST(one_whom_the_host_moves_is_counted_but_not_one_whom_it_teleports)
{
    crowd_world *world = LOAD(hall, "crowds.0.moved_by=host", "crowds.1.count=0");
    crowd_vec3 p = count_at(world, 0).from;
    const float xs[] = {-0.1F, 0.1F, -8, -0.1F, 0, 0.1F};
    for (size_t i = 0; i < sizeof xs / sizeof *xs; i++) {
        set_field(world, 1, CROWD_FIELD_POSITION, CROWD_TYPE_VEC3,
                  &(crowd_vec3){p.x + xs[i], p.y + 5, 0});
        step(world, 0.05);
    }
    assert_int_equal(count_at(world, 0).forward, 2);
    assert_int_equal(count_at(world, 0).backward, 0);
    crowd_world_destroy(world);
}

TEST(a_place_is_not_clear_while_anyone_is_left_or_still_to_come)
{
    crowd_world *world = LOAD(hall, "crowds.1.rate=10", "crowds.1.start=60");
    step(world, 59);
    assert_int_equal(clearance_of(world).left, 50);
    assert_int_equal(clearance_of(world).to_come, 30);
    assert_true(clearance_of(world).clear_time == CROWD_NEVER);
    crowd_world_destroy(world);

    world = LOAD(hall, "crowds.1.exit=null");
    set_field(world, 1, CROWD_FIELD_HEALTH, CROWD_TYPE_U8, &(uint8_t){CROWD_HEALTH_IMMOBILE});
    step(world, 59);
    assert_int_equal(clearance_of(world).remaining, 1);
    assert_true(clearance_of(world).clear_time == CROWD_NEVER);
    crowd_world_destroy(world);
}

TEST(counts_go_on_through_a_shift_of_origin)
{
    crowd_world *world = load(hall);
    step(world, 22);
    assert_ok(world, crowd_shift_origin(world, &(crowd_vec2){64, 2}));
    step(world, 60);
    crowd_count exits[MOST];
    uint32_t count;
    assert_ok(world, crowd_list_exits(world, exits, sizeof *exits, MOST, &count));
    assert_string_equal(exits[0].name, "gate");
    assert_int_equal(exits[0].forward + exits[1].forward + exits[2].forward, PEOPLE);
    assert_int_equal(count_at(world, 1).forward, 50);
    assert_int_equal(clearance_of(world).left, PEOPLE);
    assert_int_equal(crowd_remove_area(world, count_at(world, 2).area), CROWD_ERROR_ARGUMENT);
    crowd_world_destroy(world);
}

RUN_TESTS(CASE(everyone_is_counted_once_at_a_line_and_at_their_exit),
          CASE(any_line_and_area_agree_with_a_count_from_positions_and_change_nothing),
          CASE(one_whom_the_host_moves_is_counted_but_not_one_whom_it_teleports),
          CASE(a_place_is_not_clear_while_anyone_is_left_or_still_to_come),
          CASE(counts_go_on_through_a_shift_of_origin))
