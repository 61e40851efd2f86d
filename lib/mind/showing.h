/* What an agent shows: its activity, steadied so that it can be animated, and the gesture that it
 * is playing. Nothing that it does depends on them. */
#ifndef MIND_SHOWING_H
#define MIND_SHOWING_H

#include "world/world.h"

#include <crowdsim/animation.h>

enum { MAX_ACTIVITIES = 256, MAX_CLIPS = 256, CLIP_TICKS = 2 };

/* Ticks here are their low 16 bits, and each thought clears what is over. */
typedef struct shown {
    uint8_t activity; /* as of its last thought */
    uint8_t held;     /* which is shown instead, */
    uint16_t until;   /* until this */
    uint8_t clip;
    uint8_t clip_length; /* in CLIP_TICKS */
    uint16_t clip_start;
} shown;

typedef struct clip_type {
    float seconds;
    uint32_t rank, voice;
    uint32_t event, value; /* that start it; either may be NOT_FOUND, for none or for any */
} clip_type;

/* The model's "animation" and "clips"; its JSON says what each means. */
typedef struct animation {
    uint32_t least_ticks, confirming_ticks, pressing_rank;
    float first_step, step_per_speed, neck;
    range walks_from, runs_from;
    float on_stairs;
    uint8_t voices[MAX_ACTIVITIES];
    name_table clip_names;
    clip_type clips[MAX_CLIPS];
    uint64_t events; /* a bit for each kind that starts a clip */
} animation;

extern const saved_member saved_shown[];

bool animation_read(world *w, const json *settings, const json *clips);

/* After anything that may have changed the agent's activity. */
void show_activity(const world *w, uint32_t slot);
/* The same, but at once. */
void show_activity_now(const world *w, uint32_t slot);
uint32_t activity_meant(const world *w, uint32_t slot);
uint32_t activity_shown(const world *w, uint32_t slot);

/* Plays it whatever else was playing. `seconds` may be 0, for the clip's own length. */
void clip_play(const world *w, uint32_t slot, uint32_t clip, float seconds);
void clip_follow_event(const world *w, uint32_t slot, const crowd_event *event);
uint32_t clip_playing(const world *w, uint32_t slot);

uint32_t voice_of(const world *w, uint32_t slot);
bool shown_is_sound(const world *w, uint32_t slot);

#endif
