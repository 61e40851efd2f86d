#include "sim/select.h"

#include "sim/frames.h"

#include <string.h>

enum { CHUNK = 256 };

/* Hands out the selected slots a chunk at a time, so that no list as long as the crowd is needed.
 */
typedef struct selection {
    const world *world;
    const crowd_filter *filter;
    const area *area;
    uint32_t cursor;
    uint32_t first_row, count;
    uint32_t slots[CHUNK];
} selection;

static bool has_tests(const crowd_filter *f)
{
    return f->roles || f->emotions || f->crowd || f->group || f->area || f->radius > 0;
}

static bool passes(const selection *s, uint32_t slot)
{
    const crowd_filter *f = s->filter;
    const agents *a = &s->world->agents;
    return (!f->roles || (f->roles >> a->role[slot] & 1)) &&
           (!f->emotions || (f->emotions >> s->world->mind->emotion[slot] & 1)) &&
           (!f->crowd || a->crowd[slot] == f->crowd) &&
           (!f->group || group_of(s->world, slot) == f->group) &&
           (f->radius == 0 ||
            distance_squared(flat(a->position[slot]), f->centre) <= f->radius * f->radius) &&
           (!s->area || space_area_holds(s->world->space, s->area, a->position[slot]));
}

static void select_from_start(selection *s, const world *w, const crowd_filter *f)
{
    s->world = w;
    s->filter = f;
    s->area = areas_find(&w->areas, f->area);
    s->cursor = s->first_row = s->count = 0;
}

static bool next_chunk(selection *s)
{
    const agents *a = &s->world->agents;
    const crowd_filter *f = s->filter;
    uint32_t end = f->ids ? f->id_count : a->indices_used, count = 0, at = s->cursor;
    bool is_tested = has_tests(f);
    for (; at < end && count < CHUNK; at++) {
        uint32_t slot = a->slot_of_index[f->ids ? index_of(f->ids[at]) : at];
        s->slots[count] = slot;
        count += slot != NO_SLOT && (!is_tested || passes(s, slot));
    }
    s->first_row += s->count;
    s->cursor = at;
    s->count = count;
    return count > 0;
}

static bool check_filter(const world *w, const crowd_filter *f)
{
    error *e = error_of(w);
    if (f->id_count && !f->ids)
        return fail(e, CROWD_ERROR_ARGUMENT, "the filter's id_count is %u, but its ids is NULL",
                    f->id_count);
    for (uint32_t i = 0; i < f->id_count; i++)
        if (slot_or_fail(w, f->ids[i]) == NO_SLOT)
            return false;
    return (!f->area || area_or_fail(w, f->area)) &&
           check_number(e, "the filter's radius", f->radius, 0, 1e6F) &&
           check_point(e, "the filter's centre", at_height(f->centre, 0));
}

static uint32_t count_selected(const world *w, const crowd_filter *f)
{
    if (!has_tests(f))
        return f->ids ? f->id_count : w->agents.count;
    selection s;
    for (select_from_start(&s, w, f); next_chunk(&s);)
        continue;
    return s.first_row;
}

bool for_each_selected(world *w, const crowd_filter *filter, selected_fn *visit, void *context)
{
    if (!check_filter(w, filter))
        return false;
    selection s;
    for (select_from_start(&s, w, filter); next_chunk(&s);)
        for (uint32_t i = 0; i < s.count; i++)
            visit(w, s.slots[i], context);
    return true;
}

static bool check_column(const world *w, const crowd_column *c, const field *f, uint32_t rows)
{
    static const char *const types[] = {"", "U8", "U32", "U64", "F32", "VEC2", "VEC3"};
    error *e = error_of(w);
    if (!f)
        return fail(e, CROWD_ERROR_ARGUMENT, "this world has no field %u%s", c->field,
                    c->field >= CROWD_FIELD_VARIABLE ? "; declare it in the model's \"variables\""
                                                     : "");
    if (c->type != f->type)
        return fail(e, CROWD_ERROR_ARGUMENT, "the type of %s must be CROWD_TYPE_%s", f->name,
                    types[f->type]);
    if (!c->data && rows)
        return fail(e, CROWD_ERROR_ARGUMENT, "the data of %s is NULL", f->name);
    if (c->stride && c->stride < f->size)
        return fail(e, CROWD_ERROR_ARGUMENT, "the stride of %s is %u bytes, but its values take %u",
                    f->name, (uint32_t)c->stride, f->size);
    return true;
}

