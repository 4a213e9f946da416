/* The meshes of an FBX avatar in a GLB file, each skinned to the joints' nodes. */
#include "export/glb.h"

#define VERTEX_BUFFER 34962

typedef struct {
    AbVec3 least, most;
} Bounds;

static Bounds widened(Bounds b, AbVec3 v) {
    return (Bounds){{MIN(b.least.x, v.x), MIN(b.least.y, v.y), MIN(b.least.z, v.z)},
                    {MAX(b.most.x, v.x), MAX(b.most.y, v.y), MAX(b.most.z, v.z)}};
}

static void set_bounds(JsonObject *accessor, Bounds bounds) {
    ab_glb_set_floats(accessor, "min", &bounds.least, 3);
    ab_glb_set_floats(accessor, "max", &bounds.most, 3);
}

static Bounds bounds_of(const GArray *vertices) {
    AbVec3 first = g_array_index(vertices, AbVertex, 0).position;
    Bounds bounds = {first, first};
    for (guint i = 1; i < vertices->len; i++) {
        bounds = widened(bounds, g_array_index(vertices, AbVertex, i).position);
    }
    return bounds;
}

static int add_vertex_view(AbGlb *glb, const GArray *vertices) {
    int index = ab_glb_add_view(glb, vertices->data, vertices->len * sizeof(AbVertex));
    JsonObject *view =
        json_node_get_object(ab_json_at(ab_json_get(glb->file->root, "bufferViews"), index));
    json_object_set_int_member(view, "byteStride", sizeof(AbVertex));
    json_object_set_int_member(view, "target", VERTEX_BUFFER);
    return index;
}

static void add_attributes(AbGlb *glb, const GArray *vertices, JsonObject *attributes) {
    static const struct {
        const char *name, *type;
        int component;
        int offset;
    } ATTRIBUTES[] = {
        {"POSITION", "VEC3", AB_GLTF_FLOAT, offsetof(AbVertex, position)},
        {"NORMAL", "VEC3", AB_GLTF_FLOAT, offsetof(AbVertex, normal)},
        {"TEXCOORD_0", "VEC2", AB_GLTF_FLOAT, offsetof(AbVertex, uv)},
        {"JOINTS_0", "VEC4", AB_GLTF_UNSIGNED_SHORT, offsetof(AbVertex, bones)},
        {"WEIGHTS_0", "VEC4", AB_GLTF_FLOAT, offsetof(AbVertex, weights)},
    };
    int view = add_vertex_view(glb, vertices);
    for (guint i = 0; i < G_N_ELEMENTS(ATTRIBUTES); i++) {
        int index = 0;
        JsonObject *accessor = ab_glb_add_accessor(glb, ATTRIBUTES[i].type, ATTRIBUTES[i].component,
                                                   vertices->len, &index);
        json_object_set_int_member(accessor, "bufferView", view);
        json_object_set_int_member(accessor, "byteOffset", ATTRIBUTES[i].offset);
        json_object_set_int_member(attributes, ATTRIBUTES[i].name, index);
        if (ATTRIBUTES[i].offset == offsetof(AbVertex, position)) {
            set_bounds(accessor, bounds_of(vertices));
        }
    }
}

static void set_sparse(AbGlb *glb, JsonObject *accessor, const GArray *steps) {
    g_autofree guint32 *vertices = g_new(guint32, steps->len);
    g_autofree AbVec3 *offsets = g_new(AbVec3, steps->len);
    for (guint i = 0; i < steps->len; i++) {
        vertices[i] = g_array_index(steps, AbMorphStep, i).vertex;
        offsets[i] = g_array_index(steps, AbMorphStep, i).offset;
    }
    JsonObject *sparse = ab_glb_add_object(accessor, "sparse");
    json_object_set_int_member(sparse, "count", steps->len);
    JsonObject *indices = ab_glb_add_object(sparse, "indices");
    json_object_set_int_member(indices, "componentType", AB_GLTF_UNSIGNED_INT);
    json_object_set_int_member(indices, "bufferView",
                               ab_glb_add_view(glb, vertices, steps->len * sizeof *vertices));
    json_object_set_int_member(ab_glb_add_object(sparse, "values"), "bufferView",
                               ab_glb_add_view(glb, offsets, steps->len * sizeof *offsets));
}

/* Returns its accessor. One that moves nothing still gets a step: some importers need data. */
static int add_morph(AbGlb *glb, const GArray *steps, guint vertex_count) {
    g_autoptr(GArray) still = g_array_new(FALSE, TRUE, sizeof(AbMorphStep));
    steps = steps->len > 0 ? steps : g_array_set_size(still, 1);
    AbVec3 first =
        steps->len < vertex_count ? AB_VEC3_ZERO : g_array_index(steps, AbMorphStep, 0).offset;
    Bounds bounds = {first, first};
    for (guint i = 0; i < steps->len; i++) {
        bounds = widened(bounds, g_array_index(steps, AbMorphStep, i).offset);
    }
    int index = 0;
    JsonObject *accessor = ab_glb_add_accessor(glb, "VEC3", AB_GLTF_FLOAT, vertex_count, &index);
    set_bounds(accessor, bounds);
    set_sparse(glb, accessor, steps);
    return index;
}

