#include "publisher.h"

#include "../runner/load.h"
#include "looks.h"
#include "outbox.h"

#include <stdlib.h>

#define FAREWELL_PAUSE 0.005 /* s after each burst */

enum { BURST = 100 }; /* entities that enter or leave at once, so that no receiver overflows */

/* An agent as the federation last heard of it. */
typedef struct entity {
    crowd_agent_id agent; /* 0 while the number is free */
    body told;
    const rule *rule;
    entity_type type;
    gait gait;
    uint32_t appearance;
    uint64_t told_tick, seen_tick;
} entity;

typedef struct publisher {
    entity entities[PDU_MAX_NUMBER + 1]; /* by number */
    uint32_t count, latest_number, highest_number;
    uint16_t *number_of; /* by the low half of an agent's id */
    size_t number_capacity;
    body *bodies;
    uint32_t body_count, body_capacity;
    uint64_t heartbeat_ticks;
    bool has_run_out, has_forces;
} publisher;

static bool has_field(crowd_world *world, uint32_t field)
{
    for (uint32_t i = 0; i < crowd_field_count(world); i++) {
        crowd_field_info about = {.size = sizeof about};
        must(world, crowd_get_field(world, i, &about));
        if (about.field == field)
            return true;
    }
    return false;
}

void publisher_open(federate *f)
{
    publisher *p = f->publisher = zeroed(1, sizeof(publisher));
    p->has_forces = has_field(f->world, CROWD_FIELD_HELD_BY);
    p->heartbeat_ticks = tick_at(f->settings.heartbeat);
}

#define COLUMN(field, type, member)                                                                \
    {                                                                                              \
        CROWD_FIELD_##field, CROWD_TYPE_##type, &f->publisher->bodies->member, sizeof(body)        \
    }

/* Anyone else who holds someone is carrying them to safety. */
static bool is_officer(const federate *f, crowd_agent_id id)
{
    uint8_t role = CROWD_ROLE_EXTERNAL;
    const crowd_column column = {CROWD_FIELD_ROLE, CROWD_TYPE_U8, &role};
    crowd_filter it = only(&id);
    return crowd_query(f->world, &it, &column, 1, 1, NULL) == CROWD_OK &&
           role == CROWD_ROLE_OFFICER;
}

static uint32_t read_bodies(federate *f)
{
    publisher *p = f->publisher;
    uint32_t room = info_of(f->world).max_agents;
    if (room > p->body_capacity || !p->bodies) {
        free(p->bodies);
        p->bodies = zeroed(room, sizeof(body));
        p->body_capacity = room;
    }
    const crowd_column columns[] = {
        COLUMN(ID, U64, id),
        COLUMN(USER_DATA, U64, user_data),
        COLUMN(POSITION, VEC3, position),
        COLUMN(VELOCITY, VEC2, velocity),
        COLUMN(HEADING, F32, heading),
        COLUMN(CROWD, U32, crowd),
        COLUMN(ROLE, U8, role),
        COLUMN(HEALTH, U8, health),
        COLUMN(POSTURE, U8, posture),
        COLUMN(CUE, U8, cue),
        COLUMN(UNIT, U8, unit),
        COLUMN(HOSTILE, U8, hostile),
        COLUMN(WEAPON_DRAWN, U8, weapon_drawn),
        COLUMN(INJURY, F32, injury),
        COLUMN(HELD_BY, U64, held_by), /* last, for only control forces have it */
    };
    uint32_t count, column_count = sizeof columns / sizeof *columns - !p->has_forces;
    must(f->world, crowd_query(f->world, NULL, columns, column_count, p->body_capacity, &count));
    for (body *b = p->bodies; b < p->bodies + count; b++)
        b->is_arrested = b->held_by && is_officer(f, b->held_by);
    return count;
}

static triple reckoned_position(const federate *f, const entity *e)
{
    const body *b = &e->told;
    return plus_scaled(widened(b->position), (triple){b->velocity.x, b->velocity.y, 0},
                       (double)(f->tick - e->told_tick) * TICK_SECONDS);
}

static void tell(federate *f, const entity *e)
{
    publisher *p = f->publisher;
    const body *b = &e->told;
    triple position = reckoned_position(f, e);
    pdu state = {.kind = PDU_ENTITY_STATE,
                 .entity = our_id(f, (uint16_t)(e - p->entities)),
                 .type = e->type,
                 .location = globe_location(&f->globe, position),
                 .velocity = globe_velocity(&f->globe, position, b->velocity.x, b->velocity.y),
                 .force = force_of(b, e->rule),
                 .reckoning = RECKON_STEADY,
                 .appearance = e->appearance,
                 .orientation = globe_orientation(&f->globe, b->heading)};
    write_marking(state.marking, crowd_name(f->world, CROWD_NAMES_CROWD, b->crowd),
                  state.entity.number);
    outbox_post(f, state);
}

static bool has_strayed(const federate *f, const entity *e, const body *b)
{
    triple off = plus_scaled(widened(b->position), reckoned_position(f, e), -1);
    return length_of(off) > f->settings.threshold ||
           fabs(remainder(b->heading - e->told.heading, 2 * HALF_TURN)) >
               f->settings.angle * DEGREE;
}

