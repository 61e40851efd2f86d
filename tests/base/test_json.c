/* Reading, changing and writing JSON. */
#include "base/json.h"
#include "support/stage.h"

#include <stdlib.h>

static error last;
static allocator from_libc = {.error = &last};
static arena memory = {.allocator = &from_libc};

/* Each call frees what the one before it made. */
static json *parse(const char *text)
{
    arena_release(&memory);
    last.status = CROWD_OK;
    return json_parse(&memory, text, "f", &last);
}

static const char *written(const json *value)
{
    static char text[1 << 16];
    byte_sink out = {(unsigned char *)text, sizeof text - 1, 0};
    if (!value)
        fail_msg("%s", last.text);
    json_write(&out, value);
    assert_true(out.size < sizeof text);
    text[out.size] = '\0';
    return text;
}

TEST(marks_comments_line_ends_and_trailing_commas_are_allowed)
{
    const json *root = parse("\xef\xbb\xbf// a\r\n{/* \"b\": 1, */\r\n\t\"c\": [1, -2.5e1,],\r"
                             "\xc2\xa0\"d\": \"// /*\", // e\n}// f");
    assert_string_equal(written(root), "{\"c\": [1, -2.5e1], \"d\": \"// /*\"}");
    assert_near(json_get(root, "c")->first->next->number, -25, 0);
    assert_true(json_get(root, "d")->line == 4 && json_get(root, "d")->column == 2);
}

TEST(escapes_become_utf8)
{
    assert_string_equal(parse("\"\\\"\\\\\\/\\b\\f\\n\\r\\t\"")->text, "\"\\/\b\f\n\r\t");
    assert_string_equal(parse("\"\\u0041\\u00e9\\u20AC\\ud83d\\ude00\"")->text,
                        "A\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80");
}

TEST(each_fault_is_placed_by_line_and_character)
{
    static const char *const rows[][2] = {
        {"", "f:1:1: expected a value, but the text ends"},
        {"[1 2]", "f:1:4: expected ',' or ']'"},
        {"[1,,]", "f:1:4: expected a value"},
        {"{\r\n\"a\" 1}", "f:2:5: expected ':'"},
        {"{a: 1}", "f:1:2: expected a key in double quotes"},
        {"['a']", "plain double quotes"},
        {"[\"\xc3\xa9\xe2\x82\xac\" x]", "f:1:7: "},
        {"\n\"a\nb\"", "f:2:1: this text has no closing quote"},
        {"\"a\\", "no closing quote"},
        {"\"C:\\maps\"", "f:1:4: unknown escape"},
        {"\"\\u12\"", "unknown escape"},
        {"\"\\ud83d\"", "not a character"},
        {"\"\\u0000\"", "cannot hold"},
        {"\"caf\xe9\"", "f:1:5: this is not UTF-8"},
        {"\"\xc0\x80\"", "not UTF-8"},
        {"1 /* x", "f:1:3: this comment is never closed"},
        {"1 2", "f:1:3: expected the end"},
        {"[1,000]", "f:1:4: write numbers like"},
        {".5", "write numbers like"},
        {"1.e3", "write numbers like"},
        {"1e999", "not a finite number"},
        {"undefined", "expected a value, but found 'undefined'"},
    };
    for (uint32_t i = 0; i < LENGTH(rows); i++) {
        if (parse(rows[i][0]))
            fail_msg("%s was taken", rows[i][0]);
        assert_int_equal(last.status, CROWD_ERROR_FORMAT);
        assert_contains(last.text, rows[i][1]);
    }
}

TEST(depth_and_size_are_limited_as_stated)
{
    for (size_t depth = 100; depth <= 101; depth++) {
        char text[256] = "";
        memset(text, '[', depth);
        memset(text + depth, ']', depth);
        assert_int_equal(parse(text) != NULL, depth == 100);
    }
    assert_contains(last.text, "100 levels");
    char *large = calloc((64 << 20) + 2, 1);
    memset(large, ' ', 64 << 20);
    *large = '1';
    assert_non_null(parse(large));
    large[64 << 20] = ' ';
    assert_null(parse(large));
    assert_contains(last.text, "64 MiB");
    free(large);
}

