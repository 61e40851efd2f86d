/* Snapshots that are cut short or altered. */
#include "api/call.h"
#include "io/damage.h"
#include "support/all_packs.h"
#include "support/exercise.h"
#include "support/stage.h"

#include <string.h>

enum { MOST_AGENTS = 30 };

static saved save_after(const char *scenario, double seconds)
{
    crowd_world_def def = crowd_world_def_default();
    def.max_agents = MOST_AGENTS;
    crowd_world *world = load_with(def, scenario, NULL);
    step(world, seconds);
    saved s = save(world);
    crowd_world_destroy(world);
    return s;
}

static saved save_yard(double seconds)
{
    return save_after(busy_yard, seconds);
}

static void assert_runs_as_new(crowd_world *world)
{
    crowd_world *fresh = load("market-tear-gas");
    assert_int_equal(info_of(world).memory_bytes, info_of(fresh).memory_bytes);
    step(world, 2);
    step(fresh, 2);
    assert_int_equal(hash_of(world), hash_of(fresh));
    crowd_world_destroy(fresh);
    crowd_world_destroy(world);
}

TEST(every_truncation_is_refused_and_the_world_untouched)
{
    saved s = save_yard(6);
    crowd_world *world = load("market-tear-gas");
    for (size_t size = 0; size < s.size; size++) {
        assert_int_equal(crowd_restore(world, s.bytes, size), CROWD_ERROR_FORMAT);
        assert_contains(crowd_error(world), size < 8 ? "not a crowdsim snapshot" : "cut short");
    }
    assert_int_equal(crowd_restore(world, NULL, s.size), CROWD_ERROR_ARGUMENT);
    assert_runs_as_new(world);
    free(s.bytes);
}

TEST(a_flip_in_any_byte_is_refused_and_the_world_untouched)
{
    saved s = save_yard(6);
    crowd_world *world = load("market-tear-gas");
    uint64_t seed = 1;
    /* Each try sums the whole, so the model, which is most of it and all text, is only sampled. */
    size_t model = find_in(s, MODEL_START), after = model + strlen((char *)s.bytes + model);
    for (size_t at = 0; at < s.size;
         at += at >= model && at + 64 < after ? 1 + draw_below(&seed, 63) : 1) {
        unsigned char bit = (unsigned char)(1 << draw_below(&seed, 8));
        s.bytes[at] ^= bit;
        assert_int_equal(crowd_restore(world, s.bytes, s.size), CROWD_ERROR_FORMAT);
        s.bytes[at] ^= bit;
    }
    assert_runs_as_new(world);
    free(s.bytes);
}

TEST(a_truncation_with_a_good_checksum_is_refused_too)
{
    saved s = save_yard(6);
    crowd_world *world = load("market-tear-gas");
    for (; s.size > HEADER_SIZE + 8 + 97; s.size -= 97) {
        saved cut = {malloc(s.size - 1), s.size - 1};
        memcpy(cut.bytes, s.bytes, cut.size);
        reseal(cut);
        assert_int_equal(crowd_restore(world, cut.bytes, cut.size), CROWD_ERROR_FORMAT);
        assert_contains(crowd_error(world), "the snapshot is malformed");
        free(cut.bytes);
    }
    assert_runs_as_new(world);
    free(s.bytes);
}

/* The sanitizers are the judge here. `make fuzz` searches longer. */
TEST(altered_bytes_with_a_good_checksum_are_refused_or_harmless)
{
    uint64_t rounds = 300, refused = 0;
    crowd_world_def def = modest_world_def();
    saved originals[] = {save_yard(3.5), save_yard(6.5), save_yard(9), save_after(all_packs, 4),
                         save_after(all_packs, 8)};
    enum { ORIGINALS = sizeof originals / sizeof *originals };
    for (uint64_t round = 0; round < rounds; round++) {
        uint64_t seed = round;
        saved s = originals[round % ORIGINALS];
        s.bytes = memcpy(malloc(s.size), s.bytes, s.size);
        alter(s, &seed);
        crowd_world *world = NULL;
        assert_int_equal(crowd_world_create(&def, &world), CROWD_OK);
        if (crowd_restore(world, s.bytes, s.size) == CROWD_OK)
            exercise(world, 3);
        else
            refused++;
        crowd_world_destroy(world);
        free(s.bytes);
    }
    assert_in_range(refused, 1, rounds - 1);
    for (int i = 0; i < ORIGINALS; i++)
        free(originals[i].bytes);
}

