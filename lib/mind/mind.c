/* Building the mind from the model. */
#include "mind/mind.h"

#include "base/settings.h"

static void read_company(section s, mind *m)
{
    NUMBER(m->company, spread, 0.1F, 100);
    NUMBER(m->company, slack, 0, 100);
    NUMBER(m->company, pace_per_metre, 0, 10);
    NUMBER(m->company, lean_per_metre, 0, 10);
    NUMBER(m->company, most_lean, 0, 2);
    NUMBER(m->company, most_abreast, 0, 32);
    NUMBER(m->company, elbow_room, 0, 10);
    NUMBER(m->company, file_density, 0, 100);
    NUMBER(m->company, wait_beyond, 1, 1000);
    close_section(&s);
}

static void read_flight(section s, mind *m)
{
    NUMBER(m->flight, look_ahead, 0, 100);
    NUMBER(m->flight, turn_cost, 0, 100);
    NUMBER(m->flight, weapon_cost, 0, 100);
    NUMBER(m->flight, exit_pull, 0, 1);
    NUMBER(m->flight, clear_of_smoke, 1, 100);
    close_section(&s);
}

static void read_milling(section s, mind *m)
{
    NUMBER(m->milling, depth, 0, 1);
    close_section(&s);
}

static bool read_settings(world *w, const json *model)
{
    mind *m = w->mind;
    error *e = error_of(w);
    const json *settings = json_need(e, model, "mind");
    if (!json_has_only(e, settings,
                       NAMES("interval", "retry", "attention", "weigh_everyone", "company",
                             "flight", "milling")))
        return false;
    m->thought_ticks = ticks_in(json_float(e, json_need(e, settings, "interval"), 0.05F, 60, 1));
    m->retry_ticks = ticks_in(json_float(e, json_need(e, settings, "retry"), 0.05F, 1e6F, 1));
    m->sample_size = json_whole(e, json_need(e, settings, "attention"), 1, MAX_SAMPLE, 1);
    m->weighs_everyone = json_flag(e, json_get(settings, "weigh_everyone"), false);
    read_company(section_of(e, json_need(e, settings, "company")), m);
    read_flight(section_of(e, json_need(e, settings, "flight")), m);
    read_milling(section_of(e, json_need(e, settings, "milling")), m);
    return !failed(e);
}

static bool name_percepts(world *w, const char *const *names)
{
    for (; names && *names; names++)
        if (name_intern(&w->mind->percept_names, &w->memory, *names) == NOT_FOUND)
            return false;
    return true;
}

void mind_add_outcome(world *w, outcome added)
{
    mind *m = w->mind;
    uint32_t count = m->outcome_names.count;
    outcome *all = added.name
                       ? arena_grow(&w->memory, m->outcomes, count, &m->outcome_room, sizeof added)
                       : NULL;
    if (!all)
        return;
    m->outcomes = all;
    uint32_t number = name_intern(&m->outcome_names, &w->memory, added.name);
    if (number != NOT_FOUND)
        all[number] = added;
}

static void hear_event(world *w, uint32_t slot, const crowd_event *event)
{
    clip_follow_event(w, slot, event);
    EACH_PACK (link, w->mind)
        if (link->pack->witness)
            link->pack->witness(w, slot, event);
}

static bool link_pack(world *w, const json *model, const pack *p, uint32_t room)
{
    mind *m = w->mind;
    pack_link *link = &m->packs[p->number];
    *link = (pack_link){p, NULL, m->percept_names.count, m->note_words, .room = room};
    const pack_link **last = &m->first_pack;
    while (*last)
        last = &m->packs[(*last)->pack->number].next;
    *last = link;
    m->note_words += (p->notes_size + 7) / 8;
    for (const outcome *o = p->outcomes; o && o->name; o++)
        mind_add_outcome(w, *o);
    link->state = arena_get(&w->memory, 1, p->state_size);
    for (const field *f = p->fields; f && f->name && !failed(error_of(w)); f++)
        world_declare(w, link->state, f, 1);
    parts_declare(w, p->parts);
    if (p->create && !failed(error_of(w)))
        p->create(w, json_get(model, p->name), link->room);
    return !failed(error_of(w)) && name_percepts(w, p->percepts);
}

static const field *field_named(const world *w, const char *name)
{
    for (const column *c = w->columns.items; c < w->columns.items + w->columns.count; c++)
        if (c->field.type && same_word(c->field.name, name))
            return &c->field;
    return NULL;
}

