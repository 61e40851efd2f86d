/* The model's "body"; its JSON says what each means. */
#ifndef WORLD_PHYSIQUE_H
#define WORLD_PHYSIQUE_H

#include "base/maths.h"

/* Between two bodies that overlap. It hardens over the first `soft_depth`. */
typedef struct spring {
    float stiffness, soft_depth;
} spring;

static inline float stiffness_at(spring s, float depth)
{
    return s.stiffness * min_f(depth / s.soft_depth, 1);
}

static inline float force_at(spring s, float depth)
{
    return stiffness_at(s, depth) * (depth - min_f(depth, s.soft_depth) / 2);
}

typedef struct physique {
    struct {
        spring spring;
        float mass, grip, pressure_time, hosts_strength, arms_strength, load_time;
        range bulk_density;
    } contact;
    struct {
        float speed, eager, afraid, panicking, trapped;
        range trapped_density, trapped_after, gives_up_after;
        float footing, desperate_footing, carried;
        float stepping_over, elbow_room, spreading_speed;
    } pushing;
    struct {
        float stumble_speed, fall_speed, spread, on_stairs, running, injured;
        float trip_chance, heap, swept_chance, misstep_chance, misstep_density;
        float stumbling_pace, stumble_time, lying_time, rising_time, sliding, injury, help_reach;
    } falls;
    struct {
        float harmless, lethal_dose, trampling, light_tread, cries_from, cries_every, cry_reach;
    } crush;
} physique;

#endif
