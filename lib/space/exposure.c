/* Whom each weapon reaches. This runs every tick, since a swept beam passes between two thoughts.
 * The shape is tested here; whether something shields the agent is asked on entering it, and again
 * now and then. */
#include "space/space.h"

enum { RETEST_TICKS = 10 };

static uint8_t with_result(uint8_t contact, bool is_reached)
{
    /* A late yes about someone who has since left the shape is still a hit. */
    if (is_reached && !(contact & CONTACT_EXPOSED))
        contact |= CONTACT_NEW;
    contact &= (uint8_t) ~(CONTACT_EXPOSED | CONTACT_UNTESTED | CONTACT_ASKED);
    return is_reached && (contact & CONTACT_IN_SHAPE) ? contact | CONTACT_EXPOSED : contact;
}

static bool is_reached_by(const world *w, const weapon *h, uint32_t slot)
{
    vec3 p = w->agents.position[slot];
    bool spreads = weapon_is_cloud(h);
    return (spreads ? space_lets_spread : space_shows)(w->space, weapon_source(h, flat(p)), p);
}

static uint8_t touch(const world *w, const weapon *h, uint32_t slot, uint8_t contact)
{
    if (!weapon_holds(h, space_level_with(w->space, h->def.position, w->agents.position[slot])) ||
        (h->def.hits_one && h->sole_victim != slot))
        return contact & (uint8_t) ~(CONTACT_IN_SHAPE | CONTACT_EXPOSED);
    bool is_entering = !(contact & CONTACT_IN_SHAPE);
    contact |= CONTACT_IN_SHAPE;
    if (w->space->host.hits.callback)
        return is_entering ? contact | CONTACT_UNTESTED : contact;
    if (is_entering || is_turn_of(w, slot, RETEST_TICKS))
        return with_result(contact, is_reached_by(w, h, slot));
    return contact;
}

static void sum_up(world *w, uint32_t slot)
{
    const weapons *all = &w->weapons;
    uint8_t any = 0;
    for (uint32_t i = 0; i < all->active_count; i++)
        any |= contact_of(all, slot, all->active[i]);
    w->agents.exposed[slot] = (any & CONTACT_EXPOSED) != 0;
    if (any &
        (CONTACT_NEW | (w->space->host.hits.callback ? CONTACT_IN_SHAPE | CONTACT_UNTESTED : 0)))
        w->agents.signals[slot] |= SIGNAL_WEAPON;
}

static void flag_those_near(world *w, const weapon *h)
{
    const grid *g = &w->space->grid;
    uint32_t rank;
    for (rank_walk walk = ranks_in(g, h->bounds); next_rank(&walk, &rank);)
        w->agents.exposure[grid_slot(g, rank)] |= IS_NEAR_WEAPON;
}

static void touch_shapes(world *w, uint32_t slot)
{
    const uint8_t unsettled = CONTACT_IN_SHAPE | CONTACT_UNTESTED;
    const weapons *all = &w->weapons;
    uint8_t any = 0;
    bool is_concerned = false;
    for (uint32_t i = 0; i < all->active_count; i++) {
        uint32_t place = all->active[i];
        const weapon *h = &all->items[place];
        uint8_t contact = contact_of(all, slot, place);
        bool is_spared =
            role_of(w, slot)->is_protected && (h->def.burn == 0 || is_vehicle(w, slot));
        if (!(contact & unsettled) &&
            (is_spared || !box_holds(h->bounds, flat(w->agents.position[slot]))))
            continue;
        contact = touch(w, h, slot, contact);
        set_contact(all, slot, place, contact);
        any |= contact;
        is_concerned = true;
    }
    if (is_concerned)
        sum_up(w, slot);
    if (!(any & unsettled))
        w->agents.exposure[slot] &= (uint8_t)~IS_NEAR_WEAPON;
}

static void touch_those_near(void *context, uint32_t begin, uint32_t end)
{
    world *w = context;
    const uint8_t *flags = w->agents.exposure;
    /* Whole eights, so as not to read what another thread is writing. */
    for (uint32_t first = begin; (first = next_flagged(flags, first, end, IS_NEAR_WEAPON)) < end;
         first += 8) {
        first -= first % 8;
        for (uint32_t slot = first; slot < min_u(first + 8, end); slot++)
            if (flags[slot] & IS_NEAR_WEAPON)
                touch_shapes(w, slot);
    }
}

static void test_without_host(world *w, uint32_t slot, uint32_t place)
{
    const weapons *all = &w->weapons;
    set_contact(
        all, slot, place,
        with_result(contact_of(all, slot, place), is_reached_by(w, &all->items[place], slot)));
    sum_up(w, slot);
}

static uint32_t next_touched(const world *w, uint32_t slot)
{
    return agents_next_signalled(&w->agents, slot, SIGNAL_WEAPON);
}

