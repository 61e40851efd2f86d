/* Who pushes, and how hard: the calm do not, the desperate do, and the squeezed cannot. A push is a
 * wish for more speed than there is room for, which the stride turns into a force. */
#include "motion/motion.h"

#define FAINTEST_PRESS 0.1F /* from one side, that anyone steps away from */

/* Anyone gets desperate who is long kept in a throng that is tighter than they would choose. */
static float desperation_of(const world *w, uint32_t slot)
{
    const physique *model = &w->body;
    uint32_t emotion = w->mind->emotion[slot];
    float felt = emotion == CROWD_EMOTION_PANIC  ? model->pushing.panicking
                 : emotion == CROWD_EMOTION_FEAR ? model->pushing.afraid
                                                 : 0;
    float eager = model->pushing.eager * (2 * spacing_of(w, slot)->haste - 1);
    float lingered = (float)w->motion->gait[slot].lingered * TICK_SECONDS;
    float trapped = model->pushing.trapped *
                    share_through(model->pushing.trapped_density, w->motion->density[slot]) *
                    share_through(model->pushing.trapped_after, lingered);
    /* Whoever is to give way to nobody, and is hurrying, shoves as the afraid do. */
    bool shoves = (w->motion->bearing[slot] & BEARING_IS_IN_STEP) &&
                  intent_from(&w->mind->intent[slot]).pace > 1;
    return max_f(max_f(felt, shoves ? model->pushing.afraid : eager), trapped) *
           will_to_push(w, slot);
}

static float pressure_borne(const physique *model, float desperation)
{
    return range_at((range){model->pushing.footing, model->pushing.desperate_footing},
                    desperation * desperation);
}

float footing_of(const world *w, uint32_t slot, float desperation)
{
    float share = pressure_of(&w->agents, slot) / pressure_borne(&w->body, desperation);
    return max_f(1 - share * share, 0);
}

static float least_speed(const world *w, uint32_t slot, float desperation, uint32_t blocker)
{
    const physique *model = &w->body;
    if (w->motion->traits[blocker] & TRAIT_IS_DOWN)
        return model->pushing.stepping_over;
    /* Only the person in front can be seen to be in trouble, and in panic not even they. */
    bool holds_back = desperation > 0 && w->mind->emotion[slot] != CROWD_EMOTION_PANIC &&
                      pressure_of(&w->agents, grid_slot(&w->space->grid, blocker)) >
                          max_f(model->crush.cries_from, 2 * pressure_of(&w->agents, slot));
    return holds_back ? 0 : model->pushing.speed * desperation;
}

vec2 press_on(const world *w, const pilot *who, vec2 advised, vec2 course, uint32_t blocker)
{
    uint32_t slot = who->slot;
    float desperation = desperation_of(w, slot);
    float least = least_speed(w, slot, desperation, blocker);
    if (least > 0) {
        least = min_f(least,
                      min_f(who->wish.speed, who->wish.remaining / w->motion->model.arrival_time));
        advised = add_scaled(advised, course, max_f(least - dot(advised, course), 0));
    }
    /* Those who stand firm have their strength instead. */
    if (!w->agents.newtons[slot] || role_of(w, slot)->strength < INFINITY)
        return advised;
    float footing_left = footing_of(w, slot, desperation);
    return add_scaled(scale(advised, footing_left), w->motion->tread[slot].stride,
                      (1 - footing_left) * w->body.pushing.carried);
}

/* Only to where there is room, or a packed crowd would never be still. */
vec2 spread_out(const world *w, uint32_t slot, vec2 press)
{
    const grid *g = &w->space->grid;
    if (length_of(press) < FAINTEST_PRESS)
        return (vec2){0, 0};
    vec3 p = w->agents.position[slot];
    float radius = w->agents.radius[slot];
    vec2 way = unit_or(press, press);
    vec2 place = clamp_to_world(add_scaled(flat(p), way, w->body.pushing.elbow_room));
    uint32_t rank;
    for (rank_walk walk = ranks_in(g, box_round(place, radius + g->largest_radius));
         next_rank(&walk, &rank);)
        if (grid_slot(g, rank) != slot && fabsf(g->z[rank] - p.z) < STOREY_HEIGHT &&
            distance_between(place, (vec2){g->x[rank], g->y[rank]}) < radius + g->radius[rank])
            return (vec2){0, 0};
    return way_is_open(w, slot, flat(p), clamp_to_world(add_scaled(place, way, radius)))
               ? scale(way, w->body.pushing.spreading_speed)
               : (vec2){0, 0};
}
