/* What bystanders make of the force that they see used. */
#include "packs/forces/forces.h"

#include <crowdsim/civilians.h>

#define SHOOTERS_REACH 3.0F /* m */
#define TALKING_RANGE 8.0F  /* m */

enum { SHOT_TICKS = 2 * CROWD_TICKS_PER_SECOND };

void deeds_record(world *w, stimulus done)
{
    stimulus_ring *seen = &w->mind->stimuli.seen;
    float same_scene = forces_of(w)->model.legitimacy.same_scene;
    done.pack = FORCES_PACK;
    bool can_merge = done.kind == FORCE_ON_CALM || done.kind == FORCE_ON_CHILD;
    for (uint32_t number = seen->count; can_merge && number > oldest_in(seen); number--) {
        stimulus *earlier = stimulus_numbered(seen, number - 1);
        if (earlier->born_at != w->tick)
            break;
        if (earlier->pack == done.pack && earlier->kind == done.kind &&
            earlier->grade == done.grade &&
            squared_distance_in_space(earlier->place, done.place) < same_scene * same_scene) {
            earlier->strength += done.strength;
            return;
        }
    }
    stimulus_raise(w, seen, done);
}

static void record_at(world *w, uint32_t slot, uint32_t kind, float strength, uint32_t force)
{
    vec3 p = w->agents.position[slot];
    deeds_record(w, (stimulus){p, p, strength, .kind = (uint8_t)kind, .grade = (uint8_t)force});
}

static bool is_peaceful(const world *w, uint32_t slot)
{
    return !bystander_of(w, slot)->violent_for && w->agents.role[slot] != CROWD_ROLE_OFFICER;
}

static void witness_weapon(world *w, uint32_t slot, const crowd_event *event)
{
    const weapon *h = &w->weapons.items[(uint32_t)event->nlw - 1];
    uint32_t force = h->def.force < forces_of(w)->model.force_names.count ? h->def.force : 0;
    if (h->def.nlw_class == CROWD_NLW_BARRIER || h->def.is_hazard)
        return;
    if (event->kind == CROWD_EVENT_NLW_START)
        deeds_record(w, (stimulus){h->tip, h->def.position, weapon_strength(h),
                                   h->def.shape == CROWD_SHAPE_DISC ? h->def.radius : 0,
                                   .kind = WARNED_FORCE, .grade = (uint8_t)force});
    else if (event->kind == CROWD_EVENT_NLW_HIT &&
             (passes_for_child(w, slot) || is_peaceful(w, slot)))
        record_at(w, slot, passes_for_child(w, slot) ? FORCE_ON_CHILD : FORCE_ON_CALM,
                  weapon_strength(h), force);
}

/* The officer, or the member of a named force, who stands where a shot came from; or NO_SLOT. */
static uint32_t shooter_at(const world *w, vec3 source)
{
    uint32_t nearest = NO_SLOT;
    float least = SHOOTERS_REACH * SHOOTERS_REACH;
    for (uint32_t slot = 0; slot < w->agents.count; slot++) {
        float squared = squared_distance_in_space(source, w->agents.position[slot]);
        if (squared < least &&
            (w->agents.role[slot] == CROWD_ROLE_OFFICER || force_served(w, slot))) {
            least = squared;
            nearest = slot;
        }
    }
    return nearest;
}

static void witness_shot(world *w, const crowd_event *event)
{
    struct forces_tallies *sums = &forces_of(w)->tallies;
    uint32_t shooter =
        event->value == CROWD_INCIDENT_EXPLOSION ? NO_SLOT : shooter_at(w, event->target);
    sums->shots_until = shooter == NO_SLOT ? 0 : w->tick + SHOT_TICKS;
    if (shooter == NO_SLOT)
        return;
    sums->shooters = force_served(w, shooter);
    deeds_record(w, (stimulus){event->position, event->target,
                               forces_of(w)->model.legitimacy.gunfire, event->amount / 2,
                               .kind = WARNED_FORCE, .grade = (uint8_t)sums->shooters});
}

