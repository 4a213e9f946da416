/* Runs the child process that reads an FBX file, and fills a draft from its answer. The answer is
 * trusted no more than the file. */
#include "import/fbx.h"

#include <gio/gio.h>

#include "animblend/base/error.h"
#include "animblend/platform/child.h"
#include "animblend/platform/process.h"
#include "import/draft.h"

#define EXPORT_ADVICE "open it in Blender and export a .glb"

/* Before main(), so that every program that can load models can also be the child. */
__attribute__((constructor)) static void become_child_if_asked(void) {
    if (g_getenv(AB_FBX_CHILD_VARIABLE)) {
        ab_fbx_run_child();
    }
}

static GSubprocess *start_child(const char *type, GError **error) {
    g_autofree char *program = ab_process_program();
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                  G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    g_subprocess_launcher_setenv(launcher, AB_FBX_CHILD_VARIABLE, type, TRUE);
    return g_subprocess_launcher_spawn(launcher, error, program, NULL);
}

GVariant *ab_fbx_ask_child(GBytes *bytes, const char *type, GError **error) {
    g_autoptr(GSubprocess) child = start_child(type, error);
    g_autoptr(GBytes) output = NULL;
    if (!child || !g_subprocess_communicate(child, bytes, NULL, &output, NULL, error)) {
        g_prefix_error(error, "the process that reads FBX: ");
        return NULL;
    }
    if (ab_subprocess_ran_out_of_time(child)) {
        ab_error_set(error, AB_ERROR_LIMIT,
                     "assimp took longer than the limit of %d seconds; " EXPORT_ADVICE,
                     AB_FBX_SECONDS);
        return NULL;
    }
    if (!g_subprocess_get_successful(child)) {
        ab_error_set(
            error, AB_ERROR_INVALID,
            "assimp crashed on it: it is truncated or damaged, or needs more than the limit of "
            "%d GiB of memory; " EXPORT_ADVICE,
            AB_FBX_GIB);
        return NULL;
    }
    g_autoptr(GVariant) answer =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(type), output, FALSE));
    g_autoptr(GVariant) failure = g_variant_get_child_value(answer, 0);
    if (*g_variant_get_bytestring(failure)) {
        ab_error_set(error, AB_ERROR_INVALID, "%s", g_variant_get_bytestring(failure));
        return NULL;
    }
    return g_steal_pointer(&answer);
}

gboolean ab_fbx_fail_garbled(GError **error) {
    return ab_fail(error, AB_ERROR_INVALID, "assimp made nonsense of it; " EXPORT_ADVICE);
}

static gboolean unpack(GVariant *packed, gsize count, void *values) {
    if (g_variant_get_size(packed) != count * sizeof(float)) {
        return FALSE;
    }
    g_variant_store(packed, values);
    return TRUE;
}

static gboolean add_node(AbDraft *draft, GVariant *node, GError **error) {
    const char *name = NULL;
    int parent = 0;
    g_autoptr(GVariant) packed = NULL;
    g_autoptr(GVariant) zero = NULL;
    g_autoptr(GVariant) bind = NULL;
    g_variant_get(node, "(^&ayi@ay@ay@ay)", &name, &parent, &packed, &zero, &bind);
    int index = draft->model->rig->joint_count;
    AbTransform rest;
    if (parent < -1 || parent >= index || !unpack(packed, sizeof rest / sizeof(float), &rest)) {
        return ab_fbx_fail_garbled(error);
    }
    if (ab_draft_add_joint(draft, name, index, parent, rest, error) < 0) {
        return FALSE;
    }
    float matrix[16];
    if (unpack(bind, G_N_ELEMENTS(matrix), matrix)) {
        ab_draft_bind(draft, index, matrix);
    }
    return unpack(zero, sizeof(AbQuat) / sizeof(float), &draft->zero_pose[index]) ||
           ab_fbx_fail_garbled(error);
}

static gboolean add_shape(AbDraft *draft, GVariant *description, GError **error) {
    const char *name = NULL;
    double weight = 0;
    g_variant_get(description, "(^&ayd)", &name, &weight);
    int expected = draft->model->rig->shape_count;
    int shape = ab_draft_add_shape(draft, name, (float)weight, error);
    return shape >= 0 && (shape == expected || ab_fbx_fail_garbled(error));
}

static gboolean add_track(AbDraft *draft, GVariant *description, GError **error) {
    int kind = 0;
    int target = 0;
    g_autoptr(GVariant) times = NULL;
    g_autoptr(GVariant) values = NULL;
    g_variant_get(description, "(ii@ay@ay)", &kind, &target, &times, &values);
    gsize count = g_variant_get_size(times) / sizeof(float);
    if (kind < 0 || kind >= AB_CHANNEL_KINDS || target < 0 ||
        target >= ab_channel_count(draft->model->rig, kind) || count == 0) {
        return ab_fbx_fail_garbled(error);
    }
    if (ab_draft_has_track(draft, kind, target)) {
        return TRUE;
    }
    AbTrack *track = ab_draft_add_track(draft, kind, target, AB_INTERPOLATION_LINEAR, count, error);
    return track && ((unpack(times, count, track->times) &&
                      unpack(values, count * ab_channel_width(kind), track->values)) ||
                     ab_fbx_fail_garbled(error));
}

