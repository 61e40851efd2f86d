#include "sim/fields.h"

#include <string.h>

static value felt_haste(const world *w, uint32_t slot)
{
    return (value){.f32 = haste_of(w, slot)};
}

/* Haste is stored as it was given, and read as fear has raised it. */
static field_view view_of(const column *c)
{
    return (field_view){&c->field, c, c->field.number == CROWD_FIELD_HASTE ? felt_haste : NULL};
}

field_view field_by_number(const world *w, uint32_t number)
{
    const column *c = columns_find(&w->columns, number);
    if (c && c->field.type)
        return view_of(c);
    for (const derived_field *d = derived_fields; d->derive; d++)
        if (d->field.number == number)
            return (field_view){&d->field, NULL, d->derive};
    return (field_view){0};
}

field_view field_by_index(const world *w, uint32_t index)
{
    for (const column *c = w->columns.items; c < w->columns.items + w->columns.count; c++)
        if (c->field.type && !is_hidden_by_variable(w->mind, &c->field) && index-- == 0)
            return view_of(c);
    for (const derived_field *d = derived_fields; d->derive; d++)
        if (index-- == 0)
            return (field_view){&d->field, NULL, d->derive};
    return (field_view){0};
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
    case CROWD_FIELD_ROLE:
        return can_change_role(w, slot, v.u8);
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
    settle_detail(w, slot);
    if (f->follow_change)
        f->follow_change(w, slot);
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
        route_renew(w, slot);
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
        mood_of(w, slot)->stirred_at = attention_of(w, slot)->alarmed_at = w->tick;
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
    if (f->number == CROWD_FIELD_ROLE)
        return parts_for_new_role(w, slot, v.u8);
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
    if (f->number == CROWD_FIELD_ROLE) {
        change_role(w, slot, v.u8);
        return;
    }
    /* A field that the agent's role cannot have stays as its blank. */
    if (!parts_attach(w, slot, field_needs(w, f, slot, v)) ||
        (f->part && !has_part(w, slot, f->part)))
        return;
    if (f->number == CROWD_FIELD_HEADING) {
        w->motion->facing[slot] = direction_of(v.f32);
        w->motion->tread[slot].turn = 0;
        return;
    }
    if (f->number == CROWD_FIELD_CLIP) {
        if (v.u8 != clip_playing(w, slot))
            clip_play(w, slot, v.u8, 0);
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
        if (v.f32 == view.derive(w, slot).f32)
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
    if (f->number == CROWD_FIELD_GOAL && mind_let_goal_creep(w, slot, v.vec3))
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
