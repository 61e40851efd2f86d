/* Spawning agents as the world runs. */
#include "sim/script.h"

/* The grid is from the start of the tick, and people have moved about this far since. */
#define STALE_GRID_MARGIN 0.1F

enum { PLACES_TRIED = 8 };

static float radius_of(const world *w, const crowd_agent_def *def)
{
    return def->radius == CROWD_AUTO ? usual_radius(w, def->role, def->mobility) : def->radius;
}

static bool measure(const world *w, source *s, const crowd_agent_def *def)
{
    size_t room = 0;
    bool is_fit = check_agent_def(w, *def, &room);
    s->room_each = room > s->room_each ? room : s->room_each;
    return is_fit;
}

bool sources_measure(world *w)
{
    for (uint32_t i = 0; i < w->sources.count; i++) {
        source *s = w->sources.entries[i].item;
        for (uint32_t k = 0; k < s->agent_count; k++)
            measure(w, s, &s->agents[k]);
    }
    return !failed(error_of(w));
}

static bool take_agents(world *w, source *s, agent_source_fn *agent_at, const void *context)
{
    s->least_radius = MAX_RADIUS;
    for (uint32_t i = 0; i < s->agent_count; i++) {
        crowd_agent_def *def = &s->agents[i];
        if (!agent_at(context, i, def, error_of(w)) || !measure(w, s, def))
            return false;
        s->least_radius = min_f(s->least_radius, radius_of(w, def));
        s->has_storeys |= def->position.z != s->agents[0].position.z;
        /* The model's own spelling lasts as long as the world; the caller's may not. */
        if (def->tree)
            def->tree = w->mind->tree_names.names[name_number(&w->mind->tree_names, def->tree)];
    }
    return true;
}

static bool has_free_ground(world *w, crowd_area_id id)
{
    enum { ROUNDS = 256 };
    dice d = dice_for(w->seed, id, 0, DICE_SOURCE);
    vec3 p;
    for (int i = 0; i < ROUNDS; i++)
        if (space_roll_free(w->space, areas_find(&w->areas, id), 0, &d, &p))
            return true;
    return fail(error_of(w), CROWD_ERROR_ARGUMENT,
                "the source's area has no free ground, so nobody could appear in it");
}

static bool take_schedule(source *s, const crowd_source_def *def, arena *memory, error *e)
{
    if (!def->schedule_count)
        return true;
    if (!check_number(e, "schedule_count", (float)def->schedule_count, 0, MAX_SCHEDULE) ||
        !check_number(e, "period", def->period, 1, MAX_DELAY))
        return false;
    if (!def->schedule)
        return fail(e, CROWD_ERROR_ARGUMENT, "schedule is NULL, but its count is not 0");
    s->schedule = arena_copy(memory, def->schedule, def->schedule_count, sizeof(float));
    s->running_sums = ARENA_NEW(memory, double, def->schedule_count + 1);
    s->schedule_count = def->schedule_count;
    s->period = def->period;
    for (uint32_t i = 0; !failed(e) && i < def->schedule_count; i++)
        if (check_number(e, "a factor of the schedule", def->schedule[i], 0, 1000))
            s->running_sums[i + 1] = s->running_sums[i] + def->schedule[i];
    return !failed(e);
}

static bool check_population(const world *w, const source *s)
{
    error *e = error_of(w);
    if (s->around == 0)
        return true;
    for (uint32_t i = 0; i < s->agent_count; i++)
        if (!s->agents[i].crowd || s->agents[i].crowd != s->agents[0].crowd ||
            w->roles[s->agents[i].role].is_vehicle)
            return fail(e, CROWD_ERROR_ARGUMENT,
                        "those who are kept around the viewers must be on foot, and of one crowd "
                        "other than 0");
    return check_number(e, "around", s->around, 1, CROWD_WORLD_EXTENT) &&
           ((s->count && !s->schedule_count) ||
            fail(e, CROWD_ERROR_ARGUMENT,
                 "a crowd that is kept around the viewers needs a count, and takes no schedule"));
}