static bool read_variables(world *w, const json *list)
{
    mind *m = w->mind;
    error *e = error_of(w);
    if (json_is(e, list, JSON_ARRAY) && list->count > MAX_VARIABLES)
        return json_fail(e, list, "a model has at most %d variables", MAX_VARIABLES);
    JSON_EACH (item, list) {
        if (!json_is(e, item, JSON_STRING))
            return false;
        /* A field may be younger than the model, so a variable may take the name of a later one. */
        const field *namesake = field_named(w, item->text);
        if (namesake && (namesake->number <= CROWD_FIELD_DETAIL ||
                         name_number(&m->variable_names, item->text) != NOT_FOUND))
            return json_fail(e, item, "\"%s\" is already the name of a field", item->text);
        uint32_t number = name_intern(&m->variable_names, &w->memory, item->text);
        if (number == NOT_FOUND)
            return false;
        field variable = {CROWD_FIELD_VARIABLE + number,
                          CROWD_TYPE_F32,
                          WRITABLE | NOT_IN_CROWD,
                          .low = -1e30F,
                          .high = 1e30F,
                          .name = m->variable_names.names[number],
                          .size = sizeof(float)};
        if (!world_declare(w, &m->variables[number], &variable, 1))
            return false;
    }
    return !failed(e);
}

static bool declare_model_sized_columns(world *w)
{
    mind *m = w->mind;
    uint32_t weapon_count = w->weapons.capacity;
    m->timers_at = parts_extend(w, PART_TREE_MEMORY,
                                (field){.number = MIND_PRIVATE + 16,
                                        .name = "timers",
                                        .size = m->timer_count * (uint32_t)sizeof(uint32_t)});
    m->fired_rules_at = parts_extend(
        w, PART_MOOD,
        (field){.number = MIND_PRIVATE + 17, .name = "fired_rules", .size = rule_bytes(m)});
    m->weapons_known_at = parts_extend(w, PART_ATTENTION,
                                       (field){.number = MIND_PRIVATE + 20,
                                               .flags = BY_WEAPON,
                                               .name = "weapons_known",
                                               .size = nibble_bytes(weapon_count)});
    return !failed(error_of(w));
}

/* Last, so that the activities of a stored model keep their numbers. */
static bool name_carrying(world *w)
{
    w->mind->carrying =
        (uint8_t)read_activity(w, &(json){.type = JSON_STRING, .text = "carrying"}, 0);
    return !failed(error_of(w));
}

bool mind_create(world *w, const json *model, const outcome *outcomes, const crowd_world_def *def)
{
    static const field fields[] = {MIND_COLUMNS(COLUMN_FIELD)};
    static const char *const core_percepts[CORE_PERCEPTS + 1] = {
        "someone_calm", "someone_angry", "someone_fear", "someone_panic",
        "group_calm",   "group_angry",   "group_fear",   "group_panic",
        "panic_onset",  "time",          "runners",      "own_pain",
        "own_injury",   "own_dose",      "own_squeeze",  "cry"};
    mind *m = w->mind = ARENA_NEW(&w->memory, mind, 1);
    if (!m)
        return false;
    m->thoughts.memory = new_arena(w);
    w->events.listener = hear_event;
    sampling_prepare(m);
    if (!world_declare(w, m, fields, COUNT_OF(fields)) || !read_settings(w, model) ||
        !name_percepts(w, core_percepts) ||
        name_intern(&m->activity_names, &w->memory, "idle") == NOT_FOUND ||
        !urgencies_read(w, json_get(model, "urgencies")))
        return false;
    for (; outcomes->name; outcomes++)
        mind_add_outcome(w, *outcomes);
    for (const pack *const *p = built_packs; *p; p++)
        if (!link_pack(w, model, *p, room_for_pack(def, *p)))
            return false;
    return read_variables(w, json_get(model, "variables")) &&
           feelings_read(w, json_need(error_of(w), model, "feelings")) &&
           raised_read(w, json_get(model, "stimuli")) && rules_read(w, json_get(model, "rules")) &&
           emotions_read(w, json_get(model, "transitions")) &&
           trees_read(w, json_need(error_of(w), model, "trees")) && name_carrying(w) &&
           animation_read(w, json_need(error_of(w), model, "animation"),
                          json_get(model, "clips")) &&
           declare_model_sized_columns(w);
}

uint32_t read_activity(world *w, const json *name, uint32_t otherwise)
{
    if (!json_is(error_of(w), name, JSON_STRING))
        return otherwise;
    uint32_t number = name_intern(&w->mind->activity_names, &w->memory, name->text);
    if (number < MAX_ACTIVITIES)
        return number;
    json_error(error_of(w), name, "a model has at most %d activities", MAX_ACTIVITIES);
    return otherwise;
}
