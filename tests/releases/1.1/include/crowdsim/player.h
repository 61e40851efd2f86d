/* What a player does to people and how they reply, and taking people over for a script. */
#ifndef CROWDSIM_PLAYER_H
#define CROWDSIM_PLAYER_H

#include "base.h"

/* The library notices all but aiming by itself, of an external agent or one marked as a `player`.
 */
enum {
    CROWD_PROVOCATION_BUMP = 0,
    CROWD_PROVOCATION_SHOVE = 1, /* also running into someone */
    CROWD_PROVOCATION_OBSTRUCT = 2,
    CROWD_PROVOCATION_AIM = 3,
    CROWD_PROVOCATION_DRIVE_AT = 4
};

enum {
    CROWD_REPLY_STEP_ASIDE = 0,
    CROWD_REPLY_GLARE = 1,
    CROWD_REPLY_PROTEST = 2,
    CROWD_REPLY_SURRENDER = 3,
    CROWD_REPLY_FLEE = 4
};

/* In CROWD_FIELD_DIRECTED. */
enum {
    CROWD_DIRECTED_FREE = 0,
    CROWD_DIRECTED_STAND = 1,
    CROWD_DIRECTED_MARK = 2,
    CROWD_DIRECTED_FOLLOW = 3,
    CROWD_DIRECTED_DRIVE = 4
};

typedef struct crowd_provocation_def {
    uint32_t size;        /* set by crowd_provocation_def_default */
    uint32_t kind;        /* CROWD_PROVOCATION_*; default shove */
    crowd_agent_id agent; /* to whom it is done */
    crowd_agent_id by;
    float impulse; /* N s of a shove, away from `by`; default CROWD_AUTO */
    uint32_t reserved;
} crowd_provocation_def;

CROWD_API void crowd_provocation_def_init(crowd_provocation_def *def, uint32_t size);

static inline crowd_provocation_def crowd_provocation_def_default(void)
{
    crowd_provocation_def def;
    crowd_provocation_def_init(&def, sizeof def);
    return def;
}

/* The same one again within a moment counts once, so report aiming in every frame that it lasts.
 * Does not allocate. */
CROWD_API crowd_status crowd_provoke(crowd_world *world, const crowd_provocation_def *def);

#endif
