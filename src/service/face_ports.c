#include "service/face_ports.h"

#include <stdatomic.h>

#include "animblend/base/json.h"
#include "animblend/control/face_driver.h"
#include "animblend/net/allowance.h"
#include "animblend/net/datagram.h"
#include "animblend/net/loop.h"
#include "animblend/net/osc.h"

#define DEFAULT_APP_PORT 9001
#define FORCE_INTERVAL_SECONDS 5

/* Shared by the engine's thread, the reading thread and queued packets. */
typedef struct {
    AbFaceHost host;
    char *character;
    int configured_port;
    GSocket *socket;
    GSocketAddress *app; /* where to ask for every parameter, or NULL */
    AbAllowance allowance;
    atomic_ullong packets, malformed;
    atomic_bool heard; /* since the app was last considered for asking */
} Port;

struct AbFacePorts {
    GPtrArray *ports;
    GPtrArray *sources;
};

typedef struct {
    Port *port;
    AbOscPacket *packet;
} Delivery;

static void clear_port(gpointer data) {
    Port *port = data;
    g_free(port->character);
    g_clear_object(&port->socket);
    g_clear_object(&port->app);
}

static void unref_port(gpointer port) {
    g_atomic_rc_box_release_full(port, clear_port);
}

static void deliver(gpointer data, gint64 time_us) {
    const Delivery *delivery = data;
    const AbFaceHost *host = &delivery->port->host;
    const AbCharacterView *character =
        ab_scene_find_character(host->scene, delivery->port->character);
    if (!character || character->spawned) {
        return;
    }
    const AbOscPacket *packet = delivery->packet;
    ab_recorder_add(host->recorder, time_us, AB_RECORD_FACE, character->info->index,
                    g_bytes_get_data(packet->bytes, NULL), g_bytes_get_size(packet->bytes));
    AbFaceDriver *driver = ab_scene_face(host->scene, character);
    for (int i = 0; i < packet->count; i++) {
        ab_face_driver_receive(driver, time_us, &packet->commands[i]);
    }
}

static void free_delivery(gpointer data) {
    Delivery *delivery = data;
    unref_port(delivery->port);
    ab_osc_packet_free(delivery->packet);
    g_free(delivery);
}

static void on_datagram(GBytes *bytes, G_GNUC_UNUSED GSocketAddress *sender, gpointer data) {
    Port *port = data;
    port->packets++;
    if (!ab_allowance_admits_face(&port->allowance, bytes, port->host.queue)) {
        return;
    }
    AbOscPacket *packet = ab_osc_decode(bytes, NULL);
    if (!packet) {
        port->malformed++;
        return;
    }
    port->heard = TRUE;
    Delivery *delivery = g_new(Delivery, 1);
    *delivery = (Delivery){g_atomic_rc_box_acquire(port), packet};
    AbJob job = {deliver, delivery, free_delivery, AB_TRAFFIC_FACE, ab_osc_packet_bytes(packet)};
    ab_queue_post_waiting(port->host.queue, &job);
}

/* Silence may mean that the app has started since it was last asked. */
static gboolean ask_for_everything(gpointer data) {
    static const AbArgument YES = {.type = AB_ARGUMENT_BOOLEAN, .number = 1};
    Port *port = data;
    if (!atomic_exchange(&port->heard, FALSE)) {
        g_autoptr(GBytes) ask =
            ab_osc_encode(&(AbCommand){"/vrcft/settings/forceRelevant", 1, &YES});
        g_socket_send_to(port->socket, port->app, g_bytes_get_data(ask, NULL),
                         g_bytes_get_size(ask), NULL, NULL);
    }
    return G_SOURCE_CONTINUE;
}

/* `element` may be NULL. `*app` is left alone unless the app is to be asked. */
static gboolean read_settings(const xmlNode *element, int *port, GSocketAddress **app,
                              GError **error) {
    const char *app_host = ab_xml_text(element, "app-host", "127.0.0.1");
    int app_port = DEFAULT_APP_PORT;
    *port = element ? AB_FACE_DEFAULT_PORT : AB_PORT_OFF;
    if (!ab_xml_port(element, "port", port, error) ||
        !ab_xml_port(element, "app-port", &app_port, error)) {
        return FALSE;
    }
    if (!ab_xml_flag(element, "force", FALSE) || app_port == AB_PORT_OFF) {
        return TRUE;
    }
    *app = g_inet_socket_address_new_from_string(app_host, app_port);
    return *app || ab_xml_fail(error, element, "app-host \"%s\": expected an IP address", app_host);
}

