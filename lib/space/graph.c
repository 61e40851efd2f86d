#include "space/graph.h"

#include <string.h>

#define NODE_OFFSET 0.02F
#define SINE_OF_HALF_SQUARE 0.707F

#define MAX_LINK_COMPARISONS 4000000000ULL

enum { CORNERS_IN_RANGE = 500, MOST_RELAYS = 100000, MAX_LINKS = 20000000 };
enum { NODES_PER_SAMPLE = 16, PAIRS_PER_SAMPLE = 8 };

typedef struct pair {
    uint32_t from, to;
    float width;
} pair;

typedef struct builder {
    graph *graph;
    const walls *walls;
    arena *scratch;
    uint32_t node_room;
    pair *pairs;
    uint32_t pair_count, pair_room, most_pairs;
    uint64_t comparisons, most_comparisons;
    bool is_sampling;
} builder;

static bool add_node(builder *b, vec2 from, vec2 outwards, const corner *c)
{
    graph *g = b->graph;
    vec2 point = add_scaled(from, outwards, NODE_OFFSET);
    if (!is_in_world(at_height(point, 0)) || !walls_can_be_free(b->walls, point))
        return true;
    float room = c ? c->room
                   : AMPLE_ROOM * walls_free_share(b->walls, point,
                                                   add_scaled(point, outwards, AMPLE_ROOM), 0);
    if (c)
        outwards = scale(outwards, 1 / max_f(min_f(fabsf(cross(outwards, c->sides[0])),
                                                   fabsf(cross(outwards, c->sides[1]))),
                                             SINE_OF_HALF_SQUARE));
    g->nodes = arena_grow(b->scratch, g->nodes, g->node_count, &b->node_room, sizeof *g->nodes);
    if (g->nodes)
        g->nodes[g->node_count++] = (graph_node){point, outwards, room, c};
    return g->nodes != NULL;
}

static bool add_corner(builder *b, const corner *c)
{
    vec2 normals[2] = {scale(left_of(c->sides[0]), -1), left_of(c->sides[1])};
    vec2 outwards = unit_or(add(normals[0], normals[1]), scale(c->sides[0], -1));
    if (dot(c->sides[0], c->sides[1]) < 0.2F)
        return add_node(b, c->point, outwards, c);
    /* One node cannot lead a body round a sharp point. */
    return add_node(b, c->point, unit_or(add(outwards, normals[0]), outwards), c) &&
           add_node(b, c->point, unit_or(add(outwards, normals[1]), outwards), c);
}

static footprint corner_footprint(const void *context, uint32_t item)
{
    vec2 point = ((const walls *)context)->corners[item].point;
    return (footprint){point, point, true};
}

/* The range within which a typical corner has about CORNERS_IN_RANGE others. Corners may huddle in
 * one part of a wide map, so count the crowded cells, not the whole area. */
static bool choose_link_range(builder *b)
{
    const walls *all = b->walls;
    vec2 sides = subtract(all->real_cells.bounds.high, all->real_cells.bounds.low);
    float range = length_of(sides) + 1;
    /* Keeps the lattice of relays to a size in keeping with the map's. */
    float least =
        max_f(2 * sqrtf(sides.x * sides.y / (float)(4 * all->real_count)), 2 * WIDEST_GAP);
    /* And likewise the relays beside walls, of which there are two to each range. */
    double length = 0;
    for (const wall *w = all->items; w < all->items + all->real_count; w++)
        length += distance_between(w->from, w->to);
    least = max_f(least, (float)(2 * length / MOST_RELAYS));
    while (all->corner_count > 2 * CORNERS_IN_RANGE && range > least) {
        cells c;
        if (!cells_build(&c, b->scratch, corner_footprint, all, all->corner_count,
                         4 * all->corner_count, 2 * range))
            return false;
        double pairs = 0;
        for (int32_t cell = 0; cell < c.columns * c.rows; cell++) {
            double here = c.starts[cell + 1] - c.starts[cell];
            pairs += here * here;
        }
        if (pairs / all->corner_count <= CORNERS_IN_RANGE)
            break;
        range *= 0.8F;
    }
    b->graph->link_range = range;
    return true;
}

