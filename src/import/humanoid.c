#include "import/humanoid.h"

static void clear_map(AbRoleMap *map) {
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        map->joints[role] = -1;
    }
}

static void apply_map(AbRig *rig, const AbRoleMap *map) {
    for (int i = 0; i < rig->joint_count; i++) {
        rig->joints[i].role = AB_ROLE_NONE;
    }
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        if (map->joints[role] >= 0) {
            rig->joints[map->joints[role]].role = role;
        }
    }
    ab_rig_finish(rig);
}

gboolean ab_draft_find_humanoid(AbDraft *draft, G_GNUC_UNUSED const xmlNode *overrides,
                                G_GNUC_UNUSED GError **error) {
    AbRig *rig = draft->model->rig;
    AbRoleMap map;
    clear_map(&map);
    ab_roles_find_by_name(rig, &map);
    apply_map(rig, &map);
    return TRUE;
}
