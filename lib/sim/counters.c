/* Counting lines and areas. Each tick compares where people are with where they were last counted,
 * so it is all one whether they walk, ride, glide or are moved by the host. */
#include "sim/sim.h"

#define LONGEST_MOVE                                                                               \
    4.0F                 /* m in a tick; whoever goes further was put there, and crosses nothing   \
                          */
#define EXIT_STRIDE 0.6F /* m; people vanish at an exit's edge, short of a line drawn along it */

bool check_count_name(error *e, const char *name)
{
    if (!name)
        return fail(e, CROWD_ERROR_ARGUMENT, "name is NULL");
    for (const char *at = name; *at; at += utf8_length(at))
        if (!utf8_length(at))
            return fail(e, CROWD_ERROR_ARGUMENT, "a name must be UTF-8");
    return strlen(name) <= MAX_COUNT_NAME ||
           fail(e, CROWD_ERROR_ARGUMENT, "a name has at most %d bytes", MAX_COUNT_NAME);
}

static bool check_counter(const world *w, const crowd_counter_def *def)
{
    error *e = error_of(w);
    if (w->counters.count == MAX_COUNTERS)
        return fail(e, CROWD_ERROR_FULL, "a world holds at most %d counters", MAX_COUNTERS);
    if (!check_count_name(e, def->name))
        return false;
    bool is_taken = false;
    for (uint32_t i = 0; i < w->counters.count; i++)
        is_taken |= same_word(((const counter *)w->counters.entries[i].item)->name, def->name);
    if (is_taken || !*def->name)
        return fail(e, CROWD_ERROR_ARGUMENT,
                    "each counter needs a name of its own, and \"%s\" is %s", def->name,
                    is_taken ? "taken" : "none");
    if (!check_point(e, "from", level_with(def->from, 0)) ||
        !check_point(e, "to", level_with(def->to, 0)))
        return false;
    bool has_line = distance_between(flat(def->from), flat(def->to)) >= 0.01F;
    if (has_line == (def->area != 0))
        return fail(e, CROWD_ERROR_ARGUMENT,
                    "a counter needs either an area or a line of some length");
    return has_line || area_or_fail(w, def->area);
}

static bool is_in(const world *w, const area *a, vec3 p)
{
    return is_somewhere(p) && space_zone_holds(w->space, a, p);
}

static void note_present(counter *c, uint32_t present, uint32_t entered, uint32_t tick)
{
    passings_add(&c->forward, entered, tick);
    passings_add(&c->backward, present > 0, tick);
    c->present = present;
    c->most = max_u(c->most, present);
}

crowd_counter_id list_counter(world *w, const crowd_counter_def *def)
{
    if (!check_counter(w, def) || !columns_allocate(&w->columns, FIELD_COUNTED_AT))
        return 0;
    arena memory = new_arena(w);
    counter made = {.area = def->area, def->from, def->to};
    made.name = arena_text(&memory, def->name, strlen(def->name));
    void *kept = arena_copy(&memory, &made, 1, sizeof made);
    return registry_add(&w->counters, &w->memory, kept, &memory);
}

static void note_positions(world *w)
{
    memcpy(w->agents.counted_at, w->agents.position, w->agents.count * sizeof(vec3));
}

crowd_counter_id add_counter(world *w, const crowd_counter_def *def)
{
    crowd_counter_id id = list_counter(w, def);
    if (id && w->counters.count == 1)
        note_positions(w);
    const area *a = id ? areas_find(&w->areas, def->area) : NULL;
    uint32_t present = 0;
    for (uint32_t slot = 0; a && slot < w->agents.count; slot++)
        present += !is_vehicle(w, slot) && is_in(w, a, w->agents.counted_at[slot]);
    if (a)
        note_present(registry_find(&w->counters, id), present, present, w->tick);
    return id;
}

typedef struct slot_walk {
    rank_walk ranks;
    uint32_t next_slot;
} slot_walk;

static slot_walk slots_near(const world *w, box bounds)
{
    return (slot_walk){ranks_in(&w->space->grid, box_widened(bounds, LONGEST_MOVE)), 0};
}

