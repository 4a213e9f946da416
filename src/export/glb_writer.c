#include "animblend/export/glb_writer.h"

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

enum {
    GLB_VERSION = 2,
    ALIGNMENT = 4,
    MOST_WIDTH = 16
};

JsonArray *ab_glb_list(JsonObject *parent, const char *list) {
    JsonNode *member = json_object_get_member(parent, list);
    if (!member || !JSON_NODE_HOLDS_ARRAY(member)) {
        json_object_set_array_member(parent, list, json_array_new());
    }
    return json_object_get_array_member(parent, list);
}

JsonObject *ab_glb_child(JsonObject *parent, const char *member) {
    if (!json_object_has_member(parent, member)) {
        json_object_set_object_member(parent, member, json_object_new());
    }
    return json_object_get_object_member(parent, member);
}

JsonObject *ab_glb_append(JsonObject *parent, const char *list, int *index) {
    JsonArray *array = ab_glb_list(parent, list);
    if (index) {
        *index = (int)json_array_get_length(array);
    }
    JsonObject *object = json_object_new();
    json_array_add_object_element(array, object);
    return object;
}

void ab_glb_append_index(JsonObject *parent, const char *list, int index) {
    json_array_add_int_element(ab_glb_list(parent, list), index);
}

void ab_glb_set_floats(JsonObject *object, const char *member, const void *floats, int count) {
    JsonArray *array = json_array_new();
    for (int i = 0; i < count; i++) {
        json_array_add_double_element(array, ((const float *)floats)[i]);
    }
    json_object_set_array_member(object, member, array);
}

void ab_glb_add_channel(JsonObject *animation, int node, const char *path, int times, int values) {
    int index = 0;
    JsonObject *sampler = ab_glb_append(animation, "samplers", &index);
    json_object_set_int_member(sampler, "input", times);
    json_object_set_int_member(sampler, "output", values);
    JsonObject *channel = ab_glb_append(animation, "channels", NULL);
    json_object_set_int_member(channel, "sampler", index);
    json_object_set_int_member(ab_glb_child(channel, "target"), "node", node);
    json_object_set_string_member(ab_glb_child(channel, "target"), "path", path);
}

AbGlb *ab_glb_new(JsonObject *root) {
    AbGlb *glb = g_new(AbGlb, 1);
    *glb = (AbGlb){root ? json_object_ref(root) : json_object_new(), g_byte_array_new()};
    if (!root) {
        json_object_set_string_member(ab_glb_child(glb->root, "asset"), "version", "2.0");
        json_object_set_string_member(ab_glb_child(glb->root, "asset"), "generator", "animblend");
        ab_glb_append(glb->root, "buffers", NULL);
    }
    return glb;
}

void ab_glb_free(AbGlb *glb) {
    json_object_unref(glb->root);
    g_byte_array_unref(glb->binary);
    g_free(glb);
}

static void pad(GByteArray *bytes, guint8 filler) {
    while (bytes->len % ALIGNMENT != 0) {
        g_byte_array_append(bytes, &filler, 1);
    }
}

gsize ab_glb_add_bytes(AbGlb *glb, const void *data, gsize size) {
    gsize offset = glb->binary->len;
    g_byte_array_append(glb->binary, data, size);
    pad(glb->binary, 0);
    return offset;
}

void ab_glb_add_view(AbGlb *glb, JsonObject *user, const void *data, gsize size,
                     AbGlbTarget target) {
    int index = 0;
    JsonObject *view = ab_glb_append(glb->root, "bufferViews", &index);
    json_object_set_int_member(view, "buffer", 0);
    json_object_set_int_member(view, "byteOffset", (gint64)ab_glb_add_bytes(glb, data, size));
    json_object_set_int_member(view, "byteLength", (gint64)size);
    if (target != AB_GLB_OTHER) {
        json_object_set_int_member(view, "target", target);
    }
    json_object_set_int_member(user, "bufferView", index);
}

static void set_bounds(JsonObject *accessor, const float *values, int width, guint count) {
    float low[MOST_WIDTH];
    float high[MOST_WIDTH];
    for (int k = 0; k < width; k++) {
        low[k] = high[k] = values[k];
        for (gsize i = 1; i < count; i++) {
            low[k] = MIN(low[k], values[i * width + k]);
            high[k] = MAX(high[k], values[i * width + k]);
        }
    }
    ab_glb_set_floats(accessor, "min", low, width);
    ab_glb_set_floats(accessor, "max", high, width);
}

