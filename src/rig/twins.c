#include "animblend/rig/twins.h"

#include <string.h>

#include "animblend/base/names.h"

#define SAME_PLACE 0.05F /* metres */

/* Without a namespace, or the ".2" or ".001" that tells copies apart. */
static char *stem_of(const char *name) {
    const char *colon = strrchr(name, ':');
    g_autofree char *stem = g_strdup(colon ? colon : name);
    char *dot = strrchr(stem, '.');
    if (dot && strspn(dot + 1, "0123456789") == strlen(dot + 1)) {
        *dot = '\0';
    }
    return ab_name_fold(stem);
}

/* Of several joints with one stem, such as Rigify's "spine.001", the one that is nearest. */
static int find_namesake(const AbRig *rig, char *const *stems, int joint) {
    int nearest = -1;
    float least = INFINITY;
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        int other = rig->role_joints[role];
        float distance =
            other < 0 ? INFINITY
                      : ab_vec3_distance(rig->joints[joint].model.t, rig->joints[other].model.t);
        if (distance < least && strcmp(stems[other], stems[joint]) == 0) {
            nearest = other;
            least = distance;
        }
    }
    return nearest;
}

/* A joint inside the body's own chains, such as the second half of a limb, is no copy. */
static gboolean is_apart(const AbRig *rig, int joint, int twin) {
    int hips = rig->role_joints[AB_ROLE_HIPS];
    return twin >= 0 && !ab_rig_is_within(rig, joint, hips) &&
           !ab_rig_is_within(rig, twin, joint) && !ab_rig_is_within(rig, joint, twin);
}

GArray *ab_rig_find_twins(const AbRig *rig) {
    g_auto(GStrv) stems = g_new0(char *, rig->joint_count + 1);
    for (int i = 0; i < rig->joint_count; i++) {
        stems[i] = stem_of(rig->joints[i].name);
    }
    GArray *twins = g_array_new(FALSE, FALSE, sizeof(AbTwin));
    for (int i = 0; i < rig->joint_count; i++) {
        int leader = rig->joints[i].role == AB_ROLE_NONE ? find_namesake(rig, stems, i) : -1;
        if (is_apart(rig, i, leader)) {
            float distance = ab_vec3_distance(rig->joints[i].model.t, rig->joints[leader].model.t);
            g_array_append_vals(twins, &(AbTwin){i, leader, distance > SAME_PLACE}, 1);
        }
    }
    return twins;
}
