/* Control forces that act by themselves, and the places that they guard. The behaviour is
 * plausible, not validated, and no basis for a real decision on the use of force. */
#ifndef CROWDSIM_FORCES_H
#define CROWDSIM_FORCES_H

#include "base.h"

/* What someone with the tree "protester" has decided on. */
enum {
    CROWD_PURPOSE_NONE = 0,
    CROWD_PURPOSE_KEEP_SAFE = 1,
    CROWD_PURPOSE_FIND_SAFETY = 2,
    CROWD_PURPOSE_PROTEST = 3,
    CROWD_PURPOSE_INVADE = 4,
    CROWD_PURPOSE_SEEK_SIMILAR = 5,
    CROWD_PURPOSE_RENDER_AID = 6,
    CROWD_PURPOSE_TAKE_TO_SAFETY = 7,
    CROWD_PURPOSE_WANDER = 8
};

enum {
    CROWD_WALL_FENCE = 0, /* stops walking, but neither sight nor weapons */
    CROWD_WALL_SOLID = 1,
    CROWD_WALL_NONE = 2 /* the host's geometry, or other obstacles, enclose it */
};

typedef struct crowd_compound_def {
    uint32_t size; /* set by crowd_compound_def_default */
    crowd_area_id area;
    uint32_t wall;              /* CROWD_WALL_*; built as an obstacle, with a gap at each gate */
    uint32_t gate_count;        /* 1 to 32 */
    const crowd_segment *gates; /* from post to post, on the area's outline */
    void *reserved_pointer;
} crowd_compound_def;

CROWD_API void crowd_compound_def_init(crowd_compound_def *def, uint32_t size);

static inline crowd_compound_def crowd_compound_def_default(void)
{
    crowd_compound_def def;
    crowd_compound_def_init(&def, sizeof def);
    return def;
}

/* Allocates, and with a wall rebuilds routes. `id` may be NULL. A world holds at most 64. */
CROWD_API crowd_status crowd_add_compound(crowd_world *world, const crowd_compound_def *def,
                                          crowd_compound_id *id);
/* Its wall goes with it. Squads at its gates hold their lines. */
CROWD_API crowd_status crowd_remove_compound(crowd_world *world, crowd_compound_id id);
CROWD_API crowd_status crowd_list_compounds(crowd_world *world, crowd_compound_id *ids,
                                            uint32_t capacity, uint32_t *count);
/* Its gates are valid until a compound is removed, or until crowd_restore. */
CROWD_API crowd_status crowd_get_compound(crowd_world *world, crowd_compound_id id,
                                          crowd_compound_def *def);

enum {
    CROWD_SQUAD_TASK_UNCHANGED = 0, /* a new squad holds */
    CROWD_SQUAD_TASK_HOLD = 1,      /* stand evenly along the line */
    CROWD_SQUAD_TASK_ADVANCE = 2,   /* take the line forward by `distance`, then hold */
    CROWD_SQUAD_TASK_WITHDRAW = 3,  /* the same backward */
    CROWD_SQUAD_TASK_PATROL = 4,    /* walk round the itinerary's waypoints, in pairs */
    CROWD_SQUAD_TASK_GUARD = 5,     /* hold a line across a gate, facing out */
    CROWD_SQUAD_TASK_ARREST = 6,    /* a few fetch the suspect, and the rest carry on */
    CROWD_SQUAD_TASK_CONTAIN = 7,   /* ring `crowd` or, with none, close the line in on people */
    CROWD_SQUAD_TASK_FILTER = 8,    /* hold, and let the peaceful through the middle at `rate` */
    CROWD_SQUAD_TASK_ESCORT = 9,    /* walk on both sides of `crowd` */
    CROWD_SQUAD_TASK_SEPARATE = 10, /* hold a line both ways, between `crowd` and `other_crowd` */
    CROWD_SQUAD_TASK_CHARGE = 11,   /* run forward by `distance`, come back, and carry on */
    CROWD_SQUAD_TASK_SNATCH = 12,   /* a larger team fetches the suspect, or an offender it picks */
    CROWD_SQUAD_TASK_DISPERSE = 13, /* tell people to leave by `exit`, warn, advance `distance` */
    CROWD_SQUAD_TASK_TALK = 14,     /* hold, and send liaison officers among the crowd */
    CROWD_SQUAD_TASK_RESERVE = 15   /* rest, until a squad of the same force calls */
};

/* Officers belong to a squad by their `squad` field. One whom the host moves is given a post like
 * the others, but keeps their own stance, and neither fires nor arrests. */
