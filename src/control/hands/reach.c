#include "control/hands/reach.h"

#include "control/hands/aim.h"

/* A move of D metres takes people 0.5 + 0.4 D seconds. */
#define MOVE_SECONDS 0.5F
#define SECONDS_PER_METRE 0.4F
#define RETURN_SECONDS 0.75F
#define EYES_LEAD 0.15F /* seconds by which the look comes before the pointing */

/* Shares of the arm's length by which a target may lie beyond easy reach: to be gone for, and then
 * to be given up. */
#define STRAIN 0.05F
#define GIVING_UP 0.2F
#define THRUST 0.05F /* that the clavicle adds ahead */

/* In arms: a hand heads this far off a surface at first, and comes in to land. */
#define APPROACH 0.4F

#define PIN_WEIGHT 0.997F
#define PIN_PLAY 0.01F /* metres that are made good at once */
#define PIN_SECONDS 0.15F

#define NEAR_BODY 0.08F /* metres from the skin, where a hand begins to turn its palm to it */

static const struct {
    AbFingerShape fingers;
    float turned, elbow; /* as in AbAim, in degrees */
} GRIPS[] = {
    [AB_GRIP_TOUCH] = {AB_FINGERS_FLAT, 55, 24},
    [AB_GRIP_SHAKE] = {AB_FINGERS_OPEN, 0, 6},
    [AB_GRIP_OFFER] = {AB_FINGERS_CUPPED, -55, 0},
};

/* At about the elbow's height, with the forearm level. */
static AbVec3 hold_out(const AbReachView *view) {
    const AbArmPose *pose = view->pose;
    float length = view->hand->arm.limb.length;
    AbVec3 way = ab_vec3_level(ab_vec3_sub(view->intent->place, pose->shoulder));
    way = ab_vec3_scale(way, 1 / hypotf(ab_vec3_length(way), 0.1F * length));
    AbVec3 place = ab_vec3_along(pose->shoulder, way, 0.76F * length);
    return ab_vec3_add(place, (AbVec3){-0.1F * view->hand->arm.sign * length, -0.52F * length, 0});
}

static AbVec3 stretch_towards(const AbReachView *view) {
    AbVec3 way = ab_vec3_sub(view->intent->place, view->pose->shoulder);
    float distance = MIN(ab_vec3_length(way), ab_aim_easy_reach(&view->hand->arm));
    return ab_vec3_along(view->pose->shoulder, ab_vec3_normalize(way), distance);
}

/* An arm cannot get to the far side of its own back, so such a place is brought round to the front.
 * Lengths are in arms, from the shoulder. */
static AbVec3 keep_in_front(const AbReachView *view, AbVec3 place) {
    const AbArm *arm = &view->hand->arm;
    AbVec3 p = ab_quat_unrotate(view->pose->chest, ab_vec3_sub(place, view->pose->shoulder));
    p = ab_vec3_scale(p, 1 / arm->limb.length);
    float inward = ab_smooth(-0.45F, 0.2F, -arm->sign * p.x);
    float front = 0.2F - 0.5F * ab_smooth(0.5F, 0.9F, p.y);
    float lack = front - 1.3F * (1 - inward) - p.z;
    return ab_vec3_along(place, ab_quat_rotate(view->pose->chest, AB_VEC3_Z),
                         MAX(lack, 0) * arm->limb.length);
}

/* A place inside the body is exchanged for one on it, where a flat hand lies down. */
static void keep_outside(const AbReachView *view, AbAim *aim) {
    float gap = view->hand->pads.thickness;
    AbClearance skin;
    aim->palm = ab_flesh_expel(view->flesh, aim->palm, gap, &skin);
    if (view->intent->grip == AB_GRIP_TOUCH) {
        float share = ab_smooth(NEAR_BODY * view->physique->size, 0, skin.distance - gap);
        aim->facing = ab_vec3_lerp(aim->facing, ab_vec3_scale(skin.normal, -1), share);
    }
}

