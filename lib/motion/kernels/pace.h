/* From what a batch has seen to how each of it walks; docs/walking.md gives the equations. */
#ifndef MOTION_KERNELS_PACE_H
#define MOTION_KERNELS_PACE_H

#include "motion/kernels/look.h"

#define A_FEW 0.3F /* people per m2 */

static void set_courses(batch *p)
{
    for (uint32_t at = 0; at < p->count; at += LANES) {
        lanes veer = v_load(p->veer + at);
        v2_store(p->course_x + at, p->course_y + at,
                 v2_scale(v2_veered(v2_load(p->way_x + at, p->way_y + at), veer),
                          v_div(v_all(1.0F), v_sqrt(v_add(v_all(1.0F), v_mul(veer, veer))))));
    }
}

static inline lanes times(lanes a, float factor)
{
    return v_mul(a, v_all(factor));
}

/* People per m2 for each of the weighted count; the weights integrate to half the disc's area. */
static inline float density_of_one(const movement *model)
{
    return 2 / (PI_F * model->avoidance.density_radius * model->avoidance.density_radius);
}

/* Smooth noise that needs no memory: a line from one draw to the next. Each draw is two numbers. */
static void draw_noise(batch *p, uint32_t luck, uint32_t steps_gone)
{
    for (size_t at = 0; at < BATCH; at++) {
        uint32_t key = (p->id[at] + luck * 0x632be5abU) * 0x9e3779b1U;
        uint32_t steps = steps_gone + (key >> 16);
        for (uint32_t end = 0; end < 2; end++) {
            uint32_t bits = (key ^ (steps / NOISE_STEPS + end) * 0x85ebca6bU);
            bits = (bits ^ bits >> 15) * 0xc2b2ae35U;
            p->gap_noise[end][at] = (float)(int32_t)(bits >> 24);
            p->veer_noise[end][at] = (float)(int32_t)(bits >> 16 & 255);
        }
        p->noise_share[at] = (float)(int32_t)(steps % NOISE_STEPS);
    }
}

/* From -1 to 1. */
static inline lanes noise_at(const batch *p, const batch_column draws[2], uint32_t at)
{
    lanes last = v_load(draws[0] + at),
          share = times(v_load(p->noise_share + at), 1.0F / NOISE_STEPS);
    return v_sub(times(v_add(last, v_mul(v_sub(v_load(draws[1] + at), last), share)), 2.0F / 255),
                 v_all(1.0F));
}

/* 1 at the ordinary haste, and changed by these shares at none and at the greatest. */
static inline lanes by_haste(const batch *p, uint32_t at, float at_none, float at_most)
{
    lanes off = v_sub(times(v_load(p->haste + at), 2), v_all(1.0F));
    return v_add(v_all(1.0F),
                 v_mul(off, v_choose(v_less(off, v_all(0.0F)), v_all(-at_none), v_all(at_most))));
}

static inline lanes felt_density(const batch *p, uint32_t at, const movement *model)
{
    /* Only the half ahead counts, weighted by how squarely ahead; that is 1 / pi of the whole. */
    lanes room = v_mul(v_sub(v_all(1.0F), times(v_sub(v_all(1.0F), v_load(p->open_share + at)),
                                                model->wall_crowding)),
                       by_haste(p, at, -model->unhurried_density, model->hasty_density));
    return v_div(times(v_load(p->crowding_ahead + at), PI_F * density_of_one(model)), room);
}

static inline lanes speed_by_density(lanes density, const movement *model)
{
    lanes area = v_div(v_all(1.0F), v_max(density, v_all(0.01F)));
    return times(above_zero(v_sub(area, v_all(1 / model->jam_density))),
                 model->avoidance.brisk_speed /
                     max_f(1 / model->free_density - 1 / model->jam_density, 1e-6F));
}

static inline lanes speed_by_headway(const batch *p, uint32_t at, const movement *model)
{
    /* Personal distance gives way as patience runs out. */
    lanes kept_clear = v_mul(v_load(p->personal_distance + at),
                             v_fade(v_load(p->stalled + at), v_all(1 / model->blocked_after)));
    lanes gap = v_mul(times(by_haste(p, at, model->unhurried_gap, 0), model->time_gap),
                      v_add(v_all(1.0F), times(noise_at(p, p->gap_noise, at), model->gap_noise)));
    return v_div(above_zero(v_sub(v_load(p->headway + at), kept_clear)), gap);
}

static inline lanes wished_speed(const batch *p, uint32_t at, const movement *model)
{
    return v_min(v_load(p->speed + at), times(v_load(p->remaining + at), 1 / model->arrival_time));
}

/* Two streams that wait for each other wait for ever, so people shoulder past those oncoming. They
 * let up as they are squeezed, but less so the longer they have waited. */
static inline lanes shove(const batch *p, uint32_t at, const movement *model)
{
    lanes borne = times(v_add(v_all(1.0F), times(v_load(p->stalled + at), 1 / model->patience)),
                        model->squeeze);
    lanes speed = times(by_haste(p, at, 0, model->hasty_shove), model->shove_speed);
    return v_mul(v_mul(v_min(v_load(p->oncoming + at), v_all(1.0F)), speed),
                 above_zero(v_add(v_all(1.0F), v_div(v_load(p->tightest + at), borne))));
}

