/* Overrides rotations in model space, so that an arm stays aimed while the hips turn below it. */
#include "anim/mixer_state.h"

gboolean ab_override_in_model_space(const AbLayout *layout, AbWorkspace *workspace, float *pose,
                                    const float *in, const float *coverage, const AbBlend *blend) {
    AbQuat *wanted = workspace->layer_model;
    AbQuat *blended = workspace->blended_model;
    gboolean any_near = FALSE;
    for (int i = 0; i < layout->rig->joint_count; i++) {
        int joint = layout->order[i];
        int parent = layout->parents[joint];
        int lane = layout->lanes[AB_CHANNEL_ROTATION][joint];
        AbQuat above = parent < 0 ? AB_QUAT_IDENTITY : blended[parent];

        /* In the layer's own pose, what it does not animate is at rest. */
        gboolean animated = lane >= 0 && coverage[lane] > 0;
        AbQuat own = ab_pose_rotation(layout, animated ? in : layout->rest, joint);
        wanted[joint] = parent < 0 ? own : ab_quat_mul(wanted[parent], own);

        AbQuat local = ab_pose_rotation(layout, pose, joint);
        if (animated) {
            AbQuat aimed = ab_quat_mul(ab_quat_inverse(above), wanted[joint]);
            float k = blend->weight * blend->mask[lane] * coverage[lane];
            gboolean near = k > 0 && k < 1 && fabsf(ab_quat_dot(local, aimed)) < AB_NEAR_FLIP;
            any_near = any_near || near;
            if (near && blend->near_flip) {
                blend->near_flip[lane] = 1;
            }
            local = ab_quat_nlerp(local, aimed, k);
            ab_lanes_set_quat(pose, lane, local);
        }
        blended[joint] = ab_quat_normalize(ab_quat_mul(above, local));
    }
    int weight = layout->rotation_blocks * AB_LANES;
    for (int i = layout->scalar_offset; i < layout->size; i++, weight++) {
        pose[i] += (in[i] - pose[i]) * blend->weight * blend->mask[weight] * coverage[weight];
    }
    return any_near;
}
