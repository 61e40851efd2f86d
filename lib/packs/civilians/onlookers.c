/* What draws in those whom nothing has alarmed: someone who has fallen, and people who stare. */
#include "packs/civilians/civilians.h"

static float reach_of_collapse(const civilians *c)
{
    return 2 * c->model.charts[COLLAPSE].radius[0];
}

/* Each makes up their mind once about a place, whatever they then do. */
static bool is_news(const thought *t, vec3 place)
{
    const alarm *a = &alertness_of(t->world, t->slot)->alarm;
    return !a->step && !is_forced(t) &&
           distance_between(flat(a->source), flat(place)) >= 2 * a->radius;
}

void onlookers_notice(thought *t)
{
    const world *w = t->world;
    const civilians *c = civilians_of(w);
    if (c->casualties.count)
        thought_notice(t, GLIMPSE_FALLEN,
                       roster_nearest(w, &c->casualties, t->position, reach_of_collapse(c)));
    if (!c->starers.count || alertness_of(w, t->slot)->alarm.step)
        return;
    civilian_notes *notes = civilian_notes_of(t);
    uint32_t slot;
    notes->starers =
        roster_draw(&c->starers, flat(t->position), c->model.staring.range, &t->dice, &slot);
    if (!notes->starers)
        return;
    notes->stared_at = alertness_of(w, slot)->alarm;
    thought_notice(t, GLIMPSE_STARER, slot);
}

/* The more there are who could help, the less each feels called on. */
static void come_upon(thought *t, uint32_t casualty)
{
    const world *w = t->world;
    const civilians *c = civilians_of(w);
    crowd_incident_def def = {
        .kind = COLLAPSE, .position = w->agents.position[casualty], .shooter.x = CROWD_NOWHERE};
    stimulus fall = incident_from(w, &def);
    uint32_t people =
        grid_count_in(&w->space->grid, box_round(flat(def.position), reach_of_collapse(c)));
    uint32_t officers = min_u(people, w->agents.count_by_role[CROWD_ROLE_OFFICER]);
    hearing_start_chart(t, &fall,
                        role_in(t) == CROWD_ROLE_OFFICER
                            ? c->model.alarm.officers_helping / (float)max_u(officers, 1)
                            : c->model.alarm.onlookers / (float)max_u(people, 1));
}

/* One starer stops 4% of passers-by, and fifteen 40% (Milgram, Bickman and Berkowitz 1969). */
static void follow_gaze(thought *t)
{
    const civilian_settings *model = &civilians_of(t->world)->model;
    const civilian_notes *notes = civilian_notes_of(t);
    if (role_in(t) == CROWD_ROLE_OFFICER ||
        habit(t, HABIT_FOLLOWS_GAZE) >=
            min_f((float)notes->starers * model->staring.chance_each, model->staring.most_chance))
        return;
    alarm *a = &alertness_of(t->world, t->slot)->alarm;
    *a = (alarm){.source = notes->stared_at.source,
                 .radius = notes->stared_at.radius,
                 .ends_at = due_after(t, model->staring.seconds),
                 .kind = notes->stared_at.kind,
                 .band = FAR,
                 .flags = ALARM_HAS_ASSESSED | ALARM_IS_BRIEF};
    chart_begin_step(t, a, STARE);
}

void onlookers_perceive(thought *t, percepts *s)
{
    const glimpse *fallen = thought_glimpse(t, GLIMPSE_FALLEN),
                  *starer = thought_glimpse(t, GLIMPSE_STARER);
    if (!is_seen(fallen) && !is_seen(starer))
        return;
    const world *w = t->world;
    const civilians *c = civilians_of(w);
    const civilian_notes *notes = civilian_notes_of(t);
    uint32_t first = w->mind->packs[CIVILIANS_PACK].first_percept;
    if (s && is_seen(fallen))
        undergo(s, first + SOMEONE_FALLEN, 1 - fallen->distance / reach_of_collapse(c),
                seconds_since_thought(t), (danger){0});
    if (s && is_seen(starer))
        undergo(s, first + PEOPLE_STARING, (float)notes->starers / ((float)notes->starers + 1),
                seconds_since_thought(t), (danger){0});
    /* The angry stop for nobody but their own, or a riot would end at its first casualty. */
    bool is_angry = w->mind->emotion[t->slot] == CROWD_EMOTION_ANGRY;
    if (is_seen(fallen) && !(is_angry && w->agents.role[fallen->slot] == CROWD_ROLE_OFFICER) &&
        is_news(t, w->agents.position[fallen->slot]))
        come_upon(t, fallen->slot);
    else if (!is_angry && is_seen(starer) && is_news(t, notes->stared_at.source))
        follow_gaze(t);
}
