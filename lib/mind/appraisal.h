/* The rules by which what an agent perceives moves its feelings, and feelings its emotion. */
#ifndef MIND_APPRAISAL_H
#define MIND_APPRAISAL_H

#include "world/world.h"

#include <crowdsim/mind.h>

enum { RISK, RESOLVE, AROUSAL, PAIN, TIREDNESS, FEELINGS };
#define FEELING_NAMES "risk", "resolve", "arousal", "pain", "tiredness"

/* A user has room for CROWD_MAX_RULES, however many the packs bring. */
enum { MAX_PERCEPTS = 96, MAX_TRANSITIONS = 64, MAX_RULES = CROWD_MAX_RULES + 96 };

/* The first eight follow the order of the emotions. */
enum {
    PERCEPT_SOMEONE = 0,
    PERCEPT_OWN_GROUP = 4,
    PERCEPT_PANIC_ONSET = 8,
    PERCEPT_TIME,
    PERCEPT_RUNNERS,
    PERCEPT_OWN_PAIN,
    PERCEPT_OWN_INJURY,
    PERCEPT_OWN_DOSE,
    PERCEPT_OWN_SQUEEZE,
    PERCEPT_CRY,
    CORE_PERCEPTS
};

/* Ground to keep off. */
typedef struct danger {
    vec2 place;
    float radius; /* 0 if there is none */
} danger;

typedef struct percept_set {
    uint32_t words[MAX_PERCEPTS / 32];
} percept_set;

static inline bool has_percept(const percept_set *set, uint32_t percept)
{
    return set->words[percept / 32] >> percept % 32 & 1;
}

static inline void add_percept(percept_set *set, uint32_t percept)
{
    set->words[percept / 32] |= 1U << percept % 32;
}

/* All that one thought perceived. Factors are linear, so two sums are enough for them. */
typedef struct percepts {
    percept_set present;
    struct percept {
        float weight;   /* falloff, times seconds if it is a rate */
        float strength; /* the same, each times its source's strength */
        float level;    /* from 0 to 1: the strongest source's, for what a rule draws towards */
        danger source;  /* likewise */
    } each[MAX_PERCEPTS];
} percepts;

static inline struct percept *open_percept(percepts *s, uint32_t percept)
{
    if (!has_percept(&s->present, percept))
        s->each[percept] = (struct percept){0};
    add_percept(&s->present, percept);
    return &s->each[percept];
}

static inline void perceive(percepts *s, uint32_t percept, float weight, float strength)
{
    if (weight <= 0)
        return;
    struct percept *p = open_percept(s, percept);
    p->weight += weight;
    p->strength += weight * strength;
}

static inline void sense(percepts *s, uint32_t percept, float level, danger source)
{
    if (level <= 0 || min_f(level, 1) <= open_percept(s, percept)->level)
        return;
    s->each[percept].level = min_f(level, 1);
    s->each[percept].source = source;
}

/* Both, for what has gone on for these seconds. */
static inline void undergo(percepts *s, uint32_t percept, float level, float seconds, danger source)
{
    perceive(s, percept, level * seconds, 1);
    sense(s, percept, level, source);
}

/* A bit for each rule. */
typedef struct rule_set {
    uint32_t words[MAX_RULES / 32];
} rule_set;

typedef struct rule {
    uint32_t percept;
    bool adds, draws; /* it has any of the first two, or of the next two */
    float per_weight[FEELINGS], per_strength[FEELINGS];
    float towards[FEELINGS], at_once[FEELINGS]; /* negative if not given */
    const char *says;
} rule;

/* The model's "feelings"; its JSON says what each means. */
typedef struct feeling_settings {
    bool settle;
    float rise[FEELINGS], fall[FEELINGS];
    float courage, usual_resolve, alarming;
    range wary_for, given_for;
    struct {
        float range, speed, ignored, fewest_people, full_share, unexplained, habit_in, habit_fades;
    } running;
} feeling_settings;

typedef struct threshold {
    uint32_t feeling;
    bool is_upper; /* the feeling must be below it */
    float level;
} threshold;

typedef struct transition {
    uint32_t from, to;
    uint64_t multiplier; /* transitions with the same one share the agent's draw */
    threshold thresholds[2 * FEELINGS];
    uint32_t threshold_count;
    uint32_t safe_ticks;
} transition;

struct thought;

/* rules_read.c */
bool feelings_read(world *w, const json *settings);
bool rules_read(world *w, const json *rules);

bool emotions_read(world *w, const json *transitions);

/* Stimuli, and whatever packs perceive. `s` is NULL for one without emotions. */
void perceive_surroundings(struct thought *t, percepts *s);

/* Applies the rules, and then at most one change of emotion. */
void appraise(struct thought *t);

/* Ends its fear, and its wariness of any place. Not for a parallel phase. */
void mind_reassure(world *w, uint32_t slot);

/* Whether it was given its emotion, by a def or by the host, too lately for it to wear off. */
bool is_emotion_given(const world *w, uint32_t slot);

/* Returns the emotion that the agent's feelings now call for. */
uint32_t next_emotion(const world *w, uint32_t slot);

/* cries.c: a squeeze, felt or heard of. Before a tick's thoughts; and applying. */
void criers_list(world *w);
void squeeze_perceive(struct thought *t, percepts *s);

/* contagion.c: fear is caught from those who run. Before a tick's thoughts; gathering; applying;
 * and once the intent is settled. */
void runners_list(world *w);
void runners_notice(struct thought *t);
void runners_perceive(struct thought *t, percepts *s);
void runners_count_in(const struct thought *t);

#endif
