#include "control/hands/lap.h"

#include "animblend/math/spring.h"
#include "control/hands/aim.h"

/* The upward part of a thigh's direction: a walk's is below the first, and a perch's above both. */
#define STANDING_THIGH (-0.82F)
#define SEATED_THIGH (-0.62F)

/* Heights of the palm over the thigh, for an adult: a hand below the first rests, and one above the
 * second is free. Both are raised under the built-in clips. */
#define RESTING_HEIGHT (-0.06F)
#define FREE_HEIGHT 0.08F
#define IDLE_RAISE 0.22F

#define WEIGHT_STIFFNESS 16.0F
#define FORESIGHT (2 / WEIGHT_STIFFNESS) /* seconds: makes up for the spring's lag */
#define REST_STIFFNESS 25.0F
#define TABLE_STIFFNESS 9.0F
#define LEAST_WEIGHT 1e-4F

/* A resting hand aims this much too low, and the guard finds where it lies. */
#define SETTLING 0.015F
#define MOST_DROOP 0.05F /* of the fingertips, to get to the surface */
#define DROOP_WEIGHT 0.85F
#define TABLE_INSET 0.04F /* of the palm from its edge */

/* Shares of the arm's length. */
#define RESTING_STRETCH 0.93F /* from shoulder to palm */
#define TABLE_REACH 0.62F     /* ahead of the shoulder, where there is the choice */
#define FURTHEST_TABLE 1.1F
#define LOWEST_TABLE 0.15F  /* above the hip joint */
#define TABLE_LOYALTY 0.05F /* by which these are relaxed for a hand that is there */

typedef struct {
    AbVec3 hip, way; /* to the knee */
} Thigh;

static Thigh read_thigh(const AbLapView *view, AbSide side) {
    int knee = view->physique->rig->role_joints[ab_role_on_side(AB_ROLE_LEFT_LOWER_LEG, side)];
    AbVec3 hip = ab_posing_model(view->posing, view->physique->spine.thighs[side]).t;
    return (Thigh){hip, ab_vec3_sub(ab_posing_model(view->posing, knee).t, hip)};
}

/* It goes by the pose, so that it holds however the character came to sit. */
static float how_seated(const AbLapView *view) {
    float seated = 1;
    for (AbSide side = 0; side < AB_ARMS && seated > 0; side++) {
        AbVec3 way = ab_vec3_normalize(read_thigh(view, side).way);
        seated =
            MIN(seated, ab_smooth(STANDING_THIGH, SEATED_THIGH, way.y) * ab_smooth(0, 0.3F, way.z));
    }
    return seated;
}

static AbVec3 thigh_up(Thigh thigh) {
    return ab_vec3_normalize(ab_vec3_cross(thigh.way, AB_VEC3_X));
}

/* As far along the top of the thigh as the arm reaches in comfort. */
static AbVec3 spot_on_thigh(const AbLapView *view, Thigh thigh) {
    const AbArm *arm = &view->hand->arm;
    float length = ab_vec3_length(thigh.way);
    AbVec3 ahead = ab_vec3_normalize(thigh.way);
    AbVec3 up = ab_vec3_along(thigh_up(thigh), AB_VEC3_X, 0.15F * arm->sign);
    AbVec3 start = ab_vec3_along(thigh.hip, up, 0.2F * length);
    AbVec3 to_shoulder = ab_vec3_sub(view->pose->shoulder, start);
    float level = ab_vec3_dot(to_shoulder, ahead);
    float stretch = RESTING_STRETCH * arm->limb.length;
    float spare = stretch * stretch - ab_vec3_dot(to_shoulder, to_shoulder) + level * level;
    float along =
        (level + stretch * sqrtf(ab_soft_floor(spare / (stretch * stretch), 0.1F, 0.01F))) / length;
    AbVec3 spot = ab_vec3_along(start, thigh.way,
                                ab_soft_floor(ab_soft_cap(along, 0.5F, 0.68F), 0.45F, 0.35F));
    return ab_vec3_along(spot, up,
                         -ab_flesh_clearance(view->flesh, (AbBulk)arm->side, spot).distance);
}

