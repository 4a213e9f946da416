#include "anim/mixer_state.h"
#include "anim/troupe_kernel.h"

void ab_troupe_begin(AbTroupe *troupe, AbWorkspace *workspace, const AbLayout *layout) {
    g_assert(layout->size <= workspace->size && layout->rig->joint_count <= workspace->joint_count);
    troupe->layout = layout;
    troupe->workspace = workspace;
    troupe->count = troupe->marked_count = 0;
    troupe->values = workspace->troupe_values;
    troupe->marks = workspace->troupe_marks;
    troupe->marked = workspace->troupe_marked;
    troupe->models = workspace->troupe_models;
    troupe->known = workspace->troupe_known;
}

void ab_troupe_add(AbTroupe *troupe, float *pose, const float *held, float seconds) {
    g_assert(troupe->count < ab_troupe_room());
    troupe->poses.of[troupe->count] = pose;
    troupe->held.of[troupe->count] = (float *)held;
    troupe->seconds[troupe->count++] = seconds;
}

void ab_troupe_close(AbTroupe *troupe) {
    ab_rows_pad(&troupe->poses, troupe->count);
    ab_rows_pad(&troupe->held, troupe->count);
    for (int i = troupe->count; i < AB_MOST_LANES; i++) {
        troupe->seconds[i] = troupe->seconds[troupe->count - 1];
    }
}

void ab_troupe_flush(AbTroupe *troupe) {
    AB_CHOSEN(ab_troupe_write_back)(troupe);
}

void ab_troupe_locate(AbTroupe *troupe, int joint, AbVec3 point, AbRows places) {
    AB_CHOSEN(ab_troupe_find_point)(troupe, joint, point, &places);
}
