/* The state that every phase of the tick shares. Later layers hang their own off it. */
#ifndef WORLD_WORLD_H
#define WORLD_WORLD_H

#include "base/globe.h"
#include "base/jobs.h"
#include "base/registry.h"
#include "world/agents.h"
#include "world/areas.h"
#include "world/events.h"
#include "world/flow.h"
#include "world/names.h"
#include "world/parts.h"
#include "world/physique.h"
#include "world/profiler.h"
#include "world/viewers.h"
#include "world/weapons.h"
#include "world/zones.h"

#include <crowdsim/host.h>
#include <string.h>

#define TICK_SECONDS (1.0F / CROWD_TICKS_PER_SECOND)

/* Leaves room to add any duration that a user may give. About five years. */
#define LAST_TICK 3200000000U

enum { MAX_WARNINGS = 100, HARM_CAUSES = CROWD_HARM_BLOW + 1 };

/* The harm done so far, which outlasts those whom it was done to. */
typedef struct toll {
    uint64_t injured; /* people, but for officers */
    double crush_seconds;
    uint64_t injured_by[HARM_CAUSES], killed_by[HARM_CAUSES];
    uint64_t falls; /* from losing balance, and not of those whom harm has felled */
} toll;

typedef struct world {
    arena memory; /* for all that lasts as long as the world */
    crowd_world *handle;

    uint64_t seed;
    uint64_t branch;       /* what sets its chance apart from the seed's own; 0 until it branches */
    uint32_t tick;         /* ticks finished */
    double leftover_ticks; /* stepped, but not yet a whole tick; negative if one was ended early */
    uint64_t exited;
    passings cleared; /* people who had an exit, and have left */
    double origin_x, origin_y;
    globe_place globe; /* of the map's (0, 0) */
    toll toll;
    uint32_t room_promised; /* to a scenario's sources, where the host does not make room */
    text_list files, tactics, warnings;

    columns columns;
    agents agents;
    parts parts;
    size_t room_for_anyone; /* bytes of their heap that the best furnished agent would take */
    bool is_stepping;       /* and so may not allocate */
    role roles[ROLE_COUNT];
    struct {
        float child_below, counted_injury, armour, heals_in;
        struct {
            float acts_after, harms_after, half_life, slows, blinds, injury;
        } gas;
        mobility mobility[MOBILITY_COUNT];
    } people; /* the model's section of that name */
    physique body;
    viewers viewers;
    weapons weapons;
    areas areas;
    registry itineraries, sources, flow_caps, zones, counters;
    registry queues, signs; /* of their defs */
    bool has_told_of_full;
    events events;
    name_table crowd_names, group_names;
    const char *model; /* as JSON text, which is a fraction of the size of its tree */

    struct space *space;
    struct mind *mind;
    struct motion *motion;
    struct script *script;
    struct frames *frames; /* NULL unless ticks are spread over frames */
} world;

/* What the host holds: its settings, which outlast the world inside when a snapshot replaces it. */
struct crowd_world {
    arena memory;
    allocator allocator;
    error error;
    world *world;
    bool is_busy; /* host code may be running on our behalf */

    jobs jobs;
    thread_pool *pool;
    crowd_log_fn *log;
    void *user;
    uint32_t simd;
    uint32_t max_ticks_per_step;
    bool makes_room, has_even_frames;
    uint64_t event_mask;
    crowd_events_fn *event_overflow;
    void *event_overflow_user;
    crowd_host_def host;
    uint64_t tickets_issued;
    profiler profiler;
};

static inline error *error_of(const world *w)
{
    return &w->handle->error;
}

static inline arena new_arena(const world *w)
{
    return arena_make(&w->handle->allocator);
}

/* A copy that lasts as long as the world; NULL for NULL, or when out of memory. */
static inline const char *keep_text(world *w, const char *text)
{
    return text ? arena_text(&w->memory, text, strlen(text)) : NULL;
}

static inline void world_log(const world *w, const char *message)
{
    if (w->handle->log)
        w->handle->log(w->handle->user, message);
}

/* Logs it, and keeps it for whoever asks later. Allocates. */
static inline void world_warn(world *w, const char *message)
{
    if (w->warnings.count == MAX_WARNINGS)
        message = "there are more warnings than these";
    if (w->warnings.count <= MAX_WARNINGS && text_list_add(&w->warnings, &w->memory, message))
        world_log(w, message);
}

