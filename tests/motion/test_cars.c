/* Cars: steering, roads, and never touching anyone. */
#include "packs/town.h"

enum { ROOM = 600 };

typedef struct body {
    crowd_vec3 position;
    crowd_vec2 velocity;
    float heading, radius;
    uint8_t role;
} body;

static uint32_t read_bodies(crowd_world *world, body *all)
{
    const crowd_column columns[] = {
        {CROWD_FIELD_POSITION, CROWD_TYPE_VEC3, &all->position, sizeof *all},
        {CROWD_FIELD_VELOCITY, CROWD_TYPE_VEC2, &all->velocity, sizeof *all},
        {CROWD_FIELD_HEADING, CROWD_TYPE_F32, &all->heading, sizeof *all},
        {CROWD_FIELD_RADIUS, CROWD_TYPE_F32, &all->radius, sizeof *all},
        {CROWD_FIELD_ROLE, CROWD_TYPE_U8, &all->role, sizeof *all}};
    uint32_t count = 0;
    assert_ok(world, crowd_query(world, NULL, columns, LENGTH(columns), ROOM, &count));
    return count;
}

/* From a car 4.2 m long with round ends, to a disc. */
static float gap_to(const body *car, float x, float y, float radius)
{
    float dx = x - car->position.x, dy = y - car->position.y, c = cosf(car->heading),
          s = sinf(car->heading);
    return hypotf(fmaxf(fabsf(dx * c + dy * s) - (2.1F - car->radius), 0), dy * c - dx * s) -
           car->radius - radius;
}

static void assert_clear(const body *car, const body *other, double time)
{
    if (other == car ||
        fabsf(other->position.x - car->position.x) + fabsf(other->position.y - car->position.y) > 7)
        return;
    float half = other->role == CROWD_ROLE_CAR ? 2.1F - other->radius : 0;
    for (int end = -1; end <= 1; end++) {
        float along = half * (float)end;
        float gap = gap_to(car, other->position.x + along * cosf(other->heading),
                           other->position.y + along * sinf(other->heading), other->radius);
        if (gap < -0.05F)
            fail_msg("at %g s a moving car at (%g, %g) is %g m into a body of role %d", time,
                     car->position.x, car->position.y, -gap, other->role);
    }
}

/* Returns the cars' mean speed over the last quarter. */
static double watch_traffic(crowd_world *world, int seconds)
{
    static body all[ROOM];
    double speeds = 0, samples = 0;
    for (int tick = 0; tick < seconds * CROWD_TICKS_PER_SECOND; tick++) {
        step(world, TICK);
        uint32_t count = read_bodies(world, all);
        for (const body *car = all; car < all + count; car++) {
            if (car->role != CROWD_ROLE_CAR)
                continue;
            float speed = hypotf(car->velocity.x, car->velocity.y);
            for (uint32_t i = 0; speed > 0.01F && i < count; i++)
                assert_clear(car, &all[i], tick * TICK);
            speeds += tick * TICK > 0.75 * seconds ? speed : 0;
            samples += tick * TICK > 0.75 * seconds;
        }
    }
    crowd_world_destroy(world);
    return speeds / samples;
}

static const char town[] = JSON({
    "crowdsim" : 1,
    "walkable" : {"box" : [ -70, -70, 70, 70 ]},
    "obstacles" : [ {"box" : [ 8, 8, 52, 52 ]}, {"box" : [ -52, -52, -8, -8 ]} ],
    "roads" : [
        {"points" : [ [ -60, -60 ], [ 60, -60 ], [ 60, 60 ], [ -60, 60 ], [ -60, -60 ] ]},
        {"points" : [ [ -60, 0 ], [ 60, 0 ] ]}, {"points" : [ [ 0, -60 ], [ 0, 60 ] ]},
        {"points" : [ [ -60, 60 ], [ -30, 0 ] ]}
    ],
    "crowds" : [
        {"name" : "cars", "role" : "car", "count" : 14, "area" : {"box" : [ -70, -70, 70, 70 ]}}, {
            "name" : "people",
            "role" : "civilian",
            "count" : 250,
            "area" : {"box" : [ -70, -70, 70, 70 ]}
        }
    ]
});

TEST(traffic_keeps_moving_among_people_and_hits_nobody)
{
    const char *const seeds[] = {"seed=1", "seed=2", "seed=3"};
    for (uint32_t i = 0; i < LENGTH(seeds); i++)
        assert_between(
            watch_traffic(
                LOAD(town, seeds[i], i == 2 ? "model.movement.driving_side=left" : seeds[i]), 240),
            2.5, 15);
}

