#include "stream/web_textures.h"

#include <string.h>

#include "animblend/platform/files.h"

#define MAX_PLACES 64
#define MAX_PATH_BYTES 1024

gboolean ab_web_stays_inside(const char *file) {
    g_auto(GStrv) steps = g_strsplit_set(file, "/\\", -1);
    return !g_path_is_absolute(file) && !ab_path_is_special(file) &&
           !g_strv_contains((const char *const *)steps, "..");
}

static gboolean is_separator(char byte) {
    return byte == '/' || byte == '\\';
}

static gboolean is_in_path(char byte) {
    return (guchar)byte >= ' ' && byte != '"';
}

/* Of the folders "a\b\" that stand before `name` in the model's text, adds "b/" and then "a/b/". */
static void add_stated_folders(GPtrArray *folders, const char *text, const char *name) {
    if (name == text || !is_separator(name[-1])) {
        return;
    }
    for (const char *start = name - 1; start > text && name - start < MAX_PATH_BYTES &&
                                       is_in_path(start[-1]) && folders->len < MAX_PLACES;) {
        start--;
        if (start == text || is_separator(start[-1]) || !is_in_path(start[-1])) {
            g_ptr_array_add(folders, g_strdelimit(g_strndup(start, name - start), "\\", '/'));
        }
    }
}

/* The text may hold NULs. */
static const char *find_name(const char *text, const char *end, const char *name) {
    gsize length = strlen(name);
    while ((text = memchr(text, *name, end - text)) && (gsize)(end - text) >= length) {
        if (memcmp(text, name, length) == 0) {
            return text;
        }
        text++;
    }
    return NULL;
}

/* Where to look, from the model's folder. Models spell their images' paths out, which spares
 * parsing them here. Empty if `name` is not among them. */
static GPtrArray *list_folders(const char *model_path, GBytes *model, const char *name) {
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    gsize size = 0;
    const char *text = g_bytes_get_data(model, &size);
    const char *found = text ? find_name(text, text + size, name) : NULL;
    if (!found) {
        return folders;
    }
    for (; found && folders->len < MAX_PLACES; found = find_name(found + 1, text + size, name)) {
        add_stated_folders(folders, text, found);
    }
    g_autofree char *stem = g_path_get_basename(model_path);
    char *dot = strrchr(stem, '.');
    g_ptr_array_add(folders, g_strdup_printf("%.*s.fbm", dot ? (int)(dot - stem) : 0, stem));
    g_ptr_array_add(folders, g_strdup("textures"));
    g_ptr_array_add(folders, g_strdup("Textures"));
    return folders;
}

/* In any case, as on the Windows machine that the model may have come from. */
static char *find_in(const char *folder, const char *name) {
    g_autofree char *exact = g_build_filename(folder, name, NULL);
    if (g_file_test(exact, G_FILE_TEST_IS_REGULAR)) {
        return g_steal_pointer(&exact);
    }
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *entry = NULL; entries && (entry = g_dir_read_name(entries));) {
        if (g_ascii_strcasecmp(entry, name) == 0) {
            return g_build_filename(folder, entry, NULL);
        }
    }
    return NULL;
}

char *ab_web_find_texture(const char *model_path, GBytes *model, const char *file) {
    g_assert(ab_web_stays_inside(file));
    g_autofree char *name = g_path_get_basename(file);
    g_autofree char *root = g_path_get_dirname(model_path);
    g_autoptr(GPtrArray) folders = list_folders(model_path, model, name);
    if (folders->len > 0) {
        g_ptr_array_insert(folders, 0, g_path_get_dirname(file));
    }
    char *path = NULL;
    for (guint i = 0; !path && i < folders->len; i++) {
        g_autofree char *folder = g_build_filename(root, folders->pdata[i], NULL);
        path = ab_web_stays_inside(folders->pdata[i]) ? find_in(folder, name) : NULL;
    }
    return path;
}
