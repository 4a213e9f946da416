#include "support/data.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <stdlib.h>

static char *scratch_folder;

char *test_data_path(const char *relative) {
    const char *folder = g_getenv("ANIMBLEND_TEST_DATA");
    if (!folder || !*folder) {
        g_test_skip("ANIMBLEND_TEST_DATA is not set");
        return NULL;
    }
    return g_build_filename(folder, relative, NULL);
}

char *test_source_path(const char *relative) {
    return g_build_filename(AB_SOURCE_DIR, relative, NULL);
}

static void remove_tree(const char *path) {
    g_autoptr(GDir) folder =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    g_remove(path);
}

static void remove_scratch_folder(void) {
    remove_tree(scratch_folder);
}

char *test_write_file(const char *name, const void *contents, gssize size) {
    if (!scratch_folder) {
        scratch_folder = g_dir_make_tmp("animblend-test-XXXXXX", NULL);
        atexit(remove_scratch_folder);
    }
    char *path = g_build_filename(scratch_folder, name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_remove(path); /* GLib 2.74 would not truncate it */
    g_assert_true(
        g_file_set_contents_full(path, contents, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}

gboolean test_make_link(const char *target, const char *path) {
    g_autoptr(GFile) link = g_vfs_get_file_for_path(g_vfs_get_local(), path);
    g_autoptr(GError) error = NULL;
    g_file_make_symbolic_link(link, target, NULL, &error);
    g_assert_true(!error || g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED));
    return !error;
}

void test_add_avatars(const char *prefix, const char *const *avatars, int count,
                      GTestDataFunc test) {
    for (int i = 0; i < count; i++) {
        g_autofree char *base = g_path_get_basename(avatars[i] ? avatars[i] : "mannequin");
        g_autofree char *name = g_strconcat(prefix, "/", base, NULL);
        g_test_add_data_func(name, avatars[i], test);
    }
}
