/* A motion is a clip, or a blend tree of other motions. It is read-only, so characters share it.
 *
 * A motion runs on one or more clocks, each a phase from 0 to 1. The children of a 1D or 2D tree
 * share its clock, so that their steps stay together; a child that is not synced, and each child
 * of a direct tree, has its own. */
#pragma once

#include "animblend/anim/clip.h"

#define AB_MAX_BLEND_CHILDREN 64 /* of a 1D or 2D tree */
#define AB_MAX_TREE_CLIPS 4096   /* counting each use of a clip */

typedef enum {
    AB_MOTION_CLIP,
    AB_MOTION_1D,
    AB_MOTION_SIMPLE_DIRECTIONAL,
    AB_MOTION_FREEFORM_DIRECTIONAL,
    AB_MOTION_FREEFORM_CARTESIAN,
    AB_MOTION_DIRECT,
} AbMotionKind;

typedef struct AbMotion AbMotion;

typedef struct {
    const AbMotion *motion; /* borrowed; NULL lets lower layers through */
    float x, y;             /* its place in a 2D tree; x is its threshold in a 1D tree */
    int parameter;          /* its weight in a direct tree */
    float speed;            /* above 0 */
    gboolean synced;
    gboolean reversed;
    float offset;    /* cycles by which it is ahead of the tree, when that loops */
    int first_clock; /* of its own, among the parent's; set by ab_motion_new_tree() */
} AbMotionChild;

typedef struct {
    AbMotionKind kind;
    int parameters[2];     /* x and y; -1 if unused */
    gboolean normalize;    /* a direct tree divides weights whose total is over 1 */
    gboolean needs_centre; /* a freeform directional tree without a child at 0, 0 is refused */
    int child_count;
    AbMotionChild *children;
} AbTree;

/* Such a child has one more clock, which follows the one that it would be on. */
static inline gboolean ab_child_is_shifted(const AbMotionChild *child) {
    return child->reversed || child->offset != 0;
}

struct AbMotion {
    const AbClip *clip; /* borrowed; NULL for a tree */
    int origin;         /* of a clip: its place among those that controllers were shown, or -1 */
    char *name;
    AbTree tree;
    double duration;  /* of a tree: its longest child's */
    float *coverage;  /* weights: 1 where any of its clips animates */
    int inner_clocks; /* besides the one that it is given */
    int clip_count;
    int depth;
    const GArray *markers; /* of a clip: AbMarker; NULL if it has none */
    gboolean has_markers;  /* in any of its clips */
    gboolean has_seams;    /* any of them jumps where it loops */
    gboolean has_shifts;   /* a child at any depth is reversed or offset */
};

AbMotion *ab_motion_new_clip(const char *name, const AbClip *clip, int origin);

/* Copies the tree. Refuses children that coincide, and trees past the limits. */
AbMotion *ab_motion_new_tree(const char *name, const AbTree *tree, const AbLayout *layout,
                             GError **error);
void ab_motion_free(AbMotion *motion);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbMotion, ab_motion_free)

/* "clip", "1d", "simple-directional", "freeform-directional", "freeform-cartesian" or "direct". */
const char *ab_motion_kind_name(AbMotionKind kind);

/* A weight for each child of a 1D or 2D tree, at the given input; they total 1. */
void ab_tree_weigh(const AbTree *tree, float x, float y, float *weights);

/* What a direct tree multiplies each child's parameter by. Negative parameters count as 0. */
float ab_tree_direct_factor(const AbTree *tree, const float *parameters);
