#include "animblend/check/check_face.h"

#include "animblend/base/error.h"
#include "animblend/base/names.h"
#include "animblend/control/alive.h"
#include "animblend/face/setup.h"
#include "animblend/replay/output_file.h"
#include "animblend/scene/config_files.h"

/* The rig's blendshapes that `channels` leaves alone. */
static GPtrArray *list_idle_shapes(const AbRig *rig, const AbChannels *channels) {
    GPtrArray *idle = g_ptr_array_new();
    for (int i = 0; i < rig->shape_count; i++) {
        if (!channels->has[AB_CHANNEL_SHAPE][i]) {
            g_ptr_array_add(idle, rig->shapes[i].name);
        }
    }
    return idle;
}

static void check_missing(AbReport *report, const AbFaceFeature *feature, const GPtrArray *idle) {
    for (guint i = 0; i < feature->missing->len; i++) {
        const char *name = feature->missing->pdata[i];
        const char *near = ab_name_nearest(name, (const char *const *)idle->pdata, (int)idle->len);
        g_autofree char *item = near ? g_strdup_printf("%s (is it \"%s\"?)", name, near) : NULL;
        ab_report_item(report, "face_missing", item ? item : name);
    }
}

void ab_check_mapper(AbReport *report, const AbMapper *mapper) {
    const AbRig *rig = ab_mapper_rig(mapper);
    const AbFaceFeature *features = ab_mapper_face_features(mapper);
    g_autoptr(GPtrArray) idle = list_idle_shapes(rig, ab_mapper_face_channels(mapper));
    g_autoptr(GString) unshown = g_string_new(NULL);
    if (ab_rig_is_humanoid(rig)) {
        ab_report_text(report, "profile", ab_mapper_profile(mapper));
    }
    for (const AbFaceFeature *feature = features; feature < features + AB_FACE_FEATURES;
         feature++) {
        if (feature->shown_by) {
            ab_report_pair(report, "face", feature->name, feature->shown_by);
        } else {
            g_string_append_printf(unshown, "%s%s", unshown->len ? ", " : "", feature->name);
        }
    }
    for (int i = 0; i < AB_FACE_FEATURES; i++) {
        /* One group may show neighbouring features. */
        if (features[i].shown_by && (i == 0 || features[i].missing != features[i - 1].missing)) {
            check_missing(report, &features[i], idle);
        }
    }
    if (rig->role_joints[AB_ROLE_HEAD] >= 0 && !ab_mapper_can_blink(mapper)) {
        ab_report_finding(report, AB_FINDING_NOTE,
                          "Give it eyeBlinkLeft and eyeBlinkRight, a VRM blink or lid bones, or "
                          "name its own in a <mapper> table (docs/mapper-tables.md).",
                          "the avatar cannot blink");
    }
    if (unshown->len > 0 && (ab_rig_is_humanoid(rig) || rig->shape_count > 0)) {
        ab_report_finding(report, AB_FINDING_NOTE,
                          "Give the avatar ARKit blendshapes or VRM expressions, or name its own "
                          "shapes in a <mapper> table (docs/mapper-tables.md).",
                          "nothing on the avatar shows GRETA's %s", unshown->str);
    }
}

static void check_declarations(AbReport *report, const AbFaceMap *map) {
    int cost = ab_face_map_bit_cost(map);
    ab_report_number(report, "face_parameters", ab_face_map_declared_count(map));
    ab_report_number(report, "face_parameter_bits", cost);
    if (cost > AB_FACE_BIT_BUDGET) {
        ab_report_finding(report, AB_FINDING_NOTE, "A binary parameter costs less than a float.",
                          "the face parameters cost %d bits, and VRChat would allow %d", cost,
                          AB_FACE_BIT_BUDGET);
    }
    g_autoptr(GPtrArray) clashes = ab_face_map_list_clashes(map);
    for (guint i = 0; i < clashes->len; i++) {
        ab_report_finding(report, AB_FINDING_ERROR, "Declare only one of them.", "%s",
                          (const char *)clashes->pdata[i]);
    }
}

void ab_check_tracking(AbReport *report, const AbRig *rig, const xmlNode *face) {
    g_autoptr(AbFaceMap) map = ab_face_map_new(rig, face, NULL, NULL);
    const AbChannels *channels = ab_face_map_channels(map);
    g_autoptr(GPtrArray) idle = list_idle_shapes(rig, channels);
    if (face) {
        ab_report_number(report, "tracked_shapes", rig->shape_count - (int)idle->len);
    }
    for (int i = 0; i < rig->joint_count; i++) {
        if (channels->has[AB_CHANNEL_ROTATION][i]) {
            ab_report_item(report, "tracked_joints", rig->joints[i].name);
        }
    }
    if (ab_face_map_declared_count(map) > 0) {
        check_declarations(report, map);
    }
}

void ab_check_avatar_face(AbReport *report, const AbRig *rig) {
    g_autoptr(AbMapper) mapper = ab_mapper_new(rig, NULL, NULL);
    if (mapper) {
        ab_check_mapper(report, mapper);
    }
    ab_check_tracking(report, rig, NULL);
}

static gboolean write_avatar_file(AbReport *report, const AbFaceMap *map, const char *name,
                                  const char *path, GError **error) {
    g_autofree char *id = g_strconcat("avtr_animblend_", name, NULL);
    g_autofree char *json = ab_face_map_write_avatar_file(map, id, name);
    g_autoptr(AbOutputFile) file = ab_output_file_new(path, "check", FALSE, error);
    if (!file || !ab_output_file_write(file, json, strlen(json), error) ||
        !ab_output_file_commit(file, error)) {
        return FALSE;
    }
    ab_report_pair(report, "vrcft_avatar", "file", path);
    ab_report_pair(report, "vrcft_avatar", "id", id);
    return TRUE;
}

gboolean ab_check_write_avatar_file(AbReport *report, const AbBlueprint *blueprint,
                                    const char *path, GError **error) {
    if (ab_blueprint_uses_file(blueprint, path)) {
        return ab_output_file_refuse_input(path, error);
    }
    for (int i = 0; i < ab_blueprint_character_count(blueprint); i++) {
        const AbCharacterInfo *character = ab_blueprint_character(blueprint, i);
        const xmlNode *face = ab_xml_child(character->element, "face");
        if (ab_xml_child(face, "parameter")) {
            g_autoptr(AbFaceMap) map = ab_face_map_new(character->rig, face, NULL, NULL);
            return write_avatar_file(report, map, character->name, path, error);
        }
    }
    return ab_fail(error, AB_ERROR_INVALID,
                   "%s was not written: no character's <face> declares a <parameter>", path);
}
