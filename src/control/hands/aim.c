#include "control/hands/aim.h"

/* The hand's turn moves the palm and the ray, so the wrist is placed again this many times. */
#define ROUNDS 5
#define ROUGH_ROUNDS 2

/* Shares of the arm's length, from shoulder to wrist. */
#define EASY_STRETCH 0.97F
#define EXACT_STRETCH 0.98F
#define FULL_STRETCH 0.997F
#define POINTING_STRETCH 0.95F

#define EXACT_BEND (142 * AB_DEGREE)
#define FULL_BEND (153 * AB_DEGREE)

/* The cone that the wrist stays in, about the middle of its range. */
#define EXACT_CONE (108 * AB_DEGREE)
#define FULL_CONE (122 * AB_DEGREE)

#define MOST_TWIST (115 * AB_DEGREE)
#define MOST_FLEX (70 * AB_DEGREE)
#define MOST_TILT (30 * AB_DEGREE)
#define MOST_POINTING_TILT (45 * AB_DEGREE)
#define EASY_FLEX (15 * AB_DEGREE) /* backward */
#define MOST_SHRUG (24 * AB_DEGREE)
#define MOST_THRUST (16 * AB_DEGREE)

#define POINTING_TURN (50 * AB_DEGREE)
#define POINTING_ELBOW (25 * AB_DEGREE)

float ab_aim_easy_reach(const AbArm *arm) {
    return EASY_STRETCH * arm->limb.length + 0.7F * arm->palm.z;
}

static AbArmAngles begin(const AbArm *arm, const AbArmPose *base, AbVec3 target, float effort) {
    AbVec3 way = ab_quat_unrotate(base->chest, ab_vec3_sub(target, base->shoulder));
    float far = ab_smooth(0.5F, 1.2F, ab_vec3_length(way) / arm->limb.length);
    way = ab_vec3_normalize(way);
    AbArmAngles angles = {0};
    if (arm->collar >= 0) {
        angles.of[AB_ANGLE_SHRUG] = MOST_SHRUG * ab_smooth(-0.4F, 1.2F, way.y) * far;
        angles.of[AB_ANGLE_THRUST] =
            MOST_THRUST * effort * far * (way.z - 0.5F * arm->sign * way.x);
    }
    return angles;
}

static float find_bend(const AbArmPose *pose, float distance) {
    float a = ab_vec3_distance(pose->shoulder, pose->elbow);
    float b = ab_vec3_distance(pose->elbow, pose->wrist);
    distance = ab_soft_cap(distance, EXACT_STRETCH * (a + b), FULL_STRETCH * (a + b));
    float cosine = (distance * distance - a * a - b * b) / MAX(2 * a * b, 1e-9F);
    return ab_soft_cap(acosf(ab_clamp(cosine, -1, 1)), EXACT_BEND, FULL_BEND);
}

static void place_wrist(const AbArm *arm, const AbArmPose *pose, AbVec3 wrist, float elbow,
                        AbArmAngles *angles) {
    float *a = angles->of;
    AbVec3 way = ab_quat_unrotate(pose->chest, ab_vec3_sub(wrist, pose->shoulder));
    ab_angles_direct(arm, way, angles);
    float away = hypotf(a[AB_ANGLE_DROP], a[AB_ANGLE_TURN]);
    float kept = away > EXACT_CONE ? ab_soft_cap(away, EXACT_CONE, FULL_CONE) / away : 1;
    a[AB_ANGLE_DROP] *= kept;
    a[AB_ANGLE_TURN] *= kept;
    a[AB_ANGLE_BEND] = -find_bend(pose, ab_vec3_length(way));

    /* Swinging inward would carry a low elbow into the ribs, and a high one before the face. */
    float low = ab_soft_floor(a[AB_ANGLE_DROP], 0.3F, 0);
    float high = ab_soft_floor(-a[AB_ANGLE_DROP], 0.3F, 0);
    float inward = 0.5F - arm->sign * a[AB_ANGLE_TURN];
    a[AB_ANGLE_SWIVEL] = arm->sign * (elbow + (0.45F * low + 0.1F * high) * inward);
}

/* Where no bone spreads the twist, the elbow and the wrist share it. */
static void set_turn(const AbArm *arm, float turned, AbArmAngles *angles) {
    angles->of[AB_ANGLE_TWIST] = arm->sign * turned;
    angles->of[AB_ANGLE_ROLL] = arm->twister_count > 0 ? 0 : arm->sign * turned / 2;
}

/* The forearm's frame, turned as far as the hand is. */
static AbQuat turned_forearm(const AbArmPose *pose, const AbArmAngles *angles) {
    float rest = angles->of[AB_ANGLE_TWIST] - angles->of[AB_ANGLE_ROLL];
    return ab_quat_mul(pose->lower, ab_quat_about(AB_VEC3_Z, rest));
}

