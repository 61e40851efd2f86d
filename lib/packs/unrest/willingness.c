/* Who would do violence, and when they do. The willing seldom start by themselves, but are quick to
 * follow an example, and soon jaded by it; so it comes in bursts. */
#include "packs/unrest/unrest.h"

enum { LOOKS_PER_COUNT = 8, FEWEST_OF_GROUP = 4 };

static bool is_angry(const world *w, uint32_t slot)
{
    return w->mind->emotion[slot] == CROWD_EMOTION_ANGRY;
}

/* A force is sized up from further off than faces are seen. One of it stands for all, in being in
 * sight and in what they count for. */
void odds_notice(thought *t)
{
    const world *w = t->world;
    uint32_t slot = NO_SLOT;
    if (!is_angry(w, t->slot) || roll_below(&t->dice, LOOKS_PER_COUNT))
        return;
    float reach = unrest_of(w)->model.odds.range;
    float count =
        (float)roster_draw(&riot_of(w)->officers, flat(t->position), reach, &t->dice, &slot);
    unrest_notes_of(t)->officers = 0;
    if (count == 0 || !space_is_clear(w->space, t->position, w->agents.position[slot]))
        return;
    /* They count in full up to half the range. */
    float nearness =
        clamp_f(2 - 2 * distance_in_space(t->position, w->agents.position[slot]) / reach, 0, 1);
    unrest_notes_of(t)->officers = count * nearness * weight_of_officer(w, slot);
}

/* What a look round shows. */
typedef struct company {
    float angry, angry_rivals; /* in view */
    float calm_share;          /* of its own side, the nearer counting for more */
} company;

static company look_round(const thought *t)
{
    const world *w = t->world;
    const agents *a = &w->agents;
    company seen = {0};
    float calm = 0, all = 0, each = t->crowd.population / (float)max_u(t->crowd.answered, 1);
    for (uint32_t i = t->crowd.first; i < t->crowd.first + t->crowd.count; i++) {
        const glimpse *g = &t->glimpses[i];
        if (!is_seen(g) || !is_bystander(a, g->slot))
            continue;
        float angry = g->emotion == CROWD_EMOTION_ANGRY ? each : 0;
        if (is_against(w, a->crowd[t->slot], a->crowd[g->slot])) {
            seen.angry_rivals += angry;
            continue;
        }
        float nearness = falloff_in_view(t, g->distance);
        seen.angry += angry;
        all += nearness;
        calm += g->emotion == CROWD_EMOTION_CALM ? nearness : 0;
    }
    seen.calm_share = all > 0 ? calm / all : 0;
    /* Someone among their own group minds them, and not the strangers round about. */
    const float *own = t->group.nearness;
    if (t->group.seen >= FEWEST_OF_GROUP && own[CROWD_EMOTION_ANGRY] > 0)
        seen.calm_share =
            own[CROWD_EMOTION_CALM] / (own[CROWD_EMOTION_CALM] + own[CROWD_EMOTION_ANGRY]);
    return seen;
}

/* Beyond some number, people are only "many", so their own side's size stops counting. */
static void weigh_odds(const thought *t, company seen, temper *own)
{
    const unrest_settings *model = &unrest_of(t->world)->model;
    float officers = unrest_notes_of(t)->officers;
    if (officers < 0)
        return;
    float counted = model->odds.counted / (model->odds.counted + seen.angry + seen.angry_rivals);
    float ours = seen.angry * counted + 1;
    float strength =
        ours / (ours + 1 + seen.angry_rivals * counted + model->odds.officer * officers);
    own->felt_strength +=
        (strength - own->felt_strength) *
        share_settled(forces_notes_of(t)->seconds * LOOKS_PER_COUNT, model->odds.settles);
}

/* A leader makes people more willing or less, and the lulls shorter or longer. One who is being
 * dragged away incites them, whatever they stood for. */
static float urging_of(const thought *t)
{
    const float least = 0.2F;
    const glimpse *prisoner = thought_glimpse(t, GLIMPSE_PRISONER);
    float sway = is_seen(prisoner) && is_own_leader(t, prisoner) ? -1 : riot_notes_of(t)->sway;
    return max_f(1 - unrest_of(t->world)->model.will.leader * sway, least);
}

