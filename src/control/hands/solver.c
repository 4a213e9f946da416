#include "control/hands/solver.h"

#include <string.h>

#define STIFFNESS 14.0F /* a correction relaxes in about 0.3 s */
#define SWEEPS 12
#define AT_REST 1e-5F
#define MOST_TURN 1.6F /* of any freedom: past this, the hand goes through instead */

#define LEVER 0.35F /* metres that a point typically travels per radian */

/* Even an insistent demand gives a little, or one that the joints can hardly meet would fling the
 * arm. In square metres. */
#define LEAST_GIVE 6e-4F

#define STRAIGHTEST (4 * AB_DEGREE)
#define MOST_BENT (150 * AB_DEGREE)

enum {
    SHOULDER = 0,
    ELBOW = 3,
    WRIST = 4
};

static const float MOBILITY[AB_FREEDOMS] = {1, 1, 1, 1.5F, 3, 3, 3, 1, 1, 1, 1.5F, 3, 3, 3};

static float damping(float seconds) {
    return (1 + STIFFNESS * seconds) * (1 + STIFFNESS * seconds);
}

void ab_arm_solver_begin(AbArmSolver *solver, const AbCorrection *correction, float seconds) {
    float pull = STIFFNESS * STIFFNESS * seconds;
    solver->seconds = seconds;
    solver->count = 0;
    for (int i = 0; i < AB_FREEDOMS; i++) {
        float rate = (correction->rates[i] - pull * correction->turns[i]) / damping(seconds);
        solver->turns[i] = solver->sprung[i] = correction->turns[i] + rate * seconds;
    }
}

static AbVec3 vector_at(const float *turns) {
    return (AbVec3){turns[0], turns[1], turns[2]};
}

static gboolean any_turn(const float *turns) {
    gboolean any = FALSE;
    for (int i = 0; i < AB_ARM_FREEDOMS; i++) {
        any |= turns[i] != 0;
    }
    return any;
}

static AbVec3 hinge_of(const AbArmPose *pose) {
    return ab_quat_rotate(pose->upper, (AbVec3){-1, 0, 0});
}

AbArmPose ab_arm_solver_pose(const AbArmSolver *solver, AbSide side, const AbArmPose *pose) {
    const float *turns = &solver->turns[(gsize)side * AB_ARM_FREEDOMS];
    AbArmPose turned = *pose;
    if (!any_turn(turns)) {
        return turned;
    }
    AbQuat upper = ab_quat_exp(ab_quat_rotate(pose->chest, vector_at(turns + SHOULDER)));
    AbQuat lower = ab_quat_mul(upper, ab_quat_about(hinge_of(pose), turns[ELBOW]));
    turned.upper = ab_quat_mul(upper, pose->upper);
    turned.lower = ab_quat_mul(lower, pose->lower);
    turned.hand =
        ab_quat_mul(ab_quat_mul(lower, pose->hand), ab_quat_exp(vector_at(turns + WRIST)));
    turned.elbow = ab_vec3_add(pose->shoulder,
                               ab_quat_rotate(upper, ab_vec3_sub(pose->elbow, pose->shoulder)));
    turned.wrist =
        ab_vec3_add(turned.elbow, ab_quat_rotate(lower, ab_vec3_sub(pose->wrist, pose->elbow)));
    return turned;
}

static void add_vector(float *to, AbVec3 v) {
    to[0] += v.x;
    to[1] += v.y;
    to[2] += v.z;
}

void ab_slopes_add(AbSlopes *slopes, AbSide side, const AbArmPose *pose, AbVec3 point,
                   gboolean on_hand, AbVec3 way) {
    float *of = &slopes->of[(gsize)side * AB_ARM_FREEDOMS];
    add_vector(
        of + SHOULDER,
        ab_quat_unrotate(pose->chest, ab_vec3_cross(ab_vec3_sub(point, pose->shoulder), way)));
    of[ELBOW] += ab_vec3_dot(hinge_of(pose), ab_vec3_cross(ab_vec3_sub(point, pose->elbow), way));
    if (on_hand) {
        add_vector(
            of + WRIST,
            ab_quat_unrotate(pose->hand, ab_vec3_cross(ab_vec3_sub(point, pose->wrist), way)));
    }
}

