/* Reading a table of settings in which every key is required, and any other is refused. */
#ifndef BASE_SETTINGS_H
#define BASE_SETTINGS_H

#include "base/json.h"

#define LONGEST 1e5F  /* s */
#define FARTHEST 2e3F /* m */

typedef struct section {
    error *error;
    const json *object;
    const char *keys[40]; /* that were read */
    uint32_t count;
} section;

static inline const json *take(section *s, const char *key)
{
    s->keys[s->count++] = key;
    return s->object ? json_need(s->error, s->object, key) : NULL;
}

static inline section section_of(error *e, const json *object)
{
    return (section){e, json_is(e, object, JSON_OBJECT) ? object : NULL};
}

static inline section open_section(section *parent, const char *key)
{
    return section_of(parent->error, take(parent, key));
}

static inline void close_section(const section *s)
{
    json_has_only(s->error, s->object, (name_list){s->keys, s->count});
}

/* These read from a section named `s`. */
#define NUMBER(owner, key, low, high)                                                              \
    (owner).key = json_float(s.error, take(&s, #key), low, high, low)
#define WHOLE(owner, key, low, high)                                                               \
    (owner).key = json_whole(s.error, take(&s, #key), low, high, low)
#define RANGE(owner, key, low, high)                                                               \
    (owner).key = json_range(s.error, take(&s, #key), low, high, (range){0})

#endif
