/* Protesters who decide from their needs, after Aros and Frakes (2025), and the control forces that
 * face them. It builds on the riot pack. */
#ifndef PACKS_FORCES_FORCES_H
#define PACKS_FORCES_FORCES_H

#include "packs/forces/squad.h"
#include "packs/riot/riot.h"
#include "sim/script.h"

enum { FORCES_PACK = 3, FORCES_PRIVATE = 896, DEEDS_KEPT = 512, ORDERS_KEPT = 64 };
enum {
    GLIMPSE_CASUALTY = GLIMPSE_OF(FORCES_PACK, 0),
    GLIMPSE_CHOSEN,
    GLIMPSE_MARK,
    GLIMPSE_PRISONER
};
enum { PART_BYSTANDER = PART_ID(FORCES_PACK, 0), PART_RESOLUTION, PART_DUTY, PART_SERVICE };

/* These follow the deeds among the percepts. */
enum {
    INCITING_LEADER_ARRESTED = DEED_KINDS,
    CALMING_LEADER_ARRESTED,
    HAILED,
    PROVOKED,
    OUTRAGED,
    PENNED,
    CHARGED,
    REASSURED,
    BESET,
    AT_REST
};

/* Kinds of stimulus that are heard. A CROWD_SAY_* is added to the first. */
enum { ANNOUNCED = 16, GATE_FOUND = 32 };

/* In the order of their names in forces.c. */
enum { HELD, TENDED, FETCH_CHILD, REJOIN_GROUP, HEEDING, FORCES_URGENCIES };

enum { EXPOSED_ALL, EXPOSED_CALM, EXPOSED_CHILDREN, EXPOSED_KINDS };

/* In a resolution's `marks`. */
enum {
    SAW_CASUALTY = 1,   /* when it last decided, and ever since */
    SAW_LEADER = 2,     /* at the last thought */
    SAW_OFFICER = 128,  /* at `threat`, and has not found them gone */
    WAS_MARCHING = 256, /* since it chose its spot */
    IS_SCOUTING = 512   /* it only hopes that its `gate` is open */
};

/* In anyone's `record`, whose other bits tell the squad whose line they last crossed. */
enum {
    WAS_AIDED = 1,
    WAS_INJURED = 2,
    WAS_ARRESTED = 4,
    HAS_BREACHED = 8,
    WAS_TAKEN_IN_HAND = 16, /* by a helper or an officer, so that they may be held */
    LAST_LINE = 0xffe0
};

static inline uint16_t line_in_record(crowd_squad_id id)
{
    return (uint16_t)(id ? ((id - 1) % 2047 + 1) << 5 : 0);
}

/* An officer's place in a squad, in this tick. */
typedef struct post {
    uint32_t number;     /* in order along the line; NOT_FOUND if away or unfit */
    uint32_t ranks;      /* in its file */
    float along, behind; /* m from the line's first end, and behind it */
    float spacing;       /* m from the next */
    range share;     /* of the line, which it covers; the last covers what lies against a wall */
    bool is_present; /* with the line, and not just on the way to it */
} post;

#define MOST_OUTRAGE 10.0F

#define SHARE(number, flags) CROWD_FIELD_##number, CROWD_TYPE_F32, flags, .high = 1

/* clang-format off */
#define FORCES_COLUMNS(X) \
    X(forces, uint16_t, record, .number = FORCES_PRIVATE + 2)

