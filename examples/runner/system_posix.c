#include "system.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { MAX_DRAFTS = 8, MAX_LINKS = 40, PATH_BYTES = 4096 };

typedef struct draft {
    volatile sig_atomic_t exists;
    char path[PATH_BYTES], destination[PATH_BYTES];
} draft;

/* Static, because a signal handler reads them. */
static draft drafts[MAX_DRAFTS];
static size_t draft_count;

void prepare_streams(void)
{
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size then fails the write, as a full disk does */
}

double wall_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

static bool leads_to(const char *path, const struct stat *file)
{
    struct stat found;
    return stat(path, &found) == 0 && found.st_dev == file->st_dev && found.st_ino == file->st_ino;
}

bool is_same_file(const char *a, const char *b)
{
    struct stat file;
    return stat(a, &file) == 0 && leads_to(b, &file);
}

bool is_file_of(const char *path, FILE *stream)
{
    struct stat file;
    return fstat(fileno(stream), &file) == 0 && leads_to(path, &file);
}

bool is_stream(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 &&
           (!S_ISREG(file.st_mode) || strstr(path, "/dev/fd/") == path ||
            strstr(path, "/proc/self/fd/") == path || is_file_of(path, stderr));
}

static size_t folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

/* The first `length` bytes of `start`, then `rest`. */
static bool join(char joined[PATH_BYTES], const char *start, size_t length, const char *rest)
{
    if (length + strlen(rest) >= PATH_BYTES) {
        errno = ENAMETOOLONG;
        return false;
    }
    memmove(joined, start, length);
    memcpy(joined + length, rest, strlen(rest) + 1);
    return true;
}

/* Unlike realpath, this also follows a link to a file that is yet to be made. */
static bool follow_links(char path[PATH_BYTES])
{
    for (int i = 0; i < MAX_LINKS; i++) {
        char target[PATH_BYTES] = "";
        if (readlink(path, target, sizeof target - 1) < 0)
            return errno == EINVAL || errno == ENOENT;
        if (!join(path, path, target[0] == '/' ? 0 : folder_length(path), target))
            return false;
    }
    errno = ELOOP;
    return false;
}

char *final_path(const char *path)
{
    char file[PATH_BYTES], folder[PATH_BYTES], whole[PATH_BYTES];
    if (!join(file, "", 0, path) || !follow_links(file) ||
        !join(folder, file, folder_length(file), ".") || !realpath(folder, whole) ||
        !join(whole, whole, strlen(whole), "/") ||
        !join(whole, whole, strlen(whole), file + folder_length(file)))
        return NULL;
    return strdup(whole);
}

static void remove_drafts(void)
{
    for (size_t i = 0; i < MAX_DRAFTS; i++)
        if (drafts[i].exists)
            unlink(drafts[i].path);
}

/* Dying of the signal itself lets a shell's loop stop too. */
static void end_by_signal(int number)
{
    remove_drafts();
    signal(number, SIG_DFL);
    raise(number);
}

static void remove_drafts_at_end(void)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        struct sigaction action;
        if (sigaction(endings[i], NULL, &action) != 0 || action.sa_handler == SIG_IGN)
            continue; /* as under nohup */
        action.sa_handler = end_by_signal;
        sigaction(endings[i], &action, NULL);
    }
    atexit(remove_drafts);
}

static mode_t permissions_for(const char *path)
{
    struct stat old;
    mode_t mask = umask(0);
    umask(mask);
    return stat(path, &old) == 0 ? old.st_mode & 0777 : 0666 & ~mask;
}

FILE *draft_open(const char *path)
{
    if (draft_count == MAX_DRAFTS) {
        errno = EMFILE;
        return NULL;
    }
    if (draft_count == 0)
        remove_drafts_at_end();
    draft *d = &drafts[draft_count++];
    /* Renaming would replace even a file that its owner has made read-only. */
    if ((access(path, W_OK) != 0 && errno != ENOENT) || !join(d->destination, "", 0, path) ||
        !join(d->path, path, folder_length(path), ".crowdsim-XXXXXX"))
        return NULL;
    d->exists = true; /* first, so that no signal finds the file made but not listed */
    int descriptor = mkstemp(d->path);
    d->exists = descriptor >= 0;
    if (descriptor < 0)
        return NULL;
    (void)fchmod(descriptor, permissions_for(path)); /* some file systems have no permissions */
    return fdopen(descriptor, "wb");
}

bool draft_flush(FILE *file)
{
    return fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL);
}

bool draft_publish(const char *path)
{
    for (draft *d = drafts; d < drafts + draft_count; d++) {
        if (d->exists && strcmp(d->destination, path) == 0) {
            d->exists = rename(d->path, path) != 0;
            return !d->exists;
        }
    }
    errno = ENOENT;
    return false;
}
