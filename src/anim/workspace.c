#include "anim/mixer_state.h"

AbWorkspace *ab_workspace_new(void) {
    AbWorkspace *workspace = g_new0(AbWorkspace, 1);
    workspace->reserve = ab_reserve_new();
    return workspace;
}

static void free_troupe_room(AbWorkspace *workspace) {
    g_aligned_free(workspace->troupe_values);
    g_aligned_free(workspace->troupe_models);
    g_free(workspace->troupe_marks);
    g_free(workspace->troupe_known);
    g_free(workspace->troupe_marked);
}

static void make_troupe_room(AbWorkspace *workspace) {
    gsize transform = sizeof(AbTransform) / sizeof(float);
    free_troupe_room(workspace);
    workspace->troupe_values = ab_lanes_new((gsize)AB_MOST_LANES * workspace->size);
    workspace->troupe_models = ab_lanes_new(AB_MOST_LANES * transform * workspace->joint_count);
    workspace->troupe_marks = g_new0(guint8, workspace->size / 4 + 1);
    workspace->troupe_known = g_new0(guint8, workspace->joint_count + 1);
    workspace->troupe_marked = g_new(int, workspace->size / 4 + 1);
}

void ab_workspace_fit(AbWorkspace *workspace, const AbLayout *layout) {
    float **arrays[] = {&workspace->layer,       &workspace->totals,      &workspace->neutral,
                        &workspace->near_flip,   &workspace->before.now,  &workspace->before.ahead,
                        &workspace->shown.now,   &workspace->shown.ahead, &workspace->after.now,
                        &workspace->after.ahead, &workspace->spare};
    gboolean more_floats = !workspace->memory || layout->size > workspace->size;
    gboolean more_joints = layout->rig->joint_count > workspace->joint_count;
    if (more_floats) {
        workspace->size = layout->size;
        g_aligned_free(workspace->memory);
        workspace->memory = ab_lanes_new(G_N_ELEMENTS(arrays) * layout->size);
        for (guint i = 0; i < G_N_ELEMENTS(arrays); i++) {
            *arrays[i] = workspace->memory + i * layout->size;
        }
    }
    if (more_joints || !workspace->known) {
        workspace->joint_count = layout->rig->joint_count;
        workspace->layer_model = g_renew(AbQuat, workspace->layer_model, workspace->joint_count);
        workspace->blended_model =
            g_renew(AbQuat, workspace->blended_model, workspace->joint_count);
        workspace->models = g_renew(AbTransform, workspace->models, workspace->joint_count);
        g_free(workspace->known);
        workspace->known = g_new0(guint8, workspace->joint_count + 1);
    }
    if (more_floats || more_joints) {
        make_troupe_room(workspace);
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
        free_troupe_room(workspace);
        ab_reserve_free(workspace->reserve);
        g_free(workspace);
    }
}