crowd_source_id list_source(world *w, const crowd_source_def *def, agent_source_fn *agent_at,
                            const void *context)
{
    error *e = error_of(w);
    if (!area_or_fail(w, def->area) || !check_number(e, "rate", def->rate, 1e-6F, 1e5F) ||
        !check_number(e, "delay", def->delay, 0, MAX_DELAY) ||
        !check_number(e, "agent_count", (float)def->agent_count, 1, MAX_SOURCE_AGENTS))
        return 0;
    arena memory = new_arena(w);
    source made = {def->area,
                   def->rate,
                   w->tick + ticks_in(def->delay),
                   def->count,
                   0,
                   def->agent_count,
                   ARENA_NEW(&memory, crowd_agent_def, def->agent_count),
                   .around = def->around};
    void *kept = made.agents && take_schedule(&made, def, &memory, e) &&
                         take_agents(w, &made, agent_at, context) && check_population(w, &made) &&
                         room_keep(w, (double)made.room_each *
                                          (def->count ? min_u(def->count, w->columns.capacity)
                                                      : w->columns.capacity))
                     ? arena_copy(&memory, &made, 1, sizeof made)
                     : NULL;
    return registry_add(&w->sources, &w->memory, kept, &memory);
}

crowd_source_id add_source(world *w, const crowd_source_def *def, agent_source_fn *agent_at,
                           const void *context)
{
    return area_or_fail(w, def->area) && has_free_ground(w, def->area)
               ? list_source(w, def, agent_at, context)
               : 0;
}

static bool overlaps(vec3 p, vec3 other, float distance)
{
    return fabsf(p.z - other.z) < STOREY_HEIGHT &&
           distance_squared(flat(p), flat(other)) < distance * distance;
}

static float reach_of(const world *w, uint32_t slot)
{
    return is_vehicle(w, slot) ? w->motion->model.car_length / 2 : w->agents.radius[slot];
}

/* The grid's slots are stale too, as those who have left are gone; so a large body counts as a car.
 */
static bool has_room_at(const world *w, vec3 p, float radius, uint32_t first_new_slot)
{
    const grid *g = &w->space->grid;
    float car_radius = w->motion->has_vehicles ? w->roles[CROWD_ROLE_CAR].radius : INFINITY;
    float half_car = w->motion->has_vehicles ? w->motion->model.car_length / 2 : 0;
    uint32_t rank;
    for (rank_walk walk =
             ranks_in(g, box_round(flat(p), radius + max_f(g->largest_radius, half_car) +
                                                STALE_GRID_MARGIN));
         next_rank(&walk, &rank);) {
        float theirs = max_f(g->radius[rank], g->radius[rank] >= car_radius ? half_car : 0);
        if (overlaps(p, (vec3){g->x[rank], g->y[rank], g->z[rank]},
                     radius + theirs + STALE_GRID_MARGIN))
            return false;
    }
    for (uint32_t slot = first_new_slot; slot < w->agents.count; slot++)
        if (overlaps(p, w->agents.position[slot], radius + reach_of(w, slot)))
            return false;
    return true;
}

static bool the_one(const void *context, uint32_t number, crowd_agent_def *def, error *e)
{
    (void)number;
    (void)e;
    *def = *(const crowd_agent_def *)context;
    return true;
}

static bool spawn_next(world *w, source *s, dice *d, uint32_t first_new_slot)
{
    crowd_agent_def def = s->agents[s->spawned % s->agent_count];
    float radius = radius_of(w, &def), z = def.position.z;
    bool is_car = w->roles[def.role].is_vehicle;
    const area *a = areas_find(&w->areas, s->area);
    for (int i = 0; i < PLACES_TRIED; i++) {
        if (!(s->around > 0 ? population_roll_place(w, s, z, d, &def.position)
              : is_car      ? roll_parking_place(w, a, z, d, &def.position)
                            : space_roll_free(w->space, a, z, d, &def.position))) {
            if (s->around > 0)
                continue;
            return false;
        }
        if (has_room_at(w, def.position, is_car ? w->motion->model.car_length : radius,
                        first_new_slot) &&
            !zone_barring(w, w->roles[def.role].enters_zones, def.position,
                          (vec2){CROWD_NOWHERE, 0}))
            return spawn_agents(w, the_one, &def, 1, NULL);
    }
    return false;
}

/* From time 0, with each second counted by its factor. */
static double scheduled_seconds(const source *s, uint32_t tick)
{
    double part = (double)s->period / s->schedule_count, parts = seconds_of(tick) / part;
    uint64_t whole = (uint64_t)parts, periods = whole / s->schedule_count,
             within = whole % s->schedule_count;
    return part * ((double)periods * s->running_sums[s->schedule_count] + s->running_sums[within] +
                   (parts - (double)whole) * s->schedule[within]);
}

