/* The interpreter. Its memory is which node was left running, and a word for each that counts. */
#include "mind/mind.h"

#include <stdio.h>
#include <string.h>

static tree_state *state_of(const thought *t)
{
    return &t->world->mind->tree_state[t->slot];
}

static bool was_running_within(const thought *t, const node *n)
{
    return state_of(t)->running > n->number && state_of(t)->running <= n->end;
}

/* Conditions are checked afresh, but a walk or a wait that is done stays done, unless it was a walk
 * to a destination that has since changed. */
static bool is_done(const thought *t, const node *n)
{
    return state_of(t)->running > n->end && state_of(t)->running <= n->parents_end &&
           !(t->is_reconsidering && n->heeds_destination);
}

static uint32_t *timer_of(const thought *t, uint32_t timer)
{
    return &timers_of(t->world, t->slot)[timer];
}

/* Then a failure may only mean that a reaction outranks the node, and is not held against it. */
static bool is_contested(const thought *t)
{
    return t->rank_to_beat <= LOWEST_RANK;
}

static void think_by(const thought *t, uint32_t tick)
{
    uint32_t *next = &t->world->agents.next_thought[t->slot];
    *next = min_u(*next, max_u(tick, t->world->tick + 1));
}

static verdict has_turns(const thought *t, const node *n)
{
    if (!was_running_within(t, n))
        *timer_of(t, n->timer) = n->choice;
    return verdict_of(*timer_of(t, n->timer) != 0);
}

/* The loop itself is left running, so that the next thought starts its child afresh. */
static verdict end_turn(const thought *t, const node *n)
{
    tree_state *state = state_of(t);
    uint32_t *turns = timer_of(t, n->timer);
    if ((n->kind == NODE_RETRY && is_contested(t)) || (*turns != FOREVER && !--*turns))
        return SUCCESS;
    if (n->kind == NODE_RETRY) {
        state->retrying |= state->failed & n->failure_bit;
        state->failed &= ~n->failure_bit;
    } else if (was_running_within(t, n + 1)) {
        think_by(t, 0);
    }
    return RUNNING;
}

static verdict is_in_time(thought *t, const node *n)
{
    uint32_t *deadline = timer_of(t, n->timer);
    if (!was_running_within(t, n))
        *deadline = t->world->tick + ticks_in(n->seconds.low);
    else if (t->world->tick >= *deadline)
        return FAILURE;
    think_by(t, *deadline);
    return SUCCESS;
}

static verdict remember(const thought *t, uint32_t timer, uint32_t value)
{
    *timer_of(t, timer) = value;
    return SUCCESS;
}

static verdict start_cooldown(thought *t, const node *n)
{
    *timer_of(t, n->timer) = t->world->tick + ticks_in(roll_in(&t->dice, n->seconds));
    return SUCCESS;
}

static verdict act(thought *t, const node *n)
{
    verdict v = n->type->run(t, n);
    if (v != FAILURE)
        state_of(t)->last_action = (uint16_t)(n->number + 1);
    return v;
}

static verdict take_step(thought *t, step_kind kind, const node *n)
{
    switch (kind) {
    case STEP_CONDITION:
        return n->type->run(t, n);
    case STEP_ACTION:
        return act(t, n);
    case STEP_IS_DONE:
        return verdict_of(is_done(t, n));
    case STEP_IS_OUTRANKED:
        return verdict_of(n->best_rank >= t->rank_to_beat);
    case STEP_IS_LUCKY:
        return verdict_of(was_running_within(t, n) || roll_share(&t->dice) < n->chance);
    case STEP_IS_COOL:
        return verdict_of(was_running_within(t, n) || t->world->tick >= *timer_of(t, n->timer));
    case STEP_COOL:
        return start_cooldown(t, n);
    case STEP_WAS_RUNNING:
        return verdict_of(was_running_within(t, n));
    case STEP_IS_TICKED_OFF:
        return verdict_of(*timer_of(t, n->parents_timer) >= n->end);
    case STEP_TICK_OFF:
        return remember(t, n->parents_timer, n->end == n->parents_end ? 0 : n->end);
    case STEP_HAS_TURNS:
        return has_turns(t, n);
    case STEP_END_TURN:
        return end_turn(t, n);
    case STEP_IS_IN_TIME:
        return is_in_time(t, n);
    case STEP_IS_SPENT:
        return verdict_of(*timer_of(t, n->timer) != 0);
    case STEP_HAD_SUCCEEDED:
        return verdict_of(*timer_of(t, n->timer) == SPENT_SUCCEEDS);
    case STEP_SPEND_WELL:
        return remember(t, n->timer, SPENT_SUCCEEDS);
    case STEP_SPEND_ILL:
        return remember(t, n->timer, is_contested(t) ? 0 : SPENT_FAILS);
    default:
        return was_running_within(t, n) ? start_cooldown(t, n) : SUCCESS;
    }
}

