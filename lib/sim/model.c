/* Putting the model together from its layers. */
#include "base/settings.h"
#include "sim/sim.h"

#include <string.h>

extern const char model_json[];

enum { MAX_PARAMETER_SETS = 16 };

json *model_layer_from(arena *memory, const char *text, error *e)
{
    if (!text)
        return NULL;
    if (strchr(text, '{'))
        return json_parse(memory, text, "model", e);
    json name = {.type = JSON_STRING, .source = "model", .text = text};
    return json_copy(memory, &name);
}

static json *lay_over(world *w, json *model, json *layer)
{
    if (!model || !layer || !json_is(error_of(w), layer, JSON_OBJECT))
        return NULL;
    /* A tree is replaced whole: merging two nodes would make nonsense of both. */
    const json *trees = json_get(layer, "trees");
    if (json_is_table(error_of(w), trees, JSON_MAX_MERGED_KEYS)) {
        JSON_EACH (entry, trees) {
            json *old = json_get(json_get(model, "trees"), entry->key);
            if (old)
                old->type = JSON_NULL;
        }
    }
    model = json_merge(model, layer, error_of(w));
    return failed(error_of(w)) ? NULL : model;
}

static json *lay_text_over(world *w, arena *memory, json *model, const char *text)
{
    return lay_over(w, model, json_parse(memory, text, BUILT_IN_MODEL, error_of(w)));
}

/* Each pack may have its share of a set. */
static json *lay_set_over(world *w, arena *memory, json *model, const json *name)
{
    const char *names[MAX_PARAMETER_SETS] = {"default"};
    uint32_t count = 1;
    for (const pack *const *p = built_packs; *p; p++) {
        for (const parameter_set *set = (*p)->parameter_sets; set && set->name; set++) {
            if (count < MAX_PARAMETER_SETS &&
                name_find((name_list){names, count}, set->name) == NOT_FOUND)
                names[count++] = set->name;
            if (is_word_among(name, NAMES(set->name)))
                model = lay_text_over(w, memory, model, set->overrides);
        }
    }
    json_choice(error_of(w), name, "model", (name_list){names, count}, 0);
    return failed(error_of(w)) ? NULL : model;
}

static bool check_sections(world *w, const json *model)
{
    const char *keys[20 + MAX_PACKS] = {"base",   "mind",        "movement",  "roles",     "nlws",
                                        "rules",  "transitions", "urgencies", "variables", "trees",
                                        "people", "feelings",    "stimuli",   "ground",    "body",
                                        "detail", "animation",   "clips"};
    uint32_t count = 0;
    while (keys[count])
        count++;
    for (const pack *const *p = built_packs; *p; p++)
        keys[count++] = (*p)->name;
    return json_has_only(error_of(w), model, (name_list){keys, count});
}

/* Gives a snapshot's model what later releases have added. That goes last, so that the numbers of
 * trees and presets hold. An entry that users name is never mixed with a new one of that name. */
static json *bring_up_to_date(json *stored, json *defaults)
{
    name_list tables =
        NAMES("nlws", "rules", "transitions", "urgencies", "trees", "stimuli", "clips");
    for (json *part = stored ? stored->first : NULL; part && part->key; part = part->next) {
        json *usual = json_get(defaults, part->key);
        if (usual)
            json_fill(part, usual, name_find(tables, part->key) == NOT_FOUND ? JSON_MAX_DEPTH : 1);
    }
    if (stored)
        json_fill(stored, defaults, 1);
    return stored;
}

static json *lay_layer_over(world *w, arena *memory, json *model, json *layer)
{
    if (!layer)
        return model;
    bool is_name = layer->type == JSON_STRING;
    model = lay_set_over(w, memory, model, is_name ? layer : json_get(layer, "base"));
    model_move_settings(memory, layer);
    if (model_drop_contagion(layer))
        world_warn(w, "the model's \"civilians.contagion\" is ignored: everyone now catches "
                      "fear as \"feelings.running\" and the rule \"sees_runners\" say");
    return is_name ? model : lay_over(w, model, layer);
}

json *model_compose(world *w, arena *memory, const world_recipe *recipe)
{
    json *model = json_parse(memory, model_json, BUILT_IN_MODEL, error_of(w));
    for (const pack *const *p = built_packs; *p; p++)
        model = lay_text_over(w, memory, model, (*p)->model);
    for (int i = 0; i < MODEL_LAYERS; i++)
        model = lay_layer_over(w, memory, model, recipe->model_layers[i]);
    model_move_settings(memory, recipe->whole_model);
    model_drop_contagion(recipe->whole_model);
    model_keep_summing(memory, recipe->whole_model, error_of(w));
    if (model && recipe->whole_model)
        model = bring_up_to_date(recipe->whole_model, model);
    model = lay_layer_over(w, memory, model, recipe->later_layer);
    return model && check_sections(w, model) ? model : NULL;
}

