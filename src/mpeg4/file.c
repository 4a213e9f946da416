/* A header line, then two lines per frame: the masks from parameter 1 on; the frame's number and
 * a value for each mask that is set. The header's rate and count are unreliable, and ignored. */
#include "animblend/mpeg4/file.h"

#include "animblend/base/error.h"
#include "animblend/base/file.h"
#include "animblend/base/limits.h"
#include "animblend/base/text.h"

enum {
    MOST_BAP_MASKS = 296, /* writers pad the list of parameters */
    MOST_FAP_MASKS = 70,
    LONGEST_NUMBER = 16,
};

typedef struct {
    const char *path;
    const char *next, *end; /* the text after the present line */
    const char *cursor, *line_end;
    int line;
    gboolean is_face;
} Reader;

typedef struct {
    int count;
    gint32 items[MOST_BAP_MASKS + 1];
} Numbers;

#define fail_at(reader, error, format, ...)                                                        \
    ab_fail(error, AB_ERROR_INVALID, "%s:%d: " format, (reader)->path, (reader)->line, __VA_ARGS__)

static gboolean skip_spaces(Reader *reader) {
    while (reader->cursor < reader->line_end && g_ascii_isspace(*reader->cursor)) {
        reader->cursor++;
    }
    return reader->cursor < reader->line_end;
}

