#include <json-glib/json-glib.h>
#include <stdio.h>

#include "animblend/base/error.h"
#include "animblend/base/file.h"
#include "animblend/base/limits.h"
#include "animblend/link/fml_source.h"
#include "cli/subcommand.h"
#include "cli/target.h"

extern const AbSubcommand ab_subcommand_say;

/* The arguments of /event/request. */
enum {
    EVENT_CHARACTER,
    EVENT_ID,
    EVENT_STATE,
    EVENT_DETAIL,
};

typedef struct {
    AbDaemonAddress target;
    char *character;
    char *id;
    char *text;
    char *language;
    gboolean wait;
} Arguments;

static void arguments_clear(Arguments *arguments) {
    ab_target_clear(&arguments->target);
    g_free(arguments->character);
    g_free(arguments->id);
    g_free(arguments->text);
    g_free(arguments->language);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)

static gboolean parse(Arguments *arguments, int *argc, char ***argv, GError **error) {
    const GOptionEntry entries[] = {
        {"text", 0, 0, G_OPTION_ARG_STRING, &arguments->text, "Say this, instead of a file",
         "TEXT"},
        {"language", 0, 0, G_OPTION_ARG_STRING, &arguments->language,
         "The language of --text, as GRETA names it (english)", "NAME"},
        {"character", 0, 0, G_OPTION_ARG_STRING, &arguments->character,
         "Who speaks (the first that is linked to GRETA)", "NAME"},
        {"id", 0, 0, G_OPTION_ARG_STRING, &arguments->id, "The request's id in events", "ID"},
        {"wait", 0, 0, G_OPTION_ARG_NONE, &arguments->wait,
         "Return when it has ended; with status 1 unless it finished", NULL},
        AB_TARGET_ENTRIES(&arguments->target),
        G_OPTION_ENTRY_NULL,
    };
    if (!ab_subcommand_parse(&ab_subcommand_say, entries, NULL, argc, argv, error)) {
        return FALSE;
    }
    if (*argc != (arguments->text ? 1 : 2)) {
        return ab_fail(error, AB_ERROR_USAGE, "expected either one FML or BML file, or --text");
    }
    return arguments->text || !arguments->language ||
           ab_fail(error, AB_ERROR_USAGE, "--language goes with --text");
}

/* The file is checked here as well as by the daemon, which would not know its name. */
static GBytes *read_document(const char *path, GError **error) {
    g_autoptr(GBytes) bytes = ab_file_load(path, AB_MAX_FML_BYTES, error);
    g_autoptr(AbFml) fml = bytes ? ab_fml_read(bytes, path, error) : NULL;
    for (guint i = 0; fml && i < fml->warnings->len; i++) {
        g_printerr("animblend: warning: %s\n", (char *)fml->warnings->pdata[i]);
    }
    return fml ? g_steal_pointer(&bytes) : NULL;
}

/* The first argument of the `fml` command. A document goes whole, so the daemon may be anywhere. */
static GBytes *read_source(const Arguments *arguments, const char *path, AbArgumentType *type,
                           GError **error) {
    if (arguments->text || g_str_has_prefix(path, AB_GRETA_PATH_PREFIX)) {
        char *text = arguments->text ? ab_fml_from_text(arguments->text, arguments->language, error)
                                     : g_strdup(path);
        *type = AB_ARGUMENT_STRING;
        return text ? g_bytes_new_take(text, strlen(text)) : NULL;
    }
    *type = AB_ARGUMENT_BLOB;
    return read_document(path, error);
}

static AbOscPacket *call_plain(AbOscClient *client, const char *address, GError **error) {
    g_autoptr(GBytes) message = ab_osc_message(address, "");
    return ab_osc_client_call(client, message, error);
}

