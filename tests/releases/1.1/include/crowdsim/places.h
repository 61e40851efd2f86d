/* Things for people to use: benches, stalls, doors, bus stops, crossings and stages. */
#ifndef CROWDSIM_PLACES_H
#define CROWDSIM_PLACES_H

#include "base.h"

typedef uint32_t crowd_place_id;

typedef struct crowd_place_def {
    uint32_t size;       /* set by crowd_place_def_default */
    uint32_t kind;       /* see CROWD_NAMES_PLACE; default 0, a bench */
    crowd_vec3 position; /* m; the middle of its first row of slots, or one end of a crossing */
    float heading; /* rad from +x; the way that its users face. Further rows lie behind them */
    crowd_vec3 to; /* m; a crossing's other end; default x = CROWD_NOWHERE */
    float slots;   /* users at once; this and the next default to CROWD_AUTO, its kind's */
    float queue;   /* people who may wait for one */
    float offset;  /* s by which its timetable or its signal is late */
    uint32_t users, waiting; /* set by crowd_get_place, as is the next */
    uint32_t is_open;        /* 1 while its bus is there, or its signal is green for walking */
    uint32_t reserved;
} crowd_place_def;

CROWD_API void crowd_place_def_init(crowd_place_def *def, uint32_t size);

static inline crowd_place_def crowd_place_def_default(void)
{
    crowd_place_def def;
    crowd_place_def_init(&def, sizeof def);
    return def;
}

/* `id` may be NULL. Neither allocates: see crowd_world_def.max_places. */
CROWD_API crowd_status crowd_add_place(crowd_world *world, const crowd_place_def *def,
                                       crowd_place_id *id);
CROWD_API crowd_status crowd_remove_place(crowd_world *world, crowd_place_id id);

CROWD_API crowd_status crowd_list_places(crowd_world *world, crowd_place_id *ids, uint32_t capacity,
                                         uint32_t *count);
CROWD_API crowd_status crowd_get_place(crowd_world *world, crowd_place_id id, crowd_place_def *def);

#endif
