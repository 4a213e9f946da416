#include "animblend/link/greta_inlet.h"

#include "animblend/base/error.h"
#include "animblend/base/json.h"
#include "animblend/base/warning.h"
#include "animblend/link/pause.h"
#include "animblend/link/thrift.h"
#include "animblend/link/thrift_client.h"
#include "animblend/link/thrift_server.h"

#define PULL_RETRY_US (700 * G_TIME_SPAN_MILLISECOND)
#define PULL_TIMEOUT_US (5 * G_TIME_SPAN_SECOND)
#define FIRST_PULL_ID "initMessage"

static const struct {
    const char *name;
    const char *message_type;
} STREAMS[] = {
    [AB_GRETA_FAP] = {"fap", "FAPFrames"},
    [AB_GRETA_BAP] = {"bap", "BAPFrames"},
    [AB_GRETA_AUDIO] = {"audio", "Audio"},
};

struct AbGretaInlet {
    AbGretaStream stream;
    int port;
    const AbGretaInbox *inbox;
    AbGretaCommander *commander;

    GSocket *listener; /* for pushing */
    AbThriftServer *server;

    char *host; /* for pulling */
    gint64 poll_us;
    GCancellable *closing;
    GThread *puller;

    GMutex lock; /* guards the rest */
    gint64 connections, messages, frames, dropped, errors;
    AbWarningLimit warnings;
};

const char *ab_greta_stream_name(AbGretaStream stream) {
    return STREAMS[stream].name;
}

static void count(AbGretaInlet *inlet, gint64 *counter, gint64 change) {
    g_mutex_lock(&inlet->lock);
    *counter += change;
    g_mutex_unlock(&inlet->lock);
}

static void report(const GError *error, gpointer data) {
    AbGretaInlet *inlet = data;
    g_mutex_lock(&inlet->lock);
    inlet->errors++;
    ab_warn_limited(&inlet->warnings, g_get_monotonic_time(), "%s's %s port %d: %s",
                    inlet->inbox->character, STREAMS[inlet->stream].name, inlet->port,
                    error->message);
    g_mutex_unlock(&inlet->lock);
}

static void change_connections(int change, gpointer data) {
    AbGretaInlet *inlet = data;
    count(inlet, &inlet->connections, change);
    ab_greta_inbox_post_connection(inlet->inbox, inlet->stream, change > 0);
    if (change > 0) {
        ab_greta_commander_expect_greta(inlet->commander);
    }
}

/* Swapped ports are an easy mistake, and would play the face's numbers on the body. */
static gboolean check_type(const AbGretaMessage *message, GError **error) {
    for (AbGretaStream other = AB_GRETA_FAP; other <= AB_GRETA_AUDIO; other++) {
        if (other != message->stream && g_str_equal(message->type, STREAMS[other].message_type)) {
            return ab_fail(error, AB_ERROR_INVALID,
                           "GRETA sends %s here; compare its ports with those of <greta>",
                           message->type);
        }
    }
    return TRUE;
}

static void receive(AbGretaMessage *message, GBytes *bytes, gpointer data) {
    AbGretaInlet *inlet = data;
    g_autoptr(GError) error = NULL;
    if (message && !check_type(message, &error)) {
        report(error, inlet);
        ab_greta_message_free(message);
        return;
    }
    if (message) {
        count(inlet, &inlet->messages, 1);
        count(inlet, &inlet->frames, message->frame_count);
    }
    if (!ab_greta_inbox_post_traffic(inlet->inbox, (int)inlet->stream, bytes, message)) {
        count(inlet, &inlet->dropped, 1);
    }
}

static gboolean admit(GSocket *connection, gpointer data) {
    const AbGretaInlet *inlet = data;
    return ab_access_admits_connection(inlet->inbox->host->access, connection, NULL);
}

/* --- Pulling --- */

static gboolean call_update(const AbGretaInlet *inlet, AbThriftClient *client, const char *last_id,
                            AbThriftReply *reply, GError **error) {
    g_autoptr(GBytes) bytes = ab_thrift_encode_update(last_id);
    const AbThriftCall call = {bytes, PULL_TIMEOUT_US, inlet->stream};
    if (!ab_thrift_client_call(client, &call, reply, error)) {
        return FALSE;
    }
    if (reply->exception) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "expected one of GRETA's \"Server To External\" modules, but: %s",
                       reply->exception);
    }
    return TRUE;
}

