/* From what an agent wishes and whom it sees round it, to the velocity that it is advised. */
#include "motion/tactics.h"

#define FAINTEST_SWERVE 0.04F /* that someone standing gets out of the way for */
#define FAINTEST_LACK 0.08F   /* of their personal distance, that they step aside for */
#define DANGER_PASSED 0.8F    /* of the danger density, below which it can be reported again */
#define SHUFFLE 0.6F          /* m; a few steps this short are taken without turning round */
#define NUDGE 0.3F            /* m */
#define NUDGED_SPEED 0.3F     /* m/s */
#define DRIVEN_OFF 2.0F       /* m */
#define OBSTACLE_SEEN 3.0F    /* m of headway */
#define HELD_UP_BY 0.6F       /* m of headway */

typedef enum manner { IDLE, RESTING, WALKING } manner;

/* What a batch's kernels have no use for. */
typedef struct walker {
    pilot pilot;
    manner manner;
    near_walls walls;
    walled_room room;
} walker;

static manner wish_of(world *w, pilot *who)
{
    const agents *a = &w->agents;
    uint32_t slot = who->slot;
    who->wish = (wish){0};
    if (a->role[slot] == CROWD_ROLE_EXTERNAL || a->health[slot] == CROWD_HEALTH_DEAD)
        return IDLE;
    steer(w, who);
    if (a->health[slot] != CROWD_HEALTH_HEALTHY) {
        a->travel[slot] = CROWD_TRAVEL_IDLE;
        w->motion->gait[slot].stalled = 0;
    }
    if (!can_walk(a, slot) || is_down(a, slot))
        return IDLE;
    if (posture_of(a, slot) == CROWD_POSTURE_STUMBLING)
        who->wish.speed *= w->body.falls.stumbling_pace;
    if (a->may_be_injured)
        who->wish.speed *= (1 - w->motion->model.limp * a->injury[slot]) *
                           (1 - w->people.gas.slows * grip_of_gas(w, slot));
    if (holders_of(&w->parts, PART_SPACING) && spacing_of(w, slot)->mobility)
        who->wish.speed =
            min_f(who->wish.speed, max_f(mobility_of(w, slot)->top_speed, a->speed[slot]));
    return who->is_resting ? RESTING : WALKING;
}

SELDOM static void heed_walls(world *w, walker *who)
{
    const movement *model = &w->motion->model;
    if (w->handle->host.find_walls)
        host_walls_check(w, who->pilot.slot);
    uint32_t slot = who->pilot.slot;
    vec2 p = flat(w->agents.position[slot]);
    who->room = room_ahead(w, &who->pilot);
    if (!solids_are_far(w, slot, model->wall_range))
        solids_near(w, slot, model->wall_range, &who->walls);
    if (!who->walls.count || who->pilot.wish.speed <= 0)
        return;
    /* Walls stop mattering near the goal, which may be right beside one. */
    float reach = min_f(model->wall_range, max_f(who->pilot.wish.remaining, 0.01F));
    who->pilot.wish.way = solids_deflect(&who->walls, p, who->pilot.wish.way, reach,
                                         model->wall_press * reach / model->wall_range);
}

/* One who has long made no headway leans to one side, and after a while to the other. */
SELDOM static float impatient_veer(const world *w, uint32_t slot)
{
    const motion *m = w->motion;
    float spells = (float)m->gait[slot].stalled * TICK_SECONDS / m->model.patience;
    dice d = dice_for(luck_of(w), w->agents.id[slot],
                      (w->tick - m->gait[slot].stalled) + (uint32_t)spells, DICE_ROUTE);
    return (2 * roll_share(&d) - 1) * min_f(spells - 1, 1);
}

static bool wants_elbow_room(const world *w, uint32_t slot)
{
    return (w->motion->bearing[slot] & (BEARING_IS_IN_DANGER | BEARING_IS_BRACED |
                                        BEARING_IS_IN_STEP)) == BEARING_IS_IN_DANGER &&
           !waits_in_place(w, slot) && spacing_of(w, slot)->personal_distance == 0;
}

