/* Reading users' ratings, or the questionnaire answers that they come from. */
#include "base/csv.h"
#include "packs/casting/casting.h"
#include "world/names.h"

#include <stdio.h>
#include <string.h>

enum {
    ACT,
    RATING,
    UPSET,
    DISTRESSED,
    ALERT,
    NERVOUS,
    PARTICIPANT,
    GESTURE,
    LOOKS,
    PROXIMITY,
    SOURCE
};

static const char *const headings[] = {"act",   "rating",    "upset",       "distressed",
                                       "alert", "nervous",   "participant", "gesture",
                                       "looks", "proximity", "source"};

#define WANTED                                                                                     \
    "the columns must be act and rating, or else participant, act, upset, distressed, alert and "  \
    "nervous"

enum { LEAST_ANSWER = 1, MOST_ANSWER = 100, LONGEST_SHORT_SCALE = 10, MAX_NAME_BYTES = 200 };

typedef struct tally {
    crowd_act act;
    uint32_t line; /* where it first stands */
    uint32_t answers;
    double sum; /* of those */
} tally;

typedef struct reader {
    csv csv;
    arena *memory, scratch;
    name_table names; /* in step with the tallies */
    tally *tallies;
    uint32_t room;
    double highest_answer;
    name_table answered;    /* pairs of act and participant */
    name_table outlines[2]; /* of names whose accents are joined to their letters, and apart */
} reader;

static bool check_columns(csv *t)
{
    uint32_t missing = NOT_FOUND, questions = 0;
    for (uint32_t i = UPSET; i <= NERVOUS; i++) {
        questions += csv_has(t, i);
        missing = csv_has(t, i) ? missing : i;
    }
    if (!csv_has(t, RATING) && missing != NOT_FOUND)
        return csv_fail(t, "no column is headed \"%s\"; " WANTED,
                        headings[questions ? missing : RATING]);
    return !csv_has(t, RATING) || missing != NOT_FOUND ||
           csv_fail(t, "there are both ratings and answers; remove or rename one of the two");
}

static bool check_name(csv *t, const char *name)
{
    if (!*name)
        return csv_fail(t, "\"act\" is empty; every row must name its act");
    if (strlen(name) > MAX_NAME_BYTES)
        return csv_fail(t, "the act's name is longer than the limit of %d bytes", MAX_NAME_BYTES);
    for (const char *at = name; *at; at += utf8_length(at)) {
        if (!utf8_length(at))
            return csv_fail(t, "the act's name is not UTF-8; save the file as CSV UTF-8");
        if ((unsigned char)*at < ' ' || *at == '\x7f')
            return csv_fail(t, "the act's name has a line break or another control character in "
                               "it; is a quote missing?");
    }
    name_list summaries =
        NAMES("total", "totals", "grand total", "sum", "average", "mean", "overall", "gesamt",
              "gesamtergebnis", "summe", "mittelwert", "total général", "moyenne", "total general",
              "promedio", "totale", "totale complessivo", "total geral", "eindtotaal");
    return name_find(summaries, name) == NOT_FOUND ||
           csv_fail(t, "\"%s\" looks like a summary, not an act; delete the row", name);
}

/* An empty cell leaves the part as it is, and a filled one must agree if it `is_settled`. */
static bool read_part(csv *t, uint32_t heading, bool is_settled, uint32_t *part)
{
    const char *word = csv_text(t, heading);
    if (!*word)
        return true;
    name_list words = heading == LOOKS     ? NAMES("no", "yes", "false", "true", "0", "1")
                      : heading == GESTURE ? fixed_names(CROWD_NAMES_GESTURE)
                                           : fixed_names(CROWD_NAMES_PROXIMITY);
    uint32_t value = name_find(words, word);
    if (value == NOT_FOUND) {
        name_unknown(t->error, CROWD_ERROR_FORMAT,
                     heading == LOOKS ? "value of looks" : headings[heading], word, words);
        csv_blame(t);
        return false;
    }
    value = heading == LOOKS ? value % 2 : value;
    if (is_settled && value != *part)
        return csv_fail(t, "\"%s\" is \"%s\" for the act \"%s\", not \"%s\"; use another name",
                        headings[heading], words.names[*part], csv_text(t, ACT), word);
    *part = value;
    return true;
}

