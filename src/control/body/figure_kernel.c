#include "control/body/figure.h"

#include "control/legs_lanes.h"

/* Lengths are for size 1. */
#define AIR_SLACK 0.2F /* by which a foot in mid-swing may be out of reach */
#define AIR_EASING 0.04F
#define STILL_EASING 0.001F /* over which a leg takes the pelvis down with it */
#define MOVING_EASING 0.012F

#define MOST_FOLDED 0.2F  /* of a leg's length */
#define PELVIS_LEAN 0.62F /* of the trunk's; the spine has the rest */
#define HEAD_LEAN 0.45F
#define KNEE_WITH_FOOT 0.75F /* of the foot's turn from the pelvis */
#define OWN_KNEES_FROM 0.9F  /* of effort; below, the layers' knees show through */

typedef struct {
    Vec3s ankle;
    Quats foot, toes;
    Floats air;
} FootPlaces;

typedef struct {
    Vec3s pelvis;
    FootPlaces feet[2];
} Seens;

typedef struct {
    FootPlaces feet[2];
    Vec3s shift;
    Floats pelvis_turn, chest_turn, head_turn, lean, tilt, arm_swings[2], effort;
} Figures;

typedef struct {
    Floats x, z, yaw, pitch, toe_bend, clearance, swing;
} Soles;

ASSERT_TWINS(Soles, AbSole);
ASSERT_TWINS(Seens, AbSeen);
ASSERT_TWINS(Figures, AbFigure);

void KERNEL(ab_figures_see)(AbTroupe *troupe, const AbLegs *legs, AbRows rows) {
    Seens seen;
    for (int side = 0; side < 2; side++) {
        const AbLeg *leg = &legs->of[side];
        const Transforms *foot = model_of(troupe, leg->limb.end);
        Quats toes = leg->toes < 0 ? foot->r : model_of(troupe, leg->toes)->r;
        seen.feet[side] = (FootPlaces){foot->t, foot->r, toes, splat(0)};
    }
    seen.pelvis = mix3(model_of(troupe, legs->of[0].limb.upper)->t,
                       model_of(troupe, legs->of[1].limb.upper)->t, splat(0.5F));
    SCATTER(&seen, &rows);
}

/* As ab_soft_min(). */
static Floats soft_minimum(Floats a, Floats b, Floats width) {
    Floats overlap = width - absolute(a - b);
    return minimum(a, b) - only(overlap > 0, overlap * overlap / (4 * width));
}

/* A point in the foot's own upright plane, turned heel up by the angle whose half is given. */
INLINE Vec3s pitched(AbVec3 point, Phases half) {
    Phases whole = doubled(half);
    return (Vec3s){splat(0), point.y * whole.cosine - point.z * whole.sine,
                   point.y * whole.sine + point.z * whole.cosine};
}

static FootPlaces place_foot(const AbLeg *leg, const Soles *sole) {
    Phases yaw = phases_of(sole->yaw * 0.5F);
    Phases pitch = phases_of(sole->pitch * 0.5F);
    Phases toes = leg->toes < 0 ? pitch : phases_of((sole->pitch - sole->toe_bend) * 0.5F);
    Vec3s heel = pitched(leg->heel, pitch);
    Vec3s ball = pitched(leg->ball, pitch);
    Floats tip = ball.y + pitched(ab_vec3_sub(leg->tip, leg->ball), toes).y;
    Floats air = 4 * sole->swing * (1 - sole->swing);
    Floats depth = soft_minimum(heel.y, tip, AB_SOLE_EASING * leg->limb.length * air * air);
    Floats roll = choose(sole->pitch > 0, leg->ball.z - ball.z, leg->heel.z - heel.z);
    Phases heading = doubled(yaw);
    return (FootPlaces){
        {sole->x + roll * heading.sine, sole->clearance - depth, sole->z + roll * heading.cosine},
        multiply(pitch_then_yaw(pitch, yaw), quats_of(leg->flat)),
        multiply(pitch_then_yaw(toes, yaw), quats_of(leg->flat_toes)),
        air * air};
}

void KERNEL(ab_feet_place)(const AbLegs *legs, AbRows soles, AbRows places) {
    Soles both[2];
    GATHER(&both, &soles);
    FootPlaces feet[] = {place_foot(&legs->of[0], &both[0]), place_foot(&legs->of[1], &both[1])};
    SCATTER(&feet, &places);
}

/* How far it can put its ankle: nearly straight, or without effort as straight as it is. */
static Floats leg_reach(const LegPoses *pose, Floats effort) {
    Floats nearly = AB_LEG_STRAIGHTEST * (length3(pose->thigh) + length3(pose->shin));
    return nearly + (1 - effort) * at_least(length3(leg_span(pose)) - nearly, 0);
}

/* How far the pelvis must sink, beyond the figure's shift, for the feet that are down. */
static Floats sink_for(const Figures *figure, const AbLegs *legs, const LegPoses both[2],
                       Quats turn) {
    Floats easing = mix(splat(STILL_EASING), splat(MOVING_EASING), figure->effort) * legs->size;
    Floats room[2];
    for (int side = 0; side < 2; side++) {
        const FootPlaces *foot = &figure->feet[side];
        Vec3s hip = moved_with_pelvis(both, both[side].hip, figure->shift, turn);
        room[side] = headroom(hip, foot->ankle, leg_reach(&both[side], figure->effort)) +
                     AIR_SLACK * legs->size * foot->air;
    }
    return -soft_minimum(soft_minimum(room[0], room[1], figure->effort * easing), splat(0), easing);
}

