/* The one place where bytes become text. Nothing is guessed: text is UTF-8, or UTF-16 where a byte
 * order mark says so. XML may also declare its encoding, and goes to xml.h instead. Any thread. */
#pragma once

#include <glib.h>

/* UTF-8 without a mark. A NUL follows the data, outside its size, and none is inside it. Line
 * endings stay as they are. Errors read "NAME:LINE: cause; cure". */
GBytes *ab_text_decode(GBytes *bytes, const char *name, GError **error);

/* The same of a file, read by ab_file_load(). */
GBytes *ab_text_load(const char *path, gsize max_bytes, GError **error);

/* Whether the bytes begin with the mark of UTF-8 or UTF-16. */
gboolean ab_text_has_mark(GBytes *bytes);

/* The line, from 1, of the byte at `offset`. Lines end in LF, CR LF or CR. */
int ab_text_line_at(const char *text, gsize offset);