static void read_role(error *e, const json *entry, role *r)
{
    r->has_emotions = json_flag(e, json_get(entry, "emotions"), false);
    r->heeds_crowd = json_flag(e, json_get(entry, "heeds_crowd"), true) && r->has_emotions;
    r->runs_for_work = json_flag(e, json_get(entry, "runs_for_work"), false);
    r->is_protected = json_flag(e, json_get(entry, "protected"), false);
    r->enters_zones = json_flag(e, json_get(entry, "enters_zones"), false);
    r->is_watchful = json_flag(e, json_get(entry, "watchful"), false);
    r->is_vehicle = json_flag(e, json_get(entry, "vehicle"), false);
    r->most_together = json_whole(e, json_get(entry, "most_together"), 0, MAX_AGENTS, MAX_AGENTS);
    r->speed = json_float(e, json_need(e, entry, "speed"), 0, 15, 0);
    r->speed_spread = json_float(e, json_get(entry, "speed_spread"), 0, 5, 0);
    r->radius = json_float(e, json_need(e, entry, "radius"), 0.01F, MAX_RADIUS, 1);
    r->view_range = json_float(e, json_need(e, entry, "view_range"), 0, MAX_VIEW_RANGE, 0);
    r->firmness = json_float(e, json_need(e, entry, "firmness"), 0.01F, 1000, 1);
    r->strength = json_float(e, json_get(entry, "strength"), 0, 1e9F, INFINITY);
    r->bulk = json_float(e, json_get(entry, "bulk"), 1, 1.5F, 1);
    r->risk = json_float(e, json_get(entry, "risk"), 0, 100, 0);
    r->resolve = json_float(e, json_get(entry, "resolve"), 0, 100, 0);
    r->arousal = json_float(e, json_get(entry, "arousal"), 0, 100, 0);
    r->pain = json_float(e, json_get(entry, "pain"), 0, 100, 0);
    r->temperament = json_range(e, json_get(entry, "temperament"), 0, 100, (range){1, 1});
}

bool model_read_roles(world *w, const json *roles)
{
    error *e = error_of(w);
    name_list names = fixed_names(CROWD_NAMES_ROLE);
    if (!json_has_only(e, roles, names))
        return false;
    for (uint32_t i = 0; i < ROLE_COUNT; i++) {
        const json *entry = json_get(roles, names.names[i]);
        if (!json_has_only(e, entry,
                           NAMES("tree", "emotions", "protected", "enters_zones", "watchful",
                                 "vehicle", "speed", "speed_spread", "radius", "view_range",
                                 "firmness", "temperament", "heeds_crowd", "runs_for_work", "risk",
                                 "resolve", "arousal", "pain", "most_together", "strength",
                                 "bulk")))
            continue;
        read_role(e, entry, &w->roles[i]);
        const json *tree_name = json_need(e, entry, "tree");
        w->roles[i].is_defined = !is_gone_from_under(tree_name, &w->mind->tree_names);
        if (w->roles[i].is_defined)
            w->roles[i].tree = json_choice(e, tree_name, "tree", names_of(&w->mind->tree_names), 0);
    }
    return !failed(e);
}

static void read_gas(section s, world *w)
{
    NUMBER(w->people.gas, acts_after, 0.1F, LONGEST);
    NUMBER(w->people.gas, harms_after, 0.1F, LONGEST);
    NUMBER(w->people.gas, half_life, 0.1F, LONGEST);
    NUMBER(w->people.gas, slows, 0, 0.99F);
    NUMBER(w->people.gas, blinds, 0, 0.99F);
    NUMBER(w->people.gas, injury, 0, 1);
    close_section(&s);
}

static void read_mobility(section s, world *w, mobility *m)
{
    NUMBER(*m, radius, 0.01F, MAX_RADIUS);
    NUMBER(*m, speed, 0, 15);
    NUMBER(*m, speed_spread, 0, 5);
    NUMBER(*m, top_speed, 0.01F, 30);
    const json *kinds = take(&s, "cannot_use");
    if (json_is(s.error, kinds, JSON_ARRAY)) {
        JSON_EACH (kind, kinds)
            m->cannot_use |= 1U << json_choice(s.error, kind, "kind of ground",
                                               names_of(&w->space->kind_names), 0);
    }
    close_section(&s);
}

static void read_mobilities(section s, world *w)
{
    for (uint32_t i = 1; i < MOBILITY_COUNT; i++)
        read_mobility(open_section(&s, fixed_names(CROWD_NAMES_MOBILITY).names[i]), w,
                      &w->people.mobility[i]);
    close_section(&s);
}

bool model_read_people(world *w, const json *people)
{
    section s = section_of(error_of(w), people);
    NUMBER(w->people, child_below, 0, 150);
    NUMBER(w->people, counted_injury, 0, 1);
    NUMBER(w->people, armour, 0, 1);
    NUMBER(w->people, heals_in, 0, 1e8F);
    read_gas(open_section(&s, "gas"), w);
    read_mobilities(open_section(&s, "mobility"), w);
    close_section(&s);
    return !failed(s.error);
}

name_list world_names(const world *w, uint32_t names)
{
    if (!w)
        return fixed_names(names);
    EACH_PACK (link, w->mind)
        if (link->pack->names && link->pack->names(w, names).count)
            return link->pack->names(w, names);
    if (names == CROWD_NAMES_FILE || names == CROWD_NAMES_WARNING)
        return texts_of(names == CROWD_NAMES_FILE ? &w->files : &w->warnings);
    if (names == CROWD_NAMES_TACTIC)
        return texts_of(&w->tactics);
    const mind *m = w->mind;
    if (names == CROWD_NAMES_GROUND)
        return names_of(&w->space->kind_names);
    if (names == CROWD_NAMES_CLIP)
        return names_of(&m->animation.clip_names);
    if (names == CROWD_NAMES_STIMULUS)
        return names_of(&m->stimuli.raised.names);
    const name_table *const tables[] = {
        &m->tree_names,           &m->activity_names, &m->urgency_names, &m->rule_names,
        &w->weapons.preset_names, &m->variable_names, &m->action_names,  &m->outcome_names,
        &w->crowd_names,          &w->group_names};
    uint32_t place = names - CROWD_NAMES_TREE;
    return place < COUNT_OF(tables) ? names_of(tables[place]) : fixed_names(names);
}
