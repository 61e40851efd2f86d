/* Vectors, and functions that give the same bits everywhere: the platform supplies only + - * / and
 * the square root, which IEEE 754 pins down. */
#ifndef BASE_MATHS_H
#define BASE_MATHS_H

#include <crowdsim/base.h>
#include <math.h>
#include <stdbool.h>

#define PI 3.14159265358979323846
#define PI_F 3.14159265F

typedef crowd_vec2 vec2;
typedef crowd_vec3 vec3;

/* Half the size of a float, for what every agent keeps and need not have exactly. It counts steps,
 * of which its user says how many make 1. */
typedef struct fixed {
    int16_t steps;
} fixed;

typedef struct fixed2 {
    fixed x, y;
} fixed2;

typedef struct box {
    vec2 low, high;
} box;

typedef struct range {
    float low, high;
} range;

typedef struct span {
    uint32_t begin, end;
} span;

double sine(double angle);
double cosine(double angle);
double logarithm(double x); /* natural, of a finite x above 0 */
float decay(float x);       /* e to the power -x, for x from 0 */
float angle_of(vec2 direction);
vec2 direction_of(float angle);

static inline float min_f(float a, float b)
{
    return a < b ? a : b;
}

static inline float max_f(float a, float b)
{
    return a > b ? a : b;
}

static inline float clamp_f(float x, float low, float high)
{
    return min_f(max_f(x, low), high);
}

