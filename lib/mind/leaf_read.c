#include "mind/leaf_read.h"

#include <string.h>

enum { MAX_CHOICES = 256, MAX_HOST_ACTIONS = 10000 };

/* Things of any one type, with their names side by side for json_choice. */
typedef struct menu {
    const char *names[MAX_CHOICES];
    const void *items[MAX_CHOICES];
    uint32_t count;
} menu;

static void offer(menu *m, const char *name, const void *item)
{
    m->names[m->count] = name;
    m->items[m->count++] = item;
}

static const void *pick(error *e, const menu *m, const json *name, const char *what)
{
    uint32_t choice = json_choice(e, name, what, (name_list){m->names, m->count}, NOT_FOUND);
    return choice == NOT_FOUND ? NULL : m->items[choice];
}

static void offer_nodes(menu *m, const node_type *types, bool is_condition)
{
    for (; types && types->name; types++)
        if ((types->node_class == CONDITION) == is_condition)
            offer(m, types->name, types);
}

static bool is_among(const menu *m, const void *item)
{
    for (uint32_t i = 0; i < m->count; i++)
        if (m->items[i] == item)
            return true;
    return false;
}

static void note_needs(const world *w, tree *whole, uint8_t sight, uint32_t part, bool is_of_pack)
{
    whole->sight |= sight;
    whole->parts |=
        part_bit(&w->parts, part) | part_bit(&w->parts, is_of_pack ? PART_ATTENTION : 0);
}

static const node_type *read_type(world *w, const json *head, tree *whole)
{
    bool is_condition = same_word(head->key, "if");
    menu m = {.count = 0};
    offer_nodes(&m, core_nodes, is_condition);
    offer_nodes(&m, walk_nodes, is_condition);
    const menu core = m;
    EACH_PACK (link, w->mind)
        offer_nodes(&m, link->pack->nodes, is_condition);
    const node_type *type = pick(error_of(w), &m, head, is_condition ? "condition" : "action");
    if (type)
        note_needs(w, whole, type->sight, type->part, !is_among(&core, type));
    return type;
}

static void offer_targets(menu *m, const target_type *types)
{
    for (; types && types->name; types++)
        offer(m, types->name, types);
}

static const target_type *read_target(world *w, const json *name, tree *whole)
{
    if (!name)
        return NULL;
    menu m = {.count = 0};
    offer_targets(&m, core_targets);
    const menu core = m;
    EACH_PACK (link, w->mind)
        offer_targets(&m, link->pack->targets);
    const target_type *type = pick(error_of(w), &m, name, "target");
    if (type)
        note_needs(w, whole, type->sight, type->part, !is_among(&core, type));
    return type;
}

static bool check_keys(error *e, const json *source, const json *head, const node_type *type)
{
    char words[200];
    const char *keys[32] = {NODE_KEYS, head->key};
    uint32_t count = 4, required = 0;
    memcpy(words, type->keys, strlen(type->keys) + 1);
    for (char *word = words; *word; count++) {
        keys[count] = word;
        word += strcspn(word, "! ");
        required |= (uint32_t)(*word == '!') << count;
        while (*word == '!' || *word == ' ')
            *word++ = '\0';
    }
    if (!json_has_only(e, source, (name_list){keys, count}))
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (required >> i & 1)
            json_need(e, source, keys[i]);
    return !failed(e);
}

/* A target is a name, or a point of the map. */
static void read_main_target(world *w, const json *given, node *n, tree *whole)
{
    error *e = error_of(w);
    double xyz[3] = {0};
    if (!given || given->type != JSON_ARRAY) {
        n->target = read_target(w, given, whole);
    } else if (json_numbers(e, given, "[x, y] or [x, y, z]", 2, 3, xyz)) {
        n->target = &fixed_point_target;
        n->point = point_on_map(w, xyz[0], xyz[1], xyz[2]);
        n->point.z = given->count == 3 ? n->point.z : CROWD_ON_GROUND;
        if (!check_point(e, "this target", level_with(n->point, 0)))
            json_blame(e, given);
    }
}

