/* What every exported function does on the way in and out. */
#ifndef API_CALL_H
#define API_CALL_H

#include "sim/frames.h"

#include <crowdsim/crowdsim.h>

typedef struct call {
    world *world; /* NULL if the call is refused, and then `refusal` says why */
    error *error;
    crowd_world *handle;
    crowd_status refusal;
    arithmetic hosts_arithmetic;
} call;

/* With even frames a tick may be under way. The first ends it. The second gives the last whole one,
 * which the call must not change, unless it first ends the tick with `settle`. */
call enter(crowd_world *handle);
call enter_to_read(crowd_world *handle);
world *settle(call *c);

/* For a call that has entered to read, and has been checked: now, or as the tick ends. */
void carry_out(call *c, deferred_fn *change, const void *details, size_t size);
#define CARRY_OUT(c, change, lvalue) carry_out(c, change, &(lvalue), sizeof(lvalue))

crowd_status leave(call *c);

/* False, with the error set, if the pointer is NULL or the call has been refused. */
bool given(const call *c, const void *pointer, const char *name);
#define GIVEN(c, pointer) given(c, pointer, #pointer)

/* Lays the caller's def, of whatever release, over ours, which holds the defaults. */
bool take_def(void *ours, uint32_t our_size, const void *theirs, const char *type, error *e);
#define TAKE_DEF(e, type, ours, theirs) take_def((type *){ours}, sizeof(type), theirs, #type, e)

/* NULL selects everyone. */
bool take_filter(const call *c, crowd_filter *ours, const crowd_filter *theirs);

/* Takes one from an array of the caller's crowd_agent_defs. */
agent_source_fn take_agent;

/* Fills the first `size` bytes of the caller's struct, and leaves that size in it. */
void give_def(void *theirs, uint32_t size, const void *ours, uint32_t our_size);

/* The same for a struct whose size the caller has set; false if that is not plausible. */
bool give_struct(const call *c, void *theirs, const void *ours, uint32_t our_size,
                 const char *type);
#define GIVE_STRUCT(c, type, theirs, ours)                                                         \
    give_struct(c, theirs, (const type *){ours}, sizeof(type), #type)

/* For an optional place that receives an id; 0 is a failure, and leaves it as it was. */
static inline void give_id(uint32_t *place, uint32_t id)
{
    if (place && id)
        *place = id;
}

/* Words for what still uses the area, or NULL. */
const char *user_of_area(const world *w, crowd_area_id id);

/* The size of a record whose `last` member was its last in the first release that had it. A caller
 * built then passes that, however much the record has grown since. */
#define FIRST_SIZE(type, last) (offsetof(type, last) + sizeof((type){0}.last))

bool check_stride(const call *c, size_t stride, size_t least, const char *type);
#define CHECK_STRIDE(c, type, last, stride) check_stride(c, stride, FIRST_SIZE(type, last), #type)

/* The whole of a call that lists records. `list` runs twice: to count them, and then to give them.
 */
typedef struct listing {
    char *records; /* NULL while counting */
    size_t stride;
    uint32_t count;
} listing;
typedef void lister_fn(const world *w, listing *out);
void listing_add(listing *out, const void *record, size_t size);
#define LIST(out, record) listing_add(out, &(record), sizeof(record))
crowd_status list_records(crowd_world *handle, lister_fn *list, listing out, size_t least,
                          const char *type, uint32_t *count);
#define LIST_RECORDS(handle, list, type, last, records, stride, capacity, count)                   \
    list_records(handle, list, (listing){(char *)(records), stride, capacity},                     \
                 FIRST_SIZE(type, last), #type, count)
#define LIST_IDS(handle, list, ids, capacity, count)                                               \
    list_records(handle, list, (listing){(char *)(ids), sizeof *(ids), capacity}, 0, "", count)

/* Asserts the size of a public struct; see layouts.c. */
#define LAYOUT(type, bytes, pointers)                                                              \
    _Static_assert(sizeof(type) == (bytes) + (pointers) * sizeof(void *), "the layout of " #type)

/* For calls that fill a buffer, or with a NULL one only measure. */
bool check_room(const call *c, size_t needed, const void *buffer, size_t capacity,
                const char *what);

#endif
