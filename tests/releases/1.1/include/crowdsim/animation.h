/* What a host needs to animate and voice people. The rest is in fields.h, from CROWD_FIELD_GAIT. */
#ifndef CROWDSIM_ANIMATION_H
#define CROWDSIM_ANIMATION_H

#include "fields.h"

enum {
    CROWD_GAIT_STILL = 0, /* also one who is carried, or lies on the ground */
    CROWD_GAIT_WALK = 1,
    CROWD_GAIT_RUN = 2,
    CROWD_GAIT_CLIMB = 3, /* up a stair */
    CROWD_GAIT_DESCEND = 4
};

enum {
    CROWD_VOICE_SILENT = 0,
    CROWD_VOICE_MURMUR = 1,
    CROWD_VOICE_CHANT = 2,
    CROWD_VOICE_SHOUT = 3,
    CROWD_VOICE_SCREAM = 4
};

typedef struct crowd_sound {
    uint32_t size;     /* set to sizeof(crowd_sound) before the call */
    uint32_t people;   /* who make this sound now */
    crowd_vec3 centre; /* m; their middle, at which to play it */
    float spread;      /* m; their root mean square distance from that */
} crowd_sound;

/* How much of one CROWD_VOICE_* comes from the agents that the filter selects, such as those in an
 * area or round the listener; NULL selects all. */
CROWD_API crowd_status crowd_listen(crowd_world *world, const crowd_filter *filter, uint32_t voice,
                                    crowd_sound *sound);

#endif
