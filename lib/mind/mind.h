/* The minds of all agents: the model that they share, and the columns that are each one's own. */
#ifndef MIND_MIND_H
#define MIND_MIND_H

#include "mind/pack.h"
#include "mind/showing.h"
#include "space/space.h"

#define MAX_VIEW_RANGE 250 /* m */

enum {
    MAX_VARIABLES = 64,
    MAX_SAMPLE = 256,
    TABLED_STRIDES = 2048,
    LARGE_GROUPS = 16,
    MAX_FETCHES = 32
};

/* What is kept only where a host answers for sight, and so may be slow to. */
typedef struct belief {
    uint64_t seen, hidden; /* a bit per kind of glimpse, for when its sight line goes unanswered */
    uint32_t blind_ticks;  /* before the last thought, in which the crowd's had no answer */
    uint32_t is_waiting;   /* a thought of its own is open */
} belief;

enum { FIELD_BELIEF = MIND_PRIVATE + 4 };

/* A reaction's intent is marked as that of a node numbered from here, by its urgency. */
enum { FIRST_REACTION_NODE = 0x8000 };

/* In `demeanour`: what others can see of an agent at a glance. One who carries somebody has them
 * as the subject of its intent. */
enum {
    IS_RUNNING = 1,
    IS_STARING = 2,
    IS_CARRYING = 4,
    RECALLS_DANGER = 8,
    GUESSES_DANGER = 16,
    IS_WATCHING = 32,   /* an officer, a weapon, an incident or the like */
    GOAL_HAS_CREPT = 64 /* since its tree last had its way */
};

enum { DANGER_STEPS = 4 };

#define FEELING(number) number, CROWD_TYPE_F32, WRITABLE, .high = 100

/* `group_label` is the group, or 255 for any higher, which spares sampling a look at many rows. */
/* clang-format off */
#define MIND_COLUMNS(X) \
    X(mind, uint16_t, tree, .number = MIND_PRIVATE + 15, .flags = READ_IN_GATHER | READ_IN_APPLY, .was = {CROWD_FIELD_TREE, 1}) \
    X(mind, uint8_t, emotion, CROWD_FIELD_EMOTION, CROWD_TYPE_U8, WRITABLE | WITH_FEELINGS, .names = CROWD_NAMES_EMOTION, IN_DEF(emotion)) \
    X(mind, uint32_t, thought_at, .number = MIND_PRIVATE + 8, .flags = READ_IN_APPLY, .was = {MIND_PRIVATE, 1}) \
    X(mind, tree_state, tree_state, .number = MIND_PRIVATE + 1, .flags = READ_IN_APPLY, .members = saved_tree_state) \
    X(mind, kept_intent, intent, .number = MIND_PRIVATE + 3, .flags = READ_IN_APPLY, .members = saved_intent) \
    X(mind, belief, belief, .number = FIELD_BELIEF, .flags = READ_IN_APPLY | CACHE | ON_DEMAND) \
    X(mind, uint8_t, demeanour, .number = MIND_PRIVATE + 21) \
    X(mind, shown, shown, .number = MIND_PRIVATE + 25, .flags = READ_IN_APPLY, .members = saved_shown) \
    X(mind, uint8_t, group_label, .flags = BOOKKEEPING) \
    X(mind, uint8_t, steady_while, .number = MIND_PRIVATE + 6, .flags = CACHE)

#define ATTENTION_FIELDS(X) \
    X(attention, float, view_range, CROWD_FIELD_VIEW_RANGE, CROWD_TYPE_F32, WRITABLE, "m", .high = MAX_VIEW_RANGE, IN_DEF(view_range)) \
    X(attention, float, in_sight, CROWD_FIELD_IN_SIGHT, CROWD_TYPE_F32, 0) \
    X(attention, uint32_t, due, .number = MIND_PRIVATE + 10, .was = {MIND_PRIVATE + 1, 1}) \
    X(attention, uint32_t, alarmed_at, .number = MIND_PRIVATE + 18, .was = {MIND_PRIVATE, 2}) \
    X(attention, uint32_t, heard, .number = MIND_PRIVATE + 13) \
    X(attention, uint32_t, seen, .number = MIND_PRIVATE + 14) \
    X(attention, held_intent, held, .number = MIND_PRIVATE + 7, .members = saved_held_intent)

