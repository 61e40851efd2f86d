#include "io/snapshot.h"

#include <string.h>

static bool rebuild_ids(agents *a)
{
    const uint32_t unclaimed = NO_SLOT - 1;
    for (uint32_t index = 0; index < a->indices_used; index++)
        a->slot_of_index[index] = unclaimed;
    for (uint32_t i = 0; i < a->indices_used; i++) {
        uint32_t index = index_of(a->id[i]);
        if (index >= a->indices_used || a->slot_of_index[index] != unclaimed)
            return false;
        a->slot_of_index[index] = i < a->count ? i : NO_SLOT;
    }
    return true;
}

static bool check_public_columns(const world *w)
{
    for (const column *c = w->columns.items; c < w->columns.items + w->columns.count; c++) {
        for (uint32_t slot = 0; c->field.type && column_is_state(c) && slot < w->agents.count;
             slot++) {
            value v;
            memcpy(&v, column_at(w, c, slot), c->field.size);
            if (!field_check(w, &c->field, v) ||
                (c->field.allows && !c->field.allows(w, w->agents.role[slot], v.u32)))
                return false;
        }
    }
    return true;
}

static bool are_within(const void *floats, size_t size, float limit)
{
    for (size_t at = 0; at < size; at += sizeof(float)) {
        float number;
        memcpy(&number, (const char *)floats + at, sizeof number);
        if (!(fabsf(number) <= limit))
            return false;
    }
    return true;
}

/* Of a float, or of vectors. What may stand for "no limit" need only be a number. */
#define IS_WITHIN(lvalue, limit) are_within(&(lvalue), sizeof(lvalue), limit)
#define IS_NUMERIC(lvalue) IS_WITHIN(lvalue, INFINITY)
#define IS_PLACE(lvalue) IS_WITHIN(lvalue, CROWD_NOWHERE)
#define IS_MODEST(lvalue) IS_WITHIN(lvalue, 1e9F)
#define IS_SPEED(lvalue) IS_WITHIN(lvalue, 2 * FASTEST)

static bool check_intent(const mind *m, const kept_intent *in)
{
    return in->kind <= INTENT_RECOIL && in->activity < m->activity_names.count &&
           IS_PLACE(in->focus) && IS_MODEST(in->distance);
}

static bool check_tactic(const world *w, uint32_t slot)
{
    const motion *m = w->motion;
    for (uint32_t i = 0; m->hindrances && i < MAX_HINDRANCES; i++) {
        const hindrance *h = &m->hindrances[slot].each[i];
        if (!IS_MODEST(h->middle) || !IS_MODEST(h->z))
            return false;
    }
    return (!w->space->geometry && !w->space->zoned[0]) || (m->route && m->hindrances);
}

/* A NaN in any of these would spread to velocities, and from them to the neighbours'. */
static bool check_body(const world *w, uint32_t slot)
{
    const motion *m = w->motion;
    const gait *g = &m->gait[slot];
    const tread *t = &m->tread[slot];
    const wall_notes *notes = m->wall_notes ? &m->wall_notes[slot] : &(wall_notes){0};
    const route *r = m->route ? &m->route[slot] : &(route){0};
    const driving *car = driving_of(w, slot);
    return fabsf(length_of(m->facing[slot]) - 1) < 0.5F && IS_MODEST(w->agents.previous[slot]) &&
           IS_SPEED(hosted_of(w, slot)->velocity) && IS_SPEED(t->stride) &&
           IS_SPEED(hull_of(w, slot)->along) && IS_MODEST(t->turn) && IS_NUMERIC(t->climb) &&
           IS_PLACE(g->anchor) && check_tactic(w, slot) &&
           (!m->clearance || IS_NUMERIC(m->clearance[slot])) && r->count <= CROWD_PATH_POINTS &&
           r->next < max_u(r->count, 1) && (!m->ride || m->route) &&
           (!is_riding(w, slot) ||
            (m->ride && is_in_world(m->ride[slot].from) && is_in_world(m->ride[slot].to))) &&
           (r->conveyor != HOSTS_LINK || is_in_world(r->points[r->next])) &&
           are_within(r->points, r->count * sizeof *r->points, CROWD_NOWHERE) &&
           notes->count + notes->foreign <= CROWD_WALL_SEGMENTS &&
           are_within(notes->segments, notes->count * sizeof *notes->segments, CROWD_NOWHERE) &&
           IS_MODEST(car->hull) && IS_SPEED(car->speed) && IS_NUMERIC(car->wanted_speed) &&
           IS_MODEST(car->curvature) && IS_NUMERIC(car->room) && IS_PLACE(car->target);
}

