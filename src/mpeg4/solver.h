/* Finds the mix of known faces that best explains a set of FAPs: the weights w >= 0 that minimise
 * |M w - f|^2 / 2 + sparsity * sum(w).
 *
 * A slight ridge makes the answer unique, so it does not depend on the weights that the search
 * starts from; starting from the last frame's usually finds it in one step. */
#pragma once

#include "animblend/mpeg4/frame.h"

#define AB_MAX_SOLVER_COLUMNS 96

typedef struct {
    float faps[AB_FAP_COUNT];
} AbSolverColumn;

typedef struct AbSolver AbSolver;

/* `row_weights` scales each FAP, in the columns and in the data. */
AbSolver *ab_solver_new(const AbSolverColumn *columns, int count, const float *row_weights,
                        double sparsity);
void ab_solver_free(AbSolver *solver);

/* `weights` holds a start, which may be all 0, and receives the answer. */
void ab_solver_solve(const AbSolver *solver, const gint32 *faps, float *weights);
