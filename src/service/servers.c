#include "service/servers.h"

#include <glib/gstdio.h>

#include "animblend/net/unix_listener.h"

static gboolean open_osc(AbServers *servers, const AbServerHost *host, GError **error) {
    if (servers->ports.osc == AB_PORT_OFF) {
        return TRUE;
    }
    servers->osc = ab_osc_server_new(host, servers->ports.osc, error);
    if (servers->osc) {
        servers->ports.osc = ab_osc_server_port(servers->osc);
    }
    return servers->osc != NULL;
}

/* Replaces `port` with the one bound. */
static GSocket *listen_tcp(const AbServerHost *host, int *port, const char *purpose,
                           GError **error) {
    GSocket *listener = ab_access_listen(host->access, G_SOCKET_TYPE_STREAM, *port, purpose, error);
    if (listener) {
        *port = ab_socket_port(listener);
    }
    return listener;
}

static gboolean open_stream_port(AbServers *servers, const AbServerHost *host, GError **error) {
    if (servers->ports.stream == AB_PORT_OFF) {
        return TRUE;
    }
    g_autoptr(GSocket) listener = listen_tcp(host, &servers->ports.stream, "the stream", error);
    if (listener) {
        ab_stream_server_listen(servers->stream, listener);
    }
    return listener != NULL;
}

static gboolean open_stream_socket(AbServers *servers, const char *path, GError **error) {
    if (!path) {
        return TRUE;
    }
    g_autoptr(GSocket) listener = ab_unix_listen(path, error);
    if (listener) {
        servers->socket_path = g_strdup(path);
        ab_stream_server_listen(servers->stream, listener);
    }
    return listener != NULL;
}

static gboolean open_web(AbServers *servers, AbServerHost host, AbWebSources sources,
                         AbBlueprint *blueprint, GError **error) {
    if (servers->ports.web == AB_PORT_OFF) {
        return TRUE;
    }
    g_autoptr(GSocket) listener = listen_tcp(&host, &servers->ports.web, "HTTP", error);
    if (listener) {
        host.context = ab_loop_context(servers->web_loop);
        sources.stream = servers->stream;
        servers->web = ab_web_server_new(&host, listener, &sources, blueprint);
    }
    return listener != NULL;
}

gboolean ab_servers_start(AbServers *servers, const AbSetup *setup, AbServerHost host,
                          AbStreamHub *hub, AbWebSources web, GError **error) {
    servers->command_loop = ab_loop_new("commands");
    servers->web_loop = ab_loop_new("web");
    servers->face_loop = ab_loop_new("face");
    servers->ports = setup->ports;
    host.context = ab_loop_context(servers->command_loop);
    servers->stream = ab_stream_server_new(&host, hub);
    if (!open_osc(servers, &host, error) || !open_stream_port(servers, &host, error) ||
        !open_stream_socket(servers, setup->socket_path, error) ||
        !open_web(servers, host, web, setup->blueprint, error)) {
        return FALSE;
    }
    ab_stream_hub_set_web_port(hub, MAX(servers->ports.web, 0));
    ab_loop_start(servers->command_loop);
    ab_loop_start(servers->web_loop);
    ab_loop_start(servers->face_loop);
    return TRUE;
}

void ab_servers_stop(AbServers *servers) {
    if (servers->web) {
        ab_loop_stop(servers->web_loop);
        ab_web_server_disconnect(servers->web);
    }
    g_clear_pointer(&servers->command_loop, ab_loop_free);
    g_clear_pointer(&servers->web_loop, ab_loop_free);
    g_clear_pointer(&servers->face_loop, ab_loop_free);
    if (servers->socket_path) {
        g_unlink(servers->socket_path);
    }
}

void ab_servers_clear(AbServers *servers) {
    g_clear_pointer(&servers->osc, ab_osc_server_free);
    g_clear_pointer(&servers->web, ab_web_server_free);
    g_clear_pointer(&servers->stream, ab_stream_server_free);
    g_free(servers->socket_path);
}
