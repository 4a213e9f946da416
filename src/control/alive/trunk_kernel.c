/* Rotations here are vectors in the rest pose's axes: x leans forwards, y turns to the left, and z
 * tilts to the right. */
#include "control/alive/trunk.h"

#include "control/legs_lanes.h"

#define WIDEST_SHIFT 0.05F /* metres */
#define DRIFT 0.005F
#define KNEE_DROP 0.003F /* a locked knee would magnify every move of the hips */
#define PELVIS_TILT (3.2F * AB_DEGREE)
#define PELVIS_TURN (3 * AB_DEGREE)
#define ARM_CLEARING 0.6F  /* of that tilt */
#define COUNTER_TILT 1.35F /* the shoulders slope against the hips */

#define CHEST_RISE (1.2F * AB_DEGREE)
#define SHOULDER_RISE (1.2F * AB_DEGREE)
#define TRUNK_DRIFT ((AbVec3){0.7F * AB_DEGREE, 1.2F * AB_DEGREE, 0.5F * AB_DEGREE})
#define SEATED_SHIFT ((AbVec3){1.5F * AB_DEGREE, 2.5F * AB_DEGREE, 1.8F * AB_DEGREE})

typedef struct {
    Floats breath;
    Vec3s stance, drift;
    Floats ease, standing, resting;
} TrunkLives;

ASSERT_TWINS(TrunkLives, AbTrunkLife);

void KERNEL(ab_trunk_find_upright)(AbTroupe *troupe, const AbLegs *legs, gboolean *upright) {
    Ints all = EVERYWHERE;
    for (const AbLeg *leg = legs->of; leg < legs->of + 2; leg++) {
        all &= model_of(troupe, leg->limb.upper)->t.y >= 0.9F * legs->pelvis.y;
        all &= model_of(troupe, leg->limb.end)->t.y <= legs->ankle_height + 0.04F * legs->size;
    }
    for (int i = 0; i < troupe->count; i++) {
        upright[i] = all[i] != 0;
    }
}

/* The hip of the standing leg rises. Returns the pelvis's rotation. */
static Vec3s shift_weight(AbTroupe *troupe, const TrunkLives *life, const AbLegs *legs) {
    Vec3s stance = scale3(life->stance, life->standing);
    Vec3s drift = scale3(life->drift, DRIFT * life->standing);
    Floats unlocked = life->ease * life->standing;
    Vec3s shift = {stance.x * WIDEST_SHIFT + drift.z, -unlocked * unlocked * KNEE_DROP,
                   stance.z * (2 * DRIFT) + drift.x};
    Vec3s turn = {splat(0), stance.y * PELVIS_TURN, stance.x * PELVIS_TILT};
    Ints where = dot3(shift, shift) + dot3(turn, turn) > 0;
    if (any(where)) {
        /* A clip may have turned the hips away from the root's heading. */
        Quats hips = turn_from_rest(troupe, legs->hips);
        Quats heading =
            normalized((Quats){.y = hips.y, .w = flip(at_least(absolute(hips.w), 1e-9F), hips.w)});
        shift_over_feet(troupe, legs, rotate(heading, scale3(shift, splat(legs->size))),
                        exponential(rotate(heading, turn)), where);
    }
    return turn;
}

/* Spreads a rotation over those of the roles that the rig has. Returns what it could give. */
static Vec3s bend_evenly(AbTroupe *troupe, AbRole first, AbRole last, Vec3s about, Ints where) {
    const int *joints = troupe->layout->rig->role_joints;
    int count = 0;
    for (AbRole role = first; role <= last; role++) {
        count += joints[role] >= 0;
    }
    for (AbRole role = first; count > 0 && role <= last; role++) {
        bend(troupe, joints[role], scale3(about, splat(1.0F / count)), where);
    }
    return count > 0 ? about : (Vec3s){0};
}

/* The arms go on hanging as they did. */
static void raise_shoulders(AbTroupe *troupe, Floats rise, Vec3s chest, Floats hip_tilt,
                            Ints where) {
    const int *joints = troupe->layout->rig->role_joints;
    for (AbSide side = AB_SIDE_LEFT; side <= AB_SIDE_RIGHT; side++) {
        int shoulder = joints[ab_role_on_side(AB_ROLE_LEFT_SHOULDER, side)];
        int arm = joints[ab_role_on_side(AB_ROLE_LEFT_UPPER_ARM, side)];
        float outward = side == AB_SIDE_LEFT ? 1 : -1;
        Vec3s shrug = {.z = rise * (shoulder < 0 ? 0 : outward)};
        bend(troupe, shoulder, shrug, where);
        /* A hip that swings out takes that arm with it. */
        Floats clearing = hip_tilt * at_least(hip_tilt * outward, 0) * (ARM_CLEARING / PELVIS_TILT);
        bend_from_above(troupe, arm, (Vec3s){-chest.x, splat(0), clearing - chest.z - shrug.z},
                        where);
    }
}

void KERNEL(ab_trunk_show)(AbTroupe *troupe, const AbLegs *legs, AbRows lives) {
    TrunkLives life;
    GATHER(&life, &lives);
    Vec3s pelvis = legs ? shift_weight(troupe, &life, legs) : (Vec3s){0};
    Vec3s seated = {life.stance.z, life.stance.y, -life.stance.x};
    Vec3s sway = add3(mul3(life.drift, vec3s_of(TRUNK_DRIFT)),
                      scale3(mul3(seated, vec3s_of(SEATED_SHIFT)), 1 - life.standing));
    Vec3s spine = add3(scale3(sway, life.resting),
                       (Vec3s){-life.breath * CHEST_RISE, -pelvis.y / 2, -pelvis.z * COUNTER_TILT});
    Ints where = dot3(spine, spine) + life.breath != 0;
    Vec3s chest =
        add3(pelvis, bend_evenly(troupe, AB_ROLE_SPINE, AB_ROLE_UPPER_CHEST, spine, where));
    raise_shoulders(troupe, life.breath * SHOULDER_RISE, chest, pelvis.z, where);
    bend_evenly(troupe, AB_ROLE_NECK, AB_ROLE_HEAD, scale3(chest, splat(-1)), where);
}
