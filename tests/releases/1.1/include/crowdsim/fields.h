/* Reading and writing agents in bulk, one column per field. */
#ifndef CROWDSIM_FIELDS_H
#define CROWDSIM_FIELDS_H

#include "base.h"

enum {
    CROWD_TYPE_U8 = 1,
    CROWD_TYPE_U32 = 2,
    CROWD_TYPE_U64 = 3,
    CROWD_TYPE_F32 = 4,
    CROWD_TYPE_VEC2 = 5,
    CROWD_TYPE_VEC3 = 6
};

/* How an agent is getting on with where it means to go. */
enum {
    CROWD_TRAVEL_IDLE = 0,
    CROWD_TRAVEL_MOVING = 1,
    CROWD_TRAVEL_WAITING = 2, /* for a route, a companion, or its turn in a queue */
    CROWD_TRAVEL_ARRIVED = 3,
    CROWD_TRAVEL_BLOCKED = 4,    /* has made no headway for a while, and keeps trying */
    CROWD_TRAVEL_UNREACHABLE = 5 /* there is no route, or none while a door is shut */
};

/* Each comment starts with the type; "rw" marks what crowd_write accepts. */
enum {
    CROWD_FIELD_ID = 1,                /* U64 */
    CROWD_FIELD_USER_DATA = 2,         /* U64 rw */
    CROWD_FIELD_ROLE = 3,              /* U8 rw, CROWD_ROLE_*; from one who is on foot to another */
    CROWD_FIELD_CROWD = 4,             /* U32 rw */
    CROWD_FIELD_GROUP = 5,             /* U32 rw */
    CROWD_FIELD_POSITION = 6,          /* VEC3 rw, m. Writing teleports, unless the host moves it */
    CROWD_FIELD_DRAWN_POSITION = 7,    /* VEC3, m; between the last two ticks, for smooth frames */
    CROWD_FIELD_VELOCITY = 8,          /* VEC2, m/s */
    CROWD_FIELD_HEADING = 9,           /* F32 rw, rad from +x; where the body faces */
    CROWD_FIELD_DRAWN_HEADING = 10,    /* F32, rad; between the last two ticks */
    CROWD_FIELD_RADIUS = 11,           /* F32 rw, m */
    CROWD_FIELD_SPEED = 12,            /* F32 rw, m/s; the walking pace, not the present speed */
    CROWD_FIELD_MOVED_BY = 13,         /* U8 rw, CROWD_MOVED_BY_* */
    CROWD_FIELD_ADVISED_VELOCITY = 14, /* VEC2, m/s; how to move now, avoidance included */
    CROWD_FIELD_WAYPOINT = 15,         /* VEC3, m; the point being walked to; x may be NOWHERE */
    CROWD_FIELD_TRAVEL = 16,           /* U8, CROWD_TRAVEL_* */
    CROWD_FIELD_GOAL = 17,        /* VEC3 rw, m; where to go and stay; x = CROWD_NOWHERE for none */
    CROWD_FIELD_EXIT = 18,        /* U32 rw, an area or 0; where the agent leaves the world */
    CROWD_FIELD_ROAM = 19,        /* U32 rw, an area or 0; where it walks to random points */
    CROWD_FIELD_TREE = 20,        /* U32 rw, see CROWD_NAMES_TREE */
    CROWD_FIELD_ACTIVITY = 21,    /* U8, see CROWD_NAMES_ACTIVITY; steadied, for showing */
    CROWD_FIELD_EMOTION = 22,     /* U8 rw, CROWD_EMOTION_* */
    CROWD_FIELD_RISK = 23,        /* F32 rw, 0 to 100; perceived personal risk */
    CROWD_FIELD_RESOLVE = 24,     /* F32 rw, 0 to 100 */
    CROWD_FIELD_AROUSAL = 25,     /* F32 rw, 0 to 100 */
    CROWD_FIELD_PAIN = 26,        /* F32 rw, 0 to 100 */
    CROWD_FIELD_TEMPERAMENT = 27, /* VEC2 rw; the range of this agent's threshold multipliers */
    CROWD_FIELD_VIEW_RANGE = 28,  /* F32 rw, m */
    CROWD_FIELD_IN_SIGHT = 29,    /* F32; people in sight at the last thought, an estimate */
    CROWD_FIELD_HEALTH = 30,      /* U8 rw, CROWD_HEALTH_* */
    CROWD_FIELD_AGE = 31,         /* F32 rw, years */
    CROWD_FIELD_SEX = 32,         /* U8 rw, CROWD_SEX_* */
    CROWD_FIELD_EXPOSED = 33,     /* U8; 1 while a weapon's effect reaches the agent */
    CROWD_FIELD_ITINERARY = 34,   /* U32 rw, an itinerary or 0; writing another starts it afresh */
    CROWD_FIELD_WAYPOINTS_PASSED = 35, /* U32 rw, laps included */
    CROWD_FIELD_DELAY = 36, /* F32 rw, s until it sets off; fear or a weapon cuts this short */
    CROWD_FIELD_PERSONAL_DISTANCE = 37, /* F32 rw, 0 to 1.2 m between bodies */
    CROWD_FIELD_DENSITY = 38,           /* F32, people per m2 round the agent, itself included */
    CROWD_FIELD_INJURY = 39,    /* F32 rw, 0 to 1; slows the agent, and at 1 makes it immobile */
    CROWD_FIELD_DETAIL = 40,    /* U8 rw, CROWD_DETAIL_* */
    CROWD_FIELD_TIREDNESS = 41, /* F32 rw, 0 to 100 */
    CROWD_FIELD_DOSE = 42,      /* F32 rw, 0 to 1; of gas, which blinds and slows, and at 1 harms */
    CROWD_FIELD_CANNOT_USE = 43, /* U32 rw, 1 << kind for each kind of ground that it keeps off */
    CROWD_FIELD_LENGTH = 44,     /* F32 rw, m; an external with one is a box, two radii in width */
    CROWD_FIELD_HASTE = 45,      /* F32 rw, 0 unhurried to 1 eager; fear raises it while it lasts */
    CROWD_FIELD_MOBILITY = 46,   /* U8 rw, CROWD_MOBILITY_*; a change also sets radius and speed */
    CROWD_FIELD_STRANGER = 47,   /* U8 rw, 0 or 1; does not know where its itinerary's exits are */
    CROWD_FIELD_PRESSURE = 48,   /* F32, N on the chest, from other bodies and what they press on */
    CROWD_FIELD_POSTURE = 49,    /* U8, CROWD_POSTURE_* */

