#include "animblend/base/destination.h"
#include "animblend/base/error.h"
#include "animblend/replay/command_log.h"
#include "animblend/service/log.h"
#include "cli/offline.h"

extern const AbSubcommand ab_subcommand_log;

static gboolean read_rows(const char *path, const char *output, GError **error) {
    g_autoptr(AbRecording) recording = ab_recording_open(path, error);
    ab_signal_catch_stop(); /* it is over in a moment, and then leaves no draft */
    g_autoptr(AbOutputFile) file =
        recording ? ab_output_file_new(output, "log", ab_file_is_private(path), error) : NULL;
    g_autofree char *loss = NULL;
    if (!file || !ab_command_log_read(recording, file, &loss, error)) {
        return FALSE;
    }
    if (loss) {
        g_printerr("animblend: %s\n", loss);
    }
    return ab_offline_finish(file, loss != NULL, error);
}

static gboolean work_rows_out(const AbRerunOptions *options, const char *output, GError **error) {
    g_autoptr(AbRerun) rerun = ab_rerun_load(options, error);
    g_autoptr(AbOutputFile) file =
        rerun ? ab_offline_open_output(rerun, output, "log", error) : NULL;
    return file && ab_command_log_rerun(rerun, file, ab_signal_catch_stop(), error) &&
           ab_offline_finish(file, ab_rerun_count_losses(rerun, TRUE), error);
}

static gboolean run(int argc, char **argv, GError **error) {
    g_auto(AbSceneOptions) scene = {0};
    g_autofree char *output = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "The table to write", "OUT.csv"},
        G_OPTION_ENTRY_NULL,
    };
    if (!ab_subcommand_parse(&ab_subcommand_log, entries, &scene, &argc, &argv, error) ||
        !ab_log_start(NULL, error)) {
        return FALSE;
    }
    if (argc != 2 || !output || !ab_path_has_extension(output, ".csv")) {
        return ab_fail(error, AB_ERROR_USAGE,
                       "expected one recording, and -o with a name ending in .csv");
    }
    const AbRerunOptions options = {.sources = ab_scene_options_sources(&scene),
                                    .paths = (const char *const *)argv + 1};
    return ab_offline_check_output(&options, output, error) &&
           (ab_command_log_is_recorded(argv[1]) ? read_rows(argv[1], output, error)
                                                : work_rows_out(&options, output, error));
}

const AbSubcommand ab_subcommand_log = {
    .name = "log",
    .operands = "RECORDING -o OUT.csv",
    .summary = "Make a table of a recording's commands and events",
    .example = "animblend log trial-1.abrec -o trial-1.csv",
    .run = run,
};
