#include "animblend/scene/script_check.h"

#include "animblend/base/error.h"
#include "animblend/scene/cue.h"

typedef enum {
    MAKES,
    TAKES_AWAY,
    USES
} Effect;

static Effect effect_of(const AbCommand *command) {
    const AbCommandRow *row = ab_command_row(command->address);
    const char *address = row ? row->info.address : "";
    if (g_str_equal(address, "/spawn") || g_str_equal(address, "/object/ID")) {
        return MAKES;
    }
    return g_str_has_suffix(address, "/remove") ? TAKES_AWAY : USES;
}

/* Other refusals depend on the moment. `faults` may be NULL. */
static void try_lines(AbScene *scene, const AbScript *script, Effect effect, GPtrArray *faults) {
    for (guint i = 0; i < script->lines->len; i++) {
        const AbScriptLine *line = ab_script_line(script, i);
        g_autoptr(GError) error = NULL;
        if (effect_of(&line->command) == effect &&
            !ab_scene_command(scene, 0, &line->command, &(AbOutcome){0}, &error) && faults &&
            g_error_matches(error, AB_ERROR, AB_ERROR_UNKNOWN) &&
            !g_str_has_suffix(line->command.address, "/speak/close")) {
            ab_script_locate_error(&error, script, line);
            g_ptr_array_add(faults, g_steal_pointer(&error));
        }
    }
}

GPtrArray *ab_scripts_check(const GPtrArray *scripts, AbBlueprint *blueprint) {
    GPtrArray *faults = g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free);
    g_autoptr(AbScene) scene = ab_scene_new(blueprint, NULL);
    const GArray *cues = ab_blueprint_cues(blueprint);
    for (guint i = 0; i < cues->len; i++) {
        try_lines(scene, g_array_index(cues, AbCue, i).script, MAKES, NULL);
    }
    for (guint i = 0; i < scripts->len; i++) {
        try_lines(scene, scripts->pdata[i], MAKES, faults);
    }
    for (guint i = 0; i < scripts->len; i++) {
        try_lines(scene, scripts->pdata[i], USES, faults);
    }
    return faults;
}
