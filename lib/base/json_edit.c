/* Changing a document, and writing it back. */
#include "base/json.h"

#include <stdio.h>
#include <string.h>

static void write_string(byte_sink *out, const char *text)
{
    sink_text(out, "\"");
    for (; *text; text++) {
        char spelling[8] = {*text};
        if (*text == '"' || *text == '\\')
            snprintf(spelling, sizeof spelling, "\\%c", *text);
        else if ((unsigned char)*text < ' ')
            snprintf(spelling, sizeof spelling, "\\u%04x", (unsigned char)*text);
        sink_text(out, spelling);
    }
    sink_text(out, "\"");
}

static bool fits_one_line(const json *value)
{
    JSON_EACH (child, value)
        if (child->type == JSON_OBJECT || !fits_one_line(child))
            return false;
    return true;
}

static void new_line(byte_sink *out, uint32_t depth)
{
    sink_text(out, "\n");
    for (uint32_t i = 0; i < depth; i++)
        sink_text(out, "  ");
}

static void write_value(byte_sink *out, const json *value, uint32_t depth)
{
    if (value->type == JSON_STRING) {
        write_string(out, value->text);
        return;
    }
    if (value->type < JSON_STRING) {
        sink_text(out, value->text);
        return;
    }
    bool is_short = fits_one_line(value);
    sink_text(out, value->type == JSON_OBJECT ? "{" : "[");
    JSON_EACH (child, value) {
        if (!is_short)
            new_line(out, depth + 1);
        if (value->type == JSON_OBJECT) {
            write_string(out, child->key);
            sink_text(out, ": ");
        }
        write_value(out, child, depth + 1);
        if (child->next)
            sink_text(out, is_short ? ", " : ",");
    }
    if (!is_short)
        new_line(out, depth);
    sink_text(out, value->type == JSON_OBJECT ? "}" : "]");
}

void json_write(byte_sink *out, const json *value)
{
    write_value(out, value, 0);
}

json **json_link_to_key(json *object, const char *key)
{
    json **link = &object->first;
    while (*link && !same_word((*link)->key, key))
        link = &(*link)->next;
    return link;
}

void json_put(json *parent, json **link, json *value)
{
    value->next = *link ? (*link)->next : NULL;
    parent->count += !*link;
    *link = value;
}

json *json_copy(arena *memory, const json *value)
{
    json *copy = arena_copy(memory, value, 1, sizeof *value);
    if (!copy)
        return NULL;
    copy->key = value->key ? arena_text(memory, value->key, strlen(value->key)) : NULL;
    copy->text = value->text ? arena_text(memory, value->text, strlen(value->text)) : NULL;
    copy->next = NULL;
    json **link = &copy->first;
    JSON_EACH (child, value) {
        *link = json_copy(memory, child);
        if (!*link)
            return NULL;
        link = &(*link)->next;
    }
    return failed(memory->allocator->error) ? NULL : copy;
}

void json_fill(json *object, json *defaults, uint32_t levels)
{
    if (!levels || object->type != JSON_OBJECT || defaults->type != JSON_OBJECT)
        return;
    for (json *member = defaults->first, *next = NULL; member; member = next) {
        next = member->next;
        json **link = json_link_to_key(object, member->key);
        if (*link)
            json_fill(*link, member, levels - 1);
        else
            json_put(object, link, member);
    }
}

json *json_merge(json *base, json *over, error *e)
{
    if (!base || base->type != JSON_OBJECT || over->type != JSON_OBJECT)
        return over;
    if (!json_is_table(e, over, JSON_MAX_MERGED_KEYS))
        return base;
    /* A fault in the merged object is now most likely the user's. */
    base->source = over->source;
    base->line = over->line;
    base->column = over->column;
    for (json *member = over->first, *next = NULL; member; member = next) {
        next = member->next;
        json **link = json_link_to_key(base, member->key);
        json_put(base, link, json_merge(*link, member, e));
    }
    return base;
}
