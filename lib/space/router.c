#include "space/search.h"

#define GOAL_LEEWAY 0.5F   /* a goal this far inside a wall means "at the wall" */
#define USUAL_SPEED 1.34F  /* m/s, by which the time on a conveyor counts as distance */
#define SAME_LENGTH 0.001F /* m */

enum {
    LINES_TO_FREE_A_GOAL = 32,
    REQUESTS_BEFORE_SHARING = 4,
    TICKS_KEPT_UNUSED = 10 * CROWD_TICKS_PER_SECOND
};

static bool allocate_tree(search_tree *tree, arena *memory, uint32_t nodes)
{
    tree->costs = ARENA_NEW(memory, float, nodes);
    tree->parents = ARENA_NEW(memory, uint32_t, nodes);
    return tree->costs && tree->parents;
}

bool router_build(router *r, const world *w, walls *all, arena *memory, arena *scratch)
{
    r->world = w;
    r->walls = all;
    if (!graph_build(&r->graph, all, memory, scratch))
        return false;
    uint32_t nodes = r->graph.node_room;
    for (int i = 0; i < SHARED_SEARCHES; i++)
        if (!allocate_tree(&r->shared_trees[i], memory, nodes))
            return false;
    r->visits = ARENA_NEW(memory, uint32_t, nodes);
    /* A node on the corner of four cells is seeded once for each. */
    r->frontier.keys =
        arena_get_unset(memory, (r->graph.link_room + 6 * (size_t)nodes) * sizeof(uint64_t));
    return allocate_tree(&r->tree, memory, nodes) && r->visits && r->frontier.keys;
}

void search_begin(router *r)
{
    r->search_number += 2;
    if (!r->search_number) {
        memset(r->visits, 0, r->graph.node_room * sizeof *r->visits);
        r->search_number = 2;
    }
    r->frontier.count = 0;
}

static bool leads_into(const router *r, spot from, const area *a, vec2 point, float width)
{
    return walls_let_reach(r->walls, from, spot_in_area(r->walls->surface, a, point), width);
}

static bool sees_nearest(const router *r, spot from, destination to, vec2 *point)
{
    const area *a = areas_find(&r->world->areas, to.area);
    *point = a ? area_nearest(a, from.point, EXIT_INSET) : to.place.point;
    if (!a)
        return walls_let_reach(r->walls, from, to.place, to.width);
    if (leads_into(r, from, a, *point, to.width))
        return true;
    /* An exit drawn across a wall may be open nearer its edge. */
    *point = area_nearest(a, from.point, EXIT_INSET / 16);
    return leads_into(r, from, a, *point, to.width);
}

bool router_goes_straight(const router *r, spot from, destination to, vec2 *point)
{
    return sees_nearest(r, from, to, point) && walls_toll(r->walls, from, *point).extra == 0;
}

/* Without relief all is on one level, whatever height the traveller has been given. */
static float hindrance_on(const router *r, spot from, vec2 to)
{
    if (!r->hindrances.count)
        return 0;
    const surface *s = r->walls->surface;
    float z = surface_height(s, from, r->hindrances.z);
    return hindrances_between(r->hindrances, at_height(from.point, z),
                              at_height(to, surface_height(s, surface_follow(s, from, to), z)));
}

static float cost_of_line(const router *r, spot from, vec2 to)
{
    return distance_between(from.point, to) + walls_toll(r->walls, from, to).extra +
           hindrance_on(r, from, to);
}

typedef struct sighting {
    vec2 point;
    float cost;   /* INFINITY if there is no straight way */
    bool is_best; /* no route could be cheaper */
} sighting;

static bool try_sighting(router *r, spot from, destination to, vec2 point, sighting *best)
{
    if (distance_between(from.point, point) >= best->cost)
        return false;
    r->work += WORK_PER_LINE;
    if (!leads_into(r, from, areas_find(&r->world->areas, to.area), point, to.width))
        return false;
    float cost = cost_of_line(r, from, point);
    *best = cost < best->cost ? (sighting){point, cost} : *best;
    return true;
}

