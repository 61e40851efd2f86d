/* Seekers, targets, signals and bonds, after Uhde (2016). */
#ifndef PACKS_SEARCH_SEARCH_H
#define PACKS_SEARCH_SEARCH_H

#include "sim/script.h"
#include "space/box_tree.h"

#include <crowdsim/search.h>

enum { SEARCH_PACK = 4, SEARCH_PRIVATE = 1152, SENSES = 3 };
enum { USUAL_SIGNALS = 1024, MAX_SIGNALS = 1 << 20 };
enum { MAX_BONDS = 64, MAX_SENDERS = 256, PLACES_SHUNNED = 4 };
enum { PART_SEEKING = PART_ID(SEARCH_PACK, 0), PART_QUARRY };
enum {
    GLIMPSE_TRACKED = GLIMPSE_OF(SEARCH_PACK, 0),
    GLIMPSE_PROMISING,
    GLIMPSE_CLOSEST,
    GLIMPSE_BAIT
};

#define FARTHEST_SIGNAL 16000.0F /* m */
#define LONGEST_SIGNAL 1e6F      /* s */

enum { ACCEPT_GREEDY, ACCEPT_THRESHOLD, ACCEPT_DOUBLE_THRESHOLD };
enum { BOND_RANDOM, BOND_SKILL, BOND_REINFORCED, BOND_NONE };
enum { TEAM_RANDOM, TEAM_ONE_COMPETENT, TEAM_THREE_COMPETENT };
enum { FIND_BY_REACHING, FIND_BY_AIMING };

/* The model's "search"; its JSON says what each means. */
typedef struct search_settings {
    uint32_t team, acceptance, bonding, reinforced_from, finding;
    uint32_t agents_per_bond, bonds, seekers_to_find, spread,
        max_hops; /* bonds is 1 unless they are reinforced */
    float faulty, false_task_every;
    float threshold, abandon_threshold, memory, same_place, share_within;
    float reinforcement, trust_drift, radio_range, message_loss;
    float reach, aim_for, rest, longest_distance;
    float distance_scale, give_up_after, shun_for, noise;
    struct signal_settings {
        float range, lifetime, every;
        uint32_t decay;
    } signals[SENSES];
    float audible_speed, past_a_mark, trust_steps;
} search_settings;

/* What a seeker is after. News carries its own date, so that it cannot go round a ring for ever. */
typedef struct task {
    crowd_agent_id origin; /* who sensed it or made it up; 0 if there is no task */
    vec3 position;
    float priority;
    uint32_t sensed_at;
    uint32_t born_at; /* of the signal behind it */
    uint16_t sense;
    uint16_t hops; /* that it has made from its origin */
    uint32_t bond; /* by which it came, plus 1; or 0 */
} task;

typedef struct shunned_place {
    vec3 place;
    uint32_t born_before; /* only signals older than this are passed over */
} shunned_place;

typedef struct quest {
    task current;
    task to_post;            /* that, or the best that it senses for itself */
    task posted;             /* what to_post was when this round of thoughts began */
    crowd_agent_id aimed_at; /* the target that it has reached, or aims at */
    uint32_t aimed_since;
    uint32_t rests_until, false_task_at;
    uint32_t scent_after; /* it has followed trails up to here, and older scent is no news */
    shunned_place shunned[PLACES_SHUNNED];
    uint32_t shunned_count;
    uint32_t has_bonds;
} quest;

#define SIGNAL(sense)                                                                              \
    CROWD_FIELD_##sense##_SIGNAL, CROWD_TYPE_F32, WRITABLE, .high = 1, .roles = ROLE_BIT(TARGET)
#define SKILL(sense)                                                                               \
    CROWD_FIELD_##sense##_SKILL, CROWD_TYPE_F32, WRITABLE | MAY_BE_AUTO, .high = 1,                \
                                                                         .roles = ROLE_BIT(SEEKER)

