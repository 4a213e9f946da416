/* Cues, as the rest of the scene needs them. */
#pragma once

#include "animblend/scene/cue.h"

/* /cue, /mark and /record. */
extern const AbCommandRow AB_CUE_COMMANDS[];

/* The configuration's, as an array of AbCue that borrows its names. */
GArray *ab_cues_read(const AbConfig *config, GError **error);

/* The cues that are running in a scene. */
typedef struct AbCueRuns AbCueRuns;

AbCueRuns *ab_cue_runs_new(void);
void ab_cue_runs_free(AbCueRuns *runs);

void ab_cue_runs_see(AbCueRuns *runs, const AbEvent *event);

/* Runs the lines that are due in the present tick. */
void ab_cue_runs_advance(AbCueRuns *runs, AbScene *scene);

/* Whether one will run a line, or fail, with no new input. */
gboolean ab_cue_runs_go_on(const AbCueRuns *runs);

/* NULL, with an error that suggests a near miss, unless the configuration has that cue. */
const AbCue *ab_scene_need_cue(const AbScene *scene, const char *name, GError **error);