#define TREE_MEMORY_FIELDS(X) \
    X(tree_memory, uint16_t, open_action, .number = MIND_PRIVATE + 11, .was = {MIND_PRIVATE + 1, 7}) \
    X(tree_memory, uint16_t, action_succeeded, .number = MIND_PRIVATE + 12, .was = {MIND_PRIVATE + 1, 8})

#define MOOD_FIELDS(X) \
    X(mood, float, risk, FEELING(CROWD_FIELD_RISK), IN_DEF(risk)) \
    X(mood, float, resolve, FEELING(CROWD_FIELD_RESOLVE), IN_DEF(resolve)) \
    X(mood, float, arousal, FEELING(CROWD_FIELD_AROUSAL), IN_DEF(arousal)) \
    X(mood, float, pain, FEELING(CROWD_FIELD_PAIN), IN_DEF(pain)) \
    X(mood, float, tiredness, FEELING(CROWD_FIELD_TIREDNESS)) \
    X(mood, vec2, temperament, CROWD_FIELD_TEMPERAMENT, CROWD_TYPE_VEC2, WRITABLE | WITH_FEELINGS, .high = 100, IN_DEF(temperament)) \
    X(mood, uint32_t, stirred_at, .number = MIND_PRIVATE + 19, .was = {MIND_PRIVATE, 3}) \
    X(mood, fixed2, danger_place, .number = MIND_PRIVATE + 22, .members = saved_fixed_point) \
    X(mood, uint16_t, habit, .number = MIND_PRIVATE + 23) \
    X(mood, uint8_t, danger_radius, .number = MIND_PRIVATE + 24) \
    X(mood, uint8_t, emotion_rule, .number = MIND_PRIVATE + 5)
/* clang-format on */

/* Of anyone who looks about, or whose tree waits. `due` is the tick that the running node waits
 * for, and `alarmed_at` that at which it last met a danger. What it knows of each weapon follows.
 */
typedef struct attention {
    ATTENTION_FIELDS(PART_MEMBER)
} attention;

static inline attention *attention_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_ATTENTION);
}

/* Of anyone whose tree has timers, which follow, or host actions. `open_action` is the one not yet
 * finished, plus 1. */
typedef struct tree_memory {
    TREE_MEMORY_FIELDS(PART_MEMBER)
} tree_memory;

static inline tree_memory *tree_memory_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_TREE_MEMORY);
}

/* `stirred_at` is the tick at which it took fright, panicked or was given an emotion, and `habit`
 * how used it is to people running. A bit for each rule that fired follows. */
typedef struct mood {
    MOOD_FIELDS(PART_MEMBER)
} mood;

static inline mood *mood_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_MOOD);
}

/* Where each role begins among the members of a group that is worth not searching for. */
typedef struct large_group {
    uint32_t group, starts[ROLE_COUNT + 1];
} large_group;

typedef struct fetch {
    const unsigned char *data;
    size_t size;
} fetch;

/* Columns to fetch ahead. */
typedef struct fetches {
    fetch items[MAX_FETCHES];
    uint32_t count;
    bool has_rows; /* the agents' parts too */
} fetches;

typedef struct thought_pool {
    arena memory;
    thought *items; /* the first open_count are waiting for the host */
    uint32_t capacity, open_count;
} thought_pool;

