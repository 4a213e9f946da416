/* Turns a .controller or .overrideController into elements of our own configuration, so that there
 * is one runtime. It blocks, and may run on any thread. */
#pragma once

#include "animblend/base/xml.h"
#include "animblend/unity/clips.h"

/* Where a controller's clips go. */
typedef struct {
    AbUnityLibrary *library;
    GHashTable *names; /* of the motions so far, from ab_name_set_new(); trees are added */

    /* Makes a motion of the library's clip, if there is none yet, and returns its borrowed name; or
     * NULL with an error. */
    const char *(*use_clip)(const AbRawClip *clip, const AbRig *rig, const char *wanted_name,
                            gboolean mirrored, gpointer data, GError **error);
    gpointer data;
} AbUnityHost;

/* A document whose root holds <parameter>, <mask>, trees, <machine> and <layer>. A part that cannot
 * be played, such as a missing clip, is left out with a warning in the library's list. */
xmlDoc *ab_unity_translate(const char *path, const AbUnityHost *host, GError **error);
