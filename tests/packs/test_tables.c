/* The civilians' speeds, choices and casualties, against the paper's tables. */
#include "packs/town.h"

static void assert_uniform(crowd_world *world, uint32_t field, double low, double high)
{
    static float values[MOST];
    uint32_t count = get_column(world, field, CROWD_TYPE_F32, values, MOST), quarters[4] = {0};
    for (uint32_t i = 0; i < count; i++) {
        assert_between(values[i], low - 1e-4, high + 1e-4);
        quarters[(int)fmin(4 * (values[i] - low) / (high - low), 3)]++;
    }
    for (int i = 0; i < 4; i++)
        assert_share(quarters[i], count, 0.25);
}

TEST(speeds_are_uniform_and_modifiers_add_up)
{
    static const struct {
        uint32_t sex;
        float age;
        double walk, run;
    } bodies[] = {{CROWD_SEX_MALE, 30, 0, 0},
                  {CROWD_SEX_FEMALE, 30, -0.1, -1.67},
                  {CROWD_SEX_MALE, 70, -0.35, -2.22},
                  {CROWD_SEX_MALE, 8, -0.1, -1.11}};
    for (uint32_t i = 0; i < LENGTH(bodies); i++) {
        crowd_world *world = town_with(NULL);
        crowd_agent_def def = agent_at(CROWD_ROLE_CIVILIAN, 0, 0);
        def.sex = bodies[i].sex;
        def.age = bodies[i].age;
        spawn_ring(world, def, MOST, 100);
        assert_uniform(world, CROWD_FIELD_SPEED, 1 + bodies[i].walk, 1.7 + bodies[i].walk);
        assert_uniform(world, CROWD_FIELD_RUN_SPEED, 4.17 + bodies[i].run, 6.94 + bodies[i].run);
        crowd_world_destroy(world);
    }
    crowd_world *world = town_with(NULL);
    spawn_ring(world, agent_at(CROWD_ROLE_CAR, 0, 0), MOST, 100);
    assert_uniform(world, CROWD_FIELD_SPEED, 5, 15);
    crowd_world_destroy(world);
}

TEST(an_old_woman_runs_no_slower_than_her_brisk_walk_and_people_reach_their_run)
{
    crowd_world *world = town_with(ALL_RUN);
    crowd_agent_def def = agent_at(CROWD_ROLE_CIVILIAN, 0, 0);
    def.sex = CROWD_SEX_FEMALE;
    def.age = 80;
    spawn_ring(world, def, 12, 10);
    spawn_ring(world, agent_at(CROWD_ROLE_CIVILIAN, 0, 0), 12, 20);
    explode(world, 0, 0);
    step(world, 4);
    for (crowd_agent_id id = 1; id <= 24; id++) {
        float run = f32_of(world, id, CROWD_FIELD_RUN_SPEED);
        assert_true(run >= f32_of(world, id, CROWD_FIELD_SPEED) + 0.159F);
        assert_near(speed_of(world, id), run, 0.03 * run);
    }
    crowd_world_destroy(world);
}

static void assert_choices(crowd_world *world, const double weights[5], double flight_factor)
{
    static const char *const actions[] = {"running_away", "walking_away", "staring",
                                          "moving_closer", "wandering"};
    double total = 0;
    for (int i = 0; i < 5; i++)
        total += weights[i] * (i < 2 ? flight_factor : 1);
    step(world, 0.55);
    for (int i = 0; i < 5; i++) {
        double expected = weights[i] * (i < 2 ? flight_factor : 1) / total;
        assert_share(count_doing(world, actions[i]), MOST, expected);
    }
    crowd_world_destroy(world);
}

/* With contagion and conversation off, nothing else changes what people do in the first second. */
#define UNSOCIAL                                                                                   \
    "{\"civilians\": {\"contagion\": {\"chance\": 0}, \"wander\": {\"talk_chance\": 0}}}"

TEST(first_actions_follow_the_chart_in_every_band)
{
    static const double charts[3][4][5] = {
        {{90, 10, 0, 0, 0}, {50, 35, 15, 0, 0}, {0, 25, 35, 5, 35}, {0, 0, 0, 0, 1}},
        {{90, 10, 0, 0, 0}, {40, 45, 15, 0, 0}, {0, 20, 30, 0, 50}, {0, 0, 0, 0, 1}},
        {{85, 15, 0, 0, 0}, {25, 35, 40, 0, 0}, {0, 10, 50, 15, 25}, {0, 0, 0, 0, 1}}};
    static const float radii[] = {75, 20, 75};
    for (uint32_t kind = 0; kind < 3; kind++) {
        for (uint32_t band = 0; band < 4; band++) {
            crowd_world *world = town_with(UNSOCIAL);
            spawn_ring(world, pinned_at(CROWD_ROLE_CIVILIAN, 0, 0), MOST,
                       radii[kind] * ((float)band + 0.7F));
            report(world, incident_at(kind, CROWD_MAGNITUDE_LARGE, 0, 0));
            assert_choices(world, charts[kind][band], 1);
        }
    }
}

