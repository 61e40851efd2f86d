/* Looking a built scenario over for what would do nothing. What is surely a mistake is an error,
 * and what may be meant a warning. */
#include "io/scenario.h"

#define NEAR_GROUND 1.0F /* m */
#define BESIDE_WALL 0.01F

enum { MOST_WAYS_TRIED = 64 }; /* each may search the whole map */

void scenario_claim(loader *l, claim made)
{
    if (!made.at || failed(l->error))
        return;
    l->claims = arena_grow(l->scratch, l->claims, l->claim_count, &l->claim_room, sizeof made);
    if (l->claims)
        l->claims[l->claim_count++] = made;
}

void scenario_note_time(loader *l, const json *seconds)
{
    if (!seconds || seconds->type != JSON_NUMBER ||
        ticks_in(fmin(fabs(seconds->number), 1e8)) <= ticks_in(l->world->script->duration))
        return;
    l->first_late = l->late_count++ ? l->first_late : seconds;
}

static bool holds_beside(const walls *all, const area *a, const wall *w, vec2 on_wall)
{
    vec2 along = unit_or(subtract(w->to, w->from), (vec2){1, 0});
    vec2 beside = add_scaled(on_wall, left_of(along), BESIDE_WALL);
    return walls_hold(all, a, (spot){add_scaled(beside, along, BESIDE_WALL), w->sheet, 0}) ||
           walls_hold(all, a, (spot){add_scaled(beside, along, -BESIDE_WALL), w->sheet, 0});
}

static bool is_free_in(const walls *all, const area *a, vec2 p)
{
    footing under[MAX_STACKED] = {{0}};
    for (uint32_t i = 0,
                  count = has_relief(all->surface) ? surface_list(all->surface, p, 0, under) : 1;
         i < count; i++)
        if (walls_hold(all, a, (spot){p, under[i].sheet, 0}) &&
            walls_can_be_free(all, (spot){p, under[i].sheet, 0}))
            return true;
    return false;
}

/* An area with any free ground is all free, or else has a wall's free side in it. */
static bool has_ground(const walls *all, const area *a)
{
    if (is_free_in(all, a, a->middle))
        return true;
    uint32_t item;
    for (uint32_t i = 0; i < a->outline.point_count; i++) {
        vec2 from = a->outline.points[i], to = a->outline.points[a->next[i]];
        vec2 inwards = left_of(unit_or(subtract(to, from), (vec2){1, 0}));
        if (is_free_in(all, a, add_scaled(scale(add(from, to), 0.5F), inwards, BESIDE_WALL)))
            return true;
        for (item_walk walk = items_along(&all->real_cells, from, to); next_item(&walk, &item);) {
            const wall *w = &all->items[item];
            float share = crossing_share(w->from, w->to, from, to);
            if (share <= 1 &&
                holds_beside(all, a, w, add_scaled(w->from, subtract(w->to, w->from), share)))
                return true;
        }
    }
    for (item_walk walk = items_in(&all->real_cells, a->bounds); next_item(&walk, &item);) {
        const wall *w = &all->items[item];
        if (holds_beside(all, a, w, scale(add(w->from, w->to), 0.5F)))
            return true;
    }
    return false;
}

static bool is_near_ground(const walls *all, vec3 p, float reach)
{
    spot at = spot_at(all->surface, level_with(p, 0));
    if (walls_can_be_free(all, at))
        return true;
    if (!has_relief(all->surface))
        return walls_clearance(all, at, 0, reach) < reach * 0.999F;
    uint32_t item;
    for (item_walk walk = items_in(&all->real_cells, box_round(flat(p), reach));
         next_item(&walk, &item);)
        if (distance_to_segment(flat(p), all->items[item].from, all->items[item].to) < reach)
            return true;
    return false;
}

static bool is_anyone_at_height(const world *w, float z, float leeway)
{
    for (uint32_t i = 0; i < w->sources.count; i++)
        if (fabsf(((const source *)w->sources.entries[i].item)->agents[0].position.z - z) < leeway)
            return true;
    for (uint32_t slot = 0; slot < w->agents.count; slot++)
        if (fabsf(w->agents.position[slot].z - z) < leeway)
            return true;
    return !w->agents.count && !w->sources.count;
}

static bool has_room_for_car(const world *w, const area *a)
{
    enum { ROUNDS = 16 };
    dice d = dice_for(w->seed, a->id, 0, DICE_SOURCE);
    vec3 p;
    for (int i = 0; i < ROUNDS; i++)
        if (roll_parking_place(w, a, 0, &d, &p))
            return true;
    return false;
}

