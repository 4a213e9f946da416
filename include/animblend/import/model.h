/* Reads an avatar or a clip file of any format into model space, with its humanoid found. */
#pragma once

#include <libxml/tree.h>

#include "animblend/anim/raw_clip.h"

typedef struct {
    AbRig *rig;
    GPtrArray *clips;    /* of AbRawClip on `rig`, with unique names */
    GPtrArray *warnings; /* of strings: what was not understood, and what to do about it */
} AbModel;

/* Takes its own reference to the rig. */
AbModel *ab_model_new(const AbRig *rig);
void ab_model_free(AbModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbModel, ab_model_free)

/* A NULL path gives the built-in mannequin. `humanoid` is the configuration's <humanoid> element
 * with its role overrides, or NULL. Errors name the file. Blocks; any thread. */
AbModel *ab_model_load(const char *path, const xmlNode *humanoid, GError **error);
