/* How a request and its speech end, whether GRETA plays it or not. */
#pragma once

#include <glib.h>

typedef enum {
    AB_ENDING_NONE,
    AB_ENDING_FINISHED,
    AB_ENDING_INTERRUPTED,
    AB_ENDING_FAILED,
} AbEnding;

/* The state of its last event. */
static inline const char *ab_ending_name(AbEnding ending) {
    static const char *const NAMES[] = {[AB_ENDING_FINISHED] = "finished",
                                        [AB_ENDING_INTERRUPTED] = "interrupted",
                                        [AB_ENDING_FAILED] = "failed"};
    return NAMES[ending];
}

/* The detail of a speech's last event. */
static inline const char *ab_format_heard(char text[G_ASCII_DTOSTR_BUF_SIZE], gint64 heard_us) {
    return g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, "%.2f",
                           (double)heard_us / G_USEC_PER_SEC);
}
