/* What squads do beyond holding a line, when told and of their own accord. */
#include "packs/unrest.h"

#define ORDER(at, ...)                                                                             \
    SET("timeline", [ {"at" : at, "do" : "command", "squad" : "line", __VA_ARGS__} ])
#define OPEN_GROUND "walkable=null"
#define RESERVE "crowds.reserve.count=10"

TEST(a_ring_closes_round_a_crowd_and_keeps_it_in)
{
    crowd_world *world =
        STREET(1, OPEN_GROUND, "crowds.police.count=70", "crowds.police.area.box.0=-9",
               "crowds.people.hostility=null", "crowds.people.goal=[12,0]",
               ORDER(1, "task": "contain", "crowd": "people"));
    step(world, 120);
    assert_true(mean_of(world, CROWD_FIELD_PENNED) > 0);
    assert_resumes(world, 5);
    crowd_filter people = crowd_filter_default();
    people.crowd = 1;
    crowd_column far = {CROWD_FIELD_GOAL, CROWD_TYPE_VEC3, &(crowd_vec3){90, 0, 0}};
    assert_ok(world, crowd_write(world, &people, &far, 1, 1));
    step(world, 60);
    assert_true(count_between(world, -5, 30) > 0.9 * PEOPLE);
    crowd_world_destroy(world);
}

TEST(a_ring_that_holds_stays_and_one_that_opens_forms_its_line_outside)
{
    crowd_world *world = STREET(1, OPEN_GROUND, "crowds.police.count=44",
                                ORDER(1, "task": "contain", "crowd": "people"));
    step(world, 70);
    crowd_squad_def def = crowd_squad_def_default();
    def.task = CROWD_SQUAD_TASK_FILTER;
    assert_int_equal(crowd_command_squad(world, 1, &def), CROWD_ERROR_ARGUMENT);
    def.task = CROWD_SQUAD_TASK_HOLD;
    assert_ok(world, crowd_command_squad(world, 1, &def));
    assert_int_equal(squad_of(world, 1).task, CROWD_SQUAD_TASK_CONTAIN);
    def.task = CROWD_SQUAD_TASK_TALK;
    assert_ok(world, crowd_command_squad(world, 1, &def));
    /* But for any who slipped out before it closed. */
    assert_between(count_between(world, -100, squad_of(world, 1).from.x), 0, PEOPLE / 20.0);
    crowd_world_destroy(world);
}

TEST(a_filter_sends_people_to_their_own_exit_and_does_not_hold_walkers_up)
{
    for (uint32_t is_walker = 0; is_walker <= 1; is_walker++) {
        crowd_world *world =
            STREET(1, "crowds.people.count=30", "squads.line.task=filter",
                   SET("crowds.people.exit", {"box" : [ -20, -6, -18, 6 ]}),
                       is_walker ? "crowds.people.role=walker" : "name=protesters",
                       is_walker ? "crowds.people.hostility=null" : "name=protesters");
        step(world, 110);
        assert_true(info_of(world).exited >= 25 && outcome_of(world, "breaches") == 0);
        crowd_world_destroy(world);
    }
}

TEST(a_command_can_give_a_squad_back_to_the_default_force)
{
    crowd_world *world = STREET(1, "squads.line.force=army", ORDER(1, "force": "default"));
    assert_int_equal(squad_of(world, 1).force, 1);
    step(world, 2);
    assert_int_equal(squad_of(world, 1).force, 0);
    crowd_world_destroy(world);
}

TEST(no_escort_is_left_behind_at_a_street_corner)
{
    crowd_world *world =
        STREET(1, "walkable=POLYGON((-40 -6, 100 -6, 100 200, 88 200, 88 6, -40 6, -40 -6))",
               "crowds.people.count=60", "crowds.people.waypoints=[[94,0],[94,190]]",
               "crowds.people.reach=4", ORDER(0, "task": "escort", "crowd": "people"));
    step(world, 150);
    for (crowd_agent_id officer = 61; officer <= 60 + OFFICERS; officer++)
        assert_between(position_of(world, officer).y, 20, 200);
    crowd_world_destroy(world);
}

TEST(a_containing_line_closes_in_until_people_are_packed_and_no_further)
{
    crowd_world *world = STREET(1, "walkable.box=[-40,-6,40,6]", ORDER(1, "task": "contain"));
    step(world, 300);
    assert_between(PEOPLE / (12 * (40 - squad_of(world, 1).from.x)), 1.2, 2.3);
    assert_int_equal(squad_of(world, 1).task, CROWD_SQUAD_TASK_CONTAIN);
    assert_int_equal(outcome_of(world, "injured"), 0);
    crowd_world_destroy(world);
}