/* By one who is at rest. */
static float room_wanted(const world *w, uint32_t slot)
{
    return wants_elbow_room(w, slot) ? w->body.pushing.elbow_room
                                     : max_f(spacing_of(w, slot)->personal_distance, 0.01F);
}

static bool is_shuffling(const pilot *who)
{
    return who->wish.remaining < SHUFFLE &&
           (!is_zero(who->regard) ||
            ((who->intent->flags & INTENT_IS_QUIET) && who->intent->kind == INTENT_TO_POINT));
}

/* For one who does not face the way that they go. */
static void set_regard(const world *w, const walker *who, batch *p, uint32_t at)
{
    const kept_intent *in = who->pilot.intent;
    vec2 regard = !is_zero(who->pilot.regard) ? who->pilot.regard
                  : in->kind == INTENT_AWAY   ? (vec2){0, 0}
                                              : way_of(in);
    if (who->manner == IDLE && w->agents.role[who->pilot.slot] == CROWD_ROLE_EXTERNAL)
        regard = velocity_of(w, who->pilot.slot);
    p->regard_x[at] = regard.x;
    p->regard_y[at] = regard.y;
    p->follows_drift[at] = 0;
}

static void join_batch(const world *w, const walker *who, batch *restrict p, uint32_t at)
{
    const motion *m = w->motion;
    uint32_t slot = who->pilot.slot;
    const gait g = *who->pilot.gait;
    const spacing *manners = spacing_of(w, slot);
    const kept_intent *in = who->pilot.intent;
    bool is_walking = who->manner == WALKING && who->pilot.wish.speed > 0;
    float stalled = (float)g.stalled * TICK_SECONDS, own = manners->personal_distance;
    float lean = tactic_of(w, slot) ? 0 : (float)in->lean / LEAN_STEPS;
    if (stalled >= m->model.patience)
        lean += impatient_veer(w, slot);
    float usual = in->flags & INTENT_IN_COMPANY ? m->model.company_range : m->model.personal_range;
    vec2 way = who->manner == IDLE ? (vec2){0, 0} : who->pilot.wish.way, facing = m->facing[slot];

    p->way_x[at] = way.x;
    p->way_y[at] = way.y;
    p->remaining[at] = who->pilot.wish.remaining;
    p->speed[at] = is_walking ? who->pilot.wish.speed : 0;
    p->veer[at] = from_fixed(g.veer, VEER_STEPS);
    p->lean[at] = lean;
    p->squared_pace[at] = dot(m->advised_velocity[slot], m->advised_velocity[slot]);
    p->haste[at] = max_f(manners->haste, m->haste_by_emotion[w->mind->emotion[slot]]);
    p->open_share[at] = who->room.open_share;
    p->id[at] = (uint32_t)w->agents.id[slot];
    p->widest_veer[at] =
        (m->bearing[slot] & BEARING_IS_IN_STEP) || who->room.is_in_file ? 0 : m->model.widest_veer;
    p->stalled[at] = stalled;
    p->interval[at] = (float)who->pilot.ticks * TICK_SECONDS;
    p->personal_distance[at] = own + who->pilot.room;
    p->personal_range[at] = who->manner == WALKING ? own + usual : room_wanted(w, slot);
    p->facing_x[at] = facing.x;
    p->facing_y[at] = facing.y;
    p->follows_drift[at] = 1;
    if (!is_walking || is_shuffling(&who->pilot))
        set_regard(w, who, p, at);
}

static void deflect_courses(const world *w, const walker *walkers, batch *p)
{
    for (uint32_t at = 0; at < p->count; at++) {
        if (!walkers[at].walls.count)
            continue;
        vec2 course = solids_deflect(
            &walkers[at].walls, flat(w->agents.position[walkers[at].pilot.slot]),
            (vec2){p->course_x[at], p->course_y[at]}, w->motion->model.wall_range, 0);
        p->course_x[at] = course.x;
        p->course_y[at] = course.y;
    }
}

