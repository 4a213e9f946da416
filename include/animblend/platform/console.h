/* The standard streams, and the desktop that the user sits at. */
#pragma once

#include <glib.h>

/* Writes at most 4 KiB to standard error. FALSE, with nothing written, if that is not taking any
 * more just now. */
gboolean ab_console_offer(const char *text);

/* Gives what has been offered a moment to get out, before a last message or an abort. */
void ab_console_flush(void);

/* Whether that errno, from a write to standard output, means only that its reader has left. */
gboolean ab_console_reader_has_left(int cause);

/* Whether the console was opened for this process alone and will vanish with it, as it is after a
 * double click on Windows. */
gboolean ab_console_is_our_own(void);

/* Shows a page in the user's browser. It may take seconds. */
gboolean ab_browser_open(const char *url, GError **error);
