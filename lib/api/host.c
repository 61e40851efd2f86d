#include "api/call.h"

#define MAX_BUDGET 1000000.0F

void crowd_host_def_init(crowd_host_def *def, uint32_t size)
{
    crowd_host_def defaults = {.visibility_budget = 1024,
                               .hit_budget = 256,
                               .path_budget = 32,
                               .wall_budget = 1024,
                               .line_timeout = 0.2F,
                               .path_timeout = 2,
                               .sight_sharing = 0.25F,
                               .ground_budget = 4096};
    give_def(def, size, &defaults, sizeof defaults);
}

static bool check_host(const crowd_host_def *def, error *e)
{
    return check_number(e, "visibility_budget", (float)def->visibility_budget, 1, MAX_BUDGET) &&
           check_number(e, "hit_budget", (float)def->hit_budget, 1, MAX_BUDGET) &&
           check_number(e, "path_budget", (float)def->path_budget, 1, MAX_BUDGET) &&
           check_number(e, "wall_budget", (float)def->wall_budget, 1, MAX_BUDGET) &&
           check_number(e, "ground_budget", (float)def->ground_budget, 1, MAX_BUDGET) &&
           check_number(e, "line_timeout", def->line_timeout, 0, 5) &&
           check_number(e, "path_timeout", def->path_timeout, 0, 3600) &&
           (def->sight_sharing == 0 ||
            check_number(e, "sight_sharing", def->sight_sharing, 0.01F, 100)) &&
           check_number(e, "sight_memory", def->sight_memory, 0, 5) &&
           check_number(e, "walls_are_inset", (float)def->walls_are_inset, 0, 1);
}

crowd_status crowd_set_host(crowd_world *world, const crowd_host_def *def)
{
    call c = enter(world);
    crowd_host_def ours = crowd_host_def_default();
    if (c.world && (!def || TAKE_DEF(c.error, crowd_host_def, &ours, def)) &&
        check_host(&ours, c.error))
        world_set_host(c.world, &ours);
    return leave(&c);
}

static void hear_line(world *w, const void *query)
{
    rays_take_answer(&w->space->host.sight, w, query);
    rays_take_answer(&w->space->host.hits, w, query);
}

static void hear_path(world *w, const void *query)
{
    route_hear(w, query);
}

static void hear_walls(world *w, const void *query)
{
    host_walls_hear(w, query);
}

crowd_status crowd_answer_lines(crowd_world *world, const crowd_line_query *queries, uint32_t count)
{
    call c = enter_to_read(world);
    for (uint32_t i = 0; i < count && GIVEN(&c, queries); i++)
        CARRY_OUT(&c, hear_line, queries[i]);
    return leave(&c);
}

crowd_status crowd_answer_paths(crowd_world *world, const crowd_path_query *queries, uint32_t count)
{
    call c = enter_to_read(world);
    for (uint32_t i = 0; i < count && GIVEN(&c, queries); i++)
        CARRY_OUT(&c, hear_path, queries[i]);
    return leave(&c);
}

crowd_status crowd_answer_walls(crowd_world *world, const crowd_wall_query *queries, uint32_t count)
{
    call c = enter_to_read(world);
    for (uint32_t i = 0; i < count && GIVEN(&c, queries); i++)
        CARRY_OUT(&c, hear_walls, queries[i]);
    return leave(&c);
}

crowd_status crowd_host_geometry_changed(crowd_world *world)
{
    call c = enter(world);
    if (c.world)
        motion_ask_again(c.world, true);
    return leave(&c);
}
