/* What protesters decide, and what only interrupts them. */
#include "packs/forces.h"

typedef struct march {
    crowd_world *world;
    crowd_agent_id id;
    crowd_explanation before;
} march;

static march set_off(uint64_t seed)
{
    march m = {forces_with(NULL, seed)};
    add_yard(m.world);
    m.id = spawn(m.world, protester_at(90, 0, 0.5F));
    step(m.world, 3);
    assert_int_equal(purpose_of(m.world, m.id), CROWD_PURPOSE_PROTEST);
    assert_int_equal(count_events(m.world, CROWD_EVENT_DECISION), 1);
    m.before = explained(m.world, m.id);
    return m;
}

static void assert_resumes(march m)
{
    step_until_doing(m.world, m.id, "advancing", 60);
    float x = position_of(m.world, m.id).x;
    step(m.world, 4);
    crowd_explanation after = explained(m.world, m.id);
    assert_int_equal(count_events(m.world, CROWD_EVENT_DECISION), 0);
    assert_int_equal(purpose_of(m.world, m.id), CROWD_PURPOSE_PROTEST);
    assert_true(apart(after.focus, m.before.focus) == 0);
    assert_true(position_of(m.world, m.id).x < x - 1.5F);
    crowd_world_destroy(m.world);
}

TEST(one_who_is_stunned_resumes_the_same_intent_with_no_new_decision)
{
    for (uint64_t seed = 1; seed <= 10; seed++) {
        march m = set_off(seed);
        crowd_vec3 p = position_of(m.world, m.id);
        crowd_nlw_def bang = preset_at(m.world, "flash_bang", p.x - 2, p.y);
        bang.stun = 40; /* longer than any decision stands */
        deploy(m.world, bang);
        step_until_doing(m.world, m.id, "stunned", 2);
        step(m.world, 1);
        p = position_of(m.world, m.id);
        step(m.world, 38);
        assert_true(apart(p, position_of(m.world, m.id)) < 0.01F);
        assert_resumes(m);
    }
}

TEST(one_who_flees_a_hit_resumes_the_same_intent_with_no_new_decision)
{
    for (uint64_t seed = 1; seed <= 10; seed++) {
        march m = set_off(seed);
        crowd_vec3 p = position_of(m.world, m.id);
        crowd_nlw_def beam = preset_at(m.world, "hpm", p.x - 20, p.y);
        beam.duration = 0.1F;
        deploy(m.world, beam);
        step_until_doing(m.world, m.id, "recoiling", 1);
        step(m.world, 0.9);
        assert_true(fabsf(position_of(m.world, m.id).y - p.y) > 0.5F);
        assert_resumes(m);
    }
}

TEST(one_who_fetches_a_child_resumes_the_same_intent_with_no_new_decision)
{
    for (uint64_t seed = 1; seed <= 10; seed++) {
        march m = set_off(seed);
        crowd_agent_def child = pinned_at(CROWD_ROLE_DEMONSTRATOR, 95, 25);
        child.guardian = m.id;
        crowd_agent_id stray = spawn(m.world, child);
        step_until_doing(m.world, m.id, "fetching_child", 2);
        step_until_doing(m.world, m.id, "advancing", 40);
        assert_true(distance_from(m.world, m.id, 95, 25) < 2.5F);
        write_f32(m.world, stray, CROWD_FIELD_SPEED, 1.2F);
        step(m.world, 2);
        assert_true(apart(position_of(m.world, stray), position_of(m.world, m.id)) < 4);
        assert_resumes(m);
    }
}

TEST(a_hit_that_frightens_does_bring_a_new_decision)
{
    march m = set_off(1);
    write_u8(m.world, m.id, CROWD_FIELD_EMOTION, CROWD_EMOTION_PANIC);
    step(m.world, 1);
    assert_int_equal(purpose_of(m.world, m.id), CROWD_PURPOSE_KEEP_SAFE);
    crowd_world_destroy(m.world);
}

