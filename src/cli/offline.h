/* What the subcommands that turn inputs into a file share. */
#pragma once

#include "animblend/platform/signals.h"
#include "animblend/replay/output_file.h"
#include "animblend/replay/rerun.h"
#include "cli/subcommand.h"

/* A row for a GOptionEntry array. */
// clang-format off
#define AB_TIMINGS_ENTRY(path)                                                                     \
    {"timings", 0, 0, G_OPTION_ARG_FILENAME, path, "The sound file's words or phones", "FILE"}
// clang-format on

/* Refuses an output that the command line also names as an input. */
gboolean ab_offline_check_output(const AbRerunOptions *options, const char *path, GError **error);

/* Refuses one that the scene or a script reads. That of a private recording is private. */
AbOutputFile *ab_offline_open_output(const AbRerun *rerun, const char *path, const char *command,
                                     GError **error);

/* Commits the file. Losses, which have been told of, then still make the command fail. */
gboolean ab_offline_finish(AbOutputFile *file, guint losses, GError **error);
