/* Demonstrators, leaders, control forces and non-lethal weapons, after Boon (2012). */
#ifndef PACKS_RIOT_RIOT_H
#define PACKS_RIOT_RIOT_H

#include "body/body.h"

enum { RIOT_PACK = 1, RIOT_PRIVATE = 384, MAX_MISSILES = 1024, MAX_UPSTARTS = 64 };

enum { GLIMPSE_OFFICER = GLIMPSE_OF(RIOT_PACK, 0), GLIMPSE_LEADER };
enum { PART_RIOTER = PART_ID(RIOT_PACK, 0), PART_RINGLEADER, PART_POLICING, PART_FOLLOWING };

/* In the order of their names in riot.c. */
enum {
    OWN_CALMING_LEADER,
    OWN_INCITING_LEADER,
    OTHER_CALMING_LEADER,
    OTHER_INCITING_LEADER,
    HAILING,
    FIRST_SHOW_OF_FORCE,
    SHOW_OF_FORCE,
    WARNING,
    WEAPON_SEEN,
    DIRECT_HIT,
    AREA_ENTERED,
    INSIDE_AREA,
    BARRIER_MET,
    AT_BARRIER,
    NEAR_WEAPON
};

/* A leader posts an order, and followers read it when they next think. */
typedef struct order {
    vec3 point;
    float edge;     /* m from the point to the edge of what is to be avoided */
    uint32_t until; /* it lapses unless given again */
    uint32_t kind;  /* by its place among the choices of the node "order" */
} order;

enum { MET_SHOW_OF_FORCE = 1, WARNING_UNSETTLED = 2, LEADER_IS_APPOINTED = 4 };

/* How an officer goes about their work. */
enum { STANDS_OFF, ESCORTS, TALKS, CHARGES };

/* A demonstrator who has come to lead their group. */
typedef struct upstart {
    crowd_agent_id id;
    float leadership;
    uint32_t reserved;
} upstart;

typedef struct missile {
    crowd_agent_id thrower;
    vec3 from, to;
    uint32_t thrown_at, lands_at, object, reserved;
} missile;

/* What a thought carries from one step to the next. */
typedef struct riot_notes {
    order heard;
    float sway; /* of its own leader: -1 inciting to +1 calming */
} riot_notes;

/* clang-format off */
#define RIOTER_FIELDS(X) \
    X(rioter, crowd_agent_id, leader, CROWD_FIELD_LEADER, CROWD_TYPE_U64, 0) \
    X(rioter, uint32_t, warning_at, .number = RIOT_PRIVATE + 2, .was = {RIOT_PRIVATE, 1}) \
    X(rioter, uint32_t, appointed_until, .number = RIOT_PRIVATE + 3, .was = {RIOT_PRIVATE, 2}) \
    X(rioter, uint32_t, led_since, .number = RIOT_PRIVATE + 4, .was = {RIOT_PRIVATE, 3}) \
    X(rioter, uint8_t, marks, .number = RIOT_PRIVATE + 5, .was = {RIOT_PRIVATE, 4}) \
    X(rioter, uint8_t, armed, CROWD_FIELD_ARMED, CROWD_TYPE_U8, WRITABLE | BY_SHARE, .high = 1, IN_DEF(armed))

#define RINGLEADER_FIELDS(X) \
    X(ringleader, order, order, .number = RIOT_PRIVATE + 1, .members = saved_order) \
    X(ringleader, float, shown_tiredness, .number = RIOT_PRIVATE + 8) \
    X(ringleader, float, leadership, CROWD_FIELD_LEADERSHIP, CROWD_TYPE_F32, WRITABLE, .low = -1, .high = 1, IN_DEF(leadership), .roles = ROLE_BIT(LEADER))

#define POLICING_FIELDS(X) \
    X(policing, float, effectiveness, CROWD_FIELD_EFFECTIVENESS, CROWD_TYPE_F32, WRITABLE, .high = 1, IN_DEF(effectiveness)) \
    X(policing, uint32_t, warned_at, .number = RIOT_PRIVATE + 6, .was = {RIOT_PRIVATE, 1}) \
    X(policing, uint8_t, stance, CROWD_FIELD_STANCE, CROWD_TYPE_U8, WRITABLE, .names = CROWD_NAMES_STANCE, IN_DEF(stance), .roles = ROLE_BIT(OFFICER)) \
    X(policing, uint8_t, last_stance, .number = RIOT_PRIVATE + 7, .was = {RIOT_PRIVATE, 5}) \
    X(policing, uint8_t, manner, .flags = SCRATCH) \
    X(policing, float, vigour, .flags = SCRATCH)

