#include "control/hands/fingers.h"

#include "animblend/rig/local_pose.h"

#define DIGITS 5 /* the thumb first */
#define BONES 3

/* Each bone's direction in the hand, in degrees: from straight ahead towards the thumb's side, and
 * then towards the palm. A finger keeps one spread for all its bones. */
typedef struct {
    float thumb_spreads[BONES];
    float finger_spreads[DIGITS - 1];
    float curls[DIGITS][BONES];
} Shape;

static const Shape SHAPES[AB_FINGER_SHAPES] = {
    [AB_FINGERS_FLAT] = {{44, 34, 28},
                         {5, 0, -4, -10},
                         {{-12, -10, -4}, {-2, 4, 8}, {-2, 5, 9}, {-2, 5, 10}, {-2, 5, 10}}},
    [AB_FINGERS_RESTING] = {{40, 28, 22},
                            {5, 0, -4, -10},
                            {{10, 2, 0}, {2, 12, 18}, {2, 14, 20}, {2, 15, 22}, {2, 14, 21}}},
    [AB_FINGERS_OPEN] = {{48, 46, 42},
                         {0, -2, -4, -7},
                         {{20, 14, 14}, {4, 12, 18}, {5, 15, 22}, {6, 17, 25}, {7, 18, 26}}},
    [AB_FINGERS_CLASPED] = {{46, 32, 12},
                            {-6, -8, -10, -12},
                            {{26, 34, 48}, {14, 52, 78}, {18, 60, 88}, {20, 64, 92}, {22, 64, 92}}},
    [AB_FINGERS_CUPPED] = {{46, 40, 30},
                           {5, 0, -4, -9},
                           {{20, 16, 22}, {6, 20, 30}, {9, 26, 37}, {11, 30, 42}, {13, 32, 44}}},
    [AB_FINGERS_POINTING] =
        {{30, 0, -32},
         {2, 0, 0, 0},
         {{32, 20, 18}, {4, 6, 8}, {66, 158, 205}, {74, 168, 215}, {78, 170, 217}}},
};

AbVec3 ab_finger_rest_way(const AbArm *arm, const AbRig *rig, AbRole role) {
    int bone = (role - AB_ROLE_LEFT_THUMB_METACARPAL) % BONES;
    int joint = ab_arm_joint(arm, rig, role);
    int next = bone + 1 < BONES ? ab_arm_joint(arm, rig, role + 1) : -1;
    g_assert(joint >= 0);
    if (next >= 0) {
        return ab_vec3_sub(rig->joints[next].model.t, rig->joints[joint].model.t);
    }
    int above = ab_rig_humanoid_parent(rig, rig->joints[joint].role);
    return ab_vec3_sub(rig->joints[joint].model.t, rig->joints[above].model.t);
}

static AbVec3 shaped_way(const AbArm *arm, const Shape *shape, int digit, int bone) {
    float spread = digit == 0 ? shape->thumb_spreads[bone] : shape->finger_spreads[digit - 1];
    float curl = shape->curls[digit][bone] * AB_DEGREE;
    spread *= AB_DEGREE;
    return (AbVec3){-arm->sign * sinf(curl), cosf(curl) * sinf(spread), cosf(curl) * cosf(spread)};
}

static void shape_hand(const AbArm *arm, const AbRig *rig, const Shape *shape, AbLocalPose *pose) {
    AbQuat hand = ab_quat_mul(rig->joints[arm->limb.end].model.r, arm->hand_axes);
    for (int i = 0; i < DIGITS * BONES; i++) {
        AbRole role = AB_ROLE_LEFT_THUMB_METACARPAL + i;
        int joint = ab_arm_joint(arm, rig, role);
        if (joint < 0 || !ab_rig_is_within(rig, joint, arm->limb.end)) {
            continue;
        }
        AbQuat now = ab_local_pose_model(pose, rig, joint).r;
        AbVec3 way =
            ab_quat_unrotate(rig->joints[joint].model.r, ab_finger_rest_way(arm, rig, role));
        AbVec3 wanted = ab_quat_rotate(hand, shaped_way(arm, shape, i / BONES, i % BONES));
        AbQuat turn = ab_quat_arc(way, ab_quat_unrotate(now, wanted));
        pose->joints[joint].r = ab_quat_mul(rig->joints[joint].rest.r, turn);
    }
}

