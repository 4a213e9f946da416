#include <glib/gstdio.h>
#include <stdio.h>

#include "animblend/base/error.h"
#include "animblend/base/file.h"
#include "animblend/base/limits.h"
#include "animblend/check/check.h"
#include "animblend/check/check_face.h"
#include "animblend/check/check_fml.h"
#include "animblend/check/check_greta.h"
#include "animblend/check/check_script.h"
#include "animblend/check/check_unity.h"
#include "animblend/check/check_voice.h"
#include "animblend/greta/fml.h"
#include "animblend/mpeg4/file.h"
#include "animblend/replay/inputs.h"
#include "animblend/service/service.h"
#include "cli/subcommand.h"

#define SNIFFED_BYTES 4096

extern const AbSubcommand ab_subcommand_check;

typedef struct {
    gboolean json;
    char *vrcft_avatar;
    AbSceneOptions scene;
    AbBlueprint *blueprint; /* of the last configuration, for the scripts that follow it */
} Options;

static void options_clear(Options *options) {
    g_free(options->vrcft_avatar);
    ab_scene_options_clear(&options->scene);
    g_clear_pointer(&options->blueprint, ab_blueprint_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

/* `path` is NULL for the default one. */
static AbBlueprint *load_scene(const Options *options, const char *path, GError **error) {
    AbConfigSources sources = ab_scene_options_sources(&options->scene);
    sources.config = path;
    AbConfig *config = ab_config_load(&sources, error);
    return config ? ab_blueprint_new(config, NULL, error) : NULL;
}

static gboolean check_script_file(AbReport *report, const char *path, const Options *options,
                                  GError **error) {
    g_autoptr(AbScript) script = ab_script_load(path, error);
    if (!script) {
        return FALSE;
    }
    g_autoptr(AbBlueprint) blueprint = options->blueprint
                                           ? ab_blueprint_ref(options->blueprint)
                                           : load_scene(options, options->scene.config, error);
    if (blueprint) {
        ab_check_script(report, script, blueprint, !options->blueprint && !options->scene.config);
    }
    return blueprint != NULL;
}

static gboolean check_model_file(AbReport *report, const char *path, GError **error) {
    g_autoptr(AbModel) model = ab_model_load(path, NULL, error);
    if (!model) {
        return FALSE;
    }
    ab_report_text(report, "kind", "model");
    ab_check_model(report, model);
    ab_check_avatar_face(report, model->rig);
    return TRUE;
}

static gboolean check_frames_file(AbReport *report, const char *path, GError **error) {
    g_autoptr(AbMpeg4File) file = ab_mpeg4_file_load(path, error);
    if (!file) {
        return FALSE;
    }
    double span = (double)file->frames[file->frame_count - 1].number - file->frames[0].number;
    ab_report_text(report, "kind", file->is_face ? "fap" : "bap");
    ab_report_number(report, "frames", file->frame_count);
    ab_report_number(report, "seconds", span / AB_MPEG4_RATE);
    return TRUE;
}

static gboolean check_configuration(AbReport *report, const char *path, Options *options,
                                    GError **error) {
    ab_report_text(report, "kind", "configuration");
    g_clear_pointer(&options->blueprint, ab_blueprint_unref);
    AbBlueprint *blueprint = options->blueprint = load_scene(options, path, error);
    if (!blueprint || !ab_service_check(blueprint, error)) {
        return FALSE;
    }
    for (int i = 0; i < ab_blueprint_character_count(blueprint); i++) {
        const AbCharacterInfo *character = ab_blueprint_character(blueprint, i);
        AbReport *part = ab_report_add_part(report, "characters", character->name);
        ab_report_text(part, "avatar",
                       character->avatar_path ? character->avatar_path : "the mannequin");
        ab_check_rig(part, character->rig);
        ab_check_greta(part, ab_blueprint_config(blueprint), character);
        ab_check_voice(part, ab_blueprint_config(blueprint), character);
        ab_check_mapper(part, character->mapper);
        ab_check_tracking(part, character->rig, ab_xml_child(character->element, "face"));
    }
    ab_check_cues(report, blueprint);
    ab_check_warnings(report, ab_blueprint_warnings(blueprint));
    return !options->vrcft_avatar || !ab_report_is_ok(report) ||
           ab_check_write_avatar_file(report, blueprint, options->vrcft_avatar, error);
}

static gboolean check_xml(AbReport *report, const char *path, Options *options, GError **error) {
    g_autoptr(GBytes) bytes = ab_file_load(path, AB_MAX_CONFIG_BYTES, error);
    g_autoptr(xmlDoc) document = bytes ? ab_xml_parse_root(bytes, path, error) : NULL;
    if (!document) {
        return FALSE;
    }
    return ab_xml_is(xmlDocGetRootElement(document), "animblend")
               ? check_configuration(report, path, options, error)
               : ab_check_fml(report, bytes, path, error);
}

static gboolean begins_like_xml(const char *path) {
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_fopen(path, "rb") : NULL;
    char start[SNIFFED_BYTES];
    gsize size = file ? fread(start, 1, sizeof start, file) : 0;
    g_clear_pointer(&file, fclose);
    return ab_fml_is_document(start, size);
}

static gboolean check_file(AbReport *report, const char *path, Options *options, GError **error) {
    if (ab_check_is_unity(path)) {
        return ab_check_unity(report, path, error);
    }
    if (ab_path_is_mpeg4(path)) {
        return check_frames_file(report, path, error);
    }
    if (ab_path_has_extension(path, ".xml") ||
        (begins_like_xml(path) && !ab_path_has_extension(path, ".dae"))) {
        return check_xml(report, path, options, error);
    }
    return ab_path_is_script(path) ? check_script_file(report, path, options, error)
                                   : check_model_file(report, path, error);
}

static void print_json(JsonArray *files, gboolean ok) {
    g_autoptr(JsonObject) answer = json_object_new();
    json_object_set_boolean_member(answer, "ok", ok);
    json_object_set_array_member(answer, "files", json_array_ref(files));
    g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), answer);
    g_autofree char *text = json_to_string(root, TRUE);
    puts(text);
}