#define BYSTANDER_FIELDS(X) \
    X(bystander, crowd_agent_id, held_by, CROWD_FIELD_HELD_BY, CROWD_TYPE_U64) \
    X(bystander, float, hostility, SHARE(HOSTILITY, WRITABLE | MAY_BE_AUTO), IN_DEF(hostility)) \
    X(bystander, float, legitimacy, SHARE(LEGITIMACY, WRITABLE)) \
    X(bystander, uint32_t, warned_since, .number = FORCES_PRIVATE + 3, .was = {FORCES_PRIVATE, 9}) \
    X(bystander, uint32_t, warned_until, .number = FORCES_PRIVATE + 4, .was = {FORCES_PRIVATE, 10}) \
    X(bystander, uint32_t, carer, .number = FORCES_PRIVATE + 5, .was = {FORCES_PRIVATE, 2}) \
    X(bystander, uint32_t, stray, .number = FORCES_PRIVATE + 6, .was = {FORCES_PRIVATE, 3}) \
    X(bystander, uint32_t, calm_until, .number = FORCES_PRIVATE + 22) \
    X(bystander, float, outrage, CROWD_FIELD_OUTRAGE, CROWD_TYPE_F32, 0, .high = MOST_OUTRAGE) \
    X(bystander, float, penned, SHARE(PENNED, 0)) \
    X(bystander, uint8_t, persona, CROWD_FIELD_PERSONA, CROWD_TYPE_U8, WRITABLE | NOT_IN_SET | BY_MIX, .names = CROWD_NAMES_PERSONA, IN_DEF(persona), .roles = ROLE_BIT(DEMONSTRATOR) | ROLE_BIT(LEADER)) \
    X(bystander, uint8_t, heeds, CROWD_FIELD_HEEDS, CROWD_TYPE_U8, .names = CROWD_NAMES_SAY) \
    X(bystander, uint8_t, persuasion, .number = FORCES_PRIVATE + 16) \
    X(bystander, uint8_t, blames, .number = FORCES_PRIVATE + 17) \
    X(bystander, uint8_t, violent_for, .number = FORCES_PRIVATE + 18) \
    X(bystander, uint8_t, is_admitted, .number = FORCES_PRIVATE + 19)

#define RESOLUTION_FIELDS(X) \
    X(resolution, crowd_agent_id, guardian, CROWD_FIELD_GUARDIAN, CROWD_TYPE_U64, WRITABLE | NOT_IN_SCENARIO, IN_DEF(guardian)) \
    X(resolution, crowd_agent_id, chosen, .number = FORCES_PRIVATE + 7, .was = {FORCES_PRIVATE, 1}) \
    X(resolution, vec2, spot, .number = FORCES_PRIVATE + 8, .members = saved_point_2d, .was = {FORCES_PRIVATE, 4}) \
    X(resolution, vec2, threat, .number = FORCES_PRIVATE + 9, .members = saved_point_2d, .was = {FORCES_PRIVATE, 5}) \
    X(resolution, float, stand_off, .number = FORCES_PRIVATE + 10, .was = {FORCES_PRIVATE, 6}) \
    X(resolution, float, injury_then, .number = FORCES_PRIVATE + 11, .was = {FORCES_PRIVATE, 7}) \
    X(resolution, uint32_t, due, .number = FORCES_PRIVATE + 12, .was = {FORCES_PRIVATE, 8}) \
    X(resolution, uint32_t, identity, CROWD_FIELD_IDENTITY, CROWD_TYPE_U32, WRITABLE | NOT_IN_SET, IN_DEF(identity), .read = scenario_read_identity) \
    X(resolution, float, physical_need, SHARE(PHYSICAL_NEED, 0)) \
    X(resolution, float, safety_need, SHARE(SAFETY_NEED, 0)) \
    X(resolution, float, social_need, SHARE(SOCIAL_NEED, 0)) \
    X(resolution, float, objective, SHARE(OBJECTIVE, 0)) \
    X(resolution, uint16_t, marks, .number = FORCES_PRIVATE + 13, .was = {FORCES_PRIVATE, 13}) \
    X(resolution, uint16_t, gate, .number = FORCES_PRIVATE + 20) \
    X(resolution, uint8_t, emotion_then, .number = FORCES_PRIVATE + 14, .was = {FORCES_PRIVATE, 14}) \
    X(resolution, uint8_t, purpose, CROWD_FIELD_PURPOSE, CROWD_TYPE_U8, .names = CROWD_NAMES_PURPOSE)

