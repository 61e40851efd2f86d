/* Who turns to violence, and what crowds do together. tests/validation/riot.py has the larger
 * marks. */
#include "packs/unrest.h"

enum { SEEDS = 3 };

static crowd_event kept[MOST_EVENTS];

TEST(a_few_throw_and_each_winds_up_first_and_then_falls_back)
{
    crowd_world *world = STREET(1, ANGRY);
    step(world, 120);
    double wound_up[PEOPLE + 1] = {0};
    bool has_thrown[PEOPLE + 1] = {0};
    uint32_t throwers = 0, kinds = events_of(world,
                                             CROWD_EVENT_BIT(CROWD_EVENT_WIND_UP) |
                                                 CROWD_EVENT_BIT(CROWD_EVENT_THROW),
                                             kept, MOST_EVENTS);
    for (const crowd_event *e = kept; e < kept + kinds; e++) {
        if (e->kind == CROWD_EVENT_WIND_UP) {
            wound_up[e->agent] = e->time;
            continue;
        }
        assert_between(e->time - wound_up[e->agent], 0.7, 1.5);
        assert_between(apart(e->position, e->target), 1, 17);
        throwers += !has_thrown[e->agent];
        has_thrown[e->agent] = true;
    }
    assert_between(throwers, 5, PEOPLE / 2.0);
    crowd_event thrown = step_until(world, CROWD_EVENT_THROW, 300);
    step(world, 2.5);
    assert_string_equal(activity_of(world, thrown.agent), "falling_back");
    assert_resumes(world, 5);
    crowd_world_destroy(world);
}

TEST(a_peaceable_crowd_chants_and_throws_nothing)
{
    crowd_world *world = STREET(1, "name=calm");
    crowd_event begun = step_until(world, CROWD_EVENT_RALLY, 300);
    assert_int_equal(begun.value, CROWD_RALLY_CHANT);
    uint32_t at_first = count_doing(world, "chanting");
    step(world, 6);
    assert_true(count_doing(world, "chanting") > at_first + PEOPLE / 2);
    step(world, begun.amount);
    assert_int_equal(count_doing(world, "chanting"), 0);
    step(world, 200);
    assert_int_equal(outcome_of(world, "throws"), 0);
    crowd_world_destroy(world);
}

static double throws_at(const char *officers)
{
    double throws = 0;
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        crowd_world *world = STREET(seed, ANGRY, officers, "crowds.police.area.box.0=-9");
        step(world, 120);
        throws += outcome_of(world, "throws");
        crowd_world_destroy(world);
    }
    return throws;
}

TEST(more_officers_draw_fewer_throws_and_horses_fewer_than_those_on_foot)
{
    double on_foot = throws_at("crowds.police.count=16");
    assert_true(throws_at("crowds.police.count=3") > 1.5 * on_foot);
    assert_true(on_foot > 2 * throws_at("crowds.police.count=90"));
    assert_true(on_foot > 1.5 * throws_at("crowds.police.mobility=horse"));
}

TEST(throwers_spare_their_own_who_press_on_the_line)
{
    uint32_t own = 0, all = 0;
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        crowd_world *world =
            STREET(seed, ANGRY, "crowds.people.goal=[-30,0]", "crowds.people.hostility=[0.5,0.72]");
        step(world, 150);
        for (uint32_t i = events_of(world, CROWD_EVENT_BIT(CROWD_EVENT_LAND), kept, MOST_EVENTS);
             i--;) {
            all += kept[i].agent != 0;
            own += kept[i].agent && kept[i].agent <= PEOPLE;
        }
        crowd_world_destroy(world);
    }
    assert_true(all >= 10 && own < 0.15 * all);
}

/* clang-format off */
static const char two_firms[] = JSON({"crowdsim": 1, "crowds": [
    {"name": "a", "role": "demonstrator", "count": 60, "area": {"circle": [-14, 0, 5]},
     "hostility": [0.1, 0.88], "goal": [0, 0]},
    {"name": "b", "role": "demonstrator", "count": 60, "area": {"circle": [14, 0, 5]},
     "hostility": [0.1, 0.88], "goal": [0, 0]}]});
/* clang-format on */

