/* What an agent means to do, and the urgencies that may take its body over meanwhile. */
#ifndef MIND_INTENT_H
#define MIND_INTENT_H

#include "world/particulars.h"

enum {
    LOWEST_RANK = 255,
    LEAN_STEPS = 1024,
    WAY_STEPS = 16384,
    PACE_STEPS = 512,
    SKIRT_STEPS = 64
};

typedef enum intent_kind {
    INTENT_STAY,
    INTENT_TO_POINT,
    INTENT_TO_AGENT,
    INTENT_TO_EXIT,
    INTENT_AWAY,
    INTENT_RECOIL /* straight away from the focus, heeding no route */
} intent_kind;

enum {
    INTENT_IS_NEW = 1,          /* any route in hand was for an earlier one */
    INTENT_IS_QUIET = 2,        /* meeting it is no news to the host */
    INTENT_HAS_FAILED = 4,      /* there is no route */
    INTENT_HAS_LAPSED = 8,      /* the agent that it was about has gone */
    INTENT_PASSES_THROUGH = 16, /* another will follow at once, so do not slow down for it */
    INTENT_IS_RETRY = 32,       /* the host has already heard that there is no route */
    INTENT_IN_COMPANY = 64,     /* people keep less distance when they walk with others */
    INTENT_KEEPS_STATION = 128  /* towards an agent: the focus is an offset from them */
};

/* The same bit when running away: a route that leads past the focus is as bad as none. */
enum { INTENT_NEVER_NEARER = INTENT_KEEPS_STATION };

static inline bool is_station(uint32_t kind, uint32_t flags)
{
    return kind == INTENT_TO_AGENT && (flags & INTENT_KEEPS_STATION);
}

typedef struct intent {
    uint64_t subject; /* the agent or the area that the focus is on, or 0 */
    vec3 focus;
    vec2 way;       /* to run in, if away; otherwise to face when at rest, or zero */
    float distance; /* from the focus at which it is met */
    float pace;     /* times the agent's walking speed */
    float skirt;    /* m to keep from weapons on the way; 0 ignores them */
    uint8_t kind, activity, flags;
    int16_t lean; /* towards its companions: a slope to the left, in LEAN_STEPS */
} intent;

/* The same, as its agent keeps it. */
typedef struct kept_intent {
    union {
        uint64_t subject;
        uint64_t until; /* the tick at which a recoil ends */
    };
    vec3 focus;
    float distance;
    fixed2 way;
    fixed pace, skirt;
    int16_t lean;
    uint16_t node; /* that left it, plus 1 */
    uint8_t kind, rank, activity, flags;
} kept_intent;

static inline vec2 way_of(const kept_intent *in)
{
    return from_fixed2(in->way, WAY_STEPS);
}

static inline float pace_of(const kept_intent *in)
{
    return from_fixed(in->pace, PACE_STEPS);
}

static inline float skirt_of(const kept_intent *in)
{
    return from_fixed(in->skirt, SKIRT_STEPS);
}

static inline intent intent_from(const kept_intent *in)
{
    return (intent){in->subject,  in->focus, way_of(in),   in->distance, pace_of(in),
                    skirt_of(in), in->kind,  in->activity, in->flags,    in->lean};
}

typedef struct urgency_type {
    uint32_t rank;
    uint32_t activity;
    float pace; /* of a reflex, away from its cause; 0 roots the agent to the spot */
    range seconds;
} urgency_type;

/* Enough of an intent that a reaction has put aside for its node to take it up again. */
typedef struct held_intent {
    vec3 focus;
    uint16_t node;
    uint8_t kind, flags;
} held_intent;

#endif
