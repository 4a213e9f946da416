#include "animblend/check/check_script.h"

#include <string.h>

#include "animblend/scene/cue.h"
#include "animblend/scene/script_check.h"

static void check_files(AbReport *report, const AbScript *script) {
    for (guint i = 0; i < script->files->len; i++) {
        const char *path = script->files->pdata[i];
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            ab_report_finding(report, AB_FINDING_ERROR, "Paths start from the script's folder.",
                              "%s:%d: there is no file %s", script->name,
                              ab_script_line_of_file(script, path)->number, path);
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
