/* Input: a Wavefront OBJ file. What is read becomes the ground, with people to walk across it. */
#include "fuzz/harness.h"

enum { PEOPLE = 3 };

static void walk_across(crowd_world *world)
{
    for (uint64_t seed = 0; seed < PEOPLE; seed++) {
        crowd_agent_def def = crowd_agent_def_default();
        if (crowd_random_ground(world, 0, 0.2F, seed, &def.position) == CROWD_OK &&
            crowd_random_ground(world, 0, 0.2F, seed + PEOPLE, &def.goal) == CROWD_OK)
            crowd_spawn_agent(world, &def, NULL);
    }
    exercise(world, 1);
}

bool try_input(char *input, size_t size)
{
    serve_as_every_file(input, size);
    crowd_scenario_def scenario = crowd_scenario_def_default();
    scenario.text = size % 2 ? JSON({"crowdsim" : 1, "navmesh" : {"file" : "a"}})
                             : JSON({"crowdsim" : 1, "navmesh" : {"file" : "a", "inset" : 0.15}});
    char reason[640] = "";
    crowd_world_def def = modest_world_def();
    def.error = reason;
    def.error_capacity = sizeof reason;
    crowd_world *world = NULL;
    crowd_status status = crowd_world_load(&scenario, &def, &world);
    if (status != CROWD_OK) {
        assert_explained(status, reason);
        return false;
    }
    walk_across(world);
    crowd_world_destroy(world);
    return true;
}
