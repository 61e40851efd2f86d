/* Detail by distance from the viewers, and what they can see. */
#include "base/settings.h"
#include "sim/sim.h"

#define SAME_EYE 5.0F /* m within which two of a crowd count as one viewer */

enum { REVIEW_TICKS = 8, SURFACING_REVIEWS = 16, STRIPS_IN_BAND = 4 };

bool viewers_configure(world *w, const json *given)
{
    section s = section_of(error_of(w), given);
    NUMBER(w->viewers.model, reduced_from, 0, 1e5F);
    NUMBER(w->viewers.model, least_from, w->viewers.model.reduced_from, 1e5F);
    NUMBER(w->viewers.model, dormant_from, w->viewers.model.least_from, 1e5F);
    NUMBER(w->viewers.model, slack, 0, 1);
    NUMBER(w->viewers.model, dormant_density, 0, 100);
    NUMBER(w->viewers.model, retired_from, 1.1F, 10);
    NUMBER(w->viewers.model, nearest_newcomer, 0, 1);
    close_section(&s);
    return !failed(s.error);
}

crowd_viewer_def viewer_default_def(void)
{
    return (crowd_viewer_def){
        .size = sizeof(crowd_viewer_def), .field_of_view = 2 * PI_F, .zoom = 1};
}

bool check_viewer(error *e, const crowd_viewer_def *def)
{
    return check_point(e, "position", def->position) &&
           check_number(e, "heading", def->heading, -1e6F, 1e6F) &&
           check_number(e, "field_of_view", def->field_of_view, 0, 7) &&
           check_number(e, "zoom", def->zoom, 0.01F, 100) &&
           (!def->agent || !def->crowd ||
            fail(e, CROWD_ERROR_ARGUMENT, "a viewer goes with an agent or a crowd, not both"));
}

static void set_detail(world *w, uint32_t slot, uint32_t detail)
{
    uint32_t *next = &w->agents.next_thought[slot];
    if (detail == CROWD_DETAIL_DORMANT)
        motion_disturb(w, slot);
    w->agents.detail[slot] = (uint8_t)detail;
    /* Surfacing is too brief to be worth a thought. */
    if (*next != NEVER && detail < CROWD_DETAIL_LEAST)
        *next = min_u(*next, mind_next_turn(w, slot, w->tick));
}

void viewers_set(world *w, const crowd_viewer_def *defs, uint32_t count)
{
    if (w->viewers.count && !count)
        for (uint32_t slot = 0; slot < w->agents.count; slot++)
            set_detail(w, slot, CROWD_DETAIL_FULL);
    for (uint32_t i = 0; i < count; i++)
        w->viewers.given[i] = defs[i];
    w->viewers.count = count;
}

/* Squared, and as it would be without zoom. */
static float squared_from_nearest(const viewers *all, vec3 p)
{
    float least = INFINITY;
    for (const eye *e = all->eyes; e < all->eyes + all->eye_count; e++)
        least = min_f(least, squared_distance_in_space(p, e->position) / (e->zoom * e->zoom));
    return least;
}

static void open_eyes_of_crowd(world *w, const crowd_viewer_def *def)
{
    viewers *all = &w->viewers;
    for (uint32_t slot = 0; slot < w->agents.count && all->eye_count < CROWD_MAX_VIEWERS; slot++)
        if (w->agents.crowd[slot] == def->crowd &&
            squared_from_nearest(all, w->agents.position[slot]) > SAME_EYE * SAME_EYE)
            all->eyes[all->eye_count++] = (eye){w->agents.position[slot], {1, 0}, -1, def->zoom};
}

static void open_eyes(world *w)
{
    viewers *all = &w->viewers;
    all->eye_count = 0;
    for (const crowd_viewer_def *def = all->given; def < all->given + all->count; def++) {
        uint32_t slot = agents_slot(&w->agents, def->agent);
        if (!def->crowd && (!def->agent || slot != NO_SLOT))
            all->eyes[all->eye_count++] = (eye){
                def->agent ? w->agents.position[slot] : def->position, direction_of(def->heading),
                def->field_of_view < 2 * PI_F ? direction_of(def->field_of_view / 2).x : -1,
                def->zoom};
    }
    for (const crowd_viewer_def *def = all->given; def < all->given + all->count; def++)
        if (def->crowd)
            open_eyes_of_crowd(w, def);
}

/* Neighbours all come up together now and then, to find out whether they have become a throng. */
static bool is_due_to_surface(const world *w, uint32_t slot)
{
    return (strip_of(w->agents.position[slot].y) / STRIPS_IN_BAND + w->tick / REVIEW_TICKS) %
               SURFACING_REVIEWS ==
           0;
}

static uint32_t detail_due(const world *w, uint32_t slot)
{
    const viewers *all = &w->viewers;
    const float from[] = {all->model.reduced_from, all->model.least_from, all->model.dormant_from};
    float distance = sqrtf(squared_from_nearest(all, w->agents.position[slot]));
    uint32_t detail = 0;
    for (uint32_t i = 0; i < COUNT_OF(from); i++)
        detail += distance > from[i] * (w->agents.detail[slot] > i ? 1 : 1 + all->model.slack);
    return detail - (detail == CROWD_DETAIL_DORMANT &&
                     (is_due_to_surface(w, slot) || !may_lie_dormant(w, slot)));
}

void viewers_advance(world *w)
{
    if (!w->viewers.count) {
        w->viewers.eye_count = 0;
        return;
    }
    open_eyes(w);
    uint64_t count = w->agents.count, turn = w->tick % REVIEW_TICKS;
    uint32_t end = (uint32_t)(count * (turn + 1) / REVIEW_TICKS);
    for (uint32_t slot = (uint32_t)(count * turn / REVIEW_TICKS); slot < end; slot++) {
        /* With its viewers gone, as when the player has left, the world runs in full. */
        uint32_t detail = w->viewers.eye_count ? detail_due(w, slot) : CROWD_DETAIL_FULL;
        if (detail != w->agents.detail[slot])
            set_detail(w, slot, detail);
    }
}

bool is_near_viewer(const world *w, vec3 p, float range)
{
    for (const eye *e = w->viewers.eyes; e < w->viewers.eyes + w->viewers.eye_count; e++)
        if (is_within(p, e->position, range))
            return true;
    return false;
}

bool is_in_view(const world *w, vec3 p, float range)
{
    for (const eye *e = w->viewers.eyes; e < w->viewers.eyes + w->viewers.eye_count; e++)
        if (is_within(p, e->position, range) &&
            (e->least_cosine <= -1 || dot(unit_or(subtract(flat(p), flat(e->position)), e->way),
                                          e->way) >= e->least_cosine) &&
            (!space_is_free(w->space, e->position) || space_is_clear(w->space, e->position, p)))
            return true;
    return false;
}