static void update(federate *f, entity *e, const body *b)
{
    const publisher *p = f->publisher;
    bool is_changed = !e->rule || b->role != e->told.role || b->crowd != e->told.crowd ||
                      b->unit != e->told.unit || b->hostile != e->told.hostile;
    if (is_changed) {
        e->rule = rule_for_agent(&f->mapping, b->role, b->crowd, b->unit);
        e->type = pattern_type(&e->rule->pattern);
    }
    gait now = gait_of(b, e->gait);
    uint32_t appearance = appearance_of(b, e->type, now);
    /* Each keeps a place of its own in the heartbeat, so that not even a blast bunches them. */
    bool is_due = (f->tick + (uint64_t)(e - p->entities)) % p->heartbeat_ticks == 0;
    e->seen_tick = f->tick;
    if (!is_due && !is_changed && now == e->gait && appearance == e->appearance &&
        !has_strayed(f, e, b))
        return;
    e->told = *b;
    e->told.velocity = now == GAIT_STILL ? (crowd_vec2){0, 0} : b->velocity;
    e->told_tick = f->tick;
    e->gait = now;
    e->appearance = appearance;
    tell(f, e);
}

static void deactivate(federate *f, entity *e)
{
    e->appearance |= 1U << DEACTIVATED_BIT;
    tell(f, e);
    *e = (entity){0};
    f->publisher->count--;
}

static uint16_t *number_slot(publisher *p, crowd_agent_id id)
{
    size_t index = (uint32_t)id, old = p->number_capacity;
    if (index >= old) {
        p->number_capacity = 2 * index + 1;
        p->number_of = resize(p->number_of, p->number_capacity, sizeof *p->number_of);
        memset(p->number_of + old, 0, (p->number_capacity - old) * sizeof *p->number_of);
    }
    return &p->number_of[index];
}

/* Numbers go round, so that one is used again as late as can be. 0 if all are taken. */
static uint16_t enrol(federate *f, crowd_agent_id agent)
{
    publisher *p = f->publisher;
    if (p->count == PDU_MAX_NUMBER) {
        if (!p->has_run_out)
            say("DIS numbers at most %d entities of one application; the rest are not published",
                PDU_MAX_NUMBER);
        p->has_run_out = true;
        return 0;
    }
    do
        p->latest_number = p->latest_number % PDU_MAX_NUMBER + 1;
    while (p->entities[p->latest_number].agent);
    if (p->latest_number > p->highest_number)
        p->highest_number = p->latest_number;
    p->entities[p->latest_number].agent = agent;
    p->count++;
    count_one(f, PUBLISHED);
    return (uint16_t)p->latest_number;
}

void publisher_update(federate *f)
{
    publisher *p = f->publisher;
    uint32_t count = p->body_count = read_bodies(f);
    ground_survey(&f->ground, p->bodies, count);
    uint64_t may_enter = BURST + count / p->heartbeat_ticks;
    for (const body *b = p->bodies; b < p->bodies + count; b++) {
        if (b->user_data == REMOTE_MARK)
            continue;
        uint16_t *number = number_slot(p, b->id);
        if (p->entities[*number].agent != b->id) {
            *number = may_enter ? enrol(f, b->id) : 0;
            may_enter -= *number != 0;
        }
        if (*number)
            update(f, &p->entities[*number], b);
    }
    for (entity *e = p->entities; e <= p->entities + p->highest_number; e++)
        if (e->agent && e->seen_tick != f->tick)
            deactivate(f, e);
    outbox_flush(f);
}

void publisher_close(federate *f)
{
    publisher *p = f->publisher;
    for (entity *e = p->entities; p->count; e++) {
        if (!e->agent)
            continue;
        deactivate(f, e);
        if (p->count % BURST == 0)
            net_pause(FAREWELL_PAUSE);
    }
    outbox_flush(f);
    free(p->number_of);
    free(p->bodies);
    free(p);
}

crowd_agent_id published_agent(const federate *f, entity_id id)
{
    return is_ours(f, id) && id.number <= PDU_MAX_NUMBER ? f->publisher->entities[id.number].agent
                                                         : 0;
}

entity_id published_entity(const federate *f, crowd_agent_id agent)
{
    const publisher *p = f->publisher;
    uint16_t number = (uint32_t)agent < p->number_capacity ? p->number_of[(uint32_t)agent] : 0;
    return number && p->entities[number].agent == agent ? our_id(f, number) : (entity_id){0};
}

entity_id published_near(const federate *f, crowd_vec3 point, double reach)
{
    const publisher *p = f->publisher;
    crowd_agent_id nearest = 0;
    for (const body *b = p->bodies; b < p->bodies + p->body_count; b++) {
        double distance = length_of(plus_scaled(widened(b->position), widened(point), -1));
        if (distance < reach && b->user_data != REMOTE_MARK) {
            reach = distance;
            nearest = b->id;
        }
    }
    return published_entity(f, nearest);
}
