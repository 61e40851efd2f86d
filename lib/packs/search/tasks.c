/* A seeker's decision: from what it senses, and what its bonds tell it, to the one task in hand. */
#include "base/bytes.h"
#include "packs/search/search.h"

void task_set(const world *w, uint32_t slot, task next, crowd_agent_id informant)
{
    seeking_of(w, slot)->quest.current = seeking_of(w, slot)->quest.to_post = next;
    seeking_of(w, slot)->task = next.origin ? next.position : (vec3){CROWD_NOWHERE, 0, 0};
    seeking_of(w, slot)->priority = next.priority;
    seeking_of(w, slot)->informant = informant;
}

static quest *quest_of(const thought *t)
{
    return &seeking_of(t->world, t->slot)->quest;
}

static bool is_shunned(const thought *t, const task *offered)
{
    const quest *q = quest_of(t);
    if (offered->sense == CROWD_SENSE_SCENT && offered->born_at < q->scent_after)
        return true;
    for (uint32_t i = 0; i < min_u(q->shunned_count, PLACES_SHUNNED); i++)
        if (offered->born_at < q->shunned[i].born_before &&
            is_within(offered->position, q->shunned[i].place,
                      search_of(t->world)->model.same_place))
            return true;
    return false;
}

/* Distance counts where a task is sensed, not at each hop, or a team would split up. Every scent
 * counts as at the end of its range, or a near mark would beat a fresher one and the quarry itself.
 */
static float nearness_of(const thought *t, uint32_t sense, vec3 source)
{
    const search_settings *model = &search_of(t->world)->model;
    if (model->distance_scale == 0)
        return 1;
    float distance = distance_in_space(t->position, source);
    if (sense == CROWD_SENSE_SCENT)
        distance = max_f(distance, model->signals[sense].range);
    return 1 / (1 + distance / model->distance_scale);
}

static task task_from(const thought *t, uint32_t sense, vec3 source, float strength,
                      uint32_t born_at)
{
    task made = {t->id,   source,  strength * skill_of(t->world, t->slot, sense),
                 t->tick, born_at, (uint16_t)sense};
    if (made.priority > 0)
        made.priority *=
            nearness_of(t, sense, source) * zones_factor(t->world, sense, source, t->position);
    return made.priority > 0 && !is_shunned(t, &made) ? made : (task){0};
}

static task task_from_sight(const thought *t, uint32_t target_slot)
{
    const search *s = search_of(t->world);
    vec3 there = t->world->agents.position[target_slot];
    return is_within(t->position, there, s->model.signals[CROWD_SENSE_SIGHT].range)
               ? task_from(t, CROWD_SENSE_SIGHT, there,
                           quarry_of(t->world, target_slot)->sight_signal, t->tick)
               : (task){0};
}

static task task_from_signal(const thought *t, const stimulus *given)
{
    return is_within(t->position, given->place, given->reach)
               ? task_from(t, given->kind, given->place, signal_strength(given, t->tick),
                           given->born_at)
               : (task){0};
}

static float whim_for(const thought *t, const task *given)
{
    uint64_t place = hash_bytes(t->tick, &given->position, sizeof given->position);
    dice d = dice_for(luck_of(t->world), t->id, (uint32_t)place, DICE_SEARCH);
    return roll_share(&d);
}

/* Ties go by chance. To take the nearer would be to mind distance, which is distance_scale's job.
 */
static bool is_better(const thought *t, const task *one, const task *other)
{
    return one->priority != other->priority ? one->priority > other->priority
                                            : one->origin && whim_for(t, one) > whim_for(t, other);
}

static box_walk signals_reaching(const thought *t)
{
    return boxes_along(&t->world->mind->stimuli.reaches, flat(t->position), flat(t->position), 0);
}

