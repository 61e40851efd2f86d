/* A host's locale and its flushing of tiny numbers change no hash and no text. LOCPATH must hold
 * the locales named here. */
#include "sim/flushing.h"
#include "support/stage.h"

#include <locale.h>
#include <stdlib.h>

enum { MOST_TEXT = 1 << 20 };

static char *transcript;

static void note(const char *text)
{
    size_t used = strlen(transcript);
    assert_true(used + strlen(text) + 2 < MOST_TEXT);
    snprintf(transcript + used, MOST_TEXT - used, "%s\n", text);
}

static void note_bits(const void *bytes, size_t size)
{
    uint64_t digest = 0;
    for (size_t i = 0; i < size; i++)
        digest = digest * 1099511628211U + ((const unsigned char *)bytes)[i];
    char text[32];
    snprintf(text, sizeof text, "%llx", (unsigned long long)digest);
    note(text);
}

static void note_log(void *user, const char *message)
{
    (void)user;
    note(message);
}

static void note_run(const char *source, const char *override)
{
    static char bytes[1 << 22];
    char message[640];
    crowd_world_def def = test_world_def();
    def.log = note_log;
    def.error = message;
    def.error_capacity = sizeof message;
    crowd_scenario_def scenario = crowd_scenario_def_default();
    scenario.source = source;
    scenario.overrides = &override;
    scenario.override_count = override != NULL;
    crowd_world *world = NULL;
    if (crowd_world_load(&scenario, &def, &world) != CROWD_OK) {
        note(message);
        return;
    }
    size_t size = 0;
    step(world, 2);
    assert_ok(world, crowd_save(world, bytes, sizeof bytes, &size));
    note_bits(bytes, size);
    assert_ok(world, crowd_restore(world, bytes, size));
    step(world, 1);
    note_bits(&(uint64_t){hash_of(world)}, sizeof(uint64_t));
    assert_ok(world, crowd_get_model(world, bytes, sizeof bytes, &size));
    note_bits(bytes, size);
    assert_int_equal(crowd_step(world, -0.25), CROWD_ERROR_ARGUMENT);
    note(crowd_error(world));
    crowd_world_destroy(world);
}

static void note_ratings(const char *text)
{
    char message[640];
    crowd_ratings_def def = crowd_ratings_def_default();
    def.text = text;
    def.error = message;
    def.error_capacity = sizeof message;
    crowd_ratings *ratings = NULL;
    crowd_act act = {.size = sizeof act};
    if (crowd_ratings_load(&def, &ratings) != CROWD_OK)
        note(message);
    for (uint32_t row = 0; crowd_ratings_get(ratings, row, &act) == CROWD_OK; row++)
        note_bits(&act.rating, sizeof act.rating);
    crowd_ratings_destroy(ratings);
}

static char *all_that_is_said(void)
{
    static const char *const overrides[] = {
        "crowds.public.speed=1.25",
        "crowds.public.risk=1e-40",
        "wind=[1e-42, 2.5e-320]",
        "model.rules.time_passes.risk=-0.125",
        "crowds.public.radius=10.5",
        "duration=-1234.5",
        "crowds.public.positions=[[9000.5, 0.25]]",
        "obstacles=[\"MULTIPOLYGON (((0.5 0.5, 1.5 0.5, 1.5 1.25e0, 0.5 0.5)))\"]",
        "obstacles=[\"multipolygon (((0.5 0.5, 1.5 0.5, 99999.5 1.5, 0.5 0.5)))\"]",
        "obstacles=[{\"type\": \"Polygon\", \"coordinates\": [[[0.5, 91.5], [1, 0], [0, 1]]]}]"};
    transcript = calloc(MOST_TEXT, 1);
    assert_non_null(transcript);
    for (uint32_t i = 0; crowd_builtin_scenario_name(i); i++)
        note_run(crowd_builtin_scenario_name(i), NULL);
    for (uint32_t i = 0; i < LENGTH(overrides); i++)
        note_run("market-tear-gas", overrides[i]);
    note_ratings("ACT,RATING\nIDLE,0.25\nhum,1e-310\n");
    note_ratings("act;rating\nidle;0,25\n");
    note_ratings("act,rating\nidle,1.25\n");
    return transcript;
}

static void assert_says_the_usual(char *said)
{
    static char *usual;
    assert_non_null(setlocale(LC_ALL, "C"));
    usual = usual ? usual : all_that_is_said();
    assert_contains(usual, "the time step is -0.25 s");
    assert_contains(usual, "from 0.01 to 10");
    size_t same = 0;
    while (said[same] && said[same] == usual[same])
        same++;
    if (said[same] != usual[same])
        fail_msg("\"%.80s\" has become \"%.80s\"", usual + same, said + same);
    free(said);
}

/* Turkish also has an I whose small letter is not i, and Pashto's decimal mark takes two bytes. */
TEST(a_decimal_comma_makes_no_difference)
{
    static const char *const locales[] = {"tr_TR.UTF-8", "ps_AF.UTF-8"};
    for (uint32_t i = 0; i < LENGTH(locales); i++) {
        assert_non_null(setlocale(LC_ALL, locales[i]));
        assert_string_not_equal(localeconv()->decimal_point, ".");
        assert_says_the_usual(all_that_is_said());
    }
}

TEST(flushing_to_zero_makes_no_difference)
{
    set_flush_to_zero(true);
    char *said = all_that_is_said();
    set_flush_to_zero(false);
    assert_says_the_usual(said);
}

RUN_TESTS(CASE(a_decimal_comma_makes_no_difference), CASE(flushing_to_zero_makes_no_difference))
