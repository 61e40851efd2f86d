#include "api/call.h"
#include "sim/select.h"

enum { SIGHT_RAYS = 48 };
enum { FULL_WALL, LOW_WALL, SHUT_DOOR, HOSTS_WALL };

typedef struct drawing {
    listing out;
    const crowd_filter *filter;
} drawing;

static void draw(drawing *s, vec3 from, vec3 to, crowd_agent_id agent, uint32_t value)
{
    crowd_debug_line line = {from, to, agent, value};
    if (agent || s->filter->radius == 0 ||
        distance_to_segment(s->filter->centre, flat(from), flat(to)) <= s->filter->radius)
        LIST(&s->out, line);
}

static void draw_route(world *w, uint32_t slot, void *s)
{
    vec3 points[1 + CROWD_PATH_POINTS] = {w->agents.position[slot]};
    uint32_t count = route_ahead(w, slot, points + 1, CROWD_PATH_POINTS);
    for (uint32_t i = 0; i < count; i++)
        draw(s, points[i], points[i + 1], w->agents.id[slot], w->agents.travel[slot]);
}

static vec3 end_of_sight(const world *w, uint32_t slot, uint32_t ray)
{
    enum { HALVINGS = 8 };
    vec3 p = w->agents.position[slot], end = p;
    vec2 step = scale(direction_of(2 * PI_F * (float)(ray % SIGHT_RAYS) / SIGHT_RAYS),
                      attention_of(w, slot)->view_range);
    for (int i = 0; i <= HALVINGS; i++, step = scale(step, 0.5F)) {
        vec3 further = at_height(clamp_to_world(add(flat(end), step)), p.z);
        bool is_clear = space_is_clear(w->space, p, further);
        end = is_clear ? further : end;
        if (is_clear && i == 0)
            break;
    }
    return end;
}

static void draw_sight(world *w, uint32_t slot, void *s)
{
    vec3 looked_at = field_by_number(w, CROWD_FIELD_LOOKING_AT).derive(w, slot).vec3;
    if (is_somewhere(looked_at))
        draw(s, w->agents.position[slot], looked_at, w->agents.id[slot], 1);
    if (!has_part(w, slot, PART_ATTENTION))
        return;
    vec3 last = end_of_sight(w, slot, 0);
    for (uint32_t ray = 1; ray <= SIGHT_RAYS; ray++) {
        vec3 next = end_of_sight(w, slot, ray);
        draw(s, last, next, w->agents.id[slot], 0);
        last = next;
    }
}

static void draw_hosts_walls(world *w, uint32_t slot, void *s)
{
    const wall_notes *notes = w->motion->wall_notes ? &w->motion->wall_notes[slot] : NULL;
    float z = w->agents.position[slot].z;
    for (uint32_t i = 0; notes && i < notes->count; i++)
        draw(s, at_height(notes->segments[i].from, z), at_height(notes->segments[i].to, z),
             w->agents.id[slot], HOSTS_WALL);
}

static void draw_walls(const world *w, drawing *s, bool are_patches)
{
    const walls *all = w->space->geometry ? &w->space->geometry->walls : &(walls){0};
    for (uint32_t i = 0; i < all->count; i++) {
        const wall *each = &all->items[i];
        if (each->is_gap || !each->is_there || (each->width == PATCH_WIDTH) != are_patches)
            continue;
        draw(s, at_height(each->from, all->details[i].z[0]),
             at_height(each->to, all->details[i].z[1]), 0,
             are_patches     ? each->ground
             : each->is_door ? SHUT_DOOR
             : each->is_low  ? LOW_WALL
                             : FULL_WALL);
    }
}

static void draw_ground(const world *w, drawing *s)
{
    const surface *all = w->space->surface;
    draw_walls(w, s, true);
    if (!all)
        return;
    for (uint32_t i = 0; i < 3 * all->facet_count; i++) {
        const facet *f = &all->facets[i / 3];
        draw(s, f->corners[i % 3], f->corners[(i + 1) % 3], 0, all->sheets[f->sheet].kind);
    }
    for (uint32_t i = 0; all->sheet_count && i < all->wall_count; i++) {
        const edge *e = &all->walls[i];
        if (all->sheets[e->sheet].floor)
            draw(s, e->from, e->to, 0, all->sheets[e->sheet].kind);
    }
    for (uint32_t i = 0; i < all->conveyor_count; i++) {
        const conveyor *c = &all->conveyors[i];
        draw(s, c->ends[0], c->ends[1], 0, c->kind);
    }
}

static bool draw_all(world *w, uint32_t kind, drawing *s)
{
    static selected_fn *const for_agent[] = {draw_route, draw_sight, draw_hosts_walls, NULL};
    if (for_agent[kind] && !for_each_selected(w, s->filter, for_agent[kind], s))
        return false;
    if (kind == CROWD_SKETCH_WALL)
        draw_walls(w, s, false);
    if (kind == CROWD_SKETCH_GROUND)
        draw_ground(w, s);
    return true;
}

crowd_status crowd_list_debug_lines(crowd_world *world, uint32_t sketch, const crowd_filter *filter,
                                    crowd_debug_line *lines, size_t stride, uint32_t capacity,
                                    uint32_t *count)
{
    call c = enter_to_read(world);
    crowd_filter ours;
    drawing counted = {.filter = &ours};
    if (take_filter(&c, &ours, filter) && GIVEN(&c, count) &&
        CHECK_STRIDE(&c, crowd_debug_line, reserved, stride) &&
        check_choice(c.error, "sketch", sketch, fixed_names(CROWD_NAMES_SKETCH)) &&
        draw_all(c.world, sketch, &counted)) {
        *count = counted.out.count;
        if (check_room(&c, *count, lines, capacity, "lines"))
            draw_all(c.world, sketch, &(drawing){{(char *)lines, stride}, &ours});
    }
    return leave(&c);
}
