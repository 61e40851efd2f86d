/* What most tests need. Every helper fails the test, with the library's message, if a call does. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#ifndef __wasm__
#include <setjmp.h>
#endif
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <crowdsim/crowdsim.h>
#include <math.h>
#include <stdbool.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#define RUN_TESTS(...)                                                                             \
    int main(void)                                                                                 \
    {                                                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }

/* For tests of the built-in pool, which WebAssembly does not have. */
#ifdef CROWD_HAVE_THREADS
#define POOL_THREADS 2
#else
#define POOL_THREADS 1
#endif

#define CASE(name) cmocka_unit_test(name)

/* JSON as a C string, with no quotes to escape. */
#define JSON(...) #__VA_ARGS__

#define assert_ok(world, call)                                                                     \
    do {                                                                                           \
        if ((call) != CROWD_OK)                                                                    \
            fail_msg("%s", crowd_error(world));                                                    \
    } while (0)

/* False for NaN. */
#define assert_between(value, low, high)                                                           \
    do {                                                                                           \
        double measured = (value);                                                                 \
        if (!(measured >= (low) && measured <= (high)))                                            \
            fail_msg("%s is %g, not from %g to %g", #value, measured, (double)(low),               \
                     (double)(high));                                                              \
    } while (0)

#define assert_near(value, expected, tolerance)                                                    \
    assert_between(value, (expected) - (tolerance), (expected) + (tolerance))

void assert_contains(const char *text, const char *part);

/* `source` is a scenario's text or a built-in name; overrides end with NULL. The world has room for
 * 1,000 agents or as many as it needs, and keeps every event. */
crowd_world *load_with(crowd_world_def def, const char *source, const char *const *overrides);
crowd_world_def test_world_def(void);
#define LOAD(source, ...)                                                                          \
    load_with(test_world_def(), source, (const char *const[]){__VA_ARGS__, NULL})
crowd_world *load(const char *source);

void step(crowd_world *world, double seconds);
crowd_world_info info_of(crowd_world *world);
uint64_t hash_of(crowd_world *world);
double outcome_of(crowd_world *world, const char *name);

/* A scenario's agents have the ids 1, 2, 3 and so on, in the order of the file. */
void get_field(crowd_world *world, crowd_agent_id id, uint32_t field, uint32_t type, void *value);
void set_field(crowd_world *world, crowd_agent_id id, uint32_t field, uint32_t type,
               const void *value);
float f32_of(crowd_world *world, crowd_agent_id id, uint32_t field);
uint8_t u8_of(crowd_world *world, crowd_agent_id id, uint32_t field);
crowd_vec3 position_of(crowd_world *world, crowd_agent_id id);

/* Everyone's values. Returns how many. */
uint32_t get_column(crowd_world *world, uint32_t field, uint32_t type, void *values,
                    uint32_t capacity);

/* Takes all waiting events, and returns how many were of this kind. */
uint32_t count_events(crowd_world *world, uint32_t kind);

float apart(crowd_vec3 a, crowd_vec3 b);

/* Seeded numbers for property tests, independent of the library's own. */
uint32_t draw_below(uint64_t *seed, uint32_t limit);
float draw_between(uint64_t *seed, float low, float high);

#endif
