/* Where an avatar's channels sit in a packed pose. Channels that nothing animates get no lane:
 * they stay at rest and cost nothing.
 *
 * A pose is `size` floats from ab_pose_new(): blocks of rotations (math/lanes.h), then scalars.
 * The scalars are every blendshape, then x y z of each translation, then x y z of each scale.
 * Weights (masks, coverage) are `weight_count` floats: one per rotation lane, padded to whole
 * blocks, then one per scalar.
 *
 * While blending, a joint is held relative to its humanoid parent even where the file hangs it
 * elsewhere, so that a trunk gesture cannot swing thighs that hang from the spine. */
#pragma once

#include "animblend/math/lanes.h"
#include "animblend/rig/local_pose.h"

typedef struct {
    AbRig *rig;
    int rotation_blocks;
    int scalar_blocks;
    int scalar_offset; /* of the first scalar in a pose */
    int size;
    int weight_count;

    /* By AbChannelKind. */
    int counts[AB_CHANNEL_KINDS];   /* how many joints or shapes have lanes */
    int *targets[AB_CHANNEL_KINDS]; /* which, in lane order */
    int *lanes[AB_CHANNEL_KINDS]; /* per joint or shape: its rotation lane or first scalar; or -1 */

    float *rest;             /* the rest pose, packed */
    float *lowest, *highest; /* per scalar: a blendshape keeps within 0..1, or else its rest */
    gboolean rest_turns;     /* any of its rotations is not the identity */

    int *parents;                        /* per joint, while blending */
    int *order;                          /* every joint, each after that parent */
    int *first_children, *next_siblings; /* per joint, under those parents; or -1 */
    int adopted_count;
    int *adopted; /* the joints whose parent that changes */
} AbLayout;

// NOLINTBEGIN(bugprone-macro-parentheses): `child` is declared here
#define AB_FOR_EACH_CHILD(child, layout, joint)                                                    \
    for (int child = (layout)->first_children[joint]; child >= 0;                                  \
         child = (layout)->next_siblings[child])
// NOLINTEND(bugprone-macro-parentheses)

/* Gives lanes to the `live` channels and to every blendshape. */
AbLayout *ab_layout_new(const AbRig *rig, const AbChannels *live);
void ab_layout_free(AbLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbLayout, ab_layout_free)

/* Whether `joint` is `top` or, while blending, hangs from it. */
gboolean ab_layout_hangs_from(const AbLayout *layout, int joint, int top);

/* A rest pose, and zeroed weights. Free them with g_aligned_free(). */
float *ab_pose_new(const AbLayout *layout);
float *ab_weights_new(const AbLayout *layout);

/* Packs a pose for blending. */
void ab_pose_pack(const AbLayout *layout, const AbLocalPose *local, float *pose);

/* Ends blending: makes every joint relative to its parent in the rig again. */
void ab_pose_finish(const AbLayout *layout, float *pose);

/* Reads a finished pose. */
void ab_pose_unpack(const AbLayout *layout, const float *pose, AbLocalPose *local);

static inline AbQuat ab_pose_rotation(const AbLayout *layout, const float *pose, int joint) {
    int lane = layout->lanes[AB_CHANNEL_ROTATION][joint];
    return lane < 0 ? layout->rig->joints[joint].rest.r : ab_lanes_get_quat(pose, lane);
}

static inline AbVec3 ab_pose_vector(const AbLayout *layout, const float *pose, int lane,
                                    AbVec3 rest) {
    const float *scalars = pose + layout->scalar_offset;
    return lane < 0 ? rest : (AbVec3){scalars[lane], scalars[lane + 1], scalars[lane + 2]};
}

/* A joint's transform as the pose holds it. */
static inline AbTransform ab_pose_joint(const AbLayout *layout, const float *pose, int joint) {
    const AbTransform *rest = &layout->rig->joints[joint].rest;
    return (AbTransform){
        ab_pose_vector(layout, pose, layout->lanes[AB_CHANNEL_TRANSLATION][joint], rest->t),
        ab_pose_rotation(layout, pose, joint),
        ab_pose_vector(layout, pose, layout->lanes[AB_CHANNEL_SCALE][joint], rest->s),
    };
}

/* A joint's model-space transform in a pose that is not finished; -1 gives the identity. */
AbTransform ab_pose_model(const AbLayout *layout, const float *pose, int joint);

/* Where a channel's ab_weights_width() weights start, or -1 if it has no lane. */
int ab_weights_index(const AbLayout *layout, AbChannelKind kind, int target);

static inline int ab_weights_width(AbChannelKind kind) {
    return kind == AB_CHANNEL_TRANSLATION || kind == AB_CHANNEL_SCALE ? 3 : 1;
}

/* Sets one channel's weight, if it has a lane. */
void ab_weights_set(const AbLayout *layout, float *weights, AbChannelKind kind, int target,
                    float weight);

/* Sets 1 for those of `channels` that are in `parts`, and 0 for everything else. AB_PARTS_ALL
 * includes channels that are in no part. */
void ab_weights_cover(const AbLayout *layout, float *weights, const AbChannels *channels,
                      AbPartSet parts);

/* Sets the weights of some parts, or of a joint and all that hangs from it while blending. */
void ab_weights_set_parts(const AbLayout *layout, float *weights, AbPartSet parts, float weight);
void ab_weights_set_subtree(const AbLayout *layout, float *weights, int top, float weight);

/* Whether every channel has weight 1. */
gboolean ab_weights_are_whole(const AbLayout *layout, const float *weights);
