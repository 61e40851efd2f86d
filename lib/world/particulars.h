/* The small parts that anyone may be given. */
#ifndef WORLD_PARTICULARS_H
#define WORLD_PARTICULARS_H

#include "world/world.h"

/* clang-format off */
#define MEMBERSHIP_FIELDS(X) \
    X(membership, uint32_t, group, CROWD_FIELD_GROUP, CROWD_TYPE_U32, WRITABLE | NOT_IN_SCENARIO, IN_DEF(group)) \
    X(membership, uint32_t, legs_roamed, .number = CORE_PRIVATE + 5, .was = {MIND_PRIVATE + 1, 9}) \
    X(membership, uint8_t, is_stranded, .number = CORE_PRIVATE + 9)

#define ERRAND_FIELDS(X) \
    X(errand, crowd_itinerary_id, itinerary, CROWD_FIELD_ITINERARY, CROWD_TYPE_U32, WRITABLE | NOT_IN_SCENARIO | REDIRECTS, IN_DEF(itinerary)) \
    X(errand, uint32_t, waypoints_passed, CROWD_FIELD_WAYPOINTS_PASSED, CROWD_TYPE_U32, WRITABLE | NOT_IN_SCENARIO | REDIRECTS) \
    X(errand, uint32_t, starts_at, .number = CORE_PRIVATE + 3)

#define SPACING_FIELDS(X) \
    X(spacing, float, personal_distance, CROWD_FIELD_PERSONAL_DISTANCE, CROWD_TYPE_F32, WRITABLE, "m", .high = 1.2F, IN_DEF(personal_distance)) \
    X(spacing, uint32_t, cannot_use, CROWD_FIELD_CANNOT_USE, CROWD_TYPE_U32, WRITABLE | REDIRECTS) \
    X(spacing, float, haste, CROWD_FIELD_HASTE, CROWD_TYPE_F32, WRITABLE, .high = 1, .initial = 0.5F) \
    X(spacing, uint8_t, mobility, CROWD_FIELD_MOBILITY, CROWD_TYPE_U8, WRITABLE | REDIRECTS | BY_MIX, .names = CROWD_NAMES_MOBILITY, IN_DEF(mobility)) \
    X(spacing, uint8_t, stranger, CROWD_FIELD_STRANGER, CROWD_TYPE_U8, WRITABLE | BY_SHARE, .high = 1)

#define HOSTED_FIELDS(X) \
    X(hosted, vec2, velocity, .number = CORE_PRIVATE + 6, .was = {CROWD_FIELD_VELOCITY, 1}) \
    X(hosted, uint8_t, unmoved, .number = CORE_PRIVATE + 7, .was = {MOTION_PRIVATE + 2, 7})

#define HULL_FIELDS(X) \
    X(hull, float, length, CROWD_FIELD_LENGTH, CROWD_TYPE_F32, WRITABLE, "m", .high = 100) \
    X(hull, vec2, along, .number = MOTION_PRIVATE + 15)

#define BUILD_FIELDS(X) \
    X(build, float, age, CROWD_FIELD_AGE, CROWD_TYPE_F32, WRITABLE, "years", .high = 150, IN_DEF(age)) \
    X(build, uint8_t, sex, CROWD_FIELD_SEX, CROWD_TYPE_U8, WRITABLE, .names = CROWD_NAMES_SEX, IN_DEF(sex))

#define TAG_FIELDS(X) \
    X(tag, uint64_t, user_data, CROWD_FIELD_USER_DATA, CROWD_TYPE_U64, WRITABLE | NOT_IN_SCENARIO, IN_DEF(user_data))
/* clang-format on */

/* `is_stranded` repeats a travel of unreachable, which others may not read while it thinks. */
typedef struct membership {
    MEMBERSHIP_FIELDS(PART_MEMBER)
} membership;

static inline membership *membership_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_MEMBERSHIP);
}

typedef struct errand {
    ERRAND_FIELDS(PART_MEMBER)
} errand;

static inline errand *errand_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_ERRAND);
}

typedef struct spacing {
    SPACING_FIELDS(PART_MEMBER)
} spacing;

static inline spacing *spacing_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_SPACING);
}

static inline const mobility *mobility_of(const world *w, uint32_t slot)
{
    return &w->people.mobility[spacing_of(w, slot)->mobility];
}

/* For a def whose radius is CROWD_AUTO. */
static inline float usual_radius(const world *w, uint32_t role_number, uint32_t mobility_number)
{
    return mobility_number && mobility_number < MOBILITY_COUNT
               ? w->people.mobility[mobility_number].radius
               : w->roles[role_number].radius;
}

/* How the host has been moving one of its own; `unmoved` is in ticks. */
typedef struct hosted {
    HOSTED_FIELDS(PART_MEMBER)
} hosted;

static inline hosted *hosted_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_HOSTED);
}

/* `along` is its heading as the tick began, for others to read while bodies are turning. */
typedef struct hull {
    HULL_FIELDS(PART_MEMBER)
} hull;

static inline hull *hull_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_HULL);
}

/* From its middle to its nose. */
static inline float half_length_of(const world *w, uint32_t slot)
{
    return max_f(hull_of(w, slot)->length / 2, w->agents.radius[slot]);
}

typedef struct build {
    BUILD_FIELDS(PART_MEMBER)
} build;

static inline build *build_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_BUILD);
}

typedef struct tag {
    TAG_FIELDS(PART_MEMBER)
} tag;

static inline tag *tag_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_TAG);
}

static inline vec2 velocity_of(const world *w, uint32_t slot)
{
    if (w->agents.moved_by[slot] == CROWD_MOVED_BY_HOST)
        return hosted_of(w, slot)->velocity;
    return scale(subtract(flat(w->agents.position[slot]), w->agents.previous[slot]),
                 CROWD_TICKS_PER_SECOND);
}

static inline uint32_t group_of(const world *w, uint32_t slot)
{
    return membership_of(w, slot)->group;
}

static inline bool is_child(const world *w, uint32_t slot)
{
    float age = build_of(w, slot)->age;
    return age > 0 && age < w->people.child_below && w->agents.role[slot] != CROWD_ROLE_ANIMAL &&
           !is_vehicle(w, slot);
}

#endif
