#include "mannequin/glb.h"

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

enum {
    GLB_VERSION = 2,
    ALIGNMENT = 4,
    MAX_WIDTH = 16
};

struct Glb {
    JsonObject *root;
    GByteArray *data;
};

JsonArray *glb_list(JsonObject *parent, const char *name) {
    if (!json_object_has_member(parent, name)) {
        json_object_set_array_member(parent, name, json_array_new());
    }
    return json_object_get_array_member(parent, name);
}

JsonObject *glb_append(JsonObject *parent, const char *list) {
    JsonObject *object = json_object_new();
    json_array_add_object_element(glb_list(parent, list), object);
    return object;
}

JsonObject *glb_child(JsonObject *parent, const char *name) {
    if (!json_object_has_member(parent, name)) {
        json_object_set_object_member(parent, name, json_object_new());
    }
    return json_object_get_object_member(parent, name);
}

void glb_set_floats(JsonObject *parent, const char *name, const float *values, int count) {
    for (int i = 0; i < count; i++) {
        json_array_add_double_element(glb_list(parent, name), values[i]);
    }
}

Glb *glb_new(void) {
    Glb *glb = g_new(Glb, 1);
    glb->root = json_object_new();
    glb->data = g_byte_array_new();
    JsonObject *asset = glb_child(glb->root, "asset");
    json_object_set_string_member(asset, "version", "2.0");
    json_object_set_string_member(asset, "generator", "animblend");
    return glb;
}

void glb_free(Glb *glb) {
    json_object_unref(glb->root);
    g_byte_array_unref(glb->data);
    g_free(glb);
}

JsonObject *glb_root(Glb *glb) {
    return glb->root;
}

static int last_index(Glb *glb, const char *list) {
    return (int)json_array_get_length(glb_list(glb->root, list)) - 1;
}

static void pad(GByteArray *bytes, guint8 filler) {
    while (bytes->len % ALIGNMENT != 0) {
        g_byte_array_append(bytes, &filler, 1);
    }
}

/* Stores the bytes and points `user` at them. */
static void add_view(Glb *glb, JsonObject *user, const void *bytes, gsize size, GlbTarget target) {
    JsonObject *view = glb_append(glb->root, "bufferViews");
    json_object_set_int_member(view, "buffer", 0);
    json_object_set_int_member(view, "byteOffset", glb->data->len);
    json_object_set_int_member(view, "byteLength", (gint64)size);
    if (target != GLB_OTHER) {
        json_object_set_int_member(view, "target", target);
    }
    g_byte_array_append(glb->data, bytes, size);
    pad(glb->data, 0);
    json_object_set_int_member(user, "bufferView", last_index(glb, "bufferViews"));
}

static void set_bounds(JsonObject *accessor, const float *values, int width, int count) {
    float low[MAX_WIDTH];
    float high[MAX_WIDTH];
    for (int k = 0; k < width; k++) {
        low[k] = high[k] = values[k];
        for (int i = 1; i < count; i++) {
            low[k] = MIN(low[k], values[i * width + k]);
            high[k] = MAX(high[k], values[i * width + k]);
        }
    }
    glb_set_floats(accessor, "min", low, width);
    glb_set_floats(accessor, "max", high, width);
}

static JsonObject *describe(Glb *glb, GlbFormat format, const void *elements, int count) {
    static const char *const types[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    JsonObject *accessor = glb_append(glb->root, "accessors");
    json_object_set_int_member(accessor, "componentType", format.component);
    json_object_set_string_member(accessor, "type", types[format.width]);
    json_object_set_int_member(accessor, "count", count);
    if (format.normalized) {
        json_object_set_boolean_member(accessor, "normalized", TRUE);
    }
    if (format.bounded) {
        set_bounds(accessor, elements, format.width, count);
    }
    return accessor;
}

int glb_add_accessor(Glb *glb, GlbFormat format, const void *elements, int count) {
    gsize size = format.component == GLB_FLOAT ? 4 : (format.component == GLB_U16 ? 2 : 1);
    add_view(glb, describe(glb, format, elements, count), elements, size * format.width * count,
             format.target);
    return last_index(glb, "accessors");
}

int glb_add_sparse_vectors(Glb *glb, const float *vectors, int count) {
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(guint16));
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(float));
    for (int i = 0; i < count; i++) {
        const float *vector = &vectors[3 * i];
        /* The first is always stored, because glTF has no empty sparse accessor. */
        if (i == 0 || vector[0] != 0 || vector[1] != 0 || vector[2] != 0) {
            guint16 index = i;
            g_array_append_val(indices, index);
            g_array_append_vals(values, vector, 3);
        }
    }
    GlbFormat format = {GLB_FLOAT, 3, .bounded = TRUE};
    JsonObject *sparse = glb_child(describe(glb, format, vectors, count), "sparse");
    json_object_set_int_member(sparse, "count", indices->len);
    JsonObject *where = glb_child(sparse, "indices");
    json_object_set_int_member(where, "componentType", GLB_U16);
    add_view(glb, where, indices->data, indices->len * sizeof(guint16), GLB_OTHER);
    add_view(glb, glb_child(sparse, "values"), values->data, values->len * sizeof(float),
             GLB_OTHER);
    return last_index(glb, "accessors");
}

static void append_u32(GByteArray *file, guint32 value) {
    g_byte_array_append(file, (const guint8 *)&value, sizeof value);
}

static void append_tag(GByteArray *file, const char tag[4]) {
    g_byte_array_append(file, (const guint8 *)tag, 4);
}

static void append_chunk(GByteArray *file, const char tag[4], const GByteArray *contents) {
    append_u32(file, contents->len);
    append_tag(file, tag);
    g_byte_array_append(file, contents->data, contents->len);
}

gboolean glb_save(Glb *glb, const char *path, GError **error) {
    enum {
        FILE_HEADER = 12,
        CHUNK_HEADER = 8
    };
    json_object_set_int_member(glb_append(glb->root, "buffers"), "byteLength", glb->data->len);
    g_autoptr(JsonNode) node = json_node_init_object(json_node_alloc(), glb->root);
    char *text = json_to_string(node, FALSE);
    g_autoptr(GByteArray) json = g_byte_array_new_take((guint8 *)text, strlen(text));
    pad(json, ' ');

    g_autoptr(GByteArray) file = g_byte_array_new();
    append_tag(file, "glTF");
    append_u32(file, GLB_VERSION);
    append_u32(file, FILE_HEADER + 2 * CHUNK_HEADER + json->len + glb->data->len);
    append_chunk(file, "JSON", json);
    append_chunk(file, "BIN", glb->data);
    return g_file_set_contents(path, (const char *)file->data, file->len, error);
}
