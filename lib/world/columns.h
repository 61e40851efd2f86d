/* All that is kept for each agent: in an array as long as the agent capacity, or in a part. One
 * list drives allocation, growth, moving agents between slots, queries, the state hash and
 * snapshots. */
#ifndef WORLD_COLUMNS_H
#define WORLD_COLUMNS_H

#include "base/memory.h"
#include "world/serializer.h"

#include <crowdsim/fields.h>

enum {
    WRITABLE = 1,        /* by the host */
    OPTIONAL = 2,        /* a point whose x may be CROWD_NOWHERE */
    CACHE = 4,           /* a cache that no call shows, so only the same release reads it back */
    ON_DEMAND = 8,       /* takes no memory until columns_allocate */
    SCRATCH = 16,        /* neither hashed nor saved; an array of it belongs to no slot */
    READ_IN_APPLY = 32,  /* nearly every thought uses it in applying, so it is fetched ahead */
    READ_IN_GATHER = 64, /* the same in gathering */
    /* A scenario may give any writable field in a crowd and in a `set`, but for these two. */
    NOT_IN_CROWD = 128,
    NOT_IN_SET = 256,
    NOT_IN_SCENARIO = NOT_IN_CROWD | NOT_IN_SET,
    BY_SHARE = 512,       /* a flag, of which a crowd may give the share who have it */
    MAY_BE_AUTO = 1024,   /* in a def; it is then left for its pack to choose */
    BOOKKEEPING = 2048,   /* moves with its slot, but is neither hashed nor saved */
    REDIRECTS = 4096,     /* a change makes the agent think afresh */
    WITH_FEELINGS = 8192, /* it does nothing for a role that has none */
    BY_WEAPON = 16384,    /* a nibble for each weapon's place, cleared when another takes that */
    BY_MIX = 32768,       /* a word in a def, of which a crowd may give several with weights */
    IS_VECTOR = 65536     /* a VEC2 that is x and y, and no range */
};

/* Entries past the capacity, so that vectors may be loaded at any slot. */
enum { COLUMN_PADDING = 16 };

struct json;
struct loader;
struct world;

/* Field numbers are for ever. Each owner has a range: the public ones of fields.h first, then those
 * that only snapshots see. So are the values of every flag and enum that such a column holds. */
enum { CORE_PRIVATE = 128, MIND_PRIVATE = 160, MOTION_PRIVATE = 192 };

typedef struct field {
    uint32_t number;
    uint32_t type; /* CROWD_TYPE_*, or 0 if private */
    uint32_t flags;
    const char *unit;
    uint32_t names;  /* the CROWD_NAMES_* that its values must come from, or 0 */
    float low, high; /* for each number in it; both 0 if any will do */
    const char *name;
    uint32_t size;               /* bytes per agent */
    uint32_t offset;             /* of the typed pointer in its owner's struct, or in its part */
    uint32_t part;               /* set as it is declared; 0 for an array */
    const saved_member *members; /* if it is a struct or a private point, and not CACHE */

    uint32_t was[2]; /* the column and the member of it that format 1 had it in, if another */

    float initial;   /* of a number that crowd_agent_def has no member for */
    uint32_t in_def; /* the offset of its member there, or 0 */
    uint32_t roles;  /* a bit for each that a scenario may give it to; 0 is all */
    /* For a whole number that stands for something: reading its name, and checking it. */
    uint32_t (*read)(struct loader *l, const struct json *name);
    bool (*allows)(const struct world *w, uint32_t role_number, uint32_t number);
    void (*follow_change)(struct world *w, uint32_t slot); /* once the host has written it */
} field;

#define IN_DEF(member) .in_def = offsetof(crowd_agent_def, member)
#define ROLE_BIT(name) (1U << CROWD_ROLE_##name)

/* An owner lists its columns once, as X(owner, C type, name, field initialisers...), and expands
 * the list with each of these. */
#define COLUMN_MEMBER(owner, c_type, member, ...) c_type *member;
#define COLUMN_FIELD(owner, c_type, member, ...)                                                   \
    {__VA_ARGS__, .name = #member, .size = sizeof(c_type), .offset = offsetof(owner, member)},

typedef struct column {
    field field;
    unsigned char *data; /* NULL in a part */
    void *home;          /* the owner's typed pointer, kept equal to `data` */
} column;

typedef struct columns {
    arena memory;
    column *items;
    uint32_t count, room;
    uint32_t capacity;
    bool is_doubled; /* each array has room for a copy after it */
} columns;

/* Rounded, so that a copy is aligned as its array is. */
static inline size_t column_entries(uint32_t capacity)
{
    return ((size_t)capacity + (size_t)2 * COLUMN_PADDING - 1) / COLUMN_PADDING * COLUMN_PADDING;
}

/* Declaring is for a world being made; `lists` holds the list itself. */
bool columns_declare(columns *all, arena *lists, void *owner, const field *fields, uint32_t count);
column *columns_find(const columns *all, uint32_t number);

/* These two keep the contents, and change nothing if they fail. */
bool columns_resize(columns *all, uint32_t capacity);
bool columns_allocate(columns *all, uint32_t number);

void columns_clear_slot(columns *all, uint32_t slot);
void columns_copy_slot(columns *all, uint32_t to, uint32_t from);

/* For each i below `count`, in order, swaps slot first + i with partners[i]. */
void column_swap_slots(const column *c, uint32_t first, const uint32_t *partners, uint32_t count);

static inline bool column_is_per_slot(const column *c)
{
    return c->data && !(c->field.flags & SCRATCH);
}

static inline bool column_is_state(const column *c)
{
    return (c->data || c->field.part) && !(c->field.flags & (SCRATCH | BOOKKEEPING));
}

#endif
