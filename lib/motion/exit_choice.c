/* Choosing among an itinerary's exits: the one expected to be quickest, whether the walk there or
 * the queue ahead takes longer. */
#include "motion/tactics.h"

#define FLOW_BAND 4.0F      /* m from an exit within which its flow is judged */
#define WORTH_CHANGING 0.8F /* of the present exit's time, that another must come under */

enum { CHOICE_TICKS = 10, RECONSIDER_TICKS = 100 };

/* No way there is shorter. */
static float distance_on_plan(const world *w, const exit_option *option, uint32_t slot)
{
    const area *a = areas_find(&w->areas, option->area);
    vec2 p = flat(w->agents.position[slot]);
    float least = INFINITY;
    for (const area_part *part = a->parts; part < a->parts + a->part_count; part++) {
        box b = part->bounds;
        least = min_f(least, distance_squared(p, (vec2){clamp_f(p.x, b.low.x, b.high.x),
                                                        clamp_f(p.y, b.low.y, b.high.y)}));
    }
    return sqrtf(least);
}

/* A storey is worth about as much again, or those upstairs would count as the queue. */
static float distance_to_exit(const world *w, const exit_option *option, uint32_t slot)
{
    float rise = has_relief(w->space->surface) ? option->z - w->agents.position[slot].z : 0;
    return distance_on_plan(w, option, slot) + 2 * fabsf(rise);
}

/* Bands widen with distance, so that a few cover a room or a town. */
static uint32_t band_at(float distance)
{
    return min_u((uint32_t)(2 * sqrtf(distance)), QUEUE_BANDS - 1);
}

static itinerary *choices_of(const world *w, uint32_t slot)
{
    itinerary *plan = errand_of(w, slot)->itinerary
                          ? registry_find(&w->itineraries, errand_of(w, slot)->itinerary)
                          : NULL;
    return plan && plan->exit_count ? plan : NULL;
}

static exit_option *option_taken(const world *w, const itinerary *plan, uint32_t slot)
{
    for (exit_option *option = plan->exits; option < plan->exits + plan->exit_count; option++)
        if (option->area == w->agents.exit[slot])
            return option;
    return NULL;
}

static void join_queue(const world *w, exit_option *option, uint32_t slot, int32_t change)
{
    option->queue[band_at(distance_to_exit(w, option, slot))] += change;
}

/* Returns whether there is any choice to make. */
static bool clear_queues(world *w)
{
    bool has_any = false;
    for (uint32_t i = 0; i < w->itineraries.count; i++) {
        itinerary *plan = w->itineraries.entries[i].item;
        for (uint32_t k = 0; k < plan->exit_count; k++) {
            const area *a = areas_find(&w->areas, plan->exits[k].area);
            plan->exits[k] =
                (exit_option){.area = a->id, .z = place_in_exit(w->space, a, a->middle, 0).z};
        }
        has_any |= plan->exit_count > 0;
    }
    return has_any;
}

static void count_queues(world *w)
{
    for (uint32_t slot = 0; slot < w->agents.count; slot++) {
        const itinerary *plan = choices_of(w, slot);
        exit_option *option = plan ? option_taken(w, plan, slot) : NULL;
        if (!option)
            continue;
        float distance = distance_to_exit(w, option, slot);
        option->queue[band_at(distance)]++;
        /* Speeds over a stretch, divided by its length, are the flow through it (Edie 1963). */
        if (distance < FLOW_BAND)
            option->flow += length_of(w->motion->tread[slot].stride) / FLOW_BAND;
    }
}

static float walking_distance(world *w, const exit_option *option, uint32_t slot)
{
    if (w->space->roads && is_vehicle(w, slot))
        return drive_to_exit(w, slot, areas_find(&w->areas, option->area)).length;
    if (w->handle->host.find_path)
        return detours_best(w, slot, areas_find(&w->areas, option->area)).length;
    if (!geometry_for(w, slot))
        return distance_to_exit(w, option, slot);
    router *finder = &geometry_for(w, slot)->router;
    uint64_t before = finder->work;
    vec3 points[CROWD_PATH_POINTS];
    path found = {points, w->weapons.active_count ? CROWD_PATH_POINTS : 1};
    traveller who = traveller_of(w, slot);
    /* The queues are counted apart, and with no hindrance the routing can be shared. */
    bool knows_blockage = false;
    for (uint32_t i = 0; i < who.hindrances.count; i++)
        knows_blockage |=
            who.hindrances.each[i].is_blockage && who.hindrances.each[i].until > w->tick;
    who.hindrances.count *= knows_blockage;
    bool has_route = router_find(finder, who, (vec3){0}, option->area, &found);
    w->motion->planning.route_debt += finder->work - before;
    return has_route && !is_shut_off(w, slot, points, found.count) ? found.cost : INFINITY;
}

