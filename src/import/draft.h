/* A model as its file gives it, before its humanoid is found and it is brought into model space.
 * Every reader fills one, and the checks that all formats share are made here. */
#pragma once

#include "animblend/base/limits.h"
#include "animblend/base/name_index.h"
#include "animblend/import/model.h"

#define AB_MAX_CLIP_SECONDS 3600
#define AB_MAX_CLIPS 4096
#define AB_MAX_COORDINATE 1e9F /* of any number in a file, so that products stay finite */

typedef struct {
    AbModel *model;
    gboolean declares_roles; /* the file has a humanoid table */
    gboolean has_skin;
    gboolean is_rest_given;           /* by the hints */
    AbTransform binds[AB_MAX_JOINTS]; /* each joint in its skin's space; zero if it has none */
    AbQuat zero_pose[AB_MAX_JOINTS];  /* each joint's local rotation with all its angles at zero */
    gboolean lacks_unit;
    gboolean whole_takes;    /* as in AbModelHints */
    gboolean is_from_assimp; /* which collapses some skeletons */

    char *stem; /* the file's name without its folder and extension */
    GHashTable *joint_names;
    GHashTable *clip_names;
    AbNameIndex *shapes;
    AbChannels *animated; /* by the newest clip */
    gsize key_bytes;
} AbDraft;

AbDraft *ab_draft_new(const char *path);
void ab_draft_free(AbDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbDraft, ab_draft_free)

/* Names go out as UTF-8 of a bounded length. Other bytes show as U+FFFD. */
char *ab_clean_name(const char *name);

/* Returns the joint's index, or -1. `node` is its index in the file, and names it if `name` is
 * NULL or empty. */
int ab_draft_add_joint(AbDraft *draft, const char *name, int node, int parent, AbTransform rest,
                       GError **error);

/* Returns the index of the shape of that name, which is added if it is new; or -1. */
int ab_draft_add_shape(AbDraft *draft, const char *name, float rest, GError **error);

/* Clips come after all joints and shapes. One without a name takes the file's. The clip belongs to
 * the draft. */
AbRawClip *ab_draft_add_clip(AbDraft *draft, const char *name, GError **error);

/* Whether the newest clip already has a track on that channel. */
gboolean ab_draft_has_track(const AbDraft *draft, AbChannelKind kind, int target);

/* Adds a track to the newest clip, for the caller to fill; NULL past the limit on keys. */
AbTrack *ab_draft_add_track(AbDraft *draft, AbChannelKind kind, int target,
                            AbInterpolation interpolation, gsize key_count, GError **error);

/* Checks every key, and makes the clip last at least until its last one. */
gboolean ab_draft_check_clip(const AbDraft *draft, AbRawClip *clip, GError **error);

/* Does so for all the clips, and leaves out those that are empty. */
gboolean ab_draft_finish(AbDraft *draft, GError **error);

/* Notes a joint's inverse bind matrix, unless it already has one. */
void ab_draft_bind(AbDraft *draft, int joint, const float inverse_bind[16]);

static inline gboolean ab_draft_is_bound(const AbDraft *draft, int joint) {
    return ab_quat_dot(draft->binds[joint].r, draft->binds[joint].r) > 0;
}

void ab_draft_warn(AbDraft *draft, const char *format, ...) G_GNUC_PRINTF(2, 3);
void ab_draft_note(AbDraft *draft, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Moves the keys of a joint within its parent. */
void ab_track_place(const AbTrack *track, AbTransform placement);

/* Moves the rig and its clips as a whole, and adds that to the rig's file_to_model. The scale must
 * be uniform. */
void ab_model_place(AbModel *model, AbTransform placement);

/* Splits a column-major affine matrix. A mirror goes into the X scale. */
AbTransform ab_transform_from_matrix(const float matrix[16]);

gboolean ab_is_fbx(GBytes *bytes, const char *path);

/* The readers. Their errors do not name the file. */
gboolean ab_read_gltf(AbDraft *draft, GBytes *bytes, const char *path, GError **error);
gboolean ab_read_bvh(AbDraft *draft, GBytes *bytes, const char *path, GError **error);
gboolean ab_read_fbx(AbDraft *draft, GBytes *bytes, const char *path, GError **error);
