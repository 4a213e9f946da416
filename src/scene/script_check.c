#include "animblend/scene/script_check.h"

#include "animblend/base/error.h"
#include "animblend/scene/cue.h"
#include "scene/call.h"
#include "scene/character.h"
#include "scene/cues.h"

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

static gboolean is_layer_or_motion(const AbScene *scene, const char *name) {
    for (int i = 0; i < ab_scene_character_count(scene); i++) {
        const AbMixerSpec *spec = &ab_character_of(ab_scene_character(scene, i))->plan->mixer;
        if (ab_spec_find_layer(spec, name, NULL) >= 0 || ab_spec_find_motion(spec, name, NULL)) {
            return TRUE;
        }
    }
    return FALSE;
}

/* The NAME of "after EVENT STATE NAME", wherever the scene has all that it could be. */
static gboolean check_whose(AbScene *scene, const AbScriptLine *line, GError **error) {
    static const char *const OF_THE_BODY[] = {"arrived", "seated", "standing", NULL};
    const char *name = line->whose;
    if (!name || ab_target_find(ab_scene_world(scene), name, &(AbTarget){0}, NULL)) {
        return TRUE;
    }
    if (g_str_equal(line->event, "cue")) {
        return ab_scene_need_cue(scene, name, error) != NULL;
    }
    if (g_str_equal(line->event, "motion")) {
        return is_layer_or_motion(scene, name) ||
               ab_fail(error, AB_ERROR_UNKNOWN, "unknown character, layer or motion \"%s\"", name);
    }
    return g_str_equal(line->event, "reach") || !g_strv_contains(OF_THE_BODY, line->state) ||
           ab_scene_need_character(scene, name, error);
}

/* Only the refusals that do not depend on the moment. */
static gboolean try_command(AbScene *scene, const AbCommand *command, GError **error) {
    g_autoptr(GError) cause = NULL;
    AbOutcome outcome;
    if (ab_scene_command(scene, 0, command, &outcome, &cause)) {
        return outcome.action != AB_ACTION_FML ||
               ab_xml_child(outcome.character->info->element, "greta") ||
               ab_fail(error, AB_ERROR_INVALID, "%s has no %s<greta> element",
                       outcome.character->name,
                       g_str_has_suffix(command->address, "/say") ? "<voice> or " : "");
    }
    if (cause->code != AB_ERROR_UNKNOWN || g_str_has_suffix(command->address, "/speak/close")) {
        return TRUE;
    }
    g_propagate_error(error, g_steal_pointer(&cause));
    return FALSE;
}

/* `faults` may be NULL. */
static void try_lines(AbScene *scene, const AbScript *script, Effect effect, GPtrArray *faults) {
    for (guint i = 0; i < script->lines->len; i++) {
        const AbScriptLine *line = ab_script_line(script, i);
        g_autoptr(GError) error = NULL;
        if (effect == USES && !check_whose(scene, line, &error)) {
            g_prefix_error(&error, "%s:%d: ", script->name, line->number);
        } else if (effect_of(&line->command) == effect &&
                   !try_command(scene, &line->command, &error)) {
            ab_script_locate_error(&error, script, line);
        }
        if (error && faults) {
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
