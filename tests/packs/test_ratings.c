/* The built-in acts, and users' files of ratings and answers. */
#include "packs/ratings.h"

#include <stdio.h>
#include <string.h>

#define ANSWERS "participant,act,upset,distressed,alert,nervous\n"
#define APPEND(text, ...) snprintf((text) + strlen(text), sizeof(text) - strlen(text), __VA_ARGS__)

TEST(the_34_acts_are_all_different_and_named_after_their_parts)
{
    crowd_ratings *ratings = ratings_from(NULL);
    assert_int_equal(crowd_ratings_count(ratings), 34);
    for (uint32_t row = 0; row < 34; row++) {
        crowd_act act = act_at(ratings, row);
        char name[64] = "";
        APPEND(name, "%s", crowd_name(NULL, CROWD_NAMES_GESTURE, act.gesture));
        APPEND(name, "%s", act.looks ? "_looking" : "");
        if (act.gesture != CROWD_GESTURE_IDLE || act.looks)
            APPEND(name, "_%s", crowd_name(NULL, CROWD_NAMES_PROXIMITY, act.proximity));
        assert_string_equal(act.name, name);
        assert_int_equal(act.proximity == CROWD_PROXIMITY_NONE, row == 0);
        assert_true(act.number == row && act.is_model_labelled);
        for (uint32_t earlier = 0; earlier < row; earlier++)
            assert_string_not_equal(act_at(ratings, earlier).name, name);
    }
    assert_string_equal(act_at(ratings, 4).name, "walk_across_intimate");
    assert_string_equal(act_at(ratings, 33).name, "sidestep_looking_social");
    crowd_act past = {.size = sizeof past};
    assert_int_equal(crowd_ratings_get(ratings, 34, &past), CROWD_ERROR_ARGUMENT);
    crowd_ratings_destroy(ratings);
}

TEST(closer_looking_and_confronting_each_raise_a_built_in_rating)
{
    static const int confronts[] = {[CROWD_GESTURE_IDLE] = 0,         [CROWD_GESTURE_SIDESTEP] = 1,
                                    [CROWD_GESTURE_WALK_ACROSS] = 2,  [CROWD_GESTURE_POINT] = 3,
                                    [CROWD_GESTURE_WALK_TOWARDS] = 4, [CROWD_GESTURE_YELL] = 5};
    crowd_ratings *ratings = ratings_from(NULL);
    double most = 0;
    for (uint32_t i = 1; i < 34; i++) {
        crowd_act a = act_at(ratings, i);
        most = fmax(most, a.rating);
        assert_true(a.rating > act_at(ratings, 0).rating);
        for (uint32_t j = 1; j < 34; j++) {
            crowd_act b = act_at(ratings, j);
            if (i != j && a.proximity <= b.proximity && a.looks >= b.looks &&
                confronts[a.gesture] >= confronts[b.gesture])
                assert_true(a.rating > b.rating);
        }
    }
    assert_true(act_at(ratings, 0).rating == 0.06 && most == 0.96);
    crowd_ratings_destroy(ratings);
}

static const char *one_of(uint64_t *seed, const char *const *choices)
{
    uint32_t count = 1;
    while (choices[count])
        count++;
    return choices[draw_below(seed, count)];
}

#define ONE_OF(seed, ...) one_of(seed, (const char *const[]){__VA_ARGS__, NULL})

TEST(a_file_reads_the_same_however_a_spreadsheet_saved_it)
{
    for (uint64_t turn = 0, seed = 1; turn < 2000; turn++) {
        const char *gap = ONE_OF(&seed, ",", ";", "\t", "|", ", ", " ; ");
        const char *end = ONE_OF(&seed, "\n", "\r\n", "\r");
        const char *quote = ONE_OF(&seed, "", "\"");
        bool may_have_comma = *quote || *gap != ',';
        const char *cells[3][2] = {{0}, {0}, {"\"say \"\"boo\"\", é;\""}};
        cells[0][0] = ONE_OF(&seed, "act", "ACT", " Act ", "\"act\"");
        cells[0][1] = ONE_OF(&seed, "rating", "Rating (0-1)", "\"Rating\n[mean]\"");
        cells[1][0] = ONE_OF(&seed, "yell_social", "Yell Social", "YELL-SOCIAL\xc2\xa0");
        cells[1][1] = ONE_OF(&seed, "0.25", ".25", "2.5E-01", "25%", "\"25,0\xc2\xa0%\"");
        cells[2][1] = may_have_comma ? "0,5" : "0.5";

        char text[1024] = "";
        APPEND(text, "%s", ONE_OF(&seed, "", "\xef\xbb\xbf"));
        const char *title = ONE_OF(&seed, "", "sep=;", "Act", "Ratings, week 2; 5\" screen");
        APPEND(text, "%s%s", title, *title ? end : "");
        uint32_t first = draw_below(&seed, 2);
        const char *margin = ONE_OF(&seed, "", gap);
        for (uint32_t row = 0; row < 3; row++) {
            for (uint32_t i = 0; i < 2; i++) {
                const char *mark = row == 2 && i != first ? quote : "";
                APPEND(text, "%s%s%s%s", i ? gap : margin, mark, cells[row][i ^ first], mark);
            }
            APPEND(text, "%s", ONE_OF(&seed, "", gap));
            APPEND(text, "%s", row < 2 ? end : ONE_OF(&seed, "", end));
            if (row < 2 && draw_below(&seed, 2))
                APPEND(text, "%s%s", ONE_OF(&seed, "", gap), end);
        }

        crowd_ratings *ratings = ratings_from(text);
        assert_int_equal(crowd_ratings_count(ratings), 2);
        assert_string_equal(act_at(ratings, 0).name, "yell_social");
        assert_string_equal(act_at(ratings, 1).name, "say \"boo\", é;");
        assert_true(act_at(ratings, 0).rating == 0.25 && act_at(ratings, 1).rating == 0.5);
        crowd_ratings_destroy(ratings);
    }
}

