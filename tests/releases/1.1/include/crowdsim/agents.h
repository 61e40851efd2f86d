/* Adding and removing people. */
#ifndef CROWDSIM_AGENTS_H
#define CROWDSIM_AGENTS_H

#include "base.h"

enum {
    CROWD_ROLE_WALKER = 0,   /* waypoints, then its goal, else its exit, else roams; no emotions */
    CROWD_ROLE_EXTERNAL = 1, /* a player or vehicle: no mind, moved by the host, avoided by all */
    CROWD_ROLE_DEMONSTRATOR = 2,
    CROWD_ROLE_LEADER = 3,   /* calms or incites their group */
    CROWD_ROLE_OFFICER = 4,  /* holds a post in a stance; weapons do not reach them */
    CROWD_ROLE_CIVILIAN = 5, /* this and the next two go about a town */
    CROWD_ROLE_ANIMAL = 6,
    CROWD_ROLE_CAR = 7,
    CROWD_ROLE_SEEKER = 8, /* hunts targets by sight, sound and scent */
    CROWD_ROLE_TARGET = 9,
    CROWD_ROLE_ACTOR = 10 /* performs for a player who passes */
};

enum {
    CROWD_EMOTION_CALM = 0,
    CROWD_EMOTION_ANGRY = 1,
    CROWD_EMOTION_FEAR = 2,
    CROWD_EMOTION_PANIC = 3,
    CROWD_EMOTION_NONE = 4 /* what a query gives for roles without emotions */
};

enum {
    CROWD_STANCE_NONE = 0,
    CROWD_STANCE_HAILING = 1,
    CROWD_STANCE_SHOW_OF_FORCE = 2,
    CROWD_STANCE_WARNING = 3
};

enum { CROWD_SEX_UNSTATED = 0, CROWD_SEX_MALE = 1, CROWD_SEX_FEMALE = 2 };

enum {
    CROWD_HEALTH_HEALTHY = 0,
    CROWD_HEALTH_IMMOBILE = 1, /* feels, but cannot move */
    CROWD_HEALTH_DEAD = 2
};

enum {
    CROWD_POSTURE_STANDING = 0,
    CROWD_POSTURE_STUMBLING = 1,
    CROWD_POSTURE_FALLEN = 2, /* on the ground, where others can walk over them */
    CROWD_POSTURE_RISING = 3
};

/* What has hurt someone. */
enum {
    CROWD_HARM_OTHER = 0, /* the host or a timeline has said so */
    CROWD_HARM_NLW = 1,
    CROWD_HARM_GAS = 2,
    CROWD_HARM_MISSILE = 3,
    CROWD_HARM_GUNFIRE = 4,
    CROWD_HARM_BLAST = 5,
    CROWD_HARM_VEHICLE = 6,
    CROWD_HARM_FALL = 7,
    CROWD_HARM_COMPRESSION = 8,
    CROWD_HARM_TRAMPLING = 9,
    CROWD_HARM_FIRE = 10,
    CROWD_HARM_BLOW = 11 /* in a fight */
};

enum {
    CROWD_MOVED_BY_LIBRARY = 0,
    CROWD_MOVED_BY_HOST = 1 /* read CROWD_FIELD_ADVISED_VELOCITY, write CROWD_FIELD_POSITION */
};

/* Less detail costs less, for those far from any camera. */
enum {
    CROWD_DETAIL_FULL = 0,
    CROWD_DETAIL_REDUCED = 1, /* looks round and thinks half as often */
    CROWD_DETAIL_LEAST = 2,   /* a quarter as often; bodies brush through each other */
    CROWD_DETAIL_DORMANT = 3  /* an eighth as often; it keeps on its way, and meets nobody */
};

/* The model gives each but the first its own size, its speeds, and ground that it cannot use. */
enum {
    CROWD_MOBILITY_ORDINARY = 0,
    CROWD_MOBILITY_SLOW = 1,
    CROWD_MOBILITY_WHEELCHAIR = 2,
    CROWD_MOBILITY_PRAM = 3,
    CROWD_MOBILITY_HORSE = 4
};

