/* Whom a line keeps out, and who has got through one, or into a compound. */
#include "packs/forces/forces.h"

#define NEAR_LINE 1.0F /* m */
#define THROUGH 0.3F   /* m behind a line; someone wedged between two officers is not yet */

/* As the line stood when the agent stood there, since both may have moved. */
static float was_ahead(const world *w, const squad *s, uint32_t slot)
{
    return dot(subtract(w->agents.previous[slot], call_of(forces_of(w), s)->line_was), s->front);
}

static bool is_admitted(const world *w, uint32_t slot)
{
    return bystander_of(w, slot)->is_admitted;
}

/* Those who cannot be told to wait their turn would only be crushed at the gap. */
static bool passes_filter(const world *w, uint32_t slot)
{
    return is_admitted(w, slot) || !is_bystander(&w->agents, slot);
}

static line_link link_of_post(const world *w, const squad *s, uint32_t officer)
{
    const post *own = &duty_of(w, officer)->post;
    crowd_segment now = {point_by_line(s, own->share.low, 0), point_by_line(s, own->share.high, 0)};
    vec2 back = subtract(call_of(forces_of(w), s)->line_was, flat(s->from));
    return (line_link){{add(now.from, back), add(now.to, back)},
                       now,
                       own->spacing - 2 * w->agents.radius[officer],
                       w->agents.position[officer].z,
                       officer,
                       own->ranks,
                       s->task == CROWD_SQUAD_TASK_FILTER ? passes_filter : NULL};
}

/* On the move, posts jump as the line meets a wall, and officers take a while to follow. */
static bool is_holding_post(const world *w, const squad *s, uint32_t slot)
{
    const post *own = &duty_of(w, slot)->post;
    if (own->behind > 0 || is_down(&w->agents, slot) || s->charge_until)
        return false;
    if (w->agents.moved_by[slot] == CROWD_MOVED_BY_HOST)
        return distance_from_post(w, s, slot) < forces_of(w)->model.squads.trainee_reach;
    if (s->load * own->spacing > role_of(w, slot)->strength / 2 &&
        ahead_of_line(s, flat(w->agents.position[slot])) < -forces_of(w)->model.squads.driven_back)
        return false;
    return (s->to_go != 0 && own->is_present) ||
           distance_from_post(w, s, slot) < forces_of(w)->model.squads.post_reach;
}

/* Over the stretches of it that are manned. */
static float load_on_line(const world *w, const squad *s)
{
    const forces *f = forces_of(w);
    span officers = call_of(f, s)->in_line;
    range whole = {0, length_of_line(s)};
    float force = 0, width = 0;
    for (uint32_t place = officers.begin; place < officers.end; place++) {
        const post *own = &duty_of(w, officer_mustered(f, place))->post;
        width += own->is_present && own->behind == 0 ? own->spacing : 0;
    }
    uint32_t rank;
    for (rank_walk walk = people_along(w, s, whole, 2 * NEAR_LINE);
         width > 0 && next_rank(&walk, &rank);) {
        uint32_t slot = grid_slot(&w->space->grid, rank);
        vec3 p = w->agents.position[slot];
        if (fabsf(ahead_of_line(s, flat(p))) < NEAR_LINE && is_abreast(w, s, slot, whole) &&
            fabsf(p.z - s->from.z) < STOREY_HEIGHT)
            force -= dot(body_thrust(w, rank, CROWD_ROLE_OFFICER), s->front);
    }
    return width > 0 ? fabsf(force) / width : 0;
}

/* Officers link arms, so a line whose posts are tight stays shut while they walk, or close ranks.
 */
void breaches_prevent(world *w)
{
    const forces *f = forces_of(w);
    for (squad *s = f->squads; s < f->squads + f->squad_count; s++) {
        span officers = call_of(f, s)->in_line;
        for (uint32_t place = officers.begin; has_front(s) && place < officers.end; place++) {
            line_link own = link_of_post(w, s, officer_mustered(f, place));
            if (is_holding_post(w, s, officer_mustered(f, place)))
                line_hold(w, &own);
        }
        if (w->tick % BALANCE_TICKS == 0)
            follow_load(w, &s->load, has_front(s) ? load_on_line(w, s) : 0);
    }
}

