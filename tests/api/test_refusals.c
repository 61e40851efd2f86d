/* Bad arguments get a clear error, and leave the world as it was. */
#include "support/stage.h"

#define assert_bad(world, call, words) assert_refused(world, call, CROWD_ERROR_ARGUMENT, words)
#define assert_stale(world, call, words) assert_refused(world, call, CROWD_ERROR_STALE_ID, words)

static crowd_world *running_world(void)
{
    crowd_world *world = load("market-tear-gas");
    step(world, 1);
    return world;
}

TEST(every_call_refuses_a_null_world)
{
    crowd_agent_def agent = crowd_agent_def_default();
    crowd_nlw_def nlw = crowd_nlw_def_default();
    crowd_area_def area = crowd_area_def_default();
    crowd_obstacle_def obstacle = crowd_obstacle_def_default();
    uint64_t big = 1;
    uint32_t small = 1;
    size_t size = 0;
    const crowd_status statuses[] = {
        crowd_step(NULL, 1),
        crowd_world_reserve(NULL, 1),
        crowd_get_info(NULL, &(crowd_world_info){sizeof(crowd_world_info)}),
        crowd_state_hash(NULL, &big),
        crowd_get_outcome(NULL, 0, &(double){0}),
        crowd_spawn_agent(NULL, &agent, NULL),
        crowd_spawn_agents(NULL, NULL, 0, NULL),
        crowd_remove_agent(NULL, 1),
        crowd_query(NULL, NULL, NULL, 0, 0, &small),
        crowd_write(NULL, NULL, NULL, 0, 0),
        crowd_get_field(NULL, 0, &(crowd_field_info){sizeof(crowd_field_info)}),
        crowd_explain(NULL, 1, &(crowd_explanation){sizeof(crowd_explanation)}),
        crowd_finish_action(NULL, 1, 0, 1),
        crowd_get_model(NULL, NULL, 0, &size),
        crowd_set_event_mask(NULL, 0),
        crowd_set_event_overflow(NULL, NULL, NULL),
        crowd_poll_events(NULL, &(crowd_event){0}, sizeof(crowd_event), 1, &small),
        crowd_nlw_preset(NULL, "hpm", &nlw),
        crowd_deploy_nlw(NULL, &nlw, NULL),
        crowd_aim_nlw(NULL, 1, NULL, NULL),
        crowd_stop_nlw(NULL, 1),
        crowd_list_nlws(NULL, &big, 1, &small),
        crowd_get_nlw(NULL, 1, &nlw),
        crowd_add_area(NULL, &area, &small),
        crowd_remove_area(NULL, 1),
        crowd_get_area(NULL, 1, &area),
        crowd_scatter(NULL, 1, 1, 1, &agent.position),
        crowd_set_walkable(NULL, 0),
        crowd_get_walkable(NULL, &small),
        crowd_add_obstacles(NULL, &obstacle, 1, NULL),
        crowd_remove_obstacle(NULL, 1),
        crowd_set_door(NULL, 1, 1),
        crowd_list_obstacles(NULL, NULL, 0, &small),
        crowd_get_obstacle(NULL, 1, &obstacle),
        crowd_add_itinerary(NULL, NULL, &small),
        crowd_remove_itinerary(NULL, 1),
        crowd_add_source(NULL, NULL, NULL),
        crowd_remove_source(NULL, 1),
        crowd_add_flow_cap(NULL, NULL, NULL),
        crowd_remove_flow_cap(NULL, 1),
        crowd_add_queue(NULL, NULL, NULL),
        crowd_remove_queue(NULL, 1),
        crowd_add_sign(NULL, NULL, NULL),
        crowd_remove_sign(NULL, 1),
        crowd_add_counter(NULL, NULL, NULL),
        crowd_remove_counter(NULL, 1),
        crowd_list_counts(NULL, NULL, 0, 0, NULL),
        crowd_list_exits(NULL, NULL, 0, 0, NULL),
        crowd_name_area(NULL, 1, ""),
        crowd_get_clearance(NULL, NULL),
        crowd_branch(NULL, 1),
        crowd_set_host(NULL, NULL),
        crowd_answer_lines(NULL, &(crowd_line_query){0}, 1),
        crowd_answer_paths(NULL, &(crowd_path_query){0}, 1),
        crowd_answer_walls(NULL, &(crowd_wall_query){0}, 1),
        crowd_host_geometry_changed(NULL),
        crowd_save(NULL, NULL, 0, &size),
        crowd_restore(NULL, &big, sizeof big),
    };
    for (uint32_t i = 0; i < LENGTH(statuses); i++)
        assert_int_equal(statuses[i], CROWD_ERROR_ARGUMENT);
    assert_contains(crowd_error(NULL), "NULL");
    assert_int_equal(crowd_field_count(NULL), 0);
    assert_string_equal(crowd_scenario_title(NULL), "");
    assert_int_equal(crowd_world_destroy(NULL), CROWD_OK);
}

