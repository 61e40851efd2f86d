/* Gas, flight, and what people do afterwards. */
#include "mind/mind.h"
#include "packs/forces.h"

static const char *const minded[] = {"demonstrator", "civilian", "leader",
                                     "seeker",       "target",   "actor"};

static crowd_world *load_role(const char *scenario, const char *role, uint32_t number)
{
    char as_role[64], seed[32];
    snprintf(as_role, sizeof as_role, "crowds.0.role=%s", role);
    snprintf(seed, sizeof seed, "seed=%u", number + 1);
    return LOAD(scenario, as_role, seed);
}

static uint32_t count_afraid(crowd_world *world)
{
    return count_where(world, CROWD_FIELD_EMOTION, CROWD_EMOTION_FEAR) +
           count_where(world, CROWD_FIELD_EMOTION, CROWD_EMOTION_PANIC);
}

TEST(those_caught_between_two_clouds_in_a_street_go_through_one_and_stay_out)
{
    static const char street[] = JSON({
        "crowdsim" : 1,
        "walkable" : {"box" : [ -5, -70, 5, 70 ]},
        "crowds" : [ {
            "name" : "a",
            "count" : 40,
            "area" : {"box" : [ -5, -6, 5, 6 ]},
            "exit" : {"box" : [ -5, 66, 5, 70 ]}
        } ],
        "timeline" : [
            {"at" : 1, "do" : "deploy", "nlw" : "tear_gas", "position" : [ 0, -9 ]},
            {"at" : 1, "do" : "deploy", "nlw" : "tear_gas", "position" : [ 0, 9 ]}
        ]
    });
    for (uint32_t i = 0; i < LENGTH(minded); i++) {
        crowd_world *world = load_role(street, minded[i], i);
        step(world, 40);
        for (int look = 0; look < 10; look++) {
            step(world, 5);
            if (count_where(world, CROWD_FIELD_EXPOSED, 1) > 2)
                fail_msg("%u of role %s are in the gas at %g s",
                         count_where(world, CROWD_FIELD_EXPOSED, 1), minded[i],
                         info_of(world).time);
        }
        crowd_world_destroy(world);
    }
}

TEST(gas_takes_hold_by_dose_and_clears_and_harms_only_those_who_cannot_get_out)
{
    crowd_world *world = world_with(NULL);
    crowd_agent_def walker = agent_at(CROWD_ROLE_WALKER, 0, 0);
    walker.speed = 1;
    walker.goal = (crowd_vec3){1000, 0, 0};
    crowd_agent_id passing = spawn(world, walker),
                   trapped = spawn(world, pinned_at(CROWD_ROLE_DEMONSTRATOR, 0, 3));
    spawn(world, pinned_at(CROWD_ROLE_OFFICER, -10, 3));
    deploy(world, preset_at(world, "tear_gas", 0, 0));
    step(world, 2);
    assert_near(f32_of(world, trapped, CROWD_FIELD_IN_SIGHT), 2, 0);
    step(world, 8);
    assert_near(f32_of(world, passing, CROWD_FIELD_DOSE), 10.0 / 60, 0.01);
    assert_near(speed_of(world, passing), 1 - 0.4 * 10 / 20, 0.03);
    step(world, 40);
    assert_near(f32_of(world, trapped, CROWD_FIELD_IN_SIGHT), 0, 0);
    assert_near(f32_of(world, trapped, CROWD_FIELD_INJURY), 0, 0);
    float dose = f32_of(world, passing, CROWD_FIELD_DOSE);
    step(world, 240);
    assert_near(f32_of(world, passing, CROWD_FIELD_DOSE), dose / 4, 0.002);
    assert_near(f32_of(world, passing, CROWD_FIELD_INJURY), 0, 0);
    assert_between(f32_of(world, trapped, CROWD_FIELD_INJURY), 0.3, 1);
    assert_near(f32_of(world, 3, CROWD_FIELD_DOSE), 0, 0);
    crowd_world_destroy(world);
}

TEST(an_injury_heals_over_hours_in_one_who_can_walk)
{
    crowd_world *world = world_with(NULL);
    write_f32(world, spawn(world, pinned_at(CROWD_ROLE_WALKER, 0, 0)), CROWD_FIELD_INJURY, 0.5F);
    write_f32(world, spawn(world, pinned_at(CROWD_ROLE_WALKER, 9, 0)), CROWD_FIELD_INJURY, 1);
    step(world, 1440);
    assert_near(f32_of(world, 1, CROWD_FIELD_INJURY), 0.4, 1e-3);
    assert_near(f32_of(world, 2, CROWD_FIELD_INJURY), 1, 0);
    crowd_world_destroy(world);
}

