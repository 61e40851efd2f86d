/* The agents of a snapshot: which parts each has, and then the columns. One of a part has a row
 * only for each holder. */
#include "io/snapshot_stream.h"
#include "sim/fields.h"

typedef struct column_in_world {
    const world *world;
    const column *column;
} column_in_world;

static char *next_holder(const rows *all, uint32_t *slot)
{
    const column_in_world *in = all->data;
    while (!has_part(in->world, *slot, in->column->field.part))
        ++*slot;
    return (char *)column_at(in->world, in->column, (*slot)++);
}

static void pass_column(stream *s, const world *w, const column *c)
{
    const field *f = &c->field;
    const saved_member *members = f->type == CROWD_TYPE_VEC3 ? saved_point_3d : f->members;
    pass_rows(s, f->part ? (rows){&(column_in_world){w, c}, holders_of(&w->parts, f->part), f->size,
                                  members, next_holder}
                         : (rows){c->data, w->agents.count, f->size, members});
}

/* Each column is its field's number, its part's id and then its rows; number 0 ends the list. */
static void write_columns(stream *s, world *w, bool is_cache)
{
    for (column *c = w->columns.items; c < w->columns.items + w->columns.count; c++) {
        if (!column_is_state(c) || ((c->field.flags & CACHE) != 0) != is_cache ||
            (c->field.part && !holders_of(&w->parts, c->field.part)))
            continue;
        PASS(s, c->field.number);
        PASS(s, c->field.part);
        pass_column(s, w, c);
    }
    pass(s, &(uint32_t){0}, sizeof(uint32_t));
}

static void read_columns(stream *s, world *w)
{
    for (;;) {
        uint32_t number = 0, part = 0;
        PASS(s, number);
        if (!number)
            return;
        PASS(s, part);
        const column *c = columns_find(&w->columns, number);
        if (!c || c->field.part != part)
            malformed(s);
        else if (part || columns_allocate(&w->columns, number))
            pass_column(s, w, c);
    }
}

void pass_cached_columns(stream *s, world *w)
{
    if (s->out)
        write_columns(s, w, true);
    else
        read_columns(s, w);
}

static part_set bit_with_id(const stream *s, const parts *p, uint32_t id)
{
    for (uint32_t bit = 0; bit < p->count; bit++)
        if (p->items[bit].type->id == id)
            return 1U << bit;
    return malformed(s);
}

static part_set read_set(stream *s, const part_set ours[MAX_PARTS])
{
    part_set stored = 0, set = 0;
    PASS(s, stored);
    for (; stored; stored &= stored - 1)
        set |= ours[lowest_bit(stored)];
    return set;
}

/* The id of the part that each bit stands for, and then each agent's bits. */
static void pass_parts(stream *s, world *w)
{
    parts *p = &w->parts;
    part_set ours[MAX_PARTS] = {0};
    uint32_t count = p->count;
    PASS(s, count);
    for (uint32_t bit = 0; bit < count && (bit < MAX_PARTS || malformed(s)); bit++) {
        uint32_t id = s->out ? p->items[bit].type->id : 0;
        PASS(s, id);
        ours[bit] = has_read(s) ? bit_with_id(s, p, id) : 0;
    }
    if (s->out) {
        pass(s, p->held, w->agents.count * sizeof *p->held);
        return;
    }
    stream ahead = *s;
    double room = 0;
    for (uint32_t slot = 0; has_read(s) && slot < w->agents.count; slot++)
        room += (double)parts_room_for(p, read_set(&ahead, ours));
    if (has_read(s))
        room_raise_to(w, room);
    for (uint32_t slot = 0; has_read(s) && slot < w->agents.count; slot++)
        parts_attach(w, slot, read_set(s, ours));
}

/* A role or a tree may have come to need more since the snapshot was saved. */
static void give_newer_parts(world *w, uint32_t slot)
{
    if (w->agents.role[slot] < ROLE_COUNT && w->mind->tree[slot] < w->mind->tree_names.count)
        give_parts(w, slot,
                   w->parts.held[slot] | role_of(w, slot)->parts |
                       w->mind->trees[w->mind->tree[slot]].parts);
}

void pass_agents(stream *s, world *w)
{
    agents *a = &w->agents;
    uint32_t count = a->count;
    PASS(s, count);
    PASS(s, a->indices_used);
    if (count > a->indices_used || a->indices_used > w->columns.capacity) {
        malformed(s);
        return;
    }
    a->count = count;
    pass(s, a->id + a->count, (a->indices_used - a->count) * sizeof *a->id);
    for (const column *c = w->columns.items; has_read(s) && c < w->columns.items + w->columns.count;
         c++) {
        value initial = initial_value(&c->field);
        for (uint32_t slot = 0; c->field.initial != 0 && !c->field.part && slot < a->count; slot++)
            memcpy(column_at(w, c, slot), &initial, c->field.size);
    }
    if (s->format == 1) {
        read_format_1_columns(s, w);
        return;
    }
    pass_parts(s, w);
    if (s->out) {
        write_columns(s, w, false);
        return;
    }
    read_columns(s, w);
    for (uint32_t slot = 0; has_read(s) && slot < count; slot++)
        give_newer_parts(w, slot);
}
