/* Input: WKT or GeoJSON. What is read becomes the walkable ground and then an obstacle, with people
 * to walk across it. */
#include "fuzz/harness.h"

enum { PEOPLE = 4 };

static void walk_across(crowd_world *world, crowd_area_id area)
{
    crowd_vec3 places[PEOPLE];
    if (crowd_scatter(world, area, 0.2F, PEOPLE, places) != CROWD_OK)
        return;
    for (int i = 0; i < PEOPLE; i++) {
        crowd_agent_def def = crowd_agent_def_default();
        def.position = places[i];
        def.goal = places[(i + 1) % PEOPLE];
        crowd_spawn_agent(world, &def, NULL);
    }
    step(world, 0.55);
}

bool try_input(char *input, size_t size)
{
    static crowd_world *world; /* kept while inputs are refused, as it is slow to make */
    crowd_world_def world_def = crowd_world_def_default();
    world_def.max_agents = PEOPLE;
    world_def.max_nlws = 0;
    if (!world)
        assert_int_equal(crowd_world_create(&world_def, &world), CROWD_OK);
    static saved blank;
    blank = blank.bytes ? blank : save(world);
    crowd_area_def def = crowd_area_def_default();
    def.text = take_text(&input, &size);
    crowd_area_id area;
    crowd_status status = crowd_add_area(world, &def, &area);
    if (status != CROWD_OK) {
        assert_explained(status, crowd_error(world));
        assert_unchanged(world, blank);
        return false;
    }
    if (crowd_set_walkable(world, area) == CROWD_OK)
        walk_across(world, area);
    assert_ok(world, crowd_set_walkable(world, 0));
    crowd_obstacle_def obstacle = crowd_obstacle_def_default();
    obstacle.area = area;
    if (crowd_add_obstacles(world, &obstacle, 1, NULL) == CROWD_OK)
        exercise(world, 0.55);
    crowd_world_destroy(world);
    world = NULL;
    return true;
}
