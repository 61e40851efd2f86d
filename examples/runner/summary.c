#include "summary.h"

#include "load.h"
#include "messages.h"
#include "people.h"
#include "quote.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static uint32_t count_feeling(crowd_world *world, uint32_t emotion)
{
    crowd_filter filter = crowd_filter_default();
    filter.emotions = 1U << emotion;
    uint32_t count;
    must(world, crowd_query(world, &filter, NULL, 0, UINT32_MAX, &count));
    return count;
}

static uint32_t count_travelling(crowd_world *world, uint32_t travel)
{
    people all = {0};
    people_read(&all, world);
    uint32_t count = 0;
    for (uint32_t i = 0; i < all.count; i++)
        count += all.each[i].travel == travel;
    free(all.each);
    return count;
}

static uint64_t hash_of(crowd_world *world)
{
    uint64_t hash;
    must(world, crowd_state_hash(world, &hash));
    return hash;
}

static double outcome_of(crowd_world *world, uint32_t outcome)
{
    double value;
    must(world, crowd_get_outcome(world, outcome, &value));
    return value;
}

static void write_json_tallies(FILE *file, crowd_world *world)
{
    fputs("  \"emotions\": {", file);
    for (uint32_t i = 0; i < CROWD_EMOTION_NONE; i++)
        fprintf(file, "%s\"%s\": %" PRIu32, i ? ", " : "",
                crowd_name(world, CROWD_NAMES_EMOTION, i), count_feeling(world, i));
    fputs("},\n  \"outcomes\": {", file);
    const char *name;
    for (uint32_t i = 0; (name = crowd_name(world, CROWD_NAMES_OUTCOME, i)) != NULL; i++) {
        double value = outcome_of(world, i);
        fputs(i ? ", " : "", file);
        quote_json(file, name);
        if (isfinite(value))
            fprintf(file, ": %.15g", value);
        else
            fputs(": null", file);
    }
    fputs("},\n", file);
}

static crowd_clearance clearance_of(crowd_world *world)
{
    crowd_clearance clearance = {.size = sizeof clearance};
    must(world, crowd_get_clearance(world, &clearance));
    return clearance;
}

static void write_json_time(FILE *file, const char *key, double time)
{
    if (time == CROWD_NEVER)
        fprintf(file, "\"%s\": null", key);
    else
        fprintf(file, "\"%s\": %.12g", key, time);
}

static void write_json_counts(FILE *file, crowd_world *world)
{
    fputs("  ", file);
    write_json_time(file, "clear_time", clearance_of(world).clear_time);
    uint32_t count;
    crowd_count *all = list_counts(world, crowd_list_exits, &count);
    fputs(",\n  \"exits\": {", file);
    for (const crowd_count *c = all; c < all + count; c++) {
        fputs(c > all ? ", " : "", file);
        quote_json(file, c->name);
        fprintf(file, ": %" PRIu64, c->forward);
    }
    free(all);
    all = list_counts(world, crowd_list_counts, &count);
    fputs("},\n  \"counters\": {", file);
    for (const crowd_count *c = all; c < all + count; c++) {
        fputs(c > all ? ", " : "", file);
        quote_json(file, c->name);
        fprintf(file, ": {\"forward\": %" PRIu64 ", \"backward\": %" PRIu64 ", ", c->forward,
                c->backward);
        if (c->area)
            fprintf(file, "\"present\": %" PRIu32 ", \"most\": %" PRIu32 ", ", c->present, c->most);
        write_json_time(file, "first_time", c->first_time);
        fputs(", ", file);
        write_json_time(file, "last_time", c->last_time);
        fputc('}', file);
    }
    free(all);
    fputs("},\n", file);
}

void summary_write_json(FILE *file, crowd_world *world, effort spent)
{
    crowd_world_info info = info_of(world);
    fputs("{\n  \"name\": ", file);
    quote_json(file, crowd_scenario_title(world));
    fprintf(file, ",\n  \"seed\": %" PRIu64 ",\n", info.seed);
    fprintf(file, "  \"time\": %.12g,\n", info.time);
    fprintf(file, "  \"ticks\": %" PRIu64 ",\n", info.ticks);
    fprintf(file, "  \"agents\": %" PRIu32 ",\n", info.agents);
    fprintf(file, "  \"exited\": %" PRIu64 ",\n", info.exited);
    fprintf(file, "  \"waiting\": %" PRIu64 ",\n", info.waiting);
    fprintf(file, "  \"blocked\": %" PRIu32 ",\n", count_travelling(world, CROWD_TRAVEL_BLOCKED));
    fprintf(file, "  \"unreachable\": %" PRIu32 ",\n",
            count_travelling(world, CROWD_TRAVEL_UNREACHABLE));
    write_json_counts(file, world);
    write_json_tallies(file, world);
    if (info.longitude != CROWD_NOWHERE)
        fprintf(file, "  \"geo_origin\": [%.12g, %.12g],\n", info.longitude, info.latitude);
    fputs("  \"warnings\": [", file);
    for (uint32_t i = 0; i < warnings_heard()->count; i++) {
        fputs(i ? ", " : "", file);
        quote_json(file, warnings_heard()->each[i]);
    }
    fputs("],\n", file);
    fprintf(file, "  \"state_hash\": \"%016" PRIx64 "\",\n", hash_of(world));
    fprintf(file, "  \"simd\": \"%s\",\n", crowd_name(world, CROWD_NAMES_SIMD, info.simd));
    fprintf(file, "  \"step_seconds\": %.9f,\n", spent.step_seconds);
    frame_cost frames = frame_cost_of(spent);
    if (spent.fps > 0)
        fprintf(file, "  \"frame_ms\": {\"mean\": %.6f, \"p99\": %.6f, \"worst\": %.6f},\n",
                frames.mean, frames.p99, frames.worst);
    fprintf(file, "  \"memory_bytes\": %" PRIu64 "\n}\n", info.memory_bytes);
}

