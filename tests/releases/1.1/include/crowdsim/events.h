/* What happened during a step, for the host to animate, voice or log. */
#ifndef CROWDSIM_EVENTS_H
#define CROWDSIM_EVENTS_H

#include "base.h"

/* A later release may add kinds, so ignore those that you do not know. */
enum {
    CROWD_EVENT_SHOUT = 0,
    CROWD_EVENT_THROW = 1,       /* value: CROWD_THROWN_*; other and target: at whom, and where */
    CROWD_EVENT_EMOTION = 2,     /* value: the new CROWD_EMOTION_* */
    CROWD_EVENT_INFLUENCE = 3,   /* other: the leader now heeded, or 0 when none is any more */
    CROWD_EVENT_NLW_START = 4,   /* nlw, position and target; value: its preset */
    CROWD_EVENT_NLW_HIT = 5,     /* the effect of nlw has reached agent; value: its preset */
    CROWD_EVENT_NLW_STOP = 6,    /* as NLW_START */
    CROWD_EVENT_ARRIVED = 7,     /* target: where the agent was going */
    CROWD_EVENT_BLOCKED = 8,     /* target: likewise */
    CROWD_EVENT_UNREACHABLE = 9, /* target: likewise */
    CROWD_EVENT_EXITED = 10,     /* the agent has left by its exit, and its id is now stale */
    CROWD_EVENT_ACTION = 11,     /* value: a host action to carry out; see crowd_finish_action */
    CROWD_EVENT_ACTION_CANCELLED = 12, /* value: a host action that another branch has displaced */
    CROWD_EVENT_SPAWNED = 13,          /* value: the source */
    CROWD_EVENT_CRUSH = 14, /* the density round the agent has passed the model's danger_density */
    CROWD_EVENT_INCIDENT = 15, /* value: CROWD_INCIDENT_*; amount: its radius, m; target: source */
    CROWD_EVENT_HARMED = 16,   /* value: the agent's new CROWD_HEALTH_* */
    CROWD_EVENT_CUE = 17,      /* value: CROWD_CUE_*; other: whose hand, or whom it is for, or 0 */
    CROWD_EVENT_LAND = 18, /* value: CROWD_THROWN_*; agent: whom it struck, or 0; other: thrower */
    CROWD_EVENT_INJURED = 19,  /* value: CROWD_HARM_*; amount: the injury that it has added */
    CROWD_EVENT_DECISION = 20, /* value: the CROWD_PURPOSE_* chosen, which may be as before */
    CROWD_EVENT_RUNG = 21,     /* value: a squad that has gone up or down; amount: to this rung */
    CROWD_EVENT_BREACH = 22,   /* value: the squad whose line the agent crossed; 0 for a compound */
    CROWD_EVENT_ARRESTED = 23, /* other: the officer. CROWD_EVENT_EXITED follows, at the line */
    CROWD_EVENT_FOUND = 24,    /* a target, by `value` seekers. CROWD_EVENT_EXITED follows */
    CROWD_EVENT_ACT = 25,      /* value: the CROWD_GESTURE_* begun; other and target: the player */
    CROWD_EVENT_ACT_END = 26,  /* likewise */
    CROWD_EVENT_LINK = 27, /* the agent gets on one. value: its kind; target: its end; amount: s */
    CROWD_EVENT_LINK_END = 28, /* value: likewise */
    CROWD_EVENT_STUMBLE = 29,  /* this and the next three are the changes of posture */
    CROWD_EVENT_FALL = 30,     /* other: whom the agent tripped over, or 0 */
    CROWD_EVENT_RISE = 31,     /* other: who helps the agent up, or 0 */
    CROWD_EVENT_STAND = 32,
    CROWD_EVENT_CRY = 33,      /* of one who is squeezed; amount: the pressure, N */
    CROWD_EVENT_GIVE_WAY = 34, /* the barrier nlw has; amount: under this load, N/m */
    CROWD_EVENT_WIND_UP = 35,  /* amount: s until a throw or a blow; other and target: at whom */
    CROWD_EVENT_STRIKE = 36,   /* other: whom the agent has hit */
    CROWD_EVENT_RESTRAIN = 37, /* other: whom the agent has held back */
    CROWD_EVENT_RALLY = 38,    /* value: the CROWD_RALLY_* that the agent starts; amount: its s */
    CROWD_EVENT_LEAD = 39,     /* the agent has come to lead its group */
    CROWD_EVENT_DAMAGE = 40,   /* value: the CROWD_ZONE_* at target; amount: its damage now */
    CROWD_EVENT_FREED = 41,    /* from arrest; other: who pulled the agent free, or 0 */
    CROWD_EVENT_ANNOUNCEMENT = 42, /* value: CROWD_SAY_*; amount: its reach, m */
    CROWD_EVENT_HEED = 43,         /* value: the CROWD_SAY_* that the agent now follows */
    CROWD_EVENT_CALL_RESERVE = 44, /* value: a squad that is hard pressed */
    CROWD_EVENT_REINFORCE = 45,    /* value: the reserve that answers; target: where it goes */
    CROWD_EVENT_COVER_FLANK = 46,  /* value: the squad that does so; target: where */
    CROWD_EVENT_FALL_BACK = 47,    /* value: a squad that is overrun; target: where to */
    CROWD_EVENT_RESCUED = 48,      /* an officer is behind the line; other: who brought them */
    CROWD_EVENT_RETIRED = 49, /* the viewers have left the agent behind, and its id is now stale */
    CROWD_EVENT_BUMP = 50, /* this and the next four are the CROWD_PROVOCATION_*; other: by whom */
    CROWD_EVENT_SHOVE = 51,
    CROWD_EVENT_OBSTRUCT = 52,
    CROWD_EVENT_AIM = 53,
    CROWD_EVENT_DRIVE_AT = 54,
    CROWD_EVENT_REPLY = 55,  /* value: CROWD_REPLY_*; other: to whom */
    CROWD_EVENT_USE = 56,    /* value: the place that the agent has begun to use */
    CROWD_EVENT_USE_END = 57 /* value: likewise */
};

