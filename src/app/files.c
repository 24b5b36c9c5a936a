#include "app/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "sim/memory.h"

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

static bool replace_resolved(const char *path, Span content)
{
    mode_t mode;
    if (!mode_for(path, &mode))
        return false;
    static const char pattern[] = ".ballbounce-XXXXXX";
    const char *slash = strrchr(path, '/');
    size_t folder = slash ? (size_t)(slash - path) + 1 : 0;
    char *temporary = memory_zeroed(folder + sizeof pattern, 1);
    memcpy(temporary, path, folder);
    memcpy(temporary + folder, pattern, sizeof pattern);

    int fd = mkstemp(temporary);
    bool replaced = fd >= 0 && write_and_close(fd, mode, content) && rename(temporary, path) == 0;
    int cause = errno;
    if (fd >= 0 && !replaced)
        unlink(temporary);
    free(temporary);
    errno = cause;
    return replaced;
}

bool files_replace(const char *path, Span content)
{
    char *resolved = realpath(path, NULL);
    bool replaced = replace_resolved(resolved ? resolved : path, content);
    int cause = errno;
    free(resolved);
    errno = cause;
    return replaced;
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
        mkdir(path, 0700); /* a failure shows when the file is opened */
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
