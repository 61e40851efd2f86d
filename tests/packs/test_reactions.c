/* Every role against every stimulus. docs/mind.md has this table in words. */
#include "packs/town.h"

#include <stdio.h>

enum { PEOPLE = 16, OTHERS = 24, SECONDS = 12 };
enum { GAS, HIT, GUNFIRE, BLAST, VEHICLE, CASUALTY, RUNNERS, STARERS, SCREAM, STIMULI };

#define UNEASY "" /* its risk rises, and that is all */
#define UNMOVED NULL

/* The activity that some of them show. */
/* clang-format off */
static const struct row {
    uint32_t role;
    const char *tree, *shows[STIMULI];
} table[] = {
    {CROWD_ROLE_DEMONSTRATOR, NULL, {"escaping", "recoiling", "running_away", "running_away", "dodging", "helping", "running", "staring", "running"}},
    {CROWD_ROLE_DEMONSTRATOR, "protester", {"escaping", "recoiling", "running_away", "running_away", "dodging", "helping", "running", "staring", "running"}},
    {CROWD_ROLE_LEADER, NULL, {"escaping", "recoiling", "running_away", "running_away", "dodging", "helping", "fleeing", "staring", "fleeing"}},
    {CROWD_ROLE_CIVILIAN, NULL, {"escaping", "recoiling", "running_away", "running_away", "dodging", "helping", "running", "staring", "running"}},
    {CROWD_ROLE_SEEKER, NULL, {"escaping", "recoiling", "running_away", "running_away", "dodging", "helping", "fleeing", "staring", "fleeing"}},
    {CROWD_ROLE_TARGET, NULL, {"escaping", "recoiling", "running_away", "running_away", "dodging", "helping", "running", "staring", "running"}},
    {CROWD_ROLE_ACTOR, NULL, {"escaping", "recoiling", "running_away", "running_away", "dodging", "helping", "running", "staring", "running"}},
    {CROWD_ROLE_OFFICER, NULL, {UNEASY, UNEASY, "running_away", "running_away", "dodging", "helping", UNEASY, UNEASY, "fleeing"}},
    {CROWD_ROLE_ANIMAL, NULL, {"escaping", "recoiling", "running_away", "running_away", UNMOVED, UNMOVED, UNMOVED, UNMOVED, UNMOVED}},
    {CROWD_ROLE_WALKER, NULL, {UNMOVED, "recoiling", UNMOVED, UNMOVED, UNMOVED, UNMOVED, UNMOVED, UNMOVED, UNMOVED}},
};
/* clang-format on */

static void add_others(crowd_world *world, crowd_agent_def def, float x)
{
    for (uint32_t i = 0; i < OTHERS; i++) {
        uint32_t rank = i / 6;
        def.position = (crowd_vec3){x - (float)rank, (float)(i % 6) - 2.5F, 0};
        def.goal.y = def.position.y;
        spawn(world, def);
    }
}

static void add_runners(crowd_world *world)
{
    crowd_agent_def def = agent_at(CROWD_ROLE_WALKER, 0, 0);
    def.speed = 4;
    def.goal.x = 100;
    add_others(world, def, -8);
}

/* They have heard a blast that is too far off for those under test. */
static void add_starers(crowd_world *world)
{
    add_others(world, pinned_at(CROWD_ROLE_CIVILIAN, 0, 0), -4);
    explode(world, -78, 0);
}

static crowd_agent_id stimulate(crowd_world *world, uint32_t stimulus)
{
    crowd_agent_def other = pinned_at(CROWD_ROLE_EXTERNAL, -25, 0);
    crowd_nlw_def volley = weapon_at(CROWD_NLW_DIRECT, CROWD_SHAPE_DISC, 0, 0);
    crowd_stimulus_def scream = crowd_stimulus_def_default();
    volley.duration = 1;
    other.unit = CROWD_UNIT_VEHICLE;
    if (stimulus == GAS || stimulus == HIT)
        deploy(world, stimulus == GAS ? preset_at(world, "tear_gas", 0, 0) : volley);
    if (stimulus == GUNFIRE)
        report(world, incident_at(CROWD_INCIDENT_GUNFIRE, CROWD_MAGNITUDE_SMALL, -10, 0));
    if (stimulus == BLAST)
        explode(world, -10, 0);
    if (stimulus == CASUALTY)
        write_f32(world, spawn(world, pinned_at(CROWD_ROLE_CIVILIAN, -4, 0)), CROWD_FIELD_INJURY,
                  1);
    if (stimulus == RUNNERS)
        add_runners(world);
    if (stimulus == STARERS)
        add_starers(world);
    if (stimulus == SCREAM)
        assert_ok(world, crowd_raise_stimulus(world, &scream));
    return stimulus == VEHICLE ? spawn(world, other) : 0;
}

typedef struct conduct {
    bool shows, reacts, is_uneasy;
} conduct;

static bool is_a_reaction(const char *activity)
{
    return strstr("escaping recoiling running_away dodging helping staring fleeing", activity);
}

static conduct watch(const struct row *r, uint32_t stimulus)
{
    crowd_world *world =
        town_with(JSON({"civilians" : {"charts" : {"explosion" : {"far" : {"stare" : 1e6}}}}}));
    for (uint32_t i = 0; i < PEOPLE; i++) {
        uint32_t rank = i / 4;
        crowd_agent_def def = agent_at(r->role, (float)rank - 1.5F, (float)(i % 4) - 1.5F);
        def.tree = r->tree;
        spawn(world, def);
    }
    crowd_agent_id vehicle = stimulate(world, stimulus);
    conduct seen = {0};
    for (int tick = 1; tick <= SECONDS * CROWD_TICKS_PER_SECOND; tick++) {
        /* It stops short, so that nobody is struck. */
        if (vehicle && tick < 50)
            write_point(world, vehicle, CROWD_FIELD_POSITION, -25 + 0.4F * (float)tick, 0);
        step(world, TICK);
        for (crowd_agent_id id = 1; tick % 5 == 0 && id <= PEOPLE; id++) {
            const char *activity = activity_of(world, id);
            seen.shows |= r->shows[stimulus] && strcmp(activity, r->shows[stimulus]) == 0;
            seen.reacts |= is_a_reaction(activity);
            seen.is_uneasy |= f32_of(world, id, CROWD_FIELD_RISK) > 1;
        }
    }
    crowd_world_destroy(world);
    return seen;
}