TEST(hostility_decides_between_looking_on_protesting_ever_nearer_and_invading)
{
    const float hostility[] = {0.05F, 0.25F, 0.8F, 1};
    const uint32_t purposes[] = {CROWD_PURPOSE_WANDER, CROWD_PURPOSE_PROTEST, CROWD_PURPOSE_PROTEST,
                                 CROWD_PURPOSE_INVADE};
    float mean[4] = {0};
    for (uint64_t seed = 1; seed <= 10; seed++) {
        for (uint32_t i = 0; i < 4; i++) {
            crowd_world *world = forces_with(NULL, seed);
            add_yard(world);
            crowd_agent_id id = spawn(world, protester_at(40, 15, hostility[i]));
            step(world, 60);
            assert_int_equal(purpose_of(world, id), purposes[i]);
            assert_int_equal(position_of(world, id).x < 0 && i == 3, i == 3);
            assert_int_equal(outcome_of(world, "breaches"), i == 3);
            mean[i] += distance_from(world, id, 0, 0) / 10;
            crowd_world_destroy(world);
        }
    }
    assert_true(mean[0] > mean[1] + 5 && mean[1] > mean[2] + 5);
}

TEST(the_afraid_keep_out_of_weapon_range_and_the_injured_go_further_and_slower)
{
    crowd_world *world = forces_with(NULL, 1);
    spawn(world, pinned_at(CROWD_ROLE_OFFICER, 0, 0));
    crowd_agent_def afraid = protester_at(5, 5, 0.5F), hurt = protester_at(5, -5, 0.5F);
    afraid.emotion = CROWD_EMOTION_FEAR;
    afraid.risk = 100;
    hurt.injury = 0.58F;
    hurt.speed = 1;
    crowd_agent_id first = spawn(world, afraid), second = spawn(world, hurt);
    step(world, 40);
    assert_int_equal(purpose_of(world, first), CROWD_PURPOSE_KEEP_SAFE);
    assert_between(distance_from(world, first, 0, 0), 25, 47);
    assert_int_equal(purpose_of(world, second), CROWD_PURPOSE_FIND_SAFETY);
    assert_near(speed_of(world, second), 1 - 0.8 * 0.58, 0.02);
    step(world, 90);
    assert_between(distance_from(world, second, 0, 0), 44, 66);
    crowd_world_destroy(world);
}

TEST(one_bystander_tends_a_casualty_and_carries_them_to_safety)
{
    for (uint64_t seed = 1; seed <= 10; seed++) {
        crowd_world *world = forces_with(NULL, seed);
        add_yard(world);
        add_line(world, 2, 5, NULL);
        crowd_agent_def victim = protester_at(8, 0, 0.5F);
        victim.injury = 1;
        crowd_agent_id id = spawn(world, victim);
        for (int i = 0; i < 6; i++)
            spawn(world, protester_at(10, (float)i - 3, 0.5F));
        assert_int_equal(u8_of(world, id, CROWD_FIELD_HEALTH), CROWD_HEALTH_IMMOBILE);
        step_until_doing(world, id, "held", 20);
        assert_int_equal(count_where(world, CROWD_FIELD_PURPOSE, CROWD_PURPOSE_TAKE_TO_SAFETY), 1);
        crowd_agent_id bearer;
        get_field(world, id, CROWD_FIELD_HELD_BY, CROWD_TYPE_U64, &bearer);
        write_u8(world, bearer, CROWD_FIELD_EMOTION, CROWD_EMOTION_ANGRY);
        for (int i = 0; i < 40; i++) {
            step(world, 0.25);
            assert_int_equal(purpose_of(world, bearer), CROWD_PURPOSE_TAKE_TO_SAFETY);
        }
        assert_true(apart(position_of(world, id), position_of(world, bearer)) < 0.7F);
        step_until_doing(world, id, "injured", 70);
        assert_true(distance_from(world, id, 0, 0) > 32);
        step(world, 2);
        assert_int_equal(purpose_of(world, bearer), CROWD_PURPOSE_PROTEST);
        crowd_world_destroy(world);
    }
}

