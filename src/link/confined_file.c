#include "link/confined_file.h"

#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/file.h"
#include "animblend/platform/files.h"

GStrv ab_folders_for_sender(GStrv folders, gboolean remote) {
    return folders || !remote ? g_strdupv(folders) : g_new0(char *, 1);
}

static gboolean is_inside(const char *path, const char *folder) {
    return g_str_has_prefix(path, folder) && (G_IS_DIR_SEPARATOR(path[strlen(folder)]) ||
                                              g_str_has_suffix(folder, G_DIR_SEPARATOR_S));
}

/* The file that `path` means, with every link followed, if that lies in one of the folders. A
 * relative path is tried in each. The error does not tell which files exist elsewhere. */
static char *find_in_folders(const char *path, GStrv folders, GError **error) {
    for (GStrv base = folders; *base; base++) {
        g_autofree char *joined = g_canonicalize_filename(path, *base);
        g_autofree char *file = ab_path_resolve(joined);
        for (GStrv each = folders; file && *each; each++) {
            g_autofree char *folder = ab_path_resolve(*each);
            if (folder && is_inside(file, folder)) {
                return g_steal_pointer(&file);
            }
        }
    }
    ab_error_set(error, AB_ERROR_INVALID,
                 *folders ? "%s: not a file in any <fml-folder> of this character"
                          : "%s: another machine may only name files in an <fml-folder>, and this "
                            "character has none; send what the file holds",
                 path);
    return NULL;
}

/* Merely looking at a file on a server would log the user in to it. */
gboolean ab_check_senders_path(const char *path, GError **error) {
    return !ab_path_is_special(path) ||
           ab_fail(error, AB_ERROR_INVALID,
                   "%s: a command may not name a network or device path; give the share a drive "
                   "letter, or send what the file holds",
                   path);
}

GBytes *ab_confined_file_load(const char *path, GStrv folders, gsize max_bytes, GError **error) {
    if (!ab_check_senders_path(path, error)) {
        return NULL;
    }
    g_autofree char *file = folders ? find_in_folders(path, folders, error) : g_strdup(path);
    return file ? ab_file_load(file, max_bytes, error) : NULL;
}
