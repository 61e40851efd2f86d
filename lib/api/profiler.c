#include "api/call.h"

void crowd_profiler_def_init(crowd_profiler_def *def, uint32_t size)
{
    give_def(def, size, &(crowd_profiler_def){0}, sizeof *def);
}

crowd_status crowd_set_profiler(crowd_world *world, const crowd_profiler_def *def)
{
    call c = enter(world);
    crowd_profiler_def ours = crowd_profiler_def_default();
    if (c.world && (!def || TAKE_DEF(c.error, crowd_profiler_def, &ours, def)))
        world->profiler = (profiler){.is_on = def != NULL, .def = ours, .phase = BETWEEN_TICKS};
    return leave(&c);
}

crowd_status crowd_get_phase_time(crowd_world *world, uint32_t phase, double *seconds)
{
    call c = enter_to_read(world);
    if (GIVEN(&c, seconds) && check_choice(c.error, "phase", phase, fixed_names(CROWD_NAMES_PHASE)))
        *seconds = world->profiler.seconds[phase];
    return leave(&c);
}