TEST(null_pointers_are_named)
{
    crowd_world *w = running_world();
    crowd_nlw_def nlw = crowd_nlw_def_default();
    crowd_nlw_id id = deploy(w, nlw);
    uint32_t count;
    assert_bad(w, crowd_spawn_agent(w, NULL, NULL), "crowd_agent_def is NULL");
    assert_bad(w, crowd_remove_agents(w, NULL, 1), "ids is NULL");
    assert_bad(w, crowd_deploy_nlw(w, NULL, NULL), "crowd_nlw_def is NULL");
    assert_bad(w, crowd_nlw_preset(w, NULL, &nlw), "name is NULL");
    assert_bad(w, crowd_nlw_preset(w, "hpm", NULL), "crowd_nlw_def is NULL");
    assert_bad(w, crowd_get_nlw(w, id, NULL), "crowd_nlw_def is NULL");
    assert_bad(w, crowd_list_nlws(w, NULL, 0, NULL), "count is NULL");
    assert_bad(w, crowd_query(w, NULL, NULL, 1, 99, NULL), "columns is NULL");
    assert_bad(w, crowd_write(w, NULL, &(crowd_column){CROWD_FIELD_RISK, CROWD_TYPE_F32}, 1, 1),
               "data of risk is NULL");
    assert_bad(w, crowd_get_info(w, NULL), "crowd_world_info is NULL");
    assert_bad(w, crowd_get_field(w, 0, NULL), "crowd_field_info is NULL");
    assert_bad(w, crowd_state_hash(w, NULL), "hash is NULL");
    assert_bad(w, crowd_get_outcome(w, 0, NULL), "value is NULL");
    assert_bad(w, crowd_explain(w, 1, NULL), "crowd_explanation is NULL");
    assert_bad(w, crowd_get_model(w, NULL, 0, NULL), "size is NULL");
    assert_bad(w, crowd_lookup(w, CROWD_NAMES_TREE, NULL, &count), "name is NULL");
    assert_bad(w, crowd_poll_events(w, NULL, sizeof(crowd_event), 1, &count), "events is NULL");
    assert_bad(w, crowd_add_area(w, NULL, &count), "crowd_area_def is NULL");
    crowd_world_destroy(w);
}

TEST(time_must_be_finite_and_not_negative)
{
    crowd_world *w = running_world();
    assert_bad(w, crowd_step(w, -1e-9), "not negative");
    assert_bad(w, crowd_step(w, NAN), "finite");
    assert_bad(w, crowd_step(w, INFINITY), "finite");
    assert_bad(w, crowd_step(w, 1e12), "past its end");
    step(w, 1);
    assert_int_equal(info_of(w).ticks, 40);
    crowd_world_destroy(w);
}

typedef struct member {
    const char *name;
    size_t offset;
} member;

static const float nonsense[] = {NAN, INFINITY, -INFINITY, 1e20F, -1e20F};