/* Adds each item of the array that is child `field` of `tuple`. */
static gboolean add_each(AbDraft *draft, GVariant *tuple, int field,
                         gboolean (*add)(AbDraft *, GVariant *, GError **), GError **error) {
    g_autoptr(GVariant) items = g_variant_get_child_value(tuple, field);
    for (gsize i = 0; i < g_variant_n_children(items); i++) {
        g_autoptr(GVariant) item = g_variant_get_child_value(items, i);
        if (!add(draft, item, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean apply_range(AbDraft *draft, double start, double stop, GError **error) {
    const float noticeable = 0.25F; /* seconds */
    GPtrArray *clips = draft->model->clips;
    g_autoptr(AbRawClip) whole = g_ptr_array_steal_index(clips, clips->len - 1);
    if (!ab_draft_check_clip(draft, whole, error)) {
        return FALSE;
    }
    float left_out = 0;
    g_ptr_array_add(clips,
                    ab_fbx_apply_range(whole, start, stop, draft->model->frame_rate, &left_out));
    if (left_out > noticeable) {
        ab_draft_note(draft,
                      "clip \"%s\" has %.3g s of keys outside the range that its take declares, "
                      "which are left out",
                      whole->name, left_out);
    }
    return TRUE;
}

static gboolean add_clip(AbDraft *draft, GVariant *description, GError **error) {
    enum {
        TRACKS = 6
    };
    const char *name = NULL;
    const char *missing = NULL;
    double rate = 0;
    double origin = 0;
    double start = 0;
    double stop = 0;
    g_variant_get(description, "(^&ay^&aydddd*)", &name, &missing, &rate, &origin, &start, &stop,
                  NULL);
    AbRawClip *clip = ab_draft_add_clip(draft, name, error);
    if (!clip || !add_each(draft, description, TRACKS, add_track, error)) {
        return FALSE;
    }
    if (*missing) {
        g_autofree char *lost = ab_clean_name(missing);
        ab_draft_warn(draft,
                      "clip \"%s\" plays without %s, which assimp cannot read; bake the animation "
                      "and export it again, or as .glb",
                      clip->name, lost);
    }
    clip->origin = origin;
    draft->model->frame_rate = (float)rate;
    return draft->whole_takes || apply_range(draft, start, stop, error);
}

/* The version follows the magic of a binary file, and the word FBXVersion in a text one. */
static gboolean check_version(GBytes *bytes, GError **error) {
    enum {
        BINARY_VERSION_AT = 23,
        SEARCHED = 4096,
        OLDEST = 7100
    };
    const char *key = "FBXVersion:";
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    const char *text = g_strstr_len(data, (gssize)MIN(size, SEARCHED), key);
    guint32 version = text ? (guint32)g_ascii_strtoull(text + strlen(key), NULL, 10) : 0;
    if (size >= BINARY_VERSION_AT + sizeof version && g_str_has_prefix(data, "Kaydara")) {
        memcpy(&version, data + BINARY_VERSION_AT, sizeof version);
        version = GUINT32_FROM_LE(version);
    }
    return version == 0 || version >= OLDEST ||
           ab_fail(
               error, AB_ERROR_UNSUPPORTED,
               "it is FBX %u.%u, which is too old to read; export it again as FBX 2011 (7.1) or "
               "later, with its own tool, Autodesk's FBX Converter or Unity's FBX Exporter",
               version / 1000, version % 1000 / 100);
}

gboolean ab_read_fbx(AbDraft *draft, GBytes *bytes, G_GNUC_UNUSED const char *path,
                     GError **error) {
    enum {
        NODES = 4,
        SHAPES,
        CLIPS
    };
    g_autoptr(GVariant) answer =
        check_version(bytes, error) ? ab_fbx_ask_child(bytes, AB_FBX_ANSWER, error) : NULL;
    if (!answer) {
        return FALSE;
    }
    g_autoptr(GVariant) axes = NULL;
    double unit = 0;
    g_variant_get(answer, "(*bd@ay***)", NULL, &draft->has_skin, &unit, &axes, NULL, NULL, NULL);
    draft->model->file_unit = (float)unit;
    float matrix[16];
    if (!unpack(axes, G_N_ELEMENTS(matrix), matrix)) {
        return ab_fbx_fail_garbled(error);
    }
    draft->is_from_assimp = TRUE;
    if (!add_each(draft, answer, NODES, add_node, error) ||
        !add_each(draft, answer, SHAPES, add_shape, error) ||
        !add_each(draft, answer, CLIPS, add_clip, error)) {
        return FALSE;
    }
    ab_model_place(draft->model,
                   (AbTransform){AB_VEC3_ZERO, ab_transform_from_matrix(matrix).r, AB_VEC3_ONE});
    return TRUE;
}
