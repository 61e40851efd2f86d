#include "looks.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* From these, the default model counts someone as injured, and as needing aid. */
#define SLIGHT_INJURY 0.1F
#define MODERATE_INJURY 0.6F

enum { STANDING = 1, KNEELING = 4, PRONE = 5, CROUCHING = 12, SURRENDERING = 14, DETAINED = 15 };
enum { IN_CUSTODY = 1, WEAPON_DEPLOYED = 2, FIRST_ANIMAL_CATEGORY = 200 };

gait gait_of(const body *b, gait before)
{
    float speed = hypotf(b->velocity.x, b->velocity.y);
    if (speed > (before == GAIT_RUNNING ? 2.1F : 2.5F))
        return GAIT_RUNNING;
    return speed > (before == GAIT_STILL ? 0.25F : 0.1F) ? GAIT_WALKING : GAIT_STILL;
}

static bool is_down(const body *b)
{
    return b->health == CROWD_HEALTH_IMMOBILE || b->health == CROWD_HEALTH_DEAD;
}

static uint32_t damage_of(const body *b)
{
    if (b->health == CROWD_HEALTH_DEAD)
        return DAMAGE_FATAL;
    if (is_down(b) || b->injury >= MODERATE_INJURY)
        return DAMAGE_MODERATE;
    return b->injury >= SLIGHT_INJURY ? DAMAGE_SLIGHT : DAMAGE_NONE;
}

static uint32_t posture_of(const body *b, gait g)
{
    if (is_down(b) || b->posture == CROWD_POSTURE_FALLEN)
        return PRONE;
    if (b->posture == CROWD_POSTURE_RISING)
        return KNEELING;
    if (b->is_arrested)
        return DETAINED;
    if (b->cue == CROWD_CUE_HANDS_UP)
        return SURRENDERING;
    if (b->cue == CROWD_CUE_DUCK && g != GAIT_RUNNING)
        return CROUCHING;
    return b->cue == CROWD_CUE_TENDING && g == GAIT_STILL ? KNEELING : STANDING + g;
}

uint32_t appearance_of(const body *b, entity_type type, gait g)
{
    uint32_t bits = damage_of(b) << DAMAGE_BIT;
    if (type.parts[0] == KIND_PLATFORM)
        return bits | 1U << (is_down(b) ? MOBILITY_KILL_BIT : ENGINE_BIT);
    if (type.parts[0] != KIND_LIFE_FORM || type.parts[CATEGORY_PART] >= FIRST_ANIMAL_CATEGORY)
        return bits; /* DIS gives animals no posture */
    return bits | posture_of(b, g) << POSTURE_BIT |
           (b->is_arrested ? (uint32_t)IN_CUSTODY << COMPLIANCE_BIT : 0) |
           (b->weapon_drawn ? (uint32_t)WEAPON_DEPLOYED << WEAPON_BIT : 0);
}

uint8_t force_of(const body *b, const rule *r)
{
    if (r->force != UNSTATED)
        return (uint8_t)r->force;
    bool serves = b->role == CROWD_ROLE_OFFICER || b->unit == CROWD_UNIT_POLICE ||
                  b->unit == CROWD_UNIT_SOLDIER || b->unit == CROWD_UNIT_CONVOY;
    return b->hostile ? FORCE_OPPOSING : serves ? FORCE_FRIENDLY : FORCE_NEUTRAL;
}

void write_marking(char marking[PDU_MARKING_LENGTH + 1], const char *crowd, uint16_t number)
{
    char ending[8];
    size_t ending_length = (size_t)snprintf(ending, sizeof ending, " %u", number), length = 0;
    memset(marking, 0, PDU_MARKING_LENGTH + 1);
    for (; crowd && *crowd && length + ending_length < PDU_MARKING_LENGTH; crowd++)
        if (*crowd >= ' ' && *crowd <= '~')
            marking[length++] = *crowd;
    memcpy(marking + length, ending, ending_length);
}
