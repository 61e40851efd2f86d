/* Taking turns where two cannot pass. One side backs out and stands aside, and those behind it
 * wait with it. When the other side has gone by, or has had its time, the right of way changes. */
#include "motion/tactics.h"

#define ONCOMING_SEEN 2.5F /* m */
#define FACE_TO_FACE 0.5F  /* m between bodies */
#define OPPOSED (-0.3F)    /* the cosine between two ways */
#define ALIKE 0.3F
#define LATER_LEG 0.1F       /* m by which it may be further, and still count as the nearer */
#define LONGEST_BACKING 6.0F /* turns */
#define WALLS_SEEN 1.5F      /* m */
#define STEP_BACK 1.0F       /* m */
#define STANDING_CLEAR 0.2F  /* m from the body of whoever passes */
#define EARNS_TURN 3.0F      /* s of giving way */
#define DEADLOCK 3.0F        /* s without headway, after which a wider place counts as narrow */

/* From wall to wall across the way, through `p`. */
static float width_at(world *w, const passer *own, vec2 p)
{
    near_walls near;
    solids_near(w, own->slot, WALLS_SEEN, &near);
    return solids_width(&near, p, own->way, w->agents.radius[own->slot]);
}

static float touching_distance(const world *w, const passer *one, const passer *other)
{
    return w->agents.radius[one->slot] + w->agents.radius[other->slot];
}

static bool cannot_pass(world *w, const passer *own, const passer *other)
{
    float room =
        w->motion->model.passing_room * (seconds_stalled(w, own->slot) > DEADLOCK ? 3.0F : 1.0F);
    return width_at(w, own, scale(add(own->position, other->position), 0.5F)) <
           2 * touching_distance(w, own, other) + room;
}

/* Where someone's next legs come nearest to a point, and which way they run there. Ways can be
 * compared only at one place, since a passage may bend. */
typedef struct abeam {
    vec2 point, way;
    bool is_ahead;
} abeam;

static abeam abeam_of(const world *w, const passer *who, vec2 p)
{
    abeam found = {nearest_on_segment(p, who->position, who->next), who->way,
                   dot(subtract(p, who->position), who->way) > 0};
    const route *r = who->has_turn ? &w->motion->route[who->slot] : NULL;
    for (uint32_t i = r ? r->next : 0; r && i + 1 < min_u(r->count, r->next + 3U); i++) {
        vec2 from = flat(r->points[i]), to = flat(r->points[i + 1]);
        vec2 point = nearest_on_segment(p, from, to);
        if (distance_between(point, p) < distance_between(found.point, p) + LATER_LEG)
            found = (abeam){point, unit_or(subtract(to, from), found.way), true};
    }
    return found;
}

static float rank_of_goal(const world *w, const passer *who)
{
    return dot(flat(w->mind->intent[who->slot].focus), (vec2){0.8F, 0.6F});
}

/* All who go one way must come to the same answer, or both sides would wait. */
static bool must_yield(const world *w, const passer *own, const passer *other)
{
    bool insists = tactic_of(w, own->slot) == TACTIC_INSISTING;
    if (insists != (tactic_of(w, other->slot) == TACTIC_INSISTING))
        return !insists;
    float lead = rank_of_goal(w, own) - rank_of_goal(w, other);
    return lead != 0 ? lead > 0 : w->agents.id[own->slot] > w->agents.id[other->slot];
}

/* What is round someone who may have to give way. */
typedef struct meeting {
    passer oncoming; /* the nearest who has yet to go by, or else backs towards them */
    float distance;  /* of that one; INFINITY if there is none */
    bool is_behind_waiter;
} meeting;

static meeting look_round(const world *w, const passer *own)
{
    meeting met = {.distance = INFINITY};
    passer other;
    for (passer_walk walk = passers_near(w, own, ONCOMING_SEEN); next_passer(w, &walk, &other);) {
        vec2 offset = subtract(other.position, own->position);
        float distance = length_of(offset), contact = touching_distance(w, own, &other);
        abeam ours = abeam_of(w, own, other.position);
        float likeness = dot(ours.way, other.way);
        bool is_coming = likeness < OPPOSED && !waits_in_place(w, other.slot) &&
                         (ours.is_ahead || dot(offset, other.way) < contact);
        if (tactic_of(w, other.slot) == TACTIC_GIVING_WAY && likeness > ALIKE &&
            distance < contact + FACE_TO_FACE &&
            dot(offset, add(own->way, other.way)) > contact / 2) {
            vec2 step = subtract(w->motion->gait[other.slot].anchor, other.position);
            met.is_behind_waiter = true;
            is_coming = dot(step, offset) < -STANDING_CLEAR * distance;
            other.way = unit_or(step, other.way);
            other.next = add_scaled(other.position, other.way, 2 * STEP_BACK);
            other.has_turn = false;
        }
        if (is_coming && distance < met.distance &&
            space_is_clear(w->space, w->agents.position[own->slot],
                           w->agents.position[other.slot])) {
            met.distance = distance;
            met.oncoming = other;
        }
    }
    return met;
}

