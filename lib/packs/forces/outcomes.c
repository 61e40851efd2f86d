/* The measures of a run: what force achieved, and what it cost. */
#include "packs/forces/forces.h"

#include <stdio.h>
#include <string.h>

enum { SURVEY_TICKS = 10 };

static double tally_at(const world *w, uint32_t offset)
{
    uint32_t count;
    memcpy(&count, (const char *)&forces_of(w)->tallies + offset, sizeof count);
    return count;
}

static double exposed_to(const world *w, uint32_t number)
{
    const uint32_t *counts = forces_of(w)->exposures[number / EXPOSED_KINDS];
    return counts[number % EXPOSED_KINDS];
}

static double time_to_disperse(const world *w, uint32_t unused)
{
    (void)unused;
    uint32_t at = forces_of(w)->tallies.dispersed_at;
    return at ? seconds_of(at - 1) : -1;
}

const char *joined_text(world *w, const char *first, const char *second)
{
    size_t size = strlen(first) + strlen(second) + 1;
    char *text = ARENA_NEW(&w->memory, char, size);
    if (text)
        snprintf(text, size, "%s%s", first, second);
    return text;
}

static void declare_exposure(world *w, uint32_t preset, uint32_t kind)
{
    static const char *const prefixes[EXPOSED_KINDS] = {"exposed_to_", "calm_exposed_to_",
                                                        "children_exposed_to_"};
    const char *name = joined_text(w, prefixes[kind], w->weapons.preset_names.names[preset]);
    mind_add_outcome(w, (outcome){name, exposed_to, preset * EXPOSED_KINDS + kind});
}

#define TALLY(name, member)                                                                        \
    {                                                                                              \
        name, tally_at, offsetof(struct forces_tallies, member)                                    \
    }

void outcomes_declare(world *w)
{
    static const outcome fixed[] = {TALLY("calm_exposed", exposed[EXPOSED_CALM]),
                                    TALLY("children_exposed", exposed[EXPOSED_CHILDREN]),
                                    TALLY("breaches", breaches),
                                    TALLY("officers_injured", officers_injured),
                                    TALLY("arrests", arrests),
                                    TALLY("rounds_fired", rounds_fired),
                                    {"freed", total_of_events, CROWD_EVENT_FREED},
                                    TALLY("penned_seconds", penned_seconds),
                                    {"time_to_disperse", time_to_disperse}};
    for (uint32_t i = 0; i < COUNT_OF(fixed); i++)
        mind_add_outcome(w, fixed[i]);
    for (uint32_t preset = 0; preset < w->weapons.preset_names.count; preset++)
        for (uint32_t kind = 0; !w->weapons.presets[preset].is_hazard && kind < EXPOSED_KINDS;
             kind++)
            declare_exposure(w, preset, kind);
}

static bool is_still_protesting(const world *w, uint32_t slot, uint32_t deciding_tree)
{
    if (!is_protester(&w->agents, slot))
        return false;
    if (w->mind->tree[slot] == deciding_tree && !resolution_of(w, slot)->due)
        return false; /* it has yet to make up its mind */
    uint32_t purpose = resolution_of(w, slot)->purpose, emotion = w->mind->emotion[slot];
    return w->agents.health[slot] == CROWD_HEALTH_HEALTHY && emotion != CROWD_EMOTION_FEAR &&
           emotion != CROWD_EMOTION_PANIC && bystander_of(w, slot)->heeds != CROWD_SAY_LEAVE &&
           (purpose == CROWD_PURPOSE_NONE || purpose == CROWD_PURPOSE_PROTEST ||
            purpose == CROWD_PURPOSE_INVADE || purpose == CROWD_PURPOSE_SEEK_SIMILAR);
}

void outcomes_survey(world *w)
{
    forces *f = forces_of(w);
    const uint32_t *counts = w->agents.count_by_role;
    if (w->tick % SURVEY_TICKS ||
        !(counts[CROWD_ROLE_DEMONSTRATOR] + counts[CROWD_ROLE_LEADER] + f->tallies.most_protesting))
        return;
    uint32_t protesting = 0;
    uint32_t deciding_tree = name_number(&w->mind->tree_names, "protester");
    for (uint32_t slot = 0; slot < w->agents.count; slot++)
        protesting += is_still_protesting(w, slot, deciding_tree);
    struct forces_tallies *sums = &f->tallies;
    sums->most_protesting = max_u(sums->most_protesting, protesting);
    if (!sums->most_protesting ||
        (float)protesting > f->model.dispersed * (float)sums->most_protesting)
        sums->dispersed_at = 0;
    else if (!sums->dispersed_at)
        sums->dispersed_at = w->tick + 1;
}

static void count_exposure(uint32_t counts[EXPOSED_KINDS], bool is_calm, bool is_young)
{
    counts[EXPOSED_ALL]++;
    counts[EXPOSED_CALM] += is_calm;
    counts[EXPOSED_CHILDREN] += is_young;
}

static void note_hit(world *w, uint32_t slot, const weapon *h)
{
    forces *f = forces_of(w);
    uint32_t preset = h->def.preset, bytes = (w->weapons.preset_names.count + 7) / 8;
    uint8_t *met = &f->weapons_met[(size_t)slot * bytes + preset / 8],
            bit = (uint8_t)(1U << preset % 8);
    bool is_young = passes_for_child(w, slot);
    /* A cloud frightens and angers people before it reaches them. */
    bool is_calm =
        w->mind->emotion[slot] == CROWD_EMOTION_CALM ||
        (is_bystander(&w->agents, slot) && bystander_of(w, slot)->calm_until > h->start_tick) ||
        w->agents.role[slot] == CROWD_ROLE_CIVILIAN || w->agents.role[slot] == CROWD_ROLE_WALKER;
    bool is_first = true;
    for (uint32_t i = 0; i < bytes; i++)
        is_first &= !f->weapons_met[(size_t)slot * bytes + i];
    if (!(*met & bit))
        count_exposure(f->exposures[preset], is_calm, is_young);
    if (is_first)
        count_exposure(f->tallies.exposed, is_calm, is_young);
    *met |= bit;
}

static void note_injury(const world *w, uint32_t slot)
{
    forces *f = forces_of(w);
    uint16_t *marks = &f->record[slot];
    if (w->agents.injury[slot] < w->people.counted_injury)
        return;
    if (!(*marks & WAS_INJURED) && w->agents.role[slot] == CROWD_ROLE_OFFICER)
        f->tallies.officers_injured++;
    *marks = (uint16_t)((*marks | WAS_INJURED) & ~WAS_AIDED);
}

void outcomes_witness(world *w, uint32_t slot, const crowd_event *event)
{
    forces *f = forces_of(w);
    const weapon *h = event->nlw ? &w->weapons.items[(uint32_t)event->nlw - 1] : NULL;
    deeds_witness(w, slot, event);
    if (slot == NO_SLOT)
        return;
    if (h && event->kind == CROWD_EVENT_NLW_HIT && !h->def.is_hazard) {
        note_hit(w, slot, h);
    } else if (event->kind == CROWD_EVENT_THROW) {
        squads_note_throw(w, slot, event->other);
    } else if (event->kind == CROWD_EVENT_INJURED) {
        note_injury(w, slot);
    } else if (event->kind == CROWD_EVENT_EXITED && is_bystander(&w->agents, slot)) {
        f->tallies.departed++;
        for (uint32_t force = 0; force < f->model.force_names.count; force++)
            f->tallies.legitimacy_of_departed[force] += *legitimacy_of(w, slot, force);
    }
}
