/* Takes roles from the configuration, the file's own table, names or the tree's shape, in that
 * order, and checks them against the rest pose. */
#include "import/humanoid.h"

#include "animblend/base/error.h"
#include "animblend/curves/stance.h"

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

/* Whatever names have found stays, unless the shape gives a whole, standing humanoid. */
static void find_roles(AbDraft *draft, const AbOverrides *overrides) {
    AbRig *rig = draft->model->rig;
    AbRoleMap named = overrides->map;
    ab_roles_find_by_name(rig, &named);
    apply_map(rig, &named, overrides);
    if (ab_rig_is_humanoid(rig)) {
        return;
    }
    AbRoleMap shaped = overrides->map;
    ab_roles_find_by_shape(rig, &shaped);
    ab_roles_find_by_name(rig, &shaped);
    apply_map(rig, &shaped, overrides);
    if (rests(rig, ab_posture_is_standing)) {
        ab_draft_warn(
            draft, "its joints' names follow no known convention, so the humanoid was found from "
                   "the skeleton's shape; \"animblend check\" shows the roles");
    } else {
        apply_map(rig, &named, overrides);
    }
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

/* Why roles that were only guessed cannot be right, or NULL. */
static const char *find_doubt(const AbRig *rig) {
    if (rests(rig, ab_posture_is_collapsed)) {
        return "its limbs have no length";
    }
    if (rests(rig, ab_posture_is_on_all_fours)) {
        return "it stands on four legs";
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
            "assimp reads it wrongly: its limbs collapse, as happens with Maya's segment scale "
            "compensation; open it in Blender and export a .glb");
    }
    const char *doubt = draft->declares_roles || gives_a_joint(overrides) ? NULL : find_doubt(rig);
    if (doubt) {
        apply_map(rig, &overrides->map, overrides);
        ab_draft_warn(draft, "it is not taken for a humanoid, because %s", doubt);
    }
    return check_order(rig, error);
}
