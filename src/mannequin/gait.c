/* A planted foot is placed on a floor that moves backwards, and rolls from heel to ball. A swinging
 * leg is interpolated by its angles, so the knee can never be asked to reach too far. */
#include "mannequin/gait.h"

#include "mannequin/curve.h"

#define HEEL ((AbVec3){0, -0.08F, -0.04F}) /* from the ankle */
#define SPLAY 4.0F
#define SLOPE_STEP 0.002F /* of a cycle, for measuring rates */

/* A leg as seen from its hip joint. */
typedef enum {
    FORWARD,
    OUTWARD,
    KNEE,
    PITCH,
    TOE_BEND,
    ANGLE_COUNT
} Angle;

typedef struct {
    float of[ANGLE_COUNT];
} Angles;

/* Times are shares of a cycle, angles are in degrees and lengths in metres. */
typedef struct {
    float stride; /* covered in one cycle */
    float track;  /* from the middle to each foot */
    float lead;   /* how far ahead the foot lands */
    float flat, heel_off, toe_off;
    float strike_pitch, push_pitch;
    Angles early_lift, late_lift; /* added to the swing, to clear the floor */
    float crouch, bob, highest;   /* the hips' mean drop, their rise about it, and when */
    float sway, pelvis_turn, pelvis_tilt, chest_turn, lean;
    Arm arm_back, arm_forward;
} Gait;

static const Gait walk = {
    .stride = 1.3F * WALK_SECONDS,
    .track = 0.068F,
    .lead = 0.294F,
    .flat = 0.11F,
    .heel_off = 0.31F,
    .toe_off = 0.57F,
    .strike_pitch = -17,
    .push_pitch = 50,
    .early_lift = {{[FORWARD] = -13, [KNEE] = 58, [PITCH] = -11}},
    .late_lift = {{[FORWARD] = 8, [KNEE] = 46, [PITCH] = -20}},
    .crouch = 0.027F,
    .bob = 0.0165F,
    .highest = 0.25F,
    .sway = 0.016F,
    .pelvis_turn = 5,
    .pelvis_tilt = 3.8F,
    .chest_turn = 4,
    .lean = 3,
    .arm_back = {.shrug = -4,
                 .swing = -19,
                 .spread = 12,
                 .twist = 8,
                 .elbow = 13,
                 .pronation = 12,
                 .flexion = 6,
                 .curl = 19},
    .arm_forward = {.shrug = -4,
                    .swing = 13,
                    .spread = 10,
                    .twist = 14,
                    .elbow = 36,
                    .pronation = 8,
                    .deviation = 5,
                    .curl = 19},
};

static const Gait run = {
    .stride = 3.0F * RUN_SECONDS,
    .track = 0.055F,
    .lead = 0.245F,
    .flat = 0.07F,
    .heel_off = 0.105F,
    .toe_off = 0.34F,
    .strike_pitch = -13,
    .push_pitch = 53,
    .early_lift = {{[FORWARD] = -20, [KNEE] = 104, [PITCH] = -22}},
    .late_lift = {{[FORWARD] = -6, [KNEE] = 132, [PITCH] = 10}},
    .crouch = 0.056F,
    .bob = 0.023F,
    .highest = 0.38F,
    .sway = 0.008F,
    .pelvis_turn = 5,
    .pelvis_tilt = 4,
    .chest_turn = 11,
    .lean = 9,
    .arm_back = {.shrug = -2,
                 .swing = -42,
                 .spread = 14,
                 .twist = 12,
                 .elbow = 80,
                 .pronation = 10,
                 .curl = 48},
    .arm_forward = {.shrug = -1,
                    .swing = 20,
                    .spread = 10,
                    .twist = 20,
                    .elbow = 102,
                    .pronation = 10,
                    .curl = 48},
};

/* Everything but the legs. */
static Posture carriage(const Gait *gait, float phase) {
    float bob = cycle(2 * (phase - gait->highest));
    float over_left = cycle(phase - gait->toe_off / 2);
    float left_ahead = cycle(phase + 0.02F);
    float tilt = gait->pelvis_tilt * cycle(phase - 0.16F);
    Posture posture = {
        .hips = {gait->sway * over_left, gait->bob * bob - gait->crouch, 0},
        .pelvis = {gait->lean, -gait->pelvis_turn * left_ahead, tilt},
        .chest = {gait->lean - 0.6F * bob, gait->chest_turn * left_ahead, -0.2F * tilt},
        .head = {0.3F * gait->lean + 0.5F * bob, 0.15F * gait->chest_turn * left_ahead, 0},
    };
    for (Side side = LEFT; side <= RIGHT; side++) {
        float own_phase = phase + 0.5F * side;
        Arm *arm = &posture.arms[side];
        *arm = arm_mix(&gait->arm_back, &gait->arm_forward, (1 - cycle(own_phase)) / 2);
        /* The forearm trails the upper arm. */
        arm->elbow =
            lerp(gait->arm_back.elbow, gait->arm_forward.elbow, (1 - cycle(own_phase - 0.05F)) / 2);
    }
    return posture;
}

