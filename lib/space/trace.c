/* From a chain of nodes, which grazes its corners, to points that a body can walk through.
 *
 * Shortest routes all meet at the same corners, where streams going opposite ways would lock. So
 * people keep right: those with a corner on their left leave a lane free inside them. The longer
 * the journey, the less a wide turn adds to it, and the wider the lanes are. */
#include "space/search.h"

#define ONCOMING_LANE 0.6F    /* m, on a journey of ORDINARY_JOURNEY */
#define ORDINARY_JOURNEY 50.F /* m */
#define MOST_WIDENING 4.0F
#define LEAST_BERTH 0.1F /* m */
#define IN_LINE 0.01F    /* m */
#define IN_DOORWAY 0.04F /* m behind a node, and so between the jambs of the thinnest wall */

enum { BERTH_TRIES = 4 };

/* m by which the node's own walls already allow for a body. */
static float inset_at(const router *r, const graph_node *n)
{
    return n->owner ? 0 : r->walls->inset;
}

/* From the node, in multiples of its `outwards`. */
static float berth_at(const graph_node *n, traveller who, float inset, vec2 heading, float journey)
{
    /* A baked mesh has left the berth already. */
    if (inset > 0)
        return min_f(max_f(who.radius - inset, 0), n->room / 2);
    float widening = min_f(journey / ORDINARY_JOURNEY, MOST_WIDENING);
    float lane = ONCOMING_LANE * widening, own = who.berth * max_f(widening, 1);
    float wanted = who.is_asking ? 0 : own + (cross(heading, n->outwards) < 0 ? lane : 0);
    /* In a tight place all close up alike, so that the lanes keep their order. */
    float spare = max_f(n->room / 2 - who.radius, 0);
    wanted *= spare < 2 * lane ? spare / (2 * lane) : 1;
    return min_f(max_f(who.radius + wanted, who.is_asking ? 0 : LEAST_BERTH), n->room / 2);
}

/* `from` has a straight way to the node, and the point chosen has one to `onwards`; so the next
 * point too can always fall back on its node. */
static spot point_beside(router *r, const graph_node *n, traveller who, spot from, spot onwards,
                         float journey)
{
    const vec2 none = {0, 0};
    vec2 heading = add(unit_or(subtract(n->point, from.point), none),
                       unit_or(subtract(onwards.point, n->point), none));
    float berth = berth_at(n, who, inset_at(r, n), heading, journey),
          width = width_class(who.radius);
    spot own = spot_of_node(n, from.barred);
    for (int tries = 0; tries < BERTH_TRIES; tries++) {
        spot beside = surface_follow(r->walls->surface, own,
                                     clamp_to_world(add_scaled(n->point, n->outwards, berth)));
        if (search_can_reach(r, from, beside, width) && search_can_reach(r, beside, onwards, width))
            return beside;
        berth /= 2;
    }
    return own;
}

static void add_point(const router *r, path *found, spot at, float z)
{
    if (found->count < found->capacity)
        found->points[found->count] = at_height(at.point, surface_height(r->walls->surface, at, z));
    found->count++;
}

static bool gets_on(const router *r, const search_tree *tree, uint32_t node, uint32_t barred)
{
    return r->graph.nodes[node].conveyor && tree->parents[node] == (node ^ 1) &&
           tree->costs[node] == tree->costs[node ^ 1] + search_ride_cost(r, node, barred);
}

void search_trace(router *r, traveller who, const search_tree *tree, uint32_t node, vec2 end,
                  path *found)
{
    const surface *s = r->walls->surface;
    const graph_node *nodes = r->graph.nodes;
    spot from = who.at;
    float z = who.z;
    *found = (path){found->points, found->capacity, .cost = found->cost};
    for (; node != FROM_ORIGIN; node = tree->parents[node]) {
        const graph_node *n = &nodes[node];
        spot own = spot_of_node(n, from.barred);
        spot onwards = tree->parents[node] == FROM_ORIGIN
                           ? surface_follow(s, own, end)
                           : spot_of_node(&nodes[tree->parents[node]], 0);
        from = n->conveyor ? own : point_beside(r, n, who, from, onwards, found->cost);
        z = has_relief(s) ? n->z : z;
        add_point(r, found, from, z);
        found->conveyor = !who.is_asking && gets_on(r, tree, node, from.barred) ? n->conveyor : 0;
        found->has_more = !who.is_asking && !found->conveyor && found->count == found->capacity;
        if (found->conveyor || found->has_more)
            return;
    }
    add_point(r, found, surface_follow(s, from, end), z);
}

/* The node that a turn was placed beside, if it is a corner's. In a narrow place the corner across
 * the way may be in line too, so the one that points most to the `outside` of the bend wins. */
