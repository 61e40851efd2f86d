/* Changing the model, the origin or a role in a running world. */
#include "io/saved.h"
#include "support/stage.h"

enum { MOST = 8000 };

static crowd_vec3 before[MOST], after[MOST];

static uint32_t positions(crowd_world *world, crowd_vec3 *all)
{
    return get_column(world, CROWD_FIELD_POSITION, CROWD_TYPE_VEC3, all, MOST);
}

TEST(every_built_in_scenario_goes_on_as_it_would_have_from_a_new_origin)
{
    for (uint32_t number = 0; crowd_builtin_scenario_name(number); number++) {
        const char *name = crowd_builtin_scenario_name(number);
        crowd_world *world = load(name), *twin = blank_world();
        step(world, 4);
        copy_world(twin, world);
        assert_ok(world, crowd_shift_origin(world, &(crowd_vec2){512, -256}));
        uint32_t aiming = get_column(twin, CROWD_FIELD_WAYPOINT, CROWD_TYPE_VEC3, before, MOST);
        get_column(world, CROWD_FIELD_WAYPOINT, CROWD_TYPE_VEC3, after, MOST);
        for (uint32_t i = 0; i < aiming; i++)
            if (before[i].x != CROWD_NOWHERE)
                assert_near(after[i].x + 512, before[i].x, 0.1);
        step(world, 2);
        step(twin, 2);
        uint32_t count = positions(twin, before), alike = 0;
        assert_int_equal(positions(world, after), count);
        for (uint32_t i = 0; i < count; i++)
            alike +=
                apart(before[i], (crowd_vec3){after[i].x + 512, after[i].y - 256, after[i].z}) < 1;
        if (alike < 0.9 * count)
            fail_msg("%s: only %u of %u are where they would have been", name, alike, count);
        crowd_world_destroy(world);
        crowd_world_destroy(twin);
    }
}

TEST(someone_can_be_taken_further_than_the_world_is_wide)
{
    crowd_world *world = world_with(NULL);
    crowd_agent_id id = spawn(world, agent_at(CROWD_ROLE_WALKER, 0, 0));
    for (int leg = 0; leg < 10; leg++) {
        write_point(world, id, CROWD_FIELD_POSITION, 4000, 0);
        write_point(world, id, CROWD_FIELD_GOAL, 4003, 0);
        assert_ok(world, crowd_shift_origin(world, &(crowd_vec2){4000, 0}));
        step(world, 5);
        assert_near(position_of(world, id).x, 3, 0.4);
    }
    assert_true(info_of(world).origin_x == 40000);
    assert_refused(world, crowd_shift_origin(world, &(crowd_vec2){-8190, 0}), CROWD_ERROR_ARGUMENT,
                   "remove it first");
    crowd_world_destroy(world);
}

TEST(a_change_that_changes_nothing_leaves_everyone_as_they_were)
{
    crowd_world *world = load("market-tear-gas");
    step(world, 20);
    uint32_t count = positions(world, before);
    float risk = f32_of(world, 9, CROWD_FIELD_RISK);
    assert_ok(world, crowd_change_model(world, "{}"));
    assert_int_equal(positions(world, after), count);
    assert_memory_equal(before, after, count * sizeof *after);
    assert_true(f32_of(world, 9, CROWD_FIELD_RISK) == risk);
    crowd_world_destroy(world);
}

TEST(a_tree_that_is_changed_is_followed_at_once_and_kept_by_snapshots)
{
    crowd_world *world =
        world_with("{\"trees\": {\"mine\": {\"do\": \"stand\", \"activity\": \"loafing\"}}}");
    crowd_agent_def def = agent_at(CROWD_ROLE_CIVILIAN, 0, 0);
    def.tree = "mine";
    def.goal = (crowd_vec3){30, 0, 0};
    crowd_agent_id id = spawn(world, def);
    step(world, 3);
    assert_near(position_of(world, id).x, 0, 0.01);
    assert_refused(world, crowd_change_model(world, "{\"trees\": {\"mine\": {\"do\": \"fly\"}}}"),
                   CROWD_ERROR_FORMAT, "fly");
    assert_refused(world, crowd_change_model(world, "{\"trees\": {\"mine\": null}}"),
                   CROWD_ERROR_UNSUPPORTED, "mine");
    assert_ok(world,
              crowd_change_model(
                  world, "{\"trees\": {\"mine\": {\"do\": \"go_to\", \"target\": \"goal\"}}}"));
    crowd_world *copy = blank_world();
    copy_world(copy, world);
    step(copy, 4);
    assert_true(position_of(copy, id).x > 2);
    crowd_world_destroy(copy);
    crowd_world_destroy(world);
}

TEST(any_role_on_foot_can_become_any_other_and_the_world_stays_sound)
{
    static const uint8_t roles[] = {CROWD_ROLE_WALKER,  CROWD_ROLE_DEMONSTRATOR, CROWD_ROLE_LEADER,
                                    CROWD_ROLE_OFFICER, CROWD_ROLE_CIVILIAN,     CROWD_ROLE_SEEKER,
                                    CROWD_ROLE_TARGET};
    crowd_world *world = load("gas-at-the-gate"), *copy = blank_world();
    uint64_t seed = 3;
    for (int round = 0; round < 300; round++) {
        static crowd_agent_id ids[MOST];
        get_column(world, CROWD_FIELD_ID, CROWD_TYPE_U64, ids, MOST);
        crowd_agent_id id = ids[draw_below(&seed, 40)];
        uint8_t role = roles[draw_below(&seed, LENGTH(roles))];
        crowd_vec3 p = position_of(world, id);
        write_u8(world, id, CROWD_FIELD_ROLE, role);
        assert_int_equal(u8_of(world, id, CROWD_FIELD_ROLE), role);
        assert_true(apart(p, position_of(world, id)) == 0);
        step(world, TICK);
    }
    copy_world(copy, world);
    step(world, 3);
    step(copy, 3);
    assert_int_equal(hash_of(copy), hash_of(world));
    crowd_world_destroy(copy);
    crowd_world_destroy(world);
}

TEST(a_walker_who_becomes_a_civilian_learns_to_fear)
{
    crowd_world *world = world_with(NULL);
    crowd_agent_id id = spawn(world, agent_at(CROWD_ROLE_WALKER, 3, 0));
    step(world, 1);
    assert_int_equal(u8_of(world, id, CROWD_FIELD_EMOTION), CROWD_EMOTION_NONE);
    write_u8(world, id, CROWD_FIELD_ROLE, CROWD_ROLE_CIVILIAN);
    deploy(world, preset_at(world, "tear_gas", 0, 0));
    step(world, 8);
    assert_between(u8_of(world, id, CROWD_FIELD_EMOTION), CROWD_EMOTION_FEAR, CROWD_EMOTION_PANIC);
    crowd_world_destroy(world);
}

RUN_TESTS(CASE(every_built_in_scenario_goes_on_as_it_would_have_from_a_new_origin),
          CASE(someone_can_be_taken_further_than_the_world_is_wide),
          CASE(a_change_that_changes_nothing_leaves_everyone_as_they_were),
          CASE(a_tree_that_is_changed_is_followed_at_once_and_kept_by_snapshots),
          CASE(any_role_on_foot_can_become_any_other_and_the_world_stays_sound),
          CASE(a_walker_who_becomes_a_civilian_learns_to_fear))
