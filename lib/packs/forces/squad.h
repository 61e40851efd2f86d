/* Squads and compounds, as the pack keeps them. */
#ifndef PACKS_FORCES_SQUAD_H
#define PACKS_FORCES_SQUAD_H

#include "packs/forces/settings.h"
#include "space/box_tree.h"
#include "space/grid.h"

#include <crowdsim/forces.h>

enum { MAX_SQUADS = 4096, MAX_COMPOUNDS = 64, MAX_GATES = 32, SPELLS_IN_A_MINUTE = 12 };

/* How often something happened in each of the last few spells of five seconds. */
typedef struct last_minute {
    uint32_t counts[SPELLS_IN_A_MINUTE];
} last_minute;

typedef struct squad {
    crowd_agent_id suspect;
    crowd_agent_id thrower;      /* the latest at any of its officers */
    crowd_agent_id gunner, mark; /* the first is to fire at the second, if they see them */
    crowd_squad_id id;
    uint32_t task;
    vec3 from, to;    /* from.x is CROWD_NOWHERE until it has a line */
    vec2 front;       /* zero until it is known */
    vec3 facing;      /* that decides it, if it was given before there was a line */
    float to_go;      /* m that the line is yet to move, forward or back */
    uint32_t held_up; /* ticks for which it has hardly been able to */
    crowd_itinerary_id itinerary;
    uint32_t waypoints_passed;
    vec3 arrest_base;
    vec2 escort_was;       /* where the prisoner's escort last made headway */
    uint32_t arrest_until; /* 0 until a team has been sent */
    uint32_t ladder, rung;
    uint32_t rung_since, provoked_at, ready_at, thrown_at;
    float load; /* N/m */
    uint32_t officers, rounds_fired, breaches;
    uint32_t spent[MAX_RUNGS + 1];
    last_minute recent_throws, recent_breaches;

    uint32_t force;
    uint32_t crowd, other_crowd; /* that it rings or escorts, or is yet to get between */
    crowd_area_id exit;
    float rate, distance;         /* of a filter; and that a dispersal is yet to advance by */
    uint32_t task_since, next_at; /* ticks at which it began, and of its next step */
    vec3 centre;                  /* of its ring */
    float radius;                 /* of that; 0 until it is drawn */
    float pen_density;            /* of those whom its line shuts in; 0 if it does not */
    uint32_t team;                /* officers to send for the suspect */
    uint32_t snatch_until;        /* it is looking for someone to take */
    float to_charge;              /* m, once it has a front */
    uint32_t charge_until;        /* or 0 */
    vec3 home_from, home_to; /* the line that it comes back to; x is CROWD_NOWHERE if it is there */
    vec2 home_front;
    crowd_squad_id helps;                 /* as a reserve */
    uint32_t pressed_until, called_until; /* it wants help; and does not call again */
    uint32_t steady_until;                /* it does not fall back again */
    uint32_t strength;                    /* the most officers that it has had since it last did */
    uint32_t is_formed;                   /* its ring */
    uint32_t pens_until;                  /* it takes those before it to have no way out */
} squad;

_Static_assert(sizeof(squad) == offsetof(squad, pens_until) + sizeof(uint32_t),
               "padding would get into the state hash");

/* A command, checked, and with its ladder by number. It holds no pointer, so it can be stored. */
typedef struct squad_order {
    crowd_agent_id suspect;
    uint32_t task;
    vec3 from, to, facing;
    float distance;
    crowd_compound_id compound;
    uint32_t gate;
    crowd_itinerary_id itinerary;
    uint32_t ladder; /* NOT_FOUND: as it is */
    uint32_t force, crowd, other_crowd;
    crowd_area_id exit;
    float rate;
} squad_order;

typedef struct compound {
    crowd_compound_id id;
    crowd_area_id area;
    uint32_t wall;
    crowd_obstacle_id obstacle; /* or 0 */
    uint32_t gate_count;
    crowd_segment gates[MAX_GATES];
    vec2 outwards[MAX_GATES];
} compound;

static inline bool is_ring(const squad *s)
{
    return s->task == CROWD_SQUAD_TASK_CONTAIN && s->crowd;
}

static inline bool stands_in_a_line(const squad *s)
{
    return s->task != CROWD_SQUAD_TASK_PATROL && s->task != CROWD_SQUAD_TASK_ESCORT && !is_ring(s);
}

static inline bool has_line(const squad *s)
{
    return is_somewhere(s->from) && stands_in_a_line(s);
}

static inline bool has_front(const squad *s)
{
    return has_line(s) && dot(s->front, s->front) > 0;
}

static inline vec2 along_line(const squad *s)
{
    return unit_or(subtract(flat(s->to), flat(s->from)), (vec2){1, 0});
}

/* m in front of the line, or its extension. */
static inline float ahead_of_line(const squad *s, vec2 p)
{
    return dot(subtract(p, flat(s->from)), s->front);
}

/* Whether it watches those on this side, and means to stop them. */
static inline bool faces(const squad *s, vec2 p)
{
    return ahead_of_line(s, p) >= 0 || s->task == CROWD_SQUAD_TASK_SEPARATE;
}

static inline vec2 front_towards(const squad *s, vec2 p)
{
    return scale(s->front, ahead_of_line(s, p) < 0 ? -1 : 1);
}

static inline float length_of_line(const squad *s)
{
    return distance_between(flat(s->from), flat(s->to));
}

static inline float way_along_line(const squad *s, vec2 p)
{
    return dot(subtract(p, flat(s->from)), along_line(s));
}

static inline vec2 point_by_line(const squad *s, float along, float ahead)
{
    return clamp_to_world(
        add_scaled(add_scaled(flat(s->from), along_line(s), along), s->front, ahead));
}

/* The m ahead of a line that must be clear: from `trailing` behind it, to where it is going. */
static inline range depth_of_line(const squad *s, float trailing)
{
    const float look_ahead = 0.45F;
    return s->to_go < 0 ? (range){-look_ahead, trailing}
                        : (range){-trailing, s->to_go > 0 ? look_ahead : trailing};
}

static inline vec2 middle_of(crowd_segment s)
{
    return scale(add(s.from, s.to), 0.5F);
}

static inline uint32_t sum_of(const last_minute *minute)
{
    uint32_t sum = 0;
    for (uint32_t i = 0; i < SPELLS_IN_A_MINUTE; i++)
        sum += minute->counts[i];
    return sum;
}

static inline uint32_t spell_at(uint32_t tick)
{
    return tick / (60 * CROWD_TICKS_PER_SECOND / SPELLS_IN_A_MINUTE) % SPELLS_IN_A_MINUTE;
}

#endif
