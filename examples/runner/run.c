#include "run.h"

#include "csv.h"
#include "event_table.h"
#include "load.h"
#include "messages.h"
#include "outputs.h"
#include "page.h"
#include "summary.h"
#include "system.h"

#include <stdlib.h>

static uint64_t choose_last_tick(const crowd_world_info *start, const options *o)
{
    uint64_t last = tick_at(o->duration >= 0 ? o->duration : start->duration);
    if (o->duration >= 0 && last < start->ticks)
        quit(EXIT_BAD_INPUT, "--duration is the time at which to stop, and %s is already at %g s",
             o->resume, start->time);
    if (o->duration < 0 && o->resume && last <= start->ticks)
        say("%s is already at its end, %g s; give a later --duration to go on", o->resume,
            start->time);
    return last > start->ticks ? last : start->ticks;
}

static effort simulate(crowd_world *world, const options *o, const outputs *files,
                       csv_extras extras, uint64_t last)
{
    FILE *csv = files->each[OUTPUT_CSV].file, *events = files->each[OUTPUT_EVENTS].file;
    uint64_t first = info_of(world).ticks;
    bool shows_progress = !files->take_stdout || !is_terminal(stdout);
    effort spent = {.fps = o->fps};
    if (csv)
        csv_write_header(csv, extras);
    if (events)
        event_table_write_header(events);
    happenings_listen(world);
    replay recording;
    if (o->html)
        page_begin(&recording, files->each[OUTPUT_HTML].file, world, last);
    for (uint64_t tick = first; tick <= last; tick++) {
        if (tick > first)
            step_one_tick(world, &spent);
        if (csv && (tick == first || csv_is_due(tick, o->every)))
            csv_write_rows(csv, world, extras);
        if (events)
            event_table_write_rows(events, world, happenings_of(world));
        if (o->html)
            replay_note(&recording, false);
        happenings_forget();
        outputs_check(files);
        if (shows_progress)
            progress_show(first, tick, last);
    }
    progress_clear();
    if (o->html)
        page_end(&recording);
    return spent;
}

static void write_snapshot(FILE *file, crowd_world *world)
{
    size_t size;
    must(world, crowd_save(world, NULL, 0, &size));
    void *bytes = resize(NULL, size, 1);
    must(world, crowd_save(world, bytes, size, &size));
    fwrite(bytes, 1, size, file);
    free(bytes);
}

void run(crowd_world *world, const options *o)
{
    crowd_world_info start = info_of(world);
    uint64_t last = choose_last_tick(&start, o);
    csv_extras extras = csv_choose_extras(world, o->fields);
    outputs files;
    outputs_open(&files, o);
    effort spent = simulate(world, o, &files, extras, last);
    free(extras.each);
    if (o->save)
        write_snapshot(files.each[OUTPUT_SNAPSHOT].file, world);
    outputs_publish(&files);
    if (o->json)
        summary_write_json(stdout, world, spent);
    else
        summary_write_text(files.take_stdout ? stderr : stdout, world, spent);
    free(spent.frame_seconds);
}