/* Returns whether the place is in range, and sets the lean that brings it there. */
static gboolean find_range(const AbReachView *view, const AbLeanNeed *need, gboolean is_trying,
                           AbVec3 *lean) {
    const AbArm *arm = &view->hand->arm;
    float ahead = MAX(ab_vec3_normalize(ab_vec3_sub(need->target, need->shoulder)).z, 0);
    float thrust = arm->collar >= 0 ? THRUST * ahead : 0;
    float slack = (is_trying ? GIVING_UP : STRAIN + thrust) * arm->limb.length;
    return !view->intent->held_out &&
           ab_spine_find_lean(&view->physique->spine, view->spine, need, slack, lean);
}

static AbArmAngles aim_palm(AbReach *reach, const AbReachView *view, const AbLeanNeed *need,
                            AbVec3 *lean) {
    const AbIntent *intent = view->intent;
    const AbArm *arm = &view->hand->arm;
    gboolean is_under_way = reach->glide.active && reach->move == intent->move;
    reach->in_range = find_range(view, need, reach->in_range && is_under_way, lean);
    AbAim aim = {.palm = ab_vec3_add(intent->place, intent->bob),
                 .facing = intent->facing,
                 .ahead = intent->ahead,
                 .turned = GRIPS[intent->grip].turned * AB_DEGREE,
                 .elbow = GRIPS[intent->grip].elbow * AB_DEGREE,
                 .fingers = intent->clasps ? AB_FINGERS_CLASPED : GRIPS[intent->grip].fingers};
    reach->goal = aim.palm;
    if (!reach->in_range) {
        gboolean waits = intent->held_out || intent->grip == AB_GRIP_SHAKE;
        *lean = ab_spine_find_turn(view->spine, need);
        aim.palm = waits ? hold_out(view) : stretch_towards(view);
        aim.facing = intent->grip == AB_GRIP_TOUCH ? AB_VEC3_ZERO : aim.facing;
    }
    if (intent->touched && intent->grip == AB_GRIP_TOUCH) {
        float progress = is_under_way ? ab_glide_progress(&reach->glide) : 0;
        aim.palm =
            ab_vec3_along(aim.palm, aim.facing, -APPROACH * (1 - progress) * arm->limb.length);
    }
    aim.palm = keep_in_front(view, aim.palm);
    if (view->flesh) {
        keep_outside(view, &aim);
    }
    if (intent->held_out || (intent->on_self && reach->in_range)) {
        reach->goal = aim.palm;
    }
    return ab_aim_palm(arm, view->pose, &aim);
}

static AbArmAngles find_goal(AbReach *reach, const AbReachView *view) {
    const AbIntent *intent = view->intent;
    const AbHand *hand = view->hand;
    AbLeanNeed need = {&hand->arm, view->pose->shoulder, intent->place, intent->effort,
                       view->alone};
    AbVec3 lean = AB_VEC3_ZERO;
    AbArmAngles goal;
    if (intent->grip == AB_GRIP_POINT) {
        reach->goal = intent->place;
        reach->in_range = TRUE;
        lean = ab_spine_find_turn(view->spine, &need);
        goal = ab_aim_finger(&hand->arm, &hand->fingers, view->pose, intent->place);
    } else {
        goal = aim_palm(reach, view, &need, &lean);
    }
    goal.of[AB_ANGLE_LEAN] = lean.x;
    goal.of[AB_ANGLE_LEAN + 1] = lean.y;
    goal.of[AB_ANGLE_LEAN + 2] = lean.z;
    return goal;
}

static void set_out(AbReach *reach, const AbReachView *view, const AbArmAngles *goal) {
    const AbArm *arm = &view->hand->arm;
    float size = view->physique->size;
    AbVec3 from = ab_angles_pose(arm, view->pose, &reach->glide.shown.value).wrist;
    AbVec3 lean = ab_vec3_sub(ab_angles_lean(goal), ab_angles_lean(&reach->glide.shown.value));
    float distance = ab_vec3_distance(from, ab_angles_pose(arm, view->pose, goal).wrist) / size +
                     ab_vec3_length(lean) * AB_ADULT_TRUNK;
    float seconds = MOVE_SECONDS + SECONDS_PER_METRE * distance;
    if (view->intent->grip == AB_GRIP_NONE) {
        seconds = MAX(seconds, RETURN_SECONDS);
    }
    gboolean looks_first = view->intent->grip == AB_GRIP_POINT && !reach->glide.active;
    ab_glide_begin(&reach->glide, goal, seconds * sqrtf(size), looks_first ? EYES_LEAD : 0);
    reach->move = view->intent->move;
    reach->share_before = reach->share;
    reach->is_watching = FALSE;
}

