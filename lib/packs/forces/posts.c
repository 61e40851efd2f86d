/* Dealing out the posts of a line: evenly over the stretches of it that walls leave free, with
 * those who do not fit standing behind. */
#include "packs/forces/forces.h"

#define ELBOW_ROOM 0.05F /* m between officers, at the least */

enum { MAX_STRETCHES = 32 };

/* In m along a line, and in order. */
typedef struct stretches {
    range items[MAX_STRETCHES];
    uint32_t count;
} stretches;

range shadow_on_line(const squad *s, crowd_segment thing, range depth)
{
    float first = ahead_of_line(s, thing.from), last = ahead_of_line(s, thing.to);
    if (max_f(first, last) < depth.low || min_f(first, last) > depth.high)
        return (range){INFINITY, -INFINITY};
    range ends = {way_along_line(s, thing.from), way_along_line(s, thing.to)};
    float one = ends.low, other = ends.high;
    if (first != last) {
        one = range_at(ends, (clamp_f(first, depth.low, depth.high) - first) / (last - first));
        other = range_at(ends, (clamp_f(last, depth.low, depth.high) - first) / (last - first));
    }
    return (range){min_f(one, other), max_f(one, other)};
}

static void cut_out(stretches *all, range cut, float narrowest)
{
    stretches left = {.count = 0};
    for (const range *r = all->items; r < all->items + all->count; r++) {
        const range sides[] = {{r->low, min_f(r->high, cut.low)},
                               {max_f(r->low, cut.high), r->high}};
        for (uint32_t i = 0; i < COUNT_OF(sides); i++)
            if (sides[i].high - sides[i].low >= narrowest && left.count < MAX_STRETCHES)
                left.items[left.count++] = sides[i];
    }
    *all = left;
}

/* Those with no wall within `depth` of them, and room for a body. */
static stretches free_stretches(const world *w, const squad *s, range depth, float body)
{
    stretches found = {{{0, length_of_line(s)}}, 1};
    if (!w->space->geometry)
        return found;
    const walls *all = &w->space->geometry->walls;
    box bounds = box_widened(box_of(flat(s->from), flat(s->to)), max_f(-depth.low, depth.high));
    uint32_t item, kept = 0;
    for (item_walk walk = items_in(&all->real_cells, bounds); next_item(&walk, &item);) {
        const wall *one = &all->items[item];
        range cut = shadow_on_line(s, (crowd_segment){one->from, one->to}, depth);
        if (one->is_there && !one->ground &&
            spot_at(
                all->surface,
                at_height(
                    add_scaled(nearest_on_segment(scale(add(flat(s->from), flat(s->to)), 0.5F),
                                                  one->from, one->to),
                               left_of(unit_or(subtract(one->to, one->from), (vec2){1, 0})), WELD),
                    s->from.z))
                    .sheet == one->sheet &&
            cut.low <= cut.high)
            cut_out(&found, cut, body);
    }
    for (uint32_t i = 0; i < found.count; i++)
        if (space_is_free(w->space, at_height(point_by_line(s, range_at(found.items[i], 0.5F),
                                                            range_at(depth, 0.5F)),
                                              s->from.z)))
            found.items[kept++] = found.items[i];
    found.count = kept;
    return found;
}

vec2 nearest_room_on_line(const world *w, const squad *s, vec2 p, float body)
{
    vec2 nearest = nearest_on_segment(p, flat(s->from), flat(s->to));
    if (!has_front(s))
        return nearest;
    stretches room = free_stretches(w, s, (range){-ELBOW_ROOM, ELBOW_ROOM}, body);
    for (uint32_t i = 0; i < room.count; i++) {
        float along = clamp_f(way_along_line(s, p), room.items[i].low + body / 2,
                              room.items[i].high - body / 2);
        if (!i || distance_squared(p, point_by_line(s, along, 0)) < distance_squared(p, nearest))
            nearest = point_by_line(s, along, 0);
    }
    return nearest;
}

/* Officers in order along a line, and what they have to share. */
typedef struct dealing {
    const world *world;
    const squad *squad;
    stretches room;
    float length, pitch; /* of all the room; and that one officer needs */
    uint64_t *officers;
    uint32_t count;
} dealing;

static vec2 place_of(const dealing *d, uint32_t number)
{
    return flat(d->world->agents.position[slot_in_key(d->officers[number])]);
}

/* A file keeps the order in which it stands. */
static uint32_t row_in_file(const dealing *d, span file, uint32_t number)
{
    float own = ahead_of_line(d->squad, place_of(d, number));
    uint32_t row = 0;
    for (uint32_t i = file.begin; i < file.end; i++) {
        float other = ahead_of_line(d->squad, place_of(d, i));
        row += other > own || (other == own && i < number);
    }
    return row;
}

