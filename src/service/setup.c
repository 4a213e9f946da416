#include "animblend/service/setup.h"

#include "animblend/stream/web_server.h"
#include "service/face_ports.h"

static gboolean read_network(AbSetup *setup, const AbConfig *config, GError **error) {
    const xmlNode *root = config->root;
    AbServicePorts *ports = &setup->ports;
    *ports = (AbServicePorts){AB_OSC_DEFAULT_PORT, AB_STREAM_DEFAULT_PORT, AB_WEB_DEFAULT_PORT};
    setup->socket_path = ab_config_path(config, ab_xml_child(root, "stream"), "socket");
    setup->access = ab_access_new(root, error);
    return setup->access && ab_xml_port(ab_xml_child(root, "osc"), "port", &ports->osc, error) &&
           ab_xml_port(ab_xml_child(root, "stream"), "port", &ports->stream, error) &&
           ab_xml_port(ab_xml_child(root, "web"), "port", &ports->web, error);
}

static gboolean open_vmc(AbSetup *setup, GError **error) {
    for (int i = 0; i < ab_blueprint_character_count(setup->blueprint); i++) {
        const AbCharacterInfo *character = ab_blueprint_character(setup->blueprint, i);
        if (!ab_xml_child(character->element, "vmc")) {
            continue;
        }
        AbVmcOutput output = {i, ab_vmc_sender_new(character, error)};
        if (!output.sender) {
            return FALSE;
        }
        g_array_append_val(setup->vmc, output);
    }
    return TRUE;
}

static void close_vmc(gpointer output) {
    ab_vmc_sender_free(((AbVmcOutput *)output)->sender);
}

static AbSetup *new_setup(void) {
    AbSetup *setup = g_new0(AbSetup, 1);
    setup->vmc = g_array_new(FALSE, FALSE, sizeof(AbVmcOutput));
    g_array_set_clear_func(setup->vmc, close_vmc);
    return setup;
}

gboolean ab_setup_check(const AbBlueprint *blueprint, GError **error) {
    g_autoptr(AbSetup) setup = new_setup();
    return read_network(setup, ab_blueprint_config(blueprint), error) &&
           ab_face_ports_check(blueprint, error);
}

AbSetup *ab_setup_load(const AbConfigSources *sources, const AbBlueprint *previous,
                       GError **error) {
    g_autoptr(AbSetup) setup = new_setup();
    g_autoptr(AbConfig) config = ab_config_load(sources, error);
    if (!config || !read_network(setup, config, error)) {
        return NULL;
    }
    AbBlueprintOptions options = {.previous = previous};
    setup->blueprint = ab_blueprint_new(g_steal_pointer(&config), &options, error);
    if (!setup->blueprint || !open_vmc(setup, error)) {
        return NULL;
    }
    const GPtrArray *warnings = ab_blueprint_warnings(setup->blueprint);
    for (guint i = 0; i < warnings->len; i++) {
        g_warning("%s", (const char *)warnings->pdata[i]);
    }
    return g_steal_pointer(&setup);
}

void ab_setup_free(AbSetup *setup) {
    g_array_unref(setup->vmc);
    g_clear_pointer(&setup->blueprint, ab_blueprint_unref);
    g_clear_pointer(&setup->access, ab_access_free);
    g_free(setup->socket_path);
    g_free(setup);
}

gboolean ab_setup_can_follow(const AbSetup *next, const AbSetup *present, GError **error) {
    const AbConfig *config = ab_blueprint_config(next->blueprint);
    const struct {
        const char *name;
        gboolean is_same;
    } settings[] = {
        {"rate", config->rate == ab_blueprint_config(present->blueprint)->rate},
        {"bind", g_str_equal(ab_access_host(next->access), ab_access_host(present->access))},
        {"the OSC port", next->ports.osc == present->ports.osc},
        {"the stream's port", next->ports.stream == present->ports.stream},
        {"the stream's socket", g_strcmp0(next->socket_path, present->socket_path) == 0},
        {"the web port", next->ports.web == present->ports.web},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++) {
        if (!settings[i].is_same) {
            return ab_xml_fail(error, config->root, "changing %s needs a restart",
                               settings[i].name);
        }
    }
    return TRUE;
}
