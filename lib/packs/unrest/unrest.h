/* When people turn to violence, against whom, and what they do together. It builds on the forces
 * pack. */
#ifndef PACKS_UNREST_UNREST_H
#define PACKS_UNREST_UNREST_H

#include "packs/forces/forces.h"

#include <crowdsim/unrest.h>

enum { UNREST_PACK = 6, UNREST_PRIVATE = 1664, MAX_RIVALRIES = 1024, MAX_RALLIES = 256 };
enum { GLIMPSE_RIVAL = GLIMPSE_OF(UNREST_PACK, 0), GLIMPSE_HOTHEAD, GLIMPSE_FOE };
enum { PART_TEMPER = PART_ID(UNREST_PACK, 0) };
enum { RALLY_KINDS = CROWD_RALLY_SURGE + 1, SITE_KINDS = CROWD_ZONE_DEBRIS - CROWD_ZONE_SHOP + 1 };

/* In the order of their names in unrest.c. */
enum { VIOLENCE_SEEN, VIOLENCE_CHEERED, TAUNTED, CHANT_HEARD, VIOLENCE_NEAR };

/* What someone is roused to. The last three are in the order of their zones. */
enum { BOUT_NONE, BOUT_THROW, BOUT_FIGHT, BOUT_FALL_BACK, BOUT_LOOT, BOUT_BURN, BOUT_BUILD };
#define BOUT_NAMES "nothing", "throw", "fight", "fall_back", "loot", "burn", "build"

/* clang-format off */
#define TEMPER_FIELDS(X) \
    X(temper, float, willingness, CROWD_FIELD_WILLINGNESS, CROWD_TYPE_F32, 0, .high = 1) \
    X(temper, float, felt_strength, CROWD_FIELD_FELT_STRENGTH, CROWD_TYPE_F32, 0, .high = 1, .initial = 0.5F) \
    X(temper, uint32_t, rival, .number = UNREST_PRIVATE + 1) \
    X(temper, uint32_t, bout_until, .number = UNREST_PRIVATE + 2) \
    X(temper, uint16_t, example, .number = UNREST_PRIVATE + 3) \
    X(temper, uint16_t, jaded, .number = UNREST_PRIVATE + 4) \
    X(temper, uint16_t, cue, .number = UNREST_PRIVATE + 7) \
    X(temper, uint8_t, bout, .number = UNREST_PRIVATE + 5) \
    X(temper, uint8_t, is_spent, .number = UNREST_PRIVATE + 6)
/* clang-format on */

/* `rival` is the low half of the id of the one whom it has its eye on. `example` is how much
 * violence it has just seen, `cue` how much outrage, and `jaded` how used it is to both, each as a
 * share of UINT16_MAX. It `is_spent` from when that passes one level until it is back below a
 * lower. */
typedef struct temper {
    TEMPER_FIELDS(PART_MEMBER)
} temper;

static inline temper *temper_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_TEMPER);
}

/* It spreads from its place. Once it has ended, it keeps others of its kind off for a while. */
typedef struct rally {
    vec3 place;
    uint32_t kind, crowd;
    uint32_t born_at, ends_at;
} rally;

/* The model's "unrest"; its JSON says what each means. */
typedef struct unrest_settings {
    struct {
        float range, counted, officer, settles, fury;
    } odds;
    struct {
        range threshold;
        float restraint, leader;
    } will;
    struct {
        float spark, copy, cue, reach, full_share, alarms_within, fades, jades_in, jading_fades;
        range people, spent;
    } bursts;
    struct {
        float patience, rest, fights, impulse, injury, restrained, restrains_within;
        range fall_back;
    } bouts;
    struct {
        float reach, guarded, spark, effort[SITE_KINDS];
    } mischief;
    struct rally_settings {
        range lasts;
        float reach, speed, rest, fewest_people;
    } rallies[RALLY_KINDS];
    struct {
        float after, leadership, fewest_people;
    } leaders;
} unrest_settings;

typedef struct unrest {
    unrest_settings model;
    uint32_t fire, barricade;          /* presets, or NOT_FOUND */
    uint64_t rivalries[MAX_RIVALRIES]; /* in order: a crowd, and in the low half one that it is
                                          against */
    uint32_t rivalry_count;
    rally rallies[MAX_RALLIES];
    uint32_t rally_count;
    struct unrest_tallies {
        uint32_t rallies[RALLY_KINDS];
        uint32_t loads_looted, fires, barricades;
        uint32_t roused_until; /* the latest of anyone's */
    } tallies;

    roster roused; /* during this tick's thoughts */
} unrest;

/* What a thought carries from one step to the next. */
typedef struct unrest_notes {
    float officers;   /* their weight within range; negative if they were not counted */
    float violence;   /* newly seen, as a share of those who were there */
    uint8_t activity; /* to be shown in place of the intent's, or 0 */
    uint8_t rally;    /* that it starts, plus 1 */
    bool is_sitting, does_damage;
} unrest_notes;

extern const pack unrest_pack;

static inline unrest *unrest_of(const world *w)
{
    return w->mind->packs[UNREST_PACK].state;
}

static inline unrest_notes *unrest_notes_of(const thought *t)
{
    return notes_of(t, UNREST_PACK);
}

static inline uint32_t unrest_percept(const world *w, uint32_t percept)
{
    return w->mind->packs[UNREST_PACK].first_percept + percept;
}

static inline bool has_temper(const world *w, uint32_t slot)
{
    return has_part(w, slot, PART_TEMPER) && is_protester(&w->agents, slot);
}

/* settings.c */
void unrest_read_settings(world *w, unrest_settings *to, const json *given);

/* willingness.c: who would act, and when they do. */
void odds_notice(thought *t);
void willingness_perceive(thought *t, percepts *s);
void willingness_act_on(thought *t);
void violence_show(world *w, uint32_t slot);
float violence_salience(const thought *t, const stimulus *seen, vec3 *place);
void violence_take_in(thought *t, const stimulus *seen, percepts *s);
bool violence_is_sound(const stimulus *seen);
void leader_may_arise(thought *t);

/* bouts.c: one person's turn at throwing or fighting, and being held back from it. */
void bout_begin(const thought *t, uint32_t bout);
void bouts_list(world *w);
void foe_notice(thought *t);
void hothead_notice(thought *t);
void bouts_conclude(thought *t);
bool find_foe(thought *t, const node *n, target *found);
extern const node_type unrest_nodes[];
extern const target_type unrest_targets[];

/* rivals.c */
bool is_against(const world *w, uint32_t crowd, uint32_t other);
bool set_rivals(world *w, uint32_t crowd, const uint32_t *rivals, uint32_t count);
void rival_notice(thought *t);
void rival_perceive(thought *t, percepts *s);
bool find_rival(thought *t, const node *n, target *found);

/* scenario.c */
extern const struct scenario_part unrest_scenario;

/* mischief.c: looting, fires and barricades. The first gives the bout for the nearest site. */
uint32_t mischief_within_reach(const thought *t);
bool find_site(thought *t, const node *n, target *found);
void mischief_do(thought *t);
void site_fill_in(const world *w, zone *z);

/* rallies.c: chants, sit-downs and surges. */
void rallies_drop_ended(world *w);
void rally_begin(thought *t, uint32_t kind);
bool find_rally(const thought *t, uint32_t kind, target *found);
verdict do_rally(thought *t, const node *n);

#endif
