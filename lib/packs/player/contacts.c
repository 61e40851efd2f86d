/* Noticing that a player has bumped someone, stands in their way, or is driving at them. */
#include "packs/player/player.h"

#define TOUCHING 0.03F  /* m between bodies */
#define IN_THE_WAY 0.6F /* likewise */
#define AHEAD 0.5F      /* as a cosine */
#define NEAR_MISS 0.3F  /* m beside a vehicle */

static void notice_contact(world *w, uint32_t player, uint32_t slot)
{
    const agents *a = &w->agents;
    const player_settings *model = &players_of(w)->model;
    vec2 offset = subtract(flat(a->position[slot]), flat(a->position[player]));
    vec2 way = unit_or(offset, w->motion->facing[player]);
    float gap = length_of(offset) - a->radius[slot] - a->radius[player];
    float closing = dot(velocity_of(w, player), way);
    if (gap < TOUCHING && closing > model->bump_speed) {
        provoke(w, slot, player,
                closing > model->shove_speed ? CROWD_PROVOCATION_SHOVE : CROWD_PROVOCATION_BUMP);
    } else if (gap < IN_THE_WAY &&
               w->motion->gait[slot].stalled >= ticks_in(model->obstructed_after)) {
        vec3 next = waypoint_of(w, slot);
        if (is_somewhere(next) &&
            dot(unit_or(subtract(flat(a->position[slot]), flat(next)), way), way) > AHEAD)
            provoke(w, slot, player, CROWD_PROVOCATION_OBSTRUCT);
    }
}

static void notice_near_miss(world *w, uint32_t vehicle, uint32_t slot)
{
    const agents *a = &w->agents;
    vec2 velocity = velocity_of(w, vehicle), way = unit_or(velocity, velocity);
    vec2 offset = subtract(flat(a->position[slot]), flat(a->position[vehicle]));
    float ahead = dot(offset, way);
    float seconds = max_f(ahead - half_length_of(w, vehicle), 0) / length_of(velocity);
    /* Whoever is getting out of its way in good time has no quarrel with it. */
    vec2 by_then = add_scaled(offset, velocity_of(w, slot), seconds);
    if (ahead > 0 && seconds < players_of(w)->model.vehicle_warning &&
        fabsf(cross(way, by_then)) < a->radius[vehicle] + a->radius[slot] + NEAR_MISS)
        provoke(w, slot, vehicle, CROWD_PROVOCATION_DRIVE_AT);
}

static void notice_round(world *w, uint32_t player)
{
    const agents *a = &w->agents;
    const player_settings *model = &players_of(w)->model;
    vec3 p = a->position[player];
    vec2 velocity = velocity_of(w, player);
    bool drives = half_length_of(w, player) > WIDEST_PERSON;
    if (drives && length_of(velocity) < model->vehicle_speed)
        return;
    box reach = box_widened(
        box_of(flat(p), add_scaled(flat(p), velocity, drives ? model->vehicle_warning : 0)),
        half_length_of(w, player) + IN_THE_WAY);
    uint32_t rank;
    for (rank_walk walk = bodies_near(w, reach); next_rank(&walk, &rank);) {
        uint32_t slot = grid_slot(&w->space->grid, rank);
        if (slot != player && fabsf(a->position[slot].z - p.z) < STOREY_HEIGHT)
            (drives ? notice_near_miss : notice_contact)(w, player, slot);
    }
}

void contacts_notice(world *w)
{
    const agents *a = &w->agents;
    /* That field is another pack's, which a build may lack. */
    const column *marked = columns_find(&w->columns, CROWD_FIELD_PLAYER);
    part_set wanted =
        part_bit(&w->parts,
                 marked && holders_of(&w->parts, marked->field.part) ? marked->field.part : 0) |
        part_bit(&w->parts, a->count_by_role[CROWD_ROLE_EXTERNAL] ? PART_HOSTED : 0);
    for (uint32_t slot = 0; wanted && slot < a->count; slot++)
        if ((w->parts.held[slot] & wanted) &&
            (a->role[slot] == CROWD_ROLE_EXTERNAL || (marked && *column_at(w, marked, slot))))
            notice_round(w, slot);
}
