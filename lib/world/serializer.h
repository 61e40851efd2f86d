/* State apart from columns is described once, to a serializer, which hashes, saves or restores it.
 */
#ifndef WORLD_SERIALIZER_H
#define WORLD_SERIALIZER_H

#include "base/maths.h"

#include <stddef.h>

/* A snapshot holds a struct member by member, each under a number that is for ever, so a later
 * release may add, drop and move them. Each is a number, a vector, an array of those or a public
 * def, and may grow at its end. The values of its flags and enums are for ever too. What a snapshot
 * lacks is left as it was: zero, unless the reader has put a default there.
 *
 * A list ends with a member of no size. Those of columns and of packs cover their whole struct. */
typedef struct saved_member {
    uint32_t number; /* 0 is not stored */
    uint32_t offset, size;
    uint64_t points; /* a bit for each of its words that is the x of a point on the map */
} saved_member;

/* When the origin shifts, a point that would leave the world stops at its edge, as suits a memory.
 * These go in `points`: the first leaves that to be refused, and the second is for a fixed2. */
#define POINTS_MATTER (UINT64_C(1) << 62)
#define POINT_IS_FIXED (UINT64_C(1) << 63)
#define POINTS_FILL_IT (UINT64_C(1) << 61) /* in place of the bits, for a long array of vec2 */
#define POINT_AT(type, member) (UINT64_C(1) << offsetof(type, member) / 4)
#define POINTS_EVERY(words, count)                                                                 \
    (((UINT64_C(1) << (words) * (count)) - 1) / ((1U << (words)) - 1))

/* Added to the number of a member that only the same release reads back. */
enum { CACHE_MEMBER = 1 << 16 };

/* clang-format off */
#define SAVED(type, number, member) {number, offsetof(type, member), sizeof((type *)0)->member}
#define SAVED_POINTS(type, number, member, points) {number, offsetof(type, member), sizeof((type *)0)->member, points}
#define SAVED_POINT(type, number, member) SAVED_POINTS(type, number, member, 1)
#define SAVED_WHOLE(type, number, points) ((const saved_member[]){{number, 0, sizeof(type), points}, {0}})
#define CACHED(type, number, member) SAVED(type, CACHE_MEMBER + (number), member)
#define UNSAVED(type, member) SAVED(type, 0, member)
/* clang-format on */

/* For a column that is a point. */
extern const saved_member saved_point_2d[], saved_point_3d[], saved_fixed_point[];

typedef struct rows {
    void *data;
    uint32_t count, size;
    const saved_member *members; /* NULL if a row is all one member */
    /* For rows that do not lie side by side: the next after `*cursor`, which starts at 0. */
    char *(*next)(const struct rows *all, uint32_t *cursor);
} rows;

/* All that a snapshot in format 1 holds of its agents, where it lies. */
typedef struct old_columns old_columns;

/* Copies as much as both have room for, and zeros the rest. False if the snapshot has none. */
bool old_value(const old_columns *old, uint32_t column_number, uint32_t member, uint32_t slot,
               void *to, size_t size);
#define OLD_VALUE(old, column_number, member, slot, lvalue)                                        \
    old_value(old, column_number, member, slot, &(lvalue), sizeof(lvalue))

#define ONE_ROW(lvalue, members) ((rows){&(lvalue), 1, sizeof(lvalue), members})
#define ROWS(items, count, members) ((rows){items, count, sizeof *(items), members})

typedef struct serializer {
    /* The rows have no hidden padding and no pointers. */
    void (*serialize)(struct serializer *k, rows kept);
    bool has_failed, is_of_format_1;
} serializer;

#define SERIALIZE(k, lvalue, members) (k)->serialize(k, ONE_ROW(lvalue, members))

static inline void serialize_list(serializer *k, rows room, uint32_t *count)
{
    SERIALIZE(k, *count, NULL);
    k->has_failed |= *count > room.count;
    room.count = k->has_failed ? 0 : *count;
    k->serialize(k, room);
}

#define SERIALIZE_LIST(k, items, count, capacity, members)                                         \
    serialize_list(k, ROWS(items, capacity, members), &(count))

#endif
