#include "animblend/service/log.h"

#include <stdatomic.h>
#include <stdio.h>

#include "animblend/base/error.h"
#include "animblend/platform/console.h"

#define MAX_LINE_BYTES 4000

typedef struct {
    const char *name;
    GLogLevelFlags least_urgent;
    const char *priority; /* syslog's */
} Level;

static const Level LEVELS[] = {
    {"error", G_LOG_LEVEL_CRITICAL, "3"}, {"warning", G_LOG_LEVEL_WARNING, "4"},
    {"notice", G_LOG_LEVEL_MESSAGE, "5"}, {"info", G_LOG_LEVEL_INFO, "6"},
    {"debug", G_LOG_LEVEL_DEBUG, "7"},
};

static const Level *level_of(GLogLevelFlags flags) {
    const Level *level = LEVELS;
    while (level < &LEVELS[G_N_ELEMENTS(LEVELS) - 1] &&
           level->least_urgent < (flags & G_LOG_LEVEL_MASK)) {
        level++;
    }
    return level;
}

char *ab_log_escape(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *out = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (g_unichar_iscntrl(character)) {
            g_string_append_printf(out, "\\x%02x", character);
        } else {
            g_string_append_unichar(out, character);
        }
    }
    return g_string_free(out, FALSE);
}

static char *escaped_message(const GLogField *fields, gsize count) {
    for (gsize i = 0; i < count; i++) {
        if (g_str_equal(fields[i].key, "MESSAGE") && fields[i].length < 0) {
            return ab_log_escape(fields[i].value);
        }
    }
    return g_strdup("");
}

/* The engine's thread logs too, and must not wait for a pipe that nobody reads. */
static void write_line(const char *level, const char *message) {
    static atomic_uint lost;
    guint missing = atomic_exchange(&lost, 0);
    g_autofree char *note = missing ? g_strdup_printf(" (after %u lost lines)", missing) : NULL;
    g_autofree char *cut = g_utf8_make_valid(message, (gssize)strnlen(message, MAX_LINE_BYTES));
    g_autofree char *line = g_strdup_printf("animblend: %s: %s%s\n", level, cut, note ? note : "");
    if (!ab_console_offer(line)) {
        lost += missing + 1;
    }
}

static GLogWriterOutput write_entry(GLogLevelFlags flags, const GLogField *fields, gsize count,
                                    gpointer threshold) {
    const Level *level = level_of(flags);
    if (level > (const Level *)threshold) {
        return G_LOG_WRITER_HANDLED;
    }
    g_autofree char *message = escaped_message(fields, count);
    const GLogField entry[] = {{"MESSAGE", message, -1},
                               {"PRIORITY", level->priority, -1},
                               {"SYSLOG_IDENTIFIER", "animblend", -1}};
    if (!g_log_writer_is_journald(fileno(stderr)) ||
        g_log_writer_journald(flags, entry, G_N_ELEMENTS(entry), NULL) != G_LOG_WRITER_HANDLED) {
        write_line(level->name, message);
    }
    if (flags & (G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL)) {
        ab_console_flush();
    }
    return G_LOG_WRITER_HANDLED;
}

gboolean ab_log_start(const char *level, GError **error) {
    for (gsize i = 0; i < G_N_ELEMENTS(LEVELS); i++) {
        if (g_str_equal(LEVELS[i].name, level ? level : "notice")) {
            g_log_set_writer_func(write_entry, (gpointer)&LEVELS[i], NULL);
            return TRUE;
        }
    }
    return ab_fail(error, AB_ERROR_USAGE,
                   "--log-level %s: expected error, warning, notice, info or debug", level);
}