TEST(no_number_of_an_agent_may_be_nonsense)
{
#define AT(name) offsetof(crowd_agent_def, name)
    static const member members[] = {{"position", AT(position.x)},
                                     {"position", AT(position.z)},
                                     {"heading", AT(heading)},
                                     {"goal", AT(goal.x)},
                                     {"speed", AT(speed)},
                                     {"radius", AT(radius)},
                                     {"view_range", AT(view_range)},
                                     {"risk", AT(risk)},
                                     {"resolve", AT(resolve)},
                                     {"arousal", AT(arousal)},
                                     {"pain", AT(pain)},
                                     {"temperament", AT(temperament.y)},
                                     {"age", AT(age)},
                                     {"delay", AT(delay)},
                                     {"personal_distance", AT(personal_distance)},
                                     {"leadership", AT(leadership)},
                                     {"effectiveness", AT(effectiveness)},
                                     /* The same bits make whole numbers that are far too large. */
                                     {"role", AT(role)},
                                     {"emotion", AT(emotion)},
                                     {"moved_by", AT(moved_by)},
                                     {"sex", AT(sex)},
                                     {"armed", AT(armed)},
                                     {"stance", AT(stance)}};
    crowd_world *w = running_world();
    for (const member *m = members; m < members + LENGTH(members); m++) {
        for (uint32_t i = 0; i < LENGTH(nonsense); i++) {
            crowd_agent_def def = agent_at(CROWD_ROLE_DEMONSTRATOR, 0, 0);
            memcpy((char *)&def + m->offset, &nonsense[i], sizeof(float));
            assert_bad(w, crowd_spawn_agent(w, &def, NULL), m->name);
        }
    }
    crowd_world_destroy(w);
}

TEST(no_member_of_a_weapon_may_be_nonsense)
{
    crowd_world *w = running_world();
    for (size_t at = offsetof(crowd_nlw_def, preset); at < sizeof(crowd_nlw_def); at += 4) {
        for (uint32_t i = 0; i < LENGTH(nonsense); i++) {
            crowd_nlw_def def = crowd_nlw_def_default();
            memcpy((char *)&def + at, &nonsense[i], sizeof(float));
            assert_bad(w, crowd_deploy_nlw(w, &def, NULL), ", but must be");
        }
    }
    crowd_nlw_def beam = weapon_at(CROWD_NLW_DIRECT, CROWD_SHAPE_BEAM, 0, 0);
    crowd_nlw_id id = deploy(w, beam);
    assert_bad(w, crowd_aim_nlw(w, id, &beam.target, &(crowd_vec3){NAN, 0, 0}), "target");
    assert_bad(w, crowd_aim_nlw(w, id, NULL, &beam.position), "a beam needs a target apart");
    assert_bad(w, crowd_nlw_preset(w, "teargas", &beam), "did you mean \"tear_gas\"");
    crowd_world_destroy(w);
}

TEST(no_field_takes_nonsense_the_wrong_type_or_a_write_it_does_not_allow)
{
    crowd_world *w = running_world();
    for (uint32_t index = 0; index < crowd_field_count(w); index++) {
        crowd_field_info f = {.size = sizeof f};
        assert_ok(w, crowd_get_field(w, index, &f));
        float values[3] = {NAN, NAN, NAN};
        crowd_column column = {f.field, f.type % CROWD_TYPE_VEC3 + 1, values};
        assert_bad(w, crowd_query(w, NULL, &column, 1, 1, NULL), "must be CROWD_TYPE_");
        assert_bad(w, crowd_write(w, NULL, &column, 1, 1), "must be CROWD_TYPE_");
        column.type = f.type;
        if (f.type == CROWD_TYPE_U8)
            memset(values, 99, sizeof values);
        if (!f.writable)
            assert_bad(w, crowd_write(w, NULL, &column, 1, 1), "cannot be written");
        else if (f.names || f.type == CROWD_TYPE_U8 || f.type >= CROWD_TYPE_F32)
            assert_bad(w, crowd_write(w, NULL, &column, 1, 1), f.name);
    }
    crowd_column unknown = {CROWD_FIELD_VARIABLE, CROWD_TYPE_F32, &(float){0}};
    assert_bad(w, crowd_query(w, NULL, &unknown, 1, 99, NULL), "no field 4096");
    crowd_world_destroy(w);
}

