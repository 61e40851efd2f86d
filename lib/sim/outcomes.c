/* The outcomes that every world has, whichever packs are in it. */
#include "sim/sim.h"

enum { SURVEY_TICKS = 10 };

static double count_exposed(const world *w, uint32_t unused)
{
    (void)unused;
    return (double)w->weapons.people_exposed;
}

static double count_injured(const world *w, uint32_t unused)
{
    (void)unused;
    return (double)w->toll.injured;
}

static double count_with_health(const world *w, uint32_t health)
{
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < w->agents.count; slot++)
        count += w->agents.health[slot] == health && !is_vehicle(w, slot);
    return count;
}

static double crush_seconds(const world *w, uint32_t unused)
{
    (void)unused;
    return w->toll.crush_seconds;
}

static double count_falls(const world *w, uint32_t unused)
{
    (void)unused;
    return (double)w->toll.falls;
}

static double count_injured_by(const world *w, uint32_t cause)
{
    return (double)w->toll.injured_by[cause];
}

static double count_killed_by(const world *w, uint32_t cause)
{
    return (double)w->toll.killed_by[cause];
}

/* clang-format off */
#define INJURED_BY(name, cause) {"injured_by_" #name, count_injured_by, CROWD_HARM_##cause}
#define KILLED_BY(name, cause) {"killed_by_" #name, count_killed_by, CROWD_HARM_##cause}
/* clang-format on */

/* Those with no measure are 0, unless a pack gives them one. */
const outcome core_outcomes[] = {{"exposed", count_exposed},
                                 {"injured", count_injured},
                                 {"immobile", count_with_health, CROWD_HEALTH_IMMOBILE},
                                 {"dead", count_with_health, CROWD_HEALTH_DEAD},
                                 {"falls", count_falls},
                                 {"throws", total_of_events, CROWD_EVENT_THROW},
                                 {"legitimacy"},
                                 {"crush_seconds", crush_seconds},
                                 INJURED_BY(nlw, NLW),
                                 INJURED_BY(gas, GAS),
                                 INJURED_BY(missile, MISSILE),
                                 INJURED_BY(gunfire, GUNFIRE),
                                 INJURED_BY(blast, BLAST),
                                 INJURED_BY(vehicle, VEHICLE),
                                 INJURED_BY(fall, FALL),
                                 INJURED_BY(compression, COMPRESSION),
                                 INJURED_BY(trampling, TRAMPLING),
                                 INJURED_BY(fire, FIRE),
                                 INJURED_BY(blow, BLOW),
                                 KILLED_BY(gunfire, GUNFIRE),
                                 KILLED_BY(blast, BLAST),
                                 KILLED_BY(vehicle, VEHICLE),
                                 KILLED_BY(compression, COMPRESSION),
                                 KILLED_BY(trampling, TRAMPLING),
                                 {0}};

void outcomes_count_crush(world *w)
{
    if (w->tick % SURVEY_TICKS)
        return;
    uint32_t crushed = 0;
    for (uint32_t slot = 0; slot < w->agents.count; slot++)
        crushed += w->motion->density[slot] > w->motion->model.danger_density;
    w->toll.crush_seconds += crushed * seconds_of(SURVEY_TICKS);
}