/* A crowd cannot all stand on its goal: joining those who have gathered there is arriving. */
static bool has_joined_gathering(const world *w, const walker *who, uint32_t blocker)
{
    const motion *m = w->motion;
    const grid *g = &w->space->grid;
    bool is_held_up = (float)who->pilot.gait->stalled * TICK_SECONDS > m->model.patience;
    bool is_behind_one = m->traits[blocker] & TRAIT_HAS_ARRIVED;
    const kept_intent *own = who->pilot.intent;
    if (!(is_held_up | is_behind_one) || own->kind != INTENT_TO_POINT ||
        who->pilot.wish.remaining == INFINITY || route_is_shut(w, who->pilot.slot) ||
        waits_in_place(w, who->pilot.slot))
        return false;
    /* A few who reach it together ring it, and then none would be the first. */
    if (is_held_up &&
        who->pilot.wish.remaining < 2 * (w->agents.radius[who->pilot.slot] + g->radius[blocker]))
        return true;
    /* One whose tree has gone on to stand at its goal is no longer marked as arrived. */
    uint32_t other = grid_slot(g, blocker);
    if (is_held_up && w->mind->intent[other].kind == INTENT_STAY &&
        is_somewhere(w->agents.goal[other]) &&
        squared_distance_in_space(w->agents.goal[other], own->focus) < SAME_GOAL * SAME_GOAL &&
        who->pilot.wish.remaining < GATHERING_REACH)
        return true;
    return is_behind_one &&
           (is_held_up || m->density[who->pilot.slot] > m->model.gathering_density) &&
           squared_distance_in_space(w->mind->intent[grid_slot(g, blocker)].focus, own->focus) <
               SAME_GOAL * SAME_GOAL;
}

/* Someone standing who has been nudged, as by a neighbour who made way, goes back too. */
static void note_place(world *w, const pilot *who, float tightest)
{
    motion *m = w->motion;
    vec2 p = flat(w->agents.position[who->slot]);
    float moved = distance_between(p, who->gait->anchor);
    bool has_given_up = (m->bearing[who->slot] & BEARING_IS_DISPLACED) && moved > NUDGE / 4;
    bool is_walking =
        (!is_zero(m->advised_velocity[who->slot]) &&
         (spacing_of(w, who->slot)->personal_distance > 0 || wants_elbow_room(w, who->slot))) ||
        (length_of(m->tread[who->slot].stride) > NUDGED_SPEED && !w->agents.newtons[who->slot]);
    bool keeps_place = who->intent->kind == INTENT_STAY && !has_given_up && !is_walking &&
                       !w->agents.balance[who->slot] && moved < NUDGE &&
                       tightest > -m->model.squeeze;
    /* One who is braced goes back from wherever they are driven. */
    keeps_place |= (m->bearing[who->slot] & BEARING_IS_BRACED) && moved < DRIVEN_OFF &&
                   (w->agents.newtons[who->slot] || (m->bearing[who->slot] & BEARING_IS_DISPLACED));
    m->bearing[who->slot] &= (uint8_t)~BEARING_IS_DISPLACED;
    if (!keeps_place)
        who->gait->anchor = p;
    else if (moved > NUDGE / 4)
        m->bearing[who->slot] |= BEARING_IS_DISPLACED;
}

