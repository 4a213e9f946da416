/* Reads <mask>. */
#include <string.h>

#include "animblend/unity/mask.h"
#include "scene/plan.h"

const float *ab_plan_parts_mask(AbPlan *plan, AbPartSet parts) {
    float *weights = ab_weights_new(plan->clip_list->layout);
    ab_weights_set_parts(plan->clip_list->layout, weights, parts, 1);
    return ab_avatar_share_mask(plan->clip_list->avatar, weights);
}

/* By its name in the file, or else by its humanoid role. */
static int find_joint(const AbRig *rig, const char *name, GError **error) {
    AbRole role = ab_role_from_name(name, NULL);
    if (role != AB_ROLE_NONE && rig->role_joints[role] >= 0 &&
        ab_rig_find_joint(rig, name, NULL) < 0) {
        return rig->role_joints[role];
    }
    return ab_rig_find_joint(rig, name, error);
}

static gboolean set_shapes(const AbLayout *layout, float *weights, const char *name, float weight,
                           GError **error) {
    if (strcmp(name, "*") == 0) {
        for (int shape = 0; shape < layout->rig->shape_count; shape++) {
            ab_weights_set(layout, weights, AB_CHANNEL_SHAPE, shape, weight);
        }
        return TRUE;
    }
    AbShapeBinding single;
    AbExpression expression = ab_rig_resolve_shape(layout->rig, name, &single, error);
    for (int i = 0; i < expression.binding_count; i++) {
        ab_weights_set(layout, weights, AB_CHANNEL_SHAPE, expression.bindings[i].shape, weight);
    }
    return expression.binding_count > 0;
}

static gboolean apply_line(const AbLayout *layout, float *weights, const xmlNode *line,
                           GError **error) {
    const char *name = ab_xml_text(line, "name", "");
    float weight = (float)ab_xml_number(line, "weight", 1);
    if (ab_xml_is(line, "part")) {
        AbPartSet parts = ab_parts_from_name(name, error);
        ab_weights_set_parts(layout, weights, parts, weight);
        return parts != 0;
    }
    if (ab_xml_is(line, "shape")) {
        return set_shapes(layout, weights, name, weight, error);
    }
    int joint = find_joint(layout->rig, name, error);
    if (joint >= 0) {
        ab_weights_set_subtree(layout, weights, joint, weight);
    }
    return joint >= 0;
}

static gboolean apply_file(const AbClipList *clip_list, float *weights, const char *path,
                           GError **error) {
    g_autoptr(AbUnityMask) mask = ab_unity_mask_load(path, error);
    if (!mask) {
        return FALSE;
    }
    ab_weights_set_parts(clip_list->layout, weights, ab_unity_mask_body(mask), 1);
    g_autofree float *joints =
        ab_unity_mask_joints(mask, clip_list->avatar->rig, clip_list->avatar->path);
    for (int joint = 0; joint < clip_list->avatar->rig->joint_count; joint++) {
        for (AbChannelKind kind = 0; kind < AB_CHANNEL_SHAPE; kind++) {
            ab_weights_set(clip_list->layout, weights, kind, joint, joints[joint]);
        }
    }
    return TRUE;
}

static const float *read_mask(AbClipList *clip_list, const AbConfig *config, const xmlNode *element,
                              GError **error) {
    float *weights = ab_weights_new(clip_list->layout);
    ab_weights_set_parts(clip_list->layout, weights, AB_PARTS_ALL,
                         (float)ab_xml_number(element, "default", 0));
    g_autofree char *path = ab_config_path(config, element, "file");
    if (path && !apply_file(clip_list, weights, path, error)) {
        ab_xml_locate_error(error, element);
        g_aligned_free(weights);
        return NULL;
    }
    AB_XML_FOR_EACH (line, element) {
        if (!apply_line(clip_list->layout, weights, line, error)) {
            ab_xml_locate_error(error, line);
            g_aligned_free(weights);
            return NULL;
        }
    }
    return ab_avatar_share_mask(clip_list->avatar, weights);
}

GHashTable *ab_plan_read_masks(AbPlan *plan, const AbConfig *config, GError **error) {
    g_autoptr(GHashTable) masks = g_hash_table_new(g_str_hash, g_str_equal);
    AB_PLAN_FOR_EACH (child, plan) {
        if (!ab_xml_is(child, "mask")) {
            continue;
        }
        const char *name = ab_xml_text(child, "name", "");
        const float *mask = read_mask(plan->clip_list, config, child, error);
        if (!mask) {
            return NULL;
        }
        if (!g_hash_table_insert(masks, (char *)name, (float *)mask)) {
            ab_xml_set_error(error, child, "a second mask named \"%s\"", name);
            return NULL;
        }
    }
    return g_steal_pointer(&masks);
}
