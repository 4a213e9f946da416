#include "animblend/stream/metrics.h"

#include <string.h>

typedef struct {
    const char *name; /* after "animblend_"; one that ends in "_total" is a counter */
    /* Members from the status down, between dots. "LABEL=MEMBER" visits each object of an array and
     * labels it with that member; "LABEL=*" visits each member of an object; a last "LABEL=" turns
     * a string into a label, with the value 1. */
    const char *path;
    const char *help;
} Metric;

#define CHARACTER "characters.character=name."
#define THRIFT_PORT "greta.character=character.port=*."

static const Metric METRICS[] = {
    {"uptime_seconds", "time", "Time since the daemon started"},
    {"characters", "character_count", "Characters in the scene"},
    {"ticks_total", "ticks.count", "Ticks run"},
    {"ticks_skipped_total", "ticks.skipped", "Ticks left out because an earlier one overran"},
    {"ticking", "ticks.running", "1 unless the daemon is idle"},
    {"tick_busy_seconds_total", "ticks.busy_seconds", "Time spent in ticks"},
    {"tick_duration_seconds", "ticks.duration.statistic=*", "Length of recent ticks"},
    {"tick_lateness_seconds", "ticks.lateness.statistic=*", "How late recent ticks began"},
    {"stream_clients", "stream.clients", "Renderers connected"},
    {"stream_clients_refused_total", "stream.clients_refused", "Renderers past the limit"},
    {"stream_ticks_sent_total", "stream.ticks_sent", "Ticks sent, over all renderers"},
    {"stream_ticks_skipped_total", "stream.ticks_skipped", "Ticks that slow renderers missed"},
    {"osc_packets_total", "osc.packets", "OSC packets decoded, by any route but face ports"},
    {"osc_commands_total", "osc.commands", "Commands run or refused"},
    {"osc_commands_refused_total", "osc.commands_refused", "Commands answered with /error"},
    {"osc_malformed_total", "osc.malformed", "Input that could not be decoded"},
    {"osc_datagrams_dropped_total", "osc.datagrams_dropped", "Lost to a full buffer"},
    {"osc_future_bundles", "osc.future_bundles", "Bundles waiting for their time"},
    {"osc_future_bundles_dropped_total", "osc.future_bundles_dropped", "Bundles past a limit"},
    {"osc_connections", "osc.connections", "Open OSC connections over TCP"},
    {"osc_connections_refused_total", "osc.connections_refused", "Connections past the limit"},
    {"osc_subscribers", "osc.subscribers", "Peers that get events"},
    {"osc_subscribers_dropped_total", "osc.subscribers_dropped", "Subscribers dropped for room"},
    {"web_requests_total", "web.requests", "HTTP requests"},
    {"web_forbidden_total", "web.forbidden", "Requests refused for their Host or Origin"},
    {"web_connections_refused_total", "web.connections_refused", "Connections past the limit"},
    {"peers_refused_total", "peers_refused", "Connections and packets from peers not allowed"},
    {"queue_dropped_total", "queue_dropped.traffic=*", "Input dropped in a flood"},
    {"reloads_total", "reload.count", "Configurations applied"},
    {"reload_failures_total", "reload.failures", "Configurations refused"},
    {"recording_bytes_total", "recording.bytes", "Bytes recorded"},
    {"recordings_damaged_total", "recordings_damaged", "Recordings that have lost anything"},
    {"thrift_connections", THRIFT_PORT "connections", "Open connections with GRETA"},
    {"thrift_messages_total", THRIFT_PORT "messages", "Messages from GRETA, or to it"},
    {"thrift_errors_total", THRIFT_PORT "errors", "Connections that ended in an error"},
    {"greta_connected", CHARACTER "greta.connected", "1 while GRETA is there"},
    {"greta_last_frame_age_seconds", CHARACTER "greta.last_frame_age", "Since a frame arrived"},
    {"greta_delay_seconds", CHARACTER "greta.delay", "How far playback is behind GRETA"},
    {"greta_frames_total", CHARACTER "greta.frames", "Frames received"},
    {"greta_late_frames_total", CHARACTER "greta.late_frames", "Frames that came after their time"},
    {"greta_dropped_frames_total", CHARACTER "greta.dropped_frames", "Frames not played"},
    {"layer_weight", CHARACTER "layers.layer=name.weight", "A layer's weight"},
    {"part_owner", CHARACTER "owners.part=*.layer=", "The layer with the largest share of a part"},
    {"face_connected", CHARACTER "face.connected", "1 while a face tracker is there"},
    {"face_unknown_total", CHARACTER "face.unknown", "Face messages with an unknown name"},
    {"face_packets_total", "face_ports.character=character.packets", "Packets on a face port"},
    {"face_malformed_total", "face_ports.character=character.malformed", "Those that were not OSC"},
    {"face_datagrams_dropped_total", "face_ports.character=character.datagrams_dropped",
     "Those lost to a full buffer"},
};

