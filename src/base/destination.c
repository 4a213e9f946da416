#include "animblend/base/destination.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "animblend/base/error.h"
#include "animblend/platform/files.h"

gboolean ab_path_is_same_file(const char *a, const char *b) {
    AbFileFacts first;
    AbFileFacts second;
    return a && b && ab_file_examine(a, &first) && ab_file_examine(b, &second) &&
           first.device == second.device && first.number == second.number;
}

gboolean ab_paths_have_file(const GPtrArray *paths, const char *path) {
    return g_ptr_array_find_with_equal_func((GPtrArray *)paths, path,
                                            (GEqualFunc)ab_path_is_same_file, NULL);
}

gboolean ab_file_is_private(const char *path) {
    int mode = ab_file_mode(path);
    return mode >= 0 && !(mode & AB_MODE_OTHERS_READ);
}

char *ab_path_follow(const char *path) {
    char *target = ab_path_resolve(path);
    return target ? target : g_strdup(path);
}

static gboolean is_taken(const char *path) {
    return g_file_test(path, G_FILE_TEST_EXISTS) || g_file_test(path, G_FILE_TEST_IS_SYMLINK);
}

static gboolean refuse_claimed(const char *path, GError **error) {
    return ab_fail(error, AB_ERROR_IO, "%s: another animblend is writing it; choose another name",
                   path);
}

static gboolean set_aside(const char *path, char **aside, GError **error) {
    AbFileFacts facts;
    if (!ab_file_examine(path, &facts) || !facts.is_regular || facts.size == 0) {
        return TRUE;
    }
    if (ab_file_is_locked(path)) {
        return refuse_claimed(path, error);
    }
    g_autofree char *target = ab_path_follow(path);
    g_autofree char *other = NULL;
    for (int number = 1; !other || is_taken(other); number++) {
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
    int descriptor = ab_file_open_to_write(path, mode);
    if (descriptor < 0) {
        ab_error_set(error, AB_ERROR_IO, "%s: %s", path, g_strerror(errno));
        if (*aside && g_rename(*aside, target) == 0) {
            g_clear_pointer(aside, g_free);
        }
    } else if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && !ab_file_lock(descriptor)) {
        refuse_claimed(path, error);
        g_close(descriptor, NULL);
        return -1;
    }
    return descriptor;
}
