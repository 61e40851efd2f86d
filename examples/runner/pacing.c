#include "pacing.h"

#include "messages.h"
#include "system.h"

#include <math.h>
#include <stdlib.h>

static void step_timed(crowd_world *world, effort *spent, double seconds)
{
    double before = wall_seconds();
    must(world, crowd_world_make_room(world, seconds));
    must(world, crowd_step(world, seconds));
    double taken = wall_seconds() - before;
    spent->step_seconds += taken;
    spent->unfinished_frame += taken;
}

static void end_frame(effort *spent)
{
    if ((spent->frames & (spent->frames - 1)) == 0)
        spent->frame_seconds = resize(spent->frame_seconds, 2 * spent->frames + 1, sizeof(double));
    spent->frame_seconds[spent->frames++] = spent->unfinished_frame;
    spent->unfinished_frame = 0;
}

/* A frame that spans the end of a tick is stepped in two parts, so that the run can be sampled and
 * stopped at any tick. Time is counted in 1 / (fps * ticks a second) s, which is exact. */
void step_one_tick(crowd_world *world, effort *spent)
{
    uint64_t per_tick = (uint64_t)spent->fps, now = spent->ticks * per_tick, end = now + per_tick;
    spent->ticks++;
    if (!per_tick)
        step_timed(world, spent, 1.0 / CROWD_TICKS_PER_SECOND);
    while (now < end) {
        uint64_t frame_end = (spent->frames + 1) * CROWD_TICKS_PER_SECOND;
        uint64_t until = frame_end < end ? frame_end : end;
        step_timed(world, spent, (double)(until - now) / (spent->fps * CROWD_TICKS_PER_SECOND));
        now = until;
        if (now == frame_end)
            end_frame(spent);
    }
}

static int compare_seconds(const void *one, const void *other)
{
    double a = *(const double *)one, b = *(const double *)other;
    return (a > b) - (a < b);
}

frame_cost frame_cost_of(effort spent)
{
    if (!spent.frames)
        return (frame_cost){0};
    double *each = spent.frame_seconds, count = (double)spent.frames;
    qsort(each, spent.frames, sizeof *each, compare_seconds);
    return (frame_cost){1000 * (spent.step_seconds - spent.unfinished_frame) / count,
                        1000 * each[(size_t)ceil(0.99 * count) - 1], 1000 * each[spent.frames - 1]};
}
