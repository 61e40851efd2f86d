/* Who has left by which exit, and who has yet to. */
#include "sim/sim.h"

#include <stdio.h>

static bool has_exits(const world *w, crowd_area_id exit, crowd_itinerary_id itinerary_id)
{
    const itinerary *plan = itinerary_id ? registry_find(&w->itineraries, itinerary_id) : NULL;
    return exit || (plan && plan->exit_count);
}

static bool is_to_clear(const world *w, uint32_t slot)
{
    bool may_choose = !(w->agents.exposure[slot] & TAKES_NO_EXIT);
    return !is_vehicle(w, slot) &&
           has_exits(w, w->agents.exit[slot], may_choose ? errand_of(w, slot)->itinerary : 0);
}

static area_part *nearest_part(const area *a, vec2 p)
{
    uint32_t nearest = 0;
    float least = INFINITY;
    for (uint32_t i = 0; a->part_count > 1 && i < a->part_count; i++) {
        float distance = box_holds(box_widened(a->parts[i].bounds, AT_EXIT), p)
                             ? distance_squared(p, area_nearest_in_part(a, i, p, 0))
                             : INFINITY;
        nearest = distance < least ? i : nearest;
        least = min_f(least, distance);
    }
    return &a->parts[nearest];
}

void leavers_count(world *w, uint32_t slot)
{
    vec2 p = flat(w->agents.position[slot]);
    const area *exit = exit_intended(w, slot);
    w->exited++;
    passings_add(&w->cleared, exit ? !is_vehicle(w, slot) : is_to_clear(w, slot), w->tick + 1);
    /* Someone who is led away, or goes indoors, takes no exit. */
    exit = exit ? exit : areas_find(&w->areas, w->agents.exit[slot]);
    if (exit && (is_vehicle(w, slot) || distance_between(p, area_nearest(exit, p, 0)) <= AT_EXIT))
        passings_add(&nearest_part(exit, p)->leavers, 1, w->tick + 1);
}

crowd_clearance clearance_of(const world *w)
{
    crowd_clearance made = {.left = w->cleared.count};
    for (uint32_t slot = 0; slot < w->agents.count; slot++)
        made.remaining += is_to_clear(w, slot);
    for (uint32_t i = 0; i < w->sources.count; i++) {
        const source *s = w->sources.entries[i].item;
        bool brings_any = false;
        for (const crowd_agent_def *def = s->agents; def < s->agents + s->agent_count; def++)
            brings_any |=
                !w->roles[def->role].is_vehicle && has_exits(w, def->exit, def->itinerary);
        made.to_come += brings_any ? (uint64_t)source_to_come(s, 1) : 0;
    }
    bool is_clear = made.left && !made.remaining && !made.to_come;
    made.clear_time = is_clear ? seconds_of(w->cleared.last_tick) : CROWD_NEVER;
    return made;
}

bool name_area(world *w, crowd_area_id id, const char *name)
{
    if (!area_or_fail(w, id) || !check_count_name(error_of(w), name))
        return false;
    area *a = w->areas.places[area_place_of(id)].area;
    const char *kept = *name ? arena_text(&a->memory, name, strlen(name)) : NULL;
    a->name = failed(error_of(w)) ? a->name : kept;
    return !failed(error_of(w));
}

static void mark(const world *w, bool *is_exit, crowd_area_id id)
{
    if (areas_find(&w->areas, id))
        is_exit[area_place_of(id)] = true;
}

static void mark_exits(const world *w, bool *is_exit)
{
    for (uint32_t slot = 0; slot < w->agents.count; slot++)
        mark(w, is_exit, w->agents.exit[slot]);
    for (uint32_t i = 0; i < w->itineraries.count; i++) {
        const itinerary *plan = w->itineraries.entries[i].item;
        for (uint32_t k = 0; k < plan->exit_count; k++)
            mark(w, is_exit, plan->exits[k].area);
    }
    for (uint32_t i = 0; i < w->sources.count; i++) {
        const source *s = w->sources.entries[i].item;
        for (uint32_t k = 0; k < s->agent_count; k++)
            mark(w, is_exit, s->agents[k].exit);
    }
    for (uint32_t place = 0; place < w->areas.count; place++) {
        const area *a = w->areas.places[place].area;
        for (uint32_t i = 0; a && i < a->part_count; i++)
            is_exit[place] |= a->parts[i].leavers.count > 0;
    }
}

/* To a tenth, and with a point in any locale. */
static int print_metres(char *text, size_t room, const char *before, double metres)
{
    long long tenths = (long long)round(fmin(fabs(metres), 1e9) * 10);
    const char *sign = metres < 0 && tenths ? "-" : "";
    return tenths % 10
               ? snprintf(text, room, "%s%s%lld.%lld", before, sign, tenths / 10, tenths % 10)
               : snprintf(text, room, "%s%s%lld", before, sign, tenths / 10);
}

static void name_for_place(const world *w, box where, float z, char *name)
{
    vec2 middle = scale(add(where.low, where.high), 0.5F);
    int length = print_metres(name, MAX_COUNT_NAME, "exit at (", w->origin_x + middle.x);
    length +=
        print_metres(name + length, MAX_COUNT_NAME - (size_t)length, ", ", w->origin_y + middle.y);
    if (z != CROWD_ON_GROUND && z != 0)
        length += print_metres(name + length, MAX_COUNT_NAME - (size_t)length, ", ", z);
    memcpy(name + length, ")", 2);
}

typedef struct exit_total {
    const area *first;
    passings leavers;
    box bounds;
} exit_total;

crowd_count *exits_list(const world *w, arena *memory, uint32_t *count)
{
    name_table names = {0};
    exit_total *totals = NULL;
    uint32_t room = 0;
    bool *is_exit = ARENA_NEW(memory, bool, w->areas.count + 1);
    if (is_exit)
        mark_exits(w, is_exit);
    for (uint32_t place = 0; is_exit && place < w->areas.count; place++) {
        const area *a = w->areas.places[place].area;
        for (uint32_t i = 0; is_exit[place] && i < a->part_count; i++) {
            const area_part *part = &a->parts[i];
            char own[MAX_COUNT_NAME + 1];
            name_for_place(w, part->bounds, a->z, own);
            totals = arena_grow(memory, totals, names.count, &room, sizeof *totals);
            uint32_t known = names.count;
            uint32_t number = totals ? name_intern(&names, memory, a->name ? a->name : own) : 0;
            if (!totals || number == NOT_FOUND)
                return NULL;
            exit_total so_far =
                number < known ? totals[number] : (exit_total){a, {0}, part->bounds};
            totals[number] = (exit_total){
                so_far.first, passings_sum(so_far.leavers, part->leavers),
                box_with(box_with(so_far.bounds, part->bounds.low), part->bounds.high)};
        }
    }
    crowd_count *all = ARENA_NEW(memory, crowd_count, names.count + 1);
    *count = names.count;
    for (uint32_t i = 0; all && totals && i < names.count; i++) {
        all[i] = count_of_passings(totals[i].leavers, names.names[i]);
        all[i].area = totals[i].first->id;
        all[i].from = at_height(totals[i].bounds.low, totals[i].first->z);
        all[i].to = at_height(totals[i].bounds.high, totals[i].first->z);
    }
    return failed(error_of(w)) ? NULL : all;
}
