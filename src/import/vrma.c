/* VRM animations. An expression's weight is the X translation of a node, and the gaze is the
 * rotation of another, relative to the head. */
#include "import/gltf.h"

static const char *const GROUPS[] = {"preset", "custom"};
static const AbRole EYES[] = {AB_ROLE_LEFT_EYE, AB_ROLE_RIGHT_EYE};

static JsonNode *animation_of(const AbGltf *gltf) {
    return ab_json_get(gltf->file->root, "extensions", "VRMC_vrm_animation");
}

/* Their axes are the model's, as the gaze's are. */
static gboolean add_eyes(AbGltf *gltf, GError **error) {
    AbRig *rig = gltf->draft->model->rig;
    int head = rig->role_joints[AB_ROLE_HEAD];
    for (guint i = 0; head >= 0 && i < G_N_ELEMENTS(EYES); i++) {
        if (rig->role_joints[EYES[i]] >= 0) {
            continue;
        }
        AbTransform rest = {AB_VEC3_ZERO, ab_quat_inverse(rig->joints[head].model.r), AB_VEC3_ONE};
        int eye = ab_draft_add_joint(gltf->draft, ab_role_name(EYES[i]), -1, head, rest, error);
        if (eye < 0) {
            return FALSE;
        }
        rig->joints[eye].role = EYES[i];
        rig->role_joints[EYES[i]] = eye;
    }
    return TRUE;
}

gboolean ab_vrma_add_targets(AbGltf *gltf, GError **error) {
    for (guint i = 0; i < G_N_ELEMENTS(GROUPS); i++) {
        JsonNode *group = ab_json_get(animation_of(gltf), "expressions", GROUPS[i]);
        g_autoptr(GList) names = ab_json_names(group);
        for (const GList *name = names; name; name = name->next) {
            if (!ab_gltf_item(gltf->file, "nodes", ab_json_get(group, name->data, "node"), error) ||
                ab_draft_add_shape(gltf->draft, name->data, 0, error) < 0) {
                g_prefix_error(error, "the VRM expression \"%.200s\": ", (char *)name->data);
                return FALSE;
            }
        }
    }
    JsonNode *gaze = ab_json_get(animation_of(gltf), "lookAt", "node");
    return !gaze || (ab_gltf_item(gltf->file, "nodes", gaze, error) && add_eyes(gltf, error));
}

/* A copy of the newest clip's track on that node, which has no keys if there is none. */
static AbTrack find_track(const AbGltf *gltf, JsonNode *reference, AbChannelKind kind) {
    const GPtrArray *clips = gltf->draft->model->clips;
    const AbRawClip *clip = g_ptr_array_index(clips, clips->len - 1);
    int node = ab_gltf_index(gltf->file, "nodes", reference, NULL);
    for (guint i = 0; node >= 0 && i < clip->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(clip, i);
        if (track->kind == kind && track->target == gltf->node_joints[node]) {
            return *track;
        }
    }
    return (AbTrack){0};
}

/* Gives `target` the curve of `source`: its X for a shape, or its rotation for an eye. */
static gboolean derive_track(AbGltf *gltf, AbTrack source, AbChannelKind kind, int target,
                             GError **error) {
    if (source.key_count == 0 || target < 0 || ab_draft_has_track(gltf->draft, kind, target)) {
        return TRUE;
    }
    AbTrack *track = ab_draft_add_track(gltf->draft, kind, target, source.interpolation,
                                        source.key_count, error);
    if (!track) {
        return FALSE;
    }
    memcpy(track->times, source.times, source.key_count * sizeof(float));
    int count = source.key_count * (source.interpolation == AB_INTERPOLATION_CUBIC ? 3 : 1);
    for (int i = 0; i < count; i++) {
        const float *value = source.values + (gsize)i * ab_channel_width(source.kind);
        if (kind == AB_CHANNEL_SHAPE) {
            track->values[i] = value[0];
        } else {
            AbQuat turn = ab_quat_mul(gltf->draft->model->rig->joints[target].rest.r,
                                      (AbQuat){value[0], value[1], value[2], value[3]});
            memcpy(track->values + (gsize)4 * i, &turn, sizeof turn);
        }
    }
    return TRUE;
}

gboolean ab_vrma_add_tracks(AbGltf *gltf, GError **error) {
    const AbRig *rig = gltf->draft->model->rig;
    gboolean ok = TRUE;
    for (guint i = 0; i < G_N_ELEMENTS(GROUPS); i++) {
        JsonNode *group = ab_json_get(animation_of(gltf), "expressions", GROUPS[i]);
        g_autoptr(GList) names = ab_json_names(group);
        for (const GList *name = names; ok && name; name = name->next) {
            AbTrack source =
                find_track(gltf, ab_json_get(group, name->data, "node"), AB_CHANNEL_TRANSLATION);
            ok = derive_track(gltf, source, AB_CHANNEL_SHAPE,
                              ab_rig_find_shape(rig, name->data, NULL), error);
        }
    }
    AbTrack gaze =
        find_track(gltf, ab_json_get(animation_of(gltf), "lookAt", "node"), AB_CHANNEL_ROTATION);
    for (guint i = 0; ok && i < G_N_ELEMENTS(EYES); i++) {
        ok = derive_track(gltf, gaze, AB_CHANNEL_ROTATION, rig->role_joints[EYES[i]], error);
    }
    return ok;
}
