#include "animblend/replay/output_file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "animblend/base/destination.h"
#include "animblend/base/error.h"
#include "animblend/platform/files.h"
#include "animblend/platform/replacement.h"

#define NS_PER_US 1000
#define LONGEST_WRITE (1 << 30)

struct AbOutputFile {
    char *path;
    const char *command;
    gboolean is_private;
    gboolean was_public; /* it replaces an output that was not made from anything private */
    char *target;        /* where the path's links lead */
    AbReplacement *draft;
    gboolean is_new; /* an empty file of ours holds the place */
    char *aside;     /* where the file that was there has gone; or NULL */
};

/* Nothing in a file tells a bake from a capture by `watch`, or from a table that someone has
 * edited since. So an output is stamped in the microseconds of its modification time, which any
 * later write undoes. Where times are coarser than that, earlier outputs are moved aside too. */
static int stamp_ns(const AbFileFacts *facts, const char *command, gboolean is_private) {
    g_autofree char *text = g_strdup_printf("%s %d %" G_GUINT64_FORMAT " %" G_GINT64_FORMAT,
                                            command, !!is_private, facts->size, facts->modified_s);
    return NS_PER_US * (1 + (int)(g_str_hash(text) % (G_USEC_PER_SEC - 1)));
}

static void stamp(const AbOutputFile *file) {
    AbFileFacts facts;
    if (ab_file_examine(file->path, &facts)) {
        ab_file_set_modified(file->path, facts.modified_s,
                             stamp_ns(&facts, file->command, file->is_private));
    }
}

/* Only a file that is there can be replaced, so an empty one is made. */
static gboolean make_room(AbOutputFile *file, GError **error) {
    AbFileFacts old;
    gboolean exists = ab_file_examine(file->path, &old);
    if (exists && !old.is_regular) {
        return ab_fail(error, AB_ERROR_IO, "%s: not a regular file", file->path);
    }
    file->was_public = exists && old.modified_ns == stamp_ns(&old, file->command, FALSE);
    if (exists && (old.size == 0 || file->was_public ||
                   old.modified_ns == stamp_ns(&old, file->command, TRUE))) {
        return TRUE;
    }
    int old_mode = ab_file_mode(file->path);
    int mode = old_mode >= 0 ? old_mode | AB_MODE_PRIVATE : AB_MODE_ORDINARY;
    int descriptor =
        ab_file_claim(file->path, file->is_private ? AB_MODE_PRIVATE : mode, &file->aside, error);
    file->is_new = descriptor >= 0;
    return file->is_new && g_close(descriptor, error);
}

AbOutputFile *ab_output_file_new(const char *path, const char *command, gboolean is_private,
                                 GError **error) {
    g_autoptr(AbOutputFile) file = g_new(AbOutputFile, 1);
    *file = (AbOutputFile){.path = g_strdup(path), .command = command, .is_private = is_private};
    gboolean has_room = make_room(file, error);
    file->target = ab_path_follow(path);
    file->draft = has_room ? ab_replacement_new(file->target, error) : NULL;
    if (file->draft && is_private && file->was_public && !ab_file_is_private(path)) {
        ab_file_make_private(ab_output_file_descriptor(file), path);
    }
    return file->draft ? g_steal_pointer(&file) : NULL;
}

void ab_output_file_free(AbOutputFile *file) {
    g_clear_pointer(&file->draft, ab_replacement_free);
    if (file->aside) {
        g_rename(file->aside, file->target);
    } else if (file->is_new) {
        g_remove(file->target);
    }
    g_free(file->target);
    g_free(file->aside);
    g_free(file->path);
    g_free(file);
}

const char *ab_output_file_path(const AbOutputFile *file) {
    return file->path;
}

gboolean ab_output_file_write(AbOutputFile *file, const void *data, gsize size, GError **error) {
    for (gsize done = 0; done < size;) {
        gssize written = write(ab_output_file_descriptor(file), (const char *)data + done,
                               MIN(size - done, LONGEST_WRITE));
        if (written < 0 && errno != EINTR) {
            return ab_fail(error, AB_ERROR_IO, "%s: %s", file->path, g_strerror(errno));
        }
        done += MAX(written, 0);
    }
    return TRUE;
}

int ab_output_file_descriptor(const AbOutputFile *file) {
    return ab_replacement_descriptor(file->draft);
}

gboolean ab_output_file_commit(AbOutputFile *file, GError **error) {
    if (!ab_replacement_commit(file->draft, error)) {
        g_prefix_error(error, "%s: ", file->path);
        return FALSE;
    }
    stamp(file);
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
