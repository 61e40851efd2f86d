/* Posture: stumbling, falling, tripping over the fallen, getting up and being helped up. */
#include "body/body.h"

#define TURN_SECONDS (BALANCE_TICKS * TICK_SECONDS)
#define FASTEST_THROWN 10.0F /* m/s, so that no step is longer than LONGEST_STRIDE */
#define SWEPT_OFF 2     /* times the speed that topples someone: it leaves no time to stagger */
#define LYING_ROOM 0.8F /* m round the middle of a body */
#define UNDERFOOT 0.8F  /* of the sum of the radii */

static uint8_t balance_for(uint32_t posture, float seconds)
{
    uint32_t turns = (uint32_t)(seconds / TURN_SECONDS + 0.5F);
    return (uint8_t)(posture | max_u(min_u(turns, MOST_TURNS), 1) * ONE_TURN);
}

static void take_posture(world *w, uint32_t slot, uint8_t balance, uint32_t other)
{
    static const uint32_t kinds[] = {CROWD_EVENT_STAND, CROWD_EVENT_STUMBLE, CROWD_EVENT_FALL,
                                     CROWD_EVENT_RISE};
    agents *a = &w->agents;
    if (a->balance[slot] & HAS_JUST_STUMBLED)
        events_emit(w, slot, (crowd_event){.kind = CROWD_EVENT_STUMBLE});
    bool was_down = is_down(a, slot);
    a->balance[slot] = balance;
    if (was_down != is_down(a, slot)) {
        agents_wake(a, slot);
        w->mind->steady_while[slot] = 0;
    }
    w->motion->sleep_state[slot] = SLEEP_AWAKE;
    events_emit(w, slot,
                (crowd_event){.kind = kinds[balance & POSTURE_BITS],
                              .other = other == NO_SLOT ? 0 : a->id[other]});
}

static bool has_legs(const world *w, uint32_t slot)
{
    return w->agents.role[slot] != CROWD_ROLE_EXTERNAL && !is_vehicle(w, slot);
}

static void go_down(world *w, uint32_t slot, uint32_t over)
{
    take_posture(w, slot, balance_for(CROWD_POSTURE_FALLEN, w->body.falls.lying_time), over);
    w->motion->advised_velocity[slot] = (vec2){0, 0};
}

void body_collapse(world *w, uint32_t slot)
{
    if (has_legs(w, slot) && posture_of(&w->agents, slot) != CROWD_POSTURE_FALLEN)
        go_down(w, slot, NO_SLOT);
}

void body_lay(world *w, uint32_t slot)
{
    if (has_legs(w, slot) && posture_of(&w->agents, slot) != CROWD_POSTURE_FALLEN)
        w->agents.balance[slot] = balance_for(CROWD_POSTURE_FALLEN, 0);
}

static bool is_on_stair(const world *w, uint32_t slot)
{
    return fabsf(w->motion->tread[slot].climb) > w->motion->model.easy_descent;
}

void body_fall(world *w, uint32_t slot, uint32_t over)
{
    if (!has_legs(w, slot) || is_riding(w, slot) || is_down(&w->agents, slot))
        return;
    dice d = dice_now(w, w->agents.id[slot], DICE_FALL);
    w->toll.falls++;
    go_down(w, slot, over);
    body_strike(w, slot, w->body.falls.injury / steadiness_of(w, slot), &d, CROWD_HARM_FALL);
}

float steadiness_of(const world *w, uint32_t slot)
{
    const physique *model = &w->body;
    dice d = dice_for(w->seed, w->agents.id[slot], 0, DICE_BALANCE);
    return (1 + model->falls.spread * (2 * roll_share(&d) - 1)) *
           (is_on_stair(w, slot) ? model->falls.on_stairs : 1) *
           (w->mind->demeanour[slot] & IS_RUNNING ? model->falls.running : 1) *
           range_at((range){1, model->falls.injured}, w->agents.injury[slot]);
}

