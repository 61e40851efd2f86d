/* Contact, pushing, compression, and what barriers bear. */
#include "body/throng.h"

#include <stdlib.h>

static float load_on_fence(crowd_world *world)
{
    crowd_nlw_id id;
    uint32_t count;
    crowd_nlw_def def = crowd_nlw_def_default();
    assert_ok(world, crowd_list_nlws(world, &id, 1, &count));
    assert_ok(world, crowd_get_nlw(world, id, &def));
    return def.load;
}

/* Two contacts of 60,000 d^2 / (2 x 0.07) N each, on one line, are a pressure of just that. */
TEST(a_squeeze_reads_as_the_spring_gives_it_and_a_push_from_one_side_as_half)
{
    for (int centimetres = 1; centimetres <= 3; centimetres++) {
        crowd_world *world =
            LOAD(JSON({"crowdsim" : 1}), "model.roles.walker.speed=0",
                 "model.roles.walker.speed_spread=0", "model.roles.walker.radius=0.2");
        float depth = 0.01F * (float)centimetres, force = 60000 * depth * depth / 0.14F;
        for (int i = -1; i <= 1; i++)
            set_field(world, stand_at(world, CROWD_ROLE_WALKER, (float)i * (0.4F - depth), 0),
                      CROWD_FIELD_SPEED, CROWD_TYPE_F32, &(float){0});
        step(world, 2);
        assert_near(f32_of(world, 2, CROWD_FIELD_PRESSURE), force, 5);
        assert_near(f32_of(world, 1, CROWD_FIELD_PRESSURE), force / 2, 5);
        assert_ok(world, crowd_remove_agents(world, (crowd_agent_id[]){1, 3}, 2));
        step(world, 2);
        assert_true(f32_of(world, 2, CROWD_FIELD_PRESSURE) == 0);
        crowd_world_destroy(world);
    }
}

TEST(the_calm_do_not_push_and_the_desperate_do_until_it_hurts)
{
    crowd_world *calm = LOAD(against_fence, "crowds.0.emotion=calm"),
                *desperate = load(against_fence);
    step(calm, 40);
    step(desperate, 40);
    assert_between(load_on_fence(calm), 0, 1000);
    assert_true(outcome_of(calm, "injured") + outcome_of(calm, "falls") == 0);
    assert_int_equal(count_events(calm, CROWD_EVENT_CRY), 0);
    assert_between(load_on_fence(desperate), 2000, 5600);
    assert_between(most_of(desperate, CROWD_FIELD_DENSITY), 6, 10.2);
    assert_between(outcome_of(desperate, "injured_by_compression"), 5, 120);
    assert_true(count_events(desperate, CROWD_EVENT_CRY) > 20);
    crowd_world_destroy(calm);
    crowd_world_destroy(desperate);
}

TEST(a_fence_gives_way_under_more_than_its_strength_and_not_before)
{
    crowd_world *world = LOAD(against_fence, "timeline.0.strength=1500");
    crowd_event event = {0};
    for (uint32_t count = 0; event.kind != CROWD_EVENT_GIVE_WAY;) {
        if (!count) {
            assert_between(load_on_fence(world), 0, 1500);
            assert_between(info_of(world).time, 0, 30);
            step(world, TICK);
        }
        assert_ok(world, crowd_poll_events(world, &event, sizeof event, 1, &count));
    }
    assert_between(event.amount, 1500, 2500);
    step(world, 15);
    assert_true(position_of(world, 1).x > 0 || position_of(world, 2).x > 0);
    crowd_world_destroy(world);
}

/* Hopkins's two points: 1,112 N for about five minutes, and 6,227 N for 15 s. */
TEST(a_steady_squeeze_kills_in_the_time_that_was_measured)
{
    static const struct {
        float newtons, seconds;
    } points[] = {{1112, 300}, {6227, 15}};
    for (size_t k = 0; k < 2; k++) {
        crowd_world *world =
            LOAD(JSON({"crowdsim" : 1}), "model.people.heals_in=0",
                 "model.body.contact.soft_depth=0.001", "model.body.contact.stiffness=200000");
        for (int i = -1; i <= 1; i++) {
            crowd_agent_id id = stand_at(world, CROWD_ROLE_DEMONSTRATOR,
                                         (float)i * (0.3995F - points[k].newtons / 200000), 0);
            set_field(world, id, CROWD_FIELD_SPEED, CROWD_TYPE_F32, &(float){0});
        }
        while (u8_of(world, 2, CROWD_FIELD_HEALTH) != CROWD_HEALTH_DEAD &&
               info_of(world).time < 400)
            step(world, 0.25);
        assert_near(info_of(world).time, points[k].seconds, 0.05 * points[k].seconds);
        assert_true(outcome_of(world, "killed_by_compression") == 1);
        assert_int_equal(u8_of(world, 2, CROWD_FIELD_POSTURE), CROWD_POSTURE_FALLEN);
        crowd_world_destroy(world);
    }
}

