/* Sounds, scents and bait. None says who made it. */
#include "packs/search/search.h"

bool signal_add(world *w, crowd_signal_def def)
{
    search *s = search_of(w);
    const struct signal_settings *usual = &s->model.signals[def.sense];
    stimulus left = {def.position,
                     {CROWD_NOWHERE, 0, 0},
                     def.strength,
                     def.range == CROWD_AUTO ? usual->range : def.range,
                     .pack = SEARCH_PACK,
                     .kind = (uint8_t)def.sense,
                     .grade = (uint8_t)def.decay};
    return stimulus_leave(w, left,
                          ticks_in(def.lifetime == CROWD_AUTO ? usual->lifetime : def.lifetime));
}

bool signal_is_sound(const stimulus *given)
{
    return is_in_world(given->place) && given->kind < SENSES && given->strength >= 0 &&
           given->strength <= 1;
}

float signal_strength(const stimulus *given, uint32_t tick)
{
    if (tick >= given->ends_at)
        return 0;
    float left =
        min_f((float)(given->ends_at - tick) / (float)(given->ends_at - given->born_at), 1);
    return given->strength * (given->grade == CROWD_DECAY_LINEAR ? left : 1);
}

static void give_off(world *w, uint32_t sense, vec3 position, float strength)
{
    search *s = search_of(w);
    crowd_signal_def def = {
        0, sense, position, strength, CROWD_AUTO, CROWD_AUTO, s->model.signals[sense].decay};
    if (strength <= 0 || signal_add(w, def) || s->has_told_of_full)
        return;
    s->has_told_of_full = true;
    world_log(w, "signals are being left out, for the world is full of them; raise max_signals");
}

static void hear_from_target(world *w, uint32_t slot)
{
    const search *s = search_of(w);
    vec3 p = w->agents.position[slot];
    if (length_of(velocity_of(w, slot)) > s->model.audible_speed &&
        is_turn_of(w, slot, ticks_in(s->model.signals[CROWD_SENSE_SOUND].every)))
        give_off(w, CROWD_SENSE_SOUND, p, quarry_of(w, slot)->sound_signal);
    if (is_turn_of(w, slot, ticks_in(s->model.signals[CROWD_SENSE_SCENT].every)))
        give_off(w, CROWD_SENSE_SCENT, p, quarry_of(w, slot)->scent_signal);
}

/* Anywhere on the walkable ground or, without one, among the seekers and targets. */
static void make_noise(world *w)
{
    const search *s = search_of(w);
    dice d = dice_now(w, 0, DICE_SEARCH);
    if (roll_share(&d) >= s->model.noise * TICK_SECONDS || !s->seekers.count)
        return;
    box among = s->seekers.bounds;
    if (s->targets.count)
        among = box_with(box_with(among, s->targets.bounds.low), s->targets.bounds.high);
    vec2 p = {roll_in(&d, (range){among.low.x, among.high.x}), 0};
    p.y = roll_in(&d, (range){among.low.y, among.high.y});
    vec3 place = at_height(p, w->agents.position[slot_in_key(*s->seekers.keys)].z);
    space_roll_anywhere(w, place.z, &d, &place);
    give_off(w, CROWD_SENSE_SOUND, place, roll_share(&d));
}

void signals_advance(world *w)
{
    search *s = search_of(w);
    for (uint32_t i = 0; i < s->targets.count; i++)
        hear_from_target(w, slot_in_key(s->targets.keys[i]));
    make_noise(w);
    s->has_signal_zones = false;
    for (uint32_t place = 0; place < w->zones.count; place++)
        s->has_signal_zones |= zone_at(w, place)->def.kind == CROWD_ZONE_SIGNAL;
}

float zones_factor(const world *w, uint32_t sense, vec3 source, vec3 seeker)
{
    float factor = 1;
    for (uint32_t place = 0; search_of(w)->has_signal_zones && place < w->zones.count; place++) {
        const crowd_zone_def *def = &zone_at(w, place)->def;
        const float factors[SENSES] = {def->sight, def->sound, def->scent};
        if (def->kind != CROWD_ZONE_SIGNAL || !def->is_active || factors[sense] == 1)
            continue;
        const area *a = areas_find(&w->areas, def->area);
        if (area_holds(a, flat(source)) || area_holds(a, flat(seeker)))
            factor = min_f(factor * factors[sense], MOST_BOOST);
    }
    return factor;
}
