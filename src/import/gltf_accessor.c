/* Typed arrays in a glTF file's buffers. */
#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "import/gltf.h"

/* A run of elements in a buffer view. */
typedef struct {
    gint64 type;
    int width;
    gint64 count;
    gboolean normalized;
    const guint8 *data; /* NULL if the view is compressed */
    gint64 stride;
} Elements;

static int component_bytes(gint64 type) {
    switch (type) {
    case AB_GLTF_BYTE:
    case AB_GLTF_UNSIGNED_BYTE:
        return 1;
    case AB_GLTF_SHORT:
    case AB_GLTF_UNSIGNED_SHORT:
        return 2;
    case AB_GLTF_UNSIGNED_INT:
    case AB_GLTF_FLOAT:
        return 4;
    default:
        return 0;
    }
}

static int width_of(JsonNode *accessor) {
    static const struct {
        const char *name;
        int width;
    } TYPES[] = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4},
                 {"MAT2", 4},   {"MAT3", 9}, {"MAT4", 16}};
    const char *name = ab_json_text(ab_json_get(accessor, "type"), "");
    for (guint i = 0; i < G_N_ELEMENTS(TYPES); i++) {
        if (strcmp(name, TYPES[i].name) == 0) {
            return TYPES[i].width;
        }
    }
    return 0;
}

static Elements describe(JsonNode *accessor) {
    return (Elements){.type = ab_json_size(ab_json_get(accessor, "componentType"), -1),
                      .width = width_of(accessor),
                      .count = ab_json_size(ab_json_get(accessor, "count"), -1),
                      .normalized = ab_json_is_true(ab_json_get(accessor, "normalized"))};
}

/* Finds the elements where `place`, with its bufferView and byteOffset, says that they are. */
static gboolean locate(const AbGltfFile *file, JsonNode *place, Elements *elements,
                       GError **error) {
    enum {
        MOST_STRIDE = 252
    };
    JsonNode *view = ab_gltf_item(file, "bufferViews", ab_json_get(place, "bufferView"), error);
    if (!view) {
        return FALSE;
    }
    int size = component_bytes(elements->type) * elements->width;
    gint64 offset = ab_json_size(ab_json_get(place, "byteOffset"), 0);
    gint64 stride = ab_json_size(ab_json_get(view, "byteStride"), 0);
    elements->stride = stride == 0 ? size : stride;
    if (size == 0 || elements->stride < size || elements->stride > MOST_STRIDE) {
        return ab_fail(error, AB_ERROR_INVALID, "its type, componentType or byteStride is wrong");
    }
    if (offset < 0 || elements->count < 0 ||
        offset + (elements->count - 1) * elements->stride + size >
            ab_json_size(ab_json_get(view, "byteLength"), 0)) {
        return ab_fail(error, AB_ERROR_INVALID, "its offset or count is out of its view's range");
    }
    GBytes *buffer = g_ptr_array_index(file->buffers, ab_json_size(ab_json_get(view, "buffer"), 0));
    const guint8 *start = buffer ? g_bytes_get_data(buffer, NULL) : NULL;
    offset += ab_json_size(ab_json_get(view, "byteOffset"), 0);
    elements->data = start ? start + offset : NULL;
    return TRUE;
}

static gboolean check_readable(const Elements *elements, GError **error) {
    return elements->data ||
           ab_fail(error, AB_ERROR_UNSUPPORTED,
                   "its animation data is compressed (meshopt); export it without compression, or "
                   "unpack it with \"gltf-transform copy IN.glb OUT.glb\"");
}

static double component_at(const Elements *elements, gint64 element, int component) {
    int size = component_bytes(elements->type);
    union {
        guint32 bits;
        float real;
    } word = {0};
    memcpy(&word.bits, elements->data + element * elements->stride + component * size, size);
    word.bits = GUINT32_FROM_LE(word.bits);
    if (elements->type == AB_GLTF_FLOAT) {
        return word.real;
    }
    double range = ldexp(1, 8 * size);
    gboolean is_signed = elements->type == AB_GLTF_BYTE || elements->type == AB_GLTF_SHORT;
    double value = is_signed && word.bits >= range / 2 ? word.bits - range : word.bits;
    return elements->normalized ? MAX(value / ((is_signed ? range / 2 : range) - 1), -1) : value;
}

