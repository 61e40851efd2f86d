/* Scenes of a crowd and a line in a street, changed by overrides. */
#ifndef TESTS_UNREST_H
#define TESTS_UNREST_H

#include "packs/forces.h"

#include <stdio.h>

enum { PEOPLE = 120, OFFICERS = 16, MOST_EVENTS = 1 << 14 };

/* The people have the ids from 1, and the officers follow. */
/* clang-format off */
static const char street[] = JSON({
    "crowdsim": 1, "duration": 1000, "walkable": {"box": [-40, -6, 100, 6]},
    "squads": [{"name": "line", "from": [0, -6], "to": [0, 6], "facing": [9, 0]},
               {"name": "reserve", "task": "reserve", "from": [-30, -5], "to": [-30, 5], "facing": [0, 0]}],
    "crowds": [
        {"name": "people", "role": "demonstrator", "count": 120, "area": {"box": [5, -6, 20, 6]},
         "hostility": [0.2, 0.5]},
        {"name": "police", "role": "officer", "count": 16, "area": {"box": [-3, -6, -0.5, 6]},
         "squad": "line"},
        {"name": "reserve", "role": "officer", "count": 0, "area": {"box": [-33, -5, -30, 5]},
         "squad": "reserve"},
        {"name": "away", "role": "demonstrator", "count": 0, "area": {"box": [60, -6, 75, 6]},
         "hostility": [0.5, 0.88], "arousal": 90, "goal": [36, 0], "rivals": ["people"]}]
});
/* clang-format on */

#define SET(key, ...) (key "=" #__VA_ARGS__)

#define ANGRY                                                                                      \
    "crowds.people.hostility=[0.5,0.88]", "crowds.people.emotion=angry", "crowds.people.arousal=90"

static inline crowd_world *street_of(uint32_t seed, const char *const *overrides)
{
    char setting[20];
    snprintf(setting, sizeof setting, "seed=%u", seed);
    const char *all[24] = {setting};
    for (uint32_t i = 0; overrides[i]; i++)
        all[i + 1] = overrides[i];
    crowd_world_def def = test_world_def();
    def.max_events = MOST_EVENTS;
    def.event_mask &= ~(CROWD_EVENT_BIT(CROWD_EVENT_SHOUT) | CROWD_EVENT_BIT(CROWD_EVENT_DECISION) |
                        CROWD_EVENT_BIT(CROWD_EVENT_ARRIVED));
    return load_with(def, street, all);
}

#define STREET(seed, ...) street_of(seed, (const char *const[]){__VA_ARGS__, NULL})

/* Of the people who are left. */
static inline uint32_t column_of_people(crowd_world *world, uint32_t field, uint32_t type,
                                        void *values)
{
    crowd_filter people = crowd_filter_default();
    people.crowd = 1;
    uint32_t count;
    assert_ok(world,
              crowd_query(world, &people, &(crowd_column){field, type, values}, 1, PEOPLE, &count));
    return count;
}

static inline float mean_of(crowd_world *world, uint32_t field)
{
    float values[PEOPLE], sum = 0;
    uint32_t count = column_of_people(world, field, CROWD_TYPE_F32, values);
    for (uint32_t i = 0; i < count; i++)
        sum += values[i];
    return sum / (float)count;
}

static inline uint32_t count_between(crowd_world *world, float west, float east)
{
    crowd_vec3 places[PEOPLE];
    uint32_t count = 0;
    for (uint32_t i = column_of_people(world, CROWD_FIELD_POSITION, CROWD_TYPE_VEC3, places); i--;)
        count += places[i].x > west && places[i].x < east;
    return count;
}

static inline crowd_event step_until(crowd_world *world, uint32_t kind, double most_seconds)
{
    crowd_event event;
    for (double end = info_of(world).time + most_seconds;
         !events_of(world, CROWD_EVENT_BIT(kind), &event, 1); step(world, TICK))
        if (info_of(world).time > end)
            fail_msg("no %s in %g s", crowd_name(NULL, CROWD_NAMES_EVENT, kind), most_seconds);
    return event;
}

/* A copy that is restored from a snapshot goes on as the world itself does. */
static inline void assert_resumes(crowd_world *world, double seconds)
{
    static char snapshot[1 << 20];
    size_t size;
    assert_ok(world, crowd_save(world, snapshot, sizeof snapshot, &size));
    step(world, seconds);
    uint64_t hash = hash_of(world);
    assert_ok(world, crowd_restore(world, snapshot, size));
    step(world, seconds);
    assert_true(hash_of(world) == hash);
}

#endif
