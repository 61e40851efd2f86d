/* The appraisal rules, against the tables of Boon (2012) as typed here. */
#include "support/stage.h"

enum { CALM = 1, ANGRY = 2, FEAR = 4, ANY = 15 };
enum { RISK, RESOLVE, AROUSAL, PAIN, FEELINGS };
enum { ONCE, PER_SECOND };

/* Every scene has its stimulus a quarter of the way out, and of one of these strengths. */
#define FALLOFF 0.75
#define L 0.6 /* the size of leadership */
#define E 0.8 /* effectiveness */
#define W 1.2 /* compellingness + aggressiveness */

/* These are for what the thesis does not have, and are tested elsewhere. */
static const char *const of_other_packs[] = {"jostled",
                                             "shoved",
                                             "aimed_at",
                                             "driven_at",
                                             "sees_assault",
                                             "sees_lethal_force",
                                             "outraged",
                                             "penned_in",
                                             "charged_at",
                                             "reassured",
                                             "officer_beset",
                                             "officer_rests",
                                             "sees_violence",
                                             "cheers_violence",
                                             "taunted",
                                             "hears_chant",
                                             "near_violence",
                                             "fear_tires",
                                             "panic_tires",
                                             "sees_runners",
                                             "in_pain",
                                             "injured",
                                             "gassed",
                                             "hears_scream",
                                             "squeezed",
                                             "hears_cry",
                                             "near_weapon",
                                             "incident_near",
                                             "incident_middle",
                                             "incident_far",
                                             "sees_casualty",
                                             "sees_staring",
                                             "provoked",
                                             "hailed",
                                             "sees_warned_force",
                                             "sees_unwarned_force",
                                             "sees_force_on_calm",
                                             "sees_force_on_child",
                                             "sees_arrest",
                                             "loses_inciting_leader",
                                             "loses_calming_leader"};

static const float start[FEELINGS] = {20, 60, 50, 10};

typedef void scene_fn(crowd_world *world, int detail);

static void person_in(crowd_world *world, int emotion, uint32_t group)
{
    crowd_agent_def def = pinned_at(CROWD_ROLE_DEMONSTRATOR, 3, 4);
    def.emotion = (uint32_t)emotion;
    def.group = group;
    spawn(world, def);
}

static void stranger(crowd_world *world, int emotion)
{
    person_in(world, emotion, 2);
}

static void member(crowd_world *world, int emotion)
{
    person_in(world, emotion, 1);
}

static void leader_of(crowd_world *world, int sign, uint32_t group)
{
    crowd_agent_def def = pinned_at(CROWD_ROLE_LEADER, 0, -5);
    def.leadership = (float)(sign * L);
    def.group = group;
    spawn(world, def);
}

static void own_leader(crowd_world *world, int sign)
{
    leader_of(world, sign, 1);
}

static void other_leader(crowd_world *world, int sign)
{
    leader_of(world, sign, 2);
}

static crowd_agent_id officer_at(crowd_world *world, int stance, float x)
{
    crowd_agent_def def = pinned_at(CROWD_ROLE_OFFICER, x, 0);
    def.stance = (uint32_t)stance;
    def.effectiveness = (float)E;
    return spawn(world, def);
}

static void officer(crowd_world *world, int stance)
{
    officer_at(world, stance, 5);
}

static void disc_at(crowd_world *world, int nlw_class, float x)
{
    crowd_nlw_def def = weapon_at((uint32_t)nlw_class, CROWD_SHAPE_DISC, x, 0);
    def.radius = 8;
    def.compellingness = 0.7F;
    def.aggressiveness = 0.5F;
    deploy(world, def);
}

static void inside(crowd_world *world, int nlw_class)
{
    disc_at(world, nlw_class, 2);
}

static void outside(crowd_world *world, int nlw_class)
{
    disc_at(world, nlw_class, 13);
}

typedef struct row {
    const char *rule;
    unsigned observers;
    scene_fn *scene;
    int detail, when;
    double change[FEELINGS];
} row;

#define SHOW CROWD_STANCE_SHOW_OF_FORCE
#define WARN CROWD_STANCE_WARNING

