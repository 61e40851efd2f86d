/* Blows, postures, and those on the ground. */
#include "body/throng.h"

#include <stdio.h>

/* Of one agent's changes of posture since the last call, with whoever else had a part in each. */
static const char *postures_of(crowd_world *world, crowd_agent_id id)
{
    static char text[256];
    size_t length = 0;
    text[0] = 0;
    crowd_event e;
    for (uint32_t count; crowd_poll_events(world, &e, sizeof e, 1, &count) == CROWD_OK && count;)
        if (e.agent == id && e.kind >= CROWD_EVENT_STUMBLE && e.kind <= CROWD_EVENT_STAND &&
            length < 200)
            length +=
                (size_t)snprintf(text + length, sizeof text - length, "%s%s ",
                                 crowd_name(world, CROWD_NAMES_EVENT, e.kind), e.other ? "+" : "");
    return text;
}

static crowd_world *open_ground(void)
{
    return LOAD(JSON({"crowdsim" : 1}), "model.body.falls.injury=0");
}

TEST(by_its_force_a_blow_is_shrugged_off_or_staggers_or_fells_anyone)
{
    static const uint32_t roles[] = {CROWD_ROLE_WALKER,  CROWD_ROLE_DEMONSTRATOR,
                                     CROWD_ROLE_OFFICER, CROWD_ROLE_CIVILIAN,
                                     CROWD_ROLE_SEEKER,  CROWD_ROLE_ACTOR};
    static const struct {
        float impulse;
        const char *story;
    } blows[] = {{30, ""},
                 {80, "stumble stand "},
                 {220, "stumble fall rise stand "},
                 {900, "stumble fall rise stand "}};
    for (size_t i = 0; i < sizeof roles / sizeof *roles; i++)
        for (size_t k = 0; k < sizeof blows / sizeof *blows; k++) {
            crowd_world *world = open_ground();
            crowd_agent_id id = stand_at(world, roles[i], 0, 0);
            push(world, id, 0, blows[k].impulse);
            step(world, 7);
            assert_string_equal(postures_of(world, id), blows[k].story);
            assert_true(outcome_of(world, "falls") == (k >= 2));
            crowd_world_destroy(world);
        }
}

TEST(no_blow_throws_anyone_through_a_wall)
{
    uint64_t seed = 9;
    crowd_world *world = load(JSON({
        "crowdsim" : 1,
        "walkable" : {"box" : [ 0, 0, 9, 3 ]},
        "obstacles" : [ {"box" : [ 3, 0, 3.05, 3 ]} ]
    }));
    for (int i = 0; i < 6; i++)
        stand_at(world, CROWD_ROLE_WALKER, 0.4F + 0.4F * (float)i, 1.5F);
    for (int tick = 0; tick < 600; tick++) {
        crowd_agent_id id = 1 + draw_below(&seed, 6);
        float most = tick % 2 ? 100 : 10000;
        if (tick % 7 == 0)
            push(world, id, draw_between(&seed, -most, most), draw_between(&seed, -most, most));
        step(world, TICK);
        assert_between(position_of(world, id).x, 0.1, 2.9);
        assert_between(position_of(world, id).y, 0.1, 2.9);
    }
    assert_int_equal(crowd_push(world, NULL, &(crowd_vec2){NAN, 0}), CROWD_ERROR_ARGUMENT);
    assert_contains(crowd_error(world), "the impulse's x");
    assert_int_equal(crowd_push(world, NULL, NULL), CROWD_ERROR_ARGUMENT);
    crowd_world_destroy(world);
}

TEST(someone_at_hand_helps_the_fallen_up_sooner_and_both_go_on)
{
    double seconds[2];
    for (int has_helper = 0; has_helper < 2; has_helper++) {
        crowd_world *world = LOAD(JSON({"crowdsim" : 1}), "model.body.falls.sliding=1000");
        crowd_agent_id id = stand_at(world, CROWD_ROLE_WALKER, 0, 0);
        crowd_agent_id other = stand_at(world, CROWD_ROLE_WALKER, 0, has_helper ? 0.6F : 6);
        push(world, id, 400, 0);
        set_field(world, id, CROWD_FIELD_GOAL, CROWD_TYPE_VEC3, &(crowd_vec3){9, 0, 0});
        while (u8_of(world, id, CROWD_FIELD_POSTURE) == CROWD_POSTURE_FALLEN &&
               info_of(world).time < 9)
            step(world, TICK);
        seconds[has_helper] = info_of(world).time;
        assert_between(position_of(world, id).x, 0, 0.01);
        assert_string_equal(
            crowd_name(world, CROWD_NAMES_ACTIVITY, u8_of(world, other, CROWD_FIELD_ACTIVITY)),
            has_helper ? "helping_up" : "idle");
        set_field(world, other, CROWD_FIELD_GOAL, CROWD_TYPE_VEC3, &(crowd_vec3){0, 9, 0});
        step(world, 12);
        assert_string_equal(postures_of(world, id),
                            has_helper ? "stumble fall rise+ stand " : "stumble fall rise stand ");
        assert_near(position_of(world, id).x, 9, 0.2);
        assert_near(position_of(world, other).y, 9, 0.2);
        crowd_world_destroy(world);
    }
    assert_true(seconds[1] < seconds[0] - 0.5);
}

