/* Behaviour trees: flat, shared, never changed, and run from the root at each thought. */
#ifndef MIND_TREE_H
#define MIND_TREE_H

#include "mind/thought.h"

enum {
    MAX_TREES = 1100,
    MAX_TREE_NODES = 10000, /* with subtrees spelt out */
    MAX_TREE_DEPTH = 64,
    MAX_TIMERS = 128,
    MAX_SHUNNED = 2
};

typedef enum verdict { FAILURE, SUCCESS, RUNNING } verdict;

/* What a tree has its agent look at. */
enum { SEES_NOTHING = 0, SEES_KEY_THINGS = 1, SEES_CROWD_TOO = 3 };

typedef struct node node;

/* Something in the world that a node can be about. */
typedef struct target {
    vec3 point;
    float distance; /* from its edge, if it has one */
    crowd_agent_id agent;
    crowd_area_id area;
} target;

typedef struct target_type {
    const char *name;
    bool (*find)(thought *t, const node *n, target *found);
    uint8_t sight;
    uint64_t needs; /* facts without which it is never found */
    uint32_t part;  /* as for a node */
    /* Whether fleeing the one found would only lead to another. May be NULL. */
    bool (*hems_in)(thought *t, const node *n, const target *found);
    const char *doc; /* for the reference */
} target_type;

typedef enum node_class {
    CONDITION,
    INSTANT_ACTION,
    LASTING_ACTION /* may return RUNNING */
} node_class;

/* Reading is by key, the same for every type; a type only says which keys it takes. */
typedef struct node_type {
    const char *name;
    node_class node_class;
    verdict (*run)(thought *t, const node *n);
    const char *keys;       /* separated by spaces; "!" after one that is required */
    const char *choice_key; /* one of them whose value is a word from `choices` */
    const char *choices[10];
    uint8_t sight;
    bool needs_target;  /* without one it fails, and does nothing else */
    bool can_be_steady; /* it heeds no time, and place only through its targets; see steady.c */
    uint32_t part;      /* that it keeps its state in; every pack's node has attention besides */
    /* In place of `choices`: a pack's list of names, of which none given is NOT_FOUND. */
    uint32_t choice_names;
    const char *doc;
} node_type;

typedef enum node_kind {
    NODE_SEQUENCE,
    NODE_FALLBACK,
    NODE_BRANCH,
    NODE_CHECKLIST,
    NODE_NOT,
    NODE_OPTIONAL,
    NODE_COOLDOWN,
    NODE_CHANCE,
    NODE_REPEAT,
    NODE_RETRY,
    NODE_TIMEOUT,
    NODE_ONCE,
    NODE_SUBTREE,
    NODE_LEAF
} node_kind;

#define FOREVER UINT32_MAX

/* What a `once` that is spent gives. */
enum { SPENT_REPEATS, SPENT_SUCCEEDS, SPENT_FAILS };

struct node {
    node_kind kind;
    uint16_t number, end; /* within its tree; its descendants lie between the two */
    uint16_t parents_end;
    bool has_action, can_last, is_reactive;
    bool heeds_destination; /* it, or a descendant, walks by the agent's goal or exit */
    uint8_t activity, rank;
    uint8_t best_rank;            /* of the actions within it */
    uint8_t timer, parents_timer; /* a word of the agent's, for a tick, a count or a verdict */
    uint32_t failure_bit;         /* a leaf's own, or all those within */
    const node_type *type;
    const char *name;

    const target_type *target, *face;
    struct shunned {
        const target_type *target;
        float weight;
    } shunned[MAX_SHUNNED];
    range distance, within, beyond, pace, skirt, seconds, above, below;
    vec3 point;
    uint32_t choice; /* a word's number, a column's or a host action's; a count; a SPENT_ */
    float chance;
    bool is_together;
};

typedef enum step_kind {
    STEP_CONDITION,
    STEP_ACTION,
    STEP_IS_DONE,      /* this child of a list, in an earlier thought */
    STEP_IS_OUTRANKED, /* by a reaction */
    STEP_IS_LUCKY,
    STEP_IS_COOL,
    STEP_COOL,
    STEP_COOL_IF_CUT_OFF,
    STEP_WAS_RUNNING,
    STEP_IS_TICKED_OFF,
    STEP_TICK_OFF,
    STEP_HAS_TURNS,
    STEP_END_TURN, /* running while there are more */
    STEP_IS_IN_TIME,
    STEP_IS_SPENT,
    STEP_HAD_SUCCEEDED,
    STEP_SPEND_WELL,
    STEP_SPEND_ILL
} step_kind;

enum { END_OF_STEPS = UINT16_MAX };

