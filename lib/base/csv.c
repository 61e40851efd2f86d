#include "base/csv.h"

#include <string.h>

#define NO_BREAK_SPACE "\xc2\xa0"

void csv_blame(const csv *table)
{
    error_prefix(table->error, "%s:%u: ", table->source, table->line);
}

static bool ends_line(const char *at)
{
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

static bool ends_cell(const csv *t)
{
    return !*t->at || *t->at == t->separator || *t->at == '\r' || *t->at == '\n';
}

/* A byte-order mark counts too: joining files leaves some in the middle. */
static size_t blank_length(const char *text)
{
    if ((unsigned char)*text < 0x80)
        return *text == ' ' || *text == '\t' || *text == '\r' || *text == '\n';
    return strncmp(text, NO_BREAK_SPACE, 2) == 0 ? 2 : (size_t)(skip_byte_order_mark(text) - text);
}

static void skip_blanks(csv *t)
{
    while (!ends_cell(t) && blank_length(t->at))
        t->at += blank_length(t->at);
}

static char *trimmed(char *text)
{
    while (blank_length(text))
        text += blank_length(text);
    char *end = text;
    for (char *at = text; *at;) {
        size_t blank = blank_length(at);
        at += blank ? blank : 1;
        end = blank ? end : at;
    }
    *end = '\0';
    return text;
}

/* Copies a cell to `out`, and returns where the next may go; NULL if a quote is never closed. */
static char *read_cell(csv *t, char *out)
{
    skip_blanks(t);
    if (*t->at == '"') {
        for (t->at++; *t->at != '"' || *++t->at == '"'; t->at++) {
            if (!*t->at)
                return NULL;
            t->next_line += ends_line(t->at);
            *out++ = *t->at;
        }
    }
    while (!ends_cell(t))
        *out++ = *t->at++;
    *out = '\0';
    return out + 1;
}

/* Blank cells at the end are left out, so a blank row has none. */
static bool read_row(csv *t)
{
    char *out = t->row;
    t->line = t->next_line;
    t->cell_count = 0;
    for (uint32_t column = 0;; column++, t->at++) {
        if (column == CSV_MAX_COLUMNS)
            return csv_fail(t, "this row is wider than the limit of %d columns", CSV_MAX_COLUMNS);
        t->cells = arena_grow(t->memory, (void *)t->cells, column, &t->cell_room, sizeof *t->cells);
        if (!t->cells)
            return false;
        char *cell = out;
        out = read_cell(t, cell);
        if (!out)
            return csv_fail(t, "a quote opens in this row and is never closed");
        t->cells[column] = trimmed(cell);
        if (*t->cells[column])
            t->cell_count = column + 1;
        if (*t->at != t->separator)
            break;
    }
    t->at += *t->at == '\r';
    t->at += *t->at == '\n';
    t->next_line++;
    return true;
}

static bool read_filled_row(csv *t)
{
    while (*t->at && read_row(t))
        if (t->cell_count)
            return true;
    return false;
}

static bool is_heading(const char *cell, const char *heading)
{
    if (!starts_with_word(cell, heading))
        return false;
    const char *rest = cell + strlen(heading);
    rest += strspn(rest, " \r\n");
    return !*rest || *rest == '(' || *rest == '[';
}

static uint32_t column_of(const csv *t, uint32_t heading, uint32_t from)
{
    for (uint32_t column = from; column < t->cell_count; column++)
        if (is_heading(t->cells[column], t->headings.names[heading]))
            return column;
    return NOT_FOUND;
}

static bool find_headings(csv *t)
{
    for (uint32_t row = 0; row <= CSV_MAX_TITLE_ROWS && read_filled_row(t); row++) {
        uint32_t found = 0;
        for (uint32_t i = 0; i < t->headings.count; i++) {
            t->columns[i] = column_of(t, i, 0);
            found += csv_has(t, i);
        }
        if (csv_has(t, 0) && found > 1)
            return true;
    }
    return false;
}

static bool take_headings(csv *t)
{
    t->width = t->cell_count;
    for (uint32_t i = 0; i < t->headings.count; i++) {
        if (csv_has(t, i) && column_of(t, i, t->columns[i] + 1) != NOT_FOUND)
            return csv_fail(t, "two columns are headed \"%s\"; rename one", t->headings.names[i]);
        t->is_percent[i] = strchr(csv_text(t, i), '%') != NULL;
    }
    return true;
}

bool csv_open(csv *table, arena *scratch, const char *text, const char *source, name_list headings,
              const char *wanted, error *e)
{
    size_t size = strlen(text);
    if (size > CSV_MAX_BYTES)
        return fail(e, CROWD_ERROR_FORMAT, "%s is larger than the limit of 64 MiB", source);
    csv start = {.memory = scratch, .source = source, .at = text, .headings = headings};
    start.next_line = 1;
    start.row = ARENA_NEW(scratch, char, size + 1);
    start.columns = ARENA_NEW(scratch, uint32_t, headings.count);
    start.is_percent = ARENA_NEW(scratch, bool, headings.count);
    for (const char *separator = ",;\t|"; *separator && !failed(e); separator++) {
        error unheard = {0}; /* under the wrong separator, any text may seem malformed */
        *table = start;
        table->separator = *separator;
        table->error = &unheard;
        bool is_found = find_headings(table);
        table->error = e;
        if (is_found)
            return take_headings(table);
    }
    return fail(e, CROWD_ERROR_FORMAT,
                "%s: found no row of headings; %s. At most %d rows may come before it, and it may "
                "have at most %d columns",
                source, wanted, CSV_MAX_TITLE_ROWS, CSV_MAX_COLUMNS);
}

/* As where files have been joined. */
static bool repeats_headings(const csv *t)
{
    for (uint32_t i = 0; i < t->headings.count; i++)
        if (csv_has(t, i) && !is_heading(csv_text(t, i), t->headings.names[i]))
            return false;
    return true;
}

bool csv_next(csv *table)
{
    do {
        if (!read_filled_row(table))
            return false;
    } while (repeats_headings(table));
    if (table->cell_count <= table->width)
        return true;
    return csv_fail(table, "\"%.60s\" is in a column with no heading%s",
                    table->cells[table->cell_count - 1],
                    table->separator == ',' ? "; a cell with a comma in it needs quotes" : "");
}

const char *csv_text(const csv *table, uint32_t heading)
{
    uint32_t column = table->columns[heading];
    return column < table->cell_count ? table->cells[column] : "";
}

static bool read_number(const char *text, bool is_share, double *value)
{
    char plain[64];
    size_t length = strlen(text);
    if (length >= sizeof plain)
        return false;
    memcpy(plain, text, length + 1);
    char *comma = strchr(plain, ',');
    if (comma)
        *comma = '.';
    const char *rest = read_decimal(plain, value);
    if (!rest)
        return false;
    while (blank_length(rest))
        rest += blank_length(rest);
    if (!is_share || strcmp(rest, "%") != 0)
        return !*rest;
    *value /= 100;
    return true;
}

static bool is_all_digits(const char *text)
{
    return *text && !text[strspn(text, "0123456789")];
}

/* An unquoted decimal comma spills into the next column, and nothing else would notice if that is
 * one of the user's own. */
static bool may_have_spilt(const csv *t, uint32_t heading)
{
    uint32_t next = t->columns[heading] + 1;
    for (uint32_t i = 0; i < t->headings.count; i++)
        if (t->columns[i] == next)
            return false;
    return t->separator == ',' && next < t->cell_count && is_all_digits(t->cells[next]) &&
           strcmp(csv_text(t, heading), "0") == 0;
}

bool csv_number(csv *table, uint32_t heading, double low, double high, double *value)
{
    const char *text = csv_text(table, heading), *name = table->headings.names[heading];
    if (!*text)
        return csv_fail(table, "\"%s\" is empty; fill it in, or delete the row", name);
    if (may_have_spilt(table, heading))
        return csv_fail(table, "\"%s\" may be 0 or 0,%.9s; write it with a decimal point", name,
                        table->cells[table->columns[heading] + 1]);
    bool is_share = low == 0 && high == 1;
    double whole = is_share && table->is_percent[heading] && !strchr(text, '%') ? 100 : 1;
    if (!read_number(text, is_share, value) || *value < low || *value > high * whole)
        return csv_fail(table, "\"%s\" must be a number from %g to %g, not \"%.60s\"", name, low,
                        high * whole, text);
    *value /= whole;
    return true;
}