TEST(only_values_count_towards_their_limit)
{
    static const char three_values[] = "{\"a,[\\\"{,\": [ /* ,1,1 */ ],}, // ,1,1\n {},";
    size_t at = sizeof three_values, zeros = 5000000 - 4;
    char *text = calloc(at + 2 * zeros + 3, 1);
    text[0] = '[';
    memcpy(text + 1, three_values, sizeof three_values);
    for (size_t i = 0; i < zeros; i++, at += 2) {
        text[at] = '0';
        text[at + 1] = ',';
    }
    text[at] = '0';
    assert_null(parse(text));
    assert_contains(last.text, "5,000,000");
    text[at] = ']';
    *strchr(text, ':') = '?'; /* so that the values need not be made */
    assert_null(parse(text));
    assert_contains(last.text, "expected ':'");
    free(text);
}

static char *draw_value(char *end, uint64_t *seed, uint32_t depth)
{
    static const char *const plain[] = {"null",
                                        "true",
                                        "false",
                                        "0",
                                        "-1.25e-3",
                                        "\"\"",
                                        "\"a\\\\\\\"\\n\\u0001\"",
                                        "\"\xe2\x82\xac\\ud83d\\ude00\""};
    uint32_t kind = depth ? draw_below(seed, 3) : 0;
    if (!kind)
        return end + sprintf(end, "%s", plain[draw_below(seed, LENGTH(plain))]);
    *end++ = kind == 1 ? '[' : '{';
    for (uint32_t left = draw_below(seed, 5); left; left--) {
        if (kind == 2)
            end += sprintf(end, "\"k\\t%u\":", left);
        end = draw_value(end, seed, depth - 1);
        end += sprintf(end, "%s", draw_below(seed, 2) ? "," : " /**/,\r\n");
    }
    return end + sprintf(end, "%c", kind == 1 ? ']' : '}');
}

static void assert_same_value(const json *a, const json *b)
{
    assert_non_null(b);
    assert_true(a->type == b->type && a->count == b->count && a->number == b->number);
    assert_string_equal(a->key ? a->key : "", b->key ? b->key : "");
    assert_string_equal(a->text ? a->text : "", b->text ? b->text : "");
    for (a = a->first, b = b->first; a; a = a->next, b = b->next)
        assert_same_value(a, b);
}

static char drawn[1 << 14];

TEST(what_is_written_or_copied_reads_back_the_same)
{
    uint64_t seed = 1;
    for (int i = 0; i < 500; i++) {
        draw_value(drawn, &seed, 4);
        const json *first = parse(drawn);
        assert_same_value(first, json_parse(&memory, written(first), "again", &last));
        assert_same_value(first, json_copy(&memory, first));
    }
}

TEST(damaged_text_is_read_or_refused_and_never_overrun)
{
    uint64_t seed = 2;
    for (int i = 0; i < 5000; i++) {
        uint32_t length = 1 + draw_below(&seed, (uint32_t)(draw_value(drawn, &seed, 3) - drawn));
        char *cut = memcpy(calloc(length + 1, 1), drawn, length);
        uint32_t place = draw_below(&seed, length);
        cut[place] = (char)draw_below(&seed, 256);
        const json *root = parse(cut);
        assert_int_equal(last.status, root ? CROWD_OK : CROWD_ERROR_FORMAT);
        free(cut);
    }
}

TEST(merging_joins_objects_and_replaces_all_else)
{
    json *base = parse("{\"a\": {\"x\": 1, \"y\": 2}, \"b\": [1, 2], \"c\": 3}");
    json *over =
        json_parse(&memory, "{\"d\": 4, \"A\": {\"y\": 5}, \"b\": [6], \"c\": null}", "g", &last);
    base = json_merge(base, over, &last);
    assert_string_equal(written(json_get(base, "a")), "{\"x\": 1, \"y\": 5}");
    assert_string_equal(written(json_get(base, "b")), "[6]");
    assert_null(json_get(base, "c"));
    assert_string_equal(written(json_get(base, "d")), "4");
}

static bool assign(json *root, const char *assignment)
{
    return json_assign(&memory, root, &assignment, 1, &last);
}

