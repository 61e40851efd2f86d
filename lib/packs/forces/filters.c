/* A line with a gap in its middle, through which it lets the peaceful one by one. */
#include "packs/forces/forces.h"

#define THROUGH 3.0F /* m behind the line */

enum { MOST_ADMITTED = 6 };

range filter_gap(const world *w, const squad *s)
{
    float middle = length_of_line(s) / 2, half = forces_of(w)->model.tasks.filter_gap / 2;
    return (range){middle - half, middle + half};
}

static vec2 before_gap(const squad *s, float ahead)
{
    return point_by_line(s, length_of_line(s) / 2, ahead);
}

static const squad *filter_near(const world *w, vec3 p)
{
    const forces *f = forces_of(w);
    const squad *nearest = NULL;
    float least = f->model.tasks.filter_reach + THROUGH;
    uint32_t place;
    for (box_walk walk = boxes_along(&f->lines, flat(p), flat(p), least);
         next_box(&walk, &place);) {
        const squad *s = &f->squads[place];
        float distance = distance_in_space(p, at_height(before_gap(s, 0), s->from.z));
        if (s->task == CROWD_SQUAD_TASK_FILTER && distance < least) {
            least = distance;
            nearest = s;
        }
    }
    return nearest;
}

static bool may_pass(const world *w, uint32_t slot)
{
    const bystander *own = bystander_of(w, slot);
    return !own->violent_for && !own->held_by && can_walk(&w->agents, slot) &&
           agents_slot(&w->agents, resolution_of(w, slot)->guardian) == NO_SLOT;
}

static void admit(world *w, uint32_t slot)
{
    bystander_of(w, slot)->is_admitted = true;
    agents_wake(&w->agents, slot);
}

/* The nearest goes first, but the angry only after the rest; and children go with their guardian.
 */
void filter_admit(world *w, squad *s)
{
    const grid *g = &w->space->grid;
    float reach = forces_of(w)->model.tasks.filter_reach, least = INFINITY;
    vec3 gap = at_height(before_gap(s, 0), s->from.z);
    uint32_t rank, chosen = NO_SLOT, on_their_way = 0;
    for (rank_walk walk = ranks_in(g, box_round(flat(gap), reach)); next_rank(&walk, &rank);) {
        uint32_t slot = grid_slot(g, rank);
        vec3 p = w->agents.position[slot];
        if (!is_bystander(&w->agents, slot) || ahead_of_line(s, flat(p)) < 0 ||
            !is_within(p, gap, reach))
            continue;
        float cost =
            distance_in_space(p, gap) * (w->mind->emotion[slot] == CROWD_EMOTION_ANGRY ? 2.0F : 1);
        on_their_way += bystander_of(w, slot)->is_admitted && is_within(p, gap, THROUGH);
        if (cost < least && !bystander_of(w, slot)->is_admitted && may_pass(w, slot) &&
            space_is_clear(w->space, gap, p)) {
            least = cost;
            chosen = slot;
        }
    }
    if (chosen == NO_SLOT || on_their_way >= MOST_ADMITTED)
        return;
    admit(w, chosen);
    for (rank_walk walk = ranks_in(g, box_round(flat(gap), reach)); next_rank(&walk, &rank);)
        if (resolution_of(w, grid_slot(g, rank))->guardian == w->agents.id[chosen])
            admit(w, grid_slot(g, rank));
}

bool find_way_through_filter(const thought *t, intent *way)
{
    const squad *s = filter_near(t->world, t->position);
    if (!s)
        return false;
    vec2 p = flat(t->position);
    float ahead = ahead_of_line(s, p), aside = fabsf(way_along_line(s, p) - length_of_line(s) / 2);
    bool is_lined_up = ahead < 0 || aside < forces_of(t->world)->model.tasks.filter_gap / 2;
    *way = (intent){.kind = INTENT_TO_POINT,
                    .focus = at_height(before_gap(s, is_lined_up ? -2 * THROUGH : 1), s->from.z),
                    .pace = 1,
                    .flags = INTENT_PASSES_THROUGH};
    return true;
}

void filter_let_go(thought *t)
{
    world *w = t->world;
    const squad *s = filter_near(w, t->position);
    if (s && ahead_of_line(s, flat(t->position)) > -THROUGH)
        return;
    bystander_of(w, t->slot)->is_admitted = false;
    if (s)
        heed(w, t->slot, &(stimulus){.kind = ANNOUNCED + CROWD_SAY_LEAVE, .group = s->exit});
}