static void read_shunned(world *w, const json *table, node *n, tree *whole)
{
    if (!json_is_table(error_of(w), table, MAX_SHUNNED))
        return;
    struct shunned *next = n->shunned;
    JSON_EACH (entry, table) {
        json name = *entry;
        name.type = JSON_STRING;
        name.text = entry->key;
        next->target = read_target(w, &name, whole);
        next++->weight = json_float(error_of(w), entry, 0, 100, 0);
    }
}

static uint32_t read_column(world *w, const json *name)
{
    menu m = {.count = 0};
    for (const column *c = w->columns.items; c < w->columns.items + w->columns.count; c++)
        if ((c->field.type == CROWD_TYPE_F32 || c->field.type == CROWD_TYPE_U8) &&
            !is_hidden_by_variable(w->mind, &c->field))
            offer(&m, c->field.name, c);
    const column *chosen = pick(error_of(w), &m, name, "variable or field");
    return chosen ? (uint32_t)(chosen - w->columns.items) : 0;
}

static uint32_t read_choice(world *w, const json *source, const node_type *type)
{
    error *e = error_of(w);
    const json *column_name = json_get(source, "of"), *action = json_get(source, "action");
    if (column_name)
        return read_column(w, column_name);
    if (json_get(source, "stimulus"))
        return json_choice(e, json_get(source, "stimulus"), "stimulus",
                           names_of(&w->mind->percept_names), 0);
    if (json_is(e, action, JSON_STRING)) {
        uint32_t number = name_intern(&w->mind->action_names, &w->memory, action->text);
        if (number >= MAX_HOST_ACTIONS)
            json_error(e, action, "a model has at most %d host actions", MAX_HOST_ACTIONS);
        return number;
    }
    EACH_PACK (link, w->mind)
        if (type->choice_names && link->pack->names &&
            link->pack->names(w, type->choice_names).count)
            return json_choice(e, json_get(source, type->choice_key), type->choice_key,
                               link->pack->names(w, type->choice_names), NOT_FOUND);
    name_list choices = {type->choices, 0};
    while (type->choices[choices.count])
        choices.count++;
    const json *word = type->choice_key ? json_get(source, type->choice_key) : NULL;
    return json_choice(e, word, "choice", choices, 0);
}

bool leaf_read(world *w, const json *source, const json *head, node *n, tree *whole)
{
    const float far = 1e6F, huge = 1e30F;
    error *e = error_of(w);
    n->type = read_type(w, head, whole);
    if (!n->type || !check_keys(e, source, head, n->type))
        return false;
    read_main_target(w, json_get(source, "target"), n, whole);
    n->face = read_target(w, json_get(source, "face"), whole);
    read_shunned(w, json_get(source, "shun"), n, whole);
    n->distance = json_range(e, json_get(source, "distance"), 0, far, (range){0, 0});
    n->within = json_range(e, json_get(source, "within"), 0, far, (range){huge, huge});
    n->beyond = json_range(e, json_get(source, "beyond"), 0, far, (range){-huge, -huge});
    n->pace = json_range(e, json_get(source, "pace"), 0.01F, 10, (range){1, 1});
    n->skirt = json_range(e, json_get(source, "skirt"), 0, 100, (range){0, 0});
    n->seconds = json_range(e, json_get(source, "seconds"), 0, far, (range){0, 0});
    n->above = json_range(e, json_get(source, "above"), -huge, huge, (range){-2 * huge, -2 * huge});
    n->below = json_range(e, json_get(source, "below"), -huge, huge, (range){2 * huge, 2 * huge});
    n->is_together = json_flag(e, json_get(source, "together"), false);
    n->choice = read_choice(w, source, n->type);
    /* What only the library writes has a value only where it is kept. */
    const field *tested = json_get(source, "of") ? &w->columns.items[n->choice].field : NULL;
    if (tested && !(tested->flags & WRITABLE))
        note_needs(w, whole, SEES_NOTHING, tested->part, false);
    whole->sight |= n->skirt.high > 0 ? SEES_KEY_THINGS : SEES_NOTHING;
    return !failed(e);
}
