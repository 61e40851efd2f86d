/* Moving a body other than by its own step. */
#include "body/body.h"

vec3 body_footing(const world *w, vec3 position)
{
    if (has_relief(w->space->surface) && !walls_nudge(&w->space->geometry->walls, &position))
        return surface_drape(w->space->surface, position);
    return position;
}

void body_put(world *w, uint32_t slot, vec3 position)
{
    bool is_own = w->agents.moved_by[slot] == CROWD_MOVED_BY_LIBRARY;
    w->agents.position[slot] = is_own ? body_footing(w, position) : position;
    if (is_own)
        motion_place(w, slot);
}

void body_end_step_at(world *w, uint32_t slot, vec3 position)
{
    w->agents.position[slot] =
        is_riding(w, slot) ? position : surface_drape(w->space->surface, position);
    motion_disturb(w, slot);
}

void body_hold_at(world *w, uint32_t slot, vec2 held)
{
    vec2 before = w->agents.previous[slot];
    held = can_go_straight(w, slot, before, clamp_to_world(held)) ? clamp_to_world(held) : before;
    body_end_step_at(w, slot, at_height(held, w->agents.position[slot].z));
}

/* In a crowd that is over the budget, people take turns, by id. */
void bodies_meet_hosts_ground(world *w)
{
    const crowd_host_def *def = &w->handle->host;
    const host_link *host = &w->space->host;
    agents *a = &w->agents;
    if (!def->find_ground)
        return;
    uint32_t period = (a->indices_used + def->ground_budget - 1) / def->ground_budget, asked = 0;
    for (uint32_t index = period ? w->tick % period : 0; index < a->indices_used; index += period) {
        uint32_t slot = a->slot_of_index[index];
        if (slot == NO_SLOT || a->moved_by[slot] == CROWD_MOVED_BY_HOST || is_riding(w, slot))
            continue;
        host->asked_slots[asked] = slot;
        host->grounds[asked++] = (crowd_ground_query){a->id[slot], a->position[slot]};
    }
    if (asked)
        def->find_ground(def->user, host->grounds, asked);
    for (uint32_t i = 0; i < asked; i++) {
        uint32_t slot = host->asked_slots[i];
        vec3 p = at_height(flat(a->position[slot]), host->grounds[i].position.z);
        if (host->grounds[i].answer != CROWD_ANSWER_YES || !is_in_world(p))
            continue;
        float walked = distance_between(a->previous[slot], flat(p)) * (float)period;
        w->motion->tread[slot].climb =
            walked > 0 ? (p.z - a->position[slot].z) / max_f(walked, WELD) : 0;
        a->position[slot] = p;
    }
}

static void glide_span(void *context, uint32_t begin, uint32_t end)
{
    const world *w = context;
    const agents a = w->agents;
    const uint8_t *is_ranked = w->space->grid.is_ranked;
    const tread *treads = w->motion->tread;
    for (uint32_t slot = begin; slot < end; slot++) {
        if (is_ranked[slot])
            continue;
        vec3 *p = &a.position[slot];
        vec2 step = scale(treads[slot].stride, TICK_SECONDS);
        a.previous[slot] = flat(*p);
        *p = at_height(clamp_to_world(add(flat(*p), step)), p->z);
        if (treads[slot].climb != 0 && !w->space->surface && !w->handle->host.find_ground)
            p->z = clamp_f(p->z + treads[slot].climb * length_of(step), -CROWD_WORLD_EXTENT,
                           CROWD_WORLD_EXTENT);
    }
}

void dormant_glide(world *w)
{
    if (has_dormant(w))
        in_parallel(w, glide_span, w->agents.count, 16 * RANKS_PER_TASK);
}
