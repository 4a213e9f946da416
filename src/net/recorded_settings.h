/* What commands have set, such as a gaze, a parameter or a loop. A recording that begins in the
 * middle of a run sets it again, since no configuration can say it. */
#pragma once

#include "animblend/scene/command.h"

typedef struct AbSettings AbSettings;

AbSettings *ab_settings_new(void);
void ab_settings_free(AbSettings *settings);

/* Each command that the scene has accepted, and each event. */
void ab_settings_see_command(AbSettings *settings, const AbCommand *command,
                             const AbOutcome *outcome);
void ab_settings_see_event(AbSettings *settings, const AbEvent *event);

/* The OSC messages, as GBytes, that bring a scene made from `standing` to this one's state. It puts
 * characters in `standing` back where they were configured, as that is where `reset` takes them,
 * and the messages place them. */
GPtrArray *ab_settings_restore(const AbSettings *settings, const AbScene *scene,
                               AbConfig *standing);