/* Unicode can store an accented letter as one character or as two, as macOS does, and one act would
 * then be counted as two that look alike. An outline has a ? for each letter beyond ASCII. */
static bool check_accents(reader *r, const char *name)
{
    char outline[MAX_NAME_BYTES + 1] = "";
    size_t length = 0;
    bool is_apart = false, is_plain = true;
    for (const char *at = name; *at; at += utf8_length(at)) {
        bool is_accent = length && (*at == '\xcc' || (*at == '\xcd' && (uint8_t)at[1] < 0xb0));
        length -= is_accent;
        outline[length++] = (char)(utf8_length(at) > 1 ? '?' : *at);
        is_apart |= is_accent;
        is_plain &= utf8_length(at) == 1;
    }
    if (is_plain)
        return true;
    if (name_number(&r->outlines[!is_apart], outline) != NOT_FOUND)
        return csv_fail(&r->csv,
                        "\"%s\" looks like an earlier act, but its accents are stored in another "
                        "way; type both names again",
                        name);
    return name_intern(&r->outlines[is_apart], &r->scratch, outline) != NOT_FOUND;
}

static tally *add_tally(reader *r, crowd_act act)
{
    if (r->names.count == CROWD_MAX_RATED_ACTS) {
        (void)csv_fail(&r->csv, "there are more acts than the limit of %d", CROWD_MAX_RATED_ACTS);
        return NULL;
    }
    if (!check_accents(r, act.name))
        return NULL;
    if (act.number == CROWD_OWN_ACT)
        act.name = arena_text(r->memory, act.name, strlen(act.name));
    r->tallies = arena_grow(&r->scratch, r->tallies, r->names.count, &r->room, sizeof(tally));
    uint32_t row =
        act.name && r->tallies ? name_intern(&r->names, &r->scratch, act.name) : NOT_FOUND;
    if (row == NOT_FOUND)
        return NULL;
    r->tallies[row] = (tally){act, r->csv.line};
    return &r->tallies[row];
}

static bool is_letter(char c)
{
    return (c | ' ') >= 'a' && (c | ' ') <= 'z';
}

/* Left to the defaults, an own act named "yell" would only stand there. */
static bool names_a_gesture(const char *name)
{
    static const char *const words[] = {"yell", "point", "sidestep", "walk"};
    for (const char *at = name; *at; at++)
        for (uint32_t i = 0; i < COUNT_OF(words) && (at == name || !is_letter(at[-1])); i++)
            if (starts_with_word(at, words[i]) && !is_letter(at[strlen(words[i])]))
                return true;
    return false;
}

/* The tally of this row's act, new or not. */
static tally *read_act(reader *r)
{
    csv *t = &r->csv;
    const char *name = csv_text(t, ACT);
    if (!check_name(t, name))
        return NULL;
    bool is_misspelt;
    uint32_t number = builtin_act_like(name, &is_misspelt);
    crowd_act act = {.size = sizeof act,
                     .number = CROWD_OWN_ACT,
                     .proximity = CROWD_PROXIMITY_SOCIAL,
                     .name = name};
    if (number != NOT_FOUND && !is_misspelt)
        act = builtin_act(number);
    uint32_t row = name_number(&r->names, act.name);
    if (row == NOT_FOUND && is_misspelt && !*csv_text(t, GESTURE)) {
        (void)csv_fail(t,
                       "did you mean \"%s\"? If \"%s\" is an act of your own, fill in a column "
                       "headed \"gesture\" for it",
                       act_names().names[number], name);
        return NULL;
    }
    if (row == NOT_FOUND && number == NOT_FOUND && !*csv_text(t, GESTURE) &&
        names_a_gesture(name)) {
        (void)csv_fail(
            t,
            "\"%s\" is no built-in act, such as yell_social or yell_looking_social. If it "
            "is your own, fill in a column headed \"gesture\" for it",
            name);
        return NULL;
    }
    tally *found = row == NOT_FOUND ? add_tally(r, act) : &r->tallies[row];
    if (found && row != NOT_FOUND && csv_has(t, RATING)) {
        (void)csv_fail(t, "\"%s\" is rated twice; the first is on line %u", name, found->line);
        return NULL;
    }
    bool is_settled = act.number != CROWD_OWN_ACT || row != NOT_FOUND;
    bool is_read = found && read_part(t, GESTURE, is_settled, &found->act.gesture) &&
                   read_part(t, LOOKS, is_settled, &found->act.looks) &&
                   read_part(t, PROXIMITY, is_settled, &found->act.proximity);
    return is_read ? found : NULL;
}

