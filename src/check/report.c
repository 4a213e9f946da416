/* A report is kept as JSON, and its text is made from that. */
#include "animblend/check/report.h"

#include <math.h>

#include "animblend/import/json.h"

enum {
    PAGE_WIDTH = 100,
    INDENT = 2,
    NAME_WIDTH = 24
};

struct AbReport {
    JsonObject *json;
    AbReport *whole; /* NULL unless it is a part */
    GPtrArray *parts;
};

static void set_text(JsonObject *object, const char *key, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    json_object_set_string_member(object, key, valid);
}

static AbReport *make_report(const char *key, const char *title, AbReport *whole) {
    AbReport *report = g_new(AbReport, 1);
    *report = (AbReport){json_object_new(), whole,
                         g_ptr_array_new_with_free_func((GDestroyNotify)ab_report_free)};
    set_text(report->json, key, title);
    json_object_set_boolean_member(report->json, "ok", TRUE);
    json_object_set_array_member(report->json, "findings", json_array_new());
    return report;
}

AbReport *ab_report_new(const char *path) {
    return make_report("file", path, NULL);
}

void ab_report_free(AbReport *report) {
    g_ptr_array_unref(report->parts);
    json_object_unref(report->json);
    g_free(report);
}

static JsonArray *list_of(AbReport *report, const char *key) {
    if (!json_object_has_member(report->json, key)) {
        json_object_set_array_member(report->json, key, json_array_new());
    }
    return json_object_get_array_member(report->json, key);
}

AbReport *ab_report_add_part(AbReport *report, const char *key, const char *name) {
    AbReport *part = make_report("name", name, report);
    json_array_add_object_element(list_of(report, key), json_object_ref(part->json));
    g_ptr_array_add(report->parts, part);
    return part;
}

void ab_report_text(AbReport *report, const char *key, const char *text) {
    set_text(report->json, key, text);
}

void ab_report_number(AbReport *report, const char *key, double number) {
    if (number == floor(number) && fabs(number) < G_MAXINT) {
        json_object_set_int_member(report->json, key, (gint64)number);
    } else {
        json_object_set_double_member(report->json, key, number);
    }
}

void ab_report_flag(AbReport *report, const char *key, gboolean flag) {
    json_object_set_boolean_member(report->json, key, flag);
}

void ab_report_item(AbReport *report, const char *key, const char *item) {
    g_autofree char *valid = g_utf8_make_valid(item, -1);
    json_array_add_string_element(list_of(report, key), valid);
}

void ab_report_pair(AbReport *report, const char *key, const char *name, const char *value) {
    if (!json_object_has_member(report->json, key)) {
        json_object_set_object_member(report->json, key, json_object_new());
    }
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    set_text(json_object_get_object_member(report->json, key), valid, value);
}

void ab_report_finding(AbReport *report, AbSeverity severity, const char *advice,
                       const char *format, ...) {
    static const char *const SEVERITIES[] = {"note", "warning", "error"};
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    JsonObject *finding = json_object_new();
    set_text(finding, "severity", SEVERITIES[severity]);
    set_text(finding, "message", message);
    if (advice) {
        set_text(finding, "advice", advice);
    }
    json_array_add_object_element(list_of(report, "findings"), finding);
    for (; report && severity == AB_FINDING_ERROR; report = report->whole) {
        ab_report_flag(report, "ok", FALSE);
    }
}

gboolean ab_report_is_ok(const AbReport *report) {
    return json_object_get_boolean_member(report->json, "ok");
}

JsonObject *ab_report_json(const AbReport *report) {
    return report->json;
}

/* Adds `piece` to the line, or else to a new one. */
static void flow(GString *text, const char *piece, int indent) {
    const char *line = strrchr(text->str, '\n');
    if (strlen(line ? line : text->str) + strlen(piece) >= PAGE_WIDTH) {
        g_string_append_printf(text, "\n%*s", indent - 1, "");
    }
    g_string_append_printf(text, " %s", piece);
}

static char *format_value(JsonNode *value) {
    if (json_node_get_value_type(value) == G_TYPE_BOOLEAN) {
        return g_strdup(ab_json_is_true(value) ? "yes" : "no");
    }
    const char *text = ab_json_text(value, NULL);
    return text ? g_strdup(text) : g_strdup_printf("%.6g", ab_json_number(value, 0));
}

static void format_body(GString *text, JsonNode *report, int indent);

static void format_fact(GString *text, JsonNode *value, int indent) {
    g_autoptr(GList) names = ab_json_names(value);
    for (const GList *name = names; name; name = name->next) {
        g_string_append_printf(text, "\n%*s%-*s %s", indent, "", NAME_WIDTH, (char *)name->data,
                               ab_json_text(ab_json_get(value, name->data), ""));
    }
    for (int i = 0, count = ab_json_length(value); i < count; i++) {
        JsonNode *item = ab_json_at(value, i);
        if (JSON_NODE_HOLDS_OBJECT(item)) {
            g_string_append_printf(text, "\n%*s%s", indent, "",
                                   ab_json_text(ab_json_get(item, "name"), ""));
            format_body(text, item, indent + INDENT);
        } else {
            g_autofree char *piece =
                g_strconcat(ab_json_text(item, ""), i + 1 < count ? "," : "", NULL);
            flow(text, piece, indent);
        }
    }
    if (JSON_NODE_HOLDS_VALUE(value)) {
        g_autofree char *piece = format_value(value);
        g_string_append_printf(text, " %s", piece);
    }
}

/* Facts, and then findings, where the eye ends up. */
static void format_body(GString *text, JsonNode *report, int indent) {
    static const char *const NOT_FACTS[] = {"file", "name", "ok", "findings", NULL};
    g_autoptr(GList) keys = ab_json_names(report);
    for (const GList *key = keys; key; key = key->next) {
        if (!g_strv_contains(NOT_FACTS, key->data)) {
            g_autofree char *label = g_strdelimit(g_strdup(key->data), "_", ' ');
            g_string_append_printf(text, "\n%*s%s:", indent, "", label);
            format_fact(text, ab_json_get(report, key->data), indent + INDENT);
        }
    }
    JsonNode *findings = ab_json_get(report, "findings");
    for (int i = 0; i < ab_json_length(findings); i++) {
        JsonNode *finding = ab_json_at(findings, i);
        g_string_append_printf(text, "\n%*s%s: %s", indent, "",
                               ab_json_text(ab_json_get(finding, "severity"), ""),
                               ab_json_text(ab_json_get(finding, "message"), ""));
        const char *advice = ab_json_text(ab_json_get(finding, "advice"), NULL);
        if (advice) {
            g_string_append_printf(text, "\n%*s-> %s", indent + INDENT, "", advice);
        }
    }
}

char *ab_report_format(const AbReport *report) {
    g_autoptr(JsonNode) node = json_node_init_object(json_node_alloc(), report->json);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s: %s", ab_json_text(ab_json_get(node, "file"), ""),
                    ab_report_is_ok(report) ? "ok" : "failed");
    format_body(text, node, INDENT);
    return g_string_free(g_string_append_c(text, '\n'), FALSE);
}
