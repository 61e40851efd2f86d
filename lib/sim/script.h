/* What a scenario leaves in the world: its title, its length, and its timeline of commands. */
#ifndef SIM_SCRIPT_H
#define SIM_SCRIPT_H

#include "sim/select.h"

/* These numbers are in snapshots, and so are the packs'. A new pack numbers its own from
 * FIELDS_OF_PACK times its number. */
enum {
    COMMAND_WRITE = 0,
    COMMAND_DEPLOY = 1,
    COMMAND_AIM = 2,
    COMMAND_STOP = 3,
    COMMAND_DOOR = 4,
    COMMAND_WIND = 8,
    COMMAND_DRAW = 11,
    COMMAND_STIMULUS = 12,
    COMMAND_PUSH = 13
};

enum { AGENTS_OF_COMMAND = 32, DETAILS_SIZE = 152 };

typedef struct command {
    uint32_t tick;
    uint32_t kind;
    uint32_t
        subject; /* a crowd, a door, the place of the command that deployed a weapon, and so on */
    uint32_t field;        /* to write */
    value value;           /* to write, or whatever else is small */
    crowd_nlw_id deployed; /* once it has been */
    /* Of the crowd that it is for, only these. 0 first is all of it. */
    crowd_agent_id agents[AGENTS_OF_COMMAND];
    unsigned char details[DETAILS_SIZE]; /* a struct of its type's own, with no pointers */
} command;

extern const saved_member saved_command[];

#define PUT_DETAILS(c, lvalue)                                                                     \
    memcpy((c)->details, &(lvalue),                                                                \
           sizeof(char[sizeof(lvalue) <= DETAILS_SIZE ? (int)sizeof(lvalue) : -1]))
#define GET_DETAILS(c, lvalue) memcpy(&(lvalue), (c)->details, sizeof(lvalue))

typedef struct crowd_needs {
    uint32_t crowd; /* 0 is everyone */
    part_set parts;
} crowd_needs;

/* All that there is to one "do" of the timeline. Lists end with one that has no name. */
typedef struct command_type {
    const char *name;
    uint32_t kind;           /* several may share one, and then the first is carried out */
    const char *const *keys; /* but for "at" and "do"; if NULL, `read` checks them */
    /* Ends with scenario_add_command, unless it has set the error. */
    void (*read)(struct loader *l, const json *entry);
    /* Must not allocate, nor trust the command, which may be from a snapshot. */
    void (*carry_out)(world *w, command *c);
    const saved_member *details; /* NULL if it has none */
    /* If it is for the crowd `subject`, and holds for one whom a source brings later. */
    void (*brief)(world *w, const command *c, uint32_t slot);
    crowd_area_id (*area_needed)(const command *c);
    /* If it writes to parts, its people have them from the start: a step cannot make room. */
    crowd_needs (*needs)(const world *w, const command *c);
    bool takes_agents; /* "agents" may narrow its crowd, and it then heeds agents_present */
} command_type;

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The second is no "do": it gives a crowd the fields that a def has no member for. */
extern const command_type core_commands[], draw_command;

/* The core's, and then each pack's that the world has; NULL past the last. */
const command_type *command_type_at(const world *w, uint32_t index);
const command_type *command_type_of(const world *w, uint32_t kind);

/* Those of the command's agents who are still there, and in this crowd. Returns how many. */
uint32_t agents_present(const world *w, const command *c, uint32_t crowd, crowd_agent_id *ids);

typedef struct script {
    const char *title;
    double duration;
    command *commands; /* in order of time */
    uint32_t count, next;
    part_set *needs; /* of everyone, and then by crowd */
    uint32_t need_count;
} script;

static inline part_set script_parts_for(const script *s, uint32_t crowd)
{
    return s->need_count ? s->needs[0] | s->needs[crowd < s->need_count ? crowd : 0] : 0;
}

/* Works out what the commands need, and gives it to those present. Allocates. */
bool script_provide(world *w, const command *commands, uint32_t count);

/* Carries out the commands that are due. */
void script_play(world *w);

/* Takes the commands still to come from a world loaded from the same scenario with another
 * timeline. Fails unless that world would have come to the state that this one is in. Allocates. */
bool script_copy(world *w, const world *edited);

/* By id; 0 if none is left. */
crowd_agent_id first_of_crowd(const world *w, uint32_t crowd);

/* Gives one whom a source has just let in what its crowd has been told so far. */
void script_brief_newcomer(world *w, uint32_t slot);

/* Whether a command may yet give anyone this area. */
bool script_needs_area(const world *w, crowd_area_id id);

#endif
