/* Snapshots that are cut short or altered. */
#include "io/saved.h"
#include "support/all_packs.h"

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
    for (size_t at = 0; at < s.size; at++) {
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

/* An altered capacity may ask for gigabytes. */
static void *allocate_modestly(void *user, size_t size)
{
    (void)user;
    return size < 4 << 20 ? malloc(size) : NULL;
}

static void release(void *user, void *memory, size_t size)
{
    (void)user, (void)size;
    free(memory);
}

/* Mostly words that hold something, since most of a snapshot is zeros or the model's text. */
static void alter(saved s, uint64_t *seed)
{
    static const uint32_t words[] = {0,
                                     1,
                                     9,
                                     255,
                                     65535,
                                     0x7fc00000 /* NaN */,
                                     0x7f800000 /* infinity */,
                                     0x7e000000,
                                     0xfe000000,
                                     0xffffffff};
    size_t model_at = find_in(s, MODEL_START);
    uint32_t model_size, word = 0;
    memcpy(&model_size, s.bytes + model_at - sizeof model_size, sizeof model_size);
    size_t at = 0;
    for (int tries = 0; tries < 12 && !word; tries++) {
        at = HEADER_SIZE + draw_below(seed, (uint32_t)s.size - HEADER_SIZE - 12 - model_size);
        at += at >= model_at ? model_size : 0;
        memcpy(&word, s.bytes + at, sizeof word);
    }
    word = draw_below(seed, 2) ? words[draw_below(seed, 10)] : word ^ 1U << draw_below(seed, 32);
    memcpy(s.bytes + at, &word, sizeof word);
    reseal(s);
}

static void use_everything(crowd_world *world)
{
    crowd_agent_id ids[64];
    crowd_vec3 positions[64];
    uint64_t values[2 * 64];
    for (int half = 0; half < 2; half++) {
        uint32_t count = get_column(world, CROWD_FIELD_ID, CROWD_TYPE_U64, ids, 64);
        for (uint32_t i = 0; i < count; i++)
            assert_ok(world,
                      crowd_explain(world, ids[i],
                                    &(crowd_explanation){.size = sizeof(crowd_explanation)}));
        for (uint32_t i = 0; i < crowd_field_count(world); i++) {
            crowd_field_info info = {.size = sizeof info};
            assert_ok(world, crowd_get_field(world, i, &info));
            get_column(world, info.field, info.type, values, 64);
        }
        for (uint32_t i = 0; crowd_get_outcome(world, i, &(double){0}) == CROWD_OK;)
            i++;
        crowd_step(world, 1.5); /* the clock may be at its end */
    }
    for (uint32_t i = get_column(world, CROWD_FIELD_POSITION, CROWD_TYPE_VEC3, positions, 64); i--;)
        assert_true(isfinite(positions[i].x + positions[i].y + positions[i].z));
}

/* The sanitizers are the judge here. SNAPSHOT_ROUNDS sets a longer search. */
TEST(altered_bytes_with_a_good_checksum_are_refused_or_harmless)
{
    const char *setting = getenv("SNAPSHOT_ROUNDS");
    uint64_t rounds = setting ? strtoull(setting, NULL, 10) : 600, refused = 0;
    crowd_world_def def = crowd_world_def_default();
    def.max_agents = 1;
    def.allocate = allocate_modestly;
    def.release = release;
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
            use_everything(world);
        else
            refused++;
        crowd_world_destroy(world);
        free(s.bytes);
    }
    assert_in_range(refused, 1, rounds - 1);
    for (int i = 0; i < ORIGINALS; i++)
        free(originals[i].bytes);
}

TEST(a_later_format_is_refused_by_name)
{
    saved s = save_yard(0);
    s.bytes[FORMAT_AT]++;
    reseal(s);
    crowd_world *world = load("market-tear-gas");
    assert_int_equal(crowd_restore(world, s.bytes, s.size), CROWD_ERROR_UNSUPPORTED);
    assert_contains(crowd_error(world), "format 2");
    assert_runs_as_new(world);
    free(s.bytes);
}

RUN_TESTS(CASE(every_truncation_is_refused_and_the_world_untouched),
          CASE(a_flip_in_any_byte_is_refused_and_the_world_untouched),
          CASE(a_truncation_with_a_good_checksum_is_refused_too),
          CASE(altered_bytes_with_a_good_checksum_are_refused_or_harmless),
          CASE(a_later_format_is_refused_by_name))