/* Beside long walls, for narrow streets; and in a lattice, for open ground. */
static bool add_relays(builder *b)
{
    const walls *all = b->walls;
    box bounds = all->real_cells.bounds;
    if (b->graph->link_range > distance_between(bounds.low, bounds.high))
        return true;
    float spacing = b->graph->link_range / 2;
    for (const wall *w = all->items; w < all->items + all->real_count; w++) {
        vec2 along = subtract(w->to, w->from);
        /* A curved wall of short pieces has no corners on its hollow side. */
        bool changes_cell = floorf(w->from.x / spacing) != floorf(w->to.x / spacing) ||
                            floorf(w->from.y / spacing) != floorf(w->to.y / spacing);
        uint32_t count = (uint32_t)(length_of(along) / spacing) + changes_cell;
        for (uint32_t i = 0; i < count; i++)
            if (!add_node(b, add_scaled(w->from, along, ((float)i + 0.5F) / (float)count),
                          left_of(unit_or(along, (vec2){1, 0})), NULL))
                return false;
    }
    vec2 steps = scale(subtract(bounds.high, bounds.low), 1 / spacing);
    for (int row = 0; row <= (int)steps.y + 2; row++)
        for (int column = 0; column <= (int)steps.x + 2; column++)
            if (!add_node(b,
                          add_scaled(bounds.low, (vec2){(float)column - 0.5F, (float)row - 0.5F},
                                     spacing),
                          (vec2){0, 0}, NULL))
                return false;
    return true;
}

static vec2 root_of(const graph_node *node)
{
    return node->corner ? node->corner->point : node->point;
}

static bool link_node(builder *b, uint32_t from, uint32_t *last_seen_by)
{
    graph *g = b->graph;
    const graph_node *here = &g->nodes[from];
    uint32_t to;
    item_walk walk = items_in(&g->node_cells, box_round(here->point, g->link_range));
    while (next_item(&walk, &to)) {
        const graph_node *there = &g->nodes[to];
        if (to <= from || last_seen_by[to] == from + 1 ||
            distance_squared(here->point, there->point) > g->link_range * g->link_range ||
            !is_taut_at(here, root_of(there)) || !is_taut_at(there, root_of(here)))
            continue;
        last_seen_by[to] = from + 1;
        if (b->is_sampling && scramble(scramble(from) + to) % PAIRS_PER_SAMPLE)
            continue;
        float width = walls_narrowest(b->walls, here->point, there->point, &b->comparisons);
        if (b->comparisons > b->most_comparisons)
            return fail(b->scratch->allocator->error, CROWD_ERROR_FULL,
                        "the map is too detailed: the ways between its corners pass walls and "
                        "narrow places more than %llu times; simplify its outlines",
                        MAX_LINK_COMPARISONS);
        if (width <= 0)
            continue;
        if (b->pair_count >= b->most_pairs)
            return fail(b->scratch->allocator->error, CROWD_ERROR_FULL,
                        "the map is too detailed: its corners are joined by more than %d straight "
                        "ways; simplify its outlines",
                        MAX_LINKS);
        b->pairs = arena_grow(b->scratch, b->pairs, b->pair_count, &b->pair_room, sizeof(pair));
        if (!b->pairs)
            return false;
        b->pairs[b->pair_count++] = (pair){from, to, width};
    }
    return true;
}

static void allow_share_of_limits(builder *b, double share)
{
    b->pair_count = 0;
    b->comparisons = 0;
    b->most_pairs = (uint32_t)(share * MAX_LINKS / 2);
    b->most_comparisons = (uint64_t)(share * (double)MAX_LINK_COMPARISONS);
}

/* Reaching a limit takes many seconds, so a sample of the pairs is tried first. It is that which
 * holds a map to the limits; the rest have some slack, for where it was low. */
