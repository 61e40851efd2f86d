/* Word of mouth. Whoever has something to tell now and then tells someone nearby: of an outrage,
 * which shrinks with each telling; of an open gate; or of an order that they are following. */
#include "packs/forces/forces.h"

/* NO_SLOT if the one drawn is out of earshot, or no bystander. */
static uint32_t draw_listener(thought *t)
{
    const world *w = t->world;
    const grid *g = &w->space->grid;
    float reach = forces_of(w)->model.news.range;
    box near = box_round(flat(t->position), reach);
    uint32_t left = roll_below(&t->dice, grid_count_in(g, near)), slot = NO_SLOT;
    span strips = grid_strips(g, near.low.y, near.high.y);
    for (uint32_t strip = strips.begin; slot == NO_SLOT && strip < strips.end; strip++) {
        span run = grid_run(g, strip, near.low.x, near.high.x);
        slot = left < run.end - run.begin ? grid_slot(g, run.begin + left) : NO_SLOT;
        left -= run.end - run.begin;
    }
    return slot != NO_SLOT && slot != t->slot && is_bystander(&w->agents, slot) &&
                   is_alive(w, slot) && is_within(t->position, w->agents.position[slot], reach) &&
                   space_is_clear(w->space, t->position, w->agents.position[slot])
               ? slot
               : NO_SLOT;
}

static void tell_of_outrage(const world *w, const bystander *own, uint32_t listener)
{
    const forces_settings *model = &forces_of(w)->model;
    const bystander *other = bystander_of(w, listener);
    float untold = model->news.retelling * own->outrage - other->outrage;
    if (untold > model->news.least)
        legitimacy_lose(w, listener, own->blames,
                        other->blames == own->blames ? untold : untold + other->outrage);
}

static void tell_of_order(thought *t, uint32_t listener)
{
    world *w = t->world;
    if (persuade(w, listener, 0, forces_of(w)->model.announcements.hearsay))
        heed(w, listener,
             &(stimulus){.kind = ANNOUNCED + CROWD_SAY_LEAVE, .group = w->agents.exit[t->slot]});
}

void news_tell(thought *t)
{
    world *w = t->world;
    const forces_settings *model = &forces_of(w)->model;
    const bystander *own = bystander_of(w, t->slot);
    uint32_t gate = own_resolution(t)->marks & IS_SCOUTING ? 0 : own_resolution(t)->gate;
    bool is_leaving = own->heeds == CROWD_SAY_LEAVE && own->persuasion;
    if ((own->outrage <= model->news.least && !gate && !is_leaving) ||
        roll_share(&t->dice) * model->news.every >= forces_notes_of(t)->seconds)
        return;
    uint32_t listener = draw_listener(t);
    if (listener == NO_SLOT)
        return;
    if (gate)
        gate_learn(w, listener, gate);
    if (is_leaving && bystander_of(w, listener)->heeds != CROWD_SAY_LEAVE)
        tell_of_order(t, listener);
    /* Most people give little heed to rumour, and a few a great deal. */
    float character = character_of(w, listener);
    float cubed = character * character * character;
    if (roll_share(&t->dice) < range_at(model->news.heed, cubed * cubed))
        tell_of_outrage(w, own, listener);
}