/* clang-format off */
static const row printed[] = {
    {"sees_panic", ANY, stranger, CROWD_EMOTION_PANIC, ONCE, {10, -5}},
    {"calm_sees_angry", CALM, stranger, CROWD_EMOTION_ANGRY, PER_SECOND, {0.2, -0.2}},
    {"calm_sees_fear", CALM, stranger, CROWD_EMOTION_FEAR, PER_SECOND, {0.5, -0.5}},
    {"fear_sees_angry", FEAR, stranger, CROWD_EMOTION_ANGRY, PER_SECOND, {1}},
    {"fear_sees_fear", FEAR, stranger, CROWD_EMOTION_FEAR, PER_SECOND, {1}},
    {"fear_sees_calm", FEAR, stranger, CROWD_EMOTION_CALM, PER_SECOND, {-0.05}},
    {"angry_sees_calm", ANGRY, stranger, CROWD_EMOTION_CALM, PER_SECOND, {0, 0, -5}},
    {"calm_sees_angry_member", CALM, member, CROWD_EMOTION_ANGRY, PER_SECOND, {0, 0.25, 0.25}},
    {"angry_sees_calm_member", ANGRY, member, CROWD_EMOTION_CALM, PER_SECOND, {0, 0.15, -0.15}},
    {"own_calming_leader", ANY, own_leader, 1, PER_SECOND, {-5 * L, 5 * L, -10 * L}},
    {"own_inciting_leader", ANY, own_leader, -1, PER_SECOND, {-5 * L, 5 * L, 10 * L}},
    {"fear_sees_calming_leader", FEAR, other_leader, 1, PER_SECOND, {-0.5 * L, 0.5}},
    {"calm_meets_show_of_force", CALM, officer, SHOW, ONCE, {10 * E, -7.5 * E, 5 * (1 - E)}},
    {"calm_faces_show_of_force", CALM, officer, SHOW, PER_SECOND, {0.5 * E, -0.05 * E}},
    {"fear_meets_show_of_force", FEAR, officer, SHOW, ONCE, {15 * E, -10 * E}},
    {"fear_faces_show_of_force", FEAR, officer, SHOW, PER_SECOND, {E, -E}},
    {"angry_meets_show_of_force", ANGRY, officer, SHOW, ONCE, {7.5 * E, -5 * E, 3 * (1 - E)}},
    {"angry_faces_show_of_force", ANGRY, officer, SHOW, PER_SECOND, {0.3 * E, 0, -0.05 * E}},
    {"calm_warned", CALM, officer, WARN, ONCE, {20 * E, -30 * E, 10 * (1 - E)}},
    {"fear_warned", FEAR, officer, WARN, ONCE, {30 * E, -30 * E, -20 * E}},
    {"angry_warned", ANGRY, officer, WARN, ONCE, {30 * E, -30 * E, -20 * (1 - E)}},
    {"sees_weapon", ANY, outside, CROWD_NLW_AREA, ONCE, {5 * W, 0, -5 * W}},
    {"hit_directly", ANY, inside, CROWD_NLW_DIRECT, ONCE, {50 * W, -8 * W, -4 * W, 10 * W}},
    {"enters_area", ANY, inside, CROWD_NLW_AREA, ONCE, {10 * W, -4 * W, -2 * W, 2 * W}},
    {"inside_area", ANY, inside, CROWD_NLW_AREA, PER_SECOND, {10 * W, -10 * W, -2 * W, 10 * W}},
    {"meets_barrier", ANY, inside, CROWD_NLW_BARRIER, ONCE, {2.5 * W, -0.5 * W, -0.5 * W}},
    {"stays_at_barrier", ANY, inside, CROWD_NLW_BARRIER, PER_SECOND, {15 * W, -15 * W, -4 * W}},
    {"time_passes", ANY, NULL, 0, PER_SECOND, {-0.05, 0, -0.01}},
};

/* What is left of these in the default set. */
static const row changed_by_default[] = {
    {"sees_panic"}, {"fear_sees_angry"}, {"fear_sees_fear"}, {"fear_sees_calm"}, {"angry_sees_calm"},
    {"angry_sees_calm_member"},
    {"stays_at_barrier", .change = {0.15 * W, -0.15 * W, -0.04 * W}},
};

/* These draw feelings towards a level instead. */
static const char *const drawn_by_default[] = {
    "calm_sees_angry", "calm_sees_fear", "calm_sees_angry_member", "calm_faces_show_of_force",
    "fear_faces_show_of_force", "angry_faces_show_of_force", "hit_directly", "inside_area", "time_passes"};
/* clang-format on */

static const row *find(const row *rows, uint32_t count, const char *rule)
{
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(rows[i].rule, rule) == 0)
            return &rows[i];
    return NULL;
}

