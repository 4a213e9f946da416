/* Which parameters a map takes, and by which messages. */
#include <string.h>

#include "animblend/base/limits.h"
#include "animblend/base/names.h"
#include "face/map_internal.h"

#define DEFAULT_SMOOTHING 0.7

enum {
    MOST_BITS = 7,
    SIGN = 1 << MOST_BITS, /* in a set of bits */
    MOST_DECLARED = 2 * AB_MAX_SHAPES,
};

typedef struct {
    AbFaceMap *map;
    float smoothing;
    AbNameIndex *indices; /* of the parameters */
    GHashTable *bit_sets; /* index to the bits that were declared one by one */
} Reader;

static int add_parameter(Reader *reader, const char *path, const char *name, const xmlNode *row) {
    AbFaceParameter parameter = {
        .prefix = g_strndup(path, strlen(path) - strlen(name)),
        .name = g_strdup(name),
        .row = row,
        .declared = row != NULL,
        .bits = (int)ab_xml_number(row, "bits", 0),
        .smoothing = (float)ab_xml_number(row, "smoothing", reader->smoothing),
    };
    g_array_append_val(reader->map->parameters, parameter);
    ab_name_index_set(reader->indices, name, (int)reader->map->parameters->len - 1);
    return (int)reader->map->parameters->len - 1;
}

static int index_of(const Reader *reader, const char *name) {
    return ab_name_index_find(reader->indices, name);
}

/* What is left of a path without its prefix, if that is a known parameter; else NULL. */
static const char *known_name(const char *path) {
    const char *name = NULL;
    return ab_parameter_match(ab_vocabulary()->parameter_indices, path, &name) >= 0 ? name : NULL;
}

static gboolean fail_twice(const xmlNode *row, GError **error) {
    return ab_xml_fail(error, row, "the parameter \"%s\" is declared twice",
                       ab_xml_text(row, "name", ""));
}

/* One bit of a known parameter, as VRChat avatars list them: "JawX4" or "JawXNegative". */
static gboolean declare_bit(Reader *reader, const xmlNode *row, const char *stem, guint bit,
                            GError **error) {
    const char *name = known_name(stem);
    int index = index_of(reader, name);
    guint set = GPOINTER_TO_UINT(g_hash_table_lookup(reader->bit_sets, GINT_TO_POINTER(index)));
    if (index >= 0 && (set == 0 || (set & bit))) {
        return fail_twice(row, error);
    }
    index = index >= 0 ? index : add_parameter(reader, stem, name, row);
    g_hash_table_insert(reader->bit_sets, GINT_TO_POINTER(index), GUINT_TO_POINTER(set | bit));
    return TRUE;
}

/* The path without a bit's suffix, if what remains is known; else NULL. */
static char *split_bit(const char *path, guint *bit) {
    for (*bit = 1; *bit <= SIGN; *bit *= 2) {
        g_autofree char *suffix =
            *bit == SIGN ? g_strdup(AB_SIGN_SUFFIX) : g_strdup_printf("%u", *bit);
        if (g_str_has_suffix(path, suffix)) {
            g_autofree char *stem = g_strndup(path, strlen(path) - strlen(suffix));
            if (known_name(stem)) {
                return g_steal_pointer(&stem);
            }
        }
    }
    return NULL;
}

static gboolean declare(Reader *reader, const xmlNode *row, GError **error) {
    const char *path = ab_xml_text(row, "name", "");
    path += g_str_has_prefix(path, AB_FACE_ADDRESS_PREFIX) ? strlen(AB_FACE_ADDRESS_PREFIX) : 0;
    gboolean is_users = ab_parameter_has_ramps(row);
    const char *known = is_users ? NULL : known_name(path);
    if (!is_users && !known && !ab_lookup_shape(reader->map->lookup, path)) {
        guint bit = 0;
        g_autofree char *stem = split_bit(path, &bit);
        if (stem) {
            return declare_bit(reader, row, stem, bit, error);
        }
        const GPtrArray *names = reader->map->vocabulary->parameter_names;
        ab_error_set_unknown(error, "face parameter", path, (const char *const *)names->pdata,
                             (int)names->len);
        ab_xml_locate_error(error, row);
        return FALSE;
    }
    const char *name = known ? known : path;
    if (index_of(reader, name) >= 0) {
        return fail_twice(row, error);
    }
    add_parameter(reader, path, name, row);
    return TRUE;
}

/* The app counts the bits, so a gap would corrupt the value. */
static gboolean count_bits(Reader *reader, GError **error) {
    for (guint i = 0; i < reader->map->parameters->len; i++) {
        AbFaceParameter *parameter = ab_face_parameter(reader->map, i);
        guint set = GPOINTER_TO_UINT(g_hash_table_lookup(reader->bit_sets, GUINT_TO_POINTER(i)));
        guint magnitude = set & (SIGN - 1);
        if (set && (magnitude == 0 || (magnitude & (magnitude + 1)))) {
            return ab_xml_fail(error, parameter->row,
                               "there is a gap in the bits of \"%s\": \"%s%u\" is not declared",
                               parameter->name, parameter->name, ~magnitude & (magnitude + 1));
        }
        parameter->bits = set ? (int)g_bit_storage(magnitude) : parameter->bits;
    }
    return TRUE;
}

static void add_undeclared(Reader *reader, const char *name) {
    if (index_of(reader, name) < 0) {
        add_parameter(reader, name, name, NULL);
    }
}

