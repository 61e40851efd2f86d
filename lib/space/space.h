/* Neighbours, sight, routes and hits, answered by the host or by the built-in geometry. */
#ifndef SPACE_SPACE_H
#define SPACE_SPACE_H

#include "space/grid.h"
#include "space/lines.h"
#include "space/roads.h"
#include "space/router.h"

typedef struct geometry {
    arena memory;
    walls walls;
    router router;
} geometry;

/* All that depends on the host's callbacks and budgets. */
typedef struct host_link {
    arena memory;
    ray_queue sight, hits;
    uint64_t hits_settled; /* the first line number not yet acted on */
    crowd_path_query *paths;
    crowd_wall_query *walls;
    crowd_ground_query *grounds;
    uint32_t *asked_slots; /* whom each query of a batch is for, whatever the host does to it */
    uint64_t path_tickets, wall_tickets;
} host_link;

typedef struct space {
    grid grid;
    geometry *geometry; /* NULL on open ground */
    /* The same with a low door for each zone that bars the way, by a role's `enters_zones`. NULL if
     * there is no such zone. */
    geometry *zoned[2];
    surface *surface; /* that both are built on, or NULL */
    name_table kind_names;
    ground_kind kinds[MAX_GROUND_KINDS];
    roads *roads;             /* or NULL */
    uint32_t repelling_zones; /* active */
    crowd_obstacle_id last_obstacle_id;
    host_link host;
} space;

bool space_create(world *w, const json *kinds);
bool ground_kinds_read(world *w, const json *kinds);
bool check_stair(error *e, const crowd_stair *stair);
void space_destroy(space *s);

/* Neither of these touches the world, so that a caller may still back out. */
geometry *geometry_build(world *w, floor_plan plan);
bool host_link_build(host_link *link, world *w, const crowd_host_def *def);

void geometry_destroy(geometry *g);
obstacle *geometry_find_obstacle(const geometry *g, crowd_obstacle_id id);
void geometry_set_door(geometry *g, obstacle *door, bool is_open);

/* Changes in place, which allocate nothing, and are false if they ran out of room or the map has
 * outgrown its scale. Each must then be taken back, or the geometry built anew. */
bool geometry_add(geometry *g, const world *w, obstacle added);
bool geometry_set_gone(geometry *g, crowd_obstacle_id id, bool is_gone);
void geometry_take_back(geometry *g, uint32_t solid_count);

/* Brings the plan's list into line with them. */
void geometry_commit(geometry *g, uint32_t solid_count, crowd_obstacle_id gone);

static inline floor_plan space_plan(const space *s)
{
    return s->geometry ? s->geometry->walls.plan : (floor_plan){.surface = s->surface};
}

static inline bool space_is_free(const space *s, vec3 p)
{
    return !s->geometry || walls_is_free(&s->geometry->walls, spot_at(s->surface, p));
}

/* Whether someone there is in the area, on its own storey if it has one. */
static inline bool space_area_holds(const space *s, const area *a, vec3 p)
{
    return area_holds(a, flat(p)) &&
           (a->z == CROWD_ON_GROUND ||
            fabsf(surface_drape(s->surface, at_height(flat(p), a->z)).z - p.z) < STOREY_HEIGHT / 2);
}

/* On flat ground, at any height. */
static inline bool space_zone_holds(const space *s, const area *a, vec3 p)
{
    return has_relief(s->surface) ? space_area_holds(s, a, p) : area_holds(a, flat(p));
}

/* An exit that was given no height is on the ground nearest to 0, or on flat ground at any. */
static inline vec3 place_in_exit(const space *s, const area *exit, vec2 p, float own_z)
{
    return surface_drape(s->surface, at_height(p, exit->z != CROWD_ON_GROUND ? exit->z
                                                  : has_relief(s->surface)   ? 0
                                                                             : own_z));
}

static inline bool space_exit_holds(const space *s, const area *exit, vec3 p)
{
    return area_holds(exit, flat(p)) &&
           fabsf(place_in_exit(s, exit, flat(p), p.z).z - p.z) < STOREY_HEIGHT / 2;
}

