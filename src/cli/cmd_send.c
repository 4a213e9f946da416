#include <gio/gio.h>
#include <stdio.h>

#include "animblend/base/error.h"
#include "animblend/scene/script.h"
#include "animblend/service/log.h"
#include "cli/daemon_address.h"
#include "cli/subcommand.h"

extern const AbSubcommand ab_subcommand_send;

static GBytes *encode(const char *address, char **operands, int count) {
    g_autofree AbArgument *arguments = g_new(AbArgument, count);
    for (int i = 0; i < count; i++) {
        arguments[i] = ab_word_to_argument(address, i, operands[i]);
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
static gboolean send_datagram(AbDaemonAddress *daemon, GBytes *message, GError **error) {
    if (!ab_daemon_address_resolve(daemon, "osc", AB_OSC_DEFAULT_PORT, error)) {
        return FALSE;
    }
    g_autoptr(GSocketClient) dialer = g_socket_client_new();
    g_socket_client_set_enable_proxy(dialer, FALSE);
    g_socket_client_set_socket_type(dialer, G_SOCKET_TYPE_DATAGRAM);
    g_autoptr(GSocketConnectable) address = g_network_address_new(daemon->host, daemon->port);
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

static gboolean call(AbDaemonAddress *daemon, GBytes *message, gboolean follow, GError **error) {
    g_autoptr(AbOscClient) client = ab_daemon_address_connect(daemon, error);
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
    g_auto(AbDaemonAddress) daemon = {0};
    gboolean follow = FALSE;
    const GOptionEntry entries[] = {
        {"follow", 0, 0, G_OPTION_ARG_NONE, &follow, "After /subscribe, go on printing events",
         NULL},
        AB_DAEMON_ENTRIES(&daemon),
        G_OPTION_ENTRY_NULL,
    };
    if (!ab_subcommand_parse(&ab_subcommand_send, entries, NULL, &argc, &argv, error)) {
        return FALSE;
    }
    if (argc < 2 || argv[1][0] != '/') {
        return ab_fail(error, AB_ERROR_USAGE, "expected an OSC address, which starts with \"/\"");
    }
    g_autoptr(GBytes) message = encode(argv[1], argv + 2, argc - 2);
    return ab_osc_is_face_address(argv[1]) ? send_datagram(&daemon, message, error)
                                           : call(&daemon, message, follow, error);
}

const AbSubcommand ab_subcommand_send = {
    .name = "send",
    .operands = "ADDRESS [ARG]...",
    .summary = "Send one OSC command and print the answer",
    .example = "animblend send /character/agent/layer/action/play wave 0.2",
    .run = run,
    .takes_numbers = TRUE,
};
