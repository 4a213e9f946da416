/* Near misses for a role that no joint was found for. */
#include "import/humanoid.h"

/* It must hang below the role's parent, and above its children. */
static gboolean could_be(const AbRig *rig, int joint, AbRole role) {
    int parent = ab_rig_humanoid_parent(rig, role);
    gboolean fits = rig->joints[joint].role == AB_ROLE_NONE &&
                    (parent < 0 || ab_rig_is_within(rig, joint, parent));
    for (AbRole child = role + 1; fits && child < AB_ROLE_COUNT; child++) {
        fits = ab_role_parent(child) != role || rig->role_joints[child] < 0 ||
               ab_rig_is_within(rig, rig->role_joints[child], joint);
    }
    return fits;
}

/* The only child of a limb's bone is likely to be the next. */
static int find_by_place(const AbRig *rig, AbRole role) {
    AbRole left = ab_role_on_side(role, AB_SIDE_LEFT);
    gboolean continues_limb = left == AB_ROLE_LEFT_LOWER_LEG || left == AB_ROLE_LEFT_FOOT ||
                              left == AB_ROLE_LEFT_LOWER_ARM || left == AB_ROLE_LEFT_HAND;
    int parent = continues_limb ? rig->role_joints[role - 1] : -1;
    int child = -1;
    int count = 0;
    for (int i = parent + 1; parent >= 0 && i < rig->joint_count; i++) {
        child = rig->joints[i].parent == parent ? i : child;
        count += rig->joints[i].parent == parent;
    }
    return count == 1 && could_be(rig, child, role) ? child : -1;
}

int ab_rig_suggest_joint(const AbRig *rig, AbRole role) {
    g_autoptr(AbBoneNames) names = ab_bone_names_new(rig);
    char **entries = ab_bone_names_of_role(names, ab_role_on_side(role, AB_SIDE_LEFT));
    for (int i = 0; entries && i < rig->joint_count; i++) {
        if (could_be(rig, i, role) && !ab_bone_names_is_helper(names, i) &&
            ab_bone_names_is_near(names, i, entries, ab_role_side(role))) {
            return i;
        }
    }
    return find_by_place(rig, role);
}