/* The nearest point of the destination that there is a straight way to. */
static sighting sight_of(router *r, spot from, destination to)
{
    sighting best = {.cost = INFINITY};
    r->work += WORK_PER_LINE;
    if (sees_nearest(r, from, to, &best.point)) {
        float cost = cost_of_line(r, from, best.point);
        return (sighting){best.point, cost, cost == distance_between(from.point, best.point)};
    }
    const area *a = areas_find(&r->world->areas, to.area);
    if (!a)
        return best;
    /* A triangle or a quadrilateral has no other side worth trying. */
    for (uint32_t side = 0; a->outline.point_count > 4 && side < a->outline.point_count; side++) {
        vec2 point;
        r->work++;
        if (area_approach_by(a, side, from.point, EXIT_INSET, &point) &&
            !try_sighting(r, from, to, point, &best) &&
            area_approach_by(a, side, from.point, EXIT_INSET / 16, &point))
            try_sighting(r, from, to, point, &best);
    }
    try_sighting(r, from, to, a->middle, &best);
    return best;
}

static float still_to_cover(const router *r, uint32_t node, const spot *traveller_at)
{
    return traveller_at ? distance_between(r->graph.nodes[node].point, traveller_at->point) : 0;
}

static void seed_from(router *r, destination to, const spot *traveller_at)
{
    const area *a = areas_find(&r->world->areas, to.area);
    box bounds = a ? a->bounds : (box){to.place.point, to.place.point};
    uint32_t node;
    item_walk walk =
        items_in(&r->graph.node_cells, box_widened(bounds, graph_range_from(&r->graph, bounds)));
    while (next_item(&walk, &node)) {
        const graph_node *n = &r->graph.nodes[node];
        r->work += !n->is_buried;
        if (n->is_buried || (!a && !is_taut_at(n, to.place.point)))
            continue;
        vec2 end = a ? area_nearest(a, n->point, EXIT_INSET) : to.place.point;
        r->work += a ? a->outline.point_count : 0;
        search_push(
            r, (lead){node, true,
                      distance_between(n->point, end) + still_to_cover(r, node, traveller_at)});
    }
}

/* The best so far of the nodes that a traveller can go straight to. */
typedef struct first_turn {
    uint32_t node;
    float cost; /* of the whole way */
} first_turn;

/* Returns whether none that is yet to be tried could be better. */
static bool try_first_turn(router *r, const search_tree *tree, uint32_t node, spot from,
                           float width, first_turn *best)
{
    const graph_node *n = &r->graph.nodes[node];
    if (!is_taut_at(n, from.point) || !search_can_reach(r, from, spot_of_node(n, 0), width))
        return false;
    float extra = walls_toll(r->walls, from, n->point).extra + hindrance_on(r, from, n->point);
    float cost = distance_between(n->point, from.point) + tree->costs[node] + extra;
    *best = cost < best->cost ? (first_turn){node, cost} : *best;
    return extra == 0;
}

/* A seed's estimate was by the nearest point. If it sees only another, it must wait its turn. */
static bool settle_seed(router *r, uint32_t node, destination to, const spot *traveller_at)
{
    sighting seen = sight_of(r, spot_of_node(&r->graph.nodes[node], to.place.barred), to);
    if (seen.is_best)
        search_settle_seed(r, node, seen.cost);
    else if (seen.cost < INFINITY && search_improve(r, node, FROM_ORIGIN, seen.cost))
        search_push(r, (lead){node, false, seen.cost + still_to_cover(r, node, traveller_at)});
    return seen.is_best;
}

/* The ends of conveyors are the first nodes, in pairs. It is never less than the distance, or a
 * steered search could pass it over. */
float search_ride_cost(const router *r, uint32_t node, uint32_t barred)
{
    const conveyor *c =
        r->graph.nodes[node].conveyor ? &r->walls->surface->conveyors[node / 2] : NULL;
    if (!c || (c->is_one_way && node % 2) || (barred >> c->kind & 1) ||
        r->graph.nodes[node].is_buried ||
        !walls_is_free(r->walls, spot_of_node(&r->graph.nodes[node ^ 1], 0)) ||
        (c->width > 0 && !walls_let_pass(r->walls, c->belt[0], c->belt[1].point, 0)))
        return INFINITY;
    return max_f((float)c->ticks * TICK_SECONDS * USUAL_SPEED * r->walls->kinds[c->kind].cost,
                 distance_between(flat(c->ends[0]), flat(c->ends[1])) + SAME_LENGTH);
}

