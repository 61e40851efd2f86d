/* Whom people blame, how word gets round, and whether they do as they are told. */
#include "packs/unrest.h"

#define BANG(keys) JSON(timeline=[{"at": 1, "do": "deploy", "nlw": "flash_bang", "position": [12, 0]) keys "}]"

TEST(force_is_laid_at_the_door_of_whoever_used_it)
{
    crowd_world *world = STREET(1, BANG(", \"force\": \"army\""));
    step(world, 5);
    assert_near(outcome_of(world, "legitimacy"), 0.7, 1e-6);
    assert_between(outcome_of(world, "legitimacy_of_army"), 0.2, 0.6);
    assert_near(mean_of(world, CROWD_FIELD_LEGITIMACY_OF + 1),
                outcome_of(world, "legitimacy_of_army"), 1e-5);
    assert_resumes(world, 5);
    crowd_nlw_def unknown = preset_at(world, "smoke", 0, 0);
    unknown.force = 2;
    assert_int_equal(crowd_deploy_nlw(world, &unknown, NULL), CROWD_ERROR_ARGUMENT);
    crowd_world_destroy(world);

    world = STREET(1, "squads.line.force=army", "squads.line.ladder=heavy_handed", ANGRY);
    step(world, 40);
    assert_true(outcome_of(world, "rounds_fired") > 0 &&
                outcome_of(world, "legitimacy_of_army") < 0.6);
    assert_near(outcome_of(world, "legitimacy"), 0.7, 1e-6);
    crowd_world_destroy(world);
}

static double legitimacy_after_shot(float from_x, bool hits)
{
    crowd_world *world = STREET(1, "name=shot");
    step(world, 5);
    crowd_incident_def shot = crowd_incident_def_default();
    shot.position = (crowd_vec3){from_x, 0, 0};
    assert_ok(world, crowd_report_incident(world, &shot));
    if (hits)
        assert_ok(world, crowd_report_hit(world, 1, CROWD_MAGNITUDE_SMALL));
    step(world, 2);
    double legitimacy = outcome_of(world, "legitimacy");
    crowd_world_destroy(world);
    return legitimacy;
}

TEST(a_shot_from_the_line_costs_more_if_it_hits_and_one_from_elsewhere_nothing)
{
    assert_near(legitimacy_after_shot(30, true), 0.7, 1e-6);
    assert_true(legitimacy_after_shot(0, false) < 0.65);
    assert_true(legitimacy_after_shot(0, true) < legitimacy_after_shot(0, false) - 0.05);
}

TEST(moderates_harden_and_liaison_officers_win_them_back)
{
    float hostility[2][3];
    for (int talks = 0; talks < 2; talks++) {
        crowd_world *world = STREET(1, BANG(""), talks ? "squads.line.task=talk" : "name=mute");
        hostility[talks][0] = mean_of(world, CROWD_FIELD_HOSTILITY);
        step(world, 10);
        hostility[talks][1] = mean_of(world, CROWD_FIELD_HOSTILITY);
        step(world, 500);
        hostility[talks][2] = mean_of(world, CROWD_FIELD_HOSTILITY);
        assert_int_equal(count_doing(world, "talking"), 2 * talks);
        assert_true(hostility[talks][1] > hostility[talks][0] + 0.08F);
        crowd_world_destroy(world);
    }
    assert_true(hostility[0][2] >= hostility[0][1]);
    assert_between(hostility[1][2], hostility[1][0] - 1e-3, hostility[1][1] - 0.05);
}

TEST(an_outrage_is_told_on_beyond_sight_and_shrinks_in_the_telling)
{
    crowd_world *world =
        STREET(1, BANG(""), "crowds.people.area.box=[5,-6,80,6]", "crowds.people.speed=0");
    for (int is_later = 0; is_later < 2; is_later++) {
        step(world, is_later ? 120 : 3);
        float near = 0, far = 0;
        for (crowd_agent_id id = 1; id <= PEOPLE; id++) {
            float *most = position_of(world, id).x > 60 ? &far : &near;
            *most = fmaxf(*most, f32_of(world, id, CROWD_FIELD_OUTRAGE));
        }
        assert_true(is_later ? far > 0 && far < 0.8F * near : far == 0);
    }
    crowd_world_destroy(world);
}

TEST(word_of_an_unguarded_gate_draws_the_invaders_from_the_guarded_one)
{
    /* clang-format off */
    crowd_world *world = load(JSON({"crowdsim": 1,
        "compounds": [{"name": "yard", "area": {"box": [-40, -20, 0, 20]}, "gates": [
            {"name": "main", "from": [0, -3], "to": [0, 3]},
            {"name": "side", "from": [-28, 20], "to": [-25, 20]}]}],
        "squads": [{"name": "guard", "task": "guard", "gate": "main"}],
        "crowds": [
            {"name": "people", "role": "demonstrator", "count": 40, "area": {"circle": [15, 0, 6]}, "hostility": 1},
            {"name": "police", "role": "officer", "count": 16, "area": {"box": [-4, -3, -1, 3]}, "squad": "guard"}]}));
    /* clang-format on */
    crowd_set_event_mask(world, 0);
    step(world, 180);
    assert_true(outcome_of(world, "breaches") >= 30 && squad_of(world, 1).breaches == 0);
    crowd_world_destroy(world);
}

