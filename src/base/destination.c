#include "animblend/base/destination.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/file.h>

#include "animblend/base/error.h"

gboolean ab_path_is_same_file(const char *a, const char *b) {
    GStatBuf first;
    GStatBuf second;
    return a && b && g_stat(a, &first) == 0 && g_stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

gboolean ab_paths_have_file(const GPtrArray *paths, const char *path) {
    return g_ptr_array_find_with_equal_func((GPtrArray *)paths, path,
                                            (GEqualFunc)ab_path_is_same_file, NULL);
}

gboolean ab_file_is_private(const char *path) {
    GStatBuf status;
    return g_stat(path, &status) == 0 && !(status.st_mode & S_IROTH);
}

char *ab_path_follow(const char *path) {
    char *target = realpath(path, NULL);
    return target ? target : g_strdup(path);
}

static gboolean is_locked(int descriptor, int kind) {
    return flock(descriptor, kind | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

gboolean ab_file_is_claimed(const char *path) {
    int descriptor = g_open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC, 0);
    if (descriptor < 0) {
        return FALSE;
    }
    gboolean claimed = is_locked(descriptor, LOCK_SH);
    g_close(descriptor, NULL);
    return claimed;
}

static gboolean refuse_claimed(const char *path, GError **error) {
    return ab_fail(error, AB_ERROR_IO, "%s: another animblend is writing it; choose another name",
                   path);
}

static gboolean set_aside(const char *path, char **aside, GError **error) {
    GStatBuf status;
    if (g_stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0) {
        return TRUE;
    }
    if (ab_file_is_claimed(path)) {
        return refuse_claimed(path, error);
    }
    g_autofree char *target = ab_path_follow(path);
    g_autofree char *other = NULL;
    for (int number = 1; !other || g_lstat(other, &status) == 0; number++) {
        g_free(other);
        other = g_strdup_printf("%s.%d", target, number);
    }
    if (g_rename(target, other) != 0) {
        return ab_fail(error, AB_ERROR_IO, "%s exists, and cannot be moved to %s: %s", path, other,
                       g_strerror(errno));
    }
    *aside = g_steal_pointer(&other);
    return TRUE;
}

int ab_file_claim(const char *path, int mode, char **aside, GError **error) {
    g_assert(*aside == NULL);
    g_autofree char *target = ab_path_follow(path);
    if (!set_aside(path, aside, error)) {
        return -1;
    }
    int descriptor = g_open(path, O_WRONLY | O_CREAT | O_CLOEXEC, mode);
    if (descriptor < 0) {
        ab_error_set(error, AB_ERROR_IO, "%s: %s", path, g_strerror(errno));
        if (*aside && g_rename(*aside, target) == 0) {
            g_clear_pointer(aside, g_free);
        }
    } else if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && is_locked(descriptor, LOCK_EX)) {
        refuse_claimed(path, error);
        g_close(descriptor, NULL);
        return -1;
    }
    return descriptor;
}
