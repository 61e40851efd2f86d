/* Measuring a crowd: counting lines and areas, who left by which exit, and the time to clear. Cars
 * count only at exits. */
#ifndef CROWDSIM_COUNTS_H
#define CROWDSIM_COUNTS_H

#include "base.h"

#define CROWD_NEVER (-1.0F) /* in place of a time */

/* A line, or else an area. It changes nothing that anyone does. */
typedef struct crowd_counter_def {
    uint32_t size;       /* set by crowd_counter_def_default */
    crowd_area_id area;  /* default 0, for a line */
    crowd_vec3 from, to; /* m; to one who looks from `from` to `to`, left to right is forward */
    const char *name;    /* of at most 63 bytes, and no other counter's */
    void *reserved_pointer;
} crowd_counter_def;

CROWD_API void crowd_counter_def_init(crowd_counter_def *def, uint32_t size);

static inline crowd_counter_def crowd_counter_def_default(void)
{
    crowd_counter_def def;
    crowd_counter_def_init(&def, sizeof def);
    return def;
}

/* Allocates. `id` may be NULL. A world holds at most 4,096. */
CROWD_API crowd_status crowd_add_counter(crowd_world *world, const crowd_counter_def *def,
                                         crowd_counter_id *id);
CROWD_API crowd_status crowd_remove_counter(crowd_world *world, crowd_counter_id id);

typedef struct crowd_count {
    crowd_counter_id id; /* 0 for an exit */
    crowd_area_id area;  /* 0 for a line */
    uint32_t present;    /* in an area now, */
    uint32_t most;       /* and at the most so far */
    uint64_t forward;    /* crossings of a line; entries to an area; those who left by an exit */
    uint64_t backward;   /* crossings the other way; departures from an area */
    /* s at which anyone first and last crossed, was in the area, or left; or CROWD_NEVER. */
    double first_time, last_time;
    crowd_vec3 from, to; /* m; a line's ends, or two corners of the box round an area or exit */
    char name[64];
} crowd_count;

/* In the order of adding. With NULL for `counts`, these two give only the count. */
CROWD_API crowd_status crowd_list_counts(crowd_world *world, crowd_count *counts, size_t stride,
                                         uint32_t capacity, uint32_t *count);

/* Each exit that anyone has, may choose or has left by. Areas of one name are one exit. Each
 * polygon of an area with no name is one, named for its middle: "exit at (58.5, 15)". Allocates. */
CROWD_API crowd_status crowd_list_exits(crowd_world *world, crowd_count *counts, size_t stride,
                                        uint32_t capacity, uint32_t *count);

/* At most 63 bytes; "" takes the name away. Allocates. */
CROWD_API crowd_status crowd_name_area(crowd_world *world, crowd_area_id id, const char *name);

/* Of the people who have an exit, or a choice of them. */
typedef struct crowd_clearance {
    uint32_t size;      /* set to sizeof(crowd_clearance) before the call */
    uint32_t remaining; /* still there, the dead and the immobile included */
    uint64_t left;
    uint64_t to_come;  /* from sources; one that has no end counts as 1 */
    double clear_time; /* s at which the last left; CROWD_NEVER unless some have, and all have */
} crowd_clearance;

CROWD_API crowd_status crowd_get_clearance(crowd_world *world, crowd_clearance *clearance);

#endif