static float willingness_now(const thought *t, company seen, const temper *own)
{
    const world *w = t->world;
    const unrest_settings *model = &unrest_of(w)->model;
    const mood *feels = mood_of(w, t->slot);
    float hostility = bystander_of(w, t->slot)->hostility;
    float daring = range_at((range){own->felt_strength, 1}, model->odds.fury * fury_of(w, t->slot));
    float nerve = min_f(feels->resolve / max_f(w->mind->feelings.usual_resolve, 1), 1) *
                  (1 - feels->tiredness / 200) * (1 - w->agents.injury[t->slot]);
    return clamp_f(hostility * hostility * feels->arousal / 100 * daring * nerve * urging_of(t) *
                       (1 - model->will.restraint * seen.calm_share),
                   0, 1);
}

static float share_of(uint16_t kept)
{
    return (float)kept / UINT16_MAX;
}

static uint16_t kept_share(float share)
{
    return (uint16_t)(clamp_f(share, 0, 1) * UINT16_MAX);
}

/* An outrage is a cue as good as any example, and makes the jaded fresh again. */
static void follow_example(const thought *t, temper *own, percepts *s)
{
    const world *w = t->world;
    const unrest_settings *model = &unrest_of(w)->model;
    float seconds = forces_notes_of(t)->seconds;
    float left = 1 - share_settled(seconds, model->bursts.fades);
    float cue = min_f(model->bursts.cue * forces_notes_of(t)->fresh_outrage, 1);
    float level = min_f(
        share_of(own->example) * left + unrest_notes_of(t)->violence / model->bursts.full_share, 1);
    float jaded = share_of(own->jaded) * (1 - cue);
    jaded +=
        (1 - jaded) * share_settled(own->is_spent ? 0 : seconds * level, model->bursts.jades_in) -
        jaded * share_settled(seconds * urging_of(t), model->bursts.jading_fades);
    own->example = kept_share(level);
    own->cue = kept_share(share_of(own->cue) * left + cue);
    own->jaded = kept_share(jaded);
    own->is_spent = jaded > (own->is_spent ? model->bursts.spent.low : model->bursts.spent.high);
    if (!s)
        return;
    float hostility = bystander_of(w, t->slot)->hostility;
    undergo(s, unrest_percept(w, VIOLENCE_SEEN), level * (1 - hostility), seconds, (danger){0});
    /* Excitement outlasts the burst. */
    undergo(s, unrest_percept(w, VIOLENCE_CHEERED), max_f(level, jaded) * hostility, seconds,
            (danger){0});
}

void willingness_perceive(thought *t, percepts *s)
{
    temper *own = temper_of(t->world, t->slot);
    if (own->example || own->cue || own->jaded || unrest_notes_of(t)->violence > 0 ||
        forces_notes_of(t)->fresh_outrage > 0)
        follow_example(t, own, s);
    if (!is_angry(t->world, t->slot)) {
        own->willingness = 0;
        return;
    }
    company seen = look_round(t);
    weigh_odds(t, seen, own);
    own->willingness += (willingness_now(t, seen, own) - own->willingness) *
                        share_settled(forces_notes_of(t)->seconds, 2);
}

/* The readiest are those at the far end of every other range: the last to tire, or to be persuaded.
 */
static bool is_willing(const thought *t)
{
    return temper_of(t->world, t->slot)->willingness >
           range_at(unrest_of(t->world)->model.will.threshold, 1 - t->character);
}

static float among(const world *w, float people)
{
    return clamp_f(people, unrest_of(w)->model.bursts.people.low,
                   unrest_of(w)->model.bursts.people.high);
}

static uint32_t bout_against(thought *t, const target *foe)
{
    const world *w = t->world;
    vec2 crossing;
    bool is_rival = w->agents.role[agents_slot(&w->agents, foe->agent)] != CROWD_ROLE_OFFICER;
    return is_rival && !first_line_across(t, flat(foe->point), &crossing) &&
                   roll_share(&t->dice) < unrest_of(w)->model.bouts.fights
               ? BOUT_FIGHT
               : BOUT_THROW;
}

