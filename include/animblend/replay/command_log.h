/* `animblend log`: a run's commands and events as CSV. docs/exports.md has the columns. */
#pragma once

#include <signal.h>

#include "animblend/replay/output_file.h"
#include "animblend/replay/rerun.h"

/* Whether the file is a recording that holds its own answers and events, as since 0.2.0. */
gboolean ab_command_log_is_recorded(const char *path);

/* Reads the rows from such a recording. `*loss` tells how it falls short of its run, or is NULL. */
gboolean ab_command_log_read(AbRecording *recording, AbOutputFile *file, char **loss,
                             GError **error);

/* Works the rows out, for any other inputs. Starts the rerun, as ab_bake() does. */
gboolean ab_command_log_rerun(AbRerun *rerun, AbOutputFile *file,
                              const volatile sig_atomic_t *interrupted, GError **error);
