/* The frightened find a way out wherever there is one. */
#include "support/support.h"

static const char *const roles[] = {"crowds.0.role=demonstrator", "crowds.0.role=civilian"};
static const char *const seeds[] = {"seed=1", "seed=2", "seed=3", "seed=4"};

static const char alarm_model[] = "model=" JSON({
    "stimuli" : {"alarm" : {"reach" : 300, "duration" : 60}},
    "rules" : {"alarm" : {"when" : "alarm", "towards" : {"risk" : 70}}}
});
static const char alarm_rings[] = "timeline=" JSON(
    [ {"at" : 1, "do" : "stimulus", "stimulus" : "alarm", "position" : [ 30, 15, 0 ]} ]);

TEST(a_way_out_is_taken_though_it_first_leads_deeper_into_the_place_of_danger)
{
    static const char hall[] = JSON({
        "crowdsim" : 1,
        "walkable" : {"box" : [ 0, 0, 60, 30 ]},
        "obstacles" : [ {"box" : [ 0, 21, 8.5, 22 ]} ],
        "crowds" : [ {
            "name" : "a",
            "role" : "civilian",
            "positions" : [ [ 3, 25 ], [ 6, 25 ], [ 15, 25 ] ],
            "exit" : {"box" : [ 0, 6, 1, 10 ]}
        } ]
    });
    for (size_t i = 0; i < sizeof roles / sizeof *roles; i++) {
        crowd_world *world = LOAD(hall, roles[i], alarm_model, alarm_rings);
        step(world, 40);
        assert_int_equal(info_of(world).exited, 3);
        crowd_world_destroy(world);
    }
}

TEST(one_who_is_shoved_past_the_foot_of_a_stair_does_not_circle_under_its_top)
{
    static const char hall[] = JSON({
        "crowdsim" : 1,
        "floors" : [
            {"z" : 0, "walkable" : {"box" : [ 0, 0, 60, 30 ]}},
            {"z" : 4, "walkable" : {"box" : [ 0, 22, 60, 30 ]}, "low" : true}
        ],
        "stairs" : [ {"from" : [ 50, 14, 0 ], "to" : [ 50, 22, 4 ], "width" : 3} ],
        "crowds" : [ {
            "name" : "a",
            "role" : "civilian",
            "count" : 40,
            "area" : {"box" : [ 40, 2, 55, 12 ], "z" : 0},
            "stay" : 2000
        } ]
    });
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++) {
        crowd_world *world = LOAD(hall, seeds[i], alarm_model, alarm_rings,
                                  "model.rules.alarm.at_once={\"risk\":100}");
        step(world, 50);
        for (crowd_agent_id id = 1; id <= 40; id++)
            assert_true(apart(position_of(world, id), (crowd_vec3){51, 22, 0}) > 2);
        crowd_world_destroy(world);
    }
}

TEST(nobody_heaps_up_at_a_cloud_that_covers_the_turn_to_their_exit)
{
    static const char street[] = JSON({
        "crowdsim" : 1,
        "walkable" : {"box" : [ 0, -40, 160, 7 ]},
        "obstacles" : [ {"box" : [ 0, -40, 80, -7 ]}, {"box" : [ 83, -40, 160, -7 ]} ],
        "crowds" : [ {
            "name" : "a",
            "role" : "demonstrator",
            "count" : 150,
            "area" : {"box" : [ 72, -6, 90, 6 ]},
            "goal" : [ 85, 0 ],
            "exit" : [ {"box" : [ 80, -40, 83, -38 ]}, {"box" : [ 0, -7, 2, 7 ]} ]
        } ],
        "timeline" : [ {"at" : 5, "do" : "deploy", "nlw" : "tear_gas", "position" : [ 88, 0 ]} ]
    });
    for (int has_choice = 0; has_choice <= 1; has_choice++) {
        crowd_world *world =
            LOAD(street, has_choice ? "seed=1" : "crowds.0.exit={\"box\":[80,-40,83,-38]}");
        step(world, 90);
        assert_between(outcome_of(world, "crush_seconds"), 0, 5);
        uint32_t in_gas = 0;
        uint8_t exposed[150];
        for (uint32_t i = get_column(world, CROWD_FIELD_EXPOSED, CROWD_TYPE_U8, exposed, 150); i--;)
            in_gas += exposed[i] != 0;
        assert_in_range(in_gas, 0, 2);
        crowd_world_destroy(world);
    }
}

RUN_TESTS(CASE(a_way_out_is_taken_though_it_first_leads_deeper_into_the_place_of_danger),
          CASE(one_who_is_shoved_past_the_foot_of_a_stair_does_not_circle_under_its_top),
          CASE(nobody_heaps_up_at_a_cloud_that_covers_the_turn_to_their_exit))
