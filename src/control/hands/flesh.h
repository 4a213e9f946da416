/* The parts of a body that hands must stay out of: fitted to the mesh at rest, and carried by the
 * bones from there. */
#pragma once

#include "animblend/anim/posing.h"
#include "control/hands/hull.h"
#include "control/hands/surface.h"

typedef enum {
    AB_BULK_LEFT_THIGH, /* plus an AbSide, that side's */
    AB_BULK_RIGHT_THIGH,
    AB_BULK_TRUNK,
    AB_BULK_HEAD,
    AB_BULKS,
} AbBulk;

#define AB_MOST_BULK_BONES 4

/* An ordinary adult, for a rig without a mesh and for the bodies that motions were made on. */
#define AB_ADULT_TRUNK 0.53F /* from the hip joints to the neck */
#define AB_ADULT_HALF_WIDTH 0.155F
#define AB_ADULT_HALF_DEPTH 0.11F
#define AB_ADULT_THIGH_RADIUS 0.08F
#define AB_ADULT_KNEE_RADIUS 0.055F
#define AB_ADULT_HEAD_RADIUS 0.095F
#define AB_ADULT_SKULL ((AbVec3){0, 0.075F, 0.02F}) /* its centre, from the head joint */

typedef struct {
    int count; /* of bones, from the bottom up; 0 if the rig lacks the part */
    int joints[AB_MOST_BULK_BONES];
    AbRigid to_hull[AB_MOST_BULK_BONES]; /* from each joint's axes */
    float length;                        /* of the trunk, or of the head above its joint */
    AbHull hull;
} AbBulkShape;

typedef struct {
    AbBulkShape bulks[AB_BULKS];
    AbHull laps[2];  /* each thigh's hull as it is in sitting, by AbSide */
    int neck;        /* the top of the trunk: the neck, else the head, else -1 */
    float head_size; /* 1 for an adult's */
} AbFlesh;

typedef struct {
    const AbFlesh *flesh;
    const AbHull *hulls[AB_BULKS];                 /* NULL for a part that it lacks */
    AbRigid to_hull[AB_BULKS][AB_MOST_BULK_BONES]; /* from model space, by each bone */
} AbFleshPose;

void ab_flesh_fit(AbFlesh *flesh, const AbSurface *surface);
void ab_flesh_pose(AbFleshPose *pose, const AbFlesh *flesh, AbPosing *posing);

static inline gboolean ab_flesh_has(const AbFlesh *flesh, AbBulk bulk) {
    return flesh->bulks[bulk].count > 0;
}

/* These take a point in model space, and a part that the flesh has. */

/* What takes that point and its neighbours into the part's hull. */
AbRigid ab_flesh_to_hull(const AbFleshPose *pose, AbBulk bulk, AbVec3 point);
AbClearance ab_flesh_clearance(const AbFleshPose *pose, AbBulk bulk, AbVec3 point);

/* The point, or else a near one that is `gap` outside every part. One that is deep in the trunk or
 * the head comes out in front. Sets `nearest` to the clearance of the result. */
AbVec3 ab_flesh_expel(const AbFleshPose *pose, AbVec3 point, float gap, AbClearance *nearest);