/* Most outcomes are of what a run does not have, and would bury the rest if all were given. */
static void write_text_outcomes(FILE *file, crowd_world *world)
{
    enum { FULL_LINE = 60, ALWAYS_GIVEN = 8 };
    const char *name;
    int width = 0;
    for (uint32_t i = 0; (name = crowd_name(world, CROWD_NAMES_OUTCOME, i)) != NULL; i++) {
        double value = outcome_of(world, i);
        if (value <= 0 && i >= ALWAYS_GIVEN)
            continue;
        fputs(!i ? "\n  outcomes  " : width > FULL_LINE ? ",\n            " : ", ", file);
        width = width > FULL_LINE ? 0 : width;
        width += 2 + fprintf(file, value == floor(value) ? "%.0f %s" : "%.6g %s", value, name);
    }
}

static void write_text_tallies(FILE *file, crowd_world *world)
{
    fputs("  emotions  ", file);
    for (uint32_t i = 0; i < CROWD_EMOTION_NONE; i++)
        fprintf(file, "%s%" PRIu32 " %s", i ? ", " : "", count_feeling(world, i),
                crowd_name(world, CROWD_NAMES_EMOTION, i));
    write_text_outcomes(file, world);
    fputc('\n', file);
}

static void write_text_counts(FILE *file, crowd_world *world)
{
    enum { MOST_EXITS = 12 };
    crowd_clearance clearance = clearance_of(world);
    if (clearance.clear_time != CROWD_NEVER)
        fprintf(file, "  clear     at %.12g s\n", clearance.clear_time);
    else if (clearance.left)
        fprintf(file, "  not clear %" PRIu64 " who have an exit have yet to leave\n",
                clearance.remaining + clearance.to_come);
    uint32_t count;
    crowd_count *all = list_counts(world, crowd_list_exits, &count);
    for (uint32_t i = 0; clearance.left && count > 1 && count <= MOST_EXITS && i < count; i++) {
        fprintf(file, "  %-9s %" PRIu64 " ", i ? "" : "exits", all[i].forward);
        quote_plain(file, all[i].name);
        fputc('\n', file);
    }
    free(all);
    all = list_counts(world, crowd_list_counts, &count);
    for (const crowd_count *c = all; c < all + count; c++) {
        fprintf(file, "  %-9s ", c > all ? "" : "counters");
        quote_plain(file, c->name);
        if (c->area)
            fprintf(file, ": %" PRIu32 " inside, and %" PRIu32 " at most\n", c->present, c->most);
        else
            fprintf(file, ": %" PRIu64 " forward, %" PRIu64 " back\n", c->forward, c->backward);
    }
    free(all);
}

void summary_write_text(FILE *file, crowd_world *world, effort spent)
{
    crowd_world_info info = info_of(world);
    const char *title = crowd_scenario_title(world);
    quote_plain(file, *title ? title : "Untitled scenario");
    fprintf(file, "\n  time      %.12g s, with seed %" PRIu64 "\n", info.time, info.seed);
    fprintf(file, "  agents    %" PRIu32 " present, %" PRIu64 " exited\n", info.agents,
            info.exited);
    if (info.waiting)
        fprintf(file, "  waiting   %" PRIu64 " whom their source has had no room to let in\n",
                info.waiting);
    if (info.longitude != CROWD_NOWHERE)
        fprintf(file, "  origin    longitude %.12g, latitude %.12g\n", info.longitude,
                info.latitude);
    uint32_t blocked = count_travelling(world, CROWD_TRAVEL_BLOCKED);
    uint32_t unreachable = count_travelling(world, CROWD_TRAVEL_UNREACHABLE);
    if (blocked || unreachable)
        fprintf(file, "  held up   %" PRIu32 " blocked, %" PRIu32 " with no route\n", blocked,
                unreachable);
    write_text_counts(file, world);
    write_text_tallies(file, world);
    if (warnings_heard()->count)
        fprintf(file, "  warnings  %" PRIu32 "\n", warnings_heard()->count);
    if (spent.ticks)
        fprintf(file, "  cost      %.3f ms a tick (%s), %.1f MB\n",
                1000 * spent.step_seconds / (double)spent.ticks,
                crowd_name(world, CROWD_NAMES_SIMD, info.simd), (double)info.memory_bytes / 1e6);
    frame_cost frames = frame_cost_of(spent);
    if (spent.frames)
        fprintf(file,
                "  frames    %.3f ms on average, %.3f at the 99th percentile, %.3f at worst\n",
                frames.mean, frames.p99, frames.worst);
    fprintf(file, "  state     %016" PRIx64 "\n", hash_of(world));
}