TEST(people_draw_back_from_a_flash_bang_and_keep_off_the_place_for_a_while)
{
    static const char square[] = JSON({
        "crowdsim" : 1,
        "crowds" :
            [ {"name" : "a", "count" : 30, "area" : {"circle" : [ 0, 0, 3 ]}, "goal" : [ 0, 0 ]} ],
        "timeline" : [ {"at" : 0, "do" : "deploy", "nlw" : "flash_bang", "position" : [ 0, 0 ]} ]
    });
    for (uint32_t i = 0; i < LENGTH(minded); i++) {
        crowd_world *world = load_role(square, minded[i], i);
        step(world, 3);
        assert_between(count_afraid(world), 20, 30);
        step(world, 42);
        uint32_t near = 0;
        for (crowd_agent_id id = 1; id <= 30; id++)
            near += distance_from(world, id, 0, 0) < 5;
        if (near > 5)
            fail_msg("%u of role %s are back already", near, minded[i]);
        step(world, 200);
        assert_int_equal(count_afraid(world), 0);
        crowd_world_destroy(world);
    }
}

TEST(someone_goes_to_one_who_collapses_but_never_the_whole_crowd)
{
    static const uint32_t sizes[] = {5, 40, 400};
    for (uint32_t i = 0; i < LENGTH(sizes); i++) {
        uint32_t helped = 0;
        for (uint64_t seed = 1; seed <= 10; seed++) {
            crowd_world *world = forces_with(NULL, seed);
            static crowd_vec3 places[400];
            assert_ok(world,
                      crowd_scatter(world, add_circle(world, 0, 0, 10), 0.2F, sizes[i], places));
            for (uint32_t k = 0; k < sizes[i]; k++)
                spawn(world, agent_at(CROWD_ROLE_CIVILIAN, places[k].x, places[k].y));
            write_u8(world, 1, CROWD_FIELD_HEALTH, CROWD_HEALTH_IMMOBILE);
            step(world, 8);
            helped += count_doing(world, "helping") > 0;
            assert_between(count_doing(world, "helping"), 0, 15);
            crowd_world_destroy(world);
        }
        assert_between(helped, sizes[i] > 5 ? 9 : 7, 10);
    }
}

TEST(witnesses_of_a_ramming_flee_and_later_some_carry_the_hurt_out)
{
    crowd_world *world = load(JSON({
        "crowdsim" : 1,
        "walkable" : {"box" : [ -100, -4, 100, 4 ]},
        "crowds" : [
            {
                "name" : "a",
                "role" : "civilian",
                "count" : 300,
                "area" : {"box" : [ -10, -4, 10, 4 ]}
            },
            {
                "name" : "van",
                "role" : "external",
                "unit" : "vehicle",
                "radius" : 1.5,
                "speed" : 12,
                "positions" : [[ -20, 0 ]],
                "waypoints" : [[ 95, 0 ]]
            }
        ]
    }));
    step(world, 4);
    assert_true(outcome_of(world, "immobile") >= 3);
    assert_true(count_doing(world, "running_away") > 100);
    uint32_t carried = 0;
    for (int look = 0; look < 40; look++) {
        step(world, 5);
        for (crowd_agent_id id = 1; id <= 300; id++) {
            crowd_agent_id bearer;
            get_field(world, id, CROWD_FIELD_HELD_BY, CROWD_TYPE_U64, &bearer);
            carried += bearer && speed_of(world, id) > 0.2F;
        }
    }
    assert_true(carried > 0);
    assert_int_equal(count_doing(world, "running_away"), 0);
    crowd_world_destroy(world);
}

TEST(someone_who_has_fled_goes_back_for_one_of_their_own)
{
    crowd_world *world = town_with(ALL_RUN);
    crowd_agent_def def = agent_at(CROWD_ROLE_CIVILIAN, 20, 0);
    def.group = 1;
    spawn(world, def);
    def.position = (crowd_vec3){0, 15, 0};
    write_f32(world, spawn(world, def), CROWD_FIELD_INJURY, 1);
    explode(world, 0, 0);
    step_until_doing(world, 1, "helping", 40);
    step(world, 45);
    assert_between(distance_from(world, 1, 0, 15), 0, 2);
    crowd_world_destroy(world);
}

