/* Officers who stand close together make a line. */
#include "packs/riot/riot.h"

#define WIDEST_LINK 1.0F /* m between two officers, or one and a wall, that they still close */
#define BRUSHING 0.01F   /* m of overlap */

enum { MAX_LINKS = 12 };

static bool stands_in_line(const agents *a, uint32_t slot)
{
    return a->role[slot] == CROWD_ROLE_OFFICER && a->health[slot] == CROWD_HEALTH_HEALTHY &&
           !is_down(a, slot);
}

static uint32_t links_to_walls(const world *w, uint32_t slot, line_link *links)
{
    enum { MOST = 4 };
    vec2 p = flat(w->agents.position[slot]);
    float reach = w->agents.radius[slot] + WIDEST_LINK;
    crowd_segment near[MOST];
    uint32_t count = w->space->geometry ? walls_near(&w->space->geometry->walls, spot_of(w, slot),
                                                     &(near_query){0, reach, reach, MOST, near})
                                        : 0;
    for (uint32_t i = 0; i < count; i++) {
        vec2 foot = nearest_on_segment(p, near[i].from, near[i].to);
        links[i] = (line_link){{w->agents.previous[slot], foot},
                               {p, foot},
                               distance_between(p, foot) - w->agents.radius[slot],
                               w->agents.position[slot].z,
                               slot,
                               1};
    }
    return count;
}

static uint32_t links_of(const world *w, uint32_t slot, line_link links[MAX_LINKS])
{
    const agents *a = &w->agents;
    const vec2 *previous = w->agents.previous;
    vec3 p = a->position[slot];
    uint32_t count = links_to_walls(w, slot, links), other;
    for (roster_walk walk = roster_near(&riot_of(w)->officers, flat(p),
                                        2 * a->radius[slot] + WIDEST_LINK + LONGEST_STRIDE);
         count < MAX_LINKS && next_on_roster(&walk, &other);) {
        float gap = distance_between(flat(p), flat(a->position[other])) - a->radius[slot] -
                    a->radius[other];
        if (other != slot && gap < WIDEST_LINK && stands_in_line(a, other) &&
            fabsf(a->position[other].z - p.z) < STOREY_HEIGHT)
            links[count++] = (line_link){{previous[slot], previous[other]},
                                         {flat(p), flat(a->position[other])},
                                         gap,
                                         p.z,
                                         slot,
                                         1};
    }
    return count;
}

/* Officers still give way to each other, and to what the host moves. */
static bool must_give_way(const world *w, uint32_t slot)
{
    const agents *a = &w->agents;
    vec2 p = flat(a->position[slot]);
    uint32_t rank;
    for (rank_walk walk = bodies_near(w, box_round(p, a->radius[slot])); next_rank(&walk, &rank);) {
        uint32_t other = grid_slot(&w->space->grid, rank);
        bool has_right_of_way =
            a->role[other] == CROWD_ROLE_OFFICER ||
            (a->role[other] == CROWD_ROLE_EXTERNAL && a->radius[other] > WIDEST_PERSON);
        if (other != slot && has_right_of_way &&
            distance_between(p, flat(a->position[other])) <
                a->radius[slot] + a->radius[other] - BRUSHING)
            return true;
    }
    return false;
}

static bool is_at_rest(const world *w, uint32_t slot)
{
    return w->mind->intent[slot].kind == INTENT_STAY ||
           w->agents.travel[slot] == CROWD_TRAVEL_ARRIVED;
}

void shoulders_brace(world *w)
{
    riot *r = riot_of(w);
    r->has_links = false;
    for (uint32_t i = 0; i < r->officers.count; i++) {
        uint32_t slot = slot_in_key(r->officers.keys[i]);
        line_link links[MAX_LINKS];
        if (!stands_in_line(&w->agents, slot) || !links_of(w, slot, links))
            continue;
        r->has_links = true;
        if (is_at_rest(w, slot) && !must_give_way(w, slot))
            w->motion->bearing[slot] |= BEARING_IS_BRACED;
    }
}

void shoulders_hold(world *w)
{
    const roster *officers = &riot_of(w)->officers;
    for (uint32_t i = 0; i < officers->count; i++) {
        uint32_t slot = slot_in_key(officers->keys[i]);
        line_link links[MAX_LINKS];
        uint32_t count = stands_in_line(&w->agents, slot) ? links_of(w, slot, links) : 0;
        for (const line_link *l = links; l < links + count; l++)
            line_hold(w, l);
    }
}