TEST(a_filter_lets_people_through_at_its_rate_and_counts_no_breach)
{
    crowd_world *world =
        STREET(1, "crowds.people.goal=[-35,0]", ORDER(10, "task": "filter", "rate": 0.4));
    step(world, 130);
    assert_between(count_between(world, -40, -1), 0.4 * 120 - 10, 0.4 * 120 + 1);
    assert_int_equal(outcome_of(world, "breaches"), 0);
    assert_resumes(world, 5);
    crowd_world_destroy(world);
}

TEST(a_filter_keeps_back_those_who_have_just_thrown)
{
    crowd_world *world = STREET(1, "crowds.people.count=3", "crowds.people.tree=throw_or_shout",
                                "crowds.people.area.box.2=10", ORDER(30, "task": "filter"));
    step(world, 90);
    assert_true(outcome_of(world, "throws") > 0);
    assert_int_equal(count_between(world, -40, 0), 0);
    crowd_world_destroy(world);
}

TEST(an_escort_keeps_beside_a_march_round_a_corner_and_does_not_stop_it)
{
    crowd_world *world =
        STREET(1, OPEN_GROUND, "crowds.people.waypoints=[[70,0],[70,200]]", "crowds.people.reach=6",
               ORDER(0, "task": "escort", "crowd": "people"));
    step(world, 150);
    uint32_t left = 0, right = 0;
    for (crowd_agent_id officer = PEOPLE + 1; officer <= PEOPLE + OFFICERS; officer++) {
        crowd_vec3 p = position_of(world, officer);
        float least = INFINITY, side = 0;
        for (crowd_agent_id id = 1; id <= PEOPLE; id++) {
            least = fminf(least, apart(p, position_of(world, id)));
            side += fabsf(position_of(world, id).y - p.y) < 3
                        ? copysignf(1, p.x - position_of(world, id).x)
                        : 0;
        }
        assert_between(least, 0, 6);
        assert_true(p.y > 40);
        left += side < 0;
        right += side > 0;
    }
    assert_true(left >= 5 && right >= 5);
    crowd_world_destroy(world);
}

static double blows_with(const char *timeline)
{
    crowd_world *world = STREET(1, ANGRY, "crowds.people.rivals=[\"away\"]",
                                "crowds.people.goal=[30,0]", "crowds.people.count=60",
                                "crowds.away.count=60", "crowds.police.area.box=[36,-6,42,6]",
                                "squads.line.from=[39,-6]", "squads.line.to=[39,6]", timeline);
    step(world, 240);
    double blows = outcome_of(world, "blows");
    crowd_world_destroy(world);
    return blows;
}

TEST(a_line_between_two_sides_keeps_them_from_blows)
{
    assert_int_equal(blows_with(ORDER(0, "task": "separate", "between": [ "people", "away" ])), 0);
    assert_true(blows_with(ORDER(0, "task": "hold", "from": [ 99, -6 ], "to": [ 99, 6 ])) > 10);
}

TEST(a_charge_scatters_the_crowd_costs_legitimacy_and_comes_back)
{
    crowd_world *world = STREET(1, ORDER(30, "task": "charge", "distance": 20));
    step(world, 30);
    uint32_t before = count_between(world, 0, 20);
    step(world, 4);
    assert_int_equal(squad_of(world, 1).task, CROWD_SQUAD_TASK_CHARGE);
    assert_true(count_doing(world, "charging") == OFFICERS && position_of(world, PEOPLE + 1).x > 5);
    assert_resumes(world, 5);
    assert_between(count_between(world, 0, 20), 0, before / 3.0);
    assert_true(outcome_of(world, "legitimacy") < 0.69);
    step(world, 30);
    assert_true(squad_of(world, 1).task == CROWD_SQUAD_TASK_HOLD && squad_of(world, 1).from.x == 0);
    for (crowd_agent_id id = PEOPLE + 1; id <= PEOPLE + OFFICERS; id++)
        assert_near(position_of(world, id).x, 0, 0.5);
    crowd_world_destroy(world);
}

