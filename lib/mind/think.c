/* Running the thoughts that are due: gather, ask, apply. They go in waves, so that the memory they
 * pass through stays in the cache and does not grow with the crowd. */
#include "mind/mind.h"

enum { LEAST_WAVE = 128, MOST_WAVE = 1024, AGENTS_PER_THOUGHT = 1024, THOUGHTS_PER_TASK = 16 };

/* Larger waves keep more threads busy, and a larger crowd can spare the memory. */
static uint32_t wave_size(uint32_t agent_count)
{
    return min_u(max_u(agent_count / AGENTS_PER_THOUGHT, LEAST_WAVE), MOST_WAVE);
}

bool thought_pool_build(thought_pool *pool, world *w, uint32_t max_agents, const ray_queue *sight)
{
    uint64_t waiting = sight->callback ? (uint64_t)sight->budget * sight->timeout_ticks : 0;
    /* Sharing lets more wait than there are queries; any beyond this are put off a tick. */
    waiting = waiting < max_agents ? waiting : max_agents;
    uint32_t capacity = min_u(wave_size(max_agents) + (uint32_t)waiting, max_agents);
    size_t each = MAX_KEY_GLIMPSES + 2 * (size_t)w->mind->sample_size, words = w->mind->note_words;
    *pool = (thought_pool){new_arena(w), NULL, capacity, 0};
    pool->items = ARENA_NEW(&pool->memory, thought, capacity);
    glimpse *glimpses = arena_get(&pool->memory, capacity, each * sizeof *glimpses);
    inquiry *inquiries =
        arena_get(&pool->memory, sight->callback ? capacity : 0, each * sizeof *inquiries);
    uint64_t *notes = arena_get(&pool->memory, capacity, words * sizeof *notes);
    size_t most_events = EVENTS_BESIDE_TREE + trees_most_events(w);
    thought_event *raised = arena_get(&pool->memory, capacity, most_events * sizeof *raised);
    if (!pool->items || !glimpses || !inquiries || !notes || !raised) {
        arena_release(&pool->memory);
        return false;
    }
    for (uint32_t i = 0; i < capacity; i++)
        pool->items[i] = (thought){.world = w,
                                   .glimpses = glimpses + i * each,
                                   .inquiries = sight->callback ? inquiries + i * each : NULL,
                                   .pack_notes = notes + i * words,
                                   .events = raised + i * most_events};
    return true;
}

void mind_drop_open_thoughts(world *w)
{
    belief *beliefs = w->mind->belief;
    for (uint32_t slot = 0; beliefs && slot < w->agents.count; slot++) {
        if (beliefs[slot].is_waiting)
            agents_wake(&w->agents, slot);
        beliefs[slot].is_waiting = false;
    }
    w->mind->thoughts.open_count = 0;
}

uint32_t mind_next_turn(const world *w, uint32_t slot, uint32_t tick)
{
    uint32_t period = w->mind->thought_ticks << w->agents.detail[slot];
    return tick + period - (tick + index_of(w->agents.id[slot])) % period;
}

void mind_rouse_near(world *w, vec3 place, float reach)
{
    agents *a = &w->agents;
    for (uint32_t slot = 0; (slot = next_flagged(a->detail, slot, a->count, UINT8_MAX)) < a->count;
         slot++)
        if (is_within(a->position[slot], place, reach) && has_part(w, slot, PART_ATTENTION))
            agents_wake(a, slot);
}

/* Those due to think lie far apart in every column, and would wait for each of them in turn. */
static void list_fetches(fetches *list, const columns *all, uint32_t flag)
{
    list->count = 0;
    list->has_rows = flag == READ_IN_GATHER; /* by applying, they are in the cache */
    for (const column *c = all->items; c < all->items + all->count; c++) {
        uint32_t size = c->field.size;
        if (!(c->field.flags & flag) || !c->data || !size || list->count + 2 > MAX_FETCHES)
            continue;
        list->items[list->count++] = (fetch){c->data, size};
        if (size > 16) /* and so often in two lines */
            list->items[list->count++] = (fetch){c->data + size - 1, size};
    }
}

static void prefetch_row(const parts *p, uint32_t slot)
{
    enum { LINE = 64, MOST = 8 * LINE };
    size_t size = p->held[slot] ? row_size_of(p, p->held[slot]) + LINE - 1 : 0;
    for (size_t at = 0; at < size && at < MOST; at += LINE)
        prefetch(row_of(p, slot) + at);
}

static void for_each_thought(thought *first, thought *end, const fetches *list,
                             void (*visit)(thought *))
{
    enum { AHEAD = 2 };
    for (thought *t = first; t < end; t++) {
        size_t soon = end - t > AHEAD ? t[AHEAD].slot : NO_SLOT;
        for (const fetch *f = list->items; soon != NO_SLOT && f < list->items + list->count; f++)
            prefetch(f->data + soon * f->size);
        if (list->has_rows && end - t > 1 && t[1].slot != NO_SLOT)
            prefetch_row(&t->world->parts, t[1].slot);
        if (t->slot != NO_SLOT)
            visit(t);
    }
}

