/* From what the host gives to a surface. */
#include "space/space.h"

#define SHORTEST_STAIR 0.25F /* m on the plan */
#define WIDEST_STAIR 1000.0F
#define STEEPEST_STAIR 2.0F    /* m up for each along */
#define ESCALATOR_LANDING 0.4F /* m from its end at which people get on and off */

static bool check_count(error *e, const char *name, uint32_t count, uint32_t most,
                        const void *items)
{
    if (count > most)
        return fail(e, CROWD_ERROR_FULL, "the ground has %u %s; the limit is %u", count, name,
                    most);
    return !count || items ||
           fail(e, CROWD_ERROR_ARGUMENT, "%s is NULL, but its count is not 0", name);
}

static bool check_floor(const world *w, const crowd_floor *floor)
{
    error *e = error_of(w);
    if (!areas_find(&w->areas, floor->area))
        return fail(e, CROWD_ERROR_STALE_ID, "there is no area %u for a floor", floor->area);
    return check_number(e, "a floor's z", floor->z, -CROWD_WORLD_EXTENT, CROWD_WORLD_EXTENT) &&
           check_number(e, "is_low", (float)floor->is_low, 0, 1);
}

bool check_stair(error *e, const crowd_stair *stair)
{
    if (!check_point(e, "a stair's end", stair->from) ||
        !check_point(e, "a stair's end", stair->to) ||
        !check_number(e, "a stair's width", stair->width, 0.1F, WIDEST_STAIR) ||
        !check_number(e, "a stair's kind", (float)stair->kind, CROWD_GROUND_STAIR,
                      CROWD_GROUND_ESCALATOR))
        return false;
    float run = distance_between(flat(stair->from), flat(stair->to)),
          rise = fabsf(stair->to.z - stair->from.z);
    return (run >= SHORTEST_STAIR && rise <= STEEPEST_STAIR * run) ||
           fail(e, CROWD_ERROR_ARGUMENT,
                "a stair that rises %g m in %g m is too short or steep to walk; make it a link",
                (double)rise, (double)run);
}

static bool check_link(const world *w, const crowd_ground_link *link)
{
    error *e = error_of(w);
    return check_point(e, "a link's end", level_with(link->from, 0)) &&
           check_point(e, "a link's end", level_with(link->to, 0)) &&
           check_choice(e, "a link's kind", link->kind, names_of(&w->space->kind_names)) &&
           check_number(e, "a link's seconds", link->seconds, 0, LONGEST_RIDE) &&
           check_number(e, "a link's capacity", (float)link->capacity, 0, MAX_AGENTS) &&
           check_number(e, "is_one_way", (float)link->is_one_way, 0, 1);
}

static bool check_ground(const world *w, const crowd_ground_def *def)
{
    error *e = error_of(w);
    if (!check_count(e, "floors", def->floor_count, MAX_FLOORS, def->floors) ||
        !check_count(e, "stairs", def->stair_count, MAX_STAIRS, def->stairs) ||
        !check_count(e, "links", def->link_count, MAX_GROUND_LINKS, def->links) ||
        !check_count(e, "vertices", def->vertex_count, 3 * MAX_TRIANGLES, def->vertices) ||
        !check_count(e, "triangles", def->triangle_count, MAX_TRIANGLES, def->triangles) ||
        !check_number(e, "inset", def->inset, 0, MAX_RADIUS))
        return false;
    if (def->floor_count && def->triangle_count)
        return fail(e, CROWD_ERROR_ARGUMENT, "the ground is floors or a mesh, and cannot be both");
    if (def->stair_count && !def->floor_count)
        return fail(e, CROWD_ERROR_ARGUMENT, "stairs need floors; a mesh has its own as slopes");
    for (uint32_t i = 0; i < def->floor_count && !failed(e); i++)
        check_floor(w, &def->floors[i]);
    for (uint32_t i = 0; i < def->stair_count && !failed(e); i++)
        check_stair(e, &def->stairs[i]);
    for (uint32_t i = 0; i < def->link_count && !failed(e); i++)
        check_link(w, &def->links[i]);
    for (uint32_t i = 0; i < 3 * def->triangle_count && !failed(e); i++)
        if (def->triangles[i] >= def->vertex_count)
            error_set(e, CROWD_ERROR_ARGUMENT, "triangle %u has vertex %u, of only %u", i / 3,
                      def->triangles[i], def->vertex_count);
        else
            check_point(e, "a vertex of the mesh", def->vertices[def->triangles[i]]);
    return !failed(e);
}

