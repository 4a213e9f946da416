/* Every bound port under one name: in the ready line, in the status and for `demo`. */
#include <stdio.h>

#include "animblend/base/json.h"
#include "service/service_internal.h"

typedef struct {
    char *name;
    int number;
} Port;

static void clear_port(gpointer port) {
    g_free(((Port *)port)->name);
}

/* A character's name is percent-encoded, so that it holds no space. */
static void add_port(GArray *ports, const char *character, const char *purpose, int number) {
    if (number == AB_PORT_OFF) {
        return;
    }
    g_autofree char *prefix = character ? g_uri_escape_string(character, NULL, TRUE) : NULL;
    Port port = {prefix ? g_strconcat(prefix, ".", purpose, NULL) : g_strdup(purpose), number};
    g_array_append_val(ports, port);
}

static GArray *list_ports(const AbService *service) {
    GArray *ports = g_array_new(FALSE, FALSE, sizeof(Port));
    g_array_set_clear_func(ports, clear_port);
    add_port(ports, NULL, "osc", service->servers.ports.osc);
    add_port(ports, NULL, "stream", service->servers.ports.stream);
    add_port(ports, NULL, "web", service->servers.ports.web);
    for (int i = 0; i < ab_blueprint_character_count(service->setup->blueprint); i++) {
        const char *name = ab_blueprint_character(service->setup->blueprint, i)->name;
        add_port(ports, name, "fap", ab_greta_link_port(service->greta, i, AB_GRETA_FAP));
        add_port(ports, name, "bap", ab_greta_link_port(service->greta, i, AB_GRETA_BAP));
        add_port(ports, name, "audio", ab_greta_link_port(service->greta, i, AB_GRETA_AUDIO));
        add_port(ports, name, "face", ab_face_ports_find(service->face_ports, name));
    }
    return ports;
}

int ab_service_port(const AbService *service, const char *name) {
    g_autoptr(GArray) ports = list_ports(service);
    for (guint i = 0; i < ports->len; i++) {
        const Port *port = &g_array_index(ports, Port, i);
        if (g_str_equal(port->name, name)) {
            return port->number;
        }
    }
    return AB_PORT_OFF;
}

void ab_service_print_ready(const AbService *service) {
    g_autoptr(GArray) ports = list_ports(service);
    const char *host = ab_service_host(service);
    printf("animblend: ready host=%s", host);
    for (guint i = 0; i < ports->len; i++) {
        const Port *port = &g_array_index(ports, Port, i);
        printf(" %s=%d", port->name, port->number);
    }
    putchar('\n');
    if (service->servers.web) {
        g_autofree char *url = g_uri_join(G_URI_FLAGS_NONE, "http", NULL, ab_host_to_dial(host),
                                          service->servers.ports.web, "/", NULL, NULL);
        printf("animblend: the viewer is at %s\n", url);
    }
    fflush(stdout);
}

void ab_service_describe_ports(const AbService *service, JsonBuilder *json) {
    g_autoptr(GArray) ports = list_ports(service);
    ab_json_begin_object(json, "ports");
    for (guint i = 0; i < ports->len; i++) {
        const Port *port = &g_array_index(ports, Port, i);
        ab_json_add_int(json, port->name, port->number);
    }
    json_builder_end_object(json);
}