TEST(weak_officers_provoke_where_strong_ones_cow)
{
    float arousal[2], risk[2];
    for (int is_strong = 0; is_strong < 2; is_strong++) {
        crowd_world *world = world_with(NULL);
        crowd_agent_def officer = pinned_at(CROWD_ROLE_OFFICER, 5, 0);
        officer.stance = CROWD_STANCE_SHOW_OF_FORCE;
        officer.effectiveness = is_strong ? 1 : 0.1F;
        spawn(world, pinned_at(CROWD_ROLE_DEMONSTRATOR, 0, 0));
        spawn(world, officer);
        step(world, 90);
        arousal[is_strong] = f32_of(world, 1, CROWD_FIELD_AROUSAL);
        risk[is_strong] = f32_of(world, 1, CROWD_FIELD_RISK);
        crowd_world_destroy(world);
    }
    assert_true(arousal[0] > arousal[1] + 10 && risk[1] > risk[0] + 8);
}

static const char yard[] = JSON({
    "crowdsim" : 1,
    "obstacles" : [ {"box" : [ 4, -3, 5, 3 ]} ],
    "crowds" : [
        {"name" : "quarry", "role" : "target", "tree" : "evading_target", "positions" : [[ 6, 5 ]]},
        {"name" : "team", "role" : "seeker", "speed" : 0, "positions" : [[ -8, 0 ]]}
    ]
});

TEST(an_evading_target_hides_behind_a_wall_or_else_slips_away)
{
    crowd_world *walled = load(yard), *open = LOAD(yard, "obstacles=[]");
    step(walled, 15);
    step(open, 15);
    assert_string_equal(activity_of(walled, 1), "hiding");
    crowd_vec3 hidden = position_of(walled, 1);
    assert_true(hidden.x > 5 && fabsf(hidden.y) / (hidden.x + 8) < 3.0F / 12 + 0.02F);
    assert_true(distance_from(open, 1, -8, 0) > 19);
    crowd_world_destroy(walled);
    crowd_world_destroy(open);
}

TEST(a_team_that_spreads_out_leaves_a_target_to_the_nearest)
{
    static const char field[] = JSON({
        "crowdsim" : 1,
        "crowds" : [
            {
                "name" : "team",
                "role" : "seeker",
                "count" : 10,
                "area" : {"box" : [ 30, -5, 55, 5 ]}
            },
            {"name" : "quarry", "role" : "target", "positions" : [[ 0, 0 ]]}
        ]
    });
    crowd_world *clumped = load(field), *spread = LOAD(field, "model.search.spread=2");
    step(clumped, 6);
    step(spread, 6);
    assert_int_equal(count_doing(clumped, "pursuing"), 10);
    assert_between(count_doing(spread, "pursuing"), 2, 5);
    crowd_world_destroy(clumped);
    crowd_world_destroy(spread);
}

/* The most changes of this field that any of the first `count` shows in that time. */
static uint32_t most_changes(crowd_world *world, uint32_t count, uint32_t field, int seconds)
{
    uint8_t before[32] = {0};
    uint32_t changes[32] = {0}, most = 0;
    for (int look = 0; look < 4 * seconds; look++) {
        step(world, 0.25);
        for (uint32_t i = 0; i < count; i++) {
            uint8_t now = u8_of(world, i + 1, field);
            changes[i] += look && now != before[i];
            before[i] = now;
            most = changes[i] > most ? changes[i] : most;
        }
    }
    crowd_world_destroy(world);
    return most;
}

static const char hall[] = JSON({
    "crowdsim" : 1,
    "walkable" : {"box" : [ 0, 0, 20, 12 ]},
    "crowds" : [ {
        "name" : "a",
        "count" : 10,
        "delay" : 500,
        "area" : {"box" : [ 6, 1, 15, 11 ]},
        "exit" : {"box" : [ 19, 5, 20, 7 ]}
    } ],
    "timeline" : [ {"at" : 1, "do" : "deploy", "nlw" : "tear_gas", "position" : [ 9, 6 ]} ]
});

TEST(people_leave_by_their_exit_from_a_room_full_of_gas_or_after_a_scream)
{
    static const char *const frights[] = {
        "timeline.0.radius=13", "timeline.0={\"at\": 1, \"do\": \"stimulus\", \"stimulus\": "
                                "\"scream\", \"position\": [0, 6], \"reach\": 60}"};
    for (uint32_t i = 0; i < 2 * LENGTH(minded); i++) {
        char as_role[64];
        snprintf(as_role, sizeof as_role, "crowds.0.role=%s", minded[i / 2]);
        crowd_world *world = LOAD(hall, as_role, frights[i % 2]);
        step(world, 25);
        if (info_of(world).agents)
            fail_msg("%u of role %s stay after %s", info_of(world).agents, minded[i / 2],
                     frights[i % 2]);
        crowd_world_destroy(world);
    }
}

