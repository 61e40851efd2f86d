#include "replay.h"

#include "happenings.h"
#include "load.h"
#include "messages.h"
#include "quote.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Raise it when a reader of the old format would misread the new. */
enum { FORMAT = 1 };

enum {
    FULL_RATE_TICKS = 4,
    MAX_FRAMES = 6000,
    MAX_POSITIONS = 2000000,
    MAX_THROWS = 20000,
    THROW_BURST = 500
};

/* Above this many agents, the slow tracks are read once a second. */
enum { LARGE_CROWD = 1000 };

static uint64_t spacing_for(uint64_t ticks, uint64_t samples, uint64_t closest)
{
    uint64_t spacing = samples ? (ticks + samples - 1) / samples : ticks;
    return spacing > closest ? spacing : closest;
}

static double seconds_in(uint64_t ticks)
{
    return (double)ticks / CROWD_TICKS_PER_SECOND;
}

static void write_lists(const replay *r)
{
    static const struct {
        const char *key;
        uint32_t names;
    } lists[] = {{"weapon", CROWD_NAMES_NLW},
                 {"rule", CROWD_NAMES_RULE},
                 {"outcome", CROWD_NAMES_OUTCOME},
                 {"atmosphere", CROWD_NAMES_ATMOSPHERE},
                 {"incident", CROWD_NAMES_INCIDENT},
                 {"order", CROWD_NAMES_ORDER},
                 {"magnitude", CROWD_NAMES_MAGNITUDE},
                 {"zone", CROWD_NAMES_ZONE},
                 {"sense", CROWD_NAMES_SENSE},
                 {"ladder", CROWD_NAMES_LADDER},
                 {"say", CROWD_NAMES_SAY}};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        fprintf(r->file, "%s\"%s\":", i ? "," : "{", lists[i].key);
        write_names(r->file, r->world, lists[i].names);
    }
    fputc('}', r->file);
}

static void write_model(const replay *r)
{
    size_t size;
    must(r->world, crowd_get_model(r->world, NULL, 0, &size));
    char *text = resize(NULL, size, 1), *end = text;
    must(r->world, crowd_get_model(r->world, text, size, &size));
    for (const char *c = text; *c;) {
        if (*c == '\n')
            c += strspn(c, "\n ");
        else
            *end++ = *c++;
    }
    *end = '\0';
    quote_json(r->file, text);
    free(text);
}

static void write_run(replay *r, const crowd_world_info *info)
{
    fprintf(r->file, "{\"kind\":\"run\",\"format\":%d,\"release\":\"%s\",\"title\":", FORMAT,
            crowd_version_string());
    quote_json(r->file, crowd_scenario_title(r->world));
    fprintf(r->file,
            ",\"seed\":\"%" PRIu64 "\",\"start\":%.12g,\"end\":%.12g,\"frameSeconds\":%.12g,"
            "\"aimSeconds\":%.12g,\"thinned\":%s,\"origin\":[%.3f,%.3f],\"names\":",
            info->seed, seconds_in(r->first_tick), seconds_in(r->last_tick),
            seconds_in(r->frame_ticks), seconds_in(r->aim_ticks),
            r->frame_ticks > FULL_RATE_TICKS ? "true" : "false", info->origin_x, info->origin_y);
    write_lists(r);
    fputs(",\"tracks\":", r->file);
    tracks_begin(&r->frames.tracks, r->file, r->world);
    fputs(",\"model\":", r->file);
    write_model(r);
    fputs("}\n", r->file);
}

void replay_begin(replay *r, FILE *file, crowd_world *world, uint64_t last_tick, uint32_t size)
{
    happenings_listen(world);
    crowd_world_info info = info_of(world);
    uint64_t ticks = last_tick - info.ticks;
    uint64_t frame_count = info.agents > MAX_POSITIONS / MAX_FRAMES
                               ? (uint64_t)size * MAX_POSITIONS / info.agents
                               : (uint64_t)size * MAX_FRAMES;
    *r = (replay){.file = file,
                  .world = world,
                  .search = {file, world},
                  .first_tick = info.ticks,
                  .last_tick = last_tick,
                  .frame_ticks =
                      spacing_for(ticks, frame_count - (frame_count > 0), FULL_RATE_TICKS),
                  .aim_ticks = spacing_for(ticks, (uint64_t)size * MAX_FRAMES, 1),
                  .most_throws = (uint64_t)size * MAX_THROWS};
    while (crowd_name(world, CROWD_NAMES_OUTCOME, r->outcome_count))
        r->outcome_count++;
    r->outcomes = resize(NULL, r->outcome_count, sizeof(double));
    memset(r->outcomes, 0, r->outcome_count * sizeof(double));
    write_run(r, &info);
    scenery_begin(&r->scenery, file, world);
    forces_begin(&r->forces, file, world);
}

/* The thrower's latest; or else, if too many are in the air to keep, one that lands at once. */
static crowd_missile missile_of(const replay *r, const crowd_event *thrown)
{
    uint32_t count;
    must(r->world, crowd_list_missiles(r->world, NULL, sizeof(crowd_missile), 0, &count));
    crowd_missile *all = resize(NULL, count, sizeof *all), found = {.landing = thrown->target};
    must(r->world, crowd_list_missiles(r->world, all, sizeof *all, count, &count));
    for (uint32_t i = 0; i < count; i++)
        found = all[i].thrower == thrown->agent ? all[i] : found;
    free(all);
    return found;
}

