#include "mannequin/posture.h"

#include "mannequin/curve.h"

#define NECK_SHARE 0.45F       /* of the head's turn on the chest */
#define FOREARM_SHARE 0.7F     /* of pronation; the wrist takes the rest */
#define CURL_PER_FINGER 0.16F  /* a relaxed hand closes more towards the little finger */
#define THUMB_REST_ANGLE 24.0F /* brings the thumb in from where the T-pose has it */

static AbQuat about(AbVec3 axis, float degrees) {
    return ab_quat_about(axis, degrees * AB_DEGREE);
}

static AbQuat chain(AbQuat outer, AbQuat middle, AbQuat inner) {
    return ab_quat_mul(outer, ab_quat_mul(middle, inner));
}

static AbQuat relative(AbQuat parent, AbQuat child) {
    return ab_quat_mul(ab_quat_inverse(parent), child);
}

static AbQuat rotation_on(Side side, AbQuat q) {
    return side == RIGHT ? (AbQuat){q.x, -q.y, -q.z, q.w} : q;
}

static void set_joint(Pose *pose, Side side, Joint joint, AbQuat rotation) {
    pose->rotations[joint_on(side, joint)] = rotation_on(side, rotation);
}

static AbQuat attitude_rotation(Attitude attitude) {
    return chain(about(AB_VEC3_Y, attitude.turn), about(AB_VEC3_X, attitude.lean),
                 about(AB_VEC3_Z, attitude.tilt));
}

static void solve_trunk(Pose *pose, const Posture *posture) {
    AbQuat pelvis = attitude_rotation(posture->pelvis);
    AbQuat chest = attitude_rotation(posture->chest);
    AbQuat back = relative(pelvis, chest);
    AbQuat neck = relative(chest, attitude_rotation(posture->head));
    pose->hips = ab_vec3_add(joint_position(HIPS), posture->hips);
    pose->rotations[HIPS] = pelvis;
    for (Joint joint = SPINE; joint < NECK; joint++) {
        pose->rotations[joint] = ab_quat_slerp(AB_QUAT_IDENTITY, back, 1.0F / (NECK - SPINE));
    }
    pose->rotations[NECK] = ab_quat_slerp(AB_QUAT_IDENTITY, neck, NECK_SHARE);
    pose->rotations[HEAD] = ab_quat_slerp(AB_QUAT_IDENTITY, neck, 1 - NECK_SHARE);
}

static void solve_fingers(Pose *pose, Side side, const Arm *arm) {
    AbVec3 thumb_hinge = ab_vec3_normalize((AbVec3){0.5F, 0.75F, -0.4F});
    set_joint(pose, side, THUMB,
              ab_quat_mul(about(AB_VEC3_X, 1.4F * arm->curl),
                          about(AB_VEC3_Y, THUMB_REST_ANGLE - 3 * arm->fan)));
    set_joint(pose, side, THUMB + 1, about(thumb_hinge, 0.6F * arm->curl));
    set_joint(pose, side, THUMB + 2, about(thumb_hinge, 0.7F * arm->curl));
    for (int finger = 1; finger < FINGER_COUNT; finger++) {
        Joint root = THUMB + finger * FINGER_JOINTS;
        float from_middle = finger - 2;
        float curl = arm->curl * (1 + CURL_PER_FINGER * from_middle);
        set_joint(pose, side, root,
                  ab_quat_mul(about(AB_VEC3_Y, arm->fan * from_middle), about(AB_VEC3_Z, -curl)));
        set_joint(pose, side, root + 1, about(AB_VEC3_Z, -1.3F * curl));
        set_joint(pose, side, root + 2, about(AB_VEC3_Z, -0.7F * curl));
    }
}

static void solve_arm(Pose *pose, Side side, const Arm *arm) {
    AbQuat shoulder = about(AB_VEC3_Z, arm->shrug);
    AbQuat upper = chain(about(AB_VEC3_X, -arm->swing), about(AB_VEC3_Z, arm->spread - 90),
                         about(AB_VEC3_X, arm->twist));
    set_joint(pose, side, SHOULDER, shoulder);
    set_joint(pose, side, UPPER_ARM, relative(shoulder, upper));
    set_joint(pose, side, FOREARM,
              ab_quat_mul(about(AB_VEC3_Y, -arm->elbow),
                          about(AB_VEC3_X, arm->pronation * FOREARM_SHARE)));
    set_joint(pose, side, HAND,
              chain(about(AB_VEC3_X, arm->pronation * (1 - FOREARM_SHARE)),
                    about(AB_VEC3_Y, -arm->deviation), about(AB_VEC3_Z, -arm->flexion)));
    solve_fingers(pose, side, arm);
}

