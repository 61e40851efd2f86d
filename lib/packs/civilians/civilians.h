/* Civilians, animals and cars, and what incidents do to them, after Cazzolato and Levesque (2013).
 */
#ifndef PACKS_CIVILIANS_CIVILIANS_H
#define PACKS_CIVILIANS_CIVILIANS_H

#include "packs/civilians/settings.h"
#include "sim/script.h"

#include <crowdsim/civilians.h>

enum { CIVILIANS_PACK = 2, CIVILIANS_PRIVATE = 640, MAX_INCIDENTS = 1 << 16, MOST_WARY = 2 };
enum { GLIMPSE_FALLEN = GLIMPSE_OF(CIVILIANS_PACK, 0), GLIMPSE_UNIT, GLIMPSE_STARER };

/* These follow the bands among the percepts. */
enum { SOMEONE_FALLEN = BANDS, PEOPLE_STARING };
enum {
    PART_ALERTNESS = PART_ID(CIVILIANS_PACK, 0),
    PART_DAILY_LIFE,
    PART_ROUTINE,
    PART_UNIFORM,
    PART_SPRINT
};

#define LONGEST_PAUSE 1e5F /* s */
#define MAX_LETHAL_RADIUS 1000.0F

/* In the order of their names in civilians.c. */
enum {
    GUARD_CHILD,
    KEEP_TOGETHER,
    DODGE,
    REPULSION,
    DRAWN_WEAPON,
    ATTITUDE,
    PULL_OVER,
    CONVERSATION,
    FIRST_CURIOSITY,
    FIRST_BAND = FIRST_CURIOSITY + CURIOSITIES,
    URGENCIES = FIRST_BAND + CHART_KINDS * BANDS
};

enum {
    ALARM_IS_FLEEING = 1,
    ALARM_HAS_ASSESSED = 2,
    ALARM_SEEKS_COVER = 4,
    ALARM_HAS_ARRIVED = 8,
    ALARM_HAS_PLACE = 16,
    ALARM_IS_NEW_WALK = 32,
    ALARM_IS_BRIEF = 64 /* and so sends nobody home */
};

/* Where an agent is in the chart of an incident. */
typedef struct alarm {
    vec3 source;  /* what it flees and faces */
    vec2 place;   /* that the step walks to */
    float radius; /* the incident's trigger radius */
    float safe_distance,
        leg_distance; /* from the source, at which the flight and this leg of it end */
    uint32_t heard_at, ends_at, step_ends_at;
    uint8_t kind, band, step, flags;
} alarm;

enum { ZONES_RECALLED = 4 };

typedef struct interest {
    crowd_zone_id zone;
    uint16_t zones_seen[ZONES_RECALLED]; /* the low bits of their ids */
    uint32_t until;
    vec2 place;
} interest;

/* What the agent makes of the soldiers, police and VIPs about it. */
typedef struct regard {
    uint32_t nearest; /* a tie */
    uint32_t curious_until, wary_until;
    fixed2 threat; /* in DANGER_STEPS */
} regard;

typedef struct talk {
    uint32_t partner; /* a tie */
    uint32_t until;
} talk;

#define TOWNSFOLK (ROLE_BIT(CIVILIAN) | ROLE_BIT(ANIMAL) | ROLE_BIT(CAR))
#define PERSONS                                                                                    \
    (ROLE_BIT(CIVILIAN) | ROLE_BIT(DEMONSTRATOR) | ROLE_BIT(LEADER) | ROLE_BIT(OFFICER) |          \
     ROLE_BIT(SEEKER) | ROLE_BIT(TARGET) | ROLE_BIT(ACTOR))
#define RUNNERS (PERSONS | ROLE_BIT(ANIMAL))
#define KEEP_AWAY(name)                                                                            \
    CROWD_FIELD_KEEP_FROM_##name, CROWD_TYPE_F32, WRITABLE, "m", .low = CROWD_AUTO, .high = 60

/* clang-format off */
/* The ticks left in which further blows of a vehicle count as the same one. */
#define CIVILIAN_COLUMNS(X) \
    X(civilians, uint8_t, struck_for, .number = CIVILIANS_PRIVATE + 8)

