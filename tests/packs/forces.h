/* Setting scenes with control forces. */
#ifndef TESTS_FORCES_H
#define TESTS_FORCES_H

#include "packs/town.h"

static inline crowd_world *forces_with(const char *model, uint64_t seed)
{
    crowd_world_def def = test_world_def();
    def.model = model;
    def.seed = seed;
    def.max_squads = 4;
    def.max_events = 1 << 16;
    def.event_mask &= ~CROWD_EVENT_BIT(CROWD_EVENT_SHOUT);
    return world_from(def);
}

static inline crowd_area_id add_box(crowd_world *world, float x0, float y0, float x1, float y1)
{
    crowd_area_def def = crowd_area_def_default();
    const crowd_vec2 corners[] = {{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}};
    def.points = corners;
    def.point_count = LENGTH(corners);
    crowd_area_id id = 0;
    assert_ok(world, crowd_add_area(world, &def, &id));
    return id;
}

/* West of x = 0, with a gate 4 m wide at the origin. */
static inline crowd_compound_id add_yard(crowd_world *world)
{
    crowd_compound_def def = crowd_compound_def_default();
    def.area = add_box(world, -20, -10, 0, 10);
    def.gates = &(crowd_segment){{0, -2}, {0, 2}};
    def.gate_count = 1;
    crowd_compound_id id = 0;
    assert_ok(world, crowd_add_compound(world, &def, &id));
    return id;
}

/* Too resolute to be frightened, and too placid to be angered. */
static inline crowd_agent_def protester_at(float x, float y, float hostility)
{
    crowd_agent_def def = agent_at(CROWD_ROLE_DEMONSTRATOR, x, y);
    def.hostility = hostility;
    def.resolve = 100;
    def.arousal = 0;
    def.temperament = (crowd_vec2){2, 2};
    return def;
}

/* Along x = 0, facing east, with its officers at their posts. */
static inline crowd_squad_id add_line(crowd_world *world, float half_length, uint32_t officers,
                                      const char *ladder)
{
    crowd_squad_def def = crowd_squad_def_default();
    def.from = (crowd_vec3){0, -half_length, 0};
    def.to = (crowd_vec3){0, half_length, 0};
    def.facing = (crowd_vec3){1, 0, 0};
    def.ladder = ladder;
    crowd_agent_def officer = agent_at(CROWD_ROLE_OFFICER, 0, 0);
    assert_ok(world, crowd_add_squad(world, &def, &officer.squad));
    for (uint32_t i = 0; i < officers; i++) {
        officer.position.y = half_length * ((2 * (float)i + 1) / (float)officers - 1);
        spawn(world, officer);
    }
    return officer.squad;
}

static inline crowd_squad_info squad_of(crowd_world *world, crowd_squad_id id)
{
    crowd_squad_info info = {.size = sizeof info};
    assert_ok(world, crowd_get_squad(world, id, &info));
    return info;
}

static inline void order_arrest(crowd_world *world, crowd_squad_id id, crowd_agent_id suspect)
{
    crowd_squad_def def = crowd_squad_def_default();
    def.task = CROWD_SQUAD_TASK_ARREST;
    def.suspect = suspect;
    assert_ok(world, crowd_command_squad(world, id, &def));
}

/* A street from y = -half_width to half_width, with people east of x = 0 who want to go west. */
static inline crowd_world *with_street(crowd_world *world, float half_width, crowd_agent_def person,
                                       uint32_t count)
{
    assert_ok(world, crowd_set_walkable(world, add_box(world, -30, -half_width, 30, half_width)));
    static crowd_vec3 places[300];
    assert_ok(world, crowd_scatter(world, add_box(world, 2, -half_width, 20, half_width), 0.2F,
                                   count, places));
    person.goal = (crowd_vec3){-25, 0, 0};
    for (uint32_t i = 0; i < count; i++) {
        person.position = places[i];
        spawn(world, person);
    }
    return world;
}

static inline crowd_world *street_with(uint64_t seed, float half_width, crowd_agent_def person,
                                       uint32_t count)
{
    return with_street(forces_with(NULL, seed), half_width, person, count);
}

static inline uint32_t count_west_of(crowd_world *world, uint32_t people, float x)
{
    uint32_t count = 0;
    for (crowd_agent_id id = 1; id <= people; id++)
        count += position_of(world, id).x < x;
    return count;
}

/* Forward, or back if the distance is negative. */
static inline void order_move(crowd_world *world, crowd_squad_id id, float distance)
{
    crowd_squad_def def = crowd_squad_def_default();
    def.task = distance > 0 ? CROWD_SQUAD_TASK_ADVANCE : CROWD_SQUAD_TASK_WITHDRAW;
    def.distance = fabsf(distance);
    assert_ok(world, crowd_command_squad(world, id, &def));
}

static inline void put_obstacle(crowd_world *world, crowd_area_id area)
{
    crowd_obstacle_def def = crowd_obstacle_def_default();
    def.area = area;
    assert_ok(world, crowd_add_obstacles(world, &def, 1, NULL));
}

static inline uint32_t purpose_of(crowd_world *world, crowd_agent_id id)
{
    return u8_of(world, id, CROWD_FIELD_PURPOSE);
}

static inline void step_until_doing(crowd_world *world, crowd_agent_id id, const char *activity,
                                    double most_seconds)
{
    double end = info_of(world).time + most_seconds;
    while (strcmp(activity_of(world, id), activity) != 0) {
        if (info_of(world).time > end)
            fail_msg("still %s, not %s", activity_of(world, id), activity);
        step(world, TICK);
    }
}

#endif