static float seconds_in_queue(const world *w, const exit_option *option, uint32_t slot)
{
    uint32_t own_band = band_at(distance_to_exit(w, option, slot));
    float ahead = (float)option->queue[own_band] / 2;
    for (uint32_t band = 0; band < own_band; band++)
        ahead += (float)option->queue[band];
    float each = queue_seconds_at(w, slot, areas_find(&w->areas, option->area));
    return max_f(ahead / max_f(option->flow, w->motion->model.exit_flow), ahead * each);
}

/* What is known of one exit's time. Until its way has been found, that is the least it can be. */
typedef struct prospect {
    float queueing, seconds;
    bool is_found;
} prospect;

static float seconds_by(const world *w, uint32_t slot, float queueing, float metres,
                        bool is_present)
{
    float walking = metres / max_f(w->agents.speed[slot], 0.1F);
    return (max_f(walking, queueing) + w->motion->model.detour_aversion * walking) *
           (is_present ? WORTH_CHANGING : 1);
}

/* Ways are dear, so one is found only for an exit that may yet prove the quickest. */
static exit_option *quickest(world *w, const itinerary *plan, exit_option *present, uint32_t slot)
{
    prospect each[MAX_EXIT_OPTIONS];
    uint64_t known = exits_known(w, slot, plan);
    for (uint32_t i = 0; i < plan->exit_count; i++) {
        const exit_option *option = &plan->exits[i];
        float queueing = known >> i & 1 ? seconds_in_queue(w, option, slot) : INFINITY;
        each[i] =
            (prospect){queueing, seconds_by(w, slot, queueing, distance_on_plan(w, option, slot),
                                            option == present)};
    }
    for (;;) {
        uint32_t best = 0;
        for (uint32_t i = 1; i < plan->exit_count; i++)
            best = each[i].seconds < each[best].seconds ? i : best;
        exit_option *option = &plan->exits[best];
        if (each[best].seconds == INFINITY)
            return present ? present : plan->exits;
        if (each[best].is_found)
            return option;
        float metres = walking_distance(w, option, slot);
        each[best].seconds =
            metres < INFINITY ? seconds_by(w, slot, each[best].queueing, metres, option == present)
                              : INFINITY;
        each[best].is_found = true;
    }
}

/* A group goes where its first member does. */
static exit_option *choice_of_group(const world *w, const itinerary *plan, uint32_t slot)
{
    if (!group_of(w, slot))
        return NULL;
    uint32_t first =
        slot_of_member(w, attention_members(w, group_of(w, slot), 0, ROLE_COUNT).begin);
    bool is_together =
        first != slot && errand_of(w, first)->itinerary == errand_of(w, slot)->itinerary &&
        distance_between(flat(w->agents.position[first]), flat(w->agents.position[slot])) <
            attention_of(w, slot)->view_range;
    return is_together ? option_taken(w, plan, first) : NULL;
}

static void choose(world *w, const itinerary *plan, uint32_t slot)
{
    exit_option *present = option_taken(w, plan, slot), *chosen = choice_of_group(w, plan, slot);
    /* One who has been sent to another exit or told to take none, is not asked to choose. */
    if (!present && (w->agents.exit[slot] || (w->agents.exposure[slot] & TAKES_NO_EXIT)))
        return;
    bool is_pressing = !present || w->agents.travel[slot] == CROWD_TRAVEL_UNREACHABLE;
    /* Half the budget is left for the routes themselves. */
    float allowed = w->motion->model.route_budget / (is_pressing ? 2.0F : 4.0F);
    if (!chosen && (is_pressing || is_turn_of(w, slot, RECONSIDER_TICKS)) &&
        (float)w->motion->planning.route_debt < allowed)
        chosen = quickest(w, plan, present, slot);
    if (!chosen || chosen == present)
        return;
    /* Counted at once, or all who choose in this tick would make for the same short queue. */
    if (present)
        join_queue(w, present, slot, -1);
    join_queue(w, chosen, slot, 1);
    w->agents.exit[slot] = chosen->area;
    mind_reconsider(w, slot);
}

void exits_take_up_itinerary(world *w, uint32_t slot)
{
    const itinerary *plan = choices_of(w, slot);
    w->agents.exposure[slot] &= (uint8_t)~TAKES_NO_EXIT;
    if (plan && !option_taken(w, plan, slot))
        w->agents.exit[slot] = 0;
}

void exits_choose(world *w)
{
    if (!clear_queues(w))
        return;
    count_queues(w);
    attention_list_groups(w);
    /* From somewhere new each time, so that a spent budget does not always fail the same people. */
    uint32_t count = w->agents.count, start = (uint32_t)(scramble(w->tick) % max_u(count, 1));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = (start + i) % count;
        const itinerary *plan =
            !w->agents.exit[slot] || is_turn_of(w, slot, CHOICE_TICKS) ? choices_of(w, slot) : NULL;
        if (plan)
            choose(w, plan, slot);
    }
}