/* A row pasted twice would weigh double. */
static bool check_first_answer(reader *r, const tally *act)
{
    const char *participant = csv_text(&r->csv, PARTICIPANT);
    if (!*participant)
        return true;
    size_t size = strlen(participant) + sizeof "4294967295 ";
    char *pair = ARENA_NEW(&r->scratch, char, size);
    if (!pair)
        return false;
    snprintf(pair, size, "%u %s", act->line, participant);
    if (name_number(&r->answered, pair) != NOT_FOUND)
        return csv_fail(&r->csv, "participant \"%.60s\" has already answered for \"%s\"",
                        participant, act->act.name);
    return name_intern(&r->answered, &r->scratch, pair) != NOT_FOUND;
}

static bool read_answers(reader *r, tally *act)
{
    for (uint32_t i = UPSET; i <= NERVOUS; i++) {
        double answer;
        if (!csv_number(&r->csv, i, LEAST_ANSWER, MOST_ANSWER, &answer))
            return false;
        r->highest_answer = answer > r->highest_answer ? answer : r->highest_answer;
        act->sum += answer;
        act->answers++;
    }
    act->act.rating = (act->sum / act->answers - LEAST_ANSWER) / (MOST_ANSWER - LEAST_ANSWER);
    return check_first_answer(r, act);
}

static bool read_rating(csv *t, crowd_act *act)
{
    act->is_model_labelled = starts_with_word(csv_text(t, SOURCE), "model-labelled");
    if (!csv_number(t, RATING, 0, 1, &act->rating))
        return false;
    act->rating = fabs(act->rating); /* "-0" */
    return true;
}

static bool read_table(reader *r, rating_table *table)
{
    csv *t = &r->csv;
    while (csv_next(t)) {
        tally *act = read_act(r);
        if (!act || !(csv_has(t, RATING) ? read_rating(t, &act->act) : read_answers(r, act)))
            return false;
    }
    if (failed(t->error) || !r->tallies)
        return fail(t->error, CROWD_ERROR_FORMAT, "%s has no acts below its headings", t->source);
    if (!csv_has(t, RATING) && r->names.count > 1 && r->highest_answer <= LONGEST_SHORT_SCALE)
        return fail(t->error, CROWD_ERROR_FORMAT,
                    "%s has no answer above %g, but the scale is from 1 to 100; convert them to it",
                    t->source, r->highest_answer);
    crowd_act *acts = ARENA_NEW(r->memory, crowd_act, r->names.count);
    if (!acts)
        return false;
    for (uint32_t i = 0; i < r->names.count; i++)
        acts[i] = r->tallies[i].act;
    *table = (rating_table){acts, r->names.count};
    return true;
}

bool ratings_read(rating_table *table, arena *memory, const char *text, const char *source,
                  error *e)
{
    reader r = {.memory = memory, .scratch = arena_make(memory->allocator)};
    bool is_read = csv_open(&r.csv, &r.scratch, text, source, NAME_LIST(headings), WANTED, e) &&
                   check_columns(&r.csv) && read_table(&r, table);
    arena_release(&r.scratch);
    return is_read;
}
