/* What an `fml` command may read. */
#include <glib/gstdio.h>
#include <string.h>

#include "animblend/link/fml_source.h"
#include "support/data.h"

#define NOD "<bml><head id='h' lexeme='NOD' start='0' end='1'/></bml>"

static void assert_load(const char *argument, GStrv folders, gboolean remote, const char *refusal) {
    const AbArgument value = {AB_ARGUMENT_STRING, .data = argument, .size = strlen(argument)};
    g_auto(AbFmlSource) source = {0};
    ab_fml_source_init(&source, &(AbCommand){"/character/a/fml", 1, &value}, folders, remote);
    g_autoptr(GError) error = NULL;
    g_autoptr(AbFmlDocument) document = ab_fml_source_load(&source, &error);
    if (refusal) {
        assert_error_says(error, refusal);
    } else {
        g_assert_no_error(error);
    }
    g_assert_true(!document != !refusal);
}

static void test_without_folders(void) {
    g_autofree char *path = test_write_file("free.xml", NOD, -1);
    assert_load(path, NULL, FALSE, NULL);
    assert_load("greta:C:\\any\\where.xml", NULL, FALSE, NULL);
    assert_load("", NULL, FALSE, "expected a document");
    assert_load("greta:", NULL, FALSE, "expected a path");

    assert_load(NOD, NULL, TRUE, NULL);
    assert_load("<?xml version='1.0' encoding='ISO-8859-1'?><bml id='é'/>", NULL, TRUE, NULL);
    assert_load(path, NULL, TRUE, "another machine");
}

static void test_folders(void) {
    g_autofree char *outside = test_write_file("fml-outside.xml", NOD, -1);
    g_autofree char *base = g_path_get_dirname(outside);
    g_autofree char *folder = g_build_filename(base, "fml", NULL);
    g_autofree char *inside = g_build_filename(folder, "inside.xml", NULL);
    g_autofree char *link = g_build_filename(folder, "link.xml", NULL);
    g_assert_cmpint(g_mkdir(folder, 0700), ==, 0);
    g_assert_true(g_file_set_contents(inside, NOD, -1, NULL));
    test_make_link(outside, link);
    char *folders[] = {folder, NULL};
    const char *refused[] = {outside, link, "../fml-outside.xml", "missing.xml", "../missing.xml"};
    for (gboolean remote = FALSE; remote <= TRUE; remote++) {
        assert_load(inside, folders, remote, NULL);
        assert_load("inside.xml", folders, remote, NULL);
        for (gsize i = 0; i < G_N_ELEMENTS(refused); i++) {
            assert_load(refused[i], folders, remote, "not a file in any <fml-folder>");
        }
    }
}

static void test_confined_greta_paths(void) {
    static const char *const REFUSED[] = {
        "greta:/srv/a.xml",      "greta:C:\\a.xml",     "greta:C:a.xml",
        "greta:\\\\host\\a.xml", "greta:x/../../a.xml", "greta:x\\..\\..\\a.xml",
    };
    assert_load("greta:./Examples/DemoEN/1-Welcome.xml", NULL, TRUE, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(REFUSED); i++) {
        assert_load(REFUSED[i], NULL, TRUE, "relative to GRETA's working folder");
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/fml-source/without-folders", test_without_folders);
    g_test_add_func("/fml-source/folders", test_folders);
    g_test_add_func("/fml-source/confined-greta-paths", test_confined_greta_paths);
    return g_test_run();
}
