/* The one table of commands, whatever route they come by. */
#pragma once

#include "animblend/control/command.h"
#include "animblend/scene/scene.h"

/* Runs a command at once. A refused command changes nothing; its error says what was expected, and
 * leaves the address for the caller to add. */
gboolean ab_scene_command(AbScene *scene, gint64 time_us, const AbCommand *command,
                          AbOutcome *outcome, GError **error);

/* Whether a built-in row has that address and takes those arguments, whatever they name. */
gboolean ab_command_check(const AbCommand *command, GError **error);

/* Every built-in command, the controllers' too; NULL past the last. */
const AbCommandInfo *ab_command_info(int index);

/* The built-in row that an address would run, or NULL. */
const AbCommandRow *ab_command_row(const char *address);