/* A tree is run as a flow chart of these. */
typedef struct tree_step {
    uint64_t needs; /* facts without which it fails untried */
    uint16_t on_failure, on_success;
    uint16_t node;
    uint8_t kind;
    bool can_be_steady;
} tree_step;

typedef struct tree {
    node *nodes;
    tree_step *steps;
    uint16_t first_step;
    uint32_t node_count;
    uint32_t most_events; /* that one run can raise */
    uint8_t sight;
    part_set parts; /* that whoever runs it must have */
} tree;

/* Node numbers here are plus 1, so that 0 is none. Snapshots hold them, so they must go on counting
 * a tree as it is written, depth first and with subtrees spelt out. So must timers and actions. */
typedef struct tree_state {
    uint32_t failed;       /* a bit for each action that lately proved impossible */
    uint32_t failed_until; /* when to try those again */
    uint32_t retrying;     /* those whose time has come, until they are tried */
    uint16_t running;
    uint16_t last_action;
} tree_state;

bool trees_read(world *w, const json *trees);
bool tree_compile(tree *tr, arena *memory, uint16_t stack[MAX_TREE_NODES]);
uint32_t trees_most_events(const world *w);
void tree_run(thought *t);

/* Runs only the actions that outrank this. If none leaves an intent, the tree is as it was. */
bool tree_outranks(thought *t, uint32_t rank);

bool is_host_action(const node *n);

/* The facts without which this leaf is sure to fail. */
uint64_t needs_of(const node *n);

/* A walk with no route, or a host action that failed, goes on failing for a while, so that a later
 * branch gets its turn. */
bool keeps_failing(const thought *t, const node *n, bool has_just_failed);

/* INTENT_IS_RETRY for the first walk after that while is over, and otherwise 0. */
uint8_t take_retry_flag(const thought *t, const node *n);

/* Tells the host that its open action is no longer wanted. */
void tree_cancel_action(thought *t);

/* The same from outside a thought, and the agent starts its tree afresh. */
void tree_restart(world *w, uint32_t slot);
void tree_describe_branch(const tree *tr, uint32_t node_number, char *text, size_t capacity);

static inline verdict verdict_of(bool holds)
{
    return holds ? SUCCESS : FAILURE;
}

static inline bool was_left_running(const tree_state *state, const node *n)
{
    return state->running == n->number + 1;
}

static inline float personal(const thought *t, range r)
{
    return range_at(r, t->character);
}

/* Fits the pace and the lean of a walk to the agent's group. */
bool has_companions(const world *w, uint32_t slot);
void keep_company(const thought *t, intent *walk);

/* The run of mind.members who count as the agent's companions, itself among them. */
bool is_bound_alike(const world *w, uint32_t one, uint32_t other);
struct span companions_of(const world *w, uint32_t slot);

/* The agent's intent, if this node left it. */
const kept_intent *own_intent(const thought *t, const node *n);

/* For one whose intent `now` was to follow somebody who is no longer in sight: the walk to where
 * they vanished. False if it was not, or once that walk is over. */
bool trail_of(const thought *t, const kept_intent *now, intent *trail);
bool trail_behind(const thought *t, intent following, intent *trail);

/* Whether this node's walk has no route, or lately had none. */
bool is_impossible(const thought *t, const node *n);

static inline bool has_arrived(const thought *t)
{
    return t->world->agents.travel[t->slot] == CROWD_TRAVEL_ARRIVED;
}

/* An edge that is not round is fled as if from a point this far behind it. */
#define FLAT_EDGE_DEPTH 20.0F

/* flight.c. A flight to `distance` from the threat. `n` says whom to shun, and may be NULL. */
intent flight_from(thought *t, const node *n, vec3 threat, float distance);
/* A place within reach that the built-in walls hide from `from`, and is no nearer to it. */
bool find_cover(thought *t, vec3 from, float reach, vec2 *cover);
verdict do_avoid(thought *t, const node *n);
verdict do_hide(thought *t, const node *n);

/* For packs' targets. */
bool is_destination(const target_type *type);
bool is_danger(const target_type *type);
bool find_effect(thought *t, const node *n, target *found);
bool find_safe_exit(thought *t, const node *n, target *found);
verdict do_wait(thought *t, const node *n);
verdict if_trapped(thought *t, const node *n);
bool find_exit(thought *t, const node *n, target *found);
bool target_at_point(const thought *t, vec3 point, target *found);
bool target_at_weapon(const thought *t, const weapon *h, target *found);
bool target_in_glimpse(const thought *t, const glimpse *g, target *found);

/* The node types of nodes.c and walks.c, and the targets of targets.c; each ends with no name. */
extern const node_type core_nodes[], walk_nodes[];
extern const target_type core_targets[];
extern const target_type fixed_point_target;

#endif
