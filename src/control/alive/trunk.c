/* Rotations here are vectors in the rest pose's axes: x leans forwards, y turns to the left, and z
 * tilts to the right. */
#include "control/alive/trunk.h"

#define WIDEST_SHIFT 0.05F /* metres */
#define DRIFT 0.005F
#define KNEE_DROP 0.003F /* a locked knee would magnify every move of the hips */
#define PELVIS_TILT (3.2F * AB_DEGREE)
#define PELVIS_TURN (3 * AB_DEGREE)
#define ARM_CLEARING 0.6F /* of that tilt */
#define COUNTER_TILT 1.35F /* the shoulders slope against the hips */

#define CHEST_RISE (1.2F * AB_DEGREE)
#define SHOULDER_RISE (1.2F * AB_DEGREE)
#define TRUNK_DRIFT ((AbVec3){0.7F * AB_DEGREE, 1.2F * AB_DEGREE, 0.5F * AB_DEGREE})
#define SEATED_SHIFT ((AbVec3){1.5F * AB_DEGREE, 2.5F * AB_DEGREE, 1.8F * AB_DEGREE})

static const AbRole ARMS[] = {AB_ROLE_LEFT_SHOULDER, AB_ROLE_LEFT_UPPER_ARM};

void ab_trunk_mark_live(const AbRig *rig, AbChannels *live) {
    for (AbSide side = AB_SIDE_LEFT; side <= AB_SIDE_RIGHT; side++) {
        for (guint i = 0; i < G_N_ELEMENTS(ARMS); i++) {
            int joint = rig->role_joints[ab_role_on_side(ARMS[i], side)];
            if (joint >= 0) {
                live->has[AB_CHANNEL_ROTATION][joint] = 1;
            }
        }
    }
}

gboolean ab_trunk_is_standing(const AbLegs *legs, AbPosing *posing) {
    const int *joints = posing->layout->rig->role_joints;
    for (AbSide side = AB_SIDE_LEFT; side <= AB_SIDE_RIGHT; side++) {
        AbVec3 hip =
            ab_posing_model(posing, joints[ab_role_on_side(AB_ROLE_LEFT_UPPER_LEG, side)]).t;
        AbVec3 ankle = ab_posing_model(posing, joints[ab_role_on_side(AB_ROLE_LEFT_FOOT, side)]).t;
        if (hip.y < 0.9F * legs->pelvis.y || ankle.y > legs->ankle_height + 0.04F * legs->size) {
            return FALSE;
        }
    }
    return TRUE;
}

/* The hip of the standing leg rises. Returns the pelvis's rotation. */
static AbVec3 shift_weight(const AbTrunkLife *life, const AbLegs *legs, AbPosing *posing) {
    AbVec3 stance = ab_vec3_scale(life->stance, life->standing);
    AbVec3 drift = ab_vec3_scale(life->drift, DRIFT * life->standing);
    float unlocked = life->ease * life->standing;
    AbVec3 shift = {stance.x * WIDEST_SHIFT + drift.z, -unlocked * unlocked * KNEE_DROP,
                    stance.z * 2 * DRIFT + drift.x};
    AbVec3 turn = {0, stance.y * PELVIS_TURN, stance.x * PELVIS_TILT};
    if (!legs || ab_vec3_length(shift) + ab_vec3_length(turn) == 0) {
        return AB_VEC3_ZERO;
    }
    /* A clip may have turned the hips away from the root's heading. */
    const AbJoint *hips = &posing->layout->rig->joints[legs->hips];
    AbQuat turned =
        ab_quat_mul(ab_posing_model(posing, legs->hips).r, ab_quat_inverse(hips->model.r));
    AbQuat heading = ab_quat_about(AB_VEC3_Y, ab_quat_twist(turned, AB_VEC3_Y));
    ab_legs_shift_pelvis(legs, posing, ab_quat_rotate(heading, ab_vec3_scale(shift, legs->size)),
                         ab_quat_exp(ab_quat_rotate(heading, turn)));
    return turn;
}

/* Spreads a rotation over those of the roles that the rig has. Returns what it could give. */
static AbVec3 bend_evenly(AbPosing *posing, AbRole first, AbRole last, AbVec3 about) {
    const int *joints = posing->layout->rig->role_joints;
    int count = 0;
    for (AbRole role = first; role <= last; role++) {
        count += joints[role] >= 0;
    }
    for (AbRole role = first; count > 0 && role <= last; role++) {
        ab_posing_bend(posing, joints[role], ab_vec3_scale(about, 1.0F / count));
    }
    return count > 0 ? about : AB_VEC3_ZERO;
}

/* The arms go on hanging as they did. */
static void raise_shoulders(AbPosing *posing, float rise, AbVec3 chest, float hip_tilt) {
    const int *joints = posing->layout->rig->role_joints;
    for (AbSide side = AB_SIDE_LEFT; side <= AB_SIDE_RIGHT; side++) {
        int shoulder = joints[ab_role_on_side(AB_ROLE_LEFT_SHOULDER, side)];
        int arm = joints[ab_role_on_side(AB_ROLE_LEFT_UPPER_ARM, side)];
        AbVec3 shrug = {0, 0, shoulder < 0 ? 0 : (side == AB_SIDE_LEFT ? rise : -rise)};
        ab_posing_bend(posing, shoulder, shrug);
        /* A hip that swings out takes that arm with it. */
        gboolean pushed = (side == AB_SIDE_LEFT) == (hip_tilt > 0);
        float clearing = pushed ? hip_tilt * fabsf(hip_tilt) / PELVIS_TILT * ARM_CLEARING : 0;
        AbVec3 carried = ab_vec3_add(shrug, (AbVec3){chest.x, 0, chest.z - clearing});
        ab_posing_bend_from_above(posing, arm, ab_vec3_scale(carried, -1));
    }
}

void ab_trunk_show(const AbTrunkLife *life, const AbLegs *legs, AbPosing *posing) {
    AbVec3 pelvis = shift_weight(life, legs, posing);
    AbVec3 seated = {life->stance.z, life->stance.y, -life->stance.x};
    AbVec3 sway = ab_vec3_add(ab_vec3_mul(life->drift, TRUNK_DRIFT),
                              ab_vec3_scale(ab_vec3_mul(seated, SEATED_SHIFT), 1 - life->standing));
    AbVec3 spine =
        ab_vec3_add(ab_vec3_scale(sway, life->resting),
                    (AbVec3){-life->breath * CHEST_RISE, -pelvis.y / 2, -pelvis.z * COUNTER_TILT});
    if (ab_vec3_length(spine) + life->breath == 0) {
        return;
    }
    AbVec3 chest =
        ab_vec3_add(pelvis, bend_evenly(posing, AB_ROLE_SPINE, AB_ROLE_UPPER_CHEST, spine));
    raise_shoulders(posing, life->breath * SHOULDER_RISE, chest, pelvis.z);
    bend_evenly(posing, AB_ROLE_NECK, AB_ROLE_HEAD, ab_vec3_scale(chest, -1));
}