static void add_morphs(AbGlb *glb, const AbMesh *mesh, JsonObject *json, JsonObject *primitive) {
    JsonArray *names = json_array_new();
    json_object_set_array_member(ab_glb_add_object(json, "extras"), "targetNames", names);
    for (guint i = 0; i < mesh->morphs->len; i++) {
        const AbMorph *morph = &g_array_index(mesh->morphs, AbMorph, i);
        json_array_add_string_element(names, morph->name);
        json_object_set_int_member(ab_glb_append(primitive, "targets", NULL), "POSITION",
                                   add_morph(glb, morph->steps, mesh->vertices->len));
    }
}

static int add_skin(AbGlb *glb, const GArray *bones) {
    g_autoptr(GArray) matrices = g_array_new(FALSE, FALSE, sizeof(float));
    int index = 0;
    JsonObject *skin = ab_glb_append(ab_glb_root(glb), "skins", &index);
    for (guint i = 0; i < bones->len; i++) {
        const AbBone *bone = &g_array_index(bones, AbBone, i);
        ab_glb_append_index(skin, "joints", bone->joint);
        g_array_append_vals(matrices, bone->inverse_bind, G_N_ELEMENTS(bone->inverse_bind));
    }
    int accessor = 0;
    json_object_set_int_member(
        ab_glb_add_accessor(glb, "MAT4", AB_GLTF_FLOAT, bones->len, &accessor), "bufferView",
        ab_glb_add_view(glb, matrices->data, matrices->len * sizeof(float)));
    json_object_set_int_member(skin, "inverseBindMatrices", accessor);
    return index;
}

/* The path is often one on its author's machine, so its last part is tried too. */
static GBytes *load_texture(const AbGlb *glb, const AbMesh *mesh) {
    if (g_bytes_get_size(mesh->texture) > 0) {
        return g_bytes_ref(mesh->texture);
    }
    g_autofree char *path = g_strdelimit(g_strdup(mesh->texture_path), "\\", '/');
    g_autofree char *uri = g_uri_escape_string(path, "/", FALSE);
    const char *slash = strrchr(uri, '/');
    GBytes *bytes = ab_gltf_file_load_uri(glb->file, uri, NULL);
    return bytes || !slash ? bytes : ab_gltf_file_load_uri(glb->file, slash + 1, NULL);
}

/* Returns its index, or -1 for one that is missing or that glTF cannot hold. */
static int add_texture(AbGlb *glb, const AbMesh *mesh) {
    g_autoptr(GBytes) bytes = load_texture(glb, mesh);
    const char *type = bytes ? ab_guess_image_type(bytes) : NULL;
    if (g_strcmp0(type, "image/png") != 0 && g_strcmp0(type, "image/jpeg") != 0) {
        return -1;
    }
    int image = 0;
    int texture = 0;
    ab_glb_set_image(glb, ab_glb_append(ab_glb_root(glb), "images", &image), bytes, type);
    json_object_set_int_member(ab_glb_append(ab_glb_root(glb), "textures", &texture), "source",
                               image);
    return texture;
}

/* `textures` has the index of each path that has been tried. */
static int add_material(AbGlb *glb, const AbMesh *mesh, GHashTable *textures) {
    if (!g_hash_table_contains(textures, mesh->texture_path)) {
        int added = *mesh->texture_path ? add_texture(glb, mesh) : -1;
        g_hash_table_insert(textures, mesh->texture_path, GINT_TO_POINTER(added));
    }
    int texture = GPOINTER_TO_INT(g_hash_table_lookup(textures, mesh->texture_path));
    int index = 0;
    JsonObject *material = ab_glb_append(ab_glb_root(glb), "materials", &index);
    JsonObject *surface = ab_glb_add_object(material, "pbrMetallicRoughness");
    json_object_set_int_member(surface, "metallicFactor", 0);
    if (texture >= 0) {
        json_object_set_int_member(ab_glb_add_object(surface, "baseColorTexture"), "index",
                                   texture);
    } else {
        ab_glb_set_floats(surface, "baseColorFactor", mesh->colour, G_N_ELEMENTS(mesh->colour));
        json_object_set_string_member(material, "alphaMode",
                                      mesh->colour[3] < 1 ? "BLEND" : "OPAQUE");
    }
    return index;
}

/* Returns its node. */
static int add_mesh(AbGlb *glb, const AbMesh *mesh, GHashTable *textures) {
    int index = 0;
    JsonObject *json = ab_glb_append(ab_glb_root(glb), "meshes", &index);
    JsonObject *primitive = ab_glb_append(json, "primitives", NULL);
    add_attributes(glb, mesh->vertices, ab_glb_add_object(primitive, "attributes"));
    json_object_set_int_member(primitive, "material", add_material(glb, mesh, textures));
    if (mesh->morphs->len > 0) {
        add_morphs(glb, mesh, json, primitive);
    }
    json_object_set_string_member(json, "name", mesh->name);
    int node = 0;
    JsonObject *shown = ab_glb_append(ab_glb_root(glb), "nodes", &node);
    json_object_set_int_member(shown, "mesh", index);
    json_object_set_int_member(shown, "skin", add_skin(glb, mesh->bones));
    return node;
}

void ab_glb_add_meshes(AbGlb *glb, const GPtrArray *meshes, JsonObject *scene) {
    g_autoptr(GHashTable) textures = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < meshes->len; i++) {
        ab_glb_append_index(scene, "nodes", add_mesh(glb, meshes->pdata[i], textures));
    }
}
