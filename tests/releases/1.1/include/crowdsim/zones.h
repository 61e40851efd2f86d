/* Places that keep people out or draw them in, and the roads that cars keep to. */
#ifndef CROWDSIM_ZONES_H
#define CROWDSIM_ZONES_H

#include "base.h"

enum {
    CROWD_ZONE_EXCLUSION = 0, /* only officers enter its area; those inside may stay or leave */
    CROWD_ZONE_CALM_REPULSION = 1,    /* people walk away, and stay out */
    CROWD_ZONE_DRASTIC_REPULSION = 2, /* they run */
    CROWD_ZONE_WEAK_CURIOSITY = 3,    /* some stop and stare */
    CROWD_ZONE_MEDIUM_CURIOSITY = 4,
    CROWD_ZONE_STRONG_CURIOSITY = 5,
    CROWD_ZONE_SIGNAL = 6,    /* mutes or boosts the signals in its area; see search.h */
    CROWD_ZONE_SHOP = 7,      /* rioters may loot it, */
    CROWD_ZONE_FUEL = 8,      /* set fire to this, */
    CROWD_ZONE_DEBRIS = 9,    /* and build a barricade of this, which reaches to its radius */
    CROWD_ZONE_UNTENABLE = 10 /* with smoke or fire: nobody enters, and those inside get out */
};

typedef struct crowd_zone_def {
    uint32_t size;        /* set by crowd_zone_def_default */
    uint32_t kind;        /* CROWD_ZONE_* */
    crowd_agent_id agent; /* optional, but not with an area: the zone goes where this agent does */
    crowd_area_id area;   /* for the kinds exclusion, untenable and signal */
    crowd_vec3 position;  /* m; for the others */
    float radius;         /* m; default CROWD_AUTO, the model's for the kind */
    float delay;          /* s until it takes effect */
    float duration;       /* s, or CROWD_CONTINUOUS. Default CROWD_AUTO: only repulsion ends */
    uint32_t is_active;   /* set by crowd_get_zone, which also gives its agent's position */
    float sight, sound, scent; /* a signal zone's factors, from 0 to 100; default 1 */
    uint32_t reserved;
    float damage; /* 0 to 1, that rioters have done; at 1 the zone has run out */
    uint32_t reserved_2;
} crowd_zone_def;

CROWD_API void crowd_zone_def_init(crowd_zone_def *def, uint32_t size);

static inline crowd_zone_def crowd_zone_def_default(void)
{
    crowd_zone_def def;
    crowd_zone_def_init(&def, sizeof def);
    return def;
}

/* Allocates, and for one that bars the way rebuilds routes. `id` may be NULL. It holds until
 * crowd_remove_zone, even when the zone has run out; a world holds at most 4,096. */
CROWD_API crowd_status crowd_add_zone(crowd_world *world, const crowd_zone_def *def,
                                      crowd_zone_id *id);
CROWD_API crowd_status crowd_remove_zone(crowd_world *world, crowd_zone_id id);

CROWD_API crowd_status crowd_list_zones(crowd_world *world, crowd_zone_id *ids, uint32_t capacity,
                                        uint32_t *count);
CROWD_API crowd_status crowd_get_zone(crowd_world *world, crowd_zone_id id, crowd_zone_def *def);

/* A straight stretch with a lane each way. Stretches join wherever they cross or touch. */
typedef struct crowd_road_def {
    uint32_t size;       /* set by crowd_road_def_default */
    float width;         /* m from kerb to kerb, 5 to 50; default 7 */
    crowd_vec2 from, to; /* m; the ends of its centre line */
} crowd_road_def;

CROWD_API void crowd_road_def_init(crowd_road_def *def, uint32_t size);

static inline crowd_road_def crowd_road_def_default(void)
{
    crowd_road_def def;
    crowd_road_def_init(&def, sizeof def);
    return def;
}

/* Replaces all roads; with none, cars go wherever they fit. Allocates. The array's stride is
 * defs[0].size. */
CROWD_API crowd_status crowd_set_roads(crowd_world *world, const crowd_road_def *defs,
                                       uint32_t count);

/* As they were set: index runs from 0 to crowd_road_count - 1. */
CROWD_API uint32_t crowd_road_count(const crowd_world *world);
CROWD_API crowd_status crowd_get_road(crowd_world *world, uint32_t index, crowd_road_def *def);

#endif
