/* What squads do beyond holding a line or moving it. */
#include "packs/forces/forces.h"

#define A_STRETCH 1.0F /* m by which a line closes in, between two looks at its pen */

static uint32_t first_officer(const world *w, const squad *s)
{
    return officer_mustered(forces_of(w), call_of(forces_of(w), s)->in_line.begin);
}

static void leave_home(squad *s)
{
    if (is_somewhere(s->home_from))
        return;
    s->home_from = s->from;
    s->home_to = s->to;
    s->home_front = s->front;
}

void squad_move_to(squad *s, vec3 from, vec3 to, vec2 front)
{
    leave_home(s);
    s->from = at_height(clamp_to_world(flat(from)), from.z);
    s->to = at_height(clamp_to_world(flat(to)), to.z);
    s->front = front;
}

void squad_go_home(squad *s)
{
    if (is_somewhere(s->home_from)) {
        s->from = s->home_from;
        s->to = s->home_to;
        s->front = s->home_front;
    }
    s->home_from.x = CROWD_NOWHERE;
    s->helps = s->charge_until = 0;
}

/* As far as some part of the line can go straight. */
void squad_shift(const world *w, squad *s, float ahead)
{
    enum { PLACES = 3 };
    float most = 0;
    for (uint32_t i = 0; i < PLACES; i++) {
        vec2 p = point_by_line(s, length_of_line(s) * (float)(i + 1) / (PLACES + 1), 0);
        if (can_stand_at(w, first_officer(w, s), p))
            most = max_f(most, distance_between(p, as_far_as_free(w, first_officer(w, s), p,
                                                                  add_scaled(p, s->front, ahead))));
    }
    vec2 step = scale(s->front, copysignf(most, ahead));
    squad_move_to(s, at_height(add(flat(s->from), step), s->from.z),
                  at_height(add(flat(s->to), step), s->to.z), s->front);
}

/* Midway between the two crowds, and as long as its officers can hold, or the walls allow. */
static void draw_line_between(const world *w, squad *s)
{
    throng one = throng_of(w, s->crowd), other = throng_of(w, s->other_crowd);
    if (!one.count || !other.count)
        return;
    vec2 front = unit_or(subtract(flat(one.middle), flat(other.middle)), (vec2){1, 0});
    vec2 middle = scale(add(flat(one.middle), flat(other.middle)), 0.5F);
    float half = forces_of(w)->model.support.tight * (float)s->officers / 2;
    vec2 ends[2];
    for (int i = 0; i < 2; i++)
        ends[i] = as_far_as_free(w, first_officer(w, s), middle,
                                 add_scaled(middle, left_of(front), i ? half : -half));
    if (distance_between(ends[0], ends[1]) < A_STRETCH)
        return;
    s->from = at_height(ends[0], one.middle.z);
    s->to = at_height(ends[1], one.middle.z);
    s->front = front;
    s->other_crowd = 0;
}

static void charge(world *w, squad *s)
{
    const forces_settings *model = &forces_of(w)->model;
    if (s->to_charge > 0) {
        deeds_record(w, (stimulus){s->to, s->from, model->tasks.charge_force, .kind = WARNED_FORCE,
                                   .grade = (uint8_t)s->force});
        squad_shift(w, s, s->to_charge);
        float speed = model->tasks.charge_pace * w->agents.speed[first_officer(w, s)];
        s->charge_until = w->tick + ticks_in(min_f(2 + s->to_charge / max_f(speed, 1), 1e4F));
        s->to_charge = 0;
    } else if (s->charge_until && w->tick >= s->charge_until) {
        squad_go_home(s);
    }
}

static void snatch(const world *w, squad *s)
{
    uint32_t mark = squad_choose_mark(w, s, AIM_INCITER, MAX_REACH_OF_LINE);
    mark = mark == NO_SLOT ? squad_choose_mark(w, s, AIM_OFFENDER, MAX_REACH_OF_LINE) : mark;
    if (mark == NO_SLOT)
        return;
    s->suspect = w->agents.id[mark];
    s->team = forces_of(w)->model.tasks.snatch_team;
    s->snatch_until = 0;
}

static void say(world *w, const squad *s, uint32_t what)
{
    crowd_announcement_def def = {0,
                                  what,
                                  at_height(point_by_line(s, length_of_line(s) / 2, 0), s->from.z),
                                  CROWD_AUTO,
                                  {CROWD_NOWHERE, 0, 0},
                                  what == CROWD_SAY_LEAVE ? s->exit : 0,
                                  s->force};
    announcement_raise(w, &def);
}

/* Words come first, then a warning, and only then the line. */
static void disperse(world *w, squad *s)
{
    const forces_settings *model = &forces_of(w)->model;
    s->next_at = w->tick + ticks_in(model->tasks.repeat_every);
    if (squad_choose_mark(w, s, AIM_NEAREST, MAX_REACH_OF_LINE) == NO_SLOT && s->distance == 0)
        return;
    say(w, s, CROWD_SAY_LEAVE);
    float seconds = (float)seconds_of(w->tick - s->task_since);
    if (s->distance > 0 && seconds >= model->tasks.notice) {
        s->to_go = s->distance;
        s->distance = 0;
    } else if (s->distance > 0 && seconds + model->tasks.repeat_every >= model->tasks.notice) {
        say(w, s, CROWD_SAY_WARN);
    }
}