/* What is on the ground that runs on from `source` is level with it, however that slopes. */
vec3 space_level_with(const space *s, vec3 source, vec3 p);

/* Those who pass the test, for this tick's thoughts alone. Nobody may be on more than two such. */
static inline roster roster_of_those(const world *w, agent_test *passes)
{
    grid *g = &w->space->grid;
    roster r = roster_in(g->spare_keys + g->spare_taken);
    const uint64_t *keys = g->keys;
    uint32_t count = g->count, room = 2 * count - g->spare_taken;
    for (uint32_t rank = 0; rank < count; rank++)
        if (passes(w, slot_in_key(keys[rank])) && r.count < room)
            roster_add(&r, g, rank);
    g->spare_taken += r.count;
    return r;
}

/* The walls that this agent walks by, or NULL. */
static inline geometry *geometry_for(const world *w, uint32_t slot)
{
    const space *s = w->space;
    geometry *zoned = s->zoned[0] && !is_in_zone(&w->agents, slot)
                          ? s->zoned[role_of(w, slot)->enters_zones]
                          : NULL;
    return zoned ? zoned : s->geometry;
}

/* The place there that is nearest to the agent's own height. */
static inline spot spot_for(const world *w, uint32_t slot, vec2 p)
{
    spot at = spot_at(w->space->surface, at_height(p, w->agents.position[slot].z));
    at.barred =
        holders_of(&w->parts, PART_SPACING)
            ? (spacing_of(w, slot)->cannot_use | mobility_of(w, slot)->cannot_use) & ~THROUGH_DOORS
            : 0;
    return at;
}

static inline spot spot_of(const world *w, uint32_t slot)
{
    return spot_for(w, slot, flat(w->agents.position[slot]));
}

static inline bool can_stand_at(const world *w, uint32_t slot, vec2 p)
{
    return !geometry_for(w, slot) ||
           walls_is_free(&geometry_for(w, slot)->walls, spot_for(w, slot, p));
}

static inline bool can_go_straight(const world *w, uint32_t slot, vec2 from, vec2 to)
{
    const geometry *g = geometry_for(w, slot);
    return !g || walls_let_pass(&g->walls, spot_for(w, slot, from), to, 2 * w->agents.radius[slot]);
}

/* Whether the agent is within the edge of a zone that bars its way, and so must not walk by that.
 */
bool space_zone_encloses(const world *w, uint32_t slot);

/* Any that bars the way and holds `p`, but not `unless`, which may be CROWD_NOWHERE. */
const zone *zone_barring(const world *w, bool enters_zones, vec3 p, vec2 unless);

/* Where the zone is now; false if it goes with an agent who has gone. */
bool zone_centre(const world *w, const zone *z, vec3 *centre);

/* The built-in answer for sight and for hits. */
static inline bool space_is_clear(const space *s, vec3 from, vec3 to)
{
    return !s->geometry || walls_let_see(&s->geometry->walls, from, to);
}

/* The same from something that may have landed on a post or a wall. */
static inline bool space_shows(const space *s, vec3 source, vec3 to)
{
    return !s->geometry || walls_let_shine_out(&s->geometry->walls, source, to);
}

/* The same for gas or a blast. */
static inline bool space_lets_spread(const space *s, vec3 source, vec3 to)
{
    return !s->geometry || walls_let_spread(&s->geometry->walls, source, to);
}

/* A random free point of the area, at its own height or else near `z`; false if none turned up. */
bool space_roll_free(const space *s, const area *a, float z, dice *d, vec3 *p);

/* The same of all the ground; false too if that has no end. */
bool space_roll_anywhere(const world *w, float z, dice *d, vec3 *p);

/* clouds.c. `spared` is the place of the cloud that is itself being looked at, or NOT_FOUND. */
void clouds_drift(world *w);
bool clouds_hide(const weapons *all, vec3 from, vec3 to, uint32_t spared);

/* Works out whom each weapon reaches now, and signals those newly hit. */
void space_expose(world *w);

/* Drops what was asked of the host about hits, so that it is asked again. */
void space_forget_hit_tests(world *w);

#endif