TEST(a_nan_in_what_moves_a_body_is_refused)
{
    crowd_world *source = load("convoy"), *target = blank_world();
    spawn(source, agent_at(CROWD_ROLE_EXTERNAL, 0, 90));
    step(source, 0.5);
    const agents *a = &source->world->agents;
    motion *m = source->world->motion;
    uint32_t car = 0, hosted_slot = 0;
    while (!is_vehicle(source->world, car))
        car++;
    while (a->moved_by[hosted_slot] != CROWD_MOVED_BY_HOST)
        hosted_slot++;
    driving *driven = driving_of(source->world, car);
    kept_intent *in = source->world->mind->intent;
    float *const numbers[] = {&m->facing->y,
                              &a->previous->y,
                              &hosted_of(source->world, hosted_slot)->velocity.x,
                              &m->tread->stride.y,
                              &m->tread->turn,
                              &m->tread->climb,
                              &m->gait->anchor.x,
                              m->clearance,
                              &driven->hull.to.y,
                              &driven->speed,
                              &driven->wanted_speed,
                              &driven->curvature,
                              &driven->room,
                              &driven->target.x,
                              &in->focus.z,
                              &in->distance};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        float was = *numbers[i];
        *numbers[i] = NAN;
        saved s = save(source);
        assert_int_equal(crowd_restore(target, s.bytes, s.size), CROWD_ERROR_FORMAT);
        free(s.bytes);
        *numbers[i] = was;
    }
    copy_world(target, source);
    m->facing[0] = (vec2){0, 0}; /* which would become one at its first turn */
    saved s = save(source);
    assert_int_equal(crowd_restore(target, s.bytes, s.size), CROWD_ERROR_FORMAT);
    free(s.bytes);
    crowd_world_destroy(source);
    crowd_world_destroy(target);
}

/* With this number at one place in everyone's record. */
static saved save_with(world *w, const column *c, uint32_t at, float number)
{
    float *was = malloc(w->agents.count * sizeof number);
    for (uint32_t slot = 0; slot < w->agents.count; slot++)
        memcpy(&was[slot], column_at(w, c, slot) + at, sizeof number);
    for (uint32_t slot = 0; slot < w->agents.count; slot++)
        memcpy(column_at(w, c, slot) + at, &number, sizeof number);
    saved s = save(w->handle);
    for (uint32_t slot = 0; slot < w->agents.count; slot++)
        memcpy(column_at(w, c, slot) + at, &was[slot], sizeof number);
    free(was);
    return s;
}

static void try_number_in_each_member(crowd_world *source, float number)
{
    crowd_world *target = blank_world();
    const columns *all = &source->world->columns;
    for (const column *c = all->items; c < all->items + all->count; c++) {
        if (c->field.type || !column_is_state(c))
            continue;
        for (uint32_t at = 0; at + sizeof number <= c->field.size; at += sizeof number) {
            saved s = save_with(source->world, c, at, number);
            if (crowd_restore(target, s.bytes, s.size) == CROWD_OK) {
                step(target, 0.15);
                copy_world(target, target);
            }
            free(s.bytes);
        }
    }
    crowd_world_destroy(target);
}

TEST(a_huge_number_in_an_agent_is_refused_or_leaves_a_world_that_can_be_restored)
{
    crowd_world *people = load(all_packs), *cars = load("convoy");
    step(people, 6);
    step(cars, 6);
    try_number_in_each_member(people, INFINITY);
    try_number_in_each_member(cars, 9e8F);
    crowd_world_destroy(people);
    crowd_world_destroy(cars);
}

TEST(a_later_format_is_refused_by_name)
{
    saved s = save_yard(0);
    s.bytes[FORMAT_AT] = 99;
    reseal(s);
    crowd_world *world = load("market-tear-gas");
    assert_int_equal(crowd_restore(world, s.bytes, s.size), CROWD_ERROR_UNSUPPORTED);
    assert_contains(crowd_error(world), "format 99");
    assert_runs_as_new(world);
    free(s.bytes);
}

RUN_TESTS(CASE(a_huge_number_in_an_agent_is_refused_or_leaves_a_world_that_can_be_restored),
          CASE(every_truncation_is_refused_and_the_world_untouched),
          CASE(a_flip_in_any_byte_is_refused_and_the_world_untouched),
          CASE(a_truncation_with_a_good_checksum_is_refused_too),
          CASE(altered_bytes_with_a_good_checksum_are_refused_or_harmless),
          CASE(a_nan_in_what_moves_a_body_is_refused), CASE(a_later_format_is_refused_by_name))
