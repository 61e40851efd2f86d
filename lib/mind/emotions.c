#include "mind/mind.h"

static void read_thresholds(error *e, const json *given, transition *tr, bool is_upper)
{
    static const char *const names[] = {FEELING_NAMES};
    json_has_only(e, given, NAME_LIST(names));
    for (uint32_t i = 0; i < FEELINGS; i++) {
        float level = json_float(e, json_get(given, names[i]), 0, 1000, -1);
        if (level >= 0)
            tr->thresholds[tr->threshold_count++] = (threshold){i, is_upper, level};
    }
}

static void read_transition(error *e, const json *entry, transition *tr)
{
    name_list emotions = {fixed_names(CROWD_NAMES_EMOTION).names, CROWD_EMOTION_NONE};
    tr->from = json_choice(e, json_need(e, entry, "from"), "emotion", emotions, 0);
    tr->to = json_choice(e, json_need(e, entry, "to"), "emotion", emotions, 0);
    tr->multiplier = hash_word(json_string(e, json_get(entry, "multiplier"), entry->key));
    tr->safe_ticks = ticks_in(json_float(e, json_get(entry, "safe_for"), 0, 1e7F, 0));
    tr->threshold_count = 0;
    read_thresholds(e, json_get(entry, "above"), tr, false);
    read_thresholds(e, json_get(entry, "below"), tr, true);
}

bool emotions_read(world *w, const json *transitions)
{
    mind *m = w->mind;
    error *e = error_of(w);
    if (!json_is_table(e, transitions, MAX_TRANSITIONS))
        return !failed(e);
    m->transitions = ARENA_NEW(&w->memory, transition, transitions->count);
    const char *names[MAX_TRANSITIONS]; /* even a removed one has a multiplier to share */
    uint32_t count = 0;
    JSON_EACH (entry, transitions)
        names[count++] = entry->key;
    JSON_EACH (entry, transitions) {
        if (entry->type == JSON_NULL)
            continue;
        if (!json_has_only(
                e, entry,
                NAMES("from", "to", "above", "below", "multiplier", "safe_for", "enabled")))
            return false;
        read_transition(e, entry, &m->transitions[m->transition_count]);
        json_choice(e, json_get(entry, "multiplier"), "transition", (name_list){names, count}, 0);
        m->transition_count += json_flag(e, json_get(entry, "enabled"), true);
    }
    return !failed(e);
}

/* Whether each threshold is passed with some multiplier in this range. */
static bool passes(const transition *tr, const float feelings[FEELINGS], range multipliers)
{
    for (const threshold *t = tr->thresholds; t < tr->thresholds + tr->threshold_count; t++)
        if (t->is_upper ? feelings[t->feeling] >= t->level * multipliers.high
                        : feelings[t->feeling] <= t->level * multipliers.low)
            return false;
    return true;
}

bool is_emotion_given(const world *w, uint32_t slot)
{
    const feeling_settings *model = &w->mind->feelings;
    const mood *own = mood_of(w, slot);
    return model->settle && !own->emotion_rule &&
           w->tick - own->stirred_at < ticks_in(range_at(model->given_for, character_of(w, slot)));
}

static bool holds(const world *w, uint32_t slot, const transition *tr, const float *feelings)
{
    const mood *own = mood_of(w, slot);
    range temperament = {own->temperament.x, own->temperament.y};
    float far_end = range_at(temperament, 1);
    range possible = {min_f(temperament.low, far_end), max_f(temperament.low, far_end)};
    /* Most are ruled out whatever the agent's own multiplier, which is dear to draw. */
    if (!passes(tr, feelings, possible) ||
        w->tick - attention_of(w, slot)->alarmed_at < tr->safe_ticks)
        return false;
    dice d = dice_for(w->seed ^ tr->multiplier, w->agents.id[slot], 0, DICE_TEMPERAMENT);
    float multiplier = roll_in(&d, temperament);
    return passes(tr, feelings, (range){multiplier, multiplier});
}

/* As when a user has lowered where fear begins to below where it ends. */
static bool would_be_undone(const world *w, uint32_t slot, const transition *taken,
                            const float *feelings)
{
    const mind *m = w->mind;
    for (const transition *tr = m->transitions; tr < m->transitions + m->transition_count; tr++)
        if (tr->from == taken->to && tr->to == taken->from && holds(w, slot, tr, feelings))
            return m->feelings.settle;
    return false;
}

uint32_t next_emotion(const world *w, uint32_t slot)
{
    const mind *m = w->mind;
    const mood *own = mood_of(w, slot);
    float nerve =
        max_f(1 + m->feelings.courage * (own->resolve - m->feelings.usual_resolve) / 100, 0.1F);
    const float feelings[] = {own->risk / nerve, own->resolve, own->arousal, own->pain,
                              own->tiredness};
    for (const transition *tr = m->transitions; tr < m->transitions + m->transition_count; tr++)
        if (tr->from == m->emotion[slot] && holds(w, slot, tr, feelings) &&
            (tr->to >= tr->from ||
             !(is_emotion_given(w, slot) || would_be_undone(w, slot, tr, feelings))))
            return tr->to;
    return m->emotion[slot];
}
