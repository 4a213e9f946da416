#include "control/hands/pull.h"

#define LEAST_WEIGHT 1e-3F

void ab_pulls_add(AbPulls *pulls, AbPull pull) {
    g_assert(pulls->count < AB_MOST_PULLS);
    if (pull.weight > LEAST_WEIGHT) {
        pulls->pulls[pulls->count++] = pull;
    }
}

static void demand_along(const AbPull *pull, const AbArmPose *poses, AbVec3 way,
                         AbArmSolver *solver) {
    AbVec3 point = ab_arm_point(&poses[pull->side], pull->point);
    AbVec3 goal = pull->goal;
    AbFreedoms slopes = {0};
    ab_slopes_set(&slopes, pull->side, &poses[pull->side], point, TRUE, way);
    if (pull->kind == AB_PULL_FROM_LEFT) {
        const AbArmPose *left = &poses[AB_SIDE_LEFT];
        ab_slopes_set(&slopes, AB_SIDE_LEFT, left, left->wrist, FALSE, ab_vec3_scale(way, -1));
        goal = ab_vec3_add(goal, left->wrist);
    }
    ab_arm_solver_demand(solver, &slopes, ab_vec3_dot(ab_vec3_sub(goal, point), way), pull->weight,
                         pull->kind == AB_PULL_BEHIND_PLANE);
}

void ab_pulls_demand(const AbPulls *pulls, const AbArmPose *poses, AbArmSolver *solver) {
    for (const AbPull *pull = pulls->pulls; pull < pulls->pulls + pulls->count; pull++) {
        if (pull->kind == AB_PULL_BEHIND_PLANE) {
            demand_along(pull, poses, ab_vec3_scale(pull->normal, -1), solver);
        } else {
            demand_along(pull, poses, AB_VEC3_X, solver);
            demand_along(pull, poses, AB_VEC3_Y, solver);
            demand_along(pull, poses, AB_VEC3_Z, solver);
        }
    }
}