TEST(a_loner_seeks_their_own_kind_joins_their_group_and_takes_its_leaders_objective)
{
    crowd_world *world = forces_with(NULL, 1);
    crowd_agent_def leader = pinned_at(CROWD_ROLE_LEADER, 12, 0), loner = protester_at(0, 0, 0);
    leader.group = 7;
    leader.hostility = 0.6F;
    leader.identity = loner.identity = 3;
    loner.roam = add_circle(world, 0, 0, 2);
    spawn(world, leader);
    crowd_agent_id id = spawn(world, loner);
    step_until_doing(world, id, "joining", 70);
    assert_int_equal(purpose_of(world, id), CROWD_PURPOSE_SEEK_SIMILAR);
    step(world, 15);
    uint32_t group;
    get_field(world, id, CROWD_FIELD_GROUP, CROWD_TYPE_U32, &group);
    assert_int_equal(group, 7);
    assert_near(f32_of(world, id, CROWD_FIELD_OBJECTIVE), 0.6, 1e-6);
    crowd_world_destroy(world);
}

/* The leader walks north past the block's corner at the origin, and turns west behind it. */
static void assert_heads_for_the_corner(const char *tree, float hostility)
{
    crowd_world *world = forces_with(
        JSON({"trees" : {"dog" : {"do" : "go_to", "target" : "leader", "pace" : 0.5}}}), 1);
    crowd_obstacle_def block = crowd_obstacle_def_default();
    block.area = add_box(world, -30, -30, 0, 0);
    assert_ok(world, crowd_add_obstacles(world, &block, 1, NULL));
    crowd_agent_def leader = agent_at(CROWD_ROLE_LEADER, 1, 1),
                    follower = protester_at(1, -14, hostility);
    leader.group = follower.group = 1;
    leader.moved_by = CROWD_MOVED_BY_HOST;
    leader.hostility = 0;
    follower.tree = tree;
    crowd_agent_id ahead = spawn(world, leader), behind = spawn(world, follower);
    step(world, 1);
    assert_int_equal(explained(world, behind).focus_agent, ahead);
    for (int tick = 0; tick < 80; tick++) {
        write_point(world, ahead, CROWD_FIELD_POSITION, 1 - 0.1F * (float)tick, 1);
        step(world, TICK);
    }
    crowd_explanation why = explained(world, behind);
    assert_int_equal(why.focus_agent, 0);
    assert_int_equal(why.intent, CROWD_INTENT_TOWARDS);
    assert_true(apart(why.focus, (crowd_vec3){0, 1, 0}) < 1.3F);
    while (explained(world, behind).focus_agent != ahead && position_of(world, behind).y < 0 &&
           info_of(world).time < 40)
        step(world, TICK);
    assert_true(position_of(world, behind).y > -1);
    crowd_world_destroy(world);
}

TEST(a_follower_heads_for_the_corner_where_the_leader_vanished)
{
    assert_heads_for_the_corner("dog", 0);
    assert_heads_for_the_corner("protester", 0);
}

TEST(with_no_goal_or_gate_the_hostile_confront_a_line_or_an_officer)
{
    for (int has_line = 0; has_line < 2; has_line++) {
        crowd_world *world = forces_with(NULL, 1);
        crowd_agent_id ids[10];
        for (int i = 0; i < 10; i++)
            ids[i] = spawn(world, protester_at(has_line ? 35 : 15, (float)i - 5, 1));
        crowd_squad_id squad = has_line ? add_line(world, 3, 8, NULL) : 0;
        if (!has_line)
            spawn(world, pinned_at(CROWD_ROLE_OFFICER, 0, 0));
        step(world, 60);
        for (int i = 0; i < 10; i++) {
            assert_int_equal(purpose_of(world, ids[i]), CROWD_PURPOSE_PROTEST);
            assert_between(distance_from(world, ids[i], 0, 0), 1, 10);
        }
        assert_near(outcome_of(world, "time_to_disperse"), -1, 0);
        if (has_line) {
            order_move(world, squad, -15);
            step(world, 90);
            for (int i = 0; i < 10; i++)
                assert_between(position_of(world, ids[i]).x, -15, -5);
        } else {
            assert_ok(world, crowd_remove_agent(world, 11));
            step(world, 35);
            assert_int_equal(count_where(world, CROWD_FIELD_PURPOSE, CROWD_PURPOSE_WANDER), 10);
        }
        crowd_world_destroy(world);
    }
}

