#include "sim/fields.h"

#include <string.h>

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
    const kept_intent *in = &w->mind->intent[slot];
    /* Someone who has walked to their goal is not still walking. */
    bool is_done = w->agents.travel[slot] == CROWD_TRAVEL_ARRIVED &&
                   !w->mind->tree_state[slot].running && !reaction_in_force(w->mind, slot);
    return (value){.u8 = is_done ? 0 : in->activity};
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

static value felt_haste(const world *w, uint32_t slot)
{
    return (value){.f32 = haste_of(w, slot)};
}

/* Haste is stored as it was given, and read as fear has raised it. */
static field_view view_of(const column *c)
{
    return (field_view){&c->field, c, c->field.number == CROWD_FIELD_HASTE ? felt_haste : NULL};
}

#define DERIVED(derive, c_type, ...)                                                               \
    {                                                                                              \
        {__VA_ARGS__, .name = #derive, .size = sizeof(c_type)}, derive                             \
    }

static const struct derived {
    field field;
    value (*derive)(const world *w, uint32_t slot);
} derived[] = {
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
};

field_view field_by_number(const world *w, uint32_t number)
{
    const column *c = columns_find(&w->columns, number);
    if (c && c->field.type)
        return view_of(c);
    for (uint32_t i = 0; i < COUNT_OF(derived); i++)
        if (derived[i].field.number == number)
            return (field_view){&derived[i].field, NULL, derived[i].derive};
    return (field_view){0};
}

field_view field_by_index(const world *w, uint32_t index)
{
    for (const column *c = w->columns.items; c < w->columns.items + w->columns.count; c++)
        if (c->field.type && !is_hidden_by_variable(w->mind, &c->field) && index-- == 0)
            return view_of(c);
    return index < COUNT_OF(derived) ? field_by_number(w, derived[index].field.number)
                                     : (field_view){0};
}

bool field_check_whole(const world *w, const field *f, uint32_t whole, value *v)
{
    error *e = error_of(w);
    *v = f->type == CROWD_TYPE_U8 ? (value){.u8 = (uint8_t)whole} : (value){.u32 = whole};
    if (f->names)
        return check_choice(e, f->name, whole, world_names(w, f->names));
    if ((f->number == CROWD_FIELD_EXIT || f->number == CROWD_FIELD_ROAM) && whole &&
        !area_or_fail(w, whole)) {
        error_prefix(e, "%s: ", f->name);
        return false;
    }
    if (f->number == CROWD_FIELD_ITINERARY && whole)
        return registry_need(&w->itineraries, whole, "itinerary", e) != NULL;
    return f->high == 0 || check_number(e, f->name, (float)whole, f->low, f->high);
}

bool field_check(const world *w, const field *f, value v)
{
    error *e = error_of(w);
    switch (f->type) {
    case CROWD_TYPE_U8:
    case CROWD_TYPE_U32:
        return field_check_whole(w, f, f->type == CROWD_TYPE_U8 ? v.u8 : v.u32, &v);
    case CROWD_TYPE_VEC3:
        return ((f->flags & OPTIONAL) && !is_somewhere(v.vec3)) || check_point(e, f->name, v.vec3);
    case CROWD_TYPE_VEC2:
        return check_number(e, f->name, v.vec2.x, f->low, f->high) &&
               check_number(e, f->name, v.vec2.y, f->low, f->high);
    case CROWD_TYPE_F32:
        return f->high == 0 || check_number(e, f->name, v.f32, f->low, f->high);
    default:
        return true;
    }
}

bool placement_suits(const world *w, uint32_t slot, vec3 position, uint32_t moved_by)
{
    const agents *a = &w->agents;
    if (moved_by == CROWD_MOVED_BY_HOST)
        return true;
    if (a->role[slot] == CROWD_ROLE_EXTERNAL)
        return fail(error_of(w), CROWD_ERROR_ARGUMENT, "only the host can move an external agent");
    bool is_as_before = moved_by == a->moved_by[slot] &&
                        squared_distance_in_space(position, a->position[slot]) == 0;
    return is_as_before || check_free_ground(w, position);
}

bool field_suits(const world *w, const field *f, uint32_t slot, value v)
{
    const agents *a = &w->agents;
    switch (f->number) {
    case CROWD_FIELD_POSITION:
        return placement_suits(w, slot, v.vec3, a->moved_by[slot]);
    case CROWD_FIELD_MOVED_BY:
        return placement_suits(w, slot, a->position[slot], v.u8);
    case CROWD_FIELD_EMOTION:
        return v.u8 != CROWD_EMOTION_NONE || !role_of(w, slot)->has_emotions ||
               fail(error_of(w), CROWD_ERROR_ARGUMENT,
                    "an agent with emotions cannot be given none");
    default:
        return !f->allows || f->allows(w, a->role[slot], v.u32);
    }
}

static void follow_change(world *w, const field *f, uint32_t slot)
{
    agents *a = &w->agents;
    mind *m = w->mind;
    w->motion->sleep_state[slot] = SLEEP_AWAKE;
    if (f->flags & REDIRECTS)
        mind_reconsider(w, slot);
    switch (f->number) {
    case CROWD_FIELD_MOVED_BY:
        motion_place(w, slot);
        break;
    case CROWD_FIELD_ITINERARY:
        errand_of(w, slot)->waypoints_passed = 0;
        exits_take_up_itinerary(w, slot);
        break;
    case CROWD_FIELD_RADIUS:
        m->intent[slot].flags |= INTENT_IS_NEW;
        break;
    case CROWD_FIELD_MOBILITY:
        a->radius[slot] = usual_radius(w, a->role[slot], spacing_of(w, slot)->mobility);
        a->speed[slot] = usual_speed(w, slot, spacing_of(w, slot)->mobility);
        motion_disturb(w, slot);
        break;
    case CROWD_FIELD_GROUP:
        a->groups_changed = true;
        break;
    case CROWD_FIELD_EMOTION:
        mood_of(w, slot)->emotion_rule = 0;
        mood_of(w, slot)->panicked_at = attention_of(w, slot)->alarmed_at = w->tick;
        events_emit(w, slot, (crowd_event){.kind = CROWD_EVENT_EMOTION, .value = m->emotion[slot]});
        agents_wake(a, slot);
        break;
    default:
        break;
    }
}

value initial_value(const field *f)
{
    return f->flags & OPTIONAL         ? (value){.vec3 = {CROWD_NOWHERE, 0, 0}}
           : f->type == CROWD_TYPE_U8  ? (value){.u8 = (uint8_t)f->initial}
           : f->type == CROWD_TYPE_U32 ? (value){.u32 = (uint32_t)f->initial}
                                       : (value){.numbers = {f->initial, f->initial, f->initial}};
}

part_set field_needs(const world *w, const field *f, uint32_t slot, value v)
{
    if (f->number == CROWD_FIELD_DELAY)
        return part_bit(&w->parts, v.f32 > 0 ? PART_ERRAND : 0);
    return parts_for_value(w, w->agents.role[slot], f, &v);
}

void field_store(world *w, field_view view, uint32_t slot, value v)
{
    const field *f = view.field;
    /* A host that writes back what it read must not make a fright's haste last. */
    if (f->number == CROWD_FIELD_HASTE && v.f32 == haste_of(w, slot))
        return;
    /* A field that the agent's role cannot have stays as its blank. */
    if (!parts_attach(w, slot, field_needs(w, f, slot, v)) ||
        (f->part && !has_part(w, slot, f->part)))
        return;
    if (f->number == CROWD_FIELD_HEADING) {
        w->motion->facing[slot] = direction_of(v.f32);
        w->motion->tread[slot].turn = 0;
        return;
    }
    if (f->number == CROWD_FIELD_TREE) {
        if (v.u32 == w->mind->tree[slot])
            return;
        w->mind->tree[slot] = (uint16_t)v.u32;
        w->motion->sleep_state[slot] = SLEEP_AWAKE;
        tree_restart(w, slot);
        return;
    }
    if (f->number == CROWD_FIELD_DELAY) {
        if (v.f32 == delay(w, slot).f32)
            return;
        agents_wake(&w->agents, slot);
        errand_of(w, slot)->starts_at = w->tick + ticks_in(v.f32);
        return;
    }
    if ((f->flags & OPTIONAL) && !is_somewhere(v.vec3))
        v.vec3 = (vec3){CROWD_NOWHERE, 0, 0};
    /* A host may write whole columns every frame; what is unchanged must disturb nobody. */
    unsigned char *stored = column_at(w, view.column, slot);
    if (memcmp(stored, &v, f->size) == 0 ||
        (f->number == CROWD_FIELD_EMOTION && !role_of(w, slot)->has_emotions))
        return;
    if (f->number == CROWD_FIELD_POSITION)
        body_put(w, slot, v.vec3);
    else if (f->number == CROWD_FIELD_INJURY)
        body_set_injury(w, slot, v.f32, true);
    else if (f->number == CROWD_FIELD_DOSE)
        body_set_dose(w, slot, v.f32);
    else if (f->number == CROWD_FIELD_HEALTH)
        body_set_health(w, slot, v.u8);
    else
        memcpy(stored, &v, f->size);
    w->mind->steady_while[slot] = 0;
    follow_change(w, f, slot);
}
