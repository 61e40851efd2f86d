/* Timetables, and crossings: people wait at the kerb while it is red for them, and cars stop while
 * it is not. */
#include "packs/places/places.h"

#define KERB 0.7F    /* m before an end, within which people wait */
#define ON_ROAD 0.4F /* m past it, from where they had better go on */
#define BESIDE 2.0F  /* m to each side, into which those who wait may spill */
#define ACROSS 0.6F  /* the cosine of a way that leads over it */
#define AMBER 3.0F   /* s for which cars are stopped before people may go */

enum { WATCH_TICKS = 2 };

static float seconds_into_period(const world *w, const place *p)
{
    double period = kind_of(w, p)->period, seconds = seconds_of(w->tick) - p->def.offset;
    return (float)(seconds - period * floor(seconds / period));
}

bool place_is_open(const world *w, const place *p)
{
    return kind_of(w, p)->period == 0 || seconds_into_period(w, p) < kind_of(w, p)->open;
}

/* Those who have waited for it to open still take their time, each their own. */
bool place_serves(const world *w, const place *p, float character)
{
    const place_kind *kind = kind_of(w, p);
    return kind->period == 0 ||
           (place_is_open(w, p) &&
            seconds_into_period(w, p) >=
                min_f(range_at(kind->seconds, character), character * kind->open / 2));
}

static bool is_about_to_cross(const world *w, uint32_t slot, vec3 end, vec2 way, float width)
{
    vec3 p = w->agents.position[slot], next = waypoint_of(w, slot);
    vec2 offset = subtract(flat(p), flat(end));
    bool is_waiting = reaction_in_force(w->mind, slot) == places_of(w)->red_light;
    float along = dot(offset, way);
    if (along < -KERB || along > ON_ROAD || fabsf(cross(way, offset)) > width / 2 ||
        fabsf(p.z - end.z) >= STOREY_HEIGHT || is_vehicle(w, slot) || is_afraid(w, slot))
        return false;
    vec2 leg = subtract(flat(next), flat(p));
    return is_waiting ||
           (is_somewhere(next) && dot(leg, way) > max_f(ACROSS * length_of(leg), 2 * KERB));
}

static void hold_at_kerb(world *w, const place *p, vec3 end, vec3 other_end)
{
    vec2 way = unit_or(subtract(flat(other_end), flat(end)), (vec2){1, 0});
    float width = kind_of(w, p)->width + 2 * BESIDE;
    uint32_t rank;
    for (rank_walk walk = ranks_in(&w->space->grid, box_round(flat(end), width / 2 + KERB));
         next_rank(&walk, &rank);) {
        uint32_t slot = grid_slot(&w->space->grid, rank);
        if (is_about_to_cross(w, slot, end, way, width) &&
            startle(w, slot, places_of(w)->red_light, flat(end), CROWD_AUTO))
            w->mind->intent[slot].way = to_fixed2(way, WAY_STEPS);
    }
}

void crossings_advance(world *w)
{
    const places *all = places_of(w);
    motion *m = w->motion;
    m->stop_lines = all->stop_lines;
    m->stop_line_count = 0;
    for (const place *p = all->items; p < all->items + all->count; p++) {
        const place_kind *kind = kind_of(w, p);
        if (!is_crossing(w, p) || kind->period == 0)
            continue;
        float seconds = seconds_into_period(w, p);
        if (seconds < kind->open + kind->clearing || seconds > kind->period - AMBER)
            all->stop_lines[m->stop_line_count++] =
                (stop_line){p->def.position, p->def.to, kind->width / 2};
        if (seconds < kind->open || (w->tick + p->id) % WATCH_TICKS)
            continue;
        hold_at_kerb(w, p, p->def.position, p->def.to);
        hold_at_kerb(w, p, p->def.to, p->def.position);
    }
}
