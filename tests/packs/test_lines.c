/* Lines that move, or lose officers, and what they meet. */
#include "packs/forces.h"

static void assert_unbroken(crowd_world *world, crowd_squad_id squad, uint32_t people)
{
    assert_int_equal(count_west_of(world, people, squad_of(world, squad).from.x), 0);
    assert_int_equal(outcome_of(world, "breaches"), 0);
}

TEST(a_tight_line_is_not_walked_through_as_it_advances_or_withdraws)
{
    uint64_t seed = 11;
    for (uint32_t trial = 0; trial < 8; trial++) {
        crowd_agent_def person = protester_at(0, 0, 1);
        person.radius = draw_between(&seed, 0.15F, 0.25F);
        float spacing = 0.5F + 2 * person.radius * draw_between(&seed, 0.5F, 0.99F);
        uint32_t people = trial % 2 ? 20 : 80;
        crowd_world *world = street_with(trial, 4 * spacing, person, people);
        crowd_squad_id squad = add_line(world, 4 * spacing, trial < 6 ? 8 : 16, NULL);
        step(world, 20);
        order_move(world, squad, 8);
        step(world, 40);
        assert_true(squad_of(world, squad).from.x > (people == 20 ? 4 : 1));
        assert_unbroken(world, squad, people);
        order_move(world, squad, -5);
        step(world, 15);
        assert_unbroken(world, squad, people);
        crowd_world_destroy(world);
    }
}

TEST(a_line_stays_shut_while_an_arresting_pair_leave_it_and_return)
{
    for (uint32_t officers = 12; officers <= 16; officers += 2) {
        /* Nobody resists or takes fright, so that the pair always come back with someone. */
        const char *model = "{\"forces\": {\"resistance\": {\"struggle\": 0, \"pull\": 0},"
                            " \"support\": {\"mob_odds\": 100}}}";
        crowd_world *world =
            with_street(forces_with(model, officers), 4, protester_at(0, 0, 1), 50);
        crowd_squad_id squad = add_line(world, 4, officers, NULL);
        step(world, 25);
        order_arrest(world, squad, spawn(world, pinned_at(CROWD_ROLE_DEMONSTRATOR, 9, 0)));
        step(world, 100);
        assert_int_equal(outcome_of(world, "arrests"), 1);
        assert_unbroken(world, squad, 50);
        crowd_world_destroy(world);
    }
}

TEST(all_who_get_behind_a_loose_line_that_advances_are_counted)
{
    for (uint64_t seed = 1; seed <= 6; seed++) {
        /* They come on slowly, so that it is mostly the line that passes them. */
        crowd_agent_def person = protester_at(0, 0, 1);
        person.speed = 0.1F * (float)seed;
        crowd_world *world = street_with(seed, 4, person, 30);
        crowd_squad_id squad = add_line(world, 4, 6, NULL);
        order_move(world, squad, 22);
        step(world, 120);
        uint32_t behind = count_west_of(world, 30, squad_of(world, squad).from.x - 0.3F);
        assert_true(behind > 15);
        assert_int_equal(outcome_of(world, "breaches"), behind);
        crowd_world_destroy(world);
    }
}

TEST(an_advance_goes_round_obstacles_and_through_narrows_and_keeps_the_crowd_before_it)
{
    uint64_t seed = 7;
    for (uint32_t trial = 0; trial < 12; trial++) {
        crowd_world *world = street_with(trial, 5, protester_at(0, 0, 0.5F), 0);
        float size = draw_between(&seed, 0.1F, 2), y = draw_between(&seed, -4, 4);
        if (trial % 3 == 0)
            put_obstacle(world, add_circle(world, 6, y, size));
        else if (trial % 3 == 1)
            put_obstacle(world, add_box(world, 6, y - size, 9, y + size));
        else
            put_obstacle(world, add_box(world, 6, 2 - 2 * size, 12, 5));
        crowd_agent_def person = protester_at(0, 0, 0.7F);
        person.goal = (crowd_vec3){-25, 0, 0};
        for (int i = 0; i < 8; i++) {
            person.position = (crowd_vec3){3, (float)i - 3.5F, 0};
            spawn(world, person);
        }
        crowd_squad_id squad = add_line(world, 5, 13, NULL);
        order_move(world, squad, 16);
        step(world, 90);
        assert_int_equal(squad_of(world, squad).task, CROWD_SQUAD_TASK_HOLD);
        for (crowd_agent_id id = 9; id <= 21; id++)
            assert_near(position_of(world, id).x, 16, 0.25);
        assert_unbroken(world, squad, 8);
        crowd_world_destroy(world);
    }
}

TEST(an_advance_takes_down_a_fence_passes_a_casualty_and_halts_at_a_wall)
{
    crowd_world *world = street_with(1, 3, protester_at(0, 0, 0), 0);
    crowd_squad_id squad = add_line(world, 3, 10, NULL);
    crowd_nlw_def fence = preset_at(world, "fence", 2, -3);
    fence.target = (crowd_vec3){2, 3, 0};
    deploy(world, fence);
    crowd_agent_def casualty = protester_at(8, 0.3F, 0.5F);
    casualty.injury = 1;
    spawn(world, casualty);
    step(world, 5);
    assert_int_equal(count_events(world, CROWD_EVENT_NLW_STOP), 0);
    order_move(world, squad, 50);
    step(world, 80);
    assert_int_equal(count_events(world, CROWD_EVENT_NLW_STOP), 1);
    assert_int_equal(squad_of(world, squad).task, CROWD_SQUAD_TASK_HOLD);
    assert_between(squad_of(world, squad).from.x, 29, 29.75);
    assert_int_equal(outcome_of(world, "breaches"), 0);
    order_move(world, squad, -5);
    step(world, 12);
    assert_between(squad_of(world, squad).from.x, 24, 24.75);
    crowd_world_destroy(world);
}

TEST(an_advance_that_a_crowd_cannot_give_way_to_is_given_up)
{
    crowd_world *world = street_with(1, 2, protester_at(0, 0, 0.5F), 50);
    crowd_squad_id squad = add_line(world, 2, 6, NULL);
    order_move(world, squad, 50);
    step(world, 150);
    assert_int_equal(squad_of(world, squad).task, CROWD_SQUAD_TASK_HOLD);
    assert_between(squad_of(world, squad).from.x, 20, 28.5);
    assert_unbroken(world, squad, 50);
    crowd_world_destroy(world);
}

RUN_TESTS(CASE(a_tight_line_is_not_walked_through_as_it_advances_or_withdraws),
          CASE(a_line_stays_shut_while_an_arresting_pair_leave_it_and_return),
          CASE(all_who_get_behind_a_loose_line_that_advances_are_counted),
          CASE(an_advance_goes_round_obstacles_and_through_narrows_and_keeps_the_crowd_before_it),
          CASE(an_advance_takes_down_a_fence_passes_a_casualty_and_halts_at_a_wall),
          CASE(an_advance_that_a_crowd_cannot_give_way_to_is_given_up))
