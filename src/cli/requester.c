#include "cli/requester.h"

#include <stdio.h>

#include "animblend/base/error.h"
#include "animblend/import/json.h"

/* So that `serve &` and `say` may be started together. */
#define STARTUP_WAIT_US (5 * G_TIME_SPAN_SECOND)
#define RETRY_US (50 * G_TIME_SPAN_MILLISECOND)

/* The arguments of /event/request. */
enum {
    EVENT_CHARACTER,
    EVENT_ID,
    EVENT_STATE,
    EVENT_DETAIL,
};

void ab_requester_clear(AbRequester *requester) {
    g_clear_pointer(&requester->client, ab_osc_client_free);
    g_clear_pointer(&requester->character, g_free);
    g_clear_pointer(&requester->id, g_free);
}

static AbOscPacket *call_plain(AbOscClient *client, const char *address, GError **error) {
    g_autoptr(GBytes) message = ab_osc_message(address, "");
    return ab_osc_client_call(client, message, error);
}

static gboolean lists(JsonNode *list, const char *character) {
    for (int i = 0; i < ab_json_length(list); i++) {
        if (g_str_equal(ab_json_text(ab_json_get(ab_json_at(list, i), "character"), ""),
                        character)) {
            return TRUE;
        }
    }
    return FALSE;
}

static char *ask_first_character(AbOscClient *client, AbAbility ability, GError **error) {
    static const char *const LACKS[] = {
        [AB_ABILITY_SOUND] = "the daemon has no character",
        [AB_ABILITY_TEXT] = "none of the daemon's characters has a <voice> or a <greta> element",
        [AB_ABILITY_FML] = "none of the daemon's characters has a <greta> element",
    };
    g_autoptr(AbOscPacket) answer = call_plain(client, "/status", error);
    g_autoptr(JsonNode) status =
        answer ? json_from_string(ab_osc_text(answer->commands, 0), error) : NULL;
    if (!status) {
        return NULL;
    }
    JsonNode *characters = ab_json_get(status, "characters");
    for (int i = 0; i < ab_json_length(characters); i++) {
        const char *name = ab_json_text(ab_json_get(ab_json_at(characters, i), "name"), "");
        if (ability == AB_ABILITY_SOUND || lists(ab_json_get(status, "greta"), name) ||
            (ability == AB_ABILITY_TEXT && lists(ab_json_get(status, "voices"), name))) {
            return g_strdup(name);
        }
    }
    ab_error_set(error, AB_ERROR_UNKNOWN, "%s", LACKS[ability]);
    return NULL;
}

static AbOscClient *connect_patiently(AbDaemonAddress *address, GError **error) {
    gint64 deadline_us = g_get_monotonic_time() + STARTUP_WAIT_US;
    if (!ab_daemon_address_resolve(address, "osc", AB_OSC_DEFAULT_PORT, error)) {
        return NULL;
    }
    AbOscClient *client = NULL;
    while (g_get_monotonic_time() < deadline_us &&
           !(client = ab_daemon_address_connect(address, NULL))) {
        g_usleep(RETRY_US);
    }
    return client ? client : ab_daemon_address_connect(address, error);
}

gboolean ab_requester_connect(AbRequester *requester, AbDaemonAddress *address,
                              const char *character, AbAbility ability, GError **error) {
    requester->client = connect_patiently(address, error);
    if (requester->client) {
        requester->character = character ? g_strdup(character)
                                         : ask_first_character(requester->client, ability, error);
    }
    return requester->character != NULL;
}

gboolean ab_requester_subscribe(AbRequester *requester, GError **error) {
    g_autoptr(AbOscPacket) answer = call_plain(requester->client, "/subscribe", error);
    return answer != NULL;
}

static AbOscPacket *call(AbRequester *requester, const char *command, const AbArgument *arguments,
                         int count, GError **error) {
    g_autofree char *name = g_uri_escape_string(requester->character, NULL, FALSE);
    g_autofree char *address = g_strdup_printf("/character/%s/%s", name, command);
    g_autoptr(GBytes) message = ab_osc_encode(&(AbCommand){address, count, arguments});
    return ab_osc_client_call(requester->client, message, error);
}

gboolean ab_requester_call(AbRequester *requester, const char *command, const AbArgument *arguments,
                           int count, GError **error) {
    g_autoptr(AbOscPacket) answer = call(requester, command, arguments, count, error);
    return answer != NULL;
}

gboolean ab_requester_begin(AbRequester *requester, const char *command,
                            const AbArgument *arguments, int count, GError **error) {
    g_autoptr(AbOscPacket) answer = call(requester, command, arguments, count, error);
    if (answer) {
        requester->id = g_strdup(ab_osc_text(answer->commands, 1));
        puts(requester->id);
        fflush(stdout);
    }
    return answer != NULL;
}

gboolean ab_requester_await_end(AbRequester *requester, GError **error) {
    const char *id = requester->id;
    gboolean accepted = FALSE; /* until then, events are of an earlier request with the same id */
    for (;;) {
        g_autoptr(AbOscPacket) packet =
            ab_osc_client_receive(requester->client, AB_OSC_NO_TIMEOUT, error);
        if (!packet) {
            return FALSE;
        }
        const AbCommand *event = packet->commands;
        if (!g_str_equal(event->address, "/event/request") ||
            !g_str_equal(ab_osc_text(event, EVENT_CHARACTER), requester->character) ||
            !g_str_equal(ab_osc_text(event, EVENT_ID), id)) {
            continue;
        }
        const char *state = ab_osc_text(event, EVENT_STATE);
        const char *detail = ab_osc_text(event, EVENT_DETAIL);
        accepted |= g_str_equal(state, "accepted");
        if (accepted && g_str_equal(state, "finished")) {
            return TRUE;
        }
        if (accepted && (g_str_equal(state, "failed") || g_str_equal(state, "interrupted"))) {
            return ab_fail(error, AB_ERROR_IO, "%s: %s%s%s", id, state, *detail ? ": " : "",
                           detail);
        }
    }
}