typedef struct mind {
    MIND_COLUMNS(COLUMN_MEMBER)
    uint64_t *members; /* those in groups, by group, role and index */
    uint32_t member_count;
    large_group large_groups[LARGE_GROUPS];               /* by number, modulo their count */
    uint32_t timers_at, fired_rules_at, weapons_known_at; /* in their parts */
    float *variables[MAX_VARIABLES];

    uint32_t thought_ticks, retry_ticks;
    uint32_t sample_size;
    bool weighs_everyone;
    struct {
        float spread, slack, pace_per_metre, lean_per_metre, most_lean;
        float most_abreast, elbow_room, file_density, wait_beyond;
    } company;
    struct {
        float look_ahead, turn_cost, weapon_cost, exit_pull, clear_of_smoke;
    } flight;
    struct {
        float depth;
    } milling;
    uint16_t strides[TABLED_STRIDES]; /* for shuffling so many people */

    animation animation;
    stimuli stimuli;
    feeling_settings feelings;
    roster runners, criers; /* during this tick's thoughts */
    rule *rules;
    rule_set rules_by_percept[MAX_PERCEPTS], rules_by_observer[CROWD_EMOTION_NONE + 1];
    transition *transitions;
    uint32_t transition_count;
    tree *trees;
    uint32_t timer_count;
    urgency_type *urgency_types;
    name_table rule_names, percept_names, tree_names, urgency_names, activity_names;
    uint8_t carrying; /* the activity */
    name_table variable_names, action_names, outcome_names;

    outcome *outcomes; /* by the number of their name */
    uint32_t outcome_room;
    pack_link packs[MAX_PACKS];
    const pack_link *first_pack;
    uint32_t injured, fallen, untenable, helping_up, holding_back, stunned, knocked_back,
        flee_hit;            /* urgencies, or NOT_FOUND */
    bool thinks_when_steady; /* for tests, to show that it makes no difference */
    uint32_t note_words;
    thought_pool thoughts;
    struct thought_sweep {           /* through this tick's thoughts */
        uint32_t start, passed;      /* slots */
        uint32_t slots, count, done; /* of the wave in hand, whose thoughts are each done twice */
    } sweep;
    fetches gather_fetches, apply_fetches; /* in this tick */
} mind;

bool mind_create(world *w, const json *model, const outcome *outcomes, const crowd_world_def *def);

/* saved.c. Activities are numbered as the model is read, so a release that adds one moves others.
 * `numbers` gives the present one for each of a snapshot's; false if an agent's is not there. */
extern const saved_member saved_tree_state[], saved_intent[], saved_held_intent[];
bool mind_renumber_activities(world *w, const uint8_t *numbers, uint32_t count);
void mind_do_without_caches(world *w);

void sampling_prepare(mind *m);

/* Enough for a tick's thoughts and for all that may be waiting on this sight queue. It does not
 * touch the world. */
bool thought_pool_build(thought_pool *pool, world *w, uint32_t max_agents, const ray_queue *sight);

/* Drops the thoughts that are waiting for the host, and has their owners think again. */
void mind_drop_open_thoughts(world *w);

/* Two stages of the tick: the thoughts whose answers have come, and then those that are due. */
void mind_prepare(world *w);
float mind_think(world *w, range share);

/* The tick of the agent's next regular thought, after `tick`. */
uint32_t mind_next_turn(const world *w, uint32_t slot, uint32_t tick);

/* Those at less detail think too seldom to notice a passing thing by themselves. */
void mind_rouse_near(world *w, vec3 place, float reach);

/* steady.c: runs the tree of one who noticed nothing. If the next thought would be the same, sets
 * `steady_while` to the agent's travel plus 1. */
void think_watchfully(thought *t);

/* Since the one before. Only while perceiving, for after that this thought is the last. */
static inline float seconds_since_thought(const thought *t)
{
    return (float)(t->tick - t->world->mind->thought_at[t->slot]) * TICK_SECONDS;
}

