/* What the commands that begin a request of speech ask for. */
#pragma once

#include "animblend/link/speech_link.h"
#include "link/speech_job.h"

typedef enum {
    AB_SPEECH_NO_COMMAND,
    AB_SPEECH_SPEAK,
    AB_SPEECH_SAY,
    AB_SPEECH_OPEN,
    AB_SPEECH_WRITE,
    AB_SPEECH_CLOSE,
} AbSpeechCommand;

AbSpeechCommand ab_speech_command(const AbOutcome *outcome);

/* The id that the command gives, or NULL. */
char *ab_speech_command_id(const AbSpeechCall *call);

/* For speak, say and speak/open. Copies all that another thread will need. */
gboolean ab_speech_source_read(AbSpeechSource *source, const AbSpeechCall *call,
                               const AbConfig *config, GError **error);
