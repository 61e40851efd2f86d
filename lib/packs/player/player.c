/* The pack's settings and hooks. */
#include "packs/player/player.h"

#include "base/settings.h"

enum { ASSAULTS_KEPT = 32 };

extern const char player_json[];

static void read_provocation(section s, player_settings *to, uint32_t kind)
{
    NUMBER(to->provocations[kind], offence, 0, 1000);
    NUMBER(to->provocations[kind], again_after, TICK_SECONDS, LONGEST);
    close_section(&s);
}

static void read_settings(section s, player_settings *to)
{
    section kinds = open_section(&s, "provocations");
    for (uint32_t i = 0; i < PROVOCATIONS; i++)
        read_provocation(open_section(&kinds, fixed_names(CROWD_NAMES_PROVOCATION).names[i]), to,
                         i);
    close_section(&kinds);
    RANGE(*to, protests_from, 0, 1e6F);
    RANGE(*to, flees_from, 0, 1e6F);
    RANGE(*to, replies_in, 0, 60);
    NUMBER(*to, forgets, 0.001F, 1000);
    NUMBER(*to, stares_for, 0, LONGEST);
    NUMBER(*to, bump_speed, 0.01F, 100);
    NUMBER(*to, shove_speed, 0.01F, 100);
    NUMBER(*to, shove, 0, STRONGEST_BLOW);
    NUMBER(*to, obstructed_after, TICK_SECONDS, LONGEST);
    NUMBER(*to, surrenders_within, 0, FARTHEST);
    NUMBER(*to, vehicle_speed, 0.01F, 100);
    NUMBER(*to, vehicle_warning, 0, 5);
    NUMBER(*to, witnessed_within, 0.1F, MAX_VIEW_RANGE);
    close_section(&s);
}

static void create(world *w, const json *settings, uint32_t room)
{
    static const char *const urgencies[PLAYER_URGENCIES] = {
        "directed", "leap_aside", "surrender", "flee_player", "protest", "step_aside"};
    (void)room;
    read_settings(section_of(error_of(w), settings), &players_of(w)->model);
    for (uint32_t i = 0; i < PLAYER_URGENCIES; i++)
        players_of(w)->urgencies[i] = name_number(&w->mind->urgency_names, urgencies[i]);
    stimuli_reserve(w, &w->mind->stimuli.seen, ASSAULTS_KEPT);
}

static void advance(world *w)
{
    contacts_notice(w);
    grudges_advance(w);
}

static void turn_head(const world *w, uint32_t slot, vec3 *point)
{
    grudges_turn_head(w, slot, point);
    if (is_somewhere(direction_for(w, slot)->look_at))
        *point = direction_for(w, slot)->look_at;
}

static void serialize(world *w, serializer *k)
{
    static const saved_member saved_grudge[] = {
        SAVED(grudge, 1, agent),  SAVED(grudge, 2, by),      SAVED(grudge, 3, offence),
        SAVED(grudge, 4, at),     SAVED(grudge, 5, kind),    SAVED(grudge, 6, is_unanswered),
        SAVED(grudge, 7, unfelt), UNSAVED(grudge, reserved), {0},
    };
    players *all = players_of(w);
    SERIALIZE_LIST(k, all->grudges, all->grudge_count, MAX_GRUDGES, saved_grudge);
}

static bool is_sound(const world *w)
{
    const players *all = players_of(w);
    for (const grudge *g = all->grudges; g < all->grudges + all->grudge_count; g++)
        if (g->kind >= PROVOCATIONS || !isfinite(g->offence))
            return false;
    return true;
}

const pack player_pack = {
    .name = "player",
    .number = PLAYER_PACK,
    .model = player_json,
    .state_size = sizeof(players),
    .parts = (const part_type[]){{PART(PART_DIRECTION, direction, DIRECTION_FIELDS), 0, ANY_ROLE,
                                  PART_ATTENTION, .outlasts_role = true},
                                 {0}},
    .commands = player_commands,
    .percepts =
        (const char *const[]){"jostled", "shoved", "aimed_at", "driven_at", "assault_seen", NULL},
    .stimuli = {assault_salience, assault_take_in, assault_is_sound},
    .create = create,
    .perceive = grudges_perceive,
    .react = directed_react,
    .refine = directed_refine,
    .advance = advance,
    .turn_head = turn_head,
    .serialize = serialize,
    .is_sound = is_sound,
};
