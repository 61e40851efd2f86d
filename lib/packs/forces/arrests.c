/* A few officers leave the line, seize the suspect and bring them back to it, where they are handed
 * over and leave the world, unless they get free first. A fallen officer is fetched likewise. */
#include "packs/forces/forces.h"

#define HEADWAY 2.0F  /* m that show an escort is not stuck */
#define IN_FRONT 2.2F /* m */
#define LEAD 3.2F     /* m; any nearer, and the team would hold up whoever has the prisoner */

enum { MOST_PULLING = 4 };

static const squad *squad_sending(const thought *t)
{
    const forces *f = forces_of(t->world);
    const squad *s = squad_find(f, duty_of(t->world, t->slot)->squad);
    return s && s->suspect && duty_of(t->world, t->slot)->suspect == s->suspect ? s : NULL;
}

bool is_rescuing(const world *w, const squad *s)
{
    uint32_t slot = agents_slot(&w->agents, s->suspect);
    return slot != NO_SLOT && w->agents.role[slot] == CROWD_ROLE_OFFICER;
}

/* A line may end in a wall, or cross one. */
static vec3 place_behind(const world *w, const squad *s, uint32_t officer, float behind)
{
    vec2 p = nearest_room_on_line(w, s, flat(w->agents.position[officer]),
                                  2 * w->agents.radius[officer]);
    return at_height(as_far_as_free(w, officer, p, add_scaled(p, s->front, -behind)), s->from.z);
}

static vec3 custody_for(const world *w, const squad *s, uint32_t officer)
{
    const forces_settings *model = &forces_of(w)->model;
    float behind = is_rescuing(w, s) ? model->support.safe_behind + model->squads.handover : 0;
    return has_line(s) ? place_behind(w, s, officer, behind) : s->arrest_base;
}

bool find_refuge(thought *t, const node *n, target *found)
{
    (void)n;
    const forces *f = forces_of(t->world);
    const squad *s = squad_find(f, duty_of(t->world, t->slot)->squad);
    return s && has_front(s) &&
           target_at_point(t, place_behind(t->world, s, t->slot, f->model.support.safe_behind),
                           found);
}

bool find_suspect(thought *t, const node *n, target *found)
{
    (void)n;
    const squad *s = squad_sending(t);
    uint32_t slot = s ? agents_slot(&t->world->agents, s->suspect) : NO_SLOT;
    if (slot == NO_SLOT || bystander_of(t->world, slot)->held_by == t->id)
        return false;
    vec3 there = t->world->agents.position[slot];
    uint32_t holder = agents_slot(&t->world->agents, bystander_of(t->world, slot)->held_by);
    /* The rest of the team go in front of whoever has them, and clear the way. */
    if (holder != NO_SLOT && duty_of(t->world, holder)->squad == s->id) {
        vec2 ahead = at_most_from(flat(there), flat(custody_for(t->world, s, holder)), LEAD);
        return target_at_point(
            t, at_height(as_far_as_free(t->world, t->slot, flat(there), ahead), there.z), found);
    }
    target_at_point(t, there, found);
    found->agent = s->suspect;
    return true;
}

bool find_custody(thought *t, const node *n, target *found)
{
    (void)n;
    const squad *s = squad_sending(t);
    uint32_t slot = s ? agents_slot(&t->world->agents, s->suspect) : NO_SLOT;
    return slot != NO_SLOT && bystander_of(t->world, slot)->held_by == t->id &&
           target_at_point(t, custody_for(t->world, s, t->slot), found);
}

void prisoners_list(world *w)
{
    forces *f = forces_of(w);
    f->prisoner_count = 0;
    for (const squad *s = f->squads; s < f->squads + f->squad_count; s++) {
        uint32_t slot = agents_slot(&w->agents, s->suspect);
        if (slot != NO_SLOT && (f->record[slot] & WAS_ARRESTED) && bystander_of(w, slot)->held_by)
            f->prisoners[f->prisoner_count++] = slot;
    }
}

void prisoners_notice(thought *t)
{
    const forces *f = forces_of(t->world);
    uint32_t nearest = NO_SLOT;
    float least = INFINITY;
    for (const uint32_t *slot = f->prisoners; slot < f->prisoners + f->prisoner_count; slot++) {
        float squared = squared_distance_in_space(t->position, t->world->agents.position[*slot]);
        nearest = squared < least ? *slot : nearest;
        least = min_f(least, squared);
    }
    thought_notice(t, GLIMPSE_PRISONER, nearest);
}