TEST(a_crowd_that_never_protested_has_not_dispersed)
{
    crowd_world *world = forces_with(NULL, 1);
    spawn_ring(world, protester_at(0, 0, 0), 30, 8);
    step(world, 10);
    assert_near(outcome_of(world, "time_to_disperse"), -1, 0);
    crowd_world_destroy(world);
}

TEST(nobody_goes_in_and_out_of_gas_after_a_guardian_or_a_child_who_lies_in_it)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        crowd_world *world = forces_with(NULL, seed);
        crowd_agent_def adult = protester_at(0, 0, 0.5F), child = protester_at(1, 0, 0.5F);
        (seed % 2 ? &adult : &child)->injury = 1;
        child.guardian = spawn(world, adult);
        crowd_agent_id kid = spawn(world, child), other = seed % 2 ? kid : child.guardian;
        deploy(world, preset_at(world, "tear_gas", 0, 0));
        step(world, 30);
        for (int i = 0; i < 200; i++) {
            step(world, 0.25);
            assert_true(distance_from(world, other, 0, 0) > 12.5F);
        }
        crowd_world_destroy(world);
    }
}

TEST(a_casualty_just_inside_gas_is_pulled_out_and_one_far_inside_is_not_waited_for)
{
    const float depths[] = {-0.5F, 0.1F, 0.5F, 1.5F, 2.8F, 4};
    for (uint32_t i = 0; i < 2 * LENGTH(depths); i++) {
        crowd_world *world = forces_with(NULL, i);
        float x = 12.5F - depths[i / 2];
        crowd_agent_def victim = protester_at(x, 0, 0.5F), helper = protester_at(x + 1.5F, 0, 0.5F);
        victim.injury = 1;
        crowd_agent_id id = spawn(world, victim), bearer = spawn(world, helper);
        if (i % 2) { /* already in hand, so carried out from any depth */
            spawn(world, pinned_at(CROWD_ROLE_OFFICER, 0, 0));
            step_until_doing(world, id, "held", 10);
        } else {
            step(world, 1);
            write_point(world, bearer, CROWD_FIELD_POSITION, 18, 0);
        }
        deploy(world, preset_at(world, "tear_gas", 0, 0));
        step(world, 25);
        assert_int_equal(distance_from(world, id, 0, 0) > 13, i % 2 || depths[i / 2] < 3);
        assert_int_not_equal(purpose_of(world, bearer), CROWD_PURPOSE_RENDER_AID);
        crowd_world_destroy(world);
    }
}

RUN_TESTS(CASE(one_who_is_stunned_resumes_the_same_intent_with_no_new_decision),
          CASE(one_who_flees_a_hit_resumes_the_same_intent_with_no_new_decision),
          CASE(one_who_fetches_a_child_resumes_the_same_intent_with_no_new_decision),
          CASE(a_hit_that_frightens_does_bring_a_new_decision),
          CASE(hostility_decides_between_looking_on_protesting_ever_nearer_and_invading),
          CASE(the_afraid_keep_out_of_weapon_range_and_the_injured_go_further_and_slower),
          CASE(one_bystander_tends_a_casualty_and_carries_them_to_safety),
          CASE(a_loner_seeks_their_own_kind_joins_their_group_and_takes_its_leaders_objective),
          CASE(a_follower_heads_for_the_corner_where_the_leader_vanished),
          CASE(with_no_goal_or_gate_the_hostile_confront_a_line_or_an_officer),
          CASE(a_crowd_that_never_protested_has_not_dispersed),
          CASE(nobody_goes_in_and_out_of_gas_after_a_guardian_or_a_child_who_lies_in_it),
          CASE(a_casualty_just_inside_gas_is_pulled_out_and_one_far_inside_is_not_waited_for))