static void copy_element(const Elements *elements, gint64 element, float *to) {
    for (int i = 0; i < elements->width; i++) {
        to[i] = (float)component_at(elements, element, i);
    }
}

/* An accessor's elements, and those that replace some of them if it is sparse. */
typedef struct {
    Elements whole;
    Elements indices;
    Elements values;
} Accessor;

static gboolean locate_sparse(const AbGltfFile *file, JsonNode *sparse, Accessor *accessor,
                              GError **error) {
    JsonNode *place = ab_json_get(sparse, "indices");
    accessor->values = accessor->whole;
    accessor->values.count = ab_json_size(ab_json_get(sparse, "count"), sparse ? -1 : 0);
    accessor->indices = (Elements){.type = ab_json_size(ab_json_get(place, "componentType"), -1),
                                   .width = 1,
                                   .count = accessor->values.count};
    return accessor->values.count == 0 ||
           (locate(file, place, &accessor->indices, error) &&
            locate(file, ab_json_get(sparse, "values"), &accessor->values, error));
}

static gboolean locate_accessor(const AbGltfFile *file, JsonNode *json, Accessor *accessor,
                                GError **error) {
    *accessor = (Accessor){.whole = describe(json)};
    return (!ab_json_get(json, "bufferView") || locate(file, json, &accessor->whole, error)) &&
           locate_sparse(file, ab_json_get(json, "sparse"), accessor, error);
}

gboolean ab_gltf_check_accessors(const AbGltfFile *file, GError **error) {
    JsonNode *accessors = ab_json_get(file->root, "accessors");
    for (int i = 0; i < ab_json_length(accessors); i++) {
        Accessor accessor;
        if (!locate_accessor(file, ab_json_at(accessors, i), &accessor, error)) {
            g_prefix_error(error, "accessor %d: ", i);
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean apply_sparse(const Accessor *accessor, float *floats, GError **error) {
    if (!check_readable(&accessor->indices, error) || !check_readable(&accessor->values, error)) {
        return FALSE;
    }
    for (gint64 i = 0; i < accessor->values.count; i++) {
        double index = component_at(&accessor->indices, i, 0);
        if (!(index >= 0 && index < (double)accessor->whole.count)) {
            return ab_fail(error, AB_ERROR_INVALID, "sparse index %.0f is out of range", index);
        }
        copy_element(&accessor->values, i, floats + (gsize)index * accessor->whole.width);
    }
    return TRUE;
}

float *ab_gltf_read_accessor(const AbGltfFile *file, JsonNode *reference, int width, gsize *count,
                             GError **error) {
    JsonNode *json = ab_gltf_item(file, "accessors", reference, error);
    Accessor accessor;
    if (!json || !locate_accessor(file, json, &accessor, error)) {
        return NULL;
    }
    Elements elements = accessor.whole;
    if (elements.width != width || elements.count < 1) {
        ab_error_set(error, AB_ERROR_INVALID, "expected an accessor with elements of %d numbers",
                     width);
        return NULL;
    }
    *count = (gsize)elements.count * width;
    if (*count > AB_MAX_ASSET_BYTES / sizeof(float)) {
        ab_error_set(error, AB_ERROR_LIMIT, "an accessor is larger than the limit of %zu MiB",
                     AB_MAX_ASSET_BYTES / AB_MIB);
        return NULL;
    }
    if (ab_json_get(json, "bufferView") && !check_readable(&elements, error)) {
        return NULL;
    }
    g_autofree float *floats = g_new0(float, *count);
    for (gint64 i = 0; elements.data && i < elements.count; i++) {
        copy_element(&elements, i, floats + i * width);
    }
    if (accessor.values.count > 0 && !apply_sparse(&accessor, floats, error)) {
        return NULL;
    }
    return g_steal_pointer(&floats);
}
