#include "unity/tree.h"

#include <string.h>
#include <yaml.h>

#include "animblend/base/error.h"

#define NODES_PER_BLOCK 1024
#define MAX_NODES (1 << 24)

struct AbYamlStore {
    GStringChunk *strings;
    GPtrArray *blocks;
    int node_count;
};

AbYamlStore *ab_yaml_store_new(void) {
    AbYamlStore *store = g_new0(AbYamlStore, 1);
    store->strings = g_string_chunk_new(NODES_PER_BLOCK * sizeof(AbYaml));
    store->blocks = g_ptr_array_new_with_free_func(g_free);
    return store;
}

void ab_yaml_store_free(AbYamlStore *store) {
    g_string_chunk_free(store->strings);
    g_ptr_array_unref(store->blocks);
    g_free(store);
}

static AbYaml *add_node(AbYamlStore *store, const char *key) {
    int place = store->node_count++ % NODES_PER_BLOCK;
    if (place == 0) {
        g_ptr_array_add(store->blocks, g_new0(AbYaml, NODES_PER_BLOCK));
    }
    AbYaml *node = (AbYaml *)store->blocks->pdata[store->blocks->len - 1] + place;
    node->key = key;
    return node;
}

typedef struct {
    AbYamlStore *store;
    yaml_parser_t parser;
    yaml_event_t event;
    const char *problem; /* one that libyaml did not see */
} Reader;

static gboolean refuse(Reader *reader, const char *problem) {
    reader->problem = problem;
    return FALSE;
}

static gboolean next_event(Reader *reader) {
    yaml_event_delete(&reader->event);
    return yaml_parser_parse(&reader->parser, &reader->event);
}

static const char *scalar(const Reader *reader) {
    return (const char *)reader->event.data.scalar.value;
}

static gboolean read_node(Reader *reader, AbYaml *node, int depth);

/* A NULL `node` skips them. */
static gboolean read_items(Reader *reader, AbYaml *node, int depth) {
    static const char *const UNUSED[] = {"m_EditorCurves", "m_EulerEditorCurves",
                                         "m_ClipBindingConstant", NULL};
    gboolean is_map = reader->event.type == YAML_MAPPING_START_EVENT;
    AbYaml **tail = node ? &node->first : NULL;
    while (next_event(reader)) {
        if (reader->event.type == (is_map ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT)) {
            return TRUE;
        }
        if (is_map && reader->event.type != YAML_SCALAR_EVENT) {
            return refuse(reader, "a key that is not plain text");
        }
        if (reader->store->node_count >= MAX_NODES) {
            return refuse(reader, "past the limit of 16 million values");
        }
        const char *key =
            is_map ? g_string_chunk_insert_const(reader->store->strings, scalar(reader)) : "";
        AbYaml *item = tail && !g_strv_contains(UNUSED, key) ? add_node(reader->store, key) : NULL;
        if (item) {
            *tail = item;
            tail = &item->next;
        }
        if ((is_map && !next_event(reader)) || !read_node(reader, item, depth + 1)) {
            return FALSE;
        }
    }
    return FALSE;
}

static gboolean read_node(Reader *reader, AbYaml *node, int depth) {
    switch (reader->event.type) {
    case YAML_SCALAR_EVENT:
        if (node) {
            node->text = g_string_chunk_insert(reader->store->strings, scalar(reader));
        }
        return TRUE;
    case YAML_MAPPING_START_EVENT:
    case YAML_SEQUENCE_START_EVENT:
        return depth < AB_YAML_MAX_DEPTH
                   ? read_items(reader, node, depth)
                   : refuse(reader,
                            "nested deeper than the limit of " G_STRINGIFY(AB_YAML_MAX_DEPTH));
    case YAML_ALIAS_EVENT:
        return refuse(reader, "an alias, which Unity never writes");
    default:
        return refuse(reader, "it ends too early");
    }
}

static gboolean join_pair(const GMatchInfo *match, GString *result, G_GNUC_UNUSED gpointer data) {
    g_autofree char *high = g_match_info_fetch(match, 1);
    g_autofree char *low = g_match_info_fetch(match, 2);
    const gunichar2 pair[] = {(gunichar2)g_ascii_strtoull(high, NULL, 16),
                              (gunichar2)g_ascii_strtoull(low, NULL, 16)};
    g_autofree gunichar *joined = g_utf16_to_ucs4(pair, 2, NULL, NULL, NULL);
    g_string_append_printf(result, "\\U%08X", *joined);
    return FALSE;
}

/* Unity escapes an emoji as two surrogates, which libyaml refuses. NULL if there are none. */
static char *join_surrogates(const char *text, gsize size) {
    if (!g_strstr_len(text, (gssize)size, "\\uD")) {
        return NULL;
    }
    g_autoptr(GRegex) pair =
        g_regex_new("\\\\u(D[89AB][0-9A-F]{2})\\\\u(D[C-F][0-9A-F]{2})", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_eval(pair, text, (gssize)size, 0, 0, join_pair, NULL, NULL);
}

static gboolean read_document(Reader *reader, AbYaml *root) {
    do {
        if (!next_event(reader)) {
            return FALSE;
        }
    } while (reader->event.type == YAML_STREAM_START_EVENT ||
             reader->event.type == YAML_DOCUMENT_START_EVENT);
    return read_node(reader, root, 0);
}

const AbYaml *ab_yaml_parse(AbYamlStore *store, const char *text, gsize size, const char *name,
                            int line, GError **error) {
    g_autofree char *joined = join_surrogates(text, size);
    Reader reader = {.store = store};
    AbYaml *root = add_node(store, "");
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, (const guchar *)(joined ? joined : text),
                                 joined ? strlen(joined) : size);
    if (!read_document(&reader, root)) {
        yaml_mark_t mark = reader.problem ? reader.event.start_mark : reader.parser.problem_mark;
        ab_error_set(error, AB_ERROR_INVALID, "%s:%d: %s%s", name, line + (int)mark.line,
                     reader.problem ? "" : "damaged YAML: ",
                     reader.problem ? reader.problem : reader.parser.problem);
        root = NULL;
    }
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return root;
}

const AbYaml *ab_yaml_get(const AbYaml *map, const char *key) {
    const AbYaml *item = map ? map->first : NULL;
    while (item && strcmp(item->key, key) != 0) {
        item = item->next;
    }
    return item;
}

const char *ab_yaml_text(const AbYaml *map, const char *key) {
    const AbYaml *item = ab_yaml_get(map, key);
    return item && item->text ? item->text : "";
}

float ab_yaml_number(const AbYaml *map, const char *key, float fallback) {
    const char *text = ab_yaml_text(map, key);
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    return end == text || isnan(number)
               ? fallback
               : (float)CLAMP(number, -AB_YAML_MAX_NUMBER, AB_YAML_MAX_NUMBER);
}

gint64 ab_yaml_integer(const AbYaml *map, const char *key, gint64 fallback) {
    const char *text = ab_yaml_text(map, key);
    char *end = NULL;
    gint64 number = g_ascii_strtoll(text, &end, 10);
    return end == text ? fallback : number;
}

const AbYaml *ab_yaml_first(const AbYaml *map, const char *key) {
    const AbYaml *items = ab_yaml_get(map, key);
    return items ? items->first : NULL;
}
