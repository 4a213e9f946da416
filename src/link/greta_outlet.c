#include "animblend/link/greta_outlet.h"

#include "animblend/link/greta_sync.h"
#include "animblend/link/thrift.h"
#include "animblend/link/thrift_client.h"
#include "link/spool.h"

struct AbGretaOutlet {
    AbGretaSettings *settings;
    const AbGretaInbox *inbox;
    GCancellable *closing;
    AbSpool spool;
    AbThriftClient *clients[AB_ROUTE_COUNT];
    gboolean up; /* as the engine was last told */
    gboolean reconnected;
};

int ab_route_port(const AbGretaSettings *settings, AbRoute route) {
    const int ports[] = {settings->command_port, settings->fml_port, settings->bml_port};
    return ports[route];
}

const char *ab_route_name(AbRoute route) {
    static const char *const NAMES[] = {"command", "fml", "bml"};
    return NAMES[route];
}

AbRoute ab_route_choose(const AbGretaSettings *settings, const AbFmlDocument *document) {
    if (!document->fml) {
        return AB_ROUTE_COMMAND;
    }
    AbRoute text = document->fml->kind == AB_FML_BML ? AB_ROUTE_BML : AB_ROUTE_FML;
    return ab_route_port(settings, text) == AB_PORT_OFF ? AB_ROUTE_COMMAND : text;
}

AbGretaOutlet *ab_greta_outlet_new(AbGretaSettings *settings, const AbGretaInbox *inbox,
                                   GCancellable *closing) {
    AbGretaOutlet *outlet = g_new(AbGretaOutlet, 1);
    *outlet = (AbGretaOutlet){.settings = settings, .inbox = inbox, .closing = closing};
    return outlet;
}

static void disconnect(AbGretaOutlet *outlet, AbRoute route) {
    g_clear_pointer(&outlet->clients[route], ab_thrift_client_free);
}

static void announce(AbGretaOutlet *outlet, gboolean up) {
    outlet->up = up;
    ab_greta_inbox_post_notice(outlet->inbox, up ? AB_NOTICE_COMMAND_UP : AB_NOTICE_COMMAND_DOWN,
                               NULL, NULL);
}

static void announce_change(AbGretaOutlet *outlet) {
    gboolean up = FALSE;
    for (AbRoute route = 0; route < AB_ROUTE_COUNT; route++) {
        up = up || outlet->clients[route];
    }
    if (up != outlet->up) {
        announce(outlet, up);
    }
}

void ab_greta_outlet_free(AbGretaOutlet *outlet) {
    for (AbRoute route = 0; route < AB_ROUTE_COUNT; route++) {
        disconnect(outlet, route);
    }
    announce_change(outlet);
    ab_spool_clear(&outlet->spool);
    ab_greta_settings_free(outlet->settings);
    g_free(outlet);
}

void ab_greta_outlet_configure(AbGretaOutlet *outlet, AbGretaSettings *settings) {
    g_autoptr(AbGretaSettings) old = outlet->settings;
    outlet->settings = settings;
    for (AbRoute route = 0; route < AB_ROUTE_COUNT; route++) {
        if (!g_str_equal(old->host, settings->host) ||
            ab_route_port(old, route) != ab_route_port(settings, route)) {
            disconnect(outlet, route);
        }
    }
    /* A reload brings a removed character back with a driver that has heard nothing. */
    announce(outlet, outlet->up);
    ab_greta_outlet_connect(outlet);
}

const AbGretaSettings *ab_greta_outlet_settings(const AbGretaOutlet *outlet) {
    return outlet->settings;
}

static gboolean connect_route(AbGretaOutlet *outlet, AbRoute route) {
    if (outlet->clients[route] && !ab_thrift_client_is_open(outlet->clients[route])) {
        disconnect(outlet, route);
    }
    int port = ab_route_port(outlet->settings, route);
    if (!outlet->clients[route] && port > 0) {
        outlet->clients[route] =
            ab_thrift_client_connect(outlet->settings->host, port, outlet->closing, NULL);
        outlet->reconnected |= route == AB_ROUTE_COMMAND && outlet->clients[route];
    }
    return outlet->clients[route] != NULL;
}

void ab_greta_outlet_connect(AbGretaOutlet *outlet) {
    for (AbRoute route = 0; route < AB_ROUTE_COUNT; route++) {
        connect_route(outlet, route);
    }
    announce_change(outlet);
}

