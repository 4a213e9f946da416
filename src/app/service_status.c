/* The status document (docs/monitoring.md). */
#include "animblend/base/json.h"
#include "app/service_internal.h"

/* Room for the OSC address, type tags and padding around the text. */
#define ENVELOPE_BYTES 32

static void describe_osc(AbService *service, JsonBuilder *json) {
    ab_json_begin_object(json, "osc");
    ab_json_add_int(json, "commands", service->commands);
    ab_json_add_int(json, "commands_refused", service->commands_refused);
    ab_intake_describe(service->intake, json);
    if (service->servers.osc) {
        ab_osc_server_describe(service->servers.osc, json);
    }
    ab_json_add_int(json, "subscribers", service->subscribers.peers.length);
    ab_json_add_int(json, "subscribers_dropped", service->subscribers.evictions);
    json_builder_end_object(json);
}

static void describe_outputs(AbService *service, JsonBuilder *json) {
    ab_json_begin_object(json, "stream");
    ab_stream_hub_describe(service->hub, json);
    ab_stream_server_describe(service->servers.stream, json);
    json_builder_end_object(json);
    if (service->servers.web) {
        ab_json_begin_object(json, "web");
        ab_web_server_describe(service->servers.web, json);
        json_builder_end_object(json);
    }
    ab_stream_hub_describe_clients(service->hub, json);
    ab_recorder_describe(service->recorder, json);
}

static void describe_refusals(AbService *service, JsonBuilder *json) {
    ab_json_add_int(json, "peers_refused", ab_access_refusals(service->access));
    ab_json_begin_object(json, "queue_dropped");
    ab_json_add_int(json, "face", ab_queue_drops(service->queue, AB_TRAFFIC_FACE));
    ab_json_add_int(json, "greta", ab_queue_drops(service->queue, AB_TRAFFIC_GRETA));
    json_builder_end_object(json);
    ab_json_begin_object(json, "reload");
    ab_json_add_int(json, "count", service->reloads.count);
    ab_json_add_int(json, "failures", service->reloads.failures);
    if (service->reloads.error) {
        ab_json_add_string(json, "error", service->reloads.error);
    }
    json_builder_end_object(json);
}

JsonNode *ab_service_status(AbService *service, gint64 time_us) {
    g_autoptr(JsonBuilder) json = json_builder_new();
    json_builder_begin_object(json);
    ab_json_add_string(json, "version", AB_VERSION);
    ab_json_add_double(json, "time", (double)time_us / G_USEC_PER_SEC);
    ab_json_add_double(json, "rate", ab_blueprint_config(service->setup->blueprint)->rate);
    ab_json_add_string(json, "host", ab_service_host(service));
    ab_service_describe_ports(service, json);
    ab_pacer_describe(service->pacer, json);
    describe_osc(service, json);
    describe_outputs(service, json);
    describe_refusals(service, json);
    ab_greta_link_describe(service->greta, json);
    ab_face_ports_describe(service->face_ports, json);
    ab_scene_describe(service->scene, json);
    json_builder_end_object(json);
    return json_builder_get_root(json);
}

/* Drops the later half of each list that grows with the scene. FALSE if they were all empty. */
static gboolean halve_lists(JsonObject *status) {
    static const char *const LISTS[] = {"characters", "clients", "greta", "face_ports"};
    gboolean shortened = FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(LISTS); i++) {
        JsonArray *list = json_object_get_array_member(status, LISTS[i]);
        guint length = json_array_get_length(list);
        for (guint end = length; end > length / 2; end--) {
            json_array_remove_element(list, end - 1);
            shortened = TRUE;
        }
    }
    return shortened;
}

GBytes *ab_service_status_message(AbService *service, gint64 time_us, gsize max_bytes) {
    g_autoptr(JsonNode) status = ab_service_status(service, time_us);
    JsonObject *members = json_node_get_object(status);
    g_autofree char *text = json_to_string(status, FALSE);
    while (strlen(text) + ENVELOPE_BYTES > max_bytes) {
        json_object_set_boolean_member(members, "truncated", TRUE);
        if (!halve_lists(members)) {
            json_object_remove_member(members, "ports");
            json_object_remove_member(members, "reload");
        }
        g_free(text);
        text = json_to_string(status, FALSE);
    }
    return ab_osc_message("/status", "s", text);
}
