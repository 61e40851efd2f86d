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
    CROWD_SQUAD_TASK_ARREST = 6     /* a few fetch the suspect, and the rest carry on */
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
    float distance;    /* m to advance or withdraw */
    crowd_compound_id compound;   /* to guard */
    uint32_t gate;                /* of that compound, from 0 */
    crowd_itinerary_id itinerary; /* to patrol */
    uint32_t reserved;
    crowd_agent_id suspect; /* to arrest */
    const char *ladder;     /* of the model's, to start afresh, or "none"; default NULL, as it is */
    void *reserved_pointer;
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
    uint32_t task;       /* CROWD_SQUAD_TASK_*; an arrest shows in `suspect` instead */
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
    uint32_t reserved;
} crowd_squad_info;

CROWD_API crowd_status crowd_get_squad(crowd_world *world, crowd_squad_id id,
                                       crowd_squad_info *info);

#endif
