/* Conditions, and the actions that involve no walking. */
#include "mind/mind.h"

static verdict if_always(thought *t, const node *n)
{
    (void)t, (void)n;
    return SUCCESS;
}

static verdict if_emotion(thought *t, const node *n)
{
    return verdict_of(t->world->mind->emotion[t->slot] == n->choice);
}

static verdict if_has(thought *t, const node *n)
{
    target found;
    return verdict_of(n->target->find(t, n, &found) && found.distance <= personal(t, n->within) &&
                      found.distance > personal(t, n->beyond));
}

static verdict if_value(thought *t, const node *n)
{
    const column *c = &t->world->columns.items[n->choice];
    const void *stored = column_at(t->world, c, t->slot);
    float value =
        c->field.type == CROWD_TYPE_F32 ? *(const float *)stored : (float)*(const uint8_t *)stored;
    return verdict_of(value > personal(t, n->above) && value < personal(t, n->below));
}

static verdict if_tired(thought *t, const node *n)
{
    return verdict_of(mood_of(t->world, t->slot)->tiredness > personal(t, n->above));
}

static verdict if_sensed(thought *t, const node *n)
{
    return verdict_of(has_percept(&t->sensed, n->choice));
}

verdict do_wait(thought *t, const node *n)
{
    world *w = t->world;
    attention *state = attention_of(w, t->slot);
    if (!was_left_running(&w->mind->tree_state[t->slot], n))
        state->due = w->tick + ticks_in(roll_in(&t->dice, n->seconds));
    if (w->tick >= state->due)
        return SUCCESS;
    w->agents.next_thought[t->slot] = min_u(w->agents.next_thought[t->slot], state->due);
    return RUNNING;
}

static verdict do_host(thought *t, const node *n)
{
    tree_memory *state = tree_memory_of(t->world, t->slot);
    if (was_left_running(&t->world->mind->tree_state[t->slot], n))
        return state->open_action ? RUNNING
                                  : verdict_of(!keeps_failing(t, n, !state->action_succeeded));
    target found = {.point = t->position};
    if (keeps_failing(t, n, false) || (n->target && !n->target->find(t, n, &found)))
        return FAILURE;
    tree_cancel_action(t);
    state->open_action = (uint16_t)(n->choice + 1);
    thought_emit(t, (thought_event){found.agent, found.point, CROWD_EVENT_ACTION, n->choice});
    return RUNNING;
}

bool is_host_action(const node *n)
{
    return n->type && n->type->run == do_host;
}

uint64_t needs_of(const node *n)
{
    return n->type->run == if_emotion ? FACT_FEELS(n->choice)
           : n->type->needs_target    ? n->target->needs
                                      : 0;
}

const node_type core_nodes[] = {
    {"always", CONDITION, if_always, "", .doc = "Always"},
    {"emotion",
     CONDITION,
     if_emotion,
     "is!",
     "is",
     {"calm", "angry", "fear", "panic"},
     .doc = "The agent has that emotion"},
    {"has", CONDITION, if_has, "target! within beyond", .needs_target = true,
     .doc = "The target exists, at most `within` and more than `beyond` metres away"},
    {"value", CONDITION, if_value, "of! above below",
     .doc = "A variable, or a field of type F32 or U8 such as `pain` or `armed`, is strictly "
            "between the two"},
    {"trapped", CONDITION, if_trapped, "",
     .doc = "It is in a weapon's effect, and built-in walls leave no straight way out"},
    {"tired", CONDITION, if_tired, "above!", .doc = "Its `tiredness` is above that"},
    {"sensed", CONDITION, if_sensed, "stimulus!", .part = PART_ATTENTION,
     .doc = "It senses that in this thought: one of the host's or, if it has feelings, any that a "
            "rule can name"},
    {"wait", LASTING_ACTION, do_wait, "seconds!", .part = PART_ATTENTION,
     .doc = "Stands. Succeeds after that time"},
    {"host", LASTING_ACTION, do_host, "action! target", .part = PART_TREE_MEMORY,
     .doc = "Hands over to your program, which says when it has succeeded"},
    {0},
};