static void add_all_undeclared(Reader *reader) {
    const AbFaceMap *map = reader->map;
    for (guint i = 0; i < map->vocabulary->parameter_names->len; i++) {
        add_undeclared(reader, map->vocabulary->parameter_names->pdata[i]);
    }
    for (int i = 0; i < map->rig->expression_count; i++) {
        add_undeclared(reader, map->rig->expressions[i].name);
    }
    for (int i = 0; i < map->rig->shape_count; i++) {
        add_undeclared(reader, map->rig->shapes[i].name);
    }
}

gboolean ab_face_map_read_parameters(AbFaceMap *map, const xmlNode *element, GError **error) {
    g_autoptr(AbNameIndex) indices = ab_name_index_new();
    g_autoptr(GHashTable) bit_sets = g_hash_table_new(NULL, NULL);
    Reader reader = {map, (float)ab_xml_number(element, "smoothing", DEFAULT_SMOOTHING), indices,
                     bit_sets};
    AB_XML_FOR_EACH (row, element) {
        if (map->parameters->len == MOST_DECLARED) {
            return ab_xml_fail(error, row, "past the limit of %d face parameters", MOST_DECLARED);
        }
        if (ab_xml_is(row, "parameter") && !declare(&reader, row, error)) {
            return FALSE;
        }
    }
    if (ab_xml_flag(element, "undeclared", map->parameters->len == 0)) {
        add_all_undeclared(&reader);
    }
    return count_bits(&reader, error);
}

/* Takes the name. Gives AB_NO_INPUT if it is in use. */
static int add_input(AbFaceMap *map, char *name, gboolean is_flag, int parameter) {
    if (ab_name_index_find(map->input_indices, name) >= 0) {
        g_free(name);
        return AB_NO_INPUT;
    }
    AbFaceInput input = {name, is_flag, parameter};
    g_array_append_val(map->inputs, input);
    ab_name_index_set(map->input_indices, name, (int)map->inputs->len - 1);
    return (int)map->inputs->len - 1;
}

/* The booleans that say what an eyelid's bits stand for may serve several parameters. */
static int add_toggle(AbFaceMap *map, int index, const char *attribute) {
    const AbFaceParameter *parameter = ab_face_parameter(map, index);
    const AbKnownParameter *known = ab_vocabulary_parameter(map->vocabulary, parameter->name);
    const char *name = known && parameter->bits ? ab_xml_text(known->row, attribute, NULL) : NULL;
    if (!name) {
        return AB_NO_INPUT;
    }
    add_input(map, g_strdup(name), TRUE, index);
    return ab_name_index_find(map->input_indices, name);
}

/* Gives FALSE if one of the names is in use. */
static gboolean add_inputs_of(AbFaceMap *map, int index) {
    AbFaceParameter *parameter = ab_face_parameter(map, index);
    parameter->number = add_input(map, g_strdup(parameter->name), FALSE, index);
    parameter->first_bit = (int)map->inputs->len;
    for (int bit = 0; bit < parameter->bits; bit++) {
        add_input(map, g_strdup_printf("%s%d", parameter->name, 1 << bit), TRUE, index);
    }
    gboolean has_all_bits = (int)map->inputs->len == parameter->first_bit + parameter->bits;
    parameter->widen = add_toggle(map, index, "widen");
    parameter->squeeze = add_toggle(map, index, "squeeze");
    parameter->negative =
        parameter->bits && parameter->is_signed && parameter->squeeze == AB_NO_INPUT
            ? add_input(map, g_strconcat(parameter->name, AB_SIGN_SUFFIX, NULL), TRUE, index)
            : AB_NO_INPUT;
    return has_all_bits && parameter->number != AB_NO_INPUT;
}

gboolean ab_face_map_add_inputs(AbFaceMap *map, GError **error) {
    add_input(map, g_strdup("FaceTracking"), TRUE, -1);
    add_input(map, g_strdup("EyeTrackingActive"), TRUE, -1);
    add_input(map, g_strdup("ExpressionTrackingActive"), TRUE, -1);
    ab_name_index_set(map->input_indices, "LipTrackingActive", AB_SWITCH_EXPRESSION);
    for (guint i = 0; i < map->parameters->len; i++) {
        const AbFaceParameter *parameter = ab_face_parameter(map, i);
        if (!add_inputs_of(map, (int)i) && parameter->declared) {
            return ab_xml_fail(error, parameter->row,
                               "the name of \"%s\", or of one of its bits, is already in use",
                               parameter->name);
        }
    }
    return TRUE;
}

/* The app also sends the head's pose and VRChat's own gaze, which are not used. */
gboolean ab_face_address_is_known(const char *address) {
    guint bit = 0;
    if (!g_str_has_prefix(address, AB_FACE_ADDRESS_PREFIX) || strstr(address, "v2/Head/") ||
        known_name(address)) {
        return TRUE;
    }
    g_autofree char *stem = split_bit(address, &bit);
    return stem != NULL;
}

const char *ab_face_map_nearest_name(const AbFaceMap *map, const char *address) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < map->inputs->len; i++) {
        g_ptr_array_add(names, g_array_index(map->inputs, AbFaceInput, i).name);
    }
    return ab_name_nearest(address + strlen(AB_FACE_ADDRESS_PREFIX),
                           (const char *const *)names->pdata, (int)names->len);
}