TEST(each_role_takes_each_stimulus_as_the_manual_says)
{
    uint32_t wrong = 0;
    for (const struct row *r = table; r < table + LENGTH(table); r++) {
        for (uint32_t stimulus = 0; stimulus < STIMULI; stimulus++) {
            const char *expected = r->shows[stimulus];
            conduct seen = watch(r, stimulus);
            if (expected && *expected ? seen.shows
                                      : !seen.reacts && seen.is_uneasy == (expected != NULL))
                continue;
            printf("ERROR: row %d, stimulus %u: reacts %d, uneasy %d\n", (int)(r - table), stimulus,
                   seen.reacts, seen.is_uneasy);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

static const char siren[] = JSON({
    "crowdsim" : 1,
    "model" : {
        "stimuli" : {"siren" : {"reach" : 50, "duration" : 5}},
        "rules" : {
            "hears_siren" :
                {"when" : "siren", "towards" : {"risk" : 100}, "says" : "a siren sounds"}
        },
        "trees" : {
            "warden" : {
                "sequence" : [
                    {"if" : "sensed", "stimulus" : "siren"},
                    {"activity" : "answering", "do" : "go_to", "target" : "stimulus"}
                ]
            }
        }
    },
    "crowds" : [
        {
            "name" : "a",
            "role" : "walker",
            "tree" : "warden",
            "positions" : [ [ 20, 0 ], [ 60, 0 ] ]
        },
        {"name" : "b", "role" : "civilian", "temperament" : 1, "positions" : [[ -25, 0 ]]}
    ],
    "timeline" : [ {"at" : 1, "do" : "stimulus", "stimulus" : "siren", "position" : [ 0, 0 ]} ]
});

TEST(the_hosts_own_stimulus_moves_feelings_and_trees_within_its_reach_and_while_it_lasts)
{
    crowd_world *world = load(siren), *copy = world_with(NULL);
    step(world, 2);
    static char snapshot[1 << 18];
    size_t size = 0;
    assert_ok(world, crowd_save(world, snapshot, sizeof snapshot, &size));
    assert_ok(copy, crowd_restore(copy, snapshot, size));
    step(copy, 3.5);
    assert_string_equal(activity_of(copy, 1), "answering");
    assert_between(position_of(copy, 1).x, 10, 17);
    assert_string_equal(activity_of(copy, 2), "idle");
    crowd_explanation why = explained(copy, 3);
    assert_string_equal(why.sentence, "Afraid because a siren sounds; now watching (look back).");
    step(copy, 2);
    assert_string_equal(activity_of(copy, 1), "idle");
    crowd_world_destroy(world);
    crowd_world_destroy(copy);
}

TEST(a_stimulus_that_is_wrong_or_one_too_many_is_refused)
{
    crowd_world *world = world_with(NULL);
    crowd_stimulus_def def = crowd_stimulus_def_default(), unknown = def, loud = def;
    unknown.stimulus = 1;
    loud.strength = 2;
    assert_refused(world, crowd_raise_stimulus(world, &unknown), CROWD_ERROR_ARGUMENT, "stimulus");
    assert_refused(world, crowd_raise_stimulus(world, &loud), CROWD_ERROR_ARGUMENT, "strength");
    for (int i = 0; i < 256; i++)
        assert_ok(world, crowd_raise_stimulus(world, &def));
    assert_refused(world, crowd_raise_stimulus(world, &def), CROWD_ERROR_FULL, "256");
    step(world, 2);
    assert_ok(world, crowd_raise_stimulus(world, &def));
    crowd_world_destroy(world);
}

TEST(any_built_in_tree_or_stimulus_may_be_removed_and_a_variable_may_be_called_tiredness)
{
    crowd_world *usual = world_with(NULL);
    const char *name;
    for (uint32_t i = 0; (name = crowd_name(usual, CROWD_NAMES_TREE, i)) != NULL; i++) {
        char model[200];
        snprintf(model, sizeof model,
                 "{\"trees\": {\"%s\": null}, \"stimuli\": {\"scream\": null},"
                 " \"variables\": [\"tiredness\"]}",
                 name);
        crowd_world *world = world_with(model);
        for (uint32_t role = 0; role <= CROWD_ROLE_ACTOR; role++) {
            crowd_agent_def def = agent_at(role, 5 * (float)role, 0);
            if (crowd_spawn_agent(world, &def, NULL) != CROWD_OK)
                assert_contains(crowd_error(world), "has removed its tree");
        }
        assert_between(info_of(world).agents, CROWD_ROLE_ACTOR - 1, CROWD_ROLE_ACTOR + 1);
        step(world, 1);
        crowd_world_destroy(world);
    }
    crowd_world_destroy(usual);
}

RUN_TESTS(CASE(each_role_takes_each_stimulus_as_the_manual_says),
          CASE(the_hosts_own_stimulus_moves_feelings_and_trees_within_its_reach_and_while_it_lasts),
          CASE(a_stimulus_that_is_wrong_or_one_too_many_is_refused),
          CASE(any_built_in_tree_or_stimulus_may_be_removed_and_a_variable_may_be_called_tiredness))
