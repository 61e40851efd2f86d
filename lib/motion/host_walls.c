/* Asking the host for the walls round each agent, as it moves. */
#include "motion/motion.h"

#define WALL_RANGE 3.0F  /* m beyond the body */
#define LEAST_RANGE 0.5F /* trusted even when the host had more walls than it could list */
#define SHORT_WAY 0.25F  /* m */

enum { HELD_UP_TICKS = CROWD_TICKS_PER_SECOND / 2 };

static bool has_timed_out(const world *w, const wall_notes *notes)
{
    return w->tick + 1 - notes->asked_at > ticks_in(w->handle->host.path_timeout);
}

void host_walls_check(world *w, uint32_t slot)
{
    wall_notes *notes = &w->motion->wall_notes[slot];
    if (notes->asked_at && has_timed_out(w, notes)) {
        notes->asked_at = 0;
        notes->is_unanswered = true;
    }
    float moved = distance_between(flat(w->agents.position[slot]), notes->centre);
    /* Walls have no height, and from afar the host cannot always tell those of a floor above or
     * below from this one's. One of them must not stop the agent short of asking again. */
    bool is_in_doubt = notes->count && (w->motion->tread[slot].climb != 0 ||
                                        w->motion->gait[slot].stalled >= HELD_UP_TICKS);
    if (!notes->asked_at && moved >= min_f(notes->range / 3, is_in_doubt ? SHORT_WAY : WALL_RANGE))
        w->agents.signals[slot] |= SIGNAL_WANTS_WALLS;
}

/* Nobody steps onto ground of which the host has yet to tell. */
bool host_walls_cover(const world *w, uint32_t slot, vec2 p)
{
    const wall_notes *notes = &w->motion->wall_notes[slot];
    return notes->is_unanswered || distance_between(p, notes->centre) < notes->range;
}

static bool makes_sense(const crowd_wall_query *q)
{
    if (q->answer != CROWD_ANSWER_YES || q->segment_count > CROWD_WALL_SEGMENTS)
        return false;
    /* A long wall may well run out of the world. */
    box plausible = box_round((vec2){0, 0}, 100 * CROWD_WORLD_EXTENT);
    for (uint32_t i = 0; i < q->segment_count; i++)
        if (!box_holds(plausible, q->segments[i].from) || !box_holds(plausible, q->segments[i].to))
            return false;
    return true;
}

static void set_aside(wall_notes *notes, uint32_t place)
{
    crowd_segment s = notes->segments[place];
    notes->segments[place] = notes->segments[--notes->count];
    notes->segments[notes->count] = s;
    notes->foreign++;
}

static bool straddles(crowd_segment s, vec2 from, vec2 to)
{
    double first = side_of(from, to, s.from), last = side_of(from, to, s.to);
    return first * last < 0 && fmin(fabs(first), fabs(last)) > WELD * distance_between(from, to);
}

/* Of the next few metres, which are all on the agent's own storey. */
static bool lies_across_route(const world *w, uint32_t slot, crowd_segment s)
{
    if (!w->handle->host.walls_are_inset || !w->handle->host.find_path)
        return false;
    const route *r = &w->motion->route[slot];
    vec2 from = flat(w->agents.position[slot]);
    float left = WALL_RANGE * 2 / 3;
    for (uint32_t i = r->next; i < r->count && left > 0 && !(r->links >> i & 1); i++) {
        vec2 to = at_most_from(from, flat(r->points[i]), left);
        if (straddles(s, from, to) && straddles((crowd_segment){from, to}, s.from, s.to))
            return true;
        left -= distance_between(from, flat(r->points[i]));
        from = to;
    }
    return false;
}

/* A mesh's fresh path passes through none of its own edges, so any on it are over or under it. */
void host_walls_yield_to_path(world *w, uint32_t slot)
{
    wall_notes *notes = w->handle->host.find_walls ? &w->motion->wall_notes[slot] : NULL;
    for (uint32_t i = notes ? notes->count : 0; i--;)
        if (lies_across_route(w, slot, notes->segments[i]))
            set_aside(notes, i);
}

