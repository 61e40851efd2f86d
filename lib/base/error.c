#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* How much the first `length` characters of a format print. */
static size_t printed_by(const char *format, size_t length, va_list arguments)
{
    char part[sizeof(error)];
    snprintf(part, sizeof part, "%.*s", (int)length, format);
    va_list copy;
    va_copy(copy, arguments);
    int printed = vsnprintf(NULL, 0, part, copy);
    va_end(copy);
    return printed < 0 ? SIZE_MAX : (size_t)printed;
}

/* The locale's mark, of one byte or several, follows the first digits. Returns the bytes saved. */
static size_t restore_point(char *number, size_t length)
{
    size_t start = strspn(number, "-0123456789"), end = start;
    if (start >= length || start == (size_t)(*number == '-') || number[start] == 'e')
        return 0;
    end += strcspn(number + start, "0123456789");
    if (end == start)
        return 0;
    number[start] = '.';
    memmove(number + start + 1, number + end, strlen(number + end) + 1);
    return end - start - 1;
}

void print_list(char *text, size_t size, const char *format, va_list arguments)
{
    va_list copy;
    va_copy(copy, arguments);
    vsnprintf(text, size, format, copy);
    va_end(copy);
    size_t saved = 0;
    for (const char *at = format; (at = strchr(at, '%')) != NULL && at[1];) {
        size_t before = (size_t)(at - format);
        at += 1 + strspn(at + 1, "0123456789.*");
        if (!*at || !strchr("efg", *at++))
            continue;
        size_t start = printed_by(format, before, arguments);
        if (start - saved < strlen(text))
            saved += restore_point(text + start - saved,
                                   printed_by(format, (size_t)(at - format), arguments) - start);
    }
}

void print_text(char *text, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_list(text, size, format, arguments);
    va_end(arguments);
}

void error_set(error *e, crowd_status status, const char *format, ...)
{
    if (failed(e))
        return;
    va_list arguments;
    va_start(arguments, format);
    e->status = status;
    print_list(e->text, sizeof e->text, format, arguments);
    va_end(arguments);
}

void error_prefix(error *e, const char *format, ...)
{
    error before = *e;
    va_list arguments;
    va_start(arguments, format);
    print_list(e->text, sizeof e->text, format, arguments);
    va_end(arguments);
    error_append(e, "%s", before.text);
}

void error_append(error *e, const char *format, ...)
{
    size_t used = strlen(e->text);
    va_list arguments;
    va_start(arguments, format);
    print_list(e->text + used, sizeof e->text - used, format, arguments);
    va_end(arguments);
}
