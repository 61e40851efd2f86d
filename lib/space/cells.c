#include "space/cells.h"

#include <string.h>

enum { MAX_ENTRIES = 50000000, SPARE_IN_ROW = 64 };

static void lay_out(cells *c, uint32_t wanted_cells, float least_size)
{
    vec2 sides = subtract(c->bounds.high, c->bounds.low);
    float wanted = (float)max_u(wanted_cells, 1);
    c->size =
        max_f(max_f(sqrtf(sides.x * sides.y / wanted), (sides.x + sides.y) / wanted), least_size);
    c->per_metre = 1 / c->size;
    c->columns = (int32_t)(sides.x * c->per_metre) + 1;
    c->rows = (int32_t)(sides.y * c->per_metre) + 1;
}

/* Counts the item in each cell that it touches or, once there is room, lists it there. */
static uint32_t enter(cells *c, footprint shape, uint32_t item)
{
    uint32_t entries = 0;
    for (cell_walk walk = cells_walk(c, shape); cells_next_row(&walk);) {
        for (int32_t column = walk.first_column; column <= walk.last_column; column++, entries++) {
            int32_t cell = walk.row * (c->columns + 1) + column;
            if (c->items)
                c->items[c->starts[cell + 1]++] = item;
            else
                c->starts[cell + 2]++;
        }
    }
    return entries;
}

static bool fill(cells *c, arena *memory, footprint_fn *footprint_of, const void *context,
                 uint32_t count, bool is_roomy)
{
    uint32_t cell_count = (uint32_t)((c->columns + 1) * c->rows), entries = 0;
    c->starts = ARENA_NEW(memory, uint32_t, cell_count + 2);
    if (!c->starts)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        entries += enter(c, footprint_of(context, i), i);
        if (entries > MAX_ENTRIES)
            return fail(memory->allocator->error, CROWD_ERROR_FULL,
                        "the map's walls, obstacles or triangles cover more than %d cells of its "
                        "index; remove those that lie over each other",
                        MAX_ENTRIES);
    }
    /* What a row has to spare is counted as the contents of one more cell. */
    uint32_t spare = is_roomy ? SPARE_IN_ROW + entries / 4 / (uint32_t)c->rows : 0;
    for (int32_t row = 1; row <= c->rows; row++)
        cells_row(c, row)[1] = spare;
    for (uint32_t cell = 0; cell < cell_count; cell++)
        c->starts[cell + 2] += c->starts[cell + 1];
    c->items = ARENA_NEW(memory, uint32_t, c->starts[cell_count + 1]);
    for (uint32_t i = 0; c->items && i < count; i++)
        enter(c, footprint_of(context, i), i);
    for (int32_t row = 1; row <= c->rows; row++)
        cells_row(c, row)[0] += spare;
    return c->items != NULL;
}

bool cells_build(cells *c, arena *memory, footprint_fn *footprint_of, const void *context,
                 uint32_t count, uint32_t wanted_cells, float least_size)
{
    *c = (cells){.bounds = box_empty()};
    if (!count)
        return true;
    for (uint32_t i = 0; i < count; i++) {
        footprint shape = footprint_of(context, i);
        c->bounds = box_with(box_with(c->bounds, shape.from), shape.to);
    }
    lay_out(c, wanted_cells, least_size);
    return fill(c, memory, footprint_of, context, count, false);
}

bool cells_build_roomy(cells *c, arena *memory, footprint_fn *footprint_of, const void *context,
                       uint32_t count, box bounds, uint32_t wanted_cells, float least_size)
{
    *c = (cells){.bounds = bounds};
    lay_out(c, wanted_cells, least_size);
    return fill(c, memory, footprint_of, context, count, true);
}

void cells_prune(cells *c, bool (*touches)(const void *context, uint32_t item, box cell),
                 const void *context)
{
    uint32_t kept = 0;
    for (int32_t row = 0; row < c->rows; row++) {
        uint32_t *starts = cells_row(c, row);
        for (int32_t column = 0; column < c->columns; column++) {
            vec2 low = add_scaled(c->bounds.low, (vec2){(float)column, (float)row}, c->size);
            box cell = box_widened((box){low, add(low, (vec2){c->size, c->size})}, CELL_MARGIN);
            uint32_t first = starts[column];
            starts[column] = kept;
            for (uint32_t i = first; i < starts[column + 1]; i++)
                if (touches(context, c->items[i], cell))
                    c->items[kept++] = c->items[i];
        }
        starts[c->columns] = kept;
    }
}

static uint32_t spare_in(const cells *c, int32_t row)
{
    return row < 0 || row >= c->rows ? 0 : cells_row(c, row + 1)[0] - cells_row(c, row + 1)[-1];
}

static void shift_rows(cells *c, int32_t first, int32_t last, int32_t by)
{
    uint32_t *begin = cells_row(c, first), *end = cells_row(c, last + 1);
    memmove(c->items + *begin + by, c->items + *begin, (end[-1] - *begin) * sizeof *c->items);
    for (uint32_t *start = begin; start < end; start++)
        *start += (uint32_t)by;
}

/* From the nearest row that has a good share of what each began with. */
static bool borrow_room(cells *c, int32_t row)
{
    for (int32_t apart = 1; apart < c->rows; apart++) {
        uint32_t after = spare_in(c, row + apart), before = spare_in(c, row - apart);
        if (after >= SPARE_IN_ROW / 4)
            shift_rows(c, row + 1, row + apart, (int32_t)(after / 2));
        else if (before >= SPARE_IN_ROW / 4)
            shift_rows(c, row - apart + 1, row, -(int32_t)(before / 2));
        if (spare_in(c, row))
            return true;
    }
    return false;
}

bool cells_insert(cells *c, footprint shape, uint32_t item)
{
    for (cell_walk walk = cells_walk(c, shape); cells_next_row(&walk);) {
        uint32_t *starts = cells_row(c, walk.row), *end = starts + c->columns;
        for (int32_t column = walk.first_column; column <= walk.last_column; column++) {
            if (end[0] == end[1] && !borrow_room(c, walk.row))
                return false;
            uint32_t *place = c->items + starts[column + 1];
            memmove(place + 1, place, (*end - starts[column + 1]) * sizeof *place);
            *place = item;
            for (uint32_t *start = starts + column + 1; start <= end; start++)
                ++*start;
        }
    }
    return true;
}
