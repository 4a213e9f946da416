#include "control/body/figure.h"

/* Lengths are for size 1. */
#define AIR_SLACK 0.2F /* by which a foot in mid-swing may be out of reach */
#define AIR_EASING 0.04F
#define FREEING_MOVE 0.2F
#define STILL_EASING 0.001F /* over which a leg takes the pelvis down with it */
#define MOVING_EASING 0.012F

#define PELVIS_LEAN 0.62F /* of the trunk's; the spine has the rest */
#define HEAD_LEAN 0.45F
#define KNEE_WITH_FOOT 0.75F /* of the foot's turn from the pelvis */
#define OWN_KNEES_FROM 0.9F  /* of effort; below, the layers' knees show through */

static const AbRole BACK[] = {AB_ROLE_SPINE, AB_ROLE_CHEST};
static const AbRole NECK[] = {AB_ROLE_NECK, AB_ROLE_HEAD};
static const AbRole ARMS[] = {AB_ROLE_LEFT_UPPER_ARM, AB_ROLE_RIGHT_UPPER_ARM};

void ab_figure_mark_live(const AbLegs *legs, const AbRig *rig, AbChannels *live) {
    const AbRole *pairs[] = {BACK, NECK, ARMS};
    ab_legs_mark_live(legs, live);
    for (guint i = 0; i < 2 * G_N_ELEMENTS(pairs); i++) {
        int joint = rig->role_joints[pairs[i / 2][i % 2]];
        if (joint >= 0) {
            live->has[AB_CHANNEL_ROTATION][joint] = 1;
        }
    }
}

AbSeen ab_figure_see(const AbLegs *legs, AbPosing *posing) {
    AbSeen seen = {0};
    for (int side = 0; side < 2; side++) {
        const AbLeg *leg = &legs->of[side];
        AbLimbPose pose = ab_leg_read(leg, posing);
        AbQuat toes = leg->toes < 0 ? pose.end.r : ab_posing_model(posing, leg->toes).r;
        seen.pelvis = ab_vec3_add(seen.pelvis, ab_vec3_scale(pose.upper.t, 0.5F));
        seen.feet[side] = (AbFootPlace){pose.end.t, pose.end.r, toes, 0};
    }
    return seen;
}

AbFigure ab_figure_plain(const AbSeen *seen) {
    return (AbFigure){.feet = {seen->feet[0], seen->feet[1]}};
}

AbFigure ab_figure_mix(const AbFigure *from, const AbFigure *to, float t) {
    AbFigure mixed = {.shift = ab_vec3_lerp(from->shift, to->shift, t),
                      .pelvis_turn = ab_mix(from->pelvis_turn, to->pelvis_turn, t),
                      .chest_turn = ab_mix(from->chest_turn, to->chest_turn, t),
                      .head_turn = ab_mix(from->head_turn, to->head_turn, t),
                      .lean = ab_mix(from->lean, to->lean, t),
                      .tilt = ab_mix(from->tilt, to->tilt, t),
                      .effort = ab_mix(from->effort, to->effort, t)};
    for (int side = 0; side < 2; side++) {
        const AbFootPlace *a = &from->feet[side];
        const AbFootPlace *b = &to->feet[side];
        /* A foot on its way between two places is as free as one that swings. */
        float moving = ab_smooth(0, FREEING_MOVE, ab_vec3_distance(a->ankle, b->ankle));
        float air = ab_mix(ab_mix(a->air, b->air, t), 1, moving * 4 * t * (1 - t));
        mixed.feet[side] =
            (AbFootPlace){ab_vec3_lerp(a->ankle, b->ankle, t), ab_quat_nlerp(a->foot, b->foot, t),
                          ab_quat_nlerp(a->toes, b->toes, t), air};
        mixed.arm_swings[side] = ab_mix(from->arm_swings[side], to->arm_swings[side], t);
    }
    return mixed;
}

/* Shares a rotation vector between those of two joints that the rig has. */
static void bend(AbPosing *posing, const AbRole roles[2], AbVec3 rotation) {
    const int *joints = posing->layout->rig->role_joints;
    int count = (joints[roles[0]] >= 0) + (joints[roles[1]] >= 0);
    for (int i = 0; i < 2; i++) {
        if (joints[roles[i]] >= 0) {
            ab_posing_turn(posing, joints[roles[i]],
                           ab_quat_exp(ab_vec3_scale(rotation, 1.0F / count)));
        }
    }
}

