/* Takes roles from the configuration, the file's own table, names or the tree's shape, in that
 * order, and checks them against the rest pose. */
#include "import/humanoid.h"

#include "animblend/base/error.h"
#include "animblend/curves/stance.h"
#include "import/rest_pose.h"

enum {
    FRAMES_TRIED = 8,
    FEWEST_SEGMENTS = 15 /* of a body */
};

static void apply_map(AbRig *rig, const AbRoleMap *map, const AbOverrides *overrides) {
    for (int i = 0; i < rig->joint_count; i++) {
        rig->joints[i].role = AB_ROLE_NONE;
    }
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        if (map->joints[role] >= 0 && !overrides->is_given[role]) {
            rig->joints[map->joints[role]].role = role;
        }
    }
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        if (overrides->map.joints[role] >= 0) {
            rig->joints[overrides->map.joints[role]].role = role;
        }
    }
    ab_rig_finish(rig);
}

static gboolean rests(const AbRig *rig, gboolean (*judge)(const AbRig *, const AbTransform *)) {
    g_autofree AbTransform *model = ab_stance_at_rest(rig);
    return ab_rig_is_humanoid(rig) && judge(rig, model);
}

/* The poses that a file offers, likeliest to stand first. */
static GPtrArray *list_poses(const AbDraft *draft) {
    const AbModel *model = draft->model;
    GPtrArray *poses = g_ptr_array_new_with_free_func((GDestroyNotify)ab_local_pose_free);
    g_ptr_array_add(poses, ab_local_pose_new(model->rig));
    g_ptr_array_add(poses,
                    draft->has_skin ? ab_draft_bound_pose(draft) : ab_draft_zero_pose(draft));
    for (int i = 0; !draft->has_skin && model->clips->len > 0 && i < FRAMES_TRIED; i++) {
        const AbRawClip *clip = model->clips->pdata[0];
        g_ptr_array_add(poses, ab_local_pose_new(model->rig));
        ab_raw_clip_sample(clip, clip->duration * i / FRAMES_TRIED, poses->pdata[poses->len - 1]);
    }
    return poses;
}

/* Gives the rig the roles that its shape shows in a pose, and tells whether that then stands. A
 * head that was found by name stays, as a shape cannot tell it from its tip. */
static gboolean try_shape(AbRig *rig, const AbLocalPose *pose, int head,
                          const AbOverrides *overrides) {
    g_autoptr(AbRig) posed = ab_local_pose_new_rig(pose, rig);
    AbRoleMap shaped = overrides->map;
    shaped.joints[AB_ROLE_HEAD] = head;
    if (!ab_roles_find_by_shape(posed, &shaped)) {
        return FALSE;
    }
    ab_roles_find_by_name(posed, &shaped);
    apply_map(posed, &shaped, overrides);
    apply_map(rig, &shaped, overrides);
    return rests(posed, ab_posture_is_standing);
}

/* Whatever names have found stays, unless the shape gives a whole, standing humanoid. */
static void find_roles(AbDraft *draft, const AbOverrides *overrides) {
    AbRig *rig = draft->model->rig;
    AbRoleMap named = overrides->map;
    ab_roles_find_by_name(rig, &named);
    apply_map(rig, &named, overrides);
    if (ab_rig_is_humanoid(rig)) {
        return;
    }
    g_autoptr(GPtrArray) poses = list_poses(draft);
    for (guint i = 0; i < poses->len; i++) {
        if (try_shape(rig, poses->pdata[i], named.joints[AB_ROLE_HEAD], overrides)) {
            ab_draft_warn(draft,
                          "its joints' names follow no known convention, so the humanoid was found "
                          "from the skeleton's shape; \"animblend check\" shows the roles");
            return;
        }
    }
    apply_map(rig, &named, overrides);
}

static gboolean check_order(const AbRig *rig, GError **error) {
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        int joint = rig->role_joints[role];
        int parent = ab_rig_humanoid_parent(rig, role);
        if (joint >= 0 && ab_rig_is_within(rig, parent, joint)) {
            return ab_fail(error, AB_ERROR_INVALID,
                           "%s (\"%s\") must be below %s (\"%s\") in the tree, not above it",
                           ab_role_name(role), rig->joints[joint].name,
                           ab_role_name(rig->joints[parent].role), rig->joints[parent].name);
        }
    }
    return TRUE;
}

static gboolean collapses_in_a_clip(const AbModel *model) {
    for (guint i = 0; ab_rig_is_humanoid(model->rig) && i < model->clips->len; i++) {
        g_auto(AbSurvey) survey = ab_survey_begin(model->rig, g_ptr_array_index(model->clips, i));
        if (ab_survey_next(&survey) && ab_posture_is_collapsed(model->rig, survey.model)) {
            return TRUE;
        }
    }
    return FALSE;
}

/* Some suits export each segment's place in the world, side by side. */
static gboolean is_flat(const AbRig *rig) {
    int head = rig->role_joints[AB_ROLE_HEAD];
    int beside = 0;
    for (int i = 0; head >= 0 && i < rig->joint_count; i++) {
        beside += rig->joints[i].parent == rig->joints[head].parent;
    }
    return !ab_rig_has_upper_body(rig) && beside >= MAX(rig->joint_count - 2, FEWEST_SEGMENTS);
}

/* Why roles that were only guessed cannot be right, or NULL. */
static const char *find_doubt(const AbDraft *draft) {
    const AbRig *rig = draft->model->rig;
    if (rests(rig, ab_posture_is_collapsed)) {
        return "its limbs have no length";
    }
    const char *animal = ab_rig_is_humanoid(rig) ? ab_draft_find_animal(draft) : NULL;
    if (animal) {
        return animal;
    }
    if (is_flat(rig)) {
        return "its joints all hang side by side; export it as a skeleton, with its hierarchy";
    }
    return check_order(rig, NULL) ? NULL : "its bones are not in a humanoid's order";
}

static gboolean gives_a_joint(const AbOverrides *overrides) {
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        if (overrides->map.joints[role] >= 0) {
            return TRUE;
        }
    }
    return FALSE;
}

gboolean ab_draft_find_humanoid(AbDraft *draft, const AbOverrides *overrides, GError **error) {
    AbRig *rig = draft->model->rig;
    ab_draft_take_lengths_from_motion(draft);
    if (!overrides->detects) {
        apply_map(rig, &overrides->map, overrides);
    } else if (draft->declares_roles) {
        AbRoleMap declared;
        memcpy(declared.joints, rig->role_joints, sizeof declared.joints);
        apply_map(rig, &declared, overrides);
    } else {
        find_roles(draft, overrides);
    }
    if (draft->is_from_assimp &&
        (rests(rig, ab_posture_is_collapsed) || collapses_in_a_clip(draft->model))) {
        return ab_fail(
            error, AB_ERROR_UNSUPPORTED,
            "assimp reads it wrongly: its limbs collapse, as happens when a scale is animated and "
            "compensated; open it in Blender and export a .glb");
    }
    const char *doubt =
        draft->declares_roles || gives_a_joint(overrides) ? NULL : find_doubt(draft);
    if (doubt) {
        apply_map(rig, &overrides->map, overrides);
        ab_draft_warn(draft, "it is not taken for a humanoid, because %s", doubt);
    }
    return check_order(rig, error);
}
