#include "control/hands/arm.h"

#include "animblend/curves/retarget.h"

static AbVec3 rest_way(const AbRig *rig, int from, int to) {
    return ab_vec3_sub(rig->joints[to].model.t, rig->joints[from].model.t);
}

/* Without fingers to tell, the hand is taken to rest in line with the forearm. */
static AbQuat find_hand_frame(const AbArm *arm, const AbRig *rig, AbQuat forearm) {
    int index = ab_arm_joint(arm, rig, AB_ROLE_LEFT_INDEX_PROXIMAL);
    int middle = ab_arm_joint(arm, rig, AB_ROLE_LEFT_MIDDLE_PROXIMAL);
    int little = ab_arm_joint(arm, rig, AB_ROLE_LEFT_LITTLE_PROXIMAL);
    int last = little >= 0 ? little : ab_arm_joint(arm, rig, AB_ROLE_LEFT_RING_PROXIMAL);
    AbVec3 along = middle >= 0 ? rest_way(rig, arm->limb.end, middle) : AB_VEC3_ZERO;
    AbVec3 up = index >= 0 && last >= 0 ? rest_way(rig, last, index) : AB_VEC3_ZERO;
    return ab_quat_fit(AB_VEC3_Z, AB_VEC3_Y,
                       ab_vec3_length(along) > 0 ? along : ab_quat_rotate(forearm, AB_VEC3_Z),
                       ab_vec3_length(up) > 0 ? up : ab_quat_rotate(forearm, AB_VEC3_Y));
}

static void find_frames(AbArm *arm, const AbRig *rig) {
    AbLimbPose rest = ab_limb_rest(&arm->limb, rig);
    AbVec3 upper_bone = rest_way(rig, arm->limb.upper, arm->limb.lower);
    AbVec3 lower_bone = rest_way(rig, arm->limb.lower, arm->limb.end);
    AbVec3 hinge = ab_quat_rotate(rest.upper.r, arm->limb.hinge);
    AbQuat upper = ab_quat_fit(AB_VEC3_Z, (AbVec3){-1, 0, 0}, upper_bone, hinge);
    AbQuat lower = ab_quat_mul(ab_quat_arc(upper_bone, lower_bone), upper);
    AbQuat hand = find_hand_frame(arm, rig, lower);
    arm->chest_axes =
        arm->chest < 0 ? AB_QUAT_IDENTITY : ab_quat_inverse(rig->joints[arm->chest].model.r);
    arm->upper_axes = ab_quat_between(rig->joints[arm->carrier].model.r, upper);
    arm->lower_axes = ab_quat_between(rest.lower.r, lower);
    arm->hand_axes = ab_quat_between(rest.end.r, hand);
    int middle = ab_arm_joint(arm, rig, AB_ROLE_LEFT_MIDDLE_PROXIMAL);
    if (middle >= 0) {
        arm->palm = (AbVec3){0, 0, ab_vec3_length(rest_way(rig, arm->limb.end, middle)) / 2};
    }
}

static void find_twisters(AbArm *arm, const AbRig *rig) {
    for (int joint = 0; joint < rig->joint_count; joint++) {
        AbRole bone = AB_ROLE_NONE;
        float place = ab_twist_bone_place(rig, joint, &bone);
        if (place > 0 && bone == rig->joints[arm->limb.lower].role &&
            arm->twister_count < AB_MOST_TWISTERS) {
            arm->twisters[arm->twister_count++] = (AbTwister){joint, place};
        }
    }
}

gboolean ab_arm_init(AbArm *arm, const AbRig *rig, AbSide side) {
    *arm = (AbArm){.side = side, .sign = side == AB_SIDE_LEFT ? 1 : -1};
    if (!ab_limb_init(&arm->limb, rig, ab_role_on_side(AB_ROLE_LEFT_UPPER_ARM, side))) {
        return FALSE;
    }
    int parent = rig->joints[arm->limb.lower].parent;
    gboolean attached = parent >= 0 && ab_rig_is_within(rig, parent, arm->limb.upper);
    arm->carrier = attached ? parent : arm->limb.upper;
    arm->collar = ab_arm_joint(arm, rig, AB_ROLE_LEFT_SHOULDER);
    arm->chest = ab_rig_humanoid_parent(rig, AB_ROLE_LEFT_SHOULDER);
    find_frames(arm, rig);
    find_twisters(arm, rig);
    return TRUE;
}

void ab_arm_mark_live(const AbArm *arm, AbChannels *live) {
    guint8 *turns = live->has[AB_CHANNEL_ROTATION];
    turns[arm->limb.upper] = turns[arm->limb.lower] = turns[arm->limb.end] = 1;
    if (arm->collar >= 0) {
        turns[arm->collar] = 1;
    }
    for (int i = 0; i < arm->twister_count; i++) {
        turns[arm->twisters[i].joint] = 1;
    }
}

AbArmPose ab_arm_read(const AbArm *arm, AbPosing *posing) {
    AbTransform hand = ab_posing_model(posing, arm->limb.end);
    AbTransform lower = ab_posing_model(posing, arm->limb.lower);
    return (AbArmPose){
        .chest = ab_quat_mul(ab_posing_model(posing, arm->chest).r, arm->chest_axes),
        .shrug = AB_QUAT_IDENTITY,
        .collar = ab_posing_model(posing, arm->collar >= 0 ? arm->collar : arm->limb.upper).t,
        .shoulder = ab_posing_model(posing, arm->limb.upper).t,
        .elbow = lower.t,
        .wrist = hand.t,
        .upper = ab_quat_mul(ab_posing_model(posing, arm->carrier).r, arm->upper_axes),
        .lower = ab_quat_mul(lower.r, arm->lower_axes),
        .hand = ab_quat_mul(hand.r, arm->hand_axes),
    };
}

static float wrist_twist(const AbArmPose *pose) {
    return ab_quat_twist(ab_quat_between(pose->lower, pose->hand), AB_VEC3_Z);
}

static void set_turned(AbPosing *posing, int joint, AbQuat to, AbQuat relative) {
    ab_posing_set_model_rotation(posing, joint, ab_quat_normalize(ab_quat_mul(to, relative)));
}

void ab_arm_write(const AbArm *arm, AbPosing *posing, const AbArmPose *from, const AbArmPose *to) {
    AbQuat upper = ab_quat_between(from->upper, ab_posing_model(posing, arm->limb.upper).r);
    AbQuat twisters[AB_MOST_TWISTERS];
    float twist = arm->twister_count > 0 ? wrist_twist(to) - wrist_twist(from) : 0;
    for (int i = 0; i < arm->twister_count; i++) {
        AbQuat now = ab_posing_model(posing, arm->twisters[i].joint).r;
        twisters[i] = ab_quat_mul(ab_quat_about(AB_VEC3_Z, twist * arm->twisters[i].share),
                                  ab_quat_between(from->lower, now));
    }
    if (arm->collar >= 0 && ab_quat_dot(to->shrug, AB_QUAT_IDENTITY) != 1) {
        ab_posing_turn(posing, arm->collar, to->shrug);
    }
    set_turned(posing, arm->limb.upper, to->upper, upper);
    set_turned(posing, arm->limb.lower, to->lower, ab_quat_inverse(arm->lower_axes));
    for (int i = 0; i < arm->twister_count; i++) {
        set_turned(posing, arm->twisters[i].joint, to->lower, twisters[i]);
    }
    set_turned(posing, arm->limb.end, to->hand, ab_quat_inverse(arm->hand_axes));
}
