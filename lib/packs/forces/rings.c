/* Squads that have no line: one that rings a crowd, and one that walks beside it. */
#include "packs/forces/forces.h"

#define AT_POST 1.5F       /* m */
#define ABREAST 2.5F       /* m before and behind someone, within which others are beside them */
#define WIDEST_MARCH 20.0F /* m to either side */
#define WALKING 0.3F       /* m/s */

static bool is_of_crowd(const world *w, uint32_t slot, uint32_t crowd)
{
    return w->agents.crowd[slot] == crowd && w->agents.role[slot] != CROWD_ROLE_OFFICER &&
           is_alive(w, slot);
}

/* In the order of ids, which no sorting of slots changes. */
static bool next_of_crowd(const world *w, uint32_t crowd, uint32_t *index, uint32_t *slot)
{
    while (*index < w->agents.indices_used) {
        *slot = w->agents.slot_of_index[(*index)++];
        if (*slot != NO_SLOT && is_of_crowd(w, *slot, crowd))
            return true;
    }
    return false;
}

throng throng_of(const world *w, uint32_t crowd)
{
    double x = 0, y = 0, squares = 0;
    throng all = {.count = 0};
    for (uint32_t index = 0, slot; next_of_crowd(w, crowd, &index, &slot); all.count++) {
        vec3 p = w->agents.position[slot];
        x += p.x;
        y += p.y;
        squares += (double)p.x * p.x + (double)p.y * p.y;
        all.middle.z = p.z;
    }
    double count = max_u(all.count, 1);
    all.middle = (vec3){(float)(x / count), (float)(y / count), all.middle.z};
    all.spread = sqrtf(max_f((float)((squares - (x * x + y * y) / count) / count), 0));
    return all;
}

vec2 as_far_as_free(const world *w, uint32_t slot, vec2 from, vec2 to)
{
    enum { HALVINGS = 6 };
    to = clamp_to_world(to);
    if (can_go_straight(w, slot, from, to) || !can_stand_at(w, slot, from))
        return to;
    vec2 clear = from;
    for (int i = 0; i < HALVINGS; i++) {
        vec2 middle = scale(add(clear, to), 0.5F);
        *(can_go_straight(w, slot, from, middle) ? &clear : &to) = middle;
    }
    return clear;
}

static vec2 post_on_ring(const world *w, const squad *s, uint32_t slot, uint32_t place)
{
    span officers = call_of(forces_of(w), s)->in_line;
    float share = ((float)place + 0.5F) / (float)(officers.end - officers.begin);
    return as_far_as_free(
        w, slot, flat(s->centre),
        add_scaled(flat(s->centre), direction_of(PI_F * (2 * share - 1)), s->radius));
}

/* It keeps round the crowd until most are at their posts, and then draws in until it is tight or
 * those inside are packed. */
void ring_close(const world *w, squad *s)
{
    const forces *f = forces_of(w);
    span officers = call_of(f, s)->in_line;
    uint32_t count = officers.end - officers.begin, ready = 0;
    for (uint32_t i = 0; s->radius > 0 && i < count; i++) {
        uint32_t slot = officer_mustered(f, officers.begin + i);
        ready +=
            distance_between(flat(w->agents.position[slot]), post_on_ring(w, s, slot, i)) < AT_POST;
    }
    bool is_ready = 4 * ready >= 3 * count;
    s->is_formed |= is_ready;
    if (!s->is_formed) {
        throng crowd = throng_of(w, s->crowd);
        float radius = 1.5F * crowd.spread + f->model.tasks.escort_gap;
        if (crowd.count &&
            (distance_in_space(s->centre, crowd.middle) + fabsf(radius - s->radius) > 2 * AT_POST ||
             s->radius == 0)) {
            s->centre = crowd.middle;
            s->radius = radius;
        }
    } else if (is_ready && s->pen_density < f->model.tasks.contain_density &&
               2 * PI_F * s->radius > f->model.support.tight * (float)count) {
        s->radius = max_f(s->radius - f->model.tasks.ring_pace, AT_POST);
    }
}