void body_unbalance(world *w, uint32_t slot, float speed)
{
    uint8_t *balance = &w->agents.balance[slot];
    if (is_down(&w->agents, slot))
        return;
    if (posture_of(&w->agents, slot) == CROWD_POSTURE_STANDING)
        *balance =
            balance_for(CROWD_POSTURE_STUMBLING, w->body.falls.stumble_time) | HAS_JUST_STUMBLED;
    if (speed > w->body.falls.fall_speed * steadiness_of(w, slot))
        *balance |= IS_TOPPLING;
}

void body_blow(world *w, uint32_t slot, vec2 impulse)
{
    const agents *a = &w->agents;
    if (!has_legs(w, slot) || a->speed[slot] == 0 || is_riding(w, slot))
        return;
    vec2 change = scale(impulse, 1 / w->body.contact.mass),
         *stride = &w->motion->tread[slot].stride;
    if (a->moved_by[slot] == CROWD_MOVED_BY_LIBRARY)
        *stride = at_most(add(*stride, change), max_f(FASTEST_THROWN, length_of(*stride)));
    motion_disturb(w, slot);
    body_jolt(w, slot, length_of(change));
    if (length_of(change) > SWEPT_OFF * w->body.falls.fall_speed)
        body_fall(w, slot, NO_SLOT);
}

bool check_impulse(error *e, vec2 impulse)
{
    return check_number(e, "the impulse's x", impulse.x, -STRONGEST_BLOW, STRONGEST_BLOW) &&
           check_number(e, "the impulse's y", impulse.y, -STRONGEST_BLOW, STRONGEST_BLOW);
}

static bool can_help(const world *w, uint32_t slot)
{
    const agents *a = &w->agents;
    return has_legs(w, slot) && a->role[slot] != CROWD_ROLE_ANIMAL && can_walk(a, slot) &&
           !a->balance[slot] && !is_child(w, slot) && !is_riding(w, slot) &&
           w->mind->emotion[slot] != CROWD_EMOTION_PANIC &&
           w->mind->intent[slot].kind != INTENT_RECOIL && footing_of(w, slot, 0) > 0;
}

/* Bodies lie across each other, but only so many. */
static bool has_room_to_fall(const world *w, uint32_t slot)
{
    const agents *a = &w->agents;
    uint32_t rank, lying = 0;
    for (rank_walk walk = bodies_near(w, box_round(flat(a->position[slot]), LYING_ROOM));
         next_rank(&walk, &rank);) {
        uint32_t other = grid_slot(&w->space->grid, rank);
        lying += is_down(a, other) && is_within(a->position[slot], a->position[other], LYING_ROOM);
    }
    return (float)lying < w->body.falls.heap;
}

/* Those who have the time and the footing step over a body with care. Returns how heavily this one
 * treads on it, from 0 to 1. */
static float tread_on(world *w, uint32_t slot, uint32_t fallen)
{
    const physique *model = &w->body;
    float speed = length_of(velocity_of(w, slot)), footing_left = footing_of(w, slot, 0);
    if (w->agents.moved_by[slot] == CROWD_MOVED_BY_HOST || is_vehicle(w, slot) ||
        (!(w->mind->demeanour[slot] & IS_RUNNING) && footing_left > 0 &&
         w->mind->emotion[slot] != CROWD_EMOTION_PANIC))
        return 0;
    dice d = dice_now(w, w->agents.id[slot] ^ w->agents.id[fallen] << 32, DICE_FALL);
    if (roll_share(&d) * steadiness_of(w, slot) < model->falls.trip_chance * speed * TURN_SECONDS &&
        has_room_to_fall(w, slot))
        body_fall(w, slot, fallen);
    return range_at((range){1, model->crush.light_tread}, footing_left);
}

/* Those round someone who is down. */
typedef struct bystanders {
    uint32_t over;
    float trampling;
    uint32_t helper; /* the nearest who could be one, or NO_SLOT */
} bystanders;