#define DUTY_FIELDS(X) \
    X(duty, crowd_agent_id, suspect, .number = FORCES_PRIVATE + 15, .was = {FORCES_PRIVATE, 1}) \
    X(duty, crowd_squad_id, squad, CROWD_FIELD_SQUAD, CROWD_TYPE_U32, WRITABLE | REDIRECTS, IN_DEF(squad), .roles = ROLE_BIT(OFFICER), .read = scenario_read_squad, .allows = may_join_squad) \
    X(duty, post, post, .flags = SCRATCH) \
    X(duty, uint32_t, partner, .number = FORCES_PRIVATE + 21)

#define SERVICE_FIELDS(X) \
    X(service, uint8_t, force, CROWD_FIELD_FORCE, CROWD_TYPE_U8, WRITABLE, .names = CROWD_NAMES_FORCE, IN_DEF(force))
/* clang-format on */

/* Of all who judge the control forces, or can be held. `carer` last set out to help it, and `stray`
 * is its child who needs fetching; both are the low half of an id, and hold only while the other
 * says so. `outrage` is the logarithm of the legitimacy that it has lately taken from the force
 * that it `blames`, `persuasion` how near it is to heeding an order, and `violent_for` the s for
 * which others will not take it for peaceful. A filter lets it through if it `is_admitted`. Its
 * legitimacy for each named force follows. */
typedef struct bystander {
    BYSTANDER_FIELDS(PART_MEMBER)
} bystander;

static inline bystander *bystander_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_BYSTANDER);
}

/* Of one who decides by their needs. `chosen` is whom its purpose is about, `spot` where it
 * protests, `threat` where an officer or a weapon was last seen, `due` the tick of its next
 * decision, and `gate` the number, plus 1, of one that it believes to be unguarded. */
typedef struct resolution {
    RESOLUTION_FIELDS(PART_MEMBER)
} resolution;

static inline resolution *resolution_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_RESOLUTION);
}

/* An officer's. `suspect` is whom they have been sent to fetch, and `partner` the low half of the
 * id of whom they talk to or walk beside. */
typedef struct duty {
    DUTY_FIELDS(PART_MEMBER)
} duty;

static inline duty *duty_of(const world *w, uint32_t slot)
{
    return part_in(&w->parts, slot, PART_DUTY);
}

typedef struct service {
    SERVICE_FIELDS(PART_MEMBER)
} service;

/* A squad in this tick. The spans are runs of `muster`. */
typedef struct roll_call {
    span in_line;  /* in order along it */
    span away;     /* making an arrest, or talking */
    vec2 line_was; /* its first end, before this tick's move */
    float speed;   /* m/s at which it moves forward */
} roll_call;

typedef struct forces {
    FORCES_COLUMNS(COLUMN_MEMBER)
    uint8_t *weapons_met; /* a column, with a bit for each preset */
    forces_settings model;
    uint32_t urgencies[FORCES_URGENCIES]; /* or NOT_FOUND */

    squad *squads; /* in order of id */
    roll_call *calls;
    uint32_t squad_count, max_squads;
    box_tree lines; /* of the squads that have a front, in this tick */
    compound compounds[MAX_COMPOUNDS];
    uint32_t compound_count;
    uint64_t *muster, *spare_muster;
    uint32_t (*exposures)[EXPOSED_KINDS]; /* by preset */
    struct forces_tallies {
        double legitimacy_of_departed[MAX_FORCES];
        double
            crush_seconds; /* with `injured` and `deeds`: only as a snapshot in format 1 has them */
        uint32_t departed, deeds;
        crowd_squad_id last_squad;
        crowd_compound_id last_compound;
        uint32_t exposed[EXPOSED_KINDS];
        uint32_t breaches, injured, officers_injured, arrests, rounds_fired;
        uint32_t has_held, has_penned; /* anyone, ever; and at the last survey */
        uint32_t penned_seconds, reserved;
        uint32_t shots_until, shooters; /* a wound until this tick is laid at that force's door */
        uint32_t most_protesting, dispersed_at; /* the second is a tick plus 1, or 0 */
    } tallies;

    roster casualties; /* during this tick's thoughts, as are the next */
    uint32_t *prisoners, prisoner_count;
    struct pen_survey *survey;
    bool has_told_of_full;
} forces;

