#include "world/particulars.h"

static void hand_over(const crowd_world *handle, const crowd_event *first, uint32_t count)
{
    if (count)
        handle->event_overflow(handle->event_overflow_user, first, sizeof *first, count);
}

static void overflow(world *w, const crowd_event *latest)
{
    events *queue = &w->events;
    if (!w->handle->event_overflow) {
        if (!queue->dropped++)
            world_log(w, "events are being dropped: poll more often, ask for fewer kinds, raise "
                         "max_events, or use crowd_set_event_overflow");
        return;
    }
    hand_over(w->handle, queue->ring + queue->first, queue->capacity - queue->first);
    hand_over(w->handle, queue->ring, queue->first);
    hand_over(w->handle, latest, 1);
    queue->first = queue->count = queue->early = 0;
}

static void grow(world *w)
{
    events *queue = &w->events;
    crowd_event *ring =
        arena_grow(&w->memory, queue->ring, queue->count, &queue->capacity, sizeof *ring);
    queue->may_grow = ring != NULL;
    if (ring)
        queue->ring = ring;
    else
        queue->capacity = queue->count;
}

static void enqueue(world *w, uint32_t slot, crowd_event event)
{
    events *queue = &w->events;
    queue->totals[event.kind]++;
    if (!(w->handle->event_mask & CROWD_EVENT_BIT(event.kind)))
        return;
    event.time = seconds_of(w->tick);
    if (slot != NO_SLOT) {
        event.agent = w->agents.id[slot];
        event.user_data = tag_of(w, slot)->user_data;
        event.position = w->agents.position[slot];
    }
    if (queue->count == queue->capacity && queue->may_grow)
        grow(w);
    if (queue->count == queue->capacity) {
        overflow(w, &event);
        return;
    }
    queue->ring[(queue->first + queue->count++) % queue->capacity] = event;
    queue->early += w->is_stepping;
}

void events_emit(world *w, uint32_t slot, crowd_event event)
{
    enqueue(w, slot, event);
    if (w->events.listener)
        w->events.listener(w, slot, &event);
}

bool events_take(events *queue, crowd_event *event)
{
    if (queue->count == queue->early)
        return false;
    *event = queue->ring[queue->first];
    queue->first = (queue->first + 1) % queue->capacity;
    queue->count--;
    return true;
}
