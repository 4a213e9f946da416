/* Follows references between the assets of one Unity project. */
#pragma once

#include "unity/asset.h"

typedef struct AbUnityProject AbUnityProject;

/* The project that the file at `path` is in. Reads nothing yet. */
AbUnityProject *ab_unity_project_new(const char *path);
void ab_unity_project_free(AbUnityProject *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbUnityProject, ab_unity_project_free)

/* Reads a file once. The project owns the result. */
const AbUnityAsset *ab_unity_project_asset(AbUnityProject *project, const char *path,
                                           GError **error);

static inline gboolean ab_unity_is_null(const AbYaml *reference) {
    return ab_yaml_integer(reference, "fileID", 0) == 0;
}

/* The file that a reference in `from` leads to. Borrowed. */
const char *ab_unity_project_path(AbUnityProject *project, const AbUnityObject *from,
                                  const AbYaml *reference, GError **error);

/* The object that it leads to, in a text asset. */
const AbUnityObject *ab_unity_project_follow(AbUnityProject *project, const AbUnityObject *from,
                                             const AbYaml *reference, GError **error);