gboolean ab_greta_outlet_is_up(const AbGretaOutlet *outlet) {
    return outlet->up;
}

gboolean ab_greta_outlet_is_connected(const AbGretaOutlet *outlet, AbRoute route) {
    return outlet->clients[route] != NULL;
}

gboolean ab_greta_outlet_take_reconnected(AbGretaOutlet *outlet) {
    gboolean reconnected = outlet->reconnected;
    outlet->reconnected = FALSE;
    return reconnected;
}

/* After a failure the connection is dropped, so that a late reply cannot pass for the next. */
static gboolean call(AbGretaOutlet *outlet, AbRoute route, GBytes *bytes, AbThriftReply *reply,
                     GError **error) {
    const AbThriftCall request = {.bytes = bytes, .timeout_us = outlet->settings->reply_timeout_us};
    ab_greta_inbox_post_traffic(outlet->inbox, AB_RECORD_COMMAND | AB_RECORD_OURS, bytes, NULL);
    if (!ab_thrift_client_call(outlet->clients[route], &request, reply, error)) {
        disconnect(outlet, route);
        announce_change(outlet);
        return FALSE;
    }
    ab_greta_inbox_post_traffic(outlet->inbox, AB_RECORD_COMMAND, reply->bytes, NULL);
    return TRUE;
}

static GBytes *encode_document(AbGretaOutlet *outlet, AbRoute route, AbFmlDocument *document,
                               GError **error) {
    const AbGretaSettings *settings = outlet->settings;
    if (route != AB_ROUTE_COMMAND) {
        return ab_thrift_encode_command(route == AB_ROUTE_BML ? "BML" : "FML", document->name,
                                        g_bytes_get_data(document->fml->text, NULL), NULL);
    }
    g_autofree char *path = document->fml ? ab_spool_save(&outlet->spool, settings, document, error)
                                          : g_strdup(document->greta_path);
    g_autoptr(GHashTable) attitude = settings->has_attitude ? ab_greta_properties_new() : NULL;
    if (attitude) {
        ab_greta_properties_set_number(attitude, "Dominance", settings->dominance);
        ab_greta_properties_set_number(attitude, "Liking", settings->liking);
    }
    return path ? ab_thrift_encode_command("animID", document->name, path, attitude) : NULL;
}

/* While another of GRETA's ports answers, GRETA is there, and waiting for this one is no use. */
static AbGretaNoticeKind explain_no_connection(AbGretaOutlet *outlet, AbRoute route,
                                               char **detail) {
    ab_greta_outlet_connect(outlet);
    if (!outlet->up) {
        return AB_NOTICE_UNSENT;
    }
    int port = ab_route_port(outlet->settings, route);
    *detail = port == AB_PORT_OFF
                  ? g_strdup("the document needs GRETA's command port, which is off")
                  : g_strdup_printf("GRETA is running, but its %s port, %s:%d, does not answer",
                                    ab_route_name(route), outlet->settings->host, port);
    return AB_NOTICE_FAILED;
}

AbGretaNoticeKind ab_greta_outlet_play(AbGretaOutlet *outlet, AbFmlDocument *document,
                                       char **detail) {
    AbRoute route = ab_route_choose(outlet->settings, document);
    if (!connect_route(outlet, route)) {
        return explain_no_connection(outlet, route, detail);
    }
    announce_change(outlet);
    g_atomic_int_set(&document->sent, TRUE);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = encode_document(outlet, route, document, &error);
    if (!bytes) {
        *detail = g_strdup(error->message);
        return AB_NOTICE_FAILED;
    }
    g_auto(AbThriftReply) reply = {0};
    if (!call(outlet, route, bytes, &reply, &error)) {
        *detail = g_strconcat("no reply from GRETA at ", error->message, NULL);
        return AB_NOTICE_FAILED;
    }
    *detail = g_steal_pointer(&reply.exception);
    return *detail ? AB_NOTICE_EXCEPTION : AB_NOTICE_REPLIED;
}

gboolean ab_greta_outlet_send(AbGretaOutlet *outlet, GBytes *command) {
    g_auto(AbThriftReply) reply = {0};
    return outlet->clients[AB_ROUTE_COMMAND] &&
           call(outlet, AB_ROUTE_COMMAND, command, &reply, NULL);
}
