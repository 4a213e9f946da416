/* The clips that Unity makes of a .anim file, or of an FBX with its .meta. Everything here blocks,
 * and may run on any thread. */
#pragma once

#include "animblend/curves/travel.h"
#include "animblend/import/model.h"

/* How a clip is played. Its mirroring, its trimming and its offsets are in its curves already. */
typedef struct {
    gboolean loops;
    gboolean blends_loop; /* its end is to be eased into its start */
    gboolean is_mirrored;
    float cycle_offset;
    gboolean has_root; /* it moves a humanoid as a whole, and the next two count */
    gboolean root_moves, root_turns;
} AbUnityClipSettings;

/* The file's name without its folder and extension, which is what Unity calls the asset. */
char *ab_unity_stem(const char *path);

/* Whether it is a .anim, or an FBX that has a .meta. */
gboolean ab_unity_makes_clips(const char *path);

/* Whether the file's .meta lists clips. Reads only that. */
gboolean ab_unity_lists_clips(const char *path);

/* As ab_model_load(), with the bone map of an FBX's .meta if it has one. */
AbModel *ab_unity_avatar_load(const char *path, const xmlNode *humanoid, GError **error);

/* Reads files for one avatar, each of them once. */
typedef struct AbUnityLibrary AbUnityLibrary;

/* Borrows all its arguments. The avatar's path and <humanoid> may be NULL. What is left out of a
 * file goes into `warnings`. With a NULL avatar, files are only examined: the mannequin stands in,
 * and the joints and blendshapes that it lacks are not reported. */
AbUnityLibrary *ab_unity_library_new(const AbModel *avatar, const char *avatar_path,
                                     const xmlNode *humanoid, GPtrArray *warnings);
void ab_unity_library_free(AbUnityLibrary *library);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbUnityLibrary, ab_unity_library_free)

/* The library owns the result. A .anim has one clip, on the avatar's rig. A model file has the
 * clips that its .meta lists, and then those of its takes whose names are still free. */
const AbModel *ab_unity_library_load(AbUnityLibrary *library, const char *path,
                                     const xmlNode *humanoid, GError **error);

/* Of a clip that the library loaded; NULL for a take. */
const AbUnityClipSettings *ab_unity_library_settings(const AbUnityLibrary *library,
                                                     const AbRawClip *clip);

/* The root motion that settings with `has_root` take out of their clip, once that is on `rig`. */
AbClipPath ab_unity_clip_path(const AbUnityClipSettings *settings, const AbRawClip *clip,
                              const AbRig *rig);

typedef struct {
    int muscle_curves, transform_curves, shape_curves;
} AbUnityCurveCounts;

/* What the .anim files that the library has read hold together. */
AbUnityCurveCounts ab_unity_library_counts(const AbUnityLibrary *library);
