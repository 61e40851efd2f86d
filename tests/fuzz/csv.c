/* Input: a file of ratings or answers. A cast is chosen from what is read. */
#include "base/text.h"
#include "fuzz/harness.h"

static void use(const crowd_ratings *ratings)
{
    uint32_t count = crowd_ratings_count(ratings), rows[2];
    for (uint32_t row = 0; row < count; row++) {
        crowd_act act = {.size = sizeof act};
        assert_int_equal(crowd_ratings_get(ratings, row, &act), CROWD_OK);
        assert_between(act.rating, 0, 1);
        assert_non_null(crowd_name(NULL, CROWD_NAMES_GESTURE, act.gesture));
        assert_non_null(crowd_name(NULL, CROWD_NAMES_PROXIMITY, act.proximity));
        for (const char *at = act.name; *at; at += utf8_length(at))
            assert_true(utf8_length(at));
    }
    crowd_cast_def def = crowd_cast_def_default();
    def.count = COUNT_OF(rows);
    assert_int_equal(crowd_cast(ratings, &def, rows, NULL), CROWD_OK);
    assert_true(rows[0] < count && rows[1] < count);
}

bool try_input(char *input, size_t size)
{
    char reason[640] = "";
    crowd_ratings_def def = crowd_ratings_def_default();
    def.source = "ratings.csv";
    def.with_builtin = size % 8 == 0;
    def.error = reason;
    def.error_capacity = sizeof reason;
    serve_as_every_file(input, size);
    crowd_ratings *ratings = NULL;
    crowd_status status = crowd_ratings_load(&def, &ratings);
    if (status == CROWD_OK)
        use(ratings);
    else
        assert_explained(status, reason);
    crowd_ratings_destroy(ratings);
    return status == CROWD_OK;
}