TEST(nobody_paces_or_twitches_at_a_cloud_that_they_cannot_get_past_or_out_of)
{
    static const char *const scenes[] = {
        JSON({
            "crowdsim" : 1,
            "walkable" : {"box" : [ 0, 0, 150, 6 ]},
            "crowds" : [ {"name" : "a", "positions" : [[ 40, 3 ]], "goal" : [ 140, 3 ]} ],
            "timeline" : [ {"at" : 0, "do" : "deploy", "nlw" : "tear_gas", "position" : [ 70, 3 ]} ]
        }),
        JSON({
            "crowdsim" : 1,
            "walkable" : {"box" : [ 0, 0, 12, 10 ]},
            "crowds" : [ {"name" : "a", "positions" : [[ 9, 5 ]]} ],
            "timeline" : [ {"at" : 0, "do" : "deploy", "nlw" : "tear_gas", "position" : [ 6, 5 ]} ]
        })};
    for (uint32_t i = 0; i < 2 * LENGTH(minded); i++)
        assert_in_range(
            most_changes(load_role(scenes[i % 2], minded[i / 2], i), 1, CROWD_FIELD_ACTIVITY, 120),
            0, 12);
}

TEST(nobody_goes_back_into_a_cloud_for_their_goal_or_in_fleeing_another)
{
    static const char clouds[] = JSON({
        "crowdsim" : 1,
        "crowds" :
            [ {"name" : "a", "count" : 15, "area" : {"circle" : [ 0, 0, 8 ]}, "goal" : [ 15, 0 ]} ],
        "timeline" : [
            {"at" : 0, "do" : "deploy", "nlw" : "tear_gas", "position" : [ 15, 0 ]},
            {"at" : 0, "do" : "deploy", "nlw" : "tear_gas", "position" : [ -8, 13 ]},
            {"at" : 0, "do" : "deploy", "nlw" : "tear_gas", "position" : [ -8, -13 ]}
        ]
    });
    for (uint32_t i = 0; i < LENGTH(minded); i++)
        assert_in_range(most_changes(load_role(clouds, minded[i], i), 15, CROWD_FIELD_EXPOSED, 280),
                        1, 5);
}

TEST(a_threshold_of_fear_below_that_of_calm_makes_nobody_flicker)
{
    crowd_world *world =
        world_with(JSON({"transitions" : {"calm_to_fear" : {"above" : {"risk" : 10}}}}));
    write_f32(world, spawn(world, agent_at(CROWD_ROLE_DEMONSTRATOR, 0, 0)), CROWD_FIELD_RISK, 40);
    step(world, 1);
    assert_int_equal(most_changes(world, 1, CROWD_FIELD_EMOTION, 120), 1);
}

TEST(a_few_officers_go_to_a_casualty_and_the_rest_keep_their_places)
{
    crowd_world *world = load(JSON({
        "crowdsim" : 1,
        "crowds" : [
            {"name" : "a", "role" : "officer", "count" : 60, "area" : {"circle" : [ 0, 0, 8 ]}},
            {"name" : "b", "role" : "civilian", "positions" : [[ 0, 0 ]], "health" : "immobile"}
        ]
    }));
    step(world, 8);
    assert_in_range(count_doing(world, "helping"), 1, 9);
    crowd_world_destroy(world);
}

TEST(the_tired_come_to_rest_in_a_dead_end_and_their_leader_lets_them_calm_down)
{
    crowd_world *world = load(JSON({
        "crowdsim" : 1,
        "walkable" : {"box" : [ 0, 0, 30, 8 ]},
        "crowds" : [
            {
                "name" : "a",
                "role" : "demonstrator",
                "count" : 20,
                "area" : {"box" : [ 0, 0, 8, 8 ]},
                "goal" : [ 1, 4 ],
                "group" : "g",
                "tiredness" : 100,
                "emotion" : "angry",
                "arousal" : 60
            },
            {
                "name" : "b",
                "role" : "leader",
                "positions" : [[ 9, 4 ]],
                "goal" : [ 1, 4 ],
                "group" : "g",
                "tiredness" : 100,
                "leadership" : -1
            }
        ]
    }));
    step(world, 900);
    assert_int_equal(count_doing(world, "resting"), 21);
    assert_int_equal(count_where(world, CROWD_FIELD_EMOTION, CROWD_EMOTION_CALM), 21);
    crowd_world_destroy(world);
}

