/* From intents to steps: react, steer, avoid. */
#ifndef MOTION_MOTION_H
#define MOTION_MOTION_H

#include "mind/mind.h"
#include "motion/kernels.h"

#define FASTEST 300.0F /* m/s: the greatest speed at the greatest pace */

#define WALKING_ROOM 1.2F /* m from a car within which people heed its length */

enum { RANKS_PER_TASK = 1024 };

enum {
    ROUTE_IS_STRAIGHT = 1,
    ROUTE_HAS_MORE = 2,
    ROUTE_FALLS_SHORT = 4,
    ROUTE_IS_SHUT = 8,       /* it ends before a shut door, which is the only way */
    ROUTE_HAS_LANE = 16,     /* one has been sought for the next turn, */
    ROUTE_HAS_POST = 32,     /* and found */
    ROUTE_LEAVES_PORTAL = 64 /* the last turn has only just been rounded */
};

enum { POST_STEPS = 1024 };

typedef struct route {
    vec3 points[CROWD_PATH_POINTS];
    vec3 asked_for;
    uint32_t asked_at; /* tick plus 1, while the host has yet to answer */
    uint8_t count, next, flags;
    uint8_t attempts;  /* other ends that the host has been asked for */
    uint16_t conveyor; /* to get on at the last point, as a graph's node has it; or HOSTS_LINK */
    uint16_t links;    /* of the host's path: a bit for each point that is not walked to */
    fixed2 post;       /* the corner that the next point rounds, from that point */
} route;

enum { HOSTS_LINK = UINT16_MAX }; /* from where the agent stands to the next point */

/* While BEARING_IS_RIDING. */
typedef struct ride {
    vec3 from, to;
    uint32_t started, ticks;
    uint32_t conveyor;
} ride;

enum { MAX_HINDRANCES = 3 };

/* The jams and blockages that someone has in mind. */
typedef struct hindrances {
    hindrance each[MAX_HINDRANCES];
    uint32_t next_look; /* tick before which they do not think of another way again */
} hindrances;

/* Someone's place in a queue. */
typedef struct ticket {
    uint32_t queue; /* its id, or TURNSTILE_QUEUE plus a conveyor's number; 0 for none */
    uint32_t place; /* from 0 at the head; or SERVED */
    uint32_t until; /* tick at which their turn at the head ends, once it has begun */
} ticket;

#define TURNSTILE_QUEUE 0x80000000U
#define SERVED UINT32_MAX

enum { MAX_DETOURS = 6 };

typedef struct detour {
    crowd_area_id exit;
    uint32_t part;
    float extra; /* m */
    uint32_t learnt_at;
} detour;

/* What the host's paths have shown of the ways to exits. */
typedef struct detours {
    detour each[MAX_DETOURS];
    uint32_t learnt, part_asked;
} detours;

/* What the host said of the walls near an agent. */
typedef struct wall_notes {
    crowd_segment segments[CROWD_WALL_SEGMENTS];
    vec2 centre, asked_from;
    float range;       /* from `centre`, within which none is missing */
    uint32_t asked_at; /* tick plus 1, while the host has yet to answer */
    uint8_t count;
    uint8_t foreign;        /* so many more, after those, have proved to be another storey's */
    uint16_t is_unanswered; /* the last query timed out, so the agent no longer waits for them */
} wall_notes;

/* How a vehicle is being driven. */
typedef struct driving {
    crowd_segment hull;
    float z;                   /* of that, for others to read while bodies are moving */
    float speed, wanted_speed; /* negative when backing */
    float curvature;           /* 1/m, to the left */
    float room;                /* m that it could go on, when it last looked */
    vec2 target;
    uint32_t target_stretch, target_junction; /* the junction counts if the stretch is NO_LANE */
    uint32_t lane, next_lane;
    crossing claim;
    uint16_t waited, refused;           /* ticks held up; and of those, by a junction */
    uint8_t backing, passing, touching; /* ticks: two to come, and one gone by */
    int8_t passing_side; /* off the road; on it, -1 if it is passing in the other lane */
    uint8_t is_on_lane, is_on_closed_lane, has_target, has_claim;
    uint8_t is_parked, is_in_traffic, is_turning_round, is_in_the_way;
} driving;

/* One who is still disturbs nobody, but has a reason to stay awake. */
enum { SLEEP_AWAKE, SLEEP_STILL, SLEEP_ASLEEP };