/* Returns the leaf or loop that is left running, or NULL. */
static const node *run_steps(thought *t, const tree *tr)
{
    const world *w = t->world;
    uint64_t facts = t->facts | FACT_FEELS(w->mind->emotion[t->slot]) |
                     (w->agents.exposed[t->slot] ? FACT_IS_EXPOSED : 0) |
                     (is_contested(t) ? FACT_IS_CONTESTED : 0);
    const tree_step *steps = tr->steps;
    for (uint32_t at = tr->first_step; at != END_OF_STEPS;) {
        const tree_step *step = &steps[at];
        at = step->on_failure;
        if (step->needs & ~facts)
            continue;
        const node *n = &tr->nodes[step->node];
        t->may_be_steady &= step->can_be_steady;
        verdict v = take_step(t, step->kind, n);
        if (v == RUNNING)
            return n;
        if (v == SUCCESS)
            at = step->on_success;
    }
    return NULL;
}

bool keeps_failing(const thought *t, const node *n, bool has_just_failed)
{
    tree_state *state = state_of(t);
    if (has_just_failed) {
        state->failed |= n->failure_bit;
        state->failed_until = t->world->tick + t->world->mind->retry_ticks;
    }
    return (state->failed & n->failure_bit) != 0;
}

uint8_t take_retry_flag(const thought *t, const node *n)
{
    tree_state *state = state_of(t);
    bool is_retry = (state->retrying & n->failure_bit) != 0;
    state->retrying &= ~n->failure_bit;
    return is_retry ? INTENT_IS_RETRY : 0;
}

void tree_cancel_action(thought *t)
{
    tree_memory *own = tree_memory_of(t->world, t->slot);
    if (!own->open_action)
        return;
    thought_emit(
        t, (thought_event){.kind = CROWD_EVENT_ACTION_CANCELLED, .value = own->open_action - 1U});
    own->open_action = 0;
}

/* Nobody waits out a delay in fear, or in the gas. */
static bool is_yet_to_start(const thought *t)
{
    agents *a = &t->world->agents;
    uint32_t *starts_at = &errand_of(t->world, t->slot)->starts_at;
    if (*starts_at <= t->world->tick)
        return false;
    if (a->exposed[t->slot] || is_afraid(t->world, t->slot))
        *starts_at = 0;
    else
        a->next_thought[t->slot] = min_u(a->next_thought[t->slot], *starts_at);
    return *starts_at != 0;
}

static const node *run_from_root(thought *t, uint32_t rank_to_beat)
{
    const mind *m = t->world->mind;
    tree_state *state = state_of(t);
    if (t->world->tick >= state->failed_until) {
        state->retrying |= state->failed;
        state->failed = 0;
    }
    t->rank_to_beat = rank_to_beat;
    t->has_intent = false;
    t->is_reconsidering = !m->intent[t->slot].node || (m->demeanour[t->slot] & GOAL_HAS_CREPT);
    return is_yet_to_start(t) ? NULL : run_steps(t, &m->trees[m->tree[t->slot]]);
}

static void leave_running(thought *t, const node *running)
{
    if (!running || !is_host_action(running))
        tree_cancel_action(t);
    state_of(t)->running = running ? (uint16_t)(running->number + 1) : 0;
    if (!t->has_intent)
        intend(t, running, (intent){.kind = INTENT_STAY});
    t->world->mind->demeanour[t->slot] &= (uint8_t)~GOAL_HAS_CREPT;
}

void tree_run(thought *t)
{
    state_of(t)->last_action = 0;
    leave_running(t, run_from_root(t, LOWEST_RANK + 1));
}

bool tree_outranks(thought *t, uint32_t rank)
{
    const node *running = run_from_root(t, rank);
    if (!running && !t->has_intent)
        return false;
    leave_running(t, running);
    return true;
}

void tree_restart(world *w, uint32_t slot)
{
    mind *m = w->mind;
    tree_memory *own = tree_memory_of(w, slot);
    if (own->open_action)
        events_emit(
            w, slot,
            (crowd_event){.kind = CROWD_EVENT_ACTION_CANCELLED, .value = own->open_action - 1U});
    m->tree_state[slot] = (tree_state){0};
    if (has_part(w, slot, PART_ATTENTION))
        attention_of(w, slot)->due = 0;
    if (has_part(w, slot, PART_TREE_MEMORY)) {
        own->open_action = own->action_succeeded = 0;
        memset(timers_of(w, slot), 0, m->timer_count * sizeof(uint32_t));
    }
    mind_reconsider(w, slot);
}

void tree_describe_branch(const tree *tr, uint32_t node_number, char *text, size_t capacity)
{
    size_t used = 0;
    *text = '\0';
    for (const node *n = tr->nodes; n <= tr->nodes + node_number && used < capacity; n++) {
        const char *name = n->name ? n->name : n->type ? n->type->name : NULL;
        if (n->end > node_number && name)
            used += (size_t)snprintf(text + used, capacity - used, "%s%s", used ? " > " : "", name);
    }
}
