#include "animblend/check/check_script.h"

#include <string.h>

#include "animblend/base/file.h"
#include "animblend/greta/fml.h"
#include "animblend/import/sound.h"
#include "animblend/scene/cue.h"
#include "animblend/scene/script_check.h"
#include "animblend/speech/timings.h"

/* NULL unless the argument is one of the script's files. */
static const char *path_at(const AbScript *script, const AbCommand *command, int index) {
    const char *text = index < command->argument_count ? command->arguments[index].data : NULL;
    return text && g_path_is_absolute(text) && g_ptr_array_find(script->files, text, NULL) ? text
                                                                                           : NULL;
}

static gboolean read_document(const char *path, GError **error) {
    g_autoptr(GBytes) file = ab_file_load(path, AB_MAX_FML_BYTES, error);
    g_autoptr(AbFml) fml = file ? ab_fml_read(file, path, error) : NULL;
    return fml != NULL;
}

static gboolean read_timings(const char *path, const AbSound *sound, GError **error) {
    g_autoptr(GBytes) file = ab_file_load(path, AB_MAX_TIMINGS_BYTES, error);
    g_autoptr(AbTimings) timings =
        file ? ab_timings_parse(g_bytes_get_data(file, NULL), g_bytes_get_size(file), error) : NULL;
    if (timings && ab_timings_fit(timings, (double)ab_sound_frames(sound) / sound->rate, error)) {
        return TRUE;
    }
    g_prefix_error(error, "%s: ", path);
    return FALSE;
}

static gboolean read_files(const AbScript *script, const AbCommand *command, GError **error) {
    const char *source = path_at(script, command, 0);
    const char *timings = path_at(script, command, 2);
    if (!source) {
        return TRUE;
    }
    if (g_str_has_suffix(command->address, "/fml")) {
        return read_document(source, error);
    }
    g_auto(AbSound) sound = {0};
    return ab_sound_load(source, &sound, error) &&
           (!timings || read_timings(timings, &sound, error));
}

static gboolean find_files(AbReport *report, const AbScript *script) {
    gboolean found = TRUE;
    for (guint i = 0; i < script->files->len; i++) {
        const char *path = script->files->pdata[i];
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            ab_report_finding(report, AB_FINDING_ERROR,
                              "Paths start from the script's folder, and need double quotes if "
                              "they have spaces.",
                              "%s:%d: there is no file %s", script->name,
                              ab_script_line_of_file(script, path)->number, path);
            found = FALSE;
        }
    }
    return found;
}

static void check_files(AbReport *report, const AbScript *script) {
    gboolean found = find_files(report, script);
    for (guint i = 0; found && i < script->lines->len; i++) {
        const AbScriptLine *line = ab_script_line(script, i);
        g_autoptr(GError) error = NULL;
        if (!read_files(script, &line->command, &error)) {
            ab_script_locate_error(&error, script, line);
            ab_report_finding(report, AB_FINDING_ERROR, NULL, "%s", error->message);
        }
    }
}

static void check_all(AbReport *report, const GPtrArray *scripts, AbBlueprint *blueprint,
                      gboolean is_assumed) {
    g_autoptr(GPtrArray) faults = ab_scripts_check(scripts, blueprint);
    for (guint i = 0; i < faults->len; i++) {
        const char *message = ((GError *)faults->pdata[i])->message;
        if (strstr(message, ": unknown object")) {
            ab_report_finding(report, AB_FINDING_WARNING,
                              "The line is refused unless another sender has placed it by then.",
                              "%s", message);
        } else {
            gboolean is_stranger = is_assumed && strstr(message, ": unknown character");
            ab_report_finding(report, is_stranger ? AB_FINDING_WARNING : AB_FINDING_ERROR,
                              is_assumed ? "Give the script's scene with --config." : NULL, "%s",
                              message);
        }
    }
    for (guint i = 0; i < scripts->len; i++) {
        check_files(report, scripts->pdata[i]);
    }
}

void ab_check_script(AbReport *report, AbScript *script, AbBlueprint *blueprint,
                     gboolean is_assumed) {
    ab_report_text(report, "kind", "script");
    ab_report_number(report, "commands", script->lines->len);
    g_autoptr(GPtrArray) scripts = g_ptr_array_new();
    g_ptr_array_add(scripts, script);
    check_all(report, scripts, blueprint, is_assumed);
}

void ab_check_cues(AbReport *report, AbBlueprint *blueprint) {
    const GArray *cues = ab_blueprint_cues(blueprint);
    g_autoptr(GPtrArray) scripts = g_ptr_array_new();
    for (guint i = 0; i < cues->len; i++) {
        ab_report_item(report, "cues", g_array_index(cues, AbCue, i).name);
        g_ptr_array_add(scripts, g_array_index(cues, AbCue, i).script);
    }
    if (scripts->len > 0) {
        check_all(report, scripts, blueprint, FALSE);
    }
}
