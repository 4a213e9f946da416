/* The UDP ports on which characters get face tracking. They are read on a thread of their own and
 * have a limited rate and a small share of the queue, so a flood delays nothing else. */
#include <stdatomic.h>

#include "animblend/base/json.h"
#include "animblend/control/face_driver.h"
#include "animblend/net/allowance.h"
#include "animblend/net/datagram.h"
#include "animblend/net/loop.h"
#include "animblend/net/osc.h"
#include "service/port_group.h"

#define DEFAULT_APP_PORT 9001
#define FORCE_INTERVAL_SECONDS 5

/* Shared by the engine's thread, the reading thread and queued packets. */
typedef struct {
    const AbHost *host;
    char *character;
    int configured_port;
    GSocket *socket;
    GSocketAddress *app; /* where to ask for every parameter, or NULL */
    AbAllowance allowance;
    atomic_ullong packets, malformed;
    atomic_bool heard; /* since the app was last considered for asking */
} Port;

typedef struct {
    const AbHost *host;
    AbLoop *loop;
    GPtrArray *ports;    /* Port */
    GPtrArray *prepared; /* likewise, to take their place */
    GPtrArray *sources;  /* that read `ports` */
} FacePorts;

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
    const AbHost *host = delivery->port->host;
    const AbCharacterView *character =
        ab_scene_find_character(host->scene, delivery->port->character);
    if (!character || character->spawned) {
        return;
    }
    const AbOscPacket *packet = delivery->packet;
    ab_recorder_add(host->recorder, time_us, AB_RECORD_FACE, character->info->index,
                    g_bytes_get_data(packet->bytes, NULL), g_bytes_get_size(packet->bytes));
    AbFaceDriver *driver = ab_scene_controller(host->scene, character, &AB_FACE_CONTROLLER);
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

static void on_datagram(GBytes *bytes, G_GNUC_UNUSED GSocket *socket,
                        G_GNUC_UNUSED GSocketAddress *sender, gpointer data) {
    Port *port = data;
    port->packets++;
    if (!ab_allowance_admits_face(&port->allowance, bytes, port->host->queue)) {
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
    ab_queue_post_waiting(port->host->queue, &job);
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

static gboolean check(const AbBlueprint *blueprint, GError **error) {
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

static const Port *find_port(const GPtrArray *ports, const char *character) {
    for (guint i = 0; i < ports->len; i++) {
        const Port *port = ports->pdata[i];
        if (g_str_equal(port->character, character)) {
            return port;
        }
    }
    return NULL;
}

static GSocket *find_socket(const GPtrArray *ports, int number) {
    for (guint i = 0; i < ports->len; i++) {
        const Port *port = ports->pdata[i];
        if (ab_socket_port(port->socket) == number) {
            return port->socket;
        }
    }
    return NULL;
}

static gboolean bind_port(Port *port, const GPtrArray *ports, const GPtrArray *previous,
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
             : ab_access_listen(port->host->access, G_SOCKET_TYPE_DATAGRAM, number, purpose, error);
    return port->socket != NULL;
}

static gboolean add_port(FacePorts *self, const AbCharacterInfo *character, GError **error) {
    int number = AB_PORT_OFF;
    g_autoptr(GSocketAddress) app = NULL;
    if (!read_settings(ab_xml_child(character->element, "face"), &number, &app, error)) {
        return FALSE;
    }
    if (number == AB_PORT_OFF) {
        return TRUE;
    }
    Port *port = g_atomic_rc_box_new0(Port);
    port->host = self->host;
    port->character = g_strdup(character->name);
    port->configured_port = number;
    port->app = g_steal_pointer(&app);
    gboolean bound = bind_port(port, self->prepared, self->ports, error);
    g_ptr_array_add(self->prepared, port);
    return bound;
}

static gpointer create(AbHost *host) {
    FacePorts *self = g_new(FacePorts, 1);
    *self = (FacePorts){host, ab_loop_new("face"), g_ptr_array_new_with_free_func(unref_port),
                        g_ptr_array_new_with_free_func(unref_port),
                        g_ptr_array_new_with_free_func((GDestroyNotify)ab_source_free)};
    ab_loop_start(self->loop);
    return self;
}

static gboolean prepare(gpointer self, AbBlueprint *blueprint, G_GNUC_UNUSED gpointer loaded,
                        GError **error) {
    for (int i = 0; i < ab_blueprint_character_count(blueprint); i++) {
        if (!add_port(self, ab_blueprint_character(blueprint, i), error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static void cancel(gpointer self) {
    g_ptr_array_set_size(((FacePorts *)self)->prepared, 0);
}

static void attach(FacePorts *self, GSource *source) {
    g_ptr_array_add(self->sources, source);
    g_source_attach(source, ab_loop_context(self->loop));
}

static void start_reading(FacePorts *self, Port *port) {
    if (port->app) {
        ask_for_everything(port);
        GSource *timer = g_timeout_source_new_seconds(FORCE_INTERVAL_SECONDS);
        g_source_set_callback(timer, ask_for_everything, g_atomic_rc_box_acquire(port), unref_port);
        attach(self, timer);
    }
    attach(self, ab_datagram_source_new(port->socket, self->host->access, on_datagram,
                                        g_atomic_rc_box_acquire(port), unref_port));
}

static void commit(gpointer data, G_GNUC_UNUSED gint64 time_us) {
    FacePorts *self = data;
    g_ptr_array_set_size(self->sources, 0);
    g_ptr_array_unref(self->ports);
    self->ports = self->prepared;
    self->prepared = g_ptr_array_new_with_free_func(unref_port);
    for (guint i = 0; i < self->ports->len; i++) {
        start_reading(self, self->ports->pdata[i]);
    }
}

static void list_ports(gconstpointer data, const AbCharacterInfo *character, GArray *ports) {
    const FacePorts *self = data;
    const Port *port = character ? find_port(self->ports, character->name) : NULL;
    if (port) {
        ab_ports_add(ports, character, "face", ab_socket_port(port->socket));
    }
}

static void describe(gpointer data, JsonBuilder *json) {
    const FacePorts *self = data;
    ab_json_begin_array(json, "face_ports");
    for (guint i = 0; i < self->ports->len; i++) {
        const Port *port = self->ports->pdata[i];
        json_builder_begin_object(json);
        ab_json_add_string(json, "character", port->character);
        ab_json_add_int(json, "port", ab_socket_port(port->socket));
        ab_json_add_int(json, "packets", port->packets);
        ab_json_add_int(json, "malformed", port->malformed);
        ab_json_add_int(json, "datagrams_dropped", ab_datagram_count_drops(port->socket));
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

static void free_group(gpointer data) {
    FacePorts *self = data;
    g_ptr_array_unref(self->sources);
    ab_loop_free(self->loop);
    g_ptr_array_unref(self->prepared);
    g_ptr_array_unref(self->ports);
    g_free(self);
}

const AbPortGroupClass ab_face_group = {
    .check = check,
    .create = create,
    .prepare = prepare,
    .commit = commit,
    .cancel = cancel,
    .list_ports = list_ports,
    .describe = describe,
    .free = free_group,
};