TEST(an_id_is_stale_once_its_agent_is_gone_even_when_another_takes_its_place)
{
    crowd_world *w = running_world();
    assert_ok(w, crowd_remove_agent(w, 3));
    crowd_agent_id successor = spawn(w, agent_at(CROWD_ROLE_WALKER, 30, 0));
    const crowd_agent_id stale[] = {3, 0, 999, UINT64_MAX, successor + ((uint64_t)1 << 32)};
    for (uint32_t i = 0; i < LENGTH(stale); i++) {
        crowd_agent_id pair[] = {1, stale[i]};
        crowd_filter filter = crowd_filter_default();
        filter.ids = pair;
        filter.id_count = 2;
        crowd_column risk = {CROWD_FIELD_RISK, CROWD_TYPE_F32, (float[]){5, 5}};
        crowd_explanation why = {.size = sizeof why};
        assert_stale(w, crowd_remove_agents(w, pair, 2), "there is no agent");
        assert_stale(w, crowd_query(w, &filter, &risk, 1, 2, NULL), "there is no agent");
        assert_stale(w, crowd_write(w, &filter, &risk, 1, 2), "there is no agent");
        assert_stale(w, crowd_explain(w, stale[i], &why), "there is no agent");
        assert_stale(w, crowd_finish_action(w, stale[i], 0, 1), "there is no agent");
    }
    crowd_world_destroy(w);
}

TEST(the_ids_of_weapons_and_areas_go_stale_too)
{
    crowd_world *w = running_world();
    crowd_nlw_def def = crowd_nlw_def_default();
    crowd_nlw_id stopped = deploy(w, def);
    assert_ok(w, crowd_stop_nlw(w, stopped));
    step(w, 3);
    deploy(w, def);
    assert_stale(w, crowd_stop_nlw(w, stopped), "there is no weapon");
    assert_stale(w, crowd_aim_nlw(w, stopped, NULL, NULL), "there is no weapon");
    assert_stale(w, crowd_get_nlw(w, 0, &def), "there is no weapon");
    crowd_agent_def leaver = agent_at(CROWD_ROLE_WALKER, 30, 0);
    leaver.exit = add_circle(w, 0, 0, 1);
    assert_ok(w, crowd_remove_area(w, leaver.exit));
    add_circle(w, 0, 0, 1);
    assert_stale(w, crowd_spawn_agent(w, &leaver, NULL), "exit: ");
    crowd_world_destroy(w);
}

TEST(a_full_world_says_how_to_make_room)
{
    crowd_world_def def = test_world_def();
    def.max_agents = 3;
    def.max_nlws = 1;
    crowd_world *w = world_from(def);
    crowd_agent_def three[] = {agent_at(0, 0, 0), agent_at(0, 1, 0), agent_at(0, 2, 0)};
    spawn(w, three[0]);
    assert_refused(w, crowd_spawn_agents(w, three, 3, NULL), CROWD_ERROR_FULL,
                   "crowd_world_reserve");
    assert_bad(w, crowd_world_reserve(w, UINT32_MAX), "max_agents");
    assert_ok(w, crowd_world_reserve(w, 4));
    assert_ok(w, crowd_world_reserve(w, 1));
    assert_ok(w, crowd_spawn_agents(w, three, 3, NULL));
    assert_int_equal(info_of(w).max_agents, 4);
    crowd_nlw_def gas = crowd_nlw_def_default();
    crowd_nlw_id id = deploy(w, gas);
    assert_refused(w, crowd_deploy_nlw(w, &gas, NULL), CROWD_ERROR_FULL, "max_nlws");
    assert_ok(w, crowd_stop_nlw(w, id));
    assert_true(deploy(w, gas) != id);
    crowd_world_destroy(w);
}