static inline uint32_t min_u(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static inline uint32_t max_u(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

/* The position of the lowest bit that is set; there must be one. */
static inline uint32_t lowest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(bits);
#else
    uint32_t position = 0;
    while (!(bits >> position & 1))
        position++;
    return position;
#endif
}

static inline float range_at(range r, float share)
{
    return r.low + (r.high - r.low) * share;
}

/* The reverse, from 0 to 1. */
static inline float share_through(range r, float x)
{
    return x <= r.low ? 0 : x >= r.high ? 1 : (x - r.low) / (r.high - r.low);
}

static inline vec2 flat(vec3 p)
{
    return (vec2){p.x, p.y};
}

static inline vec3 at_height(vec2 p, float z)
{
    return (vec3){p.x, p.y, z};
}

static inline vec2 add(vec2 a, vec2 b)
{
    return (vec2){a.x + b.x, a.y + b.y};
}

static inline vec2 subtract(vec2 a, vec2 b)
{
    return (vec2){a.x - b.x, a.y - b.y};
}

static inline vec2 scale(vec2 a, float factor)
{
    return (vec2){a.x * factor, a.y * factor};
}

static inline vec2 add_scaled(vec2 a, vec2 b, float factor)
{
    return (vec2){a.x + b.x * factor, a.y + b.y * factor};
}

static inline float dot(vec2 a, vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive when b points to the left of a. */
static inline float cross(vec2 a, vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

static inline vec2 left_of(vec2 a)
{
    return (vec2){-a.y, a.x};
}

/* Turns a by the angle of the unit vector `by`. */
static inline vec2 rotate(vec2 a, vec2 by)
{
    return (vec2){a.x * by.x - a.y * by.y, a.x * by.y + a.y * by.x};
}

static inline bool is_zero(vec2 v)
{
    return v.x == 0 && v.y == 0;
}

static inline float length_of(vec2 a)
{
    return sqrtf(dot(a, a));
}

static inline float distance_squared(vec2 a, vec2 b)
{
    return dot(subtract(a, b), subtract(a, b));
}

static inline float distance_between(vec2 a, vec2 b)
{
    return sqrtf(distance_squared(a, b));
}

static inline float squared_distance_in_space(vec3 a, vec3 b)
{
    return distance_squared(flat(a), flat(b)) + (a.z - b.z) * (a.z - b.z);
}

static inline float distance_in_space(vec3 a, vec3 b)
{
    return sqrtf(squared_distance_in_space(a, b));
}

static inline vec3 part_way(vec3 from, vec3 to, float share)
{
    return at_height(add_scaled(flat(from), subtract(flat(to), flat(from)), share),
                     from.z + (to.z - from.z) * share);
}

static inline bool is_within(vec3 a, vec3 b, float distance)
{
    return squared_distance_in_space(a, b) <= distance * distance;
}

static inline vec2 unit_or(vec2 a, vec2 otherwise)
{
    float squared = dot(a, a);
    return squared > 1e-12F ? scale(a, 1 / sqrtf(squared)) : otherwise;
}

static inline vec2 at_most(vec2 v, float limit)
{
    float squared = dot(v, v);
    return squared > limit * limit ? scale(v, limit / sqrtf(squared)) : v;
}

static inline vec2 at_most_from(vec2 from, vec2 to, float length)
{
    return add(from, at_most(subtract(to, from), length));
}

static inline vec2 nearest_on_segment(vec2 p, vec2 from, vec2 to)
{
    vec2 along = subtract(to, from);
    float share = dot(subtract(p, from), along) / max_f(dot(along, along), 1e-12F);
    return add_scaled(from, along, clamp_f(share, 0, 1));
}

/* Positive when p lies to the left of the line from a to b. Doubles hold the products of float
 * differences almost exactly, so neighbouring segments agree about a point near their joint. */
static inline double side_of(vec2 a, vec2 b, vec2 p)
{
    return ((double)b.x - a.x) * ((double)p.y - a.y) - ((double)b.y - a.y) * ((double)p.x - a.x);
}

/* An edge's part in how many times a ring runs anticlockwise round p. */
static inline int winding_of(vec2 from, vec2 to, vec2 p)
{
    if (from.y <= p.y && to.y > p.y)
        return side_of(from, to, p) > 0;
    return from.y > p.y && to.y <= p.y && side_of(from, to, p) < 0 ? -1 : 0;
}

/* How far along a to b it meets the segment c to d, from 0 to 1, or above 1 if it does not. */
static inline float crossing_share(vec2 a, vec2 b, vec2 c, vec2 d)
{
    if ((side_of(a, b, c) > 0) == (side_of(a, b, d) > 0))
        return 2;
    double from = side_of(c, d, a), to = side_of(c, d, b);
    return (from > 0) == (to > 0) ? 2 : (float)(from / (from - to));
}

static inline float distance_to_segment(vec2 p, vec2 from, vec2 to)
{
    return distance_between(p, nearest_on_segment(p, from, to));
}

static inline box box_empty(void)
{
    return (box){{CROWD_NOWHERE, CROWD_NOWHERE}, {-CROWD_NOWHERE, -CROWD_NOWHERE}};
}

static inline box box_with(box b, vec2 p)
{
    return (box){{min_f(b.low.x, p.x), min_f(b.low.y, p.y)},
                 {max_f(b.high.x, p.x), max_f(b.high.y, p.y)}};
}

static inline box box_of(vec2 a, vec2 b)
{
    return box_with((box){a, a}, b);
}

static inline box box_widened(box b, float by)
{
    return (box){{b.low.x - by, b.low.y - by}, {b.high.x + by, b.high.y + by}};
}

static inline box box_round(vec2 centre, float radius)
{
    return box_widened((box){centre, centre}, radius);
}

static inline bool box_holds(box b, vec2 p)
{
    return p.x >= b.low.x && p.x <= b.high.x && p.y >= b.low.y && p.y <= b.high.y;
}

static inline bool boxes_meet(box a, box b)
{
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

static inline bool is_somewhere(vec3 p)
{
    return p.x != CROWD_NOWHERE;
}

/* False for NaN. */
static inline bool is_in_world(vec3 p)
{
    return fabsf(p.x) <= CROWD_WORLD_EXTENT && fabsf(p.y) <= CROWD_WORLD_EXTENT &&
           fabsf(p.z) <= CROWD_WORLD_EXTENT;
}

static inline vec2 clamp_to_world(vec2 p)
{
    return (vec2){clamp_f(p.x, -CROWD_WORLD_EXTENT, CROWD_WORLD_EXTENT),
                  clamp_f(p.y, -CROWD_WORLD_EXTENT, CROWD_WORLD_EXTENT)};
}

/* The nearest that it can hold. */
static inline fixed to_fixed(float number, float steps)
{
    return (fixed){
        (int16_t)((int32_t)(clamp_f(number * steps, -INT16_MAX, INT16_MAX) + 32768.5F) - 32768)};
}

static inline float from_fixed(fixed number, float steps)
{
    return (float)number.steps * (1 / steps);
}

static inline fixed2 to_fixed2(vec2 v, float steps)
{
    return (fixed2){to_fixed(v.x, steps), to_fixed(v.y, steps)};
}

static inline vec2 from_fixed2(fixed2 v, float steps)
{
    return (vec2){from_fixed(v.x, steps), from_fixed(v.y, steps)};
}

#endif