enum {
    FIELD_ROUTE = MOTION_PRIVATE + 3,
    FIELD_WALL_NOTES = MOTION_PRIVATE + 4,
    FIELD_DETOURS = MOTION_PRIVATE + 10,
    FIELD_RIDE = MOTION_PRIVATE + 14,
    FIELD_HINDRANCES = MOTION_PRIVATE + 17,
    FIELD_TICKET = MOTION_PRIVATE + 18,
    FIELD_WALLED = MOTION_PRIVATE + 19,
    FIELD_CLEARANCE = MOTION_PRIVATE + 13 /* no built-in wall is nearer than this */
};

/* clang-format off */
#define MOTION_COLUMNS(X) \
    X(motion, vec2, advised_velocity, CROWD_FIELD_ADVISED_VELOCITY, CROWD_TYPE_VEC2, 0, "m/s", .low = -1000, .high = 1000) \
    X(motion, float, density, CROWD_FIELD_DENSITY, CROWD_TYPE_F32, 0, "1/m2") \
    X(motion, uint8_t, sleep_state, .number = MOTION_PRIVATE + 6, .flags = CACHE) \
    X(motion, vec2, facing, .number = MOTION_PRIVATE) \
    X(motion, gait, gait, .number = MOTION_PRIVATE + 2, .members = saved_gait) \
    X(motion, tread, tread, .number = MOTION_PRIVATE + 7, .members = saved_tread) \
    X(motion, fixed2, drift, .number = MOTION_PRIVATE + 12) \
    X(motion, uint16_t, legs, .number = MOTION_PRIVATE + 20) \
    X(motion, uint8_t, bearing, .number = MOTION_PRIVATE + 9) \
    X(motion, uint8_t, tactic, .number = MOTION_PRIVATE + 16) \
    X(motion, hindrances, hindrances, .number = FIELD_HINDRANCES, .flags = ON_DEMAND, .members = saved_hindrances) \
    X(motion, ticket, ticket, .number = FIELD_TICKET, .flags = ON_DEMAND, .members = saved_ticket) \
    X(motion, route, route, .number = FIELD_ROUTE, .flags = ON_DEMAND, .members = saved_route) \
    X(motion, float, clearance, .number = FIELD_CLEARANCE, .flags = CACHE | ON_DEMAND) \
    X(motion, uint8_t, walled, .number = FIELD_WALLED, .flags = ON_DEMAND) \
    X(motion, ride, ride, .number = FIELD_RIDE, .flags = ON_DEMAND, .members = saved_ride) \
    X(motion, wall_notes, wall_notes, .number = FIELD_WALL_NOTES, .flags = CACHE | ON_DEMAND) \
    X(motion, detours, detours, .number = FIELD_DETOURS, .flags = CACHE | ON_DEMAND) \
    X(motion, float, inverse_mass, .flags = SCRATCH) \
    X(motion, uint8_t, handling, .flags = SCRATCH) \
    X(motion, uint8_t, traits, .flags = SCRATCH)

#define DRIVER_FIELDS(X) \
    X(driver, driving, driving, .number = MOTION_PRIVATE + 5, .members = saved_driving)
/* clang-format on */

typedef struct driver {
    DRIVER_FIELDS(PART_MEMBER)
} driver;

static inline driving *driving_of(const world *w, uint32_t slot)
{
    return &((driver *)part_in(&w->parts, slot, PART_DRIVER))->driving;
}

/* Visits the slots with a signal raised, from `start` and round to it again. */
typedef struct signal_round {
    uint32_t slot, start;
    bool has_wrapped;
} signal_round;

/* Cars keep `margin` m short of it, if they still can. */
typedef struct stop_line {
    vec3 from, to;
    float margin;
} stop_line;

typedef struct motion {
    MOTION_COLUMNS(COLUMN_MEMBER)
    float *drift_x, *drift_y, *next_x, *next_y; /* by rank, in the grid's spare keys */
    roster vehicles, boxes;
    const stop_line *stop_lines; /* in this tick */
    uint32_t stop_line_count;
    float longest_box;         /* m from its middle to a corner */
    bool has_vehicles;         /* in this tick */
    uint32_t make_way_urgency; /* or NOT_FOUND */
    movement model;
    uint32_t avoidance_ticks, sleep_ticks;
    uint32_t noise_step;          /* of NOISE_STEPS, in a tick */
    uint32_t look_ticks[DETAILS]; /* each a multiple of the one before */
    float haste_by_emotion[CROWD_EMOTION_NONE + 1];
    float inverse_mass_by_role[ROLE_COUNT];
    const kernels *kernels;

    /* Planning takes up where it left off, and pays back what it overspent. */
    struct planning {
        uint32_t route_cursor, wall_cursor;
        uint64_t route_debt;
    } planning;
    struct serving { /* in this tick */
        signal_round round;
        uint32_t turn, asked;
        uint64_t debt_before;
    } serving;
} motion;