/* Moves to the next line that is neither blank nor a comment. */
static gboolean next_line(Reader *reader) {
    while (reader->next < reader->end) {
        const char *c = reader->cursor = reader->next;
        while (c < reader->end && *c != '\n' && *c != '\r') {
            c++;
        }
        reader->line_end = c;
        gboolean crlf = reader->end - c > 1 && c[0] == '\r' && c[1] == '\n';
        reader->next = c + (c < reader->end) + crlf;
        reader->line++;
        if (skip_spaces(reader) && *reader->cursor != '#') {
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean read_number(Reader *reader, gint32 *number, GError **error) {
    char word[LONGEST_NUMBER + 1] = {0};
    for (int i = 0; reader->cursor < reader->line_end && !g_ascii_isspace(*reader->cursor); i++) {
        char c = *reader->cursor++;
        word[MIN(i, LONGEST_NUMBER - 1)] = i < LONGEST_NUMBER ? c : '?';
    }
    gint64 value = 0;
    if (!g_ascii_string_to_signed(word, 10, G_MININT32, G_MAXINT32, &value, NULL)) {
        return fail_at(reader, error, "expected a whole number of 32 bits, found \"%s\"", word);
    }
    *number = (gint32)value;
    return TRUE;
}

static gboolean read_numbers(Reader *reader, Numbers *numbers, GError **error) {
    for (numbers->count = 0; skip_spaces(reader); numbers->count++) {
        if (numbers->count == G_N_ELEMENTS(numbers->items)) {
            return fail_at(reader, error, "more than %d numbers on one line", numbers->count);
        }
        if (!read_number(reader, &numbers->items[numbers->count], error)) {
            return FALSE;
        }
    }
    return TRUE;
}

/* Gives the number of masks that are set. */
static gboolean read_masks(Reader *reader, Numbers *masks, int *set, GError **error) {
    int fewest = (reader->is_face ? AB_FAP_COUNT : AB_BAP_COUNT) - 1;
    int most = reader->is_face ? MOST_FAP_MASKS : MOST_BAP_MASKS;
    if (!read_numbers(reader, masks, error)) {
        return FALSE;
    }
    if (masks->count < fewest || masks->count > most) {
        return fail_at(reader, error, "expected a line of %d to %d %s masks, found %d numbers",
                       fewest, most, reader->is_face ? "FAP" : "BAP", masks->count);
    }
    for (int i = 0; i < masks->count; i++) {
        if (masks->items[i] != 0 && masks->items[i] != 1) {
            return fail_at(reader, error, "mask %d is %d; expected 0 or 1", i + 1, masks->items[i]);
        }
        *set += masks->items[i];
    }
    return TRUE;
}

static gboolean read_values(Reader *reader, Numbers *values, int set, GError **error) {
    if (!next_line(reader)) {
        return fail_at(reader, error, "%s", "the file ends after masks; expected their values");
    }
    if (!read_numbers(reader, values, error)) {
        return FALSE;
    }
    if (values->count != set + 1) {
        return fail_at(reader, error, "expected a frame number and %d values, found %d values", set,
                       values->count - 1);
    }
    if (values->items[0] < 0) {
        return fail_at(reader, error, "the frame number %d is negative", values->items[0]);
    }
    return TRUE;
}

static gboolean read_frame(Reader *reader, AbMpeg4Frame *frame, GError **error) {
    Numbers masks = {0};
    Numbers values = {0};
    int set = 0;
    if (!read_masks(reader, &masks, &set, error) || !read_values(reader, &values, set, error)) {
        return FALSE;
    }
    gint32 *out_values = reader->is_face ? frame->faps.values : frame->baps.values;
    guint8 *out_mask = reader->is_face ? frame->faps.mask : frame->baps.mask;
    const gint32 *value = values.items;
    frame->number = *value++;
    for (int i = 1; i < (reader->is_face ? AB_FAP_COUNT : AB_BAP_COUNT); i++) {
        out_mask[i] = (guint8)masks.items[i - 1];
        out_values[i] = out_mask[i] ? *value++ : 0;
    }
    return TRUE;
}

static gboolean read_header(Reader *reader, GError **error) {
    if (!next_line(reader)) {
        return ab_fail(error, AB_ERROR_INVALID, "%s: the file is empty", reader->path);
    }
    const char *c = reader->cursor;
    if (reader->line_end - c < 2 || !g_ascii_isdigit(c[0]) || c[1] != '.') {
        return fail_at(reader, error, "expected a header such as \"%s\"", "2.1 NAME 25 100");
    }
    return TRUE;
}

static int compare_frames(gconstpointer left, gconstpointer right, gpointer reader) {
    const AbMpeg4Frame *a = left;
    const AbMpeg4Frame *b = right;
    if (a->number != b->number || !((Reader *)reader)->is_face) {
        return a->number - b->number;
    }
    return ab_faps_are_speech(&a->faps) - ab_faps_are_speech(&b->faps);
}

static gboolean fail_too_long(const Reader *reader, GError **error) {
    return ab_fail(error, AB_ERROR_LIMIT, "%s: longer than the limit of %d frames", reader->path,
                   AB_MAX_MPEG4_FILE_FRAMES);
}

static gboolean read_frames(Reader *reader, GArray *frames, GError **error) {
    while (next_line(reader)) {
        if (frames->len == AB_MAX_MPEG4_FILE_FRAMES) {
            return fail_too_long(reader, error);
        }
        g_array_set_size(frames, frames->len + 1);
        if (!read_frame(reader, &g_array_index(frames, AbMpeg4Frame, frames->len - 1), error)) {
            return FALSE;
        }
    }
    if (frames->len == 0) {
        return ab_fail(error, AB_ERROR_INVALID, "%s: no frame follows the header", reader->path);
    }
    g_array_sort_with_data(frames, compare_frames, reader); /* stable */
    const AbMpeg4Frame *sorted = (const AbMpeg4Frame *)(void *)frames->data;
    int span = sorted[frames->len - 1].number - sorted[0].number;
    return span < AB_MAX_MPEG4_FILE_FRAMES || fail_too_long(reader, error);
}

gboolean ab_path_is_mpeg4(const char *path) {
    return ab_path_has_extension(path, ".bap") || ab_path_has_extension(path, ".fap");
}

AbMpeg4File *ab_mpeg4_file_parse(GBytes *bytes, const char *path, GError **error) {
    g_autoptr(GBytes) text = ab_text_decode(bytes, path, error);
    if (!text) {
        return NULL;
    }
    gsize size = 0;
    Reader reader = {.path = path, .is_face = ab_path_has_extension(path, ".fap")};
    reader.next = g_bytes_get_data(text, &size);
    reader.end = reader.next + size;
    g_autoptr(GArray) frames = g_array_new(FALSE, TRUE, sizeof(AbMpeg4Frame));
    if (!read_header(&reader, error) || !read_frames(&reader, frames, error)) {
        return NULL;
    }
    AbMpeg4File *file = g_new(AbMpeg4File, 1);
    file->is_face = reader.is_face;
    file->frame_count = (int)frames->len;
    file->frames = g_array_steal(frames, NULL);
    return file;
}

AbMpeg4File *ab_mpeg4_file_load(const char *path, GError **error) {
    g_autoptr(GBytes) bytes = ab_file_load(path, AB_MAX_ASSET_BYTES, error);
    return bytes ? ab_mpeg4_file_parse(bytes, path, error) : NULL;
}

void ab_mpeg4_file_free(AbMpeg4File *file) {
    if (file) {
        g_free(file->frames);
        g_free(file);
    }
}