/* The allowance grows as the run goes, so that a busy start leaves some for the end. */
static void note_throw(replay *r, const crowd_event *e, uint64_t ticks_run)
{
    if (r->throws_written >=
        THROW_BURST + r->most_throws * ticks_run / (r->last_tick - r->first_tick + 1)) {
        r->throws_left_out++;
        return;
    }
    r->throws_written++;
    crowd_missile flying = missile_of(r, e);
    fprintf(r->file,
            "{\"kind\":\"throw\",\"time\":%.12g,\"what\":\"%s\",\"from\":[%.2f,%.2f],"
            "\"to\":[%.2f,%.2f],\"flight\":%.2f,\"z\":%.1f}\n",
            e->time, crowd_name(r->world, CROWD_NAMES_THROWN, e->value), e->position.x,
            e->position.y, flying.landing.x, flying.landing.y, flying.time_left, flying.landing.z);
}

/* One whose value is among `names`, and whose amount is how far it reaches. */
static void note_reaching(const replay *r, const crowd_event *e, uint32_t names)
{
    fprintf(r->file,
            "{\"kind\":\"%s\",\"time\":%.12g,\"what\":\"%s\",\"at\":[%.2f,%.2f],"
            "\"radius\":%g,\"z\":%.1f}\n",
            crowd_name(r->world, CROWD_NAMES_EVENT, e->kind), e->time,
            crowd_name(r->world, names, e->value), e->position.x, e->position.y, e->amount,
            e->position.z);
}

static void note_events(replay *r, uint64_t ticks_run)
{
    const happenings *all = happenings_of(r->world);
    for (size_t i = 0; i < all->count; i++) {
        const crowd_event *e = &all->each[i];
        if (e->kind == CROWD_EVENT_THROW)
            note_throw(r, e, ticks_run);
        else if (e->kind == CROWD_EVENT_INCIDENT)
            note_reaching(r, e, CROWD_NAMES_INCIDENT);
        else if (e->kind == CROWD_EVENT_ANNOUNCEMENT)
            note_reaching(r, e, CROWD_NAMES_SAY);
        else if (e->kind == CROWD_EVENT_SPAWNED)
            scenery_note_arrival(&r->scenery, e);
        else if (RECORDED_EVENTS & CROWD_EVENT_BIT(e->kind))
            fprintf(r->file, "{\"kind\":\"%s\",\"time\":%.12g,\"at\":[%.2f,%.2f]}\n",
                    crowd_name(r->world, CROWD_NAMES_EVENT, e->kind), e->time, e->position.x,
                    e->position.y);
    }
    happenings_forget();
}

static void note_outcomes(replay *r, double time)
{
    bool has_begun = false;
    for (uint32_t i = 0; i < r->outcome_count; i++) {
        double value;
        must(r->world, crowd_get_outcome(r->world, i, &value));
        value = isfinite(value) ? value : 0;
        if (value == r->outcomes[i])
            continue;
        if (!has_begun)
            fprintf(r->file, "{\"kind\":\"outcomes\",\"time\":%.12g", time);
        fprintf(r->file, ",\"%" PRIu32 "\":%.7g", i, value);
        r->outcomes[i] = value;
        has_begun = true;
    }
    fputs(has_begun ? "}\n" : "", r->file);
}

void replay_note(replay *r, bool needs_frame)
{
    crowd_world_info info = info_of(r->world);
    uint64_t ticks_run = info.ticks - r->first_tick;
    needs_frame |= info.ticks == r->last_tick;
    note_events(r, ticks_run);
    scenery_note(&r->scenery, info.time, ticks_run % r->aim_ticks == 0);
    if (!needs_frame && ticks_run % r->frame_ticks)
        return;
    bool is_thorough =
        needs_frame || info.agents <= LARGE_CROWD || info.ticks >= r->next_thorough_tick;
    if (is_thorough)
        r->next_thorough_tick = info.ticks + CROWD_TICKS_PER_SECOND;
    scenery_note_exits(&r->scenery);
    forces_note(&r->forces, info.time);
    search_note(&r->search, info.time);
    note_outcomes(r, info.time);
    frames_write(&r->frames, r->file, r->world, is_thorough);
    fflush(r->file); /* so that a crash loses no more than the frame in hand */
}

void replay_end(replay *r)
{
    fprintf(r->file, "{\"kind\":\"end\",\"throwsLeftOut\":%" PRIu64 "}\n", r->throws_left_out);
}

void replay_tell_of_thinning(const replay *r)
{
    if (r->frame_ticks > FULL_RATE_TICKS)
        say("to stay loadable, the page has a frame every %g s rather than every %g s",
            seconds_in(r->frame_ticks), seconds_in(FULL_RATE_TICKS));
    if (r->throws_left_out)
        say("to stay loadable, the page leaves out %" PRIu64 " of %" PRIu64 " throws",
            r->throws_left_out, r->throws_left_out + r->throws_written);
}

void replay_release(replay *r)
{
    frames_release(&r->frames);
    scenery_release(&r->scenery);
    forces_release(&r->forces);
    search_release(&r->search);
    free(r->outcomes);
}
