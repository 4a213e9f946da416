/* Transforms of whole models. */
#include "import/draft.h"

/* A spline's tangents turn and stretch, but do not shift. */
void ab_track_place(const AbTrack *track, AbTransform placement) {
    g_assert(track->kind != AB_CHANNEL_SHAPE);
    gboolean is_cubic = track->interpolation == AB_INTERPOLATION_CUBIC;
    for (int i = 0; i < track->key_count * (is_cubic ? 3 : 1); i++) {
        float *value = track->values + (gsize)i * ab_channel_width(track->kind);
        AbVec3 vector = {value[0], value[1], value[2]};
        if (track->kind == AB_CHANNEL_ROTATION) {
            AbQuat turned =
                ab_quat_mul(placement.r, (AbQuat){value[0], value[1], value[2], value[3]});
            memcpy(value, &turned, sizeof turned);
            continue;
        }
        vector = ab_vec3_mul(vector, placement.s);
        if (track->kind == AB_CHANNEL_TRANSLATION) {
            vector = ab_quat_rotate(placement.r, vector);
            vector = is_cubic && i % 3 != 1 ? vector : ab_vec3_add(vector, placement.t);
        }
        memcpy(value, &vector, sizeof vector);
    }
}

void ab_model_place(AbModel *model, AbTransform placement) {
    g_assert(placement.s.x == placement.s.y && placement.s.x == placement.s.z);
    AbRig *rig = model->rig;
    for (guint c = 0; c < model->clips->len; c++) {
        const AbRawClip *clip = g_ptr_array_index(model->clips, c);
        for (guint i = 0; i < clip->tracks->len; i++) {
            const AbTrack *track = ab_raw_clip_track(clip, i);
            if (track->kind != AB_CHANNEL_SHAPE && rig->joints[track->target].parent < 0) {
                ab_track_place(track, placement);
            }
        }
    }
    for (int i = 0; i < rig->joint_count; i++) {
        if (rig->joints[i].parent < 0) {
            rig->joints[i].rest = ab_transform_mul(placement, rig->joints[i].rest);
        }
    }
    rig->file_to_model = ab_transform_mul(placement, rig->file_to_model);
    ab_rig_finish(rig);
}

AbTransform ab_transform_from_matrix(const float matrix[16]) {
    AbVec3 x = {matrix[0], matrix[1], matrix[2]};
    AbVec3 y = {matrix[4], matrix[5], matrix[6]};
    AbVec3 z = {matrix[8], matrix[9], matrix[10]};
    float mirror = ab_vec3_dot(ab_vec3_cross(x, y), z) < 0 ? -1 : 1;
    AbVec3 scale = {mirror * ab_vec3_length(x), ab_vec3_length(y), ab_vec3_length(z)};
    AbQuat rotation = ab_quat_from_axes(ab_vec3_scale(ab_vec3_normalize(x), mirror),
                                        ab_vec3_normalize(y), ab_vec3_normalize(z));
    return (AbTransform){{matrix[12], matrix[13], matrix[14]}, rotation, scale};
}
