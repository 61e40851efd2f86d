/* Scenes that use every part of the tick at once, and a host to go with them. */
#ifndef TESTS_SIM_BUSY_H
#define TESTS_SIM_BUSY_H

#include "support/stage.h"

/* More than 2,048 agents, so that moving, like thinking, is split into several tasks. */
static const char busy_square[] =
    "{\"crowdsim\": 1, \"crowds\": ["
    "{\"name\": \"public\", \"role\": \"demonstrator\", \"count\": 1500, \"goal\": [-10, 0],"
    " \"area\": {\"box\": [8, -25, 50, 25]}, \"risk\": [0, 60], \"arousal\": [20, 70]},"
    "{\"name\": \"cell\", \"role\": \"demonstrator\", \"count\": 200, \"goal\": [-10, 0],"
    " \"area\": {\"circle\": [20, 0, 12]}, \"tree\": \"centralised_demonstrator\"},"
    "{\"name\": \"core\", \"role\": \"demonstrator\", \"count\": 200, \"goal\": [-10, 0],"
    " \"area\": {\"circle\": [25, 0, 12]}, \"group\": 1},"
    "{\"name\": \"throwers\", \"role\": \"demonstrator\", \"count\": 20, \"tree\": "
    "\"throw_or_shout\","
    " \"area\": {\"box\": [5, -20, 8, 20]}},"
    "{\"name\": \"agitators\", \"role\": \"leader\", \"count\": 3, \"leadership\": -1,"
    " \"area\": {\"circle\": [25, 0, 12]}, \"group\": 1},"
    "{\"name\": \"line\", \"role\": \"officer\", \"count\": 20, \"stance\": \"show_of_force\","
    " \"area\": {\"box\": [0, -20, 2, 20]}},"
    "{\"name\": \"leavers\", \"role\": \"walker\", \"count\": 300,"
    " \"area\": {\"box\": [-25, -25, -1, 25]}, \"exit\": {\"box\": [-29, -29, -26, 29]}},"
    "{\"name\": \"arrivals\", \"role\": \"walker\", \"count\": 30, \"rate\": 20, \"delay\": [0, 1],"
    " \"area\": {\"box\": [-28, -10, -24, 10]}, \"waypoints\": [[-24, 0]], \"reach\": 4,"
    " \"exit\": [{\"circle\": [-28, -12, 1]}, {\"circle\": [-28, 12, 1]}]},"
    "{\"name\": \"idlers\", \"role\": \"walker\", \"count\": 100,"
    " \"area\": {\"box\": [-25, -25, 50, 25]}, \"roam\": {\"box\": [-25, -25, 50, 25]}}],"
    "\"flow_caps\": [{\"from\": [-25.5, 15], \"to\": [-25.5, 25], \"flow\": 1}],"
    "\"queues\": [{\"points\": [[-27, -12], [-20, -12]], \"seconds\": 0.5}],"
    "\"timeline\": ["
    "{\"at\": 0.5, \"do\": \"stance\", \"crowd\": \"line\", \"stance\": \"warning\"},"
    "{\"at\": 1, \"do\": \"deploy\", \"nlw\": \"tear_gas\", \"position\": [18, 0]},"
    "{\"at\": 1, \"do\": \"deploy\", \"nlw\": \"hpm\", \"name\": \"beam\", \"position\": [3, 20],"
    " \"target\": [30, 15], \"sweep\": 0.4, \"sweep_period\": 3},"
    "{\"at\": 1.5, \"do\": \"add_obstacle\", \"area\": {\"box\": [35, -4, 36, 4]}},"
    "{\"at\": 2, \"do\": \"aim\", \"name\": \"beam\", \"target\": [30, -15]},"
    "{\"at\": 2, \"do\": \"set\", \"crowd\": \"idlers\", \"speed\": 2},"
    "{\"at\": 2.25, \"do\": \"stop\", \"name\": \"beam\"}]}";

/* Overrides. The first takes the timeline's obstacle away, and with it all geometry. */
#define ON_OPEN_GROUND                                                                             \
    ("timeline.3={\"at\": 1.5, \"do\": \"deploy\", \"nlw\": \"custom\", \"class\": \"barrier\","   \
     " \"shape\": \"segment\", \"position\": [35, -4], \"target\": [35, 4]}")
#define WITH_WALLS                                                                                 \
    "walkable={\"box\": [-30, -30, 60, 30]}",                                                      \
        ("obstacles=[{\"box\": [5, 2, 6, 12]}, {\"circle\": [-12, 0, 4]},"                         \
         " {\"area\": {\"box\": [-20, -15, -19, -5]}, \"door\": \"gate\"}]"),                      \
        "timeline.5={\"at\": 2, \"do\": \"open\", \"door\": \"gate\"}"
#define FEW_PEOPLE                                                                                 \
    "crowds.public.count=20", "crowds.cell.count=5", "crowds.core.count=5",                        \
        "crowds.leavers.count=5", "crowds.idlers.count=5"
#define OVERRIDES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The host's world has one wall, along y = 10. Each callback counts its queries. */
enum { ASKED_LINES, ASKED_PATHS, ASKED_WALLS, KINDS_ASKED };

static inline void answer_lines(void *asked, crowd_line_query *queries, uint32_t count)
{
    ((uint64_t *)asked)[ASKED_LINES] += count;
    for (crowd_line_query *q = queries; q < queries + count; q++)
        q->answer = (q->from.y < 10) == (q->to.y < 10) ? CROWD_ANSWER_YES : CROWD_ANSWER_NO;
}

static inline void answer_paths(void *asked, crowd_path_query *queries, uint32_t count)
{
    ((uint64_t *)asked)[ASKED_PATHS] += count;
    for (crowd_path_query *q = queries; q < queries + count; q++) {
        q->answer = (q->from.y < 10) == (q->to.y < 10) ? CROWD_ANSWER_YES : CROWD_ANSWER_NO;
        q->points[0] = q->to;
        q->point_count = 1;
    }
}

static inline void answer_walls(void *asked, crowd_wall_query *queries, uint32_t count)
{
    ((uint64_t *)asked)[ASKED_WALLS] += count;
    for (crowd_wall_query *q = queries; q < queries + count; q++) {
        q->answer = CROWD_ANSWER_YES;
        q->segments[0] = (crowd_segment){{-100, 10}, {100, 10}};
        q->segment_count = fabsf(q->position.y - 10) < q->range;
    }
}

static inline crowd_host_def counting_host(uint64_t *asked)
{
    crowd_host_def def = crowd_host_def_default();
    def.visibility = def.hit_test = answer_lines;
    def.find_path = answer_paths;
    def.find_walls = answer_walls;
    def.user = asked;
    return def;
}

#endif
