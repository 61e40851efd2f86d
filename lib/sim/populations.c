/* Keeping a crowd round the viewers, with nobody seen to come or go. */
#include "sim/sim.h"

enum { REVIEW_TICKS = 4, PLACES_TRIED = 16 };
enum { SCRIPTED_RANK = 1 }; /* of the urgency by which a host takes someone over */

uint32_t population_review(world *w, source *s)
{
    agents *a = &w->agents;
    if (w->tick < s->first_tick || !w->viewers.eye_count || (w->tick % REVIEW_TICKS && s->spawned))
        return 0;
    uint32_t crowd = s->agents[0].crowd, present = 0, before = a->count;
    for (uint32_t slot = a->count; slot-- > 0;) {
        if (a->crowd[slot] != crowd)
            continue;
        bool is_near =
            is_near_viewer(w, a->position[slot], s->around * w->viewers.model.retired_from);
        present += is_near;
        if (is_near ||
            (reaction_in_force(w->mind, slot) && w->mind->intent[slot].rank <= SCRIPTED_RANK))
            continue;
        events_emit(w, slot, (crowd_event){.kind = CROWD_EVENT_RETIRED});
        agents_remove(w, slot);
    }
    s->is_filling |= !present && a->count < before;
    double now = seconds_of(w->tick) * s->rate, period = seconds_of(REVIEW_TICKS) * s->rate;
    double allowed = s->is_filling ? INFINITY : floor(now + period) - floor(now);
    return (uint32_t)fmin(allowed, s->count - min_u(present, s->count));
}

/* The first of all may be anywhere, since nobody has yet looked; and so after a viewer's leap. */
bool population_roll_place(const world *w, const source *s, float z, dice *d, vec3 *p)
{
    const viewers *all = &w->viewers;
    const area *within = areas_find(&w->areas, s->area);
    float reach = s->around * (1 + all->model.retired_from) / 2;
    for (int i = 0; i < PLACES_TRIED; i++) {
        vec3 centre = all->eyes[roll_below(d, all->eye_count)].position;
        vec2 way = roll_direction(d);
        vec2 flat_place = add_scaled(flat(centre), way, reach * sqrtf(roll_share(d)));
        *p = surface_drape(w->space->surface,
                           level_with(at_height(flat_place, within->z), z != 0 ? z : centre.z));
        p->z = has_relief(w->space->surface) || w->handle->host.find_ground ? p->z : z;
        if (is_in_world(*p) && area_holds(within, flat_place) && space_is_free(w->space, *p) &&
            (s->is_filling || !(is_near_viewer(w, *p, s->around * all->model.nearest_newcomer) ||
                                is_in_view(w, *p, s->around))))
            return true;
    }
    return false;
}