static uint32_t brought_in(uint32_t task, bool is_angry, uint32_t *freed)
{
    uint32_t arrests = 0;
    for (uint32_t seed = 1; seed <= 8; seed++) {
        crowd_world *world = is_angry ? STREET(seed, ANGRY) : STREET(seed, "name=calm");
        crowd_squad_def def = crowd_squad_def_default();
        def.task = task;
        for (def.suspect = 1; fabsf(position_of(world, def.suspect).x - 10) > 1;)
            def.suspect++;
        write_f32(world, def.suspect, CROWD_FIELD_SPEED, 0.01F);
        assert_ok(world, crowd_command_squad(world, 1, &def));
        while (squad_of(world, 1).suspect && info_of(world).time < 120)
            step(world, 1);
        *freed += outcome_of(world, "freed") > 0;
        arrests += outcome_of(world, "arrests") > 0;
        crowd_world_destroy(world);
    }
    return arrests;
}

TEST(an_angry_crowd_pulls_people_free_of_a_pair_and_less_often_of_a_snatch_team)
{
    uint32_t freed = 0;
    assert_int_equal(brought_in(CROWD_SQUAD_TASK_ARREST, false, &freed), 8);
    uint32_t by_pair = brought_in(CROWD_SQUAD_TASK_ARREST, true, &freed);
    assert_between(freed, 3, 8);
    assert_between(brought_in(CROWD_SQUAD_TASK_SNATCH, true, &freed), by_pair + 2, 8);
}

TEST(a_snatch_with_no_suspect_waits_for_an_offender)
{
    crowd_world *world = STREET(1, ORDER(1, "task": "snatch"));
    step(world, 20);
    assert_int_equal(squad_of(world, 1).suspect, 0);
    crowd_agent_def thrower = agent_at(CROWD_ROLE_DEMONSTRATOR, 4, 0);
    thrower.tree = "throw_or_shout";
    crowd_agent_id id = spawn(world, thrower);
    assert_int_equal(step_until(world, CROWD_EVENT_ARRESTED, 40).agent, id);
    crowd_world_destroy(world);
}

TEST(a_dispersal_speaks_then_warns_and_only_then_advances)
{
    crowd_world *world = STREET(
        1, ORDER(1, "task": "disperse", "distance": 30, "exit": {"box": [ 96, -6, 100, 6 ]}));
    step(world, 44);
    crowd_event said[8];
    uint32_t count =
        events_of(world, CROWD_EVENT_BIT(CROWD_EVENT_ANNOUNCEMENT), said, LENGTH(said));
    assert_true(count > 2 && said[0].value == CROWD_SAY_LEAVE &&
                said[count - 1].value == CROWD_SAY_WARN);
    assert_near(squad_of(world, 1).from.x, 0, 0);
    step(world, 150);
    assert_near(squad_of(world, 1).from.x, 30, 0.01);
    assert_true((double)info_of(world).exited > 0.7 * PEOPLE &&
                outcome_of(world, "legitimacy") > 0.69);
    crowd_world_destroy(world);
}

TEST(a_hard_pressed_squad_is_joined_by_the_reserve_of_its_own_force_which_later_goes_back)
{
    crowd_world *world = STREET(1, ANGRY, RESERVE, "model.forces.support.throws=10");
    assert_int_equal(step_until(world, CROWD_EVENT_REINFORCE, 300).value, 2);
    step(world, 30);
    assert_between(position_of(world, PEOPLE + OFFICERS + 1).x, -2, 0);
    assert_resumes(world, 5);
    for (crowd_agent_id id = 1; id <= PEOPLE; id++)
        assert_ok(world, crowd_remove_agent(world, id));
    step(world, 160);
    assert_near(position_of(world, PEOPLE + OFFICERS + 1).x, -30, 0.5);
    crowd_world_destroy(world);

    world =
        STREET(1, ANGRY, RESERVE, "model.forces.support.throws=10", "squads.reserve.force=army");
    step_until(world, CROWD_EVENT_CALL_RESERVE, 300);
    step(world, 5);
    assert_near(squad_of(world, 2).from.x, -30, 0);
    crowd_world_destroy(world);
}

TEST(a_flank_that_is_being_turned_is_covered_by_spare_officers_or_by_the_reserve)
{
    for (uint32_t by = 1; by <= 2; by++) {
        crowd_world *world =
            STREET(1, ANGRY, RESERVE, "walkable.box=[-40,-6,100,12]", "crowds.people.hostility=1",
                   "crowds.people.goal=[-20,9]", by == 1 ? "crowds.police.count=26" : "name=few");
        crowd_event covered = step_until(world, CROWD_EVENT_COVER_FLANK, 60);
        assert_true(covered.value == by && covered.target.y > 6);
        crowd_world_destroy(world);
    }
}

