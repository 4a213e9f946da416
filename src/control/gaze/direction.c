#include "animblend/control/gaze_direction.h"
#include "control/gaze/look_eyes.h"

struct AbGazeReader {
    const AbRig *rig;
    AbEyes eyes;
};

AbGazeReader *ab_gaze_reader_new(const AbRig *rig) {
    AbGazeReader *reader = g_new(AbGazeReader, 1);
    reader->rig = rig;
    ab_eyes_init(&reader->eyes, rig);
    return reader;
}

void ab_gaze_reader_free(AbGazeReader *reader) {
    ab_eyes_clear(&reader->eyes);
    g_free(reader);
}

/* At rest, the head and the eyes face +Z. */
static AbVec3 turned_with(const AbRig *rig, const AbTransform *model, int joint, AbVec3 direction) {
    return ab_quat_rotate(ab_quat_mul(model[joint].r, ab_quat_inverse(rig->joints[joint].model.r)),
                          direction);
}

gboolean ab_gaze_reader_read(const AbGazeReader *reader, const AbTransform *model,
                             const float *shapes, AbVec3 *direction) {
    int head = reader->rig->role_joints[AB_ROLE_HEAD];
    if (head < 0) {
        return FALSE;
    }
    AbVec3 sum = {0};
    for (gsize side = 0; side < G_N_ELEMENTS(reader->eyes.joints); side++) {
        int eye = reader->eyes.joints[side];
        sum = eye < 0 ? sum : ab_vec3_add(sum, turned_with(reader->rig, model, eye, AB_VEC3_Z));
    }
    float length = ab_vec3_length(sum);
    AbQuat by_shapes = ab_angles_rotation(ab_eyes_shown(&reader->eyes, shapes));
    *direction = length > 0
                     ? ab_vec3_scale(sum, 1 / length)
                     : turned_with(reader->rig, model, head, ab_quat_rotate(by_shapes, AB_VEC3_Z));
    return TRUE;
}
