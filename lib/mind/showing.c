#include "mind/mind.h"

#include "base/settings.h"

#define LONGEST_CLIP 25.0F /* s */

const saved_member saved_shown[] = {
    SAVED(shown, 1, activity),
    SAVED(shown, 2, held),
    SAVED(shown, 3, until),
    SAVED(shown, 4, clip),
    SAVED(shown, 5, clip_length),
    SAVED(shown, 6, clip_start),
    {0},
};

static uint32_t read_voice(error *e, const json *given)
{
    return json_choice(e, given, "voice", fixed_names(CROWD_NAMES_VOICE), CROWD_VOICE_SILENT);
}

static void read_clip(world *w, const json *entry, clip_type *clip)
{
#define EVENT_VALUES(kind, name, value, amount) [CROWD_EVENT_##kind] = (value) % A_NUMBER,
    static const uint32_t values[] = {EVENT_TYPES(EVENT_VALUES)};
    error *e = error_of(w);
    if (!json_has_only(e, entry, NAMES("seconds", "rank", "voice", "on", "value")))
        return;
    clip->seconds = json_float(e, json_need(e, entry, "seconds"), 0.1F, LONGEST_CLIP, 1);
    clip->rank = json_whole(e, json_get(entry, "rank"), 0, LOWEST_RANK, 1);
    clip->voice = read_voice(e, json_get(entry, "voice"));
    clip->event =
        json_choice(e, json_get(entry, "on"), "event", fixed_names(CROWD_NAMES_EVENT), NOT_FOUND);
    name_list words = fixed_names(clip->event == NOT_FOUND ? 0 : values[clip->event]);
    if (json_get(entry, "value") && !words.count)
        json_error(e, json_get(entry, "value"),
                   "\"value\" goes with an event whose value is a word");
    clip->value = json_choice(e, json_get(entry, "value"), "value", words, NOT_FOUND);
    w->mind->animation.events |= clip->event == NOT_FOUND ? 0 : CROWD_EVENT_BIT(clip->event);
}

static void read_voices(world *w, const json *table)
{
    if (!json_is_table(error_of(w), table, MAX_ACTIVITIES))
        return;
    JSON_EACH (entry, table) {
        if (entry->type == JSON_NULL)
            continue;
        uint32_t activity = read_activity(w, &(json){.type = JSON_STRING, .text = entry->key}, 0);
        w->mind->animation.voices[activity] = (uint8_t)read_voice(error_of(w), entry);
    }
}

bool animation_read(world *w, const json *settings, const json *clips)
{
    animation *model = &w->mind->animation;
    section s = section_of(error_of(w), settings);
    model->least_ticks = ticks_in(json_float(s.error, take(&s, "least_time"), 0, 60, 0));
    model->confirming_ticks = ticks_in(json_float(s.error, take(&s, "confirmed_in"), 0, 60, 0));
    WHOLE(*model, pressing_rank, 0, LOWEST_RANK);
    NUMBER(*model, first_step, 0.01F, 10);
    NUMBER(*model, step_per_speed, 0, 10);
    NUMBER(*model, neck, 0, PI_F);
    NUMBER(*model, on_stairs, 0, 10);
    RANGE(*model, walks_from, 0, 30);
    RANGE(*model, runs_from, 0, 30);
    read_voices(w, take(&s, "voices"));
    close_section(&s);
    name_intern(&model->clip_names, &w->memory, "none");
    model->clips[0] = (clip_type){.rank = LOWEST_RANK, .event = NOT_FOUND};
    clips = json_is_table(s.error, clips, MAX_CLIPS - 1) ? clips : NULL;
    JSON_EACH (entry, clips) {
        uint32_t number =
            entry->type == JSON_NULL ? 0 : name_intern(&model->clip_names, &w->memory, entry->key);
        if (number && number != NOT_FOUND)
            read_clip(w, entry, &model->clips[number]);
    }
    return !failed(s.error);
}

uint32_t activity_meant(const world *w, uint32_t slot)
{
    /* Someone who has walked to their goal is not still walking. */
    bool is_done = w->agents.travel[slot] == CROWD_TRAVEL_ARRIVED &&
                   !w->mind->tree_state[slot].running && !reaction_in_force(w->mind, slot);
    return is_done ? 0 : w->mind->intent[slot].activity;
}

static int32_t ticks_since(const world *w, uint16_t tick)
{
    return (int16_t)(uint16_t)(w->tick - tick);
}

uint32_t activity_shown(const world *w, uint32_t slot)
{
    const shown *own = &w->mind->shown[slot];
    return !is_alive(w, slot)               ? activity_meant(w, slot)
           : ticks_since(w, own->until) < 0 ? own->held
                                            : own->activity;
}

