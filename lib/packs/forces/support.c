/* What squads do of their own accord: call for a reserve, cover a flank, fall back, and fetch in
 * their own. And what their work does to officers. */
#include "packs/forces/forces.h"

#define SECOND_RANK 0.7F /* m behind the first */

static uint32_t angry_by_line(const world *w, const squad *s, range along, range ahead)
{
    uint32_t rank, count = 0;
    for (rank_walk walk = people_along(w, s, along, max_f(-ahead.low, ahead.high));
         next_rank(&walk, &rank);) {
        uint32_t slot = grid_slot(&w->space->grid, rank);
        vec3 p = w->agents.position[slot];
        vec2 foot =
            point_by_line(s, clamp_f(way_along_line(s, flat(p)), 1, length_of_line(s) - 1), 0);
        count += is_protester(&w->agents, slot) && w->mind->emotion[slot] == CROWD_EMOTION_ANGRY &&
                 !bystander_of(w, slot)->held_by && is_abreast(w, s, slot, along) &&
                 ahead_of_line(s, flat(p)) > ahead.low && ahead_of_line(s, flat(p)) < ahead.high &&
                 fabsf(p.z - s->from.z) < STOREY_HEIGHT && can_go_straight(w, slot, flat(p), foot);
    }
    return count;
}

/* The m along the line, beyond one end, at which people are getting round it; or else empty. */
static range turned_flank(const world *w, const squad *s)
{
    const forces_settings *model = &forces_of(w)->model;
    float reach = model->support.flank_reach, length = length_of_line(s);
    range flanks[] = {{-reach, 0}, {length, length + reach}}, depth = {-reach, 1};
    uint32_t counts[] = {angry_by_line(w, s, flanks[0], depth),
                         angry_by_line(w, s, flanks[1], depth)};
    return (float)max_u(counts[0], counts[1]) < model->support.flankers
               ? (range){0, 0}
               : flanks[counts[1] > counts[0]];
}

static vec3 place_by_line(const squad *s, float along, float ahead)
{
    return at_height(point_by_line(s, along, ahead), s->from.z);
}

static void report(world *w, const squad *s, uint32_t kind, vec3 target)
{
    events_emit(w, NO_SLOT,
                (crowd_event){.kind = kind,
                              .value = s->id,
                              .position = place_by_line(s, length_of_line(s) / 2, 0),
                              .target = target});
}

/* With those whom a tight line can spare. */
static bool cover_own_flank(world *w, squad *s, range flank)
{
    float spare = forces_of(w)->model.support.tight * (float)s->officers - length_of_line(s);
    if (spare < 2 || s->task == CROWD_SQUAD_TASK_GUARD || s->task == CROWD_SQUAD_TASK_FILTER)
        return false;
    spare = min_f(spare, flank.high - flank.low);
    vec3 end = place_by_line(s, flank.low < 0 ? -spare : length_of_line(s) + spare, 0);
    *(flank.low < 0 ? &s->from : &s->to) = end;
    report(w, s, CROWD_EVENT_COVER_FLANK, end);
    return true;
}

static squad *reserve_for(const forces *f, const squad *s)
{
    squad *nearest = NULL;
    for (squad *each = f->squads; each < f->squads + f->squad_count; each++) {
        if (each->helps == s->id)
            return each;
        if (each->task == CROWD_SQUAD_TASK_RESERVE && !each->helps && each->officers &&
            each->force == s->force && has_front(each) &&
            (!nearest ||
             distance_in_space(each->from, s->from) < distance_in_space(nearest->from, s->from)))
            nearest = each;
    }
    return nearest;
}

