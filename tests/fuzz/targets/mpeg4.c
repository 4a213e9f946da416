/* The same text as a .bap file and as a .fap file. */
#include "animblend/mpeg4/file.h"
#include "fuzz/target.h"

static gboolean parse(GBytes *input, const char *name, GError **error) {
    g_autoptr(AbMpeg4File) file = ab_mpeg4_file_parse(input, name, error);
    if (!file) {
        return FALSE;
    }
    g_assert_cmpint(file->frames[0].number, >=, 0);
    for (int i = 1; i < file->frame_count; i++) {
        g_assert_cmpint(file->frames[i].number, >=, file->frames[i - 1].number);
        g_assert_cmpint(file->frames[i].number - file->frames[0].number, <=,
                        AB_MAX_MPEG4_FILE_FRAMES);
    }
    return TRUE;
}

static gboolean run(GBytes *input, GError **error) {
    gboolean is_face = parse(input, "input.fap", NULL);
    return parse(input, "input.bap", is_face ? NULL : error) || is_face;
}

static GBytes *file_of(int masks, const char *line_end) {
    static const int numbers[] = {4, 7, 7, 5};
    GString *text = g_string_new("2.1 seed 25 4\n# a comment\n");
    for (int frame = 0; frame < (int)G_N_ELEMENTS(numbers); frame++) {
        for (int i = 0; i < masks; i++) {
            g_string_append(text, i == frame % 2 || i == 30 ? "1 " : "0 ");
        }
        g_string_append_printf(text, "%s%d 500 -40%s", line_end, numbers[frame], line_end);
    }
    return g_string_free_to_bytes(text);
}

static void make_seeds(GPtrArray *seeds) {
    g_ptr_array_add(seeds, file_of(AB_FAP_COUNT - 1, "\n"));
    g_ptr_array_add(seeds, file_of(AB_BAP_COUNT - 1, "\r\n"));
}

const FuzzTarget fuzz_mpeg4 = {run, make_seeds, .is_text = TRUE};
