/* The tick. */
#include "sim/script.h"

/* Frame times such as 1/60 do not add up exactly, so a tick this nearly due is due. */
#define TICK_TOLERANCE 1e-4

static void report_travel(world *w)
{
    static const uint32_t kinds[] = {CROWD_EVENT_ARRIVED, CROWD_EVENT_BLOCKED,
                                     CROWD_EVENT_UNREACHABLE, CROWD_EVENT_CRUSH,
                                     CROWD_EVENT_EXITED};
    const uint8_t any =
        SIGNAL_ARRIVED | SIGNAL_BLOCKED | SIGNAL_UNREACHABLE | SIGNAL_CRUSH | SIGNAL_EXITED;
    agents *a = &w->agents;
    /* The slot is looked at again, since another agent takes it when one leaves. */
    for (uint32_t slot = 0; (slot = agents_next_signalled(a, slot, any)) < a->count;) {
        uint8_t signals = a->signals[slot];
        const kept_intent *in = &w->mind->intent[slot];
        lower_signal(a, slot, any);
        for (uint32_t bit = 0; bit < COUNT_OF(kinds); bit++)
            if (signals >> bit & 1)
                events_emit(w, slot,
                            (crowd_event){.kind = kinds[bit],
                                          .other = in->kind == INTENT_TO_AGENT ? in->subject : 0,
                                          .target = in->focus});
        if (signals & SIGNAL_EXITED) {
            w->exited++;
            agents_remove(w, slot);
        }
    }
}

static void tick(world *w)
{
    turn_to_phase(w, CROWD_PHASE_NEIGHBOURS);
    grid_update(w, &w->space->grid);
    turn_to_phase(w, CROWD_PHASE_WEAPONS);
    space_expose(w); /* whom the weapons reach */
    bodies_take_hits(w);
    bodies_recover(w);
    turn_to_phase(w, CROWD_PHASE_THINKING);
    exits_choose(w);
    mind_think(w);          /* sense, feel, decide: those whose turn it is */
    motion_choose_steps(w); /* react, steer, avoid: everyone */
    bodies_move(w);
    bodies_ride(w);
    bodies_meet_hosts_ground(w);
    bodies_keep_balance(w);
    bodies_bear_crush(w);
    barriers_bear_load(w);
    motion_plan(w);
    turn_to_phase(w, CROWD_PHASE_PACKS);
    EACH_PACK (link, w->mind)
        if (link->pack->advance)
            link->pack->advance(w);
    turn_to_phase(w, CROWD_PHASE_UPKEEP);
    outcomes_count_crush(w);
    report_travel(w);

    /* What falls due now is done before the host looks, as if the host had done it. */
    w->tick++;
    weapons_advance(w);
    clouds_drift(w);
    zones_advance(w);
    rails_advance(w);
    script_play(w);
    sources_spawn(w);
    turn_to_phase(w, BETWEEN_TICKS);
}

bool check_time_step(error *e, double seconds)
{
    return (seconds >= 0 && seconds < INFINITY) ||
           fail(e, CROWD_ERROR_ARGUMENT,
                "the time step is %g s, but must be finite and not negative", seconds);
}

bool world_step(world *w, double seconds)
{
    if (!check_time_step(error_of(w), seconds))
        return false;
    double owed = w->leftover_ticks + seconds * CROWD_TICKS_PER_SECOND;
    double due = floor(owed + TICK_TOLERANCE), cap = w->handle->max_ticks_per_step;
    double ticks = cap > 0 && due > cap ? cap : due;
    if (ticks > LAST_TICK - w->tick)
        return fail(error_of(w), CROWD_ERROR_ARGUMENT,
                    "a step of %g s would run the clock past its end at %g s", seconds,
                    seconds_of(LAST_TICK));
    w->leftover_ticks = due < LAST_TICK ? owed - due : 0;
    w->is_stepping = true;
    for (uint32_t left = ticks > 0 ? (uint32_t)ticks : 0; left > 0; left--)
        tick(w);
    w->is_stepping = false;
    return true;
}
