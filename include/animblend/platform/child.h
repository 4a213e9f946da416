/* Other programs that this one runs. */
#pragma once

#include <gio/gio.h>

/* Splits a command into its words by the system's own rules of quoting. Nothing is expanded. */
GStrv ab_command_split(const char *command, GError **error);

/* Whether a process that has exited was ended by the time limit of ab_process_limit(). */
gboolean ab_subprocess_ran_out_of_time(GSubprocess *process);

/* A program together with those that it starts. */
typedef struct AbChild AbChild;

/* Runs it in `folder`, with pipes for its output and its errors. `input` is all of its standard
 * input, of which it need read nothing. */
AbChild *ab_child_start(const char *const *command, const char *folder, const char *input,
                        GError **error);

/* Leaves the programs running. */
void ab_child_free(AbChild *child);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbChild, ab_child_free)

GSubprocess *ab_child_process(const AbChild *child);

/* Ends them all at once, and with them any wait on their pipes. */
void ab_child_kill(AbChild *child);