static Leg planted_leg(const Gait *gait, float phase) {
    float landing = fmaxf(1 - phase / gait->flat, 0);
    float pushing = fmaxf((phase - gait->heel_off) / (gait->toe_off - gait->heel_off), 0);
    float pitch = gait->strike_pitch * landing * landing * (2 - landing) +
                  gait->push_pitch * pushing * pushing * pushing;
    AbVec3 pivot = pitch < 0 ? HEEL : joint_offset(TOES);
    AbVec3 rolled = ab_quat_rotate(ab_quat_about(AB_VEC3_X, pitch * AB_DEGREE), pivot);
    AbVec3 lift =
        ab_quat_rotate(ab_quat_about(AB_VEC3_Y, SPLAY * AB_DEGREE), ab_vec3_sub(pivot, rolled));
    AbVec3 flat = {gait->track, joint_position(FOOT).y, gait->lead - gait->stride * phase};
    return (Leg){ab_vec3_add(flat, lift), pitch, SPLAY, fmaxf(pitch, 0)};
}

static AbVec3 left_hip_joint(const Gait *gait, float phase) {
    Posture posture = carriage(gait, phase);
    return posture_hip_joint(&posture, LEFT);
}

static Angles planted_angles(const Gait *gait, float phase) {
    Leg leg = planted_leg(gait, phase);
    AbVec3 line = ab_vec3_sub(leg.ankle, left_hip_joint(gait, phase));
    float reach = ab_vec3_length(line);
    return (Angles){{atan2f(line.z, -line.y) / AB_DEGREE, asinf(line.x / reach) / AB_DEGREE,
                     leg_knee(reach), leg.pitch, leg.toes}};
}

/* Leaves the floor and meets it again at the planted leg's own rates. */
static Angles swinging_angles(const Gait *gait, float t) {
    Angles before = planted_angles(gait, gait->toe_off - SLOPE_STEP);
    Angles from = planted_angles(gait, gait->toe_off);
    Angles to = planted_angles(gait, 0);
    Angles after = planted_angles(gait, SLOPE_STEP);
    float steps = (1 - gait->toe_off) / SLOPE_STEP;
    float middle = 16 * t * t * (1 - t) * (1 - t);
    Angles angles;
    for (Angle i = 0; i < ANGLE_COUNT; i++) {
        angles.of[i] = hermite(from.of[i], (from.of[i] - before.of[i]) * steps, to.of[i],
                               (after.of[i] - to.of[i]) * steps, t) +
                       middle * lerp(gait->early_lift.of[i], gait->late_lift.of[i], t);
    }
    angles.of[TOE_BEND] *= 1 - ease(0, 0.75F, t);
    return angles;
}

static Leg leg_at(const Gait *gait, float phase) {
    if (phase <= gait->toe_off) {
        return planted_leg(gait, phase);
    }
    Angles angles = swinging_angles(gait, (phase - gait->toe_off) / (1 - gait->toe_off));
    AbQuat aim = ab_quat_mul(ab_quat_about(AB_VEC3_X, -angles.of[FORWARD] * AB_DEGREE),
                             ab_quat_about(AB_VEC3_Z, angles.of[OUTWARD] * AB_DEGREE));
    AbVec3 line = ab_quat_rotate(aim, (AbVec3){0, -leg_reach(angles.of[KNEE]), 0});
    return (Leg){ab_vec3_add(left_hip_joint(gait, phase), line), angles.of[PITCH], SPLAY,
                 angles.of[TOE_BEND]};
}

static Posture gait_posture(const Gait *gait, float phase) {
    Posture posture = carriage(gait, phase);
    for (Side side = LEFT; side <= RIGHT; side++) {
        posture.legs[side] = leg_at(gait, fmodf(phase + 0.5F * side, 1));
    }
    return posture;
}

Posture gait_walk(float phase) {
    return gait_posture(&walk, phase);
}

Posture gait_run(float phase) {
    return gait_posture(&run, phase);
}
