/* The daemon's log: one line per message on standard error, or the journal if that is where
 * standard error goes. */
#pragma once

#include <glib.h>

/* A row for a GOptionEntry array; `level` is a char **. */
// clang-format off
#define AB_LOG_LEVEL_ENTRY(level)                                                                  \
    {"log-level", 0, 0, G_OPTION_ARG_STRING, (level),                                              \
     "error, warning, notice (the default), info or debug", "LEVEL"}
// clang-format on

/* Call it once, before any other thread logs. `level` may be NULL. */
gboolean ab_log_start(const char *level, GError **error);

/* A copy of the text in which nothing can start a line or steer a terminal. */
char *ab_log_escape(const char *text);