static bool is_among(const char *const *names, uint32_t count, const char *name)
{
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(names[i], name) == 0)
            return true;
    return false;
}

/* A world where emotions never change, with this rule alone, or with all if it is NULL. Agent 1 is
 * the observer. */
static crowd_world *observing(const char *set, const char *rule, uint32_t emotion)
{
    char model[4096], *end = model;
    end += sprintf(end, "{\"base\": \"%s\", \"transitions\": null, ", set);
    end += sprintf(end, "\"riot\": {\"leader_warm_up\": 0}, \"rules\": {");
    for (uint32_t i = 0; rule && i < LENGTH(printed); i++)
        if (strcmp(printed[i].rule, rule) != 0)
            end += sprintf(end, "\"%s\": null,", printed[i].rule);
    for (uint32_t i = 0; i < LENGTH(of_other_packs); i++)
        end += sprintf(end, "\"%s\": null,", of_other_packs[i]);
    sprintf(end, "}}");
    crowd_world_def world_def = crowd_world_def_default();
    world_def.model = model;
    world_def.max_agents = 8;
    crowd_world *world = world_from(world_def);
    crowd_agent_def def = pinned_at(CROWD_ROLE_DEMONSTRATOR, 0, 0);
    def.emotion = emotion;
    def.group = 1;
    spawn(world, def);
    for (uint32_t i = 0; i < FEELINGS; i++)
        write_f32(world, 1, CROWD_FIELD_RISK + i, start[i]);
    return world;
}

static double change_in(crowd_world *world, uint32_t feeling)
{
    return f32_of(world, 1, CROWD_FIELD_RISK + feeling) - start[feeling];
}

/* Returns the time of the observer's last thought. */
static double watch(crowd_world *world, double seconds)
{
    step(world, seconds);
    return explained(world, 1).thought_time;
}

static void check_row(const char *set, const row *r, const double *change, uint32_t emotion)
{
    crowd_world *world = observing(set, r->rule, emotion);
    if (r->scene)
        r->scene(world, r->detail);
    double seconds = watch(world, 2.5);
    assert_between(seconds, 2, 2.5);
    double weight =
        (r->observers >> emotion & 1) * (r->scene ? FALLOFF : 1) * (r->when == ONCE ? 1 : seconds);
    for (uint32_t i = 0; i < FEELINGS; i++)
        if (!(fabs(change_in(world, i) - change[i] * weight) < 1e-4))
            fail_msg("%s, %s, %s observer: feeling %u moved by %g, not %g", set, r->rule,
                     crowd_name(NULL, CROWD_NAMES_EMOTION, emotion), i, change_in(world, i),
                     change[i] * weight);
    crowd_world_destroy(world);
}

TEST(each_rule_of_boon2012_is_as_printed_for_every_observer)
{
    for (const row *r = printed; r < printed + LENGTH(printed); r++)
        for (uint32_t emotion = 0; emotion < CROWD_EMOTION_NONE; emotion++)
            check_row("boon2012", r, r->change, emotion);
}

TEST(each_rule_of_default_that_only_adds_is_as_printed_or_as_listed)
{
    for (const row *r = printed; r < printed + LENGTH(printed); r++) {
        const row *changed = find(changed_by_default, LENGTH(changed_by_default), r->rule);
        if (is_among(drawn_by_default, LENGTH(drawn_by_default), r->rule))
            continue;
        for (uint32_t emotion = 0; emotion < CROWD_EMOTION_NONE; emotion++)
            check_row("default", r, (changed ? changed : r)->change, emotion);
    }
}

TEST(no_rule_of_either_set_lacks_a_row)
{
    for (int is_printed = 0; is_printed < 2; is_printed++) {
        crowd_world *world = world_with(is_printed ? "boon2012" : "default");
        uint32_t count = 0;
        for (const char *rule; (rule = crowd_name(world, CROWD_NAMES_RULE, count)); count++)
            if (!find(printed, LENGTH(printed), rule) &&
                !is_among(of_other_packs, LENGTH(of_other_packs), rule))
                fail_msg("%s has no row", rule);
        assert_int_equal(count, LENGTH(printed) + LENGTH(of_other_packs));
        crowd_world_destroy(world);
    }
}

