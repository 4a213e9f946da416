#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/names.h"
#include "animblend/client.h"
#include "animblend/platform/console.h"
#include "animblend/wire/json_lines.h"
#include "cli/daemon_address.h"
#include "cli/subcommand.h"

#define POLL_MS 100
/* The daemon skips no tick for a client that is less than this behind. A gap is then its
 * own, from a busy machine, and those frames were never made. */
#define SLOW_READER_US (100 * G_TIME_SPAN_MILLISECOND)
#define MAX_AMOUNT 1e9

extern const AbSubcommand ab_subcommand_watch;

typedef struct {
    double seconds;
    char **characters; /* NULL for all */
    double rate;
    gboolean quantised;
    gboolean no_frames;
    gboolean once;
    char *socket;

    AbClient *client;
    GString *lines;   /* those of the tick in progress */
    GPtrArray *names; /* of the characters there were at first */
    gboolean started; /* a whole tick has come */
    gint64 end_us;
    char *lost; /* why there is no connection, or NULL */

    double tick_us;   /* between the ticks that are wanted, at most */
    gint64 last_us;   /* the time of the last tick; -1 on a new connection */
    gint64 behind_us; /* how far standard output has put us behind the stream */
    gint64 dropped;   /* ticks */
} Watch;

static void watch_clear(Watch *watch) {
    g_strfreev(watch->characters);
    g_free(watch->socket);
    ab_client_free(watch->client);
    g_string_free(watch->lines, TRUE);
    g_ptr_array_unref(watch->names);
    g_free(watch->lost);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Watch, watch_clear)

static void subscribe(Watch *watch, char **names) {
    ab_client_subscribe(watch->client, (const char *const *)names, watch->rate,
                        (watch->quantised ? AB_CLIENT_QUANTISED : 0) |
                            (watch->no_frames ? AB_CLIENT_NO_FRAMES : 0));
}

static gboolean flush(Watch *watch, GError **error) {
    gsize size = watch->lines->len;
    gint64 began_us = g_get_monotonic_time();
    gboolean written = fwrite(watch->lines->str, 1, size, stdout) == size && fflush(stdout) == 0;
    watch->behind_us += g_get_monotonic_time() - began_us;
    if (!written &&
        ab_console_reader_has_left(errno)) { /* the reader has had enough, as with `| head` */
        watch->end_us = 0;
    } else if (!written) {
        return ab_fail(error, AB_ERROR_IO, "standard output: %s", g_strerror(errno));
    }
    g_string_truncate(watch->lines, 0);
    return TRUE;
}

/* The stream is narrowed only now, so that a wrong name can be answered with the right ones. */
static gboolean start(Watch *watch, GError **error) {
    for (char **name = watch->characters; name && *name; name++) {
        if (!g_ptr_array_find_with_equal_func(watch->names, *name, g_str_equal, NULL)) {
            ab_error_set_unknown(error, "character", *name,
                                 (const char *const *)watch->names->pdata, (int)watch->names->len);
            return FALSE;
        }
    }
    subscribe(watch, watch->characters);
    watch->started = TRUE;
    watch->end_us = g_get_monotonic_time() + (gint64)(watch->seconds * G_USEC_PER_SEC);
    return TRUE;
}

static gboolean on_disconnected(Watch *watch, const char *reason, GError **error) {
    if (!watch->started || watch->once) {
        return flush(watch, error) && ab_fail(error, AB_ERROR_IO, "%s", reason);
    }
    if (g_strcmp0(watch->lost, reason) != 0) {
        g_printerr("animblend: %s; reconnecting\n", reason);
    }
    g_free(watch->lost);
    watch->lost = g_strdup(reason);
    return flush(watch, error);
}

/* What was on its way before the subscription took effect may be unwanted. */
static gboolean is_wanted(const Watch *watch, const AbClientMessage *message) {
    return message->character && !(watch->no_frames && message->type == AB_CLIENT_FRAME) &&
           (!watch->characters || message->character->id == 0 ||
            g_strv_contains((const char *const *)watch->characters, message->character->name));
}

static void on_connected(Watch *watch, double rate) {
    double every = watch->rate > 0 ? ceil(rate / watch->rate) : 1;
    watch->tick_us = G_USEC_PER_SEC * every / rate;
    watch->last_us = -1;
    g_clear_pointer(&watch->lost, g_free);
}

static void count_dropped(Watch *watch, gint64 time_us) {
    gint64 missing = llround((double)(time_us - watch->last_us) / watch->tick_us) - 1;
    if (watch->last_us >= 0 && missing > 0 && !watch->no_frames &&
        watch->behind_us >= SLOW_READER_US) {
        g_printerr("animblend: the frames between %.3f and %.3f s are lost, because the output is "
                   "read too slowly\n",
                   (double)watch->last_us / G_USEC_PER_SEC, (double)time_us / G_USEC_PER_SEC);
        watch->dropped += missing;
    }
    if (watch->last_us >= 0) {
        watch->behind_us = MAX(watch->behind_us - (time_us - watch->last_us), 0);
    }
    watch->last_us = time_us;
}

