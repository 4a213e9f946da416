#include "animblend/check/check_greta.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "animblend/base/error.h"
#include "animblend/link/greta_inlet.h"
#include "animblend/link/thrift.h"
#include "animblend/link/thrift_client.h"

#define ANSWER_TIMEOUT_US (2 * G_TIME_SPAN_SECOND)

static gboolean call_port(const char *host, int port, GError **error) {
    g_autoptr(AbThriftClient) client = ab_thrift_client_connect(host, port, NULL, error);
    g_autoptr(GBytes) heartbeat = ab_thrift_encode_heartbeat();
    const AbThriftCall call = {.bytes = heartbeat, .timeout_us = ANSWER_TIMEOUT_US};
    g_auto(AbThriftReply) reply = {0};
    return client && ab_thrift_client_call(client, &call, &reply, error) &&
           (!reply.exception ||
            ab_fail(error, AB_ERROR_INVALID, "%s:%d: another Thrift service: %s", host, port,
                    reply.exception));
}

static void check_port(AbReport *report, const char *name, const char *host, int port) {
    if (port == AB_PORT_OFF) {
        return;
    }
    g_autofree char *key = g_strdup_printf("%s_port_answers", name);
    g_autoptr(GError) error = NULL;
    ab_report_flag(report, key, call_port(host, port, &error));
    if (error) {
        ab_report_finding(report, AB_FINDING_WARNING,
                          "Start GRETA with its Thrift modules. If it is running, compare host and "
                          "port with <greta>, and look at its machine's firewall.",
                          "GRETA's %s port does not answer: %s", name, error->message);
    }
}

/* The daemon makes a folder that is missing, so the nearest that exists is tried instead. */
static gboolean try_writing(const char *folder, GError **error) {
    g_autofree char *probe = g_build_filename(folder, "animblend-check-XXXXXX", NULL);
    int descriptor = g_mkstemp(probe);
    if (descriptor >= 0) {
        g_close(descriptor, NULL);
        g_remove(probe);
        return TRUE;
    }
    int cause = errno;
    g_autofree char *parent = g_path_get_dirname(folder);
    if (cause == ENOENT && !g_file_test(folder, G_FILE_TEST_EXISTS) &&
        !g_str_equal(parent, folder)) {
        return try_writing(parent, error);
    }
    return ab_fail(error, AB_ERROR_IO, "%s: %s", folder, g_strerror(cause));
}

static gboolean is_this_machine(const char *host) {
    g_autoptr(GInetAddress) address = g_inet_address_new_from_string(host);
    return address ? g_inet_address_get_is_loopback(address) : g_str_equal(host, "localhost");
}

static void check_spool(AbReport *report, const AbGretaSettings *settings) {
    const char *folder = settings->spool ? settings->spool : g_get_tmp_dir();
    g_autoptr(GError) error = NULL;
    ab_report_text(report, "spool", settings->spool ? folder : "a private temporary folder");
    ab_report_flag(report, "spool_writable", try_writing(folder, &error));
    if (error) {
        ab_report_finding(report, AB_FINDING_WARNING,
                          "Set spool to a folder that the daemon can write and GRETA can read.",
                          "the spool folder is not writable, so requests will fail: %s",
                          error->message);
    }
    if (!settings->spool && !is_this_machine(settings->host)) {
        ab_report_finding(report, AB_FINDING_WARNING,
                          "Set spool and remote-spool to a shared folder, or set fml and bml.",
                          "GRETA on %s cannot read this machine's temporary folder",
                          settings->host);
    }
}

void ab_check_greta(AbReport *report, const AbConfig *config, const AbCharacterInfo *character) {
    const xmlNode *element = ab_xml_child(character->element, "greta");
    if (!element) {
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(AbGretaSettings) settings = ab_greta_settings_read(element, config->folder, &error);
    if (!settings) {
        ab_report_finding(report, AB_FINDING_ERROR, NULL, "%s", error->message);
        return;
    }
    for (AbRoute route = 0; route < AB_ROUTE_COUNT; route++) {
        check_port(report, ab_route_name(route), settings->host, ab_route_port(settings, route));
    }
    for (AbGretaStream stream = AB_GRETA_FAP; settings->pull && stream <= AB_GRETA_AUDIO;
         stream++) {
        check_port(report, ab_greta_stream_name(stream), settings->host,
                   settings->stream_ports[stream]);
    }
    gboolean all_text = settings->fml_port != AB_PORT_OFF && settings->bml_port != AB_PORT_OFF;
    if (settings->command_port != AB_PORT_OFF && !all_text) {
        check_spool(report, settings);
    }
    for (GStrv folder = settings->fml_folders; folder && *folder; folder++) {
        if (!g_file_test(*folder, G_FILE_TEST_IS_DIR)) {
            ab_report_finding(report, AB_FINDING_WARNING, NULL, "<fml-folder> %s is not a folder",
                              *folder);
        }
    }
}