TEST(people_who_are_spawned_into_each_other_part_with_none_injured)
{
    uint64_t seed = 3;
    for (int trial = 0; trial < 6; trial++) {
        crowd_world *world = load(JSON({"crowdsim" : 1}));
        float side = draw_between(&seed, 0, 5);
        for (int i = 0; i < 250; i++)
            stand_at(world, trial % 2 ? CROWD_ROLE_WALKER : CROWD_ROLE_CIVILIAN,
                     draw_between(&seed, 0, side), draw_between(&seed, 0, side));
        step(world, 20);
        assert_true(outcome_of(world, "injured") + outcome_of(world, "falls") == 0);
        assert_int_equal(count_closer_than(world, 0.3F), 0);
        crowd_world_destroy(world);
    }
}

TEST(a_player_who_walks_people_into_a_wall_does_not_crush_them)
{
    crowd_world *world = load(JSON({"crowdsim" : 1, "walkable" : {"box" : [ 0, -0.2, 9, 0.2 ]}}));
    for (int i = 0; i < 3; i++)
        stand_at(world, CROWD_ROLE_WALKER, 0.3F + 0.5F * (float)i, 0);
    crowd_agent_id player = stand_at(world, CROWD_ROLE_EXTERNAL, 3, 0);
    float most = 0;
    for (int tick = 0; tick < 1200; tick++) {
        crowd_vec3 p = {fmaxf(3 - 0.05F * (float)tick, 0.9F), 0, 0};
        set_field(world, player, CROWD_FIELD_POSITION, CROWD_TYPE_VEC3, &p);
        step(world, TICK);
        most = fmaxf(most, most_of(world, CROWD_FIELD_PRESSURE));
    }
    assert_true(most > 100);
    assert_true(most_of(world, CROWD_FIELD_INJURY) == 0);
    crowd_world_destroy(world);
}

TEST(a_calm_crowd_that_waits_long_at_a_door_does_not_pack_itself_solid)
{
    crowd_world *world = load(JSON({
        "crowdsim" : 1,
        "walkable" : {"box" : [ 0, 0, 16, 12 ]},
        "obstacles" : [ {"box" : [ 12, 0, 12.3, 5.7 ]}, {"box" : [ 12, 6.3, 12.3, 12 ]} ],
        "crowds" : [ {
            "name" : "all",
            "role" : "walker",
            "count" : 400,
            "area" : {"box" : [ 0, 0, 12, 12 ]},
            "exit" : {"box" : [ 15, 0, 16, 12 ]}
        } ]
    }));
    step(world, 150);
    assert_between(most_of(world, CROWD_FIELD_DENSITY), 4, 6);
    assert_true(outcome_of(world, "injured") + outcome_of(world, "falls") == 0);
    crowd_world_destroy(world);
}

TEST(nobody_is_hurt_by_a_lift_an_escalator_or_a_slow_turnstile)
{
    static const char storeys[] = JSON({
        "crowdsim" : 1,
        "floors" : [
            {"z" : 0, "walkable" : {"box" : [ 0, 0, 30, 20 ]}},
            {"z" : 3.4, "walkable" : {"box" : [ 16, 0, 30, 20 ]}, "low" : true}
        ],
        "crowds" : [ {
            "name" : "all",
            "role" : "walker",
            "count" : 150,
            "area" : {"box" : [ 18, 1, 29, 19 ], "z" : 3.4},
            "exit" : {"box" : [ 0, 8, 1, 12 ], "z" : 0}
        } ]
    });
    crowd_world *worlds[] = {
        LOAD(storeys, "crowds.0.count=40",
             "links=" JSON([ {"from" : [ 20, 10, 3.4 ], "to" : [ 20, 10, 0 ], "kind" : "lift"} ])),
        LOAD(storeys, "stairs=" JSON([ {
                 "from" : [ 16, 10, 3.4 ],
                 "to" : [ 10, 10, 0 ],
                 "width" : 1.2,
                 "kind" : "escalator"
             } ])),
        LOAD(storeys, "crowds.0.count=300",
             "stairs=" JSON([ {"from" : [ 16, 10, 3.4 ], "to" : [ 10, 10, 0 ], "width" : 1.2} ]),
             "flow_caps=" JSON(
                 [ {"from" : [ 16.2, 9, 3.4 ], "to" : [ 16.2, 11, 3.4 ], "flow" : 0.3} ]))};
    for (int i = 0; i < 3; i++) {
        step(worlds[i], 90);
        assert_true(count_events(worlds[i], CROWD_EVENT_EXITED) > 10);
        assert_true(most_of(worlds[i], CROWD_FIELD_INJURY) < 0.01F);
        assert_true(outcome_of(worlds[i], "injured") == 0);
        crowd_world_destroy(worlds[i]);
    }
}