/* Takes `bone` along `way`, and its own hinge as near to `hinge` as that allows. */
static Quats aim_bone(Quats rotation, Vec3s bone, AbVec3 own_hinge, Vec3s way, Vec3s hinge) {
    Vec3s axis = unit3(way);
    Quats swung = multiply(arc_between(unit3(bone), axis, hinge), rotation);
    Vec3s have = cross3(axis, rotate(swung, vec3s_of(own_hinge)));
    Vec3s want = cross3(axis, hinge);
    Floats roll = arc_tangent(dot3(cross3(have, want), axis), dot3(have, want));
    return multiply(about_axis(axis, roll), swung);
}

/* Sets the rotations that put the ankle `way` from the hip, with the knee as a pure hinge whose
 * axis is as near to `left` as can be. It takes nothing from the layers but the bones' lengths. */
static void hinge_leg(const AbLeg *leg, LegPoses *pose, Vec3s way, Vec3s left) {
    Floats a = length3(pose->thigh);
    Floats b = length3(pose->shin);
    Floats span =
        minimum(maximum(length3(way), maximum(absolute(a - b), MOST_FOLDED * (a + b))), a + b);
    Vec3s down = unit3(way);
    Vec3s pole = unit3(cross3(down, left));
    Vec3s hinge = cross3(pole, down);
    Floats along = (a * a - b * b + span * span) / (2 * span);
    Vec3s to_knee =
        add3(scale3(down, along), scale3(pole, square_root(at_least(a * a - along * along, 0))));
    pose->upper = aim_bone(pose->upper, pose->thigh, leg->limb.hinge, to_knee, hinge);
    pose->lower = aim_bone(pose->lower, pose->shin, leg->shin_hinge,
                           sub3(scale3(down, span), to_knee), hinge);
}

static void pose_leg(AbTroupe *troupe, const Figures *figure, const AbLeg *leg,
                     const FootPlaces *foot, LegPoses *layers, Ints where) {
    Vec3s way = sub3(foot->ankle, layers->hip);
    Floats within = soft_minimum(length3(way), leg_reach(layers, figure->effort),
                                 AIR_EASING * leg->limb.length * square_root(foot->air));
    way = scale3(unit3(way), within);
    Vec3s side = left_of(without(foot->foot, leg->flat));
    Floats heading = arc_tangent(-side.z, side.x);
    Phases knee = phases_of(mix(figure->pelvis_turn, heading, splat(KNEE_WITH_FOOT)));
    LegPoses pose = *layers;
    hinge_leg(leg, &pose, way, (Vec3s){knee.cosine, splat(0), -knee.sine});
    Ints shared = where & (figure->effort < OWN_KNEES_FROM);
    if (any(shared)) {
        Floats t = clamp(figure->effort / OWN_KNEES_FROM, 0, 1);
        Floats own = t * t * (3 - 2 * t);
        place_ankle(layers, way);
        pose.upper = choose4(shared, nlerp(layers->upper, pose.upper, own), pose.upper);
        pose.lower = choose4(shared, nlerp(layers->lower, pose.lower, own), pose.lower);
    }
    write_leg(troupe, leg, &pose, foot->foot, where);
    if (leg->toes >= 0) {
        set_model_rotation(troupe, leg->toes, foot->toes, where);
    }
}

/* Shares a rotation vector between those of a role and the next that the rig has. */
static void turn_pair(AbTroupe *troupe, AbRole first, Vec3s rotation, Ints where) {
    const int *joints = &troupe->layout->rig->role_joints[first];
    Quats turn = exponential(scale3(rotation, splat(joints[0] >= 0 && joints[1] >= 0 ? 0.5F : 1)));
    for (int i = 0; i < 2; i++) {
        if (joints[i] >= 0) {
            turn_joint(troupe, joints[i], turn, where);
        }
    }
}

static void pose_trunk(AbTroupe *troupe, const Figures *figure, Ints where) {
    turn_pair(troupe, AB_ROLE_SPINE,
              (Vec3s){(1 - PELVIS_LEAN) * figure->lean, figure->chest_turn - figure->pelvis_turn,
                      -figure->tilt},
              where);
    turn_pair(troupe, AB_ROLE_NECK,
              (Vec3s){(HEAD_LEAN - 1) * figure->lean, figure->head_turn - figure->chest_turn,
                      figure->tilt},
              where);
    for (AbSide side = AB_SIDE_LEFT; side <= AB_SIDE_RIGHT; side++) {
        int arm = troupe->layout->rig->role_joints[ab_role_on_side(AB_ROLE_LEFT_UPPER_ARM, side)];
        Ints swings = where & (figure->arm_swings[side] != 0);
        if (arm >= 0 && any(swings)) {
            turn_joint(troupe, arm, about_axis(vec3s_of(AB_VEC3_X), -figure->arm_swings[side]),
                       swings);
        }
    }
}

void KERNEL(ab_figures_pose)(AbTroupe *troupe, const AbLegs *legs, AbRows rows, guint lanes) {
    Ints where = lanes_of(troupe, lanes);
    Figures figure;
    GATHER(&figure, &rows);
    LegPoses both[] = {read_leg(troupe, &legs->of[0]), read_leg(troupe, &legs->of[1])};
    Quats turn = exponential((Vec3s){PELVIS_LEAN * figure.lean, figure.pelvis_turn, splat(0)});
    Vec3s shift = figure.shift;
    shift.y -= sink_for(&figure, legs, both, turn);
    move_pelvis(troupe, legs, both, shift, turn, where);
    for (int side = 0; side < 2; side++) {
        pose_leg(troupe, &figure, &legs->of[side], &figure.feet[side], &both[side], where);
    }
    pose_trunk(troupe, &figure, where & (figure.effort > 0));
}