void ab_arm_solver_demand(AbArmSolver *solver, const AbSlopes *slopes, float change, float weight,
                          gboolean or_more) {
    if (solver->count == AB_MOST_DEMANDS || !(weight > 0)) {
        return;
    }
    for (int i = 0; i < AB_FREEDOMS; i++) {
        change += slopes->of[i] * (solver->turns[i] - solver->sprung[i]);
    }
    /* So that the balance with the spring is the same at any tick rate. */
    float spring = STIFFNESS * solver->seconds * STIFFNESS * solver->seconds;
    float give = LEVER * LEVER * (1 - weight) / weight * damping(solver->seconds) / spring;
    solver->demands[solver->count++] = (AbDemand){*slopes, change, LEAST_GIVE + give, or_more};
}

void ab_arm_solver_limit_elbow(AbArmSolver *solver, AbSide side, const AbArmPose *pose) {
    int elbow = (int)side * AB_ARM_FREEDOMS + ELBOW;
    AbVec3 forearm = ab_quat_unrotate(pose->upper, ab_vec3_sub(pose->wrist, pose->elbow));
    float bend = atan2f(forearm.y, forearm.z);
    float own = bend - solver->turns[elbow];
    gboolean is_straight = bend < MOST_BENT / 2;
    float limit = is_straight ? MIN(STRAIGHTEST, own) : MAX(MOST_BENT, own);
    AbSlopes slopes = {0};
    slopes.of[elbow] = is_straight ? LEVER : -LEVER;
    ab_arm_solver_demand(solver, &slopes, (limit - own - solver->turns[elbow]) * slopes.of[elbow],
                         1, TRUE);
}

/* Projected Gauss-Seidel: each demand in turn adjusts its force. Returns that adjustment. */
static float adjust(const AbDemand *demand, float *force, float *step) {
    float made = 0;
    float ease = demand->give;
    for (int i = 0; i < AB_FREEDOMS; i++) {
        made += demand->slopes.of[i] * step[i];
        ease += demand->slopes.of[i] * demand->slopes.of[i] * MOBILITY[i];
    }
    float more = (demand->change - made - demand->give * *force) / ease;
    more = demand->or_more ? MAX(more, -*force) : more;
    for (int i = 0; more != 0 && i < AB_FREEDOMS; i++) {
        step[i] += more * demand->slopes.of[i] * MOBILITY[i];
    }
    *force += more;
    return fabsf(more);
}

float ab_arm_solver_solve(AbArmSolver *solver) {
    float forces[AB_MOST_DEMANDS];
    float step[AB_FREEDOMS] = {0};
    memset(forces, 0, solver->count * sizeof *forces);
    float adjusted = INFINITY;
    for (int sweep = 0; sweep < SWEEPS && adjusted > 1e-4F; sweep++) {
        adjusted = 0;
        for (int i = 0; i < solver->count; i++) {
            adjusted += adjust(&solver->demands[i], &forces[i], step);
        }
    }
    float largest = 0;
    for (int i = 0; i < AB_FREEDOMS; i++) {
        float turn = solver->sprung[i] + step[i];
        turn = isfinite(turn) ? ab_clamp(turn, -MOST_TURN, MOST_TURN) : 0;
        largest = MAX(largest, fabsf(turn - solver->turns[i]));
        solver->turns[i] = turn;
    }
    solver->count = 0;
    return largest;
}

void ab_arm_solver_end(const AbArmSolver *solver, AbCorrection *correction) {
    for (int i = 0; i < AB_FREEDOMS; i++) {
        float step = solver->turns[i] - correction->turns[i];
        gboolean rests = fabsf(solver->turns[i]) < AT_REST && fabsf(step) < AT_REST;
        correction->rates[i] = rests ? 0 : step / solver->seconds;
        correction->turns[i] = rests ? 0 : solver->turns[i];
    }
}

gboolean ab_correction_moves(const AbCorrection *correction, AbSide side) {
    return any_turn(&correction->turns[(gsize)side * AB_ARM_FREEDOMS]);
}
