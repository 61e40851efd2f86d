/* What force costs. Each comparison is of two runs of one seed, over 20 seeds. */
#include "packs/forces.h"

enum { SEEDS = 20, PEOPLE = 20 };

static float mean_of(crowd_world *world, uint32_t field)
{
    float sum = 0;
    for (crowd_agent_id id = 1; id <= PEOPLE; id++)
        sum += f32_of(world, id, field);
    return sum / PEOPLE;
}

static crowd_world *run_compound(const char *name, uint32_t seed)
{
    char setting[20];
    snprintf(setting, sizeof setting, "seed=%u", seed);
    crowd_world *world =
        load_with(crowd_world_def_default(), name, (const char *const[]){setting, NULL});
    step(world, 60);
    return world;
}

TEST(the_heavy_hand_exposes_more_people_and_loses_legitimacy)
{
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        crowd_world *mild = run_compound("compound-restrained", seed);
        crowd_world *harsh = run_compound("compound-heavy-handed", seed);
        assert_true(outcome_of(harsh, "exposed") > outcome_of(mild, "exposed"));
        assert_true(outcome_of(harsh, "legitimacy") < outcome_of(mild, "legitimacy"));
        assert_true(outcome_of(harsh, "children_exposed") <= outcome_of(harsh, "exposed"));
        crowd_world_destroy(mild);
        crowd_world_destroy(harsh);
    }
}

static crowd_world *gathering(uint32_t seed, crowd_agent_def person)
{
    crowd_world *world = forces_with(NULL, seed);
    crowd_vec3 places[PEOPLE];
    assert_ok(world, crowd_scatter(world, add_circle(world, 10, 0, 3), 0.2F, PEOPLE, places));
    for (int i = 0; i < PEOPLE; i++) {
        person.position = places[i];
        spawn(world, person);
    }
    return world;
}

static crowd_agent_def officer_of_squad(crowd_world *world)
{
    crowd_squad_def squad = crowd_squad_def_default();
    crowd_agent_def officer = pinned_at(CROWD_ROLE_OFFICER, 0, 0);
    assert_ok(world, crowd_add_squad(world, &squad, &officer.squad));
    return officer;
}

typedef struct response {
    float arousal, legitimacy;
} response;

/* The rise that a flash-bang brings in onlookers whom it does not reach. */
static response respond(uint32_t seed, double warned_before, const crowd_agent_def *victim)
{
    crowd_world *world = gathering(seed, pinned_at(CROWD_ROLE_DEMONSTRATOR, 0, 0));
    crowd_agent_id officer = spawn(world, officer_of_squad(world));
    if (victim)
        spawn(world, *victim);
    step(world, 100 - warned_before);
    write_u8(world, officer, CROWD_FIELD_STANCE,
             warned_before > 0 ? CROWD_STANCE_WARNING : CROWD_STANCE_NONE);
    step(world, fmin(warned_before, 2));
    write_u8(world, officer, CROWD_FIELD_STANCE, CROWD_STANCE_NONE);
    step(world, fmax(warned_before - 2, 0));
    float before = mean_of(world, CROWD_FIELD_AROUSAL);
    crowd_nlw_def bang = preset_at(world, "flash_bang", 10, 10);
    bang.onset = 0;
    deploy(world, bang);
    step(world, 1);
    assert_int_equal(outcome_of(world, "exposed"), victim != NULL);
    response r = {mean_of(world, CROWD_FIELD_AROUSAL) - before,
                  mean_of(world, CROWD_FIELD_LEGITIMACY)};
    crowd_world_destroy(world);
    return r;
}

static void assert_worse(response worse, response better)
{
    assert_true(worse.arousal > better.arousal + 0.2F && worse.legitimacy < better.legitimacy);
}

TEST(an_unwarned_weapon_angers_onlookers_more_than_a_warned_one)
{
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        response unwarned = respond(seed, 0, NULL);
        assert_true(unwarned.arousal > 3);
        assert_worse(unwarned, respond(seed, 10, NULL));
    }
}

TEST(a_warning_too_late_or_too_long_ago_is_none)
{
    assert_worse(respond(1, 1, NULL), respond(1, 10, NULL));
    assert_worse(respond(1, 90, NULL), respond(1, 10, NULL));
}

