/* The graph that routes are found on: a node just off each jutting corner, and a link wherever a
 * taut string could run straight between two. On a large map links are kept short, so that building
 * stays linear and a change stays local, and relay nodes bridge the long stretches.
 * A link along a jagged wall is compared with each piece that it passes, and a finer index of the
 * walls does not help.
 *
 * A node is also a portal: its corner, and the `room` outwards from it that people may pass in. */
#ifndef SPACE_GRAPH_H
#define SPACE_GRAPH_H

#include "space/walls.h"

typedef struct graph_link {
    uint32_t node;
    float cost;  /* m */
    float width; /* of the widest body that can use it now; below 0 if none can, even by a door */
    uint32_t kinds; /* a bit for each kind of ground on it */
} graph_link;

typedef struct graph_node {
    vec2 point;
    const corner *corner; /* NULL for a relay */
    vec2 outwards;        /* a step that puts a metre more between it and its walls */
    float room;           /* m of free ground that way, up to AMPLE_ROOM */
    float z;
    uint32_t first_link, link_count, link_room;
    uint32_t owner;    /* as a wall's */
    uint32_t conveyor; /* that it is an end of: twice its place, plus 1 or 2; or 0 */
    uint16_t sheet;
    bool is_buried; /* in a solid, or gone with its own */
} graph_node;

typedef struct graph {
    graph_node *nodes;
    uint32_t node_count, node_room;
    graph_link *links;
    uint32_t link_count, link_room;
    float link_range;
    cells node_cells;
    uint32_t *marks, mark; /* for each node, to meet it once */
} graph;

/* graph_nodes.c. The first chooses the walls' link_range, if they have none yet. */
bool graph_place_nodes(graph *g, walls *all, arena *memory, arena *scratch);
bool graph_add_nodes_of(graph *g, const walls *all, const solid *s);
void graph_review_nodes(graph *g, const walls *all, box changed);

bool graph_build(graph *g, walls *all, arena *memory, arena *scratch);

/* After a change to the walls. These allocate nothing, and are false if they ran out of room. */
bool graph_link_from(graph *g, const walls *all, uint32_t first_node);
bool graph_link_across(graph *g, const walls *all, box cleared);
void graph_remeasure(graph *g, const walls *all, box changed);

/* How far from this box the nodes may lie that a point in it links to. */
float graph_range_from(const graph *g, box b);

static inline spot spot_of_node(const graph_node *node, uint32_t barred)
{
    return (spot){node->point, node->sheet, barred};
}

/* A shortest route never turns at a corner unless it wraps round it. */
static inline bool is_taut_at(const graph_node *node, vec2 towards)
{
    if (!node->corner)
        return true;
    vec2 line = subtract(towards, node->corner->point);
    float first = cross(line, node->corner->sides[0]), second = cross(line, node->corner->sides[1]);
    /* The slack covers nodes lying a little off their corners. */
    return first * second >= 0 || min_f(first * first, second * second) < 0.004F * dot(line, line);
}

#endif