    /* To animate from. */
    CROWD_FIELD_GAIT = 50, /* U8, CROWD_GAIT_* */
    /* F32, 0 to 1, as drawn; the left foot lands at 0, the right at 0.5 */
    CROWD_FIELD_GAIT_PHASE = 51,
    /* F32, m that the body goes in one round of that phase, at this speed */
    CROWD_FIELD_STRIDE = 52,
    CROWD_FIELD_TURN_RATE = 53,  /* F32, rad/s to the left */
    CROWD_FIELD_LOOKING_AT = 54, /* VEC3, m; the feet of what the head turns to; x may be NOWHERE */
    CROWD_FIELD_HEAD_TURN = 55,  /* F32, rad to the left of the body, as far as a neck goes */
    CROWD_FIELD_CLIP = 56,       /* U8 rw, see CROWD_NAMES_CLIP; the gesture being played, or 0 */
    CROWD_FIELD_CLIP_TIME = 57,  /* F32, s since it started, as drawn */
    CROWD_FIELD_CLIP_LENGTH = 58, /* F32, s */
    CROWD_FIELD_VOICE = 59,       /* U8, CROWD_VOICE_* */

    /* The riot pack. */
    CROWD_FIELD_ARMED = 256,         /* U8 rw, 0 or 1 */
    CROWD_FIELD_LEADERSHIP = 257,    /* F32 rw, -1 inciting to +1 calming */
    CROWD_FIELD_STANCE = 258,        /* U8 rw, CROWD_STANCE_* */
    CROWD_FIELD_EFFECTIVENESS = 259, /* F32 rw, 0 to 1 */
    CROWD_FIELD_LEADER = 260,        /* U64; the leader this agent heeds now, or 0 */
    CROWD_FIELD_DEFERENCE = 261,     /* F32 rw, 0 to 1; how far it goes by a leader. Default 1 */