static const graph_node *node_of_turn(const router *r, vec3 at, vec2 outside)
{
    const graph *g = &r->graph;
    vec2 turn = flat(at);
    const graph_node *found = NULL;
    float nearest = INFINITY;
    uint32_t node;
    for (item_walk walk = items_in(&g->node_cells, box_round(turn, AMPLE_ROOM));
         next_item(&walk, &node);) {
        const graph_node *n = &g->nodes[node];
        vec2 offset = subtract(turn, n->point);
        float out = dot(offset, n->outwards), off = out - dot(outside, n->outwards);
        if (n->corner && !n->is_buried &&
            (!has_relief(r->walls->surface) || fabsf(n->z - at.z) < STOREY_HEIGHT) && out >= 0 &&
            off < nearest && fabsf(cross(offset, n->outwards)) < IN_LINE) {
            found = n;
            nearest = off;
        }
    }
    return found;
}

static float free_length(const router *r, spot from, vec2 way)
{
    return AMPLE_ROOM *
           walls_free_share(r->walls, from, add_scaled(from.point, way, AMPLE_ROOM), 0);
}

/* Across the opening, if the wall along `side` goes on beyond it, as at a door; otherwise 0. */
static float width_of_door(const router *r, const graph_node *n, vec2 side, vec2 front)
{
    if (n->room >= AMPLE_ROOM)
        return 0;
    spot at = spot_of_node(n, 0);
    vec2 across = scale(side, -1);
    float within = free_length(
        r, surface_follow(r->walls->surface, at, add_scaled(at.point, front, -IN_DOORWAY)), across);
    return within < AMPLE_ROOM && within < 2 * n->room && free_length(r, at, across) > within + 0.5F
               ? within + IN_LINE
               : 0;
}

/* m from the corner's walls that match the traveller's place across the way to it. */
static float own_lane(const router *r, const graph_node *n, traveller who, lane_request wanted,
                      float *room)
{
    const vec2 *sides = n->corner->sides;
    vec2 offset = subtract(who.at.point, n->corner->point);
    vec2 side = sides[dot(offset, sides[1]) > dot(offset, sides[0])];
    vec2 front = scale(left_of(side), copysignf(1, cross(side, n->outwards)));
    float inside = dot(offset, front), door = width_of_door(r, n, side, front);
    float present =
        dot(subtract(flat(wanted.turn), n->point), n->outwards) / dot(n->outwards, n->outwards);
    *room = door > 0 ? door : n->room;
    if (inside <= 0)
        return present;
    bool is_beside_wall = dot(offset, side) > 0;
    float across =
        is_beside_wall && inside < AMPLE_ROOM ? inside + free_length(r, who.at, front) : INFINITY;
    /* Some of a door is left to those who come from its other side. */
    if (across < (door > 0 ? min_f(1.5F * door, AMPLE_ROOM) : AMPLE_ROOM))
        return inside / across * (door > 0 ? 0.75F * door : n->room);
    if (door == 0)
        return max_f(inside, present);
    /* The whole room maps onto the whole door, as in a flow through a slit. */
    float near = length_of(offset), far = length_of(add_scaled(offset, side, door));
    float share = 0.5F + 0.5F * (near - far) / door;
    return door * (share + (0.5F - share) * wanted.door_draw * near / (near + door / 2));
}

bool router_find_lane(const router *r, traveller who, lane_request wanted, portal_lane *found)
{
    const vec2 none = {0, 0};
    vec2 turn = flat(wanted.turn);
    vec2 outside = subtract(unit_or(subtract(turn, who.at.point), none),
                            unit_or(subtract(wanted.onwards, turn), none));
    const graph_node *n = node_of_turn(r, wanted.turn, outside);
    if (!n)
        return false;
    /* A baked mesh has left the berth already, and only a throng spreads out there. */
    bool is_inset = inset_at(r, n) > 0;
    float widest = wanted.widening + (is_inset ? 0 : wanted.widest * min_f(length_of(outside), 1));
    *found = (portal_lane){turn, n->corner->point, !is_inset};
    if (widest <= 0)
        return true;
    float room, lane = own_lane(r, n, who, wanted, &room);
    float margin = min_f(is_inset ? INSET_RADIUS : who.radius + who.berth, room / 2);
    vec2 point =
        add_scaled(n->point, n->outwards, clamp_f(min_f(lane, widest), margin, room - margin));
    float width = width_class(who.radius);
    if (is_in_world(at_height(point, 0)) && walls_let_pass(r->walls, who.at, point, width) &&
        walls_let_pass(r->walls, surface_follow(r->walls->surface, who.at, point), wanted.onwards,
                       width) &&
        walls_let_pass(r->walls, spot_of_node(n, who.at.barred), point, 0))
        found->point = point;
    return true;
}
