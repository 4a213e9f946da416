#include "anim/troupe_kernel.h"

#include "animblend/anim/troupe_joints.h"

void KERNEL(ab_troupe_write_back)(AbTroupe *troupe) {
    for (int i = 0; i < troupe->marked_count; i++) {
        int first = troupe->marked[i];
        for (int at = first, part = 0;
             troupe->marks[first / 4] == AB_TROUPE_CHANGED && part < parts_at(troupe, first);
             at += AB_LANES, part++) {
            scatter_four((Floats *)troupe->values + at, &troupe->poses, at);
        }
        troupe->marks[first / 4] = AB_TROUPE_UNREAD;
    }
    troupe->marked_count = 0;
    memset(troupe->known, FALSE, troupe->layout->rig->joint_count);
}

void KERNEL(ab_troupe_find_point)(AbTroupe *troupe, int joint, AbVec3 point, const AbRows *places) {
    Vec3s found = transform_point(model_of(troupe, joint), vec3s_of(point));
    for (int i = 0; i < troupe->count; i++) {
        *(AbVec3 *)places->of[i] = (AbVec3){found.x[i], found.y[i], found.z[i]};
    }
}
