/* Cells of CSV (RFC 4180) that spreadsheets, pandas and R all read alike. Each appends a cell and
 * the comma after it. */
#pragma once

#include <glib.h>

/* Excel takes a file without this for its own code page. Other readers may keep it in the first
 * column's name, so it is for files that are not all ASCII. */
#define AB_CSV_MARK "\xEF\xBB\xBF"

/* Text that a spreadsheet would run as a formula gets an apostrophe in front. */
void ab_csv_text(GString *row, const char *text);

void ab_csv_float(GString *row, float value);

/* With six decimals. */
void ab_csv_seconds(GString *row, gint64 time_us);

/* Ends a row that has at least one cell. */
void ab_csv_end_row(GString *row);