TEST(rivals_taunt_each_other_and_their_hard_cores_clash)
{
    crowd_world *world = load(two_firms);
    step(world, 120);
    assert_int_equal(outcome_of(world, "blows") + outcome_of(world, "throws"), 0);
    crowd_world_destroy(world);

    world = LOAD(two_firms, "crowds.a.rivals=[\"b\"]", "crowds.b.rivals=[\"a\"]");
    crowd_set_event_mask(world, CROWD_EVENT_BIT(CROWD_EVENT_STRIKE));
    step(world, 800);
    assert_true(count_doing(world, "taunting") > 20);
    uint32_t blows = events_of(world, CROWD_EVENT_BIT(CROWD_EVENT_STRIKE), kept, MOST_EVENTS);
    float hostility = 0;
    for (const crowd_event *e = kept; e < kept + blows; e++) {
        assert_true((e->agent <= 60) != (e->other <= 60));
        hostility += f32_of(world, e->agent, CROWD_FIELD_HOSTILITY) / (float)blows;
    }
    assert_between(blows, 11, MOST_EVENTS);
    assert_between(hostility, 0.62, 1);
    assert_true(outcome_of(world, "injured_by_blow") > 0);
    assert_resumes(world, 5);
    crowd_world_destroy(world);
}

TEST(rivals_are_set_and_listed_and_a_refused_list_changes_nothing)
{
    crowd_world *world = world_with(NULL);
    static uint32_t many[1025];
    uint32_t found[3], count;
    assert_ok(world, crowd_set_rivals(world, 7, (const uint32_t[]){9, 2, 9}, 3));
    assert_ok(world, crowd_set_rivals(world, 2, (const uint32_t[]){7}, 1));
    assert_int_equal(crowd_set_rivals(world, 7, (const uint32_t[]){1, 7}, 2), CROWD_ERROR_ARGUMENT);
    assert_int_equal(crowd_set_rivals(world, 7, many, LENGTH(many)), CROWD_ERROR_FULL);
    assert_int_equal(crowd_list_rivals(world, 7, found, 1, &count), CROWD_ERROR_FULL);
    assert_ok(world, crowd_list_rivals(world, 7, found, 3, &count));
    assert_true(count == 2 && found[0] == 2 && found[1] == 9);
    assert_ok(world, crowd_set_rivals(world, 7, NULL, 0));
    assert_ok(world, crowd_list_rivals(world, 7, found, 3, &count));
    assert_int_equal(count, 0);
    crowd_world_destroy(world);
}

static crowd_world *by_zone(const char *zone)
{
    char zones[100];
    snprintf(zones, sizeof zones, "zones=[{%s}]", zone);
    crowd_world *world = STREET(1, ANGRY, "crowds.police.count=4", zones);
    step(world, 400);
    return world;
}

TEST(rioters_loot_burn_and_build_where_no_officer_is_near)
{
    crowd_world *world = by_zone(JSON("kind" : "shop", "position" : [ 22, 5 ]));
    crowd_zone_def shop = crowd_zone_def_default();
    assert_ok(world, crowd_get_zone(world, 1, &shop));
    assert_between(outcome_of(world, "looted"), 5, 40);
    assert_near(shop.damage, outcome_of(world, "looted") / 40, 1e-4);
    assert_resumes(world, 5);
    crowd_world_destroy(world);

    world = by_zone(JSON("kind" : "shop", "position" : [ 4, 5 ]));
    assert_int_equal(outcome_of(world, "looted"), 0);
    crowd_world_destroy(world);

    world = by_zone(JSON("kind" : "fuel", "position" : [ 22, 4 ]));
    assert_true(outcome_of(world, "fires") == 1 && outcome_of(world, "exposed") == 0);
    assert_near(outcome_of(world, "legitimacy"), 0.7, 1e-6);
    crowd_world_destroy(world);

    world = by_zone(JSON("kind" : "debris", "position" : [ 18, 0 ], "radius" : 3));
    crowd_nlw_id id;
    crowd_nlw_def barricade = crowd_nlw_def_default();
    uint32_t count;
    assert_ok(world, crowd_list_nlws(world, &id, 1, &count));
    assert_ok(world, crowd_get_nlw(world, id, &barricade));
    assert_true(outcome_of(world, "barricades") == 1 && barricade.nlw_class == CROWD_NLW_BARRIER);
    assert_near(fabsf(barricade.position.y - barricade.target.y), 6, 0.3);
    crowd_world_destroy(world);
}

