#include "api/call.h"
#include "packs/player/player.h"

void crowd_provocation_def_init(crowd_provocation_def *def, uint32_t size)
{
    crowd_provocation_def defaults = provocation_default_def();
    give_def(def, size, &defaults, sizeof defaults);
}

static void provoke_now(world *w, const void *def)
{
    provoke_as(w, def);
}

crowd_status crowd_provoke(crowd_world *world, const crowd_provocation_def *def)
{
    call c = enter_to_read(world);
    crowd_provocation_def ours = provocation_default_def();
    if (c.world && TAKE_DEF(c.error, crowd_provocation_def, &ours, def) &&
        check_provocation(c.world, &ours) &&
        (ours.by || fail(c.error, CROWD_ERROR_ARGUMENT, "set `by` to the agent who does it")) &&
        slot_or_fail(c.world, ours.agent) != NO_SLOT && slot_or_fail(c.world, ours.by) != NO_SLOT &&
        (ours.agent != ours.by ||
         fail(c.error, CROWD_ERROR_ARGUMENT, "`agent` and `by` are the same")))
        CARRY_OUT(&c, provoke_now, ours);
    return leave(&c);
}

LAYOUT(crowd_provocation_def, 32, 0);