#define ALERTNESS_FIELDS(X) \
    X(alertness, alarm, alarm, .number = CIVILIANS_PRIVATE + 1, .members = saved_alarm) \
    X(alertness, float, wariness, CROWD_FIELD_WARINESS, CROWD_TYPE_F32, WRITABLE, .low = -MOST_WARY, .high = MOST_WARY) \
    X(alertness, uint16_t, dodging_until, .number = CIVILIANS_PRIVATE + 10, .was = {CIVILIANS_PRIVATE + 6, 2}) \
    X(alertness, uint8_t, cue, CROWD_FIELD_CUE, CROWD_TYPE_U8, .names = CROWD_NAMES_CUE)

#define SPRINT_FIELDS(X) \
    X(sprint, float, run_speed, CROWD_FIELD_RUN_SPEED, CROWD_TYPE_F32, WRITABLE, "m/s", .low = CROWD_AUTO, .high = 30, IN_DEF(run_speed), .roles = RUNNERS)

#define DAILY_LIFE_FIELDS(X) \
    X(daily_life, regard, regard, .number = CIVILIANS_PRIVATE + 5, .members = saved_regard) \
    X(daily_life, talk, talk, .number = CIVILIANS_PRIVATE + 7, .members = saved_talk) \
    X(daily_life, interest, interest, .number = CIVILIANS_PRIVATE + 2, .members = saved_interest)

#define ROUTINE_FIELDS(X) \
    X(routine, crowd_agent_id, followed, .number = CIVILIANS_PRIVATE + 3) \
    X(routine, vec2, pause, CROWD_FIELD_PAUSE, CROWD_TYPE_VEC2, WRITABLE, "s", .low = CROWD_AUTO, .high = LONGEST_PAUSE, IN_DEF(pause), .roles = TOWNSFOLK) \
    X(routine, float, stay, CROWD_FIELD_STAY, CROWD_TYPE_F32, WRITABLE, "s", .high = MAX_DELAY, IN_DEF(stay), .roles = TOWNSFOLK) \
    X(routine, float, keep_from_friendly_soldiers, KEEP_AWAY(FRIENDLY_SOLDIERS), IN_DEF(keep_from_friendly_soldiers)) \
    X(routine, float, keep_from_hostile_soldiers, KEEP_AWAY(HOSTILE_SOLDIERS), IN_DEF(keep_from_hostile_soldiers)) \
    X(routine, float, keep_from_friendly_vehicles, KEEP_AWAY(FRIENDLY_VEHICLES), IN_DEF(keep_from_friendly_vehicles)) \
    X(routine, float, keep_from_hostile_vehicles, KEEP_AWAY(HOSTILE_VEHICLES), IN_DEF(keep_from_hostile_vehicles)) \
    X(routine, uint8_t, standing_order, CROWD_FIELD_STANDING_ORDER, CROWD_TYPE_U8, 0, .names = CROWD_NAMES_ORDER)

#define UNIFORM_FIELDS(X) \
    X(uniform, uint8_t, unit, CROWD_FIELD_UNIT, CROWD_TYPE_U8, WRITABLE, .names = CROWD_NAMES_UNIT, IN_DEF(unit)) \
    X(uniform, uint8_t, hostile, CROWD_FIELD_HOSTILE, CROWD_TYPE_U8, WRITABLE, .high = 1, IN_DEF(hostile)) \
    X(uniform, uint8_t, weapon_drawn, CROWD_FIELD_WEAPON_DRAWN, CROWD_TYPE_U8, WRITABLE, .high = 1, IN_DEF(weapon_drawn))
/* clang-format on */

/* Of all who react to incidents. */
typedef struct alertness {
    ALERTNESS_FIELDS(PART_MEMBER)
} alertness;

static inline alertness *alertness_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_ALERTNESS);
}

typedef struct sprint {
    SPRINT_FIELDS(PART_MEMBER)
} sprint;

static inline sprint *sprint_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_SPRINT);
}

typedef struct daily_life {
    DAILY_LIFE_FIELDS(PART_MEMBER)
} daily_life;

static inline daily_life *daily_life_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_DAILY_LIFE);
}

/* What townsfolk have been told, where that is not as the model says. */
typedef struct routine {
    ROUTINE_FIELDS(PART_MEMBER)
} routine;

