/* What a snapshot holds of each body. */
#include "motion/motion.h"

const saved_member saved_gait[] = {
    SAVED_POINT(gait, 1, anchor), SAVED(gait, 6, stalled),   SAVED(gait, 9, veer),
    SAVED(gait, 10, gained),      SAVED(gait, 11, lingered), {0},
};

const saved_member saved_tread[] = {
    SAVED(tread, 1, stride),
    SAVED(tread, 2, turn),
    SAVED(tread, 3, climb),
    {0},
};

const saved_member saved_route[] = {
    SAVED_POINTS(route, 1, points, POINTS_EVERY(3, CROWD_PATH_POINTS)),
    SAVED_POINT(route, 2, asked_for),
    SAVED(route, 3, asked_at),
    SAVED(route, 4, count),
    SAVED(route, 5, next),
    SAVED(route, 6, flags),
    SAVED(route, 7, attempts),
    SAVED(route, 8, conveyor),
    SAVED(route, 9, links),
    SAVED(route, 10, post),
    {0},
};

const saved_member saved_ride[] = {
    SAVED_POINT(ride, 1, from), SAVED_POINT(ride, 2, to), SAVED(ride, 3, started),
    SAVED(ride, 4, ticks),      SAVED(ride, 5, conveyor), {0},
};

const saved_member saved_hindrances[] = {
    SAVED_POINT(hindrances, 1, each[0]),
    SAVED_POINT(hindrances, 2, each[1]),
    SAVED_POINT(hindrances, 3, each[2]),
    SAVED(hindrances, 4, next_look),
    {0},
};

const saved_member saved_ticket[] = {
    SAVED(ticket, 1, queue),
    SAVED(ticket, 2, place),
    SAVED(ticket, 3, until),
    {0},
};

/* Another release may number lanes and junctions otherwise, so there a car looks for them anew. */
const saved_member saved_driving[] = {
    SAVED_POINTS(driving, 1, hull, POINTS_EVERY(2, 2)),
    SAVED(driving, 2, speed),
    SAVED(driving, 3, wanted_speed),
    SAVED(driving, 4, curvature),
    SAVED(driving, 5, room),
    SAVED(driving, 6, waited),
    SAVED(driving, 7, backing),
    SAVED(driving, 8, passing),
    SAVED(driving, 9, touching),
    SAVED(driving, 10, passing_side),
    SAVED(driving, 11, is_parked),
    SAVED(driving, 12, is_in_traffic),
    SAVED(driving, 13, is_turning_round),
    SAVED(driving, 14, is_in_the_way),
    CACHED(driving, 15, target),
    CACHED(driving, 16, target_stretch),
    CACHED(driving, 17, target_junction),
    CACHED(driving, 18, lane),
    CACHED(driving, 19, next_lane),
    CACHED(driving, 20, claim),
    CACHED(driving, 21, refused),
    CACHED(driving, 22, is_on_lane),
    CACHED(driving, 23, is_on_closed_lane),
    CACHED(driving, 24, has_target),
    CACHED(driving, 25, has_claim),
    CACHED(driving, 26, z),
    {0},
};