/* One metric being written. */
typedef struct {
    GString *out;
    const char *name;
    GString *labels; /* each followed by a comma */
} Writer;

static void write_samples(Writer *writer, JsonNode *node, char **steps);

static void write_sample(Writer *writer, JsonNode *node) {
    if (!JSON_NODE_HOLDS_VALUE(node) || json_node_get_value_type(node) == G_TYPE_STRING) {
        return;
    }
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(number, sizeof number, "%.15g", json_node_get_double(node));
    g_string_append_printf(writer->out, "animblend_%s", writer->name);
    if (writer->labels->len > 0) {
        g_string_append_printf(writer->out, "{%.*s}", (int)writer->labels->len - 1,
                               writer->labels->str);
    }
    g_string_append_printf(writer->out, " %s\n", number);
}

static void write_labelled(Writer *writer, JsonNode *node, char **steps, const char *value) {
    g_autoptr(GString) escaped = g_string_new(value);
    g_string_replace(escaped, "\\", "\\\\", 0);
    g_string_replace(escaped, "\"", "\\\"", 0);
    g_string_replace(escaped, "\n", "\\n", 0);
    gsize before = writer->labels->len;
    g_string_append_printf(writer->labels, "%.*s=\"%s\",", (int)strcspn(*steps, "="), *steps,
                           escaped->str);
    write_samples(writer, node, steps + 1);
    g_string_truncate(writer->labels, before);
}

static void write_members(Writer *writer, JsonObject *object, char **steps) {
    JsonObjectIter iterator;
    const char *name = NULL;
    JsonNode *member = NULL;
    json_object_iter_init_ordered(&iterator, object);
    while (json_object_iter_next_ordered(&iterator, &name, &member)) {
        write_labelled(writer, member, steps, name);
    }
}

static void write_elements(Writer *writer, JsonArray *array, char **steps) {
    const char *key = strchr(*steps, '=') + 1;
    for (guint i = 0; i < json_array_get_length(array); i++) {
        JsonNode *element = json_array_get_element(array, i);
        write_labelled(writer, element, steps,
                       json_object_get_string_member(json_node_get_object(element), key));
    }
}

/* What the status lacks, such as a source that a character does not have, gives no sample. */
static void write_samples(Writer *writer, JsonNode *node, char **steps) {
    if (!node) {
        return;
    }
    if (!*steps) {
        write_sample(writer, node);
    } else if (json_node_get_value_type(node) == G_TYPE_STRING && g_str_has_suffix(*steps, "=")) {
        g_autoptr(JsonNode) one = json_node_init_int(json_node_alloc(), 1);
        write_labelled(writer, one, steps, json_node_get_string(node));
    } else if (JSON_NODE_HOLDS_ARRAY(node)) {
        write_elements(writer, json_node_get_array(node), steps);
    } else if (JSON_NODE_HOLDS_OBJECT(node) && g_str_has_suffix(*steps, "=*")) {
        write_members(writer, json_node_get_object(node), steps);
    } else if (JSON_NODE_HOLDS_OBJECT(node)) {
        write_samples(writer, json_object_get_member(json_node_get_object(node), *steps),
                      steps + 1);
    }
}

char *ab_metrics_format(JsonNode *status) {
    GString *out = g_string_new(NULL);
    g_autoptr(GString) labels = g_string_new(NULL);
    for (const Metric *metric = METRICS; metric < METRICS + G_N_ELEMENTS(METRICS); metric++) {
        const char *type = g_str_has_suffix(metric->name, "_total") ? "counter" : "gauge";
        g_string_append_printf(out, "# HELP animblend_%s %s.\n# TYPE animblend_%s %s\n",
                               metric->name, metric->help, metric->name, type);
        g_auto(GStrv) steps = g_strsplit(metric->path, ".", -1);
        write_samples(&(Writer){out, metric->name, labels}, status, steps);
    }
    return g_string_free(out, FALSE);
}
