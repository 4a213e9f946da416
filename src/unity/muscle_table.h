/* Unity's default humanoid, in its own axes: +X is the character's right. The right side is the
 * mirror image of the left. The jaw is left out, since its axes are not known. */
#pragma once

#include "animblend/math/vector.h"
#include "animblend/rig/role.h"

typedef struct {
    const char *name;  /* after "Left" or "Right", where the bone has a side */
    float least, most; /* degrees at -1 and 1 */
    float sign;
} AbMuscle;

typedef struct {
    AbVec3 along;   /* the bone's X axis; zero if it runs along the bone */
    AbVec3 across;  /* near its Z axis */
    AbVec3 neutral; /* x, y, z of its turn from the T-pose when all muscles are 0, where w is 1 */
    AbMuscle muscles[3];
} AbMuscleBone;

// clang-format off
static const AbMuscleBone AB_MUSCLE_BONES[AB_ROLE_COUNT] = {
    [AB_ROLE_SPINE] = {
        {0, 0, 0}, {-1, 0, 0}, {0, 0, 0},
        {{"Spine Twist Left-Right", -40, 40, 1}, {"Spine Left-Right", -40, 40, 1},
         {"Spine Front-Back", -40, 40, 1}}},
    [AB_ROLE_CHEST] = {
        {0, 0, 0}, {-1, 0, 0}, {0, 0, 0},
        {{"Chest Twist Left-Right", -40, 40, 1}, {"Chest Left-Right", -40, 40, 1},
         {"Chest Front-Back", -40, 40, 1}}},
    [AB_ROLE_UPPER_CHEST] = {
        {0, 0, 0}, {-1, 0, 0}, {0, 0, 0},
        {{"UpperChest Twist Left-Right", -20, 20, 1}, {"UpperChest Left-Right", -20, 20, 1},
         {"UpperChest Front-Back", -20, 20, 1}}},
    [AB_ROLE_NECK] = {
        {0, 0, 0}, {-1, 0, 0}, {0, 0, 0},
        {{"Neck Turn Left-Right", -40, 40, 1}, {"Neck Tilt Left-Right", -40, 40, 1},
         {"Neck Nod Down-Up", -40, 40, 1}}},
    [AB_ROLE_HEAD] = {
        {0, 1, 0}, {-1, 0, 0}, {0, 0, 0},
        {{"Head Turn Left-Right", -40, 40, 1}, {"Head Tilt Left-Right", -40, 40, 1},
         {"Head Nod Down-Up", -40, 40, 1}}},
    [AB_ROLE_LEFT_EYE] = {
        {0, 0, 1}, {1, 0, 0}, {0, 0, 0},
        {{0}, {" Eye In-Out", -20, 20, 1}, {" Eye Down-Up", -10, 15, -1}}},
    [AB_ROLE_LEFT_UPPER_LEG] = {
        {0, 0, 0}, {1, 0, 0}, {-0.268F, 0, 0},
        {{" Upper Leg Twist In-Out", -60, 60, 1}, {" Upper Leg In-Out", -60, 60, 1},
         {" Upper Leg Front-Back", -90, 50, 1}}},
    [AB_ROLE_LEFT_LOWER_LEG] = {
        {0, 0, 0}, {1, 0, 0}, {0.839F, 0, 0},
        {{" Lower Leg Twist In-Out", -90, 90, 1}, {0}, {" Lower Leg Stretch", -80, 80, -1}}},
    [AB_ROLE_LEFT_FOOT] = {
        {0, -1, 0}, {1, 0, 0}, {0, 0, 0},
        {{0}, {" Foot Twist In-Out", -30, 30, 1}, {" Foot Up-Down", -50, 50, 1}}},
    [AB_ROLE_LEFT_TOES] = {
        {0, 0, 1}, {1, 0, 0}, {0, 0, 0},
        {{0}, {0}, {" Toes Up-Down", -50, 50, 1}}},
    [AB_ROLE_LEFT_SHOULDER] = {
        {0, 0, 0}, {0, 0, 1}, {0, 0, 0},
        {{0}, {" Shoulder Front-Back", -15, 15, 1}, {" Shoulder Down-Up", -15, 30, -1}}},
    [AB_ROLE_LEFT_UPPER_ARM] = {
        {0, 0, 0}, {0, 0, 1}, {0, 0.268F, 0.364F},
        {{" Arm Twist In-Out", -90, 90, 1}, {" Arm Front-Back", -100, 100, 1},
         {" Arm Down-Up", -60, 100, -1}}},
    [AB_ROLE_LEFT_LOWER_ARM] = {
        {0, 0, 0}, {0, 1, 0}, {0, 0.839F, 0},
        {{" Forearm Twist In-Out", -90, 90, 1}, {0}, {" Forearm Stretch", -80, 80, -1}}},
    [AB_ROLE_LEFT_HAND] = {
        {0, 0, 0}, {0, 0, 1}, {0, 0, 0},
        {{0}, {" Hand In-Out", -40, 40, 1}, {" Hand Down-Up", -80, 80, -1}}},
    [AB_ROLE_LEFT_THUMB_METACARPAL] = {
        {0, 0, 0}, {0, 1, 0}, {0, 0.125F, 0.125F},
        {{0}, {"Hand.Thumb.Spread", -25, 25, -1}, {"Hand.Thumb.1 Stretched", -20, 20, 1}}},
    [AB_ROLE_LEFT_THUMB_PROXIMAL] = {
        {0, 0, 0}, {0, 1, 0}, {0, -0.2F, 0},
        {{0}, {0}, {"Hand.Thumb.2 Stretched", -40, 35, 1}}},
    [AB_ROLE_LEFT_THUMB_DISTAL] = {
        {0, 0, 0}, {0, 1, 0}, {0, -0.2F, 0},
        {{0}, {0}, {"Hand.Thumb.3 Stretched", -40, 35, 1}}},
    [AB_ROLE_LEFT_INDEX_PROXIMAL] = {
        {0, 0, 0}, {0, 0, 1}, {0, 0.08F, 0.3F},
        {{0}, {"Hand.Index.Spread", -20, 20, -1}, {"Hand.Index.1 Stretched", -50, 50, -1}}},
    [AB_ROLE_LEFT_INDEX_INTERMEDIATE] = {
        {0, 0, 0}, {0, 0, 1}, {0, 0, 0.33F},
        {{0}, {0}, {"Hand.Index.2 Stretched", -45, 45, -1}}},
    [AB_ROLE_LEFT_INDEX_DISTAL] = {
        {0, 0, 0}, {0, 0, 1}, {0, 0, 0.33F},
        {{0}, {0}, {"Hand.Index.3 Stretched", -45, 45, -1}}},
    [AB_ROLE_LEFT_MIDDLE_PROXIMAL] = {
        {0, 0, 0}, {0, 0, 1}, {0, 0.04F, 0.3F},
        {{0}, {"Hand.Middle.Spread", -7.5F, 7.5F, -1}, {"Hand.Middle.1 Stretched", -50, 50, -1}}},
    [AB_ROLE_LEFT_MIDDLE_INTERMEDIATE] = {
        {0, 0, 0}, {0, 0, 1}, {0, 0, 0.33F},
        {{0}, {0}, {"Hand.Middle.2 Stretched", -45, 45, -1}}},
    [AB_ROLE_LEFT_MIDDLE_DISTAL] = {
        {0, 0, 0}, {0, 0, 1}, {0, 0, 0.33F},
        {{0}, {0}, {"Hand.Middle.3 Stretched", -45, 45, -1}}},
    [AB_ROLE_LEFT_RING_PROXIMAL] = {
        {0, 0, 0}, {0, 0, 1}, {0, -0.04F, 0.3F},
        {{0}, {"Hand.Ring.Spread", -7.5F, 7.5F, 1}, {"Hand.Ring.1 Stretched", -50, 50, -1}}},
    [AB_ROLE_LEFT_RING_INTERMEDIATE] = {
        {0, 0, 0}, {0, 0, 1}, {0, 0, 0.33F},
        {{0}, {0}, {"Hand.Ring.2 Stretched", -45, 45, -1}}},
    [AB_ROLE_LEFT_RING_DISTAL] = {
        {0, 0, 0}, {0, 0, 1}, {0, 0, 0.33F},
        {{0}, {0}, {"Hand.Ring.3 Stretched", -45, 45, -1}}},
    [AB_ROLE_LEFT_LITTLE_PROXIMAL] = {
        {0, 0, 0}, {0, 0, 1}, {0, -0.08F, 0.3F},
        {{0}, {"Hand.Little.Spread", -20, 20, 1}, {"Hand.Little.1 Stretched", -50, 50, -1}}},
    [AB_ROLE_LEFT_LITTLE_INTERMEDIATE] = {
        {0, 0, 0}, {0, 0, 1}, {0, 0, 0.33F},
        {{0}, {0}, {"Hand.Little.2 Stretched", -45, 45, -1}}},
    [AB_ROLE_LEFT_LITTLE_DISTAL] = {
        {0, 0, 0}, {0, 0, 1}, {0, 0, 0.33F},
        {{0}, {0}, {"Hand.Little.3 Stretched", -45, 45, -1}}},
};
// clang-format on
