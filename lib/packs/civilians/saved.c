/* What a snapshot holds of the pack, and checking it. */
#include "packs/civilians/commands.h"

const saved_member saved_alarm[] = {
    SAVED_POINT(alarm, 1, source),
    SAVED_POINT(alarm, 2, place),
    SAVED(alarm, 3, radius),
    SAVED(alarm, 4, safe_distance),
    SAVED(alarm, 5, leg_distance),
    SAVED(alarm, 6, heard_at),
    SAVED(alarm, 7, ends_at),
    SAVED(alarm, 8, step_ends_at),
    SAVED(alarm, 9, kind),
    SAVED(alarm, 10, band),
    SAVED(alarm, 11, step),
    SAVED(alarm, 12, flags),
    {0},
};

const saved_member saved_interest[] = {
    SAVED(interest, 1, zone),
    SAVED(interest, 5, zones_seen),
    SAVED(interest, 3, until),
    SAVED_POINT(interest, 4, place),
    {0},
};

const saved_member saved_regard[] = {
    SAVED(regard, 1, nearest),
    SAVED(regard, 2, curious_until),
    SAVED(regard, 3, wary_until),
    SAVED_POINTS(regard, 5, threat, POINT_IS_FIXED | 1),
    {0},
};

const saved_member saved_talk[] = {
    SAVED(talk, 1, partner),
    SAVED(talk, 2, until),
    {0},
};

static const saved_member saved_tallies[] = {
    SAVED(struct civilian_tallies, 1, atmosphere),
    SAVED(struct civilian_tallies, 2, incidents),
    SAVED(struct civilian_tallies, 3, blows),
    SAVED(struct civilian_tallies, 4, struck_until),
    {0},
};

static void read_format_1_incidents(world *w, serializer *k)
{
    stimulus_ring *heard = &w->mind->stimuli.heard;
    heard->count = civilians_of(w)->tallies.incidents;
    civilians_of(w)->tallies.incidents = 0;
    for (uint32_t i = 0; i < min_u(heard->count, heard->capacity) && !k->has_failed; i++) {
        crowd_incident_def def = incident_default_def();
        SERIALIZE(k, def, NULL);
        if (check_incident(&def, error_of(w)))
            heard->items[i] = incident_from(w, &def);
        SERIALIZE(k, heard->items[i].born_at, NULL);
    }
}

void civilians_serialize(world *w, serializer *k)
{
    SERIALIZE(k, civilians_of(w)->tallies, saved_tallies);
    if (k->is_of_format_1)
        read_format_1_incidents(w, k);
}

void civilians_migrate(world *w, const old_columns *old, uint32_t slot)
{
    civilians *c = civilians_of(w);
    uint32_t until = 0;
    OLD_VALUE(old, CIVILIANS_PRIVATE + 4, 1, slot, until);
    c->struck_for[slot] = (uint8_t)min_u(max_u(until, w->tick) - w->tick, UINT8_MAX);
    c->tallies.struck_until = max_u(c->tallies.struck_until, until);
    OLD_VALUE(old, CIVILIANS_PRIVATE, 1, slot, attention_of(w, slot)->heard);
    daily_life *own = daily_life_of(w, slot);
    crowd_zone_id zones_seen[ZONES_RECALLED] = {0};
    vec2 threat = {0, 0};
    OLD_VALUE(old, CIVILIANS_PRIVATE + 2, 2, slot, zones_seen);
    OLD_VALUE(old, CIVILIANS_PRIVATE + 5, 4, slot, threat);
    for (uint32_t i = 0; i < ZONES_RECALLED; i++)
        own->interest.zones_seen[i] = (uint16_t)zones_seen[i];
    if (is_in_world(at_height(threat, 0)))
        own->regard.threat = to_fixed2(threat, DANGER_STEPS);
}

static bool is_sound_alarm(const alarm *a)
{
    return a->kind < CHART_KINDS && a->band < BANDS && a->step < CHART_STEPS &&
           is_in_world(a->source) && is_in_world(at_height(a->place, a->radius));
}

bool civilians_are_sound(const world *w)
{
    const civilians *c = civilians_of(w);
    for (uint32_t slot = 0; slot < w->agents.count; slot++)
        if (!is_sound_alarm(&alertness_of(w, slot)->alarm))
            return false;
    return c->tallies.atmosphere <= CROWD_ATMOSPHERE_WARTIME;
}