SELDOM static vec2 make_way(world *w, const walker *who, const batch *p, uint32_t at)
{
    const motion *m = w->motion;
    gait *g = who->pilot.gait;
    vec2 swerve = {p->swerve_x[at], p->swerve_y[at]};
    float strength = length_of(swerve);
    if (strength < FAINTEST_SWERVE || (m->bearing[who->pilot.slot] & BEARING_IS_BRACED)) {
        if (who->pilot.wish.speed <= 0 && !waits_in_place(w, who->pilot.slot))
            note_place(w, &who->pilot, p->tightest[at]);
        float speed =
            min_f(who->pilot.wish.speed, min_f(who->pilot.wish.remaining / m->model.arrival_time,
                                               p->headway[at] / m->model.time_gap));
        vec2 press = {p->press_x[at], p->press_y[at]};
        /* The pressure falls with the square of the distance still lacking, so its root is even. */
        float lack =
            spacing_of(w, who->pilot.slot)->personal_distance > 0 ? sqrtf(length_of(press)) : 0;
        if (who->pilot.wish.speed <= 0 && lack > FAINTEST_LACK)
            return scale(unit_or(press, press), m->model.return_speed * min_f(lack, 1));
        if (who->pilot.wish.speed <= 0 && wants_elbow_room(w, who->pilot.slot))
            return spread_out(w, who->pilot.slot, press);
        return scale(who->pilot.wish.way, max_f(speed, 0));
    }
    /* One who waits their turn has a place to go back to already. */
    if (!waits_in_place(w, who->pilot.slot)) {
        if (!(m->bearing[who->pilot.slot] & BEARING_IS_DISPLACED))
            g->anchor = flat(w->agents.position[who->pilot.slot]);
        m->bearing[who->pilot.slot] |= BEARING_IS_DISPLACED;
    }
    float readiness =
        m->model.make_way * min_f(m->inverse_mass_by_role[w->agents.role[who->pilot.slot]], 1);
    float speed = min_f((strength - FAINTEST_SWERVE) * readiness, w->agents.speed[who->pilot.slot]);
    return scale(swerve, speed / strength);
}

static void note_density(world *w, uint32_t slot, float density)
{
    motion *m = w->motion;
    uint8_t *flags = &m->bearing[slot];
    m->density[slot] = density;
    if (density > m->model.danger_density && !(*flags & BEARING_IS_IN_DANGER)) {
        *flags |= BEARING_IS_IN_DANGER;
        w->agents.signals[slot] |= SIGNAL_CRUSH;
    } else if (density < m->model.danger_density * DANGER_PASSED) {
        *flags &= (uint8_t)~BEARING_IS_IN_DANGER;
    }
}

/* By something other than an ordinary throng, about which there would be nothing to think. */
SELDOM static bool is_held_up(const world *w, const walker *who, const batch *p, uint32_t at)
{
    uint32_t slot = who->pilot.slot, blocker = (uint32_t)p->blocker[at];
    return route_is_shut(w, slot) || (w->weapons.barrier_count && who->walls.count) ||
           ((who->walls.count || who->room.open_share < HEMMED_IN) && p->oncoming[at] > 0) ||
           (p->headway[at] < HELD_UP_BY && (w->motion->traits[blocker] & TRAIT_HAS_TACTIC));
}

static bool wants_review(const world *w, const walker *who, const batch *p, uint32_t at)
{
    const motion *m = w->motion;
    bool is_before_obstacle =
        (stands_firm(w, (uint32_t)p->blocker[at]) & (p->headway[at] < OBSTACLE_SEEN)) |
        ((m->bearing[who->pilot.slot] & BEARING_IS_BESIDE_CAR) != 0);
    return (is_before_obstacle ||
            (p->stalled[at] >= m->model.held_up_after && is_held_up(w, who, p, at))) &&
           !((who->pilot.intent->flags & INTENT_IS_QUIET) &&
             who->pilot.wish.remaining < OBSTACLE_SEEN);
}

