#include "import/draft.h"

#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "animblend/base/names.h"

AbDraft *ab_draft_new(const char *path) {
    g_autoptr(AbRig) rig = ab_rig_new();
    AbDraft *draft = g_new0(AbDraft, 1);
    draft->model = ab_model_new(rig);
    draft->stem = g_path_get_basename(path);
    char *dot = strrchr(draft->stem, '.');
    if (dot && dot > draft->stem) {
        *dot = '\0';
    }
    draft->joint_names = ab_name_set_new();
    draft->clip_names = ab_name_set_new();
    draft->shapes = ab_name_index_new();
    return draft;
}

void ab_draft_free(AbDraft *draft) {
    ab_model_free(draft->model);
    g_hash_table_unref(draft->joint_names);
    g_hash_table_unref(draft->clip_names);
    ab_name_index_free(draft->shapes);
    ab_channels_free(draft->animated);
    g_free(draft->stem);
    g_free(draft);
}

void ab_draft_warn(AbDraft *draft, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(draft->model->warnings, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void ab_draft_note(AbDraft *draft, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(draft->model->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

char *ab_clean_name(const char *name) {
    enum {
        MOST_BYTES = AB_MAX_NAME_BYTES - 8
    }; /* leaves room for a ".2" */
    char *clean = g_utf8_make_valid(name, -1);
    if (strlen(clean) > MOST_BYTES) {
        *g_utf8_find_prev_char(clean, clean + MOST_BYTES + 1) = '\0';
    }
    return clean;
}

static char *unique_name(GHashTable *taken, const char *name, const char *fallback) {
    g_autofree char *clean = ab_clean_name(name && *name ? name : fallback);
    return ab_name_make_unique(taken, clean);
}

static gboolean are_in_range(const float *values, gsize count) {
    for (gsize i = 0; i < count; i++) {
        if (!(fabsf(values[i]) <= AB_MAX_COORDINATE)) {
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean is_in_range(AbTransform transform) {
    float values[sizeof transform / sizeof(float)];
    memcpy(values, &transform, sizeof values);
    return are_in_range(values, G_N_ELEMENTS(values));
}

int ab_draft_add_joint(AbDraft *draft, const char *name, int node, int parent, AbTransform rest,
                       GError **error) {
    AbRig *rig = draft->model->rig;
    g_assert(draft->model->clips->len == 0 && parent < rig->joint_count);
    if (rig->joint_count == AB_MAX_JOINTS) {
        ab_error_set(error, AB_ERROR_LIMIT, "more than the limit of %d joints", AB_MAX_JOINTS);
        return -1;
    }
    g_autofree char *numbered = g_strdup_printf("node%d", node);
    g_autofree char *unique = unique_name(draft->joint_names, name, numbered);
    AbTransform unit = {rest.t, ab_quat_normalize(rest.r), rest.s};
    AbTransform model = parent < 0 ? unit : ab_transform_mul(rig->joints[parent].model, unit);
    if (!is_in_range(rest) || !is_in_range(model)) {
        ab_error_set(error, AB_ERROR_INVALID,
                     "the transform of \"%s\" has a NaN, or a number out of range", unique);
        return -1;
    }
    int joint = ab_rig_add_joint(rig, unique, parent, unit);
    rig->joints[joint].source_node = node;
    rig->joints[joint].model = model;
    draft->zero_pose[joint] = AB_QUAT_IDENTITY;
    return joint;
}

void ab_draft_bind(AbDraft *draft, int joint, const float inverse_bind[16]) {
    if (!ab_draft_is_bound(draft, joint) && are_in_range(inverse_bind, 16)) {
        draft->binds[joint] =
            ab_transform_relative(ab_transform_from_matrix(inverse_bind), AB_TRANSFORM_IDENTITY);
    }
}

int ab_draft_add_shape(AbDraft *draft, const char *name, float rest, GError **error) {
    AbRig *rig = draft->model->rig;
    g_autofree char *clean = ab_clean_name(name);
    int shape = ab_name_index_find(draft->shapes, clean);
    if (!are_in_range(&rest, 1)) {
        ab_error_set(error, AB_ERROR_INVALID, "the weight of \"%s\" is NaN or out of range", clean);
        return -1;
    }
    if (shape >= 0) {
        return shape;
    }
    if (rig->shape_count == AB_MAX_SHAPES) {
        ab_error_set(error, AB_ERROR_LIMIT, "more than the limit of %d blendshapes", AB_MAX_SHAPES);
        return -1;
    }
    shape = ab_rig_add_shape(rig, clean, rest);
    ab_name_index_set(draft->shapes, clean, shape);
    return shape;
}

AbRawClip *ab_draft_add_clip(AbDraft *draft, const char *name, GError **error) {
    GPtrArray *clips = draft->model->clips;
    if (clips->len == AB_MAX_CLIPS) {
        ab_error_set(error, AB_ERROR_LIMIT, "more than the limit of %d clips", AB_MAX_CLIPS);
        return NULL;
    }
    g_autofree char *unique = unique_name(draft->clip_names, name, draft->stem);
    AbRawClip *clip = ab_raw_clip_new(unique, 0);
    g_ptr_array_add(clips, clip);
    ab_channels_free(draft->animated);
    draft->animated = ab_channels_new(draft->model->rig);
    return clip;
}

gboolean ab_draft_has_track(const AbDraft *draft, AbChannelKind kind, int target) {
    return draft->animated->has[kind][target];
}

static gsize floats_per_key(AbChannelKind kind, AbInterpolation interpolation) {
    return (gsize)ab_channel_width(kind) * (interpolation == AB_INTERPOLATION_CUBIC ? 3 : 1);
}

AbTrack *ab_draft_add_track(AbDraft *draft, AbChannelKind kind, int target,
                            AbInterpolation interpolation, gsize key_count, GError **error) {
    g_assert(draft->animated && target >= 0 && target < ab_channel_count(draft->model->rig, kind));
    gsize key_bytes = (1 + floats_per_key(kind, interpolation)) * sizeof(float);
    if (key_count > (AB_MAX_ASSET_BYTES - draft->key_bytes) / key_bytes) {
        ab_error_set(error, AB_ERROR_LIMIT, "more than the limit of %zu MiB of keys",
                     AB_MAX_ASSET_BYTES / AB_MIB);
        return NULL;
    }
    draft->key_bytes += key_count * key_bytes;
    draft->animated->has[kind][target] = 1;
    GPtrArray *clips = draft->model->clips;
    return ab_raw_clip_add_track(g_ptr_array_index(clips, clips->len - 1), kind, target,
                                 interpolation, (int)key_count);
}

/* A cubic key has its tangents, which may be zero, on either side of its value. */
static gboolean has_zero_rotation(const AbTrack *track) {
    gsize stride = floats_per_key(track->kind, track->interpolation);
    const float *value = track->values + (track->interpolation == AB_INTERPOLATION_CUBIC ? 4 : 0);
    for (int i = 0; track->kind == AB_CHANNEL_ROTATION && i < track->key_count; i++) {
        const float *q = value + i * stride;
        if (q[0] == 0 && q[1] == 0 && q[2] == 0 && q[3] == 0) {
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean check_track(const AbTrack *track, GError **error) {
    gsize value_count = track->key_count * floats_per_key(track->kind, track->interpolation);
    if (!are_in_range(track->times, track->key_count) ||
        !are_in_range(track->values, value_count)) {
        return ab_fail(error, AB_ERROR_INVALID, "a key is NaN, or a number out of range");
    }
    if (has_zero_rotation(track)) {
        return ab_fail(error, AB_ERROR_INVALID, "a rotation key is all zeros");
    }
    for (int i = 1; i < track->key_count; i++) {
        if (track->times[i] < track->times[i - 1]) {
            return ab_fail(error, AB_ERROR_INVALID, "the time of key %d goes backwards", i);
        }
    }
    return TRUE;
}

/* Keys before time 0 move the whole clip later. */
static void measure_clip(AbRawClip *clip) {
    float start = 0;
    for (guint i = 0; i < clip->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(clip, i);
        start = MIN(start, track->times[0]);
        clip->duration = MAX(clip->duration, track->times[track->key_count - 1]);
    }
    for (guint i = 0; start < 0 && i < clip->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(clip, i);
        for (int key = 0; key < track->key_count; key++) {
            track->times[key] -= start;
        }
    }
    clip->duration -= start;
    clip->origin += start;
}

gboolean ab_draft_check_clip(const AbDraft *draft, AbRawClip *clip, GError **error) {
    const AbRig *rig = draft->model->rig;
    for (guint i = 0; i < clip->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(clip, i);
        if (!check_track(track, error)) {
            g_prefix_error(error, "clip \"%s\", on \"%s\": ", clip->name,
                           track->kind == AB_CHANNEL_SHAPE ? rig->shapes[track->target].name
                                                           : rig->joints[track->target].name);
            return FALSE;
        }
    }
    measure_clip(clip);
    if (!(clip->duration <= AB_MAX_CLIP_SECONDS)) {
        return ab_fail(error, AB_ERROR_LIMIT, "clip \"%s\" is longer than the limit of %d seconds",
                       clip->name, AB_MAX_CLIP_SECONDS);
    }
    return TRUE;
}

gboolean ab_draft_finish(AbDraft *draft, GError **error) {
    AbModel *model = draft->model;
    if (model->rig->joint_count == 0) {
        return ab_fail(error, AB_ERROR_INVALID, "it has no nodes, so there is nothing to animate");
    }
    for (guint i = 0; i < model->clips->len;) {
        AbRawClip *clip = g_ptr_array_index(model->clips, i);
        if (clip->tracks->len == 0) {
            ab_draft_warn(draft, "clip \"%s\" moves no joint or blendshape, and is left out",
                          clip->name);
            g_ptr_array_remove_index(model->clips, i);
        } else if (ab_draft_check_clip(draft, clip, error)) {
            i++;
        } else {
            return FALSE;
        }
    }
    ab_rig_finish(model->rig);
    return TRUE;
}