static void spread_from(router *r, uint32_t node, destination to, const spot *traveller_at)
{
    const graph_node *n = &r->graph.nodes[node];
    uint32_t open = 0;
    for (const graph_link *link = r->graph.links + n->first_link, *end = link + n->link_count;
         link < end; link++) {
        float cost = r->tree.costs[node] + link->cost;
        if (r->hindrances.count && link->width >= 0)
            cost += hindrance_on(r, spot_of_node(n, 0), r->graph.nodes[link->node].point);
        open += link->width >= 0;
        if (is_open_to(*link, to.width, to.place.barred) &&
            search_improve(r, link->node, node, cost))
            search_push(
                r, (lead){link->node, false, cost + still_to_cover(r, link->node, traveller_at)});
    }
    r->work += open / 2;
    float cost = n->conveyor ? r->tree.costs[node] + search_ride_cost(r, node ^ 1, to.place.barred)
                             : INFINITY;
    if (cost < INFINITY && search_improve(r, node ^ 1, node, cost))
        search_push(r, (lead){node ^ 1, false, cost + still_to_cover(r, node ^ 1, traveller_at)});
}

/* Stops at the traveller's first turn, if there is a traveller and one that beats `best`. */
static void search_back(router *r, destination to, const spot *traveller_at, first_turn *best)
{
    search_begin(r);
    seed_from(r, to, traveller_at);
    for (lead l; search_pop(r, &l) && l.estimate < best->cost;) {
        if (!l.is_seed)
            search_settle(r, l.node);
        else if (!settle_seed(r, l.node, to, traveller_at))
            continue;
        if (traveller_at && try_first_turn(r, &r->tree, l.node, *traveller_at, to.width, best))
            return;
        spread_from(r, l.node, to, traveller_at);
    }
}

static void grow_shared(router *r, uint32_t place)
{
    search_back(r, r->memory.shared[place].destination, NULL, &(first_turn){FROM_ORIGIN, INFINITY});
    search_tree *kept = &r->shared_trees[place];
    for (uint32_t node = 0; node < r->graph.node_count; node++) {
        kept->costs[node] = is_settled(r, node) ? r->tree.costs[node] : INFINITY;
        kept->parents[node] = r->tree.parents[node];
    }
}

void router_regrow_shared(router *r)
{
    for (uint32_t place = 0; place < SHARED_SEARCHES; place++)
        if (r->memory.shared[place].last_used)
            grow_shared(r, place);
}

static bool same_destination(destination a, destination b)
{
    return a.area == b.area && a.width == b.width && a.place.point.x == b.place.point.x &&
           a.place.point.y == b.place.point.y && a.place.sheet == b.place.sheet &&
           a.place.barred == b.place.barred;
}

static bool is_popular(router *r, destination to)
{
    uint64_t hash = scramble(hash_bytes(0, &to, sizeof to));
    struct popularity *counter = &r->memory.popularity[hash % POPULARITY_COUNTERS];
    uint32_t tag = (uint32_t)(hash >> 32);
    /* A rival wears the count down rather than wiping it, so one of two rivals still wins. */
    if (counter->tag != tag && counter->requests > 1 && (hash >> 16 ^ r->world->tick) % 4 == 0)
        counter->requests--;
    else if (counter->tag != tag && counter->requests <= 1)
        *counter = (struct popularity){tag, 0};
    if (counter->tag != tag || ++counter->requests < REQUESTS_BEFORE_SHARING)
        return false;
    counter->requests = 0;
    return true;
}