static inline bool is_riding(const world *w, uint32_t slot)
{
    return w->motion->bearing[slot] & BEARING_IS_RIDING;
}

static inline uint32_t tactic_of(const world *w, uint32_t slot)
{
    return w->motion->tactic[slot] & TACTIC_KIND;
}

static inline float haste_of(const world *w, uint32_t slot)
{
    return max_f(spacing_of(w, slot)->haste, w->motion->haste_by_emotion[w->mind->emotion[slot]]);
}

/* Where its last step began. */
static inline vec3 last_position_of(const world *w, uint32_t slot)
{
    vec3 now = w->agents.position[slot];
    vec2 before = w->agents.previous[slot];
    float climb = w->motion->tread[slot].climb;
    return at_height(before, climb == 0
                                 ? now.z
                                 : clamp_f(now.z - climb * distance_between(before, flat(now)),
                                           -CROWD_WORLD_EXTENT, CROWD_WORLD_EXTENT));
}

/* Where an agent would go if it were alone. */
typedef struct wish {
    vec2 way; /* a unit vector; zero if it is at rest */
    float speed;
    float remaining; /* m until it means to stop */
} wish;

/* An agent that is being steered, with what every step of that reads. */
typedef struct pilot {
    uint32_t slot;
    uint32_t ticks; /* between its looks */
    kept_intent *intent;
    gait *gait;
    wish wish; /* these two are set by steer */
    bool is_resting;
    float room;  /* m that it leaves ahead besides its personal distance, as on a stair */
    vec2 regard; /* what it faces while it stands or shuffles, if not as its intent says */
} pilot;

/* slopes.c: slows the wish, and sets the room. `climb` is the slope, where the ground is the
 * host's. */
void heed_slope(const world *w, pilot *who, wish *wanted, float climb);

enum { MAX_NEAR_WALLS = 16 };

typedef struct near_walls {
    crowd_segment segments[MAX_NEAR_WALLS];
    float radii[MAX_NEAR_WALLS]; /* that the agent keeps from each */
    uint32_t count;
} near_walls;

/* boxes.c. Marking tells those near a box, as beside a car; only they need the others. */
void boxes_mark_those_near(world *w);
void box_corners(const world *w, uint32_t slot, vec2 corners[4]);
void boxes_add_sides(const world *w, uint32_t slot, float range, near_walls *found);
void near_walls_offer(near_walls *found, vec2 p, crowd_segment s, float radius, float range);

/* saved.c */
extern const saved_member saved_gait[], saved_tread[], saved_route[], saved_ride[], saved_ticket[],
    saved_hindrances[], saved_driving[];

bool motion_declare(world *w);
bool motion_configure(world *w, const json *given);

/* Stages of the tick: two before bodies move, and two after. The last finds the routes and walls
 * that have been asked for. */
void motion_prepare(world *w);
float motion_choose_steps(world *w, range share);
void motion_review(world *w);
float motion_plan(world *w, range share);

/* Notes whether the agent is inside an exclusion zone, and so which walls it walks by. */
void motion_note_zone(world *w, uint32_t slot);

/* The agent has been put somewhere, rather than walked there. */
void motion_place(world *w, uint32_t slot);

/* Repeats the open queries for routes and walls and, after a change, the answered ones too. */
void motion_ask_again(world *w, bool has_geometry_changed);

/* Something other than its own step has moved the agent, or changed what is solid round it. */
static inline void motion_disturb(const world *w, uint32_t slot)
{
    if (w->motion->clearance)
        w->motion->clearance[slot] = 0;
    w->motion->sleep_state[slot] = SLEEP_AWAKE;
}

static inline uint32_t ticks_between_looks(const world *w, uint32_t slot)
{
    const motion *m = w->motion;
    return m->look_ticks[m->has_vehicles && is_vehicle(w, slot) ? 0 : w->agents.detail[slot]];
}

/* In place: a struct that is filled by member and then copied whole stalls the processor. */
static inline void take_pilot(const world *w, uint32_t slot, pilot *who)
{
    who->slot = slot;
    who->room = 0;
    who->regard = (vec2){0, 0};
    who->ticks = ticks_between_looks(w, slot);
    who->intent = &w->mind->intent[slot];
    who->gait = &w->motion->gait[slot];
}

/* A vehicle on the roads finds its way by them. */
static inline bool uses_routes(const world *w, uint32_t slot)
{
    return (geometry_for(w, slot) || w->handle->host.find_path) &&
           !(w->space->roads && is_vehicle(w, slot));
}

