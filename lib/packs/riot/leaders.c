/* Whom people take for their leader: one by role, one whom they appoint, or one who has arisen. */
#include "packs/riot/riot.h"

static const upstart *upstart_at(const world *w, uint32_t slot)
{
    const riot *r = riot_of(w);
    for (const upstart *u = r->upstarts; u < r->upstarts + r->upstart_count; u++)
        if (u->id == w->agents.id[slot])
            return u;
    return NULL;
}

float leadership_of(const world *w, uint32_t slot)
{
    if (w->agents.role[slot] == CROWD_ROLE_LEADER)
        return ringleader_of(w, slot)->leadership;
    return upstart_at(w, slot) ? upstart_at(w, slot)->leadership : 0;
}

bool is_own_leader(const thought *t, const glimpse *g)
{
    const world *w = t->world;
    return group_of(w, g->slot) && group_of(w, g->slot) == group_of(w, t->slot) &&
           (w->agents.role[g->slot] == CROWD_ROLE_LEADER || upstart_at(w, g->slot));
}

/* One who is carried or under arrest sways nobody, and is not followed. */
static bool is_free_to_lead(const world *w, uint32_t slot)
{
    return is_alive(w, slot) && !(w->motion->bearing[slot] & BEARING_IS_HELD);
}

static void keep_nearer(const thought *t, uint32_t slot, uint32_t *nearest, float *least)
{
    float squared = squared_distance_in_space(t->position, t->world->agents.position[slot]);
    if (squared < *least && is_free_to_lead(t->world, slot)) {
        *least = squared;
        *nearest = slot;
    }
}

static uint32_t nearest_group_leader(const thought *t)
{
    const world *w = t->world;
    const riot *r = riot_of(w);
    uint32_t group = group_of(w, t->slot), nearest = NO_SLOT;
    if (!group || !(w->agents.count_by_role[CROWD_ROLE_LEADER] + r->upstart_count) ||
        w->agents.role[t->slot] == CROWD_ROLE_LEADER || upstart_at(w, t->slot))
        return NO_SLOT;
    /* The less someone defers, the nearer a leader must be to count. */
    float reach = t->view_range * deference_of(w, t->slot), least = reach * reach;
    span leaders = attention_members(w, group, CROWD_ROLE_LEADER, CROWD_ROLE_LEADER);
    for (uint32_t place = leaders.begin; place < leaders.end; place++)
        keep_nearer(t, slot_of_member(w, place), &nearest, &least);
    for (const upstart *u = r->upstarts; u < r->upstarts + r->upstart_count; u++) {
        uint32_t slot = agents_slot(&w->agents, u->id);
        if (slot != NO_SLOT && group_of(w, slot) == group)
            keep_nearer(t, slot, &nearest, &least);
    }
    return nearest;
}

void leaders_notice(thought *t)
{
    const world *w = t->world;
    uint32_t leader = nearest_group_leader(t);
    if (leader == NO_SLOT && (rioter_of(w, t->slot)->marks & LEADER_IS_APPOINTED))
        leader = agents_slot(&w->agents, rioter_of(w, t->slot)->leader);
    if (leader == NO_SLOT || !is_free_to_lead(w, leader))
        return;
    thought_notice(t, GLIMPSE_LEADER, leader);
    riot_notes_of(t)->heard = ringleader_of(w, leader)->order;
}

order riot_order_heard(const thought *t)
{
    return may_be_seen(thought_glimpse(t, GLIMPSE_LEADER)) ? riot_notes_of(t)->heard : (order){0};
}

void riot_set_leader(thought *t, crowd_agent_id leader, bool is_appointed)
{
    uint8_t *marks = &rioter_of(t->world, t->slot)->marks;
    *marks = (uint8_t)((*marks & ~LEADER_IS_APPOINTED) | (is_appointed ? LEADER_IS_APPOINTED : 0));
    if (rioter_of(t->world, t->slot)->leader != leader)
        thought_emit(t, (thought_event){.kind = CROWD_EVENT_INFLUENCE, .other = leader});
    rioter_of(t->world, t->slot)->leader = leader;
}

void leaders_heed(thought *t)
{
    const glimpse *g = thought_glimpse(t, GLIMPSE_LEADER);
    if (!may_be_seen(g))
        riot_set_leader(t, 0, false);
    else if (is_seen(g))
        riot_set_leader(t, t->world->agents.id[g->slot], !is_own_leader(t, g));
}

void leaders_promote(world *w, uint32_t slot, float leadership)
{
    riot *r = riot_of(w);
    if (r->upstart_count == MAX_UPSTARTS || upstart_at(w, slot))
        return;
    r->upstarts[r->upstart_count++] = (upstart){w->agents.id[slot], leadership};
    events_emit(w, slot, (crowd_event){.kind = CROWD_EVENT_LEAD});
}

/* An upstart leads for as long as their anger lasts. */
void leaders_review(world *w)
{
    riot *r = riot_of(w);
    uint32_t kept = 0;
    for (const upstart *u = r->upstarts; u < r->upstarts + r->upstart_count; u++) {
        uint32_t slot = agents_slot(&w->agents, u->id);
        if (slot != NO_SLOT && w->mind->emotion[slot] == CROWD_EMOTION_ANGRY &&
            w->agents.health[slot] == CROWD_HEALTH_HEALTHY)
            r->upstarts[kept++] = *u;
    }
    r->upstart_count = kept;
}
