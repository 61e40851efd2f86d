/* One agent's turn to sense, feel and decide.
 *
 * It goes in three steps. Gathering notes whom the agent could see, and reads all that others'
 * thoughts might change. Asking settles the sight lines, perhaps some ticks later. Applying writes
 * the agent's own columns and nobody else's, so that thoughts can run side by side. */
#ifndef MIND_THOUGHT_H
#define MIND_THOUGHT_H

#include "mind/appraisal.h"
#include "mind/intent.h"

/* Those from GLIMPSE_HEARD on are always noticed, one of each kind. */
enum {
    GLIMPSE_CROWD,
    GLIMPSE_GROUP,
    GLIMPSE_WEAPON,
    GLIMPSE_HEARD,
    GLIMPSE_SEEN,
    GLIMPSE_RUNNER,
    CORE_GLIMPSES
};

/* Each pack numbers its own kinds. */
enum { GLIMPSES_OF_PACK = 4, GLIMPSE_KINDS = 57 }; /* enough for packs 1 to 12 */
#define GLIMPSE_OF(pack_number, n) (CORE_GLIMPSES + ((pack_number)-1) * GLIMPSES_OF_PACK + (n))

enum {
    MAX_WEAPON_GLIMPSES = 8,
    MAX_KEY_GLIMPSES = MAX_WEAPON_GLIMPSES + 16, /* any more in one thought go unnoticed */
    EVENTS_BESIDE_TREE = 10, /* in one thought: a new emotion, a cue and so on */
    MAX_PLACES = 6
};

/* What is so in a thought, a bit for each. A tree passes quickly over nodes that need what is not.
 */
#define FACT_GLIMPSED(kind) (UINT64_C(1) << (kind))
#define FACT_FEELS(emotion) (UINT64_C(1) << (GLIMPSE_KINDS + (emotion)))
#define FACT_IS_EXPOSED (UINT64_C(1) << 62)
#define FACT_IS_CONTESTED (UINT64_C(1) << 63) /* by a reaction */

typedef struct glimpse {
    uint32_t slot;  /* or a weapon's place, or which of the thought's places */
    float distance; /* from a weapon's edge, negative inside */
    uint8_t kind;
    uint8_t sight;   /* CROWD_ANSWER_*; YES until it is settled, and SKIP if it is not known */
    uint8_t emotion; /* only in samples, as is the next */
    bool has_just_panicked : 1;
    bool is_of_place : 1;
} glimpse;

/* What is kept of a glimpse while the host is being asked about it. */
typedef struct inquiry {
    uint64_t id;   /* of the agent or weapon */
    uint64_t line; /* at the sight queue, or 0 */
} inquiry;

/* A run of glimpses drawn at random. */
typedef struct sample {
    uint32_t first, count;
    float population;        /* in view range; an estimate if it is more than the count */
    uint32_t answered, seen; /* once their sight lines are settled */
    /* For each emotion, the sum of view range less distance, over those who are seen. */
    float nearness[CROWD_EMOTION_NONE + 1];
} sample;

typedef struct thought_event {
    crowd_agent_id other;
    vec3 target;
    uint32_t kind, value;
    float amount;
} thought_event;

typedef struct thought {
    world *world;
    crowd_agent_id id;
    uint32_t slot;
    uint32_t tick; /* when it was gathered */
    dice dice;
    bool is_attentive; /* it has the part */
    bool has_attended; /* or else it has no glimpses, and no pack has taken notice */
    bool is_ready;     /* no sight line is still awaited */

    glimpse *glimpses;  /* those always noticed, then the two samples */
    inquiry *inquiries; /* one for each, if the host answers for sight */
    uint32_t glimpse_count;
    uint64_t facts;
    uint32_t heard_until, seen_until; /* the stimuli raised when it was gathered */
    sample crowd, group;
    struct {
        float share, risk;
        vec2 way;
    } runners; /* if one is glimpsed */
    percept_set sensed;
    uint64_t *pack_notes; /* from gathering to concluding; see notes_of */

    vec3 position;
    float view_range, character;
    uint32_t rank_to_beat; /* actions of this rank or worse fail untried */
    bool has_intent;
    bool is_reconsidering; /* the agent's destination has changed since its last thought */
    bool shuns_exit;       /* in smoke: the way to it has just failed */
    bool may_be_steady;    /* nothing that it has gone by changes with time or place */
    uint32_t place_count;
    uint32_t event_count;
    thought_event *events;   /* with room for all that any tree can raise */
    vec3 places[MAX_PLACES]; /* what glimpses of places are of */
} thought;

static inline void thought_emit(thought *t, thought_event event)
{
    t->events[t->event_count++] = event;
}

/* For a pack, while gathering. Ignored beyond view range. */
void thought_notice(thought *t, uint32_t kind, uint32_t slot);

/* The same for a point at any distance. A thought has room for MAX_PLACES. */
void thought_notice_place(thought *t, uint32_t kind, vec3 place);

static inline const glimpse *thought_glimpse(const thought *t, uint32_t kind)
{
    if (!(t->facts & FACT_GLIMPSED(kind)))
        return NULL;
    const glimpse *g = t->glimpses;
    while (g->kind != kind)
        g++;
    return g;
}

static inline bool is_seen(const glimpse *g)
{
    return g && g->sight == CROWD_ANSWER_YES;
}

/* People act on what they may be seeing, since unanswered never means hidden; only their feelings
 * wait for the answer. */
static inline bool may_be_seen(const glimpse *g)
{
    return g && g->sight != CROWD_ANSWER_NO;
}

/* Gathering. */
void attend(thought *t);
void sample_people(thought *t);
void attention_list_groups(world *w);

/* The run of mind.members who are in this group and have a role in this range. */
struct span attention_members(const world *w, uint32_t group, uint32_t first_role,
                              uint32_t last_role);

/* Applying: what each answered glimpse of a sample counts for, in person-seconds. */
typedef struct sample_weight {
    float people, seconds;
} sample_weight;
sample_weight weigh_sample(const thought *t, const sample *s);

/* A unit vector, or zero if the agent is there. */
static inline float distance_to(const thought *t, vec2 point)
{
    return distance_between(flat(t->position), point);
}

static inline vec2 way_to(const thought *t, vec2 point)
{
    return unit_or(subtract(point, flat(t->position)), (vec2){0, 0});
}

static inline float falloff_in_view(const thought *t, float distance)
{
    return 1 - distance / t->view_range;
}

/* Asking. */
void sight_ask(world *w, thought *thoughts, uint32_t count, uint32_t thoughts_to_come);
void sight_settle(thought *t);

#endif
