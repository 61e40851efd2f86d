/* What a snapshot holds of the pack, and checking it. */
#include "packs/search/search.h"

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name cannot have them. */
#define KEPT_TASK(from, name) \
    KEPT(quest, (from) + 1, name.origin), KEPT(quest, (from) + 2, name.position), \
    KEPT(quest, (from) + 3, name.priority), KEPT(quest, (from) + 4, name.sensed_at), \
    KEPT(quest, (from) + 5, name.born_at), KEPT(quest, (from) + 6, name.sense), \
    KEPT(quest, (from) + 7, name.hops), KEPT(quest, (from) + 8, name.bond)
/* NOLINTEND(bugprone-macro-parentheses) */
#define KEPT_SHUNNED(from, i) \
    KEPT(quest, (from) + 1, shunned[i].place), KEPT(quest, (from) + 2, shunned[i].born_before)
/* clang-format on */

const kept_member kept_quest[] = {
    KEPT(quest, 1, aimed_at),      KEPT(quest, 2, aimed_since), KEPT(quest, 3, rests_until),
    KEPT(quest, 4, false_task_at), KEPT(quest, 5, scent_after), KEPT(quest, 6, shunned_count),
    KEPT(quest, 7, has_bonds),     KEPT_TASK(100, current),     KEPT_TASK(200, to_post),
    KEPT_TASK(300, posted),        KEPT_SHUNNED(400, 0),        KEPT_SHUNNED(410, 1),
    KEPT_SHUNNED(420, 2),          KEPT_SHUNNED(430, 3),        {0},
};

static const kept_member kept_tallies[] = {
    KEPT(struct search_tallies, 1, found),
    KEPT(struct search_tallies, 2, last_found_at),
    KEPT(struct search_tallies, 3, seekers_spawned),
    {0},
};

static const kept_member kept_signal[] = {
    KEPT(search_signal, 1, position), KEPT(search_signal, 2, strength),
    KEPT(search_signal, 3, range),    KEPT(search_signal, 4, born_at),
    KEPT(search_signal, 5, ends_at),  KEPT(search_signal, 6, sense),
    KEPT(search_signal, 7, decay),    {0},
};

void search_keep(world *w, keeper *k)
{
    search *s = search_of(w);
    KEEP(k, s->tallies, kept_tallies);
    KEEP_LIST(k, s->signals, s->signal_count, s->max_signals, kept_signal);
}

static bool is_sound_task(const search *s, const task *given)
{
    return is_in_world(given->position) && isfinite(given->priority) &&
           given->bond <= s->model.bonds && given->sense < SENSES;
}

bool search_is_sound(const world *w)
{
    const search *s = search_of(w);
    bool holds = true;
    for (const search_signal *each = s->signals; each < s->signals + s->signal_count; each++)
        holds &= is_in_world(each->position) && each->sense < SENSES &&
                 each->ends_at > each->born_at && each->strength >= 0 && each->strength <= 1;
    for (uint32_t slot = 0; slot < w->agents.count; slot++) {
        holds &= is_sound_task(s, &s->quest[slot].current) &&
                 is_sound_task(s, &s->quest[slot].posted) &&
                 is_sound_task(s, &s->quest[slot].to_post);
        for (uint32_t bond = 0; bond < s->model.bonds; bond++)
            holds &= trust_of(s, slot)[bond] >= 0;
    }
    return holds;
}
