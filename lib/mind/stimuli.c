#include "mind/mind.h"

void stimuli_reserve(world *w, stimulus_ring *ring, uint32_t capacity)
{
    if (capacity > ring->capacity)
        *ring = (stimulus_ring){ARENA_NEW(&w->memory, stimulus, capacity), capacity};
}

void stimuli_reserve_lasting(world *w, uint32_t capacity)
{
    stimuli *all = &w->mind->stimuli;
    all->lasting_capacity += capacity;
    all->lasting = ARENA_NEW(&w->memory, stimulus, all->lasting_capacity);
    box_tree_reserve(&all->reaches, &w->memory, all->lasting_capacity);
}

bool stimuli_have_room(const world *w, const stimulus_ring *ring)
{
    return ring->count < ring->capacity ||
           (ring->capacity &&
            w->tick - stimulus_numbered(ring, ring->count)->born_at > w->mind->thought_ticks);
}

void stimulus_raise(world *w, stimulus_ring *ring, stimulus raised)
{
    raised.born_at = w->tick;
    *stimulus_numbered(ring, ring->count++) = raised;
}

bool stimulus_leave(world *w, stimulus left, uint32_t ticks)
{
    stimuli *all = &w->mind->stimuli;
    if (all->lasting_count == all->lasting_capacity)
        return false;
    left.born_at = w->tick;
    left.ends_at = w->tick + max_u(ticks, 1);
    all->lasting[all->lasting_count++] = left;
    return true;
}

static void drop_ended(stimulus *items, uint32_t *count, uint32_t tick)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < *count; i++)
        if (tick < items[i].ends_at)
            items[kept++] = items[i];
    *count = kept;
}

void stimuli_drop_ended(world *w)
{
    stimuli *all = &w->mind->stimuli;
    drop_ended(all->lasting, &all->lasting_count, w->tick);
    drop_ended(all->raised.items, &all->raised.count, w->tick);
}

static box reach_of(const void *lasting, uint32_t place)
{
    const stimulus *given = (const stimulus *)lasting + place;
    return box_round(flat(given->place), given->reach);
}

void stimuli_index(world *w)
{
    stimuli *all = &w->mind->stimuli;
    if (all->lasting_capacity)
        box_tree_build(&all->reaches, reach_of, all->lasting, all->lasting_count);
}

static const stimulus_hooks *hooks_for(const world *w, const stimulus *given)
{
    return &w->mind->packs[given->pack].pack->stimuli;
}

static uint32_t first_new(const stimulus_ring *ring, uint32_t taken_in)
{
    return ring->count - min_u(ring->count - taken_in, ring->count - oldest_in(ring));
}

static void look_towards_most_salient(thought *t, const stimulus_ring *ring, uint32_t taken_in,
                                      uint32_t glimpse_kind)
{
    float most = 0;
    vec3 chosen = {0};
    for (uint32_t number = first_new(ring, taken_in); number != ring->count; number++) {
        const stimulus *each = stimulus_numbered(ring, number);
        vec3 place = each->place;
        float salience = hooks_for(t->world, each)->salience(t, each, &place);
        chosen = salience > most ? place : chosen;
        most = max_f(most, salience);
    }
    if (most > 0)
        thought_notice_place(t, glimpse_kind, chosen);
}

void stimuli_notice(thought *t)
{
    const stimuli *all = &t->world->mind->stimuli;
    const attention *own = attention_of(t->world, t->slot);
    look_towards_most_salient(t, &all->heard, own->heard, GLIMPSE_HEARD);
    look_towards_most_salient(t, &all->seen, own->seen, GLIMPSE_SEEN);
}

static void take_in_until(thought *t, const stimulus_ring *ring, uint32_t *taken_in, uint32_t until,
                          percepts *s)
{
    for (uint32_t number = first_new(ring, *taken_in); (int32_t)(until - number) > 0; number++) {
        const stimulus *each = stimulus_numbered(ring, number);
        hooks_for(t->world, each)->take_in(t, each, s);
    }
    *taken_in = (int32_t)(until - *taken_in) > 0 ? until : *taken_in;
}

/* The sight line to the most salient answers for all that are seen. With no answer, they wait. */
void stimuli_take_in(thought *t, percepts *s)
{
    const stimuli *all = &t->world->mind->stimuli;
    attention *own = attention_of(t->world, t->slot);
    const glimpse *g = thought_glimpse(t, GLIMPSE_SEEN);
    take_in_until(t, &all->heard, &own->heard, t->heard_until, s);
    if (is_seen(g))
        take_in_until(t, &all->seen, &own->seen, t->seen_until, s);
    else if (!g || g->sight == CROWD_ANSWER_NO)
        own->seen = t->seen_until;
}

static const saved_member saved_stimulus[] = {
    SAVED_POINT(stimulus, 1, place), SAVED_POINT(stimulus, 2, source), SAVED(stimulus, 3, strength),
    SAVED(stimulus, 4, reach),       SAVED(stimulus, 5, born_at),      SAVED(stimulus, 6, ends_at),
    SAVED(stimulus, 7, group),       SAVED(stimulus, 8, pack),         SAVED(stimulus, 9, kind),
    SAVED(stimulus, 10, grade),      UNSAVED(stimulus, reserved),      {0},
};

/* As it lies, so a later release must keep its capacity, or move each to its new place. */
static void serialize_ring(stimulus_ring *ring, serializer *k)
{
    SERIALIZE(k, ring->count, NULL);
    k->has_failed |= ring->count && !ring->capacity;
    k->serialize(k, ROWS(ring->items, ring->count - oldest_in(ring), saved_stimulus));
}

void stimuli_serialize(world *w, serializer *k)
{
    stimuli *all = &w->mind->stimuli;
    serialize_ring(&all->heard, k);
    serialize_ring(&all->seen, k);
    SERIALIZE_LIST(k, all->lasting, all->lasting_count, all->lasting_capacity, saved_stimulus);
    SERIALIZE_LIST(k, all->raised.items, all->raised.count, MAX_RAISED, saved_stimulus);
}

static bool are_sound(const world *w, const stimulus *items, uint32_t count, bool do_last)
{
    for (uint32_t i = 0; i < count; i++) {
        const stimulus *each = &items[i];
        const pack *p = each->pack < MAX_PACKS ? w->mind->packs[each->pack].pack : NULL;
        if (!p || !p->stimuli.is_sound || !p->stimuli.is_sound(each) || !isfinite(each->reach) ||
            (do_last ? each->ends_at <= each->born_at : !p->stimuli.take_in))
            return false;
    }
    return true;
}

bool stimuli_are_sound(const world *w)
{
    const stimuli *all = &w->mind->stimuli;
    return are_sound(w, all->heard.items, all->heard.count - oldest_in(&all->heard), false) &&
           are_sound(w, all->seen.items, all->seen.count - oldest_in(&all->seen), false) &&
           are_sound(w, all->lasting, all->lasting_count, true) && raised_are_sound(w);
}