TEST(rules_ignore_what_only_resembles_their_stimulus)
{
    static const row near_misses[] = {
        {"calm_sees_angry", 0, stranger, CROWD_EMOTION_FEAR},
        {"calm_sees_angry_member", 0, stranger, CROWD_EMOTION_ANGRY},
        {"own_calming_leader", 0, other_leader, 1},
        {"own_calming_leader", 0, own_leader, -1},
        {"fear_sees_calming_leader", 0, own_leader, 1},
        {"fear_sees_calming_leader", 0, other_leader, -1},
        {"fear_sees_calm", 0, officer, CROWD_STANCE_NONE},
        {"calm_meets_show_of_force", 0, officer, CROWD_STANCE_HAILING},
        {"calm_warned", 0, officer, SHOW},
        {"sees_weapon", 0, inside, CROWD_NLW_AREA},
        {"enters_area", 0, outside, CROWD_NLW_AREA},
        {"inside_area", 0, inside, CROWD_NLW_DIRECT},
        {"hit_directly", 0, inside, CROWD_NLW_BARRIER},
    };
    for (const row *r = near_misses; r < near_misses + LENGTH(near_misses); r++)
        for (uint32_t emotion = 0; emotion < CROWD_EMOTION_NONE; emotion++) {
            check_row("default", r, r->change, emotion);
            check_row("boon2012", r, r->change, emotion);
        }
}

TEST(rules_that_fire_together_add_up)
{
    crowd_world *world = observing("boon2012", NULL, CROWD_EMOTION_CALM);
    member(world, CROWD_EMOTION_ANGRY);
    officer(world, SHOW);
    double t = watch(world, 3);
    assert_near(change_in(world, RISK), FALLOFF * (0.2 * t + 10 * E + 0.5 * E * t) - 0.05 * t,
                1e-3);
    assert_near(change_in(world, RESOLVE), FALLOFF * (0.05 * t - 7.5 * E - 0.05 * E * t), 1e-3);
    assert_near(change_in(world, AROUSAL), FALLOFF * (0.25 * t + 5 * (1 - E)) - 0.01 * t, 1e-3);
    crowd_world_destroy(world);
}

TEST(changes_are_summed_before_they_are_clamped)
{
    crowd_world *world = observing("boon2012", NULL, CROWD_EMOTION_CALM);
    write_f32(world, 1, CROWD_FIELD_RESOLVE, 3);
    inside(world, CROWD_NLW_AREA);
    step(world, 20);
    /* Clamping rule by rule would leave less, if time's share came last. */
    assert_near(f32_of(world, 1, CROWD_FIELD_RISK), 100, 0);
    assert_near(f32_of(world, 1, CROWD_FIELD_RESOLVE), 0, 0);
    crowd_world_destroy(world);
}

TEST(nobody_beyond_the_view_range_or_dead_counts)
{
    crowd_world *world = observing("boon2012", "fear_sees_fear", CROWD_EMOTION_FEAR);
    stranger(world, CROWD_EMOTION_FEAR);
    stranger(world, CROWD_EMOTION_FEAR);
    write_point(world, 2, CROWD_FIELD_POSITION, 20.5F, 0);
    write_u8(world, 3, CROWD_FIELD_HEALTH, CROWD_HEALTH_DEAD);
    double before = watch(world, 3);
    assert_near(change_in(world, RISK), 0, 0);
    write_f32(world, 1, CROWD_FIELD_VIEW_RANGE, 41);
    double seconds = watch(world, 3) - before;
    assert_near(change_in(world, RISK), 0.5 * seconds, 1e-4);
    crowd_world_destroy(world);
}

TEST(each_person_who_panics_is_felt_once_whenever_it_happens)
{
    for (int tick = 0; tick < 12; tick++) {
        crowd_world *world = observing("boon2012", "sees_panic", CROWD_EMOTION_CALM);
        for (crowd_agent_id id = 2; id <= 3; id++) {
            stranger(world, CROWD_EMOTION_FEAR);
            write_point(world, id, CROWD_FIELD_POSITION, id == 2 ? 5 : -5, 0);
            step(world, tick * TICK);
            write_u8(world, id, CROWD_FIELD_EMOTION, CROWD_EMOTION_PANIC);
        }
        step(world, 5);
        assert_near(change_in(world, RISK), 2 * 10 * FALLOFF, 1e-4);
        crowd_world_destroy(world);
    }
}

static double risk_after_stance_comes_twice(const char *rule, uint8_t stance)
{
    crowd_world *world = observing("default", rule, CROWD_EMOTION_CALM);
    officer(world, CROWD_STANCE_NONE);
    for (int i = 0; i < 4; i++) {
        write_u8(world, 2, CROWD_FIELD_STANCE, i % 2 ? CROWD_STANCE_NONE : stance);
        step(world, 3);
    }
    double risk = change_in(world, RISK);
    crowd_world_destroy(world);
    return risk;
}

