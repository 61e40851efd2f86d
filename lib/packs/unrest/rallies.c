/* What one person starts, and those round them take up. */
#include "packs/unrest/unrest.h"

void rallies_drop_ended(world *w)
{
    unrest *u = unrest_of(w);
    uint32_t kept = 0;
    for (const rally *r = u->rallies; r < u->rallies + u->rally_count; r++)
        if (w->tick < r->ends_at + ticks_in(u->model.rallies[r->kind].rest))
            u->rallies[kept++] = *r;
    u->rally_count = kept;
}

static bool is_of_own_side(const thought *t, const rally *r)
{
    uint32_t crowd = t->world->agents.crowd[t->slot];
    return !is_against(t->world, crowd, r->crowd) && !is_against(t->world, r->crowd, crowd);
}

bool find_rally(const thought *t, uint32_t kind, target *found)
{
    const world *w = t->world;
    const unrest *u = unrest_of(w);
    const struct rally_settings *model = &u->model.rallies[kind];
    float least = INFINITY;
    for (const rally *r = u->rallies; r < u->rallies + u->rally_count; r++) {
        if (r->kind != kind || w->tick >= r->ends_at)
            continue;
        float spread =
            min_f(1 + model->speed * (float)seconds_of(w->tick - r->born_at), model->reach);
        float distance = distance_in_space(t->position, r->place);
        if (distance < min_f(spread, least) && is_of_own_side(t, r) &&
            space_is_clear(w->space, t->position, r->place)) {
            least = distance;
            target_at_point(t, r->place, found);
        }
    }
    return least < INFINITY;
}

/* The node's `seconds` are those between two in a crowd, of whatever size, in which all would. */
verdict do_rally(thought *t, const node *n)
{
    float people = t->crowd.population;
    if (people < unrest_of(t->world)->model.rallies[n->choice].fewest_people ||
        roll_share(&t->dice) * personal(t, n->seconds) * people >= forces_notes_of(t)->seconds)
        return FAILURE;
    unrest_notes_of(t)->rally = (uint8_t)(n->choice + 1);
    return SUCCESS;
}

void rally_begin(thought *t, uint32_t kind)
{
    world *w = t->world;
    unrest *u = unrest_of(w);
    const struct rally_settings *model = &u->model.rallies[kind];
    for (const rally *r = u->rallies; r < u->rallies + u->rally_count; r++)
        if (r->kind == kind && is_within(t->position, r->place, model->reach) &&
            is_of_own_side(t, r))
            return;
    if (u->rally_count == MAX_RALLIES)
        return;
    float seconds = roll_in(&t->dice, model->lasts);
    u->rallies[u->rally_count++] =
        (rally){t->position, kind, w->agents.crowd[t->slot], w->tick, w->tick + ticks_in(seconds)};
    u->tallies.rallies[kind]++;
    events_emit(w, t->slot,
                (crowd_event){.kind = CROWD_EVENT_RALLY, .value = kind, .amount = seconds});
}
