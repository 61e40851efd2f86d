#include "forces.h"

#include "messages.h"
#include "quote.h"
#include "scenery.h"

#include <inttypes.h>
#include <stdlib.h>

static void write_compound(const forces *f, crowd_compound_id id)
{
    crowd_compound_def def = crowd_compound_def_default();
    must(f->world, crowd_get_compound(f->world, id, &def));
    fputs("{\"kind\":\"compound\",\"gates\":[", f->file);
    for (const crowd_segment *gate = def.gates; gate < def.gates + def.gate_count; gate++)
        fprintf(f->file, "%s[[%.2f,%.2f],[%.2f,%.2f]]", gate > def.gates ? "," : "", gate->from.x,
                gate->from.y, gate->to.x, gate->to.y);
    fputs("],", f->file);
    end_with_polygons(f->file, f->world, def.area);
}

void forces_begin(forces *f, FILE *file, crowd_world *world)
{
    *f = (forces){.file = file, .world = world};
    uint32_t count;
    crowd_compound_id *compounds = list_ids(world, crowd_list_compounds, &count);
    for (uint32_t i = 0; i < count; i++)
        write_compound(f, compounds[i]);
    free(compounds);
    f->ids = list_ids(world, crowd_list_squads, &f->squad_count);
    f->squads = resize(NULL, f->squad_count, sizeof *f->squads);
    for (uint32_t i = 0; i < f->squad_count; i++)
        f->squads[i] = (crowd_squad_info){0};
}

/* Coarse, or it would be written in every frame. */
static unsigned long rounded_load(const crowd_squad_info *s)
{
    enum { STEP = 100 }; /* N/m */
    return (unsigned long)(s->load / STEP + 0.5F) * STEP;
}

static bool look_alike(const crowd_squad_info *a, const crowd_squad_info *b)
{
    return a->task == b->task && a->officers == b->officers && a->ladder == b->ladder &&
           a->rung == b->rung && a->suspect == b->suspect && !differ(a->from, b->from) &&
           !differ(a->to, b->to) && a->front.x == b->front.x && a->front.y == b->front.y &&
           rounded_load(a) == rounded_load(b);
}

static void write_squad(const forces *f, double time, crowd_squad_id id, const crowd_squad_info *s)
{
    fprintf(f->file,
            "{\"kind\":\"squad\",\"time\":%.12g,\"id\":%" PRIu32
            ",\"task\":\"%s\",\"officers\":%" PRIu32 ",\"suspect\":%" PRIu64 ",\"ladder\":%" PRIu32
            ",\"rung\":%" PRIu32 ",\"rungName\":",
            time, id, crowd_name(f->world, CROWD_NAMES_SQUAD_TASK, s->task), s->officers,
            s->suspect, s->ladder, s->rung);
    quote_json(f->file, s->rung_name ? s->rung_name : "");
    fprintf(f->file, ",\"load\":%lu", rounded_load(s));
    if (s->from.x != CROWD_NOWHERE)
        fprintf(f->file, ",\"line\":[[%.2f,%.2f],[%.2f,%.2f]]", s->from.x, s->from.y, s->to.x,
                s->to.y);
    fprintf(f->file, ",\"front\":[%.2f,%.2f]}\n", s->front.x, s->front.y);
}

void forces_note(forces *f, double time)
{
    for (uint32_t i = 0; i < f->squad_count; i++) {
        crowd_squad_info now = {.size = sizeof now};
        must(f->world, crowd_get_squad(f->world, f->ids[i], &now));
        if (!look_alike(&now, &f->squads[i]))
            write_squad(f, time, f->ids[i], &now);
        f->squads[i] = now;
    }
    crowd_vec2 wind;
    must(f->world, crowd_get_wind(f->world, &wind));
    if (wind.x != f->wind.x || wind.y != f->wind.y)
        fprintf(f->file, "{\"kind\":\"wind\",\"time\":%.12g,\"velocity\":[%g,%g]}\n", time, wind.x,
                wind.y);
    f->wind = wind;
}

void forces_release(forces *f)
{
    free(f->ids);
    free(f->squads);
}
