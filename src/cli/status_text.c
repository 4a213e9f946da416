#include "cli/status_text.h"

#include "animblend/import/json.h"
#include "animblend/service/log.h"

#define MS_PER_SECOND 1000

#define NUMBER(node, ...) ab_json_number(ab_json_get(node, __VA_ARGS__), 0)
#define TEXT(node, ...) ab_json_text(ab_json_get(node, __VA_ARGS__), "")
#define FLAG(node, ...) ab_json_is_true(ab_json_get(node, __VA_ARGS__))

/* Names come from users, so each line is escaped. */
G_GNUC_PRINTF(2, 3) static void add_line(GString *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *escaped = ab_log_escape(g_strchomp(line));
    g_string_append_printf(out, "%s\n", escaped);
}

static void add_each(GString *out, JsonNode *array, void (*add)(GString *out, JsonNode *element)) {
    for (int i = 0; i < ab_json_length(array); i++) {
        add(out, ab_json_at(array, i));
    }
}

static void add_ports(GString *out, JsonNode *ports) {
    g_autoptr(GString) list = g_string_new(NULL);
    g_autoptr(GList) names = ab_json_names(ports);
    for (const GList *name = names; name; name = name->next) {
        g_string_append_printf(list, "%s%s %.0f", list->len ? ", " : "", (const char *)name->data,
                               NUMBER(ports, name->data));
    }
    add_line(out, "ports      %s", list->str);
}

static void add_client(GString *out, JsonNode *client) {
    add_line(out, "  %-9s %s: %.0f ticks sent, %.0f skipped, %.0f bytes behind",
             TEXT(client, "transport"), TEXT(client, "peer"), NUMBER(client, "ticks_sent"),
             NUMBER(client, "ticks_skipped"), NUMBER(client, "backlog_bytes"));
}

static void add_daemon(GString *out, JsonNode *status) {
    JsonNode *ticks = ab_json_get(status, "ticks");
    JsonNode *osc = ab_json_get(status, "osc");
    JsonNode *recording = ab_json_get(status, "recording");
    add_line(out, "animblend %s on %s, up %.0f s", TEXT(status, "version"), TEXT(status, "host"),
             NUMBER(status, "time"));
    add_ports(out, ab_json_get(status, "ports"));
    add_line(out, "ticks      %g Hz%s: %.0f run, %.0f skipped; 99%% take under %.2f ms",
             NUMBER(status, "rate"), FLAG(ticks, "running") ? "" : " (idle)",
             NUMBER(ticks, "count"), NUMBER(ticks, "skipped"),
             NUMBER(ticks, "duration", "p99") * MS_PER_SECOND);
    add_line(out, "commands   %.0f, of which %.0f refused; %.0f malformed; %.0f subscribers",
             NUMBER(osc, "commands"), NUMBER(osc, "commands_refused"), NUMBER(osc, "malformed"),
             NUMBER(osc, "subscribers"));
    if (ab_json_get(status, "reload", "error")) {
        add_line(out, "reload     failed: %s", TEXT(status, "reload", "error"));
    }
    if (recording) {
        add_line(out, "recording  %s, %.0f bytes%s%s", TEXT(recording, "file"),
                 NUMBER(recording, "bytes"), ab_json_get(recording, "stopped") ? "; stopped: " : "",
                 TEXT(recording, "stopped"));
    }
    add_line(out, "clients    %.0f", NUMBER(status, "stream", "clients"));
    add_each(out, ab_json_get(status, "clients"), add_client);
}

static JsonNode *find_entry(JsonNode *status, const char *list, const char *character) {
    JsonNode *entries = ab_json_get(status, list);
    for (int i = 0; i < ab_json_length(entries); i++) {
        if (g_str_equal(TEXT(ab_json_at(entries, i), "character"), character)) {
            return ab_json_at(entries, i);
        }
    }
    return NULL;
}

static void add_greta_port(GString *out, JsonNode *link, const char *name) {
    JsonNode *port = ab_json_get(link, name);
    if (port && NUMBER(port, "port") >= 0) {
        add_line(out, "    %-7s  port %.0f: %.0f connected, %.0f messages, %.0f errors", name,
                 NUMBER(port, "port"), NUMBER(port, "connections"), NUMBER(port, "messages"),
                 NUMBER(port, "errors"));
    }
}

static void add_request(GString *out, JsonNode *request) {
    add_line(out, "    request  %s: %s", TEXT(request, "id"), TEXT(request, "state"));
}