static bool can_step(const world *w, const passer *own, vec2 way, float length)
{
    return way_is_open(
        w, own->slot, own->position,
        clamp_to_world(add_scaled(own->position, way, length + w->agents.radius[own->slot])));
}

/* The open way that is nearest to `back`, which finds the way round a bend. */
static vec2 step_back(const world *w, const passer *own, vec2 back)
{
    for (int i = 0; i < 7; i++) {
        int steps = (i + 1) / 2;
        vec2 way = rotate(back, direction_of((i % 2 ? 0.6F : -0.6F) * (float)steps));
        if (dot(way, own->way) < 0.5F && can_step(w, own, way, STEP_BACK / 2))
            return add_scaled(own->position, way, STEP_BACK);
    }
    return add_scaled(own->position, back, STEP_BACK);
}

/* Aside if there is room, and otherwise back. */
static vec2 place_to_wait(const world *w, const passer *own, const passer *other)
{
    float clear = touching_distance(w, own, other) + STANDING_CLEAR;
    abeam theirs = abeam_of(w, other, own->position);
    float left = cross(theirs.way, subtract(own->position, theirs.point));
    if (fabsf(left) > clear)
        return own->position;
    for (int tries = 0; tries < 2; tries++) {
        float side = (left > 0) == (tries == 0) ? 1.0F : -1.0F;
        vec2 aside = scale(left_of(theirs.way), side);
        float step = clear + STANDING_CLEAR - side * left;
        if (dot(aside, own->way) < 0.5F && can_step(w, own, aside, step))
            return add_scaled(own->position, aside, step);
    }
    return step_back(w, own, theirs.way);
}

static bool give_way(world *w, const passer *own, const meeting *met)
{
    take_tactic(w, own->slot, TACTIC_GIVING_WAY);
    w->motion->gait[own->slot].anchor =
        met->distance < INFINITY ? place_to_wait(w, own, &met->oncoming) : own->position;
    return true;
}

static bool go_on_giving_way(world *w, const passer *own, const meeting *met)
{
    float waited = seconds_in_tactic(w, own->slot);
    bool has_cause = met->distance < INFINITY || met->is_behind_waiter;
    /* Backing out of a long passage is not waiting. */
    if (has_cause &&
        waited < w->motion->model.turn_time * (cannot_pass(w, own, own) ? LONGEST_BACKING : 1))
        return give_way(w, own, met);
    take_tactic(w, own->slot, waited > EARNS_TURN ? TACTIC_INSISTING : TACTIC_NONE);
    return false;
}

bool review_giving_way(world *w, const passer *own)
{
    uint32_t kind = tactic_of(w, own->slot);
    if (!has_solids(w))
        return false;
    /* Nobody stands and waits in a weapon's effect, in panic, or with no room to breathe. */
    bool cannot_wait = w->agents.exposed[own->slot] ||
                       w->mind->emotion[own->slot] == CROWD_EMOTION_PANIC ||
                       w->motion->density[own->slot] > w->motion->model.danger_density;
    if (cannot_wait && kind == TACTIC_GIVING_WAY && !cannot_pass(w, own, own)) {
        take_tactic(w, own->slot, TACTIC_INSISTING);
        return false;
    }
    if (kind == TACTIC_INSISTING &&
        seconds_in_tactic(w, own->slot) > w->motion->model.turn_time * 2 / 3 &&
        !cannot_pass(w, own, own))
        take_tactic(w, own->slot, kind = TACTIC_NONE);
    if (kind != TACTIC_GIVING_WAY && seconds_stalled(w, own->slot) < w->motion->model.held_up_after)
        return false;
    meeting met = look_round(w, own);
    if (kind == TACTIC_GIVING_WAY)
        return go_on_giving_way(w, own, &met);
    const passer *other = &met.oncoming;
    if (met.distance < INFINITY && tactic_of(w, other->slot) == TACTIC_GIVING_WAY)
        return give_way(w, own, &met);
    bool is_blocked = met.distance < INFINITY &&
                      met.distance < touching_distance(w, own, other) + FACE_TO_FACE &&
                      dot(subtract(other->position, own->position), own->way) > 0 &&
                      dot(subtract(own->position, other->position), other->way) > 0 &&
                      must_yield(w, own, other) && cannot_pass(w, own, other);
    return (is_blocked || (met.is_behind_waiter && kind != TACTIC_INSISTING)) &&
           give_way(w, own, &met);
}
