#include "api/call.h"

#include <string.h>

enum { LEAST_STRUCT_SIZE = 8, MOST_STRUCT_SIZE = 4096 };

call enter_to_read(crowd_world *handle)
{
    if (!handle)
        return (call){.refusal = CROWD_ERROR_ARGUMENT};
    if (handle->is_busy) {
        error busy = {CROWD_OK, "the world was called from one of its own callbacks; note what is "
                                "needed, and do it after that call returns"};
        if (!failed(&handle->error))
            handle->error = busy;
        return (call){.refusal = CROWD_ERROR_BUSY};
    }
    call c = {.world = handle->world ? last_whole_tick(handle->world) : NULL,
              .error = &handle->error,
              .handle = handle};
    handle->is_busy = true;
    handle->error.status = CROWD_OK;
    use_default_arithmetic(&c.hosts_arithmetic);
    return c;
}

world *settle(call *c)
{
    if (c->world) {
        c->world = c->handle->world;
        frames_end_tick(c->world);
    }
    return c->world;
}

call enter(crowd_world *handle)
{
    call c = enter_to_read(handle);
    settle(&c);
    return c;
}

void carry_out(call *c, deferred_fn *change, const void *details, size_t size)
{
    if (can_defer(c->world, 1, size))
        defer(c->world, change, details, size);
    else
        change(settle(c), details);
}

crowd_status leave(call *c)
{
    if (!c->handle)
        return c->refusal;
    restore_arithmetic(&c->hosts_arithmetic);
    c->handle->is_busy = false;
    return c->error->status;
}

bool given(const call *c, const void *pointer, const char *name)
{
    return c->handle && (pointer || fail(c->error, CROWD_ERROR_ARGUMENT, "%s is NULL", name));
}

static bool read_size(const void *theirs, const char *type, const char *advice, uint32_t *size,
                      error *e)
{
    if (!theirs)
        return fail(e, CROWD_ERROR_ARGUMENT, "the %s is NULL", type);
    memcpy(size, theirs, sizeof *size);
    return (*size >= LEAST_STRUCT_SIZE && *size <= MOST_STRUCT_SIZE && *size % 4 == 0) ||
           fail(e, CROWD_ERROR_ARGUMENT, "the %s's size is %u; %s", type, *size, advice);
}

bool take_def(void *ours, uint32_t our_size, const void *theirs, const char *type, error *e)
{
    uint32_t size;
    if (!read_size(theirs, type, "start from the function of that name ending in _default", &size,
                   e))
        return false;
    /* First, so that a refused crowd_world_def still says where its message goes. */
    memcpy(ours, theirs, min_u(size, our_size));
    memcpy(ours, &our_size, sizeof our_size);
    for (uint32_t i = our_size; i < size; i++)
        if (((const unsigned char *)theirs)[i])
            return fail(e, CROWD_ERROR_UNSUPPORTED,
                        "the %s sets members that release %s does not have", type,
                        crowd_version_string());
    return true;
}

void give_def(void *theirs, uint32_t size, const void *ours, uint32_t our_size)
{
    if (!theirs || size < sizeof size)
        return;
    memset(theirs, 0, size);
    memcpy(theirs, ours, min_u(size, our_size));
    memcpy(theirs, &size, sizeof size);
}

bool give_struct(const call *c, void *theirs, const void *ours, uint32_t our_size, const char *type)
{
    uint32_t size;
    if (!read_size(theirs, type, "set it to the struct's sizeof before the call", &size, c->error))
        return false;
    give_def(theirs, size, ours, our_size);
    return true;
}

bool check_room(const call *c, size_t needed, const void *buffer, size_t capacity, const char *what)
{
    return buffer &&
           (needed <= capacity ||
            fail(c->error, CROWD_ERROR_FULL, "this takes %llu %s, but the capacity given is %llu",
                 (unsigned long long)needed, what, (unsigned long long)capacity));
}

bool check_stride(const call *c, size_t stride, size_t least, const char *type)
{
    return (stride >= least && stride <= MOST_STRUCT_SIZE) ||
           fail(c->error, CROWD_ERROR_ARGUMENT, "the stride is %llu; pass sizeof(%s)",
                (unsigned long long)stride, type);
}

void listing_add(listing *out, const void *record, size_t size)
{
    if (out->records) {
        char *theirs = out->records + out->count * out->stride;
        memset(theirs, 0, out->stride);
        memcpy(theirs, record, size < out->stride ? size : out->stride);
    }
    out->count++;
}

crowd_status list_records(crowd_world *handle, lister_fn *list, listing out, size_t least,
                          const char *type, uint32_t *count)
{
    call c = enter_to_read(handle);
    if (GIVEN(&c, count) && check_stride(&c, out.stride, least, type)) {
        listing counted = {0};
        list(c.world, &counted);
        *count = counted.count;
        if (!failed(c.error) && check_room(&c, *count, out.records, out.count, "entries"))
            list(c.world, &(listing){out.records, out.stride, 0});
    }
    return leave(&c);
}
