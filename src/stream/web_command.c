#include "stream/web_command.h"

#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "animblend/base/text.h"
#include "animblend/import/json.h"
#include "animblend/net/peer_internal.h"

#define BODY_KEY "animblend-body"
#define FINISHED_KEY "animblend-finished"
#define EXAMPLE "[\"/character/agent/walk\", 1, 2]"

static void answer(SoupServerMessage *message, guint status, GBytes *osc) {
    g_autoptr(AbOscPacket) packet = ab_osc_decode(osc, NULL);
    g_assert(packet && packet->count == 1);
    g_autoptr(JsonBuilder) json = json_builder_new();
    json_builder_add_string_value(json_builder_begin_array(json), packet->commands->address);
    for (int i = 0; i < packet->commands->argument_count; i++) {
        g_autofree char *text = g_utf8_make_valid(ab_osc_text(packet->commands, i), -1);
        json_builder_add_string_value(json, text);
    }
    g_autoptr(JsonNode) array = json_builder_get_root(json_builder_end_array(json));
    ab_web_answer(message, status, AB_JSON_TYPE, json_to_string(array, FALSE));
}

static void refuse(SoupServerMessage *message, guint status, const char *address,
                   const char *reason) {
    g_autoptr(GBytes) osc = ab_osc_error_message(address, reason);
    answer(message, status, osc);
}

static void refuse_size(SoupServerMessage *message) {
    refuse(message, SOUP_STATUS_BAD_REQUEST, "", "the command is larger than the limit of 1 MiB");
}

/* A body that comes in chunks does not say beforehand how large it is. */
static void on_chunk(SoupServerMessage *message, GBytes *chunk, gpointer data) {
    GByteArray *body = data;
    if (body->len + g_bytes_get_size(chunk) > AB_MAX_OSC_BYTES) {
        g_signal_handlers_disconnect_by_data(message, body);
        refuse_size(message);
    } else {
        g_byte_array_append(body, g_bytes_get_data(chunk, NULL), g_bytes_get_size(chunk));
    }
}

/* Another site's page can post a form or plain text without the browser asking us first. */
void ab_web_command_begin(SoupServerMessage *message) {
    SoupMessageHeaders *headers = soup_server_message_get_request_headers(message);
    const char *type = soup_message_headers_get_content_type(headers, NULL);
    if (!type || g_ascii_strcasecmp(type, AB_JSON_TYPE) != 0) {
        refuse(message, SOUP_STATUS_UNSUPPORTED_MEDIA_TYPE, "",
               "expected the header \"Content-Type: " AB_JSON_TYPE "\"");
    } else if (soup_message_headers_get_content_length(headers) > (goffset)AB_MAX_OSC_BYTES) {
        refuse_size(message);
    } else {
        GByteArray *body = g_byte_array_new();
        g_object_set_data_full(G_OBJECT(message), BODY_KEY, body,
                               (GDestroyNotify)g_byte_array_unref);
        g_signal_connect(message, "got-chunk", G_CALLBACK(on_chunk), body);
    }
}

/* Borrows from the node. */
static gboolean read_argument(JsonNode *node, AbArgument *argument) {
    const char *text = ab_json_text(node, NULL);
    if (text) {
        *argument = (AbArgument){.type = AB_ARGUMENT_STRING, .data = text, .size = strlen(text)};
    } else if (!node || JSON_NODE_HOLDS_NULL(node)) {
        *argument = (AbArgument){.type = AB_ARGUMENT_OTHER};
    } else if (JSON_NODE_HOLDS_VALUE(node)) {
        gboolean is_flag = json_node_get_value_type(node) == G_TYPE_BOOLEAN;
        *argument = (AbArgument){.type = is_flag ? AB_ARGUMENT_BOOLEAN : AB_ARGUMENT_NUMBER,
                                 .number = json_node_get_double(node)};
    } else {
        return FALSE;
    }
    return TRUE;
}

static JsonNode *parse(const GByteArray *body, GError **error) {
    g_autoptr(GBytes) bytes = g_bytes_new_static(body->data, body->len);
    g_autoptr(GBytes) text = ab_text_decode(bytes, "the request", error);
    return text ? ab_json_parse(g_bytes_get_data(text, NULL), g_bytes_get_size(text), error) : NULL;
}

static GBytes *encode(JsonNode *array, const char *address, GError **error) {
    if (*address != '/') {
        ab_error_set(error, AB_ERROR_INVALID, "expected an address and its arguments, as " EXAMPLE);
        return NULL;
    }
    int count = ab_json_length(array) - 1;
    g_autofree AbArgument *arguments = g_new(AbArgument, count);
    for (int i = 0; i < count; i++) {
        if (!read_argument(ab_json_at(array, i + 1), &arguments[i])) {
            ab_error_set(error, AB_ERROR_INVALID,
                         "argument %d is not a number, a string, true or false", i + 1);
            return NULL;
        }
    }
    return ab_osc_encode(&(AbCommand){address, count, arguments});
}

static void on_finished(GObject *message, G_GNUC_UNUSED gpointer data) {
    g_object_set_data(message, FINISHED_KEY, message);
}

/* Face tracking has no answer of its own, but HTTP must have one. */
static void on_answer(GObject *source, GAsyncResult *task, G_GNUC_UNUSED gpointer data) {
    SoupServerMessage *message = SOUP_SERVER_MESSAGE(source);
    g_autoptr(GBytes) osc = g_task_propagate_pointer(G_TASK(task), NULL);
    if (g_object_get_data(source, FINISHED_KEY)) {
        return;
    }
    osc = osc ? osc : ab_osc_message("/ok", "s", g_task_get_task_data(G_TASK(task)));
    gboolean is_refused = g_str_equal(g_bytes_get_data(osc, NULL), "/error");
    answer(message, is_refused ? SOUP_STATUS_BAD_REQUEST : SOUP_STATUS_OK, osc);
    soup_server_message_unpause(message);
}

void ab_web_command_run(SoupServerMessage *message, const AbServerHost *host, GSocket *socket) {
    const GByteArray *body = g_object_get_data(G_OBJECT(message), BODY_KEY);
    g_assert(body);
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonNode) array = parse(body, &error);
    const char *address = ab_json_text(ab_json_at(array, 0), "");
    g_autoptr(GBytes) packet = array ? encode(array, address, &error) : NULL;
    if (!packet) {
        refuse(message, SOUP_STATUS_BAD_REQUEST, address, error->message);
        return;
    }
    g_autoptr(GTask) task = g_task_new(message, NULL, on_answer, NULL);
    g_task_set_task_data(task, g_strdup(address), g_free);
    g_signal_connect(message, "finished", G_CALLBACK(on_finished), NULL);
    soup_server_message_pause(message);
    g_autoptr(AbPeer) sender = ab_peer_new_one_off(host->access, socket, task);
    ab_osc_inbox_receive(host->inbox, packet, sender);
}
