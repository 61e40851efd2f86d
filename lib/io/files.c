/* Reading a text file as editors save it. */
#include "io/shapes.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

/* Paths are UTF-8 everywhere, but Windows' fopen would take them to be in the local code page. */
static FILE *open_to_read(const char *path)
{
#ifdef _WIN32
    wchar_t wide[4096];
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, (int)COUNT_OF(wide)))
        return _wfopen(wide, L"rb");
#endif
    return fopen(path, "rb");
}

/* 0 for a pipe or a device, which has none. Leaves the file at its start. */
static size_t size_of(FILE *file)
{
    if (fseek(file, 0, SEEK_END) != 0)
        return 0;
    long size = ftell(file);
    return fseek(file, 0, SEEK_SET) == 0 && size > 0 && size <= JSON_MAX_BYTES ? (size_t)size : 0;
}

/* Grows as it reads, since the size may be unknown or wrong. */
static char *read_all(arena *memory, FILE *file, const char *path, size_t *size, error *e)
{
    char *text = NULL;
    *size = 0;
    for (size_t room = size_of(file) + 256;; room *= 8) {
        room = room > JSON_MAX_BYTES / 2 ? JSON_MAX_BYTES + 1 : room;
        char *larger = ARENA_NEW(memory, char, room + 2);
        if (!larger)
            return NULL;
        text = text ? memcpy(larger, text, *size) : larger;
        *size += fread(text + *size, 1, room - *size, file);
        if (ferror(file))
            error_set(e, CROWD_ERROR_FILE, "cannot read %s: %s", path, strerror(errno));
        else if (*size > JSON_MAX_BYTES)
            error_set(e, CROWD_ERROR_FORMAT, "%s is larger than the limit of 64 MiB", path);
        if (failed(e) || *size < room)
            return failed(e) ? NULL : text;
    }
}

/* As Windows tools write it, with a byte-order mark. */
static char *from_utf16(arena *memory, const unsigned char *bytes, size_t *size)
{
    size_t high = bytes[0] == 0xff, length = 0;
    char *text = ARENA_NEW(memory, char, *size / 2 * 3 + 1);
    for (size_t at = 2; text && at + 1 < *size; at += 2) {
        uint32_t code = (uint32_t)bytes[at + high] << 8 | bytes[at + !high];
        if (code >> 10 == 0x36 && at + 3 < *size) {
            at += 2;
            code = 0x10000 + ((code & 0x3ff) << 10) +
                   ((bytes[at + high] & 3U) << 8 | bytes[at + !high]);
        }
        length += utf8_encode(code, text + length);
    }
    *size = length;
    return text;
}

char *read_text_file(arena *memory, const char *path, error *e)
{
    FILE *file = open_to_read(path);
    if (!file) {
        error_set(e, CROWD_ERROR_FILE, "cannot open %s: %s", path, strerror(errno));
        return NULL;
    }
    size_t size;
    char *text = read_all(memory, file, path, &size, e);
    fclose(file);
    if (text && (memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0))
        text = from_utf16(memory, (const unsigned char *)text, &size);
    if (text && size >= 4 && memcmp(text, "PK\3\4", 4) == 0)
        error_set(e, CROWD_ERROR_FORMAT,
                  "%s is a workbook or a zip archive, not text; unpack it, or save it as CSV",
                  path);
    else if (text && strlen(text) != size)
        error_set(e, CROWD_ERROR_FORMAT,
                  "%s is not text: it has a zero byte; save it with the encoding UTF-8", path);
    return failed(e) ? NULL : text;
}
