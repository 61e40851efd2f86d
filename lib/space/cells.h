/* A uniform grid over things that do not move, listing which lie in each cell. Each row has room
 * to spare at its end, and so one more start than it has cells. */
#ifndef SPACE_CELLS_H
#define SPACE_CELLS_H

#include "base/maths.h"
#include "base/memory.h"

typedef struct cells {
    box bounds;
    float size, per_metre;
    int32_t columns, rows;
    uint32_t *starts, *items;
} cells;

/* A segment, or the box that has it as a diagonal. */
typedef struct footprint {
    vec2 from, to;
    bool is_box;
} footprint;

typedef footprint footprint_fn(const void *context, uint32_t item);

/* Makes about `wanted_cells`, none smaller than `least_size`. */
bool cells_build(cells *c, arena *memory, footprint_fn *footprint_of, const void *context,
                 uint32_t count, uint32_t wanted_cells, float least_size);

/* The same within given bounds, and with room for more to be inserted. */
bool cells_build_roomy(cells *c, arena *memory, footprint_fn *footprint_of, const void *context,
                       uint32_t count, box bounds, uint32_t wanted_cells, float least_size);

/* Takes items out of the cells that only their footprints touch. Not for a roomy grid. */
void cells_prune(cells *c, bool (*touches)(const void *context, uint32_t item, box cell),
                 const void *context);

/* After all else in its cells. False, having done part of it, if there is no room. */
bool cells_insert(cells *c, footprint shape, uint32_t item);

static inline uint32_t *cells_row(const cells *c, int32_t row)
{
    return c->starts + (ptrdiff_t)row * (c->columns + 1);
}

/* Visits the rows that a footprint touches, from its first end to its second. Items in cells next
 * to each other are stored together, so a row is one run of them. One may come up more than once.
 */
typedef struct cell_walk {
    const cells *cells;
    footprint shape;
    float slope; /* x per y */
    int32_t row, rows_left, step;
    int32_t first_column, last_column; /* of the row just reached */
} cell_walk;

/* Rounding may put a point on a border in either cell. */
#define CELL_MARGIN 0.005F

static inline int32_t cell_along(const cells *c, float offset, int32_t count)
{
    return (int32_t)clamp_f(offset * c->per_metre, 0, (float)(count - 1));
}

static inline cell_walk cells_walk(const cells *c, footprint shape)
{
    cell_walk walk = {.cells = c, .shape = shape, .step = 1};
    box extent = box_widened(box_of(shape.from, shape.to), CELL_MARGIN);
    if (!boxes_meet(extent, c->bounds))
        return walk;
    int32_t low = cell_along(c, extent.low.y - c->bounds.low.y, c->rows);
    int32_t high = cell_along(c, extent.high.y - c->bounds.low.y, c->rows);
    float rise = shape.to.y - shape.from.y;
    walk.shape.is_box |= low == high || fabsf(rise) < CELL_MARGIN;
    walk.slope = walk.shape.is_box ? 0 : (shape.to.x - shape.from.x) / rise;
    walk.step = rise < 0 ? -1 : 1;
    walk.row = (rise < 0 ? high : low) - walk.step;
    walk.rows_left = high - low + 1;
    return walk;
}

static inline bool cells_next_row(cell_walk *walk)
{
    if (walk->rows_left-- <= 0)
        return false;
    const cells *c = walk->cells;
    vec2 from = walk->shape.from, to = walk->shape.to;
    walk->row += walk->step;
    float left = from.x, right = to.x;
    if (!walk->shape.is_box) {
        float bottom = c->bounds.low.y + (float)walk->row * c->size;
        float low = min_f(from.y, to.y), high = max_f(from.y, to.y);
        left = from.x + (clamp_f(bottom - CELL_MARGIN, low, high) - from.y) * walk->slope;
        right =
            from.x + (clamp_f(bottom + c->size + CELL_MARGIN, low, high) - from.y) * walk->slope;
    }
    walk->first_column =
        cell_along(c, min_f(left, right) - CELL_MARGIN - c->bounds.low.x, c->columns);
    walk->last_column =
        cell_along(c, max_f(left, right) + CELL_MARGIN - c->bounds.low.x, c->columns);
    return true;
}

/* Leaves out the rows beyond this y. */
static inline void cells_stop_at(cell_walk *walk, float y)
{
    const cells *c = walk->cells;
    int32_t last = cell_along(c, y + (float)walk->step * CELL_MARGIN - c->bounds.low.y, c->rows);
    int32_t left = (last - walk->row) * walk->step;
    walk->rows_left = left < walk->rows_left ? left : walk->rows_left;
}

typedef struct item_walk {
    cell_walk rows;
    const uint32_t *at, *end;
} item_walk;

static inline item_walk items_along(const cells *c, vec2 from, vec2 to)
{
    return (item_walk){.rows = cells_walk(c, (footprint){from, to, false})};
}

static inline item_walk items_in(const cells *c, box b)
{
    return (item_walk){.rows = cells_walk(c, (footprint){b.low, b.high, true})};
}

static inline bool next_item(item_walk *walk, uint32_t *item)
{
    while (walk->at == walk->end) {
        if (!cells_next_row(&walk->rows))
            return false;
        const cells *c = walk->rows.cells;
        const uint32_t *row = cells_row(c, walk->rows.row);
        walk->at = c->items + row[walk->rows.first_column];
        walk->end = c->items + row[walk->rows.last_column + 1];
    }
    *item = *walk->at++;
    return true;
}

/* Things heaped on one spot take a comparison for each pair. Building refuses more than so many. */
enum { MAX_COMPARISONS = 200000000 };

/* How many a new walk would give, at the cost of only its rows. */
static inline uint32_t count_items(item_walk walk)
{
    uint32_t count = 0;
    for (uint32_t item; next_item(&walk, &item); walk.at = walk.end)
        count += 1 + (uint32_t)(walk.end - walk.at);
    return count;
}

#endif
