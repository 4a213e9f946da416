/* What the subcommands share. Each is one file, cmd_NAME.c, that defines ab_subcommand_NAME. */
#pragma once

#include "animblend/scene/config.h"

typedef struct {
    const char *name;
    const char *operands; /* "FILE..." */
    const char *summary;  /* one line */
    const char *example;
    /* argv[0] is the subcommand's name. FALSE gives exit status 1, or 2 for AB_ERROR_USAGE; the
     * error, if one is set, is printed. */
    gboolean (*run)(int argc, char **argv, GError **error);
    gboolean takes_numbers; /* as operands, so they may be negative */
} AbSubcommand;

/* The SCENE options. Zero it to begin. */
typedef struct {
    char *config;
    char *avatar;
    char **clips;
    char *controller;
} AbSceneOptions;

void ab_scene_options_clear(AbSceneOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AbSceneOptions, ab_scene_options_clear)

static inline AbConfigSources ab_scene_options_sources(const AbSceneOptions *options) {
    return (AbConfigSources){.config = options->config,
                             .avatar = options->avatar,
                             .clips = (const char *const *)options->clips,
                             .controller = options->controller};
}

/* Takes the options out of argv, leaving the name and the operands. `entries` and `scene` may be
 * NULL. --help prints the help and exits. */
gboolean ab_subcommand_parse(const AbSubcommand *subcommand, const GOptionEntry *entries,
                             AbSceneOptions *scene, int *argc, char ***argv, GError **error);