static void pose_trunk(const AbFigure *figure, AbPosing *posing) {
    bend(posing, BACK,
         (AbVec3){(1 - PELVIS_LEAN) * figure->lean, figure->chest_turn - figure->pelvis_turn,
                  -figure->tilt});
    bend(posing, NECK,
         (AbVec3){(HEAD_LEAN - 1) * figure->lean, figure->head_turn - figure->chest_turn,
                  figure->tilt});
    for (int side = 0; side < 2; side++) {
        int arm = posing->layout->rig->role_joints[ARMS[side]];
        if (arm >= 0 && figure->arm_swings[side] != 0) {
            ab_posing_turn(posing, arm, ab_quat_about(AB_VEC3_X, -figure->arm_swings[side]));
        }
    }
}

/* How far the pelvis must sink, beyond the figure's shift, for the feet that are down. */
static float sink_for(const AbFigure *figure, const AbLegs *legs, const AbLimbPose before[2],
                      AbQuat turn) {
    AbVec3 middle = ab_vec3_lerp(before[0].upper.t, before[1].upper.t, 0.5F);
    float easing = ab_mix(STILL_EASING, MOVING_EASING, figure->effort) * legs->size;
    float room[2];
    for (int side = 0; side < 2; side++) {
        const AbFootPlace *foot = &figure->feet[side];
        AbVec3 arm = ab_quat_rotate(turn, ab_vec3_sub(before[side].upper.t, middle));
        AbVec3 hip = ab_vec3_add(ab_vec3_add(middle, arm), figure->shift);
        room[side] =
            ab_leg_headroom(hip, foot->ankle, ab_leg_reach(&before[side], 1 - figure->effort)) +
            AIR_SLACK * legs->size * foot->air;
    }
    return -ab_soft_min(ab_soft_min(room[0], room[1], figure->effort * easing), 0, easing);
}

static void pose_leg(const AbFigure *figure, const AbLeg *leg, const AbFootPlace *foot,
                     AbPosing *posing) {
    AbLimbPose layers = ab_leg_read(leg, posing);
    AbVec3 way = ab_vec3_sub(foot->ankle, layers.upper.t);
    float distance = ab_vec3_length(way);
    float within = ab_soft_min(distance, ab_leg_reach(&layers, 1 - figure->effort),
                               AIR_EASING * leg->limb.length * sqrtf(foot->air));
    AbVec3 ankle = ab_vec3_add(layers.upper.t, ab_vec3_scale(way, within / MAX(distance, 1e-6F)));
    float knee = ab_mix(figure->pelvis_turn, ab_foot_heading(leg, foot->foot), KNEE_WITH_FOOT);
    AbLimbPose pose = layers;
    ab_leg_hinge(leg, &pose, ankle, (AbVec3){cosf(knee), 0, -sinf(knee)});
    if (figure->effort < OWN_KNEES_FROM) {
        float own = ab_smooth(0, OWN_KNEES_FROM, figure->effort);
        ab_limb_place(&leg->limb, &layers, ankle);
        pose.upper.r = ab_quat_nlerp(layers.upper.r, pose.upper.r, own);
        pose.lower.r = ab_quat_nlerp(layers.lower.r, pose.lower.r, own);
    }
    pose.end.r = foot->foot;
    ab_leg_write(leg, posing, &pose);
    if (leg->toes >= 0) {
        ab_posing_set_model_rotation(posing, leg->toes, foot->toes);
    }
}

void ab_figure_pose(const AbFigure *figure, const AbLegs *legs, AbPosing *posing) {
    AbLimbPose before[] = {ab_leg_read(&legs->of[0], posing), ab_leg_read(&legs->of[1], posing)};
    AbQuat turn = ab_quat_exp((AbVec3){PELVIS_LEAN * figure->lean, figure->pelvis_turn, 0});
    AbVec3 shift = figure->shift;
    shift.y -= sink_for(figure, legs, before, turn);
    ab_legs_move_pelvis(legs, posing, shift, turn);
    for (int side = 0; side < 2; side++) {
        pose_leg(figure, &legs->of[side], &figure->feet[side], posing);
    }
    if (figure->effort > 0) {
        pose_trunk(figure, posing);
    }
}