TEST(a_pen_costs_legitimacy_and_angers_unless_it_has_a_way_out)
{
    const char *dead_end = "walkable.box=[-40,-6,8,6]", *area = "crowds.people.area.box=[2,-6,8,6]";
    crowd_world *world = STREET(1, dead_end, area, "squads.line.ladder=restrained");
    step(world, 300);
    assert_true(outcome_of(world, "legitimacy") < 0.65 &&
                mean_of(world, CROWD_FIELD_PENNED) > 0.3F);
    assert_true(mean_of(world, CROWD_FIELD_AROUSAL) > 35);
    assert_resumes(world, 6);
    crowd_world_destroy(world);

    world = STREET(1, dead_end, area, SET("crowds.people.exit", {"box" : [ 7, 5, 8, 6 ]}));
    step(world, 60);
    assert_int_equal(outcome_of(world, "penned_seconds"), 0);
    crowd_world_destroy(world);

    world = STREET(1, "name=open");
    step(world, 60);
    assert_int_equal(outcome_of(world, "penned_seconds"), 0);
    crowd_world_destroy(world);
}

static uint32_t left_after(uint32_t times, const char *legitimacy, const char *role)
{
    crowd_world *world = STREET(1, legitimacy, role, "crowds.people.hostility=null",
                                "model.forces.announcements.hearsay=0");
    crowd_announcement_def order = crowd_announcement_def_default();
    order.say = CROWD_SAY_LEAVE;
    order.exit = add_box(world, 40, -6, 44, 6);
    for (uint32_t i = 0; i < times; i++) {
        assert_ok(world, crowd_announce(world, &order));
        step(world, 2);
    }
    assert_resumes(world, 25);
    step(world, 25);
    uint32_t left = (uint32_t)info_of(world).exited;
    crowd_world_destroy(world);
    return left;
}

TEST(an_order_to_leave_is_followed_by_degrees_and_as_far_as_it_is_believed)
{
    const char *trusting = "crowds.people.legitimacy=0.7", *protesters = "name=protest";
    uint32_t once = left_after(1, trusting, protesters),
             often = left_after(6, trusting, protesters);
    assert_true(once > 10 && often > once + 30 && often < PEOPLE);
    assert_true(left_after(6, "crowds.people.legitimacy=0.2", protesters) < often / 3);
    assert_true(left_after(6, trusting, "crowds.people.role=civilian") > often);
}

TEST(a_spoken_warning_counts_as_one_and_an_order_to_gather_brings_people_there)
{
    crowd_world *unwarned = STREET(1, BANG(", \"onset\": 9")),
                *warned = STREET(1, BANG(", \"onset\": 9"));
    crowd_announcement_def def = crowd_announcement_def_default();
    def.say = CROWD_SAY_WARN;
    assert_ok(warned, crowd_announce(warned, &def));
    step(unwarned, 12);
    step(warned, 12);
    assert_true(outcome_of(warned, "legitimacy") > outcome_of(unwarned, "legitimacy") + 0.05);
    crowd_world_destroy(unwarned);
    crowd_world_destroy(warned);

    crowd_world *world = STREET(1, "name=gather");
    def.say = CROWD_SAY_GATHER;
    assert_int_equal(crowd_announce(world, &def), CROWD_ERROR_ARGUMENT);
    def.target = (crowd_vec3){80, 0, 0};
    for (int i = 0; i < 4; i++)
        assert_ok(world, crowd_announce(world, &def));
    step(world, 90);
    assert_true(count_between(world, 50, 100) > PEOPLE / 2);
    crowd_world_destroy(world);
}

RUN_TESTS(CASE(force_is_laid_at_the_door_of_whoever_used_it),
          CASE(a_shot_from_the_line_costs_more_if_it_hits_and_one_from_elsewhere_nothing),
          CASE(moderates_harden_and_liaison_officers_win_them_back),
          CASE(an_outrage_is_told_on_beyond_sight_and_shrinks_in_the_telling),
          CASE(word_of_an_unguarded_gate_draws_the_invaders_from_the_guarded_one),
          CASE(a_pen_costs_legitimacy_and_angers_unless_it_has_a_way_out),
          CASE(an_order_to_leave_is_followed_by_degrees_and_as_far_as_it_is_believed),
          CASE(a_spoken_warning_counts_as_one_and_an_order_to_gather_brings_people_there))
