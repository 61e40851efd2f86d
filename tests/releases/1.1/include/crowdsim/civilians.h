/* Incidents, harm and an operator's orders. */
#ifndef CROWDSIM_CIVILIANS_H
#define CROWDSIM_CIVILIANS_H

#include "fields.h"

/* Each sets everyone's wariness, from -2 to +2. */
enum {
    CROWD_ATMOSPHERE_PEACETIME = 0,
    CROWD_ATMOSPHERE_STABILITY = 1,
    CROWD_ATMOSPHERE_TENSION = 2,
    CROWD_ATMOSPHERE_IRREGULAR_WARFARE = 3,
    CROWD_ATMOSPHERE_WARTIME = 4
};

/* For those there now, whatever they have been through, and those spawned later. */
CROWD_API crowd_status crowd_set_atmosphere(crowd_world *world, uint32_t atmosphere);
CROWD_API crowd_status crowd_get_atmosphere(crowd_world *world, uint32_t *atmosphere);

enum {
    CROWD_INCIDENT_GUNFIRE = 0, /* at the shooter */
    CROWD_INCIDENT_IMPACT = 1,  /* of a bullet */
    CROWD_INCIDENT_EXPLOSION = 2,
    CROWD_INCIDENT_LAUNCH = 3 /* of an explosive round, at the shooter */
};

enum { CROWD_MAGNITUDE_SMALL = 0, CROWD_MAGNITUDE_MEDIUM = 1, CROWD_MAGNITUDE_LARGE = 2 };

typedef struct crowd_incident_def {
    uint32_t size;       /* set by crowd_incident_def_default */
    uint32_t kind;       /* CROWD_INCIDENT_* */
    uint32_t magnitude;  /* CROWD_MAGNITUDE_*; default small */
    float lethal_radius; /* m at which an explosion harms 37%; default 0, harmless */
    crowd_vec3 position; /* m */
    crowd_vec3 shooter;  /* m; whence an impact came; default x = CROWD_NOWHERE, unknown */
} crowd_incident_def;

CROWD_API void crowd_incident_def_init(crowd_incident_def *def, uint32_t size);

static inline crowd_incident_def crowd_incident_def_default(void)
{
    crowd_incident_def def;
    crowd_incident_def_init(&def, sizeof def);
    return def;
}

/* Harm is dealt at once, and each agent reacts at its next thought. Does not allocate. */
CROWD_API crowd_status crowd_report_incident(crowd_world *world, const crowd_incident_def *def);

/* The host has found that a round of this CROWD_MAGNITUDE_* hit the agent. */
CROWD_API crowd_status crowd_report_hit(crowd_world *world, crowd_agent_id id, uint32_t magnitude);

/* A host's vehicle has struck the agent at this relative speed, in m/s. The library notices that by
 * itself for an external agent whose unit is a vehicle, and counts one blow only once. */
CROWD_API crowd_status crowd_report_collision(crowd_world *world, crowd_agent_id id, float speed);

enum {
    CROWD_ORDER_NONE = 0,        /* wander: in the area, if one is given */
    CROWD_ORDER_GO_TO = 1,       /* along the itinerary and into the area, then wander there */
    CROWD_ORDER_FORCED_WALK = 2, /* the same, heeding no incident on the way */
    CROWD_ORDER_FORCED_RUN = 3,
    CROWD_ORDER_FOLLOW = 4
};

typedef struct crowd_order_def {
    uint32_t size;                /* set by crowd_order_def_default */
    uint32_t kind;                /* CROWD_ORDER_*; default go to */
    crowd_area_id area;           /* becomes the agent's `roam`; default 0, none */
    crowd_itinerary_id itinerary; /* default 0, none */
    crowd_agent_id followed;      /* for CROWD_ORDER_FOLLOW */
    crowd_vec2 pause; /* s, least and most between strolls; default CROWD_AUTO, the model's */
} crowd_order_def;

CROWD_API void crowd_order_def_init(crowd_order_def *def, uint32_t size);

static inline crowd_order_def crowd_order_def_default(void)
{
    crowd_order_def def;
    crowd_order_def_init(&def, sizeof def);
    return def;
}

/* For the civilians, animals and cars that the filter selects, and their families; NULL selects
 * all. It replaces their goal, exit, earlier order and whatever they were reacting to. */
CROWD_API crowd_status crowd_give_order(crowd_world *world, const crowd_filter *filter,
                                        const crowd_order_def *def);

/* What an agent is to the civilians round it. Officers count as police unless told otherwise. */
enum {
    CROWD_UNIT_NONE = 0,
    CROWD_UNIT_VIP = 1,
    CROWD_UNIT_POLICE = 2,
    CROWD_UNIT_SOLDIER = 3,
    CROWD_UNIT_VEHICLE = 4, /* dodged if the host moves it; its radius is half its width */
    CROWD_UNIT_CONVOY = 5   /* a military or official vehicle, which cars also pull over for */
};

/* For the host to animate and voice. */
enum {
    CROWD_CUE_NONE = 0,
    CROWD_CUE_DUCK = 1,
    CROWD_CUE_HANDS_UP = 2,
    CROWD_CUE_HANDS_TO_HEAD = 3,
    CROWD_CUE_RAISED_FIST = 4,
    CROWD_CUE_HOLDING_HANDS = 5,
    CROWD_CUE_HUGGING_CHILD = 6,
    CROWD_CUE_TENDING = 7,
    CROWD_CUE_SCREAM = 8 /* only ever an event; the others last, and are also a field */
};

#endif