/* In text, why a file cannot be used goes to standard error, as in every other command. */
static gboolean check_one(const char *path, Options *options, JsonArray *files) {
    g_autoptr(AbReport) report = ab_report_new(path);
    g_autoptr(GError) cause = NULL;
    if (!check_file(report, path, options, &cause)) {
        ab_report_finding(report, AB_FINDING_ERROR, NULL, "%s", cause->message);
    }
    json_array_add_object_element(files, json_object_ref(ab_report_json(report)));
    if (!options->json && cause) {
        fflush(stdout);
        fprintf(stderr, "animblend: %s\n", cause->message);
    } else if (!options->json) {
        g_autofree char *text = ab_report_format(report);
        fputs(text, stdout);
    }
    return ab_report_is_ok(report);
}

static gboolean run(int argc, char **argv, GError **error) {
    g_auto(Options) options = {0};
    const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &options.json, "Print one JSON object", NULL},
        {"vrcft-avatar", 0, 0, G_OPTION_ARG_FILENAME, &options.vrcft_avatar,
         "Write the file that makes VRCFaceTracking send a configuration's face parameters",
         "OUT.json"},
        G_OPTION_ENTRY_NULL,
    };
    if (!ab_subcommand_parse(&ab_subcommand_check, entries, &options.scene, &argc, &argv, error)) {
        return FALSE;
    }
    const char *vrcft_avatar = options.vrcft_avatar;
    if (vrcft_avatar && (argc != 2 || !ab_path_has_extension(argv[1], ".xml") ||
                         !ab_path_has_extension(vrcft_avatar, ".json"))) {
        return ab_fail(error, AB_ERROR_USAGE,
                       "expected check CONFIGURATION.xml --vrcft-avatar OUT.json");
    }
    if (argc < 2) {
        return ab_fail(error, AB_ERROR_USAGE,
                       "check needs a configuration, avatar, clip, script or FML file");
    }
    g_autoptr(JsonArray) files = json_array_new();
    gboolean ok = TRUE;
    for (int i = 1; i < argc; i++) {
        ok &= check_one(argv[i], &options, files);
    }
    if (options.json) {
        print_json(files, ok);
    }
    return ok;
}

const AbSubcommand ab_subcommand_check = {
    .name = "check",
    .operands = "FILE...",
    .summary = "Tells what was understood in a configuration, avatar, clip, script or FML file",
    .example = "animblend check camille.glb walk.bvh",
    .run = run,
};
