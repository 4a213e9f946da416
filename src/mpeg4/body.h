/* BAPs to a rig's body. Each bone is given a turn in model axes, relative to the bone above it;
 * with no turn it is in GRETA's neutral pose. */
#pragma once

#include "mpeg4/skeleton.h"

#define AB_MAX_BODY_BONES 512

typedef struct {
    guint8 joint; /* of the skeleton */
    guint8 undo;  /* the rig hangs the bone below this joint, and the skeleton does not */
} AbChainLink;

typedef struct {
    int joint;                  /* of the rig */
    int first_link, link_count; /* its turn is their product, until helpers share it */
    AbQuat before, after;       /* its local rotation is before * turn * after */
    AbQuat neutral;             /* the same, with no turn */
} AbBodyBone;

typedef enum {
    AB_HELPER_ROLL_BELOW, /* takes a share of the heading of the bone that it hangs from */
    AB_HELPER_ROLL_ABOVE, /* likewise, of a bone that hangs from it */
    AB_HELPER_COUNTER,    /* a share of each of another bone's Euler angles */
    AB_HELPER_TWIST,      /* a share of another bone's twist about an axis */
} AbHelperKind;

typedef struct {
    AbHelperKind kind;
    int bone, source; /* indices of bones */
    float share;
    AbVec3 axis;
} AbBodyHelper;

/* A bone that must not turn with the helper that it hangs from. */
typedef struct {
    int bone, helper;
} AbBodyUndo;

typedef struct {
    int joint; /* of the rig */
    int baps[3];
    AbVec3 rest;
    AbVec3 axes[3]; /* the local step per unit of each BAP */
} AbBodyMove;

typedef struct {
    AbSkeleton skeleton;
    GArray *bones, *links, *helpers, *moves;
    GArray *undos; /* children before their parents */
    AbPartSet parts[AB_BAP_COUNT];
} AbBodyMap;

/* `neutral` is from ab_neutral_pose_new(). Marks what it writes in `channels`. */
AbBodyMap *ab_body_map_new(const AbTables *tables, const AbTransform *neutral, AbChannels *channels,
                           GError **error);
void ab_body_map_free(AbBodyMap *body);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbBodyMap, ab_body_map_free)

void ab_body_map_apply(const AbBodyMap *body, const AbBaps *baps, AbLocalPose *pose);