static gboolean on_message(Watch *watch, const AbClientMessage *message, GError **error) {
    if (is_wanted(watch, message)) {
        ab_json_lines_append(watch->lines, message);
    }
    switch (message->type) {
    case AB_CLIENT_CONNECTED:
        on_connected(watch, message->hello->rate);
        return TRUE;
    case AB_CLIENT_DISCONNECTED:
        return on_disconnected(watch, message->reason, error);
    case AB_CLIENT_CHARACTER:
        if (!watch->started) {
            g_ptr_array_add(watch->names, g_strdup(message->character->name));
        }
        return TRUE;
    case AB_CLIENT_TICK:
        count_dropped(watch, message->time_us);
        return (watch->started || start(watch, error)) && flush(watch, error);
    default:
        return TRUE;
    }
}

/* The time is the stream's: what a slow reader has kept waiting is still printed. */
static gboolean is_over(const Watch *watch) {
    gint64 behind_us = watch->lost || watch->end_us == 0 ? 0 : watch->behind_us;
    return watch->started &&
           g_get_monotonic_time() - (behind_us >= SLOW_READER_US ? behind_us : 0) >= watch->end_us;
}

static gboolean follow(Watch *watch, GError **error) {
    subscribe(watch, NULL);
    while (!is_over(watch)) {
        const AbClientMessage *message = ab_client_poll(watch->client, POLL_MS);
        if (message && !on_message(watch, message, error)) {
            return FALSE;
        }
    }
    if (watch->lost) {
        return ab_fail(error, AB_ERROR_IO, "%s", watch->lost);
    }
    return watch->dropped == 0 ||
           ab_fail(error, AB_ERROR_IO,
                   "the frames of %" G_GINT64_FORMAT " ticks were lost; lower --rate, write to a "
                   "file, or record with `serve --record`",
                   watch->dropped);
}

static char *find_address(const Watch *watch, AbDaemonAddress *daemon, GError **error) {
    if (watch->socket) {
        return g_strconcat("unix:", watch->socket, NULL);
    }
    if (!ab_daemon_address_resolve(daemon, "stream", AB_CLIENT_DEFAULT_PORT, error)) {
        return NULL;
    }
    return g_strdup_printf(strchr(daemon->host, ':') ? "[%s]:%d" : "%s:%d", daemon->host,
                           daemon->port);
}

static gboolean check_amount(const char *option, double value, GError **error) {
    return (value >= 0 && value <= MAX_AMOUNT) ||
           ab_fail(error, AB_ERROR_USAGE, "%s %g: expected 0 to %g", option, value, MAX_AMOUNT);
}

static gboolean run(int argc, char **argv, GError **error) {
    g_auto(AbDaemonAddress) daemon = {0};
    g_auto(Watch) watch = {.seconds = MAX_AMOUNT,
                           .lines = g_string_new(NULL),
                           .names = g_ptr_array_new_with_free_func(g_free)};
    const GOptionEntry entries[] = {
        {"seconds", 0, 0, G_OPTION_ARG_DOUBLE, &watch.seconds, "Stop after this long", "N"},
        {"character", 0, 0, G_OPTION_ARG_STRING_ARRAY, &watch.characters,
         "Print only this character; may be repeated", "NAME"},
        {"rate", 0, 0, G_OPTION_ARG_DOUBLE, &watch.rate, "At most this many ticks a second", "HZ"},
        {"quantised", 0, 0, G_OPTION_ARG_NONE, &watch.quantised, "Ask for quantised frames", NULL},
        {"no-frames", 0, 0, G_OPTION_ARG_NONE, &watch.no_frames, "Leave the frames out", NULL},
        {"once", 0, 0, G_OPTION_ARG_NONE, &watch.once, "Do not reconnect", NULL},
        {"socket", 0, 0, G_OPTION_ARG_FILENAME, &watch.socket, "The daemon's Unix socket", "PATH"},
        AB_DAEMON_ENTRIES(&daemon),
        G_OPTION_ENTRY_NULL,
    };
    if (!ab_subcommand_parse(&ab_subcommand_watch, entries, NULL, &argc, &argv, error) ||
        !check_amount("--seconds", watch.seconds, error) ||
        !check_amount("--rate", watch.rate, error)) {
        return FALSE;
    }
    if (argc > 1) {
        return ab_fail(error, AB_ERROR_USAGE, "unexpected operand \"%s\"", argv[1]);
    }
    g_autofree char *address = find_address(&watch, &daemon, error);
    if (!address) {
        return FALSE;
    }
    watch.client = ab_client_new(address);
    return follow(&watch, error);
}

const AbSubcommand ab_subcommand_watch = {
    .name = "watch",
    .operands = "",
    .summary = "Print the stream as JSON lines",
    .example = "animblend watch --seconds 2 --character agent",
    .run = run,
};
