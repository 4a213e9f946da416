#include "cli/daemon_address.h"

#include "animblend/base/error.h"
#include "animblend/base/file.h"
#include "animblend/base/limits.h"
#include "animblend/net/address.h"

void ab_daemon_address_clear(AbDaemonAddress *daemon) {
    g_free(daemon->config);
    g_free(daemon->host);
}

static gboolean read_port(AbDaemonAddress *daemon, const xmlNode *element, int port,
                          GError **error) {
    if (!ab_xml_port(element, "port", &port, error)) {
        return FALSE;
    }
    if (port == AB_PORT_OFF) {
        return ab_xml_fail(error, element, "this port is off");
    }
    if (port == 0) {
        return ab_xml_fail(error, element,
                           "the daemon picks this port: give --port from its ready line");
    }
    daemon->port = port;
    return TRUE;
}

gboolean ab_daemon_address_resolve(AbDaemonAddress *daemon, const char *element, int default_port,
                                   GError **error) {
    if (daemon->port < 0 || daemon->port > G_MAXUINT16) {
        return ab_fail(error, AB_ERROR_USAGE, "--port %d: expected 1 to 65535", daemon->port);
    }
    g_autoptr(xmlDoc) document = NULL;
    if (daemon->config) {
        g_autoptr(GBytes) bytes = ab_file_load(daemon->config, AB_MAX_CONFIG_BYTES, error);
        document = bytes ? ab_xml_parse_valid(bytes, daemon->config, "animblend.xsd", error) : NULL;
        if (!document) {
            return FALSE;
        }
    }
    const xmlNode *root = document ? xmlDocGetRootElement(document) : NULL;
    if (!daemon->host) {
        daemon->host = g_strdup(ab_host_to_dial(ab_xml_text(root, "bind", AB_LOOPBACK)));
    }
    return daemon->port != 0 || read_port(daemon, ab_xml_child(root, element), default_port, error);
}

AbOscClient *ab_daemon_address_connect(AbDaemonAddress *daemon, GError **error) {
    if (!ab_daemon_address_resolve(daemon, "osc", AB_OSC_DEFAULT_PORT, error)) {
        return NULL;
    }
    return ab_osc_client_new(daemon->host, daemon->port, error);
}
