/* Unpacks the child's answer about meshes. */
#include "animblend/import/fbx_meshes.h"

#include "import/draft.h"
#include "import/fbx.h"

static void clear_morph(gpointer data) {
    AbMorph *morph = data;
    g_free(morph->name);
    g_array_unref(morph->steps);
}

static void free_mesh(gpointer data) {
    AbMesh *mesh = data;
    g_free(mesh->name);
    g_array_unref(mesh->vertices);
    g_array_unref(mesh->bones);
    g_array_unref(mesh->morphs);
    g_free(mesh->texture_path);
    g_bytes_unref(mesh->texture);
    g_free(mesh);
}

static GArray *unpack_array(GVariant *tuple, int field, guint item_size) {
    g_autoptr(GVariant) packed = g_variant_get_child_value(tuple, field);
    return g_array_append_vals(g_array_new(FALSE, FALSE, item_size), g_variant_get_data(packed),
                               g_variant_get_size(packed) / item_size);
}

static char *unpack_name(GVariant *tuple, int field) {
    g_autoptr(GVariant) packed = g_variant_get_child_value(tuple, field);
    return ab_clean_name(g_variant_get_bytestring(packed));
}

static GArray *unpack_morphs(GVariant *tuple, int field) {
    g_autoptr(GVariant) items = g_variant_get_child_value(tuple, field);
    GArray *morphs = g_array_new(FALSE, FALSE, sizeof(AbMorph));
    g_array_set_clear_func(morphs, clear_morph);
    for (gsize i = 0; i < g_variant_n_children(items); i++) {
        g_autoptr(GVariant) item = g_variant_get_child_value(items, i);
        AbMorph morph = {unpack_name(item, 0), unpack_array(item, 1, sizeof(AbMorphStep))};
        g_array_append_val(morphs, morph);
    }
    return morphs;
}

static AbMesh *unpack_mesh(GVariant *item) {
    enum {
        NAME,
        VERTICES,
        BONES,
        MORPHS,
        COLOUR,
        TEXTURE_PATH,
        TEXTURE
    };
    g_autoptr(GVariant) texture = g_variant_get_child_value(item, TEXTURE);
    g_autoptr(GArray) colour = unpack_array(item, COLOUR, sizeof(float));
    AbMesh *mesh = g_new(AbMesh, 1);
    *mesh = (AbMesh){.name = unpack_name(item, NAME),
                     .vertices = unpack_array(item, VERTICES, sizeof(AbVertex)),
                     .bones = unpack_array(item, BONES, sizeof(AbBone)),
                     .morphs = unpack_morphs(item, MORPHS),
                     .texture_path = unpack_name(item, TEXTURE_PATH),
                     .texture = g_variant_get_data_as_bytes(texture)};
    for (guint i = 0; i < MIN(colour->len, G_N_ELEMENTS(mesh->colour)); i++) {
        mesh->colour[i] = g_array_index(colour, float, i);
    }
    return mesh;
}

static gboolean fits(const AbMesh *mesh, const AbRig *rig) {
    for (guint i = 0; i < mesh->bones->len; i++) {
        int joint = g_array_index(mesh->bones, AbBone, i).joint;
        if (joint < 0 || joint >= rig->joint_count) {
            return FALSE;
        }
    }
    return mesh->vertices->len > 0 && mesh->bones->len > 0;
}

GPtrArray *ab_fbx_read_meshes(GBytes *bytes, const char *path, const AbRig *rig, GError **error) {
    g_autoptr(GPtrArray) meshes = g_ptr_array_new_with_free_func(free_mesh);
    if (!ab_is_fbx(bytes, path)) {
        return g_steal_pointer(&meshes);
    }
    g_autoptr(GVariant) answer = ab_fbx_ask_child(bytes, AB_FBX_MESHES, error);
    if (!answer) {
        return NULL;
    }
    g_autoptr(GVariant) items = g_variant_get_child_value(answer, 1);
    for (gsize i = 0; i < g_variant_n_children(items); i++) {
        g_autoptr(GVariant) item = g_variant_get_child_value(items, i);
        AbMesh *mesh = unpack_mesh(item);
        g_ptr_array_add(meshes, mesh);
        if (!fits(mesh, rig)) {
            ab_fbx_fail_garbled(error);
            return NULL;
        }
    }
    return g_steal_pointer(&meshes);
}
