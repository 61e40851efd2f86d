/* A game gives a goal, a mark, an order or a size anew in every frame. People must walk on
 * meanwhile. */
#include "host/stage.h"
#include "support/stage.h"

enum { BUILT_IN, HOST_AT_ONCE, HOST_LATE, GROUNDS };

static const uint32_t roles[] = {CROWD_ROLE_WALKER, CROWD_ROLE_CIVILIAN, CROWD_ROLE_DEMONSTRATOR};
static const uint32_t points[] = {CROWD_FIELD_GOAL, CROWD_FIELD_MARK};

/* One person at the origin, and a wall across the way east. */
static crowd_agent_id open_scene(stage *s, int ground, uint32_t role)
{
    *s = (stage){.blocks = {{10, -8, 12, 8}}, .delay = 6};
    if (ground != BUILT_IN)
        s->manners[PATHS] = s->manners[WALLS] = ground == HOST_LATE ? LATE : AT_ONCE;
    stage_open(s, ground == BUILT_IN
                      ? load(JSON({"crowdsim" : 1, "obstacles" : [ {"box" : [ 10, -8, 12, 8 ]} ]}))
                      : load(JSON({"crowdsim" : 1})));
    crowd_agent_def def = agent_at(role, 0, 0);
    def.speed = 1.4F;
    return spawn(s->world, def);
}

static void lead(stage *s, crowd_agent_id id, uint32_t field, crowd_vec3 *point,
                 crowd_vec2 velocity, int seconds)
{
    for (int tick = 0; tick < seconds * CROWD_TICKS_PER_SECOND; tick++) {
        point->x += velocity.x * (float)TICK;
        point->y += velocity.y * (float)TICK;
        write_point(s->world, id, field, point->x, point->y);
        stage_play(s, TICK);
    }
}

TEST(a_point_that_keeps_moving_is_caught_up_with_and_reached_where_it_stops)
{
    uint64_t seed = 1;
    for (uint32_t i = 0; i < GROUNDS * LENGTH(points) * LENGTH(roles); i++) {
        uint32_t field = points[i / GROUNDS % 2], role = roles[i / GROUNDS / 2];
        stage s;
        crowd_agent_id id = open_scene(&s, (int)(i % GROUNDS), role);
        crowd_vec3 point = {20, draw_between(&seed, -6, 6), 0};
        crowd_vec2 velocity = {draw_between(&seed, 0, 0.5F), draw_between(&seed, -0.5F, 0.5F)};
        lead(&s, id, field, &point, velocity, 50);
        /* A demonstrator stops short of a goal, to protest. */
        bool stops_short = role == CROWD_ROLE_DEMONSTRATOR && field == CROWD_FIELD_GOAL;
        assert_between(apart(position_of(s.world, id), point), 0, stops_short ? 12 : 2);
        assert_between(s.asked[PATHS].total, 0, 3 * 50);
        stage_play(&s, 5);
        if (!stops_short)
            assert_between(apart(position_of(s.world, id), point), 0, 0.3);
        stage_close(&s);
    }
}

TEST(a_point_that_is_nudged_is_reached_in_its_new_place_and_only_then_reported)
{
    uint64_t seed = 2;
    for (uint32_t i = 0; i < 4 * GROUNDS * LENGTH(points); i++) {
        uint32_t field = points[i / GROUNDS % 2];
        stage s;
        crowd_agent_id id = open_scene(&s, (int)(i % GROUNDS), CROWD_ROLE_WALKER);
        crowd_vec3 point = {14, 0, 0};
        write_point(s.world, id, field, point.x, point.y);
        stage_play(&s, draw_between(&seed, 0, 14));
        point.x += draw_between(&seed, -1, 1);
        point.y += draw_between(&seed, -1.5F, 1.5F);
        write_point(s.world, id, field, point.x, point.y);
        while (!count_events(s.world, CROWD_EVENT_ARRIVED) && s.tick < 600)
            stage_play(&s, TICK);
        assert_between(s.tick, 0, 599);
        assert_between(apart(position_of(s.world, id), point), 0, 0.3);
        stage_close(&s);
    }
}

