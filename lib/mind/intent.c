#include "mind/mind.h"

#define SAME_PLACE 0.5F  /* m that a point may shift and still be the same goal */
#define SAME_THREAT 8.0F /* likewise for something run from */
#define CREEP 2.0F       /* m that a host may move a point at once, and not start the walk anew */

enum { MAX_URGENCIES = 256 };

bool is_under_way(const world *w, uint32_t slot)
{
    const kept_intent *in = &w->mind->intent[slot];
    return in->kind != INTENT_STAY && !(in->flags & INTENT_HAS_FAILED) &&
           w->agents.travel[slot] != CROWD_TRAVEL_ARRIVED;
}

bool mind_let_goal_creep(world *w, uint32_t slot, vec3 goal)
{
    vec3 *own = &w->agents.goal[slot];
    if (!is_somewhere(*own) || !is_somewhere(goal) ||
        squared_distance_in_space(*own, goal) > CREEP * CREEP ||
        !(is_under_way(w, slot) || reaction_in_force(w->mind, slot)))
        return false;
    *own = goal;
    w->mind->demeanour[slot] |= GOAL_HAS_CREPT;
    agents_wake(&w->agents, slot);
    return true;
}

bool intent_let_focus_creep(world *w, uint32_t slot, vec3 focus)
{
    kept_intent *in = &w->mind->intent[slot];
    focus = surface_drape(w->space->surface, focus);
    if (in->kind != INTENT_TO_POINT || !is_under_way(w, slot) ||
        squared_distance_in_space(in->focus, focus) > CREEP * CREEP)
        return false;
    in->focus = focus;
    return true;
}

static bool is_the_same(const kept_intent *now, const intent *wanted, uint32_t node_number)
{
    if ((wanted->flags & INTENT_IS_NEW) || now->node != node_number || now->kind != wanted->kind)
        return false;
    float squared_shift = squared_distance_in_space(now->focus, wanted->focus);
    if (now->kind == INTENT_AWAY)
        return squared_shift < SAME_THREAT * SAME_THREAT;
    return now->subject == wanted->subject &&
           (now->kind != INTENT_TO_POINT || squared_shift < SAME_PLACE * SAME_PLACE);
}

void intend(thought *t, const node *n, intent wanted)
{
    const uint8_t manner = INTENT_IN_COMPANY | INTENT_KEEPS_STATION;
    world *w = t->world;
    kept_intent *now = &w->mind->intent[t->slot];
    uint16_t node_number = n ? (uint16_t)(n->number + 1) : 0;
    if (wanted.kind == INTENT_TO_POINT)
        wanted.focus = surface_drape(w->space->surface, wanted.focus);
    if (t->is_reconsidering && wanted.kind == INTENT_TO_POINT && now->node == node_number)
        intent_let_focus_creep(w, t->slot, wanted.focus);
    bool is_kept = is_the_same(now, &wanted, node_number);
    vec3 focus = is_kept && wanted.kind == INTENT_TO_POINT ? now->focus : wanted.focus;
    int flags =
        is_kept ? (now->flags & ~manner) | (wanted.flags & manner) : wanted.flags | INTENT_IS_NEW;
    /* Trying a way again most often comes to nothing, so it does not show until the next thought.
     */
    bool is_trying = !is_kept && (wanted.flags & INTENT_IS_RETRY) && t->is_attentive;
    *now = (kept_intent){.subject = wanted.subject,
                         .focus = focus,
                         .distance = wanted.distance,
                         .way = to_fixed2(wanted.way, WAY_STEPS),
                         .pace = to_fixed(wanted.pace, PACE_STEPS),
                         .skirt = to_fixed(wanted.skirt, SKIRT_STEPS),
                         .lean = wanted.lean,
                         .node = node_number,
                         .kind = wanted.kind,
                         .rank = n ? n->rank : LOWEST_RANK,
                         .activity = is_trying ? now->activity
                                     : n       ? n->activity
                                               : 0,
                         .flags = (uint8_t)flags};
    t->has_intent = true;
    if (is_kept)
        return;
    /* "Unreachable" stands while the agent waits or tries again, so it is reported only once. */
    uint8_t *travel = &w->agents.travel[t->slot];
    if (*travel != CROWD_TRAVEL_UNREACHABLE)
        *travel = wanted.kind == INTENT_STAY ? CROWD_TRAVEL_IDLE : CROWD_TRAVEL_MOVING;
}

void mind_reconsider(world *w, uint32_t slot)
{
    w->mind->tree_state[slot].failed = w->mind->tree_state[slot].retrying = 0;
    agents_wake(&w->agents, slot);
    if (has_part(w, slot, PART_ATTENTION))
        attention_of(w, slot)->held = (held_intent){0};
    if (is_recoiling(w, slot) && w->agents.health[slot] == CROWD_HEALTH_HEALTHY)
        return;
    w->mind->intent[slot] = (kept_intent){.rank = LOWEST_RANK, .flags = INTENT_IS_NEW};
    w->agents.travel[slot] = CROWD_TRAVEL_IDLE;
}

bool urgencies_read(world *w, const json *table)
{
    mind *m = w->mind;
    error *e = error_of(w);
    json_is_table(e, table, MAX_URGENCIES);
    m->urgency_types = ARENA_NEW(&w->memory, urgency_type, (table ? table->count : 0) + 1);
    if (failed(e) || name_intern(&m->urgency_names, &w->memory, "none") == NOT_FOUND)
        return false;
    m->urgency_types[0].rank = LOWEST_RANK;
    JSON_EACH (entry, table) {
        if (entry->type == JSON_NULL)
            continue;
        uint32_t number = name_intern(&m->urgency_names, &w->memory, entry->key);
        if (!json_has_only(e, entry, NAMES("rank", "pace", "seconds", "activity")))
            return false;
        urgency_type *type = &m->urgency_types[number];
        type->rank = json_whole(e, json_need(e, entry, "rank"), 0, LOWEST_RANK, 0);
        type->pace = json_float(e, json_get(entry, "pace"), 0, 10, 0);
        type->seconds = json_range(e, json_get(entry, "seconds"), 0, 1e6F, (range){0});
        type->activity = read_activity(w, json_get(entry, "activity"), 0);
    }
    m->injured = name_number(&m->urgency_names, "injured");
    m->fallen = name_number(&m->urgency_names, "fallen");
    m->helping_up = name_number(&m->urgency_names, "helping_up");
    m->untenable = name_number(&m->urgency_names, "untenable");
    m->holding_back = name_number(&m->urgency_names, "holding_back");
    m->stunned = name_number(&m->urgency_names, "stunned");
    m->knocked_back = name_number(&m->urgency_names, "knocked_back");
    m->flee_hit = name_number(&m->urgency_names, "flee_hit");
    return !failed(e);
}