static inline routine *routine_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_ROUTINE);
}

/* What civilians take someone for. */
typedef struct uniform {
    UNIFORM_FIELDS(PART_MEMBER)
} uniform;

static inline uniform *uniform_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_UNIFORM);
}

typedef struct civilians {
    CIVILIAN_COLUMNS(COLUMN_MEMBER)
    civilian_settings model;
    uint32_t urgencies[URGENCIES]; /* or NOT_FOUND */
    uint8_t step_activities[CARRY];

    struct civilian_tallies {
        uint32_t atmosphere;
        uint32_t incidents;    /* only as a snapshot in format 1 has them */
        uint32_t blows;        /* ever dealt, so that each has dice of its own */
        uint32_t struck_until; /* the tick by which every `struck_for` is 0 */
    } tallies;

    /* During this tick's thoughts. */
    roster units, starers, casualties;
    float fastest_traffic; /* m/s, of the host's vehicles; 0 if there is none */
    float widest_traffic;
} civilians;

/* What a thought carries from one step to the next. */
typedef struct civilian_notes {
    crowd_agent_id cue_for;
    vec2 dodging_to;
    float dodging_pace;
    alarm stared_at; /* of the starer who is glimpsed */
    uint32_t starers;
    uint32_t heads_waypoints; /* passed, of the same itinerary */
    uint8_t heads_activity, cue;
    bool is_partner_there, has_ended_stroll;
    uint8_t demeanour; /* IS_STARING or IS_CARRYING */
} civilian_notes;

extern const pack civilians_pack;

static inline civilians *civilians_of(const world *w)
{
    return w->mind->packs[CIVILIANS_PACK].state;
}

static inline civilian_notes *civilian_notes_of(const thought *t)
{
    return notes_of(t, CIVILIANS_PACK);
}

static inline uint32_t role_in(const thought *t)
{
    return t->world->agents.role[t->slot];
}

static inline bool takes_orders(uint32_t role_number)
{
    return role_number >= CROWD_ROLE_CIVILIAN && role_number <= CROWD_ROLE_CAR;
}

/* With a mind of their own. */
static inline bool is_person(uint32_t role_number)
{
    return PERSONS >> role_number & 1;
}

/* On foot, and free to look after themselves. */
static inline bool is_of_the_public(uint32_t role_number)
{
    return role_number == CROWD_ROLE_CIVILIAN || role_number == CROWD_ROLE_DEMONSTRATOR ||
           role_number == CROWD_ROLE_LEADER;
}

static inline bool is_forced(const thought *t)
{
    uint32_t standing = routine_of(t->world, t->slot)->standing_order;
    return standing == CROWD_ORDER_FORCED_WALK || standing == CROWD_ORDER_FORCED_RUN;
}

static inline bool is_traffic(const world *w, uint32_t slot)
{
    return uniform_of(w, slot)->unit >= CROWD_UNIT_VEHICLE &&
           w->agents.moved_by[slot] == CROWD_MOVED_BY_HOST;
}

static inline void offer(const thought *t, reaction *best, uint32_t urgency_number,
                         reaction_fn *act)
{
    offer_reaction(t, best, civilians_of(t->world)->urgencies[urgency_number], act);
}

static inline bool is_held_by(const thought *t, uint32_t urgency_number)
{
    return reaction_in_force(t->world->mind, t->slot) ==
           civilians_of(t->world)->urgencies[urgency_number];
}

static inline uint32_t due_after(thought *t, range seconds)
{
    return t->world->tick + ticks_in(roll_in(&t->dice, seconds));
}

/* The same for this agent and `key` every time, from 0 to 1. */
static inline float habit(const thought *t, uint32_t key)
{
    dice d = dice_for(t->world->seed, t->id, key, DICE_HABIT);
    return roll_share(&d);
}

enum { HABIT_MARGIN, HABIT_FIST, HABIT_HANDS, HABIT_FACES, HABIT_FOLLOWS_GAZE, HABIT_STATION };

static inline intent stand_facing(const thought *t, vec2 point)
{
    return (intent){.kind = INTENT_STAY, .way = way_to(t, point)};
}

