/* Crowds that press, and what is read of them. */
#ifndef TESTS_BODY_THRONG_H
#define TESTS_BODY_THRONG_H

#include "motion/watch.h"

/* Bound east in lasting panic, in a street of 3 m that a fence closes at x = 0. */
static const char against_fence[] = JSON({
    "crowdsim" : 1,
    "model" : {"transitions" : {"panic_passes" : {"enabled" : false}}},
    "walkable" : {"box" : [ -20, 0, 20, 3 ]},
    "crowds" : [ {
        "name" : "all",
        "role" : "demonstrator",
        "tree" : "walker",
        "emotion" : "panic",
        "count" : 120,
        "area" : {"box" : [ -15, 0, -0.5, 3 ]},
        "goal" : [ 18, 1.5 ]
    } ],
    "timeline" : [ {
        "at" : 0,
        "do" : "deploy",
        "nlw" : "fence",
        "position" : [ 0, 0 ],
        "target" : [ 0, 3 ],
        "strength" : 0,
        "compellingness" : 0
    } ]
});

static inline float most_of(crowd_world *world, uint32_t field)
{
    float values[MOST_WATCHED], most = 0;
    uint32_t count = get_column(world, field, CROWD_TYPE_F32, values, MOST_WATCHED);
    for (uint32_t i = 0; i < count; i++)
        most = fmaxf(most, values[i]);
    return most;
}

static inline crowd_agent_id stand_at(crowd_world *world, uint32_t role, float x, float y)
{
    crowd_agent_def def = crowd_agent_def_default();
    crowd_agent_id id;
    def.role = role;
    def.position = (crowd_vec3){x, y, 0};
    assert_ok(world, crowd_spawn_agent(world, &def, &id));
    return id;
}

static inline void push(crowd_world *world, crowd_agent_id id, float x, float y)
{
    crowd_filter one = crowd_filter_default();
    one.ids = &id;
    one.id_count = 1;
    assert_ok(world, crowd_push(world, &one, &(crowd_vec2){x, y}));
}

#endif
