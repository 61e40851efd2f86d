/* The model's "forces"; its JSON says what each means. */
#ifndef PACKS_FORCES_SETTINGS_H
#define PACKS_FORCES_SETTINGS_H

#include "mind/mind.h"

enum { MAX_LADDERS = 256, MAX_RUNGS = 16, MAX_FORCES = 16, MAX_PERSONAS = 255 };

#define MAX_REACH_OF_LINE 250.0F /* m */

/* What bystanders can see control forces do, in the order of the percepts in forces.c. */
enum {
    WARNED_FORCE,
    UNWARNED_FORCE,
    FORCE_ON_CALM,
    FORCE_ON_CHILD,
    ARREST_MADE,
    LETHAL_FORCE,
    DEED_KINDS
};

enum { AIM_NEAREST, AIM_CROWD, AIM_THROWER, AIM_INCITER, AIM_OFFENDER };

typedef struct rung {
    const char *name;
    uint32_t stance;
    /* Any one of these calls for it; 0 leaves that one out. */
    uint32_t people, throws, breaches;
    float within;
    uint32_t wait_ticks, ease_ticks;
    uint32_t preset; /* NOT_FOUND if it has no weapon */
    bool arrests, spares_penned;
    uint32_t aim, every_ticks, ammunition;
    float range;
} rung;

typedef struct ladder {
    rung *rungs; /* from 1; rung 0 is standing at ease */
    uint32_t count;
} ladder;

/* A range that is not given has CROWD_AUTO at both ends. */
typedef struct persona {
    const char *tree; /* or NULL */
    range hostility, arousal, resolve, temperament, speed;
    float armed;
} persona;

typedef struct forces_settings {
    struct {
        float fear, panic, risk, boldness, loneliness, company;
    } needs;
    struct {
        float hostility, anger, grievance, risk, sharp_injury;
        range stand_off, inside;
        float spread, worth_moving, room_for_advance, before_gap, opportunity, scouting;
    } objective;
    struct {
        float start, hailing, warning_lasts, warning_notice;
        float costs[DEED_KINDS];
        float same_scene, emboldens;
        float leader_arrest, gunfire, warned_harm, penned, liaison, most_won, hardening,
            peaceful_after, numbing, outrage_fades, fury;
    } legitimacy;
    struct {
        float every, range, retelling, least, calling_reach;
        range heed;
    } news;
    struct {
        float reach, gain, trust, distrust, hearsay, pace;
        range persuaded;
    } announcements;
    struct {
        float largest, manned;
        range density;
    } pens;
    struct {
        float struggle, pull, reach;
    } resistance;
    struct {
        float contain_density, ring_pace, filter_rate, filter_gap, filter_reach, escort_gap;
        float charge_pace, charge_force, horse, snatch_patience, clearing;
        float repeat_every, notice, liaison_stays, liaison_throws;
        uint32_t snatch_team, liaison_team;
        rung charge; /* the weapon that is used in one */
    } tasks;
    struct {
        float load, throws, breaches, flankers, flank_reach, tight, stays, fall_back, safe_behind;
        float mob_reach, mob_odds, runners;
    } support;
    struct {
        float leader, child;
        float reunited, pace, skirt;
    } ties;
    struct {
        float needs_aid;
        float own_kind, dash, pick_up_within, torn_away, grip;
    } injury;
    struct {
        float pace, arrest_patience;
        uint32_t arrest_team;
        float lunge, handover, post_reach, trainee_reach, driven_back, with_line, with_moving_line,
            in_step, most_lag, crawl, dead_end, hurry_from, hurried_pace, file_spacing,
            waypoint_reach, barrier_ahead;
    } squads;
    float dispersed;
    ladder *ladders; /* the first is "none" */
    name_table ladder_names;
    name_table force_names, persona_names; /* the first are "default" and "none" */
    float first_legitimacy[MAX_FORCES];
    persona *personas;
} forces_settings;

/* personas.c */
void personas_read(world *w, const json *table, forces_settings *to);

bool forces_read_settings(world *w, forces_settings *to, const json *given);

#endif
