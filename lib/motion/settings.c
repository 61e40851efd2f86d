#include "motion/motion.h"

#include <string.h>

enum { LONGEST_LOOK_TICKS = 8 }; /* but for the dormant */

typedef struct setting {
    const char *key;
    size_t offset;
    float low, high;
} setting;

#define OF_AVOIDANCE(key, low, high)                                                               \
    {                                                                                              \
#key, offsetof(movement, avoidance.key), low, high                                         \
    }
#define OF_MOVEMENT(key, low, high)                                                                \
    {                                                                                              \
#key, offsetof(movement, key), low, high                                                   \
    }

static const setting settings[] = {
    OF_AVOIDANCE(range, 0.1F, MAX_LOOK_RANGE),
    OF_AVOIDANCE(foresight, 0, 10),
    OF_AVOIDANCE(horizon, 0.01F, 100),
    OF_AVOIDANCE(clearance, 0, 5),
    OF_AVOIDANCE(keep_right, -1, 1),
    OF_AVOIDANCE(brisk_speed, 0.01F, 100),
    OF_AVOIDANCE(heed_behind, 0, 1),
    OF_AVOIDANCE(shoulder_room, 0, 100),
    OF_AVOIDANCE(precedence, 0, 10),
    OF_AVOIDANCE(density_radius, 0.1F, MAX_LOOK_RANGE),
    OF_MOVEMENT(avoidance_interval, 0.05F, 0.2F),
    OF_MOVEMENT(longest_sleep, 0, 3600),
    OF_MOVEMENT(time_gap, 0.05F, 10),
    OF_MOVEMENT(creep_speed, 0, 10),
    OF_MOVEMENT(creep_density, 0.01F, 1000),
    OF_MOVEMENT(eagerness, 0, 1),
    OF_MOVEMENT(free_density, 0.01F, 100),
    OF_MOVEMENT(jam_density, 0.01F, 100),
    OF_MOVEMENT(danger_density, 0.01F, 1000),
    OF_MOVEMENT(swerve, 0, 100),
    OF_MOVEMENT(press, 0, 100),
    OF_MOVEMENT(personal_range, 0.01F, MAX_LOOK_RANGE),
    OF_MOVEMENT(company_range, 0.01F, MAX_LOOK_RANGE),
    OF_MOVEMENT(steering_time, 0.01F, 10),
    OF_MOVEMENT(widest_veer, 0, 100),
    OF_MOVEMENT(overtaking, 0, 100),
    OF_MOVEMENT(spreading, 0, 100),
    OF_MOVEMENT(shove_speed, 0, 10),
    OF_MOVEMENT(squeeze, 0.001F, 10),
    OF_MOVEMENT(wall_crowding, 0, 1.3F),
    OF_MOVEMENT(early_slowing, 0, 1),
    OF_MOVEMENT(hasty_density, 0, 10),
    OF_MOVEMENT(hasty_shove, 0, 10),
    OF_MOVEMENT(unhurried_density, 0, 0.9F),
    OF_MOVEMENT(unhurried_gap, 0, 10),
    OF_MOVEMENT(fear_haste, 0, 1),
    OF_MOVEMENT(panic_haste, 0, 1),
    OF_MOVEMENT(gap_noise, 0, 0.9F),
    OF_MOVEMENT(wander, 0, 2),
    OF_MOVEMENT(noise_time, 0.05F, 60),
    OF_MOVEMENT(lane_ahead, 0, 10),
    OF_MOVEMENT(lane_ahead_time, 0, 10),
    OF_MOVEMENT(post_clearance, 0, 2),
    OF_MOVEMENT(widest_lane, 0, 10),
    OF_MOVEMENT(lane_growth, 0, 100),
    OF_MOVEMENT(door_draw, 0, 1),
    OF_MOVEMENT(cornering, 0.1F, 100),
    OF_MOVEMENT(march_density, 0, 1000),
    OF_MOVEMENT(least_march, 0, 1e6F),
    OF_MOVEMENT(march_widening, 0, 100),
    OF_MOVEMENT(held_up_after, 0.05F, 3000),
    OF_MOVEMENT(round_berth, 0.1F, 2),
    OF_MOVEMENT(passing_room, 0, 2),
    OF_MOVEMENT(turn_time, 1, 600),
    OF_MOVEMENT(door_flow, 0.01F, 1000),
    OF_MOVEMENT(least_jam, 0, 10000),
    OF_MOVEMENT(blockage_wait, 0, 3000),
    OF_MOVEMENT(jam_memory, 1, 3600),
    OF_MOVEMENT(blockage_memory, 1, 1e5F),
    OF_MOVEMENT(safe_wait, 0, 1000),
    OF_MOVEMENT(queue_haste, 0, 1),
    OF_MOVEMENT(queue_reach, 1, 50),
    OF_MOVEMENT(follows_within, 0, 50),
    OF_MOVEMENT(fewest_followed, 1, 1000),
    OF_MOVEMENT(make_way, 0, 100),
    OF_MOVEMENT(return_speed, 0, 10),
    OF_MOVEMENT(limp, 0, 0.99F),
    OF_MOVEMENT(acceleration, 0.01F, 1000),
    OF_MOVEMENT(braking, 0.01F, 1000),
    OF_MOVEMENT(relaxation_time, 0.05F, 10),
    OF_MOVEMENT(turn_rate, 0.01F, 10),
    OF_MOVEMENT(arrival_time, 0.05F, 10),
    OF_MOVEMENT(arrival_distance, 0.01F, 100),
    OF_MOVEMENT(gathering_density, 0, 100),
    OF_MOVEMENT(patience, 0.05F, 1000),
    OF_MOVEMENT(blocked_after, 0.05F, 3000),
    OF_MOVEMENT(ease_speed, 0.01F, 100),
    OF_MOVEMENT(teleport_speed, 0.01F, 1000),
    OF_MOVEMENT(stair_up, 0.01F, 10),
    OF_MOVEMENT(stair_down, 0.01F, 10),
    OF_MOVEMENT(stair_room, 0, 1),
    OF_MOVEMENT(stair_grade, 0.01F, 10),
    OF_MOVEMENT(easy_descent, 0, 10),
    OF_MOVEMENT(link_reach, 0.3F, 5),
    OF_MOVEMENT(lift_waits, 0, 600),
    OF_MOVEMENT(wall_range, 0.01F, 2),
    OF_MOVEMENT(wall_press, 0, 100),
    OF_MOVEMENT(least_berth, 0, 10),
    OF_MOVEMENT(most_berth, 0, 10),
    OF_MOVEMENT(lane_density, 0, 1000),
    OF_MOVEMENT(exit_flow, 0.01F, 1000),
    OF_MOVEMENT(detour_aversion, 0, 1000),
    OF_MOVEMENT(route_budget, 1, 1e12F),
    OF_MOVEMENT(car_length, 1, 20),
    OF_MOVEMENT(turning_radius, 1, 50),
    OF_MOVEMENT(car_acceleration, 0.1F, 20),
    OF_MOVEMENT(car_braking, 0.1F, 8),
    OF_MOVEMENT(car_cornering, 0.1F, 20),
    OF_MOVEMENT(car_gap, 0.5F, 20),
    OF_MOVEMENT(car_patience, 1, 1000),
    OF_MOVEMENT(car_look_ahead, 1, 50),
    OF_MOVEMENT(car_look_ahead_time, 0, 5),
    OF_MOVEMENT(car_shunting_speed, 0.5F, 5),
    OF_MOVEMENT(car_swerve, 0, 2),
    OF_MOVEMENT(car_traffic_patience, 1, 100),
    OF_MOVEMENT(car_parking_speed, 0.5F, 10),
    OF_MOVEMENT(car_drawing_in, 0, 200),
    OF_MOVEMENT(car_from_kerb, 0, 2),
    OF_MOVEMENT(car_passing_gap, 0, 2),
    OF_MOVEMENT(car_person_margin, 0.05F, 1),
    OF_MOVEMENT(car_vehicle_margin, 0.05F, 1),
    OF_MOVEMENT(car_foresight, 0, 10),
    OF_MOVEMENT(car_turning_room, 0, 20),
    OF_MOVEMENT(car_overtaking_sight, 0, 500),
};