TEST(every_warning_is_felt_but_only_the_first_show_of_force)
{
    assert_near(risk_after_stance_comes_twice("calm_warned", WARN), 2 * 20 * E * FALLOFF, 1e-4);
    assert_near(risk_after_stance_comes_twice("calm_meets_show_of_force", SHOW), 10 * E * FALLOFF,
                1e-4);
}

TEST(a_warning_between_two_thoughts_is_felt_once)
{
    for (int tick = 0; tick < 12; tick++) {
        crowd_world *world = observing("default", "calm_warned", CROWD_EMOTION_CALM);
        officer(world, CROWD_STANCE_NONE);
        step(world, tick * TICK);
        write_u8(world, 2, CROWD_FIELD_STANCE, WARN);
        step(world, TICK);
        write_u8(world, 2, CROWD_FIELD_STANCE, CROWD_STANCE_NONE);
        step(world, 3);
        assert_near(change_in(world, RISK), 20 * E * FALLOFF, 1e-4);
        crowd_world_destroy(world);
    }
}

static double pain_after_going_in_twice(const char *rule, int nlw_class)
{
    crowd_world *world = observing("default", rule, CROWD_EMOTION_CALM);
    inside(world, nlw_class);
    for (int i = 0; i < 4; i++) {
        write_point(world, 1, CROWD_FIELD_POSITION, i % 2 ? -15 : 0, 0);
        step(world, 3);
    }
    double pain = change_in(world, PAIN);
    crowd_world_destroy(world);
    return pain;
}

TEST(every_direct_hit_is_felt_but_only_the_first_entry_to_an_area)
{
    assert_near(pain_after_going_in_twice("hit_directly", CROWD_NLW_DIRECT), 2 * 10 * W * FALLOFF,
                1e-4);
    assert_near(pain_after_going_in_twice("enters_area", CROWD_NLW_AREA), 2 * W * FALLOFF, 1e-4);
}

TEST(a_new_weapon_in_an_old_ones_place_is_news_again)
{
    crowd_world *world = observing("default", "sees_weapon", CROWD_EMOTION_CALM);
    for (int i = 1; i <= 3; i++) {
        outside(world, CROWD_NLW_AREA);
        step(world, 3);
        assert_near(change_in(world, RISK), i * 5 * W * FALLOFF, 1e-4);
        crowd_nlw_id id;
        uint32_t count;
        assert_ok(world, crowd_list_nlws(world, &id, 1, &count));
        assert_ok(world, crowd_stop_nlw(world, id));
        step(world, 3);
    }
    crowd_world_destroy(world);
}

static double risk_from_three_warning_officers(const char *set)
{
    crowd_world *world = observing(set, "calm_warned", CROWD_EMOTION_CALM);
    officer_at(world, WARN, 10);
    officer_at(world, WARN, -5);
    officer_at(world, WARN, 15);
    step(world, 3);
    double risk = change_in(world, RISK);
    crowd_world_destroy(world);
    return risk;
}

TEST(a_line_is_its_nearest_officer_in_default_and_all_of_them_as_printed)
{
    assert_near(risk_from_three_warning_officers("default"), 20 * E * 0.75, 1e-4);
    assert_near(risk_from_three_warning_officers("boon2012"), 20 * E * (0.75 + 0.5 + 0.25), 1e-4);
}

static double sway_inside(const char *set, int nlw_class)
{
    crowd_world *world = observing(set, "own_inciting_leader", CROWD_EMOTION_CALM);
    own_leader(world, -1);
    inside(world, nlw_class);
    double seconds = watch(world, 3);
    double share = change_in(world, AROUSAL) / (10 * L * FALLOFF * seconds);
    crowd_world_destroy(world);
    return share;
}

TEST(default_weakens_a_leader_while_the_follower_is_in_an_effect)
{
    assert_near(sway_inside("default", CROWD_NLW_AREA), 0.25, 1e-4);
    assert_near(sway_inside("boon2012", CROWD_NLW_AREA), 1, 1e-4);
}

