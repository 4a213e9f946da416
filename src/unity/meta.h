/* The .meta of a model file. Each function takes its ModelImporter, which may be NULL. */
#pragma once

#include "animblend/import/model.h"
#include "unity/asset.h"

/* The .meta beside `path`. NULL without an error if there is none. */
AbUnityAsset *ab_unity_meta_load(const char *path, GError **error);

static inline const AbYaml *ab_unity_importer(const AbUnityAsset *meta) {
    return meta ? meta->importer : NULL;
}

typedef enum {
    AB_UNITY_RIG_LEGACY = 1,
    AB_UNITY_RIG_GENERIC,
    AB_UNITY_RIG_HUMANOID,
} AbUnityRigType;

static inline gint64 ab_unity_meta_rig_type(const AbYaml *importer) {
    return ab_yaml_integer(importer, "animationType", 0);
}

/* Sets the names of the hints' joints, which are borrowed. */
void ab_unity_meta_bone_map(const AbYaml *importer, AbModelHints *hints);

/* For the hints' t_pose; NULL if it has none. */
GHashTable *ab_unity_meta_t_pose(const AbYaml *importer);

/* Unity's units to a metre of the model, by its Scale Factor and Convert Units. */
float ab_unity_meta_scale(const AbYaml *importer, const AbModel *model);

/* The first of the entries that cut takes into clips, or NULL. */
const AbYaml *ab_unity_meta_clips(const AbYaml *importer);

/* The name of the clip with that file ID, if the .meta records it; or NULL. */
const char *ab_unity_meta_clip_name(const AbYaml *importer, gint64 id);

/* The file ID that Unity gives a clip of that name where the .meta records none. */
gint64 ab_unity_clip_id(const char *name);

/* The seconds from `entry`'s first frame to its last, cut from the model's take. A new clip. */
AbRawClip *ab_unity_cut_clip(const AbYaml *entry, const AbModel *model, GError **error);