TEST(the_calm_step_over_a_body_in_a_passage_and_the_panicking_trip_and_trample)
{
    for (int is_panic = 0; is_panic < 2; is_panic++) {
        crowd_world *world = LOAD(
            JSON({
                "crowdsim" : 1,
                "walkable" : {"box" : [ -40, 0, 9, 0.7 ]},
                "model" : {"transitions" : {"panic_passes" : {"enabled" : false}}},
                "crowds" : [
                    {"name" : "hurt", "role" : "walker", "positions" : [[ 0, 0.35 ]], "injury" : 1},
                    {
                        "name" : "all",
                        "role" : "demonstrator",
                        "tree" : "walker",
                        "count" : 30,
                        "area" : {"box" : [ -39, 0, -1, 0.7 ]},
                        "exit" : {"box" : [ 8, 0, 9, 0.7 ]}
                    }
                ]
            }),
            is_panic ? "crowds.1.emotion=panic" : "crowds.1.role=walker",
            "model.body.crush.trampling=0.2");
        assert_int_equal(u8_of(world, 1, CROWD_FIELD_POSTURE), CROWD_POSTURE_FALLEN);
        run_until_exited(world, is_panic ? 20 : 30, 200);
        assert_int_equal(outcome_of(world, "falls") > 1, is_panic);
        assert_int_equal(u8_of(world, 1, CROWD_FIELD_HEALTH) == CROWD_HEALTH_DEAD, is_panic);
        assert_int_equal(outcome_of(world, "killed_by_trampling") > 0, is_panic);
        crowd_world_destroy(world);
    }
}

static double felled_by(const char *timeline)
{
    crowd_world *world = LOAD(JSON({
                                  "crowdsim" : 1,
                                  "crowds" : [ {
                                      "name" : "all",
                                      "role" : "walker",
                                      "count" : 60,
                                      "area" : {"box" : [ 6, -1.5, 26, 1.5 ]}
                                  } ]
                              }),
                              timeline);
    step(world, 4);
    double falls = outcome_of(world, "falls");
    crowd_world_destroy(world);
    return falls;
}

TEST(a_jet_a_blast_and_a_timeline_all_knock_people_down)
{
    assert_between(felled_by("timeline=" JSON([ {
                       "at" : 1,
                       "do" : "deploy",
                       "nlw" : "water_cannon",
                       "position" : [ 0, 0 ],
                       "target" : [ 9, 0 ],
                       "impulse" : 200
                   } ])),
                   10, 60);
    assert_between(felled_by("timeline=" JSON([ {
                       "at" : 1,
                       "do" : "incident",
                       "kind" : "explosion",
                       "position" : [ 16, 0 ],
                       "lethal_radius" : 3
                   } ])),
                   5, 40);
    assert_between(
        felled_by("timeline=" JSON([
            {"at" : 1, "do" : "push", "crowd" : "all", "agents" : [4], "impulse" : [ 0, 400 ]}
        ])),
        1, 1);
}

TEST(a_blow_that_staggers_people_on_the_level_fells_them_on_a_stair)
{
    for (int is_on_stair = 0; is_on_stair < 2; is_on_stair++) {
        crowd_world *world = load(JSON({
            "crowdsim" : 1,
            "floors" : [
                {"name" : "a", "z" : 0, "walkable" : {"box" : [ -30, 0, 0, 9 ]}},
                {"name" : "b", "z" : 6, "walkable" : {"box" : [ 12, 0, 20, 9 ]}}
            ],
            "stairs" : [ {"from" : [ 0, 4.5, 0 ], "to" : [ 12, 4.5, 6 ], "width" : 9} ],
            "crowds" : [ {
                "name" : "all",
                "role" : "walker",
                "count" : 12,
                "area" : {"box" : [ -6, 0, -4, 9 ]},
                "goal" : [ 18, 4.5, 6 ]
            } ]
        }));
        step(world, is_on_stair ? 10 : 1);
        assert_ok(world, crowd_push(world, NULL, &(crowd_vec2){-125, 0}));
        step(world, 1.2);
        assert_between(outcome_of(world, "falls"), is_on_stair ? 10 : 0, is_on_stair ? 12 : 0);
        crowd_world_destroy(world);
    }
}

RUN_TESTS(CASE(by_its_force_a_blow_is_shrugged_off_or_staggers_or_fells_anyone),
          CASE(no_blow_throws_anyone_through_a_wall),
          CASE(someone_at_hand_helps_the_fallen_up_sooner_and_both_go_on),
          CASE(the_calm_step_over_a_body_in_a_passage_and_the_panicking_trip_and_trample),
          CASE(a_jet_a_blast_and_a_timeline_all_knock_people_down),
          CASE(a_blow_that_staggers_people_on_the_level_fells_them_on_a_stair))
