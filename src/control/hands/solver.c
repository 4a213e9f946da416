#include "control/hands/solver.h"

#define STIFFNESS 14.0F /* a correction relaxes in about 0.3 s */
#define SWEEPS 12
#define SETTLED 2e-4F /* radians per metre: of the forces in a sweep */
#define AT_REST 1e-5F
#define MOST_TURN 1.8F          /* of any joint: past this, the hand goes through instead */
#define CALM_ACCELERATION 40.0F /* rad/s^2 */

#define LEVER 0.35F /* metres that a point typically travels per radian */

/* Even an insistent demand gives a little, or one that the joints can hardly meet would fling the
 * arm. In square metres. */
#define LEAST_GIVE 6e-4F

/* A demand that does not insist pulls no harder than the spring would from this many metres, so
 * that it cannot drag a hand into the body. */
#define STRONGEST_WISH 0.6F

#define STRAIGHTEST (4 * AB_DEGREE)
#define MOST_BENT (150 * AB_DEGREE)
#define ELBOW 3

/* How readily each turns. */
static const AbFour ARM_MOBILITY = {1, 1, 1, 1.5F};
#define WRIST_MOBILITY 3.0F

static inline float dot(const AbFreedoms *a, const AbFreedoms *b) {
    return ab_four_sum((a->of[0].arm * b->of[0].arm + a->of[0].wrist * b->of[0].wrist) +
                       (a->of[1].arm * b->of[1].arm + a->of[1].wrist * b->of[1].wrist));
}

/* a + b * factor */
static inline AbFreedoms along(const AbFreedoms *a, const AbFreedoms *b, float factor) {
    return (AbFreedoms){
        {{a->of[0].arm + b->of[0].arm * factor, a->of[0].wrist + b->of[0].wrist * factor},
         {a->of[1].arm + b->of[1].arm * factor, a->of[1].wrist + b->of[1].wrist * factor}}};
}

/* The turns that a unit force makes. */
static inline AbFreedoms yield(const AbFreedoms *slopes) {
    return (AbFreedoms){{{slopes->of[0].arm * ARM_MOBILITY, slopes->of[0].wrist * WRIST_MOBILITY},
                         {slopes->of[1].arm * ARM_MOBILITY, slopes->of[1].wrist * WRIST_MOBILITY}}};
}

static float length(AbFour four) {
    return sqrtf(ab_four_sum(four * four));
}

void ab_arm_solver_begin(AbArmSolver *solver, const AbCorrection *correction, float seconds) {
    g_assert(seconds > 0);
    float spring = STIFFNESS * seconds * STIFFNESS * seconds;
    float damping = (1 + STIFFNESS * seconds) * (1 + STIFFNESS * seconds);
    AbFreedoms rates = along(&correction->rates, &correction->turns, -spring / seconds);
    solver->turns = solver->sprung = along(&correction->turns, &rates, seconds / damping);
    solver->seconds = seconds;
    solver->slackness = LEVER * LEVER * damping / spring; /* the same balance at any tick rate */
    solver->unrest = 0;
    solver->count = 0;
}

gboolean ab_turns_move(const AbFreedoms *turns, AbSide side) {
    AbFour arm = turns->of[side].arm;
    AbFour wrist = turns->of[side].wrist;
    return ab_four_sum(arm * arm + wrist * wrist) > 0;
}

/* Nearly the turn by a rotation vector, and without a sine: at a radian it is 1% too far. */
static AbQuat turn_by(AbVec3 v) {
    return ab_quat_normalize((AbQuat){v.x, v.y, v.z, 2 - ab_vec3_dot(v, v) / 6});
}

static AbVec3 hinge_of(const AbArmPose *pose) {
    return ab_quat_rotate(pose->upper, (AbVec3){-1, 0, 0});
}

AbArmPose ab_turns_apply(const AbFreedoms *turns, AbSide side, const AbArmPose *pose) {
    AbArmPose turned = *pose;
    if (!ab_turns_move(turns, side)) {
        return turned;
    }
    AbFour arm = turns->of[side].arm;
    AbQuat upper = turn_by(ab_quat_rotate(pose->chest, ab_four_vec3(arm)));
    AbQuat lower = ab_quat_mul(upper, turn_by(ab_vec3_scale(hinge_of(pose), arm[ELBOW])));
    turned.upper = ab_quat_mul(upper, pose->upper);
    turned.lower = ab_quat_mul(lower, pose->lower);
    turned.hand =
        ab_quat_mul(ab_quat_mul(lower, pose->hand), turn_by(ab_four_vec3(turns->of[side].wrist)));
    turned.elbow = ab_vec3_add(pose->shoulder,
                               ab_quat_rotate(upper, ab_vec3_sub(pose->elbow, pose->shoulder)));
    turned.wrist =
        ab_vec3_add(turned.elbow, ab_quat_rotate(lower, ab_vec3_sub(pose->wrist, pose->elbow)));
    return turned;
}