static inline bool has_solids(const world *w)
{
    return w->space->geometry || w->space->zoned[0] || w->handle->host.find_walls ||
           w->weapons.barrier_count || w->motion->has_vehicles;
}

static inline void use_up_clearance(const world *w, uint32_t slot, float step)
{
    if (geometry_for(w, slot))
        w->motion->clearance[slot] -= step;
}

/* True only if solids_near would find nothing, and quick. */
static inline bool solids_are_far(const world *w, uint32_t slot, float range)
{
    const motion *m = w->motion;
    return m->clearance && m->clearance[slot] >= w->agents.radius[slot] + range &&
           !w->weapons.barrier_count && !w->handle->host.find_walls &&
           !(m->bearing[slot] & BEARING_IS_BESIDE_CAR);
}

/* steer.c: react to urgencies, follow the intent, and notice arriving and being blocked. */
void steer(world *w, pilot *who);
void arrive(world *w, uint32_t slot);
void intent_fail(world *w, uint32_t slot);
void report_unreachable(world *w, uint32_t slot);
vec3 waypoint_of(const world *w, uint32_t slot);

/* Where the intent leads on open ground, and how far short of that it is met. */
typedef struct aim {
    vec3 point;
    float short_by;
} aim;
aim aim_of(const world *w, uint32_t slot);

/* skirt.c: `next` is the point being walked at. */
wish skirt_weapons(const world *w, uint32_t slot, wish wanted, vec2 next, vec2 goal);
wish skirt_danger(const world *w, uint32_t slot, wish wanted, vec2 next, vec2 goal);
wish skirt_zones(const world *w, uint32_t slot, wish wanted, vec2 goal);

/* pushing.c. Both run from 0 to 1; someone with no footing cannot push, and is carried along. */
float footing_of(const world *w, uint32_t slot, float desperation);
/* What becomes of this advice in a throng. The course is zero at rest, and the blocker is the rank
 * in the way, or else its own. */
vec2 press_on(const world *w, const pilot *who, vec2 advised, vec2 course, uint32_t blocker);
/* The advice for one who stands in a throng, which presses on them this way. */
vec2 spread_out(const world *w, uint32_t slot, vec2 press);

/* avoid.c: sets the advised velocities of these ranks, which are in order. */
void avoid(world *w, const uint32_t *ranks, uint32_t count);

static inline bodies bodies_of(const world *w)
{
    const motion *m = w->motion;
    return (bodies){&w->space->grid, m->drift_x, m->drift_y, m->inverse_mass};
}

/* dormancy.c */
bool may_lie_dormant(const world *w, uint32_t slot);
void dormant_steer(world *w);

static inline bool has_dormant(const world *w)
{
    return w->space->grid.count < w->space->grid.slots;
}

/* For a detail that has just been given. */
static inline void settle_detail(const world *w, uint32_t slot)
{
    if (w->agents.detail[slot] == CROWD_DETAIL_DORMANT && !may_lie_dormant(w, slot))
        w->agents.detail[slot] = CROWD_DETAIL_LEAST;
}

/* turns.c: sets the handling of these ranks, and lists and counts those who look round now. */
uint32_t take_turns(world *w, span ranks, uint32_t *looking);

/* The sleep state of one who has just looked round, and found no reason to move. */
uint8_t sleep_state_at_rest(const world *w, uint32_t slot);

/* Steering skips ticks, so a turn lasts as long as the gap between two. */
static inline bool is_due(const world *w, uint32_t slot, uint32_t period)
{
    return (w->tick + index_of(w->agents.id[slot])) % period < ticks_between_looks(w, slot);
}

/* Those that the agent's routes are found by; NULL if the host finds them. */
static inline const walls *built_in_walls(const world *w, uint32_t slot)
{
    return w->handle->host.find_path ? NULL : &geometry_for(w, slot)->walls;
}

/* route_follow.c: the point to walk at now; false while there is no route. Sets `is_last`. */
bool route_follow(world *w, uint32_t slot, vec3 *point, bool *is_last);
/* Asks for a new route, and walks the old one until that comes. */
void route_renew(world *w, uint32_t slot);
/* Gives as many of the points still to come as there is room for, and counts them all. */
uint32_t route_ahead(const world *w, uint32_t slot, vec3 *points, uint32_t capacity);
float route_turning_speed(const world *w, uint32_t slot, vec2 way, float speed);

/* portals.c: takes a lane through the next turn; and gives the way that rounds it. */
void lane_keep(world *w, uint32_t slot);
bool lane_is_past_turn(const world *w, uint32_t slot);
vec2 lane_way(world *w, uint32_t slot, wish straight);

