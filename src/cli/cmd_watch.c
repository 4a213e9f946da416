#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/names.h"
#include "animblend/client.h"
#include "animblend/wire/json_lines.h"
#include "cli/subcommand.h"
#include "cli/target.h"

#define POLL_MS 100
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
    gboolean written = fwrite(watch->lines->str, 1, size, stdout) == size && fflush(stdout) == 0;
    if (!written && errno == EPIPE) { /* the reader has had enough, as with `| head` */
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
           (!watch->characters ||
            g_strv_contains((const char *const *)watch->characters, message->character->name));
}

static gboolean on_message(Watch *watch, const AbClientMessage *message, GError **error) {
    if (is_wanted(watch, message)) {
        ab_json_lines_append(watch->lines, message);
    }
    switch (message->type) {
    case AB_CLIENT_CONNECTED:
        g_clear_pointer(&watch->lost, g_free);
        return TRUE;
    case AB_CLIENT_DISCONNECTED:
        return on_disconnected(watch, message->reason, error);
    case AB_CLIENT_CHARACTER:
        if (!watch->started) {
            g_ptr_array_add(watch->names, g_strdup(message->character->name));
        }
        return TRUE;
    case AB_CLIENT_TICK:
        return (watch->started || start(watch, error)) && flush(watch, error);
    default:
        return TRUE;
    }
}

static gboolean follow(Watch *watch, GError **error) {
    subscribe(watch, NULL);
    while (!watch->started || g_get_monotonic_time() < watch->end_us) {
        const AbClientMessage *message = ab_client_poll(watch->client, POLL_MS);
        if (message && !on_message(watch, message, error)) {
            return FALSE;
        }
    }
    return !watch->lost || ab_fail(error, AB_ERROR_IO, "%s", watch->lost);
}

static char *find_address(const Watch *watch, AbDaemonAddress *target, GError **error) {
    if (watch->socket) {
        return g_strconcat("unix:", watch->socket, NULL);
    }
    if (!ab_target_resolve(target, "stream", AB_CLIENT_DEFAULT_PORT, error)) {
        return NULL;
    }
    return g_strdup_printf(strchr(target->host, ':') ? "[%s]:%d" : "%s:%d", target->host,
                           target->port);
}

static gboolean check_amount(const char *option, double value, GError **error) {
    return (value >= 0 && value <= MAX_AMOUNT) ||
           ab_fail(error, AB_ERROR_USAGE, "%s %g: expected 0 to %g", option, value, MAX_AMOUNT);
}

static gboolean run(int argc, char **argv, GError **error) {
    g_auto(AbDaemonAddress) target = {0};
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
        AB_TARGET_ENTRIES(&target),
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
    g_autofree char *address = find_address(&watch, &target, error);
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
