/* Overrides: "KEY.PATH=VALUE", applied to a document. */
#include "base/json.h"

#include <stdio.h>
#include <string.h>

enum { SHORTEST_INDEXED = 64 };

/* Spares each of many overrides a walk along a long list. Items are replaced in place, so they keep
 * their addresses, but their names may change. */
typedef struct list_index {
    json **items;
    name_table names;
    uint32_t *earliest, room; /* by a name's number; no item before this position has that name */
    struct list_index *next;
} list_index;

typedef struct editor {
    arena *memory;
    error *error;
    list_index *indices;
    json blamed;
    uint32_t keys; /* in the path of the override at hand */
} editor;

/* A zone goes by the name of its area. */
static const char *name_of(const json *item)
{
    const json *name = json_get(item, "name");
    name = name ? name : json_get(json_get(item, "area"), "name");
    return name && name->type == JSON_STRING ? name->text : NULL;
}

static bool note_name(editor *ed, list_index *index, uint32_t position)
{
    const char *name = name_of(index->items[position]);
    if (!name)
        return true;
    uint32_t known = index->names.count;
    index->earliest = arena_grow(ed->memory, index->earliest, known, &index->room, sizeof position);
    uint32_t number = name_intern(&index->names, ed->memory, name);
    if (failed(ed->error))
        return false;
    index->earliest[number] = number < known ? min_u(index->earliest[number], position) : position;
    return true;
}

/* NULL for a short list, and when out of memory. */
static list_index *index_of(editor *ed, const json *list)
{
    if (list->count < SHORTEST_INDEXED)
        return NULL;
    for (list_index *index = ed->indices; index; index = index->next)
        if (index->items[0] == list->first)
            return index;
    list_index *index = ARENA_NEW(ed->memory, list_index, 1);
    json **items = ARENA_NEW(ed->memory, json *, list->count);
    if (!index || !items)
        return NULL;
    *index = (list_index){.items = items, .next = ed->indices};
    uint32_t position = 0;
    for (json *item = list->first; item; item = item->next, position++) {
        items[position] = item;
        if (!note_name(ed, index, position))
            return NULL;
    }
    return ed->indices = index;
}

static json *find_item(editor *ed, const json *list, const list_index *index, const char *step,
                       uint32_t *position)
{
    double wanted = -1;
    const char *end = read_decimal(step, &wanted);
    bool is_by_position = end && !*end;
    uint32_t known = index && index->earliest ? name_number(&index->names, step) : NOT_FOUND;
    if (is_by_position)
        *position = index && wanted >= 0 && wanted < list->count ? (uint32_t)wanted : 0;
    else
        *position = known == NOT_FOUND ? 0 : index->earliest[known];
    for (json *item = index ? index->items[*position] : list->first; item;
         item = item->next, ++*position)
        if (is_by_position ? wanted == *position : name_of(item) && same_word(name_of(item), step))
            return item;
    json_error(ed->error, &ed->blamed,
               "this list has no item \"%s\"; give a name, or a position below %u", step,
               list->count);
    return NULL;
}

static void forget_lines(json *value)
{
    value->line = 0;
    for (json *child = value->first; child; child = child->next)
        forget_lines(child);
}

static uint32_t levels_of(const json *value)
{
    uint32_t deepest = 0;
    JSON_EACH (child, value)
        deepest = max_u(deepest, levels_of(child));
    return deepest + (value->type >= JSON_ARRAY);
}

/* What is not JSON is taken as text, so that a shell needs no inner quotes. */
static json *read_assigned(arena *memory, const char *text, const json *blamed, error *e)
{
    error trial = {0};
    bool must_parse = *text && strchr("{[\"", *text);
    json *value = json_parse(memory, text, blamed->source, must_parse ? e : &trial);
    if (!value && !failed(e) && (value = ARENA_NEW(memory, json, 1)) != NULL)
        *value = (json){.type = JSON_STRING, .source = blamed->source, .text = text};
    if (value)
        forget_lines(value);
    return failed(e) ? NULL : value;
}

