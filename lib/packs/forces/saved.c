/* What a snapshot holds of the pack, and checking it. */
#include "packs/forces/forces.h"

static const saved_member saved_tallies[] = {
    SAVED(struct forces_tallies, 1, legitimacy_of_departed),
    SAVED(struct forces_tallies, 2, crush_seconds),
    SAVED(struct forces_tallies, 3, departed),
    SAVED(struct forces_tallies, 4, deeds),
    SAVED(struct forces_tallies, 5, last_squad),
    SAVED(struct forces_tallies, 6, last_compound),
    SAVED(struct forces_tallies, 7, exposed),
    SAVED(struct forces_tallies, 8, breaches),
    SAVED(struct forces_tallies, 9, injured),
    SAVED(struct forces_tallies, 10, officers_injured),
    SAVED(struct forces_tallies, 11, arrests),
    SAVED(struct forces_tallies, 12, rounds_fired),
    SAVED(struct forces_tallies, 13, most_protesting),
    SAVED(struct forces_tallies, 14, dispersed_at),
    SAVED(struct forces_tallies, 15, has_held),
    SAVED(struct forces_tallies, 16, has_penned),
    SAVED(struct forces_tallies, 17, penned_seconds),
    SAVED(struct forces_tallies, 18, shots_until),
    SAVED(struct forces_tallies, 19, shooters),
    UNSAVED(struct forces_tallies, reserved),
    {0},
};

static const saved_member saved_squad[] = {
    SAVED(squad, 1, suspect),
    SAVED(squad, 2, thrower),
    SAVED(squad, 3, gunner),
    SAVED(squad, 4, mark),
    SAVED(squad, 5, id),
    SAVED(squad, 6, task),
    SAVED_POINT(squad, 7, from),
    SAVED_POINT(squad, 8, to),
    SAVED(squad, 9, front),
    SAVED_POINT(squad, 10, facing),
    SAVED(squad, 11, to_go),
    SAVED(squad, 12, held_up),
    SAVED(squad, 13, itinerary),
    SAVED(squad, 14, waypoints_passed),
    SAVED_POINT(squad, 15, arrest_base),
    SAVED_POINT(squad, 16, escort_was),
    SAVED(squad, 17, arrest_until),
    SAVED(squad, 18, ladder),
    SAVED(squad, 19, rung),
    SAVED(squad, 20, rung_since),
    SAVED(squad, 21, provoked_at),
    SAVED(squad, 22, ready_at),
    SAVED(squad, 23, thrown_at),
    SAVED(squad, 24, officers),
    SAVED(squad, 25, rounds_fired),
    SAVED(squad, 26, breaches),
    SAVED(squad, 27, spent),
    SAVED(squad, 28, recent_throws),
    SAVED(squad, 29, recent_breaches),
    SAVED(squad, 30, load),
    SAVED(squad, 31, force),
    SAVED(squad, 32, crowd),
    SAVED(squad, 33, other_crowd),
    SAVED(squad, 34, exit),
    SAVED(squad, 35, rate),
    SAVED(squad, 36, distance),
    SAVED(squad, 37, task_since),
    SAVED(squad, 38, next_at),
    SAVED_POINT(squad, 39, centre),
    SAVED(squad, 40, radius),
    SAVED(squad, 41, pen_density),
    SAVED(squad, 42, team),
    SAVED(squad, 43, snatch_until),
    SAVED(squad, 44, to_charge),
    SAVED(squad, 45, charge_until),
    SAVED_POINT(squad, 46, home_from),
    SAVED_POINT(squad, 47, home_to),
    SAVED(squad, 48, home_front),
    SAVED(squad, 49, helps),
    SAVED(squad, 50, pressed_until),
    SAVED(squad, 51, called_until),
    SAVED(squad, 52, steady_until),
    SAVED(squad, 53, strength),
    SAVED(squad, 54, is_formed),
    SAVED(squad, 55, pens_until),
    {0},
};

static const saved_member saved_compound[] = {
    SAVED(compound, 1, id),         SAVED(compound, 2, area),
    SAVED(compound, 3, wall),       SAVED(compound, 4, obstacle),
    SAVED(compound, 5, gate_count), SAVED_POINTS(compound, 6, gates, POINTS_FILL_IT),
    SAVED(compound, 7, outwards),   {0},
};

static const saved_member deed_in_format_1[] = {
    SAVED(stimulus, 1, source),       SAVED(stimulus, 2, place),
    SAVED(stimulus, 3, reach),        SAVED(stimulus, 4, strength),
    {5, offsetof(stimulus, pack), 4}, SAVED(stimulus, 6, group),
    SAVED(stimulus, 7, born_at),      {0},
};

/* It kept deeds and the toll in this pack. A deed's kind was a word, which is read into four bytes.
 */
