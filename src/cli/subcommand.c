#include "cli/subcommand.h"

#include <string.h>

#include "animblend/base/error.h"
#include "animblend/scene/script.h"

void ab_scene_options_clear(AbSceneOptions *options) {
    g_free(options->config);
    g_free(options->avatar);
    g_strfreev(options->clips);
    g_free(options->controller);
}

static void add_scene_entries(GOptionContext *context, AbSceneOptions *scene) {
    const GOptionEntry entries[] = {
        {"config", 0, 0, G_OPTION_ARG_FILENAME, &scene->config, "The configuration", "FILE"},
        {"avatar", 0, 0, G_OPTION_ARG_FILENAME, &scene->avatar, "The first character's avatar",
         "FILE"},
        {"clips", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &scene->clips,
         "More clips for the first character; may be repeated", "FILE"},
        {"controller", 0, 0, G_OPTION_ARG_FILENAME, &scene->controller,
         "A Unity controller for the first character", "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    g_option_context_add_main_entries(context, entries, NULL);
}

static GOptionContext *new_context(const AbSubcommand *subcommand, const GOptionEntry *entries,
                                   AbSceneOptions *scene) {
    g_autofree char *program = g_strconcat("animblend ", subcommand->name, NULL);
    g_autofree char *example = g_strconcat("Example:\n  ", subcommand->example, "\n", NULL);
    g_set_prgname(program);
    GOptionContext *context = g_option_context_new(subcommand->operands);
    g_option_context_set_summary(context, subcommand->summary);
    g_option_context_set_description(context, example);
    g_option_context_set_ignore_unknown_options(context, subcommand->takes_numbers);
    if (scene) {
        add_scene_entries(context, scene);
    }
    if (entries) {
        g_option_context_add_main_entries(context, entries, NULL);
    }
    return context;
}

gboolean ab_subcommand_parse(const AbSubcommand *subcommand, const GOptionEntry *entries,
                             AbSceneOptions *scene, int *argc, char ***argv, GError **error) {
    g_autoptr(GOptionContext) context = new_context(subcommand, entries, scene);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse(context, argc, argv, &cause)) {
        return ab_fail(error, AB_ERROR_USAGE, "%s", cause->message);
    }
    /* GLib leaves the "--" before an operand with a dash, and takes "-1" for an unknown option. */
    char **operands = *argv;
    for (int i = 1; i < *argc; i++) {
        double number = 0;
        if (g_str_equal(operands[i], "--")) {
            memmove(&operands[i], &operands[i + 1], ((*argc)-- - i) * sizeof *operands);
            break;
        }
        if (operands[i][0] == '-' && operands[i][1] && !ab_word_is_number(operands[i], &number)) {
            return ab_fail(error, AB_ERROR_USAGE, "Unknown option %s", operands[i]);
        }
    }
    return TRUE;
}