/* Of the way to its goal that a value goes in `seconds`, if it settles with this time constant. */
static inline float share_settled(float seconds, float time_constant)
{
    return seconds >= 2 * time_constant ? 1 : seconds / (time_constant + seconds / 2);
}

static inline bool is_afraid(const world *w, uint32_t slot)
{
    return w->mind->emotion[slot] == CROWD_EMOTION_FEAR ||
           w->mind->emotion[slot] == CROWD_EMOTION_PANIC;
}

/* Where it last took fright, for as long as it stays wary of the place. */
static inline danger danger_recalled(const world *w, uint32_t slot)
{
    if (!(w->mind->demeanour[slot] & RECALLS_DANGER))
        return (danger){0};
    const mood *own = mood_of(w, slot);
    return (danger){clamp_to_world(from_fixed2(own->danger_place, DANGER_STEPS)),
                    own->danger_radius};
}

/* Someone who has only fled, with no way out to strive for and nothing upon them, gives up. Or a
 * crowd in a dead end would go on for ever frightening itself by its own crush. From 1 to 0. */
static inline float will_to_push(const world *w, uint32_t slot)
{
    if (w->mind->intent[slot].kind != INTENT_AWAY || w->agents.exposed[slot] || !is_afraid(w, slot))
        return 1;
    return 1 - share_through(w->body.pushing.gives_up_after,
                             (float)seconds_of(w->tick - mood_of(w, slot)->stirred_at));
}

/* sentence.c */
void mind_describe(const world *w, uint32_t slot, const char *activity, char *text,
                   size_t capacity);

/* The tick of the last thought in which the crowd's sight lines had an answer. */
static inline uint32_t looked_at(const mind *m, uint32_t slot)
{
    return m->thought_at[slot] - (m->belief ? m->belief[slot].blind_ticks : 0);
}

/* Replaces the agent's intent, or freshens it if it is the same in all but detail. */
void intend(thought *t, const node *n, intent wanted);

/* It is going somewhere, and has neither arrived nor failed to find a route. */
bool is_under_way(const world *w, uint32_t slot);

/* Drops the intent, since its grounds have changed, and has the agent think again. */
void mind_reconsider(world *w, uint32_t slot);

/* A host may move a point a little in every frame, and dropping the intent each time would root the
 * agent to the spot. These keep a walk going instead, and return false if it must start anew. */
bool mind_let_goal_creep(world *w, uint32_t slot, vec3 goal);
bool intent_let_focus_creep(world *w, uint32_t slot, vec3 focus);

bool urgencies_read(world *w, const json *table);

/* arbiter.c: leaves the intent of the tree, or of a reaction that ranks no worse. */
void decide(thought *t);

/* A reflex takes the body over at once, unless what it is doing ranks better. It moves straight
 * away from `cause`. `type` may be NOT_FOUND, and `seconds` CROWD_AUTO. Not for a parallel phase.
 * Returns whether it has. */
bool startle(world *w, uint32_t slot, uint32_t type, vec2 cause, float seconds);

static inline bool is_recoiling(const world *w, uint32_t slot)
{
    return w->mind->intent[slot].kind == INTENT_RECOIL && w->tick < w->mind->intent[slot].until;
}

/* Of two that tie, the first offered wins. `type` may be NOT_FOUND. */
void offer_reaction(const thought *t, reaction *best, uint32_t type, reaction_fn *act);

/* shut_off.c. Whether a cloud that the agent knows of, and is not in, bars the way by `points`. */
bool is_shut_off(const world *w, uint32_t slot, const vec3 *points, uint32_t count);
/* Of a host's wall, which someone at that height has been told of. Not for a parallel phase. */
void clouds_note_wall(world *w, crowd_segment wall, float height);
void clouds_forget_walls(world *w);

/* cries.c */
void cries_react(thought *t, reaction *best);

/* untenable.c. The zone of smoke or fire that the agent is in, or NULL. */
const zone *untenable_at(const world *w, uint32_t slot);
void untenable_react(thought *t, reaction *best);
void untenable_conclude(thought *t);

