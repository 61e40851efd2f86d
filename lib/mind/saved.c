/* What a snapshot holds of each mind. */
#include "mind/mind.h"

const saved_member saved_tree_state[] = {
    SAVED(tree_state, 2, failed),      SAVED(tree_state, 3, failed_until),
    SAVED(tree_state, 4, retrying),    SAVED(tree_state, 5, running),
    SAVED(tree_state, 6, last_action), {0},
};

const saved_member saved_held_intent[] = {
    SAVED_POINT(held_intent, 2, focus),
    SAVED(held_intent, 7, node),
    SAVED(held_intent, 8, kind),
    SAVED(held_intent, 11, flags),
    {0},
};

const saved_member saved_intent[] = {
    SAVED(kept_intent, 1, subject),
    SAVED_POINT(kept_intent, 2, focus),
    SAVED(kept_intent, 4, distance),
    SAVED(kept_intent, 7, node),
    SAVED(kept_intent, 8, kind),
    SAVED(kept_intent, 9, rank),
    SAVED(kept_intent, 10, activity),
    SAVED(kept_intent, 11, flags),
    SAVED(kept_intent, 12, lean),
    SAVED(kept_intent, 13, way),
    SAVED(kept_intent, 14, pace),
    SAVED(kept_intent, 15, skirt),
    {0},
};

bool mind_renumber_activities(world *w, const uint8_t *numbers, uint32_t count)
{
    for (kept_intent *in = w->mind->intent; in < w->mind->intent + w->agents.count; in++) {
        if (in->activity >= count)
            return false;
        shown *own = &w->mind->shown[in - w->mind->intent];
        if (max_u(own->activity, own->held) >= count)
            return false;
        in->activity = numbers[in->activity];
        own->activity = numbers[own->activity];
        own->held = numbers[own->held];
    }
    return true;
}

void mind_do_without_caches(world *w)
{
    /* A thought that was waiting for the host had no next one. */
    for (uint32_t slot = 0; slot < w->agents.count; slot++)
        if (w->agents.next_thought[slot] == NEVER)
            agents_wake(&w->agents, slot);
}
