/* A humanoid made in memory, and comparisons of poses. */
#pragma once

#include "animblend/rig/rig.h"

/* A finished rig in a T-pose with identity rotations. Joint i has role i and that role's name.
 * `shapes` is NULL or a NULL-terminated list of blendshape names. */
AbRig *test_humanoid_new(const char *const *shapes);

#define assert_quat_near(a, b, degrees)                                                            \
    g_assert_cmpfloat(ab_quat_angle(a, b) / AB_DEGREE, <=, degrees)
#define assert_vec3_near(a, b, metres) g_assert_cmpfloat(ab_vec3_distance(a, b), <=, metres)
