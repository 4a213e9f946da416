#include "service/status.h"

#include "animblend/base/error.h"
#include "animblend/base/json.h"
#include "animblend/base/limits.h"
#include "animblend/net/osc.h"
#include "animblend/scene/cue.h"
#include "service/standing.h"

/* Room for the OSC address, type tags and padding around the text. */
#define ENVELOPE_BYTES 32

/* Nobody would read a whole crowd's details. */
#define MOST_DESCRIBED 64
#define TYPICAL_CHARACTER_BYTES 4096

/* A status being put together. */
typedef struct {
    const AbStatus *sources;
    JsonNode *status;
    JsonArray *characters; /* borrowed from it */
} Draft;

static void describe_ports(const AbStatus *status, JsonBuilder *json) {
    g_autoptr(GArray) ports =
        ab_port_groups_list_ports(status->groups, ab_scene_blueprint(status->host->scene));
    ab_json_begin_object(json, "ports");
    for (guint i = 0; i < ports->len; i++) {
        const AbPort *port = &g_array_index(ports, AbPort, i);
        ab_json_add_int(json, port->name, port->number);
    }
    json_builder_end_object(json);
}

static void describe_refusals(const AbHost *host, JsonBuilder *json) {
    ab_json_add_int(json, "peers_refused", ab_access_refusals(host->access));
    ab_json_begin_object(json, "queue_dropped");
    ab_json_add_int(json, "face", ab_queue_drops(host->queue, AB_TRAFFIC_FACE));
    ab_json_add_int(json, "greta", ab_queue_drops(host->queue, AB_TRAFFIC_GRETA));
    json_builder_end_object(json);
}

static void describe_templates(const AbBlueprint *blueprint, JsonBuilder *json) {
    ab_json_begin_array(json, "templates");
    for (int i = 0; i < MIN(ab_blueprint_character_count(blueprint), MOST_DESCRIBED); i++) {
        json_builder_add_string_value(json, ab_blueprint_character(blueprint, i)->name);
    }
    json_builder_end_array(json);
}

static JsonBuilder *begin_document(gint64 time_us) {
    JsonBuilder *json = json_builder_begin_object(json_builder_new());
    ab_json_add_string(json, "version", AB_VERSION);
    ab_json_add_double(json, "time", (double)time_us / G_USEC_PER_SEC);
    return json;
}

static void begin_draft(gpointer data, gint64 time_us) {
    Draft *draft = data;
    const AbStatus *sources = draft->sources;
    const AbHost *host = sources->host;
    g_autoptr(JsonBuilder) json = begin_document(time_us);
    ab_json_add_double(json, "rate", ab_blueprint_config(ab_scene_blueprint(host->scene))->rate);
    ab_json_add_string(json, "host", ab_access_host(host->access));
    if (host->options->demo) {
        ab_json_add_string(json, "demo", host->options->demo);
    }
    describe_ports(sources, json);
    ab_pacer_describe(sources->pacer, json);
    describe_refusals(host, json);
    ab_reloader_describe(sources->reloader, json);
    ab_port_groups_describe(sources->groups, json);
    ab_json_add_boolean(json, "busy", ab_scene_has_work(host->scene));
    ab_scene_describe_cues(host->scene, json);
    ab_standing_describe_objects(host->scene, json);
    describe_templates(ab_scene_blueprint(host->scene), json);
    ab_json_add_int(json, "character_count", ab_scene_character_count(host->scene));
    ab_json_begin_array(json, "characters");
    draft->status = json_builder_get_root(json_builder_end_object(json_builder_end_array(json)));
    draft->characters =
        json_object_get_array_member(json_node_get_object(draft->status), "characters");
}

static void add_next_character(gpointer data, G_GNUC_UNUSED gint64 time_us) {
    Draft *draft = data;
    int index = (int)json_array_get_length(draft->characters);
    if (index < ab_scene_character_count(draft->sources->host->scene)) {
        g_autoptr(JsonBuilder) json = json_builder_new();
        ab_scene_describe_character(draft->sources->host->scene, index, json);
        json_array_add_element(draft->characters, json_builder_get_root(json));
    }
}

static int count_to_describe(const Draft *draft) {
    gint64 count =
        json_object_get_int_member(json_node_get_object(draft->status), "character_count");
    return (int)MIN(count, MOST_DESCRIBED);
}

/* A job for each character lets ticks run in between, so that polling costs a crowd no frames. */
JsonNode *ab_status_fetch(const AbStatus *status) {
    Draft draft = {.sources = status};
    ab_queue_call(status->host->queue, begin_draft, &draft);
    for (int i = 0; draft.status && i < count_to_describe(&draft); i++) {
        ab_queue_call(status->host->queue, add_next_character, &draft);
    }
    return draft.status;
}

static JsonNode *make_status(const AbStatus *status, gint64 time_us, gsize max_bytes) {
    Draft draft = {.sources = status};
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
    static const char *const LISTS[] = {"characters", "clients", "greta",    "face_ports",
                                        "objects",    "cues",    "templates"};
    gboolean shortened = FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(LISTS); i++) {
        JsonArray *list = json_object_has_member(status, LISTS[i])
                              ? json_object_get_array_member(status, LISTS[i])
                              : NULL;
        guint length = list ? json_array_get_length(list) : 0;
        for (guint end = length; end > length / 2; end--) {
            json_array_remove_element(list, end - 1);
            shortened = TRUE;
        }
    }
    return shortened;
}

static GBytes *encode(JsonNode *status, gsize max_bytes) {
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

static GBytes *make_answer(const AbStatus *sources, gint64 time_us, gsize max_bytes) {
    g_autoptr(JsonNode) status = make_status(sources, time_us, max_bytes);
    return encode(status, max_bytes);
}

/* The same document with little but that character, for receivers with small buffers. */
static GBytes *make_short_answer(const AbScene *scene, const char *name, gint64 time_us,
                                 gsize max_bytes, GError **error) {
    int count = ab_scene_character_count(scene);
    int index = 0;
    while (index < count && !g_str_equal(ab_scene_character(scene, index)->name, name)) {
        index++;
    }
    if (index == count) {
        ab_error_set(error, AB_ERROR_UNKNOWN, "unknown character \"%s\"", name);
        return NULL;
    }
    g_autoptr(JsonBuilder) json = begin_document(time_us);
    ab_json_add_int(json, "character_count", count);
    ab_json_begin_array(json, "characters");
    ab_scene_describe_character(scene, index, json);
    g_autoptr(JsonNode) status =
        json_builder_get_root(json_builder_end_object(json_builder_end_array(json)));
    return encode(status, max_bytes);
}

void ab_status_serve(AbStatus *status, const AbHostCall *call, AbReply *reply) {
    if (!status->answers) {
        status->answers =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    }
    const char *name = ab_osc_text(call->command, 0);
    gsize max_bytes =
        ab_peer_is_datagram(call->sender) ? AB_OSC_MAX_DATAGRAM_BYTES : AB_MAX_OSC_BYTES;
    GBytes *answer = g_hash_table_lookup(status->answers, name);
    g_autoptr(GError) error = NULL;
    if (!answer) {
        answer =
            *name ? make_short_answer(status->host->scene, name, call->time_us, max_bytes, &error)
                  : make_answer(status, call->time_us, max_bytes);
        if (!answer) {
            ab_reply_send(reply, NULL, error);
            return;
        }
        g_hash_table_insert(status->answers, g_strdup(name), answer);
    }
    ab_reply_send_message(reply, answer);
}

void ab_status_forget(AbStatus *status) {
    g_clear_pointer(&status->answers, g_hash_table_unref);
}
