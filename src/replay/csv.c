#include "replay/csv.h"

#include <string.h>

#include "animblend/scene/script.h"
#include "animblend/wire/float_text.h"

/* With the full-width forms, which Excel also takes. */
#define FORMULA_STARTS "=+-@＝＋－＠"
/* Tabs and semicolons too, since spreadsheets can be set to split at them. */
#define NEEDS_QUOTES ",;\"\t\r\n"

static gboolean looks_like_formula(const char *text) {
    const char *start = text + strspn(text, " \t\r\n");
    double number = 0;
    return *text == '\t' || *text == '\r' ||
           (*start && g_utf8_strchr(FORMULA_STARTS, -1, g_utf8_get_char(start)) &&
            !(*text == '-' && ab_word_is_number(text, &number)));
}

void ab_csv_text(GString *row, const char *text) {
    g_autofree char *mended = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    text = mended ? mended : text;
    gboolean quoted = strpbrk(text, NEEDS_QUOTES) != NULL;
    g_string_append(row, quoted ? "\"" : "");
    g_string_append(row, looks_like_formula(text) ? "'" : "");
    for (const char *quote = NULL; (quote = strchr(text, '"')); text = quote + 1) {
        g_string_append_c(g_string_append_len(row, text, quote + 1 - text), '"');
    }
    g_string_append(g_string_append(row, text), quoted ? "\"," : ",");
}

void ab_csv_float(GString *row, float value) {
    char text[AB_FLOAT_TEXT_BYTES];
    g_string_append_c(g_string_append_len(row, text, ab_float_text(text, value) - text), ',');
}

void ab_csv_seconds(GString *row, gint64 time_us) {
    g_assert(time_us >= 0);
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_snprintf(text, sizeof text, "%" G_GINT64_FORMAT ".%06d,", time_us / G_USEC_PER_SEC,
               (int)(time_us % G_USEC_PER_SEC));
    g_string_append(row, text);
}

void ab_csv_end_row(GString *row) {
    g_assert(row->len > 0 && row->str[row->len - 1] == ',');
    g_string_append(g_string_truncate(row, row->len - 1), "\r\n");
}
