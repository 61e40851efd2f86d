/* The fields that are worked out when they are asked for. */
#include "sim/fields.h"

/* After a tick that was ended early it is negative, and the last step is run backwards. */
static float share_of_tick(const world *w)
{
    return clamp_f((float)w->leftover_ticks, -1, 1);
}

static value drawn_position(const world *w, uint32_t slot)
{
    vec3 from = last_position_of(w, slot), to = w->agents.position[slot];
    float share = share_of_tick(w);
    if (w->agents.moved_by[slot] == CROWD_MOVED_BY_HOST)
        return (value){.vec3 = to};
    return (value){.vec3 = part_way(from, to, share)};
}

static value velocity(const world *w, uint32_t slot)
{
    return (value){.vec2 = velocity_of(w, slot)};
}

static value tree_number(const world *w, uint32_t slot)
{
    return (value){.u32 = w->mind->tree[slot]};
}

static value heading(const world *w, uint32_t slot)
{
    return (value){.f32 = angle_of(w->motion->facing[slot])};
}

static value drawn_heading(const world *w, uint32_t slot)
{
    vec2 facing = w->motion->facing[slot];
    float undone = w->motion->tread[slot].turn * (share_of_tick(w) - 1);
    return (value){.f32 = angle_of(add_scaled(facing, left_of(facing), undone))};
}

static value waypoint(const world *w, uint32_t slot)
{
    return (value){.vec3 = waypoint_of(w, slot)};
}

static value activity(const world *w, uint32_t slot)
{
    return (value){.u8 = (uint8_t)activity_shown(w, slot)};
}

static value delay(const world *w, uint32_t slot)
{
    return (value){.f32 =
                       (float)seconds_of(max_u(errand_of(w, slot)->starts_at, w->tick) - w->tick)};
}

static value pressure(const world *w, uint32_t slot)
{
    return (value){.f32 = pressure_of(&w->agents, slot)};
}

static value posture(const world *w, uint32_t slot)
{
    return (value){.u8 = (uint8_t)posture_of(&w->agents, slot)};
}

static value gait_now(const world *w, uint32_t slot)
{
    return (value){.u8 = (uint8_t)gait_of(w, slot)};
}

static value gait_phase(const world *w, uint32_t slot)
{
    float phase = (float)(w->motion->legs[slot] % PHASE_STEPS) / PHASE_STEPS;
    /* The legs of the dormant do not move in every tick, so they would seem to swing back. */
    if (gait_of(w, slot) && w->agents.detail[slot] != CROWD_DETAIL_DORMANT)
        phase += (share_of_tick(w) - 1) * phase_in_tick(w, length_of(velocity_of(w, slot)));
    return (value){.f32 = phase - floorf(phase)};
}

static value stride(const world *w, uint32_t slot)
{
    return (value){.f32 = stride_at(w, length_of(velocity_of(w, slot)))};
}

static value turn_rate(const world *w, uint32_t slot)
{
    return (value){.f32 = w->motion->tread[slot].turn * CROWD_TICKS_PER_SECOND};
}

static value looking_at(const world *w, uint32_t slot)
{
    vec3 point = {CROWD_NOWHERE, 0, 0};
    if (!is_alive(w, slot) || is_vehicle(w, slot))
        return (value){.vec3 = point};
    /* The last pack has the last word. */
    EACH_PACK (link, w->mind)
        if (link->pack->turn_head)
            link->pack->turn_head(w, slot, &point);
    if (is_somewhere(point))
        return (value){.vec3 = point};
    const kept_intent *in = &w->mind->intent[slot];
    uint32_t other = in->kind == INTENT_TO_AGENT && !(in->flags & INTENT_KEEPS_STATION)
                         ? agents_slot(&w->agents, in->subject)
                         : NO_SLOT;
    danger recalled = danger_recalled(w, slot);
    return (value){.vec3 = other != NO_SLOT ? w->agents.position[other]
                           : recalled.radius > 0 && in->kind < INTENT_AWAY && !is_afraid(w, slot)
                               ? at_height(recalled.place, w->agents.position[slot].z)
                               : waypoint_of(w, slot)};
}

/* What lies right behind is given up on, or the head would swing from one shoulder to the other. */
static value head_turn(const world *w, uint32_t slot)
{
    vec3 point = looking_at(w, slot).vec3;
    vec2 offset = subtract(flat(point), flat(w->agents.position[slot])),
         facing = w->motion->facing[slot];
    if (!is_somewhere(point) || length_of(offset) < w->agents.radius[slot])
        return (value){.f32 = 0};
    float angle = angle_of((vec2){dot(facing, offset), cross(facing, offset)});
    float most = min_f(w->mind->animation.neck, 2 * (PI_F - fabsf(angle)));
    return (value){.f32 = clamp_f(angle, -most, most)};
}

