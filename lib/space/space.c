#include "space/space.h"

bool space_create(world *w, const json *kinds)
{
    w->space = ARENA_NEW(&w->memory, space, 1);
    if (!w->space)
        return false;
    w->space->host.memory = new_arena(w);
    return grid_declare(w, &w->space->grid) && ground_kinds_read(w, kinds);
}

void space_destroy(space *s)
{
    geometry_destroy(s->geometry);
    geometry_destroy(s->zoned[0]);
    geometry_destroy(s->zoned[1]);
    surface_destroy(s->surface);
    if (s->roads)
        arena_release(&s->roads->memory);
    arena_release(&s->host.memory);
}

bool host_link_build(host_link *link, world *w, const crowd_host_def *def)
{
    uint32_t timeout = ticks_in(def->line_timeout);
    *link = (host_link){
        .memory = new_arena(w),
        .sight = {def->visibility, def->visibility_budget, timeout, def->sight_sharing,
                  ticks_in(def->sight_memory)},
        .hits = {def->hit_test, def->hit_budget, timeout},
        .hits_settled = 1,
    };
    link->path_tickets = new_ticket_base(w);
    link->wall_tickets = new_ticket_base(w);
    if (def->find_path)
        link->paths = ARENA_NEW(&link->memory, crowd_path_query, def->path_budget);
    if (def->find_walls)
        link->walls = ARENA_NEW(&link->memory, crowd_wall_query, def->wall_budget);
    if (def->find_ground)
        link->grounds = ARENA_NEW(&link->memory, crowd_ground_query, def->ground_budget);
    link->asked_slots = ARENA_NEW(&link->memory, uint32_t,
                                  max_u(max_u(def->path_budget, def->wall_budget),
                                        def->find_ground ? def->ground_budget : 0));
    if (!failed(error_of(w)) && rays_create(&link->sight, w, &link->memory) &&
        rays_create(&link->hits, w, &link->memory))
        return true;
    arena_release(&link->memory);
    return false;
}

enum { ROLL_TRIES = 64 };

/* How near a mesh comes to the height that an area names, by a sample of it. */
static float nearest_to_height(const surface *s, const area *a)
{
    enum { SAMPLES = 32 };
    dice d = {0};
    float least = INFINITY;
    for (int i = 0; i < SAMPLES && least > STEP_UP; i++) {
        vec2 point;
        footing under;
        if (area_roll(a, &d, &point) && surface_find(s, at_height(point, a->z), 0, &under))
            least = min_f(least, fabsf(under.z - a->z));
    }
    return least;
}

/* An area that names a storey does not spill onto others: not even where a wall of its own leaves
 * nothing nearer than the roof. A slope, with nothing above or below it, is all one storey. */
static bool is_storey_meant(const surface *s, const area *a, vec2 point, footing under)
{
    if (!has_relief(s) || a->z == CROWD_ON_GROUND)
        return true;
    float off = fabsf(under.z - a->z);
    return surface_sheet_for(s, point, a->z) == under.sheet &&
           (s->floor_count || off < STOREY_HEIGHT || s->sheet_count == 1 ||
            off < nearest_to_height(s, a) + STOREY_HEIGHT);
}

bool space_roll_free(const space *s, const area *a, float z, dice *d, vec3 *p)
{
    vec2 point;
    for (int i = 0; i < ROLL_TRIES; i++) {
        if (!area_roll(a, d, &point))
            continue;
        *p = at_height(point, a->z == CROWD_ON_GROUND ? z : a->z);
        footing under = {p->z};
        if (has_relief(s->surface) && !surface_find(s->surface, *p, 0, &under))
            continue;
        p->z = under.z;
        if (is_storey_meant(s->surface, a, point, under) && space_is_free(s, *p))
            return true;
    }
    return false;
}

/* Each storey over a point is as likely as a point with only one. */
bool space_roll_anywhere(const world *w, float z, dice *d, vec3 *p)
{
    const space *s = w->space;
    const area *walkable = areas_find(&w->areas, space_plan(s).walkable);
    if (!has_relief(s->surface))
        return walkable && space_roll_free(s, walkable, z, d, p);
    box bounds = s->surface->cells.bounds;
    for (uint32_t i = 0; i < ROLL_TRIES * ROLL_TRIES; i++) {
        footing under[MAX_STACKED];
        vec2 point;
        point.x = roll_in(d, (range){bounds.low.x, bounds.high.x});
        point.y = roll_in(d, (range){bounds.low.y, bounds.high.y});
        uint32_t count = surface_list(s->surface, point, 0, under);
        uint32_t storey = roll_below(d, max_u(min_u(s->surface->sheet_count, 8), count));
        *p = at_height(point, storey < count ? under[storey].z : 0);
        if (storey < count && space_is_free(s, *p))
            return true;
    }
    return false;
}

vec3 space_level_with(const space *s, vec3 source, vec3 p)
{
    if (!has_relief(s->surface) ||
        fabsf(surface_drape(s->surface, source).z - source.z) >= STOREY_HEIGHT)
        return p;
    spot end = surface_follow(s->surface, spot_at(s->surface, source), flat(p));
    return fabsf(surface_height(s->surface, end, INFINITY) - p.z) < STEP_UP
               ? at_height(flat(p), source.z)
               : p;
}

const zone *zone_barring(const world *w, bool enters_zones, vec3 p, vec2 unless)
{
    for (uint32_t place = 0; w->space->zoned[enters_zones] && place < w->zones.count; place++) {
        const zone *z = zone_at(w, place);
        const area *a = z->def.is_active && zone_bars(z->def.kind, enters_zones)
                            ? areas_find(&w->areas, z->def.area)
                            : NULL;
        if (a && space_zone_holds(w->space, a, p) && !area_holds(a, unless))
            return z;
    }
    return NULL;
}

/* Whether some way out of these bounds meets a zone's edge before any wall. */
static bool is_fenced_in(const space *s, const geometry *zoned, spot at, box bounds)
{
    const vec2 p = at.point;
    const vec2 ends[] = {
        {bounds.low.x, p.y}, {bounds.high.x, p.y}, {p.x, bounds.low.y}, {p.x, bounds.high.y}};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        if (walls_free_share(&zoned->walls, at, clamp_to_world(ends[i]), 0) <
            walls_free_share(&s->geometry->walls, at, clamp_to_world(ends[i]), 0))
            return true;
    return false;
}

bool space_zone_encloses(const world *w, uint32_t slot)
{
    const space *s = w->space;
    bool enters_zones = role_of(w, slot)->enters_zones;
    vec3 p = w->agents.position[slot];
    if (zone_barring(w, enters_zones, p, (vec2){CROWD_NOWHERE, 0}))
        return true;
    /* One on a stair has its whole outline on the floor below too. */
    for (uint32_t i = 0; s->zoned[enters_zones] && has_relief(s->surface) && i < w->zones.count;
         i++) {
        const crowd_zone_def *def = &zone_at(w, i)->def;
        const area *a = areas_find(&w->areas, def->area);
        if (def->is_active && zone_bars(def->kind, enters_zones) && area_holds(a, flat(p)) &&
            is_fenced_in(s, s->zoned[enters_zones], spot_at(s->surface, p),
                         box_widened(a->bounds, WELD)))
            return true;
    }
    return false;
}

bool zone_centre(const world *w, const zone *z, vec3 *centre)
{
    uint32_t slot = agents_slot(&w->agents, z->def.agent);
    *centre = slot == NO_SLOT ? z->def.position : w->agents.position[slot];
    return slot != NO_SLOT || !z->def.agent;
}
