#include "animblend/check/check_unity.h"

#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/file.h"
#include "animblend/base/names.h"
#include "animblend/check/check.h"
#include "animblend/check/check_face.h"
#include "animblend/unity/controller.h"
#include "animblend/unity/mask.h"

static gboolean is_controller(const char *path) {
    return ab_path_has_extension(path, ".controller") ||
           ab_path_has_extension(path, ".overrideController");
}

gboolean ab_check_is_unity(const char *path) {
    return is_controller(path) || ab_path_has_extension(path, ".mask") ||
           ab_path_has_extension(path, ".meta") || ab_unity_makes_clips(path);
}

static void describe_clip(AbReport *part, const AbRawClip *clip,
                          const AbUnityClipSettings *settings) {
    ab_report_number(part, "seconds", clip->duration);
    ab_report_flag(part, "loops", settings && settings->loops);
    if (settings) {
        ab_report_flag(part, "mirrored", settings->is_mirrored);
        ab_report_number(part, "cycle_offset", settings->cycle_offset);
    }
    for (guint i = 0; i < clip->markers->len; i++) {
        const AbMarker *marker = &g_array_index(clip->markers, AbMarker, i);
        g_autofree char *item = g_strdup_printf("%s at %.3f s", marker->name, marker->time);
        ab_report_item(part, "markers", item);
    }
}

static gboolean check_mask(AbReport *report, const char *path, GError **error) {
    g_autoptr(AbUnityMask) mask = ab_unity_mask_load(path, error);
    if (!mask) {
        return FALSE;
    }
    ab_report_text(report, "kind", "mask");
    g_autoptr(GPtrArray) flags = ab_unity_mask_flags(mask);
    for (guint i = 0; i < flags->len; i++) {
        ab_report_item(report, "on", flags->pdata[i]);
    }
    for (AbPart part = 0; part < AB_PART_COUNT; part++) {
        if (ab_parts_have(ab_unity_mask_body(mask), part)) {
            ab_report_item(report, "parts", ab_part_name(part));
        }
    }
    int on = 0;
    ab_report_number(report, "transforms", ab_unity_mask_count_transforms(mask, &on));
    ab_report_number(report, "transforms_on", on);
    return TRUE;
}

static gboolean check_clips(AbReport *report, AbUnityLibrary *library, const char *path,
                            GError **error) {
    const AbModel *model = ab_unity_library_load(library, path, NULL, error);
    if (!model) {
        return FALSE;
    }
    gboolean is_anim = ab_path_has_extension(path, ".anim");
    ab_report_text(report, "kind", is_anim ? "clip" : "model");
    if (is_anim) {
        const AbRawClip *clip = model->clips->pdata[0];
        AbUnityCurveCounts counts = ab_unity_library_counts(library);
        ab_report_text(report, "clip", clip->name);
        describe_clip(report, clip, ab_unity_library_settings(library, clip));
        ab_report_number(report, "muscle_curves", counts.muscle_curves);
        ab_report_number(report, "transform_curves", counts.transform_curves);
        ab_report_number(report, "blendshape_curves", counts.shape_curves);
        return TRUE;
    }
    ab_check_model(report, model);
    ab_check_avatar_face(report, model->rig);
    for (guint i = 0; i < model->clips->len; i++) {
        const AbRawClip *clip = model->clips->pdata[i];
        const AbUnityClipSettings *settings = ab_unity_library_settings(library, clip);
        if (settings) {
            describe_clip(ab_report_add_part(report, "meta_clips", clip->name), clip, settings);
        }
    }
    return TRUE;
}

typedef struct {
    AbReport *report;
    AbUnityHost host;
    GHashTable *names[2]; /* by clip: as it is, and mirrored */
} Listing;

static const char *list_clip(const AbRawClip *clip, G_GNUC_UNUSED const AbRig *rig,
                             const char *wanted_name, gboolean mirrored, gpointer data,
                             G_GNUC_UNUSED GError **error) {
    const Listing *listing = data;
    char *name = g_hash_table_lookup(listing->names[mirrored], clip);
    if (!name) {
        name = ab_name_make_unique(listing->host.names, wanted_name);
        g_hash_table_insert(listing->names[mirrored], (gpointer)clip, name);
        const AbUnityClipSettings *settings =
            ab_unity_library_settings(listing->host.library, clip);
        g_autofree char *facts = g_strdup_printf("%.3f s%s", clip->duration,
                                                 settings && settings->loops ? ", loops" : "");
        ab_report_pair(listing->report, "clips", name, facts);
    }
    return name;
}

