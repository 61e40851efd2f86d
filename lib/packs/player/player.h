/* What a player does to people and how they reply; and people whom a script has taken over. */
#ifndef PACKS_PLAYER_PLAYER_H
#define PACKS_PLAYER_PLAYER_H

#include "sim/script.h"

#include <crowdsim/player.h>

enum { PLAYER_PACK = 7, PART_DIRECTION = PART_ID(PLAYER_PACK, 0), COMMAND_PROVOKE = 1792 };
enum { PROVOCATIONS = CROWD_PROVOCATION_DRIVE_AT + 1, MAX_GRUDGES = 256 };
enum { JOSTLED, SHOVED, AIMED_AT, DRIVEN_AT, ASSAULT_SEEN };

/* In the order of their names in player.c. */
enum { DIRECTED, LEAP_ASIDE, SURRENDER, FLEE_PLAYER, PROTEST, STEP_ASIDE, PLAYER_URGENCIES };

/* The model's "player"; its JSON says what each means. */
typedef struct player_settings {
    struct {
        float offence, again_after;
    } provocations[PROVOCATIONS];
    range protests_from, flees_from, replies_in;
    float forgets, stares_for;
    float bump_speed, shove_speed, shove, obstructed_after, surrenders_within;
    float vehicle_speed, vehicle_warning, witnessed_within;
} player_settings;

/* Few are provoked at once, so these are kept apart from the agents; and so even a walker, who has
 * no feelings, can bear one. */
typedef struct grudge {
    crowd_agent_id agent, by;
    float offence; /* as it was at the latest provocation */
    uint32_t at;   /* the tick of that */
    uint8_t kind;
    uint8_t is_unanswered;
    uint8_t unfelt; /* a bit for each kind since the agent's last thought */
    uint8_t reserved[5];
} grudge;

/* clang-format off */
#define DIRECTION_FIELDS(X) \
    X(direction, crowd_agent_id, follows, CROWD_FIELD_FOLLOWS, CROWD_TYPE_U64, WRITABLE | NOT_IN_SCENARIO, .follow_change = direct_to_follow) \
    X(direction, vec3, mark, CROWD_FIELD_MARK, CROWD_TYPE_VEC3, WRITABLE | OPTIONAL, "m", IN_WORLD, .follow_change = direct_to_mark) \
    X(direction, vec3, look_at, CROWD_FIELD_LOOK_AT, CROWD_TYPE_VEC3, WRITABLE | OPTIONAL, "m", IN_WORLD) \
    X(direction, vec2, drive, CROWD_FIELD_DRIVE, CROWD_TYPE_VEC2, WRITABLE | IS_VECTOR, "m/s", .low = -30, .high = 30, .follow_change = direct_to_drive) \
    X(direction, vec2, mark_facing, CROWD_FIELD_MARK_FACING, CROWD_TYPE_VEC2, WRITABLE | IS_VECTOR, .low = -1e4F, .high = 1e4F, .follow_change = direct_afresh) \
    X(direction, float, mark_pace, CROWD_FIELD_MARK_PACE, CROWD_TYPE_F32, WRITABLE, .low = 0.01F, .high = 10, .initial = 1, .follow_change = direct_afresh) \
    X(direction, uint8_t, directed, CROWD_FIELD_DIRECTED, CROWD_TYPE_U8, WRITABLE, .names = CROWD_NAMES_DIRECTED, .follow_change = direct_afresh)
/* clang-format on */

typedef struct direction {
    DIRECTION_FIELDS(PART_MEMBER)
} direction;

static inline direction *direction_for(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_DIRECTION);
}

typedef struct players {
    player_settings model;
    uint32_t urgencies[PLAYER_URGENCIES]; /* or NOT_FOUND */
    grudge grudges[MAX_GRUDGES];
    uint32_t grudge_count;
} players;

extern const pack player_pack;

static inline players *players_of(const world *w)
{
    return w->mind->packs[PLAYER_PACK].state;
}

/* contacts.c: notices what the players' bodies and vehicles do. */
void contacts_notice(world *w);

/* grudges.c. `provoke` takes slots, and is false if it was the same as a moment ago. */
crowd_provocation_def provocation_default_def(void);
bool check_provocation(const world *w, const crowd_provocation_def *def);
void provoke_as(world *w, const crowd_provocation_def *def);
bool provoke(world *w, uint32_t slot, uint32_t by, uint32_t kind);
void grudges_advance(world *w);
void grudges_perceive(thought *t, percepts *s);
void grudges_turn_head(const world *w, uint32_t slot, vec3 *point);
float assault_salience(const thought *t, const stimulus *seen, vec3 *place);
void assault_take_in(thought *t, const stimulus *seen, percepts *s);
bool assault_is_sound(const stimulus *seen);

/* directing.c */
void direct_afresh(world *w, uint32_t slot);
void direct_to_mark(world *w, uint32_t slot);
void direct_to_follow(world *w, uint32_t slot);
void direct_to_drive(world *w, uint32_t slot);
void directed_react(thought *t, reaction *best);
void directed_refine(thought *t);

/* scenario.c */
extern const command_type player_commands[];

#endif