static value clip(const world *w, uint32_t slot)
{
    return (value){.u8 = (uint8_t)clip_playing(w, slot)};
}

static value clip_length(const world *w, uint32_t slot)
{
    return (value){.f32 = (float)seconds_of(
                       clip_playing(w, slot) ? w->mind->shown[slot].clip_length * CLIP_TICKS : 0)};
}

static value clip_time(const world *w, uint32_t slot)
{
    float ticks =
        (float)(uint16_t)(w->tick - w->mind->shown[slot].clip_start) + share_of_tick(w) - 1;
    return (value){.f32 = clamp_f(ticks * TICK_SECONDS, 0, clip_length(w, slot).f32)};
}

static value voice(const world *w, uint32_t slot)
{
    return (value){.u8 = (uint8_t)voice_of(w, slot)};
}

#define DERIVED(derive, c_type, ...)                                                               \
    {                                                                                              \
        {__VA_ARGS__, .name = #derive, .size = sizeof(c_type)}, derive                             \
    }

const derived_field derived_fields[] = {
    {{CROWD_FIELD_TREE, CROWD_TYPE_U32, WRITABLE, .names = CROWD_NAMES_TREE, .name = "tree",
      .size = sizeof(uint32_t)},
     tree_number},
    DERIVED(velocity, vec2, CROWD_FIELD_VELOCITY, CROWD_TYPE_VEC2, 0, "m/s"),
    DERIVED(drawn_position, vec3, CROWD_FIELD_DRAWN_POSITION, CROWD_TYPE_VEC3, 0, "m"),
    DERIVED(heading, float, CROWD_FIELD_HEADING, CROWD_TYPE_F32, WRITABLE, "rad", 0, -1e6F, 1e6F,
            IN_DEF(heading)),
    DERIVED(drawn_heading, float, CROWD_FIELD_DRAWN_HEADING, CROWD_TYPE_F32, 0, "rad"),
    DERIVED(delay, float, CROWD_FIELD_DELAY, CROWD_TYPE_F32, WRITABLE, "s", 0, 0, MAX_DELAY,
            IN_DEF(delay)),
    DERIVED(waypoint, vec3, CROWD_FIELD_WAYPOINT, CROWD_TYPE_VEC3, OPTIONAL, "m"),
    DERIVED(activity, uint8_t, CROWD_FIELD_ACTIVITY, CROWD_TYPE_U8, 0, NULL, CROWD_NAMES_ACTIVITY),
    DERIVED(pressure, float, CROWD_FIELD_PRESSURE, CROWD_TYPE_F32, 0, "N"),
    DERIVED(posture, uint8_t, CROWD_FIELD_POSTURE, CROWD_TYPE_U8, 0, NULL, CROWD_NAMES_POSTURE),
    {{CROWD_FIELD_GAIT, CROWD_TYPE_U8, .names = CROWD_NAMES_GAIT, .name = "gait", .size = 1},
     gait_now},
    DERIVED(gait_phase, float, CROWD_FIELD_GAIT_PHASE, CROWD_TYPE_F32, 0),
    DERIVED(stride, float, CROWD_FIELD_STRIDE, CROWD_TYPE_F32, 0, "m"),
    DERIVED(turn_rate, float, CROWD_FIELD_TURN_RATE, CROWD_TYPE_F32, 0, "rad/s"),
    DERIVED(looking_at, vec3, CROWD_FIELD_LOOKING_AT, CROWD_TYPE_VEC3, OPTIONAL, "m"),
    DERIVED(head_turn, float, CROWD_FIELD_HEAD_TURN, CROWD_TYPE_F32, 0, "rad"),
    DERIVED(clip, uint8_t, CROWD_FIELD_CLIP, CROWD_TYPE_U8, WRITABLE | NOT_IN_CROWD, NULL,
            CROWD_NAMES_CLIP),
    DERIVED(clip_time, float, CROWD_FIELD_CLIP_TIME, CROWD_TYPE_F32, 0, "s"),
    DERIVED(clip_length, float, CROWD_FIELD_CLIP_LENGTH, CROWD_TYPE_F32, 0, "s"),
    DERIVED(voice, uint8_t, CROWD_FIELD_VOICE, CROWD_TYPE_U8, 0, NULL, CROWD_NAMES_VOICE),
    {{0}},
};