float leg_reach(float knee) {
    float thigh = ab_vec3_length(joint_offset(SHIN));
    float shin = ab_vec3_length(joint_offset(FOOT));
    return sqrtf(thigh * thigh + shin * shin + 2 * thigh * shin * cosf(knee * AB_DEGREE));
}

float leg_knee(float reach) {
    float thigh = ab_vec3_length(joint_offset(SHIN));
    float shin = ab_vec3_length(joint_offset(FOOT));
    float cosine = (reach * reach - thigh * thigh - shin * shin) / (2 * thigh * shin);
    return acosf(fminf(cosine, 1)) / AB_DEGREE;
}

AbVec3 posture_hip_joint(const Posture *posture, Side side) {
    AbVec3 socket = joint_offset(joint_on(side, THIGH));
    AbVec3 hips = ab_vec3_add(joint_position(HIPS), posture->hips);
    return point_on(side,
                    ab_vec3_add(hips, ab_quat_rotate(attitude_rotation(posture->pelvis), socket)));
}

/* Bends the knee to give the leg its length, then aims it with the knee over the toes. */
static void solve_leg(Pose *pose, Side side, const Posture *posture) {
    const Leg *leg = &posture->legs[side];
    AbVec3 to_ankle = ab_vec3_sub(leg->ankle, posture_hip_joint(posture, side));
    float bend_at_rest = ab_vec3_angle(joint_offset(SHIN), joint_offset(FOOT)) / AB_DEGREE;
    AbQuat knee = about(AB_VEC3_X, leg_knee(ab_vec3_length(to_ankle)) - bend_at_rest);
    AbVec3 bent = ab_vec3_add(joint_offset(SHIN), ab_quat_rotate(knee, joint_offset(FOOT)));
    AbQuat splay = about(AB_VEC3_Y, leg->splay);
    AbQuat thigh = ab_quat_fit(bent, AB_VEC3_X, to_ankle, ab_quat_rotate(splay, AB_VEC3_X));
    AbQuat foot = ab_quat_mul(splay, about(AB_VEC3_X, leg->pitch));
    set_joint(pose, side, THIGH, relative(rotation_on(side, pose->rotations[HIPS]), thigh));
    set_joint(pose, side, SHIN, knee);
    set_joint(pose, side, FOOT, relative(ab_quat_mul(thigh, knee), foot));
    set_joint(pose, side, TOES, about(AB_VEC3_X, -leg->toes));
}

Pose posture_solve(const Posture *posture) {
    Pose pose;
    solve_trunk(&pose, posture);
    for (Side side = LEFT; side <= RIGHT; side++) {
        set_joint(&pose, side, EYE, AB_QUAT_IDENTITY);
        solve_arm(&pose, side, &posture->arms[side]);
        solve_leg(&pose, side, posture);
    }
    return pose;
}

#define MIX(field) .field = lerp(from->field, to->field, t)

static Attitude attitude_mix(const Attitude *from, const Attitude *to, float t) {
    return (Attitude){MIX(lean), MIX(turn), MIX(tilt)};
}

Arm arm_mix(const Arm *from, const Arm *to, float t) {
    return (Arm){MIX(shrug),     MIX(swing),   MIX(spread),    MIX(twist), MIX(elbow),
                 MIX(pronation), MIX(flexion), MIX(deviation), MIX(curl),  MIX(fan)};
}

static Leg leg_mix(const Leg *from, const Leg *to, float t) {
    return (Leg){ab_vec3_lerp(from->ankle, to->ankle, t), MIX(pitch), MIX(splay), MIX(toes)};
}

Posture posture_mix(const Posture *from, const Posture *to, float t) {
    Posture mixed = {
        .hips = ab_vec3_lerp(from->hips, to->hips, t),
        .pelvis = attitude_mix(&from->pelvis, &to->pelvis, t),
        .chest = attitude_mix(&from->chest, &to->chest, t),
        .head = attitude_mix(&from->head, &to->head, t),
    };
    for (Side side = LEFT; side <= RIGHT; side++) {
        mixed.arms[side] = arm_mix(&from->arms[side], &to->arms[side], t);
        mixed.legs[side] = leg_mix(&from->legs[side], &to->legs[side], t);
    }
    return mixed;
}