/* One of those in range, drawn by priority, so that a strong one behind a wall hides no other. */
static void notice_bait(thought *t)
{
    search_notes *notes = notes_of(t, SEARCH_PACK);
    float total = 0;
    uint32_t place;
    for (box_walk walk = signals_reaching(t); next_box(&walk, &place);) {
        const stimulus *each = &t->world->mind->stimuli.lasting[place];
        float priority = each->kind == CROWD_SENSE_SIGHT ? task_from_signal(t, each).priority : 0;
        total += priority;
        if (priority > 0 && roll_share(&t->dice) * total <= priority)
            notes->bait = *each;
    }
    if (total > 0)
        thought_notice_place(t, GLIMPSE_BAIT, notes->bait.place);
}

/* Beside the crowd's random sample, it always looks for the target that it is after, for the most
 * promising, and for the closest. */
void tasks_notice(thought *t)
{
    const world *w = t->world;
    const search *s = search_of(w);
    const task *current = &quest_of(t)->current;
    if (seeking_of(w, t->slot)->sight_skill <= 0)
        return;
    task best = {0};
    uint32_t slot, promising = NO_SLOT;
    for (roster_walk walk =
             roster_near(&s->targets, flat(t->position), attention_of(w, t->slot)->view_range);
         next_on_roster(&walk, &slot);) {
        task offered = task_from_sight(t, slot);
        if (is_better(t, &offered, &best) &&
            is_within(t->position, offered.position, attention_of(w, t->slot)->view_range)) {
            best = offered;
            promising = slot;
        }
    }
    uint32_t tracked = current->origin
                           ? roster_nearest(w, &s->targets, current->position, s->model.same_place)
                           : NO_SLOT;
    uint32_t closest =
        roster_nearest(w, &s->targets, t->position, attention_of(w, t->slot)->view_range);
    thought_notice(t, GLIMPSE_TRACKED, tracked);
    thought_notice(t, GLIMPSE_PROMISING, promising == tracked ? NO_SLOT : promising);
    thought_notice(t, GLIMPSE_CLOSEST,
                   closest == tracked || closest == promising ? NO_SLOT : closest);
    notice_bait(t);
}

typedef struct decision {
    thought *thought;
    const search *search;
    task in_hand;
    crowd_agent_id informant;
    task again, elsewhere; /* the best sensed at the place of the one in hand, and at any other */
} decision;

static void weigh(decision *d, task offered)
{
    bool is_again = d->in_hand.origin &&
                    is_within(offered.position, d->in_hand.position, d->search->model.same_place);
    task *best = is_again ? &d->again : &d->elsewhere;
    if (offered.origin && is_better(d->thought, &offered, best))
        *best = offered;
}

static void sense_all(decision *d)
{
    const thought *t = d->thought;
    const search_notes *notes = notes_of(t, SEARCH_PACK);
    for (const glimpse *g = t->glimpses; g < t->glimpses + t->glimpse_count; g++) {
        if (!is_seen(g) || g->kind == GLIMPSE_WEAPON)
            continue;
        if (g->kind == GLIMPSE_BAIT)
            weigh(d, task_from_signal(t, &notes->bait));
        else if (!g->is_of_place && t->world->agents.role[g->slot] == CROWD_ROLE_TARGET)
            weigh(d, task_from_sight(t, g->slot));
    }
    uint32_t place;
    for (box_walk walk = signals_reaching(t); next_box(&walk, &place);) {
        const stimulus *each = &t->world->mind->stimuli.lasting[place];
        if (each->kind != CROWD_SENSE_SIGHT && skill_of(t->world, t->slot, each->kind) > 0)
            weigh(d, task_from_signal(t, each));
    }
}

static float worth_of(const decision *d, const task *given)
{
    return given->priority *
           (given->bond ? trust_of(d->thought->world, d->thought->slot)[given->bond - 1] : 1);
}

static void take(decision *d, task next, crowd_agent_id informant)
{
    d->in_hand = next;
    d->informant = informant;
}