intent walk_on_ring(const thought *t, const squad *s, uint32_t place)
{
    if (s->radius == 0)
        return (intent){.kind = INTENT_STAY};
    vec2 post = post_on_ring(t->world, s, t->slot, place);
    const forces_settings *model = &forces_of(t->world)->model;
    return (intent){
        .kind = INTENT_TO_POINT,
        .focus = at_height(post, s->centre.z),
        .way = unit_or(subtract(flat(s->centre), post), (vec2){0, 0}),
        .pace = distance_to(t, post) > model->squads.hurry_from ? model->squads.hurried_pace : 1};
}

/* Each keeps abreast of one marcher, so the escort is spread as the march is, round corners too. */
void escort_pair_off(const world *w, const squad *s)
{
    const forces *f = forces_of(w);
    span officers = call_of(f, s)->in_line;
    uint64_t marchers = throng_of(w, s->crowd).count, count = officers.end - officers.begin;
    uint32_t index = 0, slot = NO_SLOT, passed = 0;
    for (uint32_t i = 0; marchers && i < count; i++) {
        duty *own = duty_of(w, officer_mustered(f, officers.begin + i));
        uint32_t partner = slot_of_tie(&w->agents, own->partner);
        if (partner != NO_SLOT && is_of_crowd(w, partner, s->crowd))
            continue;
        while (passed <= (2 * i + 1) * marchers / (2 * count) &&
               next_of_crowd(w, s->crowd, &index, &slot))
            passed++;
        own->partner = (uint32_t)w->agents.id[slot];
    }
}

static float width_beside(const world *w, uint32_t partner, vec2 outwards)
{
    const grid *g = &w->space->grid;
    vec2 p = flat(w->agents.position[partner]);
    float width = 0;
    uint32_t rank;
    for (rank_walk walk =
             ranks_in(g, box_widened(box_of(p, add_scaled(p, outwards, WIDEST_MARCH)), ABREAST));
         next_rank(&walk, &rank);) {
        vec2 offset = subtract((vec2){g->x[rank], g->y[rank]}, p);
        if (w->agents.crowd[grid_slot(g, rank)] == w->agents.crowd[partner] &&
            fabsf(cross(offset, outwards)) < ABREAST)
            width = max_f(width, min_f(dot(offset, outwards), WIDEST_MARCH));
    }
    return width;
}

intent walk_as_escort(const thought *t, uint32_t place)
{
    const world *w = t->world;
    const forces_settings *model = &forces_of(w)->model;
    uint32_t partner = slot_of_tie(&w->agents, duty_of(w, t->slot)->partner);
    if (partner == NO_SLOT)
        return (intent){.kind = INTENT_STAY};
    vec2 p = flat(w->agents.position[partner]), velocity = velocity_of(w, partner);
    bool is_moving = length_of(velocity) > WALKING;
    /* One who only mills about has no sides, and the officer keeps to the one that they are on. */
    vec2 outwards = is_moving && length_of(velocity) > w->agents.speed[partner] / 2
                        ? scale(left_of(unit_or(velocity, velocity)), place % 2 ? 1 : -1)
                        : unit_or(subtract(flat(t->position), p), (vec2){1, 0});
    vec2 post = as_far_as_free(
        w, t->slot, p,
        add_scaled(p, outwards, width_beside(w, partner, outwards) + model->tasks.escort_gap));
    if (!is_moving && distance_to(t, post) < 2 * AT_POST)
        return (intent){.kind = INTENT_STAY, .way = scale(outwards, -1)};
    /* A station is kept only on a clear way; round a corner, it catches up first. */
    if (!can_go_straight(w, t->slot, flat(t->position), post) ||
        (w->mind->intent[t->slot].flags & INTENT_HAS_FAILED))
        return (intent){.kind = INTENT_TO_POINT,
                        .focus = w->agents.position[partner],
                        .distance = model->tasks.escort_gap,
                        .pace = model->squads.hurried_pace};
    return (intent){.kind = INTENT_TO_AGENT,
                    .subject = w->agents.id[partner],
                    .focus = at_height(subtract(post, p), 0),
                    .pace = model->squads.hurried_pace,
                    .flags = INTENT_KEEPS_STATION};
}