static inline lanes wanted_veer(const batch *p, uint32_t at, lanes speed_to_gain,
                                const movement *model)
{
    lanes2 push =
        v2_add_scaled(v2_scale(v2_load(p->swerve_x + at, p->swerve_y + at), v_all(model->swerve)),
                      v2_load(p->press_x + at, p->press_y + at), v_all(model->press));
    lanes veer = v_add(v2_cross(v2_load(p->way_x + at, p->way_y + at), push), v_load(p->lean + at));

    /* Alone, or side by side, people keep a straight line. */
    veer = v_add(veer, v_mul(times(noise_at(p, p->veer_noise, at), model->wander),
                             v_clamp(v_sub(v_load(p->crowding_ahead + at), v_all(A_FEW)), 0, 1)));

    /* In a throng people make for its thinner side, or all would queue for the inside of a bend. */
    lanes thronged =
        v_clamp(v_sub(times(v_load(p->density + at), 1 / model->free_density), v_all(0.5F)), 0, 1);
    veer = v_sub(veer, v_mul(times(thronged, model->spreading), v_load(p->crowding_left + at)));

    /* Out from behind whoever is in the way, by as much as there is speed to gain. */
    lanes side = v_clamp(v_add(v_load(p->blocker_side + at), v_all(model->avoidance.keep_right)),
                         -SIDE_DECIDED, SIDE_DECIDED);
    lanes gain = v_div(speed_to_gain, v_max(v_load(p->speed + at), v_all(TINY)));
    return v_sub(veer, times(v_mul(side, gain), model->overtaking / SIDE_DECIDED));
}

static void set_paces(batch *p, const movement *given)
{
    const movement model = *given; /* so that its quotients are known not to change */
    for (uint32_t at = 0; at < p->count; at += LANES) {
        v_store(p->density + at,
                times(v_add(v_load(p->crowding + at), v_all(1.0F)), density_of_one(&model)));
        lanes by_headway = speed_by_headway(p, at, &model);
        lanes felt = felt_density(p, at, &model), by_density = speed_by_density(felt, &model);
        /* One person ahead is no reason to slow down, but a few are, for those who walk briskly. */
        lanes slowing = v_clamp(times(v_sub(felt, v_all(A_FEW)), model.early_slowing), 0, 0.5F);
        lanes wished = wished_speed(p, at, &model);
        lanes most = v_min(wished, v_mul(v_max(wished, v_all(model.avoidance.brisk_speed)),
                                         v_sub(v_all(1.0F), slowing)));
        /* Or a long wait would pack any crowd solid. */
        lanes creep = v_where(v_less(felt, v_all(model.creep_density)), v_all(model.creep_speed));
        lanes least = v_add(creep, shove(p, at, &model));
        v_store(p->pace + at, v_min(v_max(v_min(by_headway, by_density), least), most));

        /* Close to the goal there is no way round. */
        lanes widest =
            v_mul(v_load(p->widest_veer + at), v_min(v_load(p->remaining + at), v_all(1.0F)));
        lanes wanted = wanted_veer(
            p, at, above_zero(v_sub(v_min(by_density, v_load(p->speed + at)), by_headway)), &model);
        wanted = v_min(v_max(wanted, v_sub(v_all(0.0F), widest)), widest);
        /* Any more at one look, and courses swing from side to side. */
        lanes share = v_min(times(v_load(p->interval + at), 1 / model.steering_time), v_all(0.5F));
        lanes veer = v_load(p->veer + at);
        veer = v_add(veer, v_mul(v_sub(wanted, veer), share));
        lane_mask is_walking = v_less(v_all(0.0F), v_load(p->speed + at));
        v_store(p->veer + at, v_where(v_both(is_walking, v_less(v_all(TINY), v_abs(veer))), veer));
    }
}

/* Covers half of what is left before it next looks, and stops once that is too little to see. */
static inline lanes turn_towards(const batch *p, uint32_t at, lanes2 direction, float turn_rate)
{
    lanes2 facing = v2_load(p->facing_x + at, p->facing_y + at);
    lanes along = v2_dot(facing, direction), across = v2_cross(facing, direction);
    lanes about = v_choose(v_less(across, v_all(0.0F)), v_all(-1e3F), v_all(1e3F));
    lanes off =
        v_choose(v_less(along, v_all(0.0F)), about, v_div(across, v_max(along, v_all(1e-3F))));
    lanes turn = v_div(times(off, TICK_SECONDS / 2), v_load(p->interval + at));
    return v_where(v_less(v_all(0.01F), v_abs(off)),
                   v_clamp(turn, -turn_rate * TICK_SECONDS, turn_rate * TICK_SECONDS));
}

static void advise(batch *p, const movement *given)
{
    const movement model = *given;
    for (uint32_t at = 0; at < p->count; at += LANES) {
        lanes2 advised =
            v2_scale(v2_load(p->course_x + at, p->course_y + at), v_load(p->pace + at));
        v2_store(p->advised_x + at, p->advised_y + at, advised);
        lanes2 wished =
            v2_scale(v2_load(p->way_x + at, p->way_y + at), wished_speed(p, at, &model));
        lanes2 drift = v2_add_scaled(advised, v2_sub(wished, advised), v_all(model.eagerness));
        drift = v2_choose(v_less(v_all(0.0F), v_load(p->speed + at)), drift, v2_all(0, 0));
        v2_store(p->drift_x + at, p->drift_y + at, drift);
        lanes2 regard = v2_choose(v_less(v_all(0.0F), v_load(p->follows_drift + at)), drift,
                                  v2_load(p->regard_x + at, p->regard_y + at));
        v_store(p->turn + at, turn_towards(p, at, regard, model.turn_rate));
    }
    for (size_t at = 0; at < BATCH; at++) {
        p->kept_drift[at].x = to_fixed(p->drift_x[at], DRIFT_STEPS);
        p->kept_drift[at].y = to_fixed(p->drift_y[at], DRIFT_STEPS);
        p->kept_veer[at] = to_fixed(p->veer[at], VEER_STEPS);
    }
}

#endif
