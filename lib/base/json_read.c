#include "base/json.h"

#include <stdarg.h>

void json_blame(error *e, const json *at)
{
    if (e->status != CROWD_ERROR_MEMORY && e->status != CROWD_ERROR_FILE)
        e->status = CROWD_ERROR_FORMAT;
    if (at && at->line)
        error_prefix(e, "%s:%u:%u: ", at->source, at->line, at->column);
    else if (at)
        error_prefix(e, "%s: ", at->source);
}

void json_error(error *e, const json *at, const char *format, ...)
{
    if (failed(e))
        return;
    va_list arguments;
    va_start(arguments, format);
    print_list(e->text, sizeof e->text, format, arguments);
    va_end(arguments);
    json_blame(e, at);
}

static void must_be(error *e, const json *value, const char *wanted)
{
    const char *quote = value->type == JSON_STRING ? "\"" : "";
    const char *found = value->type == JSON_ARRAY    ? "this list"
                        : value->type == JSON_OBJECT ? "an object"
                                                     : value->text;
    if (value->key)
        json_error(e, value, "\"%.60s\" must be %s, not %s%.60s%s", value->key, wanted, quote,
                   found, quote);
    else
        json_error(e, value, "expected %s, not %s%.60s%s", wanted, quote, found, quote);
}

json *json_get(const json *object, const char *key)
{
    if (!object || object->type != JSON_OBJECT)
        return NULL;
    for (json *member = object->first; member; member = member->next)
        if (same_word(member->key, key))
            return member->type == JSON_NULL ? NULL : member;
    return NULL;
}

json *json_need(error *e, const json *object, const char *key)
{
    json *member = json_get(object, key);
    if (!member)
        json_error(e, object, "\"%s\" is missing here", key);
    return member;
}

bool json_is(error *e, const json *value, json_type type)
{
    static const char *const words[] = {"null", "true or false", "a number",
                                        "text", "a list",        "an object"};
    if (value && value->type != type)
        must_be(e, value, words[type]);
    return value && value->type == type;
}

static bool is_first_of_its_key(error *e, const json *object, const json *member)
{
    for (const json *earlier = object->first; earlier != member; earlier = earlier->next)
        if (same_word(earlier->key, member->key))
            return json_fail(e, member, "\"%.60s\" is given twice; the first is on line %u",
                             member->key, earlier->line);
    return true;
}

static void unknown(error *e, const json *at, const char *what, const char *name, name_list known)
{
    if (failed(e))
        return;
    name_unknown(e, CROWD_ERROR_FORMAT, what, name, known);
    json_blame(e, at);
}

bool json_has_only(error *e, const json *object, name_list known)
{
    if (!json_is(e, object, JSON_OBJECT))
        return false;
    JSON_EACH (member, object) {
        if (name_find(known, member->key) == NOT_FOUND)
            unknown(e, member, "key", member->key, known);
        if (failed(e) || !is_first_of_its_key(e, object, member))
            return false;
    }
    return !failed(e);
}

bool json_is_table(error *e, const json *object, uint32_t most)
{
    if (!json_is(e, object, JSON_OBJECT))
        return false;
    if (object->count > most)
        return json_fail(e, object, "%u entries are more than the limit of %u", object->count,
                         most);
    JSON_EACH (member, object)
        if (!is_first_of_its_key(e, object, member))
            return false;
    return true;
}

static void must_be_number(error *e, const json *value, const char *wanted)
{
    double number;
    bool is_first = !failed(e);
    const char *end = value->type == JSON_STRING ? read_decimal(value->text, &number) : NULL;
    must_be(e, value, wanted);
    if (is_first && end && !*end)
        error_append(e, "; remove the quotes");
}

static double bounded(error *e, const json *value, const char *kind, double low, double high)
{
    char wanted[80];
    print_text(wanted, sizeof wanted, "%s from %.10g to %.10g", kind, low, high);
    must_be_number(e, value, wanted);
    return low;
}

double json_number(error *e, const json *value, double low, double high, double otherwise)
{
    if (!value)
        return otherwise;
    if (value->type != JSON_NUMBER || value->number < low || value->number > high)
        return bounded(e, value, "a number", low, high);
    return value->number;
}

float json_float(error *e, const json *value, float low, float high, float otherwise)
{
    if (!value)
        return otherwise;
    /* Compared as a float, so that "0.1" meets the limit 0.1F. */
    float number = fabs(value->number) < 1e38 ? (float)value->number : INFINITY;
    if (value->type == JSON_NUMBER && number >= low && number <= high)
        return number;
    char wanted[80];
    print_text(wanted, sizeof wanted, "a number from %g to %g", (double)low, (double)high);
    must_be_number(e, value, wanted);
    return low;
}

uint32_t json_whole(error *e, const json *value, uint32_t low, uint32_t high, uint32_t otherwise)
{
    if (!value)
        return otherwise;
    if (value->type != JSON_NUMBER || value->number < low || value->number > high ||
        value->number != floor(value->number))
        return (uint32_t)bounded(e, value, "a whole number", low, high);
    return (uint32_t)value->number;
}

bool json_flag(error *e, const json *value, bool otherwise)
{
    return json_is(e, value, JSON_BOOLEAN) ? value->number != 0 : otherwise;
}

const char *json_string(error *e, const json *value, const char *otherwise)
{
    return json_is(e, value, JSON_STRING) ? value->text : otherwise;
}

uint32_t json_choice(error *e, const json *value, const char *what, name_list choices,
                     uint32_t otherwise)
{
    if (!json_is(e, value, JSON_STRING))
        return otherwise;
    uint32_t choice = name_find(choices, value->text);
    if (choice != NOT_FOUND)
        return choice;
    unknown(e, value, what, value->text, choices);
    return otherwise;
}

range json_range(error *e, const json *value, float low, float high, range otherwise)
{
    if (!value)
        return otherwise;
    if (value->type != JSON_ARRAY) {
        float number = json_float(e, value, low, high, low);
        return (range){number, number};
    }
    if (value->count != 2) {
        must_be(e, value, "a number or [low, high]");
        return otherwise;
    }
    range ends = {json_float(e, value->first, low, high, low),
                  json_float(e, value->first->next, low, high, low)};
    if (ends.low > ends.high)
        must_be(e, value, "[low, high], with the low end first");
    return ends;
}

bool json_numbers(error *e, const json *value, const char *shape, uint32_t least, uint32_t most,
                  double *out)
{
    if (!value)
        return false;
    if (value->type != JSON_ARRAY || value->count < least || value->count > most) {
        must_be(e, value, shape);
        return false;
    }
    JSON_EACH (item, value) {
        if (!json_is(e, item, JSON_NUMBER))
            return false;
        *out++ = item->number;
    }
    return true;
}
