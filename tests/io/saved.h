/* Snapshots as values, for tests. */
#ifndef TESTS_IO_SAVED_H
#define TESTS_IO_SAVED_H

#include "base/bytes.h"
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

enum { FORMAT_AT = 8, RELEASE_AT = 12, SIZE_AT = 16, HEADER_SIZE = 24 };

#define MODEL_START "{\n  \"mind\""

typedef struct saved {
    unsigned char *bytes; /* the caller frees them */
    size_t size;
} saved;

static inline saved save(crowd_world *world)
{
    saved s = {0};
    assert_ok(world, crowd_save(world, NULL, 0, &s.size));
    s.bytes = malloc(s.size);
    assert_ok(world, crowd_save(world, s.bytes, s.size, &s.size));
    return s;
}

/* Makes the size and the checksum right again. */
static inline void reseal(saved s)
{
    uint64_t size = s.size;
    memcpy(s.bytes + SIZE_AT, &size, sizeof size);
    uint64_t checksum = hash_bytes(0, s.bytes, s.size - sizeof checksum);
    memcpy(s.bytes + s.size - sizeof checksum, &checksum, sizeof checksum);
}

static inline size_t find_in(saved s, const char *text)
{
    size_t at = 0, length = strlen(text);
    while (at + length <= s.size && memcmp(s.bytes + at, text, length) != 0)
        at++;
    assert_true(at + length <= s.size);
    return at;
}

static inline void set_release(saved s, uint32_t release)
{
    memcpy(s.bytes + RELEASE_AT, &release, sizeof release);
    reseal(s);
}

/* As unlike any scenario's world as it can be. */
static inline crowd_world *blank_world(void)
{
    crowd_world_def def = crowd_world_def_default();
    def.max_agents = 1;
    def.max_nlws = 0;
    def.seed = 99;
    def.event_mask = CROWD_EVENTS_ALL;
    crowd_world *world = NULL;
    assert_int_equal(crowd_world_create(&def, &world), CROWD_OK);
    return world;
}

static inline void copy_world(crowd_world *to, crowd_world *from)
{
    saved s = save(from);
    assert_ok(to, crowd_restore(to, s.bytes, s.size));
    free(s.bytes);
}

/* As the next release would: without the caches. */
static inline void copy_across_releases(crowd_world *to, crowd_world *from)
{
    saved s = save(from);
    set_release(s, CROWD_VERSION - 1);
    assert_ok(to, crowd_restore(to, s.bytes, s.size));
    free(s.bytes);
}

/* A walled yard with something of everything that a snapshot holds. */
static const char busy_yard[] = JSON({
    "crowdsim" : 1,
    "name" : "Yard",
    "duration" : 20,
    "model" : {"variables" : ["morale"]},
    "walkable" : {"box" : [ -20, -12, 20, 12 ]},
    "obstacles" : [
        {"box" : [ 8, -9, 8.2, 9 ]}, {"area" : {"box" : [ 8, 9, 8.2, 12 ]}, "door" : "gate"},
        {"area" : {"box" : [ -6, 4, -3, 4.3 ]}, "low" : true}
    ],
    "crowds" : [
        {
            "name" : "public",
            "role" : "demonstrator",
            "count" : 8,
            "area" : {"circle" : [ -5, 0, 3 ]},
            "goal" : [ 15, 0 ],
            "group" : "g",
            "arousal" : 70
        },
        {
            "name" : "leader",
            "role" : "leader",
            "positions" : [[ -2, 0 ]],
            "goal" : [ 15, 0 ],
            "group" : "g",
            "leadership" : -1
        },
        {
            "name" : "police",
            "role" : "officer",
            "positions" : [[ 6, 0 ]],
            "stance" : "show_of_force"
        },
        {
            "name" : "leavers",
            "role" : "walker",
            "count" : 10,
            "area" : {"box" : [ 2, -8, 7, 8 ]},
            "exit" : {"circle" : [ 11, 7, 1 ]}
        },
        {
            "name" : "idlers",
            "role" : "walker",
            "count" : 3,
            "area" : {"box" : [ 10, -8, 18, 0 ]},
            "roam" : {"circle" : [ 8, 0, 6 ]}
        },
        {
            "name" : "patrol",
            "role" : "walker",
            "positions" : [[ 12, -10 ]],
            "waypoints" : [ [ 14, -10 ], [ 12, -8 ] ],
            "loop" : true,
            "delay" : 2
        },
        {
            "name" : "passers",
            "role" : "walker",
            "tree" : "walker",
            "count" : 4,
            "rate" : 0.6,
            "start" : 3,
            "stranger" : 0.5,
            "mobility" : "slow",
            "speed" : [ 1, 1.6 ],
            "area" : {"box" : [ 3, -11, 5, -10 ]},
            "exit" : [ {"circle" : [ 0, -10, 0.5 ]}, {"circle" : [ 9, -10, 0.5 ]} ]
        }
    ],
    "queues" : [ {"points" : [ [ 0, -10 ], [ 1, -10 ] ], "seconds" : [ 0.5, 1 ]} ],
    "counters" : [
        {"name" : "line", "from" : [ 6, -12 ], "to" : [ 6, -8 ]},
        {"name" : "area", "area" : {"box" : [ 2, -12, 6, -8 ], "name" : "hall"}}
    ],
    "signs" : [ {"position" : [ 4, -10 ], "to" : [ 9, -10 ]} ],
    "flow_caps" : [ {"from" : [ 8.1, 9 ], "to" : [ 8.1, 12 ], "flow" : 0.8} ],
    "timeline" : [
        {
            "at" : 1,
            "do" : "deploy",
            "nlw" : "hpm",
            "name" : "beam",
            "position" : [ 6, 1 ],
            "target" : [ -5, 0 ],
            "sweep" : 0.6,
            "sweep_period" : 2
        },
        {"at" : 2, "do" : "open", "door" : "gate"},
        {"at" : 3, "do" : "stance", "crowd" : "police", "stance" : "warning"}, {
            "at" : 4,
            "do" : "deploy",
            "nlw" : "tear_gas",
            "position" : [ -3, 0 ],
            "radius" : 5,
            "onset" : 1,
            "duration" : 6
        },
        {"at" : 5, "do" : "aim", "name" : "beam", "target" : [ -5, 2 ]},
        {"at" : 6, "do" : "set", "crowd" : "public", "morale" : 3},
        {"at" : 7, "do" : "add_obstacle", "area" : {"box" : [ 3, 5, 5, 7 ]}},
        {"at" : 8.2, "do" : "stop", "name" : "beam"}, {"at" : 12, "do" : "close", "door" : "gate"}
    ]
});

#endif