TEST(a_petrol_bomb_burns_and_its_fire_gives_up_its_place_to_the_hosts_weapon)
{
    crowd_world_def def = test_world_def();
    def.max_nlws = 1;
    crowd_world *world = world_from(def);
    crowd_agent_def thrower = pinned_at(CROWD_ROLE_DEMONSTRATOR, 4, 0);
    thrower.tree = "throw_or_shout";
    thrower.armed = true;
    spawn(world, thrower);
    crowd_agent_id officer = spawn(world, pinned_at(CROWD_ROLE_OFFICER, 0, 0));
    step_until(world, CROWD_EVENT_NLW_START, 60);
    float injury = f32_of(world, officer, CROWD_FIELD_INJURY);
    step(world, 5);
    assert_true(f32_of(world, officer, CROWD_FIELD_INJURY) > injury + 0.02F);
    deploy(world, preset_at(world, "smoke", 50, 0));
    crowd_nlw_def another = preset_at(world, "smoke", 60, 0);
    assert_int_equal(crowd_deploy_nlw(world, &another, NULL), CROWD_ERROR_FULL);
    crowd_world_destroy(world);
}

TEST(an_officer_steps_out_of_a_fire_and_comes_back_once_it_is_out)
{
    crowd_world *world = forces_with(NULL, 1);
    add_line(world, 1, 1, NULL);
    deploy(world, preset_at(world, "petrol_fire", 0.3F, 0));
    step(world, 8);
    assert_false(u8_of(world, 1, CROWD_FIELD_EXPOSED));
    assert_between(f32_of(world, 1, CROWD_FIELD_INJURY), 1e-4, 0.15);
    step(world, 20);
    assert_between(apart(position_of(world, 1), (crowd_vec3){0, 0, 0}), 0, 0.3);
    crowd_world_destroy(world);
}

TEST(leaders_arise_in_a_group_that_defers_and_never_in_one_that_does_not)
{
    const char *soon = "model.unrest.leaders.after=20";
    crowd_world *world = STREET(1, ANGRY, "crowds.people.group=g", soon);
    crowd_agent_id leader = step_until(world, CROWD_EVENT_LEAD, 300).agent, heeded[PEOPLE];
    step(world, 2);
    uint32_t followers = 0;
    for (uint32_t i = column_of_people(world, CROWD_FIELD_LEADER, CROWD_TYPE_U64, heeded); i--;)
        followers += heeded[i] == leader;
    assert_true(followers > PEOPLE / 2);
    assert_resumes(world, 5);
    crowd_world_destroy(world);

    world = STREET(1, ANGRY, "crowds.people.group=g", soon, "crowds.people.deference=0");
    step(world, 300);
    assert_int_equal(outcome_of(world, "new_leaders"), 0);
    crowd_world_destroy(world);
}

TEST(the_peaceable_hold_throwers_back)
{
    crowd_world *world =
        STREET(2, ANGRY, "crowds.people.hostility=[0,0.88]", "crowds.police.count=4");
    crowd_event held = step_until(world, CROWD_EVENT_RESTRAIN, 600);
    assert_true(f32_of(world, held.agent, CROWD_FIELD_HOSTILITY) < 0.4F);
    assert_between(apart(held.position, held.target), 0, 1.2);
    step(world, 1);
    assert_string_not_equal(activity_of(world, held.other), "throwing");
    crowd_world_destroy(world);
}

TEST(the_angry_do_not_stop_to_stare_at_a_fallen_officer)
{
    uint32_t staring[2] = {0};
    for (uint32_t is_angry = 0; is_angry <= 1; is_angry++) {
        crowd_world *world = is_angry ? STREET(1, ANGRY) : STREET(1, "name=calm");
        crowd_agent_id fallen = spawn(world, pinned_at(CROWD_ROLE_OFFICER, 12, 0));
        write_u8(world, fallen, CROWD_FIELD_HEALTH, CROWD_HEALTH_IMMOBILE);
        step(world, 10);
        for (crowd_agent_id id = 1; id <= PEOPLE; id++)
            staring[is_angry] += strcmp(activity_of(world, id), "staring") == 0;
        crowd_world_destroy(world);
    }
    assert_between(staring[0], 2, PEOPLE);
    assert_int_equal(staring[1], 0);
}