TEST(force_on_the_peaceful_costs_more_than_on_a_thrower_and_on_a_child_most)
{
    crowd_agent_def calm = pinned_at(CROWD_ROLE_DEMONSTRATOR, 10, 9), angry, thrower, child;
    calm.view_range = 0;
    calm.arousal = 0;
    angry = thrower = child = calm;
    angry.arousal = 100;
    thrower.view_range = 20;
    thrower.tree = "throw_or_shout";
    child.age = 8;
    assert_near(respond(1, 10, &angry).legitimacy, respond(1, 10, &calm).legitimacy, 1e-6);
    assert_true(respond(1, 10, &calm).legitimacy < respond(1, 10, &thrower).legitimacy);
    assert_worse(respond(1, 10, &child), respond(1, 10, &calm));
}

/* The group's mean arousal a while after its leader is brought in, or is left alone. */
static float arousal_after(uint32_t seed, float leadership, bool is_arrested)
{
    crowd_agent_def member = agent_at(CROWD_ROLE_DEMONSTRATOR, 0, 0),
                    leader = agent_at(CROWD_ROLE_LEADER, 9, 0);
    member.group = leader.group = 1;
    member.goal = leader.goal = (crowd_vec3){-10, 0, 0};
    member.hostility = leader.hostility = 0.6F;
    leader.leadership = leadership;
    crowd_world *world = gathering(seed, member);
    crowd_agent_id id = spawn(world, leader);
    crowd_squad_id squad = add_line(world, 6, 16, NULL);
    step(world, 25);
    /* The crowd may pull them free, and then they are fetched again. */
    while (is_arrested && outcome_of(world, "arrests") == 0) {
        order_arrest(world, squad, id);
        step(world, 1);
        assert_true(info_of(world).time < 200);
    }
    step(world, is_arrested ? 20 : 30);
    float arousal = mean_of(world, CROWD_FIELD_AROUSAL);
    crowd_world_destroy(world);
    return arousal;
}

TEST(arresting_an_inciting_leader_ends_no_anger_and_a_calming_one_inflames_the_group)
{
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        assert_true(arousal_after(seed, -1, true) > 85);
        assert_between(arousal_after(seed, 1, true) - arousal_after(seed, 1, false), 30, 100);
    }
}

TEST(hailing_calms_as_far_as_the_force_is_seen_as_legitimate)
{
    float arousal[2];
    for (int trusts = 0; trusts < 2; trusts++) {
        crowd_world *world = gathering(1, pinned_at(CROWD_ROLE_DEMONSTRATOR, 0, 0));
        crowd_agent_def officer = officer_of_squad(world);
        officer.stance = CROWD_STANCE_HAILING;
        spawn(world, officer);
        for (crowd_agent_id id = 1; id <= PEOPLE; id++) {
            write_f32(world, id, CROWD_FIELD_LEGITIMACY, (float)trusts);
            write_f32(world, id, CROWD_FIELD_AROUSAL, 60);
        }
        step(world, 20);
        arousal[trusts] = mean_of(world, CROWD_FIELD_AROUSAL);
        crowd_world_destroy(world);
    }
    assert_near(arousal[0] - arousal[1], 1.5 * 0.5 * 20, 3); /* rate, falloff and seconds */
}

TEST(those_driven_off_still_count_and_the_time_to_disperse_is_when_they_gave_up)
{
    crowd_agent_def person = agent_at(CROWD_ROLE_DEMONSTRATOR, 0, 0);
    person.hostility = 0.5F;
    person.goal = (crowd_vec3){0, 0, 0};
    crowd_world *world = gathering(1, person);
    crowd_area_id home = add_circle(world, 40, 0, 5);
    step(world, 20);
    assert_near(outcome_of(world, "time_to_disperse"), -1, 0);
    for (crowd_agent_id id = 1; id <= PEOPLE; id++) {
        set_field(world, id, CROWD_FIELD_EXIT, CROWD_TYPE_U32, &home);
        write_f32(world, id, CROWD_FIELD_LEGITIMACY, 0.25F);
        write_u8(world, id, CROWD_FIELD_EMOTION, CROWD_EMOTION_PANIC);
    }
    step(world, 40);
    assert_int_equal(info_of(world).agents, 0);
    assert_near(outcome_of(world, "legitimacy"), 0.25, 1e-6);
    assert_near(outcome_of(world, "time_to_disperse"), 20, 0.5);
    crowd_world_destroy(world);
}

