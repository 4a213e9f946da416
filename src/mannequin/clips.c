#include "mannequin/clips.h"

#include "mannequin/curve.h"
#include "mannequin/gait.h"

#define SEAT_HEIGHT 0.45F
#define HIPS_ABOVE_SEAT 0.14F
#define SEAT_BEHIND_FEET 0.37F
#define BREATHS_PER_LOOP 2

static const Arm relaxed_arm = {.shrug = -4,
                                .swing = -2,
                                .spread = 12,
                                .twist = 12,
                                .elbow = 15,
                                .pronation = 12,
                                .flexion = 5,
                                .curl = 17};
static const Arm arm_on_lap = {.shrug = -4,
                               .swing = 13,
                               .spread = 5,
                               .twist = 24,
                               .elbow = 60,
                               .pronation = 76,
                               .flexion = -9,
                               .curl = 11,
                               .fan = 2};
static const Arm raised_arm = {.shrug = 5,
                               .swing = 40,
                               .spread = 28,
                               .twist = -32,
                               .elbow = 112,
                               .pronation = 66,
                               .flexion = -8,
                               .curl = 3,
                               .fan = 6};

/* A sine, so that every loop starts from its plain posture. */
static float sway(float phase) {
    return cycle(phase - 0.25F);
}

static Posture standing(void) {
    Leg leg = {.ankle = {0.1F, joint_position(FOOT).y, joint_position(FOOT).z}, .splay = 7};
    return (Posture){
        .hips = {0, -0.0035F, 0.008F}, .arms = {relaxed_arm, relaxed_arm}, .legs = {leg, leg}};
}

static Posture seated(void) {
    Posture posture = standing();
    posture.hips.y = SEAT_HEIGHT + HIPS_ABOVE_SEAT - joint_position(HIPS).y;
    posture.hips.z = -SEAT_BEHIND_FEET;
    posture.pelvis.lean = -6;
    posture.chest.lean = 5;
    posture.arms[LEFT] = posture.arms[RIGHT] = arm_on_lap;
    return posture;
}

static void breathe(Posture *posture, float phase) {
    float breath = (1 - cycle(BREATHS_PER_LOOP * phase)) / 2;
    posture->chest.lean -= 1.6F * breath;
    posture->head.lean -= 0.5F * breath;
    posture->head.turn += 1.5F * sway(phase);
    posture->head.tilt += 0.6F * sway(2 * phase);
    for (Side side = LEFT; side <= RIGHT; side++) {
        posture->arms[side].shrug += 1.4F * breath;
        posture->arms[side].swing -= 1.2F * breath;
        posture->arms[side].elbow += 1.2F * breath;
    }
}

static Posture idle(float phase) {
    float over_left = sway(phase);
    Posture posture = standing();
    posture.hips.x += 0.02F * over_left;
    posture.pelvis.tilt = 1.5F * over_left;
    posture.pelvis.turn = 1.5F * over_left;
    posture.chest.tilt = -0.2F * over_left;
    posture.arms[LEFT].spread += over_left;
    posture.arms[RIGHT].spread -= over_left;

    breathe(&posture, phase);
    return posture;
}

static Posture sit(float phase) {
    Posture posture = seated();
    breathe(&posture, phase);
    return posture;
}

/* The trunk leans forward to keep the weight over the feet until the seat takes it. */
static Posture sit_down(float phase) {
    Posture from = standing();
    Posture to = seated();
    Posture posture = posture_mix(&from, &to, ease(0.05F, 0.95F, phase));
    float bow = ease(0, 0.52F, phase) * (1 - ease(0.48F, 1, phase));
    posture.hips.y = lerp(from.hips.y, to.hips.y, ease(0, 0.8F, phase));
    posture.hips.z = lerp(from.hips.z, to.hips.z, ease(0, 0.8F, phase));
    posture.pelvis.lean += 30 * bow;
    posture.chest.lean += 40 * bow;
    posture.head.lean += 16 * bow;
    for (Side side = LEFT; side <= RIGHT; side++) {
        posture.arms[side].swing += 24 * bow;
        posture.arms[side].elbow += 32 * bow;
    }
    return posture;
}

static Posture stand_up(float phase) {
    return sit_down(1 - phase);
}

static Posture wave(float phase) {
    float raised = ease(0, 0.3F, phase) * (1 - ease(0.68F, 1, phase));
    float bent = ease(0, 0.24F, phase) * (1 - ease(0.74F, 1, phase));
    float waving = ease(0.16F, 0.32F, phase) * (1 - ease(0.66F, 0.82F, phase));
    float beat = 5.5F * phase;
    Posture posture = standing();
    Arm *arm = &posture.arms[RIGHT];
    *arm = arm_mix(&relaxed_arm, &raised_arm, raised);
    arm->elbow = lerp(relaxed_arm.elbow, raised_arm.elbow, bent);
    arm->twist += 15 * waving * sway(beat);
    arm->pronation += 12 * waving * sway(beat);
    arm->deviation += 14 * waving * sway(beat - 0.12F);
    return posture;
}

const Clip clips[CLIP_COUNT] = {
    {"idle", 7, 30, idle, FALSE},
    {"walk", WALK_SECONDS, 60, gait_walk, FALSE},
    {"run", RUN_SECONDS, 60, gait_run, FALSE},
    {"sit_down", 1.8F, 60, sit_down, FALSE},
    {"sit", 7, 30, sit, FALSE},
    {"stand_up", 1.6F, 60, stand_up, FALSE},
    {"wave", 2.8F, 60, wave, TRUE},
};

gboolean clip_animates(const Clip *clip, Joint joint) {
    if (clip->right_arm_only) {
        return joint >= joint_on(RIGHT, SHOULDER);
    }
    return joint != EYE && joint != RIGHT_EYE;
}