static void note_breach(world *w, uint32_t slot, crowd_squad_id line)
{
    forces *f = forces_of(w);
    f->tallies.breaches += !(f->record[slot] & HAS_BREACHED);
    f->record[slot] |= HAS_BREACHED;
    events_emit(w, slot, (crowd_event){.kind = CROWD_EVENT_BREACH, .value = line});
}

static bool can_breach(const world *w, uint32_t slot)
{
    return w->agents.role[slot] != CROWD_ROLE_OFFICER && !bystander_of(w, slot)->held_by &&
           !is_admitted(w, slot) &&
           (is_bystander(&w->agents, slot) || w->agents.role[slot] == CROWD_ROLE_WALKER);
}

/* A line that faces both ways has people on both sides, so it remembers who is behind it. */
static bool has_crossed(const world *w, const squad *s, uint32_t slot)
{
    uint16_t *record = &forces_of(w)->record[slot];
    float ahead = ahead_of_line(s, flat(w->agents.position[slot]));
    bool was_behind = (*record & LAST_LINE) == line_in_record(s->id),
         is_coming = was_ahead(w, s, slot) >= -THROUGH,
         is_two_way = s->task == CROWD_SQUAD_TASK_SEPARATE;
    if (is_two_way && was_behind && ahead > THROUGH) {
        *record &= (uint16_t)~LAST_LINE;
        return was_ahead(w, s, slot) <= THROUGH;
    }
    if (was_behind || ahead >= -THROUGH || !(is_coming || is_two_way))
        return false;
    *record = (uint16_t)((*record & ~LAST_LINE) | line_in_record(s->id));
    return is_coming;
}

/* A line that passes someone who cannot walk has not been breached. */
static void watch_line(world *w, squad *s)
{
    const agents *a = &w->agents;
    range whole = {0, length_of_line(s)};
    uint32_t rank;
    for (rank_walk walk = people_along(w, s, whole, NEAR_LINE); next_rank(&walk, &rank);) {
        uint32_t slot = grid_slot(&w->space->grid, rank);
        if (!can_breach(w, slot) ||
            (s->task == CROWD_SQUAD_TASK_FILTER && passes_filter(w, slot)) || !can_walk(a, slot) ||
            !is_abreast(w, s, slot, whole) ||
            fabsf(a->position[slot].z - s->from.z) >= STOREY_HEIGHT || !has_crossed(w, s, slot))
            continue;
        s->breaches++;
        s->recent_breaches.counts[spell_at(w->tick)]++;
        note_breach(w, slot, s->id);
    }
}

/* One who came in through a line is left to that line, which is judged a little further in. */
static void watch_compound(world *w, const compound *c)
{
    const forces *f = forces_of(w);
    const area *inside = areas_find(&w->areas, c->area);
    uint32_t rank;
    for (rank_walk walk = ranks_in(&w->space->grid, box_widened(inside->bounds, NEAR_LINE));
         next_rank(&walk, &rank);) {
        uint32_t slot = grid_slot(&w->space->grid, rank);
        vec2 p = flat(w->agents.position[slot]);
        if (is_protester(&w->agents, slot) && can_breach(w, slot) &&
            !(f->record[slot] & HAS_BREACHED) && area_holds(inside, p) &&
            !area_holds(inside, w->agents.previous[slot]) && !is_at_a_line(f, p))
            note_breach(w, slot, 0);
    }
}

void breaches_count(world *w)
{
    forces *f = forces_of(w);
    for (squad *s = f->squads; s < f->squads + f->squad_count; s++)
        if (has_front(s) && !s->charge_until && s->task != CROWD_SQUAD_TASK_RESERVE)
            watch_line(w, s);
    for (uint32_t i = 0; i < f->compound_count; i++)
        watch_compound(w, &f->compounds[i]);
}
