/* The words for numbers, as scenario files, models and reports spell them. */
#ifndef CROWDSIM_NAMES_H
#define CROWDSIM_NAMES_H

#include "base.h"

enum {
    /* The same in every world. */
    CROWD_NAMES_STATUS = 1,
    CROWD_NAMES_SIMD = 2,
    CROWD_NAMES_ROLE = 3,
    CROWD_NAMES_EMOTION = 4,
    CROWD_NAMES_STANCE = 5,
    CROWD_NAMES_SEX = 6,
    CROWD_NAMES_HEALTH = 7,
    CROWD_NAMES_MOVED_BY = 8,
    CROWD_NAMES_TRAVEL = 9,
    CROWD_NAMES_EVENT = 10,
    CROWD_NAMES_NLW_CLASS = 11,
    CROWD_NAMES_SHAPE = 12,
    CROWD_NAMES_THROWN = 13,
    CROWD_NAMES_ATMOSPHERE = 14,
    CROWD_NAMES_INCIDENT = 15,
    CROWD_NAMES_MAGNITUDE = 16,
    CROWD_NAMES_ORDER = 17,
    CROWD_NAMES_UNIT = 18,
    CROWD_NAMES_CUE = 19,
    CROWD_NAMES_ZONE = 20,
    CROWD_NAMES_PURPOSE = 21,
    CROWD_NAMES_SQUAD_TASK = 22,
    CROWD_NAMES_WALL = 23,
    CROWD_NAMES_GESTURE = 24,
    CROWD_NAMES_PROXIMITY = 25,
    CROWD_NAMES_SENSE = 26,
    CROWD_NAMES_DECAY = 27,
    CROWD_NAMES_PHASE = 28,
    CROWD_NAMES_DETAIL = 29,
    CROWD_NAMES_MOBILITY = 30,
    CROWD_NAMES_POSTURE = 31,
    CROWD_NAMES_HARM = 32,
    CROWD_NAMES_SAY = 33,
    CROWD_NAMES_RALLY = 34,
    CROWD_NAMES_GAIT = 35,
    CROWD_NAMES_VOICE = 36,
    CROWD_NAMES_DIRECTED = 37,
    CROWD_NAMES_PROVOCATION = 38,
    CROWD_NAMES_REPLY = 39,
    CROWD_NAMES_SKETCH = 40,

    /* From the world's model or scenario. Look these up; their numbers are not fixed. */
    CROWD_NAMES_TREE = 64,
    CROWD_NAMES_ACTIVITY = 65,
    CROWD_NAMES_URGENCY = 66, /* 0 is "none" */
    CROWD_NAMES_RULE = 67,
    CROWD_NAMES_NLW = 68, /* presets; 0 is "custom" */
    CROWD_NAMES_VARIABLE = 69,
    CROWD_NAMES_ACTION = 70, /* the host's actions */
    CROWD_NAMES_OUTCOME = 71,
    CROWD_NAMES_CROWD = 72,  /* 0 is "" */
    CROWD_NAMES_GROUP = 73,  /* 0 is "" */
    CROWD_NAMES_LADDER = 74, /* 0 is "none" */

    /* Lists of text, for crowd_name alone. */
    CROWD_NAMES_FILE = 75,    /* the path of each file that loading read; a snapshot keeps none */
    CROWD_NAMES_WARNING = 76, /* what may be a mistake in the scenario or in a map; also logged */

    CROWD_NAMES_STIMULUS = 77, /* from the model: those that the host can raise */
    CROWD_NAMES_GROUND = 78,   /* its kinds: CROWD_GROUND_*, and then the model's own */
    CROWD_NAMES_FORCE = 79,    /* 0 is "default" */
    CROWD_NAMES_PERSONA = 80,  /* 0 is "none" */
    CROWD_NAMES_CLIP = 81,     /* 0 is "none" */
    CROWD_NAMES_PLACE = 82,    /* its kinds */
    CROWD_NAMES_TACTIC = 83    /* the scenario's, for crowd_name alone; a snapshot keeps none */
};

/* Each list is numbered from 0 without gaps, and this gives NULL past its end. `world` may be NULL
 * for the lists that are the same in every world. The text is valid as long as the world, or until
 * crowd_restore. */
CROWD_API const char *crowd_name(const crowd_world *world, uint32_t names, uint32_t value);

/* The reverse. `world` may be NULL likewise, though there is then no message on failure. */
CROWD_API crowd_status crowd_lookup(crowd_world *world, uint32_t names, const char *name,
                                    uint32_t *value);

#endif
