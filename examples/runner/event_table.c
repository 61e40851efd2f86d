#include "event_table.h"

#include "csv.h"
#include "load.h"
#include "messages.h"

#include <inttypes.h>

void event_table_write_header(FILE *file)
{
    fputs("time,kind,agent,other,value,x,y,z\n", file);
}

static void write_agent(FILE *file, crowd_agent_id id)
{
    fputc(',', file);
    if (id)
        fprintf(file, "%" PRIu64, id);
}

void event_table_write_rows(FILE *file, crowd_world *world, const happenings *all)
{
    crowd_world_info info = info_of(world);
    for (size_t i = 0; i < all->count; i++) {
        const crowd_event *e = &all->each[i];
        crowd_event_info kind = {sizeof kind};
        must(world, crowd_get_event_info(world, e->kind, &kind));
        fprintf(file, "%.12g,%s", e->time, kind.name);
        write_agent(file, e->agent);
        write_agent(file, e->other);
        if ((!kind.has_value && *kind.amount) || e->kind == CROWD_EVENT_INJURED)
            fprintf(file, ",%.6g", e->amount);
        else
            fprintf(file, ",%" PRIu32, e->value);
        csv_write_metres(file, info.origin_x + e->position.x);
        csv_write_metres(file, info.origin_y + e->position.y);
        csv_write_metres(file, e->position.z);
        fputc('\n', file);
    }
}