    /* The civilians pack. CROWD_AUTO is as the model says. */
    CROWD_FIELD_WARINESS = 512,       /* F32 rw, -2 to +2 in whole steps; it never falls */
    CROWD_FIELD_RUN_SPEED = 513,      /* F32 rw, m/s */
    CROWD_FIELD_UNIT = 514,           /* U8 rw, CROWD_UNIT_* */
    CROWD_FIELD_HOSTILE = 515,        /* U8 rw, 0 or 1; civilians take this unit for an enemy */
    CROWD_FIELD_WEAPON_DRAWN = 516,   /* U8 rw, 0 or 1 */
    CROWD_FIELD_STANDING_ORDER = 517, /* U8, the CROWD_ORDER_* that is yet to be carried out */
    CROWD_FIELD_CUE = 518,            /* U8, CROWD_CUE_* */
    CROWD_FIELD_STAY = 519,           /* F32 rw, s until it makes for its exit */
    CROWD_FIELD_PAUSE = 520, /* VEC2 rw, s; least and most between strolls; may be CROWD_AUTO */
    CROWD_FIELD_KEEP_FROM_FRIENDLY_SOLDIERS = 521, /* F32 rw, m; up to 60, or CROWD_AUTO */
    CROWD_FIELD_KEEP_FROM_HOSTILE_SOLDIERS = 522,  /* F32 rw, m; up to 60, or CROWD_AUTO */
    CROWD_FIELD_KEEP_FROM_FRIENDLY_VEHICLES = 523, /* F32 rw, m; up to 60, or CROWD_AUTO */
    CROWD_FIELD_KEEP_FROM_HOSTILE_VEHICLES = 524,  /* F32 rw, m; up to 60, or CROWD_AUTO */

    /* The forces pack. */
    CROWD_FIELD_HOSTILITY = 768,     /* F32 rw, 0 to 1; towards control forces, and lasting */
    CROWD_FIELD_IDENTITY = 769,      /* U32 rw; a label shared by those who feel alike; 0 is none */
    CROWD_FIELD_GUARDIAN = 770,      /* U64 rw; the adult whom this child keeps with, or 0 */
    CROWD_FIELD_SQUAD = 771,         /* U32 rw; an officer's, or 0 */
    CROWD_FIELD_LEGITIMACY = 772,    /* F32 rw, 0 to 1; that this agent grants the default force */
    CROWD_FIELD_PURPOSE = 773,       /* U8, CROWD_PURPOSE_* */
    CROWD_FIELD_PHYSICAL_NEED = 774, /* F32, 0 to 1; so are the next three */
    CROWD_FIELD_SAFETY_NEED = 775,   /* F32 */
    CROWD_FIELD_SOCIAL_NEED = 776,   /* F32 */
    CROWD_FIELD_OBJECTIVE = 777,     /* F32; from looking on, through protesting, to invading */
    CROWD_FIELD_HELD_BY = 778,       /* U64; who carries this agent, or has arrested it, or 0 */
    CROWD_FIELD_FORCE = 779,         /* U8 rw, see CROWD_NAMES_FORCE; a squad's goes before 0 */
    CROWD_FIELD_PERSONA = 780,       /* U8 rw, see CROWD_NAMES_PERSONA; after spawning, a label */
    CROWD_FIELD_OUTRAGE = 781,       /* F32, from 0; at force that it has seen or heard of lately */
    CROWD_FIELD_PENNED = 782,        /* F32, 0 to 1; how closely lines of officers shut it in */
    CROWD_FIELD_HEEDS = 783,         /* U8, the CROWD_SAY_* that it is following */
    /* F32 rw, 0 to 1. Add n for the legitimacy that it grants force n, from 1. */
    CROWD_FIELD_LEGITIMACY_OF = 800,

    /* The search pack. */
    CROWD_FIELD_SIGHT_SIGNAL = 1024, /* F32 rw, 0 to 1; a target's strength */
    CROWD_FIELD_SOUND_SIGNAL = 1025, /* F32 rw, 0 to 1; a target's strength */
    CROWD_FIELD_SCENT_SIGNAL = 1026, /* F32 rw, 0 to 1; a target's strength */
    CROWD_FIELD_SIGHT_SKILL = 1027,  /* F32 rw, 0 to 1; a seeker's */
    CROWD_FIELD_SOUND_SKILL = 1028,  /* F32 rw, 0 to 1; a seeker's */
    CROWD_FIELD_SCENT_SKILL = 1029,  /* F32 rw, 0 to 1; a seeker's */
    CROWD_FIELD_FAULTY = 1030,       /* U8 rw, 0 or 1; a seeker who posts false tasks */
    CROWD_FIELD_TASK = 1031,      /* VEC3, m; the place that a seeker is after; x may be NOWHERE */
    CROWD_FIELD_PRIORITY = 1032,  /* F32; of that task */
    CROWD_FIELD_INFORMANT = 1033, /* U64; the seeker who passed it on, or 0 */

    /* The casting pack. */
    CROWD_FIELD_GESTURE = 1280,    /* U8 rw, CROWD_GESTURE_* */
    CROWD_FIELD_LOOKS = 1281,      /* U8 rw, 0 or 1 */
    CROWD_FIELD_PROXIMITY = 1282,  /* U8 rw, CROWD_PROXIMITY_* */
    CROWD_FIELD_PLAYER = 1283,     /* U8 rw, 0 or 1; actors perform for this agent */
    CROWD_FIELD_PERFORMING = 1284, /* U8; 1 while the gesture is to be shown */
    CROWD_FIELD_GAZE = 1285,       /* U64; the player to be looked at now, or 0 */

