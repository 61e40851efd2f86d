/* People whom a script has taken over. Their own intent is put aside, as for any reaction, and they
 * take it up again when they are handed back. */
#include "packs/player/player.h"

#define BEHIND 1000.0F /* m; a recoil from so far off keeps to one way */
#define AT_HEEL 1.2F   /* m */

enum { DRIVE_TICKS = 10 * CROWD_TICKS_PER_SECOND };

void direct_afresh(world *w, uint32_t slot)
{
    direction *own = direction_for(w, slot);
    kept_intent *in = &w->mind->intent[slot];
    /* So that giving the same again takes effect. */
    if (own->directed != CROWD_DIRECTED_MARK)
        own->mark = (vec3){CROWD_NOWHERE, 0, 0};
    if (own->directed != CROWD_DIRECTED_FOLLOW)
        own->follows = 0;
    if (own->directed != CROWD_DIRECTED_DRIVE) {
        own->drive = (vec2){0, 0};
        if (in->kind == INTENT_RECOIL &&
            reaction_in_force(w->mind, slot) == players_of(w)->urgencies[DIRECTED])
            in->until = w->tick;
    }
    agents_wake(&w->agents, slot);
}

/* Taking away what it was doing leaves it standing, and not yet free. */
static void direct(world *w, uint32_t slot, uint32_t how, bool is_given)
{
    uint8_t *directed = &direction_for(w, slot)->directed;
    *directed = (uint8_t)(is_given ? how : *directed == how ? CROWD_DIRECTED_STAND : *directed);
    direct_afresh(w, slot);
}

void direct_to_mark(world *w, uint32_t slot)
{
    vec3 mark = direction_for(w, slot)->mark;
    kept_intent *in = &w->mind->intent[slot];
    direct(w, slot, CROWD_DIRECTED_MARK, is_somewhere(mark));
    if (reaction_in_force(w->mind, slot) == players_of(w)->urgencies[DIRECTED] &&
        in->kind == INTENT_TO_POINT &&
        !(is_somewhere(mark) && intent_let_focus_creep(w, slot, mark)))
        in->kind = INTENT_STAY; /* so that it is walked to, however near the last one it is */
    in->flags &= (uint8_t)~INTENT_HAS_FAILED;
}

void direct_to_follow(world *w, uint32_t slot)
{
    direct(w, slot, CROWD_DIRECTED_FOLLOW, direction_for(w, slot)->follows != 0);
}

void direct_to_drive(world *w, uint32_t slot)
{
    direct(w, slot, CROWD_DIRECTED_DRIVE, !is_zero(direction_for(w, slot)->drive));
}

static intent do_as_told(thought *t)
{
    const world *w = t->world;
    const direction *own = direction_for(w, t->slot);
    uint32_t followed = agents_slot(&w->agents, own->follows);
    intent wanted = {.kind = INTENT_STAY,
                     .way = unit_or(own->mark_facing, (vec2){0, 0}),
                     .pace = own->mark_pace};
    if (is_somewhere(own->mark)) {
        wanted.kind = INTENT_TO_POINT;
        wanted.focus = own->mark;
    } else if (followed != NO_SLOT && followed != t->slot) {
        wanted.kind = INTENT_TO_AGENT;
        wanted.subject = own->follows;
        wanted.focus = w->agents.position[followed];
        wanted.distance = AT_HEEL * (1 + t->character);
        wanted.way = is_zero(wanted.way) ? way_to(t, flat(wanted.focus)) : wanted.way;
    } else if (!is_zero(own->drive)) {
        wanted.kind = INTENT_RECOIL;
        wanted.subject = w->tick + DRIVE_TICKS;
        wanted.focus = at_height(
            add_scaled(flat(t->position), unit_or(own->drive, own->drive), -BEHIND), t->position.z);
        wanted.pace = clamp_f(length_of(own->drive) / max_f(w->agents.speed[t->slot], 0.01F),
                              1.0F / PACE_STEPS, 60);
    }
    return wanted;
}

void directed_react(thought *t, reaction *best)
{
    if (direction_for(t->world, t->slot)->directed)
        offer_reaction(t, best, players_of(t->world)->urgencies[DIRECTED], do_as_told);
}

/* Other reactions are no news to the host, but a script waits to hear that the mark is reached. And
 * what packs add for the agent's own purposes would spoil the scene. */
void directed_refine(thought *t)
{
    const world *w = t->world;
    const direction *own = direction_for(w, t->slot);
    kept_intent *in = &w->mind->intent[t->slot];
    if (!own->directed || reaction_in_force(w->mind, t->slot) != players_of(w)->urgencies[DIRECTED])
        return;
    in->skirt = (fixed){0};
    if (own->directed == CROWD_DIRECTED_MARK)
        in->flags &= (uint8_t)~INTENT_IS_QUIET;
    in->pace = to_fixed(do_as_told(t).pace, PACE_STEPS);
}
