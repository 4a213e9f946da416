#include "animblend/platform/console.h"

#include <errno.h>
#include <gio/gio.h>
#include <stdio.h>

/* A pipe with any room takes 4 KiB. */
gboolean ab_console_offer(const char *text) {
    GPollFD output = {.fd = fileno(stderr), .events = G_IO_OUT};
    if (g_poll(&output, 1, 0) != 1) {
        return FALSE;
    }
    fputs(text, stderr);
    return TRUE;
}

/* Nothing is held back. */
void ab_console_flush(void) {
}

gboolean ab_console_reader_has_left(int cause) {
    return cause == EPIPE;
}

gboolean ab_console_is_our_own(void) {
    return FALSE;
}

gboolean ab_browser_open(const char *url, GError **error) {
    return g_app_info_launch_default_for_uri(url, NULL, error);
}