#define CROWD_EVENT_BIT(kind) ((uint64_t)1 << (kind))
#define CROWD_EVENTS_ALL UINT64_MAX

enum { CROWD_THROWN_STONE = 0, CROWD_THROWN_PETROL_BOMB = 1 };

typedef struct crowd_event {
    uint32_t kind; /* CROWD_EVENT_* */
    uint32_t value;
    double time;          /* s */
    crowd_agent_id agent; /* to whom it happened, or 0 */
    uint64_t user_data;   /* that agent's */
    crowd_agent_id other;
    crowd_nlw_id nlw;
    crowd_vec3 position; /* m; of the agent, or else where it happened */
    crowd_vec3 target;   /* m */
    float amount;        /* as its kind says; otherwise 0 */
    uint32_t reserved;
} crowd_event;

typedef struct crowd_event_info {
    uint32_t size;      /* set to sizeof(crowd_event_info) before the call */
    uint32_t has_value; /* 0 if its `value` means nothing */
    uint32_t names;     /* the CROWD_NAMES_* that spell that, or 0 */
    uint32_t reserved;
    const char *name;
    const char *amount; /* a word for what its `amount` is; empty if it has none */
} crowd_event_info;

/* Describes a CROWD_EVENT_*. The texts last for ever. */
CROWD_API crowd_status crowd_get_event_info(crowd_world *world, uint32_t kind,
                                            crowd_event_info *info);

/* Chooses the kinds to keep from now on, as crowd_world_def.event_mask does. */
CROWD_API crowd_status crowd_set_event_mask(crowd_world *world, uint64_t mask);

/* Takes up to `capacity` of the oldest events; the rest wait for the next call. Their order is the
 * same in every run. */
CROWD_API crowd_status crowd_poll_events(crowd_world *world, crowd_event *events, size_t stride,
                                         uint32_t capacity, uint32_t *count);

/* Is given `count` events, `stride` bytes apart, which last until it returns. It runs on the thread
 * that called the world, and must not call the world itself. */
typedef void crowd_events_fn(void *user, const crowd_event *events, size_t stride, uint32_t count);

/* From now on no event is dropped: a queue that is full is emptied into `overflow`, in a step or in
 * any other call. What it is given, and then what is polled, is every event in order. NULL goes
 * back to dropping. */
CROWD_API crowd_status crowd_set_event_overflow(crowd_world *world, crowd_events_fn *overflow,
                                                void *user);

#endif
