/* The settings of the movement model, and what it keeps of each walker. */
#ifndef MOTION_MODEL_H
#define MOTION_MODEL_H

#include "base/maths.h"

enum { MAX_LOOK_RANGE = 5, MOST_FORESIGHT = 3 }; /* m */

typedef struct avoidance {
    float range, foresight;
    float horizon, clearance, keep_right, brisk_speed;
    float heed_behind;
    float shoulder_room, precedence;
    float density_radius;
} avoidance;

/* The model's "movement"; its JSON says what each means. */
typedef struct movement {
    avoidance avoidance;
    float avoidance_interval, longest_sleep;
    float time_gap, creep_speed, creep_density, eagerness;
    float free_density, jam_density, danger_density;
    float swerve, press, personal_range, company_range, steering_time, widest_veer;
    float shove_speed, squeeze, overtaking, spreading;
    float wall_crowding, early_slowing;
    float gap_noise, wander, noise_time;
    float hasty_density, hasty_shove, unhurried_density, unhurried_gap;
    float fear_haste, panic_haste;
    float lane_ahead, lane_ahead_time, post_clearance, widest_lane, lane_growth, door_draw;
    float cornering, march_density, least_march, march_widening;
    float held_up_after, round_berth, passing_room, turn_time;
    float door_flow, least_jam, blockage_wait, jam_memory, blockage_memory, safe_wait;
    float queue_haste, queue_reach, follows_within, fewest_followed;
    float make_way, return_speed, limp;
    float acceleration, braking, relaxation_time, turn_rate, arrival_time, arrival_distance;
    float gathering_density, patience, blocked_after;
    float ease_speed, teleport_speed;
    float stair_up, stair_down, stair_room, stair_grade, easy_descent, link_reach, lift_waits;
    float wall_range, wall_press, least_berth, most_berth, lane_density;
    float route_budget, exit_flow, detour_aversion;
    float car_length, turning_radius, car_acceleration, car_braking, car_cornering;
    float car_gap, car_patience, driving_side;
    float car_look_ahead, car_look_ahead_time, car_shunting_speed, car_swerve, car_traffic_patience,
        car_parking_speed, car_drawing_in, car_from_kerb, car_passing_gap, car_person_margin,
        car_vehicle_margin, car_foresight, car_turning_room, car_overtaking_sight;
} movement;

enum { VEER_STEPS = 4096, GAIN_STEPS = 16384, DRIFT_STEPS = 512, NOISE_STEPS = 1024 };

/* How an agent stands. */
enum {
    BEARING_IS_BRACED = 1,  /* only a push beyond its strength moves it */
    BEARING_IS_IN_STEP = 2, /* it neither goes round those in its way, nor gives way to them */
    BEARING_IS_BESIDE_CAR = 4,
    BEARING_IS_DISPLACED = 8,
    BEARING_IS_IN_DANGER = 16,
    BEARING_IS_PAST_CAP = 32, /* the one at its exit */
    BEARING_IS_HELD = 64,     /* by someone who is bringing it along */
    BEARING_IS_RIDING = 128
};

/* What someone does who cannot just walk on. Most keep the place that they make for in the gait's
 * `anchor`, and count its `lingered` from when they began. */
enum {
    TACTIC_NONE,
    TACTIC_GOING_ROUND,
    TACTIC_GIVING_WAY,
    TACTIC_INSISTING, /* has had to give way, and now has the right of it */
    TACTIC_QUEUING,
    TACTIC_AT_GATE,
    TACTIC_BAFFLED, /* has lately found no way round */
    TACTIC_KIND = 7,

    TACTIC_IS_TO_LEFT = 8,
    TACTIC_IS_LAST_RESORT = 16, /* the other side has proved shut */
    TACTIC_SEES_JAM = 32,       /* these two ask for a review */
    TACTIC_IS_HELD_UP = 64
};

/* What a body does in each tick. It is kept apart from the gait, which most ticks need not read. */
typedef struct tread {
    vec2 stride; /* its own velocity, before others push it */
    float turn;  /* of the body in each tick, as a slope */
    float climb; /* metres up per metre along */
} tread;

/* How an agent is walking. Steering sets it, a few times a second. */
typedef struct gait {
    vec2 anchor;       /* where it stood before it made way or, walking, lately was */
    fixed veer;        /* to the left of its way, as a slope */
    fixed gained;      /* m along its way since `stalled` was reset */
    uint16_t lingered; /* ticks of walking without leaving the anchor's neighbourhood */
    uint16_t stalled;  /* ticks */
} gait;

#endif
