/* The daemon's own ports, the network threads that read them, and what the scene tells their
 * clients. */
#include <glib/gstdio.h>

#include "animblend/base/json.h"
#include "animblend/base/limits.h"
#include "animblend/net/loop.h"
#include "animblend/net/osc_server.h"
#include "animblend/platform/unix_listener.h"
#include "animblend/stream/web_server.h"
#include "service/router.h"
#include "service/standing.h"

/* Any may be AB_PORT_OFF. */
typedef struct {
    int osc, stream, web;
} Ports;

/* A server whose port is off is NULL. */
typedef struct {
    const AbHost *host;
    AbLoop *command_loop, *web_loop;
    AbOscServer *osc;
    AbStreamServer *stream;
    AbWebServer *web;
    Ports configured, bound;
    char *socket_path; /* once it is ours to remove */
} Servers;

static gboolean read_ports(const AbBlueprint *blueprint, Ports *ports, GError **error) {
    const xmlNode *root = ab_blueprint_config(blueprint)->root;
    *ports = (Ports){AB_OSC_DEFAULT_PORT, AB_STREAM_DEFAULT_PORT, AB_WEB_DEFAULT_PORT};
    return ab_xml_port(ab_xml_child(root, "osc"), "port", &ports->osc, error) &&
           ab_xml_port(ab_xml_child(root, "stream"), "port", &ports->stream, error) &&
           ab_xml_port(ab_xml_child(root, "web"), "port", &ports->web, error);
}

static gboolean check(const AbBlueprint *blueprint, GError **error) {
    return read_ports(blueprint, &(Ports){0}, error);
}

static gpointer create(AbHost *host) {
    Servers *self = g_new(Servers, 1);
    *self = (Servers){
        .host = host, .command_loop = ab_loop_new("commands"), .web_loop = ab_loop_new("web")};
    return self;
}

/* --- What the web thread asks of the engine's --- */

static JsonNode *fetch_status(gpointer self) {
    const AbHost *host = ((Servers *)self)->host;
    return host->fetch_status(host->service);
}

typedef struct {
    const AbScene *scene;
    char *text;
} SceneXml;

static void write_scene_xml(gpointer data, G_GNUC_UNUSED gint64 time_us) {
    SceneXml *xml = data;
    xml->text = ab_standing_xml(xml->scene);
}

static char *fetch_scene_xml(gpointer self) {
    const AbHost *host = ((Servers *)self)->host;
    SceneXml xml = {host->scene, NULL};
    ab_queue_call(host->queue, write_scene_xml, &xml);
    return xml.text;
}

/* --- Binding --- */

static AbServerHost host_on(const Servers *self, const AbLoop *loop) {
    return (AbServerHost){self->host->access, self->host->queue,
                          ab_router_inbox(self->host->router), ab_loop_context(loop)};
}

static gboolean open_osc(Servers *self, GError **error) {
    if (self->bound.osc == AB_PORT_OFF) {
        return TRUE;
    }
    AbServerHost host = host_on(self, self->command_loop);
    self->osc = ab_osc_server_new(&host, self->bound.osc, error);
    if (self->osc) {
        self->bound.osc = ab_osc_server_port(self->osc);
    }
    return self->osc != NULL;
}

/* Replaces `port` with the one bound. */
static GSocket *listen_tcp(const Servers *self, int *port, const char *purpose, GError **error) {
    GSocket *listener =
        ab_access_listen(self->host->access, G_SOCKET_TYPE_STREAM, *port, purpose, error);
    if (listener) {
        *port = ab_socket_port(listener);
    }
    return listener;
}

static gboolean open_stream_port(Servers *self, GError **error) {
    if (self->bound.stream == AB_PORT_OFF) {
        return TRUE;
    }
    g_autoptr(GSocket) listener = listen_tcp(self, &self->bound.stream, "the stream", error);
    if (listener) {
        ab_stream_server_listen(self->stream, listener);
    }
    return listener != NULL;
}

static gboolean open_stream_socket(Servers *self, const char *path, GError **error) {
    if (!path) {
        return TRUE;
    }
    g_autoptr(GSocket) listener = ab_unix_listen(path, 2 * AB_MAX_CLIENTS, error);
    if (listener) {
        self->socket_path = g_strdup(path);
        ab_stream_server_listen(self->stream, listener);
    }
    return listener != NULL;
}

static gboolean open_web(Servers *self, AbBlueprint *blueprint, GError **error) {
    if (self->bound.web == AB_PORT_OFF) {
        return TRUE;
    }
    g_autoptr(GSocket) listener = listen_tcp(self, &self->bound.web, "HTTP", error);
    if (listener) {
        AbServerHost host = host_on(self, self->web_loop);
        AbWebSources sources = {self->stream, fetch_status, fetch_scene_xml, self};
        self->web = ab_web_server_new(&host, listener, &sources, blueprint);
        ab_stream_hub_set_web_port(self->host->hub, self->bound.web);
    }
    return listener != NULL;
}

