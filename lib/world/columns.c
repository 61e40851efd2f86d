#include "world/columns.h"

#include <string.h>

const saved_member saved_point_2d[] = {{1, 0, sizeof(vec2), 1}, {0}};
const saved_member saved_point_3d[] = {{1, 0, sizeof(vec3), 1}, {0}};
const saved_member saved_fixed_point[] = {{1, 0, sizeof(fixed2), POINT_IS_FIXED | 1}, {0}};

bool columns_declare(columns *all, arena *lists, void *owner, const field *fields, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        column *items = arena_grow(lists, all->items, all->count, &all->room, sizeof *items);
        if (!items)
            return false;
        all->items = items;
        items[all->count++] =
            (column){fields[i], NULL, owner ? (char *)owner + fields[i].offset : NULL};
    }
    return true;
}

column *columns_find(const columns *all, uint32_t number)
{
    for (uint32_t i = 0; i < all->count; i++)
        if (all->items[i].field.number == number &&
            !(all->items[i].field.flags & (SCRATCH | BOOKKEEPING)))
            return &all->items[i];
    return NULL;
}

static void point_at(column *c, unsigned char *data)
{
    c->data = data;
    if (c->home)
        memcpy(c->home, &data, sizeof data);
}

static unsigned char *get_array(const columns *all, arena *memory, const column *c,
                                uint32_t capacity)
{
    return arena_get(memory, column_entries(capacity) << all->is_doubled, c->field.size);
}

bool columns_resize(columns *all, uint32_t capacity)
{
    arena memory = arena_make(all->memory.allocator);
    unsigned char **fresh = ARENA_NEW(&memory, unsigned char *, all->count);
    for (uint32_t i = 0; fresh && i < all->count; i++) {
        const column *c = &all->items[i];
        if (c->field.part || ((c->field.flags & ON_DEMAND) && !c->data))
            continue;
        fresh[i] = get_array(all, &memory, c, capacity);
        if (!fresh[i])
            fresh = NULL;
        else if (c->data)
            memcpy(fresh[i], c->data, (size_t)all->capacity * c->field.size);
    }
    if (!fresh) {
        arena_release(&memory);
        return false;
    }
    for (uint32_t i = 0; i < all->count; i++)
        point_at(&all->items[i], fresh[i]);
    arena_release(&all->memory);
    all->memory = memory;
    all->capacity = capacity;
    return true;
}

bool columns_allocate(columns *all, uint32_t number)
{
    column *c = columns_find(all, number);
    if (!c->data)
        point_at(c, get_array(all, &all->memory, c, all->capacity));
    return c->data != NULL;
}

static unsigned char *place_in(const column *c, uint32_t slot)
{
    return c->data + (size_t)slot * c->field.size;
}

void columns_clear_slot(columns *all, uint32_t slot)
{
    for (const column *c = all->items; c < all->items + all->count; c++)
        if (column_is_per_slot(c))
            memset(place_in(c, slot), 0, c->field.size);
}

void columns_copy_slot(columns *all, uint32_t to, uint32_t from)
{
    for (const column *c = all->items; c < all->items + all->count; c++)
        if (column_is_per_slot(c))
            memmove(place_in(c, to), place_in(c, from), c->field.size);
}

/* Inlined with a constant `width`, this is two loads and two stores. */
static inline void swap_piece(unsigned char *a, unsigned char *b, size_t width)
{
    unsigned char from_a[16], from_b[16];
    memcpy(from_a, a, width);
    memcpy(from_b, b, width);
    memcpy(a, from_b, width);
    memcpy(b, from_a, width);
}

static inline void swap_records(unsigned char *data, size_t size, uint32_t first,
                                const uint32_t *partners, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        unsigned char *a = data + (first + i) * size, *b = data + partners[i] * size;
        size_t at = 0;
        for (; at + 16 <= size; at += 16)
            swap_piece(a + at, b + at, 16);
        for (; at + 4 <= size; at += 4)
            swap_piece(a + at, b + at, 4);
        for (; at < size; at++)
            swap_piece(a + at, b + at, 1);
    }
}

void column_swap_slots(const column *c, uint32_t first, const uint32_t *partners, uint32_t count)
{
    if (!column_is_per_slot(c))
        return;
    /* Most columns have one of these sizes, and a constant one spares the inner loops. */
    if (c->field.size == 1)
        swap_records(c->data, 1, first, partners, count);
    else if (c->field.size == 4)
        swap_records(c->data, 4, first, partners, count);
    else if (c->field.size == 8)
        swap_records(c->data, 8, first, partners, count);
    else
        swap_records(c->data, c->field.size, first, partners, count);
}
