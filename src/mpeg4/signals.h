/* What blendshapes are driven from: named values of 0..1 that are read from a held face. GRETA
 * builds expressions from action units and speech from visemes, so each is solved back from its
 * own frames; ramps read one FAP directly. */
#pragma once

#include "mpeg4/solver.h"
#include "mpeg4/tables.h"

#define AB_MAX_SIGNALS 512

typedef struct AbSignals AbSignals;

/* The last answer for one kind of frame. Zeroed, it is that for a face at rest. */
typedef struct {
    gint32 faps[AB_FAP_COUNT];
    float weights[AB_MAX_SOLVER_COLUMNS];
} AbSolution;

struct AbFaceSolver {
    AbSolution expression, speech;
};

AbSignals *ab_signals_new(const AbTables *tables, GError **error);
void ab_signals_free(AbSignals *signals);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbSignals, ab_signals_free)

/* Reads the signal that an attribute names. It is -1 if the attribute is absent, or names an action
 * unit that the library lacks. */
gboolean ab_signals_find(const AbSignals *signals, const xmlNode *row, const char *attribute,
                         int *signal, GError **error);

/* Fills `values`, which has room for AB_MAX_SIGNALS. */
void ab_signals_read(const AbSignals *signals, AbFaceSolver *solver, const AbHeldFace *held,
                     float *values);
