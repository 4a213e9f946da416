/* Lawson and Hanson's active-set method, on the normal equations H = M'M. */
#include "mpeg4/solver.h"

#define RIDGE 1e-4     /* as a share of H's diagonal */
#define TOLERANCE 1e-6 /* a column joins if it would gain more weight than this */

enum {
    MOST_STEPS = 4 * AB_MAX_SOLVER_COLUMNS
};

typedef struct {
    int column;
    double value;
} Entry;

/* Entries by row. */
typedef struct {
    int starts[AB_MAX_SOLVER_COLUMNS + 1];
    GArray *entries;
} Sparse;

struct AbSolver {
    int count;
    double sparsity;
    double *dense; /* H */
    double *inverse_diagonal;
    Sparse products;  /* H again */
    Sparse responses; /* M, a row per FAP */
};

G_STATIC_ASSERT(AB_FAP_COUNT <= AB_MAX_SOLVER_COLUMNS);

typedef struct {
    const AbSolver *solver;
    double target[AB_MAX_SOLVER_COLUMNS]; /* M'f - sparsity */

    /* The columns in use; all below is in their order. */
    int count;
    int columns[AB_MAX_SOLVER_COLUMNS];
    double weights[AB_MAX_SOLVER_COLUMNS];

    /* Their part of H as L D L', and inverse(L) * target. The first `factored` rows are valid. */
    int factored;
    double lower[AB_MAX_SOLVER_COLUMNS][AB_MAX_SOLVER_COLUMNS];
    double inverse_pivots[AB_MAX_SOLVER_COLUMNS];
    double forward[AB_MAX_SOLVER_COLUMNS];
} Search;

static void sparse_add(Sparse *sparse, int row, int column, double value) {
    Entry entry = {column, value};
    g_array_append_vals(sparse->entries, &entry, value != 0);
    sparse->starts[row + 1] = (int)sparse->entries->len;
}

/* sums += factor * row */
static void sparse_accumulate(const Sparse *sparse, int row, double factor, double *sums) {
    for (int i = sparse->starts[row]; i < sparse->starts[row + 1]; i++) {
        const Entry *entry = &g_array_index(sparse->entries, Entry, i);
        sums[entry->column] += factor * entry->value;
    }
}

static double product(const AbSolverColumn *a, const AbSolverColumn *b, const float *row_weights) {
    double sum = 0;
    for (int fap = 0; fap < AB_FAP_COUNT; fap++) {
        sum += (double)a->faps[fap] * b->faps[fap] * row_weights[fap] * row_weights[fap];
    }
    return sum;
}

AbSolver *ab_solver_new(const AbSolverColumn *columns, int count, const float *row_weights,
                        double sparsity) {
    g_assert(count <= AB_MAX_SOLVER_COLUMNS);
    AbSolver *solver = g_new0(AbSolver, 1);
    solver->count = count;
    solver->sparsity = sparsity;
    solver->dense = g_new(double, (gsize)count *count);
    solver->inverse_diagonal = g_new(double, count);
    solver->products.entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    solver->responses.entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < count; j++) {
            double value = product(&columns[i], &columns[j], row_weights);
            solver->dense[i * count + j] = i == j ? MAX(value * (1 + RIDGE), RIDGE) : value;
            sparse_add(&solver->products, i, j, solver->dense[i * count + j]);
        }
        solver->inverse_diagonal[i] = 1 / solver->dense[i * count + i];
    }
    for (int fap = 0; fap < AB_FAP_COUNT; fap++) {
        double weight = (double)row_weights[fap] * row_weights[fap];
        for (int i = 0; i < count; i++) {
            sparse_add(&solver->responses, fap, i, columns[i].faps[fap] * weight);
        }
    }
    return solver;
}

void ab_solver_free(AbSolver *solver) {
    if (solver) {
        g_free(solver->dense);
        g_free(solver->inverse_diagonal);
        g_array_unref(solver->products.entries);
        g_array_unref(solver->responses.entries);
        g_free(solver);
    }
}

