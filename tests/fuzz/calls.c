/* Input: four bytes to choose a world, and four for each call: which one, and the seed of its
 * arguments. */
#include "fuzz/draws.h"
#include "support/all_packs.h"

#include <stdio.h>
#include <string.h>

enum { CALL_BYTES = 4, MOST_CALLS = 200, MOST_TICKS_IN_A_STEP = 12 };

static uint64_t allocations, refused_allocation;

static void *allocate(void *user, size_t size)
{
    return ++allocations == refused_allocation ? NULL : allocate_modestly(user, size);
}

static crowd_world *some_world(caller *c)
{
    static const char with_actions[] = JSON({
        "variables" : ["morale"],
        "trees" : {"hosted" : {"sequence" : [ {"do" : "host", "action" : "wave"} ]}}
    });
    crowd_world_def def = modest_world_def();
    def.allocate = allocate;
    def.max_ticks_per_step = MOST_TICKS_IN_A_STEP;
    def.max_agents = below(c, ROOM) + 1;
    def.simd = one_in(c, 2) ? CROWD_SIMD_SCALAR : CROWD_SIMD_BEST;
    def.max_nlws = one_in(c, 8) ? 0 : 3;
    def.max_incidents = below(c, 4);
    def.max_squads = def.max_nlws ? below(c, 4) : 0;
    def.max_signals = below(c, 4);
    def.max_places = below(c, 4);
    def.even_frames = one_in(c, 3);
    def.has_actors = !one_in(c, 4);
    def.model = one_in(c, 4) ? with_actions : NULL;
    c->scenario = one_in(c, 2) ? busy_yard : all_packs;
    if (one_in(c, 2))
        return load_with(def, c->scenario, NULL);
    crowd_world *world = NULL;
    assert_int_equal(crowd_world_create(&def, &world), CROWD_OK);
    return world;
}

static crowd_status pass_time(caller *c)
{
    uint64_t before = allocations;
    crowd_status status = crowd_step(c->world, some_number(c, 0, 0.6F));
    assert_int_equal(allocations, before);
    return status;
}

static crowd_status restore(caller *c)
{
    saved s = save(c->world);
    crowd_status status = crowd_restore(c->world, s.bytes, s.size);
    if (status != CROWD_OK && status != CROWD_ERROR_MEMORY)
        fail_msg("%s", crowd_error(c->world));
    free(s.bytes);
    return status;
}

static crowd_status copy_timeline(caller *c)
{
    char change[64];
    uint32_t entry = below(c, 9);
    snprintf(change, sizeof change, "timeline.%u.at=%g", entry, some_number(c, 0, 8));
    crowd_scenario_def scenario = crowd_scenario_def_default();
    scenario.text = c->scenario;
    scenario.overrides = &(const char *){change};
    scenario.override_count = 1;
    crowd_world_def def = modest_world_def();
    crowd_world *edited = NULL;
    crowd_status status = crowd_world_load(&scenario, &def, &edited) == CROWD_OK
                              ? crowd_copy_timeline(c->world, edited)
                              : CROWD_OK;
    crowd_world_destroy(edited);
    return status;
}

static crowd_status watch(caller *c)
{
    crowd_profiler_def def = crowd_profiler_def_default();
    return one_in(c, 2) ? crowd_set_event_mask(c->world, some_whole(c, UINT32_MAX))
                        : crowd_set_profiler(c->world, one_in(c, 2) ? &def : NULL);
}

static call_fn *call_numbered(caller *c, uint8_t number)
{
    static call_fn *const *const lists[] = {agent_calls, ground_calls, pack_calls, host_calls,
                                            game_calls};
    call_fn *all[UINT8_MAX];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (call_fn *const *call = lists[i]; *call; call++)
            all[count++] = *call;
    if (number < 5 * count)
        return all[number % count];
    static call_fn *const rare[] = {restore, copy_timeline, watch};
    return one_in(c, 8) ? rare[below(c, COUNT_OF(rare))] : pass_time;
}

static void make_call(caller *c, call_fn *call)
{
    uint64_t hash = hash_of(c->world);
    saved before = save(c->world);
    if (one_in(c, 4)) {
        inspect(c);
        assert_unchanged(c->world, before);
    }
    refused_allocation = one_in(c, 8) ? allocations + 1 + below(c, 8) : 0;
    crowd_status status = call(c);
    refused_allocation = 0;
    if (status != CROWD_OK)
        assert_explained(status, crowd_error(c->world));
    /* Running out of memory may leave a column of zeros made, which only a snapshot shows. */
    if (status == CROWD_ERROR_MEMORY || (call == restore && !c->has_host))
        assert_int_equal(hash_of(c->world), hash);
    else if (status != CROWD_OK)
        assert_unchanged(c->world, before);
    free(before.bytes);
}

static void assert_resumes_exactly(crowd_world *world)
{
    crowd_world *copy = blank_world();
    copy_world(copy, world);
    for (int tick = 0; tick < MOST_TICKS_IN_A_STEP; tick++) {
        assert_int_equal(hash_of(copy), hash_of(world));
        step(world, 1.0 / CROWD_TICKS_PER_SECOND);
        step(copy, 1.0 / CROWD_TICKS_PER_SECOND);
    }
    crowd_world_destroy(copy);
}

static uint32_t word_at(const char *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

bool try_input(char *input, size_t size)
{
    if (size < CALL_BYTES)
        return false;
    caller c = {.seed = word_at(input)};
    c.world = some_world(&c);
    for (size_t i = 1; i < size / CALL_BYTES && i <= MOST_CALLS; i++) {
        c.seed = word_at(input + i * CALL_BYTES);
        make_call(&c, call_numbered(&c, (uint8_t)c.seed));
    }
    assert_ok(c.world, crowd_set_host(c.world, NULL));
    read_everything(c.world);
    assert_resumes_exactly(c.world);
    crowd_world_destroy(c.world);
    return true;
}