/* What a thought carries from one step to the next. */
typedef struct forces_notes {
    float leaders_objective;
    float seconds; /* since the last thought */
    float fresh_outrage;
    float mob; /* for an officer: how far the angry close by outnumber their own */
    vec2 mob_place;
    stimulus heeded; /* an order that it has just come to follow, if its kind is not 0 */
    intent way_to_leader, way_as_told;
    bool has_found_gate;
    bool has_kin_near, is_tended;
    bool has_decided, has_finished_aid, joins_group;
} forces_notes;

extern const pack forces_pack;

/* orders.c */
bool may_join_squad(const world *w, uint32_t role_number, crowd_squad_id id);

/* scenario.c */
extern const struct scenario_part forces_scenario;
extern const command_type forces_commands[];
uint32_t scenario_read_squad(struct loader *l, const json *name);
uint32_t scenario_read_identity(struct loader *l, const json *name);

static inline forces *forces_of(const world *w)
{
    return w->mind->packs[FORCES_PACK].state;
}

static inline forces_notes *forces_notes_of(const thought *t)
{
    return notes_of(t, FORCES_PACK);
}

static inline resolution *own_resolution(const thought *t)
{
    return resolution_of(t->world, t->slot);
}

static inline bool is_protester(const agents *a, uint32_t slot)
{
    return a->role[slot] == CROWD_ROLE_DEMONSTRATOR || a->role[slot] == CROWD_ROLE_LEADER;
}

static inline bool decides_by_needs(const world *w, uint32_t slot)
{
    return has_part(w, slot, PART_RESOLUTION) && is_protester(&w->agents, slot);
}

/* Those whose opinion of the control forces counts. */
static inline bool is_bystander(const agents *a, uint32_t slot)
{
    return is_protester(a, slot) || a->role[slot] == CROWD_ROLE_CIVILIAN;
}

static inline uint32_t officer_mustered(const forces *f, uint32_t place)
{
    return slot_in_key(f->muster[place]);
}

static inline const roll_call *call_of(const forces *f, const squad *s)
{
    return &f->calls[s - f->squads];
}

static inline float distance_from_post(const world *w, const squad *s, uint32_t slot)
{
    const post *own = &duty_of(w, slot)->post;
    return distance_between(flat(w->agents.position[slot]),
                            point_by_line(s, own->along, -own->behind));
}

static inline rank_walk people_along(const world *w, const squad *s, range along, float reach)
{
    box bounds = box_of(point_by_line(s, along.low, 0), point_by_line(s, along.high, 0));
    return ranks_in(&w->space->grid, box_widened(bounds, reach));
}

static inline bool is_abreast(const world *w, const squad *s, uint32_t slot, range along)
{
    float own = way_along_line(s, flat(w->agents.position[slot]));
    return own >= along.low && own <= along.high;
}

static inline uint32_t forces_percept(const world *w, uint32_t percept)
{
    return w->mind->packs[FORCES_PACK].first_percept + percept;
}

/* What an officer counts for, where one who is fresh and on foot is 1. */
static inline float weight_of_officer(const world *w, uint32_t slot)
{
    bool is_mounted = spacing_of(w, slot)->mobility == CROWD_MOBILITY_HORSE;
    return policing_of(w, slot)->vigour * (is_mounted ? forces_of(w)->model.tasks.horse : 1);
}

/* Of an officer, or of anyone else who has been given one. */
uint32_t force_served(const world *w, uint32_t slot);

/* legitimacy.c. A cost is the logarithm of what is taken, and gains are a share of what is lacking.
 */