void willingness_act_on(thought *t)
{
    const world *w = t->world;
    const unrest_settings *model = &unrest_of(w)->model;
    temper *own = temper_of(w, t->slot);
    if (own->bout && (w->tick >= own->bout_until || !is_angry(w, t->slot))) {
        own->bout = BOUT_NONE;
        own->bout_until = w->tick + ticks_in(model->bouts.rest);
    }
    if (own->bout || w->tick < own->bout_until || !is_willing(t) || passes_for_child(w, t->slot) ||
        bystander_of(w, t->slot)->heeds == CROWD_SAY_LEAVE)
        return;
    target foe;
    bool has_foe = find_foe(t, NULL, &foe);
    float fresh = 1 - share_of(own->jaded),
          example = own->is_spent ? 0 : min_f(share_of(own->example) + share_of(own->cue), 1);
    float spark =
        (has_foe ? model->bursts.spark : model->mischief.spark) * urging_of(t) * urging_of(t);
    /* Two examples are more than twice as good as one, so a burst takes off suddenly. */
    float rate =
        (spark / among(t->world, t->crowd.population) + model->bursts.copy * example * example) *
        fresh;
    if (roll_share(&t->dice) >= rate * forces_notes_of(t)->seconds)
        return;
    uint32_t mischief = mischief_within_reach(t);
    if (mischief && (!has_foe || roll_share(&t->dice) < foe.distance / t->view_range / 2))
        bout_begin(t, mischief);
    else if (has_foe)
        bout_begin(t, bout_against(t, &foe));
}

/* It counts as a share of those who might have done it. */
void violence_show(world *w, uint32_t slot)
{
    const unrest_settings *model = &unrest_of(w)->model;
    vec3 p = w->agents.position[slot];
    float people = (float)grid_count_in(&w->space->grid,
                                        box_round(flat(p), attention_of(w, slot)->view_range));
    stimulus_raise(
        w, &w->mind->stimuli.seen,
        (stimulus){p, p, 1 / among(w, people), model->bursts.reach, .pack = UNREST_PACK});
}

float violence_salience(const thought *t, const stimulus *seen, vec3 *place)
{
    float distance = distance_in_space(t->position, *place);
    if (has_temper(t->world, t->slot))
        return distance < seen->reach ? seen->strength * (1 - distance / seen->reach) : 0;
    return t->world->agents.role[t->slot] == CROWD_ROLE_OFFICER ||
                   is_protester(&t->world->agents, t->slot)
               ? 0
               : max_f(1 - distance / unrest_of(t->world)->model.bursts.alarms_within, 0);
}

void violence_take_in(thought *t, const stimulus *seen, percepts *s)
{
    vec3 place = seen->place;
    float level = violence_salience(t, seen, &place);
    if (has_temper(t->world, t->slot))
        unrest_notes_of(t)->violence += level;
    else if (s && level > 0)
        undergo(s, unrest_percept(t->world, VIOLENCE_NEAR), level, seconds_since_thought(t),
                (danger){flat(place), 1});
}

bool violence_is_sound(const stimulus *seen)
{
    return is_in_world(seen->place) && seen->strength >= 0 && seen->strength <= 1;
}

/* In a group that has none in sight, one of the willing may; the sooner, the more its members
 * defer.
 */
void leader_may_arise(thought *t)
{
    world *w = t->world;
    const unrest_settings *model = &unrest_of(w)->model;
    if (t->group.population < model->leaders.fewest_people || thought_glimpse(t, GLIMPSE_LEADER) ||
        w->agents.role[t->slot] != CROWD_ROLE_DEMONSTRATOR || !is_willing(t))
        return;
    if (roll_share(&t->dice) * model->leaders.after * t->group.population <
        forces_notes_of(t)->seconds * deference_of(w, t->slot))
        leaders_promote(w, t->slot, model->leaders.leadership);
}