/* NULL if nothing has changed. */
static const char *find_change(const Servers *self, Ports ports, const char *socket_path) {
    return ports.osc != self->configured.osc                ? "the OSC port"
           : ports.stream != self->configured.stream        ? "the stream's port"
           : g_strcmp0(socket_path, self->socket_path) != 0 ? "the stream's socket"
           : ports.web != self->configured.web              ? "the web port"
                                                            : NULL;
}

static gboolean prepare(gpointer data, AbBlueprint *blueprint, G_GNUC_UNUSED gpointer loaded,
                        GError **error) {
    Servers *self = data;
    const AbConfig *config = ab_blueprint_config(blueprint);
    g_autofree char *socket_path =
        ab_config_path(config, ab_xml_child(config->root, "stream"), "socket");
    Ports ports;
    if (!read_ports(blueprint, &ports, error)) {
        return FALSE;
    }
    if (self->stream) {
        const char *change = find_change(self, ports, socket_path);
        return !change || ab_xml_fail(error, config->root, "changing %s needs a restart", change);
    }
    self->configured = self->bound = ports;
    AbServerHost host = host_on(self, self->command_loop);
    self->stream = ab_stream_server_new(&host, self->host->hub);
    return open_osc(self, error) && open_stream_port(self, error) &&
           open_stream_socket(self, socket_path, error) && open_web(self, blueprint, error);
}

static void commit(gpointer data, G_GNUC_UNUSED gint64 time_us) {
    Servers *self = data;
    if (self->web) {
        ab_web_server_set_blueprint(self->web, ab_scene_blueprint(self->host->scene));
    }
}

static gboolean start(gpointer data, G_GNUC_UNUSED GError **error) {
    Servers *self = data;
    ab_loop_start(self->command_loop);
    ab_loop_start(self->web_loop);
    return TRUE;
}

/* --- Listening to the scene --- */

static AbStreamHub *hub_of(gconstpointer self) {
    return ((const Servers *)self)->host->hub;
}

static void on_character_added(const AbCharacterView *character, gpointer self) {
    ab_stream_hub_add_character(hub_of(self), character);
}

static void on_character_removed(const AbCharacterView *character, gpointer self) {
    ab_stream_hub_remove_character(hub_of(self), character);
}

static void on_event(const AbEvent *event, gpointer self) {
    ab_router_tell_subscribers(((Servers *)self)->host->router, event);
    ab_stream_hub_add_event(hub_of(self), event);
}

static void on_audio(const AbAudio *audio, gpointer self) {
    ab_stream_hub_add_audio(hub_of(self), audio);
}

static void on_audio_cancelled(const AbCharacterView *character, const char *id, gint64 time_us,
                               gpointer self) {
    ab_stream_hub_cancel_audio(hub_of(self), character, id, time_us);
}

static AbTickNeed need_ticks(gconstpointer self) {
    return ab_stream_hub_has_renderers(hub_of(self)) ? AB_TICKS_LATEST : AB_TICKS_NONE;
}

/* --- Status, and the end --- */

static void list_ports(gconstpointer data, const AbCharacterInfo *character, GArray *ports) {
    const Servers *self = data;
    if (!character) {
        ab_ports_add(ports, NULL, "osc", self->bound.osc);
        ab_ports_add(ports, NULL, "stream", self->bound.stream);
        ab_ports_add(ports, NULL, "web", self->bound.web);
    }
}

static void describe(gpointer data, JsonBuilder *json) {
    Servers *self = data;
    ab_json_begin_object(json, "osc");
    ab_router_describe(self->host->router, json);
    if (self->osc) {
        ab_osc_server_describe(self->osc, json);
    }
    json_builder_end_object(json);
    ab_json_begin_object(json, "stream");
    ab_stream_hub_describe(hub_of(self), json);
    ab_stream_server_describe(self->stream, json);
    json_builder_end_object(json);
    if (self->web) {
        ab_json_begin_object(json, "web");
        ab_web_server_describe(self->web, json);
        json_builder_end_object(json);
    }
    ab_stream_hub_describe_clients(hub_of(self), json);
}

static void stop(gpointer data) {
    Servers *self = data;
    if (self->web) {
        ab_loop_stop(self->web_loop);
        ab_web_server_disconnect(self->web);
    }
    g_clear_pointer(&self->command_loop, ab_loop_free);
    g_clear_pointer(&self->web_loop, ab_loop_free);
    if (self->socket_path) {
        g_unlink(self->socket_path);
    }
}

static void free_group(gpointer data) {
    Servers *self = data;
    g_clear_pointer(&self->osc, ab_osc_server_free);
    g_clear_pointer(&self->web, ab_web_server_free);
    g_clear_pointer(&self->stream, ab_stream_server_free);
    g_free(self->socket_path);
    g_free(self);
}

const AbPortGroupClass ab_servers_group = {
    .check = check,
    .create = create,
    .prepare = prepare,
    .commit = commit,
    .start = start,
    .listener = {.character_added = on_character_added,
                 .character_removed = on_character_removed,
                 .event = on_event,
                 .audio = on_audio,
                 .audio_cancelled = on_audio_cancelled},
    .need_ticks = need_ticks,
    .list_ports = list_ports,
    .describe = describe,
    .stop = stop,
    .free = free_group,
};