void legitimacy_declare(world *w);
float *legitimacy_of(const world *w, uint32_t slot, uint32_t force);
void legitimacy_lose(const world *w, uint32_t slot, uint32_t force, float cost);
void legitimacy_win(const world *w, uint32_t slot, uint32_t force, float share);
/* From 0 to 1: how far its outrage still moves it. */
float fury_of(const world *w, uint32_t slot);
void legitimacy_perceive(thought *t, percepts *s);

/* news.c: word of mouth. */
void news_tell(thought *t);

/* gates.c: which gates people believe to be open. NULL if it knows of none. */
const compound *gate_believed_open(const world *w, uint32_t slot, uint32_t *gate);
void gates_look(thought *t);
void gates_scout(thought *t);
void gates_call_out(const thought *t);
void gate_learn(const world *w, uint32_t slot, uint32_t number);
bool is_at_a_line(const forces *f, vec2 p);

/* announcements.c. Persuading returns whether the agent has just come to follow the order. */
bool announcement_raise(world *w, const crowd_announcement_def *def);
void announcement_take_in(thought *t, const stimulus *said, percepts *s);
bool persuade(const world *w, uint32_t slot, uint32_t force, float loudness);
void heed(world *w, uint32_t slot, const stimulus *said);
void heeding_react(thought *t, reaction *best);

/* personas.c */
void persona_apply(const world *w, crowd_agent_def *def);

/* pens.c: who is shut in by lines. */
void pens_reserve(world *w);
void pens_survey(world *w);

/* tasks.c: what squads do beyond holding or moving a line. */
void tasks_advance(world *w);
/* These two keep the line that it leaves, to go home to. */
void squad_move_to(squad *s, vec3 from, vec3 to, vec2 front);
void squad_shift(const world *w, squad *s, float ahead);
void squad_go_home(squad *s);
bool find_audience(thought *t, const node *n, target *found);

static inline bool is_talking(const world *w, const squad *s, uint32_t slot)
{
    return s->task == CROWD_SQUAD_TASK_TALK && duty_of(w, slot)->partner;
}

/* rings.c: squads that have no line, but go round a crowd or along with it. */
typedef struct throng {
    vec3 middle;
    float spread; /* m; the root of the mean square from there */
    uint32_t count;
} throng;
throng throng_of(const world *w, uint32_t crowd);
/* Short of any wall on the way there. */
vec2 as_far_as_free(const world *w, uint32_t slot, vec2 from, vec2 to);
void ring_close(const world *w, squad *s);
void escort_pair_off(const world *w, const squad *s);
intent walk_on_ring(const thought *t, const squad *s, uint32_t place);
intent walk_as_escort(const thought *t, uint32_t place);

/* filters.c */
void filter_admit(world *w, squad *s);
bool find_way_through_filter(const thought *t, intent *way);
void filter_let_go(thought *t);
range filter_gap(const world *w, const squad *s);

/* support.c: what squads do of their own accord. */
void squads_support(world *w);
void officer_notice(thought *t);
void officer_perceive(thought *t, percepts *s);

/* saved.c */
void forces_migrate(world *w, const old_columns *old, uint32_t slot);
void forces_serialize(world *w, serializer *k);
bool forces_are_sound(const world *w);

/* squads.c: who stands where. Each finder gives NULL if there is none. */
squad *squad_find(const forces *f, crowd_squad_id id);
void squads_muster(world *w);
void squads_clear_fences(world *w);
verdict if_charging(thought *t, const node *n);
verdict do_take_post(thought *t, const node *n);

/* posts.c */
typedef enum line_state { LINE_IS_FORMING, LINE_IS_FORMED, LINE_HAS_NO_ROOM } line_state;
line_state posts_deal(const world *w, const squad *s);
vec2 nearest_room_on_line(const world *w, const squad *s, vec2 p, float body);
/* The m along a line that the part of a thing within `depth` ahead of it covers; maybe empty. */
range shadow_on_line(const squad *s, crowd_segment thing, range depth);