    /* The unrest pack. */
    CROWD_FIELD_WILLINGNESS = 1536,   /* F32, 0 to 1; to do violence now */
    CROWD_FIELD_FELT_STRENGTH = 1537, /* F32, 0 to 1; of its side against those whom it faces */

    /* The player pack. Writing any of the second to the fourth takes the agent over. */
    CROWD_FIELD_DIRECTED = 1792,    /* U8 rw, CROWD_DIRECTED_*; 0 hands it back */
    CROWD_FIELD_MARK = 1793,        /* VEC3 rw, m; to go to and stay at; x may be NOWHERE */
    CROWD_FIELD_FOLLOWS = 1794,     /* U64 rw; the agent to keep with, or 0 */
    CROWD_FIELD_DRIVE = 1795,       /* VEC2 rw, m/s; the velocity to keep to, room allowing */
    CROWD_FIELD_MARK_FACING = 1796, /* VEC2 rw; the way to face when at rest; zero is any */
    CROWD_FIELD_MARK_PACE = 1797,   /* F32 rw; times its speed, when directed; default 1 */
    CROWD_FIELD_LOOK_AT = 1798,     /* VEC3 rw, m; turns only the head; x may be NOWHERE */

    /* F32 rw. Add n for the nth name in the model's "variables", which trees can test. */
    CROWD_FIELD_VARIABLE = 4096
};

typedef struct crowd_column {
    uint32_t field; /* CROWD_FIELD_* */
    uint32_t type;  /* CROWD_TYPE_*; must be the field's own */
    void *data;     /* the first agent's value */
    size_t stride;  /* bytes from one agent's value to the next; 0 if they are packed */
} crowd_column;

/* Selects the agents that pass every test set here. */
typedef struct crowd_filter {
    uint32_t size;             /* set by crowd_filter_default */
    uint32_t id_count;         /* entries at `ids` */
    uint32_t roles;            /* 1 << role for each role wanted; 0 is any */
    uint32_t emotions;         /* 1 << emotion for each emotion wanted; 0 is any */
    uint32_t crowd;            /* 0 is any */
    uint32_t group;            /* 0 is any */
    crowd_area_id area;        /* 0 is anywhere */
    crowd_vec2 centre;         /* m */
    float radius;              /* m round `centre`; 0 is anywhere */
    const crowd_agent_id *ids; /* NULL is anyone; otherwise these, in this order */
    void *reserved_pointer;
} crowd_filter;

CROWD_API void crowd_filter_init(crowd_filter *filter, uint32_t size);

static inline crowd_filter crowd_filter_default(void)
{
    crowd_filter filter;
    crowd_filter_init(&filter, sizeof filter);
    return filter;
}

/* Fills each column with one value per selected agent; a NULL filter selects everyone. The order is
 * that of the low 32 bits of the ids, so it holds from frame to frame. `count` (optional) receives
 * the number selected, even when that exceeds `capacity` and the call fails with CROWD_ERROR_FULL.
 * With no columns, it only counts. */
CROWD_API crowd_status crowd_query(crowd_world *world, const crowd_filter *filter,
                                   const crowd_column *columns, uint32_t column_count,
                                   uint32_t capacity, uint32_t *count);

/* The mirror of crowd_query. `count` is the number of values in each column: one per selected
 * agent, or 1 to give them all the same. Every value is checked before any is stored. */
CROWD_API crowd_status crowd_write(crowd_world *world, const crowd_filter *filter,
                                   const crowd_column *columns, uint32_t column_count,
                                   uint32_t count);

/* A blow to each selected agent, in N s: 40 makes an adult stumble, and about 165 knocks one down.
 * It is passed on to whoever they are thrown against. At most 10,000 along each axis. */
CROWD_API crowd_status crowd_push(crowd_world *world, const crowd_filter *filter,
                                  const crowd_vec2 *impulse);

typedef struct crowd_field_info {
    uint32_t size; /* set to sizeof(crowd_field_info) before the call */
    uint32_t field;
    uint32_t type;
    uint32_t writable;
    uint32_t names; /* the CROWD_NAMES_* that spell its values, or 0 */
    uint32_t reserved;
    const char *name; /* valid as long as the world, or until crowd_restore */
    const char *unit;
} crowd_field_info;

/* Lists this world's fields: index runs from 0 to crowd_field_count - 1. */
CROWD_API uint32_t crowd_field_count(const crowd_world *world);
CROWD_API crowd_status crowd_get_field(crowd_world *world, uint32_t index, crowd_field_info *info);

#endif
