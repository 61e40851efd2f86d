/* Reading and writing the fields of the agents that a filter selects. */
#ifndef SIM_SELECT_H
#define SIM_SELECT_H

#include "sim/fields.h"

enum { MAX_COLUMNS = 256 };

typedef struct table {
    const crowd_filter *filter;
    const crowd_column *columns;
    uint32_t column_count;
    uint32_t rows; /* that each column has room for, or holds */
} table;

bool table_read(const world *w, table t, uint32_t *count);
bool table_write(world *w, table t);

/* Puts a write off until the tick ends. False, with no error, if it has to be made at once. */
bool table_defer(const world *w, table t);

typedef void selected_fn(world *w, uint32_t slot, void *context);
bool for_each_selected(world *w, const crowd_filter *filter, selected_fn *visit, void *context);

#endif
