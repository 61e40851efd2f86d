/* A status with its explanation. The first failure stands, so readers can go on and check once. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <crowdsim/base.h>
#include <stdarg.h>
#include <stdbool.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define PRINTF_LIKE(format_at)
#endif

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

typedef struct error {
    crowd_status status;
    char text[640];
} error;

static inline bool failed(const error *e)
{
    return e->status != CROWD_OK;
}

/* As snprintf and vsnprintf, but with a decimal point whatever the host's locale. */
void print_text(char *text, size_t size, const char *format, ...) PRINTF_LIKE(3);
void print_list(char *text, size_t size, const char *format, va_list arguments);

void error_set(error *e, crowd_status status, const char *format, ...) PRINTF_LIKE(3);

/* Records the failure and is false, so that a check reads `return fail(...)`. */
#define fail(...) (error_set(__VA_ARGS__), false)

/* Put words before or after the text of a failure already recorded. */
void error_prefix(error *e, const char *format, ...) PRINTF_LIKE(2);
void error_append(error *e, const char *format, ...) PRINTF_LIKE(2);

#endif
