#include "packs/civilians/settings.h"

#include "base/settings.h"
#include "world/names.h"

static void read_list(section *s, const char *key, float *values, uint32_t count, float high)
{
    const json *list = take(s, key);
    if (!json_is(s->error, list, JSON_ARRAY))
        return;
    if (list->count != count) {
        json_error(s->error, list, "\"%s\" takes %u numbers, not %u", key, count, list->count);
        return;
    }
    JSON_EACH (item, list)
        *values++ = json_float(s->error, item, 0, high, 0);
}

#define LIST(owner, key, high) read_list(&s, #key, (owner).key, COUNT_OF((owner).key), high)

static const char *const step_names[ASSESS] = {"nothing",     "run_away", "walk_away", "stare",
                                               "move_closer", "help",     "go_home"};

static void read_weights(section *s, const char *key, float *weights, bool may_flee)
{
    const json *table = take(s, key);
    json_has_only(s->error, table, NAME_LIST(step_names));
    for (uint32_t step = 0; step < ASSESS; step++) {
        const json *weight = json_get(table, step_names[step]);
        weights[step] = json_float(s->error, weight, 0, 1e6F, 0);
        if (weight && !may_flee && (step == RUN_AWAY || step == WALK_AWAY))
            json_error(s->error, weight, "a chart only runs forward, so flight cannot come second");
    }
}

static void read_steps(section *s, const char *key, uint32_t steps[BANDS], uint32_t end)
{
    const json *words = take(s, key);
    if (json_is(s->error, words, JSON_ARRAY) && words->count != BANDS)
        json_error(s->error, words, "\"%s\" takes a word for each of the three bands", key);
    JSON_EACH (word, words)
        if (!failed(s->error))
            *steps++ = json_choice(s->error, word, "action", (name_list){step_names, end}, 0);
}

static void read_chart(section s, chart *c)
{
    static const char *const bands[BANDS] = {"near", "middle", "far"};
    LIST(*c, radius, FARTHEST);
    LIST(*c, wariness, 4);
    NUMBER(*c, take_cover, 0, 1);
    NUMBER(*c, animal_flight, 0, 100);
    c->scares_cars = json_flag(s.error, take(&s, "scares_cars"), false);
    for (uint32_t band = 0; band < BANDS; band++)
        read_weights(&s, bands[band], c->first[band], true);
    read_weights(&s, "then", c->then, false);
    read_steps(&s, "animals", c->animals, STARE);
    read_steps(&s, "officers", c->officers, GO_HOME);
    close_section(&s);
}

static void read_bodies(section s, civilian_settings *to)
{
    RANGE(to->bodies, walk, 0.1F, 10);
    RANGE(to->bodies, run, 0.1F, 20);
    RANGE(to->bodies, animal_walk, 0.1F, 10);
    RANGE(to->bodies, animal_run, 0.1F, 30);
    RANGE(to->bodies, car, 0.1F, 30);
    NUMBER(to->bodies, brisk, 0, 3);
    NUMBER(to->bodies, woman_walk, -3, 3);
    NUMBER(to->bodies, woman_run, -10, 3);
    NUMBER(to->bodies, child_walk, -3, 3);
    NUMBER(to->bodies, child_run, -10, 3);
    NUMBER(to->bodies, child_radius, 0.01F, 1);
    NUMBER(to->bodies, elder_walk, -3, 3);
    NUMBER(to->bodies, elder_run, -10, 3);
    NUMBER(to->bodies, elder_brisk, 0, 3);
    NUMBER(to->bodies, elder_from, 1, 200);
    close_section(&s);
}

static void read_alarm(section s, civilian_settings *to)
{
    RANGE(to->alarm, flight, 0, 100);
    RANGE(to->alarm, assess, 0, LONGEST);
    RANGE(to->alarm, stroll, 0, 100);
    RANGE(to->alarm, pause, 0, LONGEST);
    RANGE(to->alarm, help, 0, LONGEST);
    RANGE(to->alarm, duck, 0, LONGEST);
    NUMBER(to->alarm, flight_per_level, 0.1F, 10);
    NUMBER(to->alarm, women_levels, -4, 4);
    NUMBER(to->alarm, shooter_range, 0, FARTHEST);
    NUMBER(to->alarm, burst, 0, LONGEST);
    NUMBER(to->alarm, lasts, 0, LONGEST);
    NUMBER(to->alarm, lasts_per_level, 0, LONGEST);
    NUMBER(to->alarm, then_goes_home, 0, 1);
    NUMBER(to->alarm, going_home, 0, LONGEST);
    NUMBER(to->alarm, slow_pace, 0.01F, 10);
    NUMBER(to->alarm, behind_cover, 1, 100);
    NUMBER(to->alarm, cover_range, 0, 100);
    NUMBER(to->alarm, car_flight, 0, 100);
    NUMBER(to->alarm, scream, 0, 1);
    NUMBER(to->alarm, hands_to_head, 0, 1);
    NUMBER(to->alarm, same_source, 0.1F, 100);
    NUMBER(to->alarm, skirt, 0, 50);
    NUMBER(to->alarm, beside_casualty, 0.5F, 10);
    NUMBER(to->alarm, brief_share, 0, 1);
    NUMBER(to->alarm, walkers_fear, 0, 1);
    NUMBER(to->alarm, watchers_fear, 0, 1);
    NUMBER(to->alarm, caught_per_level, 0, 0.5F);
    NUMBER(to->alarm, onlookers, 1, 1e6F);
    NUMBER(to->alarm, officers_helping, 0, 1e6F);
    close_section(&s);
}

