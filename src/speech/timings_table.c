/* Timings with a line for each sound: "START END PHONE", or Rhubarb's "START SHAPE". */
#include <string.h>

#include "speech/timings_readers.h"

#define MOST_CELLS 16       /* further columns are not read */
#define MOST_TITLE_LINES 20 /* among which the headings are sought */

typedef enum {
    START,
    END,
    LABEL,
    TIER,
    COLUMNS
} Column;

typedef struct {
    char *cells[MOST_CELLS];
    int count;
} Row;

typedef struct {
    AbTimings *timings;
    int places[COLUMNS]; /* in a row; -1 if it has no such column */
    gboolean among_ipa, has_label;
    int shape_rows, phone_rows;
} Table;

/* Cuts the line up. A spreadsheet may have quoted the cells, and parted them by commas, or by
 * semicolons or tabs where its decimal mark is a comma. Only blanks may be doubled, to align. */
static Row split(char *line) {
    const char *dividers = " \t";
    if (!strchr(line, '\t') && strpbrk(line, ",;")) {
        dividers = strchr(line, ';') ? ";" : ",";
    }
    Row row = {0};
    for (g_strdelimit(line, "\"", ' '); *line && row.count < MOST_CELLS;) {
        char *cell = line + strspn(line, " \t");
        line = cell + strcspn(cell, dividers);
        if (*line) {
            *line++ = '\0';
        }
        row.cells[row.count++] = g_strchomp(cell);
    }
    while (row.count > 0 && !*row.cells[row.count - 1]) {
        row.count--;
    }
    return row;
}

/* NaN if it is no number. */
static double seconds_in(const char *cell) {
    g_autofree char *text = g_strdelimit(g_strdup(cell), ",", '.');
    char *end = NULL;
    double seconds = g_ascii_strtod(text, &end);
    return *end || end == text || !isfinite(seconds) ? NAN : seconds;
}

static const char *cell_of(const Table *table, const Row *row, Column column) {
    int place = table->places[column];
    return place >= 0 && place < row->count ? row->cells[place] : "";
}

static int find_heading(const Row *row, Column column) {
    static const char *const HEADINGS[COLUMNS] = {"^(start|begin|onset|[xt]min)",
                                                  "^(end|stop|offset|[xt]max)",
                                                  "^(phon|label|text)", "^(type|tier)$"};
    for (int i = 0; i < row->count; i++) {
        if (g_regex_match_simple(HEADINGS[column], row->cells[i], G_REGEX_CASELESS, 0)) {
            return i;
        }
    }
    return -1;
}

/* Columns are in the usual order, unless a line names the first three. */
static void follow_headings(Table *table, const Row *row) {
    int places[COLUMNS];
    for (Column column = 0; column < COLUMNS; column++) {
        places[column] = find_heading(row, column);
    }
    if (places[START] >= 0 && places[END] >= 0 && places[LABEL] >= 0) {
        memcpy(table->places, places, sizeof places);
    }
}

static gboolean add_row(Table *table, const Row *row, GError **error) {
    if (row->count < 2) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "expected a start and an end in seconds and a phone, or a start and one of "
                       "Rhubarb's shapes");
    }
    double start = seconds_in(cell_of(table, row, START));
    double end = seconds_in(cell_of(table, row, END));
    const char *label = cell_of(table, row, LABEL);
    gboolean is_shape = row->count == 2 && isnan(end);
    table->has_label |= is_shape || *label;
    if (g_str_has_suffix(cell_of(table, row, TIER), "words")) {
        return ab_timings_add_word(table->timings, start, label, error);
    }
    table->shape_rows += is_shape;
    table->phone_rows += !is_shape;
    if (table->shape_rows > 0 && table->phone_rows > 0) {
        return ab_fail(error, AB_ERROR_INVALID, "%s has one time, where others have two",
                       is_shape ? "it" : "the first row");
    }
    return is_shape
               ? ab_timings_add_rhubarb_shape(table->timings, start, AB_UNTIL_NEXT, row->cells[1],
                                              error)
               : ab_timings_add_phone(table->timings, start, end, label, table->among_ipa, error);
}

/* A comment, or before the first row a heading. A row with a damaged start is neither. */
static gboolean is_for_people(const Row *row, gboolean at_top) {
    if (row->count == 0 || g_str_equal(row->cells[0], "#")) {
        return TRUE;
    }
    gboolean is_data = row->count < 3 && strlen(row->cells[row->count - 1]) == 1;
    for (int i = 0; i < MIN(row->count, 3); i++) {
        is_data |= !isnan(seconds_in(row->cells[i]));
    }
    return !is_data && (at_top || *row->cells[0] == '#');
}

gboolean ab_timings_read_table(AbTimings *timings, const char *text, GError **error) {
    Table table = {timings, {0, 1, 2, -1}, .among_ipa = !g_str_is_ascii(text)};
    for (int number = 1; *text; number++) {
        gsize length = strcspn(text, "\r\n");
        g_autofree char *line = g_strndup(text, length);
        text += length;
        text += text[0] == '\r' && text[1] == '\n' ? 2 : text[0] != '\0';
        Row row = split(line);
        gboolean at_top = timings->visemes->len + timings->words->len == 0;
        if (is_for_people(&row, at_top)) {
            if (at_top && number <= MOST_TITLE_LINES) {
                follow_headings(&table, &row);
            }
        } else if (!add_row(&table, &row, error)) {
            g_prefix_error(error, "line %d: ", number);
            return FALSE;
        }
    }
    return table.has_label ||
           ab_fail(error, AB_ERROR_INVALID,
                   "the timings are no TextGrid and no JSON, and no line has times and a phone");
}
