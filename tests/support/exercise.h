/* What must work on any world that the library has accepted, however odd its input was. */
#ifndef TESTS_SUPPORT_EXERCISE_H
#define TESTS_SUPPORT_EXERCISE_H

#include "io/saved.h"

/* An odd capacity may ask for gigabytes. */
static inline void *allocate_modestly(void *user, size_t size)
{
    (void)user;
    return size < 4 << 20 ? malloc(size) : NULL;
}

static inline void release_modestly(void *user, void *memory, size_t size)
{
    (void)user, (void)size;
    free(memory);
}

static inline crowd_world_def modest_world_def(void)
{
    crowd_world_def def = crowd_world_def_default();
    def.max_agents = 1;
    def.max_events = 64;
    def.event_mask = CROWD_EVENTS_ALL;
    def.allocate = allocate_modestly;
    def.release = release_modestly;
    return def;
}

static inline void read_everything(crowd_world *world)
{
    uint32_t count = info_of(world).agents;
    void *values = malloc((count + 1) * sizeof(crowd_vec3));
    for (uint32_t i = 0; i < crowd_field_count(world); i++) {
        crowd_field_info info = {.size = sizeof info};
        assert_ok(world, crowd_get_field(world, i, &info));
        get_column(world, info.field, info.type, values, count);
    }
    for (uint32_t i = get_column(world, CROWD_FIELD_ID, CROWD_TYPE_U64, values, count); i--;) {
        crowd_explanation explanation = {.size = sizeof explanation};
        assert_ok(world, crowd_explain(world, ((crowd_agent_id *)values)[i], &explanation));
    }
    const crowd_vec3 *positions = values;
    for (uint32_t i = get_column(world, CROWD_FIELD_POSITION, CROWD_TYPE_VEC3, values, count); i--;)
        assert_true(isfinite(positions[i].x + positions[i].y + positions[i].z));
    for (uint32_t i = 0; crowd_get_outcome(world, i, &(double){0}) == CROWD_OK;)
        i++;
    count_events(world, 0);
    free(values);
}

static inline void exercise(crowd_world *world, double seconds)
{
    read_everything(world);
    crowd_step(world, seconds); /* the clock may be at its end */
    read_everything(world);
}

static inline void assert_can_be_restored(crowd_world *world)
{
    crowd_world *copy = blank_world();
    copy_world(copy, world);
    assert_int_equal(hash_of(copy), hash_of(world));
    crowd_world_destroy(copy);
}

#endif
