#include "cli/offline.h"

#include "animblend/base/destination.h"
#include "animblend/base/error.h"
#include "animblend/scene/config_files.h"

static gboolean is_among(const char *const *paths, const char *path) {
    while (paths && *paths && !ab_path_is_same_file(*paths, path)) {
        paths++;
    }
    return paths && *paths;
}

gboolean ab_offline_check_output(const AbRerunOptions *options, const char *path, GError **error) {
    const AbConfigSources *scene = &options->sources;
    gboolean is_input = is_among(options->paths, path) || is_among(scene->clips, path) ||
                        ab_path_is_same_file(scene->config, path) ||
                        ab_path_is_same_file(scene->avatar, path);
    return !is_input || ab_output_file_refuse_input(path, error);
}

AbOutputFile *ab_offline_open_output(const AbRerun *rerun, const char *path, const char *command,
                                     GError **error) {
    const AbInputs *inputs = ab_rerun_inputs(rerun);
    if (ab_inputs_use_file(inputs, path) ||
        ab_blueprint_uses_file(ab_rerun_blueprint(rerun), path)) {
        ab_output_file_refuse_input(path, error);
        return NULL;
    }
    ab_signal_catch_stop();
    return ab_output_file_new(path, command, ab_inputs_summary(inputs)->is_private, error);
}

gboolean ab_offline_finish(AbOutputFile *file, guint losses, GError **error) {
    return ab_output_file_commit(file, error) &&
           (losses == 0 || ab_fail(error, AB_ERROR_INVALID, "%s was written, but lacks the above",
                                   ab_output_file_path(file)));
}
