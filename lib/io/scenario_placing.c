/* Where the people of a scenario's crowd start, and with whom. */
#include "io/scenario.h"

enum { FIRST_FAMILY = 1 << 30 }; /* far above the groups that have names */

static bool read_positions(loader *l, const json *list, float z, placing *plan)
{
    if (!json_is(l->error, list, JSON_ARRAY))
        return false;
    plan->positions = scenario_read_points(l, list, z);
    bool is_host_moved = plan->is_host_moved || plan->shared->role == CROWD_ROLE_EXTERNAL;
    JSON_EACH (item, list) {
        if (failed(l->error))
            return false;
        if (!is_host_moved && !check_free_ground(l->world, plan->positions[plan->count]))
            return blame_if_failed(l, item);
        vec3 p = plan->positions[plan->count];
        float ground = surface_drape(l->world->space->surface, p).z;
        if (!is_host_moved && p.z != z && fabsf(ground - p.z) >= STOREY_HEIGHT)
            return json_fail(l->error, item,
                             "there is no ground at a height of %g m here; the nearest is at %g",
                             (double)p.z, (double)ground);
        plan->count++;
    }
    return !failed(l->error);
}

/* A little way off, on the same side of every wall; or else on the very spot. */
static vec3 place_beside(const world *w, vec3 home, float distance, dice *d)
{
    enum { TRIES = 8 };
    vec2 p = flat(home);
    spot at = spot_at(w->space->surface, home);
    for (int i = 0; i < TRIES; i++) {
        vec2 beside = clamp_to_world(add_scaled(flat(home), roll_direction(d), distance));
        if (!w->space->geometry || walls_let_pass(&w->space->geometry->walls, at, beside, 0))
            p = beside;
    }
    return at_height(p, home.z);
}

/* They are shared out in turn among an earlier crowd, and start beside them unless told where. */
static bool find_guardians(loader *l, const json *name, placing *plan)
{
    const agents *a = &l->world->agents;
    uint32_t crowd = scenario_read_crowd(l, name), slot = 0;
    bool is_placed = plan->positions != NULL;
    if (!failed(l->error) && !first_of_crowd(l->world, crowd))
        return json_fail(l->error, name,
                         "nobody of this crowd is there yet; list it before its children");
    plan->guardians = ARENA_NEW(l->scratch, crowd_agent_id, plan->count);
    plan->positions = is_placed ? plan->positions : ARENA_NEW(l->scratch, vec3, plan->count);
    dice d = dice_for(l->world->seed, plan->shared->crowd, 1, DICE_SCENARIO);
    uint32_t first = failed(l->error) ? 0 : agents_slot(a, first_of_crowd(l->world, crowd));
    for (uint32_t i = 0; i < plan->count && !failed(l->error); i++, slot++) {
        /* While loading, a crowd's slots are side by side. */
        slot = i && slot < a->count && a->crowd[slot] == crowd ? slot : first;
        plan->guardians[i] = a->id[slot];
        if (!is_placed)
            plan->positions[i] = place_beside(l->world, a->position[slot], 0.5F, &d);
    }
    return !failed(l->error);
}

static bool place(loader *l, const json *crowd, placing *plan)
{
    world *w = l->world;
    error *e = l->error;
    const json *positions = json_get(crowd, "positions"), *count = json_get(crowd, "count");
    float z = plan->shared->position.z;
    if (positions ? count || json_get(crowd, "area") : !count)
        return json_fail(e, crowd, "a crowd needs either \"count\" and \"area\", or \"positions\"");
    if (positions)
        return read_positions(l, positions, z, plan);
    plan->count = json_whole(e, count, 0, MAX_AGENTS, 0);
    if (json_get(crowd, "children_of") && !json_get(crowd, "area"))
        return !failed(e);
    const json *given = json_need(e, crowd, "area");
    crowd_area_id id = scenario_read_area(l, given);
    range radius =
        json_range(e, json_get(crowd, "radius"), 0, MAX_RADIUS,
                   (range){0, usual_radius(w, plan->shared->role,
                                           scenario_read_word(l, json_get(crowd, "mobility"),
                                                              CROWD_NAMES_MOBILITY))});
    plan->positions = ARENA_NEW(l->scratch, vec3, plan->count);
    l->dartboards = l->dartboards ? l->dartboards : dartboards_make(l->scratch);
    if (failed(e))
        return false;
    /* The id seeds the scattering, and every tactic should meet the same crowd. */
    area a = *areas_find(&w->areas, id);
    a.id -= l->timeline.areas;
    if (w->roles[plan->shared->role].is_vehicle)
        scatter_cars(w, l->dartboards, &a, plan->count, z, plan->positions);
    else
        scatter(w, l->dartboards, &a, max_f(radius.high, 0.01F), plan->count, z, plan->positions);
    scenario_give_back_area(l, given, id);
    return blame_if_failed(l, count);
}

/* Each family is a group of its own, and stands round its first member. */
static bool form_families(loader *l, const json *crowd, placing *plan)
{
    enum { LARGEST = 8 };
    const world *w = l->world;
    const json *given = json_get(crowd, "family_size");
    if (given && (json_get(crowd, "group") || json_get(crowd, "age")))
        return json_fail(l->error, given,
                         "a crowd of families cannot have a \"group\" or an \"age\"");
    spread sizes = spread_read(l->error, given, (range){1, LARGEST});
    if (sizes.kind == SPREAD_UNIFORM &&
        (sizes.first != floorf(sizes.first) || sizes.second != floorf(sizes.second)))
        return json_fail(l->error, given, "a family's size is a whole number");
    plan->relatives = given ? ARENA_NEW(l->scratch, struct relative, plan->count) : NULL;
    dice d = dice_for(w->seed, plan->shared->crowd, 1, DICE_SCENARIO);
    for (uint32_t first = 0, size; plan->relatives && !failed(l->error) && first < plan->count;
         first += size) {
        float drawn = sizes.kind == SPREAD_UNIFORM
                          ? roll_in(&d, (range){sizes.first, sizes.second + 0.999F})
                          : spread_roll(sizes, (range){0.5F, LARGEST + 0.499F}, &d) + 0.5F;
        size = min_u((uint32_t)drawn, plan->count - first);
        for (uint32_t place = 0; place < size; place++) {
            plan->relatives[first + place] =
                (struct relative){FIRST_FAMILY + w->agents.count + first, place};
            if (!place || json_get(crowd, "positions"))
                continue;
            plan->positions[first + place] =
                place_beside(w, plan->positions[first], 0.45F + 0.1F * (float)place, &d);
        }
    }
    return !failed(l->error);
}

bool scenario_place_crowd(loader *l, const json *crowd, placing *plan)
{
    const json *parents = json_get(crowd, "children_of");
    plan->is_host_moved = is_word_among(json_get(crowd, "moved_by"), NAMES("host"));
    return place(l, crowd, plan) && form_families(l, crowd, plan) &&
           (!parents || find_guardians(l, parents, plan));
}
