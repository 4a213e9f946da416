#include "animblend/base/error.h"
#include "animblend/face/setup.h"
#include "face/map_internal.h"

static void clear_input(gpointer input) {
    g_free(((AbFaceInput *)input)->name);
}

static void clear_parameter(gpointer data) {
    AbFaceParameter *parameter = data;
    g_free(parameter->prefix);
    g_free(parameter->name);
}

static void clear_output(gpointer data) {
    AbFaceOutput *output = data;
    g_clear_pointer(&output->sources, g_array_unref);
    ab_formula_free(output->formula);
}

static GArray *array_new(gsize size, GDestroyNotify clear) {
    GArray *array = g_array_new(FALSE, FALSE, size);
    g_array_set_clear_func(array, clear);
    return array;
}

void ab_face_map_note_absent(AbFaceMap *map, const char *name) {
    if (!g_ptr_array_find_with_equal_func(map->absent, name, g_str_equal, NULL)) {
        g_ptr_array_add(map->absent, g_strdup(name));
    }
}

static void warn(GPtrArray *warnings, const xmlNode *element, const char *before,
                 const char *after) {
    g_autoptr(GError) error = NULL;
    ab_xml_set_error(&error, element, "%s%s", before, after);
    g_ptr_array_add(warnings, g_strdup(error->message));
}

static void add_warnings(const AbFaceMap *map, const xmlNode *element, GPtrArray *warnings) {
    g_autoptr(GPtrArray) missing = ab_face_map_list_missing(map);
    if (missing->len > 0) {
        g_ptr_array_add(missing, NULL);
        g_autofree char *names = g_strjoinv(", ", (char **)missing->pdata);
        warn(warnings, element, "face tracking cannot show what the avatar lacks: ", names);
    } else if (map->outputs->len == 0) {
        warn(warnings, element, "face tracking has nothing to move: ",
             "the avatar has no blendshapes, eye bones or jaw");
    }
}

AbFaceMap *ab_face_map_new(const AbRig *rig, const xmlNode *element, GPtrArray *warnings,
                           GError **error) {
    g_autoptr(AbFaceMap) map = g_new(AbFaceMap, 1);
    *map = (AbFaceMap){
        .rig = ab_rig_ref(rig),
        .lookup = ab_lookup_new(rig),
        .vocabulary = ab_vocabulary(),
        .inputs = array_new(sizeof(AbFaceInput), clear_input),
        .parameters = array_new(sizeof(AbFaceParameter), clear_parameter),
        .outputs = array_new(sizeof(AbFaceOutput), clear_output),
        .input_indices = ab_name_index_new(),
        .output_indices = g_hash_table_new(NULL, NULL),
        .values = g_new0(AbFaceValue, ab_vocabulary()->value_names->len),
        .absent = g_ptr_array_new_with_free_func(g_free),
        .channels = ab_channels_new(rig),
        .timeout_us = llround(ab_xml_number(element, "timeout", -1) * G_USEC_PER_SEC),
    };
    if (!ab_face_map_read_parameters(map, element, error) ||
        !ab_face_map_connect_parameters(map, error) || !ab_face_map_add_inputs(map, error) ||
        !ab_face_map_bind_outputs(map, element, error)) {
        return NULL;
    }
    if (element && warnings) {
        add_warnings(map, element, warnings);
    }
    return g_steal_pointer(&map);
}

void ab_face_map_free(AbFaceMap *map) {
    if (!map) {
        return;
    }
    for (guint i = 0; i < map->vocabulary->value_names->len; i++) {
        g_clear_pointer(&map->values[i].sources, g_array_unref);
    }
    g_free(map->values);
    ab_name_index_free(map->input_indices);
    g_hash_table_unref(map->output_indices);
    g_array_unref(map->inputs);
    g_array_unref(map->parameters);
    g_array_unref(map->outputs);
    g_ptr_array_unref(map->absent);
    ab_channels_free(map->channels);
    ab_lookup_free(map->lookup);
    ab_rig_unref(map->rig);
    g_free(map);
}

const AbChannels *ab_face_map_channels(const AbFaceMap *map) {
    return map->channels;
}

gint64 ab_face_map_timeout_us(const AbFaceMap *map) {
    return map->timeout_us;
}