void show_activity_now(const world *w, uint32_t slot)
{
    shown *own = &w->mind->shown[slot];
    own->activity = own->held = (uint8_t)activity_meant(w, slot);
    own->until = (uint16_t)w->tick ? (uint16_t)w->tick : UINT16_MAX; /* 0 is a newcomer's */
}

/* A new activity is shown once it has lasted a moment, unless it is pressing, and once the last has
 * had its time. Only being struck down cannot wait. */
static void take_up(const world *w, uint32_t slot, shown *own, uint32_t meant)
{
    const animation *model = &w->mind->animation;
    int32_t since = ticks_since(w, own->until);
    uint32_t rank = w->mind->intent[slot].rank;
    /* With nothing held, `until` may be from any time. */
    bool is_settled =
        own->held == own->activity && (since < 0 || since >= (int32_t)model->least_ticks);
    bool is_first = !own->until && !own->activity && !own->held;
    if (rank == 0 || is_first || (since < 0 && meant == own->held)) {
        show_activity_now(w, slot);
        return;
    }
    if (since >= 0 || is_settled) {
        uint32_t owed =
            is_settled ? 0 : model->least_ticks - min_u((uint32_t)since, model->least_ticks);
        own->held = own->activity;
        own->until =
            (uint16_t)(w->tick +
                       max_u(owed, rank <= model->pressing_rank ? 0 : model->confirming_ticks));
    }
    own->activity = (uint8_t)meant;
}

void show_activity(const world *w, uint32_t slot)
{
    shown *own = &w->mind->shown[slot];
    uint32_t meant = activity_meant(w, slot);
    if (meant != own->activity)
        take_up(w, slot, own, meant);
    else if (ticks_since(w, own->until) >= 0)
        own->held = own->activity;
    own->clip = (uint8_t)clip_playing(w, slot);
    /* A steady agent has no thoughts in which to clear them. */
    if (own->clip || own->held != own->activity)
        w->mind->steady_while[slot] = 0;
}

uint32_t clip_playing(const world *w, uint32_t slot)
{
    const shown *own = &w->mind->shown[slot];
    return (uint16_t)(w->tick - own->clip_start) <= own->clip_length * CLIP_TICKS &&
                   is_alive(w, slot)
               ? own->clip
               : 0;
}

void clip_play(const world *w, uint32_t slot, uint32_t clip, float seconds)
{
    shown *own = &w->mind->shown[slot];
    seconds = min_f(seconds > 0 ? seconds : w->mind->animation.clips[clip].seconds, LONGEST_CLIP);
    if (w->agents.role[slot] == CROWD_ROLE_EXTERNAL)
        return;
    own->clip = (uint8_t)clip;
    own->clip_length = (uint8_t)((ticks_in(seconds) + CLIP_TICKS - 1) / CLIP_TICKS);
    own->clip_start = (uint16_t)w->tick;
    w->mind->steady_while[slot] = 0;
}

/* A clip gives way only to one that ranks better, so it has its time to play. */
void clip_follow_event(const world *w, uint32_t slot, const crowd_event *event)
{
    const animation *model = &w->mind->animation;
    if (slot == NO_SLOT || !(model->events & CROWD_EVENT_BIT(event->kind)))
        return;
    for (uint32_t number = 1; number < model->clip_names.count; number++) {
        const clip_type *clip = &model->clips[number];
        if (clip->event == event->kind &&
            (clip->value == NOT_FOUND || clip->value == event->value) &&
            clip->rank < model->clips[clip_playing(w, slot)].rank)
            clip_play(w, slot, number, event->kind == CROWD_EVENT_WIND_UP ? event->amount : 0);
    }
}

uint32_t voice_of(const world *w, uint32_t slot)
{
    const animation *model = &w->mind->animation;
    uint32_t role_number = w->agents.role[slot],
             of_clip = model->clips[clip_playing(w, slot)].voice;
    if (!is_alive(w, slot) || role_number == CROWD_ROLE_EXTERNAL ||
        role_number == CROWD_ROLE_ANIMAL || is_vehicle(w, slot))
        return CROWD_VOICE_SILENT;
    if (w->mind->emotion[slot] == CROWD_EMOTION_PANIC)
        return CROWD_VOICE_SCREAM;
    /* A chant is made of shouts. */
    uint32_t of_activity = model->voices[activity_shown(w, slot)];
    return of_activity == CROWD_VOICE_CHANT && of_clip == CROWD_VOICE_SHOUT
               ? of_activity
               : max_u(max_u(of_clip, of_activity), is_afraid(w, slot) ? 0 : CROWD_VOICE_MURMUR);
}

bool shown_is_sound(const world *w, uint32_t slot)
{
    const shown *own = &w->mind->shown[slot];
    return max_u(own->activity, own->held) < w->mind->activity_names.count &&
           own->clip < w->mind->animation.clip_names.count;
}
