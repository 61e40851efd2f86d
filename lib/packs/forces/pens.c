/* Who is shut in by officers. The ground before each line is flooded, cell by cell; if the flood
 * stays small and meets no exit of those in it, they are penned. */
#include "packs/forces/forces.h"

#define CELL 1.5F /* m */

enum { SIDE = 160, SURVEY_TICKS = 5 * CROWD_TICKS_PER_SECOND, RECALLED_TICKS = 6 * SURVEY_TICKS };

typedef struct pen_survey {
    uint32_t flooded[SIDE * SIDE / 32];
    uint16_t cells[SIDE * SIDE / 2]; /* that are */
    uint32_t count;
    vec3 corner;
    box bounds;
} pen_survey;

void pens_reserve(world *w)
{
    forces_of(w)->survey = ARENA_NEW(&w->memory, pen_survey, 1);
}

static vec3 middle_of_cell(const pen_survey *v, uint32_t cell)
{
    uint32_t row = cell / SIDE;
    vec2 offset = {(float)(cell % SIDE) + 0.5F, (float)row + 0.5F};
    return at_height(add_scaled(flat(v->corner), offset, CELL), v->corner.z);
}

static bool is_flooded(const pen_survey *v, uint32_t cell)
{
    return v->flooded[cell / 32] >> cell % 32 & 1;
}

static void flood(pen_survey *v, uint32_t cell)
{
    v->flooded[cell / 32] |= 1U << cell % 32;
    v->cells[v->count++] = (uint16_t)cell;
    v->bounds = box_with(v->bounds, flat(middle_of_cell(v, cell)));
}

static bool is_manned(const forces *f, const squad *s)
{
    return has_front(s) && length_of_line(s) < f->model.pens.manned * (float)s->officers;
}

static bool is_barred(const world *w, uint32_t walker, vec3 from, vec3 to)
{
    const forces *f = forces_of(w);
    const weapons *all = &w->weapons;
    uint32_t place;
    for (box_walk walk = boxes_along(&f->lines, flat(from), flat(to), CELL);
         next_box(&walk, &place);) {
        const squad *s = &f->squads[place];
        vec2 beyond =
            scale(along_line(s), CELL / 2); /* nobody goes round an end that is by a wall */
        if (is_manned(f, s) && crossing_share(flat(from), flat(to), subtract(flat(s->from), beyond),
                                              add(flat(s->to), beyond)) <= 1)
            return true;
    }
    for (uint32_t i = 0; all->barrier_count && i < all->active_count; i++) {
        const weapon *h = &all->items[all->active[i]];
        if (weapon_is_solid(h) &&
            crossing_share(flat(from), flat(to), flat(h->def.position), flat(h->tip)) <= 1)
            return true;
    }
    return !can_go_straight(w, walker, flat(from), flat(to));
}

/* False if it gets out. */
static bool flood_from(const world *w, uint32_t walker, vec3 start)
{
    pen_survey *v = forces_of(w)->survey;
    const uint32_t first = SIDE * SIDE / 2 + SIDE / 2;
    uint32_t most = (uint32_t)(forces_of(w)->model.pens.largest / (CELL * CELL));
    memset(v->flooded, 0, sizeof v->flooded);
    v->corner = at_height(add_scaled(flat(start), (vec2){SIDE + 1, SIDE + 1}, -CELL / 2), start.z);
    v->count = 0;
    v->bounds = box_empty();
    flood(v, first);
    for (uint32_t done = 0; done < v->count; done++) {
        uint32_t cell = v->cells[done];
        const uint32_t sides[] = {cell - 1, cell + 1, cell - SIDE, cell + SIDE};
        if (v->count > most || cell % SIDE == 0 || cell % SIDE == SIDE - 1 || cell < SIDE ||
            cell >= SIDE * (SIDE - 1) || !is_in_world(middle_of_cell(v, cell)))
            return false;
        for (uint32_t i = 0; i < COUNT_OF(sides); i++)
            if (!is_flooded(v, sides[i]) &&
                !is_barred(w, walker, middle_of_cell(v, cell), middle_of_cell(v, sides[i])))
                flood(v, sides[i]);
    }
    return true;
}

/* Whether a flooded cell near the point can be walked to from it. */
static bool is_in_flood(const world *w, uint32_t walker, vec2 p)
{
    const pen_survey *v = forces_of(w)->survey;
    vec2 offset = scale(subtract(p, flat(v->corner)), 1 / CELL);
    if (!box_holds(box_widened(v->bounds, CELL), p) ||
        !box_holds((box){{1, 1}, {SIDE - 2, SIDE - 2}}, offset))
        return false;
    uint32_t first = (uint32_t)(offset.y - 0.5F) * SIDE + (uint32_t)(offset.x - 0.5F);
    const uint32_t corners[] = {first, first + 1, first + SIDE, first + SIDE + 1};
    for (uint32_t i = 0; i < COUNT_OF(corners); i++)
        if (is_flooded(v, corners[i]) &&
            !is_barred(w, walker, middle_of_cell(v, corners[i]), at_height(p, v->corner.z)))
            return true;
    return false;
}

/* Visits the bystanders in the flood, or in a squad's ring. */
typedef struct inmates {
    const world *world;
    const squad *squad;
    rank_walk ranks;
} inmates;