double source_owed_at(const source *s, uint32_t tick)
{
    if (tick < s->first_tick || s->around > 0)
        return 0;
    double due =
        s->schedule_count
            ? ceil((scheduled_seconds(s, tick) - scheduled_seconds(s, s->first_tick)) * s->rate -
                   0.5)
            : floor(seconds_of(tick - s->first_tick) * s->rate) + 1;
    return fmax((s->count ? fmin(due, s->count) : due) - (double)s->spawned, 0);
}

uint64_t sources_waiting(const world *w)
{
    double waiting = 0;
    for (uint32_t i = 0; i < w->sources.count; i++) {
        const source *s = w->sources.entries[i].item;
        /* One that starts now may not have had its first chance. */
        waiting += w->tick > s->first_tick ? source_owed_at(s, w->tick) : 0;
    }
    return (uint64_t)waiting;
}

bool sources_will_bring(const world *w, uint32_t crowd)
{
    for (uint32_t i = 0; i < w->sources.count; i++) {
        const source *s = w->sources.entries[i].item;
        for (uint32_t k = 0; source_to_come(s, 1) > 0 && k < s->agent_count; k++)
            if (s->agents[k].crowd == crowd)
                return true;
    }
    return false;
}

/* Those who come in one tick do not overlap, so a long queue outside needs no room inside. */
static double most_in_a_tick(const world *w, const source *s)
{
    double radius = s->least_radius;
    box bounds = areas_find(&w->areas, s->area)->bounds;
    return s->has_storeys
               ? INFINITY
               : ((double)bounds.high.x - bounds.low.x + 2 * radius) *
                     ((double)bounds.high.y - bounds.low.y + 2 * radius) / (PI * radius * radius);
}

static double room_needed_in(const world *w, double seconds)
{
    double ticks = fmin(ceil(seconds * CROWD_TICKS_PER_SECOND) + 1, LAST_TICK - w->tick);
    double needed = w->agents.count;
    for (uint32_t i = 0; i < w->sources.count; i++) {
        const source *s = w->sources.entries[i].item;
        needed += s->around > 0 ? s->count
                                : fmin(source_owed_at(s, w->tick + (uint32_t)ticks),
                                       (ticks + 1) * most_in_a_tick(w, s));
    }
    return needed;
}

bool sources_have_room(const world *w, double seconds)
{
    return room_needed_in(w, seconds) <= w->columns.capacity;
}

bool sources_make_room(world *w, double seconds)
{
    double needed = room_needed_in(w, seconds), ever = w->agents.count;
    for (uint32_t i = 0; i < w->sources.count; i++) {
        const source *s = w->sources.entries[i].item;
        ever += source_to_come(s, INFINITY);
    }
    return world_reserve(w, (uint32_t)fmin(fmax(fmin(needed * 1.5, ever), needed), MAX_AGENTS), 0);
}

void sources_spawn(world *w)
{
    /* Retiring moves people to other slots, so it comes first. */
    for (uint32_t i = 0; i < w->sources.count; i++) {
        source *s = w->sources.entries[i].item;
        s->is_filling = !s->spawned;
        s->owed = s->around > 0 ? population_review(w, s) : source_owed_at(s, w->tick);
    }
    uint32_t first_new_slot = w->agents.count;
    for (uint32_t i = 0; i < w->sources.count; i++) {
        const registry_entry *entry = &w->sources.entries[i];
        source *s = entry->item;
        dice d = dice_now(w, entry->id, DICE_SOURCE);
        while (s->owed > 0 && w->agents.count < w->columns.capacity &&
               spawn_next(w, s, &d, first_new_slot)) {
            s->spawned++;
            s->owed--;
            events_emit(w, w->agents.count - 1,
                        (crowd_event){.kind = CROWD_EVENT_SPAWNED, .value = entry->id});
            script_brief_newcomer(w, w->agents.count - 1);
        }
        if (s->owed > 0 && w->agents.count == w->columns.capacity && !w->has_told_of_full) {
            w->has_told_of_full = true;
            world_log(w, "a source is waiting because the world is full; raise max_agents");
        }
    }
}
