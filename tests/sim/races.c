/* Everything that may happen at once, for the thread sanitizer to watch. */
#include "sim/busy.h"
#include "support/all_packs.h"
#include "support/small_town.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct job {
    const char *text;
    const char *const *overrides;
    double seconds;
    bool is_hosted;
    uint32_t threads;
    const crowd_ratings *ratings;
    uint64_t result;
} job;

/* A whole life, from loading to destruction. CMocka's checks are not for other threads, so a
 * failure leaves the result at 0. */
static void *live(void *context)
{
    job *j = context;
    crowd_world_def def = test_world_def();
    def.threads = j->threads;
    crowd_scenario_def scenario = crowd_scenario_def_default();
    scenario.text = j->text;
    scenario.overrides = j->overrides;
    while (j->overrides[scenario.override_count])
        scenario.override_count++;
    crowd_cast_def cast = crowd_cast_def_default();
    cast.count = 1;
    uint64_t asked[KINDS_ASKED] = {0}, hash = 0;
    crowd_host_def host = counting_host(asked);
    crowd_world *world = NULL;
    size_t size = 1 << 23;
    void *snapshot = malloc(size);
    uint32_t row = 0;
    bool has_failed = !snapshot || crowd_world_load(&scenario, &def, &world) ||
                      crowd_set_host(world, j->is_hosted ? &host : NULL) ||
                      crowd_step(world, j->seconds - TICK) ||
                      crowd_save(world, snapshot, size, &size) ||
                      crowd_restore(world, snapshot, size) || crowd_step(world, TICK) ||
                      crowd_state_hash(world, &hash) || crowd_cast(j->ratings, &cast, &row, NULL);
    j->result = has_failed ? 0 : hash + row;
    crowd_world_destroy(world);
    free(snapshot);
    return NULL;
}

/* Each pack's crowd is large enough for its thoughts to be split among the pool's threads. */
TEST(worlds_with_pools_in_threads_of_their_own_end_as_they_do_alone)
{
    crowd_ratings_def def = crowd_ratings_def_default();
    crowd_ratings *ratings = NULL;
    assert_int_equal(crowd_ratings_load(&def, &ratings), CROWD_OK);
    job jobs[] = {
        {busy_square, OVERRIDES(WITH_WALLS), 2.5},
        {busy_square, OVERRIDES(ON_OPEN_GROUND), 1.5, .is_hosted = true},
        {small_town,
         OVERRIDES("crowds.residents.count=2100",
                   "crowds.residents.area={\"box\": [-60, -35, 60, 35]}", "crowds.family.count=90",
                   "crowds.traffic.count=12", "crowds.shoppers.count=9", "timeline.0.at=0.75",
                   "timeline.1.at=1.5"),
         2.5},
        {all_packs,
         OVERRIDES("walkable={\"box\": [-20, -60, 60, 60]}", "crowds.public.count=1200",
                   "crowds.public.area={\"box\": [-6, -40, 40, 5]}", "crowds.team.count=900",
                   "crowds.team.area={\"box\": [-10, 8, 50, 50]}", "timeline.2.at=0.5"),
         2.5}};
    uint64_t alone[LENGTH(jobs)];
    pthread_t threads[LENGTH(jobs)];
    for (uint32_t i = 0; i < LENGTH(jobs); i++) {
        jobs[i].ratings = ratings;
        jobs[i].threads = 1;
        live(&jobs[i]);
        alone[i] = jobs[i].result;
        assert_int_not_equal(alone[i], 0);
        jobs[i].threads = 3;
    }
    for (uint32_t i = 0; i < LENGTH(jobs); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, live, &jobs[i]), 0);
    for (uint32_t i = 0; i < LENGTH(jobs); i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    for (uint32_t i = 0; i < LENGTH(jobs); i++)
        assert_int_equal(jobs[i].result, alone[i]);
    crowd_ratings_destroy(ratings);
}

RUN_TESTS(CASE(worlds_with_pools_in_threads_of_their_own_end_as_they_do_alone))
