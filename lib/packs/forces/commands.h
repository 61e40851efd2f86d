/* The commands of forces.h. */
#ifndef PACKS_FORCES_COMMANDS_H
#define PACKS_FORCES_COMMANDS_H

#include "packs/forces/forces.h"
#include "sim/sim.h"

/* squads.c */
squad *squad_or_fail(const world *w, crowd_squad_id id);
bool may_be_arrested(const world *w, uint32_t role_number);
crowd_squad_def squad_default_def(void);
/* Checks all that does not depend on the squad or on the time. */
bool order_from_def(const world *w, const crowd_squad_def *def, squad_order *order);
bool check_squad_order(const world *w, const squad_order *order);
crowd_squad_id add_squad(world *w, const squad_order *order);
bool command_squad(world *w, squad *s, const squad_order *order);
void remove_squad(world *w, squad *s);

/* announcements.c */
crowd_announcement_def announcement_default_def(void);
bool check_announcement(const world *w, const crowd_announcement_def *def);
bool announce(world *w, const crowd_announcement_def *def);

/* compounds.c */
compound *compound_or_fail(const world *w, crowd_compound_id id);
/* Fills in all but the ids, and makes the area of its wall, or leaves that 0 if it has none. */
bool plan_compound(world *w, const crowd_compound_def *def, compound *planned,
                   crowd_obstacle_def *wall);
crowd_compound_id list_compound(world *w, compound planned, crowd_obstacle_id wall);
crowd_compound_id add_compound(world *w, const crowd_compound_def *def);
bool remove_compound(world *w, compound *c);

#endif