void deeds_witness(world *w, uint32_t slot, const crowd_event *event)
{
    forces *f = forces_of(w);
    if (event->nlw) {
        witness_weapon(w, slot, event);
    } else if (event->kind == CROWD_EVENT_INCIDENT) {
        witness_shot(w, event);
    } else if (event->kind == CROWD_EVENT_THROW || event->kind == CROWD_EVENT_STRIKE ||
               event->kind == CROWD_EVENT_DAMAGE) {
        if (has_part(w, slot, PART_BYSTANDER))
            bystander_of(w, slot)->violent_for = (uint8_t)f->model.legitimacy.peaceful_after;
    } else if (event->kind == CROWD_EVENT_HARMED && w->tick < f->tallies.shots_until &&
               w->agents.role[slot] != CROWD_ROLE_OFFICER) {
        record_at(w, slot, LETHAL_FORCE, is_peaceful(w, slot) ? 1 : 0.5F, f->tallies.shooters);
    }
}

bool deed_is_sound(const stimulus *done)
{
    return (done->kind < DEED_KINDS || done->kind == GATE_FOUND ||
            (done->kind > ANNOUNCED && done->kind <= ANNOUNCED + CROWD_SAY_WARN &&
             is_in_world(done->source) && is_in_world(done->place))) &&
           isfinite(squared_distance_in_space(done->source, done->place)) &&
           fabsf(done->strength) <= (float)MAX_AGENTS;
}

float deed_salience(const thought *t, const stimulus *done, vec3 *place)
{
    if (!is_bystander(&t->world->agents, t->slot) || done->kind >= DEED_KINDS)
        return 0;
    *place = at_height(nearest_on_segment(flat(t->position), flat(done->source), flat(done->place)),
                       done->source.z);
    return falloff_in_view(t, max_f(distance_in_space(t->position, *place) - done->reach, 0));
}

static void feel(const thought *t, percepts *s, uint32_t percept, float weight, float strength)
{
    const glimpse *officer = thought_glimpse(t, GLIMPSE_OFFICER);
    /* Force moves protesters, and whoever has a squad before them to lay it at the door of. */
    if (s && (own_resolution(t)->purpose != CROWD_PURPOSE_NONE ||
              (may_be_seen(officer) && duty_of(t->world, officer->slot)->squad)))
        perceive(s, forces_percept(t->world, percept), weight, strength);
}

/* By hostility, the more so the nearer the officer and the weaker. */
static void take_offence(const thought *t, const glimpse *officer, percepts *s)
{
    const world *w = t->world;
    const policing *theirs = policing_of(w, officer->slot);
    float nearness = falloff_in_view(t, officer->distance), seconds = forces_notes_of(t)->seconds;
    float level = bystander_of(w, t->slot)->hostility * (1 + nearness) / 2 *
                  (1 + forces_of(w)->model.legitimacy.emboldens * (1 - theirs->vigour));
    undergo(s, forces_percept(w, PROVOKED), min_f(level, 1) / (mingles(theirs) ? 2.0F : 1), seconds,
            (danger){0});
}

void deeds_take_warning(const thought *t)
{
    bystander *own = bystander_of(t->world, t->slot);
    if (t->tick >= own->warned_until)
        own->warned_since = t->tick;
    own->warned_until = t->tick + ticks_in(forces_of(t->world)->model.legitimacy.warning_lasts);
}

/* Words do nothing for those who are shut in. */
static void hear_out(const thought *t, const glimpse *officer, percepts *s)
{
    const world *w = t->world;
    const forces_settings *model = &forces_of(w)->model;
    const policing *theirs = policing_of(w, officer->slot);
    uint32_t force = force_served(w, officer->slot);
    float weight = falloff_in_view(t, officer->distance) * forces_notes_of(t)->seconds;
    bool is_face_to_face = theirs->manner == TALKS && officer->distance < TALKING_RANGE;
    if (bystander_of(w, t->slot)->penned > 0 && !is_face_to_face)
        return;
    feel(t, s, HAILED, weight, theirs->vigour * *legitimacy_of(w, t->slot, force));
    legitimacy_win(w, t->slot, force,
                   (is_face_to_face ? model->legitimacy.liaison : model->legitimacy.hailing) *
                       weight * theirs->vigour);
}

