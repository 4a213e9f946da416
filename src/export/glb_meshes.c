/* The meshes of an FBX avatar in a GLB file, each skinned to the joints' nodes. */
#include "export/glb.h"

static void add_attributes(AbGlb *glb, const GArray *vertices, JsonObject *attributes) {
    static const struct {
        const char *name;
        gsize offset;
        int component, width;
    } ATTRIBUTES[] = {
        {"POSITION", offsetof(AbVertex, position), AB_GLTF_FLOAT, 3},
        {"NORMAL", offsetof(AbVertex, normal), AB_GLTF_FLOAT, 3},
        {"TEXCOORD_0", offsetof(AbVertex, uv), AB_GLTF_FLOAT, 2},
        {"JOINTS_0", offsetof(AbVertex, bones), AB_GLTF_UNSIGNED_SHORT, AB_VERTEX_BONES},
        {"WEIGHTS_0", offsetof(AbVertex, weights), AB_GLTF_FLOAT, AB_VERTEX_BONES},
    };
    for (guint a = 0; a < G_N_ELEMENTS(ATTRIBUTES); a++) {
        AbGlbFormat format = {ATTRIBUTES[a].component, ATTRIBUTES[a].width, AB_GLB_VERTICES,
                              .bounded = ATTRIBUTES[a].offset == offsetof(AbVertex, position)};
        gsize size = ab_glb_element_size(format);
        g_autofree char *packed = g_malloc_n(vertices->len, size);
        for (guint i = 0; i < vertices->len; i++) {
            memcpy(packed + i * size, vertices->data + i * sizeof(AbVertex) + ATTRIBUTES[a].offset,
                   size);
        }
        json_object_set_int_member(attributes, ATTRIBUTES[a].name,
                                   ab_glb_add_accessor(glb, format, packed, vertices->len));
    }
}

/* Returns its accessor. */
static int add_morph(AbGlb *glb, const GArray *steps, guint vertex_count) {
    g_autofree AbVec3 *offsets = g_new0(AbVec3, vertex_count);
    for (guint i = 0; i < steps->len; i++) {
        AbMorphStep step = g_array_index(steps, AbMorphStep, i);
        if (step.vertex < vertex_count) {
            offsets[step.vertex] = step.offset;
        }
    }
    return ab_glb_add_sparse_vectors(glb, offsets, vertex_count);
}

static void add_morphs(AbGlb *glb, const AbMesh *mesh, JsonObject *json, JsonObject *primitive) {
    JsonArray *names = json_array_new();
    json_object_set_array_member(ab_glb_child(json, "extras"), "targetNames", names);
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
    JsonObject *skin = ab_glb_append(glb->root, "skins", &index);
    for (guint i = 0; i < bones->len; i++) {
        const AbBone *bone = &g_array_index(bones, AbBone, i);
        ab_glb_append_index(skin, "joints", bone->joint);
        g_array_append_vals(matrices, bone->inverse_bind, G_N_ELEMENTS(bone->inverse_bind));
    }
    AbGlbFormat format = {.component = AB_GLTF_FLOAT, .width = 16};
    json_object_set_int_member(skin, "inverseBindMatrices",
                               ab_glb_add_accessor(glb, format, matrices->data, bones->len));
    return index;
}

/* The path is often one on its author's machine, so its last part is tried too. */
static GBytes *load_texture(const AbGltfFile *file, const AbMesh *mesh) {
    if (g_bytes_get_size(mesh->texture) > 0) {
        return g_bytes_ref(mesh->texture);
    }
    g_autofree char *path = g_strdelimit(g_strdup(mesh->texture_path), "\\", '/');
    g_autofree char *uri = g_uri_escape_string(path, "/", FALSE);
    const char *slash = strrchr(uri, '/');
    GBytes *bytes = ab_gltf_file_load_uri(file, uri, NULL);
    return bytes || !slash ? bytes : ab_gltf_file_load_uri(file, slash + 1, NULL);
}

/* Returns its index, or -1 for one that is missing or that glTF cannot hold. */
static int add_texture(AbGlb *glb, const AbGltfFile *file, const AbMesh *mesh) {
    g_autoptr(GBytes) bytes = load_texture(file, mesh);
    const char *type = bytes ? ab_guess_image_type(bytes) : NULL;
    if (g_strcmp0(type, "image/png") != 0 && g_strcmp0(type, "image/jpeg") != 0) {
        return -1;
    }
    int image = 0;
    int texture = 0;
    ab_glb_set_image(glb, ab_glb_append(glb->root, "images", &image), bytes, type);
    json_object_set_int_member(ab_glb_append(glb->root, "textures", &texture), "source", image);
    return texture;
}

/* `textures` has the index of each path that has been tried. */
static int add_material(AbGlb *glb, const AbGltfFile *file, const AbMesh *mesh,
                        GHashTable *textures) {
    if (!g_hash_table_contains(textures, mesh->texture_path)) {
        int added = *mesh->texture_path ? add_texture(glb, file, mesh) : -1;
        g_hash_table_insert(textures, mesh->texture_path, GINT_TO_POINTER(added));
    }
    int texture = GPOINTER_TO_INT(g_hash_table_lookup(textures, mesh->texture_path));
    int index = 0;
    JsonObject *material = ab_glb_append(glb->root, "materials", &index);
    JsonObject *surface = ab_glb_child(material, "pbrMetallicRoughness");
    json_object_set_int_member(surface, "metallicFactor", 0);
    if (texture >= 0) {
        json_object_set_int_member(ab_glb_child(surface, "baseColorTexture"), "index", texture);
    } else {
        ab_glb_set_floats(surface, "baseColorFactor", mesh->colour, G_N_ELEMENTS(mesh->colour));
        json_object_set_string_member(material, "alphaMode",
                                      mesh->colour[3] < 1 ? "BLEND" : "OPAQUE");
    }
    return index;
}

/* Returns its node. */
static int add_mesh(AbGlb *glb, const AbGltfFile *file, const AbMesh *mesh, GHashTable *textures) {
    int index = 0;
    JsonObject *json = ab_glb_append(glb->root, "meshes", &index);
    JsonObject *primitive = ab_glb_append(json, "primitives", NULL);
    add_attributes(glb, mesh->vertices, ab_glb_child(primitive, "attributes"));
    json_object_set_int_member(primitive, "material", add_material(glb, file, mesh, textures));
    if (mesh->morphs->len > 0) {
        add_morphs(glb, mesh, json, primitive);
    }
    json_object_set_string_member(json, "name", mesh->name);
    int node = 0;
    JsonObject *shown = ab_glb_append(glb->root, "nodes", &node);
    json_object_set_int_member(shown, "mesh", index);
    json_object_set_int_member(shown, "skin", add_skin(glb, mesh->bones));
    return node;
}

void ab_glb_add_meshes(AbGlb *glb, const AbGltfFile *file, const GPtrArray *meshes,
                       JsonObject *scene) {
    g_autoptr(GHashTable) textures = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < meshes->len; i++) {
        ab_glb_append_index(scene, "nodes", add_mesh(glb, file, meshes->pdata[i], textures));
    }
}