gboolean ab_face_ports_check(const AbBlueprint *blueprint, GError **error) {
    for (int i = 0; i < ab_blueprint_character_count(blueprint); i++) {
        const xmlNode *element =
            ab_xml_child(ab_blueprint_character(blueprint, i)->element, "face");
        g_autoptr(GSocketAddress) app = NULL;
        if (!read_settings(element, &(int){0}, &app, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static const Port *find_port(const AbFacePorts *ports, const char *character) {
    for (guint i = 0; ports && i < ports->ports->len; i++) {
        const Port *port = ports->ports->pdata[i];
        if (g_str_equal(port->character, character)) {
            return port;
        }
    }
    return NULL;
}

static GSocket *find_socket(const AbFacePorts *ports, int number) {
    for (guint i = 0; ports && i < ports->ports->len; i++) {
        const Port *port = ports->ports->pdata[i];
        if (ab_socket_port(port->socket) == number) {
            return port->socket;
        }
    }
    return NULL;
}

static gboolean bind_port(Port *port, const AbFacePorts *ports, const AbFacePorts *previous,
                          GError **error) {
    int number = port->configured_port;
    const Port *old = find_port(previous, port->character);
    if (old) {
        port->packets = old->packets;
        port->malformed = old->malformed;
        number = number == 0 && old->configured_port == 0 ? ab_socket_port(old->socket) : number;
    }
    GSocket *kept = find_socket(ports, number) ? NULL : find_socket(previous, number);
    g_autofree char *purpose = g_strdup_printf("%s's face tracking", port->character);
    port->socket =
        kept ? g_object_ref(kept)
             : ab_access_listen(port->host.access, G_SOCKET_TYPE_DATAGRAM, number, purpose, error);
    return port->socket != NULL;
}

static gboolean add_port(AbFacePorts *ports, const AbFaceHost *host,
                         const AbCharacterInfo *character, const AbFacePorts *previous,
                         GError **error) {
    int number = AB_PORT_OFF;
    g_autoptr(GSocketAddress) app = NULL;
    if (!read_settings(ab_xml_child(character->element, "face"), &number, &app, error)) {
        return FALSE;
    }
    if (number == AB_PORT_OFF) {
        return TRUE;
    }
    Port *port = g_atomic_rc_box_new0(Port);
    port->host = *host;
    port->character = g_strdup(character->name);
    port->configured_port = number;
    port->app = g_steal_pointer(&app);
    gboolean bound = bind_port(port, ports, previous, error);
    g_ptr_array_add(ports->ports, port);
    return bound;
}

AbFacePorts *ab_face_ports_new(const AbFaceHost *host, const AbBlueprint *blueprint,
                               const AbFacePorts *previous, GError **error) {
    g_autoptr(AbFacePorts) ports = g_new(AbFacePorts, 1);
    ports->ports = g_ptr_array_new_with_free_func(unref_port);
    ports->sources = g_ptr_array_new_with_free_func((GDestroyNotify)ab_source_free);
    for (int i = 0; i < ab_blueprint_character_count(blueprint); i++) {
        if (!add_port(ports, host, ab_blueprint_character(blueprint, i), previous, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&ports);
}

static void attach(AbFacePorts *ports, const Port *port, GSource *source) {
    g_ptr_array_add(ports->sources, source);
    g_source_attach(source, port->host.context);
}

void ab_face_ports_start(AbFacePorts *ports) {
    for (guint i = 0; i < ports->ports->len; i++) {
        Port *port = ports->ports->pdata[i];
        if (port->app) {
            ask_for_everything(port);
            GSource *timer = g_timeout_source_new_seconds(FORCE_INTERVAL_SECONDS);
            g_source_set_callback(timer, ask_for_everything, g_atomic_rc_box_acquire(port),
                                  unref_port);
            attach(ports, port, timer);
        }
        attach(ports, port,
               ab_datagram_source_new(port->socket, port->host.access, on_datagram,
                                      g_atomic_rc_box_acquire(port), unref_port));
    }
}

void ab_face_ports_free(AbFacePorts *ports) {
    g_ptr_array_unref(ports->sources);
    g_ptr_array_unref(ports->ports);
    g_free(ports);
}

int ab_face_ports_find(const AbFacePorts *ports, const char *character) {
    const Port *port = find_port(ports, character);
    return port ? ab_socket_port(port->socket) : AB_PORT_OFF;
}

void ab_face_ports_describe(const AbFacePorts *ports, JsonBuilder *json) {
    ab_json_begin_array(json, "face_ports");
    for (guint i = 0; i < ports->ports->len; i++) {
        const Port *port = ports->ports->pdata[i];
        json_builder_begin_object(json);
        ab_json_add_string(json, "character", port->character);
        ab_json_add_int(json, "port", ab_socket_port(port->socket));
        ab_json_add_int(json, "packets", port->packets);
        ab_json_add_int(json, "malformed", port->malformed);
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}
