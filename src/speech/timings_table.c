/* Timings with a line for each sound: "START END PHONE", or Rhubarb's "START SHAPE". */
#include <string.h>

#include "speech/timings_readers.h"

#define MOST_FIELDS 3 /* further columns are not read */

typedef struct {
    char *fields[MOST_FIELDS];
    int count;
} Row;

/* Cuts the line up. A spreadsheet may have quoted the fields, and parted them by commas, or by
 * semicolons or tabs where its decimal mark is a comma. */
static Row split(char *line) {
    const char *dividers = strpbrk(line, "\t;") || !strchr(line, ',') ? "\t; \"" : ", \"";
    Row row = {0};
    for (line += strspn(line, dividers); *line && row.count < MOST_FIELDS;
         line += strspn(line, dividers)) {
        row.fields[row.count++] = line;
        line += strcspn(line, dividers);
        if (*line) {
            *line++ = '\0';
        }
    }
    return row;
}

/* NaN if it is no number. */
static double seconds_in(char *field) {
    char *end = NULL;
    double seconds = g_ascii_strtod(g_strdelimit(field, ",", '.'), &end);
    return *end || !isfinite(seconds) ? NAN : seconds;
}

static gboolean add_row(AbTimings *timings, const Row *row, gboolean among_ipa, GError **error) {
    if (row->count < 2) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "expected a start and an end in seconds and a phone, or a start and one of "
                       "Rhubarb's shapes");
    }
    double start = seconds_in(row->fields[0]);
    double end = seconds_in(row->fields[1]);
    if (row->count == 2 && isnan(end)) {
        return ab_timings_add_rhubarb_shape(timings, start, AB_UNTIL_NEXT, row->fields[1], error);
    }
    return ab_timings_add_phone(timings, start, end, row->count == 2 ? "" : row->fields[2],
                                among_ipa, error);
}

/* A comment, or before the first row a heading. A row with a damaged start is neither. */
static gboolean is_for_people(const Row *row, gboolean at_top) {
    if (row->count == 0 || g_str_equal(row->fields[0], "#")) {
        return TRUE;
    }
    gboolean is_data = row->count < MOST_FIELDS && strlen(row->fields[row->count - 1]) == 1;
    for (int i = 0; i < row->count; i++) {
        is_data |= !isnan(seconds_in(row->fields[i]));
    }
    return !is_data && (at_top || *row->fields[0] == '#');
}

gboolean ab_timings_read_table(AbTimings *timings, const char *text, GError **error) {
    gboolean among_ipa = !g_str_is_ascii(text);
    gboolean has_label = FALSE;
    for (int number = 1; *text; number++) {
        gsize length = strcspn(text, "\r\n");
        g_autofree char *line = g_strstrip(g_strndup(text, length));
        text += length;
        text += text[0] == '\r' && text[1] == '\n' ? 2 : text[0] != '\0';
        Row row = split(line);
        if (is_for_people(&row, timings->visemes->len == 0)) {
            continue;
        }
        if (!add_row(timings, &row, among_ipa, error)) {
            g_prefix_error(error, "line %d: ", number);
            return FALSE;
        }
        has_label |= isnan(seconds_in(row.fields[row.count - 1]));
    }
    return has_label ||
           ab_fail(error, AB_ERROR_INVALID,
                   "the timings are no TextGrid and no JSON, and no line has times and a phone");
}
