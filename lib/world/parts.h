/* What only some agents have: feelings, a group, a driver's state. Each such part is a struct. All
 * of one agent's parts lie side by side in its row, and all rows in one heap, so that room for
 * anyone is only a number of bytes.
 *
 * Whoever lacks a part reads its blank, which is shared, and must never be written. */
#ifndef WORLD_PARTS_H
#define WORLD_PARTS_H

#include "world/columns.h"

enum { MAX_PACKS = 16, PARTS_OF_PACK = 16, MAX_PARTS = 32, ROW_UNIT = 8, HOLE_SIZES = 32 };

/* Ids are for ever. The core's are those of pack 0, and 0 itself is no part. */
#define PART_ID(pack_number, n) ((pack_number)*PARTS_OF_PACK + (n))

/* These are declared first and in this order, so that their bits are constants. */
enum {
    PART_ATTENTION = 1,
    PART_MOOD,
    PART_MEMBERSHIP,
    PART_ERRAND,
    PART_SPACING,
    PART_HOSTED,
    PART_BUILD,
    PART_TAG,
    PART_DRIVER,
    CORE_PARTS = PART_DRIVER,
    PART_TREE_MEMORY,
    PART_HULL
};

/* A bit for each of some parts. Which bit is for which depends on the build. */
typedef uint32_t part_set;

/* Lists end with one that has no id. */
typedef struct part_type {
    uint32_t id, size;
    const field *fields; /* ends with one that has no name */
    uint32_t roles;      /* a bit for each that always has it */
    uint32_t may_have;   /* the same for those that can have it as well; ANY_ROLE for all */
    uint32_t needs;      /* a part that its holder is given too */
    uint32_t list_bytes; /* for each holder, in part_list */
    /* For what neither a def's default nor a field's `initial` gives. */
    void (*fill_blank)(const struct world *w, void *blank);
    void (*start)(struct world *w, uint32_t slot); /* once an agent has been given it */
    bool outlasts_role;                            /* as the core's do */
} part_type;

#define ANY_ROLE UINT32_MAX

/* The members of a part, from a list like one of columns. */
#define PART_MEMBER(owner, c_type, member, ...) c_type member;
#define PART(id, type, FIELDS)                                                                     \
    id, sizeof(type), (const field[])                                                              \
    {                                                                                              \
        FIELDS(COLUMN_FIELD)                                                                       \
        {                                                                                          \
            0                                                                                      \
        }                                                                                          \
    }

typedef struct part_info {
    const part_type *type;
    uint32_t size; /* with what the model adds to its end */
    uint32_t holders;
    part_set brings; /* itself, and all that it needs */
    unsigned char *blank;
} part_info;

typedef struct parts {
    part_set *held; /* these two are columns */
    uint32_t *row;  /* in ROW_UNITs from the heap's start */
    unsigned char *heap;
    uint8_t bit_of[MAX_PACKS * PARTS_OF_PACK];
    uint32_t bytes_of[sizeof(part_set)][256]; /* of the parts in each byte of a set */
    part_info items[MAX_PARTS];
    uint32_t count;
    part_set listed; /* those that have list_bytes */

    arena memory; /* the heap's alone */
    size_t capacity;
    size_t top;        /* of the rows and the holes between them */
    size_t row_bytes;  /* without the holes */
    size_t list_bytes; /* which lie at the far end */
    struct holes {
        uint32_t size, first; /* the second is a row plus 1 */
    } holes[HOLE_SIZES];
} parts;

/* For a world being made. Extending adds a field to a part's end, and gives its offset. */
bool parts_declare(struct world *w, const part_type *types);
uint32_t parts_extend(struct world *w, uint32_t id, field added);
bool parts_seal(struct world *w);

/* Keeps the rows, and changes nothing if it fails. */
bool parts_resize(struct world *w, size_t capacity);

/* These with all that they bring, less what the role cannot have. */
part_set parts_for_role(const parts *p, uint32_t role_number, part_set wanted);

/* The room that one agent takes with these. */
size_t parts_room_for(const parts *p, part_set set);

/* Adds these, each as its blank; false if the heap has no room. Any row may move. */
bool parts_attach(struct world *w, uint32_t slot, part_set added);
/* Leaves the agent with only these. */
void parts_keep(struct world *w, uint32_t slot, part_set kept);

/* Scratch memory for all holders. It lasts until someone is given a part, or loses one. */
void *part_list(const parts *p, uint32_t id);

static inline uint32_t bit_of_part(const parts *p, uint32_t id)
{
    return id <= CORE_PARTS ? id - 1 : p->bit_of[id];
}

static inline part_set part_bit(const parts *p, uint32_t id)
{
    return id ? 1U << bit_of_part(p, id) : 0;
}

static inline uint32_t holders_of(const parts *p, uint32_t id)
{
    return p->items[bit_of_part(p, id)].holders;
}

static inline size_t row_size_of(const parts *p, part_set set)
{
    return (size_t)p->bytes_of[0][set & 255] + p->bytes_of[1][set >> 8 & 255] +
           p->bytes_of[2][set >> 16 & 255] + p->bytes_of[3][set >> 24];
}

static inline unsigned char *row_of(const parts *p, uint32_t slot)
{
    return p->heap + (size_t)p->row[slot] * ROW_UNIT;
}

static inline void *part_in(const parts *p, uint32_t slot, uint32_t id)
{
    uint32_t bit = bit_of_part(p, id);
    part_set held = p->held[slot], before = held & ((1U << bit) - 1);
    if (!(held >> bit & 1))
        return p->items[bit].blank;
    return row_of(p, slot) + (id == PART_ATTENTION ? 0
                              : id <= CORE_PARTS   ? p->bytes_of[0][before]
                                                   : row_size_of(p, before));
}

#endif