TEST(wariness_widens_the_bands_and_it_and_sex_weight_flight)
{
    static const double middle[] = {25, 35, 40, 0, 0};
    for (uint32_t i = 0; i < 4; i++) {
        int level = i == 0 ? -2 : i == 1 ? 2 : i == 2 ? 1 : 0, is_woman = i == 3;
        crowd_world *world = town_with(UNSOCIAL);
        assert_ok(world, crowd_set_atmosphere(world, (uint32_t)(level + 2)));
        crowd_agent_def def = pinned_at(CROWD_ROLE_CIVILIAN, 0, 0);
        def.sex = is_woman ? CROWD_SEX_FEMALE : CROWD_SEX_MALE;
        spawn_ring(world, def, MOST, 1.9F * 25 * (1 + fmaxf((float)level, 0)));
        explode(world, 0, 0);
        assert_choices(world, middle, pow(1.4, level + is_woman));
    }
}

TEST(after_assessing_an_explosion_people_help_approach_stare_or_go_home)
{
    enum { COUNT = 2000 };
    crowd_world *world = town_with("{\"civilians\": {\"alarm\": {\"pause\": [1, 1], \"assess\": "
                                   "1}, \"charts\": {\"explosion\": "
                                   "{\"middle\": {\"run_away\": 0, \"walk_away\": 0}}}}}");
    spawn_ring(world, pinned_at(CROWD_ROLE_CIVILIAN, 0, 0), COUNT, 45);
    write_u8(world, spawn(world, pinned_at(CROWD_ROLE_WALKER, 3, 0)), CROWD_FIELD_HEALTH,
             CROWD_HEALTH_IMMOBILE);
    explode(world, 0, 0);
    step(world, 4);
    assert_share(count_doing(world, "helping"), COUNT, 0.1);
    assert_share(count_doing(world, "moving_closer"), COUNT, 0.15);
    assert_share(count_doing(world, "staring"), COUNT, 0.45);
    assert_share(count_doing(world, "going_home"), COUNT, 0.3);
    crowd_world_destroy(world);
}

TEST(curiosity_falls_linearly_with_distance)
{
    static const double radii[] = {25, 35, 50, 35}, chances[] = {0.35, 0.35, 0.5, 0.35};
    for (uint32_t strength = 0; strength < 4; strength++) {
        for (int quarter = 1; quarter <= 5; quarter += 2) {
            crowd_world *world = town_with(UNSOCIAL);
            spawn_ring(world, pinned_at(CROWD_ROLE_CIVILIAN, 0, 0), MOST,
                       (float)(radii[strength] * quarter / 4));
            if (strength < 3)
                add_zone_at(world, CROWD_ZONE_WEAK_CURIOSITY + strength, 0, 0);
            else
                spawn(world, pinned_at(CROWD_ROLE_OFFICER, 0, 0));
            step(world, 1.5);
            double expected = chances[strength] * fmax(1 - quarter / 4.0, 0);
            assert_share(count_doing(world, "curious"), MOST, expected);
            crowd_world_destroy(world);
        }
    }
}

TEST(some_of_the_curious_approach_and_those_too_near_step_back)
{
    crowd_world *world = town_with(
        "{\"civilians\": {\"wander\": {\"pause\": 10000, \"stroll\": 0, \"talk_chance\": 0}}}");
    spawn_ring(world, agent_at(CROWD_ROLE_CIVILIAN, 0, 0), MOST, 27.5F);
    add_zone_at(world, CROWD_ZONE_STRONG_CURIOSITY, 0, 0);
    step(world, 0.55);
    uint32_t approaching = 0;
    for (crowd_agent_id id = 1; id <= MOST; id++) {
        crowd_explanation why = explained(world, id);
        if (why.rank == 13 && why.intent == CROWD_INTENT_TOWARDS) {
            assert_near(apart(why.focus, (crowd_vec3){0}), 27.5 - 7.5, 0.3);
            approaching++;
        }
    }
    assert_share(approaching, count_doing(world, "curious"), 0.15);
    crowd_world_destroy(world);

    world = town_with(NULL);
    spawn_ring(world, agent_at(CROWD_ROLE_CIVILIAN, 0, 0), 10, 3);
    add_zone_at(world, CROWD_ZONE_MEDIUM_CURIOSITY, 0, 0);
    step(world, 10);
    for (crowd_agent_id id = 1; id <= 10; id++) {
        crowd_vec3 p = position_of(world, id);
        assert_between(apart(p, (crowd_vec3){0}), 4.9, 8.5);
        assert_near(cosf(f32_of(world, id, CROWD_FIELD_HEADING) - atan2f(-p.y, -p.x)), 1, 0.05);
    }
    crowd_world_destroy(world);
}