/* A level top in front, between the lap and the chest, that the hand can lie on. It goes by where
 * the shoulder would be in an upright trunk, so that a hand stays there as the trunk sways. */
static gboolean find_spot_on(const AbBox *box, const AbLapView *view, float slack, AbVec3 *spot) {
    const AbArm *arm = &view->hand->arm;
    const AbJoint *joints = view->physique->rig->joints;
    AbVec3 hip = read_thigh(view, arm->side).hip;
    AbVec3 shoulder =
        ab_vec3_add(hip, ab_vec3_sub(joints[arm->limb.upper].model.t,
                                     joints[view->physique->spine.thighs[arm->side]].model.t));
    AbVec3 wanted = {0.8F * shoulder.x, 0, shoulder.z + TABLE_REACH * arm->limb.length};
    AbVec3 p = ab_quat_unrotate(box->rotation, ab_vec3_sub(wanted, box->centre));
    float x = box->half.x - TABLE_INSET * view->physique->size;
    float z = box->half.z - TABLE_INSET * view->physique->size;
    p = (AbVec3){ab_clamp(p.x, -x, x), box->half.y, ab_clamp(p.z, -z, z)};
    *spot = ab_vec3_add(box->centre, ab_quat_rotate(box->rotation, p));
    AbVec3 way = ab_vec3_scale(ab_vec3_sub(*spot, shoulder), 1 / arm->limb.length);
    return MIN(x, z) > 0 && ab_quat_rotate(box->rotation, AB_VEC3_Y).y > 0.95F &&
           spot->y > hip.y + (LOWEST_TABLE - slack) * arm->limb.length && way.y < slack - 0.2F &&
           way.z > fabsf(way.x) - slack && ab_vec3_length(way) < FURTHEST_TABLE + slack;
}

static void follow_table(AbLap *lap, const AbLapView *view, float seated) {
    guint32 table = 0;
    for (int i = 0; i < view->room->count && seated > 0.5F && !table; i++) {
        const AbBox *box = &view->room->boxes[i];
        AbVec3 spot;
        if (find_spot_on(box, view, box->serial == lap->table ? TABLE_LOYALTY : 0, &spot)) {
            table = box->serial;
            float share = lap->tabled > 0 ? 1 - expf(-TABLE_STIFFNESS * view->seconds) : 1;
            lap->spot = ab_vec3_lerp(lap->spot, spot, share);
        }
    }
    lap->table = table;
    ab_spring_follow(&lap->tabled, &lap->tabled_rate, table != 0, TABLE_STIFFNESS, view->seconds);
    if (!table && lap->tabled < LEAST_WEIGHT) {
        lap->tabled = lap->tabled_rate = 0;
    }
    float drop = (1 - lap->tabled) * view->hand->arm.limb.length;
    lap->floor = lap->tabled > 0 ? lap->spot.y - drop : -INFINITY;
}

gboolean ab_lap_follow(AbLap *lap, const AbLapView *view) {
    const AbFlesh *flesh = &view->physique->flesh;
    gboolean has_lap =
        ab_flesh_has(flesh, AB_BULK_LEFT_THIGH) && ab_flesh_has(flesh, AB_BULK_RIGHT_THIGH);
    float seated = has_lap && view->wanted ? how_seated(view) : 0;
    if (seated == 0 && MAX(lap->weight, lap->tabled) < LEAST_WEIGHT) {
        *lap = (AbLap){.floor = -INFINITY};
        return FALSE;
    }
    float top = spot_on_thigh(view, read_thigh(view, view->hand->arm.side)).y;
    float height = (ab_arm_point(view->pose, view->hand->arm.palm).y - top) / view->physique->size;
    float climb = lap->is_seated && view->seconds > 0 ? (height - lap->height) / view->seconds : 0;
    float soon = height + FORESIGHT * climb - (view->is_gesturing ? 0 : IDLE_RAISE);
    ab_spring_follow(&lap->weight, &lap->weight_rate,
                     seated * ab_smooth(FREE_HEIGHT, RESTING_HEIGHT, soon) *
                         ab_smooth(1, 0.7F, view->together),
                     WEIGHT_STIFFNESS, view->seconds);
    follow_table(lap, view, seated);
    lap->height = height;
    lap->is_seated = TRUE;
    return lap->weight > LEAST_WEIGHT;
}