void ab_reach_move(AbReach *reach, const AbReachView *view, AbArmAngles *angles) {
    AbGlide *glide = &reach->glide;
    if (!glide->active && !reach->is_watching) {
        *glide = (AbGlide){.shown.value = *angles};
        reach->is_watching = TRUE;
        return;
    }
    gboolean returns = view->intent->grip == AB_GRIP_NONE;
    gboolean was_in_range = reach->in_range;
    float seconds = view->seconds;
    AbArmAngles goal = returns ? *angles : find_goal(reach, view);
    if (!glide->active) {
        ab_glide_watch(glide, angles, seconds);
        seconds = 0;
    }
    if (!glide->active || reach->move != view->intent->move || reach->in_range != was_in_range) {
        set_out(reach, view, &goal);
    }
    (returns ? ab_glide_return : ab_glide_follow)(glide, &goal, seconds);
    reach->share =
        reach->share_before + ((float)!returns - reach->share_before) * ab_glide_progress(glide);
    *angles = glide->shown.value;
}

/* A point that has been held back is brought in gradually, or it would overshoot. */
static void pin(const AbReachView *view, const AbArmPose *shown, AbVec3 point, float weight,
                AbPulls *pulls) {
    AbVec3 goal = ab_arm_point(view->pose, point);
    AbVec3 away = ab_vec3_sub(ab_arm_point(shown, point), goal);
    float left =
        MAX(ab_vec3_length(away) - PIN_PLAY, 0) * PIN_SECONDS / (PIN_SECONDS + view->seconds);
    ab_pulls_add(pulls, (AbPull){.kind = AB_PULL_TO_POINT,
                                 .side = view->hand->arm.side,
                                 .point = point,
                                 .goal = ab_vec3_along(goal, ab_vec3_normalize(away), left),
                                 .weight = PIN_WEIGHT * weight});
}

void ab_reach_pin(const AbReach *reach, const AbReachView *view, const AbArmPose *shown,
                  AbPulls *pulls) {
    const AbArm *arm = &view->hand->arm;
    float pointing = MIN(reach->glide.shown.value.of[AB_ANGLE_FINGERS + AB_FINGERS_POINTING], 1);
    pin(view, shown, arm->palm, reach->share, pulls);
    pin(view, shown, ab_vec3_along(arm->palm, view->hand->fingers.ray, arm->limb.length),
        reach->share * pointing, pulls);
}

void ab_reach_measure(AbReach *reach, const AbReachView *view, const AbArmPose *pose) {
    const AbHand *hand = view->hand;
    reach->miss = view->intent->grip == AB_GRIP_POINT
                      ? ab_aim_miss(&hand->fingers, pose, reach->goal)
                      : ab_vec3_distance(ab_arm_point(pose, hand->arm.palm), reach->goal);
}

gboolean ab_reach_has_settled(const AbReach *reach, const AbIntent *intent) {
    return reach->glide.active && reach->move == intent->move && ab_glide_is_over(&reach->glide);
}

/* The deeper lean has the greater say. */
AbVec3 ab_reach_lean(const AbReach *left, const AbReach *right) {
    AbVec3 a = left->glide.active ? ab_angles_lean(&left->glide.shown.value) : AB_VEC3_ZERO;
    AbVec3 b = right->glide.active ? ab_angles_lean(&right->glide.shown.value) : AB_VEC3_ZERO;
    float total = ab_vec3_dot(a, a) + ab_vec3_dot(b, b);
    return total > 0 ? ab_vec3_lerp(a, b, ab_vec3_dot(b, b) / total) : AB_VEC3_ZERO;
}