TEST(a_riot_is_the_same_on_any_number_of_threads)
{
    uint64_t hashes[2];
    for (uint32_t i = 0; i < 2; i++) {
        crowd_world_def def = test_world_def();
        def.threads = i ? POOL_THREADS : 1;
        def.simd = i ? CROWD_SIMD_SCALAR : def.simd;
        crowd_world *world = load_with(
            def, street,
            (const char *const[]){ANGRY, "crowds.away.count=100", "crowds.people.count=250",
                                  "crowds.away.area.box=[24,-6,36,6]", "crowds.away.goal=[20,0]",
                                  "crowds.away.emotion=angry", "crowds.reserve.count=10",
                                  "squads.line.ladder=restrained", NULL});
        step(world, 45);
        assert_true(outcome_of(world, "throws") > 0 && outcome_of(world, "blows") > 0);
        hashes[i] = hash_of(world);
        crowd_world_destroy(world);
    }
    assert_true(hashes[0] == hashes[1]);
}

TEST(everyone_walks_round_a_fire_unhurt)
{
    static const char *const roles[] = {"demonstrator", "civilian", "walker", "officer"};
    for (uint32_t i = 0; i < LENGTH(roles); i++) {
        char role[40];
        snprintf(role, sizeof role, "crowds.people.role=%s", roles[i]);
        crowd_world *world = STREET(1, role, "crowds.people.count=20", "crowds.people.goal=[80,0]",
                                    "crowds.police.count=0", "squads=null",
                                    "crowds.police.squad=null", "crowds.reserve.squad=null",
                                    i ? "crowds.people.hostility=null" : "name=protesters",
                                    SET("timeline", [ {"at" : 0, "do" : "deploy", "nlw" : "fire", "position" : [ 35, 0 ]} ]));
        step(world, 90);
        assert_int_equal(count_between(world, 45, 100), 20);
        assert_near(mean_of(world, CROWD_FIELD_INJURY), 0, 0);
        crowd_world_destroy(world);
    }
}

TEST(civilians_take_fright_at_a_charge_and_at_throwers_beside_them)
{
    for (uint32_t is_charge = 0; is_charge <= 1; is_charge++) {
        crowd_world *world =
            is_charge          ? STREET(1, "crowds.people.count=0",
                                        SET("timeline", [ {
                                                    "at" : 1,
                                                    "do" : "command",
                                                    "squad" : "line",
                                                    "task" : "charge",
                                                    "distance" : 15
                                                } ]))
                               : STREET(1, ANGRY);
        crowd_agent_id id = spawn(world, pinned_at(CROWD_ROLE_CIVILIAN, 9, 0));
        crowd_agent_id leader = spawn(world, pinned_at(CROWD_ROLE_LEADER, 9, 0.5F));
        while (u8_of(world, id, CROWD_FIELD_EMOTION) == CROWD_EMOTION_CALM &&
               info_of(world).time < 120)
            step(world, 0.5);
        assert_between(u8_of(world, id, CROWD_FIELD_EMOTION), CROWD_EMOTION_FEAR,
                       CROWD_EMOTION_PANIC);
        step(world, 2);
        assert_true(is_charge || f32_of(world, leader, CROWD_FIELD_RISK) < 15);
        crowd_world_destroy(world);
    }
}

TEST(activists_sit_down_before_a_line_that_comes_on_and_hold_it_up)
{
    const char *advance = SET("timeline", [ {"at" : 20, "do" : "command", "squad" : "line", "task" : "advance", "distance" : 30} ]);
    float reached[2];
    for (int sits = 0; sits < 2; sits++) {
        crowd_world *world = STREET(1, advance, "crowds.people.hostility=[0.35,0.45]",
                                    sits ? "crowds.people.persona=activist" : "name=plain");
        step(world, 80);
        assert_int_equal(count_doing(world, "sitting") > 20, sits);
        reached[sits] = squad_of(world, 1).from.x;
        crowd_world_destroy(world);
    }
    assert_true(reached[1] < reached[0] - 5);
}