TEST(a_percent_sign_in_the_heading_counts_once)
{
    crowd_ratings *ratings = ratings_from("act,Rating [%]\nsidewalker,1\nappoint,40 %");
    assert_near(act_at(ratings, 0).rating, 0.01, 1e-12);
    assert_near(act_at(ratings, 1).rating, 0.4, 1e-12);
    crowd_ratings_destroy(ratings);
}

TEST(answers_are_averaged_and_scaled_even_from_joined_files)
{
    crowd_ratings *ratings = ratings_from(
        ANSWERS "a,idle,1,1,1,1\na,wave,10,20,30,40\n"
                "\xef\xbb\xbf" ANSWERS "b,Wave,50,60,70,80\nb,yell_social,100,100,100,100");
    assert_int_equal(crowd_ratings_count(ratings), 3);
    assert_true(act_at(ratings, 0).rating == 0 && act_at(ratings, 2).rating == 1);
    assert_near(act_at(ratings, 1).rating, 44.0 / 99, 1e-15);
    assert_false(act_at(ratings, 0).is_model_labelled);
    crowd_ratings_destroy(ratings);
}

TEST(a_users_acts_and_ratings_can_join_the_built_in_ones)
{
    crowd_ratings_def def = crowd_ratings_def_default();
    def.text =
        "act,rating,gesture,looks,proximity\nidler,0.6,point,TRUE,personal\nidle,0.5\nhum,0.1";
    def.with_builtin = 1;
    crowd_ratings *ratings;
    assert_int_equal(crowd_ratings_load(&def, &ratings), CROWD_OK);
    assert_int_equal(crowd_ratings_count(ratings), 36);
    crowd_act idle = act_at(ratings, 0), own = act_at(ratings, 34), hum = act_at(ratings, 35);
    assert_true(idle.rating == 0.5 && !idle.is_model_labelled);
    assert_true(act_at(ratings, 1).is_model_labelled);
    assert_true(own.number == CROWD_OWN_ACT && own.gesture == CROWD_GESTURE_POINT &&
                own.looks == 1 && own.proximity == CROWD_PROXIMITY_PERSONAL);
    assert_true(hum.gesture == CROWD_GESTURE_IDLE && !hum.looks &&
                hum.proximity == CROWD_PROXIMITY_SOCIAL);
    crowd_ratings_destroy(ratings);
}

/* The reason, or "" if the text reads. */
static const char *refusal_of(const char *text)
{
    static char reason[640];
    crowd_ratings_def def = crowd_ratings_def_default();
    def.source = "r.csv";
    def.text = text;
    def.error = reason;
    def.error_capacity = sizeof reason;
    crowd_ratings *ratings;
    crowd_status status = crowd_ratings_load(&def, &ratings);
    assert_int_equal(status, ratings ? CROWD_OK : CROWD_ERROR_FORMAT);
    for (uint32_t row = 0; row < crowd_ratings_count(ratings); row++)
        assert_between(act_at(ratings, row).rating, 0, 1);
    crowd_ratings_destroy(ratings);
    return reason;
}

