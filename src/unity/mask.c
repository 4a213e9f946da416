#include "animblend/unity/mask.h"

#include <string.h>

#include "animblend/base/error.h"
#include "unity/meta.h"
#include "unity/paths.h"

#define FLAG_DIGITS 8 /* each is a little-endian 32-bit number */

static const struct {
    const char *name;
    AbPartSet parts;
} FLAGS[] = {
    {"root", AB_PART_BIT(AB_PART_HIPS)},
    {"body", AB_PART_BIT(AB_PART_TRUNK)},
    {"head", AB_PART_BIT(AB_PART_HEAD) | AB_PARTS_FACE},
    {"leftLeg", AB_PART_BIT(AB_PART_LEFT_LEG)},
    {"rightLeg", AB_PART_BIT(AB_PART_RIGHT_LEG)},
    {"leftArm", AB_PART_BIT(AB_PART_LEFT_ARM)},
    {"rightArm", AB_PART_BIT(AB_PART_RIGHT_ARM)},
    {"leftFingers", AB_PART_BIT(AB_PART_LEFT_HAND)},
    {"rightFingers", AB_PART_BIT(AB_PART_RIGHT_HAND)},
    {"leftFootIK", 0},
    {"rightFootIK", 0},
    {"leftHandIK", 0},
    {"rightHandIK", 0},
};

struct AbUnityMask {
    AbUnityAsset *asset;
    const AbYaml *fields;
};

const char *ab_unity_path_end(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

int ab_unity_find_joint(const AbRig *rig, const char *path) {
    return ab_rig_find_joint(rig, ab_unity_path_end(path), NULL);
}

static gboolean is_on(const char *flags, guint index) {
    gsize start = index * FLAG_DIGITS;
    return strnlen(flags, start + 1) <= start || strspn(flags + start, "0") < FLAG_DIGITS;
}

AbPartSet ab_unity_mask_parts(const char *flags) {
    AbPartSet parts = 0;
    for (guint i = 0; i < G_N_ELEMENTS(FLAGS); i++) {
        parts |= is_on(flags, i) ? FLAGS[i].parts : 0;
    }
    return parts;
}

AbUnityMask *ab_unity_mask_load(const char *path, GError **error) {
    g_autoptr(AbUnityAsset) asset = ab_unity_asset_load(path, error);
    const AbUnityObject *object = asset ? ab_unity_asset_first(asset, AB_UNITY_MASK) : NULL;
    if (!object) {
        if (asset) {
            ab_error_set(error, AB_ERROR_INVALID, "%s: it holds no avatar mask", path);
        }
        return NULL;
    }
    AbUnityMask *mask = g_new(AbUnityMask, 1);
    *mask = (AbUnityMask){g_steal_pointer(&asset), object->fields};
    return mask;
}

void ab_unity_mask_free(AbUnityMask *mask) {
    ab_unity_asset_free(mask->asset);
    g_free(mask);
}

AbPartSet ab_unity_mask_body(const AbUnityMask *mask) {
    return ab_unity_mask_parts(ab_yaml_text(mask->fields, "m_Mask"));
}

GPtrArray *ab_unity_mask_flags(const AbUnityMask *mask) {
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < G_N_ELEMENTS(FLAGS); i++) {
        if (is_on(ab_yaml_text(mask->fields, "m_Mask"), i)) {
            g_ptr_array_add(names, (char *)FLAGS[i].name);
        }
    }
    return names;
}

int ab_unity_mask_count_transforms(const AbUnityMask *mask, int *on) {
    int count = *on = 0;
    AB_YAML_FOR_EACH (element, mask->fields, "m_Elements") {
        count++;
        *on += ab_yaml_number(element, "m_Weight", 0) > 0;
    }
    return count;
}

/* Unity plays a human figure as any other rig if its .meta says so. */
static gboolean plays_as_humanoid(const AbRig *rig, const char *path) {
    g_autoptr(AbUnityAsset) meta = path ? ab_unity_meta_load(path, NULL) : NULL;
    gint64 type = ab_unity_meta_rig_type(ab_unity_importer(meta));
    return ab_rig_is_humanoid(rig) && type != AB_UNITY_RIG_GENERIC && type != AB_UNITY_RIG_LEGACY;
}

/* Bones, what carries them, and whatever sits in a limb, since retargeting drives twist bones. */
static gboolean goes_by_flags(const AbRig *rig, int joint) {
    AbPart part = rig->joints[joint].part;
    gboolean by_flags = part >= AB_PART_LEFT_ARM && part <= AB_PART_RIGHT_LEG;
    for (AbRole role = 0; role < AB_ROLE_COUNT && !by_flags; role++) {
        by_flags = ab_rig_is_within(rig, rig->role_joints[role], joint);
    }
    return by_flags;
}

float *ab_unity_mask_joints(const AbUnityMask *mask, const AbRig *rig, const char *avatar_path) {
    gboolean is_humanoid = plays_as_humanoid(rig, avatar_path);
    gboolean has_list = ab_yaml_first(mask->fields, "m_Elements") != NULL;
    AbPartSet parts = ab_unity_mask_body(mask);
    float *weights = g_new(float, rig->joint_count);
    for (int i = 0; i < rig->joint_count; i++) {
        AbPart part = rig->joints[i].part;
        gboolean by_part = part != AB_PART_NONE && (is_humanoid || !has_list);
        weights[i] = (float)(by_part ? ab_parts_have(parts, part) : !has_list);
    }
    AB_YAML_FOR_EACH (element, mask->fields, "m_Elements") {
        int joint = ab_unity_find_joint(rig, ab_yaml_text(element, "m_Path"));
        if (joint >= 0 && !(is_humanoid && goes_by_flags(rig, joint))) {
            weights[joint] = (float)(ab_yaml_number(element, "m_Weight", 0) > 0);
        }
    }
    return weights;
}