TEST(default_lets_a_leaders_sway_grow_over_twenty_seconds_and_as_printed_it_is_full_at_once)
{
    for (int is_printed = 0; is_printed < 2; is_printed++) {
        crowd_world *world =
            world_with(is_printed ? "boon2012" : JSON({"rules" : {"time_passes" : null}}));
        crowd_agent_def def = pinned_at(CROWD_ROLE_DEMONSTRATOR, 0, 0);
        def.group = 1;
        def.resolve = start[RESOLVE];
        spawn(world, def);
        double met = watch(world, 7);
        own_leader(world, 1);
        write_f32(world, 2, CROWD_FIELD_LEADERSHIP, 0.1F);
        for (int i = 0; i < 10; i++) {
            double t = watch(world, 3) - met;
            double full_seconds = is_printed ? t : t < 20 ? t * t / 40 : t - 10;
            assert_near(change_in(world, RESOLVE), 5 * 0.1 * FALLOFF * full_seconds, 1e-3);
        }
        crowd_world_destroy(world);
    }
}

static double settled(double from, double to, double seconds, double time_constant)
{
    return to + (from - to) * exp(-seconds / time_constant);
}

TEST(left_alone_each_feeling_falls_to_rest_at_its_own_rate)
{
    crowd_world *world = observing("default", "time_passes", CROWD_EMOTION_CALM);
    double t = watch(world, 30);
    const double rest[] = {0, 45, 15, 0}, seconds[] = {20, 60, 360, 25};
    for (uint32_t i = 0; i < FEELINGS; i++)
        assert_near(start[i] + change_in(world, i), settled(start[i], rest[i], t, seconds[i]),
                    0.01);
    crowd_world_destroy(world);
}

TEST(the_strongest_cause_wins_however_many_there_are)
{
    uint64_t seed = 21;
    for (int trial = 0; trial < 20; trial++) {
        char model[1024], *end = model;
        double most = 0;
        end += sprintf(end, "{\"transitions\": null, \"rules\": {");
        for (uint32_t i = 0, count = 1 + draw_below(&seed, 8); i < count; i++) {
            uint32_t goal = draw_below(&seed, 100);
            most = fmax(most, goal);
            end += sprintf(end, "\"r%u\": {\"when\": \"time\", \"towards\": {\"risk\": %u}},", i,
                           goal);
        }
        sprintf(end, "}}");
        crowd_world *world = world_with(model);
        spawn(world, pinned_at(CROWD_ROLE_DEMONSTRATOR, 0, 0));
        step(world, 15);
        assert_near(f32_of(world, 1, CROWD_FIELD_RISK), most, 0.02);
        crowd_world_destroy(world);
    }
}

TEST(a_factor_takes_the_place_of_what_a_rule_draws_towards)
{
    crowd_world *world = world_with(JSON({"rules" : {"time_passes" : {"risk" : -2}}}));
    crowd_agent_def def = pinned_at(CROWD_ROLE_DEMONSTRATOR, 0, 0);
    def.risk = start[RISK];
    spawn(world, def);
    double t = watch(world, 5);
    assert_near(change_in(world, RISK), -2 * t, 1e-3);
    crowd_world_destroy(world);
}

RUN_TESTS(
    CASE(left_alone_each_feeling_falls_to_rest_at_its_own_rate),
    CASE(the_strongest_cause_wins_however_many_there_are),
    CASE(a_factor_takes_the_place_of_what_a_rule_draws_towards),
    CASE(each_rule_of_boon2012_is_as_printed_for_every_observer),
    CASE(each_rule_of_default_that_only_adds_is_as_printed_or_as_listed),
    CASE(no_rule_of_either_set_lacks_a_row), CASE(rules_ignore_what_only_resembles_their_stimulus),
    CASE(rules_that_fire_together_add_up), CASE(changes_are_summed_before_they_are_clamped),
    CASE(nobody_beyond_the_view_range_or_dead_counts),
    CASE(each_person_who_panics_is_felt_once_whenever_it_happens),
    CASE(every_warning_is_felt_but_only_the_first_show_of_force),
    CASE(a_warning_between_two_thoughts_is_felt_once),
    CASE(every_direct_hit_is_felt_but_only_the_first_entry_to_an_area),
    CASE(a_new_weapon_in_an_old_ones_place_is_news_again),
    CASE(a_line_is_its_nearest_officer_in_default_and_all_of_them_as_printed),
    CASE(default_weakens_a_leader_while_the_follower_is_in_an_effect),
    CASE(default_lets_a_leaders_sway_grow_over_twenty_seconds_and_as_printed_it_is_full_at_once))