static bool check_table(const world *w, table t, field_view *views)
{
    error *e = error_of(w);
    if (t.column_count > MAX_COLUMNS)
        return fail(e, CROWD_ERROR_ARGUMENT, "%u columns are more than the limit of %d",
                    t.column_count, MAX_COLUMNS);
    if (t.column_count && !t.columns)
        return fail(e, CROWD_ERROR_ARGUMENT, "columns is NULL");
    for (uint32_t i = 0; i < t.column_count; i++) {
        views[i] = field_by_number(w, t.columns[i].field);
        if (!check_column(w, &t.columns[i], views[i].field, t.rows)) {
            error_prefix(e, "columns[%u]: ", i);
            return false;
        }
    }
    return check_filter(w, t.filter);
}

static size_t stride_of(const crowd_column *c, const field *f)
{
    return c->stride ? c->stride : f->size;
}

/* Inlined with a constant `size`, each copy is a load and a store. */
static inline void copy_out(const selection *s, const unsigned char *from, size_t size,
                            unsigned char *to, size_t stride)
{
    for (uint32_t i = 0, count = s->count; i < count; i++)
        memcpy(to + i * stride, from + s->slots[i] * size, size);
}

static void read_chunk(const selection *s, field_view view, const crowd_column *c)
{
    size_t stride = stride_of(c, view.field), size = view.field->size;
    unsigned char *to = (unsigned char *)c->data + s->first_row * stride;
    if (view.derive) {
        for (uint32_t i = 0; i < s->count; i++) {
            value v = view.derive(s->world, s->slots[i]);
            memcpy(to + i * stride, &v, size);
        }
    } else if (view.field->part) {
        for (uint32_t i = 0; i < s->count; i++)
            memcpy(to + i * stride, column_at(s->world, view.column, s->slots[i]), size);
    } else if (size == 1) {
        copy_out(s, view.column->data, 1, to, stride);
    } else if (size == 4) {
        copy_out(s, view.column->data, 4, to, stride);
    } else if (size == 8) {
        copy_out(s, view.column->data, 8, to, stride);
    } else {
        copy_out(s, view.column->data, sizeof(vec3), to, stride);
    }
}

bool table_read(const world *w, table t, uint32_t *count)
{
    field_view views[MAX_COLUMNS];
    if (!check_table(w, t, views))
        return false;
    uint32_t selected = count_selected(w, t.filter);
    if (count)
        *count = selected;
    if (t.column_count && selected > t.rows)
        return fail(error_of(w), CROWD_ERROR_FULL,
                    "%u agents are selected, but the capacity given is %u", selected, t.rows);
    selection s;
    for (select_from_start(&s, w, t.filter); t.column_count && next_chunk(&s);)
        for (uint32_t i = 0; i < t.column_count; i++)
            read_chunk(&s, views[i], &t.columns[i]);
    return true;
}

static value value_given(const world *w, table t, uint32_t place, const field *f, uint32_t row,
                         uint32_t slot)
{
    const crowd_column *c = &t.columns[place];
    value v = {.numbers = {0}};
    memcpy(&v, (const unsigned char *)c->data + (t.rows == 1 ? 0 : row) * stride_of(c, f), f->size);
    return value_for(w, f, slot, v);
}

