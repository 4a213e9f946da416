/* The configuration's <humanoid> element. */
#include "animblend/base/xml.h"
#include "import/humanoid.h"

static gboolean read_bone(AbOverrides *overrides, const xmlNode *bone, const AbRig *rig,
                          GError **error) {
    const char *name = ab_xml_text(bone, "joint", NULL);
    AbRole role = ab_role_from_name(ab_xml_text(bone, "role", ""), error);
    int joint = role != AB_ROLE_NONE && name ? ab_rig_find_joint(rig, name, error) : -1;
    if (role == AB_ROLE_NONE || (name && joint < 0)) {
        ab_xml_locate_error(error, bone);
        return FALSE;
    }
    if (overrides->is_given[role]) {
        return ab_xml_fail(error, bone, "the role %s is given twice", ab_role_name(role));
    }
    for (AbRole other = 0; name && other < AB_ROLE_COUNT; other++) {
        if (overrides->map.joints[other] == joint) {
            return ab_xml_fail(error, bone, "\"%s\" already has the role %s", name,
                               ab_role_name(other));
        }
    }
    overrides->is_given[role] = TRUE;
    overrides->map.joints[role] = joint;
    return TRUE;
}

static void take_hint(AbOverrides *overrides, AbRole role, int joint) {
    for (AbRole other = 0; other < AB_ROLE_COUNT; other++) {
        joint = overrides->map.joints[other] == joint ? -1 : joint;
    }
    if (joint >= 0 && !overrides->is_given[role]) {
        overrides->is_given[role] = TRUE;
        overrides->map.joints[role] = joint;
    }
}

gboolean ab_overrides_read(AbOverrides *overrides, const AbModelHints *hints, const AbRig *rig,
                           GError **error) {
    const xmlNode *element = hints->humanoid;
    *overrides = (AbOverrides){.detects = ab_xml_flag(element, "detect", TRUE),
                               .scale = (float)ab_xml_number(element, "scale", 0)};
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        overrides->map.joints[role] = -1;
    }
    AB_XML_FOR_EACH (bone, element) {
        if (!read_bone(overrides, bone, rig, error)) {
            return FALSE;
        }
    }
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        if (hints->joints[role]) {
            take_hint(overrides, role, ab_rig_find_joint(rig, hints->joints[role], NULL));
        }
    }
    return TRUE;
}