static void find_ray(AbFingers *fingers, const AbArm *arm, const AbRig *rig,
                     const AbLocalPose *pose) {
    int knuckle = ab_arm_joint(arm, rig, AB_ROLE_LEFT_INDEX_PROXIMAL);
    int distal = ab_arm_joint(arm, rig, AB_ROLE_LEFT_INDEX_DISTAL);
    if (knuckle >= 0 && distal >= 0) {
        AbTransform hand = rig->joints[arm->limb.end].model;
        AbQuat frame = ab_quat_mul(hand.r, arm->hand_axes);
        AbVec3 from = ab_local_pose_model(pose, rig, knuckle).t;
        AbVec3 way = ab_vec3_sub(ab_local_pose_model(pose, rig, distal).t, from);
        fingers->ray_from = ab_quat_unrotate(frame, ab_vec3_sub(from, hand.t));
        fingers->ray = ab_quat_unrotate(frame, ab_vec3_normalize(way));
    }
}

/* Whether it is a finger's bone, or lies between one and the hand. */
static gboolean moves_a_finger(const AbArm *arm, const AbRig *rig, int joint) {
    gboolean moves = FALSE;
    for (int i = 0; i < DIGITS * BONES; i++) {
        int finger = ab_arm_joint(arm, rig, AB_ROLE_LEFT_THUMB_METACARPAL + i);
        moves |= finger >= 0 && ab_rig_is_within(rig, finger, joint);
    }
    return moves;
}

int ab_fingers_find(const AbFingers *fingers, int joint) {
    int index = fingers->count - 1;
    while (index >= 0 && fingers->joints[index] != joint) {
        index--;
    }
    return index;
}

static void add_joint(AbFingers *fingers, const AbRig *rig, int joint) {
    int parent = rig->joints[joint].parent;
    AbTransform above = rig->joints[parent].model;
    fingers->parents[fingers->count] = ab_fingers_find(fingers, parent);
    fingers->offsets[fingers->count] =
        ab_quat_unrotate(above.r, ab_vec3_sub(rig->joints[joint].model.t, above.t));
    fingers->joints[fingers->count++] = joint;
}

void ab_fingers_init(AbFingers *fingers, const AbArm *arm, const AbRig *rig) {
    *fingers = (AbFingers){0};
    for (int joint = arm->limb.end + 1; joint < rig->joint_count; joint++) {
        if (fingers->count < AB_MOST_FINGER_JOINTS && ab_rig_is_within(rig, joint, arm->limb.end) &&
            moves_a_finger(arm, rig, joint)) {
            add_joint(fingers, rig, joint);
        }
    }
    for (AbFingerShape shape = 0; shape < AB_FINGER_SHAPES; shape++) {
        g_autoptr(AbLocalPose) pose = ab_local_pose_new(rig);
        shape_hand(arm, rig, &SHAPES[shape], pose);
        for (int i = 0; i < fingers->count; i++) {
            fingers->shapes[i][shape] = pose->joints[fingers->joints[i]].r;
        }
        if (shape == AB_FINGERS_POINTING) {
            find_ray(fingers, arm, rig, pose);
        }
    }
}

void ab_fingers_mark_live(const AbFingers *fingers, AbChannels *live) {
    for (int i = 0; i < fingers->count; i++) {
        live->has[AB_CHANNEL_ROTATION][fingers->joints[i]] = 1;
    }
}

void ab_fingers_pose(const AbFingers *fingers, AbPosing *posing, const float *weights) {
    float own = 1;
    for (AbFingerShape shape = 0; shape < AB_FINGER_SHAPES; shape++) {
        own -= weights[shape];
    }
    for (int i = 0; i < fingers->count; i++) {
        AbQuat first = ab_pose_rotation(posing->layout, posing->pose, fingers->joints[i]);
        AbQuat sum = ab_quat_scale(ab_quat_align(first, fingers->shapes[i][0]), own);
        for (AbFingerShape shape = 0; shape < AB_FINGER_SHAPES; shape++) {
            AbQuat q = ab_quat_scale(fingers->shapes[i][shape], weights[shape]);
            sum = (AbQuat){sum.x + q.x, sum.y + q.y, sum.z + q.z, sum.w + q.w};
        }
        ab_posing_set_local_rotation(posing, fingers->joints[i], ab_quat_normalize(sum));
    }
}
