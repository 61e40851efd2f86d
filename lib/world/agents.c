#include "world/world.h"

#include <string.h>

bool agents_declare(world *w)
{
    static const field fields[] = {AGENT_COLUMNS(COLUMN_FIELD)};
    static const field places[] = {
        COLUMN_FIELD(parts, part_set, held, .flags = BOOKKEEPING | READ_IN_GATHER | READ_IN_APPLY)
            COLUMN_FIELD(parts, uint32_t, row,
                         .flags = BOOKKEEPING | READ_IN_GATHER | READ_IN_APPLY)};
    return world_declare(w, &w->agents, fields, COUNT_OF(fields)) &&
           world_declare(w, &w->parts, places, COUNT_OF(places));
}

uint32_t agents_add(world *w, uint32_t role)
{
    agents *a = &w->agents;
    crowd_agent_id id = a->count < a->indices_used ? a->id[a->count] : ++a->indices_used;
    uint32_t slot = a->count++;
    columns_clear_slot(&w->columns, slot);
    a->id[slot] = id;
    if (w->counters.count)
        a->counted_at[slot].x = CROWD_NOWHERE;
    a->slot_of_index[index_of(id)] = slot;
    a->role[slot] = (uint8_t)role;
    a->count_by_role[role]++;
    a->newcomers = min_u(a->newcomers + 1, MAX_AGENTS);
    return slot;
}

void agents_remove(world *w, uint32_t slot)
{
    agents *a = &w->agents;
    crowd_agent_id id = a->id[slot];
    parts_keep(w, slot, 0);
    a->count_by_role[a->role[slot]]--;
    columns_copy_slot(&w->columns, slot, --a->count);
    a->slot_of_index[index_of(a->id[slot])] = slot;
    a->slot_of_index[index_of(id)] = NO_SLOT;
    a->id[a->count] = id + ((uint64_t)1 << 32);
}

uint32_t next_flagged(const uint8_t *flags, uint32_t slot, uint32_t end, uint8_t wanted)
{
    uint64_t in_every_byte = wanted * UINT64_C(0x0101010101010101);
    for (uint64_t eight; slot < end && end - slot >= sizeof eight; slot += sizeof eight) {
        memcpy(&eight, flags + slot, sizeof eight);
        if (eight & in_every_byte)
            return slot + lowest_bit(eight & in_every_byte) / 8;
    }
    while (slot < end && !(flags[slot] & wanted))
        slot++;
    return min_u(slot, end);
}
