/* A cast that performs: characters who begin their act as a player comes near. */
#ifndef PACKS_CASTING_ACTORS_H
#define PACKS_CASTING_ACTORS_H

#include "sim/sim.h"

#include <crowdsim/casting.h>

enum { CASTING_PACK = 5, CASTING_PRIVATE = 1408, ZONES = CROWD_PROXIMITY_SOCIAL + 1 };

enum { PART_ACTING = PART_ID(CASTING_PACK, 0), PART_AUDIENCE };

/* The model's "casting"; its JSON says what each means. */
typedef struct casting_settings {
    float zones[ZONES]; /* by CROWD_PROXIMITY_* */
    range gesture_lasts;
    float longest_walk, pace, across, sidestep, closest, again_after;
    float walking_speed, foresight, in_front;
} casting_settings;

typedef struct performance {
    crowd_agent_id player; /* for whom it last performed, until it is ready to again */
    vec3 home;
    vec2 home_facing;
    vec2 place; /* to walk to */
    uint32_t ends_at;
} performance;

/* clang-format off */
#define ACTING_FIELDS(X) \
    X(acting, performance, performance, .number = CASTING_PRIVATE, .members = saved_performance) \
    X(acting, crowd_agent_id, gaze, CROWD_FIELD_GAZE, CROWD_TYPE_U64) \
    X(acting, uint8_t, gesture, CROWD_FIELD_GESTURE, CROWD_TYPE_U8, WRITABLE, .names = CROWD_NAMES_GESTURE, IN_DEF(gesture), .roles = ROLE_BIT(ACTOR)) \
    X(acting, uint8_t, looks, CROWD_FIELD_LOOKS, CROWD_TYPE_U8, WRITABLE, .high = 1, IN_DEF(looks), .roles = ROLE_BIT(ACTOR)) \
    X(acting, uint8_t, proximity, CROWD_FIELD_PROXIMITY, CROWD_TYPE_U8, WRITABLE, .names = CROWD_NAMES_PROXIMITY, IN_DEF(proximity), .roles = ROLE_BIT(ACTOR)) \
    X(acting, uint8_t, performing, CROWD_FIELD_PERFORMING, CROWD_TYPE_U8, .high = 1)

#define AUDIENCE_FIELDS(X) \
    X(audience, uint8_t, player, CROWD_FIELD_PLAYER, CROWD_TYPE_U8, WRITABLE, .high = 1, IN_DEF(player))
/* clang-format on */

typedef struct acting {
    ACTING_FIELDS(PART_MEMBER)
} acting;

static inline acting *acting_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_ACTING);
}

typedef struct audience {
    AUDIENCE_FIELDS(PART_MEMBER)
} audience;

static inline audience *audience_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_AUDIENCE);
}

typedef struct actors {
    casting_settings model;
} actors;

extern const pack casting_pack;

static inline actors *actors_of(const world *w)
{
    return w->mind->packs[CASTING_PACK].state;
}

/* staging.c. The callback's positions are ignored. */
enum { MAX_ROUTE_POINTS = 10000 };
bool spawn_cast(world *w, const vec3 *points, uint32_t point_count, agent_source_fn *source,
                const void *context, uint32_t count, crowd_agent_id *ids);

/* scenario.c */
extern const struct scenario_part casting_scenario;

#endif