static bool was_foreign(const wall_notes *old, crowd_segment s)
{
    for (uint32_t i = old->count; i < old->count + old->foreign; i++)
        if (distance_squared(old->segments[i].from, s.from) == 0 &&
            distance_squared(old->segments[i].to, s.to) == 0)
            return true;
    return false;
}

static void take_answer(world *w, uint32_t slot, const crowd_wall_query *q)
{
    wall_notes *notes = &w->motion->wall_notes[slot];
    if (q->answer == CROWD_ANSWER_LATER)
        return;
    if (q->answer != CROWD_ANSWER_NO && !makes_sense(q)) {
        /* Until the timeout the agent keeps to known ground and asks on; after it, seldom. */
        if (!notes->is_unanswered)
            w->agents.signals[slot] |= SIGNAL_WANTS_WALLS;
        return;
    }
    wall_notes old = *notes;
    vec2 centre = notes->asked_from;
    lower_signal(&w->agents, slot, SIGNAL_WANTS_WALLS);
    *notes = (wall_notes){.centre = centre, .range = WALL_RANGE};
    float furthest = 0;
    for (uint32_t i = 0; q->answer == CROWD_ANSWER_YES && i < q->segment_count; i++) {
        crowd_segment s = notes->segments[notes->count++] = q->segments[i];
        furthest =
            max_f(furthest, distance_between(centre, nearest_on_segment(centre, s.from, s.to)));
    }
    /* A wall left out of a full list may be as near as the furthest in it. */
    float body = w->handle->host.walls_are_inset ? 0 : w->agents.radius[slot];
    if (notes->count == CROWD_WALL_SEGMENTS)
        notes->range = clamp_f(furthest - body, LEAST_RANGE, WALL_RANGE);
    for (uint32_t i = notes->count; i--;) {
        if (was_foreign(&old, notes->segments[i]))
            set_aside(notes, i);
        else if (lies_across_route(w, slot, notes->segments[i]) && !w->motion->route[slot].asked_at)
            w->agents.signals[slot] |= SIGNAL_WANTS_ROUTE;
    }
    for (uint32_t i = 0; i < notes->count; i++)
        clouds_note_wall(w, notes->segments[i], w->agents.position[slot].z);
}

void host_walls_ask(world *w)
{
    agents *a = &w->agents;
    const host_link *host = &w->space->host;
    uint32_t count = 0, slot, *cursor = &w->motion->planning.wall_cursor;
    signal_round round = {*cursor, *cursor, false};
    while (count < w->handle->host.wall_budget &&
           next_in_round(a, &round, SIGNAL_WANTS_WALLS, &slot)) {
        wall_notes *notes = &w->motion->wall_notes[slot];
        lower_signal(a, slot, SIGNAL_WANTS_WALLS);
        notes->asked_at = notes->asked_at ? notes->asked_at : w->tick + 1;
        notes->asked_from = flat(a->position[slot]);
        host->asked_slots[count] = slot;
        host->walls[count++] = (crowd_wall_query){
            .ticket = ticket_for(host->wall_tickets, a->id[slot], notes->asked_at),
            .agent = a->id[slot],
            .position = a->position[slot],
            .range = WALL_RANGE + a->radius[slot]};
        *cursor = slot + 1;
    }
    if (count)
        w->handle->host.find_walls(w->handle->host.user, host->walls, count);
    for (uint32_t i = 0; i < count; i++)
        take_answer(w, host->asked_slots[i], &host->walls[i]);
}

void host_walls_hear(world *w, const crowd_wall_query *answered)
{
    uint32_t slot = agents_slot(&w->agents, answered->agent);
    if (slot == NO_SLOT || !w->handle->host.find_walls)
        return;
    uint32_t asked_at = w->motion->wall_notes[slot].asked_at;
    if (asked_at &&
        answered->ticket == ticket_for(w->space->host.wall_tickets, answered->agent, asked_at))
        take_answer(w, slot, answered);
}

bool host_walls_cross(const world *w, uint32_t slot, vec2 from, vec2 to)
{
    const wall_notes *notes = w->handle->host.find_walls ? &w->motion->wall_notes[slot] : NULL;
    for (uint32_t i = 0; notes && i < notes->count; i++)
        if (crossing_share(from, to, notes->segments[i].from, notes->segments[i].to) <= 1)
            return true;
    return false;
}
