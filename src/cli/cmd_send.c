#include <gio/gio.h>
#include <stdio.h>

#include "animblend/base/error.h"
#include "animblend/service/log.h"
#include "cli/subcommand.h"
#include "cli/target.h"

extern const AbSubcommand ab_subcommand_send;

static gboolean read_number(const char *text, double *number) {
    char *end = NULL;
    *number = g_ascii_strtod(text, &end);
    /* The check on the letters keeps "inf", "nan" and "0x1" as names. */
    return end != text && *end == '\0' && strspn(text, "0123456789+-.eE") == strlen(text);
}

/* GLib would take a negative number for an option, so each is hidden behind a space for a while. */
static void hide_negative_numbers(int argc, char **argv, GStringChunk *storage) {
    double number = 0;
    for (int i = 1; i < argc; i++) {
        if (argv[i][0] == '-' && read_number(argv[i], &number)) {
            g_autofree char *hidden = g_strconcat(" ", argv[i], NULL);
            argv[i] = g_string_chunk_insert(storage, hidden);
        }
    }
}

/* Whether the command table has only names, not numbers, at that place: a clip may be called "01".
 */
static gboolean wants_text(const char *address, int index) {
    static const char *const FIRST_IS_TEXT[] = {"/play", "/loop", "/hold", "/then"};
    g_auto(GStrv) steps = g_strsplit(address, "/", -1);
    guint depth = g_strv_length(steps);
    for (gsize i = 0; i < G_N_ELEMENTS(FIRST_IS_TEXT); i++) {
        if (depth == 6 && g_str_equal(steps[3], "layer") &&
            g_str_has_suffix(address, FIRST_IS_TEXT[i])) {
            return index == 0;
        }
    }
    return g_str_equal(address, "/spawn") || g_str_equal(address, "/remove") ||
           (depth == 4 && g_str_equal(steps[3], "fml"));
}

static AbArgument read_argument(const char *text, gboolean as_text) {
    double number = 0;
    if (text[0] == ' ' && text[1] == '-' && read_number(text + 1, &number)) {
        text++;
    }
    if (!as_text && read_number(text, &number)) {
        return (AbArgument){.type = AB_ARGUMENT_NUMBER, .number = number};
    }
    if (!as_text && (g_str_equal(text, "true") || g_str_equal(text, "false"))) {
        return (AbArgument){.type = AB_ARGUMENT_BOOLEAN, .number = text[0] == 't'};
    }
    return (AbArgument){.type = AB_ARGUMENT_STRING, .data = text, .size = strlen(text)};
}

static GBytes *encode(const char *address, char **operands, int count) {
    g_autofree AbArgument *arguments = g_new(AbArgument, count);
    for (int i = 0; i < count; i++) {
        arguments[i] = read_argument(operands[i], wants_text(address, i));
    }
    return ab_osc_encode(&(AbCommand){address, count, arguments});
}

static void print_message(const AbCommand *message) {
    fputs(message->address, stdout);
    for (int i = 0; i < message->argument_count; i++) {
        const AbArgument *argument = &message->arguments[i];
        if (argument->type == AB_ARGUMENT_STRING) {
            g_autofree char *text = ab_log_escape(argument->data);
            printf(" %s", text);
        } else {
            printf(" %.15g", argument->number);
        }
    }
    putchar('\n');
    fflush(stdout);
}

/* Face tracking is never answered, and a character's face port is UDP only. */
static gboolean send_datagram(AbDaemonAddress *target, GBytes *message, GError **error) {
    if (!ab_target_resolve(target, "osc", AB_OSC_DEFAULT_PORT, error)) {
        return FALSE;
    }
    g_autoptr(GSocketClient) dialer = g_socket_client_new();
    g_socket_client_set_enable_proxy(dialer, FALSE);
    g_socket_client_set_socket_type(dialer, G_SOCKET_TYPE_DATAGRAM);
    g_autoptr(GSocketConnectable) address = g_network_address_new(target->host, target->port);
    g_autoptr(GSocketConnection) connection = g_socket_client_connect(dialer, address, NULL, error);
    return connection && g_socket_send(g_socket_connection_get_socket(connection),
                                       g_bytes_get_data(message, NULL), g_bytes_get_size(message),
                                       NULL, error) >= 0;
}

/* Ends only with an error. */
static gboolean print_events(AbOscClient *client, GError **error) {
    for (;;) {
        g_autoptr(AbOscPacket) event = ab_osc_client_receive(client, AB_OSC_NO_TIMEOUT, error);
        if (!event) {
            return FALSE;
        }
        print_message(event->commands);
        if (ferror(stdout)) {
            return ab_fail(error, AB_ERROR_IO, "cannot write to standard output");
        }
    }
}

static gboolean call(AbDaemonAddress *target, GBytes *message, gboolean follow, GError **error) {
    g_autoptr(AbOscClient) client = ab_target_connect(target, error);
    g_autoptr(AbOscPacket) answer = client ? ab_osc_client_ask(client, message, error) : NULL;
    if (!answer) {
        return FALSE;
    }
    print_message(answer->commands);
    if (g_str_equal(answer->commands->address, "/error")) {
        return FALSE;
    }
    return !follow || print_events(client, error);
}

static gboolean run(int argc, char **argv, GError **error) {
    g_auto(AbDaemonAddress) target = {0};
    gboolean follow = FALSE;
    const GOptionEntry entries[] = {
        {"follow", 0, 0, G_OPTION_ARG_NONE, &follow, "After /subscribe, go on printing events",
         NULL},
        AB_TARGET_ENTRIES(&target),
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GStringChunk) storage = g_string_chunk_new(1);
    hide_negative_numbers(argc, argv, storage);
    if (!ab_subcommand_parse(&ab_subcommand_send, entries, NULL, &argc, &argv, error)) {
        return FALSE;
    }
    if (argc < 2 || argv[1][0] != '/') {
        return ab_fail(error, AB_ERROR_USAGE, "expected an OSC address, which starts with \"/\"");
    }
    g_autoptr(GBytes) message = encode(argv[1], argv + 2, argc - 2);
    return ab_osc_is_face_address(argv[1]) ? send_datagram(&target, message, error)
                                           : call(&target, message, follow, error);
}

const AbSubcommand ab_subcommand_send = {
    .name = "send",
    .operands = "ADDRESS [ARG]...",
    .summary = "Send one OSC command and print the answer",
    .example = "animblend send /character/agent/layer/action/play wave 0.2",
    .run = run,
};
