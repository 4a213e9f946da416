/* Inside a library of clips. */
#pragma once

#include "animblend/unity/clips.h"
#include "unity/project.h"

#define AB_UNITY_MAX_EVENTS 1024 /* of one clip */

struct AbUnityLibrary {
    const AbModel *avatar;
    const char *avatar_path;
    const xmlNode *humanoid;
    GPtrArray *warnings;
    gboolean only_examines;
    float scale;          /* of the avatar in Unity; 0 until a position curve needs it */
    AbModel *mannequin;   /* stands in for the avatar then */
    AbRig *figure;        /* made for the first muscle clip */
    GHashTable *files;    /* AbUnityClipFile, by path and <humanoid> */
    GHashTable *settings; /* AbUnityClipSettings, by AbRawClip */
    AbUnityCurveCounts counts;
};

typedef struct {
    AbModel *model;     /* NULL if it could not be read */
    GError *failure;    /* why not */
    AbUnityAsset *meta; /* or NULL */
} AbUnityClipFile;

/* The clip that a reference to `id` in that file means, and the model that holds it. */
const AbRawClip *ab_unity_library_find(AbUnityLibrary *library, const char *path, gint64 id,
                                       const AbModel **model, GError **error);

/* The avatar's T-pose, for muscles; NULL if it is no humanoid. */
const AbRig *ab_unity_library_figure(AbUnityLibrary *library);

/* Unity's units to a metre of the avatar. */
float ab_unity_library_scale(AbUnityLibrary *library);

/* --- anim.c --- */

/* An AnimationClip object as a clip on the avatar's rig, before its settings are applied. */
AbRawClip *ab_unity_read_anim(AbUnityLibrary *library, const AbUnityObject *object, GError **error);

/* --- settings.c --- */

/* Takes `clip`, and returns it as `fields` have it: a .meta's entry, or a .anim's settings. */
AbRawClip *ab_unity_apply_settings(AbUnityLibrary *library, AbRawClip *clip, const AbRig *rig,
                                   const AbYaml *fields, gboolean is_humanoid, const char *path);

/* Adds the events in the list `key` as markers. Their times are in units of `seconds`. */
void ab_unity_add_markers(AbRawClip *clip, const AbYaml *owner, const char *key, float start,
                          float seconds);