TEST(a_mix_of_personas_gives_each_its_share_its_tree_and_its_range_unless_told_otherwise)
{
    crowd_world *world = STREET(1, "crowds.people.hostility=null", "crowds.people.resolve=12",
                                SET("crowds.people.persona", {"hooligan" : 1, "onlooker" : 3}));
    uint32_t hooligans = 0;
    for (crowd_agent_id id = 1; id <= PEOPLE; id++) {
        const char *persona =
            crowd_name(world, CROWD_NAMES_PERSONA, u8_of(world, id, CROWD_FIELD_PERSONA));
        bool is_hooligan = strcmp(persona, "hooligan") == 0;
        hooligans += is_hooligan;
        assert_string_equal(crowd_name(world, CROWD_NAMES_TREE, explained(world, id).tree),
                            is_hooligan ? "protester" : "onlooker");
        assert_between(f32_of(world, id, CROWD_FIELD_HOSTILITY), is_hooligan ? 0.65F : 0,
                       is_hooligan ? 0.88F : 0.25F);
        assert_near(f32_of(world, id, CROWD_FIELD_RESOLVE), 12, 0);
    }
    assert_between(hooligans, 18, 42);
    crowd_world_destroy(world);
}

static double falls_in_crossing(const char *preset)
{
    crowd_world *world = forces_with(NULL, 1);
    for (int i = 0; i < 10; i++) {
        crowd_agent_def walker = agent_at(CROWD_ROLE_WALKER, -8, (float)i - 4.5F);
        walker.goal = (crowd_vec3){20, walker.position.y, 0};
        spawn(world, walker);
    }
    deploy(world, preset_at(world, preset, 0, 0));
    step(world, 15);
    double falls = outcome_of(world, "falls");
    crowd_world_destroy(world);
    return falls;
}

TEST(a_slippery_surface_fells_those_who_cross_it_and_a_net_or_foam_holds_them)
{
    assert_true(falls_in_crossing("slippery_surface") >= 10);
    assert_int_equal(falls_in_crossing("malodorant"), 0);
    static const char *const holding[] = {"net", "sticky_foam"};
    for (uint32_t i = 0; i < LENGTH(holding); i++) {
        crowd_world *world = forces_with(NULL, 1);
        crowd_agent_def walker = agent_at(CROWD_ROLE_WALKER, 5, 0);
        walker.goal = (crowd_vec3){50, 0, 0};
        spawn(world, walker);
        crowd_nlw_def def = preset_at(world, holding[i], 0, 0);
        def.target.x = 5;
        def.target.y = 0;
        deploy(world, def);
        step(world, 25);
        assert_between(position_of(world, 1).x, 4.9, 5.5);
        crowd_world_destroy(world);
    }
}

RUN_TESTS(CASE(a_few_throw_and_each_winds_up_first_and_then_falls_back),
          CASE(a_peaceable_crowd_chants_and_throws_nothing),
          CASE(more_officers_draw_fewer_throws_and_horses_fewer_than_those_on_foot),
          CASE(throwers_spare_their_own_who_press_on_the_line),
          CASE(rivals_taunt_each_other_and_their_hard_cores_clash),
          CASE(rivals_are_set_and_listed_and_a_refused_list_changes_nothing),
          CASE(rioters_loot_burn_and_build_where_no_officer_is_near),
          CASE(a_petrol_bomb_burns_and_its_fire_gives_up_its_place_to_the_hosts_weapon),
          CASE(an_officer_steps_out_of_a_fire_and_comes_back_once_it_is_out),
          CASE(leaders_arise_in_a_group_that_defers_and_never_in_one_that_does_not),
          CASE(the_peaceable_hold_throwers_back),
          CASE(the_angry_do_not_stop_to_stare_at_a_fallen_officer),
          CASE(a_riot_is_the_same_on_any_number_of_threads),
          CASE(everyone_walks_round_a_fire_unhurt),
          CASE(civilians_take_fright_at_a_charge_and_at_throwers_beside_them),
          CASE(activists_sit_down_before_a_line_that_comes_on_and_hold_it_up),
          CASE(a_mix_of_personas_gives_each_its_share_its_tree_and_its_range_unless_told_otherwise),
          CASE(a_slippery_surface_fells_those_who_cross_it_and_a_net_or_foam_holds_them))