static void gather(thought *t)
{
    const world *w = t->world;
    uint32_t slot = t->slot;
    w->mind->steady_while[slot] = 0;
    t->id = w->agents.id[slot];
    t->tick = w->tick;
    t->position = w->agents.position[slot];
    t->dice = dice_now(w, t->id, DICE_THOUGHT);
    t->character = character_of(w, slot);
    t->view_range = attention_of(w, slot)->view_range;
    if (w->agents.may_be_injured)
        t->view_range *= 1 - w->people.gas.blinds * grip_of_gas(w, slot);
    t->sensed = (percept_set){{0}};
    t->facts = t->glimpse_count = t->place_count = t->event_count = 0;
    t->heard_until = w->mind->stimuli.heard.count;
    t->seen_until = w->mind->stimuli.seen.count;
    t->crowd = t->group = (sample){0};
    const role *r = role_of(w, slot);
    t->is_attentive = has_part(w, slot, PART_ATTENTION);
    t->has_attended =
        r->has_emotions || r->is_watchful || w->mind->trees[w->mind->tree[slot]].sight;
    if (t->has_attended)
        attend(t);
}

static void gather_span(void *thoughts, uint32_t begin, uint32_t end)
{
    thought *wave = thoughts;
    for_each_thought(wave + begin, wave + end, &wave->world->mind->gather_fetches, gather);
}

static void remember_look(thought *t)
{
    mind *m = t->world->mind;
    sample s = t->crowd;
    bool is_blind = s.count && !s.answered;
    if (m->belief)
        m->belief[t->slot].blind_ticks = is_blind ? t->tick - looked_at(m, t->slot) : 0;
    if (!is_blind && t->is_attentive)
        attention_of(t->world, t->slot)->in_sight =
            s.answered ? s.population * (float)s.seen / (float)s.answered : 0;
    m->thought_at[t->slot] = t->tick;
}

static void apply(thought *t)
{
    world *w = t->world;
    sight_settle(t);
    if (!t->is_ready)
        return;
    t->position = w->agents.position[t->slot];
    if (role_of(w, t->slot)->has_emotions) {
        appraise(t);
    } else if (t->is_attentive) {
        perceive_surroundings(t, NULL);
    }
    remember_look(t);
    uint32_t *next = &w->agents.next_thought[t->slot];
    *next = min_u(*next, mind_next_turn(w, t->slot, t->tick));
    uint8_t *demeanour = &w->mind->demeanour[t->slot];
    *demeanour = (uint8_t)((*demeanour & ~IS_WATCHING) | (t->crowd.first ? IS_WATCHING : 0));
    decide(t);
    show_activity(w, t->slot);
    runners_count_in(t);
}

static void apply_span(void *thoughts, uint32_t begin, uint32_t end)
{
    thought *wave = thoughts;
    for_each_thought(wave + begin, wave + end, &wave->world->mind->apply_fetches, apply);
}

static void conclude(thought *t)
{
    world *w = t->world;
    for (uint32_t i = 0; i < t->event_count; i++) {
        const thought_event *e = &t->events[i];
        events_emit(w, t->slot,
                    (crowd_event){e->kind, e->value, .other = e->other, .target = e->target,
                                  .amount = e->amount});
    }
    if (w->space->zoned[1])
        untenable_conclude(t);
    EACH_PACK_OF (link, t)
        if (link->pack->conclude)
            link->pack->conclude(t);
}

/* Concludes those from `first` that had their answers, and keeps the rest open. */
static void finish(world *w, uint32_t first, uint32_t count)
{
    thought_pool *pool = &w->mind->thoughts;
    pool->open_count = first;
    for (thought *t = pool->items + first; t < pool->items + first + count; t++) {
        if (t->slot == NO_SLOT)
            continue;
        if (w->mind->belief)
            w->mind->belief[t->slot].is_waiting = !t->is_ready;
        if (t->is_ready) {
            conclude(t);
            continue;
        }
        thought spare = pool->items[pool->open_count];
        pool->items[pool->open_count++] = *t;
        *t = spare;
    }
}

static void finish_those_waiting(world *w)
{
    thought_pool *pool = &w->mind->thoughts;
    for (thought *t = pool->items; t < pool->items + pool->open_count; t++)
        t->slot = agents_slot(&w->agents, t->id);
    jobs_run(&w->handle->jobs, apply_span, pool->items, pool->open_count, THOUGHTS_PER_TASK);
    finish(w, 0, pool->open_count);
}

static bool has_mind(const agents *a, uint32_t slot)
{
    return a->role[slot] != CROWD_ROLE_EXTERNAL && a->health[slot] != CROWD_HEALTH_DEAD;
}

/* A bit for each of up to 32. With a table rather than a shift, it vectorises. */
static uint32_t due_among(const uint32_t *next_thought, uint32_t count, uint32_t tick)
{
#define FOUR_BITS(from) 1U << (from), 2U << (from), 4U << (from), 8U << (from)
    static const uint32_t bits[] = {FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
                                    FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28)};
    uint32_t due = 0;
    for (uint32_t i = 0; i < count; i++)
        due |= bits[i] & (0U - (next_thought[i] <= tick));
    return due;
}