TEST(nobody_is_hit_in_a_stampede_nor_off_the_road)
{
    const char *blast = "timeline=[{\"at\": 20, \"do\": \"incident\", \"kind\": \"explosion\", "
                        "\"size\": \"medium\", \"position\": [-10, 10], \"lethal_radius\": 8}]";
    watch_traffic(LOAD(town, blast), 60);
    watch_traffic(LOAD(town, blast, "seed=2", "atmosphere=wartime"), 60);
    assert_between(
        watch_traffic(LOAD(town, "roads=null", "crowds.cars.roam={\"box\": [-60, 0, 0, 60]}",
                           "crowds.cars.count=5"),
                      120),
        0.5, 15);
    watch_traffic(load("convoy"), 70);
}

TEST(a_car_turns_no_tighter_than_its_radius_slows_for_it_and_never_slides)
{
    crowd_world *world = town_with(NULL);
    crowd_agent_def def = agent_at(CROWD_ROLE_CAR, 0, 0);
    def.heading = 0;
    def.speed = 15;
    def.goal = (crowd_vec3){-80, 30, 0};
    spawn(world, def);
    body before, now;
    read_bodies(world, &before);
    for (int tick = 0; tick < 600; tick++, before = now) {
        step(world, TICK);
        read_bodies(world, &now);
        double speed = hypotf(now.velocity.x, now.velocity.y),
               turn_rate = fabsf(sinf(now.heading - before.heading)) / TICK;
        assert_between(turn_rate, 0, speed / 5 + 0.01);
        assert_between(speed * turn_rate, 0, 3.6);
        assert_near(now.velocity.y * cosf(before.heading) - now.velocity.x * sinf(before.heading),
                    0, 0.01);
    }
    assert_between(distance_from(world, 1, -80, 30), 0, 2.5);
    crowd_world_destroy(world);
}

TEST(a_car_keeps_to_its_side_of_the_roads_and_goes_round_a_closed_one)
{
    for (int is_closed = 0; is_closed < 2; is_closed++) {
        crowd_world *world = LOAD(
            town,
            "crowds=[{\"name\": \"a\", \"role\": \"car\", \"positions\": [[-20, -1.75]], \"goal\": "
            "[60, -30], \"speed\": 10}]",
            is_closed ? "zones=[{\"kind\": \"exclusion\", \"area\": {\"box\": [28, -8, 32, 8]}}]"
                      : "zones=[]");
        bool has_gone_straight = false;
        for (int second = 0; second < 60; second++) {
            step(world, 1);
            crowd_vec3 p = position_of(world, 1);
            assert_true(fminf(fminf(fabsf(p.x), fabsf(p.y)),
                              fminf(fabsf(p.x - 60), fabsf(fabsf(p.y) - 60))) < 3.5F);
            if (p.x > 15 && p.x < 45 && fabsf(p.y) < 5) {
                assert_near(p.y, -1.75, 0.1);
                has_gone_straight = true;
            }
        }
        assert_int_equal(has_gone_straight, !is_closed);
        assert_between(distance_from(world, 1, 60, -30), 0, 5);
        crowd_world_destroy(world);
    }
}

TEST(a_car_parks_at_the_kerb_beside_its_goal_from_any_speed_and_the_next_finds_room)
{
    for (int speed = 5; speed <= 15; speed += 5) {
        crowd_world *world = town_with(NULL);
        crowd_road_def road = crowd_road_def_default();
        road.from = (crowd_vec2){-100, 0};
        road.to = (crowd_vec2){300, 0};
        assert_ok(world, crowd_set_roads(world, &road, 1));
        crowd_agent_def def = agent_at(CROWD_ROLE_CAR, 0, -1.75F);
        def.heading = 0;
        def.speed = (float)speed;
        def.goal = (crowd_vec3){100, 0, 0};
        crowd_agent_id first = spawn(world, def);
        step(world, 30);
        crowd_agent_id second = spawn(world, def);
        step(world, 60);
        assert_near(position_of(world, first).x, 100, 3);
        assert_near(position_of(world, second).x, 100, 25);
        for (crowd_agent_id id = first; id <= second; id++) {
            assert_near(position_of(world, id).y, -2.95, 0.15);
            assert_near(speed_of(world, id), 0, 0);
        }
        crowd_world_destroy(world);
    }
}

