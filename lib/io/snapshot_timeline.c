/* The timeline: a table of what all commands have, and then each one's details. */
#include "io/snapshot_stream.h"
#include "sim/script.h"

/* Format 1 had every type's details in the one table, for every command. */
static void read_details_from_table(stream table, const world *w, const command_type *type)
{
    const script *timeline = w->script;
    arena scratch = new_arena(w);
    unsigned char *details = arena_get(&scratch, timeline->count, DETAILS_SIZE);
    if (details)
        pass_rows(&table, (rows){details, timeline->count, DETAILS_SIZE, type->details});
    for (size_t i = 0; details && i < timeline->count; i++)
        if (timeline->commands[i].kind == type->kind)
            memcpy(timeline->commands[i].details, details + i * DETAILS_SIZE, DETAILS_SIZE);
    arena_release(&scratch);
}

void pass_timeline(stream *s, world *w)
{
    script *timeline = w->script;
    timeline->title = pass_text(s, timeline->title);
    PASS(s, timeline->duration);
    PASS(s, timeline->next);
    PASS(s, timeline->count);
    if (!s->out && has_left(s, timeline->count, sizeof(uint32_t)))
        timeline->commands = ARENA_NEW(s->memory, command, timeline->count);
    stream table = *s;
    if (!failed(s->error))
        pass_rows(s, ROWS(timeline->commands, timeline->count, saved_command));
    for (uint32_t i = 0; i < timeline->count && !failed(s->error); i++) {
        command *c = &timeline->commands[i];
        const command_type *type = command_type_of(w, c->kind);
        const field *written = type && (c->kind == COMMAND_WRITE || c->kind == COMMAND_DRAW)
                                   ? field_by_number(w, c->field).field
                                   : NULL;
        if (written && written->type == CROWD_TYPE_VEC3)
            shift_points(s, &c->value, POINTS_MATTER | 1);
        if (!type)
            malformed(s);
        else if (type->details && s->format > 1)
            pass_rows(s, (rows){c->details, 1, DETAILS_SIZE, type->details});
    }
    for (uint32_t i = 0; s->format == 1 && has_read(s) && command_type_at(w, i); i++)
        if (command_type_at(w, i)->details)
            read_details_from_table(table, w, command_type_at(w, i));
    if (timeline->next > timeline->count)
        malformed(s);
}