TEST(a_crowd_that_one_shot_drives_into_a_dead_end_calms_down_alive)
{
    static const char *const roles[] = {"civilian", "demonstrator"};
    for (int i = 0; i < 2; i++) {
        char text[1024];
        /* clang-format off */
        snprintf(text, sizeof text, JSON({"crowdsim": 1, "seed": %d,
            "walkable": "POLYGON((0 -10, 20 -10, 20 -2, 30 -2, 30 2, 20 2, 20 10, 0 10))",
            "crowds": [{"name": "all", "role": "%s", "count": 130, "area": {"box": [1, -10, 20, 10]}}],
            "timeline": [{"at": 1, "do": "incident", "kind": "gunfire", "position": [0.5, 0]}]}),
            i + 1, roles[i]);
        /* clang-format on */
        crowd_world *world = load(text);
        crowd_filter panicking = crowd_filter_default();
        panicking.emotions = 1 << CROWD_EMOTION_PANIC;
        uint32_t count;
        step(world, 20);
        assert_ok(world, crowd_query(world, &panicking, NULL, 0, 0, &count));
        assert_true(count > 65);
        step(world, 280);
        assert_ok(world, crowd_query(world, &panicking, NULL, 0, 0, &count));
        assert_int_equal(count, 0);
        assert_true(outcome_of(world, "dead") == 0);
        crowd_world_destroy(world);
    }
}

TEST(the_will_to_push_fades_from_the_fright_whenever_that_came)
{
    for (uint32_t trial = 0; trial < 4; trial++) {
        crowd_world *world = forces_with(NULL, trial);
        crowd_agent_def def = agent_at(CROWD_ROLE_DEMONSTRATOR, 0, 0);
        def.emotion = trial % 2 ? CROWD_EMOTION_CALM : CROWD_EMOTION_PANIC;
        step(world, trial / 2 ? 1 : 0);
        crowd_agent_id id = spawn(world, def);
        if (trial % 2) {
            step(world, 40);
            write_f32(world, id, CROWD_FIELD_RISK, 60);
            step(world, 1);
        }
        struct world *w = world->world;
        assert_true(is_afraid(w, 0));
        w->mind->intent[0].kind = INTENT_AWAY;
        assert_true(will_to_push(w, 0) == 1);
        w->tick += ticks_in(w->body.pushing.gives_up_after.high);
        assert_true(will_to_push(w, 0) == 0);
        crowd_world_destroy(world);
    }
}

RUN_TESTS(CASE(the_will_to_push_fades_from_the_fright_whenever_that_came),
          CASE(a_crowd_that_one_shot_drives_into_a_dead_end_calms_down_alive),
          CASE(people_leave_by_their_exit_from_a_room_full_of_gas_or_after_a_scream),
          CASE(nobody_paces_or_twitches_at_a_cloud_that_they_cannot_get_past_or_out_of),
          CASE(nobody_goes_back_into_a_cloud_for_their_goal_or_in_fleeing_another),
          CASE(a_threshold_of_fear_below_that_of_calm_makes_nobody_flicker),
          CASE(a_few_officers_go_to_a_casualty_and_the_rest_keep_their_places),
          CASE(the_tired_come_to_rest_in_a_dead_end_and_their_leader_lets_them_calm_down),
          CASE(those_caught_between_two_clouds_in_a_street_go_through_one_and_stay_out),
          CASE(gas_takes_hold_by_dose_and_clears_and_harms_only_those_who_cannot_get_out),
          CASE(an_injury_heals_over_hours_in_one_who_can_walk),
          CASE(people_draw_back_from_a_flash_bang_and_keep_off_the_place_for_a_while),
          CASE(someone_goes_to_one_who_collapses_but_never_the_whole_crowd),
          CASE(witnesses_of_a_ramming_flee_and_later_some_carry_the_hurt_out),
          CASE(someone_who_has_fled_goes_back_for_one_of_their_own),
          CASE(weak_officers_provoke_where_strong_ones_cow),
          CASE(an_evading_target_hides_behind_a_wall_or_else_slips_away),
          CASE(a_team_that_spreads_out_leaves_a_target_to_the_nearest))