TEST(an_assignment_nests_no_deeper_than_can_be_read_back)
{
    for (int keys = 1; keys <= JSON_MAX_DEPTH; keys += 33) {
        for (int is_over = 0; is_over <= 1; is_over++) {
            char text[4 * JSON_MAX_DEPTH], *at = text;
            int lists = JSON_MAX_DEPTH - keys + is_over;
            for (int i = 1; i <= keys; i++) {
                *at++ = 'a';
                *at++ = i < keys ? '.' : '=';
            }
            for (int i = 0; i < lists; i++)
                *at++ = '[';
            *at++ = '0';
            for (int i = 0; i < lists; i++)
                *at++ = ']';
            *at = '\0';
            json *root = parse("{}");
            assert_int_equal(assign(root, text), !is_over);
            if (is_over)
                assert_contains(last.text, "more than 100 levels deep");
            else
                assert_non_null(parse(written(root)));
        }
    }
}

TEST(an_assignment_finds_items_by_position_or_name_and_makes_what_is_missing)
{
    json *root = parse("{\"list\": [{\"name\": \"a\"}, {\"name\": \"b\"}]}");
    assert_true(assign(root, "list.0.n=[1.5]"));
    assert_true(assign(root, "list.b.n=x=1.y"));
    assert_true(assign(root, "new.deep=true"));
    const json *items = json_get(root, "list")->first;
    assert_string_equal(written(items), "{\"name\": \"a\", \"n\": [1.5]}");
    assert_string_equal(written(items->next), "{\"name\": \"b\", \"n\": \"x=1.y\"}");
    assert_string_equal(written(json_get(root, "new")), "{\"deep\": true}");
    assert_false(assign(root, "list.0.n=[1"));
    assert_contains(last.text, "override \"list.0.n=[1\"");
    last.status = CROWD_OK;
    assert_false(assign(root, "name=caf\xe9"));
    assert_contains(last.text, "not UTF-8");
}

/* Few names, so that they are shared, taken and given up. */
TEST(in_a_long_list_a_name_means_the_first_item_that_has_it_by_then)
{
    enum { ITEMS = 80, NAMES_DRAWN = 30, ASSIGNMENTS = 60 };
    static char texts[ASSIGNMENTS][60];
    uint64_t seed = 1;
    for (int round = 0; round < 100; round++) {
        uint32_t names[ITEMS];
        char *end = drawn + sprintf(drawn, "{\"list\": [");
        for (uint32_t i = 0; i < ITEMS; i++) {
            names[i] = draw_below(&seed, NAMES_DRAWN);
            end += sprintf(end, "{\"name\": \"n%u\"},", names[i]);
        }
        sprintf(end, "]}");
        const char *assignments[ASSIGNMENTS];
        for (uint32_t i = 0; i < ASSIGNMENTS; i++) {
            uint32_t item = draw_below(&seed, ITEMS), name = draw_below(&seed, 2 * NAMES_DRAWN);
            char *at = texts[i];
            if (draw_below(&seed, 2)) {
                at += sprintf(at, "list.%u", item);
            } else {
                uint32_t sought = names[item];
                at += sprintf(at, "list.N%u", sought);
                for (item = 0; names[item] != sought;)
                    item++;
            }
            sprintf(at, draw_below(&seed, 2) ? ".name=n%u" : "={\"name\": \"n%u\"}", name);
            names[item] = name;
            assignments[i] = texts[i];
        }
        json *root = parse(drawn);
        assert_true(json_assign(&memory, root, assignments, ASSIGNMENTS, &last));
        uint32_t count = 0;
        JSON_EACH (item, json_get(root, "list"))
            assert_int_equal(strtoul(json_get(item, "name")->text + 1, NULL, 10), names[count++]);
        assert_int_equal(count, ITEMS);
        static const char *const absent[] = {"list.80=1", "list.-1=1", "list.5e-1=1", "list.x=1"};
        assert_false(assign(root, absent[round % 4]));
        assert_contains(last.text, "has no item");
    }
}

RUN_TESTS(CASE(in_a_long_list_a_name_means_the_first_item_that_has_it_by_then),
          CASE(marks_comments_line_ends_and_trailing_commas_are_allowed), CASE(escapes_become_utf8),
          CASE(each_fault_is_placed_by_line_and_character),
          CASE(depth_and_size_are_limited_as_stated), CASE(only_values_count_towards_their_limit),
          CASE(what_is_written_or_copied_reads_back_the_same),
          CASE(damaged_text_is_read_or_refused_and_never_overrun),
          CASE(merging_joins_objects_and_replaces_all_else),
          CASE(an_assignment_nests_no_deeper_than_can_be_read_back),
          CASE(an_assignment_finds_items_by_position_or_name_and_makes_what_is_missing))
