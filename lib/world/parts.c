/* Declaring parts, and what follows from their types. */
#include "world/world.h"

_Static_assert(CORE_PARTS <= 9, "part_in finds a core part by the first byte of a set");

static bool add_column(world *w, uint32_t id, field f)
{
    f.part = id;
    return world_declare(w, NULL, &f, 1);
}

static bool is_declared(const parts *p, uint32_t id)
{
    for (const part_info *each = p->items; each < p->items + p->count; each++)
        if (each->type->id == id)
            return true;
    return false;
}

bool parts_declare(world *w, const part_type *types)
{
    parts *p = &w->parts;
    for (const part_type *type = types; type && type->id; type++) {
        if (p->count == MAX_PARTS || type->id >= COUNT_OF(p->bit_of) || is_declared(p, type->id))
            return fail(error_of(w), CROWD_ERROR_UNSUPPORTED,
                        "part %u needs an id of its own, and a build has at most %d parts",
                        type->id, MAX_PARTS);
        p->bit_of[type->id] = (uint8_t)(type->id <= CORE_PARTS ? type->id - 1 : p->count);
        p->listed |= (part_set)(type->list_bytes > 0) << p->count;
        p->items[p->count++] = (part_info){type, type->size};
        for (const field *f = type->fields; f->name; f++)
            if (!add_column(w, type->id, *f))
                return false;
    }
    return true;
}

uint32_t parts_extend(world *w, uint32_t id, field added)
{
    part_info *info = &w->parts.items[bit_of_part(&w->parts, id)];
    uint32_t alignment = added.size % 8 == 0 ? 8 : added.size % 4 == 0 ? 4 : 1;
    added.offset = (info->size + alignment - 1) / alignment * alignment;
    info->size = added.offset + added.size;
    add_column(w, id, added);
    return added.offset;
}

static void find_what_each_brings(parts *p)
{
    for (uint32_t bit = 0; bit < p->count; bit++) {
        const part_type *type = p->items[bit].type;
        p->items[bit].brings |= 1U << bit | part_bit(p, type->needs);
    }
    for (uint32_t between = 0; between < p->count; between++)
        for (uint32_t bit = 0; bit < p->count; bit++)
            if (p->items[bit].brings >> between & 1)
                p->items[bit].brings |= p->items[between].brings;
}

bool parts_seal(world *w)
{
    parts *p = &w->parts;
    for (uint32_t bit = 0; bit < p->count; bit++) {
        part_info *info = &p->items[bit];
        info->size = (info->size + ROW_UNIT - 1) / ROW_UNIT * ROW_UNIT;
        info->blank = arena_get(&w->memory, 1, info->size);
        for (uint32_t byte = 0; byte < 256; byte++)
            p->bytes_of[bit / 8][byte] += byte >> bit % 8 & 1 ? info->size : 0;
    }
    find_what_each_brings(p);
    return !failed(error_of(w));
}

part_set parts_for_role(const parts *p, uint32_t role_number, part_set wanted)
{
    part_set all = 0;
    for (; wanted; wanted &= wanted - 1) {
        const part_info *info = &p->items[lowest_bit(wanted)];
        if ((info->type->roles | info->type->may_have) >> role_number & 1)
            all |= info->brings;
    }
    return all;
}

size_t parts_room_for(const parts *p, part_set set)
{
    size_t room = row_size_of(p, set);
    for (; set; set &= set - 1)
        room += p->items[lowest_bit(set)].type->list_bytes;
    return room;
}

/* Members' comes first, so that it stays where it is while others come and go. */
void *part_list(const parts *p, uint32_t id)
{
    unsigned char *list = p->heap + p->capacity;
    for (const part_info *info = p->items; info <= p->items + bit_of_part(p, id); info++)
        list -= (size_t)info->holders * info->type->list_bytes;
    return list;
}
