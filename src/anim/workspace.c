#include "anim/mixer_state.h"

AbWorkspace *ab_workspace_new(void) {
    return g_new0(AbWorkspace, 1);
}

void ab_workspace_fit(AbWorkspace *workspace, const AbLayout *layout) {
    float **arrays[] = {&workspace->layer,       &workspace->totals,      &workspace->neutral,
                        &workspace->near_flip,   &workspace->before.now,  &workspace->before.ahead,
                        &workspace->shown.now,   &workspace->shown.ahead, &workspace->after.now,
                        &workspace->after.ahead, &workspace->spare};
    if (!workspace->memory || layout->size > workspace->size) {
        workspace->size = layout->size;
        g_aligned_free(workspace->memory);
        workspace->memory = ab_lanes_new(G_N_ELEMENTS(arrays) * layout->size);
        for (guint i = 0; i < G_N_ELEMENTS(arrays); i++) {
            *arrays[i] = workspace->memory + i * layout->size;
        }
    }
    if (layout->rig->joint_count > workspace->joint_count) {
        workspace->joint_count = layout->rig->joint_count;
        workspace->layer_model = g_renew(AbQuat, workspace->layer_model, workspace->joint_count);
        workspace->blended_model =
            g_renew(AbQuat, workspace->blended_model, workspace->joint_count);
        workspace->models = g_renew(AbTransform, workspace->models, workspace->joint_count);
        workspace->known_joints = g_renew(int, workspace->known_joints, workspace->joint_count);
        g_free(workspace->known);
        workspace->known = g_new0(guint8, workspace->joint_count);
    }
}

float *ab_workspace_spare_pose(const AbWorkspace *workspace) {
    return workspace->spare;
}

void ab_workspace_free(AbWorkspace *workspace) {
    if (workspace) {
        g_aligned_free(workspace->memory);
        g_free(workspace->layer_model);
        g_free(workspace->blended_model);
        g_free(workspace->models);
        g_free(workspace->known);
        g_free(workspace->known_joints);
        g_free(workspace);
    }
}
