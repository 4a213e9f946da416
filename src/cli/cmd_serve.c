#include "animblend/base/error.h"
#include "animblend/service/log.h"
#include "animblend/service/service.h"
#include "cli/subcommand.h"

extern const AbSubcommand ab_subcommand_serve;

static gboolean run(int argc, char **argv, GError **error) {
    g_auto(AbSceneOptions) scene = {0};
    g_autofree char *record = NULL;
    g_autofree char *log_level = NULL;
    const GOptionEntry entries[] = {
        {"record", 0, 0, G_OPTION_ARG_FILENAME, &record, "Record every input to this file", "FILE"},
        AB_LOG_LEVEL_ENTRY(&log_level),
        G_OPTION_ENTRY_NULL,
    };
    if (!ab_subcommand_parse(&ab_subcommand_serve, entries, &scene, &argc, &argv, error)) {
        return FALSE;
    }
    if (argc > 1) {
        return ab_fail(error, AB_ERROR_USAGE,
                       "unexpected operand \"%s\"; a configuration follows --config", argv[1]);
    }
    AbServiceOptions options = {.sources = ab_scene_options_sources(&scene), .record = record};
    return ab_log_start(log_level, error) && ab_service_run(&options, error);
}

const AbSubcommand ab_subcommand_serve = {
    .name = "serve",
    .operands = "",
    .summary = "Run the daemon",
    .example = "animblend serve --avatar camille.glb --record session.abrec",
    .run = run,
};