TEST(a_line_that_is_overrun_falls_back)
{
    crowd_world *world = STREET(1, ANGRY, "crowds.people.hostility=1", "crowds.people.goal=[-30,0]",
                                "crowds.police.count=6");
    step_until(world, CROWD_EVENT_FALL_BACK, 60);
    assert_near(squad_of(world, 1).from.x, -15, 0.01);
    crowd_world_destroy(world);
}

TEST(a_squad_brings_its_fallen_behind_the_line)
{
    crowd_world *world = STREET(1, "name=rescue");
    step(world, 10);
    write_f32(world, PEOPLE + 1, CROWD_FIELD_INJURY, 1);
    step(world, 2);
    assert_int_equal(squad_of(world, 1).suspect, 0);
    assert_int_equal(step_until(world, CROWD_EVENT_RESCUED, 40).agent, PEOPLE + 1);
    step(world, 15);
    assert_true(position_of(world, PEOPLE + 1).x < -2 && outcome_of(world, "arrests") == 0);
    assert_int_equal(count_doing(world, "guarding"), OFFICERS - 1);
    crowd_world_destroy(world);
}

TEST(officers_tire_under_missiles_and_one_alone_in_a_mob_takes_fright)
{
    crowd_world *quiet = STREET(1, "name=quiet"), *rough = STREET(1, ANGRY);
    step(quiet, 300);
    step(rough, 300);
    assert_true(f32_of(rough, PEOPLE + 1, CROWD_FIELD_TIREDNESS) >
                2 * f32_of(quiet, PEOPLE + 1, CROWD_FIELD_TIREDNESS));
    assert_int_equal(u8_of(rough, PEOPLE + 1, CROWD_FIELD_EMOTION), CROWD_EMOTION_CALM);
    crowd_world_destroy(quiet);
    crowd_world_destroy(rough);

    crowd_world *world = STREET(1, ANGRY, "crowds.people.hostility=0.88",
                                "crowds.people.area.box=[9,-3,15,3]", "crowds.people.speed=0");
    crowd_agent_id alone = spawn(world, pinned_at(CROWD_ROLE_OFFICER, 12, 0));
    step(world, 10);
    assert_true(u8_of(world, alone, CROWD_FIELD_EMOTION) >= CROWD_EMOTION_FEAR);
    crowd_world_destroy(world);
}

TEST(a_tactic_adds_its_commands_to_the_timeline)
{
    const char *tactics = SET("tactics", {
        "push" :
            [ {"at" : 1, "do" : "command", "squad" : "line", "task" : "advance", "distance" : 2} ]
    });
    for (int pushes = 0; pushes < 2; pushes++) {
        crowd_world *world = STREET(1, tactics, pushes ? "tactic=push" : "tactic=none");
        step(world, 20);
        assert_near(squad_of(world, 1).from.x, 2 * pushes, 0.01);
        crowd_world_destroy(world);
    }
}

RUN_TESTS(
    CASE(a_ring_closes_round_a_crowd_and_keeps_it_in),
    CASE(a_ring_that_holds_stays_and_one_that_opens_forms_its_line_outside),
    CASE(a_filter_sends_people_to_their_own_exit_and_does_not_hold_walkers_up),
    CASE(a_command_can_give_a_squad_back_to_the_default_force),
    CASE(no_escort_is_left_behind_at_a_street_corner),
    CASE(a_containing_line_closes_in_until_people_are_packed_and_no_further),
    CASE(a_filter_lets_people_through_at_its_rate_and_counts_no_breach),
    CASE(a_filter_keeps_back_those_who_have_just_thrown),
    CASE(an_escort_keeps_beside_a_march_round_a_corner_and_does_not_stop_it),
    CASE(a_line_between_two_sides_keeps_them_from_blows),
    CASE(a_charge_scatters_the_crowd_costs_legitimacy_and_comes_back),
    CASE(an_angry_crowd_pulls_people_free_of_a_pair_and_less_often_of_a_snatch_team),
    CASE(a_snatch_with_no_suspect_waits_for_an_offender),
    CASE(a_dispersal_speaks_then_warns_and_only_then_advances),
    CASE(a_hard_pressed_squad_is_joined_by_the_reserve_of_its_own_force_which_later_goes_back),
    CASE(a_flank_that_is_being_turned_is_covered_by_spare_officers_or_by_the_reserve),
    CASE(a_line_that_is_overrun_falls_back), CASE(a_squad_brings_its_fallen_behind_the_line),
    CASE(officers_tire_under_missiles_and_one_alone_in_a_mob_takes_fright),
    CASE(a_tactic_adds_its_commands_to_the_timeline))