static void assert_harm(crowd_world *world, double immobile, double dead)
{
    assert_share(count_where(world, CROWD_FIELD_HEALTH, CROWD_HEALTH_IMMOBILE), MOST, immobile);
    assert_share(count_where(world, CROWD_FIELD_HEALTH, CROWD_HEALTH_DEAD), MOST, dead);
}

static crowd_world *ring_of(uint32_t role, float radius)
{
    crowd_world *world = town_with(NULL);
    spawn_ring(world, agent_at(role, 0, 0), MOST, radius);
    return world;
}

TEST(an_explosion_harms_by_a_bell_curve_and_the_dead_stay_dead)
{
    for (int distance = 0; distance <= 20; distance += 5) {
        crowd_world *world = ring_of(CROWD_ROLE_CIVILIAN, (float)distance);
        crowd_incident_def def = incident_at(CROWD_INCIDENT_EXPLOSION, CROWD_MAGNITUDE_LARGE, 0, 0);
        def.lethal_radius = 10;
        report(world, def);
        double chance = exp(-distance * distance / 100.0), dead = 0.3 * chance;
        assert_harm(world, 0.7 * chance, dead);
        assert_int_equal(count_events(world, CROWD_EVENT_HARMED),
                         MOST - count_where(world, CROWD_FIELD_HEALTH, CROWD_HEALTH_HEALTHY));
        report(world, def);
        double dead_by_two = 1 - (1 - dead) * (1 - dead);
        assert_harm(world, 1 - (1 - chance) * (1 - chance) - dead_by_two, dead_by_two);
        crowd_world_destroy(world);
    }
}

TEST(a_hit_harms_any_person_and_a_car_by_its_size)
{
    static const double chances[] = {0.0425, 0.29, 0.725, 1};
    for (uint32_t i = 0; i < 4; i++) {
        crowd_world *world = ring_of(i < 3 ? CROWD_ROLE_CAR : CROWD_ROLE_CIVILIAN, 100);
        for (crowd_agent_id id = 1; id <= MOST; id++)
            assert_ok(world, crowd_report_hit(world, id, i % 3));
        assert_harm(world, 0.7 * chances[i], 0.3 * chances[i]);
        crowd_world_destroy(world);
    }
}

TEST(being_struck_harms_by_speed_and_once_only)
{
    static const double immobile[] = {0, 0.08, 0.23, 0.63, 0.7, 0.5, 0.05, 0},
                        dead[] = {0, 0, 0.02, 0.04, 0.1, 0.4, 0.95, 1};
    static const double cars[] = {0, 0, 0, 0.2, 0.4, 0.6, 0.8, 1};
    for (uint32_t i = 0; i < 16; i++) {
        crowd_world *world = ring_of(i < 8 ? CROWD_ROLE_CIVILIAN : CROWD_ROLE_CAR, 100);
        for (crowd_agent_id id = 0; id < (crowd_agent_id)2 * MOST; id++)
            assert_ok(world,
                      crowd_report_collision(world, id % MOST + 1, (float)(i % 8 * 10 + 5) / 3.6F));
        assert_harm(world, i < 8 ? immobile[i] : cars[i - 8], i < 8 ? dead[i] : 0.0);
        crowd_world_destroy(world);
    }
}

RUN_TESTS(CASE(speeds_are_uniform_and_modifiers_add_up),
          CASE(an_old_woman_runs_no_slower_than_her_brisk_walk_and_people_reach_their_run),
          CASE(first_actions_follow_the_chart_in_every_band),
          CASE(wariness_widens_the_bands_and_it_and_sex_weight_flight),
          CASE(after_assessing_an_explosion_people_help_approach_stare_or_go_home),
          CASE(curiosity_falls_linearly_with_distance),
          CASE(some_of_the_curious_approach_and_those_too_near_step_back),
          CASE(an_explosion_harms_by_a_bell_curve_and_the_dead_stay_dead),
          CASE(a_hit_harms_any_person_and_a_car_by_its_size),
          CASE(being_struck_harms_by_speed_and_once_only))
