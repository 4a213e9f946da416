#include "mannequin/skeleton.h"

typedef struct {
    const char *name;
    int parent;
    AbVec3 position;
} JointRow;

static const JointRow joints[RIGHT_EYE] = {
    {"Hips", -1, {0, 0.95F, 0}},
    {"Spine", HIPS, {0, 1.05F, -0.005F}},
    {"Spine1", SPINE, {0, 1.16F, -0.01F}},
    {"Spine2", CHEST, {0, 1.27F, -0.015F}},
    {"Neck", UPPER_CHEST, {0, 1.42F, -0.015F}},
    {"Head", NECK, {0, 1.50F, -0.005F}},
    {"Eye", HEAD, {0.033F, 1.585F, 0.0706F}},
    {"UpLeg", HIPS, {0.082F, 0.89F, 0}},
    {"Leg", THIGH, {0.082F, 0.485F, 0.005F}},
    {"Foot", SHIN, {0.082F, 0.08F, -0.01F}},
    {"ToeBase", FOOT, {0.082F, 0.02F, 0.115F}},
    {"Shoulder", UPPER_CHEST, {0.04F, 1.37F, -0.01F}},
    {"Arm", SHOULDER, {0.188F, 1.35F, -0.01F}},
    {"ForeArm", UPPER_ARM, {0.463F, 1.35F, -0.01F}},
    {"Hand", FOREARM, {0.708F, 1.35F, -0.01F}},
    {"HandThumb1", HAND, {0.732F, 1.344F, 0.006F}},
    {"HandThumb2", THUMB, {0.757F, 1.340F, 0.038F}},
    {"HandThumb3", THUMB + 1, {0.776F, 1.337F, 0.0623F}},
    {"HandIndex1", HAND, {0.796F, 1.35F, 0.020F}},
    {"HandIndex2", INDEX_FINGER, {0.833F, 1.35F, 0.0225F}},
    {"HandIndex3", INDEX_FINGER + 1, {0.857F, 1.35F, 0.0241F}},
    {"HandMiddle1", HAND, {0.799F, 1.35F, -0.001F}},
    {"HandMiddle2", MIDDLE_FINGER, {0.840F, 1.35F, -0.001F}},
    {"HandMiddle3", MIDDLE_FINGER + 1, {0.866F, 1.35F, -0.001F}},
    {"HandRing1", HAND, {0.796F, 1.35F, -0.0215F}},
    {"HandRing2", RING_FINGER, {0.834F, 1.35F, -0.0235F}},
    {"HandRing3", RING_FINGER + 1, {0.858F, 1.35F, -0.0248F}},
    {"HandPinky1", HAND, {0.790F, 1.35F, -0.040F}},
    {"HandPinky2", LITTLE_FINGER, {0.820F, 1.35F, -0.044F}},
    {"HandPinky3", LITTLE_FINGER + 1, {0.839F, 1.35F, -0.0465F}},
};

static Side side_of(Joint joint) {
    return joint >= RIGHT_EYE ? RIGHT : LEFT;
}

static const JointRow *row_of(Joint joint) {
    return &joints[side_of(joint) == RIGHT ? joint - (RIGHT_EYE - EYE) : joint];
}

char *joint_name(Joint joint) {
    const char *side = side_of(joint) == RIGHT ? "Right" : "Left";
    return g_strconcat(joint < EYE ? "" : side, row_of(joint)->name, NULL);
}

int joint_parent(Joint joint) {
    return joint == HIPS ? -1 : (int)joint_on(side_of(joint), row_of(joint)->parent);
}

AbVec3 joint_position(Joint joint) {
    return point_on(side_of(joint), row_of(joint)->position);
}

AbVec3 joint_offset(Joint joint) {
    AbVec3 parent = joint == HIPS ? AB_VEC3_ZERO : joint_position(joint_parent(joint));
    return ab_vec3_sub(joint_position(joint), parent);
}
