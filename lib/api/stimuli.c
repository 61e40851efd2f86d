#include "api/call.h"

void crowd_stimulus_def_init(crowd_stimulus_def *def, uint32_t size)
{
    crowd_stimulus_def defaults = raised_default_def();
    give_def(def, size, &defaults, sizeof defaults);
}

static void raise_stimulus(world *w, const void *def)
{
    raised_add(w, def);
}

crowd_status crowd_raise_stimulus(crowd_world *world, const crowd_stimulus_def *def)
{
    call c = enter_to_read(world);
    crowd_stimulus_def ours = raised_default_def();
    if (c.world && TAKE_DEF(c.error, crowd_stimulus_def, &ours, def)) {
        ours.position = on_ground(c.world, ours.position);
        if (raised_check(c.world, &ours))
            CARRY_OUT(&c, raise_stimulus, ours);
    }
    return leave(&c);
}