/* Whether a place will do depends on who moves the agent, which the same row may change. */
static bool check_row(const world *w, table t, const field_view *views, uint32_t row, uint32_t slot,
                      double *room)
{
    part_set wanted = 0;
    vec3 position = w->agents.position[slot];
    uint32_t moved_by = w->agents.moved_by[slot];
    for (uint32_t i = 0; i < t.column_count; i++) {
        const field *f = views[i].field;
        value v = value_given(w, t, i, f, row, slot);
        if (!field_check(w, f, v))
            return false;
        wanted |= field_needs(w, f, slot, v);
        if (f->number == CROWD_FIELD_POSITION)
            position = v.vec3;
        else if (f->number == CROWD_FIELD_MOVED_BY)
            moved_by = v.u8;
        else if (!field_suits(w, f, slot, v))
            return false;
    }
    *room += wanted ? (double)room_lacking(w, slot, wanted) : 0;
    return placement_suits(w, slot, position, moved_by);
}

static bool check_values(const world *w, table t, const field_view *views, double *room)
{
    selection s;
    for (select_from_start(&s, w, t.filter); next_chunk(&s);) {
        for (uint32_t k = 0; k < s.count; k++) {
            if (check_row(w, t, views, s.first_row + k, s.slots[k], room))
                continue;
            error_prefix(error_of(w), "agent %llu: ", (unsigned long long)w->agents.id[s.slots[k]]);
            return false;
        }
    }
    return true;
}

/* `room` receives what the parts that it gives would take. */
static bool check_write(const world *w, table t, field_view *views, double *room)
{
    if (!check_table(w, t, views))
        return false;
    for (uint32_t i = 0; i < t.column_count; i++)
        if (!(views[i].field->flags & WRITABLE))
            return fail(error_of(w), CROWD_ERROR_ARGUMENT, "columns[%u]: %s cannot be written", i,
                        views[i].field->name);
    uint32_t selected = count_selected(w, t.filter);
    if (t.rows != selected && t.rows != 1)
        return fail(error_of(w), CROWD_ERROR_ARGUMENT,
                    "%u agents are selected, but count is %u; give one value each, or one for all",
                    selected, t.rows);
    return check_values(w, t, views, room);
}

typedef struct late_write {
    crowd_agent_id agent;
    field_view view;
    value value;
} late_write;

static void write_late(world *w, const void *details)
{
    const late_write *given = details;
    uint32_t slot = agents_slot(&w->agents, given->agent);
    if (slot != NO_SLOT)
        field_store(w, given->view, slot, given->value);
}

bool table_defer(const world *w, table t)
{
    field_view views[MAX_COLUMNS];
    double room = 0;
    if (!is_mid_tick(w) || !check_write(w, t, views, &room) || room > 0 ||
        !can_defer(w, (size_t)count_selected(w, t.filter) * t.column_count, sizeof(late_write)))
        return false;
    selection s;
    for (uint32_t i = 0; i < t.column_count; i++) {
        late_write each = {.view = field_by_number(w->handle->world, t.columns[i].field)};
        for (select_from_start(&s, w, t.filter); next_chunk(&s);) {
            for (uint32_t k = 0; k < s.count; k++) {
                each.agent = w->agents.id[s.slots[k]];
                each.value = value_given(w, t, i, each.view.field, s.first_row + k, s.slots[k]);
                defer(w, write_late, &each, sizeof each);
            }
        }
    }
    return true;
}

bool table_write(world *w, table t)
{
    field_view views[MAX_COLUMNS];
    /* Rows that grow leave holes, and with no slack they would be closed up again and again. */
    double room = 0;
    if (!check_write(w, t, views, &room) ||
        (room > 0 && !room_keep(w, room + fmin(8 * room, (double)w->parts.row_bytes / 8))))
        return false;
    selection s;
    for (select_from_start(&s, w, t.filter); next_chunk(&s);)
        for (uint32_t i = 0; i < t.column_count; i++)
            for (uint32_t k = 0; k < s.count; k++)
                field_store(w, views[i], s.slots[k],
                            value_given(w, t, i, views[i].field, s.first_row + k, s.slots[k]));
    return true;
}
