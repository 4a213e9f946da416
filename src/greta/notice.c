#include "animblend/greta/notice.h"

#include "animblend/base/json.h"

/* These words are in recordings, so they never change. */
static const char *const KINDS[] = {
    [AB_NOTICE_STREAM_OPENED] = "stream-opened",
    [AB_NOTICE_STREAM_CLOSED] = "stream-closed",
    [AB_NOTICE_COMMAND_UP] = "command-up",
    [AB_NOTICE_COMMAND_DOWN] = "command-down",
    [AB_NOTICE_READING] = "reading",
    [AB_NOTICE_WITHDRAWN] = "withdrawn",
    [AB_NOTICE_SUBMITTED] = "submitted",
    [AB_NOTICE_OBSERVED] = "observed",
    [AB_NOTICE_REPLIED] = "replied",
    [AB_NOTICE_EXCEPTION] = "exception",
    [AB_NOTICE_FAILED] = "failed",
    [AB_NOTICE_UNSENT] = "unsent",
};

static void write_text(JsonBuilder *json, const char *member, const char *text) {
    if (text) {
        ab_json_add_string(json, member, text);
    }
}

static void write_flag(JsonBuilder *json, const char *member, gboolean flag) {
    if (flag) {
        ab_json_add_boolean(json, member, TRUE);
    }
}

void ab_greta_notice_write(const AbGretaNotice *notice, JsonBuilder *json) {
    write_text(json, "greta", KINDS[notice->kind]);
    write_text(json, "id", notice->id);
    write_text(json, "name", notice->name);
    write_text(json, "detail", notice->detail);
    if (notice->outline.content != AB_CONTENT_UNKNOWN) {
        write_text(json, "composition", ab_composition_name(notice->outline.composition));
        write_text(json, "content", ab_content_name(notice->outline.content));
        ab_json_add_int(json, "first_ms", notice->outline.first_ms);
        ab_json_add_int(json, "last_ms", notice->outline.last_ms);
    }
    if (notice->stream) {
        ab_json_add_int(json, "stream", notice->stream);
    }
    write_text(json, "words", notice->words);
    write_flag(json, "only_speaks", notice->outline.only_speaks);
    write_flag(json, "shifts", notice->outline.shifts);
    write_flag(json, "stopped", notice->stopped);
    write_flag(json, "awaits_senders", notice->awaits_senders);
}

/* NULL unless the member is there, with that type. */
static JsonNode *find_value(JsonObject *object, const char *member, GType type) {
    JsonNode *node = json_object_get_member(object, member);
    return node && json_node_get_value_type(node) == type ? node : NULL;
}

static const char *read_text(JsonObject *object, const char *member) {
    JsonNode *node = find_value(object, member, G_TYPE_STRING);
    return node ? json_node_get_string(node) : NULL;
}

static int read_number(JsonObject *object, const char *member) {
    JsonNode *node = find_value(object, member, G_TYPE_INT64);
    gint64 number = node ? json_node_get_int(node) : 0;
    return CLAMP(number, 0, G_MAXINT);
}

static gboolean read_flag(JsonObject *object, const char *member) {
    JsonNode *node = find_value(object, member, G_TYPE_BOOLEAN);
    return node && json_node_get_boolean(node);
}

/* -1 if it is none that we know. */
static int read_kind(JsonObject *object) {
    int kind = G_N_ELEMENTS(KINDS) - 1;
    while (kind >= 0 && g_strcmp0(read_text(object, "greta"), KINDS[kind]) != 0) {
        kind--;
    }
    return kind;
}

gboolean ab_greta_notice_read(JsonObject *object, AbGretaNotice *notice) {
    int kind = read_kind(object);
    int stream = read_number(object, "stream");
    *notice = (AbGretaNotice){
        .kind = MAX(kind, 0),
        .id = read_text(object, "id"),
        .name = read_text(object, "name"),
        .detail = read_text(object, "detail"),
        .outline = {ab_composition_from_name(read_text(object, "composition")),
                    ab_content_from_name(read_text(object, "content")),
                    read_number(object, "first_ms"), read_number(object, "last_ms"),
                    read_flag(object, "only_speaks"), read_flag(object, "shifts")},
        .stopped = read_flag(object, "stopped"),
        .words = read_text(object, "words"),
        .stream = stream <= AB_GRETA_AUDIO ? stream : 0,
        .awaits_senders = read_flag(object, "awaits_senders"),
    };
    gboolean needs_name = kind == AB_NOTICE_SUBMITTED || kind == AB_NOTICE_OBSERVED;
    return kind >= 0 && (notice->name || !needs_name);
}
