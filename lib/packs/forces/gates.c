/* Everyone knows where the gates are, but not which are guarded. They find that out by looking, or
 * are told. */
#include "packs/forces/forces.h"

#define AT_A_LINE 0.5F   /* m */
#define IN_THE_GATE 4.0F /* m from its middle, within which officers guard it */

bool is_at_a_line(const forces *f, vec2 p)
{
    uint32_t place;
    for (box_walk walk = boxes_along(&f->lines, p, p, AT_A_LINE); next_box(&walk, &place);)
        if (distance_to_segment(p, flat(f->squads[place].from), flat(f->squads[place].to)) <
            AT_A_LINE)
            return true;
    return false;
}

static uint16_t number_of(const forces *f, const compound *c, uint32_t gate)
{
    return (uint16_t)((uint32_t)(c - f->compounds) * MAX_GATES + gate + 1);
}

const compound *gate_believed_open(const world *w, uint32_t slot, uint32_t *gate)
{
    const forces *f = forces_of(w);
    uint32_t number = resolution_of(w, slot)->gate - 1U;
    *gate = number % MAX_GATES;
    const compound *c =
        number / MAX_GATES < f->compound_count ? &f->compounds[number / MAX_GATES] : NULL;
    return c && *gate < c->gate_count ? c : NULL;
}

void gate_learn(const world *w, uint32_t slot, uint32_t number)
{
    resolution *own = resolution_of(w, slot);
    if (!decides_by_needs(w, slot) || (own->gate && !(own->marks & IS_SCOUTING)))
        return;
    own->gate = (uint16_t)number;
    own->marks &= (uint16_t)~IS_SCOUTING;
}

static bool is_open(const world *w, vec3 middle)
{
    return space_is_free(w->space, middle) && !is_at_a_line(forces_of(w), flat(middle)) &&
           roster_nearest(w, &riot_of(w)->officers, middle, IN_THE_GATE) == NO_SLOT;
}

/* An open gate is news only where some other is guarded. */
void gates_look(thought *t)
{
    const world *w = t->world;
    const forces *f = forces_of(w);
    resolution *own = own_resolution(t);
    for (const compound *c = f->compounds; f->squad_count && c < f->compounds + f->compound_count;
         c++) {
        for (uint32_t i = 0; c->gate_count > 1 && i < c->gate_count; i++) {
            vec3 middle = at_height(middle_of(c->gates[i]), t->position.z);
            bool is_believed = own->gate == number_of(f, c, i);
            if ((own->gate && !is_believed) || !is_within(t->position, middle, t->view_range) ||
                !space_is_clear(w->space, t->position, middle))
                continue;
            bool was_known = is_believed && !(own->marks & IS_SCOUTING);
            own->gate = is_open(w, middle) ? number_of(f, c, i) : 0;
            own->marks &= (uint16_t)~IS_SCOUTING;
            forces_notes_of(t)->has_found_gate |= own->gate && !was_known;
        }
    }
}

/* For one whom a line keeps out. */
void gates_scout(thought *t)
{
    const forces *f = forces_of(t->world);
    resolution *own = own_resolution(t);
    if (own->gate || !f->compound_count || roll_share(&t->dice) >= f->model.objective.scouting)
        return;
    const compound *c = &f->compounds[roll_below(&t->dice, f->compound_count)];
    uint32_t gate = roll_below(&t->dice, c->gate_count);
    if (c->gate_count > 1 && !is_somewhere(t->world->agents.goal[t->slot]) &&
        distance_to(t, middle_of(c->gates[gate])) < MAX_REACH_OF_LINE) {
        own->gate = number_of(f, c, gate);
        own->marks |= IS_SCOUTING;
    }
}

void gates_call_out(const thought *t)
{
    world *w = t->world;
    stimulus_ring *heard = &w->mind->stimuli.heard;
    const stimulus *last = heard->count ? stimulus_numbered(heard, heard->count - 1) : NULL;
    /* One shout a second is news enough, and leaves room for what else there is to hear. */
    if (stimuli_have_room(w, heard) && (!last || w->tick - last->born_at >= CROWD_TICKS_PER_SECOND))
        stimulus_raise(
            w, heard,
            (stimulus){t->position, t->position, 1, forces_of(w)->model.news.calling_reach,
                       .group = own_resolution(t)->gate, .pack = FORCES_PACK, .kind = GATE_FOUND});
}