bool find_prisoner(thought *t, const node *n, target *found)
{
    (void)n;
    return target_in_glimpse(t, thought_glimpse(t, GLIMPSE_PRISONER), found);
}

void arrest_call_off(world *w, squad *s)
{
    for (uint32_t slot = 0; s->suspect && slot < w->agents.count; slot++) {
        if (duty_of(w, slot)->squad == s->id && duty_of(w, slot)->suspect == s->suspect) {
            duty_of(w, slot)->suspect = 0;
            agents_wake(&w->agents, slot);
        }
    }
    s->suspect = s->arrest_until = 0;
}

static bool send_nearest(world *w, squad *s, vec3 there)
{
    forces *f = forces_of(w);
    span officers = call_of(f, s)->in_line;
    uint32_t nearest = NO_SLOT;
    float least = INFINITY;
    for (uint32_t place = officers.begin; place < officers.end; place++) {
        uint32_t slot = officer_mustered(f, place);
        float squared = squared_distance_in_space(there, w->agents.position[slot]);
        if (squared < least && duty_of(w, slot)->suspect != s->suspect &&
            w->agents.moved_by[slot] == CROWD_MOVED_BY_LIBRARY && can_walk(&w->agents, slot)) {
            least = squared;
            nearest = slot;
        }
    }
    if (nearest == NO_SLOT)
        return false;
    duty_of(w, nearest)->suspect = s->suspect;
    s->arrest_base = w->agents.position[nearest];
    agents_wake(&w->agents, nearest);
    return true;
}

static void send_team(world *w, squad *s, uint32_t suspect)
{
    const forces_settings *model = &forces_of(w)->model;
    for (uint32_t sent = 0; sent < (s->team ? s->team : model->squads.arrest_team); sent++)
        if (!send_nearest(w, s, w->agents.position[suspect]))
            break;
    s->arrest_until = w->tick + ticks_in(model->squads.arrest_patience);
}

static void seize(world *w, uint32_t officer, uint32_t suspect)
{
    forces *f = forces_of(w);
    agents *a = &w->agents;
    bystander_of(w, suspect)->held_by = a->id[officer];
    take_in_hand(w, suspect);
    agents_wake(a, suspect);
    agents_wake(a, officer);
    if (a->role[suspect] == CROWD_ROLE_OFFICER)
        return;
    events_emit(w, suspect, (crowd_event){.kind = CROWD_EVENT_ARRESTED, .other = a->id[officer]});
    if (f->record[suspect] & WAS_ARRESTED)
        return;
    f->record[suspect] |= WAS_ARRESTED;
    deeds_record(w, (stimulus){.place = a->position[suspect],
                               .source = a->position[suspect],
                               .strength = leadership_of(w, suspect),
                               .kind = ARREST_MADE,
                               .grade = (uint8_t)force_served(w, officer),
                               .group = group_of(w, suspect)});
}

static bool can_seize(const world *w, uint32_t officer, uint32_t suspect)
{
    const agents *a = &w->agents;
    float reach = a->radius[officer] + a->radius[suspect] + forces_of(w)->model.squads.lunge;
    return squared_distance_in_space(a->position[officer], a->position[suspect]) < reach * reach &&
           can_go_straight(w, suspect, flat(a->position[suspect]), flat(a->position[officer]));
}

static void note_headway(const world *w, squad *s, uint32_t officer)
{
    s->escort_was = flat(w->agents.position[officer]);
    s->arrest_until = w->tick + ticks_in(forces_of(w)->model.squads.arrest_patience);
}

/* By their own struggles, if they are angry, and by the pulling of the angry round them, against
 * the square of the officers who are there. `rescuer` receives one of those, or NO_SLOT. */
