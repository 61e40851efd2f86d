/* The wheel and the pedals. Steering is pure pursuit (Coulter 1992), within the turning radius. */
#include "motion/driving.h"

#include <string.h>

#define HARDEST_BRAKING 8.0F /* m/s2 */

enum { BACKING_TICKS = 40, TOUCHING_TICKS = 30 };

static course course_off_road(const world *w, uint32_t slot, wish wanted, float look_ahead)
{
    const movement *model = &w->motion->model;
    const driving *car = driving_of(w, slot);
    vec2 p = flat(w->agents.position[slot]),
         way = wanted.speed > 0 ? wanted.way : w->motion->facing[slot];
    way = unit_or(add_scaled(way, left_of(way),
                             car->passing ? model->car_swerve * (float)car->passing_side : 0),
                  way);
    float onwards = clamp_f(wanted.remaining + model->car_length, look_ahead,
                            look_ahead + stopping_distance(model, car->speed));
    return (course){add_scaled(p, way, min_f(look_ahead, wanted.remaining + 1)),
                    add_scaled(p, way, onwards + 1),
                    min_f(wanted.speed, speed_to_slow_in(model, wanted.remaining, 0)), false};
}

/* Backs up with the wheel the other way, which turns it on towards its aim. */
static void start_backing(driving *car, float sharpest, float side)
{
    car->backing = BACKING_TICKS;
    car->touching = 0;
    car->curvature = side < 0 ? sharpest : -sharpest;
}

static void note_waiting(world *w, uint32_t slot, bool is_held_up)
{
    driving *car = driving_of(w, slot);
    car->waited =
        is_held_up ? (uint16_t)min_u(car->waited + w->motion->avoidance_ticks, UINT16_MAX) : 0;
    float patience =
        w->motion->model.car_patience * (1 + character_of(w, slot)) *
        (car->is_in_traffic || car->refused ? w->motion->model.car_traffic_patience : 1);
    if ((float)car->waited * TICK_SECONDS < patience)
        return;
    car->waited = 0;
    turn_back(w, slot);
    car->touching = TOUCHING_TICKS;
}

static void heed_stop_lines(const world *w, uint32_t slot, driving *car)
{
    const motion *m = w->motion;
    vec3 p = w->agents.position[slot];
    for (const stop_line *l = m->stop_lines; l < m->stop_lines + m->stop_line_count; l++) {
        vec2 across = subtract(flat(l->to), flat(l->from)),
             offset = subtract(flat(l->from), flat(p));
        float slant = cross(m->facing[slot], across);
        if (fabsf(slant) < length_of(across) / 2 || fabsf(p.z - l->from.z) >= STOREY_HEIGHT)
            continue;
        float share = cross(offset, m->facing[slot]) / slant;
        float to_line = cross(offset, across) / slant - m->model.car_length / 2;
        /* One that could not stop short of the crossing had better go on than stand on it. */
        if (share < 0 || share > 1 ||
            to_line - l->margin < car->speed * car->speed / (2 * HARDEST_BRAKING) ||
            to_line - l->margin > car->room)
            continue;
        car->room = to_line - l->margin - m->model.car_gap / 2;
        car->is_in_traffic = true;
    }
}

static void plan(world *w, uint32_t slot)
{
    const movement *model = &w->motion->model;
    driving *car = driving_of(w, slot);
    pilot driver;
    take_pilot(w, slot, &driver);
    steer(w, &driver);
    wish wanted = driver.wish;
    wanted.speed = driver.is_resting ? 0 : wanted.speed;
    car->is_parked = driver.is_resting;
    float look_ahead = max_f(model->car_look_ahead, model->car_look_ahead_time * car->speed);
    course c = w->space->roads ? course_on_roads(w, slot, wanted, look_ahead)
                               : course_off_road(w, slot, wanted, look_ahead);
    vec2 p = flat(w->agents.position[slot]), facing = w->motion->facing[slot];
    vec2 offset = subtract(c.aim, p);
    float sharpest = 1 / model->turning_radius, side = cross(facing, offset);
    float curvature = 2 * side / max_f(dot(offset, offset), 0.01F);
    bool is_behind = dot(facing, offset) < 0;
    bool is_too_sharp = is_behind || (!w->space->roads && fabsf(curvature) > 1.5F * sharpest);
    car->wanted_speed = 0;
    if (c.speed <= 0 && car->speed == 0)
        car->backing = 0;
    if (car->backing) {
        car->wanted_speed = -model->car_shunting_speed;
        return;
    }
    car->curvature =
        is_behind ? copysignf(sharpest, side) : clamp_f(curvature, -sharpest, sharpest);
    if (c.speed <= 0 && driver.is_resting)
        return;
    if (is_behind)
        c.aim = c.onwards = add_scaled(p, facing, model->car_look_ahead);
    car->room = free_run(w, slot, &c) - (is_behind ? 0.3F : model->car_gap);
    heed_stop_lines(w, slot, car);
    if (car->is_in_the_way && car->speed == 0 && car->waited % BACKING_TICKS > BACKING_TICKS / 2) {
        car->backing = BACKING_TICKS / 2;
        car->curvature = 0;
    }
    if (c.speed <= 0) {
        note_waiting(w, slot, true);
        return;
    }
    bool is_stuck = is_too_sharp && (c.is_hemmed_in || car->room < 0.1F || !is_behind);
    if (car->speed < model->car_shunting_speed + 0.5F &&
        (is_stuck || car->touching >= TOUCHING_TICKS)) {
        start_backing(car, sharpest, side);
        return;
    }
    float by_bend = sqrtf(model->car_cornering / max_f(fabsf(car->curvature), 1e-4F));
    car->wanted_speed = min_f(min_f(c.speed, is_too_sharp ? model->car_shunting_speed : by_bend),
                              speed_to_slow_in(model, car->room, 0));
    note_waiting(w, slot, car->speed < 0.2F);
}