TEST(time_above_the_dangerous_density_is_added_up)
{
    crowd_world *world = forces_with(NULL, 1);
    spawn_ring(world, pinned_at(CROWD_ROLE_WALKER, 0, 0), 30, 0.3F);
    spawn(world, pinned_at(CROWD_ROLE_WALKER, 10, 0));
    step(world, 10);
    assert_near(outcome_of(world, "crush_seconds"), 30 * 10, 15);
    crowd_world_destroy(world);
}

static const char march[] = JSON({
    "crowdsim" : 1,
    "walkable" : {"box" : [ 0, -7, 160, 7 ]},
    "squads" : [ {
        "name" : "line",
        "task" : "hold",
        "from" : [ 100, -7 ],
        "to" : [ 100, 7 ],
        "facing" : [ 50, 0 ]
    } ],
    "crowds" : [
        {
            "name" : "march",
            "role" : "demonstrator",
            "persona" : "marcher",
            "count" : 150,
            "area" : {"box" : [ 82, -6, 97, 6 ]},
            "goal" : [ 150, 0 ],
            "exit" : {"box" : [ 0, -7, 2, 7 ]}
        },
        {
            "name" : "police",
            "role" : "officer",
            "count" : 20,
            "area" : {"box" : [ 100, -6, 103, 6 ]},
            "squad" : "line"
        }
    ],
    "tactics" : {
        "gas" : [ {"at" : 20, "do" : "deploy", "nlw" : "gas_grenade", "position" : [ 90, 0 ]} ],
        "talk" : [ {
            "at" : 20,
            "do" : "announce",
            "say" : "leave",
            "position" : [ 101, 0 ],
            "exit" : {"box" : [ 0, -7, 3, 7 ]}
        } ]
    }
});

TEST(every_tactic_meets_the_same_crowd)
{
    crowd_world *plain = load(march), *spoken_to = LOAD(march, "tactic=talk");
    for (crowd_agent_id id = 1; id <= 170; id++)
        assert_true(apart(position_of(plain, id), position_of(spoken_to, id)) == 0);
    crowd_world_destroy(plain);
    crowd_world_destroy(spoken_to);
}

TEST(the_calm_count_as_calm_though_a_cloud_frightens_them_before_it_comes)
{
    crowd_world *world = LOAD(march, "tactic=gas");
    step(world, 19);
    assert_in_range(count_where(world, CROWD_FIELD_EMOTION, CROWD_EMOTION_CALM), 165, 170);
    step(world, 30);
    assert_between(outcome_of(world, "calm_exposed"), fmax(outcome_of(world, "exposed") - 5, 50),
                   170);
    crowd_world_destroy(world);
}

TEST(a_line_is_not_frightened_by_the_crowd_that_runs_from_its_gas)
{
    crowd_world *world = LOAD(march, "tactic=gas");
    for (int second = 0; second < 60; second++) {
        step(world, 1);
        for (crowd_agent_id id = 151; id <= 170; id++)
            assert_int_equal(u8_of(world, id, CROWD_FIELD_EMOTION), CROWD_EMOTION_CALM);
    }
    crowd_world_destroy(world);
}

RUN_TESTS(CASE(a_line_is_not_frightened_by_the_crowd_that_runs_from_its_gas),
          CASE(the_calm_count_as_calm_though_a_cloud_frightens_them_before_it_comes),
          CASE(every_tactic_meets_the_same_crowd),
          CASE(the_heavy_hand_exposes_more_people_and_loses_legitimacy),
          CASE(an_unwarned_weapon_angers_onlookers_more_than_a_warned_one),
          CASE(a_warning_too_late_or_too_long_ago_is_none),
          CASE(force_on_the_peaceful_costs_more_than_on_a_thrower_and_on_a_child_most),
          CASE(arresting_an_inciting_leader_ends_no_anger_and_a_calming_one_inflames_the_group),
          CASE(hailing_calms_as_far_as_the_force_is_seen_as_legitimate),
          CASE(those_driven_off_still_count_and_the_time_to_disperse_is_when_they_gave_up),
          CASE(time_above_the_dangerous_density_is_added_up))
