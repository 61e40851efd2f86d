/* Fields, as crowds and commands give them. */
#include "io/scenario.h"

#include <crowdsim/crowdsim.h>

/* A key that a crowd's role would ignore is more likely a slip than meant. */
bool scenario_suits_roles(loader *l, const json *given, uint32_t roles, uint32_t crowd)
{
    error *e = l->error;
    if (failed(e) || !given || given->type == JSON_NULL || !roles ||
        roles >> l->crowd_roles[crowd] & 1)
        return !failed(e);
    name_list names = fixed_names(CROWD_NAMES_ROLE);
    json_error(e, given, "\"%s\" is for the role", given->key);
    for (const char *joint = ""; roles; roles &= roles - 1, joint = " or")
        error_append(e, "%s \"%s\"", joint, names.names[lowest_bit(roles)]);
    error_append(e, ", but this crowd's is \"%s\"", names.names[l->crowd_roles[crowd]]);
    return false;
}

bool scenario_suits_field(loader *l, const json *given, const field *f, uint32_t crowd)
{
    uint32_t role_number = l->crowd_roles[crowd];
    if ((f->flags & WITH_FEELINGS) && !l->world->roles[role_number].has_emotions)
        return json_fail(l->error, given,
                         "\"%s\" would do nothing, for the role \"%s\" has no emotions", given->key,
                         fixed_names(CROWD_NAMES_ROLE).names[role_number]);
    return scenario_suits_roles(l, given, f->roles, crowd);
}

static range allowed_for(const field *f)
{
    return f->low == 0 && f->high == 0 ? (range){-1e30F, 1e30F}
                                       : (range){scenario_least_of(f), f->high};
}

static range read_range(loader *l, const json *given, const field *f)
{
    return json_range(l->error, given, allowed_for(f).low, allowed_for(f).high, (range){0});
}

static uint32_t read_whole(loader *l, const json *given, const field *f, uint32_t crowd)
{
    if (f->read)
        return given ? f->read(l, given) : 0;
    if (f->number == CROWD_FIELD_CANNOT_USE)
        return scenario_read_ground_kinds(l, given);
    if (f->names)
        return scenario_read_word(l, given, f->names);
    if (f->number == CROWD_FIELD_EXIT || f->number == CROWD_FIELD_ROAM)
        return scenario_read_destination(
            l, given, f->number == CROWD_FIELD_EXIT ? "this exit" : "this area to roam", crowd);
    if (f->high == 1)
        return json_flag(l->error, given, false);
    uint32_t most = f->type == CROWD_TYPE_U8 ? UINT8_MAX : UINT32_MAX;
    return json_whole(l->error, given, (uint32_t)f->low, f->high > 0 ? (uint32_t)f->high : most, 0);
}

bool scenario_read_value(loader *l, const json *given, const field *f, uint32_t crowd, value *v)
{
    *v = (value){.numbers = {0}};
    if (f->type == CROWD_TYPE_F32) {
        v->f32 = json_is(l->error, given, JSON_NUMBER) ? read_range(l, given, f).low : 0;
    } else if (f->type == CROWD_TYPE_VEC3) {
        v->vec3 = scenario_read_place(l, given, "this point");
    } else if (f->flags & IS_VECTOR) {
        double both[2] = {0};
        if (json_numbers(l->error, given, "[x, y]", 2, 2, both))
            JSON_EACH (each, given)
                json_float(l->error, each, f->low, f->high, 0);
        v->vec2 = failed(l->error) ? (vec2){0, 0} : (vec2){(float)both[0], (float)both[1]};
    } else if (f->type == CROWD_TYPE_VEC2) {
        range ends = read_range(l, given, f);
        v->vec2 = (vec2){ends.low, ends.high};
    } else if (f->type == CROWD_TYPE_U8) {
        v->u8 = (uint8_t)read_whole(l, given, f, crowd);
    } else {
        v->u32 = read_whole(l, given, f, crowd);
    }
    return !failed(l->error);
}

static const float *read_mix(loader *l, const json *given, const field *f)
{
    error *e = l->error;
    name_list words = scenario_words(l->world, f->names);
    float *shares =
        json_has_only(e, given, words) ? ARENA_NEW(l->scratch, float, words.count) : NULL;
    float sum = 0;
    for (uint32_t i = 0; shares && i < words.count; i++)
        shares[i] = sum += json_float(e, json_get(given, words.names[i]), 0, 1e9F, 0);
    if (sum == 0)
        json_error(e, given, "a mix needs a weight above 0");
    for (uint32_t i = 0; shares && !failed(e) && i < words.count; i++)
        shares[i] /= sum;
    return failed(e) ? NULL : shares;
}

field_draw scenario_read_draw(loader *l, const json *given, const field *f, uint32_t crowd)
{
    field_draw made = {f, {.numbers = {0}}};
    if (f->type == CROWD_TYPE_F32) {
        made.between.spread = spread_read(l->error, given, allowed_for(f));
    } else if ((f->flags & BY_MIX) && given->type == JSON_OBJECT) {
        made.mix = read_mix(l, given, f);
    } else if (f->flags & BY_SHARE) {
        made.between.f32 = given->type == JSON_BOOLEAN ? (float)given->number
                                                       : json_float(l->error, given, 0, 1, 0);
    } else {
        scenario_read_value(l, given, f, crowd, &made.between);
    }
    scenario_suits_field(l, given, f, crowd);
    return made;
}

/* Each field has dice of its own, so that giving one leaves the others as they were. */
value draw_value(field_draw from, uint64_t seed, uint64_t who)
{
    dice d = dice_for(seed, who, 2 + from.field->number, DICE_SCENARIO);
    if (from.field->type == CROWD_TYPE_F32)
        return (value){.f32 = spread_roll(from.between.spread, allowed_for(from.field), &d)};
    if (from.mix) {
        float share = roll_share(&d);
        while (from.mix[from.between.u8] <= share)
            from.between.u8++;
    }
    return from.field->flags & BY_SHARE ? (value){.u8 = roll_share(&d) < from.between.f32}
                                        : from.between;
}

uint32_t scenario_read_label(loader *l, name_table *table, arena *memory, const json *name)
{
    if (name->type != JSON_NUMBER && !json_is(l->error, name, JSON_STRING))
        return 0;
    uint32_t number = name_intern(table, memory, name->text);
    return number == NOT_FOUND ? 0 : number;
}

/* The API's words for "no emotion", "the same task" and "nothing said" are not a file's, which
 * leaves the key out.
 */
name_list scenario_words(const world *w, uint32_t names)
{
    name_list words = world_names(w, names);
    uint32_t first = names == CROWD_NAMES_SQUAD_TASK || names == CROWD_NAMES_SAY;
    uint32_t end = names == CROWD_NAMES_EMOTION ? CROWD_EMOTION_NONE : words.count;
    return (name_list){words.names + first, end - first};
}

uint32_t scenario_read_word(loader *l, const json *given, uint32_t names)
{
    if (!given)
        return 0;
    name_list words = scenario_words(l->world, names);
    uint32_t first = (uint32_t)(words.names - world_names(l->world, names).names);
    return first + json_choice(l->error, given, given->key, words, 0);
}