static const search_tree *shared_tree(router *r, destination to)
{
    struct shared_search *shared = r->memory.shared;
    uint32_t now = r->world->tick + 1, stalest = 0;
    for (uint32_t place = 0; place < SHARED_SEARCHES; place++) {
        if (shared[place].last_used && same_destination(shared[place].destination, to)) {
            shared[place].last_used = now;
            return &r->shared_trees[place];
        }
        if (shared[place].last_used < shared[stalest].last_used)
            stalest = place;
    }
    uint32_t last_used = shared[stalest].last_used;
    if ((last_used && now - last_used < TICKS_KEPT_UNUSED) || !is_popular(r, to))
        return NULL;
    shared[stalest] = (struct shared_search){to, now};
    grow_shared(r, stalest);
    return &r->shared_trees[stalest];
}

static void seek_first_turn(router *r, const search_tree *tree, spot from, float width,
                            first_turn *best)
{
    search_begin(r);
    uint32_t node;
    float range = graph_range_from(&r->graph, (box){from.point, from.point});
    for (item_walk walk = items_in(&r->graph.node_cells, box_round(from.point, range));
         next_item(&walk, &node);) {
        const graph_node *n = &r->graph.nodes[node];
        if (!n->is_buried && tree->costs[node] < INFINITY && is_taut_at(n, from.point))
            search_push(
                r, (lead){node, true, tree->costs[node] + distance_between(from.point, n->point)});
    }
    for (lead l; search_pop(r, &l) && l.estimate < best->cost;)
        if (try_first_turn(r, tree, l.node, from, width, best))
            return;
}

/* Of corners in a line, a lone search meets the furthest first and a shared one may meet any. The
 * route must not depend on which was to hand. */
static uint32_t last_in_line(router *r, const search_tree *tree, first_turn turn, spot from,
                             float width)
{
    for (uint32_t next; (next = tree->parents[turn.node]) != FROM_ORIGIN; turn.node = next) {
        first_turn further = {FROM_ORIGIN, turn.cost + SAME_LENGTH};
        if (still_to_cover(r, next, &from) + tree->costs[next] < turn.cost - SAME_LENGTH)
            break;
        try_first_turn(r, tree, next, from, width, &further);
        if (further.node != next)
            break;
    }
    return turn.node;
}

static bool find_free_goal(router *r, vec3 *goal, traveller who)
{
    if (walls_nudge(r->walls, goal))
        return true;
    r->work += (uint64_t)LINES_TO_FREE_A_GOAL * WORK_PER_LINE;
    return walls_find_free(r->walls, *goal, who.radius, GOAL_LEEWAY + who.radius + who.leeway,
                           goal);
}

static bool find(router *r, traveller who, vec3 goal, crowd_area_id area_id, path *found)
{
    if (!area_id && !find_free_goal(r, &goal, who))
        return false;
    destination to = {area_id ? (spot){{0, 0}, 0, 0} : spot_at(r->walls->surface, goal), area_id,
                      walls_width_class(r->walls, width_class(who.radius))};
    to.place.barred = who.at.barred;
    sighting straight = sight_of(r, who.at, to);
    first_turn turn = {FROM_ORIGIN, straight.cost};
    const search_tree *tree =
        straight.is_best || who.is_asking || who.hindrances.count ? NULL : shared_tree(r, to);
    if (tree)
        seek_first_turn(r, tree, who.at, to.width, &turn);
    else if (!straight.is_best)
        search_back(r, to, &who.at, &turn);
    if (turn.cost == INFINITY)
        return false;
    tree = tree ? tree : &r->tree;
    found->cost = turn.cost;
    uint32_t first = turn.node == FROM_ORIGIN ? FROM_ORIGIN
                                              : last_in_line(r, tree, turn, who.at, to.width),
             last = first;
    while (last != FROM_ORIGIN && tree->parents[last] != FROM_ORIGIN)
        last = tree->parents[last];
    vec2 end = last == FROM_ORIGIN
                   ? straight.point
                   : sight_of(r, spot_of_node(&r->graph.nodes[last], who.at.barred), to).point;
    search_trace(r, who, tree, first, end, found);
    return true;
}

bool router_find(router *r, traveller who, vec3 goal, crowd_area_id area_id, path *found)
{
    r->hindrances = who.hindrances;
    bool is_found = find(r, who, goal, area_id, found);
    r->hindrances = (hindrance_list){0};
    return is_found;
}
