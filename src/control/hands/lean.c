#include "control/hands/lean.h"

#include "control/hands/aim.h"

#define DEEPEST_BOW (72 * AB_DEGREE)
#define SIDEWAYS_SHARE 0.6F /* of that */
#define BACKWARD_SHARE 0.15F
#define MOST_THRUST (46 * AB_DEGREE) /* of a shoulder towards its target */
#define MOST_TURN (40 * AB_DEGREE)
#define HIPS_SHARE 0.55F /* of a bow */
#define HEAD_RAISE 0.5F  /* the share of the lean that the neck undoes */
#define ARM_HANG 0.8F    /* and that the shoulders do, so that a free arm still hangs */
#define BALANCE 0.05F    /* as in AbSpinePose, for an adult who stands */
#define TRIALS 10

void ab_spine_init(AbSpine *spine, const AbRig *rig) {
    const int *joints = rig->role_joints;
    *spine = (AbSpine){.thighs = {joints[AB_ROLE_LEFT_UPPER_LEG], joints[AB_ROLE_RIGHT_UPPER_LEG]},
                       .neck = joints[joints[AB_ROLE_NECK] >= 0 ? AB_ROLE_NECK : AB_ROLE_HEAD]};
    spine->hinges = joints[AB_ROLE_HIPS] >= 0 && MIN(spine->thighs[0], spine->thighs[1]) >= 0;
    spine->stands = spine->hinges && ab_legs_measure(rig, &spine->legs);
    for (AbRole role = spine->hinges ? AB_ROLE_HIPS : AB_ROLE_SPINE; role <= AB_ROLE_UPPER_CHEST;
         role++) {
        if (joints[role] >= 0) {
            spine->joints[spine->count++] = joints[role];
        }
    }
}

void ab_spine_mark_live(const AbSpine *spine, AbChannels *live) {
    guint8 *turns = live->has[AB_CHANNEL_ROTATION];
    for (int i = 0; i < spine->count; i++) {
        turns[spine->joints[i]] = 1;
    }
    if (spine->hinges) {
        turns[spine->thighs[0]] = turns[spine->thighs[1]] = 1;
        live->has[AB_CHANNEL_TRANSLATION][spine->joints[0]] = 1;
    }
    if (spine->stands) {
        ab_legs_mark_live(&spine->legs, live);
    }
    if (spine->neck >= 0) {
        turns[spine->neck] = 1;
    }
}

/* The turn of a joint in model space. The hips turn only about the line through the hip joints. */
static AbQuat share_of(const AbSpine *spine, const AbSpinePose *pose, AbVec3 lean, int index) {
    AbVec3 tilt = ab_vec3_level(lean);
    AbVec3 hips = ab_vec3_scale(pose->hinge, HIPS_SHARE * ab_vec3_dot(tilt, pose->hinge));
    int above = spine->count - spine->hinges;
    float share = above > 0 ? (float)(index + 1 - spine->hinges) / (float)above : 0;
    return ab_quat_mul(ab_quat_exp(ab_vec3_lerp(hips, tilt, sqrtf(share))),
                       ab_quat_about(AB_VEC3_Y, lean.y * share));
}

static AbVec3 counterweight(const AbSpinePose *pose, AbVec3 lean) {
    return ab_vec3_scale(ab_vec3_cross(AB_VEC3_Y, lean), pose->balance);
}

static AbVec3 shoulder_after(const AbSpine *spine, const AbSpinePose *pose, AbSide side,
                             AbVec3 lean) {
    AbVec3 place = spine->count > 0 ? pose->pivots[0] : pose->shoulders[side];
    for (int i = 0; i < spine->count; i++) {
        AbVec3 next = i + 1 < spine->count ? pose->pivots[i + 1] : pose->shoulders[side];
        place = ab_vec3_add(place, ab_quat_rotate(share_of(spine, pose, lean, i),
                                                  ab_vec3_sub(next, pose->pivots[i])));
    }
    return ab_vec3_add(place, counterweight(pose, lean));
}

static AbSpinePose read_spine(const AbSpine *spine, AbPosing *posing) {
    AbSpinePose pose = {0};
    for (int i = 0; i < spine->count; i++) {
        pose.pivots[i] = ab_posing_model(posing, spine->joints[i]).t;
    }
    for (AbSide side = 0; side < AB_ARMS; side++) {
        AbRole role = ab_role_on_side(AB_ROLE_LEFT_UPPER_ARM, side);
        pose.shoulders[side] = ab_posing_model(posing, posing->layout->rig->role_joints[role]).t;
    }
    if (spine->hinges) {
        AbVec3 left = ab_posing_model(posing, spine->thighs[AB_SIDE_LEFT]).t;
        AbVec3 right = ab_posing_model(posing, spine->thighs[AB_SIDE_RIGHT]).t;
        pose.pivots[0] = ab_vec3_lerp(left, right, 0.5F);
        pose.hinge = ab_vec3_normalize(ab_vec3_sub(left, right));
    }
    if (spine->stands) {
        float height = pose.pivots[0].y / spine->legs.pelvis.y;
        pose.balance = BALANCE * spine->legs.size * ab_smooth(0.85F, 0.97F, height);
    }
    return pose;
}

