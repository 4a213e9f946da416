#include "animblend/platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

gboolean ab_file_examine(const char *path, AbFileFacts *facts) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return FALSE;
    }
    *facts = (AbFileFacts){.is_regular = S_ISREG(status.st_mode),
                           .size = status.st_size,
                           .device = status.st_dev,
                           .number = status.st_ino,
                           .modified_s = status.st_mtim.tv_sec,
                           .modified_ns = (int)status.st_mtim.tv_nsec};
    return TRUE;
}

void ab_file_set_modified(const char *path, gint64 seconds, int nanoseconds) {
    const struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, {seconds, nanoseconds}};
    utimensat(AT_FDCWD, path, times, 0);
}

int ab_file_open_to_write(const char *path, int mode) {
    return open(path, O_WRONLY | O_CREAT | O_CLOEXEC, mode);
}

static gboolean try_lock(int descriptor, int kind) {
    return flock(descriptor, kind | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

gboolean ab_file_lock(int descriptor) {
    return try_lock(descriptor, LOCK_EX);
}

gboolean ab_file_is_locked(const char *path) {
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return FALSE;
    }
    gboolean is_locked = !try_lock(descriptor, LOCK_SH);
    close(descriptor);
    return is_locked;
}

char *ab_path_resolve(const char *path) {
    return realpath(path, NULL);
}

/* Here only a look at the file can tell. */
gboolean ab_path_is_special(G_GNUC_UNUSED const char *path) {
    return FALSE;
}
