#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"

enum { MOST_LINKS = 40 };

bool files_exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

/* The permissions for the new file. False if what is there is not ours to replace. */
static bool mode_for(const char *path, mode_t *mode)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        *mode = 0666 & ~mask;
        return errno == ENOENT;
    }
    *mode = status.st_mode & 0777;
    if (S_ISREG(status.st_mode))
        return access(path, W_OK) == 0;
    errno = S_ISDIR(status.st_mode) ? EISDIR : EPERM;
    return false;
}

static bool write_and_close(int fd, mode_t mode, Span content)
{
    FILE *file = memory_checked(fdopen(fd, "w"));
    fchmod(fd, mode); /* some file systems have no permissions */
    bool written = fwrite(content.start, 1, content.length, file) == content.length &&
                   fflush(file) == 0 && fsync(fd) == 0;
    return fclose(file) == 0 && written;
}

/* The length of the part of a path that names its folder, with the last slash. */
static size_t folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

/* A new name outlives a power cut only once its folder is on the disk too. Not every folder can be
 * opened or synced, and the file is in place by now, so a failure is no error. */
static void sync_folder(const char *folder)
{
    int fd = open(*folder ? folder : ".", O_RDONLY);
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
}

static bool replace_resolved(const char *path, Span content)
{
    mode_t mode;
    if (!mode_for(path, &mode))
        return false;
    char temporary[2 * PATH_MAX];
    size_t folder = folder_length(path);
    snprintf(temporary, sizeof temporary, "%.*s.ballbounce-XXXXXX", (int)folder, path);

    int fd = mkstemp(temporary);
    bool replaced = fd >= 0 && write_and_close(fd, mode, content) && rename(temporary, path) == 0;
    int cause = errno;
    if (fd >= 0 && !replaced)
        unlink(temporary);
    temporary[folder] = '\0';
    if (replaced)
        sync_folder(temporary);
    errno = cause;
    return replaced;
}

bool files_are_one(const char *path, const char *other)
{
    struct stat a, b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

/* realpath would refuse a link whose target does not exist yet, so links are followed here. */
bool files_replace(const char *path, Span content)
{
    char resolved[2 * PATH_MAX], target[PATH_MAX];
    snprintf(resolved, sizeof resolved, "%s", path);
    for (int links = 0; links < MOST_LINKS && strlen(resolved) < PATH_MAX; links++) {
        ssize_t length = readlink(resolved, target, sizeof target - 1);
        if (length < 0)
            return replace_resolved(resolved, content);
        target[length] = '\0';
        memcpy(resolved + (target[0] == '/' ? 0 : folder_length(resolved)), target,
               (size_t)length + 1);
    }
    errno = ELOOP;
    return false;
}

bool files_claim_state_file(char path[FILE_NAME_SIZE])
{
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    bool given = state && state[0] == '/';
    errno = ENOENT;
    if (!given && !(home && *home))
        return false;
    enum { NAME_ROOM = 64 };
    int length = snprintf(path, FILE_NAME_SIZE, "%s%s/ballbounce/", given ? state : home,
                          given ? "" : "/.local/state");
    errno = ENAMETOOLONG;
    if (length > FILE_NAME_SIZE - NAME_ROOM)
        return false;

    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (!files_exists(path) && mkdir(path, 0700) != 0 && errno != EEXIST)
            return false;
        *slash = '/';
    }

    char day[16];
    strftime(day, sizeof day, "%Y-%m-%d", localtime(&(time_t){time(NULL)}));
    for (int number = 1;; number++) {
        snprintf(path + length, NAME_ROOM, "drawing-%s-%d.scene", day, number);
        int fd = open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
        if (fd >= 0)
            return close(fd) == 0;
        if (errno != EEXIST)
            return false;
    }
}
