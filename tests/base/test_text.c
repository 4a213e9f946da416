#include <string.h>

#include "animblend/base/text.h"
#include "support/data.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static void test_marks(void) {
    static const char *const CASES[][2] = {
        {"", "UTF-8"}, {"\ufeff", "UTF-8"}, {"\ufeff", "UTF-16LE"}, {"\ufeff", "UTF-16BE"}};
    static const char *const TEXTS[] = {"", "Enchanté\r\nПривет \U0001F600"};
    for (gsize i = 0; i < G_N_ELEMENTS(CASES) * G_N_ELEMENTS(TEXTS); i++) {
        const char *expected = TEXTS[i % 2];
        g_autofree char *marked = g_strconcat(CASES[i / 2][0], expected, NULL);
        gsize size = 0;
        g_autofree char *data = g_convert(marked, -1, CASES[i / 2][1], "UTF-8", NULL, &size, NULL);
        g_autoptr(GBytes) bytes = g_bytes_new(data, size);
        g_autoptr(GBytes) text = ab_text_decode(bytes, "a.txt", NULL);
        g_assert_cmpstr(g_bytes_get_data(text, NULL), ==, expected);
        g_assert_cmpuint(g_bytes_get_size(text), ==, strlen(expected));
        g_assert_cmpint(ab_text_has_mark(bytes), ==, i >= 2);
    }
}

static void test_refusals(void) {
    static const struct {
        const char *data;
        gsize size;
        const char *message;
    } CASES[] = {
        {BYTES("é\r\n\r\n# d\xe9j"), "a.txt:3: the byte 0xE9 is not UTF-8; save it as UTF-8"},
        {BYTES("\r\r\xcf\xf0\xe8"), "a.txt:3: the byte 0xCF"},
        {BYTES("\xef\xbb\xbf\n\xe9"), "a.txt:2: the byte 0xE9"},
        {BYTES("a\0\n\0"), "a.txt:1: holds a zero byte"},
        {BYTES("\xff\xfe\0\0x\0\0\0"), "a.txt:1: holds a zero byte"},
        {BYTES("\xff\xfe\n\0\0\xdcx\0"), "a.txt:2: its byte order mark says UTF-16"},
        {BYTES("\xfe\xff\0\n\0\nx"), "a.txt:3: its byte order mark says UTF-16"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GBytes) bytes = g_bytes_new(CASES[i].data, CASES[i].size);
        g_autoptr(GError) error = NULL;
        g_assert_null(ab_text_decode(bytes, "a.txt", &error));
        assert_error_says(error, CASES[i].message);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/text/marks", test_marks);
    g_test_add_func("/text/refusals", test_refusals);
    return g_test_run();
}
