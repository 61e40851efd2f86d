/* Reading the model's "body". */
#include "base/settings.h"
#include "body/body.h"

#define STRONGEST 1e9F /* N */
#define LONGEST_POSTURE (MOST_TURNS * BALANCE_TICKS * TICK_SECONDS)

static void read_contact(section s, physique *to)
{
    NUMBER(to->contact, mass, 10, 1000);
    NUMBER(to->contact.spring, stiffness, 1e3F, 1e6F);
    NUMBER(to->contact.spring, soft_depth, 0.001F, 0.2F);
    NUMBER(to->contact, grip, 0, 1000);
    NUMBER(to->contact, pressure_time, TICK_SECONDS, 5);
    NUMBER(to->contact, load_time, BALANCE_TICKS * TICK_SECONDS, 600);
    NUMBER(to->contact, hosts_strength, 1, STRONGEST);
    NUMBER(to->contact, arms_strength, 0, STRONGEST);
    RANGE(to->contact, bulk_density, 0, 1000);
    close_section(&s);
}

static void read_pushing(section s, physique *to)
{
    NUMBER(to->pushing, speed, 0, 10);
    NUMBER(to->pushing, eager, 0, 1);
    NUMBER(to->pushing, afraid, 0, 1);
    NUMBER(to->pushing, panicking, 0, 1);
    NUMBER(to->pushing, trapped, 0, 1);
    RANGE(to->pushing, trapped_density, 0, 1000);
    RANGE(to->pushing, trapped_after, 0, 3000);
    RANGE(to->pushing, gives_up_after, 0, 3000);
    NUMBER(to->pushing, footing, 1, STRONGEST);
    NUMBER(to->pushing, desperate_footing, 1, STRONGEST);
    NUMBER(to->pushing, carried, 0, 0.9F);
    NUMBER(to->pushing, stepping_over, 0, 10);
    NUMBER(to->pushing, elbow_room, 0.01F, 1);
    NUMBER(to->pushing, spreading_speed, 0, 2);
    close_section(&s);
}

static void read_falls(section s, physique *to)
{
    NUMBER(to->falls, stumble_speed, 0.01F, 1000);
    NUMBER(to->falls, fall_speed, 0.01F, 1000);
    NUMBER(to->falls, spread, 0, 0.9F);
    NUMBER(to->falls, on_stairs, 0.01F, 1);
    NUMBER(to->falls, running, 0.01F, 1);
    NUMBER(to->falls, injured, 0.01F, 1);
    NUMBER(to->falls, trip_chance, 0, 100);
    NUMBER(to->falls, heap, 0, 1000);
    NUMBER(to->falls, swept_chance, 0, 100);
    NUMBER(to->falls, misstep_chance, 0, 100);
    NUMBER(to->falls, misstep_density, 0, 1000);
    NUMBER(to->falls, stumbling_pace, 0, 1);
    NUMBER(to->falls, stumble_time, 0, LONGEST_POSTURE);
    NUMBER(to->falls, lying_time, 0, LONGEST_POSTURE);
    NUMBER(to->falls, rising_time, 0, LONGEST_POSTURE);
    NUMBER(to->falls, sliding, 1, 1000);
    NUMBER(to->falls, injury, 0, 1);
    NUMBER(to->falls, help_reach, 0, 5);
    close_section(&s);
}

static void read_crush(section s, physique *to)
{
    NUMBER(to->crush, harmless, 0, STRONGEST);
    NUMBER(to->crush, lethal_dose, 1, 1e12F);
    NUMBER(to->crush, trampling, 0, 1);
    NUMBER(to->crush, light_tread, 0, 1);
    NUMBER(to->crush, cries_from, 1, STRONGEST);
    NUMBER(to->crush, cries_every, 0.5F, LONGEST);
    NUMBER(to->crush, cry_reach, 0, 60);
    close_section(&s);
}

bool bodies_configure(world *w, const json *given)
{
    section s = section_of(error_of(w), given);
    read_contact(open_section(&s, "contact"), &w->body);
    read_pushing(open_section(&s, "pushing"), &w->body);
    read_falls(open_section(&s, "falls"), &w->body);
    read_crush(open_section(&s, "crush"), &w->body);
    close_section(&s);
    return !failed(s.error);
}
