/* The same promises on every system. */
#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "animblend/base/destination.h"
#include "animblend/base/file.h"
#include "animblend/platform/files.h"
#include "animblend/platform/replacement.h"
#include "support/data.h"

#define AWKWARD_NAME "Amélie 日本 🙂.bin"
#define AWKWARD_BYTES "a\nb\r\n\032c"

static void assert_holds(const char *path, const char *expected) {
    g_autoptr(GBytes) bytes = ab_file_load(path, G_MAXINT, NULL);
    g_assert_cmpstr(g_bytes_get_data(bytes, NULL), ==, expected);
}

static void put(int descriptor, const char *text) {
    g_assert_cmpint(write(descriptor, text, strlen(text)), ==, strlen(text));
}

static int count_entries_beside(const char *path) {
    g_autofree char *name = g_path_get_dirname(path);
    g_autoptr(GDir) folder = g_dir_open(name, 0, NULL);
    int count = 0;
    while (g_dir_read_name(folder)) {
        count++;
    }
    return count;
}

static void test_facts(void) {
    g_autofree char *path = test_write_file(AWKWARD_NAME, "12345", -1);
    g_autofree char *folder = g_path_get_dirname(path);
    AbFileFacts facts;
    ab_file_set_modified(path, 1700000000, 123456000);
    g_assert_true(ab_file_examine(path, &facts) && facts.is_regular);
    g_assert_cmpuint(facts.size, ==, 5);
    g_assert_cmpint(facts.modified_s, ==, 1700000000);
    g_assert_cmpint(facts.modified_ns, ==, 123456000);
    g_assert_true(ab_file_examine(folder, &facts) && !facts.is_regular);
    g_autofree char *absent = g_strconcat(path, "x", NULL);
    g_assert_false(ab_file_examine(absent, &facts));
    g_assert_cmpint(errno, ==, ENOENT);
}

static void test_one_file_by_two_names(void) {
    g_autofree char *path = test_write_file("same/" AWKWARD_NAME, "1", -1);
    g_autofree char *other = test_write_file("same/other", "1", -1);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *detour = g_build_filename(folder, "..", "same", AWKWARD_NAME, NULL);
    g_assert_true(ab_path_is_same_file(path, detour));
    g_assert_false(ab_path_is_same_file(path, other));
    g_autofree char *resolved = ab_path_resolve(detour);
    g_assert_true(g_str_has_suffix(resolved, "same" G_DIR_SEPARATOR_S AWKWARD_NAME));
    g_assert_true(g_path_is_absolute(resolved) && !strstr(resolved, ".."));
}

static void test_a_lock_keeps_out_writers_only(void) {
    g_autofree char *path = test_write_file("locked", "", 0);
    int first = ab_file_open_to_write(path, AB_MODE_PRIVATE);
    int second = ab_file_open_to_write(path, AB_MODE_PRIVATE);
    g_assert_false(ab_file_is_locked(path));
    g_assert_true(ab_file_lock(first));
    g_assert_false(ab_file_lock(second));
    g_assert_true(ab_file_is_locked(path));
    put(first, AWKWARD_BYTES);
    assert_holds(path, AWKWARD_BYTES);
    g_close(first, NULL);
    g_close(second, NULL);
    g_assert_false(ab_file_is_locked(path));
}

static void test_a_replacement_is_whole_or_nothing_and_stays_private(void) {
    g_autofree char *path = test_write_file("replaced/" AWKWARD_NAME, "", 0);
    g_remove(path);
    int descriptor = ab_file_open_to_write(path, AB_MODE_PRIVATE);
    put(descriptor, "old");
    g_close(descriptor, NULL);
    for (gboolean commits = FALSE; commits <= TRUE; commits++) {
        AbReplacement *replacement = ab_replacement_new(path, NULL);
        put(ab_replacement_descriptor(replacement), AWKWARD_BYTES);
        assert_holds(path, "old");
        g_assert_true(!commits || ab_replacement_commit(replacement, NULL));
        ab_replacement_free(replacement);
        assert_holds(path, commits ? AWKWARD_BYTES : "old");
        g_assert_cmpint(count_entries_beside(path), ==, 1);
        g_assert_cmpint(ab_file_mode(path), ==, AB_MODE_PRIVATE);
    }
}

static void test_a_private_folder(void) {
    g_autofree char *folder = ab_private_folder_new("animblend-test-XXXXXX", NULL);
    g_assert_true(ab_folder_is_ours(folder));
    g_assert_true(ab_file_is_private(folder));
    g_assert_cmpint(g_rmdir(folder), ==, 0);
    g_assert_false(ab_folder_is_ours(folder));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/files/facts", test_facts);
    g_test_add_func("/files/two-names", test_one_file_by_two_names);
    g_test_add_func("/files/lock", test_a_lock_keeps_out_writers_only);
    g_test_add_func("/files/replacement", test_a_replacement_is_whole_or_nothing_and_stays_private);
    g_test_add_func("/files/private-folder", test_a_private_folder);
    return g_test_run();
}
