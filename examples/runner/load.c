#include "load.h"

#include "messages.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TICK_ROUNDING 1e-6 /* 0.35 s is seven ticks, though the double falls just short */
#define SNAPSHOT_START "crowdsim"

enum { FIRST_READ_BYTES = 1 << 16, MOST_WARNINGS = 1000 };

static texts files, warnings;

const texts *files_read(void)
{
    return &files;
}

const texts *warnings_heard(void)
{
    return &warnings;
}

static void add_text(texts *list, const char *text)
{
    size_t size = strlen(text) + 1;
    list->each = resize(list->each, list->count + 1, sizeof *list->each);
    list->each[list->count++] = memcpy(resize(NULL, size, 1), text, size);
}

static void hear_log(void *user, const char *message)
{
    (void)user;
    for (size_t i = 0; i < warnings.count; i++)
        if (strcmp(warnings.each[i], message) == 0)
            return;
    say("%s", message);
    if (warnings.count < MOST_WARNINGS)
        add_text(&warnings, message);
}

static int exit_code_for(crowd_status status)
{
    return status == CROWD_ERROR_MEMORY ? EXIT_FAILURE : EXIT_BAD_INPUT;
}

/* Grows as it reads, since a pipe has no size to ask for. Of a file that does not start as
 * snapshots do, which may be huge, the first piece is enough for crowd_restore to refuse. */
static void *read_snapshot(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        quit(EXIT_BAD_INPUT, "cannot open %s: %s", path, strerror(errno));
    char *bytes = NULL;
    *size = 0;
    for (size_t room = FIRST_READ_BYTES; !feof(file); room *= 2) {
        bytes = resize(bytes, room, 1);
        *size += fread(bytes + *size, 1, room - *size, file);
        if (ferror(file))
            quit(EXIT_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
        if (*size >= strlen(SNAPSHOT_START) &&
            memcmp(bytes, SNAPSHOT_START, strlen(SNAPSHOT_START)) != 0)
            break;
    }
    fclose(file);
    return bytes;
}

static void resume(crowd_world *world, const options *o)
{
    size_t size;
    void *snapshot = read_snapshot(o->resume, &size);
    crowd_status status = crowd_restore(world, snapshot, size);
    free(snapshot);
    if (status != CROWD_OK)
        quit(exit_code_for(status), "%s: %s", o->resume, crowd_error(world));
    if (o->branches)
        must(world, crowd_branch(world, o->branch));
    while (warnings.count)
        free(warnings.each[--warnings.count]);
    for (uint32_t i = 0; crowd_name(world, CROWD_NAMES_WARNING, i); i++)
        add_text(&warnings, crowd_name(world, CROWD_NAMES_WARNING, i));
    /* Always, since no comparison could find every edit made since the snapshot. */
    if (o->scenario)
        say("%s is not used: %s holds the whole of \"%s\", with its timeline and duration",
            o->scenario, o->resume, crowd_scenario_title(world));
}

crowd_world_def world_def_with(char *reason, uint32_t capacity)
{
    crowd_world_def def = crowd_world_def_default();
    def.log = hear_log;
    def.error = reason;
    def.error_capacity = capacity;
    return def;
}

crowd_world *load_world(const options *o)
{
    char reason[1024];
    crowd_world_def def = world_def_with(reason, sizeof reason);
    def.threads = o->threads;
    def.simd = o->simd;
    def.makes_room = true;
    def.even_frames = o->fps > 0;
    def.event_mask = o->events ? CROWD_EVENTS_ALL : o->html ? RECORDED_EVENTS : 0;

    crowd_scenario_def scenario = crowd_scenario_def_default();
    scenario.source = o->scenario;
    scenario.overrides = o->overrides;
    scenario.override_count = o->override_count;

    crowd_world *world;
    crowd_status status =
        o->scenario ? crowd_world_load(&scenario, &def, &world) : crowd_world_create(&def, &world);
    if (status != CROWD_OK)
        quit(exit_code_for(status), "%s", reason);
    for (uint32_t i = 0; crowd_name(world, CROWD_NAMES_FILE, i); i++)
        add_text(&files, crowd_name(world, CROWD_NAMES_FILE, i));
    if (o->resume)
        resume(world, o);
    return world;
}

crowd_world_info info_of(crowd_world *world)
{
    crowd_world_info info = {.size = sizeof info};
    must(world, crowd_get_info(world, &info));
    return info;
}

void *read_field(crowd_world *world, uint32_t field, uint32_t type)
{
    uint32_t count = info_of(world).agents;
    crowd_column column = {field, type, resize(NULL, count, sizeof(crowd_vec3))};
    must(world, crowd_query(world, NULL, &column, 1, count, NULL));
    return column.data;
}

crowd_count *list_counts(crowd_world *world, count_lister *list, uint32_t *count)
{
    must(world, list(world, NULL, sizeof(crowd_count), 0, count));
    crowd_count *all = resize(NULL, *count, sizeof *all);
    must(world, list(world, all, sizeof *all, *count, count));
    return all;
}

uint64_t tick_at(double seconds)
{
    return (uint64_t)(seconds * CROWD_TICKS_PER_SECOND + TICK_ROUNDING);
}
