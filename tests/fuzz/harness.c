#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): for fmemopen */

#include "fuzz/harness.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool is_trying;
static unsigned long long accepted;
static const char *file_bytes;
static size_t file_size;

/* The linker sends every call of fopen here (glibc's headers rename it), libFuzzer's own too, which
 * saves a failing input while that is still being tried. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
FILE *__real_fopen64(const char *path, const char *mode);

FILE *__wrap_fopen64(const char *path, const char *mode)
{
    if (!is_trying || mode[0] == 'w')
        return __real_fopen64(path, mode);
    errno = ENOENT;
    return file_size ? fmemopen((void *)file_bytes, file_size, "r") : NULL;
}
/* NOLINTEND(bugprone-reserved-identifier) */

void serve_as_every_file(const char *bytes, size_t size)
{
    file_bytes = bytes;
    file_size = size;
}

char *take_text(char **input, size_t *size)
{
    char *text = *input;
    size_t taken = strlen(text) + (strlen(text) < *size);
    *input += taken;
    *size -= taken;
    return text;
}

void assert_explained(crowd_status status, const char *reason)
{
    assert_in_range(status, CROWD_ERROR_ARGUMENT, CROWD_ERROR_UNSUPPORTED);
    assert_int_not_equal(status, CROWD_ERROR_BUSY);
    assert_true(reason[0]);
}

void assert_unchanged(crowd_world *world, saved before)
{
    saved now = save(world);
    if (now.size != before.size || memcmp(now.bytes, before.bytes, now.size) != 0)
        fail_msg("the world has changed; the latest error is: %s", crowd_error(world));
    free(now.bytes);
}

/* A target that refuses everything has tested next to nothing, so the script looks at this. */
__attribute__((destructor)) static void report(void)
{
    fprintf(stderr, "Accepted %llu\n", accepted);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *input = memcpy(calloc(size + 1, 1), data, size);
    is_trying = true;
    accepted += try_input(input, size);
    is_trying = false;
    file_size = 0;
    free(input);
    return 0;
}
