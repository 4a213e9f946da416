#include "cli/target.h"

#include "animblend/base/error.h"
#include "animblend/base/file.h"
#include "animblend/base/limits.h"
#include "animblend/net/address.h"

void ab_target_clear(AbDaemonAddress *target) {
    g_free(target->config);
    g_free(target->host);
}

static gboolean read_port(AbDaemonAddress *target, const xmlNode *element, int port,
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
    target->port = port;
    return TRUE;
}

gboolean ab_target_resolve(AbDaemonAddress *target, const char *element, int default_port,
                           GError **error) {
    if (target->port < 0 || target->port > G_MAXUINT16) {
        return ab_fail(error, AB_ERROR_USAGE, "--port %d: expected 1 to 65535", target->port);
    }
    g_autoptr(xmlDoc) document = NULL;
    if (target->config) {
        g_autoptr(GBytes) bytes = ab_file_load(target->config, AB_MAX_CONFIG_BYTES, error);
        document = bytes ? ab_xml_parse_valid(bytes, target->config, "animblend.xsd", error) : NULL;
        if (!document) {
            return FALSE;
        }
    }
    const xmlNode *root = document ? xmlDocGetRootElement(document) : NULL;
    if (!target->host) {
        target->host = g_strdup(ab_host_to_dial(ab_xml_text(root, "bind", AB_LOOPBACK)));
    }
    return target->port != 0 || read_port(target, ab_xml_child(root, element), default_port, error);
}

AbOscClient *ab_target_connect(AbDaemonAddress *target, GError **error) {
    if (!ab_target_resolve(target, "osc", AB_OSC_DEFAULT_PORT, error)) {
        return NULL;
    }
    return ab_osc_client_new(target->host, target->port, error);
}