static void tilt_hips(const AbSpine *spine, AbPosing *posing, AbVec3 pivot, AbQuat turn) {
    AbVec3 hips = ab_posing_model(posing, spine->joints[0]).t;
    ab_posing_turn(posing, spine->joints[0], turn);
    ab_posing_set_model_position(
        posing, spine->joints[0],
        ab_vec3_add(pivot, ab_quat_rotate(turn, ab_vec3_sub(hips, pivot))));
    for (AbSide side = 0; side < AB_ARMS; side++) {
        ab_posing_turn(posing, spine->thighs[side], ab_quat_inverse(turn));
    }
}

static void undo_tilt(AbPosing *posing, int joint, AbVec3 tilt, float share) {
    if (joint >= 0 && posing->layout->lanes[AB_CHANNEL_ROTATION][joint] >= 0) {
        ab_posing_turn(posing, joint, ab_quat_exp(ab_vec3_scale(tilt, -share)));
    }
}

AbSpinePose ab_spine_lean(const AbSpine *spine, AbPosing *posing, AbVec3 lean) {
    AbSpinePose pose = read_spine(spine, posing);
    pose.lean = lean;
    if (ab_vec3_length(lean) == 0) {
        return pose;
    }
    AbVec3 pivot = pose.pivots[0];
    if (pose.balance > 0) {
        AbVec3 hips = ab_posing_model(posing, spine->joints[0]).t;
        ab_legs_shift_pelvis(&spine->legs, posing, counterweight(&pose, lean), AB_QUAT_IDENTITY);
        pivot = ab_vec3_add(pivot, ab_vec3_sub(ab_posing_model(posing, spine->joints[0]).t, hips));
    }
    AbQuat below = AB_QUAT_IDENTITY;
    for (int i = 0; i < spine->count; i++) {
        AbQuat turn = share_of(spine, &pose, lean, i);
        if (i == 0 && spine->hinges) {
            tilt_hips(spine, posing, pivot, turn);
        } else {
            ab_posing_turn(posing, spine->joints[i], ab_quat_mul(turn, ab_quat_inverse(below)));
        }
        below = turn;
    }
    const int *joints = posing->layout->rig->role_joints;
    undo_tilt(posing, spine->neck, ab_quat_log(below), HEAD_RAISE);
    undo_tilt(posing, joints[AB_ROLE_LEFT_UPPER_ARM], ab_vec3_level(lean), ARM_HANG);
    undo_tilt(posing, joints[AB_ROLE_RIGHT_UPPER_ARM], ab_vec3_level(lean), ARM_HANG);
    return pose;
}

/* The level way to the target, of unit length unless that is nearly overhead or underfoot. */
static AbVec3 bearing(const AbSpinePose *pose, const AbLeanNeed *need) {
    AbVec3 way = ab_vec3_level(ab_vec3_sub(need->target, pose->shoulders[need->arm->side]));
    return ab_vec3_scale(way, 1 / hypotf(ab_vec3_length(way), 0.2F * need->arm->limb.length));
}

AbVec3 ab_spine_find_turn(const AbSpinePose *pose, const AbLeanNeed *need) {
    AbVec3 way = bearing(pose, need);
    float outward = need->arm->sign * way.x;
    float behind = ab_smooth(0.1F, -0.8F, way.z) * ab_smooth(-0.8F, -0.3F, outward);
    float across = ab_smooth(-0.45F, -1, outward);
    return (AbVec3){0, need->arm->sign * MOST_TURN * (behind - across), 0};
}

static AbVec3 deepest_lean(const AbSpinePose *pose, const AbLeanNeed *need) {
    AbVec3 way = bearing(pose, need);
    float height = (need->target.y - pose->shoulders[need->arm->side].y) / need->arm->limb.length;
    float stoop =
        ab_smooth(-0.8F, -1.4F, height) * (1 - way.z * way.z) * ab_smooth(-0.7F, 0, way.z);
    float forward = ab_soft_floor(way.z + stoop, 0, -BACKWARD_SHARE);
    float thrust = need->alone ? MOST_THRUST * MAX(way.z, 0) * way.z : 0;
    AbVec3 lean = {DEEPEST_BOW * forward, -need->arm->sign * thrust,
                   -DEEPEST_BOW * SIDEWAYS_SHARE * way.x};
    return ab_vec3_scale(lean, need->effort);
}

gboolean ab_spine_find_lean(const AbSpine *spine, const AbSpinePose *pose, const AbLeanNeed *need,
                            float slack, AbVec3 *lean) {
    /* Whatever moves the shoulder after the lean, as the gaze does, is taken to go on doing so. */
    AbSide side = need->arm->side;
    AbVec3 drift = ab_vec3_sub(need->shoulder, shoulder_after(spine, pose, side, pose->lean));
    AbVec3 target = ab_vec3_sub(need->target, drift);
    AbVec3 turn = ab_spine_find_turn(pose, need);
    AbVec3 deepest = deepest_lean(pose, need);
    deepest.y = ab_soft_limit(deepest.y + turn.y, 1.3F * MOST_TURN);

    float least = INFINITY;
    float share = 0;
    for (int trial = 0; trial <= TRIALS && least > 0; trial++) {
        AbVec3 tried = ab_vec3_lerp(turn, deepest, (float)trial / TRIALS);
        float lack = ab_vec3_distance(shoulder_after(spine, pose, side, tried), target) -
                     ab_aim_easy_reach(need->arm);
        if (lack < least) {
            share = (float)trial + (lack < 0 && trial > 0 ? lack / (least - lack) : 0);
            least = lack;
        }
    }
    *lean = ab_vec3_lerp(turn, deepest, share / TRIALS);
    return least <= slack;
}
