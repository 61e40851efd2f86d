/* From percepts to feelings. Each feeling moves towards the greatest of its causes, so that no
 * number of weak ones adds up to a strong one, and then takes whatever the rules' factors add. */
#include "mind/mind.h"

/* Of the risk felt, from which a danger takes the place of the one recalled. */
#define NEARLY 0.9F

/* What the rules of one thought come to. */
typedef struct verdicts {
    float added[FEELINGS], goal[FEELINGS], least[FEELINGS];
    bool may_fall[FEELINGS];
    struct cause {
        float size;
        uint32_t rule; /* plus 1 */
    } of_rise[FEELINGS], of_any;
    struct worst {
        float risk; /* that any source of danger calls for */
        danger source;
        uint32_t rule; /* plus 1 */
    } known, guessed;  /* at first hand, and from the way that others run */
} verdicts;

static void perceive_sample(const thought *t, const sample *people, uint32_t first_percept,
                            percepts *s)
{
    if (!people->seen)
        return;
    sample_weight each = weigh_sample(t, people);
    float scale = each.people / t->view_range, onsets = 0, all = 0;
    for (uint32_t emotion = 0; emotion <= CROWD_EMOTION_NONE; emotion++)
        all += people->nearness[emotion];
    for (uint32_t emotion = 0; emotion < CROWD_EMOTION_NONE; emotion++) {
        if (people->nearness[emotion] <= 0)
            continue;
        perceive(s, first_percept + emotion, people->nearness[emotion] * scale * each.seconds, 1);
        sense(s, first_percept + emotion, people->nearness[emotion] / all, (danger){0});
    }
    if (first_percept != PERCEPT_SOMEONE || people->nearness[CROWD_EMOTION_PANIC] <= 0)
        return;
    const glimpse *first = t->glimpses + people->first;
    for (const glimpse *g = first; g < first + people->count; g++)
        onsets += g->has_just_panicked && is_seen(g) ? t->view_range - g->distance : 0;
    perceive(s, PERCEPT_PANIC_ONSET, onsets * scale, 1);
}

static void perceive_self(const thought *t, const mood *own, percepts *s)
{
    const world *w = t->world;
    float seconds = seconds_since_thought(t);
    undergo(s, PERCEPT_TIME, 1, seconds, (danger){0});
    undergo(s, PERCEPT_OWN_PAIN, own->pain / 100, seconds, (danger){0});
    if (!w->agents.may_be_injured)
        return;
    undergo(s, PERCEPT_OWN_INJURY, w->agents.injury[t->slot], seconds, (danger){0});
    undergo(s, PERCEPT_OWN_DOSE, grip_of_gas(w, t->slot), seconds, (danger){0});
}

/* One word of the set of rules that apply. */
static uint32_t rules_called_for(const mind *m, const percepts *s, uint32_t emotion, uint32_t word)
{
    uint32_t rules = 0;
    for (uint32_t first = 0; first < MAX_PERCEPTS; first += 32)
        for (uint32_t left = s->present.words[first / 32]; left; left &= left - 1)
            rules |= m->rules_by_percept[first + lowest_bit(left)].words[word];
    return rules & m->rules_by_observer[emotion].words[word];
}

static void blame(struct cause *cause, float size, uint32_t number)
{
    if (size > cause->size)
        *cause = (struct cause){size, number + 1};
}

/* This and the next return whether the rule had any bearing. */
static bool add_factors(const rule *r, uint32_t number, const struct percept *p, verdicts *v)
{
    float size = 0;
    for (int i = 0; i < FEELINGS; i++) {
        float amount = r->per_weight[i] * p->weight + r->per_strength[i] * p->strength;
        v->added[i] += amount;
        size += fabsf(amount);
        blame(&v->of_rise[i], amount, number);
    }
    blame(&v->of_any, size, number);
    return size > 0;
}

