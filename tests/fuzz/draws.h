/* Arguments for the calls target: mostly sensible, now and then nonsense. Pointers and the counts
 * that go with them are always sound, since the library has no way to check those. */
#ifndef TESTS_FUZZ_DRAWS_H
#define TESTS_FUZZ_DRAWS_H

#include "base/error.h"
#include "fuzz/harness.h"

enum { BATCH = 6, ROOM = 64, KEPT_IDS = 16 };

/* What a host would keep. Ids and queries stay here after they have gone stale. */
typedef struct caller {
    crowd_world *world;
    const char *scenario; /* that the world may have come from */
    uint64_t seed;
    bool has_host; /* whose open queries a restored world asks again */
    crowd_agent_id agents[KEPT_IDS];
    crowd_nlw_id weapons[KEPT_IDS];
    crowd_area_id latest_area;
    crowd_line_query lines[BATCH];
    crowd_path_query paths[BATCH];
    crowd_wall_query walls[BATCH];
} caller;

/* Makes one call that may change the world. */
typedef crowd_status call_fn(caller *c);

/* Each list ends with NULL. */
extern call_fn *const agent_calls[], *const ground_calls[], *const pack_calls[];
extern call_fn *const host_calls[], *const game_calls[];

/* Makes one of the calls that only look. */
void inspect(caller *c);

uint32_t below(caller *c, uint32_t limit);
bool one_in(caller *c, uint32_t times);

uint32_t some_whole(caller *c, uint32_t usual_limit);
float some_number(caller *c, float usual_low, float usual_high);
crowd_vec2 some_spot(caller *c);
crowd_vec3 some_point(caller *c);
crowd_agent_id some_agent(caller *c);
crowd_area_id some_area(caller *c);
const char *some_name(caller *c, uint32_t names);
crowd_agent_def some_agent_def(caller *c);

/* NULL, or `filter`, which is valid until the next. */
const crowd_filter *some_filter(caller *c, crowd_filter *filter);

/* May overwrite a few 32-bit words, from the member `first` to `last`. */
void vary(caller *c, void *first, void *end);
#define VARY(c, def, first, last) vary(c, &(def).first, &(def).last + 1)

#endif
