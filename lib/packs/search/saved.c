/* What a snapshot holds of the pack, and checking it. */
#include "packs/search/search.h"

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name cannot have them. */
#define SAVED_TASK(from, name) \
    SAVED(quest, (from) + 1, name.origin), SAVED_POINT(quest, (from) + 2, name.position), \
    SAVED(quest, (from) + 3, name.priority), SAVED(quest, (from) + 4, name.sensed_at), \
    SAVED(quest, (from) + 5, name.born_at), SAVED(quest, (from) + 6, name.sense), \
    SAVED(quest, (from) + 7, name.hops), SAVED(quest, (from) + 8, name.bond)
/* NOLINTEND(bugprone-macro-parentheses) */
#define SAVED_SHUNNED(from, i) \
    SAVED_POINT(quest, (from) + 1, shunned[i].place), SAVED(quest, (from) + 2, shunned[i].born_before)
/* clang-format on */

const saved_member saved_quest[] = {
    SAVED(quest, 1, aimed_at),      SAVED(quest, 2, aimed_since), SAVED(quest, 3, rests_until),
    SAVED(quest, 4, false_task_at), SAVED(quest, 5, scent_after), SAVED(quest, 6, shunned_count),
    SAVED(quest, 7, has_bonds),     SAVED_TASK(100, current),     SAVED_TASK(200, to_post),
    SAVED_TASK(300, posted),        SAVED_SHUNNED(400, 0),        SAVED_SHUNNED(410, 1),
    SAVED_SHUNNED(420, 2),          SAVED_SHUNNED(430, 3),        {0},
};

static const saved_member saved_tallies[] = {
    SAVED(struct search_tallies, 1, found),
    SAVED(struct search_tallies, 2, last_found_at),
    SAVED(struct search_tallies, 3, seekers_spawned),
    {0},
};

/* Its sense and its decay took two bytes each, which are read into the last four. */
static const saved_member signal_in_format_1[] = {
    SAVED(stimulus, 1, place),         SAVED(stimulus, 2, strength),
    SAVED(stimulus, 3, reach),         SAVED(stimulus, 4, born_at),
    SAVED(stimulus, 5, ends_at),       {6, offsetof(stimulus, pack), 2},
    {7, offsetof(stimulus, grade), 2}, {0},
};

void search_serialize(world *w, serializer *k)
{
    SERIALIZE(k, search_of(w)->tallies, saved_tallies);
    if (!k->is_of_format_1)
        return;
    stimuli *all = &w->mind->stimuli;
    SERIALIZE_LIST(k, all->lasting, all->lasting_count, all->lasting_capacity, signal_in_format_1);
    for (uint32_t i = 0; !k->has_failed && i < all->lasting_count; i++) {
        all->lasting[i].kind = all->lasting[i].pack;
        all->lasting[i].pack = SEARCH_PACK;
        all->lasting[i].source.x = CROWD_NOWHERE;
    }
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
    for (uint32_t slot = 0; slot < w->agents.count; slot++) {
        holds &= is_sound_task(s, &seeking_of(w, slot)->quest.current) &&
                 is_sound_task(s, &seeking_of(w, slot)->quest.posted) &&
                 is_sound_task(s, &seeking_of(w, slot)->quest.to_post);
        for (uint32_t bond = 0; bond < s->model.bonds; bond++)
            holds &= trust_of(w, slot)[bond] >= 0;
    }
    return holds;
}
