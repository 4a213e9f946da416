#include "link/confined_file.h"

#include <stdlib.h>
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/file.h"

GStrv ab_folders_for_sender(GStrv folders, gboolean remote) {
    return folders || !remote ? g_strdupv(folders) : g_new0(char *, 1);
}

static gboolean is_inside(const char *path, const char *folder) {
    return g_str_has_prefix(path, folder) &&
           (G_IS_DIR_SEPARATOR(path[strlen(folder)]) || g_str_has_suffix(folder, "/"));
}

/* The file that `path` means, with every link followed, if that lies in one of the folders. A
 * relative path is tried in each. The error does not tell which files exist elsewhere. */
static char *find_in_folders(const char *path, GStrv folders, GError **error) {
    for (GStrv base = folders; *base; base++) {
        g_autofree char *joined = g_canonicalize_filename(path, *base);
        g_autofree char *file = realpath(joined, NULL);
        for (GStrv each = folders; file && *each; each++) {
            g_autofree char *folder = realpath(*each, NULL);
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

GBytes *ab_confined_file_load(const char *path, GStrv folders, gsize max_bytes, GError **error) {
    g_autofree char *file = folders ? find_in_folders(path, folders, error) : g_strdup(path);
    return file ? ab_file_load(file, max_bytes, error) : NULL;
}