static crowd_ground_def copy_of(const crowd_ground_def *def, arena *memory)
{
    crowd_ground_def copy = *def;
    copy.floors = arena_copy(memory, def->floors, def->floor_count, sizeof *def->floors);
    copy.stairs = arena_copy(memory, def->stairs, def->stair_count, sizeof *def->stairs);
    copy.links = arena_copy(memory, def->links, def->link_count, sizeof *def->links);
    copy.vertices = arena_copy(memory, def->vertices, def->vertex_count, sizeof *def->vertices);
    copy.triangles =
        arena_copy(memory, def->triangles, def->triangle_count, 3 * sizeof *def->triangles);
    copy.inset = def->triangle_count ? def->inset : 0;
    copy.reserved_pointer = NULL;
    return copy;
}

static uint64_t hash_of_ground(const crowd_ground_def *def)
{
    uint64_t hash = hash_bytes(0, def->floors, def->floor_count * sizeof *def->floors);
    hash = hash_bytes(hash, def->stairs, def->stair_count * sizeof *def->stairs);
    hash = hash_bytes(hash, def->links, def->link_count * sizeof *def->links);
    hash = hash_bytes(hash, def->vertices, def->vertex_count * sizeof *def->vertices);
    return hash_bytes(hash, def->triangles, 3 * sizeof *def->triangles * def->triangle_count);
}

static footprint ground_footprint(const void *context, uint32_t item)
{
    const surface *s = context;
    box bounds = item < s->floor_count ? s->sheets[item].floor->bounds
                                       : facet_bounds(&s->facets[item - s->floor_count]);
    return (footprint){bounds.low, bounds.high, true};
}

/* Wide, since a line that starts just beside a seam must find it. */
static footprint seam_footprint(const void *seams, uint32_t item)
{
    footprint line = edge_footprint(seams, item);
    box bounds = box_widened(box_of(line.from, line.to), 4 * WELD);
    return (footprint){bounds.low, bounds.high, true};
}

/* The tiers of a stand, or the floors round a well, fill little of their boxes. */
static bool ground_touches(const void *context, uint32_t item, box cell)
{
    const surface *s = context;
    return item >= s->floor_count || area_meets(s->sheets[item].floor, box_widened(cell, 4 * WELD));
}

static bool index_ground(surface *s)
{
    enum { FEWEST_CELLS = 1024, CELLS_PER_FLOOR = 256, MOST_ENTRIES = 1 << 20 };
    uint32_t items = s->floor_count + s->facet_count, floors = s->floor_count;
    uint32_t wanted =
        floors ? max_u(min_u(CELLS_PER_FLOOR * floors, MOST_ENTRIES / floors), FEWEST_CELLS)
               : 2 * items;
    if (!cells_build(&s->cells, &s->memory, ground_footprint, s, items, wanted, 0.5F))
        return false;
    cells_prune(&s->cells, ground_touches, s);
    return true;
}

static bool take_edges(surface *s, const edge_list *list)
{
    uint32_t seams = 0;
    for (uint32_t i = 0; i < list->count; i++)
        seams += list->items[i].beyond != NO_SHEET;
    s->seams = ARENA_NEW(&s->memory, edge, seams);
    s->walls = ARENA_NEW(&s->memory, edge, list->count - seams);
    if (!s->seams || !s->walls)
        return false;
    for (uint32_t i = 0; i < list->count; i++) {
        edge e = list->items[i];
        if (e.beyond != NO_SHEET)
            s->seams[s->seam_count++] = e;
        else if (distance_squared(flat(e.from), flat(e.to)) > 0)
            s->walls[s->wall_count++] = e;
    }
    return index_ground(s) &&
           cells_build(&s->seam_cells, &s->memory, seam_footprint, s->seams, seams, 4 * seams, 2);
}

static conveyor conveyor_for(const surface *s, const ground_kind *kinds, crowd_ground_link link)
{
    const ground_kind *kind = &kinds[link.kind];
    conveyor c = {
        {surface_drape(s, level_with(link.from, 0)), surface_drape(s, level_with(link.to, 0))},
        .kind = link.kind,
        .capacity = link.capacity ? link.capacity : kind->capacity,
        .is_one_way = link.is_one_way};
    float seconds = ride_seconds(kind, distance_in_space(c.ends[0], c.ends[1]));
    c.ticks = max_u(ticks_in(link.seconds > 0 ? link.seconds : seconds), 1);
    /* Only a lift takes people together. */
    c.spacing = link.kind == CROWD_GROUND_LIFT ? 0 : c.ticks / c.capacity;
    return c;
}

