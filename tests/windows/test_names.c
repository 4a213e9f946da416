/* Paths and commands as Windows reads them. Nothing here is opened. */
#include "animblend/platform/child.h"
#include "animblend/platform/files.h"

static void test_special_paths(void) {
    static const char *const SPECIAL[] = {
        "\\\\server\\share\\a.xml",
        "//server/share/a.xml",
        "\\/server/a",
        "\\\\?\\C:\\a.xml",
        "\\\\.\\pipe\\a",
        "\\??\\UNC\\server\\a",
        "NUL",
        "con",
        "C:CON",
        "C:\\a\\aux.xml",
        "a/Com1 .wav",
        "lpt9/a",
        "COM¹",
        "CONIN$",
        "a.xml:stream",
        "C:\\a.xml::$DATA",
        "\xff",
    };
    static const char *const ORDINARY[] = {
        "",      "a.xml",       "C:\\a b\\Amélie.xml",     "c:/a.xml", "\\a\\b", "/a/b",
        "..\\a", "console.xml", "a\\auxiliary\\com10.xml", "icon.png", "a.con",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(SPECIAL); i++) {
        g_assert_cmpstr(ab_path_is_special(SPECIAL[i]) ? NULL : SPECIAL[i], ==, NULL);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(ORDINARY); i++) {
        g_assert_cmpstr(ab_path_is_special(ORDINARY[i]) ? ORDINARY[i] : NULL, ==, NULL);
    }
}

static void test_a_commands_backslashes_stay(void) {
    g_auto(GStrv) words =
        ab_command_split(" \"C:\\Program Files\\piper.exe\" -m voices\\l'été.onnx \"a b\"", NULL);
    const char *expected[] = {"C:\\Program Files\\piper.exe", "-m", "voices\\l'été.onnx", "a b",
                              NULL};
    g_assert_cmpstrv(words, expected);
    g_assert_null(ab_command_split(" ", NULL));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/names/special-paths", test_special_paths);
    g_test_add_func("/names/command", test_a_commands_backslashes_stay);
    return g_test_run();
}
