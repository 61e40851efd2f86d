/* How well a team does, and the shape of its net of bonds. A link runs from a sender to a listener,
 * and counts once however many bonds it is in. */
#include "packs/search/search.h"

#include <string.h>

static double count_found(const world *w, uint32_t unused)
{
    (void)unused;
    return search_of(w)->tallies.found;
}

/* The clock stops when the last target is found. */
static double efficiency(const world *w, uint32_t unused)
{
    (void)unused;
    const struct search_tallies *sums = &search_of(w)->tallies;
    uint32_t ticks = w->agents.count_by_role[CROWD_ROLE_TARGET] ? w->tick : sums->last_found_at;
    return ticks ? 1000.0 * sums->found / seconds_of(ticks) : 0;
}

enum { TO_ALL, TO_NEAREST };

static double distance_to_targets(const world *w, uint32_t which)
{
    const agents *a = &w->agents;
    uint32_t *targets = search_of(w)->listed, count = 0;
    for (uint32_t slot = 0; slot < a->count; slot++)
        if (a->role[slot] == CROWD_ROLE_TARGET)
            targets[count++] = slot;
    double sum = 0;
    for (uint32_t slot = 0; count && slot < a->count; slot++) {
        float least = INFINITY;
        for (uint32_t i = 0; is_seeker(a, slot) && i < count; i++) {
            float distance = distance_in_space(a->position[slot], a->position[targets[i]]);
            least = min_f(least, distance);
            sum += which == TO_ALL ? distance : 0;
        }
        sum += which == TO_NEAREST && is_seeker(a, slot) ? least : 0;
    }
    return sum;
}

static uint32_t places_in_bonds(const search *s)
{
    return s->model.bonds * s->model.agents_per_bond;
}

static uint32_t sender_at(const world *w, uint32_t listener, uint32_t place)
{
    uint32_t slot = agents_slot(&w->agents, senders_of(search_of(w), listener)[place]);
    return slot != NO_SLOT && is_seeker(&w->agents, slot) ? slot : NO_SLOT;
}

static bool listens_to(const world *w, uint32_t listener, uint32_t sender)
{
    const search *s = search_of(w);
    for (uint32_t place = 0; place < places_in_bonds(s); place++)
        if (senders_of(s, listener)[place] == w->agents.id[sender])
            return true;
    return false;
}

static void clear_scratch(const world *w)
{
    memset(search_of(w)->stamps, 0, w->agents.count * sizeof(uint32_t));
    memset(search_of(w)->counts, 0, w->agents.count * sizeof(uint32_t));
}

enum { ONE_HOP, ANY_HOPS, TWO_WAY_HOPS };

/* Leaves in `listed` the listener, and then everyone whose news gets to it. Returns how many. */
static uint32_t list_upstream(const world *w, uint32_t listener, uint32_t hops, uint32_t stamp)
{
    const search *s = search_of(w);
    uint32_t count = 1, team = w->agents.count_by_role[CROWD_ROLE_SEEKER];
    s->listed[0] = listener;
    s->stamps[listener] = stamp;
    for (uint32_t done = 0; done < (hops == ONE_HOP ? 1 : count) && count < team; done++) {
        for (uint32_t place = 0; place < places_in_bonds(s); place++) {
            uint32_t sender = sender_at(w, s->listed[done], place);
            if (sender == NO_SLOT || s->stamps[sender] == stamp ||
                (hops == TWO_WAY_HOPS && !listens_to(w, sender, s->listed[done])))
                continue;
            s->stamps[sender] = stamp;
            s->listed[count++] = sender;
        }
    }
    return count;
}

/* Leaves in `counts` how many others each seeker's news gets to. */
static void count_listeners(const world *w, uint32_t hops)
{
    const search *s = search_of(w);
    clear_scratch(w);
    for (uint32_t slot = 0; slot < w->agents.count; slot++)
        for (uint32_t i = is_seeker(&w->agents, slot) ? list_upstream(w, slot, hops, slot + 1) : 0;
             i > 1; i--)
            s->counts[s->listed[i - 1]]++;
    memset(s->stamps, 0, w->agents.count * sizeof *s->stamps);
}

static double share_of_team(const world *w, double seekers)
{
    return seekers / max_u(w->agents.count_by_role[CROWD_ROLE_SEEKER], 1);
}

enum { LARGEST, MEAN };

/* A sender's net is itself and all whom its news gets to; one who sends to nobody has none. */
static double sending_net(const world *w, uint32_t which)
{
    const uint32_t *counts = search_of(w)->counts;
    double largest = 0, sum = 0;
    count_listeners(w, ANY_HOPS);
    for (uint32_t slot = 0; slot < w->agents.count; slot++) {
        double size = counts[slot] ? counts[slot] + 1 : 0;
        largest = size > largest ? size : largest;
        sum += size;
    }
    return share_of_team(w, which == LARGEST ? largest : share_of_team(w, sum));
}

static double largest_two_way_net(const world *w, uint32_t unused)
{
    (void)unused;
    uint32_t largest = 0;
    clear_scratch(w);
    for (uint32_t slot = 0; slot < w->agents.count; slot++)
        if (is_seeker(&w->agents, slot) && !search_of(w)->stamps[slot])
            largest = max_u(largest, list_upstream(w, slot, TWO_WAY_HOPS, 1));
    return share_of_team(w, largest > 1 ? largest : 0);
}

enum { TWO_WAY_LINKS, SENDERS_ONLY, LISTENERS_ONLY, ISLANDS, HUBS };

static double count_by_links(const world *w, uint32_t which)
{
    const search *s = search_of(w);
    uint32_t team = w->agents.count_by_role[CROWD_ROLE_SEEKER];
    double sums[HUBS + 1] = {0};
    count_listeners(w, ONE_HOP);
    for (uint32_t slot = 0; slot < w->agents.count; slot++) {
        if (!is_seeker(&w->agents, slot))
            continue;
        uint32_t in = list_upstream(w, slot, ONE_HOP, slot + 1) - 1, out = s->counts[slot];
        for (uint32_t i = 1; which == TWO_WAY_LINKS && i <= in; i++)
            sums[TWO_WAY_LINKS] += s->listed[i] < slot && listens_to(w, s->listed[i], slot);
        sums[SENDERS_ONLY] += out && !in;
        sums[LISTENERS_ONLY] += in && !out;
        sums[ISLANDS] += !in && !out;
        sums[HUBS] += 3 * min_u(in, out) >= team;
    }
    return sums[which];
}

const outcome search_outcomes[] = {
    {"found", count_found},
    {"efficiency", efficiency},
    {"total_distance", distance_to_targets, TO_ALL},
    {"nearest_distance", distance_to_targets, TO_NEAREST},
    {"two_way_links", count_by_links, TWO_WAY_LINKS},
    {"largest_two_way_net", largest_two_way_net},
    {"largest_sending_net", sending_net, LARGEST},
    {"mean_sending_net", sending_net, MEAN},
    {"senders_only", count_by_links, SENDERS_ONLY},
    {"listeners_only", count_by_links, LISTENERS_ONLY},
    {"islands", count_by_links, ISLANDS},
    {"hubs", count_by_links, HUBS},
    {0},
};