static bool check_driving(const world *w, const driving *car)
{
    const roads *r = w->space->roads;
    uint32_t lanes = r ? r->lane_count : 0;
    return (!car->is_on_lane ||
            (car->lane < lanes && (car->next_lane < lanes || car->next_lane == NO_LANE))) &&
           (!car->has_claim || (car->claim.in < lanes && car->claim.out < lanes)) &&
           (!car->has_target || (r && car->target_junction < r->junction_count &&
                                 (car->target_stretch < lanes || car->target_stretch == NO_LANE)));
}

/* It must have all that will be written to, and nothing that its role cannot have. */
static bool check_parts(const world *w, uint32_t slot)
{
    const parts *p = &w->parts;
    uint32_t role_number = w->agents.role[slot];
    part_set hosted_part =
        part_bit(p, w->agents.moved_by[slot] == CROWD_MOVED_BY_HOST ? PART_HOSTED : 0);
    part_set wanted = p->held[slot] | w->mind->trees[w->mind->tree[slot]].parts | hosted_part;
    return p->held[slot] == (role_of(w, slot)->parts | parts_for_role(p, role_number, wanted));
}

static bool check_agent(const world *w, uint32_t slot)
{
    const mind *m = w->mind;
    const tree_state *state = &m->tree_state[slot];
    if (m->tree[slot] >= m->tree_names.count)
        return false;
    const tree *tr = &m->trees[m->tree[slot]];
    const held_intent *held = &attention_of(w, slot)->held;
    return w->motion->sleep_state[slot] <= SLEEP_ASLEEP && check_body(w, slot) &&
           check_driving(w, driving_of(w, slot)) && role_of(w, slot)->is_defined &&
           check_parts(w, slot) && reaction_in_force(m, slot) < m->urgency_names.count &&
           held->kind <= INTENT_AWAY && held->node < FIRST_REACTION_NODE && IS_PLACE(held->focus) &&
           role_of(w, slot)->has_emotions == (m->emotion[slot] != CROWD_EMOTION_NONE) &&
           (has_part(w, slot, PART_MOOD) || !(m->demeanour[slot] & RECALLS_DANGER)) &&
           state->running <= tr->node_count && state->last_action <= tr->node_count &&
           check_intent(m, &m->intent[slot]) && shown_is_sound(w, slot) &&
           gait_of(w, slot) <= CROWD_GAIT_DESCEND;
}

static bool check_clock(const world *w)
{
    return w->tick <= LAST_TICK && isfinite(w->toll.crush_seconds) &&
           fabs(w->leftover_ticks) <= 1 && w->script->duration >= 0 &&
           w->script->duration <= seconds_of(LAST_TICK);
}

bool snapshot_check(world *w)
{
    if (!check_clock(w) || !rebuild_ids(&w->agents) || !check_public_columns(w))
        return false;
    for (uint32_t slot = 0; slot < w->agents.count; slot++) {
        if (!check_agent(w, slot))
            return false;
        w->motion->has_vehicles |= is_vehicle(w, slot) || hull_of(w, slot)->length > 0 ||
                                   (w->motion->bearing[slot] & BEARING_IS_BESIDE_CAR);
        if (w->agents.health[slot] != CROWD_HEALTH_HEALTHY)
            body_lay(w, slot);
        w->agents.count_by_role[w->agents.role[slot]]++;
        w->agents.may_be_injured |=
            w->agents.injury[slot] > 0 || w->agents.dose[slot] > 0 || w->agents.health[slot];
    }
    if (!stimuli_are_sound(w))
        return false;
    EACH_PACK (link, w->mind)
        if (link->pack->is_sound && !link->pack->is_sound(w))
            return false;
    return true;
}