TEST(a_doubtful_file_is_refused_with_the_line_and_the_reason)
{
    static const char *const cases[][2] = {
        {"", "r.csv: found no row of headings; the columns must be act and rating"},
        {"idle,0.5\n", "no row of headings"},
        {"act,rating\n,\n", "r.csv has no acts"},
        {"act,rating\r\n\r\na,0,5", "r.csv:3: \"5\" is in a column with no heading"},
        {"act,rating\ra,45", "r.csv:2: \"rating\" must be a number from 0 to 1, not \"45\""},
        {"act;rating\na;1.000,5", "not \"1.000,5\""},
        {"act,rating\na,#DIV/0!", "not \"#DIV/0!\""},
        {"act,rating\na,nan", "not \"nan\""},
        {"act,rating\na,", "\"rating\" is empty"},
        {"act,rating\n,0.5", "\"act\" is empty"},
        {"act,rating,note\na,0,\"x\ny\"\nA,1",
         "r.csv:4: \"A\" is rated twice; the first is on line 2"},
        {"act,rating\n\"a,0.5\nb,0.5", "r.csv:2: a quote opens"},
        {"act,rating\n\"a,0.5\n\"b,0.5", "is a quote missing?"},
        {"act,rating\ncaf\xe9,0.5", "not UTF-8"},
        {"act,rating\na,0.5\nAverage,0.5", "r.csv:3: \"Average\" looks like a summary"},
        {"act,rating,Rating (old)\na,0,1", "two columns are headed \"rating\""},
        {"act,rating,gesture\na,0,yel", "did you mean \"yell\""},
        {"act,rating\nLooking Yell,0", "r.csv:2: \"Looking Yell\" is no built-in act"},
        {"act;rating\na;0,5\nGesamtergebnis;0,5", "looks like a summary"},
        {"act,rating,notes\na,0,9", "r.csv:2: \"rating\" may be 0 or 0,9"},
        {"act,rating (%)\na,101", "from 0 to 100"},
        {ANSWERS "1,a,1,1,2,1\n1,b,5,4,5,5", "no answer above 5"},
        {ANSWERS "p,Caf\xc3\xa9,1,1,1,1\nq,cafe\xcc\x81,1,1,1,1", "its accents are stored"},
        {"act,rating\ncafe\xcc\x81,0\ncafe,0\nthe\xcc\x81,0\ncaf\xc3\xa9,0", "r.csv:5: \"caf"},
        {"act,rating\nidle.,0", "did you mean \"idle\"?"},
        {"act,rating\nYel Social,0", "did you mean \"yell_social\"?"},
        {"act,rating\npoint_sociel,0", "did you mean \"point_social\"?"},
        {"act,rating\npiont_social,0", "did you mean \"point_social\"?"},
        {"act,rating,looks\nidle,0,yes", "\"looks\" is \"no\" for the act \"idle\""},
        {"act,upset,alert,nervous\na,1,1,1", "no column is headed \"distressed\""},
        {"rating," ANSWERS, "both ratings and answers"},
        {ANSWERS "p,a,0,1,1,1", "\"upset\" must be a number from 1 to 100"},
        {ANSWERS "p,a,1,1,,1", "r.csv:2: \"alert\" is empty"},
        {ANSWERS "p,a,1,1,1,1\np,a,1,1,1,1", "r.csv:3: participant \"p\" has already answered"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(refusal_of(cases[i][0]), cases[i][1]);
}

TEST(the_limits_on_acts_and_columns_are_where_they_are_stated)
{
    static char text[16 * CROWD_MAX_RATED_ACTS] = "act,rating\n";
    char *end = text + strlen(text);
    for (int i = 0; i < CROWD_MAX_RATED_ACTS; i++)
        end += snprintf(end, 16, "a%d,1\n", i);
    assert_string_equal(refusal_of(text), "");
    snprintf(end, 16, "more,1");
    assert_contains(refusal_of(text), "r.csv:10002: there are more acts than the limit");
    memset(end, ',', 16384);
    assert_contains(refusal_of(text), "limit of 16384 columns");
}

TEST(a_damaged_file_is_read_or_refused_by_name)
{
    static const char marks[] = "\",;\t\r\n %-.e019a\xc2\xa0\xef";
    uint32_t read = 0;
    for (uint64_t turn = 0, seed = 3; turn < 5000; turn++) {
        char text[] = ANSWERS "p,\"a b\",1,20,3,4\r\nq,idle,5,\"6,5\",7,100\n";
        for (uint32_t hurts = 1 + draw_below(&seed, 3); hurts; hurts--) {
            uint32_t at = draw_below(&seed, sizeof text - 1);
            text[at] = marks[draw_below(&seed, sizeof marks)];
        }
        const char *reason = refusal_of(text);
        read += !*reason;
        assert_true(!*reason || strncmp(reason, "r.csv", 5) == 0);
    }
    assert_in_range(read, 100, 4900);
}

RUN_TESTS(CASE(the_34_acts_are_all_different_and_named_after_their_parts),
          CASE(closer_looking_and_confronting_each_raise_a_built_in_rating),
          CASE(a_file_reads_the_same_however_a_spreadsheet_saved_it),
          CASE(a_percent_sign_in_the_heading_counts_once),
          CASE(answers_are_averaged_and_scaled_even_from_joined_files),
          CASE(a_users_acts_and_ratings_can_join_the_built_in_ones),
          CASE(a_doubtful_file_is_refused_with_the_line_and_the_reason),
          CASE(the_limits_on_acts_and_columns_are_where_they_are_stated),
          CASE(a_damaged_file_is_read_or_refused_by_name))
