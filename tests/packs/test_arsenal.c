/* Clouds, the presets beyond the thesis's two, and thrown objects. None needs the forces pack. */
#include "packs/forces.h"

static crowd_nlw_def state_of(crowd_world *world, crowd_nlw_id id)
{
    crowd_nlw_def def = crowd_nlw_def_default();
    assert_ok(world, crowd_get_nlw(world, id, &def));
    return def;
}

TEST(a_cloud_grows_drifts_thins_and_ends)
{
    crowd_world *world = world_with(NULL);
    assert_ok(world, crowd_set_wind(world, &(crowd_vec2){2, -1}));
    assert_refused(world, crowd_set_wind(world, &(crowd_vec2){NAN, 0}), CROWD_ERROR_ARGUMENT,
                   "wind");
    crowd_nlw_id id = deploy(world, preset_at(world, "smoke", 0, 0));
    step(world, 2.5);
    assert_near(state_of(world, id).radius, 5, 0.01); /* a quarter of the time, and of the area */
    step(world, 27.5);
    crowd_nlw_def now = state_of(world, id);
    assert_near(now.radius, 10, 0);
    assert_near(now.thickness, 0.5, 0.001);
    assert_true(apart(now.position, (crowd_vec3){60, -30, 0}) < 0.01F);
    step(world, 70);
    assert_int_equal(crowd_stop_nlw(world, id), CROWD_ERROR_STALE_ID);
    crowd_world_destroy(world);
}

TEST(a_cloud_slides_along_a_wall)
{
    crowd_world *world = world_with(NULL);
    assert_ok(world, crowd_set_walkable(world, add_box(world, -5, -50, 5, 50)));
    assert_ok(world, crowd_set_wind(world, &(crowd_vec2){1, 1}));
    crowd_nlw_id id = deploy(world, preset_at(world, "tear_gas", 0, 0));
    step(world, 20);
    assert_true(apart(state_of(world, id).position, (crowd_vec3){5, 20, 0}) < 0.1F);
    crowd_world_destroy(world);
}

TEST(smoke_hides_what_lies_beyond_its_visibility)
{
    uint64_t seed = 9;
    for (int trial = 0; trial < 100; trial++) {
        crowd_world *world = world_with(NULL);
        crowd_nlw_def smoke =
            preset_at(world, "smoke", draw_between(&seed, -5, 20), draw_between(&seed, -4, 4));
        smoke.radius = draw_between(&seed, 1, 5);
        smoke.growth = smoke.half_life = 0;
        float within = 0;
        for (int cm = 0; cm < 1500; cm++)
            within += apart(smoke.position, (crowd_vec3){(float)cm / 100, 0, 0}) < smoke.radius
                          ? 0.01F
                          : 0;
        crowd_agent_id id = spawn(world, pinned_at(CROWD_ROLE_DEMONSTRATOR, 0, 0));
        spawn(world, pinned_at(CROWD_ROLE_WALKER, 15, 0));
        deploy(world, smoke);
        step(world, 1);
        if (fabsf(within - smoke.visibility) > 0.05F)
            assert_near(f32_of(world, id, CROWD_FIELD_IN_SIGHT), within < smoke.visibility, 0);
        crowd_world_destroy(world);
    }
}

TEST(a_baton_round_hits_only_the_first_in_its_way_and_injures_as_stated_on_average)
{
    enum { SHOTS = 400 };
    crowd_world *world = world_with(
        JSON({"nlws" : {"baton_round" : {"injury" : 0.2}}, "people" : {"heals_in" : 0}}));
    crowd_agent_id behind = spawn(world, pinned_at(CROWD_ROLE_WALKER, 12, 0));
    crowd_agent_id first = spawn(world, pinned_at(CROWD_ROLE_WALKER, 10, 0));
    spawn(world, pinned_at(CROWD_ROLE_OFFICER, 5, 0));
    float sum = 0;
    for (int shot = 0; shot < SHOTS; shot++) {
        deploy(world, preset_at(world, "baton_round", 0, 0));
        step(world, 0.5);
        assert_string_equal(activity_of(world, first), "stunned");
        crowd_event injured;
        assert_int_equal(events_of(world, CROWD_EVENT_BIT(CROWD_EVENT_INJURED), &injured, 1), 1);
        assert_near(injured.amount, f32_of(world, first, CROWD_FIELD_INJURY), 0);
        sum += injured.amount;
        write_f32(world, first, CROWD_FIELD_INJURY, 0);
    }
    assert_near(sum / SHOTS, 0.2, 0.03);
    assert_near(f32_of(world, behind, CROWD_FIELD_INJURY), 0, 0);
    crowd_world_destroy(world);
}

