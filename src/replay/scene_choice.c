#include "animblend/replay/scene_choice.h"

#include "animblend/base/error.h"
#include "animblend/scene/config_files.h"

void ab_scene_choice_clear(AbSceneChoice *choice) {
    g_free(choice->first);
    g_free(choice->recorded_folder);
    g_free(choice->folder);
}

static gboolean is_recorded(const AbConfig *config, const AbRecordedScene *recorded) {
    g_autofree char *checksum = config ? ab_config_checksum(config) : NULL;
    return checksum && g_strcmp0(checksum, recorded->checksum) == 0;
}

static gboolean has_characters(const AbConfig *config, const AbRecordedScene *recorded,
                               GError **error) {
    for (guint i = 0; recorded->names && i < recorded->names->len; i++) {
        const char *name = recorded->names->pdata[i];
        if (!ab_config_find_character(config, name)) {
            return ab_fail(error, AB_ERROR_UNKNOWN,
                           "%s has no character \"%s\", which is in the recording; leave out "
                           "--config to use the recorded scene",
                           config->document->name, name);
        }
    }
    return TRUE;
}

static AbConfig *load_recorded(const AbSceneChoice *choice, const AbRecordedScene *recorded,
                               GError **error) {
    g_autoptr(AbConfig) config = ab_recorded_scene_parse(
        recorded, choice->folder ? choice->folder : recorded->folder, error);
    return config && ab_config_apply_to_first(config, &choice->sources, error)
               ? g_steal_pointer(&config)
               : NULL;
}

/* The daemon's own file tells only where its folder is now. The recording has the rest as it was:
 * the cues' lines, and where things stood at /record. */
static AbConfig *load_given(AbSceneChoice *choice, const AbRecordedScene *recorded,
                            GError **error) {
    g_autoptr(AbConfig) config = ab_config_load(&choice->sources, error);
    if (!config) {
        return NULL;
    }
    g_autoptr(AbConfig) alone =
        ab_config_load(&(AbConfigSources){.config = choice->sources.config}, NULL);
    if (!is_recorded(config, recorded) && !is_recorded(alone, recorded)) {
        choice->notice = "this is not the configuration that was recorded; leave out --config to "
                         "use that one";
        return has_characters(config, recorded, error) ? g_steal_pointer(&config) : NULL;
    }
    choice->recorded_folder = g_strdup(recorded->folder);
    choice->folder = g_strdup(config->folder);
    return load_recorded(choice, recorded, error);
}

static AbConfig *load(AbSceneChoice *choice, const AbInputsSummary *inputs, GError **error) {
    if (inputs->scenes->len > 0) {
        const AbRecordedScene *recorded = inputs->scenes->pdata[0];
        return choice->sources.config ? load_given(choice, recorded, error)
                                      : load_recorded(choice, recorded, error);
    }
    if (inputs->has_notices && !choice->sources.config) {
        choice->notice = "the recording does not say what its scene was, so the default one is "
                         "used; if the daemon had a --config, give the same";
    }
    return ab_config_load(&choice->sources, error);
}

AbConfig *ab_scene_choice_start(AbSceneChoice *choice, const AbInputsSummary *inputs,
                                GError **error) {
    g_autoptr(AbConfig) config = load(choice, inputs, error);
    for (guint i = 1; config && i < inputs->scenes->len; i++) {
        if (!has_characters(config, inputs->scenes->pdata[i], error)) {
            return NULL;
        }
    }
    choice->first =
        g_strdup(ab_xml_text(ab_xml_child(config ? config->root : NULL, "character"), "name", ""));
    return g_steal_pointer(&config);
}

AbConfig *ab_scene_choice_reload(const AbSceneChoice *choice, const AbRecordedScene *recorded,
                                 GError **error) {
    gboolean has_moved = g_strcmp0(recorded->folder, choice->recorded_folder) == 0;
    g_autoptr(AbConfig) config =
        ab_recorded_scene_parse(recorded, has_moved ? choice->folder : recorded->folder, error);
    xmlNode *character =
        config && choice->first ? ab_config_find_character(config, choice->first) : NULL;
    return !character || ab_config_apply(character, &choice->sources, error)
               ? g_steal_pointer(&config)
               : NULL;
}