/* It goes to a flank that is being turned, or else stands behind. */
static void call_for_help(world *w, squad *s, range flank)
{
    const forces *f = forces_of(w);
    bool is_flank = flank.low < flank.high;
    s->pressed_until = w->tick + ticks_in(f->model.support.stays);
    squad *reserve = reserve_for(f, s);
    if (w->tick >= s->called_until && !(reserve && reserve->helps)) {
        report(w, s, CROWD_EVENT_CALL_RESERVE, s->from);
        s->called_until = s->pressed_until;
    }
    /* One that holds a flank stays there, though people now press elsewhere. */
    if (!reserve || (reserve->helps &&
                     (!is_flank || fabsf(ahead_of_line(s, flat(reserve->from))) < SECOND_RANK / 2)))
        return;
    range along = is_flank ? flank : (range){0, length_of_line(s)};
    float ahead = is_flank ? 0 : -SECOND_RANK;
    report(w, reserve, is_flank ? CROWD_EVENT_COVER_FLANK : CROWD_EVENT_REINFORCE,
           place_by_line(s, range_at(along, 0.5F), ahead));
    squad_move_to(reserve, place_by_line(s, along.low, ahead), place_by_line(s, along.high, ahead),
                  s->front);
    reserve->helps = s->id;
}

static uint32_t count_steady(const world *w, const squad *s)
{
    const forces *f = forces_of(w);
    uint32_t count = 0;
    for (uint32_t place = call_of(f, s)->in_line.begin; place < call_of(f, s)->away.end; place++)
        count += !is_afraid(w, officer_mustered(f, place));
    return count;
}

static bool is_overrun(const world *w, const squad *s)
{
    const forces_settings *model = &forces_of(w)->model;
    uint32_t steady = count_steady(w, s);
    bool is_attacked = sum_of(&s->recent_throws) + sum_of(&s->recent_breaches) > 0;
    return (is_attacked && 2 * steady < s->strength) ||
           ((float)sum_of(&s->recent_breaches) >= model->support.breaches &&
            angry_by_line(w, s, (range){0, length_of_line(s)},
                          (range){-model->support.fall_back / 2, 0}) > max_u(steady, 2));
}

static void fall_back(world *w, squad *s)
{
    const forces_settings *model = &forces_of(w)->model;
    squad was = *s;
    squad_shift(w, s, -model->support.fall_back);
    report(w, &was, CROWD_EVENT_FALL_BACK, place_by_line(s, length_of_line(s) / 2, 0));
    s->home_from.x = CROWD_NOWHERE;
    s->task = CROWD_SQUAD_TASK_HOLD;
    s->to_go = 0;
    s->strength = count_steady(w, s);
    s->steady_until = w->tick + ticks_in(model->support.stays);
}

static void look_to_line(world *w, squad *s)
{
    const forces_settings *model = &forces_of(w)->model;
    s->strength = max_u(s->strength, count_steady(w, s));
    range flank = s->task == CROWD_SQUAD_TASK_SEPARATE ? (range){0, 0} : turned_flank(w, s);
    if (flank.low < flank.high && cover_own_flank(w, s, flank))
        flank = (range){0, 0};
    if (flank.low < flank.high || s->load >= model->support.load ||
        (float)sum_of(&s->recent_throws) >= model->support.throws ||
        (float)sum_of(&s->recent_breaches) >= model->support.breaches)
        call_for_help(w, s, flank);
    if (w->tick >= s->steady_until && model->support.fall_back > 0 &&
        s->task != CROWD_SQUAD_TASK_SEPARATE && is_overrun(w, s))
        fall_back(w, s);
}

/* It keeps its place by the line that it helps, and goes back when that has long been quiet. */
static void stand_by(const world *w, squad *s)
{
    squad *helped = squad_find(forces_of(w), s->helps);
    if (!helped || !has_front(helped) ||
        (w->tick >= helped->pressed_until && !sum_of(&s->recent_throws) && s->load == 0)) {
        squad_go_home(s);
        return;
    }
    float off = ahead_of_line(helped, flat(s->from));
    if (!helped->charge_until && (off > 0.5F || off < -2 * SECOND_RANK))
        squad_move_to(s, place_by_line(helped, way_along_line(helped, flat(s->from)), -SECOND_RANK),
                      place_by_line(helped, way_along_line(helped, flat(s->to)), -SECOND_RANK),
                      helped->front);
}