static void factor_row(Search *search, int row) {
    const double *products = search->solver->dense + search->columns[row] * search->solver->count;
    double scaled[AB_MAX_SOLVER_COLUMNS]; /* the row of L D */
    double pivot = products[search->columns[row]];
    double forward = search->target[search->columns[row]];
    for (int j = 0; j < row; j++) {
        double sum = products[search->columns[j]];
        for (int k = 0; k < j; k++) {
            sum -= scaled[k] * search->lower[j][k];
        }
        scaled[j] = sum;
        search->lower[row][j] = sum * search->inverse_pivots[j];
        pivot -= sum * search->lower[row][j];
        forward -= search->lower[row][j] * search->forward[j];
    }
    search->inverse_pivots[row] = 1 / pivot;
    search->forward[row] = forward;
}

/* The best weights of the columns in use, whatever their signs. */
static void solve_freely(Search *search, double *best) {
    for (; search->factored < search->count; search->factored++) {
        factor_row(search, search->factored);
    }
    for (int i = 0; i < search->count; i++) {
        best[i] = search->forward[i] * search->inverse_pivots[i];
    }
    for (int i = search->count - 1; i > 0; i--) {
        for (int j = 0; j < i; j++) {
            best[j] -= search->lower[i][j] * best[i];
        }
    }
}

/* Moves towards `best` until a weight reaches 0, and drops its column. Gives TRUE if none did. */
static gboolean advance(Search *search, const double *best) {
    double step = 1;
    int blocker = -1;
    for (int i = 0; i < search->count; i++) {
        double weight = search->weights[i];
        if (best[i] < 0 && weight / (weight - best[i]) <= step) {
            step = weight / (weight - best[i]);
            blocker = i;
        }
    }
    int kept = 0;
    for (int i = 0; i < search->count; i++) {
        double weight = search->weights[i] + step * (best[i] - search->weights[i]);
        if (i == blocker) {
            search->factored = i;
        } else {
            search->columns[kept] = search->columns[i];
            search->weights[kept++] = MAX(weight, 0);
        }
    }
    search->count = kept;
    return blocker < 0;
}

/* Takes in the column that would help most. Gives FALSE if none would. */
static gboolean recruit(Search *search) {
    const AbSolver *solver = search->solver;
    double slopes[AB_MAX_SOLVER_COLUMNS];
    for (int i = 0; i < solver->count; i++) {
        slopes[i] = search->target[i];
    }
    for (int i = 0; i < search->count; i++) {
        sparse_accumulate(&solver->products, search->columns[i], -search->weights[i], slopes);
    }
    for (int i = 0; i < search->count; i++) {
        slopes[search->columns[i]] = 0;
    }
    int best = -1;
    double best_gain = 0;
    for (int i = 0; i < solver->count; i++) {
        double weight = slopes[i] * solver->inverse_diagonal[i];
        if (weight > TOLERANCE * RIDGE && weight * slopes[i] > best_gain) {
            best_gain = weight * slopes[i];
            best = i;
        }
    }
    if (best >= 0) {
        search->columns[search->count] = best;
        search->weights[search->count++] = 0;
    }
    return best >= 0;
}

void ab_solver_solve(const AbSolver *solver, const gint32 *faps, float *weights) {
    Search search; /* too large to clear each frame */
    search.solver = solver;
    search.count = search.factored = 0;
    for (int i = 0; i < solver->count; i++) {
        search.target[i] = -solver->sparsity;
        if (weights[i] > 0) {
            search.columns[search.count] = i;
            search.weights[search.count++] = weights[i];
        }
        weights[i] = 0;
    }
    for (int fap = 1; fap < AB_FAP_COUNT; fap++) {
        if (faps[fap]) {
            sparse_accumulate(&solver->responses, fap, faps[fap], search.target);
        }
    }
    for (int step = 0; step < MOST_STEPS; step++) {
        double best[AB_MAX_SOLVER_COLUMNS];
        solve_freely(&search, best);
        if (advance(&search, best) && !recruit(&search)) {
            break;
        }
    }
    for (int i = 0; i < search.count; i++) {
        weights[search.columns[i]] = (float)search.weights[i];
    }
}