/* Makes an object to step into. `"model": "boon2012"` is short for `{"base": "boon2012"}`. */
static json *object_in_place_of(arena *memory, const json *old, const json *blamed)
{
    json *object = ARENA_NEW(memory, json, 2);
    if (!object)
        return NULL;
    *object = (json){.type = JSON_OBJECT, .source = blamed->source};
    if (old->type == JSON_STRING && old->key && same_word(old->key, "model")) {
        object[1] = *old;
        object[1].key = "base";
        json_put(object, &object->first, &object[1]);
    }
    return object;
}

static bool assign_within(editor *ed, json *parent, char *path, const char *text);

/* `target` is JSON_NULL if it is new. Without a path, it is itself what is assigned. */
static bool assign_to(editor *ed, json *target, char *path, const char *text)
{
    if (!path || target->type < JSON_ARRAY) {
        json *value = path ? object_in_place_of(ed->memory, target, &ed->blamed)
                           : read_assigned(ed->memory, text, &ed->blamed, ed->error);
        if (!value)
            return false;
        if (!path && ed->keys + levels_of(value) > JSON_MAX_DEPTH)
            return json_fail(ed->error, &ed->blamed, "this would nest more than 100 levels deep");
        value->key = target->key;
        value->next = target->next;
        *target = *value;
    }
    return !path || assign_within(ed, target, path, text);
}

static json *find_or_add_member(editor *ed, json *object, const char *key)
{
    json **link = json_link_to_key(object, key);
    if (*link)
        return *link;
    if (object->count >= JSON_MAX_MERGED_KEYS) {
        json_error(ed->error, &ed->blamed, "this would give an object more than %d keys",
                   JSON_MAX_MERGED_KEYS);
        return NULL;
    }
    json *member = ARENA_NEW(ed->memory, json, 1);
    if (member) {
        member->key = key;
        json_put(object, link, member);
    }
    return member;
}

static bool assign_within(editor *ed, json *parent, char *path, const char *text)
{
    char *rest = strchr(path, '.');
    if (rest)
        *rest++ = '\0';
    if (parent->type == JSON_OBJECT) {
        json *member = find_or_add_member(ed, parent, path);
        return member && assign_to(ed, member, rest, text);
    }
    list_index *index = index_of(ed, parent);
    uint32_t position;
    json *item = failed(ed->error) ? NULL : find_item(ed, parent, index, path, &position);
    return item && assign_to(ed, item, rest, text) && (!index || note_name(ed, index, position));
}

static bool assign(editor *ed, json *root, const char *assignment)
{
    char label[120];
    snprintf(label, sizeof label, "override \"%.100s\"", assignment);
    ed->blamed = (json){.source = arena_text(ed->memory, label, strlen(label))};
    char *path = arena_text(ed->memory, assignment, strlen(assignment));
    if (!path || !ed->blamed.source)
        return false;
    for (const char *at = path; *at; at += utf8_length(at))
        if (!utf8_length(at))
            return json_fail(ed->error, &(json){.source = "an override"}, "this is not UTF-8");
    char *equals = strchr(path, '=');
    if (!equals || equals == path)
        return json_fail(ed->error, &ed->blamed, "write it as KEY.PATH=VALUE");
    *equals = '\0';
    ed->keys = 1;
    for (const char *at = path; *at; at++)
        ed->keys += *at == '.';
    if (ed->keys > JSON_MAX_DEPTH)
        return json_fail(ed->error, &ed->blamed, "the path is more than 100 keys long");
    return assign_within(ed, root, path, equals + 1);
}

bool json_assign(arena *memory, json *root, const char *const *assignments, uint32_t count,
                 error *e)
{
    editor ed = {.memory = memory, .error = e};
    for (uint32_t i = 0; i < count; i++)
        if (!assign(&ed, root, assignments[i]))
            return false;
    return true;
}
