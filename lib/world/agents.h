/* The columns that every agent has, and the ids that find them.
 *
 * An agent lives in a slot, which changes as others leave and as slots are kept in spatial order.
 * Its id never changes: the low half is an index plus 1, and the high half counts the earlier users
 * of that index. */
#ifndef WORLD_AGENTS_H
#define WORLD_AGENTS_H

#include "world/columns.h"

#include <crowdsim/agents.h>
#include <crowdsim/names.h>

enum {
    MAX_AGENTS = 1 << 24,
    ROLE_COUNT = CROWD_ROLE_ACTOR + 1,
    DETAILS = CROWD_DETAIL_DORMANT + 1
};

#define NO_SLOT UINT32_MAX
#define NEVER UINT32_MAX    /* as a tick */
#define MAX_RADIUS 10       /* m */
#define WIDEST_PERSON 0.6F  /* m of radius; anything larger that the host moves is a vehicle */
#define MAX_DELAY 1e7F      /* s */
#define STRONGEST_BLOW 1e4F /* N s */
#define STOREY_HEIGHT 2.0F  /* agents this far apart in z pass each other by */

/* Raised by parallel phases, for a serial one to act on in slot order. */
enum {
    SIGNAL_ARRIVED = 1,
    SIGNAL_BLOCKED = 2,
    SIGNAL_UNREACHABLE = 4,
    SIGNAL_CRUSH = 8,
    SIGNAL_EXITED = 16,
    SIGNAL_WEAPON = 32,
    SIGNAL_WANTS_ROUTE = 64,
    SIGNAL_WANTS_WALLS = 128
};

/* In `exposure`. */
enum {
    HAS_BEEN_HIT = 1,   /* ever */
    IS_NEAR_WEAPON = 2, /* or has yet to be found outside one that it was in */
    IS_AMONG_INJURED = 4,
    TAKES_NO_EXIT = 8,             /* of its itinerary's */
    HAS_LOST_SIGHT_OF_WEAPON = 32, /* ever, so that for most steering need not ask */
    IS_IN_ZONE = 16,               /* that bars its way */
    HAS_MET_HAZARD = 64,           /* ever */
    HAS_HAD_NO_ROUTE = 128
};

/* In `balance`. Its high half counts the turns for which the posture has yet to last. One who
 * stands has some while they ease out of an overlap that they were put into. */
enum {
    POSTURE_BITS = 3,
    IS_TOPPLING = 4,
    HAS_JUST_STUMBLED = 8, /* in a parallel phase, so the host has yet to hear of it */
    ONE_TURN = 16,
    MOST_TURNS = 15,
    BALANCE_TICKS = 8 /* in a turn */
};

/* Where the counters last saw each agent; nowhere, if they have yet to. */
enum { FIELD_COUNTED_AT = CORE_PRIVATE + 20 };

#define IN_WORLD .low = -CROWD_WORLD_EXTENT, .high = CROWD_WORLD_EXTENT

/* clang-format off */
#define AGENT_COLUMNS(X) \
    X(agents, crowd_agent_id, id, CROWD_FIELD_ID, CROWD_TYPE_U64, READ_IN_GATHER) \
    X(agents, uint8_t, role, CROWD_FIELD_ROLE, CROWD_TYPE_U8, WRITABLE | NOT_IN_SCENARIO, .names = CROWD_NAMES_ROLE) \
    X(agents, uint32_t, crowd, CROWD_FIELD_CROWD, CROWD_TYPE_U32, WRITABLE | NOT_IN_SCENARIO, IN_DEF(crowd)) \
    X(agents, vec3, position, CROWD_FIELD_POSITION, CROWD_TYPE_VEC3, READ_IN_GATHER | WRITABLE | NOT_IN_SCENARIO, "m", IN_WORLD, IN_DEF(position)) \
    X(agents, float, radius, CROWD_FIELD_RADIUS, CROWD_TYPE_F32, WRITABLE, "m", .low = 0.01F, .high = MAX_RADIUS, IN_DEF(radius)) \
    X(agents, float, speed, CROWD_FIELD_SPEED, CROWD_TYPE_F32, WRITABLE, "m/s", .high = 30, IN_DEF(speed)) \
    X(agents, uint8_t, moved_by, CROWD_FIELD_MOVED_BY, CROWD_TYPE_U8, WRITABLE, .names = CROWD_NAMES_MOVED_BY, IN_DEF(moved_by)) \
    X(agents, uint8_t, travel, CROWD_FIELD_TRAVEL, CROWD_TYPE_U8, 0, .names = CROWD_NAMES_TRAVEL) \
    X(agents, vec3, goal, CROWD_FIELD_GOAL, CROWD_TYPE_VEC3, READ_IN_APPLY | WRITABLE | REDIRECTS | OPTIONAL, "m", IN_WORLD, IN_DEF(goal)) \
    X(agents, crowd_area_id, exit, CROWD_FIELD_EXIT, CROWD_TYPE_U32, WRITABLE | REDIRECTS, IN_DEF(exit)) \
    X(agents, crowd_area_id, roam, CROWD_FIELD_ROAM, CROWD_TYPE_U32, WRITABLE | REDIRECTS, IN_DEF(roam)) \
    X(agents, uint8_t, health, CROWD_FIELD_HEALTH, CROWD_TYPE_U8, WRITABLE, .names = CROWD_NAMES_HEALTH) \
    X(agents, uint8_t, exposed, CROWD_FIELD_EXPOSED, CROWD_TYPE_U8, .high = 1) \
    X(agents, float, injury, CROWD_FIELD_INJURY, CROWD_TYPE_F32, WRITABLE, .high = 1, IN_DEF(injury)) \
    X(agents, float, dose, CROWD_FIELD_DOSE, CROWD_TYPE_F32, WRITABLE, .high = 1) \
    X(agents, uint8_t, detail, CROWD_FIELD_DETAIL, CROWD_TYPE_U8, WRITABLE, .names = CROWD_NAMES_DETAIL, IN_DEF(detail)) \
    X(agents, vec2, previous, .number = CORE_PRIVATE + 8, .members = saved_point_2d, .was = {MOTION_PRIVATE + 1, 1}) \
    X(agents, uint8_t, exposure, .number = CORE_PRIVATE) \
    X(agents, uint32_t, next_thought, .number = CORE_PRIVATE + 1) \
    X(agents, uint8_t, signals, .number = CORE_PRIVATE + 2) \
    X(agents, uint16_t, newtons, .number = CORE_PRIVATE + 10) \
    X(agents, uint8_t, balance, .number = CORE_PRIVATE + 11) \
    X(agents, vec3, counted_at, .number = FIELD_COUNTED_AT, .flags = ON_DEMAND, .members = saved_point_3d) \
    X(agents, uint32_t, slot_of_index, .flags = SCRATCH)