static void poll_until_lost(AbGretaInlet *inlet, AbThriftClient *client, GError **error) {
    g_autofree char *last_id = g_strdup(FIRST_PULL_ID);
    gboolean answered = FALSE;
    for (gint64 due_us = 0; ab_pause_until(inlet->closing, due_us);) {
        due_us = g_get_monotonic_time() + inlet->poll_us;
        g_auto(AbThriftReply) reply = {0};
        if (!call_update(inlet, client, last_id, &reply, error)) {
            break;
        }
        if (!answered) {
            answered = TRUE;
            change_connections(+1, inlet);
        }
        if (reply.message) {
            g_free(last_id);
            last_id = g_strdup(reply.message->id);
            receive(g_steal_pointer(&reply.message), reply.bytes, inlet);
        }
    }
    if (answered) {
        change_connections(-1, inlet);
    }
}

static gpointer pull(gpointer data) {
    AbGretaInlet *inlet = data;
    do {
        g_autoptr(GError) error = NULL;
        g_autoptr(AbThriftClient) client =
            ab_thrift_client_connect(inlet->host, inlet->port, inlet->closing, NULL);
        if (client) {
            poll_until_lost(inlet, client, &error);
        }
        if (error && !g_cancellable_is_cancelled(inlet->closing)) {
            report(error, inlet);
        }
    } while (ab_pause_until(inlet->closing, g_get_monotonic_time() + PULL_RETRY_US));
    return NULL;
}

/* --- The engine's side --- */

AbGretaInlet *ab_greta_inlet_new(const AbGretaInletPlan *plan, const AbGretaInbox *inbox,
                                 AbGretaCommander *commander) {
    AbGretaInlet *inlet = g_new(AbGretaInlet, 1);
    *inlet = (AbGretaInlet){.stream = plan->stream, .inbox = inbox, .commander = commander};
    g_mutex_init(&inlet->lock);
    if (plan->listener) {
        const AbThriftHandler handler = {admit, change_connections, receive, report, inlet};
        inlet->port = ab_socket_port(plan->listener);
        inlet->listener = g_object_ref(plan->listener);
        inlet->server = ab_thrift_server_new(plan->listener, plan->stream, &handler);
    } else {
        inlet->port = plan->settings->stream_ports[plan->stream];
        inlet->host = g_strdup(plan->settings->host);
        inlet->poll_us = plan->settings->poll_us;
        inlet->closing = g_cancellable_new();
        inlet->puller = g_thread_new("greta-pull", pull, inlet);
    }
    return inlet;
}

void ab_greta_inlet_free(AbGretaInlet *inlet) {
    if (inlet->listener) {
        ab_thrift_server_free(inlet->server);
        g_object_unref(inlet->listener);
    } else {
        g_cancellable_cancel(inlet->closing);
        g_thread_join(inlet->puller);
        g_object_unref(inlet->closing);
        g_free(inlet->host);
    }
    g_mutex_clear(&inlet->lock);
    g_free(inlet);
}

gboolean ab_greta_inlet_follows(const AbGretaInlet *inlet, const AbGretaInletPlan *plan) {
    if (inlet->listener || plan->listener) {
        return inlet->listener == plan->listener;
    }
    return inlet->port == plan->settings->stream_ports[plan->stream] &&
           inlet->poll_us == plan->settings->poll_us &&
           g_str_equal(inlet->host, plan->settings->host);
}

GSocket *ab_greta_inlet_listener(const AbGretaInlet *inlet) {
    return inlet->listener;
}

void ab_greta_inlet_describe(AbGretaInlet *inlet, JsonBuilder *json) {
    ab_json_add_int(json, "port", inlet->port);
    g_mutex_lock(&inlet->lock);
    ab_json_add_int(json, "connections", inlet->connections);
    ab_json_add_int(json, "messages", inlet->messages);
    ab_json_add_int(json, "frames", inlet->frames);
    ab_json_add_int(json, "dropped", inlet->dropped);
    ab_json_add_int(json, "errors", inlet->errors);
    g_mutex_unlock(&inlet->lock);
}