static bool breaks_free(const world *w, uint32_t suspect, uint32_t *rescuer)
{
    const forces_settings *model = &forces_of(w)->model;
    const agents *a = &w->agents;
    float pull = 0, hold = 0, reach = model->resistance.reach;
    uint32_t rank, hands = 0;
    for (rank_walk walk = bodies_near(w, box_round(flat(a->position[suspect]), IN_FRONT + reach));
         next_rank(&walk, &rank);) {
        uint32_t slot = grid_slot(&w->space->grid, rank);
        if (a->role[slot] == CROWD_ROLE_OFFICER) {
            hold += is_within(a->position[slot], a->position[suspect], IN_FRONT + reach)
                        ? weight_of_officer(w, slot)
                        : 0;
        } else if (is_protester(a, slot) && w->mind->emotion[slot] == CROWD_EMOTION_ANGRY &&
                   can_walk(a, slot) && is_within(a->position[slot], a->position[suspect], reach) &&
                   (slot == suspect || hands++ < MOST_PULLING)) {
            pull += bystander_of(w, slot)->hostility *
                    (slot == suspect ? model->resistance.struggle : model->resistance.pull);
            *rescuer = slot == suspect ? *rescuer : slot;
        }
    }
    dice d = dice_now(w, a->id[suspect], DICE_STRUGGLE);
    return roll_share(&d) * hold * hold < pull * TICK_SECONDS;
}

static void set_free(world *w, squad *s, uint32_t officer, uint32_t suspect, uint32_t rescuer)
{
    events_emit(w, suspect,
                (crowd_event){.kind = CROWD_EVENT_FREED,
                              .other = rescuer == NO_SLOT ? 0 : w->agents.id[rescuer]});
    agents_wake(&w->agents, officer);
    arrest_call_off(w, s);
}

static void hand_over(world *w, squad *s, uint32_t officer, uint32_t suspect)
{
    forces *f = forces_of(w);
    if (is_rescuing(w, s)) {
        f->record[suspect] |= WAS_AIDED;
        events_emit(w, suspect,
                    (crowd_event){.kind = CROWD_EVENT_RESCUED, .other = w->agents.id[officer]});
        arrest_call_off(w, s);
        return;
    }
    f->tallies.arrests += !(w->agents.signals[suspect] & SIGNAL_EXITED);
    w->agents.signals[suspect] |= SIGNAL_EXITED;
}

/* An escort who cannot get back lets the prisoner go. */
static void escort(world *w, squad *s, uint32_t officer, uint32_t suspect)
{
    vec3 p = w->agents.position[officer];
    uint32_t rescuer = NO_SLOT;
    if (distance_between(flat(p), flat(custody_for(w, s, officer))) <
        forces_of(w)->model.squads.handover) {
        hand_over(w, s, officer, suspect);
    } else if (!is_rescuing(w, s) && (breaks_free(w, suspect, &rescuer) || is_afraid(w, officer))) {
        set_free(w, s, officer, suspect, rescuer);
    } else if (distance_between(flat(p), s->escort_was) > HEADWAY) {
        note_headway(w, s, officer);
    } else if (w->tick >= s->arrest_until) {
        arrest_call_off(w, s);
    }
}

static void pursue(world *w, squad *s, uint32_t suspect)
{
    const forces *f = forces_of(w);
    uint32_t holder = agents_slot(&w->agents, bystander_of(w, suspect)->held_by);
    if (holder != NO_SLOT && duty_of(w, holder)->squad == s->id) {
        escort(w, s, holder, suspect);
        return;
    }
    if (w->tick >= s->arrest_until || (holder != NO_SLOT && duty_of(w, holder)->squad)) {
        arrest_call_off(w, s);
        return;
    }
    span team = call_of(f, s)->away;
    for (uint32_t place = team.begin; place < team.end; place++) {
        if (duty_of(w, officer_mustered(f, place))->suspect == s->suspect &&
            !is_afraid(w, officer_mustered(f, place)) &&
            can_seize(w, officer_mustered(f, place), suspect)) {
            seize(w, officer_mustered(f, place), suspect);
            note_headway(w, s, officer_mustered(f, place));
            return;
        }
    }
}

void arrests_advance(world *w)
{
    forces *f = forces_of(w);
    for (squad *s = f->squads; s < f->squads + f->squad_count; s++) {
        uint32_t suspect = agents_slot(&w->agents, s->suspect);
        if (suspect == NO_SLOT || !is_alive(w, suspect) || !has_part(w, suspect, PART_BYSTANDER))
            arrest_call_off(w, s);
        else if (!s->arrest_until)
            send_team(w, s, suspect);
        else
            pursue(w, s, suspect);
    }
}
