#include "animblend/replay/output_file.h"

#include <fcntl.h>
#include <gio/gfiledescriptorbased.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <stdint.h>

#include "animblend/base/destination.h"
#include "animblend/base/error.h"

#define NS_PER_US 1000

struct AbOutputFile {
    char *path;
    const char *command;
    GFile *target; /* where the path's links lead */
    GOutputStream *stream;
    gboolean is_new; /* an empty file of ours holds the place */
    char *aside;     /* where the file that was there has gone; or NULL */
};

/* Nothing in a file tells a bake from a capture by `watch`, or from a table that someone has
 * edited since. So an output is stamped in the microseconds of its modification time, which any
 * later write undoes. Where times are coarser than that, earlier outputs are moved aside too. */
static long stamp_ns(const GStatBuf *status, const char *command) {
    g_autofree char *facts = g_strdup_printf("%s %jd %jd", command, (intmax_t)status->st_size,
                                             (intmax_t)status->st_mtim.tv_sec);
    return NS_PER_US * (1 + (long)(g_str_hash(facts) % (G_USEC_PER_SEC - 1)));
}

static void stamp(const char *path, const char *command) {
    GStatBuf status;
    if (g_stat(path, &status) == 0) {
        const struct timespec times[] = {status.st_atim,
                                         {status.st_mtim.tv_sec, stamp_ns(&status, command)}};
        utimensat(AT_FDCWD, path, times, 0);
    }
}

static GFile *follow(const char *path) {
    g_autofree char *target = ab_path_follow(path);
    return g_vfs_get_file_for_path(g_vfs_get_local(), target);
}

/* g_file_replace() writes under another name only if a file is there, so an empty one is made. */
static gboolean make_room(AbOutputFile *file, gboolean is_private, GError **error) {
    GStatBuf old;
    gboolean exists = g_stat(file->path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        return ab_fail(error, AB_ERROR_IO, "%s: not a regular file", file->path);
    }
    if (exists && (old.st_size == 0 || old.st_mtim.tv_nsec == stamp_ns(&old, file->command))) {
        return TRUE;
    }
    int mode = exists ? (int)(old.st_mode & AB_MODE_ORDINARY) | AB_MODE_PRIVATE : AB_MODE_ORDINARY;
    int descriptor =
        ab_file_claim(file->path, is_private ? AB_MODE_PRIVATE : mode, &file->aside, error);
    file->is_new = descriptor >= 0;
    return file->is_new && g_close(descriptor, error);
}

static gboolean name_error(const AbOutputFile *file, GError **error) {
    g_prefix_error(error, "%s: ", file->path);
    return FALSE;
}

AbOutputFile *ab_output_file_new(const char *path, const char *command, gboolean is_private,
                                 GError **error) {
    signal(SIGXFSZ, SIG_IGN); /* or a limit on file sizes would leave the draft behind */
    g_autoptr(AbOutputFile) file = g_new(AbOutputFile, 1);
    *file = (AbOutputFile){.path = g_strdup(path), .command = command};
    gboolean has_room = make_room(file, is_private, error);
    file->target = follow(path);
    if (has_room) {
        file->stream = (GOutputStream *)g_file_replace(file->target, NULL, FALSE, 0, NULL, error);
    }
    return file->stream ? g_steal_pointer(&file) : NULL;
}

void ab_output_file_free(AbOutputFile *file) {
    if (file->stream) {
        g_autoptr(GCancellable) discard = g_cancellable_new();
        g_cancellable_cancel(discard);
        g_output_stream_close(file->stream, discard, NULL);
        g_object_unref(file->stream);
    }
    if (file->aside) {
        g_rename(file->aside, g_file_peek_path(file->target));
    } else if (file->is_new) {
        g_file_delete(file->target, NULL, NULL);
    }
    g_object_unref(file->target);
    g_free(file->aside);
    g_free(file->path);
    g_free(file);
}

const char *ab_output_file_path(const AbOutputFile *file) {
    return file->path;
}

gboolean ab_output_file_write(AbOutputFile *file, const void *data, gsize size, GError **error) {
    return size == 0 || g_output_stream_write_all(file->stream, data, size, NULL, NULL, error) ||
           name_error(file, error);
}

int ab_output_file_descriptor(const AbOutputFile *file) {
    return g_file_descriptor_based_get_fd(G_FILE_DESCRIPTOR_BASED(file->stream));
}

gboolean ab_output_file_commit(AbOutputFile *file, GError **error) {
    if (!g_output_stream_close(file->stream, NULL, error)) {
        return name_error(file, error);
    }
    stamp(file->path, file->command);
    if (file->aside) {
        g_printerr("animblend: %s was already there, and is now %s\n", file->path, file->aside);
    }
    g_clear_pointer(&file->aside, g_free);
    file->is_new = FALSE;
    return TRUE;
}

gboolean ab_output_file_refuse_input(const char *path, GError **error) {
    return ab_fail(error, AB_ERROR_USAGE, "%s: the output would replace this input", path);
}