static void call_in_liaison(world *w, const squad *s)
{
    const forces *f = forces_of(w);
    for (uint32_t place = call_of(f, s)->in_line.begin; place < call_of(f, s)->away.end; place++)
        duty_of(w, officer_mustered(f, place))->partner = 0;
}

/* Each goes to someone new now and then, a leader first, unless things are being thrown. */
static void talk(world *w, squad *s)
{
    const forces *f = forces_of(w);
    const roll_call *call = call_of(f, s);
    if ((float)sum_of(&s->recent_throws) >= f->model.tasks.liaison_throws) {
        call_in_liaison(w, s);
        return;
    }
    if (w->tick < s->next_at)
        return;
    s->next_at =
        w->tick + ticks_in(f->model.tasks.liaison_stays / (float)f->model.tasks.liaison_team);
    uint32_t talking = 0, chosen = NO_SLOT;
    dice d = dice_now(w, s->id, DICE_AIM);
    for (uint32_t place = call->away.begin; place < call->away.end; place++)
        if (duty_of(w, officer_mustered(f, place))->partner && !roll_below(&d, ++talking))
            chosen = officer_mustered(f, place);
    if (talking < f->model.tasks.liaison_team && call->in_line.end - call->in_line.begin > 1)
        chosen = officer_mustered(f, (call->in_line.begin + call->in_line.end) / 2);
    uint32_t partner = talking ? NO_SLOT : squad_choose_mark(w, s, AIM_INCITER, MAX_REACH_OF_LINE);
    partner = partner == NO_SLOT ? squad_choose_mark(w, s, AIM_CROWD, MAX_REACH_OF_LINE) : partner;
    if (chosen != NO_SLOT && w->agents.moved_by[chosen] == CROWD_MOVED_BY_LIBRARY)
        duty_of(w, chosen)->partner = partner == NO_SLOT ? 0 : (uint32_t)w->agents.id[partner];
}

bool find_audience(thought *t, const node *n, target *found)
{
    (void)n;
    const world *w = t->world;
    const squad *s = squad_find(forces_of(w), duty_of(w, t->slot)->squad);
    uint32_t slot = s && is_talking(w, s, t->slot)
                        ? slot_of_tie(&w->agents, duty_of(w, t->slot)->partner)
                        : NO_SLOT;
    if (slot == NO_SLOT)
        return false;
    target_at_point(t, w->agents.position[slot], found);
    found->agent = w->agents.id[slot];
    return true;
}

static void take_step(world *w, squad *s)
{
    const forces_settings *model = &forces_of(w)->model;
    bool is_due = w->tick >= s->next_at,
         is_new_second = (w->tick + s->id) % CROWD_TICKS_PER_SECOND == 0;
    if (is_ring(s) && is_new_second)
        ring_close(w, s);
    if (s->task == CROWD_SQUAD_TASK_ESCORT && is_new_second)
        escort_pair_off(w, s);
    if (s->task == CROWD_SQUAD_TASK_SEPARATE && s->other_crowd && is_new_second)
        draw_line_between(w, s);
    if (!s->suspect && w->tick < s->snatch_until && is_new_second)
        snatch(w, s);
    if (!has_front(s))
        return;
    charge(w, s);
    if (s->task == CROWD_SQUAD_TASK_CONTAIN && s->to_go == 0 && s->pen_density > 0 &&
        s->pen_density < model->tasks.contain_density) {
        s->to_go = 2 * A_STRETCH;
        s->pen_density = 0;
    } else if (s->task == CROWD_SQUAD_TASK_FILTER && is_due) {
        s->next_at = w->tick + ticks_in(1 / (s->rate > 0 ? s->rate : model->tasks.filter_rate));
        filter_admit(w, s);
    } else if (s->task == CROWD_SQUAD_TASK_DISPERSE && is_due) {
        disperse(w, s);
    } else if (s->task == CROWD_SQUAD_TASK_TALK && is_new_second) {
        talk(w, s);
    }
}

static void show_manner(const world *w, const squad *s)
{
    const forces *f = forces_of(w);
    for (uint32_t place = call_of(f, s)->in_line.begin; place < call_of(f, s)->away.end; place++) {
        uint32_t slot = officer_mustered(f, place);
        policing *own = policing_of(w, slot);
        if (is_talking(w, s, slot) || s->task == CROWD_SQUAD_TASK_ESCORT)
            own->manner = s->task == CROWD_SQUAD_TASK_ESCORT ? ESCORTS : TALKS;
        else if (s->charge_until && place < call_of(f, s)->in_line.end)
            own->manner = CHARGES;
        /* A team that goes into a crowd goes through it. */
        if (s->suspect && duty_of(w, slot)->suspect == s->suspect && !is_afraid(w, slot))
            w->motion->bearing[slot] |= BEARING_IS_IN_STEP;
    }
}

void tasks_advance(world *w)
{
    forces *f = forces_of(w);
    for (squad *s = f->squads; s < f->squads + f->squad_count; s++) {
        if (call_of(f, s)->in_line.begin < call_of(f, s)->in_line.end)
            take_step(w, s);
        show_manner(w, s);
    }
}
