/* One of Unity's text files: the objects of an asset, or the settings in a .meta. */
#pragma once

#include "unity/tree.h"

#define AB_UNITY_MAX_SECONDS 3600 /* of a clip */

typedef enum {
    AB_UNITY_CLIP = 74,
    AB_UNITY_CONTROLLER = 91,
    AB_UNITY_SCRIPT = 114,
    AB_UNITY_TREE = 206,
    AB_UNITY_OVERRIDE = 221,
    AB_UNITY_MASK = 319,
    AB_UNITY_TRANSITION = 1101,
    AB_UNITY_STATE = 1102,
    AB_UNITY_MACHINE = 1107,
    AB_UNITY_PLAIN_TRANSITION = 1109, /* out of an entry or an exit: it has no timing */
} AbUnityClass;

typedef struct AbUnityAsset AbUnityAsset;

typedef struct {
    const AbUnityAsset *asset;
    gint64 id;
    gint64 class_id;
    const AbYaml *fields;
} AbUnityObject;

struct AbUnityAsset {
    char *path;
    AbYamlStore *store;
    GPtrArray *objects; /* of AbUnityObject, in the file's order */
    GHashTable *by_id;
    const AbYaml *importer; /* a .meta's ModelImporter, or NULL */
};

/* Errors name the file, and tell how to get one that can be read. */
AbUnityAsset *ab_unity_asset_load(const char *path, GError **error);
void ab_unity_asset_free(AbUnityAsset *asset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbUnityAsset, ab_unity_asset_free)

/* The first object of that class, or NULL. */
const AbUnityObject *ab_unity_asset_first(const AbUnityAsset *asset, AbUnityClass class_id);

/* Adds "FILE: message" to `warnings`, unless that is there already. */
void ab_unity_warn(GPtrArray *warnings, const char *path, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
