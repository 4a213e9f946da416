/* Connects each parameter to the values and shapes that it stands for. */
#include "face/map_internal.h"

/* A parameter's rank is that of its table, then how many shapes it packs into one number. */
enum {
    RANKS_PER_TABLE = 1000
};

typedef struct {
    AbFaceMap *map;
    int parameter;
    GError **error;
} Connection;

static void add_source(const Connection *connection, GArray **sources, float from, float to) {
    AbFaceParameter *parameter = ab_face_parameter(connection->map, connection->parameter);
    AbFaceSource source = {connection->parameter, from, 1 / (to - from)};
    *sources = *sources ? *sources : g_array_new(FALSE, FALSE, sizeof source);
    g_array_append_val(*sources, source);
    parameter->is_signed |= from < 0 || to < 0;
    parameter->rank++;
}

/* The known parameter runs from 0 to 1 as the connected one runs from `from` to `to`. */
static void add_known(const Connection *connection, const AbKnownParameter *known, float from,
                      float to) {
    for (guint i = 0; i < known->ramps->len; i++) {
        AbRamp ramp = g_array_index(known->ramps, AbRamp, i);
        add_source(connection, &connection->map->values[ramp.value].sources,
                   from + ramp.from * (to - from), from + ramp.to * (to - from));
    }
}

/* A name in a parameter of the user's: a shape of the rig, else a value or a known parameter. */
static gboolean add_named(const char *name, float from, float to, gpointer data) {
    const Connection *connection = data;
    AbFaceMap *map = connection->map;
    if (fabsf(to - from) < 1e-3F) {
        return ab_xml_fail(connection->error, ab_face_parameter(map, connection->parameter)->row,
                           "the ramp to \"%s\" needs \"from\" and \"to\" to differ", name);
    }
    const AbExpression *expression = ab_lookup_shape(map->lookup, name);
    const AbKnownParameter *known = ab_vocabulary_parameter(map->vocabulary, name);
    guint value = 0;
    if (expression) {
        add_source(connection, &ab_face_map_output_for(map, expression)->sources, from, to);
    } else if (known) {
        add_known(connection, known, from, to);
    } else if (g_ptr_array_find_with_equal_func(map->vocabulary->value_names, name, g_str_equal,
                                                &value)) {
        add_source(connection, &map->values[value].sources, from, to);
    } else {
        ab_face_parameter(map, connection->parameter)->is_signed |= from < 0 || to < 0;
        ab_face_map_note_absent(map, name);
    }
    return TRUE;
}

static gboolean connect_parameter(Connection *connection) {
    AbFaceMap *map = connection->map;
    AbFaceParameter *parameter = ab_face_parameter(map, connection->parameter);
    if (ab_parameter_has_ramps(parameter->row)) {
        return ab_parameter_for_each_ramp(parameter->row, add_named, connection);
    }
    const AbKnownParameter *known = ab_vocabulary_parameter(map->vocabulary, parameter->name);
    const AbExpression *own = known ? NULL : ab_lookup_shape(map->lookup, parameter->name);
    if (known) {
        parameter->rank = (known->precedence + 1) * RANKS_PER_TABLE;
        add_known(connection, known, 0, 1);
    } else if (own) {
        add_source(connection, &ab_face_map_output_for(map, own)->sources, 0, 1);
    }
    return TRUE;
}

static int rank_of(const AbFaceMap *map, const AbFaceSource *source) {
    return ab_face_parameter(map, source->parameter)->rank;
}

static int compare_ranks(gconstpointer a, gconstpointer b, gpointer map) {
    return rank_of(map, a) - rank_of(map, b);
}

static void sort_by_rank(AbFaceMap *map, GArray *sources) {
    if (sources) {
        g_array_sort_with_data(sources, compare_ranks, map);
    }
}

gboolean ab_face_map_connect_parameters(AbFaceMap *map, GError **error) {
    for (guint i = 0; i < map->parameters->len; i++) {
        if (!connect_parameter(&(Connection){map, (int)i, error})) {
            return FALSE;
        }
    }
    for (guint i = 0; i < map->vocabulary->value_names->len; i++) {
        sort_by_rank(map, map->values[i].sources);
    }
    for (guint i = 0; i < map->outputs->len; i++) {
        sort_by_rank(map, ab_face_output(map, i)->sources);
    }
    return TRUE;
}

gboolean ab_face_map_sets_value(const AbFaceMap *map, int value) {
    const AbFormula *conversion = map->vocabulary->conversions->pdata[value];
    const GArray *others = conversion ? ab_formula_values(conversion, FALSE) : NULL;
    for (guint i = 0; others && i < others->len; i++) {
        if (map->values[g_array_index(others, int, i)].sources) {
            return TRUE;
        }
    }
    return map->values[value].sources != NULL;
}