static void read_format_1(world *w, serializer *k)
{
    struct forces_tallies *sums = &forces_of(w)->tallies;
    stimulus_ring *seen = &w->mind->stimuli.seen;
    seen->count = sums->deeds;
    uint32_t kept = min_u(seen->count, DEEDS_KEPT);
    k->serialize(k, ROWS(seen->items, kept, deed_in_format_1));
    for (stimulus *each = seen->items; each < seen->items + kept; each++) {
        each->kind = each->pack;
        each->pack = FORCES_PACK;
    }
    for (uint32_t i = 0; i < forces_of(w)->squad_count; i++)
        forces_of(w)->squads[i].home_from.x = CROWD_NOWHERE;
    w->toll = (toll){sums->injured, sums->crush_seconds, {[CROWD_HARM_OTHER] = sums->injured}};
    sums->crush_seconds = sums->injured = sums->deeds = 0;
}

void forces_migrate(world *w, const old_columns *old, uint32_t slot)
{
    uint32_t line = 0, marks = 0;
    OLD_VALUE(old, FORCES_PRIVATE, 11, slot, attention_of(w, slot)->seen);
    OLD_VALUE(old, FORCES_PRIVATE, 12, slot, line);
    OLD_VALUE(old, FORCES_PRIVATE, 13, slot, marks);
    forces_of(w)->record[slot] =
        (uint16_t)(line_in_record(line) | (marks & 4 ? WAS_AIDED : 0) |
                   (marks & 16 ? WAS_INJURED : 0) | (marks & 32 ? WAS_ARRESTED : 0) |
                   (marks & 64 ? HAS_BREACHED : 0));
    if (bystander_of(w, slot)->held_by || bystander_of(w, slot)->carer)
        take_in_hand(w, slot);
}

void forces_serialize(world *w, serializer *k)
{
    forces *f = forces_of(w);
    uint32_t presets = w->weapons.preset_names.count;
    SERIALIZE(k, f->tallies, saved_tallies);
    SERIALIZE_LIST(k, f->squads, f->squad_count, f->max_squads, saved_squad);
    SERIALIZE_LIST(k, f->compounds, f->compound_count, MAX_COMPOUNDS, saved_compound);
    SERIALIZE_LIST(k, f->exposures, presets, w->weapons.preset_names.count, NULL);
    if (k->is_of_format_1)
        read_format_1(w, k);
}

static bool is_near_world(vec2 p)
{
    return is_in_world(at_height(p, 0));
}

static bool is_direction(vec2 way)
{
    return dot(way, way) < 1.01F;
}

static bool is_a_distance(float metres)
{
    return metres >= 0 && metres <= 8 * CROWD_WORLD_EXTENT;
}

static bool is_sound_task(const squad *s)
{
    return (s->rate == 0 || s->rate >= 0.001F) && is_a_distance(s->distance) &&
           is_a_distance(s->radius) && is_a_distance(s->to_charge) && is_in_world(s->centre) &&
           s->team <= MAX_AGENTS &&
           (!is_somewhere(s->home_from) ||
            (is_in_world(s->home_from) && is_in_world(s->home_to) && is_direction(s->home_front)));
}

static bool is_sound_squad(const forces *f, const squad *s)
{
    return s->id > (s > f->squads ? s[-1].id : 0) && s->id <= f->tallies.last_squad &&
           s->task <= CROWD_SQUAD_TASK_RESERVE && s->force < f->model.force_names.count &&
           is_sound_task(s) && s->ladder < f->model.ladder_names.count &&
           s->rung <= f->model.ladders[s->ladder].count &&
           (!is_somewhere(s->from) || (is_in_world(s->from) && is_in_world(s->to))) &&
           is_direction(s->front) && fabsf(s->to_go) <= 2 * CROWD_WORLD_EXTENT &&
           is_in_world(s->arrest_base) && is_near_world(s->escort_was);
}

static bool is_sound_compound(const world *w, const compound *c)
{
    if (!areas_find(&w->areas, c->area) || c->gate_count > MAX_GATES || c->wall > CROWD_WALL_NONE)
        return false;
    for (uint32_t i = 0; i < c->gate_count; i++)
        if (!is_near_world(c->gates[i].from) || !is_near_world(c->gates[i].to) ||
            !is_direction(c->outwards[i]))
            return false;
    return true;
}

static bool is_sound_resolution(const resolution *r)
{
    return is_near_world(r->spot) && (r->threat.x == CROWD_NOWHERE || is_near_world(r->threat));
}

bool forces_are_sound(const world *w)
{
    const forces *f = forces_of(w);
    bool is_sound = f->tallies.shooters < f->model.force_names.count;
    for (uint32_t force = 0; force < MAX_FORCES; force++)
        is_sound &= isfinite(f->tallies.legitimacy_of_departed[force]);
    for (const squad *s = f->squads; s < f->squads + f->squad_count; s++)
        is_sound &= is_sound_squad(f, s);
    for (uint32_t i = 0; i < f->compound_count; i++)
        is_sound &= is_sound_compound(w, &f->compounds[i]);
    for (uint32_t slot = 0; slot < w->agents.count; slot++)
        is_sound &= is_sound_resolution(resolution_of(w, slot)) &&
                    bystander_of(w, slot)->blames < f->model.force_names.count;
    return is_sound;
}
