#include "mpeg4/face.h"

#include "animblend/mpeg4/eye.h"

static const char *const FEATURE_NAMES[AB_FACE_FEATURES] = {"speech", "mouth", "brows",
                                                            "lids",   "gaze",  "cheeks"};

static gboolean rig_has(const AbTables *tables, const xmlNode *row) {
    if (ab_xml_is(row, "shape")) {
        return ab_tables_shape(tables, row, "name") != NULL;
    }
    int joint = ab_tables_joint(tables, row, "name");
    return joint >= 0 && !ab_eye_is_still(tables->rig, joint);
}

static gboolean fits(const AbTables *tables, const xmlNode *group) {
    gboolean any = FALSE;
    AB_XML_FOR_EACH (row, group) {
        gboolean found = rig_has(tables, row);
        if (!found && ab_xml_flag(row, "required", FALSE)) {
            return FALSE;
        }
        any |= found;
    }
    return any;
}

static GPtrArray *list_missing(const AbTables *tables, const xmlNode *group) {
    GPtrArray *missing = g_ptr_array_new_with_free_func(g_free);
    AB_XML_FOR_EACH (row, group) {
        g_auto(GStrv) names = g_strsplit(ab_xml_text(row, "name", ""), "|", 2);
        if (ab_xml_is(row, "shape") && !rig_has(tables, row) &&
            !g_ptr_array_find_with_equal_func(missing, names[0], g_str_equal, NULL)) {
            g_ptr_array_add(missing, g_strdup(names[0]));
        }
    }
    return missing;
}

/* Gives the group its features, if it fits and they are all free. */
static gboolean claim(AbFaceMapping *face, const AbTables *tables, const xmlNode *group) {
    g_auto(GStrv) wanted = ab_row_words(group, "shows");
    gboolean wants[AB_FACE_FEATURES];
    for (int i = 0; i < AB_FACE_FEATURES; i++) {
        wants[i] = g_strv_contains((const char *const *)wanted, FEATURE_NAMES[i]);
        if (wants[i] && face->features[i].shown_by) {
            return FALSE;
        }
    }
    if (!fits(tables, group)) {
        return FALSE;
    }
    g_autoptr(GPtrArray) missing = list_missing(tables, group);
    for (int i = 0; i < AB_FACE_FEATURES; i++) {
        if (wants[i]) {
            face->features[i].shown_by = g_strdup(ab_xml_text(group, "name", ""));
            face->features[i].missing = g_ptr_array_ref(missing);
        }
    }
    return TRUE;
}

static gboolean add_group(AbFaceMapping *face, const AbTables *tables, const xmlNode *group,
                          AbChannels *channels, GError **error) {
    if (!ab_face_shapes_check(face->shapes, group, error)) {
        return FALSE;
    }
    if (!claim(face, tables, group)) {
        return TRUE;
    }
    ab_face_shapes_add(face->shapes, tables, group, channels);
    return ab_face_bones_add(face->bones, tables, group, channels, error);
}

AbFaceMapping *ab_face_mapping_new(const AbTables *tables, AbChannels *channels, GError **error) {
    g_autoptr(AbFaceMapping) face = g_new0(AbFaceMapping, 1);
    for (int i = 0; i < AB_FACE_FEATURES; i++) {
        face->features[i].name = FEATURE_NAMES[i];
    }
    ab_fap_ranges_read(&face->ranges, tables);
    face->exact = tables->options->exact;
    face->bones = ab_face_bones_new(tables->rig, &face->ranges, face->exact);
    face->signals = ab_signals_new(tables, error);
    if (!face->signals) {
        return NULL;
    }
    face->shapes = ab_face_shapes_new(face->signals);
    AB_TABLES_FOR_EACH(group, tables, "group") {
        if (!add_group(face, tables, group, channels, error)) {
            return NULL;
        }
    }
    face->lip_channels = ab_channels_new(tables->rig);
    face->voice = ab_face_voice_new(face->shapes, tables->rig, face->lip_channels);
    ab_face_bones_find_lips(face->bones, face->signals, face->lip_channels);
    return g_steal_pointer(&face);
}

void ab_face_mapping_free(AbFaceMapping *face) {
    if (!face) {
        return;
    }
    for (int i = 0; i < AB_FACE_FEATURES; i++) {
        g_free(face->features[i].shown_by);
        g_clear_pointer(&face->features[i].missing, g_ptr_array_unref);
    }
    ab_face_bones_free(face->bones);
    ab_face_voice_free(face->voice);
    ab_face_shapes_free(face->shapes);
    ab_signals_free(face->signals);
    ab_channels_free(face->lip_channels);
    g_free(face);
}

void ab_face_mapping_apply(const AbFaceMapping *face, AbFaceSolver *solver, const AbHeldFace *held,
                           AbLocalPose *pose) {
    AbHeldFace scratch;
    const AbHeldFace *sound = ab_fap_ranges_rein_in(&face->ranges, held, &scratch);
    AbFaps faps = face->exact ? held->merged : ab_fap_ranges_mix(&face->ranges, sound);
    ab_face_bones_apply(face->bones, &faps, pose);
    ab_face_shapes_apply(face->shapes, solver, sound, pose);
}

void ab_face_mapping_speak(const AbFaceMapping *face, AbSpokenLips lips, AbLocalPose *pose) {
    AbFaps faps = ab_face_voice_faps(face->voice, lips);
    ab_face_bones_speak(face->bones, &faps, ab_face_voice_hold(lips), pose);
    ab_face_voice_speak(face->voice, lips, &faps, pose->shapes);
}
