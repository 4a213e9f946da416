#include "animblend/base/warning.h"

#define QUIET_US ((gint64)10 * G_USEC_PER_SEC)

void ab_warn_limited(AbWarningLimit *limit, gint64 time_us, const char *format, ...) {
    if (time_us < limit->next_us) {
        limit->held_back++;
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (limit->held_back) {
        g_warning("%s (and %" G_GUINT64_FORMAT " more like it)", message, limit->held_back);
    } else {
        g_warning("%s", message);
    }
    *limit = (AbWarningLimit){.next_us = time_us + QUIET_US};
}