static void accept_own(decision *d)
{
    const search_settings *model = &d->search->model;
    if (d->again.origin &&
        (d->in_hand.origin == d->thought->id || d->again.priority > worth_of(d, &d->in_hand)))
        take(d, d->again, 0);
    else if (d->again.origin && d->again.born_at > d->in_hand.born_at)
        d->in_hand.position = d->again.position;
    float floor = model->acceptance == ACCEPT_GREEDY ? 0
                  : model->acceptance == ACCEPT_DOUBLE_THRESHOLD && d->in_hand.origin
                      ? max_f(model->threshold, model->abandon_threshold)
                      : model->threshold;
    if (d->elsewhere.priority > worth_of(d, &d->in_hand) && d->elsewhere.priority >= floor)
        take(d, d->elsewhere, 0);
}

static bool is_stale(const thought *t, const task *given)
{
    return t->tick - given->sensed_at > ticks_in(search_of(t->world)->model.memory) &&
           given->sensed_at < t->tick;
}

typedef struct hearsay {
    task task;
    crowd_agent_id sender;
} hearsay;

/* Later word from whoever sensed the task in hand replaces it, for better or worse. */
static void listen_to(decision *d, hearsay *best, const task *post, crowd_agent_id sender,
                      uint32_t bond)
{
    const thought *t = d->thought;
    if (!post || !post->origin || post->origin == t->id || is_stale(t, post) || is_shunned(t, post))
        return;
    task heard = *post;
    heard.bond = bond;
    heard.hops = (uint16_t)min_u(heard.hops + 1U, UINT16_MAX);
    if (heard.origin == d->in_hand.origin) {
        if (heard.sensed_at < d->in_hand.sensed_at)
            return;
        heard.bond =
            worth_of(d, &heard) >
                    heard.priority * worth_of(d, &(task){.priority = 1, .bond = d->in_hand.bond})
                ? bond
                : d->in_hand.bond;
        take(d, heard, heard.sensed_at > d->in_hand.sensed_at ? sender : d->informant);
    } else if (worth_of(d, &heard) > worth_of(d, &best->task)) {
        *best = (hearsay){heard, sender};
    }
}

static void listen(decision *d)
{
    thought *t = d->thought;
    const world *w = t->world;
    const search *s = d->search;
    const crowd_agent_id *senders = senders_of(w, t->slot);
    hearsay best = {0};
    for (uint32_t i = 0; i < s->model.bonds * s->model.agents_per_bond; i++)
        if (senders[i] && roll_share(&t->dice) >= s->model.message_loss)
            listen_to(d, &best, post_heard(w, t->slot, senders[i]), senders[i],
                      1 + i / s->model.agents_per_bond);
    uint32_t slot;
    for (roster_walk walk = roster_near(&s->seekers, flat(t->position), s->model.share_within);
         s->model.share_within > 0 && next_on_roster(&walk, &slot);)
        if (slot != t->slot &&
            is_within(t->position, w->agents.position[slot], s->model.share_within))
            listen_to(d, &best, &seeking_of(w, slot)->quest.posted, w->agents.id[slot], 0);
    if (worth_of(d, &best.task) > worth_of(d, &d->in_hand))
        take(d, best.task, best.sender);
}

static void shun(const thought *t, vec3 place, uint32_t born_before)
{
    quest *q = quest_of(t);
    q->shunned[q->shunned_count++ % PLACES_SHUNNED] = (shunned_place){place, born_before};
}

static bool has_no_route(const thought *t)
{
    const kept_intent *in = &t->world->mind->intent[t->slot];
    return (in->flags & INTENT_HAS_FAILED) && is_within(in->focus, quest_of(t)->current.position,
                                                        search_of(t->world)->model.same_place);
}

