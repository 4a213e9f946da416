/* Poses one humanoid like another. Each bone takes, in model space, the turn that its counterpart
 * has made from the T-pose. */
#pragma once

#include "animblend/rig/local_pose.h"

typedef struct {
    const AbRig *from;
    const AbRig *to;
    AbRole drivers[AB_ROLE_COUNT]; /* the role of `from` that each of `to` follows, or none */
    AbQuat from_turns[AB_ROLE_COUNT];
    AbQuat to_turns[AB_ROLE_COUNT];
    AbTransform placement; /* of the source; the identity to begin with */
    float stride;          /* how much longer the legs of `to` are */
    gboolean holds_feet; /* the pelvis makes up for thighs of another length, as in sitting down */

    /* Per joint of `to`, as ab_twist_bone_place() gives them. */
    float *twist_places;
    AbRole *twist_bones;

    AbTransform *from_model;
    AbTransform *to_model;
} AbPoser;

AbPoser *ab_poser_new(const AbRig *from, const AbRig *to);
void ab_poser_free(AbPoser *poser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbPoser, ab_poser_free)

/* Writes every joint of `result`. The hips leave their rest position only if `travels`. */
void ab_poser_pose(AbPoser *poser, const AbLocalPose *source, gboolean travels,
                   AbLocalPose *result);

/* Whether a role's joint hangs from something other than its humanoid parent, so that it takes a
 * translation to keep it attached. */
gboolean ab_role_is_stray(const AbRig *rig, AbRole role);
