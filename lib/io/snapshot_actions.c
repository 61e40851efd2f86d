/* The host actions that a snapshot's host had yet to poll. Saving may itself raise one, by
 * finishing a tick, and its agent would wait for ever for an answer. */
#include "io/snapshot_stream.h"

static const saved_member saved_action[] = {
    SAVED(crowd_event, 1, agent),
    SAVED(crowd_event, 2, other),
    SAVED(crowd_event, 3, value),
    SAVED(crowd_event, 4, target),
    {0},
};

static bool is_open_action(const world *w, const crowd_event *event)
{
    uint32_t slot = agents_slot(&w->agents, event->agent);
    return event->kind == CROWD_EVENT_ACTION && slot != NO_SLOT && event->value < UINT16_MAX &&
           tree_memory_of(w, slot)->open_action == event->value + 1;
}

static crowd_event *queued(const events *queue, uint32_t place)
{
    return &queue->ring[(queue->first + place) % queue->capacity];
}

void pass_untold_actions(stream *s, world *w)
{
    const events *queue = &w->events;
    for (uint32_t i = 0; s->out && i < queue->count; i++)
        s->untold_count += is_open_action(w, queued(queue, i));
    PASS(s, s->untold_count);
    for (uint32_t i = 0; s->out && i < queue->count; i++)
        if (is_open_action(w, queued(queue, i)))
            PASS_RECORD(s, *queued(queue, i), saved_action);
    if (has_read(s) && s->untold_count && has_left(s, s->untold_count, sizeof(uint32_t)))
        s->untold = ARENA_NEW(s->memory, crowd_event, s->untold_count);
    for (uint32_t i = 0; has_read(s) && i < s->untold_count; i++) {
        s->untold[i].kind = CROWD_EVENT_ACTION;
        PASS_RECORD(s, s->untold[i], saved_action);
    }
}

void tell_untold_actions(const stream *s, world *w)
{
    /* A world that is being rebuilt keeps its whole queue. */
    if (s->change.model || !is_zero(s->change.shift))
        return;
    for (uint32_t i = 0; i < s->untold_count; i++) {
        if (!is_open_action(w, &s->untold[i]))
            continue;
        events_emit(w, agents_slot(&w->agents, s->untold[i].agent), s->untold[i]);
        w->events.totals[CROWD_EVENT_ACTION]--; /* it was counted when it happened */
    }
}
