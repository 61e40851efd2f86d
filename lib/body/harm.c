/* The one model of harm, whatever its cause. */
#include "body/body.h"

static void count_as_injured(world *w, uint32_t slot, uint32_t cause)
{
    agents *a = &w->agents;
    bool counts = !(a->exposure[slot] & IS_AMONG_INJURED) && a->role[slot] != CROWD_ROLE_OFFICER &&
                  !is_vehicle(w, slot);
    w->toll.injured += counts;
    w->toll.injured_by[cause] += counts;
    a->exposure[slot] |= IS_AMONG_INJURED;
}

static void change_health(world *w, uint32_t slot, uint8_t health, uint32_t cause)
{
    w->toll.killed_by[cause] += health == CROWD_HEALTH_DEAD && !is_vehicle(w, slot);
    w->agents.health[slot] = health;
    w->agents.may_be_injured |= health != CROWD_HEALTH_HEALTHY;
    if (health != CROWD_HEALTH_HEALTHY)
        w->agents.travel[slot] = CROWD_TRAVEL_IDLE;
    /* Time spent dead is not time to feel anything in. */
    w->mind->thought_at[slot] = w->tick;
    if (w->mind->belief)
        w->mind->belief[slot].blind_ticks = 0;
    tree_restart(w, slot);
}

static void fell(world *w, uint32_t slot, uint8_t health, uint32_t cause)
{
    change_health(w, slot, health, cause);
    events_emit(w, slot, (crowd_event){.kind = CROWD_EVENT_HARMED, .value = health});
}

static void take_injury(world *w, uint32_t slot, float injury, uint32_t cause)
{
    w->agents.injury[slot] = injury;
    w->agents.may_be_injured |= injury > 0;
    if (cause != NOT_FOUND && injury >= w->people.counted_injury)
        count_as_injured(w, slot, cause);
}

static bool is_spent(const agents *a, uint32_t slot)
{
    return a->injury[slot] >= 1 && a->health[slot] == CROWD_HEALTH_HEALTHY;
}

void body_set_injury(world *w, uint32_t slot, float injury, bool counts)
{
    take_injury(w, slot, injury, counts ? CROWD_HARM_OTHER : NOT_FOUND);
    if (!is_spent(&w->agents, slot))
        return;
    if (!counts)
        body_lay(w, slot);
    fell(w, slot, CROWD_HEALTH_IMMOBILE, CROWD_HARM_OTHER);
    body_collapse(w, slot);
}

void body_set_health(world *w, uint32_t slot, uint8_t health)
{
    if (health == CROWD_HEALTH_IMMOBILE)
        count_as_injured(w, slot, CROWD_HARM_OTHER);
    if (health == CROWD_HEALTH_HEALTHY && w->agents.injury[slot] >= 1)
        w->agents.injury[slot] = 0;
    change_health(w, slot, health, CROWD_HARM_OTHER);
    if (health != CROWD_HEALTH_HEALTHY)
        body_collapse(w, slot);
}

static bool can_be_harmed(const agents *a, uint32_t slot)
{
    return a->role[slot] != CROWD_ROLE_EXTERNAL && a->health[slot] != CROWD_HEALTH_DEAD;
}

static void add_injury(world *w, uint32_t slot, float injury, uint32_t cause)
{
    float before = w->agents.injury[slot], after = min_f(before + injury, 1);
    take_injury(w, slot, after, cause);
    events_emit(
        w, slot,
        (crowd_event){.kind = CROWD_EVENT_INJURED, .value = cause, .amount = after - before});
}

void body_injure(world *w, uint32_t slot, float injury, uint32_t cause)
{
    if (!can_be_harmed(&w->agents, slot))
        return;
    add_injury(w, slot, injury, cause);
    if (is_spent(&w->agents, slot)) {
        fell(w, slot, CROWD_HEALTH_IMMOBILE, cause);
        body_collapse(w, slot);
    }
}

void body_strike(world *w, uint32_t slot, float mean, dice *d, uint32_t cause)
{
    if (mean <= 0 || !can_be_harmed(&w->agents, slot))
        return;
    /* Most blows are slight, and a few grave. */
    float luck = 1 - roll_share(d);
    mean *= role_of(w, slot)->is_protected ? 1 - w->people.armour : 1;
    body_injure(w, slot, 3 * luck * luck * mean, cause);
}

/* One who is held upright by a crush dies on their feet. One who lies bears as much again, on
 * average. */
void body_wear(world *w, uint32_t slot, float injury, uint32_t cause)
{
    const agents *a = &w->agents;
    dice d = dice_now(w, a->id[slot], DICE_HARM);
    if (!can_be_harmed(a, slot))
        return;
    if (a->injury[slot] + injury >= 1 && !is_down(a, slot)) {
        add_injury(w, slot, injury, cause);
        body_kill(w, slot, cause);
    } else if (a->injury[slot] < 1) {
        body_injure(w, slot, injury, cause);
    } else if (roll_share(&d) < injury) {
        body_kill(w, slot, cause);
    }
}

void body_kill(world *w, uint32_t slot, uint32_t cause)
{
    if (!can_be_harmed(&w->agents, slot))
        return;
    fell(w, slot, CROWD_HEALTH_DEAD, cause);
    body_collapse(w, slot);
}
