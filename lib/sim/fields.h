/* The fields as a host sees them: stored columns, and a few that are worked out when asked for. */
#ifndef SIM_FIELDS_H
#define SIM_FIELDS_H

#include "base/spread.h"
#include "sim/sim.h"

/* Room for any field's value. */
typedef union value {
    uint8_t u8;
    uint32_t u32;
    uint64_t u64;
    float f32;
    vec2 vec2;
    vec3 vec3;
    spread spread;
    float numbers[4];
} value;

typedef struct field_view {
    const field *field; /* NULL if the world has no such field */
    const column *column;
    value (*derive)(const world *w, uint32_t slot);
} field_view;

typedef struct derived_field {
    field field;
    value (*derive)(const world *w, uint32_t slot);
} derived_field;

extern const derived_field derived_fields[]; /* ends with one that is all zeros */

field_view field_by_number(const world *w, uint32_t number);
field_view field_by_index(const world *w, uint32_t index);

/* A def gives small whole numbers in 32 bits. */
static inline size_t size_in_def(const field *f)
{
    return f->type == CROWD_TYPE_U8 ? sizeof(uint32_t) : f->size;
}

/* A point CROWD_ON_GROUND is level with the agent whom it is for. */
static inline value value_for(const world *w, const field *f, uint32_t slot, value v)
{
    if (f->type == CROWD_TYPE_VEC3)
        v.vec3 = level_with(v.vec3, w->agents.position[slot].z);
    return v;
}

/* Whether the field can hold this at all. */
bool field_check(const world *w, const field *f, value v);

/* The same for a small whole number given in 32 bits; it is narrowed to the field's type. */
bool field_check_whole(const world *w, const field *f, uint32_t whole, value *v);

/* Whether this agent can take it, given that the field can. */
bool field_suits(const world *w, const field *f, uint32_t slot, value v);

/* The same for a position and a mover given together. */
bool placement_suits(const world *w, uint32_t slot, vec3 position, uint32_t moved_by);

/* spawn.c: this agent's own draw, for a def whose speed is CROWD_AUTO. */
float usual_speed(const world *w, uint32_t slot, uint32_t mobility_number);

/* spawn.c. The agent stays who and where it is, and in all else starts as a newcomer would. */
bool can_change_role(const world *w, uint32_t slot, uint32_t role_number);
part_set parts_for_new_role(const world *w, uint32_t slot, uint32_t role_number);
void change_role(world *w, uint32_t slot, uint32_t role_number);

value initial_value(const field *f);

/* The parts that the agent must have, to be given it. */
part_set field_needs(const world *w, const field *f, uint32_t slot, value v);

/* Stores it, with all that follows from the change. The room for those parts has been kept. */
void field_store(world *w, field_view view, uint32_t slot, value v);

#endif
