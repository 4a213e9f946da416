/* A humanoid with feet, in a pose that can be measured against the floor and moved off it. Heights
 * and rises are in leg lengths. */
#pragma once

#include "animblend/curves/raw_clip.h"

typedef enum {
    AB_REGION_LEGS,
    AB_REGION_TRUNK, /* with the head and the elbows */
    AB_REGION_LEFT_HAND,
    AB_REGION_RIGHT_HAND,
    AB_REGION_COUNT,
} AbRegion;

typedef struct {
    const AbRig *rig;
    AbLocalPose *pose;
    AbTransform *model;
    float leg;    /* in metres */
    float floor;  /* its height in model space, in metres */
    AbRole waist; /* the lowest bone that carries the upper body and no leg, or none */
    AbQuat t_pose[AB_ROLE_COUNT];
} AbPuppet;

AbPuppet ab_puppet_new(const AbRig *rig, float floor);
void ab_puppet_clear(AbPuppet *puppet);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AbPuppet, ab_puppet_clear)

void ab_puppet_sample(AbPuppet *puppet, const AbRawClip *clip, float time);

/* Of a point in model space. */
float ab_puppet_height(const AbPuppet *puppet, float y);

/* How high the flesh of a region is, going by the roles that `other` has too; FLT_MAX for none. */
float ab_puppet_clearance(const AbPuppet *puppet, AbRegion region, const AbRig *other);

/* From one role's joint to another's, in metres. The rig must have both. */
AbVec3 ab_puppet_span(const AbPuppet *puppet, AbRole from, AbRole to);

/* Whether ab_puppet_lift() moves that joint: the hips, or a foot that hangs from the root. */
gboolean ab_puppet_is_top(const AbPuppet *puppet, int joint);
void ab_puppet_lift(AbPuppet *puppet, float rise);

/* Raises the shoulders by bending a little at the waist. The arms keep their directions. */
void ab_puppet_lean(AbPuppet *puppet, float rise);

/* Moves a hand straight up or down, as far as its arm reaches, without turning it. */
void ab_puppet_raise_hand(AbPuppet *puppet, AbSide side, float rise);
