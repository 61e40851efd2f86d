/* All that a pack hands the core. Lists end with an entry that has no name; any hook may be NULL.
 */
#ifndef MIND_PACK_H
#define MIND_PACK_H

#include "mind/stimuli.h"
#include "mind/tree.h"
#include "world/serializer.h"

typedef struct outcome {
    const char *name;
    double (*measure)(const world *w, uint32_t argument);
    uint32_t argument;
} outcome;

static inline double total_of_events(const world *w, uint32_t kind)
{
    return (double)w->events.totals[kind];
}

typedef struct parameter_set {
    const char *name;
    const char *overrides; /* JSON */
} parameter_set;

/* The most pressing urgency raised so far in a thought, and what the agent would do about it. */
typedef intent reaction_fn(thought *t);
typedef struct reaction {
    uint32_t type, rank;
    reaction_fn *act;
} reaction;

enum { FIELDS_OF_PACK = 256 };

/* The member of crowd_world_def that gives a pack its capacity, and what 0 there stands for. */
typedef struct pack_room {
    const char *name; /* NULL if it needs none */
    uint32_t offset, usual, most;
} pack_room;

/* clang-format off */
#define PACK_ROOM(member, usual, most) {#member, offsetof(crowd_world_def, member), usual, most}
/* clang-format on */

typedef struct pack {
    const char *name;  /* also the model's key for its own settings */
    uint32_t number;   /* for ever; its fields are numbered from FIELDS_OF_PACK times this */
    const char *model; /* JSON, laid over the core's */
    pack_room room;
    uint32_t format_1_room; /* for one of 1.0: the offset of the member that switched it on then */
    uint32_t state_size;    /* of the struct that holds its columns */
    const field *fields;    /* that every agent has */
    const part_type *parts;
    uint32_t zone_kinds; /* a bit for each that is its own */
    const struct command_type *commands;
    const struct scenario_part *scenario;
    const parameter_set *parameter_sets;
    const node_type *nodes;
    const target_type *targets;
    const char *const *percepts; /* that a rule's "when" can name */
    stimulus_hooks stimuli;
    const outcome *outcomes;
    uint32_t notes_size; /* bytes that it keeps in each thought; another's, until it sets them */

    /* Reads its settings into its state, which starts as zeros, and makes its room. */
    void (*create)(world *w, const json *settings, uint32_t room);

    /* Its own lists for crowd_name; empty for any other. */
    name_list (*names)(const world *w, uint32_t list);
    /* Words for what it has that uses this area or this itinerary, or NULL. The other is 0. */
    const char *(*user_of)(const world *w, crowd_area_id area_id, crowd_itinerary_id itinerary_id);
    /* For its kinds of zone: what CROWD_AUTO stands for, and the rank. */
    void (*fill_in_zone)(const world *w, zone *z);

    /* These two fill in what a def leaves to the model: first what decides the agent's parts. */
    void (*complete)(const world *w, crowd_agent_def *def);
    void (*spawned)(world *w, uint32_t slot, const crowd_agent_def *def);

    /* Those that take a thought are called only for one who has attention. */
    void (*prepare)(world *w);                 /* before a tick's thoughts */
    void (*notice)(thought *t);                /* gathering */
    void (*perceive)(thought *t, percepts *s); /* applying; `s` is NULL for one without emotions */
    void (*react)(thought *t, reaction *best); /* offers its urgencies */
    void (*refine)(thought *t);                /* once the intent is settled */
    void (*conclude)(thought *t);              /* afterwards, one at a time: may touch others */
    void (*advance)(world *w); /* after everyone has moved, and before anyone leaves */
    /* Sets the point, if the pack has the agent look at something. */
    void (*turn_head)(const world *w, uint32_t slot, vec3 *point);
    listener_fn *witness; /* of every event */
    void (*serialize)(world *w, serializer *k);
    /* For an agent of a snapshot in format 1: what no field's `was` can say. */
    void (*migrate)(world *w, const old_columns *old, uint32_t slot);
    /* Whether what a snapshot held can be run. */
    bool (*is_sound)(const world *w);
} pack;

/* Those in this build, as sources.txt lists them. Ends with NULL. */
extern const pack *const built_packs[];

static inline uint32_t room_for_pack(const crowd_world_def *def, const pack *p)
{
    uint32_t room = 0;
    if (p->room.name)
        memcpy(&room, (const char *)def + p->room.offset, sizeof room);
    return room ? room : p->room.usual;
}

typedef struct pack_link {
    const pack *pack; /* NULL if the build has none of this number */
    void *state;
    uint32_t first_percept, first_note;
    const struct pack_link *next;
    uint32_t room;
} pack_link;

#endif
