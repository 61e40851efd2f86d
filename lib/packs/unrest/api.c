#include "api/call.h"
#include "packs/unrest/unrest.h"

crowd_status crowd_set_rivals(crowd_world *world, uint32_t crowd, const uint32_t *rivals,
                              uint32_t count)
{
    call c = enter(world);
    if (c.world && (!count || GIVEN(&c, rivals)))
        set_rivals(c.world, crowd, rivals, count);
    return leave(&c);
}

crowd_status crowd_list_rivals(crowd_world *world, uint32_t crowd, uint32_t *rivals,
                               uint32_t capacity, uint32_t *count)
{
    call c = enter_to_read(world);
    if (!c.world)
        return leave(&c);
    const unrest *u = unrest_of(c.world);
    uint32_t first = lower_bound(u->rivalries, 0, u->rivalry_count, (uint64_t)crowd << 32),
             found = 0;
    while (first + found < u->rivalry_count && u->rivalries[first + found] >> 32 == crowd)
        found++;
    if (count)
        *count = found;
    if (rivals && found > capacity)
        error_set(c.error, CROWD_ERROR_FULL, "there are %u, but the capacity is %u", found,
                  capacity);
    for (uint32_t i = 0; rivals && found <= capacity && i < found; i++)
        rivals[i] = (uint32_t)u->rivalries[first + i];
    return leave(&c);
}
