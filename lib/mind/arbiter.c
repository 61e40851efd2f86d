/* The one place that settles what an agent does now. Its tree, the reactions that packs offer and
 * any reflex each have a rank, and the best wins. A reaction or a reflex puts the tree's intent
 * aside, and the agent takes that up again afterwards with no new decision. */
#include "mind/mind.h"

void offer_reaction(const thought *t, reaction *best, uint32_t type, reaction_fn *act)
{
    uint32_t rank = type == NOT_FOUND ? LOWEST_RANK : t->world->mind->urgency_types[type].rank;
    if (rank < best->rank)
        *best = (reaction){type, rank, act};
}

static void put_aside(world *w, uint32_t slot)
{
    const kept_intent *in = &w->mind->intent[slot];
    if (reaction_in_force(w->mind, slot))
        return;
    if (has_part(w, slot, PART_ATTENTION))
        attention_of(w, slot)->held = (held_intent){in->focus, in->node, in->kind, in->flags};
    w->agents.travel[slot] = CROWD_TRAVEL_IDLE;
}

/* Its node, which runs next, fills in the rest. */
static void resume(world *w, uint32_t slot)
{
    held_intent held = attention_of(w, slot)->held;
    w->mind->intent[slot] = (kept_intent){.focus = held.focus,
                                          .node = held.node,
                                          .kind = held.kind,
                                          .flags = held.flags | INTENT_IS_NEW};
    w->agents.travel[slot] = held.kind == INTENT_STAY ? CROWD_TRAVEL_IDLE : CROWD_TRAVEL_MOVING;
}

static void think_when_recoil_ends(const world *w, uint32_t slot)
{
    uint32_t *next = &w->agents.next_thought[slot];
    *next = min_u(*next, (uint32_t)w->mind->intent[slot].until);
}

bool startle(world *w, uint32_t slot, uint32_t type, vec2 cause, float seconds)
{
    kept_intent *in = &w->mind->intent[slot];
    if (type == NOT_FOUND || w->agents.role[slot] == CROWD_ROLE_EXTERNAL ||
        w->agents.health[slot] != CROWD_HEALTH_HEALTHY)
        return false;
    const urgency_type *reflex = &w->mind->urgency_types[type];
    if (in->kind == INTENT_RECOIL ? is_recoiling(w, slot) && in->rank < reflex->rank
                                  : in->rank <= reflex->rank)
        return false;
    dice d = dice_now(w, w->agents.id[slot], DICE_REFLEX);
    uint64_t until = w->tick + ticks_in(seconds < 0 ? roll_in(&d, reflex->seconds) : seconds);
    if (reaction_in_force(w->mind, slot) == type && in->kind == INTENT_RECOIL && in->until > until)
        until = in->until;
    put_aside(w, slot);
    *in = (kept_intent){.until = until,
                        .focus = at_height(clamp_to_world(cause), w->agents.position[slot].z),
                        .node = (uint16_t)(FIRST_REACTION_NODE + type),
                        .kind = INTENT_RECOIL,
                        .rank = (uint8_t)reflex->rank,
                        .activity = (uint8_t)reflex->activity,
                        .flags = INTENT_IS_NEW | INTENT_IS_QUIET};
    w->agents.travel[slot] = reflex->pace > 0 ? CROWD_TRAVEL_MOVING : CROWD_TRAVEL_IDLE;
    w->mind->steady_while[slot] = 0;
    think_when_recoil_ends(w, slot);
    show_activity(w, slot);
    return true;
}

static intent go_on_recoiling(thought *t)
{
    think_when_recoil_ends(t->world, t->slot);
    intent same = intent_from(&t->world->mind->intent[t->slot]);
    same.flags = 0;
    return same;
}

static intent lie_still(thought *t)
{
    (void)t;
    return (intent){.kind = INTENT_STAY};
}

static void react(thought *t, reaction chosen)
{
    mind *m = t->world->mind;
    intent wanted = chosen.act(t);
    put_aside(t->world, t->slot);
    /* The host's action cannot be put aside, so it is asked for anew. */
    if (tree_memory_of(t->world, t->slot)->open_action)
        m->tree_state[t->slot].running = 0;
    tree_cancel_action(t);
    /* One that had no route is tried again about as often as a tree's action would be. */
    if ((m->intent[t->slot].flags & INTENT_HAS_FAILED) &&
        roll_below(&t->dice, m->retry_ticks) < m->thought_ticks)
        wanted.flags |= INTENT_IS_NEW;
    wanted.flags |= INTENT_IS_QUIET;
    node stand_in = {.number = (uint16_t)(FIRST_REACTION_NODE + chosen.type - 1),
                     .rank = (uint8_t)chosen.rank,
                     .activity = wanted.activity ? wanted.activity
                                                 : (uint8_t)m->urgency_types[chosen.type].activity};
    intend(t, &stand_in, wanted);
}

void decide(thought *t)
{
    world *w = t->world;
    reaction best = {.rank = LOWEST_RANK};
    EACH_PACK_OF (link, t)
        if (link->pack->react)
            link->pack->react(t, &best);
    if (w->agents.health[t->slot] != CROWD_HEALTH_HEALTHY)
        offer_reaction(t, &best, w->mind->injured, lie_still);
    if (is_recoiling(w, t->slot))
        offer_reaction(t, &best, reaction_in_force(w->mind, t->slot), go_on_recoiling);
    if (t->is_attentive)
        cries_react(t, &best);
    if (w->space->zoned[1])
        untenable_react(t, &best);
    if (is_down(&w->agents, t->slot))
        offer_reaction(t, &best, w->mind->fallen, lie_still);
    if (best.act) {
        if (!tree_outranks(t, best.rank))
            react(t, best);
    } else if (reaction_in_force(w->mind, t->slot)) {
        resume(w, t->slot);
        tree_run(t);
    } else if (t->is_attentive) {
        tree_run(t);
    } else {
        think_watchfully(t);
    }
    EACH_PACK_OF (link, t)
        if (link->pack->refine)
            link->pack->refine(t);
}