static bool is_walled(world *w, uint32_t slot, crowd_segment now, crowd_segment next)
{
    near_walls near;
    if (!has_solids(w))
        return false;
    solids_near(w, slot, w->motion->model.car_length / 2 + 1, &near);
    for (uint32_t i = 0; i < near.count; i++)
        if (closes_in(now, next, near.segments[i], near.radii[i]))
            return true;
    return false;
}

static void roll(world *w, uint32_t slot)
{
    motion *m = w->motion;
    driving *car = driving_of(w, slot);
    tread *t = &m->tread[slot];
    float change = car->wanted_speed - car->speed;
    float most =
        (change * car->speed < 0 ? HARDEST_BRAKING : m->model.car_acceleration) * TICK_SECONDS;
    car->speed += clamp_f(change, -most, most);
    car->backing = (uint8_t)(max_u(car->backing, 1) - 1);
    car->passing = (uint8_t)(max_u(car->passing, 1) - 1);
    vec2 facing = m->facing[slot], stride = scale(facing, car->speed);
    float turn = car->speed * car->curvature * TICK_SECONDS;
    vec2 next = add_scaled(flat(w->agents.position[slot]), stride, TICK_SECONDS);
    crowd_segment hull =
        hull_at(w, slot, next, unit_or(add_scaled(facing, left_of(facing), turn), facing));
    m->advised_velocity[slot] = stride;
    if (w->agents.moved_by[slot] == CROWD_MOVED_BY_HOST) {
        t->turn = turn;
        return;
    }
    if (car->speed != 0 && (would_touch(w, slot, hull) || is_walled(w, slot, car->hull, hull))) {
        car->touching = car->speed > 0 ? (uint8_t)min_u(car->touching + 1U, TOUCHING_TICKS) : 0;
        car->speed = turn = 0;
        car->backing = 0;
        stride = (vec2){0, 0};
    } else {
        car->touching = car->speed > 0.5F ? 0 : car->touching;
        car->hull = hull;
    }
    t->stride = stride;
    m->drift[slot] = to_fixed2(stride, DRIFT_STEPS);
    t->turn = turn;
    use_up_clearance(w, slot, fabsf(car->speed) * TICK_SECONDS);
}

void vehicles_drive(world *w)
{
    motion *m = w->motion;
    const agents *a = &w->agents;
    if (w->space->roads)
        junctions_clear(w->space->roads);
    for (uint32_t i = 0; i < m->vehicles.count; i++) {
        uint32_t slot = slot_in_key(m->vehicles.keys[i]);
        driving_of(w, slot)->hull = hull_at(w, slot, flat(a->position[slot]), m->facing[slot]);
        driving_of(w, slot)->z = a->position[slot].z;
        junction_hear_from(w, slot);
    }
    /* By slot, so that which of two goes first does not depend on the way that they face. */
    for (uint32_t slot = 0; slot < a->count; slot++) {
        if (!is_vehicle(w, slot))
            continue;
        driving *car = driving_of(w, slot);
        if (!can_walk(a, slot))
            *car = (driving){.hull = car->hull, .z = car->z, .speed = car->speed};
        else if (is_turn_of(w, slot, m->avoidance_ticks))
            plan(w, slot);
        roll(w, slot);
        mark_those_beside(w, slot);
    }
}