TEST(a_goal_that_keeps_moving_holds_nobody_in_the_gas)
{
    for (uint32_t i = 0; i < GROUNDS * LENGTH(roles); i++) {
        stage s;
        crowd_agent_id id = open_scene(&s, (int)(i % GROUNDS), roles[i / GROUNDS]);
        deploy(s.world, preset_at(s.world, "gas_grenade", 1, 0));
        lead(&s, id, CROWD_FIELD_GOAL, &(crowd_vec3){30, 0, 0}, (crowd_vec2){0, 0.1F}, 15);
        assert_between(apart(position_of(s.world, id), (crowd_vec3){1, 0, 0}), 6, 100);
        stage_close(&s);
    }
}

static crowd_vec3 place_after_orders(int ground, uint32_t kind, uint32_t times)
{
    stage s;
    crowd_agent_id id = open_scene(&s, ground, CROWD_ROLE_CIVILIAN);
    crowd_order_def order = crowd_order_def_default();
    order.kind = kind;
    if (kind == CROWD_ORDER_FOLLOW)
        order.followed = spawn(s.world, pinned_at(CROWD_ROLE_WALKER, 60, 0));
    else
        order.area = add_circle(s.world, 60, 0, 1);
    while (s.tick < 600) {
        if (s.tick < times)
            assert_ok(s.world, crowd_give_order(s.world, NULL, &order));
        stage_play(&s, TICK);
    }
    crowd_vec3 place = position_of(s.world, id);
    stage_close(&s);
    return place;
}

TEST(an_order_that_is_given_again_and_again_is_carried_out_as_if_given_once)
{
    for (int i = 0; i < 2 * GROUNDS; i++) {
        uint32_t kind = i < GROUNDS ? CROWD_ORDER_GO_TO : CROWD_ORDER_FOLLOW;
        crowd_vec3 once = place_after_orders(i % GROUNDS, kind, 1);
        assert_between(once.x, 20, 60);
        assert_between(apart(place_after_orders(i % GROUNDS, kind, 600), once), 0, 1);
    }
}

TEST(a_call_to_gather_at_a_moving_place_is_heeded)
{
    for (int ground = 0; ground < GROUNDS; ground++) {
        stage s;
        crowd_agent_id id = open_scene(&s, ground, CROWD_ROLE_CIVILIAN);
        crowd_announcement_def call = crowd_announcement_def_default();
        call.say = CROWD_SAY_GATHER;
        call.reach = 90;
        while (s.tick < 800) {
            call.target = (crowd_vec3){20 + (float)s.tick / 400, 0, 0};
            assert_ok(s.world, crowd_announce(s.world, &call));
            stage_play(&s, TICK);
        }
        assert_between(apart(position_of(s.world, id), call.target), 0, 6);
        stage_close(&s);
    }
}

TEST(one_who_keeps_growing_walks_on)
{
    for (int ground = 0; ground < GROUNDS; ground++) {
        stage s;
        crowd_agent_id id = open_scene(&s, ground, CROWD_ROLE_WALKER);
        write_point(s.world, id, CROWD_FIELD_GOAL, 20, 0);
        while (s.tick < 600) {
            write_f32(s.world, id, CROWD_FIELD_RADIUS, 0.2F + (float)s.tick / 6000);
            stage_play(&s, TICK);
        }
        assert_between(apart(position_of(s.world, id), (crowd_vec3){20, 0, 0}), 0, 0.3);
        stage_close(&s);
    }
}

RUN_TESTS(CASE(a_point_that_keeps_moving_is_caught_up_with_and_reached_where_it_stops),
          CASE(a_point_that_is_nudged_is_reached_in_its_new_place_and_only_then_reported),
          CASE(a_goal_that_keeps_moving_holds_nobody_in_the_gas),
          CASE(an_order_that_is_given_again_and_again_is_carried_out_as_if_given_once),
          CASE(a_call_to_gather_at_a_moving_place_is_heeded), CASE(one_who_keeps_growing_walks_on))
