/* Which configuration inputs are played on: the one that was recorded with them, unless the command
 * line gives another. */
#pragma once

#include "animblend/replay/inputs.h"

/* Set `sources`, which is borrowed, and zero the rest. */
typedef struct {
    AbConfigSources sources;
    const char *notice; /* for the user, if the scene may not be the recorded one; or NULL */

    char *first;           /* the character that --avatar and its like are for */
    char *recorded_folder; /* and where that folder is now; or NULL */
    char *folder;
} AbSceneChoice;

void ab_scene_choice_clear(AbSceneChoice *choice);

/* The configuration to start from. One that lacks a recorded character is refused. */
AbConfig *ab_scene_choice_start(AbSceneChoice *choice, const AbInputsSummary *inputs,
                                GError **error);

/* That of a recorded reload, still with the command line's changes. */
AbConfig *ab_scene_choice_reload(const AbSceneChoice *choice, const AbRecordedScene *recorded,
                                 GError **error);