/* escalation.c: the rules of engagement. */
void squads_escalate(world *w);
/* NO_SLOT if the squad sees nobody to aim at. */
uint32_t squad_choose_mark(const world *w, const squad *s, uint32_t aim, float range);
void squads_note_throw(world *w, uint32_t thrower, crowd_agent_id thrown_at);
void gunner_notice(thought *t);
void gunner_fire(thought *t);

/* arrests.c */
void arrest_call_off(world *w, squad *s);
bool is_rescuing(const world *w, const squad *s);
void arrests_advance(world *w);
bool find_suspect(thought *t, const node *n, target *found);
void prisoners_list(world *w);
void prisoners_notice(thought *t);
bool find_prisoner(thought *t, const node *n, target *found);
bool find_refuge(thought *t, const node *n, target *found);
bool find_custody(thought *t, const node *n, target *found);

/* breaches.c */
void breaches_prevent(world *w);
void breaches_count(world *w);

/* approach.c: where a protester is bound, and what stands in the way. */
void choose_spot(thought *t, bool was_protesting);
bool find_march(thought *t, const node *n, target *found);
/* The first on the straight way there that would stop the agent, or NULL. */
const squad *first_line_across(const thought *t, vec2 to, vec2 *crossing);
bool find_gate(thought *t, const node *n, target *found);
bool find_spot(thought *t, const node *n, target *found);
bool find_way_in(thought *t, const node *n, target *found);

/* deeds.c: what bystanders make of force. A deed happens within its reach of the line from its
 * source to its place. Its strength is summed over its victims or, of an arrest, is the leadership
 * of whoever was taken, and its grade is the force that did it. Any use of a weapon is
 * WARNED_FORCE; each witness decides whether it was. */
void deeds_record(world *w, stimulus done);
void deeds_witness(world *w, uint32_t slot, const crowd_event *event);
float deed_salience(const thought *t, const stimulus *done, vec3 *place);
void deed_take_in(thought *t, const stimulus *done, percepts *s);
bool deed_is_sound(const stimulus *done);
void deeds_take_warning(const thought *t);
void deeds_heed_officer(thought *t, percepts *s);

/* needs.c, and decisions.c with the tree's nodes. */
void needs_notice(thought *t);
void needs_update(thought *t);
const glimpse *own_leader_glimpsed(const thought *t);
/* m round a leader that a large following takes up. */
static inline float room_of_following(const thought *t)
{
    const float few = 16, density = 1;
    return sqrtf(max_f(t->group.population - few, 0) / (PI_F * density));
}

void decisions_conclude(thought *t);
extern const node_type forces_nodes[];
extern const target_type forces_targets[];

/* aid.c: helping the injured, and bringing along whoever is carried or arrested. */
/* Whether a casualty is in or at the edge of a weapon's effect, and if so can be got out. */
typedef enum plight { CLEAR_OF_EFFECTS, JUST_INSIDE, BEYOND_REACH } plight;
plight plight_of(const world *w, uint32_t slot);
void aid_list_casualties(world *w);
void aid_notice(thought *t);
void aid_claim(thought *t);
void aid_take_up(const thought *t); /* for one whose demeanour is IS_CARRYING */
void holds_advance(world *w);

static inline void take_in_hand(const world *w, uint32_t slot)
{
    forces_of(w)->record[slot] |= WAS_TAKEN_IN_HAND;
    forces_of(w)->tallies.has_held = true;
}

/* ties.c: the urgencies. */
void ties_react(thought *t, reaction *best);
void ties_call_guardian(thought *t);

/* Whoever has a guardian and no age is taken for one. */
static inline bool passes_for_child(const world *w, uint32_t slot)
{
    return is_child(w, slot) || (build_of(w, slot)->age == 0 && resolution_of(w, slot)->guardian);
}

/* outcomes.c */
const char *joined_text(world *w, const char *first, const char *second); /* or NULL */
void outcomes_declare(world *w);
void outcomes_survey(world *w);
listener_fn outcomes_witness;

#endif