static void add_greta(GString *out, JsonNode *source, JsonNode *link) {
    static const char *const PORTS[] = {"fap", "bap", "audio", "command"};
    const char *state = FLAG(source, "connected") ? "connected" : "not connected";
    if (NUMBER(source, "frames") > 0) {
        add_line(out,
                 "  greta      %s; last frame %.1f s ago; delay %.0f ms; %.0f frames, %.0f late, "
                 "%.0f dropped",
                 state, NUMBER(source, "last_frame_age"), NUMBER(source, "delay") * MS_PER_SECOND,
                 NUMBER(source, "frames"), NUMBER(source, "late_frames"),
                 NUMBER(source, "dropped_frames"));
    } else if (link) {
        add_line(out, "  greta      %s; no frame has arrived", state);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(PORTS); i++) {
        add_greta_port(out, link, PORTS[i]);
    }
    add_each(out, ab_json_get(source, "requests"), add_request);
}

static void add_face(GString *out, JsonNode *source, JsonNode *port) {
    if (ab_json_get(source, "silent_seconds")) {
        add_line(out, "  face       %s; last value %.1f s ago; %.0f used, %.0f unknown",
                 FLAG(source, "on") ? "on" : "off", NUMBER(source, "silent_seconds"),
                 NUMBER(source, "used"), NUMBER(source, "unknown"));
    } else if (port) {
        add_line(out, "  face       no value has arrived; %.0f packets on port %.0f",
                 NUMBER(port, "packets"), NUMBER(port, "port"));
    }
}

static void add_parameter(GString *out, JsonNode *parameter) {
    add_line(out, "  parameter  %s = %g", TEXT(parameter, "name"), NUMBER(parameter, "value"));
}

static void add_layer(GString *out, JsonNode *layer, JsonNode *owners) {
    g_autoptr(GString) parts = g_string_new(NULL);
    g_autoptr(GList) names = ab_json_names(owners);
    for (const GList *part = names; part; part = part->next) {
        if (g_str_equal(TEXT(owners, part->data), TEXT(layer, "name"))) {
            g_string_append_printf(parts, "%s%s", parts->len ? " " : "; owns ",
                                   (const char *)part->data);
        }
    }
    const char *source = TEXT(layer, "source");
    g_autofree char *content =
        *TEXT(layer, "motion")
            ? g_strdup_printf("%s %s at %.2f s, speed %g", TEXT(layer, "mode"),
                              TEXT(layer, "motion"), NUMBER(layer, "time"), NUMBER(layer, "speed"))
        : g_str_equal(source, "motion") ? g_strdup("empty")
                                        : g_strconcat("from ", source, NULL);
    const char *state = TEXT(layer, "state");
    add_line(out, "  layer      %s: %s%s%s%s, weight %g%s", TEXT(layer, "name"),
             *state ? "state " : "", state, *state ? ", " : "", content, NUMBER(layer, "weight"),
             parts->str);
}

static void add_character(GString *out, JsonNode *character, JsonNode *status) {
    const char *name = TEXT(character, "name");
    JsonNode *layers = ab_json_get(character, "layers");
    add_line(out, "%s", "");
    add_line(out, "character %s (%s)%s", name,
             ab_json_text(ab_json_get(character, "avatar"), "the mannequin"),
             FLAG(character, "walking") ? ", walking" : "");
    add_greta(out, ab_json_get(character, "greta"), find_entry(status, "greta", name));
    add_face(out, ab_json_get(character, "face"), find_entry(status, "face_ports", name));
    add_each(out, ab_json_get(character, "parameters"), add_parameter);
    for (int i = 0; i < ab_json_length(layers); i++) {
        add_layer(out, ab_json_at(layers, i), ab_json_get(character, "owners"));
    }
}

char *ab_status_text(JsonNode *status) {
    GString *out = g_string_new(NULL);
    JsonNode *characters = ab_json_get(status, "characters");
    add_daemon(out, status);
    for (int i = 0; i < ab_json_length(characters); i++) {
        add_character(out, ab_json_at(characters, i), status);
    }
    double unlisted = NUMBER(status, "character_count") - ab_json_length(characters);
    if (unlisted > 0) {
        add_line(out, "%s", "");
        add_line(out, "and %.0f more characters", unlisted);
    }
    return g_string_free(out, FALSE);
}