static void turn_hand(const AbArm *arm, const AbArmPose *pose, const AbAim *aim,
                      AbArmAngles *angles) {
    /* A facing that is along the forearm, or opposite to the usual, leaves the usual turn. */
    AbQuat usual = ab_quat_mul(
        pose->lower, ab_quat_about(AB_VEC3_Z, arm->sign * aim->turned - angles->of[AB_ANGLE_ROLL]));
    AbVec3 facing = ab_quat_unrotate(usual, aim->facing);
    float further = atan2f(-facing.y, ab_soft_floor(-arm->sign * facing.x, 0.5F, 0.3F));
    float back =
        asinf(ab_clamp(facing.z, -0.98F, 0.98F)) + EASY_FLEX * (1 - ab_vec3_length(aim->facing));
    AbQuat forearm = ab_quat_mul(usual, ab_quat_about(AB_VEC3_Z, arm->sign * further));
    float up = ab_quat_unrotate(forearm, aim->ahead).y;
    set_turn(arm, ab_soft_limit(aim->turned + further, MOST_TWIST), angles);
    angles->of[AB_ANGLE_FLEX] = arm->sign * ab_soft_limit(back, MOST_FLEX);
    angles->of[AB_ANGLE_TILT] = -ab_soft_limit(up, MOST_TILT);
}

AbArmAngles ab_aim_palm(const AbArm *arm, const AbArmPose *base, const AbAim *aim) {
    AbArmAngles angles = begin(arm, base, aim->palm, 1);
    AbArmPose pose = ab_angles_pose(arm, base, &angles);
    AbVec3 way = ab_vec3_normalize(ab_vec3_sub(aim->palm, pose.shoulder));
    AbVec3 palm = ab_vec3_scale(way, arm->palm.z);
    for (int round = 0; round < (aim->is_rough ? ROUGH_ROUNDS : ROUNDS); round++) {
        place_wrist(arm, &pose, ab_vec3_sub(aim->palm, palm), aim->elbow, &angles);
        pose = ab_angles_pose(arm, base, &angles);
        turn_hand(arm, &pose, aim, &angles);
        palm = ab_quat_rotate(ab_angles_pose(arm, base, &angles).hand, arm->palm);
    }
    angles.of[AB_ANGLE_FINGERS + aim->fingers] = 1;
    return angles;
}

typedef struct {
    AbVec3 from, way;
} Ray;

static Ray find_ray(const AbFingers *fingers, const AbArmPose *pose) {
    if (ab_vec3_length(fingers->ray) == 0) {
        return (Ray){pose->elbow, ab_vec3_normalize(ab_vec3_sub(pose->wrist, pose->elbow))};
    }
    return (Ray){ab_arm_point(pose, fingers->ray_from), ab_quat_rotate(pose->hand, fingers->ray)};
}

float ab_aim_miss(const AbFingers *fingers, const AbArmPose *pose, AbVec3 target) {
    Ray ray = find_ray(fingers, pose);
    return ab_vec3_angle(ray.way, ab_vec3_sub(target, ray.from));
}

/* The arm is raised along the line to the target, since that is the line that onlookers extend.
 * The wrist makes up for the elbow's bend; without a finger to aim, the shoulder does. */
AbArmAngles ab_aim_finger(const AbArm *arm, const AbFingers *fingers, const AbArmPose *base,
                          AbVec3 target) {
    AbArmAngles angles = begin(arm, base, target, 0.5F);
    AbArmPose pose = ab_angles_pose(arm, base, &angles);
    AbVec3 way = ab_vec3_sub(target, pose.shoulder);
    float stretch = ab_vec3_length(way) / arm->limb.length - 0.5F;
    stretch = ab_soft_floor(ab_soft_cap(stretch, 0.75F, POINTING_STRETCH), 0.55F, 0.45F);
    way = ab_vec3_scale(ab_vec3_normalize(way), stretch * arm->limb.length);
    set_turn(arm, POINTING_TURN, &angles);
    AbVec3 wrist = {0};
    for (int round = 0; round < 2 * ROUNDS; round++) {
        place_wrist(arm, &pose, ab_vec3_add(pose.shoulder, way), POINTING_ELBOW, &angles);
        pose = ab_angles_pose(arm, base, &angles);
        Ray ray = find_ray(fingers, &pose);
        AbVec3 miss = ab_vec3_cross(ray.way, ab_vec3_normalize(ab_vec3_sub(target, ray.from)));
        float by_shoulder = ab_vec3_length(fingers->ray) == 0 ? 0.7F : (round == 0 ? 0.4F : 0);
        way = ab_quat_rotate(ab_quat_exp(ab_vec3_scale(miss, by_shoulder)), way);
        if (by_shoulder == 0) {
            wrist =
                ab_vec3_along(wrist, ab_quat_unrotate(turned_forearm(&pose, &angles), miss), 0.7F);
            angles.of[AB_ANGLE_TILT] = ab_soft_limit(wrist.x, MOST_POINTING_TILT);
            angles.of[AB_ANGLE_FLEX] = ab_soft_limit(wrist.y, MOST_FLEX);
        }
    }
    angles.of[AB_ANGLE_FINGERS + AB_FINGERS_POINTING] = 1;
    return angles;
}
