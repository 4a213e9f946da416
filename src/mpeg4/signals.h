/* What blendshapes are driven from: named values of 0..1 that are read from a held face. GRETA
 * builds expressions from action units and speech from visemes, so each is solved back from its
 * own frames; ramps read one FAP directly. */
#pragma once

#include "mpeg4/solver.h"
#include "mpeg4/tables.h"

#define AB_MAX_SIGNALS 512 /* of the tables */
#define AB_SIGNAL_ROOM (AB_MAX_SIGNALS + AB_VISEME_COUNT)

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

/* Fills `values`, which has room for AB_SIGNAL_ROOM. */
void ab_signals_read(const AbSignals *signals, AbFaceSolver *solver, const AbHeldFace *held,
                     float *values);

/* --- For speech that comes as visemes --- */

/* -1 if there is none of that name. */
int ab_signals_named(const AbSignals *signals, const char *name);

/* The signal of a viseme, or -1; and its FAPs, which are 0 for a consonant that GRETA lacks. */
int ab_signals_of_viseme(const AbSignals *signals, AbViseme viseme);
const AbSolverColumn *ab_signals_viseme_faps(const AbSignals *signals, AbViseme viseme);

/* Whether speech drives that FAP or signal, as opposed to expressions alone. */
gboolean ab_signals_speech_sets(const AbSignals *signals, int fap);
gboolean ab_signals_is_spoken(const AbSignals *signals, int signal);

/* If a signal is an action unit's, sets that unit's weights in `solver`. */
void ab_signals_set_unit(const AbSignals *signals, int signal, float value, AbFaceSolver *solver);

/* As ab_signals_read(), but takes the solver's weights as they are. Ramps read `faps`. */
void ab_signals_evaluate(const AbSignals *signals, const AbFaceSolver *solver, const AbFaps *faps,
                         float *values);
