/* Input: a scenario, overrides one to a line, and the file that every path names, parted by zero
 * bytes. */
#include "fuzz/harness.h"

#include <string.h>

enum { MOST_OVERRIDES = 8, MOST_STEPPED = 200 };

bool try_input(char *input, size_t size)
{
    const char *overrides[MOST_OVERRIDES];
    crowd_scenario_def scenario = crowd_scenario_def_default();
    scenario.text = take_text(&input, &size);
    scenario.overrides = overrides;
    for (char *line = strtok(take_text(&input, &size), "\n");
         line && scenario.override_count < MOST_OVERRIDES; line = strtok(NULL, "\n"))
        overrides[scenario.override_count++] = line;
    serve_as_every_file(input, size);

    char reason[640] = "";
    crowd_world_def def = modest_world_def();
    def.error = reason;
    def.error_capacity = sizeof reason;
    size_t length;
    crowd_status as_json = crowd_scenario_json(&scenario, &def, NULL, 0, &length);
    if (as_json != CROWD_OK)
        assert_explained(as_json, reason);
    crowd_world *world = NULL;
    crowd_status status = crowd_world_load(&scenario, &def, &world);
    if (status != CROWD_OK) {
        assert_explained(status, reason);
        return false;
    }
    exercise(world, info_of(world).max_agents <= MOST_STEPPED ? 1.5 : 0.05);
    assert_can_be_restored(world);
    crowd_world_destroy(world);
    return true;
}
