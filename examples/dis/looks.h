/* How one of our agents appears to other federates. */
#ifndef DIS_LOOKS_H
#define DIS_LOOKS_H

#include "mapping.h"

typedef struct body {
    crowd_agent_id id;
    uint64_t user_data;
    crowd_vec3 position;
    crowd_vec2 velocity;
    float heading, injury;
    crowd_agent_id held_by;
    uint32_t crowd;
    uint8_t role, health, posture, cue, unit, hostile, weapon_drawn;
    bool is_arrested;
} body;

typedef enum gait { GAIT_STILL, GAIT_WALKING, GAIT_RUNNING } gait;

/* Clings to the gait before, so that someone near a boundary does not send a PDU every tick. */
gait gait_of(const body *b, gait before);

uint32_t appearance_of(const body *b, entity_type type, gait g);
uint8_t force_of(const body *b, const rule *r);

/* The start of the crowd's name, and the entity's number. */
void write_marking(char marking[PDU_MARKING_LENGTH + 1], const char *crowd, uint16_t number);

#endif
