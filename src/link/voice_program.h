/* Runs the program that a <voice> names. */
#pragma once

#include <gio/gio.h>

typedef struct {
    GStrv command;
    char *folder; /* in which it runs */
    gint64 timeout_us;
} AbVoiceProgram;

/* Gives what it writes for `text`, of at most AB_MAX_SAID_BYTES. A program that is cancelled, too
 * slow or writes too much is killed, with its children. Blocks; any thread. */
GBytes *ab_voice_program_run(const AbVoiceProgram *program, const char *text,
                             GCancellable *cancellable, GError **error);