static inline intent walk_facing(const thought *t, vec2 place, vec2 faced, float pace)
{
    return (intent){.kind = INTENT_TO_POINT,
                    .focus = at_height(clamp_to_world(place), t->position.z),
                    .way = unit_or(subtract(faced, place), (vec2){0, 0}),
                    .pace = pace};
}

static inline intent flight_at(thought *t, vec2 threat, float distance, float pace)
{
    intent away = flight_from(t, NULL, at_height(threat, t->position.z), distance);
    away.pace = pace;
    return away;
}

/* civilians.c */
void civilians_set_atmosphere(world *w, uint32_t atmosphere);

/* Drops whatever the agent was reacting to. */
void civilians_calm(world *w, uint32_t slot);

/* scenario.c */
extern const struct scenario_part civilians_scenario;
extern const command_type civilians_commands[];

/* saved.c */
extern const saved_member saved_alarm[], saved_interest[], saved_regard[], saved_talk[];
void civilians_migrate(world *w, const old_columns *old, uint32_t slot);
void civilians_serialize(world *w, serializer *k);
bool civilians_are_sound(const world *w);

/* bodies.c. Paces are multiples of the walking speed. */
void body_fill_in(world *w, uint32_t slot, const crowd_agent_def *def);
float brisk_speed_of(const world *w, uint32_t slot);
float run_speed_of(const world *w, uint32_t slot);

static inline float pace_for(const thought *t, float speed)
{
    return speed / max_f(t->world->agents.speed[t->slot], 0.01F);
}

static inline float brisk_pace(const thought *t)
{
    return pace_for(t, brisk_speed_of(t->world, t->slot));
}

static inline float running_pace(const thought *t)
{
    return pace_for(t, run_speed_of(t->world, t->slot));
}

/* hearing.c: from an incident to the start of a chart. */
void hearing_notice(thought *t);
/* `help_factor` scales the weight of helping. */
void hearing_start_chart(thought *t, const stimulus *incident, float help_factor);
float incident_salience(const thought *t, const stimulus *incident, vec3 *place);
void incident_take_in(thought *t, const stimulus *incident, percepts *s);
void scare_car(world *w, uint32_t slot, vec3 source, uint32_t magnitude);

/* onlookers.c: what draws those who are not yet alarmed: someone fallen, and people staring. */
void onlookers_notice(thought *t);
void onlookers_perceive(thought *t, percepts *s);

/* incidents.c. An incident's source is the shooter, and its grade its magnitude. */
stimulus incident_from(const world *w, const crowd_incident_def *def);
bool incident_is_sound(const stimulus *incident);
void report_ramming(world *w, vec3 place);

/* chart.c: the steps of a chart. */
void chart_begin_step(thought *t, alarm *a, uint32_t step);
uint32_t chart_choose(thought *t, const float *weights, float flight_factor, float help_factor);
void chart_react(thought *t, reaction *best);

/* harm.c. The arguments have been checked. */
void harm_by_explosion(world *w, vec3 centre, float lethal_radius);
void harm_by_hit(world *w, uint32_t slot, uint32_t magnitude);
void harm_by_collision(world *w, uint32_t slot, float speed, vec2 way);
void harm_forget_blows(world *w);
void harm_those_run_over(world *w, uint32_t vehicle);

/* places.c: zones of curiosity and repulsion. */
void places_fill_in(const world *w, zone *z);
void places_react(thought *t, reaction *best);
float curious_chance(const curiosity *c, float distance);

/* units.c: soldiers, police, VIPs and convoys. */
void units_notice(thought *t);
void units_react(thought *t, reaction *best);

/* dodge.c */
void dodge_react(thought *t, reaction *best);

/* family.c. A head is NO_SLOT for an agent that is alone. */
uint32_t head_of_family(const world *w, uint32_t slot);
void family_react(thought *t, reaction *best, uint32_t head);
void family_set_pace(thought *t);

/* talk.c */
void talk_notice(thought *t);
void talk_react(thought *t, reaction *best);
void talk_strike_up(thought *t);

/* errands.c: the tree's nodes. */
extern const node_type civilian_nodes[];

/* pavements.c */
bool is_on_road(const world *w, vec2 p);
bool crosses_road(const world *w, vec2 from, vec2 to);
void lean_to_kerb(thought *t);

#endif
