#include "link/spool.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "animblend/base/error.h"
#include "animblend/platform/privacy.h"

#define PRIVATE_FOLDER_MODE 0700
/* A configured folder may be shared with a GRETA that runs as another user, so there the folder's
 * own permissions decide who reads. */
#define SHARED_FILE_MODE 0644

void ab_spool_clear(AbSpool *spool) {
    if (spool->private_folder) {
        g_rmdir(spool->private_folder);
    }
    g_clear_pointer(&spool->private_folder, g_free);
}

static const char *make_folder(AbSpool *spool, const AbGretaSettings *settings, GError **error) {
    if (!settings->spool) {
        /* Systems clear out old temporary folders, and then anyone could take the name. */
        if (!spool->private_folder || !ab_folder_is_ours(spool->private_folder)) {
            g_free(spool->private_folder);
            spool->private_folder = ab_private_folder_new("animblend-XXXXXX", error);
        }
        return spool->private_folder;
    }
    if (g_mkdir_with_parents(settings->spool, PRIVATE_FOLDER_MODE) != 0) {
        ab_error_set(error, AB_ERROR_IO, "%s: %s", settings->spool, g_strerror(errno));
        return NULL;
    }
    return settings->spool;
}

static gboolean write_file(const char *folder, int mode, AbFmlDocument *document, GError **error) {
    g_free(document->spool_file);
    document->spool_file = g_strconcat(folder, G_DIR_SEPARATOR_S, document->name, ".xml", NULL);
    gsize size = 0;
    const char *text = g_bytes_get_data(document->fml->text, &size);
    return g_file_set_contents_full(document->spool_file, text, (gssize)size,
                                    G_FILE_SET_CONTENTS_NONE, mode, error);
}

char *ab_spool_save(AbSpool *spool, const AbGretaSettings *settings, AbFmlDocument *document,
                    GError **error) {
    const char *folder = make_folder(spool, settings, error);
    int mode = settings->spool ? SHARED_FILE_MODE : AB_MODE_PRIVATE;
    if (!folder || !write_file(folder, mode, document, error)) {
        g_prefix_error(error, "cannot write to the spool folder: ");
        return NULL;
    }
    return ab_greta_settings_remote_path(settings, folder, document->name);
}