#define FOLLOWING_FIELDS(X) \
    X(following, float, deference, CROWD_FIELD_DEFERENCE, CROWD_TYPE_F32, WRITABLE, .high = 1, .initial = 1, .roles = ROLE_BIT(DEMONSTRATOR))
/* clang-format on */

/* `warning_at` is the tick, plus 1, of the latest warning heeded, and `led_since` that from which a
 * leader of its own has swayed it. Until `appointed_until`, someone takes it for their leader. */
typedef struct rioter {
    RIOTER_FIELDS(PART_MEMBER)
} rioter;

static inline rioter *rioter_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_RIOTER);
}

typedef struct ringleader {
    RINGLEADER_FIELDS(PART_MEMBER)
} ringleader;

static inline ringleader *ringleader_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_RINGLEADER);
}

/* An officer's. `warned_at` is the tick, plus 1, of the latest warning given, and `vigour` their
 * effectiveness in this tick, less what fear, harm and tiredness have taken. */
typedef struct policing {
    POLICING_FIELDS(PART_MEMBER)
} policing;

static inline policing *policing_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_POLICING);
}

static inline bool mingles(const policing *officer)
{
    return officer->manner == ESCORTS || officer->manner == TALKS;
}

typedef struct following {
    FOLLOWING_FIELDS(PART_MEMBER)
} following;

static inline float deference_of(const world *w, uint32_t slot)
{
    return ((const following *)part_in(&w->parts, slot, PART_FOLLOWING))->deference;
}

typedef struct riot {
    roster officers; /* during this tick's thoughts */

    bool has_links; /* between any of them, in this tick */
    bool counts_every_officer;
    float leader_under_weapon; /* the share of a leader's sway that is left inside an effect */
    float leader_warm_up;      /* s that the sway of one's own leader takes to grow to the full */
    uint32_t order_ticks;
    range hemmed_share;
    float tired_vigour; /* the share that is left to an officer who is worn out */
    upstart upstarts[MAX_UPSTARTS];
    uint32_t upstart_count;
    struct {
        float speed, scatter, reach, height, own_side;
        uint32_t fire; /* the preset that a petrol bomb leaves, or NOT_FOUND */
        float injury[CROWD_THROWN_PETROL_BOMB + 1];
    } throwing;
    missile missiles[MAX_MISSILES]; /* in the air */
    uint32_t missile_count;
} riot;

extern const pack riot_pack;

static inline riot *riot_of(const world *w)
{
    return w->mind->packs[RIOT_PACK].state;
}

static inline riot_notes *riot_notes_of(const thought *t)
{
    return notes_of(t, RIOT_PACK);
}

/* missiles.c. The first moves the target to where a throw is unlikely to hit the thrower's own
 * side; false if there is no such place. */
bool missile_aim(const thought *t, target *mark);
void missile_launch(thought *t, const thought_event *thrown);
void missiles_land(world *w);
crowd_missile missile_now(const world *w, const missile *m);

/* shoulders.c: officers who stand close together brace themselves, and link arms. */
void shoulders_brace(world *w);
void shoulders_hold(world *w);

/* leaders.c. Promoting does nothing if there are too many upstarts, and is not for a parallel
 * phase. */
float leadership_of(const world *w, uint32_t slot);
bool is_own_leader(const thought *t, const glimpse *g);
void leaders_notice(thought *t);
void leaders_heed(thought *t);
void riot_set_leader(thought *t, crowd_agent_id leader, bool is_appointed);
/* The order that the agent's leader had posted when the thought was gathered. */
order riot_order_heard(const thought *t);
void leaders_promote(world *w, uint32_t slot, float leadership);
void leaders_review(world *w);

/* perceive.c */
void riot_notice(thought *t);
void riot_perceive(thought *t, percepts *s);

bool officers_hem_in(thought *t, const node *n, const target *found);
extern const node_type riot_nodes[];
extern const target_type riot_targets[];

#endif
