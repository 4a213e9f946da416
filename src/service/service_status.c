/* The status document (docs/monitoring.md). */
#include "animblend/base/json.h"
#include "service/service_internal.h"

/* Room for the OSC address, type tags and padding around the text. */
#define ENVELOPE_BYTES 32

/* Nobody would read a whole crowd's details. */
#define MOST_DESCRIBED 64
#define TYPICAL_CHARACTER_BYTES 4096

/* A status being put together. */
typedef struct {
    AbService *service;
    JsonNode *status;
    JsonArray *characters; /* borrowed from it */
} Draft;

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

static void begin_draft(gpointer data, gint64 time_us) {
    Draft *draft = data;
    AbService *service = draft->service;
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
    ab_json_add_int(json, "character_count", ab_scene_character_count(service->scene));
    ab_json_begin_array(json, "characters");
    draft->status = json_builder_get_root(json_builder_end_object(json_builder_end_array(json)));
    draft->characters =
        json_object_get_array_member(json_node_get_object(draft->status), "characters");
}

static void add_next_character(gpointer data, G_GNUC_UNUSED gint64 time_us) {
    Draft *draft = data;
    int index = (int)json_array_get_length(draft->characters);
    if (index < ab_scene_character_count(draft->service->scene)) {
        g_autoptr(JsonBuilder) json = json_builder_new();
        ab_scene_describe_character(draft->service->scene, index, json);
        json_array_add_element(draft->characters, json_builder_get_root(json));
    }
}

static int count_to_describe(const Draft *draft) {
    gint64 count =
        json_object_get_int_member(json_node_get_object(draft->status), "character_count");
    return (int)MIN(count, MOST_DESCRIBED);
}

/* A job for each character lets ticks run in between, so that polling costs a crowd no frames. */
JsonNode *ab_service_fetch_status(gpointer service) {
    Draft draft = {.service = service};
    ab_queue_call(draft.service->queue, begin_draft, &draft);
    for (int i = 0; draft.status && i < count_to_describe(&draft); i++) {
        ab_queue_call(draft.service->queue, add_next_character, &draft);
    }
    return draft.status;
}

static JsonNode *make_status(AbService *service, gint64 time_us, gsize max_bytes) {
    Draft draft = {.service = service};
    begin_draft(&draft, time_us);
    int count = MIN(count_to_describe(&draft), (int)(max_bytes / TYPICAL_CHARACTER_BYTES));
    for (int i = 0; i < count; i++) {
        add_next_character(&draft, time_us);
    }
    if (count < count_to_describe(&draft)) {
        json_object_set_boolean_member(json_node_get_object(draft.status), "truncated", TRUE);
    }
    return draft.status;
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
    g_autoptr(JsonNode) status = make_status(service, time_us, max_bytes);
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