static uint32_t list_due(const uint32_t *next_thought, uint32_t tick, uint32_t *slot, uint32_t end,
                         uint32_t *due, uint32_t room)
{
    enum { BLOCK = 32 };
    uint32_t count = 0;
    for (; *slot < end; *slot += BLOCK) {
        for (uint32_t left = due_among(next_thought + *slot, min_u(end - *slot, BLOCK), tick); left;
             left &= left - 1) {
            due[count++] = *slot + lowest_bit(left);
            if (count == room) {
                *slot += lowest_bit(left) + 1;
                return count;
            }
        }
    }
    *slot = end;
    return count;
}

/* One who has been woken is due before its turn. */
static bool is_steady(const world *w, uint32_t slot)
{
    return w->mind->steady_while[slot] == w->agents.travel[slot] + 1 &&
           w->agents.next_thought[slot] == w->tick && !w->mind->thinks_when_steady;
}

/* Takes up the due agents from `*slot` to `end`, as many as there is room for. The steady take up
 * room too, so that sparing their thoughts moves nobody else's to another wave. */
static uint32_t open_wave(world *w, uint32_t *slot, uint32_t end, thought *wave, uint32_t room)
{
    agents *a = &w->agents;
    mind *m = w->mind;
    uint32_t due[MOST_WAVE], count = 0;
    uint32_t due_count = list_due(a->next_thought, w->tick, slot, end, due, room);
    for (const uint32_t *each = due; each < due + due_count; each++) {
        if (is_steady(w, *each)) {
            m->thought_at[*each] = w->tick;
            a->next_thought[*each] = mind_next_turn(w, *each, w->tick);
        } else if (!m->belief || !m->belief[*each].is_waiting) {
            a->next_thought[*each] = NEVER;
            if (has_mind(a, *each))
                wave[count++].slot = *each;
        }
    }
    return count;
}

static void open_next_wave(world *w)
{
    thought_pool *pool = &w->mind->thoughts;
    struct thought_sweep *s = &w->mind->sweep;
    uint32_t all = w->agents.count, first = (s->start + s->passed) % all, slot = first;
    uint32_t room = min_u(wave_size(all), pool->capacity - pool->open_count);
    s->count = open_wave(w, &slot, first < s->start ? s->start : all,
                         pool->items + pool->open_count, room);
    s->slots = slot - first;
    s->done = 0;
}

/* Gathering is the first half of a wave, and applying the second. */
static void work_on_wave(world *w, float share)
{
    thought_pool *pool = &w->mind->thoughts;
    struct thought_sweep *s = &w->mind->sweep;
    bool is_gathering = s->done < s->count;
    uint32_t half = is_gathering ? 0 : s->count, from = s->done - half;
    uint32_t wanted = (uint32_t)(clamp_f(share, 0, 1) * 2 * (float)s->count);
    uint32_t to = min_u(max_u(wanted, s->done + THOUGHTS_PER_TASK) - half, s->count);
    thought *wave = pool->items + pool->open_count;
    jobs_run(&w->handle->jobs, is_gathering ? gather_span : apply_span, wave + from, to - from,
             THOUGHTS_PER_TASK);
    s->done = half + to;
    if (s->done == s->count && w->space->host.sight.callback)
        sight_ask(w, wave, s->count,
                  (w->agents.count - s->passed - s->slots) / w->mind->thought_ticks);
    if (s->done < 2 * s->count)
        return;
    finish(w, pool->open_count, s->count);
    s->passed += s->slots;
    s->slots = 0;
}

float mind_think(world *w, range share)
{
    const thought_pool *pool = &w->mind->thoughts;
    struct thought_sweep *s = &w->mind->sweep;
    float all = (float)w->agents.count;
    while (s->slots || (s->passed < w->agents.count && pool->open_count < pool->capacity)) {
        if (!s->slots)
            open_next_wave(w);
        float of_wave = (float)s->done / (float)max_u(2 * s->count, 1);
        float done = ((float)s->passed + of_wave * (float)s->slots) / all;
        if (done >= share.high && done < 1)
            return done;
        work_on_wave(w, (share.high * all - (float)s->passed) / (float)s->slots);
    }
    return 1;
}

void mind_prepare(world *w)
{
    rays_begin_tick(&w->space->host.sight, w);
    list_fetches(&w->mind->gather_fetches, &w->columns, READ_IN_GATHER);
    list_fetches(&w->mind->apply_fetches, &w->columns, READ_IN_APPLY);
    attention_list_groups(w);
    w->space->grid.spare_taken = 0;
    stimuli_drop_ended(w);
    runners_list(w);
    criers_list(w);
    EACH_PACK (link, w->mind)
        if (link->pack->prepare)
            link->pack->prepare(w);
    stimuli_index(w);
    /* Waiting thoughts may fill the pool, so then each tick starts somewhere new. */
    uint32_t count = w->agents.count;
    uint32_t start =
        w->mind->thoughts.open_count && count ? (uint32_t)(scramble(w->tick) % count) : 0;
    w->mind->sweep = (struct thought_sweep){start};
    finish_those_waiting(w);
}
