/* Non-lethal weapons (NLWs). */
#ifndef CROWDSIM_NLW_H
#define CROWDSIM_NLW_H

#include "base.h"

enum {
    CROWD_NLW_DIRECT = 0, /* acts once per hit */
    CROWD_NLW_AREA = 1,   /* acts on entering, and all the while inside */
    CROWD_NLW_BARRIER = 2 /* acts on those who stand at it; as a segment it is also solid */
};

enum {
    CROWD_SHAPE_DISC = 0,   /* `radius` round `position` */
    CROWD_SHAPE_CONE = 1,   /* from `position` towards `target`, `range` long, opening by `angle` */
    CROWD_SHAPE_BEAM = 2,   /* from `position` towards `target`, `range` long, `width` wide */
    CROWD_SHAPE_SEGMENT = 3 /* from `position` to `target`, `width` wide */
};

typedef struct crowd_nlw_def {
    uint32_t size;        /* set by crowd_nlw_def_default */
    uint32_t preset;      /* set by crowd_nlw_preset, to name it (CROWD_NAMES_NLW); 0 is none */
    uint32_t nlw_class;   /* CROWD_NLW_* */
    uint32_t shape;       /* CROWD_SHAPE_* */
    crowd_vec3 position;  /* m */
    crowd_vec3 target;    /* m; unused by a disc */
    float radius;         /* m */
    float range;          /* m */
    float width;          /* m */
    float angle;          /* rad, from one edge to the other; at most pi */
    float height;         /* m that the effect reaches above and below the weapon */
    float onset;          /* s from deployment until it takes effect */
    float duration;       /* s in effect, or CROWD_CONTINUOUS */
    float compellingness; /* 0 to 1; with aggressiveness, scales what people feel */
    float aggressiveness; /* 0 to 1 */
    float sweep;          /* rad that a beam or cone swings to each side of its target */
    float sweep_period;   /* s for one swing there and back */
    float stun;           /* s for which a direct hit roots a person to the spot */
    float knockback;      /* s for which it drives them straight back, if it does not stun */
    float injury;         /* 0 to 1; added on average by each hit, or on entering an area */
    uint32_t hits_one;    /* 1: only the nearest body in its shape is reached, as by a bullet */
    /* These five make a cloud of a disc. */
    float growth;       /* s that it takes to spread to its radius */
    float drift;        /* 0 to 1; the share of the wind's speed at which it moves */
    float half_life;    /* s in which it thins by half; it ends at a tenth. 0: it never thins */
    float visibility;   /* m that one can see through it at its thickest; 0 if it is clear */
    float thickness;    /* 0 to 1, at first; scales all that it does. Default 1 */
    float toxicity;     /* 0 to 1; the rate at which an area adds to CROWD_FIELD_DOSE */
    float impulse;      /* N s that a direct hit gives, away from the weapon; see crowd_push */
    float strength;     /* N/m at which a solid barrier gives way; 0 is never */
    float load;         /* N/m on its worst stretch now. Only crowd_get_nlw sets it */
    uint32_t force;     /* that answers for it; see CROWD_NAMES_FORCE */
    uint32_t is_hazard; /* 1: no force does, and those whom it reaches do not count as exposed */
    float slip;         /* 0 to 1; the chance of a fall in each metre that is walked in an area */
    float burn;         /* 0 to 1; injury a second in an area, which reaches the protected too */
} crowd_nlw_def;

CROWD_API void crowd_nlw_def_init(crowd_nlw_def *def, uint32_t size);

static inline crowd_nlw_def crowd_nlw_def_default(void)
{
    crowd_nlw_def def;
    crowd_nlw_def_init(&def, sizeof def);
    return def;
}

/* Fills `def` from one of the model's presets, such as "tear_gas" or "hpm". Its position and target
 * stay as they are. */
CROWD_API crowd_status crowd_nlw_preset(crowd_world *world, const char *name, crowd_nlw_def *def);

/* `id` may be NULL. It goes stale when the weapon stops. Never allocates. */
CROWD_API crowd_status crowd_deploy_nlw(crowd_world *world, const crowd_nlw_def *def,
                                        crowd_nlw_id *id);

/* Moves or re-aims a weapon. NULL leaves that point as it is. */
CROWD_API crowd_status crowd_aim_nlw(crowd_world *world, crowd_nlw_id id,
                                     const crowd_vec3 *position, const crowd_vec3 *target);

CROWD_API crowd_status crowd_stop_nlw(crowd_world *world, crowd_nlw_id id);

/* The weapons in effect now, past their onset. */
CROWD_API crowd_status crowd_list_nlws(crowd_world *world, crowd_nlw_id *ids, uint32_t capacity,
                                       uint32_t *count);

/* A weapon as it stands now: the target of a sweeping one is where it points at this tick, and a
 * cloud has the place, radius and thickness that it has reached. */
CROWD_API crowd_status crowd_get_nlw(crowd_world *world, crowd_nlw_id id, crowd_nlw_def *def);

/* The velocity of the air, in m/s; at most 50 along each axis. Clouds drift with it. */
CROWD_API crowd_status crowd_set_wind(crowd_world *world, const crowd_vec2 *wind);
CROWD_API crowd_status crowd_get_wind(crowd_world *world, crowd_vec2 *wind);

/* A thrown object, between its CROWD_EVENT_THROW and its CROWD_EVENT_LAND. */
typedef struct crowd_missile {
    crowd_agent_id thrower;
    uint32_t object;     /* CROWD_THROWN_* */
    float time_left;     /* s until it lands */
    crowd_vec3 position; /* m; on its arc now, between ticks too */
    crowd_vec3 landing;  /* m */
} crowd_missile;

/* Those in the air. */
CROWD_API crowd_status crowd_list_missiles(crowd_world *world, crowd_missile *missiles,
                                           size_t stride, uint32_t capacity, uint32_t *count);

#endif