static void read_staring(section s, civilian_settings *to)
{
    NUMBER(to->staring, range, 0, 60);
    NUMBER(to->staring, chance_each, 0, 1);
    NUMBER(to->staring, most_chance, 0, 1);
    RANGE(to->staring, seconds, 0, LONGEST);
    close_section(&s);
}

static void read_curiosity(section s, curiosity *to)
{
    NUMBER(*to, radius, 0, FARTHEST);
    NUMBER(*to, chance, 0, 1);
    NUMBER(*to, stare, 0, LONGEST);
    NUMBER(*to, least_stare, 0, 1);
    NUMBER(*to, approach_chance, 0, 1);
    NUMBER(*to, approach, 0, FARTHEST);
    NUMBER(*to, nearest, 0, FARTHEST);
    close_section(&s);
}

static void read_repulsion(section s, civilian_settings *to)
{
    NUMBER(to->repulsion, calm, 0, FARTHEST);
    NUMBER(to->repulsion, drastic, 0, FARTHEST);
    NUMBER(to->repulsion, lasts, 0, LONGEST);
    close_section(&s);
}

static void read_attitude(section s, civilian_settings *to)
{
    NUMBER(to->attitude, friendly_soldiers, 0, 60);
    NUMBER(to->attitude, hostile_soldiers, 0, 60);
    NUMBER(to->attitude, friendly_vehicles, 0, 60);
    NUMBER(to->attitude, hostile_vehicles, 0, 60);
    NUMBER(to->attitude, raised_fist, 0, 1);
    NUMBER(to->attitude, hands_up, 0, 60);
    NUMBER(to->attitude, drawn_weapon, 0, 60);
    NUMBER(to->attitude, convoy, 0, FARTHEST);
    RANGE(to->attitude, watch, 0, LONGEST);
    close_section(&s);
}

static void read_dodge(section s, civilian_settings *to)
{
    NUMBER(to->dodge, tolerance, 0, 10);
    NUMBER(to->dodge, margin, 0, 10);
    NUMBER(to->dodge, margin_per_speed, 0, 1);
    NUMBER(to->dodge, slowest_traffic, 0.1F, 50);
    NUMBER(to->dodge, overshoot, 0, 10);
    NUMBER(to->dodge, passing_time, 0, 60);
    close_section(&s);
}

static void read_family(section s, civilian_settings *to)
{
    NUMBER(to->family, slack, 0.5F, 100);
    NUMBER(to->family, fetch, 2, 100);
    NUMBER(to->family, child_curiosity, 0, 100);
    NUMBER(to->family, child_runs, 0, 1);
    RANGE(to->family, child_nearest, 0, 100);
    NUMBER(to->family, walking_speed, 0.01F, 10);
    NUMBER(to->family, elbow_room, 0, 5);
    NUMBER(to->family, within_reach, 0.5F, 10);
    NUMBER(to->family, given_up, 0, FARTHEST);
    NUMBER(to->family, slowest_share, 0.01F, 1);
    close_section(&s);
}

static void read_wander(section s, civilian_settings *to)
{
    RANGE(to->wander, stroll, 0, FARTHEST);
    RANGE(to->wander, pause, 0, LONGEST);
    NUMBER(to->wander, talk_chance, 0, 1);
    NUMBER(to->wander, talk_range, 0, 10);
    NUMBER(to->wander, follow, 1, FARTHEST);
    NUMBER(to->wander, face_followed, 0, 1);
    NUMBER(to->wander, kerb_lean, 0, 2);
    NUMBER(to->wander, crosses_road, 0, 1);
    NUMBER(to->wander, kerb, 0, 5);
    close_section(&s);
}

static void read_harm(section s, civilian_settings *to)
{
    NUMBER(to->harm, dead, 0, 1);
    NUMBER(to->harm, blast_impulse, 0, 1e4F);
    LIST(to->harm, car_hit, 1);
    LIST(to->harm, struck_immobile, 1);
    LIST(to->harm, struck_dead, 1);
    LIST(to->harm, car_struck, 1);
    close_section(&s);
}

bool civilians_read_settings(civilian_settings *s, const json *given, error *e)
{
    static const char *const strengths[CURIOSITIES] = {"weak", "medium", "strong", "unit"};
    if (!json_is(e, given, JSON_OBJECT))
        return fail(e, CROWD_ERROR_FORMAT, "the model has no \"civilians\"");
    section all = {e, given}, charts = open_section(&all, "charts");
    for (uint32_t kind = 0; kind < INCIDENT_KINDS; kind++)
        read_chart(open_section(&charts, fixed_names(CROWD_NAMES_INCIDENT).names[kind]),
                   &s->charts[kind]);
    read_chart(open_section(&charts, "ramming"), &s->charts[RAMMING]);
    read_chart(open_section(&charts, "collapse"), &s->charts[COLLAPSE]);
    close_section(&charts);
    section curiosities = open_section(&all, "curiosity");
    for (uint32_t strength = 0; strength < CURIOSITIES; strength++)
        read_curiosity(open_section(&curiosities, strengths[strength]), &s->curiosity[strength]);
    close_section(&curiosities);
    read_bodies(open_section(&all, "bodies"), s);
    read_alarm(open_section(&all, "alarm"), s);
    read_staring(open_section(&all, "staring"), s);
    read_repulsion(open_section(&all, "repulsion"), s);
    read_attitude(open_section(&all, "attitude"), s);
    read_dodge(open_section(&all, "dodge"), s);
    read_family(open_section(&all, "family"), s);
    read_wander(open_section(&all, "wander"), s);
    read_harm(open_section(&all, "harm"), s);
    close_section(&all);
    return !failed(e);
}
