/* The chances that blasts, shots and vehicles fell someone. */
#include "packs/civilians/civilians.h"

#define KM_PER_HOUR 3.6F /* in 1 m/s */
#define LETHAL_REACH 5   /* radii, beyond which the chance is too small to draw */
#define GRAZE 0.05F      /* m of overlap that are not yet a blow */

enum { ONE_BLOW_TICKS = 2 * CROWD_TICKS_PER_SECOND };

static dice dice_for_blow(const world *w, uint32_t slot)
{
    return dice_for(luck_of(w), w->agents.id[slot], civilians_of(w)->tallies.blows, DICE_HARM);
}

static void fell(world *w, uint32_t slot, bool is_fatal, uint32_t cause)
{
    civilians_calm(w, slot);
    if (is_fatal)
        body_kill(w, slot, cause);
    else
        body_injure(w, slot, 1, cause);
}

static bool harm_by_chance(world *w, uint32_t slot, float chance, uint32_t cause)
{
    dice d = dice_for_blow(w, slot);
    if (roll_share(&d) >= chance)
        return false;
    fell(w, slot, roll_share(&d) < civilians_of(w)->model.harm.dead, cause);
    return true;
}

void harm_by_explosion(world *w, vec3 centre, float lethal_radius)
{
    civilians_of(w)->tallies.blows++;
    float squared_radius = lethal_radius * lethal_radius;
    for (uint32_t index = 0; squared_radius > 0 && index < w->agents.indices_used; index++) {
        uint32_t slot = w->agents.slot_of_index[index];
        float squared = slot == NO_SLOT
                            ? INFINITY
                            : squared_distance_in_space(centre, w->agents.position[slot]);
        if (squared >= squared_radius * LETHAL_REACH * LETHAL_REACH ||
            !space_lets_spread(w->space, centre, w->agents.position[slot]))
            continue;
        harm_by_chance(w, slot, decay(squared / squared_radius), CROWD_HARM_BLAST);
        vec2 away = unit_or(subtract(flat(w->agents.position[slot]), flat(centre)), (vec2){0, 0});
        body_blow(w, slot,
                  scale(away, civilians_of(w)->model.harm.blast_impulse /
                                  max_f(squared / squared_radius, 1)));
    }
}

void harm_by_hit(world *w, uint32_t slot, uint32_t magnitude)
{
    civilians *c = civilians_of(w);
    c->tallies.blows++;
    bool is_car = is_vehicle(w, slot);
    if (harm_by_chance(w, slot, is_car ? c->model.harm.car_hit[magnitude] : 1,
                       CROWD_HARM_GUNFIRE) ||
        w->agents.health[slot] != CROWD_HEALTH_HEALTHY)
        return;
    vec3 p = w->agents.position[slot];
    scare_car(w, slot, at_height(subtract(flat(p), w->motion->facing[slot]), p.z), magnitude);
}

void harm_by_collision(world *w, uint32_t slot, float speed, vec2 way)
{
    civilians *c = civilians_of(w);
    if (c->struck_for[slot])
        return;
    c->struck_for[slot] = ONE_BLOW_TICKS;
    c->tallies.struck_until = w->tick + ONE_BLOW_TICKS;
    c->tallies.blows++;
    uint32_t step = 0;
    while (step + 1 < SPEED_STEPS && speed * KM_PER_HOUR > 10 * (float)(step + 1))
        step++;
    dice d = dice_for_blow(w, slot);
    float roll = roll_share(&d);
    float dead = is_vehicle(w, slot) ? 0 : c->model.harm.struck_dead[step];
    float immobile =
        is_vehicle(w, slot) ? c->model.harm.car_struck[step] : c->model.harm.struck_immobile[step];
    if (roll < dead + immobile)
        fell(w, slot, roll < dead, CROWD_HARM_VEHICLE);
    body_blow(w, slot, scale(way, speed * w->body.contact.mass));
    if (roll < dead + immobile && !is_vehicle(w, slot) &&
        w->agents.role[slot] != CROWD_ROLE_EXTERNAL)
        report_ramming(w, w->agents.position[slot]);
}

void harm_forget_blows(world *w)
{
    civilians *c = civilians_of(w);
    for (uint32_t slot = 0; w->tick < c->tallies.struck_until && slot < w->agents.count; slot++)
        c->struck_for[slot] = (uint8_t)(max_u(c->struck_for[slot], 1) - 1);
}

void harm_those_run_over(world *w, uint32_t vehicle)
{
    const agents *a = &w->agents;
    const grid *g = &w->space->grid;
    vec2 from = w->agents.previous[vehicle], to = flat(a->position[vehicle]),
         velocity = velocity_of(w, vehicle);
    /* A leap that its speed cannot account for is a teleport. */
    if (distance_between(from, to) == 0 ||
        distance_between(from, to) > length_of(velocity) * 0.5F + 0.1F)
        return;
    uint32_t rank;
    float nose = half_length_of(w, vehicle) - a->radius[vehicle];
    vec2 ahead = scale(w->motion->facing[vehicle],
                       copysignf(nose, dot(w->motion->facing[vehicle], velocity)));
    from = subtract(from, ahead);
    to = add(to, ahead);
    box swept = box_widened(box_of(from, to), a->radius[vehicle] + g->largest_radius);
    for (rank_walk walk = ranks_in(g, swept); next_rank(&walk, &rank);) {
        uint32_t slot = grid_slot(g, rank);
        vec2 closing = subtract(velocity, velocity_of(w, slot));
        if (a->role[slot] != CROWD_ROLE_EXTERNAL && slot != vehicle &&
            fabsf(g->z[rank] - a->position[vehicle].z) < STOREY_HEIGHT &&
            distance_to_segment(flat(a->position[slot]), from, to) <
                a->radius[vehicle] + a->radius[slot] - GRAZE)
            harm_by_collision(w, slot, length_of(closing), unit_or(closing, closing));
    }
}
