/* Reads an avatar or a clip file of any format into model space, with its humanoid found. */
#pragma once

#include <libxml/tree.h>

#include "animblend/curves/raw_clip.h"

typedef struct {
    AbRig *rig;
    GPtrArray *clips;    /* of AbRawClip on `rig`, with unique names */
    GPtrArray *warnings; /* of strings: what was not understood, and what to do about it */
    GPtrArray *notes;    /* of strings: choices that were made, and need nothing done */
    float frame_rate;    /* that an FBX file counts its frames in; else 0 */
    float file_unit;     /* the metres in one unit of an FBX file; else 0 */
} AbModel;

/* Takes its own reference to the rig. */
AbModel *ab_model_new(const AbRig *rig);
void ab_model_free(AbModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbModel, ab_model_free)

/* A NULL path gives the built-in mannequin. `humanoid` is the configuration's <humanoid> element
 * with its role overrides, or NULL. Errors name the file. Blocks; any thread. */
AbModel *ab_model_load(const char *path, const xmlNode *humanoid, GError **error);

/* What another file, such as Unity's .meta, knows of a model. Zeroes stand for nothing known. */
typedef struct {
    const xmlNode *humanoid;           /* as above; it wins over the rest */
    const char *joints[AB_ROLE_COUNT]; /* names; one that the file lacks is passed over */
    GHashTable *t_pose;   /* joint names to AbQuat: local rotations, in the file's own axes */
    gboolean whole_takes; /* keeps the keys outside an FBX take's declared range */
} AbModelHints;

AbModel *ab_model_load_hinted(const char *path, const AbModelHints *hints, GError **error);

/* The contents of such a file, as UTF-8 without a byte order mark if it is text. A NUL follows. */
GBytes *ab_model_load_bytes(const char *path, GError **error);

/* The joint without a role that is most likely meant to have `role`, by its name or its place in
 * the tree; or -1. */
int ab_rig_suggest_joint(const AbRig *rig, AbRole role);
