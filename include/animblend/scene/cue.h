/* Cues: scripts that the configuration names, and that run inside the engine. A step begins by
 * running the lines that are due, as if they had been handed in just before it. */
#pragma once

#include "animblend/scene/script.h"

typedef struct {
    const char *name;
    const char *key; /* for a control panel; or NULL */
    AbScript *script;
} AbCue;

/* A line that the scene has accepted. What its outcome leaves to the host is still to do. */
struct AbCued {
    const char *cue;
    gint64 time_us;
    const AbCommand *command;
    const AbOutcome *outcome;
};

/* Of AbCue, in the configuration's order. */
const GArray *ab_blueprint_cues(const AbBlueprint *blueprint);

/* Puts the lines of the blueprint's cue files into a copy of its configuration, which then does not
 * depend on those files. */
void ab_blueprint_copy_cues(const AbBlueprint *blueprint, xmlDoc *document);

/* For a host that could not do its part of a line. Does nothing if the cue is no longer running. */
void ab_scene_fail_cue(AbScene *scene, gint64 time_us, const char *cue, const char *why);

/* Adds the member "cues" to the object that is open in `json`. */
void ab_scene_describe_cues(const AbScene *scene, JsonBuilder *json);
