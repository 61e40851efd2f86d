/* Weapons on the ground: their lives, their shapes, and what each agent knows of each. */
#ifndef WORLD_WEAPONS_H
#define WORLD_WEAPONS_H

#include "base/json.h"

#include <crowdsim/nlw.h>

enum { MAX_WEAPONS = 4096, MAX_RIM_WALLS = 8 };

#define STRONGEST_WIND 50.0F /* m/s */

typedef enum weapon_state { WEAPON_FREE, WEAPON_WAITING, WEAPON_ACTIVE } weapon_state;

typedef struct weapon {
    crowd_nlw_def def;
    uint32_t state;
    uint32_t generation;
    uint32_t start_tick, end_tick;
    uint32_t is_improvised; /* by the crowd, so that it gives up its place to any other */

    /* The latest of the host's walls that people have found across a cloud's rim, each as its point
     * nearest the middle. The host tells only of those near each person. */
    vec2 rim_walls[MAX_RIM_WALLS];
    uint32_t rim_walls_found;

    /* Derived, by weapon_shape. */
    vec3 tip; /* the far end of its axis */
    vec2 direction;
    vec2 half_angle;
    float radius, thickness; /* that a cloud has now */
    uint32_t sole_victim;    /* in this tick, if it hits one */
    box bounds;
} weapon;

static inline bool weapon_is_cloud(const weapon *h)
{
    return h->def.shape == CROWD_SHAPE_DISC && h->def.nlw_class == CROWD_NLW_AREA;
}

/* Between one agent and one weapon. The last two are kept only where a host tests hits. */
enum {
    CONTACT_IN_SHAPE = 1,
    CONTACT_EXPOSED = 2,   /* in the shape, and nothing shields the agent */
    CONTACT_NEW = 4,       /* hit, and the body has yet to take it */
    CONTACT_ENTERED = 8,   /* ever */
    CONTACT_UNTESTED = 16, /* entered the shape, and the host has yet to say whether it hit */
    CONTACT_ASKED = 32
};

enum { FIELD_HIT_TESTS = 147 };

typedef struct weapons {
    weapon *items;
    uint32_t capacity;
    uint32_t used;    /* places ever taken */
    uint32_t *active; /* places of those in effect, in order */
    uint32_t active_count;
    uint32_t fire_count;    /* active, and they burn */
    uint32_t barrier_count; /* active and solid */
    uint32_t smoke_count;   /* active and not clear */
    vec2 wind;
    uint64_t people_exposed;
    uint8_t *contacts, *hit_tests; /* columns, with a nibble for each place */

    name_table preset_names;
    crowd_nlw_def *presets;
} weapons;

/* How a point lies to a weapon. */
typedef struct weapon_edge {
    float distance; /* from its edge; negative inside */
    vec2 outwards;
} weapon_edge;

struct world;

crowd_nlw_def weapon_default_def(void);
bool weapon_check_def(const weapons *all, const crowd_nlw_def *def, error *e);

/* Lays a preset's or a timeline entry's keys over `def`. */
void weapon_read_def(const json *object, crowd_nlw_def *def, error *e);
#define WEAPON_POINTS (POINT_AT(crowd_nlw_def, position) | POINT_AT(crowd_nlw_def, target))
#define WEAPON_KEYS                                                                                \
    "class", "shape", "radius", "range", "width", "angle", "height", "onset", "duration",          \
        "compellingness", "aggressiveness", "sweep", "sweep_period", "stun", "knockback",          \
        "injury", "hits_one", "growth", "drift", "half_life", "visibility", "thickness",           \
        "toxicity", "impulse", "strength", "hazard", "slip", "burn"

bool weapons_create(struct world *w, uint32_t capacity, const json *presets);
crowd_nlw_id weapons_deploy(struct world *w, const crowd_nlw_def *def); /* 0 if full */
/* The same for a fire or a barricade. If it is full, the one nearest to its end makes way. */
crowd_nlw_id weapons_improvise(struct world *w, uint32_t preset, vec3 position, vec3 target);
weapon *weapons_find(const weapons *all, crowd_nlw_id id);
crowd_nlw_id weapons_id(const weapons *all, uint32_t place);
void weapons_stop(struct world *w, weapon *h);
void weapons_list_active(weapons *all);

/* Starts, sweeps and ends those that are due. */
void weapons_advance(struct world *w);

void weapon_shape(weapon *h, uint32_t tick);
weapon_edge weapon_edge_from(const weapon *h, vec2 p);

/* The point of the weapon that its effect comes from, for someone at `p`. */
vec3 weapon_source(const weapon *h, vec2 p);

/* 1 at the source, falling to 0 at the end of the weapon's reach. */
float weapon_falloff(const weapon *h, vec2 p);
bool weapon_holds(const weapon *h, vec3 p);

/* The distance of weapon_edge_from, and quicker for the commonest shape. */
static inline float weapon_distance(const weapon *h, vec2 p)
{
    return h->def.shape == CROWD_SHAPE_DISC ? distance_between(p, flat(h->def.position)) - h->radius
                                            : weapon_edge_from(h, p).distance;
}

static inline float weapon_strength(const weapon *h)
{
    return (h->def.compellingness + h->def.aggressiveness) * h->thickness;
}

static inline bool weapon_is_solid(const weapon *h)
{
    return h->def.nlw_class == CROWD_NLW_BARRIER && h->def.shape == CROWD_SHAPE_SEGMENT;
}

static inline uint32_t nibble_bytes(uint32_t count)
{
    return (count + 1) / 2;
}

static inline uint8_t nibble_at(const uint8_t *nibbles, uint32_t place)
{
    return nibbles[place / 2] >> place % 2 * 4 & 15;
}

static inline void set_nibble(uint8_t *nibbles, uint32_t place, uint32_t value)
{
    nibbles[place / 2] ^= (uint8_t)((nibble_at(nibbles, place) ^ (value & 15)) << place % 2 * 4);
}

/* An agent's, in a column that has one for each place. */
static inline uint8_t *nibbles_in(const weapons *all, uint8_t *column, uint32_t slot)
{
    return column + (size_t)slot * nibble_bytes(all->capacity);
}

static inline uint8_t contact_of(const weapons *all, uint32_t slot, uint32_t place)
{
    uint8_t tests = all->hit_tests ? nibble_at(nibbles_in(all, all->hit_tests, slot), place) : 0;
    return (uint8_t)(nibble_at(nibbles_in(all, all->contacts, slot), place) | tests << 4);
}

static inline void set_contact(const weapons *all, uint32_t slot, uint32_t place, uint32_t contact)
{
    set_nibble(nibbles_in(all, all->contacts, slot), place, contact);
    if (all->hit_tests)
        set_nibble(nibbles_in(all, all->hit_tests, slot), place, contact >> 4);
}

/* A brief weapon may stop before the host has been heard; its hit still counts, under its old id.
 */
static inline crowd_nlw_id weapons_latest_id(const weapons *all, uint32_t place)
{
    return weapons_id(all, place) - ((uint64_t)(all->items[place].state == WEAPON_FREE) << 32);
}

#endif
