/* Running the ticks that fall due, and as much of the next as its frames have reached. */
#include "sim/frames.h"

#include "base/clock.h"

/* Frame times such as 1/60 do not add up exactly, so a tick this nearly due is due. */
#define TICK_TOLERANCE 1e-4
#define LEARNING 0.25 /* the weight of the latest tick in what a stage is expected to cost */
#define TELLING 0.2F  /* the share of a stage that says more of the rest than earlier ticks do */

enum { DEFERRED_BYTES_EACH = 256, LAST_STAGE = TICK_STAGES - 1 };

typedef struct deferred_call {
    deferred_fn *carry_out;
    uint32_t size;
    _Alignas(uint64_t) unsigned char details[];
} deferred_call;

bool frames_create(world *w)
{
    if (!w->handle->has_even_frames)
        return true;
    frames *f = ARENA_NEW(&w->memory, frames, 1);
    field room = {.flags = SCRATCH, .name = "deferred", .size = DEFERRED_BYTES_EACH / 2};
    if (!f || !world_declare(w, &f->deferred, &room, 1))
        return false;
    f->last_tick = last_tick_make(w);
    w->frames = f;
    return f->last_tick != NULL;
}

static size_t room_for_call(size_t size)
{
    return sizeof(deferred_call) + (size + 7) / 8 * 8;
}

/* The room is both the column and its copy. */
bool can_defer(const world *w, size_t count, size_t size)
{
    return is_mid_tick(w) && count <= (column_entries(w->columns.capacity) * DEFERRED_BYTES_EACH -
                                       w->frames->deferred_bytes) /
                                          room_for_call(size);
}

void defer(const world *w, deferred_fn *carry_out, const void *details, size_t size)
{
    deferred_call *call = (deferred_call *)(w->frames->deferred + w->frames->deferred_bytes);
    call->carry_out = carry_out;
    call->size = (uint32_t)size;
    memcpy(call->details, details, size);
    w->frames->deferred_bytes += room_for_call(size);
}

static void carry_out_deferred(world *w)
{
    frames *f = w->frames;
    error *e = error_of(w), before = *e;
    for (size_t at = 0; at < f->deferred_bytes;) {
        const deferred_call *call = (const deferred_call *)(f->deferred + at);
        e->status = CROWD_OK;
        call->carry_out(w, call->details);
        if (failed(e)) {
            error_prefix(e, "a call that waited for its tick to end failed: ");
            world_log(w, e->text);
        }
        at += room_for_call(call->size);
    }
    f->deferred_bytes = 0;
    *e = before;
}

static float run_stage(world *w, const stage *s, range share)
{
    if (w->handle->profiler.phase != s->phase)
        turn_to_phase(w, s->phase);
    if (s->share)
        return s->share(w, share);
    s->whole(w);
    return 1;
}

/* Takes the stage in hand to about this share. Returns whether it has got any further. */
static bool work_until(world *w, float share)
{
    frames *f = w->frames;
    float before = f->done;
    double began = monotonic_seconds();
    f->done = run_stage(w, &tick_stages[f->stage], (range){before, share});
    f->spent += monotonic_seconds() - began;
    if (f->done < 1)
        return f->done > before;
    double *cost = &f->cost[f->stage++];
    *cost += (f->spent - *cost) * (*cost > 0 ? LEARNING : 1);
    f->spent = f->done = 0;
    return true;
}

static double cost_of_stage_in_hand(const frames *f)
{
    return f->done > TELLING ? f->spent / f->done : f->cost[f->stage];
}

/* Does this share of the work that the tick has left, but never its last stage. */
static void work_ahead(world *w, double share)
{
    frames *f = w->frames;
    double left = cost_of_stage_in_hand(f) * (1 - f->done);
    for (uint32_t later = f->stage + 1; later < TICK_STAGES; later++)
        left += f->cost[later];
    double deadline = monotonic_seconds() + left * share;
    for (bool goes_on = true; goes_on && f->stage < LAST_STAGE;) {
        const stage *s = &tick_stages[f->stage];
        double affordable = (deadline - monotonic_seconds()) / fmax(cost_of_stage_in_hand(f), 1e-9);
        goes_on = affordable > (s->share ? 0 : 0.5) &&
                  work_until(w, min_f(f->done + (float)fmin(affordable, s->longest), 1));
    }
}

static void end_tick(world *w)
{
    frames *f = w->frames;
    for (uint32_t i = 0; !f && i < TICK_STAGES; i++)
        run_stage(w, &tick_stages[i], (range){0, 1});
    if (f) {
        f->is_under_way = false;
        while (f->stage < TICK_STAGES)
            work_until(w, 1);
        f->stage = 0;
        carry_out_deferred(w);
    }
    w->events.early = 0;
    turn_to_phase(w, BETWEEN_TICKS);
}

void frames_end_tick(world *w)
{
    if (!is_mid_tick(w))
        return;
    w->is_stepping = true;
    end_tick(w);
    w->is_stepping = false;
    w->leftover_ticks -= 1;
}

bool check_time_step(error *e, double seconds)
{
    return (seconds >= 0 && seconds < INFINITY) ||
           fail(e, CROWD_ERROR_ARGUMENT,
                "the time step is %g s, but must be finite and not negative", seconds);
}

bool world_step(world *w, double seconds)
{
    if (!check_time_step(error_of(w), seconds))
        return false;
    double before = w->leftover_ticks, owed = before + seconds * CROWD_TICKS_PER_SECOND;
    double due = fmax(floor(owed + TICK_TOLERANCE), 0), cap = w->handle->max_ticks_per_step;
    double ticks = cap > 0 && due > cap ? cap : due;
    if (ticks > LAST_TICK - w->tick)
        return fail(error_of(w), CROWD_ERROR_ARGUMENT,
                    "a step of %g s would run the clock past its end at %g s", seconds,
                    seconds_of(LAST_TICK));
    w->leftover_ticks = due < LAST_TICK ? owed - due : 0;
    w->is_stepping = true;
    for (uint32_t left = (uint32_t)ticks; left > 0; left--)
        end_tick(w);
    if (w->frames && w->leftover_ticks > TICK_TOLERANCE && w->tick < LAST_TICK) {
        before = due > 0 ? 0 : fmax(before, 0);
        w->frames->is_under_way = true;
        work_ahead(w, (w->leftover_ticks - before) / (1 - before));
        turn_to_phase(w, BETWEEN_TICKS);
    }
    w->is_stepping = false;
    return true;
}
