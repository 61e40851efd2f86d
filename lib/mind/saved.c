/* What a snapshot holds of each mind. */
#include "mind/mind.h"

const kept_member kept_recall[] = {
    KEPT(recall, 1, thought_at),
    KEPT(recall, 2, alarmed_at),
    KEPT(recall, 3, panicked_at),
    {0},
};

const kept_member kept_tree_state[] = {
    KEPT(tree_state, 1, due),          KEPT(tree_state, 2, failed),
    KEPT(tree_state, 3, failed_until), KEPT(tree_state, 4, retrying),
    KEPT(tree_state, 5, running),      KEPT(tree_state, 6, last_action),
    KEPT(tree_state, 7, open_action),  KEPT(tree_state, 8, action_succeeded),
    KEPT(tree_state, 9, legs_roamed),  {0},
};

const kept_member kept_urgency[] = {
    KEPT(urgency, 1, cause),
    KEPT(urgency, 2, until),
    KEPT(urgency, 3, type),
    {0},
};

const kept_member kept_intent[] = {
    KEPT(intent, 1, subject),
    KEPT(intent, 2, focus),
    KEPT(intent, 3, way),
    KEPT(intent, 4, distance),
    KEPT(intent, 5, pace),
    KEPT(intent, 6, skirt),
    KEPT(intent, 7, node),
    KEPT(intent, 8, kind),
    KEPT(intent, 9, rank),
    KEPT(intent, 10, activity),
    KEPT(intent, 11, flags),
    KEPT(intent, 12, lean),
    {0},
};

static bool renumber_activity(intent *in, const uint8_t *numbers, uint32_t count)
{
    if (in->activity >= count)
        return false;
    in->activity = numbers[in->activity];
    return true;
}

bool mind_renumber_activities(world *w, const uint8_t *numbers, uint32_t count)
{
    mind *m = w->mind;
    for (uint32_t slot = 0; slot < w->agents.count; slot++)
        if (!renumber_activity(&m->intent[slot], numbers, count) ||
            (m->held_intent && !renumber_activity(&m->held_intent[slot], numbers, count)))
            return false;
    return true;
}

void mind_do_without_caches(world *w)
{
    /* A thought that was waiting for the host had no next one. */
    for (uint32_t slot = 0; slot < w->agents.count; slot++)
        if (w->agents.next_thought[slot] == NEVER)
            agents_wake(&w->agents, slot);
}
