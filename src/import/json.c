#include "animblend/import/json.h"

#include <math.h>

#include "animblend/base/error.h"

enum {
    MOST_DEPTH = 128,      /* json-glib recurses without a limit */
    MOST_VALUES = 8000000, /* and takes over 100 bytes for each */
};

static gboolean check_bounds(const char *text, gsize size, GError **error) {
    int depth = 0;
    int values = 0;
    char quote = 0;
    for (gsize i = 0; i < size; i++) {
        char c = text[i];
        if (quote) {
            i += c == '\\';
            quote = c == quote ? 0 : quote;
            continue;
        }
        /* json-glib would take these as quotes and comments, which could hide brackets from us,
         * and leaks if there is more than one value. */
        gboolean is_outside =
            depth == 0 && !g_ascii_isspace(c) && ((c != '{' && c != '[') || values > 0);
        if (is_outside || c == '\'' || c == '/' || c == '#') {
            return ab_fail(error, AB_ERROR_INVALID, "bad JSON: byte %zu is out of place", i);
        }
        quote = c == '"' ? c : 0;
        depth += (c == '[' || c == '{') - (c == ']' || c == '}');
        values += c == ',' || c == '[' || c == '{';
        if (depth > MOST_DEPTH || values > MOST_VALUES) {
            return ab_fail(error, AB_ERROR_LIMIT,
                           "its JSON is past the limit of %d levels or %d values", MOST_DEPTH,
                           MOST_VALUES);
        }
    }
    if (depth > 0 || quote || values == 0) {
        return ab_fail(error, AB_ERROR_INVALID, "truncated: its JSON stops before the end");
    }
    return TRUE;
}

JsonNode *ab_json_parse(const char *text, gsize size, GError **error) {
    while (size > 0 && text[size - 1] == '\0') {
        size--;
    }
    if (!check_bounds(text, size, error)) {
        return NULL;
    }
    g_autoptr(JsonParser) parser = json_parser_new();
    g_autoptr(GError) cause = NULL;
    if (!json_parser_load_from_data(parser, text, (gssize)size, &cause)) {
        const char *place = "<data>:";
        gboolean is_placed = g_str_has_prefix(cause->message, place);
        ab_error_set(error, AB_ERROR_INVALID, "bad JSON%s%s", is_placed ? " at line " : ": ",
                     cause->message + (is_placed ? strlen(place) : 0));
        return NULL;
    }
    return json_node_ref(json_parser_get_root(parser));
}

JsonNode *ab_json_follow(JsonNode *node, const char *const *names) {
    for (; node && *names; names++) {
        node = JSON_NODE_HOLDS_OBJECT(node)
                   ? json_object_get_member(json_node_get_object(node), *names)
                   : NULL;
    }
    return node && !JSON_NODE_HOLDS_NULL(node) ? node : NULL;
}

int ab_json_length(JsonNode *array) {
    return array && JSON_NODE_HOLDS_ARRAY(array)
               ? (int)json_array_get_length(json_node_get_array(array))
               : 0;
}

JsonNode *ab_json_at(JsonNode *array, int index) {
    return index >= 0 && index < ab_json_length(array)
               ? json_array_get_element(json_node_get_array(array), index)
               : NULL;
}

GList *ab_json_names(JsonNode *object) {
    return object && JSON_NODE_HOLDS_OBJECT(object)
               ? json_object_get_members(json_node_get_object(object))
               : NULL;
}

static gboolean holds(JsonNode *node, GType type) {
    return node && json_node_get_value_type(node) == type;
}

const char *ab_json_text(JsonNode *node, const char *fallback) {
    return holds(node, G_TYPE_STRING) ? json_node_get_string(node) : fallback;
}

double ab_json_number(JsonNode *node, double fallback) {
    if (holds(node, G_TYPE_DOUBLE) || holds(node, G_TYPE_INT64)) {
        return json_node_get_double(node);
    }
    return node ? NAN : fallback;
}

gint64 ab_json_size(JsonNode *node, gint64 fallback) {
    double number = ab_json_number(node, (double)fallback);
    return number >= 0 && number <= G_MAXUINT32 && number == floor(number) ? (gint64)number : -1;
}

gboolean ab_json_is_true(JsonNode *node) {
    return holds(node, G_TYPE_BOOLEAN) && json_node_get_boolean(node);
}

gboolean ab_json_floats(JsonNode *array, int count, float *values) {
    if (!array) {
        return TRUE;
    }
    if (ab_json_length(array) != count) {
        return FALSE;
    }
    for (int i = 0; i < count; i++) {
        values[i] = (float)ab_json_number(ab_json_at(array, i), 0);
        if (isnan(values[i])) {
            return FALSE;
        }
    }
    return TRUE;
}