static void take_advice(world *w, const walker *who, const batch *p, uint32_t at)
{
    motion *m = w->motion;
    uint32_t slot = who->pilot.slot;
    vec2 advised = {p->advised_x[at], p->advised_y[at]};
    note_density(w, slot, p->density[at]);
    m->drift[slot] = p->kept_drift[at];
    m->tread[slot].turn = p->turn[at];
    who->pilot.gait->veer = p->kept_veer[at];
    uint8_t sleep_state = SLEEP_AWAKE;
    if (p->speed[at] > 0) {
        uint32_t blocker = (uint32_t)p->blocker[at];
        if (has_joined_gathering(w, who, blocker) &&
            p->headway[at] < who->pilot.wish.speed * m->model.time_gap)
            arrive(w, slot);
        if (wants_review(w, who, p, at))
            m->tactic[slot] |= TACTIC_IS_HELD_UP;
        if (p->pace[at] < w->body.pushing.speed || p->tightest[at] < 0)
            advised = press_on(w, &who->pilot, advised, (vec2){p->course_x[at], p->course_y[at]},
                               p->headway[at] < OBSTACLE_SEEN ? blocker : p->rank[at]);
    } else {
        advised = who->manner == RESTING ? make_way(w, who, p, at) : (vec2){0, 0};
        if (who->manner == RESTING && p->tightest[at] < 0)
            advised = press_on(w, &who->pilot, advised, (vec2){0, 0}, p->rank[at]);
        /* In a press the pushes on a body may cancel, but only while all of them take part. */
        if (is_zero(advised) && is_zero(m->tread[slot].stride) && is_zero(velocity_of(w, slot)))
            sleep_state = p->tightest[at] < 0 ? SLEEP_STILL : sleep_state_at_rest(w, slot);
    }
    m->advised_velocity[slot] = advised;
    m->sleep_state[slot] = sleep_state;
}

static void prefetch_walker(const world *w, uint32_t slot)
{
    prefetch(&w->mind->intent[slot]);
    prefetch(&w->mind->intent[slot].flags);
    prefetch(&w->motion->gait[slot]);
    prefetch(&w->motion->tread[slot]);
    prefetch(&w->motion->advised_velocity[slot]);
    prefetch(&w->motion->facing[slot]);
    prefetch(&w->agents.position[slot]);
    prefetch(&w->agents.previous[slot]);
    prefetch(&w->agents.speed[slot]);
    prefetch(&w->parts.held[slot]);
    prefetch(&w->motion->density[slot]);
    prefetch(&w->agents.id[slot]);
    if (w->motion->route) {
        prefetch(&w->motion->route[slot]);
        prefetch(&w->motion->route[slot].count);
    }
}

static void advise_batch(world *w, batch *p, const walker *walkers, bool has_walls)
{
    const motion *m = w->motion;
    const kernels *k = m->kernels;
    bodies all = bodies_of(w);
    for (uint32_t at = 0; at < p->count; at++)
        join_batch(w, &walkers[at], p, at);
    for (uint32_t i = 0; i < BLOCK; i++)
        p->rank[p->count + i] = p->rank[p->count - 1];
    k->set_courses(p);
    if (has_walls)
        deflect_courses(w, walkers, p);
    k->look(p, &all, &m->model.avoidance);
    k->draw_noise(p, (uint32_t)luck_of(w), w->tick * m->noise_step);
    k->set_paces(p, &m->model);
    k->set_courses(p);
    if (has_walls)
        deflect_courses(w, walkers, p);
    k->advise(p, &m->model);
    for (uint32_t at = 0; at < p->count; at++)
        take_advice(w, &walkers[at], p, at);
}

void avoid(world *w, const uint32_t *ranks, uint32_t count)
{
    enum { AHEAD = 16 };
    const grid *g = &w->space->grid;
    bool is_walled = has_solids(w);
    walker walkers[BATCH];
    batch p = {0};
    for (uint32_t i = 0; i < count;) {
        bool has_walls = false;
        walker *who = walkers;
        for (; i < count && who < walkers + BATCH; i++) {
            if (i + AHEAD < count)
                prefetch_walker(w, grid_slot(g, ranks[i + AHEAD]));
            uint32_t slot = grid_slot(g, ranks[i]);
            if (w->motion->has_vehicles && is_vehicle(w, slot))
                continue;
            take_pilot(w, slot, &who->pilot);
            who->walls.count = 0;
            who->room = (walled_room){1};
            who->manner = wish_of(w, &who->pilot);
            if (is_walled && who->manner != IDLE) {
                heed_walls(w, who);
                has_walls |= who->walls.count > 0;
            }
            p.rank[who++ - walkers] = ranks[i];
        }
        p.count = (uint32_t)(who - walkers);
        if (p.count)
            advise_batch(w, &p, walkers, has_walls);
    }
}