/* The urgency whose reaction has put the agent's own intent aside, or 0. */
static inline uint32_t reaction_in_force(const mind *m, uint32_t slot)
{
    return max_u(m->intent[slot].node, FIRST_REACTION_NODE) - FIRST_REACTION_NODE;
}

static inline void *notes_of(const thought *t, uint32_t pack_number)
{
    return t->pack_notes + t->world->mind->packs[pack_number].first_note;
}

#define BUILT_IN_MODEL "the built-in model"
#define STORED_MODEL "its model"

/* A user may remove a weapon, a tree or the like without knowing that the built-in model names it.
 */
static inline bool is_gone_from_under(const json *name, const name_table *known)
{
    return name && name->type == JSON_STRING && name_number(known, name->text) == NOT_FOUND &&
           name_find(NAMES(BUILT_IN_MODEL, STORED_MODEL), name->source) != NOT_FOUND;
}

/* It takes the place of any of the same name. */
void mind_add_outcome(world *w, outcome added);

/* The number of the activity named by `name`, or `otherwise` if that is absent. */
uint32_t read_activity(world *w, const json *name, uint32_t otherwise);

static inline bool is_hidden_by_variable(const mind *m, const field *f)
{
    uint32_t variable = name_number(&m->variable_names, f->name);
    return variable != NOT_FOUND && f->number != CROWD_FIELD_VARIABLE + variable;
}

static inline uint32_t rule_bytes(const mind *m)
{
    return (m->rule_names.count + 7) / 8;
}

static inline uint8_t *fired_rules_of(const world *w, uint32_t slot)
{
    return (uint8_t *)mood_of(w, slot) + w->mind->fired_rules_at;
}

static inline uint32_t *timers_of(const world *w, uint32_t slot)
{
    return (uint32_t *)tree_memory_of(w, slot) + w->mind->timers_at / sizeof(uint32_t);
}

/* What one who has attention knows of a weapon. The first three are only for those with a mood. */
enum {
    WEAPON_UNFELT = 1,  /* it has hit them since their last thought */
    WEAPON_NOTICED = 2, /* its once-only appraisals are spent: seeing it from outside, */
    WEAPON_FELT = 4,    /* and first being in it */
    WEAPON_HIDDEN = 8   /* when they last looked for it */
};

/* A nibble for each. */
static inline uint8_t *weapons_known(const world *w, uint32_t slot)
{
    return (uint8_t *)attention_of(w, slot) + w->mind->weapons_known_at;
}

static inline uint32_t known_of_weapon(const world *w, uint32_t slot, uint32_t place)
{
    return nibble_at(weapons_known(w, slot), place);
}

static inline void learn_of_weapon(const world *w, uint32_t slot, uint32_t place, uint32_t learnt,
                                   uint32_t forgotten)
{
    w->agents.exposure[slot] |= learnt & WEAPON_HIDDEN ? HAS_LOST_SIGHT_OF_WEAPON : 0;
    set_nibble(weapons_known(w, slot), place,
               (known_of_weapon(w, slot, place) & ~forgotten) | learnt);
}

static inline uint64_t member_key(uint32_t group, uint32_t role_number)
{
    return ((uint64_t)group << 32) + (uint64_t)role_number * MAX_AGENTS;
}

static inline uint32_t slot_of_member(const world *w, uint32_t place)
{
    return w->agents.slot_of_index[w->mind->members[place] % MAX_AGENTS];
}

#define EACH_PACK(link, m)                                                                         \
    for (const pack_link *(link) = (m)->first_pack; link; (link) = (link)->next)

/* Packs have no say in the thoughts of one who has no attention. */
#define EACH_PACK_OF(link, t)                                                                      \
    for (const pack_link *(link) = (t)->is_attentive ? (t)->world->mind->first_pack : NULL; link;  \
         (link) = (link)->next)

#endif