TEST(the_stunned_take_no_step_whatever_else_hits_them)
{
    static const char *const others[] = {"hpm", "water_cannon"};
    for (uint32_t i = 0; i < LENGTH(others); i++) {
        crowd_world *world = world_with(
            JSON({"nlws" : {"baton_round" : {"injury" : 0}, "water_cannon" : {"impulse" : 0}}}));
        crowd_agent_id id = spawn(world, agent_at(CROWD_ROLE_DEMONSTRATOR, 10, 0));
        deploy(world, preset_at(world, "baton_round", 0, 0));
        step(world, 0.25);
        deploy(world, preset_at(world, others[i], 0, 0));
        step(world, 1.5);
        assert_string_equal(activity_of(world, id), "stunned");
        assert_near(apart(position_of(world, id), (crowd_vec3){10, 0, 0}), 0, 0.01);
        step(world, 2);
        assert_between(apart(position_of(world, id), (crowd_vec3){10, 0, 0}), 0.4, 10);
        crowd_world_destroy(world);
    }
}

TEST(water_and_noise_drive_people_off_and_a_fence_stops_them)
{
    static const char *const names[] = {"water_cannon", "acoustic_hailer"};
    for (uint32_t i = 0; i < LENGTH(names); i++) {
        crowd_world *world = world_with(NULL);
        crowd_agent_id id = spawn(world, agent_at(CROWD_ROLE_DEMONSTRATOR, 12, 0.1F));
        deploy(world, preset_at(world, names[i], 0, 0));
        step(world, 4.5);
        assert_int_equal(outcome_of(world, "exposed"), 1);
        assert_true(i == 0 ? position_of(world, id).x > 15 : fabsf(position_of(world, id).y) > 3);
        crowd_world_destroy(world);
    }
    crowd_world *world = world_with(NULL);
    crowd_agent_def person = agent_at(CROWD_ROLE_WALKER, 0, 5);
    person.goal = (crowd_vec3){0, -5, 0};
    crowd_nlw_def fence = preset_at(world, "fence", -50, 0);
    fence.target.x = 50;
    deploy(world, fence);
    crowd_agent_id id = spawn(world, person);
    step(world, 15);
    assert_true(position_of(world, id).y > 0);
    crowd_world_destroy(world);
}

TEST(each_throw_flies_in_an_arc_and_lands_near_its_target_when_it_said)
{
    crowd_world *world = forces_with(NULL, 1);
    crowd_agent_def thrower = pinned_at(CROWD_ROLE_DEMONSTRATOR, 12, 0);
    thrower.tree = "throw_or_shout";
    crowd_agent_id id = spawn(world, thrower),
                   officer = spawn(world, pinned_at(CROWD_ROLE_OFFICER, 0, 0));
    uint32_t landed = 0, struck = 0;
    float highest = 0;
    double due = 0;
    while (landed < 40) {
        step(world, TICK);
        crowd_missile flying;
        uint32_t count;
        assert_ok(world, crowd_list_missiles(world, &flying, sizeof flying, 1, &count));
        highest = count ? fmaxf(highest, flying.position.z) : highest;
        crowd_event event;
        if (events_of(world, CROWD_EVENT_BIT(CROWD_EVENT_LAND), &event, 1)) {
            assert_near(info_of(world).time, due, 1e-4);
            assert_true(event.other == id &&
                        apart(event.target, (crowd_vec3){0, 0, 0}) <= 0.15F * 12);
            landed++;
            struck += event.agent == officer;
        }
        due = count ? info_of(world).time + flying.time_left : 0;
        assert_true(info_of(world).time < 1000);
    }
    assert_between(highest, 2.2, 2.6);
    assert_between(struck, 1, 20);
    assert_between(f32_of(world, officer, CROWD_FIELD_INJURY), 0.001, 0.5);
    crowd_world_destroy(world);
}

RUN_TESTS(CASE(a_cloud_grows_drifts_thins_and_ends), CASE(a_cloud_slides_along_a_wall),
          CASE(smoke_hides_what_lies_beyond_its_visibility),
          CASE(a_baton_round_hits_only_the_first_in_its_way_and_injures_as_stated_on_average),
          CASE(the_stunned_take_no_step_whatever_else_hits_them),
          CASE(water_and_noise_drive_people_off_and_a_fence_stops_them),
          CASE(each_throw_flies_in_an_arc_and_lands_near_its_target_when_it_said))
