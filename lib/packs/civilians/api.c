#include "api/call.h"
#include "packs/civilians/commands.h"

void crowd_incident_def_init(crowd_incident_def *def, uint32_t size)
{
    crowd_incident_def defaults = incident_default_def();
    give_def(def, size, &defaults, sizeof defaults);
}

void crowd_order_def_init(crowd_order_def *def, uint32_t size)
{
    crowd_order_def defaults = order_default_def();
    give_def(def, size, &defaults, sizeof defaults);
}

crowd_status crowd_set_atmosphere(crowd_world *world, uint32_t atmosphere)
{
    call c = enter(world);
    if (c.world)
        set_atmosphere(c.world, atmosphere);
    return leave(&c);
}

crowd_status crowd_get_atmosphere(crowd_world *world, uint32_t *atmosphere)
{
    call c = enter_to_read(world);
    if (GIVEN(&c, atmosphere))
        *atmosphere = civilians_of(c.world)->tallies.atmosphere;
    return leave(&c);
}

static void report(world *w, const void *def)
{
    report_incident(w, *(const crowd_incident_def *)def);
}

crowd_status crowd_report_incident(crowd_world *world, const crowd_incident_def *def)
{
    call c = enter_to_read(world);
    crowd_incident_def ours = incident_default_def();
    if (c.world && TAKE_DEF(c.error, crowd_incident_def, &ours, def)) {
        ours.position = on_ground(c.world, ours.position);
        ours.shooter = on_ground(c.world, ours.shooter);
        if (check_incident(&ours, c.error))
            CARRY_OUT(&c, report, ours);
    }
    return leave(&c);
}

static uint32_t find_victim(const call *c, crowd_agent_id id)
{
    return c->world ? slot_or_fail(c->world, id) : NO_SLOT;
}

crowd_status crowd_report_hit(crowd_world *world, crowd_agent_id id, uint32_t magnitude)
{
    call c = enter(world);
    uint32_t slot = find_victim(&c, id);
    if (slot != NO_SLOT &&
        check_choice(c.error, "magnitude", magnitude, fixed_names(CROWD_NAMES_MAGNITUDE)))
        harm_by_hit(c.world, slot, magnitude);
    return leave(&c);
}

crowd_status crowd_report_collision(crowd_world *world, crowd_agent_id id, float speed)
{
    call c = enter(world);
    uint32_t slot = find_victim(&c, id);
    if (slot != NO_SLOT && check_number(c.error, "speed", speed, 0, 1000))
        harm_by_collision(c.world, slot, speed, scale(c.world->motion->facing[slot], -1));
    return leave(&c);
}

crowd_status crowd_give_order(crowd_world *world, const crowd_filter *filter,
                              const crowd_order_def *def)
{
    call c = enter(world);
    crowd_filter chosen;
    crowd_order_def ours = order_default_def();
    if (take_filter(&c, &chosen, filter) && TAKE_DEF(c.error, crowd_order_def, &ours, def))
        give_order(c.world, &chosen, &ours);
    return leave(&c);
}

LAYOUT(crowd_incident_def, 40, 0);
LAYOUT(crowd_order_def, 32, 0);