static JsonObject *describe(AbGlb *glb, AbGlbFormat format, const void *elements, guint count,
                            int *index) {
    static const char *const TYPES[] = {
        [1] = "SCALAR", "VEC2", "VEC3", "VEC4", [MOST_WIDTH] = "MAT4"};
    g_assert(count > 0 && format.width <= MOST_WIDTH && TYPES[format.width]);
    JsonObject *accessor = ab_glb_append(glb->root, "accessors", index);
    json_object_set_int_member(accessor, "componentType", format.component);
    json_object_set_string_member(accessor, "type", TYPES[format.width]);
    json_object_set_int_member(accessor, "count", count);
    if (format.normalized) {
        json_object_set_boolean_member(accessor, "normalized", TRUE);
    }
    if (format.bounded) {
        set_bounds(accessor, elements, format.width, count);
    }
    return accessor;
}

gsize ab_glb_element_size(AbGlbFormat format) {
    gsize size = format.component == AB_GLTF_UNSIGNED_BYTE
                     ? 1
                     : (format.component == AB_GLTF_UNSIGNED_SHORT ? 2 : 4);
    return size * format.width;
}

int ab_glb_add_accessor(AbGlb *glb, AbGlbFormat format, const void *elements, guint count) {
    int index = 0;
    ab_glb_add_view(glb, describe(glb, format, elements, count, &index), elements,
                    ab_glb_element_size(format) * count, format.target);
    return index;
}

int ab_glb_add_sparse_vectors(AbGlb *glb, const AbVec3 *vectors, guint count) {
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(AbVec3));
    for (guint32 i = 0; i < count; i++) {
        /* glTF has no empty sparse accessor, so the last is stored if no other is. */
        gboolean is_needed = i + 1 == count && indices->len == 0;
        if (is_needed || vectors[i].x != 0 || vectors[i].y != 0 || vectors[i].z != 0) {
            g_array_append_val(indices, i);
            g_array_append_val(values, vectors[i]);
        }
    }
    int index = 0;
    AbGlbFormat format = {AB_GLTF_FLOAT, 3, .bounded = TRUE};
    JsonObject *sparse = ab_glb_child(describe(glb, format, vectors, count, &index), "sparse");
    json_object_set_int_member(sparse, "count", indices->len);
    JsonObject *where = ab_glb_child(sparse, "indices");
    json_object_set_int_member(where, "componentType", AB_GLTF_UNSIGNED_INT);
    ab_glb_add_view(glb, where, indices->data, indices->len * sizeof(guint32), AB_GLB_OTHER);
    ab_glb_add_view(glb, ab_glb_child(sparse, "values"), values->data, values->len * sizeof(AbVec3),
                    AB_GLB_OTHER);
    return index;
}

static void append_chunk(GByteArray *file, guint32 type, const GByteArray *contents) {
    guint32 header[] = {contents->len, type};
    g_byte_array_append(file, (const guint8 *)header, sizeof header);
    g_byte_array_append(file, contents->data, contents->len);
}

GBytes *ab_glb_pack(AbGlb *glb) {
    JsonObject *buffer = json_array_get_object_element(ab_glb_list(glb->root, "buffers"), 0);
    json_object_set_int_member(buffer, "byteLength", glb->binary->len);
    g_autoptr(JsonNode) node = json_node_init_object(json_node_alloc(), glb->root);
    char *text = json_to_string(node, FALSE);
    g_autoptr(GByteArray) json = g_byte_array_new_take((guint8 *)text, strlen(text));
    pad(json, ' ');
    guint32 header[] = {AB_GLB_MAGIC, GLB_VERSION,
                        AB_GLB_HEADER_BYTES + 2 * AB_GLB_CHUNK_HEADER_BYTES + json->len +
                            glb->binary->len};
    GByteArray *file =
        g_byte_array_append(g_byte_array_new(), (const guint8 *)header, sizeof header);
    append_chunk(file, AB_GLB_JSON_CHUNK, json);
    append_chunk(file, AB_GLB_BIN_CHUNK, glb->binary);
    return g_byte_array_free_to_bytes(file);
}