static void ask_about_agent(world *w, uint32_t slot, uint8_t wanted)
{
    weapons *all = &w->weapons;
    ray_queue *queue = &w->space->host.hits;
    vec3 p = w->agents.position[slot];
    for (uint32_t place = 0; place < all->used; place++) {
        uint8_t contact = contact_of(all, slot, place);
        if (!(contact & wanted) || (contact & CONTACT_ASKED))
            continue;
        crowd_line_query query = {.agent = w->agents.id[slot],
                                  .nlw = weapons_latest_id(all, place),
                                  .from = weapon_source(&all->items[place], flat(p)),
                                  .to = p};
        if (rays_ask(queue, w, query, true))
            set_contact(all, slot, place, contact | CONTACT_ASKED);
        else if (queue->is_silent)
            test_without_host(w, slot, place);
    }
}

/* Those who have just entered come first. Each pass starts somewhere new, so that a tight budget
 * starves nobody. */
static void ask_host(world *w)
{
    uint32_t start = (uint32_t)(scramble(w->tick) % max_u(w->agents.count, 1));
    for (int pass = 0; pass < 4; pass++) {
        bool is_retest = pass >= 2;
        uint32_t end = pass % 2 ? start : w->agents.count;
        for (uint32_t slot = next_touched(w, pass % 2 ? 0 : start); slot < end;
             slot = next_touched(w, slot + 1))
            if (!is_retest || is_turn_of(w, slot, RETEST_TICKS))
                ask_about_agent(w, slot, is_retest ? CONTACT_IN_SHAPE : CONTACT_UNTESTED);
    }
    rays_flush(&w->space->host.hits, w);
}

static void settle(world *w, open_ray *line, uint32_t answer)
{
    uint32_t slot = agents_slot(&w->agents, line->agent), place = (uint32_t)line->nlw - 1;
    line->agent = 0;
    if (slot == NO_SLOT || line->nlw != weapons_latest_id(&w->weapons, place))
        return;
    uint8_t contact = contact_of(&w->weapons, slot, place) & (uint8_t)~CONTACT_ASKED;
    set_contact(&w->weapons, slot, place, contact);
    /* A retest of someone who has since left the shape is no news. */
    if (!(contact & (CONTACT_IN_SHAPE | CONTACT_UNTESTED)))
        return;
    if (is_yes_or_no(answer))
        set_contact(&w->weapons, slot, place, with_result(contact, answer == CROWD_ANSWER_YES));
    else if (w->space->host.hits.is_silent)
        test_without_host(w, slot, place);
    sum_up(w, slot);
    w->agents.signals[slot] |= SIGNAL_WEAPON;
}

static void hear_host(world *w)
{
    host_link *host = &w->space->host;
    bool is_any_open = false;
    for (uint64_t number = host->hits_settled; number < host->hits.next_number; number++) {
        open_ray *line = (open_ray *)rays_find(&host->hits, number);
        uint32_t answer = rays_answer(&host->hits, w, number);
        is_any_open |= answer == CROWD_ANSWER_LATER;
        if (line && line->agent && answer != CROWD_ANSWER_LATER)
            settle(w, line, answer);
        if (!is_any_open)
            host->hits_settled = number + 1;
    }
}

static void choose_sole_victim(const world *w, weapon *h)
{
    const grid *g = &w->space->grid;
    float least = INFINITY;
    uint32_t rank;
    h->sole_victim = NO_SLOT;
    for (rank_walk walk = ranks_in(g, h->bounds); next_rank(&walk, &rank);) {
        uint32_t slot = grid_slot(g, rank);
        float squared = squared_distance_in_space(h->def.position, w->agents.position[slot]);
        if (squared < least && !role_of(w, slot)->is_protected &&
            weapon_holds(h, w->agents.position[slot])) {
            least = squared;
            h->sole_victim = slot;
        }
    }
}

void space_expose(world *w)
{
    ray_queue *queue = &w->space->host.hits;
    for (uint32_t i = 0; i < w->weapons.active_count; i++) {
        weapon *h = &w->weapons.items[w->weapons.active[i]];
        flag_those_near(w, h);
        if (h->def.hits_one)
            choose_sole_victim(w, h);
    }
    if (w->weapons.active_count)
        in_parallel(w, touch_those_near, w->agents.count, 4096);
    if (queue->callback) {
        rays_begin_tick(queue, w);
        ask_host(w);
        hear_host(w);
    }
}

void space_forget_hit_tests(world *w)
{
    const weapons *all = &w->weapons;
    for (uint32_t slot = 0; all->hit_tests && slot < w->agents.count; slot++) {
        for (uint32_t place = 0; place < all->used; place++) {
            uint8_t contact = contact_of(all, slot, place);
            set_contact(all, slot, place, contact & (uint8_t)~CONTACT_ASKED);
            if ((contact & CONTACT_UNTESTED) && !w->space->host.hits.callback)
                test_without_host(w, slot, place);
            if (contact & CONTACT_UNTESTED)
                w->agents.signals[slot] |= SIGNAL_WEAPON;
        }
    }
}