TEST(bulk_calls_do_all_or_nothing_and_name_the_culprit)
{
    crowd_world *w = running_world();
    crowd_agent_def three[] = {agent_at(0, 0, 0), agent_at(0, 1, 0), agent_at(0, 2, 0)};
    three[2].tree = "waker";
    assert_bad(w, crowd_spawn_agents(w, three, 3, NULL), "agent 3 of 3: unknown tree \"waker\"");
    float risks[59] = {[58] = 101};
    crowd_column columns[] = {{CROWD_FIELD_RISK, CROWD_TYPE_F32, risks}};
    assert_bad(w, crowd_write(w, NULL, columns, 1, 59), "agent 59: risk is 101");
    assert_bad(w, crowd_write(w, NULL, columns, 1, 58), "59 agents are selected");
    assert_refused(w, crowd_query(w, NULL, columns, 1, 58, NULL), CROWD_ERROR_FULL, "59 agents");
    assert_near(risks[58], 101, 0);
    crowd_world_destroy(w);
}

TEST(a_world_with_no_room_for_weapons_has_every_role)
{
    crowd_world_def def = test_world_def();
    def.max_nlws = 0;
    crowd_world *w = world_from(def);
    crowd_agent_def person = agent_at(CROWD_ROLE_DEMONSTRATOR, 0, 0);
    crowd_nlw_def gas = crowd_nlw_def_default();
    assert_refused(w, crowd_deploy_nlw(w, &gas, NULL), CROWD_ERROR_FULL, "max_nlws");
    person.role = CROWD_ROLE_WALKER;
    person.goal = (crowd_vec3){3, 0, 0};
    spawn(w, person);
    for (uint32_t role = 0; crowd_name(w, CROWD_NAMES_ROLE, role); role++)
        spawn(w, agent_at(role, 30 * (float)role, 200));
    step(w, 10);
    assert_near(position_of(w, 1).x, 3, 0.3);
    crowd_world_destroy(w);
}

typedef struct intruder {
    crowd_world *world;
    crowd_status stepping, destroying;
} intruder;

static void call_back_in(void *user, const char *message)
{
    (void)message;
    intruder *i = user;
    i->stepping = crowd_step(i->world, 1);
    i->destroying = crowd_world_destroy(i->world);
}

TEST(a_hook_that_calls_the_world_is_refused_and_the_step_goes_on)
{
    intruder i = {0};
    crowd_world_def def = test_world_def();
    def.max_events = 1;
    def.log = call_back_in;
    def.user = &i;
    i.world = load_with(def, "market-tear-gas", NULL);
    step(i.world, 2);
    assert_int_equal(i.stepping, CROWD_ERROR_BUSY);
    assert_int_equal(i.destroying, CROWD_ERROR_BUSY);
    assert_contains(crowd_error(i.world), "callbacks");
    assert_int_equal(info_of(i.world).ticks, 40);
    crowd_world_destroy(i.world);
}

RUN_TESTS(CASE(every_call_refuses_a_null_world), CASE(null_pointers_are_named),
          CASE(time_must_be_finite_and_not_negative), CASE(no_number_of_an_agent_may_be_nonsense),
          CASE(no_member_of_a_weapon_may_be_nonsense),
          CASE(no_field_takes_nonsense_the_wrong_type_or_a_write_it_does_not_allow),
          CASE(an_id_is_stale_once_its_agent_is_gone_even_when_another_takes_its_place),
          CASE(the_ids_of_weapons_and_areas_go_stale_too), CASE(a_full_world_says_how_to_make_room),
          CASE(bulk_calls_do_all_or_nothing_and_name_the_culprit),
          CASE(a_world_with_no_room_for_weapons_has_every_role),
          CASE(a_hook_that_calls_the_world_is_refused_and_the_step_goes_on))
