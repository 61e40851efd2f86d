/* The model's "civilians"; its JSON says what each means. */
#ifndef PACKS_CIVILIANS_SETTINGS_H
#define PACKS_CIVILIANS_SETTINGS_H

#include "base/json.h"

enum { NEAR, MIDDLE, FAR, BANDS };
enum { INCIDENT_KINDS = 4, MAGNITUDES = 3, SPEED_STEPS = 8 };
/* These have charts too, but nobody reports them. */
enum { RAMMING = INCIDENT_KINDS, COLLAPSE, CHART_KINDS };
enum { WEAK, MEDIUM, STRONG, OF_UNIT, CURIOSITIES };

/* These numbers are in snapshots. Charts choose among those before ASSESS. */
typedef enum chart_step {
    NOTHING,
    RUN_AWAY,
    WALK_AWAY,
    STARE,
    MOVE_CLOSER,
    HELP,
    GO_HOME,
    ASSESS,
    TAKE_COVER,
    CARRY,
    CHART_STEPS
} chart_step;

typedef struct chart {
    float radius[MAGNITUDES], wariness[BANDS];
    float first[BANDS][ASSESS], then[ASSESS]; /* weights */
    uint32_t animals[BANDS], officers[BANDS];
    float take_cover, animal_flight;
    bool scares_cars;
} chart;

typedef struct curiosity {
    float radius, chance, stare, least_stare, approach_chance, approach, nearest;
} curiosity;

typedef struct civilian_settings {
    struct {
        range walk, run, animal_walk, animal_run, car;
        float brisk, woman_walk, woman_run, child_walk, child_run, child_radius;
        float elder_walk, elder_run, elder_brisk, elder_from;
    } bodies;
    chart charts[CHART_KINDS];
    struct {
        range flight, assess, stroll, pause, help, duck;
        float flight_per_level, women_levels, shooter_range, burst, lasts, lasts_per_level;
        float then_goes_home, going_home, slow_pace, behind_cover, cover_range, car_flight;
        float scream, hands_to_head;
        float same_source, skirt, beside_casualty;
        float brief_share, walkers_fear, watchers_fear, caught_per_level, onlookers,
            officers_helping;
    } alarm;
    struct {
        float range, chance_each, most_chance;
        range seconds;
    } staring;
    curiosity curiosity[CURIOSITIES];
    struct {
        float calm, drastic, lasts;
    } repulsion;
    struct {
        float friendly_soldiers, hostile_soldiers, friendly_vehicles, hostile_vehicles;
        float raised_fist, hands_up, drawn_weapon, convoy;
        range watch;
    } attitude;
    struct {
        float tolerance, margin, margin_per_speed;
        float slowest_traffic, overshoot, passing_time;
    } dodge;
    struct {
        float slack, fetch, child_curiosity, child_runs;
        range child_nearest;
        float walking_speed, elbow_room, within_reach, given_up, slowest_share;
    } family;
    struct {
        range stroll, pause;
        float talk_chance, talk_range, follow, face_followed, kerb_lean, crosses_road;
        float kerb;
    } wander;
    struct {
        float dead, blast_impulse, car_hit[MAGNITUDES];
        float struck_immobile[SPEED_STEPS], struck_dead[SPEED_STEPS], car_struck[SPEED_STEPS];
    } harm;
} civilian_settings;

bool civilians_read_settings(civilian_settings *s, const json *given, error *e);

#endif