void ab_slopes_set(AbFreedoms *slopes, AbSide side, const AbArmPose *pose, AbVec3 point,
                   gboolean on_hand, AbVec3 way) {
    AbVec3 shoulder = ab_vec3_cross(ab_vec3_sub(point, pose->shoulder), way);
    AbVec3 elbow = ab_vec3_cross(ab_vec3_sub(point, pose->elbow), way);
    slopes->of[side].arm =
        ab_four(ab_quat_unrotate(pose->chest, shoulder), ab_vec3_dot(hinge_of(pose), elbow));
    if (on_hand) {
        AbVec3 wrist = ab_vec3_cross(ab_vec3_sub(point, pose->wrist), way);
        slopes->of[side].wrist = ab_four(ab_quat_unrotate(pose->hand, wrist), 0);
    }
}

void ab_arm_solver_demand(AbArmSolver *solver, const AbFreedoms *slopes, float change, float weight,
                          gboolean or_more) {
    g_assert(weight > 0);
    if (solver->count < AB_MOST_DEMANDS) {
        AbFreedoms so_far = along(&solver->turns, &solver->sprung, -1);
        AbFreedoms turns = yield(slopes);
        float give = LEAST_GIVE + solver->slackness * (1 - weight) / weight;
        float most = weight < 1 ? STRONGEST_WISH / solver->slackness : INFINITY;
        solver->demands[solver->count++] = (AbDemand){.slopes = *slopes,
                                                      .change = change + dot(slopes, &so_far),
                                                      .give = give,
                                                      .stiffness = 1 / (give + dot(slopes, &turns)),
                                                      .least_force = or_more ? 0 : -most,
                                                      .most_force = most};
    }
}

void ab_arm_solver_limit_elbow(AbArmSolver *solver, AbSide side, const AbArmPose *pose) {
    AbVec3 forearm = ab_quat_unrotate(pose->upper, ab_vec3_sub(pose->wrist, pose->elbow));
    float turn = solver->turns.of[side].arm[ELBOW];
    float own = atan2f(forearm.y, forearm.z);
    float sign = own + turn < MOST_BENT / 2 ? 1 : -1;
    float room = MAX(sign > 0 ? own - STRAIGHTEST : MOST_BENT - own, 0) + sign * turn;
    AbFreedoms slopes = {0};
    slopes.of[side].arm[ELBOW] = sign * LEVER;
    ab_arm_solver_demand(solver, &slopes, -room * LEVER, 1, TRUE);
}

/* It also turns what is not a number into 0. */
static AbFour at_most(AbFour four, float most) {
    float size = length(four);
    return size <= most ? four : (isfinite(size) ? four * (most / size) : (AbFour){0});
}

/* Projected Gauss-Seidel: each demand in turn adjusts its force. */
float ab_arm_solver_solve(AbArmSolver *solver) {
    AbFreedoms step = {0};
    float adjusted = INFINITY;
    for (int sweep = 0; sweep < SWEEPS && adjusted > SETTLED; sweep++) {
        adjusted = 0;
        for (AbDemand *each = solver->demands; each < solver->demands + solver->count; each++) {
            float lack = each->change - dot(&each->slopes, &step) - each->give * each->force;
            float more = MAX(lack * each->stiffness, each->least_force - each->force);
            more = MIN(more, each->most_force - each->force);
            if (more != 0) {
                AbFreedoms turns = yield(&each->slopes);
                step = along(&step, &turns, more);
                each->force += more;
                adjusted += fabsf(more);
            }
        }
    }
    AbFreedoms turns = along(&solver->sprung, &step, 1);
    for (AbSide side = 0; side < AB_ARMS; side++) {
        turns.of[side].arm = at_most(turns.of[side].arm, MOST_TURN);
        turns.of[side].wrist = at_most(turns.of[side].wrist, MOST_TURN);
    }
    step = along(&turns, &solver->turns, -1);
    solver->turns = turns;
    solver->count = 0;
    float size = sqrtf(dot(&step, &step));
    solver->unrest = MAX(solver->unrest, LEVER * size);
    return size;
}

static void move_on(AbFour *turn, AbFour *rate, AbFour goal, float acceleration, float seconds) {
    *rate += at_most((goal - *turn) / seconds - *rate, acceleration * seconds);
    *turn += *rate * seconds;
    if (length(*turn) + length(*rate) * seconds < AT_REST) {
        *turn = *rate = (AbFour){0};
    }
}

void ab_arm_solver_end(const AbArmSolver *solver, const float *calm, AbCorrection *correction) {
    for (AbSide side = 0; side < AB_ARMS; side++) {
        float acceleration = CALM_ACCELERATION / MAX(calm[side], 1e-6F);
        move_on(&correction->turns.of[side].arm, &correction->rates.of[side].arm,
                solver->turns.of[side].arm, acceleration, solver->seconds);
        move_on(&correction->turns.of[side].wrist, &correction->rates.of[side].wrist,
                solver->turns.of[side].wrist, acceleration, solver->seconds);
    }
}