bool motion_declare(world *w)
{
    static const field fields[] = {MOTION_COLUMNS(COLUMN_FIELD)};
    w->motion = ARENA_NEW(&w->memory, motion, 1);
    return w->motion && world_declare(w, w->motion, fields, COUNT_OF(fields));
}

bool motion_configure(world *w, const json *given)
{
    error *e = error_of(w);
    motion *m = w->motion;
    const char *keys[COUNT_OF(settings) + 1] = {[COUNT_OF(settings)] = "driving_side"};
    for (uint32_t i = 0; i < COUNT_OF(settings); i++)
        keys[i] = settings[i].key;
    if (!json_has_only(e, given, NAME_LIST(keys)))
        return false;
    for (const setting *s = settings; s < settings + COUNT_OF(settings); s++) {
        float value = json_float(e, json_need(e, given, s->key), s->low, s->high, s->low);
        memcpy((char *)&m->model + s->offset, &value, sizeof value);
    }
    m->avoidance_ticks = ticks_in(m->model.avoidance_interval);
    m->haste_by_emotion[CROWD_EMOTION_FEAR] = m->model.fear_haste;
    m->haste_by_emotion[CROWD_EMOTION_PANIC] = m->model.panic_haste;
    m->noise_step = (uint32_t)(NOISE_STEPS * TICK_SECONDS / m->model.noise_time);
    m->sleep_ticks = ticks_in(m->model.longest_sleep);
    for (uint32_t detail = 0, ticks = m->avoidance_ticks; detail < DETAILS; detail++) {
        m->look_ticks[detail] = ticks;
        ticks *= 2 * ticks <= LONGEST_LOOK_TICKS || detail == CROWD_DETAIL_LEAST ? 2 : 1;
    }
    bool keeps_left = json_choice(e, json_need(e, given, "driving_side"), "driving_side",
                                  NAMES("right", "left"), 0);
    m->model.driving_side = keeps_left ? -1.0F : 1.0F;
    for (uint32_t i = 0; i < ROLE_COUNT; i++)
        m->inverse_mass_by_role[i] =
            w->roles[i].is_defined && !w->roles[i].is_vehicle ? 1 / w->roles[i].firmness : 0;
    m->make_way_urgency = name_number(&w->mind->urgency_names, "make_way");
    m->kernels = kernels_for(&w->handle->simd);
    return !failed(e);
}
