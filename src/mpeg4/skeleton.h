/* GRETA's own skeleton: which BAPs turn each of its joints. */
#pragma once

#include "mpeg4/tables.h"

#define AB_SKELETON_JOINTS 89
#define AB_BAP_RADIANS 1e-5F

typedef struct {
    int parent;  /* below the joint's own index; -1 for the root */
    int baps[3]; /* about X, Y and Z; 0 where there is none */
} AbSkeletonJoint;

typedef struct {
    const char *names[AB_SKELETON_JOINTS];
    AbSkeletonJoint joints[AB_SKELETON_JOINTS];
} AbSkeleton;

void ab_skeleton_read(AbSkeleton *skeleton, const AbTables *tables);

/* Reads the joint that an attribute names; -1 if the attribute is absent. */
gboolean ab_skeleton_find(const AbSkeleton *skeleton, const xmlNode *row, const char *attribute,
                          int *joint, GError **error);

/* Whether `joint` is `top` or hangs from it. Every joint hangs from -1. */
gboolean ab_skeleton_is_within(const AbSkeleton *skeleton, int joint, int top);

/* Gives FALSE, and leaves `rotation` alone, if all the joint's angles are 0. */
gboolean ab_skeleton_rotation(const AbSkeletonJoint *joint, const AbBaps *baps, AbQuat *rotation);