static bool draw_feelings(const rule *r, uint32_t number, const struct percept *p, verdicts *v)
{
    for (int i = 0; i < FEELINGS; i++) {
        float goal = max_f(r->towards[i], r->at_once[i]) * p->level;
        v->goal[i] = max_f(v->goal[i], goal);
        v->least[i] = max_f(v->least[i], r->at_once[i] * p->level);
        v->may_fall[i] |= r->percept == PERCEPT_TIME && r->towards[i] >= 0;
        blame(&v->of_rise[i], r->percept == PERCEPT_TIME ? 0 : goal, number);
    }
    float risk = max_f(r->towards[RISK], r->at_once[RISK]) * p->level;
    struct worst *worst = r->percept == PERCEPT_RUNNERS ? &v->guessed : &v->known;
    if (p->source.radius > 0 && risk > worst->risk)
        *worst = (struct worst){risk, p->source, number + 1};
    return p->level > 0;
}

static void apply_rules(const thought *t, const percepts *s, verdicts *v)
{
    const mind *m = t->world->mind;
    uint32_t bytes = rule_bytes(m);
    uint8_t *noted = fired_rules_of(t->world, t->slot);
    for (uint32_t word = 0; 4 * word < bytes; word++) {
        uint32_t fired = 0;
        for (uint32_t left = rules_called_for(m, s, m->emotion[t->slot], word); left;
             left &= left - 1) {
            uint32_t bit = lowest_bit(left), number = 32 * word + bit;
            const rule *r = &m->rules[number];
            fired |= (uint32_t)(r->adds && add_factors(r, number, &s->each[r->percept], v)) << bit;
            fired |= (uint32_t)(r->draws && draw_feelings(r, number, &s->each[r->percept], v))
                     << bit;
        }
        for (uint32_t byte = 4 * word; byte < min_u(4 * word + 4, bytes); byte++, fired >>= 8)
            noted[byte] = (uint8_t)fired;
    }
}

static void move_feelings(const thought *t, const verdicts *v, mood *own)
{
    const feeling_settings *model = &t->world->mind->feelings;
    float *const feelings[] = {&own->risk, &own->resolve, &own->arousal, &own->pain,
                               &own->tiredness};
    float seconds = seconds_since_thought(t);
    for (int i = 0; i < FEELINGS; i++) {
        float now = *feelings[i], gap = v->goal[i] - now;
        if (gap > 0 || (gap < 0 && v->may_fall[i]))
            now += gap * share_settled(seconds, gap > 0 ? model->rise[i] : model->fall[i]);
        /* Or it would fade for ever, through numbers that are slow to work with. */
        now = v->may_fall[i] && fabsf(v->goal[i] - now) < 0.01F ? v->goal[i] : now;
        *feelings[i] = clamp_f(max_f(now, v->least[i]) + v->added[i], 0, 100);
    }
}

static void keep_danger_in_mind(const thought *t, const verdicts *v, mood *own, float risk_before)
{
    const world *w = t->world;
    const feeling_settings *model = &w->mind->feelings;
    uint8_t *demeanour = &w->mind->demeanour[t->slot];
    bool is_guess = v->known.risk == 0 || v->known.risk < model->alarming;
    struct worst worst = is_guess ? v->guessed : v->known;
    bool is_in_danger = worst.risk > 0 && worst.risk >= model->alarming;
    if (is_in_danger || w->agents.exposed[t->slot] || (v->added[RISK] > 0 && !v->may_fall[RISK]))
        attention_of(w, t->slot)->alarmed_at = w->tick;
    bool knows_better = is_guess && !(*demeanour & GUESSES_DANGER) &&
                        (is_afraid(w, t->slot) || risk_before >= model->alarming);
    bool is_worse =
        worst.risk >= NEARLY * own->risk || (!is_guess && (*demeanour & GUESSES_DANGER));
    if (is_in_danger && (!(*demeanour & RECALLS_DANGER) || (is_worse && !knows_better))) {
        own->danger_place = to_fixed2(worst.source.place, DANGER_STEPS);
        own->danger_radius = (uint8_t)clamp_f(worst.source.radius + 0.5F, 1, UINT8_MAX);
        *demeanour = (uint8_t)((*demeanour & ~GUESSES_DANGER) | RECALLS_DANGER |
                               (is_guess ? GUESSES_DANGER : 0));
    } else if ((*demeanour & RECALLS_DANGER) &&
               w->tick - attention_of(w, t->slot)->alarmed_at >
                   ticks_in(personal(t, model->wary_for)) &&
               !is_afraid(w, t->slot)) {
        *demeanour &= (uint8_t)~RECALLS_DANGER;
    }
}

