#include <stdio.h>

#include "animblend/base/error.h"
#include "cli/daemon_address.h"
#include "cli/status_text.h"
#include "cli/subcommand.h"

extern const AbSubcommand ab_subcommand_status;

static JsonNode *fetch(AbDaemonAddress *daemon, GError **error) {
    g_autoptr(GBytes) question = ab_osc_message("/status", "");
    g_autoptr(AbOscClient) client = ab_daemon_address_connect(daemon, error);
    g_autoptr(AbOscPacket) answer = client ? ab_osc_client_call(client, question, error) : NULL;
    if (!answer) {
        return NULL;
    }
    JsonNode *status = json_from_string(ab_osc_text(answer->commands, 0), NULL);
    if (!status) {
        ab_error_set(error, AB_ERROR_INVALID, "%s:%d did not answer /status with JSON",
                     daemon->host, daemon->port);
    }
    return status;
}

static gboolean run(int argc, char **argv, GError **error) {
    g_auto(AbDaemonAddress) daemon = {0};
    gboolean as_json = FALSE;
    const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print the whole status as JSON", NULL},
        AB_DAEMON_ENTRIES(&daemon),
        G_OPTION_ENTRY_NULL,
    };
    if (!ab_subcommand_parse(&ab_subcommand_status, entries, NULL, &argc, &argv, error)) {
        return FALSE;
    }
    if (argc > 1) {
        return ab_fail(error, AB_ERROR_USAGE, "unexpected operand \"%s\"", argv[1]);
    }
    g_autoptr(JsonNode) status = fetch(&daemon, error);
    if (!status) {
        return FALSE;
    }
    g_autofree char *text = as_json ? json_to_string(status, TRUE) : ab_status_text(status);
    puts(g_strchomp(text));
    return TRUE;
}

const AbSubcommand ab_subcommand_status = {
    .name = "status",
    .operands = "",
    .summary = "Show characters, sources, layers, clients and counters",
    .example = "animblend status --config lab.xml",
    .run = run,
};