static const char highway[] = JSON({
    "crowdsim" : 1,
    "roads" : [ {"points" : [ [ -1000, 0 ], [ 1000, 0 ] ]} ],
    "crowds" : [
        {
            "name" : "convoy",
            "role" : "car",
            "unit" : "convoy",
            "speed" : 6,
            "positions" : [[ 0, -1.75 ]],
            "goal" : [ 900, 0 ]
        },
        {
            "name" : "behind",
            "role" : "car",
            "speed" : 15,
            "positions" : [[ -300, -1.75 ]],
            "goal" : [ 950, 0 ]
        },
        {
            "name" : "ahead",
            "role" : "car",
            "speed" : 5,
            "positions" : [ [ 100, -1.75 ], [ 112, -1.75 ] ],
            "goal" : [ 950, 0 ]
        }
    ]
});

TEST(cars_pull_over_for_a_convoy_let_it_pass_and_never_overtake_it)
{
    crowd_world *world = load(highway);
    for (int second = 0; second < 100; second++) {
        step(world, 1);
        assert_true(position_of(world, 2).x < position_of(world, 1).x - 150);
        if (second == 12) {
            assert_near(position_of(world, 3).y, -2.95, 0.15);
            assert_near(speed_of(world, 3), 0, 0);
        }
    }
    assert_true(position_of(world, 1).x > 550);
    assert_between(position_of(world, 3).x, 150, position_of(world, 1).x - 150);
    crowd_world_destroy(world);
}

TEST(a_car_turns_and_leaves_after_an_explosion_but_not_after_an_impact)
{
    for (uint32_t kind = CROWD_INCIDENT_IMPACT; kind <= CROWD_INCIDENT_EXPLOSION; kind++) {
        crowd_world *world = LOAD(highway, "crowds.convoy.unit=none", "crowds.ahead.positions=[]",
                                  "crowds.behind.positions=[]");
        step(world, 2);
        report(world, incident_at(kind, CROWD_MAGNITUDE_MEDIUM,
                                  kind == CROWD_INCIDENT_IMPACT ? 12 : 45, 0));
        step(world, 50);
        assert_true(kind == CROWD_INCIDENT_IMPACT ? position_of(world, 1).x > 250
                                                  : position_of(world, 1).x < -140);
        crowd_world_destroy(world);
    }
}

TEST(cars_from_both_sides_get_past_a_casualty_or_a_wreck_in_one_lane)
{
    for (uint32_t i = 0; i < 6; i++) {
        crowd_world *world = LOAD(highway, "crowds=[]", "atmosphere=tension");
        crowd_agent_def def =
            agent_at(i % 2 ? CROWD_ROLE_CAR : CROWD_ROLE_CIVILIAN, 0, -0.9F - 0.4F * (float)i);
        write_u8(world, spawn(world, def), CROWD_FIELD_HEALTH, CROWD_HEALTH_DEAD);
        for (int k = 0; k < 4; k++) {
            float side = k % 2 ? 1 : -1;
            def = agent_at(CROWD_ROLE_CAR, side * (50 + 15 * (float)k), side * 1.75F);
            def.goal = (crowd_vec3){-side * (200 - 15 * (float)k), 0, 0};
            spawn(world, def);
        }
        step(world, 90);
        for (crowd_agent_id id = 2; id <= 5; id++)
            assert_true(position_of(world, id).x * (id % 2 ? -1.0F : 1.0F) > 140);
        crowd_world_destroy(world);
    }
}

RUN_TESTS(CASE(cars_from_both_sides_get_past_a_casualty_or_a_wreck_in_one_lane),
          CASE(traffic_keeps_moving_among_people_and_hits_nobody),
          CASE(nobody_is_hit_in_a_stampede_nor_off_the_road),
          CASE(a_car_turns_no_tighter_than_its_radius_slows_for_it_and_never_slides),
          CASE(a_car_keeps_to_its_side_of_the_roads_and_goes_round_a_closed_one),
          CASE(a_car_parks_at_the_kerb_beside_its_goal_from_any_speed_and_the_next_finds_room),
          CASE(cars_pull_over_for_a_convoy_let_it_pass_and_never_overtake_it),
          CASE(a_car_turns_and_leaves_after_an_explosion_but_not_after_an_impact))