void perceive_surroundings(thought *t, percepts *s)
{
    stimuli_take_in(t, s);
    raised_perceive(t, s);
    EACH_PACK (link, t->world->mind)
        if (link->pack->perceive)
            link->pack->perceive(t, s);
}

/* A fright that has passed may yet take someone from fear to panic, and is then still the cause. */
static uint32_t rule_behind(const thought *t, const verdicts *v, uint32_t to)
{
    const mind *m = t->world->mind;
    const mood *own = mood_of(t->world, t->slot);
    uint32_t from = m->emotion[t->slot];
    if (to == CROWD_EMOTION_CALM || to == CROWD_EMOTION_ANGRY)
        return to == CROWD_EMOTION_CALM ? v->of_any.rule : v->of_rise[AROUSAL].rule;
    /* Those who know why the others run put it down to that. */
    bool is_second_hand =
        v->of_rise[RISK].rule == v->guessed.rule &&
        (m->demeanour[t->slot] & (RECALLS_DANGER | GUESSES_DANGER)) == RECALLS_DANGER;
    if (is_second_hand && v->known.rule)
        return v->known.rule;
    bool is_fresh = !is_second_hand && (v->added[RISK] > 0 || v->goal[RISK] >= NEARLY * own->risk);
    return from == CROWD_EMOTION_PANIC || (from == CROWD_EMOTION_FEAR && !is_fresh)
               ? own->emotion_rule
               : v->of_rise[RISK].rule;
}

void mind_reassure(world *w, uint32_t slot)
{
    mind *m = w->mind;
    m->demeanour[slot] &= (uint8_t)~RECALLS_DANGER;
    if (!is_afraid(w, slot))
        return;
    mood_of(w, slot)->risk = 0;
    mood_of(w, slot)->emotion_rule = 0;
    m->emotion[slot] = CROWD_EMOTION_CALM;
    events_emit(w, slot, (crowd_event){.kind = CROWD_EVENT_EMOTION, .value = CROWD_EMOTION_CALM});
}

void appraise(thought *t)
{
    world *w = t->world;
    mind *m = w->mind;
    uint32_t slot = t->slot;
    mood *own = mood_of(w, slot);
    percepts s;
    s.present = (percept_set){{0}};
    perceive_sample(t, &t->crowd, PERCEPT_SOMEONE, &s);
    perceive_sample(t, &t->group, PERCEPT_OWN_GROUP, &s);
    perceive_self(t, own, &s);
    squeeze_perceive(t, &s);
    runners_perceive(t, &s);
    perceive_surroundings(t, &s);
    t->sensed = s.present;

    verdicts v = {0};
    apply_rules(t, &s, &v);
    float risk_before = own->risk;
    move_feelings(t, &v, own);
    keep_danger_in_mind(t, &v, own, risk_before);

    uint32_t emotion = next_emotion(w, slot);
    if (emotion == m->emotion[slot])
        return;
    own->emotion_rule = (uint8_t)rule_behind(t, &v, emotion);
    if (emotion == CROWD_EMOTION_PANIC || (emotion == CROWD_EMOTION_FEAR && !is_afraid(w, slot)))
        own->stirred_at = w->tick;
    m->emotion[slot] = (uint8_t)emotion;
    thought_emit(t, (thought_event){.kind = CROWD_EVENT_EMOTION, .value = emotion});
}