TEST(a_packed_crowd_takes_up_what_room_there_is_and_then_is_still)
{
    for (int has_hole = 0; has_hole < 2; has_hole++) {
        crowd_world *world =
            load(JSON({"crowdsim" : 1, "walkable" : {"box" : [ 0, 0, 5.2, 5.2 ]}}));
        crowd_vec3 middle = {2.6F, 2.6F, 0};
        for (int row = 0; row < 14; row++)
            for (int file = 0; file < 14; file++) {
                crowd_vec3 p = {0.195F + 0.37F * (float)file, 0.195F + 0.37F * (float)row, 0};
                if (!has_hole || apart(p, middle) > 0.7F)
                    stand_at(world, CROWD_ROLE_WALKER, p.x, p.y);
            }
        step(world, 30);
        for (int tick = 0; tick < 100; tick++) {
            step(world, TICK);
            assert_true(fastest(world) == 0);
        }
        float nearest = INFINITY;
        for (crowd_agent_id id = 1; id <= info_of(world).agents; id++)
            nearest = fminf(nearest, apart(position_of(world, id), middle));
        assert_between(nearest, 0, 0.7);
        crowd_world_destroy(world);
    }
}

TEST(one_who_hears_cries_ahead_holds_back_and_goes_on_when_they_are_over)
{
    crowd_world *world = LOAD(against_fence, "model.rules.sees_runners=null");
    step(world, 20);
    crowd_agent_id late = stand_at(world, CROWD_ROLE_LEADER, -19, 1.5F);
    set_field(world, late, CROWD_FIELD_GOAL, CROWD_TYPE_VEC3, &(crowd_vec3){18, 1.5F, 0});
    step(world, 15);
    assert_string_equal(
        crowd_name(world, CROWD_NAMES_ACTIVITY, u8_of(world, late, CROWD_FIELD_ACTIVITY)),
        "holding_back");
    assert_between(position_of(world, late).x, -15, -8);
    for (crowd_agent_id id = 1; id < late; id++)
        assert_ok(world, crowd_remove_agent(world, id));
    step(world, 30);
    assert_true(position_of(world, late).x > -5);
    crowd_world_destroy(world);
}

static uint64_t hash_of_crush(crowd_world_def def, bool is_restored)
{
    crowd_world *world = load_with(
        def, against_fence,
        (const char *const[]){"crowds.0.count=1100", "walkable={\"box\":[-20,0,20,30]}",
                              "crowds.0.area={\"box\":[-12,0,-0.5,30]}", "timeline.0.target=[0,30]",
                              "model.body.falls.swept_chance=2", NULL});
    step(world, 9);
    size_t size;
    assert_ok(world, crowd_save(world, NULL, 0, &size));
    void *bytes = malloc(size);
    assert_ok(world, crowd_save(world, bytes, size, &size));
    if (is_restored)
        assert_ok(world, crowd_restore(world, bytes, size));
    free(bytes);
    step(world, 2);
    assert_true(outcome_of(world, "falls") > 3);
    uint64_t hash = hash_of(world);
    crowd_world_destroy(world);
    return hash;
}

TEST(a_crush_has_the_same_bits_on_any_threads_and_kernels_and_through_a_snapshot)
{
    crowd_world_def def = test_world_def();
    uint64_t usual = hash_of_crush(def, false);
    def.threads = POOL_THREADS;
    def.simd = CROWD_SIMD_SCALAR;
    assert_true(hash_of_crush(def, true) == usual);
}

RUN_TESTS(CASE(a_squeeze_reads_as_the_spring_gives_it_and_a_push_from_one_side_as_half),
          CASE(the_calm_do_not_push_and_the_desperate_do_until_it_hurts),
          CASE(a_fence_gives_way_under_more_than_its_strength_and_not_before),
          CASE(a_steady_squeeze_kills_in_the_time_that_was_measured),
          CASE(people_who_are_spawned_into_each_other_part_with_none_injured),
          CASE(a_player_who_walks_people_into_a_wall_does_not_crush_them),
          CASE(a_calm_crowd_that_waits_long_at_a_door_does_not_pack_itself_solid),
          CASE(nobody_is_hurt_by_a_lift_an_escalator_or_a_slow_turnstile),
          CASE(a_packed_crowd_takes_up_what_room_there_is_and_then_is_still),
          CASE(one_who_hears_cries_ahead_holds_back_and_goes_on_when_they_are_over),
          CASE(a_crush_has_the_same_bits_on_any_threads_and_kernels_and_through_a_snapshot))