static bystanders meet_bystanders(world *w, uint32_t slot)
{
    const agents *a = &w->agents;
    vec3 p = a->position[slot];
    bystanders found = {.helper = NO_SLOT};
    float least = w->body.falls.help_reach;
    uint32_t rank;
    for (rank_walk walk = bodies_near(w, box_round(flat(p), a->radius[slot] + least));
         next_rank(&walk, &rank);) {
        uint32_t other = grid_slot(&w->space->grid, rank);
        float distance = distance_between(flat(p), flat(a->position[other]));
        float reach = a->radius[slot] + a->radius[other];
        if (distance - reach >= w->body.falls.help_reach || is_down(a, other) ||
            fabsf(a->position[other].z - p.z) >= STOREY_HEIGHT ||
            !can_go_straight(w, slot, flat(p), flat(a->position[other])))
            continue;
        if (distance < UNDERFOOT * reach) {
            found.over++;
            found.trampling += tread_on(w, other, slot);
        }
        if (distance - reach < least && can_help(w, other)) {
            least = distance - reach;
            found.helper = other;
        }
    }
    return found;
}

/* Alone it takes a while, longer for the injured, and nobody may be standing over them. */
static void lie(world *w, uint32_t slot, bool has_lain)
{
    const agents *a = &w->agents;
    const physique *model = &w->body;
    bool is_held = w->motion->bearing[slot] & BEARING_IS_HELD;
    bystanders near = is_held ? (bystanders){.helper = NO_SLOT} : meet_bystanders(w, slot);
    dice d = dice_now(w, a->id[slot], DICE_BALANCE);
    if (near.trampling > 0)
        body_wear(w, slot,
                  model->crush.trampling * near.trampling * TURN_SECONDS *
                      (role_of(w, slot)->is_protected ? 1 - w->people.armour : 1),
                  CROWD_HARM_TRAMPLING);
    if (a->health[slot] != CROWD_HEALTH_HEALTHY)
        return;
    bool has_stopped = is_zero(w->motion->tread[slot].stride);
    uint32_t turns_left = a->balance[slot] / ONE_TURN;
    uint8_t rising = balance_for(CROWD_POSTURE_RISING, model->falls.rising_time);
    if (has_lain && !near.over && roll_share(&d) >= a->injury[slot] * (2 - a->injury[slot]))
        take_posture(w, slot, rising, NO_SLOT);
    else if (near.helper != NO_SLOT && has_stopped &&
             (float)turns_left * TURN_SECONDS < model->falls.lying_time / 2 &&
             startle(w, near.helper, w->mind->helping_up, flat(a->position[slot]),
                     model->falls.rising_time))
        take_posture(w, slot, rising, near.helper);
}

static void take_turn(world *w, uint32_t slot)
{
    agents *a = &w->agents;
    uint8_t *balance = &a->balance[slot];
    bool is_over = *balance < 2 * ONE_TURN;
    *balance = (uint8_t)(*balance - (is_over ? 0 : ONE_TURN));
    if (posture_of(a, slot) == CROWD_POSTURE_FALLEN) {
        lie(w, slot, is_over);
    } else if (is_over && posture_of(a, slot) == CROWD_POSTURE_STANDING) {
        /* Whatever overlap is left is a squeeze. */
        *balance = 0;
        pressure_add(w, slot, w->body.pushing.footing);
    } else if (is_over && (*balance & IS_TOPPLING) && !is_riding(w, slot)) {
        body_fall(w, slot, NO_SLOT);
    } else if (is_over) {
        take_posture(w, slot, CROWD_POSTURE_STANDING, NO_SLOT);
    }
}

void bodies_keep_balance(world *w)
{
    agents *a = &w->agents;
    for (uint32_t slot = 0; (slot = next_flagged(a->balance, slot, a->count, UINT8_MAX)) < a->count;
         slot++) {
        if (a->balance[slot] & HAS_JUST_STUMBLED) {
            a->balance[slot] &= (uint8_t)~HAS_JUST_STUMBLED;
            events_emit(w, slot, (crowd_event){.kind = CROWD_EVENT_STUMBLE});
        } else if (is_turn_of(w, slot, BALANCE_TICKS)) {
            take_turn(w, slot);
        }
    }
}
