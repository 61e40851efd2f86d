/* Whose route is found next. A burst of requests takes many ticks to serve, so those who flee come
 * first, then the latest to have appeared, and then everyone else in turn. */
#include "motion/motion.h"

enum { FLIGHTS, NEWCOMERS, THE_REST, TURNS, RETRY_TICKS = 2 * CROWD_TICKS_PER_SECOND };

static bool is_fleeing(const world *w, uint32_t slot)
{
    return w->mind->intent[slot].kind == INTENT_AWAY || is_afraid(w, slot) ||
           w->agents.exposed[slot];
}

static bool is_newcomer(const world *w, uint32_t slot)
{
    return w->agents.exposure[slot] & HAS_HAD_NO_ROUTE;
}

bool is_in_a_hurry_for_route(const world *w, uint32_t slot)
{
    return is_fleeing(w, slot) || is_newcomer(w, slot);
}

/* A straight line that stands in for the host's path knows nothing of its walls. */
static void retry_straight_lines(world *w)
{
    for (uint32_t slot = w->tick % RETRY_TICKS; slot < w->agents.count; slot += RETRY_TICKS) {
        const route *r = &w->motion->route[slot];
        if ((r->flags & ROUTE_IS_STRAIGHT) && !r->asked_at && route_is_wanted(w, slot))
            w->agents.signals[slot] |= SIGNAL_WANTS_ROUTE;
    }
}

static void begin_turn(world *w, uint32_t turn)
{
    uint32_t start = turn == NEWCOMERS ? w->agents.count : w->motion->planning.route_cursor;
    w->motion->serving.turn = turn;
    w->motion->serving.round = (signal_round){start, start, false};
}

void routes_begin(world *w)
{
    if (w->handle->host.find_path)
        retry_straight_lines(w);
    w->motion->serving = (struct serving){.debt_before = w->motion->planning.route_debt};
    bool is_any_wanted = agents_next_signalled(&w->agents, 0, SIGNAL_WANTS_ROUTE) < w->agents.count;
    begin_turn(w, is_any_wanted ? FLIGHTS : TURNS);
}

/* Agents appear in the last slots. */
static bool next_newcomer(const world *w, uint32_t *cursor, uint32_t *slot)
{
    while (*cursor > 0)
        if ((w->agents.signals[ *slot = --*cursor] & SIGNAL_WANTS_ROUTE) && is_newcomer(w, *slot))
            return true;
    return false;
}

static bool next_in_turn(const world *w, struct serving *now, uint32_t *slot)
{
    if (now->turn == NEWCOMERS)
        return next_newcomer(w, &now->round.slot, slot);
    while (next_in_round(&w->agents, &now->round, SIGNAL_WANTS_ROUTE, slot))
        if (now->turn == THE_REST || is_fleeing(w, *slot))
            return true;
    return false;
}

static void serve(world *w, uint32_t slot)
{
    struct serving *now = &w->motion->serving;
    lower_signal(&w->agents, slot, SIGNAL_WANTS_ROUTE);
    w->agents.exposure[slot] &= (uint8_t)~HAS_HAD_NO_ROUTE;
    if (now->turn != NEWCOMERS)
        w->motion->planning.route_cursor = slot + 1;
    if (!route_is_wanted(w, slot))
        return;
    /* Wanting one with a query still open means that the host has let it down. */
    if (!w->handle->host.find_path || w->motion->route[slot].asked_at) {
        route_plan_built_in(w, slot);
        return;
    }
    w->space->host.asked_slots[now->asked] = slot;
    w->space->host.paths[now->asked++] = route_query_for(w, slot);
}

static void ask_host(world *w, uint32_t count)
{
    const host_link *host = &w->space->host;
    if (count)
        w->handle->host.find_path(w->handle->host.user, host->paths, count);
    for (uint32_t i = 0; i < count; i++)
        route_take_answer(w, host->asked_slots[i], &host->paths[i]);
}

float routes_plan(world *w, float share)
{
    struct serving *now = &w->motion->serving;
    uint64_t *debt = &w->motion->planning.route_debt;
    uint64_t budget = (uint64_t)w->motion->model.route_budget;
    for (uint32_t slot; now->turn < TURNS && now->asked < w->handle->host.path_budget;) {
        /* Flight does not wait for what earlier ticks overspent to be paid back. */
        uint64_t spent = *debt - now->debt_before;
        if ((now->turn == FLIGHTS ? spent : *debt) >= budget)
            break;
        float done = (float)spent / (float)budget;
        if (done > share && done < 1)
            return done;
        if (next_in_turn(w, now, &slot))
            serve(w, slot);
        else
            begin_turn(w, now->turn + 1);
    }
    *debt -= *debt < budget ? *debt : budget;
    ask_host(w, now->asked);
    return 1;
}