static inmates inmates_of(const world *w, const squad *s)
{
    box bounds = is_ring(s) ? box_round(flat(s->centre), s->radius)
                            : box_widened(forces_of(w)->survey->bounds, CELL);
    return (inmates){w, s, ranks_in(&w->space->grid, bounds)};
}

static bool next_inmate(inmates *all, uint32_t *slot)
{
    const world *w = all->world;
    const squad *s = all->squad;
    for (uint32_t rank; next_rank(&all->ranks, &rank);) {
        *slot = grid_slot(&w->space->grid, rank);
        vec3 p = w->agents.position[*slot];
        if (is_bystander(&w->agents, *slot) &&
            (is_ring(s) ? is_within(p, s->centre, s->radius)
                        : fabsf(p.z - s->from.z) < STOREY_HEIGHT && is_in_flood(w, *slot, flat(p))))
            return true;
    }
    return false;
}

static bool has_exit_in_flood(const world *w, uint32_t slot, crowd_area_id *ruled_out)
{
    const pen_survey *v = forces_of(w)->survey;
    const area *exit = areas_find(&w->areas, w->agents.exit[slot]);
    if (!exit || exit->id == *ruled_out)
        return false;
    *ruled_out = exit->id;
    for (uint32_t i = 0; boxes_meet(exit->bounds, box_widened(v->bounds, CELL)) && i < v->count;
         i++) {
        vec3 middle = middle_of_cell(v, v->cells[i]);
        vec2 nearest = area_nearest(exit, flat(middle), 0);
        if (distance_between(nearest, flat(middle)) <= CELL &&
            !is_barred(w, slot, middle, at_height(nearest, middle.z)))
            return true;
    }
    return false;
}

/* People to the square metre; 0 if they can leave. */
static float density_in_pen(const world *w, const squad *s)
{
    const forces *f = forces_of(w);
    crowd_area_id ruled_out = 0;
    uint32_t slot, count = 0;
    for (inmates all = inmates_of(w, s); next_inmate(&all, &slot); count++)
        if (!is_ring(s) && has_exit_in_flood(w, slot, &ruled_out))
            return 0;
    return (float)count /
           (is_ring(s) ? PI_F * s->radius * s->radius : (float)f->survey->count * CELL * CELL);
}

static void shut_in(const world *w, squad *s)
{
    forces *f = forces_of(w);
    float level = clamp_f(share_through(f->model.pens.density, s->pen_density), 0, 1);
    /* There is a way out, for those who wait their turn. */
    level = s->task == CROWD_SQUAD_TASK_FILTER ? level / 2 : level;
    s->pens_until = level > 0 ? w->tick + RECALLED_TICKS : s->pens_until;
    uint32_t slot;
    for (inmates all = inmates_of(w, s); level > 0 && next_inmate(&all, &slot);) {
        if (bystander_of(w, slot)->penned > 0)
            continue;
        bystander_of(w, slot)->penned = level;
        legitimacy_lose(w, slot, s->force,
                        f->model.legitimacy.penned * level * (float)seconds_of(SURVEY_TICKS));
        f->tallies.penned_seconds += SURVEY_TICKS / CROWD_TICKS_PER_SECOND;
        f->tallies.has_penned = true;
    }
}

/* From before the officer in its middle, who surely has room there. */
static bool is_closed_by_line(const world *w, const squad *s)
{
    const forces *f = forces_of(w);
    span officers = call_of(f, s)->in_line;
    uint32_t place = (officers.begin + officers.end) / 2;
    while (place > officers.begin && !duty_of(w, officer_mustered(f, place))->post.is_present)
        place--;
    uint32_t middle = officer_mustered(f, place);
    vec3 start = at_height(point_by_line(s, duty_of(w, middle)->post.along, CELL / 2), s->from.z);
    return is_manned(f, s) && duty_of(w, middle)->post.is_present && !s->charge_until &&
           grid_count_in(&w->space->grid, box_round(flat(start), SIDE * CELL / 2)) > s->officers &&
           can_stand_at(w, middle, flat(start)) && flood_from(w, middle, start);
}

static void survey(const world *w, squad *s)
{
    const forces *f = forces_of(w);
    if (is_ring(s)
            ? !s->is_formed || 2 * PI_F * s->radius >= f->model.pens.manned * (float)s->officers
            : !is_closed_by_line(w, s))
        return;
    s->pen_density = density_in_pen(w, s);
    shut_in(w, s);
}

/* Filters come first, so that those behind one know that there is a way out. */
void pens_survey(world *w)
{
    forces *f = forces_of(w);
    if (w->tick % SURVEY_TICKS)
        return;
    for (uint32_t slot = 0; f->tallies.has_penned && slot < w->agents.count; slot++)
        if (bystander_of(w, slot)->penned > 0)
            bystander_of(w, slot)->penned = 0;
    f->tallies.has_penned = false;
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (squad *s = f->squads; s < f->squads + f->squad_count; s++) {
            if ((s->task == CROWD_SQUAD_TASK_FILTER) == pass)
                continue;
            s->pen_density = 0;
            if (call_of(f, s)->in_line.begin < call_of(f, s)->in_line.end &&
                (s->task != CROWD_SQUAD_TASK_RESERVE || s->helps))
                survey(w, s);
        }
    }
}