static char *ask_first_character(AbOscClient *client, GError **error) {
    g_autoptr(AbOscPacket) answer = call_plain(client, "/status", error);
    g_autoptr(JsonNode) status =
        answer ? json_from_string(ab_osc_text(answer->commands, 0), error) : NULL;
    if (!status) {
        return NULL;
    }
    g_autoptr(JsonReader) reader = json_reader_new(status);
    if (json_reader_read_member(reader, "greta") && json_reader_read_element(reader, 0) &&
        json_reader_read_member(reader, "character") && json_reader_get_string_value(reader)) {
        return g_strdup(json_reader_get_string_value(reader));
    }
    ab_error_set(error, AB_ERROR_UNKNOWN, "none of the daemon's characters has a <greta> element");
    return NULL;
}

static gboolean get_ready(AbOscClient *client, Arguments *arguments, GError **error) {
    if (!arguments->character) {
        arguments->character = ask_first_character(client, error);
    }
    if (!arguments->character || !arguments->wait) {
        return arguments->character != NULL;
    }
    g_autoptr(AbOscPacket) answer = call_plain(client, "/subscribe", error);
    return answer != NULL;
}

/* Gives the request's id. */
static char *send_request(AbOscClient *client, const Arguments *arguments, AbArgumentType type,
                          GBytes *source, GError **error) {
    g_autofree char *name = g_uri_escape_string(arguments->character, NULL, FALSE);
    g_autofree char *address = g_strdup_printf("/character/%s/fml", name);
    const AbArgument values[] = {
        {type, .data = g_bytes_get_data(source, NULL), .size = g_bytes_get_size(source)},
        {AB_ARGUMENT_STRING, .data = arguments->id,
         .size = arguments->id ? strlen(arguments->id) : 0},
    };
    g_autoptr(GBytes) message = ab_osc_encode(&(AbCommand){address, arguments->id ? 2 : 1, values});
    g_autoptr(AbOscPacket) answer = ab_osc_client_call(client, message, error);
    return answer ? g_strdup(ab_osc_text(answer->commands, 1)) : NULL;
}

static gboolean await_end(AbOscClient *client, const char *character, const char *id,
                          GError **error) {
    for (;;) {
        g_autoptr(AbOscPacket) packet = ab_osc_client_receive(client, AB_OSC_NO_TIMEOUT, error);
        if (!packet) {
            return FALSE;
        }
        const AbCommand *event = packet->commands;
        if (!g_str_equal(event->address, "/event/request") ||
            !g_str_equal(ab_osc_text(event, EVENT_CHARACTER), character) ||
            !g_str_equal(ab_osc_text(event, EVENT_ID), id)) {
            continue;
        }
        const char *state = ab_osc_text(event, EVENT_STATE);
        const char *detail = ab_osc_text(event, EVENT_DETAIL);
        if (g_str_equal(state, "finished")) {
            return TRUE;
        }
        if (g_str_equal(state, "failed") || g_str_equal(state, "interrupted")) {
            return ab_fail(error, AB_ERROR_IO, "%s: %s%s%s", id, state, *detail ? ": " : "",
                           detail);
        }
    }
}

static gboolean run(int argc, char **argv, GError **error) {
    g_auto(Arguments) arguments = {0};
    if (!parse(&arguments, &argc, &argv, error)) {
        return FALSE;
    }
    AbArgumentType type = AB_ARGUMENT_BLOB;
    g_autoptr(GBytes) source = read_source(&arguments, argv[1], &type, error);
    g_autoptr(AbOscClient) client = source ? ab_target_connect(&arguments.target, error) : NULL;
    if (!client || !get_ready(client, &arguments, error)) {
        return FALSE;
    }
    g_autofree char *id = send_request(client, &arguments, type, source, error);
    if (!id) {
        return FALSE;
    }
    puts(id);
    fflush(stdout);
    return !arguments.wait || await_end(client, arguments.character, id, error);
}

const AbSubcommand ab_subcommand_say = {
    .name = "say",
    .operands = "[FILE]",
    .summary = "Have GRETA play an FML or BML file, or say a text",
    .example = "animblend say --text \"Hello\" --wait",
    .run = run,
};