/* Each member sets the field of the same name; fields.h says more. */
typedef struct crowd_agent_def {
    uint32_t size;          /* set by crowd_agent_def_default */
    uint32_t role;          /* CROWD_ROLE_*; default walker */
    uint64_t user_data;     /* the host's own */
    crowd_vec3 position;    /* m */
    float heading;          /* rad from +x; default CROWD_NOWHERE: face the goal, if any */
    crowd_vec3 goal;        /* m; a point to go to and stay at; default x = CROWD_NOWHERE */
    crowd_area_id exit;     /* the agent walks here and leaves the world; default 0, none */
    crowd_area_id roam;     /* the agent walks to one random point of it after another */
    float speed;            /* m/s, walking; 0 pins the agent; default CROWD_AUTO */
    float radius;           /* m; default CROWD_AUTO */
    float view_range;       /* m; default CROWD_AUTO */
    uint32_t moved_by;      /* CROWD_MOVED_BY_* */
    uint32_t crowd;         /* a label for selecting and reporting, and for rivals and squads */
    uint32_t group;         /* those with the same number belong together; 0 is no group */
    uint32_t emotion;       /* CROWD_EMOTION_* */
    float risk;             /* 0 to 100; default CROWD_AUTO */
    float resolve;          /* 0 to 100; default CROWD_AUTO */
    float arousal;          /* 0 to 100; default CROWD_AUTO */
    float pain;             /* 0 to 100; default CROWD_AUTO */
    crowd_vec2 temperament; /* lowest and highest threshold multiplier; default CROWD_AUTO */
    float age;              /* years; default 0, unstated */
    uint32_t sex;           /* CROWD_SEX_* */
    uint32_t armed;         /* 1: throws petrol bombs rather than stones */
    float leadership;       /* a leader's: -1 inciting to +1 calming */
    uint32_t stance;        /* an officer's: CROWD_STANCE_* */
    float effectiveness;    /* an officer's: 0 to 1; default 1 */
    crowd_itinerary_id itinerary;      /* waypoints and exits to choose from; default 0, none */
    float delay;                       /* s to stand before setting off */
    float personal_distance;           /* m kept from other bodies, room allowing; default 0 */
    uint32_t unit;                     /* CROWD_UNIT_* */
    uint32_t hostile;                  /* 1: civilians take this unit for an enemy */
    uint32_t weapon_drawn;             /* 1: civilians near it raise their hands or back away */
    float run_speed;                   /* m/s, a civilian's or an animal's; default CROWD_AUTO */
    float stay;                        /* s that a civilian wanders before making for its exit */
    crowd_vec2 pause;                  /* s, least and most between strolls; default CROWD_AUTO */
    float keep_from_friendly_soldiers; /* m; this and the next three default to CROWD_AUTO */
    float keep_from_hostile_soldiers;
    float keep_from_friendly_vehicles;
    float keep_from_hostile_vehicles;
    crowd_agent_id guardian;
    float hostility; /* 0 to 1; default CROWD_AUTO. Giving one makes "protester" the default tree */
    uint32_t identity;
    crowd_squad_id squad;
    float injury;       /* 0 to 1 */
    float sight_signal; /* a target's; this and the next two are from 0 to 1, and by default 1 */
    float sound_signal;
    float scent_signal;
    float sight_skill; /* a seeker's; these three default to CROWD_AUTO, by the model's "team" */
    float sound_skill;
    float scent_skill;
    uint32_t faulty;    /* 1: a seeker who posts false tasks */
    uint32_t gesture;   /* an actor's: CROWD_GESTURE_* */
    uint32_t looks;     /* 1: the actor looks at the player meanwhile */
    uint32_t proximity; /* CROWD_PROXIMITY_*: the zone that sets the actor off */
    uint32_t player;    /* 1: actors perform for this agent */
    uint32_t detail;    /* CROWD_DETAIL_* */
    const char *tree;   /* a behaviour tree of the model; default NULL, the role's own */
    void *reserved_pointer;
    uint32_t mobility; /* CROWD_MOBILITY_* */
    uint32_t persona;  /* gives the tree and the values that are left at their defaults */
    uint32_t force;    /* that answers for what this agent does */
    uint32_t reserved;
} crowd_agent_def;

CROWD_API void crowd_agent_def_init(crowd_agent_def *def, uint32_t size);

static inline crowd_agent_def crowd_agent_def_default(void)
{
    crowd_agent_def def;
    crowd_agent_def_init(&def, sizeof def);
    return def;
}

/* `id` may be NULL. These calls allocate only in a world that has less room for
 * parts than these agents need; crowd_world_reserve rules that out. */
CROWD_API crowd_status crowd_spawn_agent(crowd_world *world, const crowd_agent_def *def,
                                         crowd_agent_id *id);

/* All or none. The array's stride is defs[0].size. `ids` may be NULL. */
CROWD_API crowd_status crowd_spawn_agents(crowd_world *world, const crowd_agent_def *defs,
                                          uint32_t count, crowd_agent_id *ids);

CROWD_API crowd_status crowd_remove_agent(crowd_world *world, crowd_agent_id id);

/* All or none. */
CROWD_API crowd_status crowd_remove_agents(crowd_world *world, const crowd_agent_id *ids,
                                           uint32_t count);

#endif