/* As the thigh drops away, an arm that followed it at once would snap straight. */
static AbArmAngles ease_rest(AbLap *lap, AbArmAngles goal, float seconds) {
    lap->rest = lap->has_rest ? lap->rest : goal;
    lap->has_rest = TRUE;
    for (AbAngle i = AB_ANGLE_BEND; i <= AB_ANGLE_TWIST; i++) {
        ab_spring_follow(&lap->rest.of[i], &lap->rest_rate.of[i], goal.of[i], REST_STIFFNESS,
                         seconds);
        goal.of[i] = lap->rest.of[i];
    }
    return goal;
}

void ab_lap_rest(AbLap *lap, const AbLapView *view, AbArmAngles *angles) {
    const AbArm *arm = &view->hand->arm;
    Thigh thigh = read_thigh(view, arm->side);
    AbVec3 up = ab_vec3_along(thigh_up(thigh), AB_VEC3_X, 0.2F * arm->sign);
    up = ab_vec3_normalize(ab_vec3_lerp(up, AB_VEC3_Y, lap->tabled));
    AbVec3 spot = ab_vec3_lerp(spot_on_thigh(view, thigh), lap->spot, lap->tabled);
    AbAim aim = {.palm = ab_vec3_along(
                     spot, up, view->hand->pads.thickness - SETTLING * view->physique->size),
                 .facing = ab_vec3_scale(up, -1),
                 .ahead = ab_vec3_along(ab_vec3_normalize(thigh.way), AB_VEC3_X,
                                        -arm->sign * 0.35F * lap->tabled),
                 .turned = 60 * AB_DEGREE,
                 .elbow = (16 + 10 * lap->tabled) * AB_DEGREE,
                 .fingers = AB_FINGERS_RESTING,
                 .is_rough = TRUE};
    AbArmAngles rest = ease_rest(lap, ab_aim_palm(arm, view->pose, &aim), view->seconds);

    /* Which way round the wrist turns is settled while that does not show. */
    gboolean shows = lap->weight > 0.01F && lap->weight < 0.99F;
    ab_angles_unwrap(angles, shows ? &lap->own : &rest);
    lap->own = *angles;
    *angles = ab_angles_mix(angles, &rest, lap->weight);
}

AbPull ab_lap_pull(const AbLap *lap, const AbLapView *view, const AbGrasp *grasp) {
    const AbPads *pads = &view->hand->pads;
    AbSide side = view->hand->arm.side;
    AbVec3 point = ab_pad_place(&grasp->centres, pads->fingertip);
    point.y = 0; /* in the middle, or the hand would roll */
    AbVec3 tip = ab_arm_point(view->pose, point);
    AbClearance thigh = ab_flesh_clearance(view->flesh, (AbBulk)side, tip);
    float height = thigh.distance + (tip.y - lap->spot.y - thigh.distance) * lap->tabled;
    height -= pads->radii[pads->fingertip];
    return (AbPull){
        .kind = AB_PULL_TO_POINT,
        .side = side,
        .point = point,
        .goal = ab_vec3_along(tip, AB_VEC3_Y, -MIN(height, MOST_DROOP * view->physique->size)),
        .weight = DROOP_WEIGHT * ab_smooth(0.7F, 1, lap->weight)};
}
