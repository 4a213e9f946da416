/* Chooses a reader by what a file holds, whatever it is called. */
#include <glib/gstdio.h>

#include "animblend/base/error.h"
#include "animblend/base/file.h"
#include "animblend/base/limits.h"
#include "animblend/base/text.h"
#include "import/humanoid.h"
#include "import/rest_pose.h"

#define MANNEQUIN "mannequin/mannequin.glb"

typedef struct {
    const char *start;     /* of the contents, in any case; or NULL */
    const char *extension; /* for contents that start in no known way; or NULL */
    gboolean (*read)(AbDraft *draft, GBytes *bytes, const char *path, GError **error);
    const char *refusal;
    gboolean is_text;
} Format;

#define UNITY_REFUSAL                                                                              \
    "this is one of Unity's own assets, and no model; a .anim goes with --clips, and a "           \
    ".controller with --controller"
#define EDITOR_REFUSAL "this format cannot be read; export it as .glb"

static const Format FORMATS[] = {
    {"glTF", ".glb", .read = ab_read_gltf},
    {"{", ".gltf", ab_read_gltf, .is_text = TRUE},
    {"HIERARCHY", ".bvh", ab_read_bvh, .is_text = TRUE},
    {"Kaydara FBX", ".fbx", .read = ab_read_fbx},
    {"; FBX", NULL, .read = ab_read_fbx},
    {"%YAML", ".anim", .refusal = UNITY_REFUSAL},
    {NULL, ".controller", .refusal = UNITY_REFUSAL},
    {NULL, ".mask", .refusal = UNITY_REFUSAL},
    {"UnityFS", ".unitypackage", .refusal = "unpack it into a Unity project first"},
    {"BLENDER", ".blend", .refusal = EDITOR_REFUSAL},
    {NULL, ".dae", .refusal = EDITOR_REFUSAL},
    {"PK\3\4", NULL, .refusal = "it is a zip archive; unpack it first"},
    {"version https://git-lfs", NULL,
     .refusal = "it is only a Git LFS pointer; run \"git lfs pull\""},
};

static const Format *find_by_extension(const char *path) {
    for (guint i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        if (FORMATS[i].extension && ab_path_has_extension(path, FORMATS[i].extension)) {
            return &FORMATS[i];
        }
    }
    return NULL;
}

static gboolean is_refused(const Format *format) {
    return format && format->refusal;
}

static const Format *choose_format(GBytes *bytes, const char *path) {
    const char *start = g_bytes_get_data(bytes, NULL);
    start += strspn(start, " \t\r\n");
    for (guint i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        const char *known = FORMATS[i].start;
        if (known && g_ascii_strncasecmp(start, known, strlen(known)) == 0) {
            return &FORMATS[i];
        }
    }
    return find_by_extension(path);
}

gboolean ab_is_fbx(GBytes *bytes, const char *path) {
    const Format *format = g_bytes_get_size(bytes) > 0 ? choose_format(bytes, path) : NULL;
    return format && format->read == ab_read_fbx;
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

/* A download that was never finished is often all zeros, and large. */
static gboolean check_start(const char *path, GError **error) {
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_fopen(path, "rb") : NULL;
    guint64 start = 1;
    if (file) {
        start = fread(&start, sizeof start, 1, file) == 1 ? start : 1;
        fclose(file);
    }
    return start != 0 || is_refused(find_by_extension(path)) ||
           ab_fail(error, AB_ERROR_INVALID,
                   "%s: it begins with zeros, so it is damaged, or not glTF, GLB, VRM, VRMA, BVH "
                   "or FBX",
                   path);
}

/* A text FBX goes to assimp as it is, since its paths are in whatever encoding its author had. */
static gboolean is_text(GBytes *bytes, const char *path) {
    const Format *format = g_bytes_get_size(bytes) > 0 ? choose_format(bytes, path) : NULL;
    return ab_text_has_mark(bytes) || (format && format->is_text);
}

GBytes *ab_model_load_bytes(const char *path, GError **error) {
    if (!path) {
        return ab_resource_load(MANNEQUIN);
    }
    g_autoptr(GBytes) bytes =
        check_start(path, error) ? ab_file_load(path, AB_MAX_ASSET_BYTES, error) : NULL;
    return bytes && is_text(bytes, path) ? ab_text_decode(bytes, path, error)
                                         : g_steal_pointer(&bytes);
}

AbModel *ab_model_load(const char *path, const xmlNode *humanoid, GError **error) {
    return ab_model_load_hinted(path, &(AbModelHints){.humanoid = humanoid}, error);
}

AbModel *ab_model_load_hinted(const char *path, const AbModelHints *hints, GError **error) {
    g_autoptr(GBytes) bytes = ab_model_load_bytes(path, error);
    if (!bytes) {
        return NULL;
    }
    const char *name = path ? path : MANNEQUIN;
    g_autoptr(AbDraft) draft = ab_draft_new(name);
    draft->whole_takes = hints->whole_takes;
    if (!read_draft(draft, bytes, name, error)) {
        name_file(error, name);
        return NULL;
    }
    AbOverrides overrides;
    if (!ab_overrides_read(&overrides, hints, draft->model->rig, error)) {
        return NULL;
    }
    if (hints->t_pose) {
        draft->is_rest_given = TRUE;
        ab_model_rest_as_given(draft->model, hints->t_pose);
    }
    if (!ab_draft_find_humanoid(draft, &overrides, error)) {
        name_file(error, name);
        return NULL;
    }
    ab_draft_stand_up(draft, overrides.scale);
    ab_draft_vet(draft);
    return g_steal_pointer(&draft->model);
}
