/* Chooses a reader by what a file holds, whatever it is called. */
#include "animblend/base/error.h"
#include "animblend/base/file.h"
#include "animblend/base/limits.h"
#include "import/humanoid.h"

#define MANNEQUIN "mannequin/mannequin.glb"

typedef struct {
    const char *start;     /* of the contents, in any case; or NULL */
    const char *extension; /* for contents that start in no known way; or NULL */
    gboolean (*read)(AbDraft *draft, GBytes *bytes, const char *path, GError **error);
    const char *refusal;
} Format;

#define UNITY_REFUSAL                                                                              \
    "Unity's own files cannot be read; use the FBX that the clip came from, or export it from "    \
    "Unity with the FBX Exporter package or as .glb"
#define EDITOR_REFUSAL "this format cannot be read; export it as .glb"

static const Format FORMATS[] = {
    {"glTF", ".glb", ab_read_gltf, NULL},
    {"{", ".gltf", ab_read_gltf, NULL},
    {"HIERARCHY", ".bvh", ab_read_bvh, NULL},
    {"Kaydara FBX", ".fbx", ab_read_fbx, NULL},
    {"; FBX", NULL, ab_read_fbx, NULL},
    {"%YAML", ".anim", NULL, UNITY_REFUSAL},
    {NULL, ".controller", NULL, UNITY_REFUSAL},
    {NULL, ".mask", NULL, UNITY_REFUSAL},
    {"UnityFS", ".unitypackage", NULL, UNITY_REFUSAL},
    {"BLENDER", ".blend", NULL, EDITOR_REFUSAL},
    {NULL, ".dae", NULL, EDITOR_REFUSAL},
    {"PK\3\4", NULL, NULL, "it is a zip archive; unpack it first"},
    {"version https://git-lfs", NULL, NULL, "it is only a Git LFS pointer; run \"git lfs pull\""},
};

static const Format *choose_format(GBytes *bytes, const char *path) {
    const char *start = g_bytes_get_data(bytes, NULL);
    start += strspn(start, " \t\r\n");
    for (guint i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        const char *known = FORMATS[i].start;
        if (known && g_ascii_strncasecmp(start, known, strlen(known)) == 0) {
            return &FORMATS[i];
        }
    }
    for (guint i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        if (FORMATS[i].extension && ab_path_has_extension(path, FORMATS[i].extension)) {
            return &FORMATS[i];
        }
    }
    return NULL;
}

gboolean ab_is_fbx(GBytes *bytes, const char *path) {
    const Format *format = g_bytes_get_size(bytes) > 0 ? choose_format(bytes, path) : NULL;
    return format && format->read == ab_read_fbx;
}

/* Gives UTF-8, still followed by a NUL, for a text that Windows saved with a mark or as UTF-16. */
static GBytes *drop_byte_order_mark(GBytes *bytes) {
    const char *utf8_mark = "\xEF\xBB\xBF";
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    if (size > 0 && g_str_has_prefix(data, utf8_mark)) {
        return g_bytes_new_from_bytes(bytes, strlen(utf8_mark), size - strlen(utf8_mark));
    }
    gboolean is_utf16 =
        size > 0 && (g_str_has_prefix(data, "\xFF\xFE") || g_str_has_prefix(data, "\xFE\xFF"));
    char *text =
        is_utf16 ? g_convert(data, (gssize)size, "UTF-8", "UTF-16", NULL, &size, NULL) : NULL;
    return text ? g_bytes_new_take(text, size) : g_bytes_ref(bytes);
}

static gboolean read_draft(AbDraft *draft, GBytes *bytes, const char *path, GError **error) {
    if (g_bytes_get_size(bytes) == 0) {
        return ab_fail(error, AB_ERROR_INVALID, "it is empty");
    }
    const Format *format = choose_format(bytes, path);
    if (!format || !format->read) {
        return ab_fail(error, AB_ERROR_UNSUPPORTED, "%s",
                       format ? format->refusal : "expected glTF, GLB, VRM, VRMA, BVH or FBX");
    }
    return format->read(draft, bytes, path, error) && ab_draft_finish(draft, error);
}

/* "FILE: cause", or "FILE:LINE: cause" for a cause that starts with its line. */
static void name_file(GError **error, const char *path) {
    const char *lead = "line ";
    if (error && g_str_has_prefix((*error)->message, lead)) {
        char *message = (*error)->message;
        memmove(message, message + strlen(lead), strlen(message) - strlen(lead) + 1);
        g_prefix_error(error, "%s:", path);
    } else {
        g_prefix_error(error, "%s: ", path);
    }
}

GBytes *ab_model_load_bytes(const char *path, GError **error) {
    g_autoptr(GBytes) bytes =
        path ? ab_file_load(path, AB_MAX_ASSET_BYTES, error) : ab_resource_load(MANNEQUIN);
    return bytes ? drop_byte_order_mark(bytes) : NULL;
}

AbModel *ab_model_load(const char *path, const xmlNode *humanoid, GError **error) {
    g_autoptr(GBytes) bytes = ab_model_load_bytes(path, error);
    if (!bytes) {
        return NULL;
    }
    const char *name = path ? path : MANNEQUIN;
    g_autoptr(AbDraft) draft = ab_draft_new(name);
    if (!read_draft(draft, bytes, name, error)) {
        name_file(error, name);
        return NULL;
    }
    AbOverrides overrides;
    if (!ab_overrides_read(&overrides, humanoid, draft->model->rig, error)) {
        return NULL;
    }
    if (!ab_draft_find_humanoid(draft, &overrides, error)) {
        name_file(error, name);
        return NULL;
    }
    ab_draft_stand_up(draft, overrides.scale);
    return g_steal_pointer(&draft->model);
}