static const xmlNode *find_named(const xmlNode *root, const char *kind, const char *name) {
    AB_XML_FOR_EACH (child, root) {
        if (ab_xml_is(child, kind) && g_strcmp0(ab_xml_text(child, "name", ""), name) == 0) {
            return child;
        }
    }
    return NULL;
}

/* Every Unity machine starts at a junction, whose last transition leads to the default state. */
static void list_machine(AbReport *part, const xmlNode *machine) {
    const char *entry = ab_xml_text(machine, "start", NULL);
    int transitions = 0;
    AB_XML_FOR_EACH (child, machine) {
        const char *from = ab_xml_text(child, "from", NULL);
        if (ab_xml_is(child, "state")) {
            ab_report_pair(part, "states", ab_xml_text(child, "name", ""),
                           ab_xml_text(child, "motion", "no motion"));
        } else if (from && g_strcmp0(from, entry) == 0) {
            ab_report_text(part, "default_state", ab_xml_text(child, "to", ""));
        }
        transitions += ab_xml_text(child, "interrupt", NULL) != NULL;
    }
    ab_report_number(part, "transitions", transitions);
    if (ab_xml_text(machine, "follows", NULL)) {
        ab_report_text(part, "synced_to", ab_xml_text(machine, "follows", NULL));
    }
}

static void list_elements(AbReport *report, const xmlNode *root) {
    AB_XML_FOR_EACH (child, root) {
        const char *name = ab_xml_text(child, "name", "");
        if (ab_xml_is(child, "parameter")) {
            g_autofree char *value = g_strdup_printf("%g", ab_xml_number(child, "value", 0));
            ab_report_pair(report, "parameters", name,
                           ab_xml_flag(child, "trigger", FALSE) ? "trigger" : value);
        } else if (ab_xml_child(child, "child")) {
            ab_report_pair(report, "trees", name,
                           ab_xml_text(child, "type", (const char *)child->name));
        } else if (ab_xml_is(child, "layer")) {
            AbReport *part = ab_report_add_part(report, "layers", name);
            const xmlNode *mask = find_named(root, "mask", ab_xml_text(child, "mask", NULL));
            ab_report_number(part, "weight", ab_xml_number(child, "weight", 1));
            ab_report_text(part, "blend", ab_xml_text(child, "blend", "override"));
            if (mask) {
                g_autofree char *file = g_filename_display_basename(ab_xml_text(mask, "file", ""));
                ab_report_text(part, "mask", file);
            }
            list_machine(part, find_named(root, "machine", name));
        }
    }
}

static gboolean check_controller(AbReport *report, AbUnityLibrary *library, const char *path,
                                 GError **error) {
    g_autoptr(GHashTable) names = ab_name_set_new();
    g_autoptr(GHashTable) plain = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) mirrored = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Listing listing = {report, {library, names, list_clip, &listing}, {plain, mirrored}};
    ab_report_text(report, "kind", "controller");
    g_autoptr(xmlDoc) document = ab_unity_translate(path, &listing.host, error);
    if (document) {
        list_elements(report, xmlDocGetRootElement(document));
    }
    return document != NULL;
}

gboolean ab_check_unity(AbReport *report, const char *path, GError **error) {
    if (ab_path_has_extension(path, ".meta")) {
        g_autofree char *asset = g_strndup(path, strlen(path) - strlen(".meta"));
        if (!g_file_test(path, G_FILE_TEST_EXISTS) || ab_path_has_extension(asset, ".meta") ||
            !ab_check_is_unity(asset)) {
            return ab_fail(error, AB_ERROR_UNSUPPORTED,
                           "%s: expected the .meta of an FBX, a clip, a mask or a controller",
                           path);
        }
        return ab_check_unity(report, asset, error);
    }
    if (ab_path_has_extension(path, ".mask")) {
        return check_mask(report, path, error);
    }
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    /* A model is read as it would be as an avatar. */
    gboolean is_model = ab_path_has_extension(path, ".fbx");
    g_autoptr(AbUnityLibrary) library =
        ab_unity_library_new(NULL, is_model ? path : NULL, NULL, warnings);
    gboolean ok =
        (is_controller(path) ? check_controller : check_clips)(report, library, path, error);
    ab_check_warnings(report, warnings);
    return ok;
}