/* Its kind's capacity is in people a minute, for each metre of width. */
static conveyor escalator_for(const surface *s, const ground_kind *kinds, const crowd_stair *stair)
{
    vec2 along = unit_or(subtract(flat(stair->to), flat(stair->from)), (vec2){1, 0});
    crowd_ground_link link = {
        at_height(add_scaled(flat(stair->from), along, -ESCALATOR_LANDING), stair->from.z),
        at_height(add_scaled(flat(stair->to), along, ESCALATOR_LANDING), stair->to.z),
        CROWD_GROUND_ESCALATOR, .capacity = MAX_AGENTS, .is_one_way = true};
    conveyor c = conveyor_for(s, kinds, link);
    c.width = stair->width;
    c.belt[0] = spot_at(s, at_height(add_scaled(flat(stair->from), along, WELD), stair->from.z));
    c.belt[1] = spot_beside(c.belt[0], add_scaled(flat(stair->to), along, -WELD));
    c.spacing = ticks_in(60 / ((float)kinds[CROWD_GROUND_ESCALATOR].capacity * stair->width));
    return c;
}

static bool list_conveyors(surface *s, const ground_kind *kinds)
{
    s->conveyors = ARENA_NEW(&s->memory, conveyor, s->given.link_count + s->given.stair_count);
    for (uint32_t i = 0; s->conveyors && i < s->given.link_count; i++) {
        conveyor c = s->conveyors[s->conveyor_count++] = conveyor_for(s, kinds, s->given.links[i]);
        if (distance_in_space(c.ends[0], c.ends[1]) < WELD)
            return fail(s->memory.allocator->error, CROWD_ERROR_ARGUMENT,
                        "link %u ends where it starts; give each end the height of its floor",
                        i + 1);
    }
    for (uint32_t i = 0; s->conveyors && i < s->given.stair_count; i++)
        if (s->given.stairs[i].kind == CROWD_GROUND_ESCALATOR)
            s->conveyors[s->conveyor_count++] = escalator_for(s, kinds, &s->given.stairs[i]);
    return s->conveyors != NULL;
}

surface *surface_build(world *w, const crowd_ground_def *def)
{
    arena memory = new_arena(w), scratch = new_arena(w);
    surface *s = check_ground(w, def) ? ARENA_NEW(&memory, surface, 1) : NULL;
    if (!s)
        return NULL;
    s->memory = memory;
    s->given = copy_of(def, &s->memory);
    s->hash = hash_of_ground(def);
    edge_list list = {.memory = &scratch, .world = w};
    bool is_built = !failed(error_of(w)) && (!def->floor_count || floors_build(s, w, &list)) &&
                    (!def->triangle_count || mesh_build(s, &list)) && take_edges(s, &list) &&
                    list_conveyors(s, w->space->kinds);
    arena_release(&scratch);
    if (is_built)
        return s;
    surface_destroy(s);
    return NULL;
}

void surface_destroy(surface *s)
{
    for (uint32_t i = 0; s && i < s->merged_count; i++)
        arena_release(&s->merged[i]->memory);
    if (s)
        arena_release(&s->memory);
}

bool ground_kinds_read(world *w, const json *kinds)
{
    static const char *const built_in[] = {"plain",  "stair", "ramp", "escalator",
                                           "ladder", "jump",  "lift", "turnstile"};
    space *s = w->space;
    error *e = error_of(w);
    for (uint32_t i = 0; i < COUNT_OF(built_in); i++) {
        name_intern(&s->kind_names, &w->memory, built_in[i]);
        s->kinds[i] = (ground_kind){1, 1, 0, 1};
    }
    if (!json_is_table(e, kinds, MAX_GROUND_KINDS))
        return !failed(e);
    JSON_EACH (entry, kinds) {
        if (entry->type == JSON_NULL ||
            !json_has_only(e, entry, NAMES("cost", "speed", "seconds", "capacity")))
            continue;
        uint32_t number = name_intern(&s->kind_names, &w->memory, entry->key);
        if (number >= MAX_GROUND_KINDS)
            return json_fail(e, entry, "there are at most %d kinds of ground", MAX_GROUND_KINDS);
        s->kinds[number] =
            (ground_kind){json_float(e, json_get(entry, "cost"), 1, 1000, 1),
                          json_float(e, json_get(entry, "speed"), 0, 100, 1),
                          json_float(e, json_get(entry, "seconds"), 0, LONGEST_RIDE, 0),
                          json_whole(e, json_get(entry, "capacity"), 1, MAX_AGENTS, 1)};
    }
    return !failed(e);
}