static void deal_stretch(const dealing *d, uint32_t which, span officers)
{
    const range *all = d->room.items, stretch = all[which];
    range widened = {which ? all[which - 1].high : 0,
                     which + 1 < d->room.count ? all[which + 1].low : length_of_line(d->squad)};
    uint64_t count = officers.end - officers.begin;
    float length = stretch.high - stretch.low;
    uint32_t files = min_u((uint32_t)count, max_u((uint32_t)(length / d->pitch), 1));
    for (uint32_t i = 0; i < files; i++) {
        span file = {officers.begin + (uint32_t)(i * count / files),
                     officers.begin + (uint32_t)((i + 1) * count / files)};
        float spacing = length / (float)files;
        for (uint32_t number = file.begin; number < file.end; number++) {
            post *own = &duty_of(d->world, slot_in_key(d->officers[number]))->post;
            own->along = stretch.low + ((float)i + 0.5F) * spacing;
            own->behind = (float)row_in_file(d, file, number) * d->pitch;
            own->ranks = file.end - file.begin;
            own->spacing = spacing;
            own->share = (range){i ? own->along - spacing / 2 : widened.low,
                                 i + 1 < files ? own->along + spacing / 2 : widened.high};
        }
    }
}

/* By the stretches' lengths; or else each stays on their own side of what divides the line. */
static void deal(const dealing *d, bool keeps_sides)
{
    float covered = 0;
    span officers = {0, 0};
    const range *last = d->room.items + d->room.count - 1;
    for (const range *r = d->room.items; r <= last; r++, officers.begin = officers.end) {
        covered += r->high - r->low;
        if (r == last)
            officers.end = d->count;
        else if (!keeps_sides)
            officers.end =
                min_u((uint32_t)((float)d->count * covered / d->length + 0.5F), d->count);
        while (keeps_sides && officers.end < d->count &&
               way_along_line(d->squad, place_of(d, officers.end)) < (r->high + r[1].low) / 2)
            officers.end++;
        deal_stretch(d, (uint32_t)(r - d->room.items), officers);
    }
}

/* A trainee's post is kept for them wherever they are. */
static uint32_t list_those_present(const dealing *d, uint64_t *present)
{
    const squad *s = d->squad;
    const forces_settings *model = &forces_of(d->world)->model;
    float rows_behind = floorf((float)d->count / max_f(floorf(d->length / d->pitch), 1));
    float depth = (s->to_go != 0 ? model->squads.with_moving_line : model->squads.with_line) +
                  rows_behind * d->pitch;
    uint32_t count = 0;
    for (uint32_t i = 0; i < d->count; i++) {
        uint32_t slot = slot_in_key(d->officers[i]);
        float ahead = ahead_of_line(s, place_of(d, i)), along = way_along_line(s, place_of(d, i));
        bool is_present = d->world->agents.moved_by[slot] == CROWD_MOVED_BY_HOST ||
                          (ahead < model->squads.with_line && ahead > -depth &&
                           along > -model->squads.with_line &&
                           along < length_of_line(s) + model->squads.with_line);
        duty_of(d->world, slot)->post.is_present = is_present;
        if (is_present)
            present[count++] = d->officers[i];
    }
    return count;
}

line_state posts_deal(const world *w, const squad *s)
{
    const forces *f = forces_of(w);
    span officers = call_of(f, s)->in_line;
    dealing d = {w, s, .officers = f->muster + officers.begin,
                 .count = officers.end - officers.begin};
    float body = 0;
    for (uint32_t place = officers.begin; place < officers.end; place++)
        body = max_f(body, 2 * w->agents.radius[officer_mustered(f, place)]);
    d.pitch = body + ELBOW_ROOM;
    bool is_moving = s->to_go != 0 && has_front(s);
    if (has_front(s))
        d.room = free_stretches(w, s, depth_of_line(s, is_moving ? body / 2 : ELBOW_ROOM), body);
    /* It may be leaving a wall behind. */
    if (is_moving && !d.room.count)
        d.room = free_stretches(w, s, depth_of_line(s, -body / 2), body);
    if (s->task == CROWD_SQUAD_TASK_FILTER)
        cut_out(&d.room, filter_gap(w, s), body);
    bool has_room = d.room.count > 0;
    if (!has_room)
        d.room = (stretches){{{0, length_of_line(s)}}, 1};
    for (uint32_t i = 0; i < d.room.count; i++)
        d.length += d.room.items[i].high - d.room.items[i].low;
    deal(&d, false);

    /* Once most are there, they leave no gaps for those who are yet to come. */
    uint32_t present = list_those_present(&d, f->spare_muster);
    if (2 * present <= d.count)
        return LINE_IS_FORMING;
    d.officers = f->spare_muster;
    d.count = present;
    deal(&d, is_moving);
    return has_room ? LINE_IS_FORMED : LINE_HAS_NO_ROOM;
}