/* It has got there and found nobody, or cannot get there, or has waited too long for the others. */
static bool has_come_to_nothing(const thought *t)
{
    const search *s = search_of(t->world);
    quest *q = quest_of(t);
    bool has_waited =
        q->aimed_at && t->world->tick - q->aimed_since > ticks_in(s->model.give_up_after);
    if (s->model.give_up_after > 0 && (has_waited || has_no_route(t))) {
        shun(t, q->current.position, t->tick + ticks_in(s->model.shun_for));
        return true;
    }
    if (s->model.finding == FIND_BY_AIMING ||
        !is_within(t->position, q->current.position, s->model.reach) ||
        roster_nearest(t->world, &s->targets, q->current.position, s->model.same_place) != NO_SLOT)
        return false;
    if (q->current.sense == CROWD_SENSE_SCENT)
        q->scent_after = q->current.born_at + 1;
    else
        shun(t, q->current.position, t->tick + 1);
    return true;
}

static void make_up_task(decision *d)
{
    thought *t = d->thought;
    vec2 place = clamp_to_world(roll_point_near(
        &t->dice, flat(t->position), (range){0, attention_of(t->world, t->slot)->view_range}));
    vec3 there = at_height(place, t->position.z);
    space_roll_anywhere(t->world, there.z, &t->dice, &there);
    float priority = roll_share(&t->dice) * nearness_of(t, CROWD_SENSE_SIGHT, there);
    take(d, (task){t->id, there, priority, t->tick, t->tick}, 0);
    quest_of(t)->false_task_at = t->tick + ticks_in(d->search->model.false_task_every);
}

static void let_trust_drift(const thought *t)
{
    const search *s = search_of(t->world);
    float seconds = seconds_since_thought(t);
    float *trust = trust_of(t->world, t->slot), left = decay(s->model.trust_drift * seconds);
    for (uint32_t bond = 0; s->model.trust_drift > 0 && bond < s->model.bonds; bond++)
        trust[bond] = 1 + (trust[bond] - 1) * left;
}

/* As in the thesis, trust moves a seeker but does not silence it. Otherwise one trusted liar would
 * stop every true task from being passed on. */
static task worth_posting(const decision *d)
{
    const search_settings *model = &d->search->model;
    task own = d->again.priority > d->elsewhere.priority ? d->again : d->elsewhere;
    if (model->acceptance != ACCEPT_GREEDY && own.priority < model->threshold)
        own = (task){0};
    bool has_gone_far_enough = model->max_hops && d->in_hand.hops >= model->max_hops;
    return has_gone_far_enough || (d->in_hand.hops && own.priority > d->in_hand.priority)
               ? own
               : d->in_hand;
}

/* Enough of those whom it listens to are bound for the same place, and are nearer to it. */
static bool is_left_to_others(const decision *d)
{
    const thought *t = d->thought;
    const search_settings *model = &d->search->model;
    const crowd_agent_id *senders = senders_of(t->world, t->slot);
    float own = distance_in_space(t->position, d->in_hand.position);
    uint32_t nearer = 0;
    for (uint32_t i = 0; i < model->agents_per_bond; i++) {
        const task *post = senders[i] ? post_heard(t->world, t->slot, senders[i]) : NULL;
        nearer += post && post->origin &&
                  is_within(post->position, d->in_hand.position, model->same_place) &&
                  is_within(t->world->agents.position[agents_slot(&t->world->agents, senders[i])],
                            post->position, own - model->same_place);
    }
    return own > model->same_place && nearer >= max_u(model->spread, model->seekers_to_find);
}

void tasks_choose(thought *t)
{
    const search *s = search_of(t->world);
    const quest *q = quest_of(t);
    decision d = {t, s, q->current, seeking_of(t->world, t->slot)->informant};
    let_trust_drift(t);
    if (t->world->tick < q->rests_until)
        return;
    if (d.in_hand.origin && (is_stale(t, &d.in_hand) || has_come_to_nothing(t)))
        take(&d, (task){0}, 0);
    sense_all(&d);
    accept_own(&d);
    listen(&d);
    if (s->model.spread && d.in_hand.origin && is_left_to_others(&d))
        take(&d, (task){0}, 0);
    if (seeking_of(t->world, t->slot)->faulty && t->tick >= q->false_task_at)
        make_up_task(&d);
    task_set(t->world, t->slot, d.in_hand, d.informant);
    quest_of(t)->to_post = worth_posting(&d);
}