/* By the built-in walls, and by what the host has told of its own. */
bool way_is_open(const world *w, uint32_t slot, vec2 from, vec2 to);

/* Whether no wall lies between the agent and a goal that is near. */
bool route_is_clear_to(const world *w, uint32_t slot, vec2 goal);

traveller traveller_of(const world *w, uint32_t slot);

/* route_queue.c: serves those who want a route, until this share of the tick's budget is spent. */
void routes_begin(world *w);
float routes_plan(world *w, float share);

/* Those who flee, and newcomers, come first; and they set off without waiting long. */
bool is_in_a_hurry_for_route(const world *w, uint32_t slot);

/* route_plan.c. A request has lapsed if its agent has arrived or changed its mind. */
bool route_is_wanted(const world *w, uint32_t slot);
bool route_meets_cloud(const world *w, uint32_t slot);
void route_plan_built_in(world *w, uint32_t slot);
crowd_path_query route_query_for(world *w, uint32_t slot);
void route_take_answer(world *w, uint32_t slot, const crowd_path_query *q);

/* By the built-in router, for the agent's intent, and out of that budget. */
bool route_find(world *w, uint32_t slot, traveller who, path *found);
void route_hear(world *w, const crowd_path_query *answered);

/* detours.c. Learning takes the length of the path to the part last asked for, which may be
 * INFINITY, and tells whether another part is now worth asking for. */
typedef struct way_to_exit {
    vec2 point;
    float length;
    uint32_t part;
} way_to_exit;
way_to_exit detours_best(const world *w, uint32_t slot, const area *exit);
bool detours_learn(world *w, uint32_t slot, const area *exit, float length);

/* lanes.c: the same for a car, by road. */
way_to_exit drive_to_exit(world *w, uint32_t slot, const area *exit);

static inline const area *exit_intended(const world *w, uint32_t slot)
{
    const kept_intent *in = &w->mind->intent[slot];
    return in->kind == INTENT_TO_EXIT ? areas_find(&w->areas, (crowd_area_id)in->subject) : NULL;
}

/* solids.c: walls of all three sources, near one agent. */
void solids_near(world *w, uint32_t slot, float range, near_walls *found);
vec2 solids_deflect(const near_walls *near, vec2 p, vec2 way, float range, float press);
/* From the nearest on the left of the way to the nearest on the right; INFINITY without both. */
float solids_width(const near_walls *near, vec2 p, vec2 way, float radius);
/* Of the ground ahead that counts towards density. */
float solids_open_share(const near_walls *near, vec2 p, vec2 way, float radius, float range);
/* The ways away from those within `gap` of its body. */
uint32_t solids_touching(world *w, uint32_t slot, float gap, vec2 normals[MAX_NEAR_WALLS]);
vec2 solids_confine(world *w, uint32_t slot, vec2 from, vec2 to);

/* room_ahead.c */
#define HEMMED_IN                                                                                  \
    0.8F /* of the ground ahead that is open, below which people may have to take turns */

typedef struct walled_room {
    float open_share;
    bool is_in_file;
} walled_room;

walled_room room_ahead(world *w, const pilot *who);

/* exit_choice.c */
void exits_take_up_itinerary(world *w, uint32_t slot);
void exits_choose(world *w);

/* strangers.c: a bit for each of the itinerary's exits that the agent knows of. */
uint64_t exits_known(const world *w, uint32_t slot, const itinerary *plan);

/* host_walls.c */
bool host_walls_cross(const world *w, uint32_t slot, vec2 from, vec2 to);
void host_walls_check(world *w, uint32_t slot);
bool host_walls_cover(const world *w, uint32_t slot, vec2 p);
void host_walls_yield_to_path(world *w, uint32_t slot);
void host_walls_ask(world *w);
void host_walls_hear(world *w, const crowd_wall_query *answered);

/* Unique to the agent and the tick, so that nothing but the tick need be kept. */
static inline uint64_t ticket_for(uint64_t base, crowd_agent_id id, uint32_t asked_at)
{
    return base + ((uint64_t)(asked_at & 0xfffff) << SLOT_BITS | index_of(id));
}

static inline bool next_in_round(const agents *a, signal_round *round, uint8_t signal,
                                 uint32_t *slot)
{
    *slot = agents_next_signalled(a, round->slot, signal);
    if (*slot >= a->count && !round->has_wrapped) {
        round->has_wrapped = true;
        *slot = agents_next_signalled(a, 0, signal);
    }
    round->slot = *slot + 1;
    return *slot < (round->has_wrapped ? min_u(round->start, a->count) : a->count);
}

#endif