/* Leaves the words in `fault`, if there is one. */
static void judge(const world *w, const claim *c, error *fault, bool *is_sure)
{
    const walls *all = w->space->geometry ? &w->space->geometry->walls : NULL;
    const area *a = areas_find(&w->areas, c->area);
    *is_sure = c->is_vital;
    if (a && c->is_for_cars) {
        if (!has_room_for_car(w, a))
            json_error(fault, c->at,
                       "no car can come in by %s for now: it needs an open lane, a car's length "
                       "clear of the junctions",
                       c->what);
    } else if (all && c->is_link) {
        vec3 end = surface_drape(all->surface, level_with(c->point, 0));
        if (!walls_can_be_free(all, spot_at(all->surface, end)) ||
            (c->point.z != CROWD_ON_GROUND && fabsf(end.z - c->point.z) > STOREY_HEIGHT / 2))
            json_error(fault, c->at, "%s is not on free ground at that height", c->what);
    } else if (all &&
               !(a ? has_ground(all, a) : is_near_ground(all, c->point, c->reach + NEAR_GROUND))) {
        json_error(fault, c->at, "%s is off the ground: %s, or inside an obstacle%s", c->what,
                   has_relief(all->surface) ? "where there is none at its height"
                                            : "outside \"walkable\"",
                   a ? "; it must overlap free ground" : "");
    } else if (c->height > 0 && c->point.z != CROWD_ON_GROUND && has_relief(w->space->surface)) {
        if (fabsf(surface_drape(w->space->surface, c->point).z - c->point.z) >= c->height) {
            *is_sure = false;
            json_error(fault, c->at,
                       "%s is at a height of %g m, where there is no ground; leave out z to put it "
                       "on the ground",
                       c->what, (double)c->point.z);
        }
    } else if (c->height > 0 && c->point.z != CROWD_ON_GROUND &&
               !is_anyone_at_height(w, c->point.z, c->height)) {
        *is_sure = false;
        json_error(fault, c->at,
                   "%s is at a height of %g m, where nobody starts; leave out z to put it on the "
                   "ground",
                   c->what, (double)c->point.z);
    }
}

/* With every door open, for the first or the last of them. True of a crowd that is yet to come. */
static bool has_way(const world *w, uint32_t crowd, crowd_area_id to)
{
    uint32_t ends[2] = {NO_SLOT, NO_SLOT};
    for (uint32_t slot = 0; slot < w->agents.count; slot++)
        if (w->agents.crowd[slot] == crowd)
            ends[ends[0] != NO_SLOT] = slot;
    for (int i = 0; i < 2 && ends[i] != NO_SLOT; i++) {
        traveller who = {spot_of(w, ends[i]), w->agents.position[ends[i]].z,
                         w->agents.radius[ends[i]], .is_asking = true};
        who.at.barred |= THROUGH_DOORS;
        if (router_find(&w->space->geometry->router, who, (vec3){0}, to,
                        &(path){(vec3[1]){{0}}, 1}))
            return true;
    }
    return ends[0] == NO_SLOT;
}

/* Every mistake is logged, since the error has room for only one. */
bool scenario_review(loader *l)
{
    error first = {0};
    uint32_t mistakes = 0, ways_tried = 0;
    for (uint32_t i = 0; i < l->claim_count; i++) {
        error fault = {0};
        bool is_sure;
        const claim *c = &l->claims[i];
        judge(l->world, c, &fault, &is_sure);
        if (!failed(&fault) && c->crowd && l->world->space->geometry &&
            ways_tried++ < MOST_WAYS_TRIED && !has_way(l->world, c->crowd, c->area))
            scenario_warn(l, c->at, "the crowd has no way to %s, even with every door open",
                          c->what);
        if (failed(&fault) && is_sure && !mistakes++)
            first = fault;
        else if (failed(&fault))
            world_warn(l->world, fault.text);
    }
    if (l->late_count)
        scenario_warn(l, l->first_late, "%.12g s is after the scenario's \"duration\" of %.12g s%s",
                      l->first_late->number, l->world->script->duration,
                      l->late_count > 1 ? ", and so are later times in it" : "");
    if (mistakes > 1)
        error_append(&first, " (one of %u such mistakes)", mistakes);
    if (mistakes && !failed(l->error))
        *l->error = first;
    return !failed(l->error);
}
