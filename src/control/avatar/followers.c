/* Faces, hair and clothes often come on a copy of the body's skeleton. */
#include <string.h>

#include "animblend/base/names.h"
#include "control/avatar/rules.h"

#define SAME_PLACE 0.05F /* metres */

enum {
    FEWEST_IN_ARMATURE = 3
};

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

GArray *ab_followers_find(const AbRig *rig, AbChannels *live, GPtrArray *warnings) {
    g_auto(GStrv) stems = g_new0(char *, rig->joint_count + 1);
    for (int i = 0; i < rig->joint_count; i++) {
        stems[i] = stem_of(rig->joints[i].name);
    }
    GArray *followers = g_array_new(FALSE, FALSE, sizeof(AbFollower));
    int astray = 0;
    const char *example = NULL;
    for (int i = 0; i < rig->joint_count; i++) {
        int twin = rig->joints[i].role == AB_ROLE_NONE ? find_namesake(rig, stems, i) : -1;
        if (!is_apart(rig, i, twin)) {
            continue;
        }
        if (ab_vec3_distance(rig->joints[i].model.t, rig->joints[twin].model.t) > SAME_PLACE) {
            example = astray++ == 0 ? rig->joints[i].name : example;
            continue;
        }
        AbFollower follower = {
            i, twin, ab_transform_relative(rig->joints[twin].model, rig->joints[i].model)};
        g_array_append_val(followers, follower);
        live->has[AB_CHANNEL_ROTATION][i] = live->has[AB_CHANNEL_TRANSLATION][i] = 1;
    }
    if (astray >= FEWEST_IN_ARMATURE) {
        g_ptr_array_add(
            warnings,
            g_strdup_printf(
                "the avatar has a second armature, with \"%s\", that stands apart from the body "
                "and will not follow it; join the two, or give them the same pose",
                example));
    }
    return followers;
}

void ab_followers_apply(const GArray *followers, AbPosing *posing) {
    for (guint i = 0; i < followers->len; i++) {
        const AbFollower *follower = &g_array_index(followers, AbFollower, i);
        AbTransform model =
            ab_transform_mul(ab_posing_model(posing, follower->leader), follower->offset);
        ab_posing_set_model_position(posing, follower->joint, model.t);
        ab_posing_set_model_rotation(posing, follower->joint, model.r);
    }
}