static inline bool world_declare(world *w, void *owner, const field *fields, uint32_t count)
{
    return columns_declare(&w->columns, &w->memory, owner, fields, count);
}

static inline void in_parallel(world *w, span_fn *work, uint32_t count, uint32_t grain)
{
    jobs_run(&w->handle->jobs, work, w, count, grain);
}

static inline float share_in_parallel(world *w, span_fn *work, uint32_t count, uint32_t grain,
                                      range share)
{
    return jobs_run_share(&w->handle->jobs, work, w, count, grain, share);
}

/* All that follows counts towards this phase, until the next. Only on the stepping thread. */
static inline void turn_to_phase(const world *w, uint32_t phase)
{
    if (w->handle->profiler.is_on)
        profiler_turn_to(&w->handle->profiler, phase);
}

static inline bool has_part(const world *w, uint32_t slot, uint32_t id)
{
    return (w->parts.held[slot] & part_bit(&w->parts, id)) != 0;
}

static inline unsigned char *column_at(const world *w, const column *c, uint32_t slot)
{
    return c->field.part
               ? (unsigned char *)part_in(&w->parts, slot, c->field.part) + c->field.offset
               : c->data + (size_t)slot * c->field.size;
}

static inline const role *role_of(const world *w, uint32_t slot)
{
    return &w->roles[w->agents.role[slot]];
}

static inline bool is_vehicle(const world *w, uint32_t slot)
{
    return role_of(w, slot)->is_vehicle;
}

/* How far gas has taken hold, from 0 to 1. */
static inline float grip_of_gas(const world *w, uint32_t slot)
{
    return min_f(w->agents.dose[slot] * w->people.gas.harms_after / w->people.gas.acts_after, 1);
}

static inline zone *zone_at(const world *w, uint32_t place)
{
    return w->zones.entries[place].item;
}

/* From the map's own coordinates. What is far out of range stays out of range, and finite. */
static inline vec3 point_on_map(const world *w, double x, double y, double z)
{
    double offsets[] = {x - w->origin_x, y - w->origin_y, z};
    for (int i = 0; i < 3; i++)
        offsets[i] = fabs(offsets[i]) < 1e20 ? offsets[i] : 1e20;
    return (vec3){(float)offsets[0], (float)offsets[1], (float)offsets[2]};
}

/* For a point that may be CROWD_ON_GROUND, where that is known to be `z`. */
static inline vec3 level_with(vec3 p, float z)
{
    return p.z == CROWD_ON_GROUND ? at_height(flat(p), z) : p;
}

static inline bool is_level_with_line(vec3 from, vec3 to, vec3 p)
{
    float one = level_with(from, p.z).z, other = level_with(to, p.z).z;
    return p.z > min_f(one, other) - STOREY_HEIGHT && p.z < max_f(one, other) + STOREY_HEIGHT;
}

/* A loop goes round. `z` is that of whoever is on their way. */
static inline vec3 waypoint_at(const itinerary *plan, uint32_t number, float z)
{
    return level_with(plan->waypoints[number % plan->waypoint_count], z);
}

static inline double seconds_of(uint32_t ticks)
{
    return (double)ticks / CROWD_TICKS_PER_SECOND;
}

static inline uint32_t ticks_in(double seconds)
{
    return (uint32_t)(seconds * CROWD_TICKS_PER_SECOND + 0.5);
}

/* True once in `period` ticks, at a different tick from one agent to the next. */
static inline bool is_turn_of(const world *w, uint32_t slot, uint32_t period)
{
    return (w->tick + index_of(w->agents.id[slot])) % period == 0;
}

/* The seed of what happens, as opposed to who people are. */
static inline uint64_t luck_of(const world *w)
{
    return w->seed ^ w->branch;
}

static inline dice dice_now(const world *w, uint64_t who, dice_purpose purpose)
{
    return dice_for(luck_of(w), who, w->tick, purpose);
}

/* Where this agent falls, from 0 to 1, in every range that a tree or the model gives. */
static inline float character_of(const world *w, uint32_t slot)
{
    dice d = dice_for(w->seed, w->agents.id[slot], 0, DICE_CHARACTER);
    return roll_share(&d);
}

#endif
