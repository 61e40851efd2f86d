/* The tick. */
#include "sim/frames.h"
#include "sim/script.h"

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
            leavers_count(w, slot);
            agents_remove(w, slot);
        }
    }
}

static void rank_neighbours(world *w)
{
    grid_update(w, &w->space->grid);
}

static void apply_weapons(world *w)
{
    space_expose(w);
    bodies_take_hits(w);
    bodies_recover(w);
}

static void prepare_thoughts(world *w)
{
    exits_choose(w);
    mind_prepare(w);
}

static void settle_bodies(world *w)
{
    dormant_glide(w);
    flow_caps_enforce(w);
    bodies_ride(w);
    bodies_meet_hosts_ground(w);
    bodies_keep_balance(w);
    bodies_bear_crush(w);
    barriers_bear_load(w);
}

static void end(world *w)
{
    EACH_PACK (link, w->mind)
        if (link->pack->advance)
            link->pack->advance(w);
    turn_to_phase(w, CROWD_PHASE_UPKEEP);
    gaits_advance(w);
    outcomes_count_crush(w);
    counters_count(w);
    report_travel(w);

    /* What falls due now is done before the host looks, as if the host had done it. */
    w->tick++;
    weapons_advance(w);
    clouds_drift(w);
    zones_advance(w);
    rails_advance(w);
    script_play(w);
    viewers_advance(w);
    sources_spawn(w);
}

const stage tick_stages[TICK_STAGES] = {
    {CROWD_PHASE_NEIGHBOURS, .share = last_tick_keep, 1},
    {CROWD_PHASE_NEIGHBOURS, rank_neighbours},
    {CROWD_PHASE_WEAPONS, apply_weapons},
    {CROWD_PHASE_THINKING, prepare_thoughts},
    {CROWD_PHASE_THINKING, .share = mind_think, 0.2F}, /* those whose turn it is */
    {CROWD_PHASE_STEERING, motion_prepare},
    {CROWD_PHASE_STEERING, .share = motion_choose_steps, 1},
    {CROWD_PHASE_CONTACTS, pressure_fade},
    {CROWD_PHASE_CONTACTS, .share = bodies_meet, 1},
    {CROWD_PHASE_CONTACTS, .share = bodies_move, 1},
    {CROWD_PHASE_CONTACTS, settle_bodies},
    {CROWD_PHASE_ROUTES, motion_review},
    {CROWD_PHASE_ROUTES, .share = motion_plan, 0.1F},
    {CROWD_PHASE_PACKS, end},
};
