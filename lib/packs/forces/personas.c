/* Kinds of people, as data: each is a tree, and ranges for what a def leaves open. */
#include "packs/forces/forces.h"

static void read_persona(world *w, const json *entry, persona *p)
{
    const range open = {CROWD_AUTO, CROWD_AUTO};
    error *e = error_of(w);
    if (!json_has_only(
            e, entry,
            NAMES("tree", "hostility", "arousal", "resolve", "temperament", "speed", "armed")))
        return;
    p->tree = keep_text(w, json_string(e, json_get(entry, "tree"), NULL));
    p->hostility = json_range(e, json_get(entry, "hostility"), 0, 1, open);
    p->arousal = json_range(e, json_get(entry, "arousal"), 0, 100, open);
    p->resolve = json_range(e, json_get(entry, "resolve"), 0, 100, open);
    p->temperament = json_range(e, json_get(entry, "temperament"), 0, 100, open);
    p->speed = json_range(e, json_get(entry, "speed"), 0, 15, open);
    p->armed = json_float(e, json_get(entry, "armed"), 0, 1, 0);
}

void personas_read(world *w, const json *table, forces_settings *to)
{
    error *e = error_of(w);
    if (!json_is_table(e, table, MAX_PERSONAS))
        return;
    to->personas = ARENA_NEW(&w->memory, persona, table->count + 1);
    name_intern(&to->persona_names, &w->memory, "none");
    JSON_EACH (entry, table) {
        uint32_t number = entry->type == JSON_NULL
                              ? NOT_FOUND
                              : name_intern(&to->persona_names, &w->memory, entry->key);
        if (number == 0)
            json_error(e, entry, "\"none\" means no persona; give this one another name");
        if (number != NOT_FOUND && !failed(e))
            read_persona(w, entry, &to->personas[number]);
    }
}

static void draw_if_open(float *value, range between, dice *d)
{
    float drawn = min_f(roll_in(d, between), between.high);
    *value = *value == CROWD_AUTO ? drawn : *value;
}

/* A def has no id yet, so the place tells one person from the next. */
void persona_apply(const world *w, crowd_agent_def *def)
{
    const forces_settings *model = &forces_of(w)->model;
    if (!def->persona || def->persona >= model->persona_names.count)
        return;
    const persona *p = &model->personas[def->persona];
    uint32_t place[2];
    memcpy(place, &def->position, sizeof place);
    dice d = dice_now(w, (uint64_t)place[0] << 32 | place[1], DICE_PERSONA);
    def->tree = def->tree ? def->tree : p->tree;
    draw_if_open(&def->hostility, p->hostility, &d);
    draw_if_open(&def->arousal, p->arousal, &d);
    draw_if_open(&def->resolve, p->resolve, &d);
    draw_if_open(&def->speed, p->speed, &d);
    if (def->temperament.x == CROWD_AUTO && def->temperament.y == CROWD_AUTO)
        def->temperament = (vec2){p->temperament.low, p->temperament.high};
    def->armed = max_u(def->armed, roll_share(&d) < p->armed);
}
