#include <string.h>

#include "animblend/mpeg4/file.h"
#include "support/data.h"

/* A line of `count` masks, with those at `first` and `second` set. */
static void add_frame(GString *text, int count, int first, int second, const char *values) {
    for (int i = 1; i <= count; i++) {
        g_string_append(text, i == first || i == second ? "1 " : "0 ");
    }
    g_string_append_printf(text, "\n%s \n", values);
}

static GString *face_text(void) {
    GString *text = g_string_new("2.1 a name with spaces 25 1\n");
    add_frame(text, 69, 1, 3, "7 500 40");
    add_frame(text, 69, 3, 31, "7 300 -20");
    add_frame(text, 69, 19, 0, "4 940");
    return text;
}

static AbMpeg4File *parse(const char *text, gsize size, const char *path, GError **error) {
    g_autoptr(GBytes) bytes = g_bytes_new(text, size);
    return ab_mpeg4_file_parse(bytes, path, error);
}

static void assert_is_face_text(const char *text, gsize size) {
    g_autoptr(AbMpeg4File) file = parse(text, size, "a.FAP", NULL);
    g_assert_nonnull(file);
    g_assert_true(file->is_face);
    g_assert_cmpint(file->frame_count, ==, 3);
    g_assert_cmpint(file->frames[0].number, ==, 4);
    AbHeldFace held = {0};
    for (int i = 0; i < file->frame_count; i++) {
        ab_held_face_merge(&held, &file->frames[i].faps);
    }
    g_assert_cmpint(held.expression.values[3], ==, 300);
    g_assert_cmpint(held.speech.values[3], ==, 40);
    g_assert_cmpint(held.merged.values[3], ==, 40);
    g_assert_cmpint(held.merged.values[19], ==, 940);
    g_assert_cmpint(held.merged.values[31], ==, -20);
    g_assert_false(held.speech.mask[31]);
}

static void test_face_however_saved(void) {
    g_autoptr(GString) text = face_text();
    assert_is_face_text(text->str, text->len);
    gsize size = 0;
    g_autofree char *wide = g_convert(text->str, -1, "UTF-16", "UTF-8", NULL, &size, NULL);
    assert_is_face_text(wide, size);
    g_string_replace(text, "\n", "\r\n\r\n", 0);
    g_string_replace(text, " ", "\t", 0);
    g_string_prepend(text, "\xef\xbb\xbf# comment\r\n");
    assert_is_face_text(text->str, text->len);
}

static void test_body_holds_values_and_drops_padding(void) {
    g_autoptr(GString) text = g_string_new("2.1 x 25 1\n");
    add_frame(text, 295, 32, 295, "0 -150000 9");
    add_frame(text, 295, 186, 0, "1 12");
    g_autoptr(AbMpeg4File) file = parse(text->str, text->len, "a.bap", NULL);
    AbBaps held = {0};
    ab_baps_merge(&held, &file->frames[0].baps);
    ab_baps_merge(&held, &file->frames[1].baps);
    g_assert_cmpint(held.values[32], ==, -150000);
    g_assert_cmpint(held.values[186], ==, 12);
    g_assert_true(held.mask[32] && !held.mask[33]);
}

static void test_errors_name_line_and_cause(void) {
    static const char *const CASES[][3] = {
        {"2.1 a name with spaces 25 1\n", "", "a.fap:1: expected a header"},
        {"7 500 40", "7 500", "a.fap:3: expected a frame number and 2 values, found 1"},
        {"-20", "2,5", "a.fap:5: expected a whole number of 32 bits, found \"2,5\""},
        {"-20", "4294967296", "a.fap:5: expected a whole number"},
        {"4 940", "-4 940", "a.fap:7: the frame number -4 is negative"},
        {"4 940", "90007 940", "limit of 90000 frames"},
        {"4 940", "", "the file ends after masks"},
        {"\n1 0 1", "\n1 0 2", "a.fap:2: mask 3 is 2"},
        {"\n1 0 1", "\n1", "a.fap:2: expected a line of 68 to 70 FAP masks, found 67"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GString) text = face_text();
        g_autoptr(GError) error = NULL;
        g_string_replace(text, CASES[i][0], CASES[i][1], 1);
        g_assert_null(parse(text->str, text->len, "a.fap", &error));
        assert_error_says(error, CASES[i][2]);
    }
}

static void test_every_truncation_loads_or_is_refused(void) {
    g_autoptr(GString) text = face_text();
    for (gsize size = 0; size < text->len; size++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(AbMpeg4File) file = parse(text->str, size, "a.fap", &error);
        g_assert_true(file ? file->frame_count > 0 : g_str_has_prefix(error->message, "a.fap:"));
    }
}

static void test_real_files(void) {
    static const struct {
        const char *name;
        int count, first, last;
    } FILES[] = {
        {"mpeg4/AU Interpolation_1132.fap", 1, 0, 0},
        {"mpeg4/frame incrementality.bap", 240, 3, 292},
        {"mpeg4/emotions_2.bap", 302, 8, 309},
        {"mpeg4/seeyou_56.fap", 365, 0, 194},
    };
    for (guint i = 0; i < G_N_ELEMENTS(FILES); i++) {
        g_autofree char *path = test_data_path(FILES[i].name);
        if (!path) {
            return;
        }
        g_autoptr(AbMpeg4File) file = ab_mpeg4_file_load(path, NULL);
        g_assert_cmpint(file->frame_count, ==, FILES[i].count);
        g_assert_cmpint(file->frames[0].number, ==, FILES[i].first);
        g_assert_cmpint(file->frames[file->frame_count - 1].number, ==, FILES[i].last);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/file/face-however-saved", test_face_however_saved);
    g_test_add_func("/file/body", test_body_holds_values_and_drops_padding);
    g_test_add_func("/file/errors", test_errors_name_line_and_cause);
    g_test_add_func("/file/truncation", test_every_truncation_loads_or_is_refused);
    g_test_add_func("/file/real", test_real_files);
    return g_test_run();
}
