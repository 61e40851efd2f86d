/* The stimuli that the model names and the host raises. */
#include "mind/mind.h"

bool raised_read(world *w, const json *table)
{
    mind *m = w->mind;
    raised_stimuli *all = &m->stimuli.raised;
    error *e = error_of(w);
    all->first_percept = m->percept_names.count;
    if (!json_is_table(e, table, min_u(MAX_RAISED_KINDS, MAX_PERCEPTS - all->first_percept)))
        return !failed(e);
    JSON_EACH (entry, table) {
        if (entry->type == JSON_NULL)
            continue;
        if (name_number(&m->percept_names, entry->key) != NOT_FOUND)
            return json_fail(e, entry, "\"%s\" is already a built-in stimulus", entry->key);
        uint32_t kind = name_intern(&all->names, &w->memory, entry->key);
        if (name_intern(&m->percept_names, &w->memory, entry->key) == NOT_FOUND ||
            !json_has_only(e, entry, NAMES("reach", "duration")))
            return false;
        all->kinds[kind].reach =
            json_float(e, json_need(e, entry, "reach"), 0, FARTHEST_STIMULUS, 0);
        all->kinds[kind].duration =
            json_float(e, json_get(entry, "duration"), 0, LONGEST_STIMULUS, 0);
    }
    return !failed(e);
}

crowd_stimulus_def raised_default_def(void)
{
    return (crowd_stimulus_def){.size = sizeof(crowd_stimulus_def),
                                .reach = CROWD_AUTO,
                                .duration = CROWD_AUTO,
                                .strength = 1};
}

bool raised_check(const world *w, const crowd_stimulus_def *def)
{
    error *e = error_of(w);
    return check_choice(e, "stimulus", def->stimulus, names_of(&w->mind->stimuli.raised.names)) &&
           check_point(e, "position", def->position) &&
           check_number(e, "strength", def->strength, 0, 1) &&
           (def->reach == CROWD_AUTO ||
            check_number(e, "reach", def->reach, 0, FARTHEST_STIMULUS)) &&
           (def->duration == CROWD_AUTO ||
            check_number(e, "duration", def->duration, 0, LONGEST_STIMULUS));
}

bool raised_add(world *w, const crowd_stimulus_def *def)
{
    raised_stimuli *all = &w->mind->stimuli.raised;
    if (!raised_check(w, def))
        return false;
    if (all->count == MAX_RAISED)
        return fail(error_of(w), CROWD_ERROR_FULL, "%d stimuli are going on already", MAX_RAISED);
    float seconds =
        def->duration == CROWD_AUTO ? all->kinds[def->stimulus].duration : def->duration;
    /* However brief it is, everyone has a thought while it lasts. */
    all->items[all->count++] =
        (stimulus){.place = def->position,
                   .strength = def->strength,
                   .reach = def->reach == CROWD_AUTO ? all->kinds[def->stimulus].reach : def->reach,
                   .born_at = w->tick,
                   .ends_at = w->tick + max_u(ticks_in(seconds), w->mind->thought_ticks + 1),
                   .kind = (uint8_t)def->stimulus};
    mind_rouse_near(w, def->position, all->items[all->count - 1].reach);
    return true;
}

static float falloff_of(const thought *t, const stimulus *given)
{
    float distance = distance_in_space(t->position, given->place);
    return distance < given->reach ? 1 - distance / given->reach : 0;
}

void raised_perceive(thought *t, percepts *s)
{
    const raised_stimuli *all = &t->world->mind->stimuli.raised;
    for (const stimulus *each = all->items; each < all->items + all->count; each++) {
        uint32_t percept = all->first_percept + each->kind;
        float falloff = falloff_of(t, each);
        if (falloff * each->strength > 0)
            add_percept(&t->sensed, percept);
        if (!s || each->strength == 0)
            continue;
        perceive(s, percept, falloff * seconds_since_thought(t), each->strength);
        sense(s, percept, falloff * each->strength, (danger){flat(each->place), each->reach / 4});
    }
}

bool find_raised(thought *t, const node *n, target *found)
{
    (void)n;
    const raised_stimuli *all = &t->world->mind->stimuli.raised;
    float most = 0;
    for (const stimulus *each = all->items; each < all->items + all->count; each++) {
        if (falloff_of(t, each) * each->strength > most) {
            most = falloff_of(t, each) * each->strength;
            target_at_point(t, each->place, found);
        }
    }
    return most > 0;
}

bool raised_are_sound(const world *w)
{
    const raised_stimuli *all = &w->mind->stimuli.raised;
    for (const stimulus *each = all->items; each < all->items + all->count; each++)
        if (!raised_check(w, &(crowd_stimulus_def){0, each->kind, each->place, each->reach, 0,
                                                   each->strength}))
            return false;
    return true;
}