typedef struct crowd_squad_def {
    uint32_t size;       /* set by crowd_squad_def_default */
    uint32_t task;       /* CROWD_SQUAD_TASK_* */
    crowd_vec3 from, to; /* m; a line to hold. Default x = CROWD_NOWHERE: the one it has, or else
                            where its officers stand */
    crowd_vec3 facing; /* m; any point in front of it. Default x = CROWD_NOWHERE: the side with more
                          people */
    float distance;    /* m to advance, withdraw, charge or disperse by */
    crowd_compound_id compound;   /* to guard */
    uint32_t gate;                /* of that compound, from 0 */
    crowd_itinerary_id itinerary; /* to patrol */
    uint32_t reserved;
    crowd_agent_id suspect; /* to arrest */
    const char *ladder;     /* of the model's, to start afresh, or "none"; default NULL, as it is */
    void *reserved_pointer;
    uint32_t force;              /* see CROWD_NAMES_FORCE; default 0, as it is */
    uint32_t crowd, other_crowd; /* values of CROWD_FIELD_CROWD */
    crowd_area_id exit;          /* for those dispersed or filtered; default 0, their own */
    float rate;                  /* people a second through a filter; default 0, the model's */
    uint32_t reserved_2;
} crowd_squad_def;

CROWD_API void crowd_squad_def_init(crowd_squad_def *def, uint32_t size);

static inline crowd_squad_def crowd_squad_def_default(void)
{
    crowd_squad_def def;
    crowd_squad_def_init(&def, sizeof def);
    return def;
}

/* None of these allocates. `id` may be NULL. */
CROWD_API crowd_status crowd_add_squad(crowd_world *world, const crowd_squad_def *def,
                                       crowd_squad_id *id);
CROWD_API crowd_status crowd_command_squad(crowd_world *world, crowd_squad_id id,
                                           const crowd_squad_def *def);
/* Its officers stay, in no squad. */
CROWD_API crowd_status crowd_remove_squad(crowd_world *world, crowd_squad_id id);
CROWD_API crowd_status crowd_list_squads(crowd_world *world, crowd_squad_id *ids, uint32_t capacity,
                                         uint32_t *count);

typedef struct crowd_squad_info {
    uint32_t size;       /* set to sizeof(crowd_squad_info) before the call */
    uint32_t task;       /* CROWD_SQUAD_TASK_*; an arrest or a snatch shows in `suspect` */
    uint32_t officers;   /* fit for duty, at the latest tick */
    uint32_t ladder;     /* see CROWD_NAMES_LADDER */
    uint32_t rung;       /* from 1; 0 is below the first */
    uint32_t ammunition; /* left for that rung's weapon */
    uint32_t rounds_fired;
    uint32_t breaches;      /* of its line */
    crowd_agent_id suspect; /* being fetched, or 0 */
    crowd_vec3 from, to;    /* m; its line now; x = CROWD_NOWHERE if it has none */
    crowd_vec2 front;       /* the unit vector that the line faces; zero until that is known */
    const char *rung_name;  /* valid as long as the world, or until crowd_restore */
    void *reserved_pointer;
    float load; /* N/m with which people press on its line, over the last second or so */
    uint32_t force;
} crowd_squad_info;

CROWD_API crowd_status crowd_get_squad(crowd_world *world, crowd_squad_id id,
                                       crowd_squad_info *info);

/* What a spoken order says. */
enum {
    CROWD_SAY_NOTHING = 0,
    CROWD_SAY_LEAVE = 1,  /* by `exit`, or else by their own */
    CROWD_SAY_GATHER = 2, /* at `target` */
    CROWD_SAY_CALM = 3,   /* there is no need for fear or anger */
    CROWD_SAY_WARN = 4    /* force is about to be used */
};

typedef struct crowd_announcement_def {
    uint32_t size;       /* set by crowd_announcement_def_default */
    uint32_t say;        /* CROWD_SAY_* */
    crowd_vec3 position; /* m; of the speaker */
    float reach;         /* m at which nobody hears it; default CROWD_AUTO */
    crowd_vec3 target;   /* m; default x = CROWD_NOWHERE */
    crowd_area_id exit;
    uint32_t force; /* whose word it is; see CROWD_NAMES_FORCE */
    uint32_t reserved;
} crowd_announcement_def;

CROWD_API void crowd_announcement_def_init(crowd_announcement_def *def, uint32_t size);

static inline crowd_announcement_def crowd_announcement_def_default(void)
{
    crowd_announcement_def def;
    crowd_announcement_def_init(&def, sizeof def);
    return def;
}

/* Says it once. People follow it as far as they hear it and trust that force, and more do each time
 * that it is said. Never allocates. */
CROWD_API crowd_status crowd_announce(crowd_world *world, const crowd_announcement_def *def);

#endif