static bool link_nodes(builder *b, uint32_t *last_seen_by)
{
    uint32_t count = b->graph->node_count;
    b->is_sampling = true;
    allow_share_of_limits(b, 1.0 / (NODES_PER_SAMPLE * PAIRS_PER_SAMPLE));
    for (uint32_t node = 0; node < count; node++)
        if (scramble(node) % NODES_PER_SAMPLE == 0 && !link_node(b, node, last_seen_by))
            return false;
    memset(last_seen_by, 0, count * sizeof *last_seen_by);
    b->is_sampling = false;
    allow_share_of_limits(b, 1.25);
    for (uint32_t node = 0; node < count; node++)
        if (!link_node(b, node, last_seen_by))
            return false;
    return true;
}

static bool store_links(builder *b, arena *memory)
{
    graph *g = b->graph;
    g->link_count = 2 * b->pair_count;
    g->links = ARENA_NEW(memory, graph_link, g->link_count);
    g->link_starts = ARENA_NEW(memory, uint32_t, g->node_count + 2);
    if (!g->links || !g->link_starts)
        return false;
    for (uint32_t i = 0; i < b->pair_count; i++) {
        g->link_starts[b->pairs[i].from + 2]++;
        g->link_starts[b->pairs[i].to + 2]++;
    }
    for (uint32_t node = 0; node < g->node_count; node++)
        g->link_starts[node + 2] += g->link_starts[node + 1];
    for (uint32_t i = 0; i < b->pair_count; i++) {
        pair p = b->pairs[i];
        float length = distance_between(g->nodes[p.from].point, g->nodes[p.to].point);
        g->links[g->link_starts[p.from + 1]++] = (graph_link){p.to, length, p.width};
        g->links[g->link_starts[p.to + 1]++] = (graph_link){p.from, length, p.width};
    }
    return true;
}

static footprint node_footprint(const void *context, uint32_t item)
{
    vec2 point = ((const graph *)context)->nodes[item].point;
    return (footprint){point, point, true};
}

bool graph_build(graph *g, const walls *all, arena *memory, arena *scratch)
{
    *g = (graph){0};
    builder b = {.graph = g, .walls = all, .scratch = scratch};
    for (uint32_t i = 0; i < all->corner_count; i++)
        if (!add_corner(&b, &all->corners[i]))
            return false;
    if (all->real_count && (!choose_link_range(&b) || !add_relays(&b)))
        return false;
    g->nodes = arena_copy(memory, g->nodes, g->node_count, sizeof *g->nodes);
    uint32_t *last_seen_by = ARENA_NEW(scratch, uint32_t, g->node_count);
    if (!g->nodes || !last_seen_by ||
        !cells_build(&g->node_cells, memory, node_footprint, g, g->node_count, g->node_count,
                     g->link_range / 4 + 1))
        return false;
    return link_nodes(&b, last_seen_by) && store_links(&b, memory);
}

void graph_remeasure(graph *g, const walls *all, box changed)
{
    changed = box_widened(changed, WIDEST_GAP);
    uint32_t node;
    uint64_t comparisons = 0;
    item_walk walk = items_in(&g->node_cells, box_widened(changed, g->link_range));
    while (next_item(&walk, &node)) {
        for (uint32_t i = g->link_starts[node]; i < g->link_starts[node + 1]; i++) {
            /* Always from the lower node, as when it was built, so both directions agree. */
            vec2 from = g->nodes[min_u(node, g->links[i].node)].point;
            vec2 to = g->nodes[max_u(node, g->links[i].node)].point;
            if (boxes_meet(box_of(from, to), changed))
                g->links[i].width = walls_narrowest(all, from, to, &comparisons);
        }
    }
}

float graph_range_from(const graph *g, box b)
{
    box map = g->node_cells.bounds;
    if (!g->node_count)
        return 0;
    vec2 outside = {max_f(max_f(map.low.x - b.high.x, b.low.x - map.high.x), 0),
                    max_f(max_f(map.low.y - b.high.y, b.low.y - map.high.y), 0)};
    return g->link_range + length_of(outside);
}
