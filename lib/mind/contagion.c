/* People catch what others do, not what they feel. Runners count as a share of those nearby, and
 * pass on no more than their own fear; and people get used to them, so that every wave ends. */
#include "mind/mind.h"

#define BEHIND 5.0F /* m up the stream of runners, where their danger is taken to be */

static bool is_running(const world *w, uint32_t slot)
{
    return (w->mind->demeanour[slot] & IS_RUNNING) &&
           w->agents.health[slot] == CROWD_HEALTH_HEALTHY;
}

static void show_running(const world *w, uint32_t slot, float speed)
{
    uint8_t *demeanour = &w->mind->demeanour[slot];
    bool runs = speed > w->mind->feelings.running.speed && !role_of(w, slot)->runs_for_work &&
                w->agents.radius[slot] <= WIDEST_PERSON;
    *demeanour = (uint8_t)(runs ? *demeanour | IS_RUNNING : *demeanour & ~IS_RUNNING);
}

/* By what it means to do, since nobody can get up to speed in a crush, until it gives up. */
void runners_count_in(const thought *t)
{
    const world *w = t->world;
    const kept_intent *in = &w->mind->intent[t->slot];
    bool is_going = in->kind != INTENT_STAY && !(in->flags & INTENT_HAS_FAILED) &&
                    w->agents.travel[t->slot] != CROWD_TRAVEL_ARRIVED;
    if (is_going && will_to_push(w, t->slot) == 0) {
        show_running(w, t->slot, length_of(velocity_of(w, t->slot)));
        return;
    }
    show_running(w, t->slot, is_going ? w->agents.speed[t->slot] * pace_of(in) : 0);
}

void runners_list(world *w)
{
    mind *m = w->mind;
    const agents *a = &w->agents;
    m->runners = roster_in(NULL);
    if (!holders_of(&w->parts, PART_MOOD))
        return;
    for (uint32_t slot = 0;
         holders_of(&w->parts, PART_HOSTED) &&
         (slot = next_flagged(a->moved_by, slot, a->count, UINT8_MAX)) < a->count;
         slot++)
        show_running(w, slot, length_of(velocity_of(w, slot)));
    if (next_flagged(m->demeanour, 0, a->count, IS_RUNNING) < a->count)
        m->runners = roster_of_those(w, is_running);
}

/* Someone who sprints for no reason that their feelings show. Children need none, and nor does
 * one who is catching someone up. */
static bool is_unexplained(const world *w, uint32_t slot)
{
    const mind *m = w->mind;
    if (is_child(w, slot) || m->intent[slot].kind == INTENT_TO_AGENT)
        return false;
    return !role_of(w, slot)->has_emotions ||
           (!is_afraid(w, slot) && !(m->demeanour[slot] & RECALLS_DANGER) &&
            m->intent[slot].kind < INTENT_AWAY && !reaction_in_force(m, slot));
}

/* One of them stands for all: in being seen, in how afraid they are, and in which way they go. */
void runners_notice(thought *t)
{
    const world *w = t->world;
    const mind *m = w->mind;
    float reach = min_f(m->feelings.running.range, t->view_range);
    uint32_t slot = NO_SLOT;
    bool is_among_them = is_running(w, t->slot);
    float count = (float)roster_draw(&m->runners, flat(t->position), reach, &t->dice, &slot) -
                  (float)is_among_them - m->feelings.running.ignored;
    if (count <= 0 || fabsf(w->agents.position[slot].z - t->position.z) >= STOREY_HEIGHT ||
        (is_among_them && is_unexplained(w, slot) && is_unexplained(w, t->slot)))
        return;
    float people = (float)grid_count_in(&w->space->grid, box_round(flat(t->position), reach));
    t->runners.share = count / max_f(people, m->feelings.running.fewest_people);
    bool shows_more = is_unexplained(w, slot) || (is_afraid(w, slot) && is_emotion_given(w, slot));
    t->runners.risk =
        max_f(mood_of(w, slot)->risk, shows_more ? m->feelings.running.unexplained : 0);
    t->runners.way =
        unit_or(velocity_of(w, slot), scale(way_to(t, flat(w->agents.position[slot])), -1));
    thought_notice(t, GLIMPSE_RUNNER, slot);
}

void runners_perceive(thought *t, percepts *s)
{
    const feeling_settings *model = &t->world->mind->feelings;
    mood *own = mood_of(t->world, t->slot);
    float share = is_seen(thought_glimpse(t, GLIMPSE_RUNNER)) ? t->runners.share : 0;
    if (share == 0 && !own->habit)
        return;
    float seconds = seconds_since_thought(t), habit = (float)own->habit / UINT16_MAX;
    float sway = min_f(share * (1 - habit) / model->running.full_share, 1);
    vec2 behind = clamp_to_world(add_scaled(flat(t->position), t->runners.way, -BEHIND));
    if (share > 0)
        undergo(s, PERCEPT_RUNNERS, sway * sway * t->runners.risk / 100, seconds,
                (danger){behind, BEHIND});
    habit += (1 - habit) * share_settled(seconds * share, model->running.habit_in) -
             habit * share_settled(seconds, model->running.habit_fades);
    own->habit = (uint16_t)(clamp_f(habit, 0, 1) * UINT16_MAX);
}
