#include "animblend/greta/settings.h"

#include <math.h>
#include <string.h>

/* In seconds. */
#define DEFAULT_POLL 0.02
#define DEFAULT_WAIT_TIMEOUT 10
#define DEFAULT_REPLY_TIMEOUT 30
#define DEFAULT_START_TIMEOUT 3

#define DEFAULT_SYNC_RATE 10

static gint64 read_duration(const xmlNode *element, const char *attribute, double fallback) {
    return llround(ab_xml_number(element, attribute, fallback) * G_USEC_PER_SEC);
}

static gboolean has(const xmlNode *element, const char *attribute) {
    return ab_xml_text(element, attribute, NULL) != NULL;
}

static guint read_stream(const xmlNode *element, const char *attribute, AbGretaStream stream) {
    int port = 0;
    ab_xml_port(element, attribute, &port, NULL);
    return port == AB_PORT_OFF ? 0 : AB_STREAM_BIT(stream);
}

AbGretaTiming ab_greta_timing_read(const xmlNode *element) {
    return (AbGretaTiming){
        .delay_us = has(element, "delay") ? read_duration(element, "delay", 0) : AB_DELAY_ADAPTS,
        .wait_timeout_us = read_duration(element, "wait-timeout", DEFAULT_WAIT_TIMEOUT),
        .start_timeout_us = read_duration(element, "start-timeout", DEFAULT_START_TIMEOUT),
        .streams = read_stream(element, "fap", AB_GRETA_FAP) |
                   read_stream(element, "bap", AB_GRETA_BAP) |
                   read_stream(element, "audio", AB_GRETA_AUDIO),
    };
}

static gboolean read_ports(AbGretaSettings *settings, const xmlNode *element, GError **error) {
    const struct {
        const char *attribute;
        int *port;
        int stock;
    } ports[] = {
        {"fap", &settings->stream_ports[AB_GRETA_FAP], 9700},
        {"bap", &settings->stream_ports[AB_GRETA_BAP], 9070},
        {"audio", &settings->stream_ports[AB_GRETA_AUDIO], 9007},
        {"command", &settings->command_port, 9912},
        {"fml", &settings->fml_port, AB_PORT_OFF},
        {"bml", &settings->bml_port, AB_PORT_OFF},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(ports); i++) {
        *ports[i].port = ports[i].stock;
        if (!ab_xml_port(element, ports[i].attribute, ports[i].port, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

GStrv ab_greta_folders_read(const xmlNode *element, const char *folder) {
    if (!ab_xml_child(element, "fml-folder")) {
        return NULL;
    }
    GPtrArray *paths = g_ptr_array_new();
    AB_XML_FOR_EACH (child, element) {
        g_ptr_array_add(paths, g_canonicalize_filename(ab_xml_text(child, "path", "."), folder));
    }
    g_ptr_array_add(paths, NULL);
    return (GStrv)g_ptr_array_free(paths, FALSE);
}

static gboolean check_pairs(const xmlNode *element, GError **error) {
    if (has(element, "dominance") != has(element, "liking")) {
        return ab_xml_fail(error, element, "GRETA needs both dominance and liking, or neither");
    }
    if (has(element, "remote-spool") && !has(element, "spool")) {
        return ab_xml_fail(error, element,
                           "remote-spool needs spool, the same folder as this machine sees it");
    }
    return TRUE;
}

AbGretaSettings *ab_greta_settings_read(const xmlNode *element, const char *folder,
                                        GError **error) {
    g_autoptr(AbGretaSettings) settings = g_new0(AbGretaSettings, 1);
    if (!read_ports(settings, element, error) || !check_pairs(element, error)) {
        return NULL;
    }
    const char *spool = ab_xml_text(element, "spool", NULL);
    settings->host = g_strdup(ab_xml_text(element, "host", "127.0.0.1"));
    settings->pull = strcmp(ab_xml_text(element, "mode", "push"), "pull") == 0;
    settings->poll_us = read_duration(element, "poll", DEFAULT_POLL);
    settings->reply_timeout_us = read_duration(element, "reply-timeout", DEFAULT_REPLY_TIMEOUT);
    settings->spool = spool ? g_canonicalize_filename(spool, folder) : NULL;
    settings->remote_spool = g_strdup(ab_xml_text(element, "remote-spool", NULL));
    settings->fml_folders = ab_greta_folders_read(element, folder);
    settings->has_attitude = has(element, "dominance");
    settings->dominance = ab_xml_number(element, "dominance", 0);
    settings->liking = ab_xml_number(element, "liking", 0);
    settings->sync_rate = ab_xml_number(element, "sync-rate", DEFAULT_SYNC_RATE);
    settings->agent = g_strdup(ab_xml_text(element, "agent", NULL));
    settings->timing = ab_greta_timing_read(element);
    return g_steal_pointer(&settings);
}

void ab_greta_settings_free(AbGretaSettings *settings) {
    if (settings) {
        g_free(settings->host);
        g_free(settings->spool);
        g_free(settings->remote_spool);
        g_strfreev(settings->fml_folders);
        g_free(settings->agent);
        g_free(settings);
    }
}

char *ab_greta_settings_remote_path(const AbGretaSettings *settings, const char *spool,
                                    const char *name) {
    const char *folder = settings->remote_spool ? settings->remote_spool : spool;
    const char *slash = strchr(folder, '\\') && !strchr(folder, '/') ? "\\" : "/";
    return g_strconcat(folder, g_str_has_suffix(folder, slash) ? "" : slash, name, ".xml", NULL);
}