static void send_for_the_fallen(const world *w)
{
    forces *f = forces_of(w);
    const roster *officers = &riot_of(w)->officers;
    for (uint32_t i = 0; w->agents.may_be_injured && i < officers->count; i++) {
        uint32_t slot = slot_in_key(officers->keys[i]);
        squad *s = squad_find(f, duty_of(w, slot)->squad);
        if (s && !s->suspect && s->officers > f->model.squads.arrest_team && has_front(s) &&
            w->agents.health[slot] == CROWD_HEALTH_IMMOBILE && !(f->record[slot] & WAS_AIDED) &&
            !bystander_of(w, slot)->held_by &&
            ahead_of_line(s, flat(w->agents.position[slot])) > -f->model.support.safe_behind / 2) {
            s->suspect = w->agents.id[slot];
            s->team = 0;
        }
    }
}

void squads_support(world *w)
{
    forces *f = forces_of(w);
    if (w->tick % CROWD_TICKS_PER_SECOND == 0)
        send_for_the_fallen(w);
    for (squad *s = f->squads; s < f->squads + f->squad_count; s++) {
        span officers = call_of(f, s)->in_line;
        if ((w->tick + s->id) % CROWD_TICKS_PER_SECOND || officers.begin == officers.end ||
            !has_front(s) || s->charge_until)
            continue;
        if (s->helps)
            stand_by(w, s);
        else if (s->task != CROWD_SQUAD_TASK_RESERVE)
            look_to_line(w, s);
    }
}

void officer_notice(thought *t)
{
    const world *w = t->world;
    const forces_settings *model = &forces_of(w)->model;
    const grid *g = &w->space->grid;
    float angry = 0, own = 0;
    vec2 sum = {0, 0};
    uint32_t rank;
    for (rank_walk walk = ranks_in(g, box_round(flat(t->position), model->support.mob_reach));
         next_rank(&walk, &rank);) {
        uint32_t slot = grid_slot(g, rank);
        vec3 p = w->agents.position[slot];
        if (!is_within(p, t->position, model->support.mob_reach))
            continue;
        if (w->agents.role[slot] == CROWD_ROLE_OFFICER) {
            own += weight_of_officer(w, slot);
        } else if (w->mind->emotion[slot] == CROWD_EMOTION_ANGRY &&
                   is_protester(&w->agents, slot) && space_is_clear(w->space, t->position, p)) {
            angry += bystander_of(w, slot)->hostility;
            sum = add_scaled(sum, subtract(flat(p), flat(t->position)),
                             bystander_of(w, slot)->hostility);
        }
    }
    forces_notes_of(t)->mob = angry / (angry + model->support.mob_odds * (own + 1));
    forces_notes_of(t)->mob_place = add_scaled(flat(t->position), sum, 1 / max_f(angry, 1));
}

void officer_perceive(thought *t, percepts *s)
{
    const world *w = t->world;
    const forces_notes *notes = forces_notes_of(t);
    const squad *own = squad_find(forces_of(w), duty_of(w, t->slot)->squad);
    float missiles =
        own ? min_f((float)sum_of(&own->recent_throws) / (float)max_u(own->officers, 1), 1) : 0;
    float level = max_f(notes->mob, own && own->charge_until ? 0.5F : missiles / 2);
    if (has_percept(&s->present, PERCEPT_RUNNERS))
        s->each[PERCEPT_RUNNERS].level *= forces_of(w)->model.support.runners;
    if (level > 0)
        undergo(s, forces_percept(w, BESET), level, notes->seconds, (danger){notes->mob_place, 1});
    else if (own && own->task == CROWD_SQUAD_TASK_RESERVE && !own->helps)
        undergo(s, forces_percept(w, AT_REST), 1, notes->seconds, (danger){0});
}