/* clang-format on */

typedef struct agents {
    AGENT_COLUMNS(COLUMN_MEMBER)
    uint32_t count;
    uint32_t count_by_role[ROLE_COUNT];
    uint32_t indices_used; /* from `count` to here, `id` holds the next ids of the free ones */
    uint32_t newcomers;    /* since the slots were last put in order all at once */
    bool groups_changed;   /* since the mind last listed their members */
    bool may_be_injured;   /* false only while nobody has been hurt or gassed, to spare looking */
} agents;

typedef struct role {
    bool is_defined;
    bool has_emotions;
    bool heeds_crowd;   /* for its feelings, it samples those in view whatever its tree needs */
    bool runs_for_work; /* and so frightens nobody by it */
    bool is_protected;  /* from weapons */
    bool enters_zones;  /* of exclusion */
    bool is_watchful;   /* packs have it look about, whatever its tree needs */
    bool is_vehicle;
    uint32_t tree;
    uint32_t parts;         /* a part_set, apart from what a tree needs */
    uint32_t most_together; /* a larger group is a faction, whose members walk as they please */
    float speed, speed_spread, radius, view_range;
    float risk, resolve, arousal, pain;
    range temperament;
    float firmness; /* in a contact, the share that each gives way is inverse to this, */
    float strength; /* up to so many N */
    float bulk;     /* times the radius, in a throng that leaves no room to turn the shoulders */
} role;

enum { MOBILITY_COUNT = CROWD_MOBILITY_HORSE + 1 };

/* The first, the ordinary, is all zeros. */
typedef struct mobility {
    float radius, speed, speed_spread, top_speed;
    uint32_t cannot_use;
} mobility;

struct world;

bool agents_declare(struct world *w);

/* Gives a zeroed slot with a new id. The caller has checked that there is room. */
uint32_t agents_add(struct world *w, uint32_t role);

/* The last agent takes the slot. */
void agents_remove(struct world *w, uint32_t slot);

/* The next slot from `slot` with any of these flags in a column of bytes, or `end`. It reads eight
 * at a time, and so may read past `end` unless both are multiples of that. */
uint32_t next_flagged(const uint8_t *flags, uint32_t slot, uint32_t end, uint8_t wanted);

static inline uint32_t agents_next_signalled(const agents *a, uint32_t slot, uint8_t signals)
{
    return next_flagged(a->signals, slot, a->count, signals);
}

static inline uint32_t index_of(crowd_agent_id id)
{
    return (uint32_t)id - 1;
}

static inline uint32_t agents_slot(const agents *a, crowd_agent_id id)
{
    if (index_of(id) >= a->indices_used)
        return NO_SLOT;
    uint32_t slot = a->slot_of_index[index_of(id)];
    return slot != NO_SLOT && a->id[slot] == id ? slot : NO_SLOT;
}

static inline bool can_walk(const agents *a, uint32_t slot)
{
    return a->speed[slot] > 0 && a->health[slot] == CROWD_HEALTH_HEALTHY;
}

static inline float pressure_of(const agents *a, uint32_t slot)
{
    return a->newtons[slot];
}

static inline uint32_t posture_of(const agents *a, uint32_t slot)
{
    return a->balance[slot] & POSTURE_BITS;
}

static inline bool is_easing(const agents *a, uint32_t slot)
{
    return a->balance[slot] && posture_of(a, slot) == CROWD_POSTURE_STANDING;
}

/* Fallen, or rising. */
static inline bool is_down(const agents *a, uint32_t slot)
{
    return a->balance[slot] & CROWD_POSTURE_FALLEN;
}

static inline bool is_in_zone(const agents *a, uint32_t slot)
{
    return (a->exposure[slot] & IS_IN_ZONE) != 0;
}

/* Has the agent think at the next chance, without waiting for its turn. */
static inline void agents_wake(agents *a, uint32_t slot)
{
    a->next_thought[slot] = 0;
}

static inline void lower_signal(agents *a, uint32_t slot, uint8_t signals)
{
    a->signals[slot] &= (uint8_t)~signals;
}

/* A tie is the low half of an id. It may come to mean a newcomer, so check that it still holds. */
static inline uint32_t slot_of_tie(const agents *a, uint32_t low_half)
{
    return low_half - 1 < a->indices_used ? a->slot_of_index[low_half - 1] : NO_SLOT;
}

#endif
