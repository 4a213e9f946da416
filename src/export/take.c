#include "animblend/export/take.h"

#include "animblend/base/error.h"
#include "animblend/base/limits.h"

#define MOST_BYTES (1024 * AB_MIB)

AbTake *ab_take_new(const AbRig *rig, double rate) {
    AbTake *take = g_new(AbTake, 1);
    *take = (AbTake){ab_rig_ref(rig), rate, 0, g_array_new(FALSE, FALSE, sizeof(AbTransform)),
                     g_array_sized_new(FALSE, FALSE, sizeof(float), 1)};
    return take;
}

void ab_take_free(AbTake *take) {
    if (take) {
        g_array_unref(take->joints);
        g_array_unref(take->shapes);
        ab_rig_unref(take->rig);
        g_free(take);
    }
}

gboolean ab_take_check_length(const AbRig *rig, gint64 frames, GError **error) {
    gsize frame_bytes = rig->joint_count * sizeof(AbTransform) + rig->shape_count * sizeof(float);
    gint64 most = (gint64)(MOST_BYTES / MAX(frame_bytes, 1));
    return frames <= most ||
           ab_fail(error, AB_ERROR_LIMIT,
                   "the animation passes the limit of %zu MiB after %" G_GINT64_FORMAT
                   " frames; lower the rate or make it shorter",
                   MOST_BYTES / AB_MIB, most);
}

gboolean ab_take_add(AbTake *take, const AbLocalPose *pose, AbVec3 position, AbQuat rotation,
                     GError **error) {
    const AbRig *rig = take->rig;
    if (!ab_take_check_length(rig, take->frame_count + 1, error)) {
        return FALSE;
    }
    g_array_append_vals(take->joints, pose->joints, rig->joint_count);
    g_array_append_vals(take->shapes, pose->shapes, rig->shape_count);
    AbLocalPose added = ab_take_frame(take, take->frame_count++);
    for (int i = 0; i < rig->joint_count; i++) {
        if (rig->joints[i].parent < 0) {
            added.joints[i] =
                ab_transform_mul((AbTransform){position, rotation, AB_VEC3_ONE}, added.joints[i]);
        }
    }
    return TRUE;
}

AbLocalPose ab_take_frame(const AbTake *take, int frame) {
    g_assert(frame >= 0 && frame < take->frame_count);
    return (AbLocalPose){
        &g_array_index(take->joints, AbTransform, (gsize)frame * take->rig->joint_count),
        &g_array_index(take->shapes, float, (gsize)frame * take->rig->shape_count)};
}