void deeds_heed_officer(thought *t, percepts *s)
{
    const world *w = t->world;
    const glimpse *officer = thought_glimpse(t, GLIMPSE_OFFICER);
    if (!is_seen(officer))
        return;
    if (s && is_protester(&w->agents, t->slot))
        take_offence(t, officer, s);
    if (s && policing_of(w, officer->slot)->manner == CHARGES)
        undergo(s, forces_percept(w, CHARGED),
                min_f(falloff_in_view(t, officer->distance) *
                          sqrtf(weight_of_officer(w, officer->slot)),
                      1),
                forces_notes_of(t)->seconds, (danger){flat(w->agents.position[officer->slot]), 1});
    if (policing_of(w, officer->slot)->stance == CROWD_STANCE_WARNING)
        deeds_take_warning(t);
    else if (policing_of(w, officer->slot)->stance == CROWD_STANCE_HAILING ||
             policing_of(w, officer->slot)->manner == TALKS)
        hear_out(t, officer, s);
}

static bool was_warned_of(const thought *t, const stimulus *d)
{
    const bystander *own = bystander_of(t->world, t->slot);
    return d->born_at < own->warned_until &&
           d->born_at >=
               own->warned_since + ticks_in(forces_of(t->world)->model.legitimacy.warning_notice);
}

/* Force as such troubles people by their hostility, and harm to the peaceful troubles everyone. */
static float cost_of(const thought *t, const stimulus *d, uint32_t kind, bool is_of_own_leader)
{
    const forces_settings *model = &forces_of(t->world)->model;
    const bystander *own = bystander_of(t->world, t->slot);
    float cost = model->legitimacy.costs[kind] * (kind == ARREST_MADE ? 1 : max_f(d->strength, 0));
    if (is_of_own_leader)
        return cost + model->legitimacy.leader_arrest * fabsf(d->strength);
    if (kind <= UNWARNED_FORCE || kind == ARREST_MADE)
        return cost * (0.5F + own->hostility);
    return was_warned_of(t, d) ? cost * model->legitimacy.warned_harm : cost;
}

void deed_take_in(thought *t, const stimulus *d, percepts *s)
{
    const world *w = t->world;
    const forces_settings *model = &forces_of(w)->model;
    if (d->kind >= DEED_KINDS && is_bystander(&w->agents, t->slot) &&
        d->grade < model->force_names.count)
        announcement_take_in(t, d, s);
    float weight = deed_salience(t, d, &(vec3){0});
    if (!(weight > 0) || d->grade >= model->force_names.count)
        return;
    uint32_t kind = d->kind == WARNED_FORCE && !was_warned_of(t, d) ? UNWARNED_FORCE : d->kind;
    bool is_of_own_leader =
        kind == ARREST_MADE && d->strength != 0 && d->group && d->group == group_of(w, t->slot);
    feel(t, s, kind, weight, kind == ARREST_MADE ? 1 : max_f(d->strength, 0));
    if (is_of_own_leader)
        feel(t, s, d->strength < 0 ? INCITING_LEADER_ARRESTED : CALMING_LEADER_ARRESTED, weight,
             fabsf(d->strength));
    /* The hundredth victim adds less than the first, so a crowd's size counts for little. */
    float numbing = model->legitimacy.numbing,
          cost = weight * cost_of(t, d, kind, is_of_own_leader);
    cost *= decay(bystander_of(w, t->slot)->outrage / numbing) / (1 + cost / numbing);
    legitimacy_lose(w, t->slot, d->grade, cost);
    forces_notes_of(t)->fresh_outrage += cost;
}