/* The dormant are off the grid, so with any of them it takes everyone. */
static bool next_slot(const world *w, slot_walk *walk, uint32_t *slot)
{
    uint32_t rank;
    if (has_dormant(w))
        return (*slot = walk->next_slot++) < w->agents.count;
    if (!next_rank(&walk->ranks, &rank))
        return false;
    *slot = grid_slot(&w->space->grid, rank);
    return true;
}

static void count_in_area(world *w, counter *c, uint32_t tick)
{
    const area *a = areas_find(&w->areas, c->area);
    uint32_t present = 0, entered = 0, slot;
    for (slot_walk walk = slots_near(w, a->bounds); next_slot(w, &walk, &slot);) {
        if (is_vehicle(w, slot) || !is_in(w, a, w->agents.position[slot]))
            continue;
        bool is_leaving = w->agents.signals[slot] & SIGNAL_EXITED;
        present += !is_leaving;
        entered += !is_in(w, a, w->agents.counted_at[slot]);
        passings_add(&c->backward, is_leaving, tick);
    }
    note_present(c, present, entered, tick);
}

static bool is_on_left(const counter *c, vec2 p)
{
    return cross(subtract(flat(c->to), flat(c->from)), subtract(p, flat(c->from))) > 0;
}

/* A point on the line is on its right, so one who stops there is counted just once. */
static bool crosses(const counter *c, vec2 before, vec2 after)
{
    vec2 step = subtract(after, before);
    float one = cross(step, subtract(flat(c->from), before));
    float other = cross(step, subtract(flat(c->to), before));
    return is_on_left(c, before) != is_on_left(c, after) && (one > 0) != (other > 0);
}

/* Straight on into the exit, whichever way they were last jostled. */
static vec2 beyond_exit(const world *w, uint32_t slot)
{
    const area *exit = areas_find(&w->areas, w->agents.exit[slot]);
    vec2 p = flat(w->agents.position[slot]), before = flat(w->agents.counted_at[slot]);
    vec2 edge = exit ? area_nearest(exit, before, 0) : p;
    return add_scaled(p, unit_or(subtract(edge, before), (vec2){0, 0}), EXIT_STRIDE);
}

static void count_crossings(world *w, counter *c, uint32_t tick)
{
    uint32_t slot;
    for (slot_walk walk = slots_near(w, box_of(flat(c->from), flat(c->to)));
         next_slot(w, &walk, &slot);) {
        vec3 before = w->agents.counted_at[slot], now = w->agents.position[slot];
        if (!is_somewhere(before) || !is_within(before, now, LONGEST_MOVE) ||
            !is_level_with_line(c->from, c->to, now) || is_vehicle(w, slot))
            continue;
        vec2 after = w->agents.signals[slot] & SIGNAL_EXITED ? beyond_exit(w, slot) : flat(now);
        if (crosses(c, flat(before), after))
            passings_add(is_on_left(c, flat(before)) ? &c->forward : &c->backward, 1, tick);
    }
}

void counters_count(world *w)
{
    for (uint32_t i = 0; i < w->counters.count; i++) {
        counter *c = w->counters.entries[i].item;
        (c->area ? count_in_area : count_crossings)(w, c, w->tick + 1);
    }
    if (w->counters.count)
        note_positions(w);
}

crowd_count count_of_passings(passings all, const char *name)
{
    crowd_count made = {.forward = all.count,
                        .first_time = all.count ? seconds_of(all.first_tick) : CROWD_NEVER,
                        .last_time = all.count ? seconds_of(all.last_tick) : CROWD_NEVER};
    memcpy(made.name, name, strlen(name) + 1);
    return made;
}

crowd_count count_of(const world *w, uint32_t place)
{
    const counter *c = w->counters.entries[place].item;
    const area *a = areas_find(&w->areas, c->area);
    crowd_count made = count_of_passings(passings_sum(c->forward, c->backward), c->name);
    made.id = w->counters.entries[place].id;
    made.area = c->area;
    made.present = c->present;
    made.most = c->most;
    made.forward = c->forward.count;
    made.backward = a ? made.forward - c->present : c->backward.count;
    made.from = a ? at_height(a->bounds.low, a->z) : c->from;
    made.to = a ? at_height(a->bounds.high, a->z) : c->to;
    return made;
}
