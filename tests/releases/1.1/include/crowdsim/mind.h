/* Looking into an agent's mind, and taking part in its behaviour tree. */
#ifndef CROWDSIM_MIND_H
#define CROWDSIM_MIND_H

#include "base.h"

enum { CROWD_INTENT_STAY = 0, CROWD_INTENT_TOWARDS = 1, CROWD_INTENT_AWAY = 2 };

#define CROWD_MAX_RULES 128
#define CROWD_NO_RULE UINT32_MAX

typedef struct crowd_explanation {
    uint32_t size;              /* set to sizeof(crowd_explanation) before the call */
    uint32_t tree;              /* see CROWD_NAMES_TREE */
    double thought_time;        /* s; when the agent last thought */
    crowd_agent_id focus_agent; /* whom the intent is about, or 0 */
    crowd_vec3 focus;           /* m; where */
    uint32_t intent;            /* CROWD_INTENT_* */
    float distance;             /* m from the focus at which the intent is met */
    uint32_t rank;              /* of the intent; an urgency must have a lower one to take over */
    uint32_t urgency;           /* that holds the body now, see CROWD_NAMES_URGENCY; 0 is none */
    uint32_t emotion_rule;      /* that weighed most at the last change of emotion, or NO_RULE */
    uint32_t reserved;
    uint32_t rule_count;
    uint8_t rules[CROWD_MAX_RULES]; /* that moved its variables in that thought; CROWD_NAMES_RULE */
    char branch[256];               /* the named nodes down to the action that ran: "a > b > c" */
    char sentence[256];             /* what it feels and does, and why, in English */
} crowd_explanation;

CROWD_API crowd_status crowd_explain(crowd_world *world, crowd_agent_id id,
                                     crowd_explanation *explanation);

/* Ends the host action that a CROWD_EVENT_ACTION began, and the agent's tree goes on from there.
 * Fails if that action is not the one running. */
CROWD_API crowd_status crowd_finish_action(crowd_world *world, crowd_agent_id id, uint32_t action,
                                           uint32_t succeeded);

/* Something of the host's own that people can sense, such as a siren. Walls do not stop it. */
typedef struct crowd_stimulus_def {
    uint32_t size;       /* set by crowd_stimulus_def_default */
    uint32_t stimulus;   /* one of the model's "stimuli"; see CROWD_NAMES_STIMULUS */
    crowd_vec3 position; /* m */
    float reach;         /* m at which it has faded to nothing, or CROWD_AUTO for the model's */
    float duration;      /* s, or CROWD_AUTO for the model's */
    float strength;      /* 0 to 1. Default 1 */
} crowd_stimulus_def;

CROWD_API void crowd_stimulus_def_init(crowd_stimulus_def *def, uint32_t size);

static inline crowd_stimulus_def crowd_stimulus_def_default(void)
{
    crowd_stimulus_def def;
    crowd_stimulus_def_init(&def, sizeof def);
    return def;
}

/* At most 256 may last at once. Never allocates. */
CROWD_API crowd_status crowd_raise_stimulus(crowd_world *world, const crowd_stimulus_def *def);

/* The world's whole model as JSON text, overrides applied. `size` receives the bytes needed, the
 * final NUL included; pass a NULL buffer to ask for that alone. */
CROWD_API crowd_status crowd_get_model(crowd_world *world, char *buffer, size_t capacity,
                                       size_t *size);

#endif