/* clang-format off */
#define SEEKING_FIELDS(X) \
    X(seeking, quest, quest, .number = SEARCH_PRIVATE, .members = saved_quest) \
    X(seeking, crowd_agent_id, informant, CROWD_FIELD_INFORMANT, CROWD_TYPE_U64) \
    X(seeking, vec3, task, CROWD_FIELD_TASK, CROWD_TYPE_VEC3, OPTIONAL, "m", IN_WORLD) \
    X(seeking, float, priority, CROWD_FIELD_PRIORITY, CROWD_TYPE_F32) \
    X(seeking, float, sight_skill, SKILL(SIGHT), IN_DEF(sight_skill)) \
    X(seeking, float, sound_skill, SKILL(SOUND), IN_DEF(sound_skill)) \
    X(seeking, float, scent_skill, SKILL(SCENT), IN_DEF(scent_skill)) \
    X(seeking, uint8_t, faulty, CROWD_FIELD_FAULTY, CROWD_TYPE_U8, WRITABLE, .high = 1, IN_DEF(faulty), .roles = ROLE_BIT(SEEKER))

#define QUARRY_FIELDS(X) \
    X(quarry, float, sight_signal, SIGNAL(SIGHT), IN_DEF(sight_signal)) \
    X(quarry, float, sound_signal, SIGNAL(SOUND), IN_DEF(sound_signal)) \
    X(quarry, float, scent_signal, SIGNAL(SCENT), IN_DEF(scent_signal)) \
    X(quarry, uint32_t, finders, .flags = SCRATCH)
/* clang-format on */

/* The senders of its bonds follow, and its trust in each. */
typedef struct seeking {
    SEEKING_FIELDS(PART_MEMBER)
} seeking;

static inline seeking *seeking_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_SEEKING);
}

typedef struct quarry {
    QUARRY_FIELDS(PART_MEMBER)
} quarry;

static inline quarry *quarry_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_QUARRY);
}

typedef struct search {
    uint32_t senders_at, trust_at; /* in a seeker's part */
    search_settings model;
    struct search_tallies {
        uint32_t found, last_found_at;
        uint32_t seekers_spawned;
    } tallies;
    roster seekers, targets; /* in this tick */
    bool has_signal_zones, has_told_of_full;
} search;

typedef struct search_notes {
    stimulus bait; /* that a glimpse is of */
} search_notes;

extern const pack search_pack;

static inline search *search_of(const world *w)
{
    return w->mind->packs[SEARCH_PACK].state;
}

static inline bool is_seeker(const agents *a, uint32_t slot)
{
    return a->role[slot] == CROWD_ROLE_SEEKER;
}

static inline float skill_of(const world *w, uint32_t slot, uint32_t sense)
{
    const seeking *own = seeking_of(w, slot);
    return (const float[SENSES]){own->sight_skill, own->sound_skill, own->scent_skill}[sense];
}

/* All of a listener's: agents_per_bond for each bond, with 0 for nobody. */
static inline crowd_agent_id *senders_of(const world *w, uint32_t slot)
{
    return (crowd_agent_id *)seeking_of(w, slot) +
           search_of(w)->senders_at / sizeof(crowd_agent_id);
}

static inline float *trust_of(const world *w, uint32_t slot)
{
    return (float *)seeking_of(w, slot) + search_of(w)->trust_at / sizeof(float);
}

/* settings.c */
bool search_read_settings(search_settings *to, const json *given, error *e);

/* scenario.c */
extern const struct scenario_part search_scenario;
extern const command_type search_commands[];

/* signals.c. A signal is a lasting stimulus, whose kind is its sense and whose grade is its decay.
 * The def has been checked; false if there is no room. */
bool signal_add(world *w, crowd_signal_def def);
float signal_strength(const stimulus *given, uint32_t tick);
bool signal_is_sound(const stimulus *given);
void signals_advance(world *w);
/* What the zones round a signal and a seeker make of that sense. */
float zones_factor(const world *w, uint32_t sense, vec3 source, vec3 seeker);

/* tasks.c */
void tasks_notice(thought *t);
void tasks_choose(thought *t);
void task_set(const world *w, uint32_t slot, task next, crowd_agent_id informant);

/* bonds.c */
void bonds_draw(world *w, bool is_for_all);
void bonds_set(const world *w, uint32_t listener, uint32_t bond, const crowd_agent_id *senders,
               uint32_t count);
/* A sender's post, or NULL if there is none or the listener is out of radio range. */
const task *post_heard(const world *w, uint32_t listener, crowd_agent_id sender);
void bonds_reinforce(const world *w, uint32_t listener, vec3 found_at);

/* finding.c */
void targets_find(world *w);

/* saved.c */
extern const saved_member saved_quest[];
void search_serialize(world *w, serializer *k);
bool search_is_sound(const world *w);

/* measures.c */
extern const outcome search_outcomes[];

#endif
