#include "cli/subcommand.h"

#include <string.h>

#include "animblend/base/error.h"

void ab_scene_options_clear(AbSceneOptions *options) {
    g_free(options->config);
    g_free(options->avatar);
    g_strfreev(options->clips);
}

static void add_scene_entries(GOptionContext *context, AbSceneOptions *scene) {
    const GOptionEntry entries[] = {
        {"config", 0, 0, G_OPTION_ARG_FILENAME, &scene->config, "The configuration", "FILE"},
        {"avatar", 0, 0, G_OPTION_ARG_FILENAME, &scene->avatar, "The first character's avatar",
         "FILE"},
        {"clips", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &scene->clips,
         "More clips for the first character; may be repeated", "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_add_main_entries(context, entries, NULL);
}

/* GLib leaves a "--" in place when an operand after it starts with a dash. */
static void drop_separator(int *argc, char **argv) {
    for (int i = 1; i < *argc; i++) {
        if (strcmp(argv[i], "--") == 0) {
            memmove(&argv[i], &argv[i + 1], (*argc - i) * sizeof *argv);
            --*argc;
            return;
        }
    }
}

gboolean ab_subcommand_parse(const AbSubcommand *subcommand, const GOptionEntry *entries,
                             AbSceneOptions *scene, int *argc, char ***argv, GError **error) {
    g_autofree char *program = g_strconcat("animblend ", subcommand->name, NULL);
    g_autofree char *example = g_strconcat("Example:\n  ", subcommand->example, "\n", NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(subcommand->operands);
    g_option_context_set_summary(context, subcommand->summary);
    g_option_context_set_description(context, example);
    if (scene) {
        add_scene_entries(context, scene);
    }
    if (entries) {
        g_option_context_add_main_entries(context, entries, NULL);
    }
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse(context, argc, argv, &cause)) {
        return ab_fail(error, AB_ERROR_USAGE, "%s", cause->message);
    }
    drop_separator(argc, *argv);
    return TRUE;
}
