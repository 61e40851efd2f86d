/* A host that answers at once, late, twice, never or with nonsense. */
#include "fuzz/draws.h"

static void answer_lines(void *user, crowd_line_query *queries, uint32_t count)
{
    caller *c = user;
    assert_int_equal(crowd_remove_agent(c->world, queries->agent), CROWD_ERROR_BUSY);
    for (crowd_line_query *q = queries; q < queries + count; q++) {
        q->answer = some_whole(c, CROWD_ANSWER_SKIP + 1);
        if (one_in(c, 16))
            VARY(c, *q, ticket, answer);
        c->lines[below(c, BATCH)] = *q;
    }
}

static void answer_paths(void *user, crowd_path_query *queries, uint32_t count)
{
    caller *c = user;
    for (crowd_path_query *q = queries; q < queries + count; q++) {
        q->answer = some_whole(c, CROWD_ANSWER_SKIP + 1);
        q->point_count = some_whole(c, CROWD_PATH_POINTS + 1);
        for (int i = 0; i < CROWD_PATH_POINTS; i++)
            q->points[i] = one_in(c, 2) ? q->to : some_point(c);
        if (one_in(c, 16))
            VARY(c, *q, ticket, point_count);
        c->paths[below(c, BATCH)] = *q;
    }
}

static void answer_walls(void *user, crowd_wall_query *queries, uint32_t count)
{
    caller *c = user;
    for (crowd_wall_query *q = queries; q < queries + count; q++) {
        q->answer = some_whole(c, CROWD_ANSWER_SKIP + 1);
        q->segment_count = some_whole(c, CROWD_WALL_SEGMENTS + 1);
        for (int i = 0; i < CROWD_WALL_SEGMENTS; i++) {
            q->segments[i].from = some_spot(c);
            q->segments[i].to =
                one_in(c, 8) ? (crowd_vec2){q->position.x, q->position.y} : some_spot(c);
        }
        if (one_in(c, 16))
            VARY(c, *q, ticket, segment_count);
        c->walls[below(c, BATCH)] = *q;
    }
}

static crowd_status set_host(caller *c)
{
    crowd_host_def def = crowd_host_def_default();
    def.visibility = one_in(c, 2) ? answer_lines : NULL;
    def.hit_test = one_in(c, 2) ? answer_lines : NULL;
    def.find_path = one_in(c, 2) ? answer_paths : NULL;
    def.find_walls = one_in(c, 2) ? answer_walls : NULL;
    def.user = c;
    VARY(c, def, visibility_budget, walls_are_inset);
    bool is_given = !one_in(c, 3);
    crowd_status status = crowd_set_host(c->world, is_given ? &def : NULL);
    c->has_host = status == CROWD_OK ? is_given : c->has_host;
    return status;
}

static crowd_status answer_late(caller *c)
{
    for (int i = 0; i < BATCH; i++)
        c->lines[i].answer = c->paths[i].answer = c->walls[i].answer =
            some_whole(c, CROWD_ANSWER_SKIP + 1);
    switch (below(c, 4)) {
    case 0:
        return crowd_answer_lines(c->world, c->lines, BATCH);
    case 1:
        return crowd_answer_paths(c->world, c->paths, BATCH);
    case 2:
        return crowd_answer_walls(c->world, c->walls, BATCH);
    default:
        return crowd_host_geometry_changed(c->world);
    }
}

call_fn *const host_calls[] = {set_host, answer_late, answer_late, NULL};
