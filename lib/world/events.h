/* The queue that the host polls. */
#ifndef WORLD_EVENTS_H
#define WORLD_EVENTS_H

#include <crowdsim/events.h>
#include <stdbool.h>

enum { EVENT_KINDS = 64 };

/* All that there is to a kind of event, but for its number in the public header: its name, the list
 * that spells its `value` or else whether it has one, and what its `amount` is. */
enum { NO_VALUE = 0, A_NUMBER = 1 << 16 };

/* clang-format off */
#define EVENT_TYPES(X) \
    X(SHOUT, "shout", NO_VALUE, "") \
    X(THROW, "throw", CROWD_NAMES_THROWN, "") \
    X(EMOTION, "emotion", CROWD_NAMES_EMOTION, "") \
    X(INFLUENCE, "influence", NO_VALUE, "") \
    X(NLW_START, "nlw_start", CROWD_NAMES_NLW, "") \
    X(NLW_HIT, "nlw_hit", CROWD_NAMES_NLW, "") \
    X(NLW_STOP, "nlw_stop", CROWD_NAMES_NLW, "") \
    X(ARRIVED, "arrived", NO_VALUE, "") \
    X(BLOCKED, "blocked", NO_VALUE, "") \
    X(UNREACHABLE, "unreachable", NO_VALUE, "") \
    X(EXITED, "exited", NO_VALUE, "") \
    X(ACTION, "action", CROWD_NAMES_ACTION, "") \
    X(ACTION_CANCELLED, "action_cancelled", CROWD_NAMES_ACTION, "") \
    X(SPAWNED, "spawned", A_NUMBER, "") \
    X(CRUSH, "crush", NO_VALUE, "") \
    X(INCIDENT, "incident", CROWD_NAMES_INCIDENT, "radius") \
    X(HARMED, "harmed", CROWD_NAMES_HEALTH, "") \
    X(CUE, "cue", CROWD_NAMES_CUE, "") \
    X(LAND, "land", CROWD_NAMES_THROWN, "") \
    X(INJURED, "injured", CROWD_NAMES_HARM, "injury") \
    X(DECISION, "decision", CROWD_NAMES_PURPOSE, "") \
    X(RUNG, "rung", A_NUMBER, "rung") \
    X(BREACH, "breach", A_NUMBER, "") \
    X(ARRESTED, "arrested", NO_VALUE, "") \
    X(FOUND, "found", A_NUMBER, "") \
    X(ACT, "act", CROWD_NAMES_GESTURE, "") \
    X(ACT_END, "act_end", CROWD_NAMES_GESTURE, "") \
    X(LINK, "link", CROWD_NAMES_GROUND, "seconds") \
    X(LINK_END, "link_end", CROWD_NAMES_GROUND, "") \
    X(STUMBLE, "stumble", NO_VALUE, "") \
    X(FALL, "fall", NO_VALUE, "") \
    X(RISE, "rise", NO_VALUE, "") \
    X(STAND, "stand", NO_VALUE, "") \
    X(CRY, "cry", NO_VALUE, "pressure") \
    X(GIVE_WAY, "give_way", NO_VALUE, "load") \
    X(WIND_UP, "wind_up", NO_VALUE, "seconds") \
    X(STRIKE, "strike", NO_VALUE, "") \
    X(RESTRAIN, "restrain", NO_VALUE, "") \
    X(RALLY, "rally", CROWD_NAMES_RALLY, "seconds") \
    X(LEAD, "lead", NO_VALUE, "") \
    X(DAMAGE, "damage", CROWD_NAMES_ZONE, "damage") \
    X(FREED, "freed", NO_VALUE, "") \
    X(ANNOUNCEMENT, "announcement", CROWD_NAMES_SAY, "reach") \
    X(HEED, "heed", CROWD_NAMES_SAY, "") \
    X(CALL_RESERVE, "call_reserve", A_NUMBER, "") \
    X(REINFORCE, "reinforce", A_NUMBER, "") \
    X(COVER_FLANK, "cover_flank", A_NUMBER, "") \
    X(FALL_BACK, "fall_back", A_NUMBER, "") \
    X(RESCUED, "rescued", NO_VALUE, "") \
    X(RETIRED, "retired", NO_VALUE, "") \
    X(BUMP, "bump", NO_VALUE, "") \
    X(SHOVE, "shove", NO_VALUE, "") \
    X(OBSTRUCT, "obstruct", NO_VALUE, "") \
    X(AIM, "aim", NO_VALUE, "") \
    X(DRIVE_AT, "drive_at", NO_VALUE, "") \
    X(REPLY, "reply", CROWD_NAMES_REPLY, "") \
    X(USE, "use", A_NUMBER, "") \
    X(USE_END, "use_end", A_NUMBER, "")
/* clang-format on */

struct world;

typedef void listener_fn(struct world *w, uint32_t slot, const crowd_event *event);

typedef struct events {
    crowd_event *ring;
    uint32_t capacity, first, count;
    bool may_grow;  /* while loading, when the host has had no chance to poll */
    uint32_t early; /* the latest, which are of a tick that is still under way */
    uint64_t dropped;
    uint64_t totals[EVENT_KINDS]; /* wanted or not */
    listener_fn *listener;        /* hears each, wanted or not; may be NULL */
} events;

/* Fills in the time, and what the agent in `slot` is and where, unless that is NO_SLOT. */
void events_emit(struct world *w, uint32_t slot, crowd_event event);
bool events_take(events *queue, crowd_event *event);

#endif
