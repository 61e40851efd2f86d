/* The heap of rows. A new row takes a hole of its own size, or else goes on top; when the top has
 * no room, the rows close up. */
#include "world/world.h"

/* A hole starts with its size in ROW_UNITs, marked, and then the next hole of that size. */
#define HOLE 0x80000000U
#define LARGEST_HEAP ((uint64_t)HOLE * ROW_UNIT)

static struct holes *holes_of_size(parts *p, size_t size)
{
    struct holes *unused = NULL;
    for (struct holes *each = p->holes; each < p->holes + HOLE_SIZES; each++) {
        if (each->size == size)
            return each;
        unused = !unused && !each->first ? each : unused;
    }
    return unused;
}

/* One that no list has room for waits for the rows to close up. */
static void leave_hole(parts *p, size_t at, size_t size)
{
    struct holes *list = size ? holes_of_size(p, size) : NULL;
    uint32_t head[] = {HOLE | (uint32_t)(size / ROW_UNIT), list ? list->first : 0};
    if (size)
        memcpy(p->heap + at, head, sizeof head);
    if (list)
        *list = (struct holes){(uint32_t)size, (uint32_t)(at / ROW_UNIT) + 1};
    p->row_bytes -= size;
}

static void swap_with_first_word(uint32_t *word, unsigned char *row)
{
    uint32_t first;
    memcpy(&first, row, sizeof first);
    memcpy(row, word, sizeof first);
    *word = first;
}

/* While they move, each row starts with its slot, and `row` keeps the word that belongs there. */
static void close_up(world *w)
{
    parts *p = &w->parts;
    for (uint32_t slot = 0; slot < w->agents.count; slot++) {
        if (!p->held[slot])
            continue;
        unsigned char *row = row_of(p, slot);
        p->row[slot] = slot;
        swap_with_first_word(&p->row[slot], row);
    }
    size_t to = 0;
    for (size_t from = 0, size; from < p->top; from += size) {
        uint32_t word;
        memcpy(&word, p->heap + from, sizeof word);
        size = word & HOLE ? (size_t)(word & ~HOLE) * ROW_UNIT : row_size_of(p, p->held[word]);
        if (word & HOLE)
            continue;
        memmove(p->heap + to, p->heap + from, size);
        swap_with_first_word(&p->row[word], p->heap + to);
        p->row[word] = (uint32_t)(to / ROW_UNIT);
        to += size;
    }
    p->top = to;
    memset(p->holes, 0, sizeof p->holes);
}

bool parts_resize(world *w, size_t capacity)
{
    parts *p = &w->parts;
    if ((uint64_t)capacity >= LARGEST_HEAP || capacity >= SIZE_MAX / 2)
        return fail(error_of(w), CROWD_ERROR_MEMORY,
                    "out of memory: give max_by_role, or lower max_agents");
    arena memory = new_arena(w);
    unsigned char *heap = arena_get_unset(&memory, capacity << w->columns.is_doubled);
    if (!heap)
        return false;
    if (p->top) {
        close_up(w);
        memcpy(heap, p->heap, p->top);
    }
    arena_release(&p->memory);
    p->memory = memory;
    p->heap = heap;
    p->capacity = capacity;
    w->agents.groups_changed = true;
    return true;
}

static size_t take_row(world *w, size_t size)
{
    parts *p = &w->parts;
    struct holes *list = holes_of_size(p, size);
    bool has_hole = list && list->first;
    if (p->top + (has_hole ? 0 : size) + p->list_bytes > p->capacity) {
        close_up(w);
        has_hole = false;
    }
    size_t at = has_hole ? (size_t)(list->first - 1) * ROW_UNIT : p->top;
    if (has_hole)
        memcpy(&list->first, p->heap + at + sizeof(uint32_t), sizeof list->first);
    else
        p->top += size;
    p->row_bytes += size;
    return at;
}

static void count_holders(world *w, part_set set, bool has_gained)
{
    parts *p = &w->parts;
    w->agents.groups_changed |= (set & part_bit(p, PART_MEMBERSHIP)) != 0;
    for (; set; set &= set - 1) {
        part_info *info = &p->items[lowest_bit(set)];
        size_t bytes = info->type->list_bytes;
        info->holders = has_gained ? info->holders + 1 : info->holders - 1;
        p->list_bytes = has_gained ? p->list_bytes + bytes : p->list_bytes - bytes;
    }
}

/* Those of `set` that the agent has keep their values. `to` may be its own row, if none is new. */
static void fill_row(const parts *p, uint32_t slot, part_set set, unsigned char *to)
{
    for (; set; set &= set - 1) {
        const part_info *info = &p->items[lowest_bit(set)];
        memmove(to, part_in(p, slot, info->type->id), info->size);
        to += info->size;
    }
}

bool parts_attach(world *w, uint32_t slot, part_set added)
{
    parts *p = &w->parts;
    part_set before = p->held[slot];
    added &= ~before;
    if (!added)
        return true;
    size_t old_size = row_size_of(p, before);
    if (p->row_bytes + p->list_bytes + old_size + parts_room_for(p, added) > p->capacity)
        return false;
    count_holders(w, added, true);
    size_t at = take_row(w, row_size_of(p, before | added));
    fill_row(p, slot, before | added, p->heap + at);
    leave_hole(p, (size_t)p->row[slot] * ROW_UNIT, old_size);
    p->row[slot] = (uint32_t)(at / ROW_UNIT);
    p->held[slot] |= added;
    for (; added; added &= added - 1)
        if (p->items[lowest_bit(added)].type->start)
            p->items[lowest_bit(added)].type->start(w, slot);
    return true;
}

void parts_keep(world *w, uint32_t slot, part_set kept)
{
    parts *p = &w->parts;
    part_set before = p->held[slot];
    kept &= before;
    size_t size = row_size_of(p, kept);
    fill_row(p, slot, kept, row_of(p, slot));
    leave_hole(p, (size_t)p->row[slot] * ROW_UNIT + size, row_size_of(p, before) - size);
    count_holders(w, before & ~kept, false);
    p->held[slot] = kept;
}
