/* What a snapshot holds of each body. */
#include "motion/motion.h"

const kept_member kept_gait[] = {
    KEPT(gait, 1, anchor),  KEPT(gait, 2, veer),     CACHED(gait, 3, clearance),
    KEPT(gait, 4, gained),  KEPT(gait, 5, lingered), KEPT(gait, 6, stalled),
    KEPT(gait, 7, unmoved), KEPT(gait, 8, flags),    {0},
};

const kept_member kept_tread[] = {
    KEPT(tread, 1, stride),
    KEPT(tread, 2, turn),
    KEPT(tread, 3, climb),
    {0},
};

const kept_member kept_route[] = {
    KEPT(route, 1, points),   KEPT(route, 2, asked_for),
    KEPT(route, 3, asked_at), KEPT(route, 4, count),
    KEPT(route, 5, next),     KEPT(route, 6, flags),
    KEPT(route, 7, attempts), {0},
};

/* Another release may number lanes and junctions otherwise, so there a car looks for them anew. */
const kept_member kept_driving[] = {
    KEPT(driving, 1, hull),
    KEPT(driving, 2, speed),
    KEPT(driving, 3, wanted_speed),
    KEPT(driving, 4, curvature),
    KEPT(driving, 5, room),
    KEPT(driving, 6, waited),
    KEPT(driving, 7, backing),
    KEPT(driving, 8, passing),
    KEPT(driving, 9, touching),
    KEPT(driving, 10, passing_side),
    KEPT(driving, 11, is_parked),
    KEPT(driving, 12, is_in_traffic),
    KEPT(driving, 13, is_turning_round),
    KEPT(driving, 14, is_in_the_way),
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
    {0},
};
