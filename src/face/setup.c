#include "animblend/face/setup.h"

#include <json-glib/json-glib.h>

#include "face/map_internal.h"

enum {
    FLOAT_BITS = 8,
    MOST_CLASHES = 100,
};

int ab_face_map_declared_count(const AbFaceMap *map) {
    int count = 0;
    for (guint i = 0; i < map->parameters->len; i++) {
        count += ab_face_parameter(map, i)->declared;
    }
    return count;
}

/* A binary parameter takes a float too, but does not ask for it. */
static gboolean is_asked_for(const AbFaceMap *map, const AbFaceInput *input) {
    const AbFaceParameter *parameter =
        input->parameter < 0 ? NULL : ab_face_parameter(map, input->parameter);
    return parameter && parameter->declared && (input->is_flag || parameter->bits == 0);
}

int ab_face_map_bit_cost(const AbFaceMap *map) {
    int cost = 1;
    for (guint i = 0; i < map->inputs->len; i++) {
        const AbFaceInput *input = &g_array_index(map->inputs, AbFaceInput, i);
        cost += is_asked_for(map, input) ? (input->is_flag ? 1 : FLOAT_BITS) : 0;
    }
    return cost;
}

static void add_declared(const AbFaceMap *map, const GArray *sources, GArray *parameters) {
    for (guint i = 0; sources && i < sources->len; i++) {
        int parameter = g_array_index(sources, AbFaceSource, i).parameter;
        g_array_append_vals(parameters, &parameter, ab_face_parameter(map, parameter)->declared);
    }
}

/* The declared parameters that set a formula's values, and with `converted` those in turn. */
static void add_declared_behind(const AbFaceMap *map, const AbFormula *formula, gboolean converted,
                                GArray *parameters) {
    const GArray *values = formula ? ab_formula_values(formula, FALSE) : NULL;
    for (guint i = 0; values && i < values->len; i++) {
        int value = g_array_index(values, int, i);
        add_declared(map, map->values[value].sources, parameters);
        if (converted) {
            add_declared_behind(map, map->vocabulary->conversions->pdata[value], FALSE, parameters);
        }
    }
}

typedef struct {
    const AbFaceMap *map;
    GPtrArray *messages;
    GHashTable *pairs; /* already reported */
} Clashes;

/* `sources` set the shape, which leaves nothing for `formula` to do. */
static void find_clashes(Clashes *clashes, const char *shape, const GArray *sources,
                         const AbFormula *formula, gboolean converted) {
    const AbFaceMap *map = clashes->map;
    g_autoptr(GArray) rivals = g_array_new(FALSE, FALSE, sizeof(int));
    add_declared(map, sources, rivals);
    if (rivals->len > 0) {
        add_declared_behind(map, formula, converted, rivals);
    }
    for (guint i = 1; i < rivals->len && clashes->messages->len < MOST_CLASHES; i++) {
        int first = MIN(g_array_index(rivals, int, 0), g_array_index(rivals, int, i));
        int second = MAX(g_array_index(rivals, int, 0), g_array_index(rivals, int, i));
        if (first != second &&
            g_hash_table_add(clashes->pairs,
                             GUINT_TO_POINTER(first * map->parameters->len + second))) {
            g_ptr_array_add(clashes->messages,
                            g_strdup_printf("the face parameters \"%s\" and \"%s\" both drive %s",
                                            ab_face_parameter(map, first)->name,
                                            ab_face_parameter(map, second)->name, shape));
        }
    }
}

GPtrArray *ab_face_map_list_clashes(const AbFaceMap *map) {
    g_autoptr(GHashTable) pairs = g_hash_table_new(NULL, NULL);
    Clashes clashes = {map, g_ptr_array_new_with_free_func(g_free), pairs};
    const AbVocabulary *vocabulary = map->vocabulary;
    for (guint i = 0; i < vocabulary->value_names->len; i++) {
        find_clashes(&clashes, vocabulary->value_names->pdata[i], map->values[i].sources,
                     vocabulary->conversions->pdata[i], FALSE);
    }
    for (guint i = 0; i < map->outputs->len; i++) {
        const AbFaceOutput *output = ab_face_output(map, i);
        if (output->expression) {
            find_clashes(&clashes, output->expression->name, output->sources, output->formula,
                         TRUE);
        }
    }
    return clashes.messages;
}

GPtrArray *ab_face_map_list_missing(const AbFaceMap *map) {
    GPtrArray *missing = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < map->absent->len; i++) {
        g_ptr_array_add(missing, g_strdup(map->absent->pdata[i]));
    }
    for (guint i = 0; i < map->vocabulary->value_names->len; i++) {
        g_autoptr(GArray) parameters = g_array_new(FALSE, FALSE, sizeof(int));
        add_declared(map, map->values[i].sources, parameters);
        if (parameters->len > 0 && !map->values[i].shown) {
            g_ptr_array_add(missing, g_strdup(map->vocabulary->value_names->pdata[i]));
        }
    }
    return missing;
}

static JsonObject *describe_input(const AbFaceMap *map, const AbFaceInput *input) {
    g_autofree char *name =
        g_strconcat(ab_face_parameter(map, input->parameter)->prefix, input->name, NULL);
    g_autofree char *address = g_strconcat(AB_FACE_ADDRESS_PREFIX, name, NULL);
    JsonObject *endpoint = json_object_new();
    json_object_set_string_member(endpoint, "address", address);
    json_object_set_string_member(endpoint, "type", input->is_flag ? "Bool" : "Float");
    JsonObject *entry = json_object_new();
    json_object_set_string_member(entry, "name", name);
    json_object_set_object_member(entry, "input", endpoint);
    return entry;
}

char *ab_face_map_write_avatar_file(const AbFaceMap *map, const char *id, const char *name) {
    JsonArray *parameters = json_array_new();
    for (guint i = 0; i < map->inputs->len; i++) {
        const AbFaceInput *input = &g_array_index(map->inputs, AbFaceInput, i);
        if (is_asked_for(map, input)) {
            json_array_add_object_element(parameters, describe_input(map, input));
        }
    }
    g_autoptr(JsonObject) avatar = json_object_new();
    json_object_set_string_member(avatar, "id", id);
    json_object_set_string_member(avatar, "name", name);
    json_object_set_array_member(avatar, "parameters", parameters);
    g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), avatar);
    return json_to_string(root, TRUE);
}
