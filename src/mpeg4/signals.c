#include "mpeg4/signals.h"

#include <string.h>

#include "animblend/base/names.h"

/* Prefers few action units to many that cancel. */
#define EXPRESSION_SPARSITY 1000

/* Smaller values in a viseme are the noise of its measurement. */
#define LEAST_SPOKEN_FAP 5

/* The tables have the small letters. The consonants from TH to RR are not in GRETA's speech. */
static const char *const VISEME_NAMES[AB_VISEME_COUNT] = {
    NULL, "m", "f", "TH", "DD", "kk", "CH", "SS", "nn", "RR", "a", "e", "i", "o", "u"};

typedef enum {
    SIGNAL_ACTION_UNIT, /* the mean of two columns, which may be the same */
    SIGNAL_VISEME,
    SIGNAL_CONSONANT,
    SIGNAL_RAMP,
} Kind;

typedef struct {
    Kind kind;
    int first, second; /* columns; or a ramp's FAP */
    float zero, slope; /* of a ramp */
} Signal;

struct AbSignals {
    GPtrArray *names;
    GArray *signals;
    AbSolver *expression, *speech;
    AbSolverColumn viseme_faps[AB_VISEME_COUNT];
};

int ab_signals_named(const AbSignals *signals, const char *name) {
    guint index = 0;
    return g_ptr_array_find_with_equal_func(signals->names, name, g_str_equal, &index) ? (int)index
                                                                                       : -1;
}

static void add_signal(AbSignals *signals, const char *name, const char *suffix, Signal signal) {
    g_ptr_array_add(signals->names, g_strconcat(name, suffix, NULL));
    g_array_append_val(signals->signals, signal);
}

/* Adds `share` of a list of "FAP=VALUE". */
static void add_faps(AbSolverColumn *column, const xmlNode *row, const char *attribute,
                     float share) {
    g_auto(GStrv) pairs = ab_row_words(row, attribute);
    for (char **pair = pairs; *pair; pair++) {
        char *equals = NULL;
        guint64 fap = g_ascii_strtoull(*pair, &equals, 10);
        column->faps[fap] += share * (float)g_ascii_strtod(equals + 1, NULL);
    }
}

static int add_column(GArray *columns, const xmlNode *row, const char *side, float shared) {
    AbSolverColumn column = {0};
    add_faps(&column, row, "faps", shared);
    if (side) {
        add_faps(&column, row, side, 1);
    }
    g_array_append_val(columns, column);
    return (int)columns->len - 1;
}

static void add_action_unit(AbSignals *signals, GArray *columns, const xmlNode *row) {
    const char *name = ab_xml_text(row, "name", "");
    gboolean sided = ab_xml_text(row, "left", NULL) || ab_xml_text(row, "right", NULL);
    int left = sided ? add_column(columns, row, "left", 0.5F) : add_column(columns, row, NULL, 1);
    int right = sided ? add_column(columns, row, "right", 0.5F) : left;
    add_signal(signals, name, "", (Signal){SIGNAL_ACTION_UNIT, left, right, 0, 0});
    add_signal(signals, name, "L", (Signal){SIGNAL_ACTION_UNIT, left, left, 0, 0});
    add_signal(signals, name, "R", (Signal){SIGNAL_ACTION_UNIT, right, right, 0, 0});
}

static void add_viseme(AbSignals *signals, GArray *columns, const xmlNode *row) {
    int column = add_column(columns, row, NULL, 1);
    const char *name = ab_xml_text(row, "name", "");
    add_signal(signals, name, "", (Signal){SIGNAL_VISEME, column, column, 0, 0});
    for (int viseme = 0; viseme < AB_VISEME_COUNT; viseme++) {
        if (g_strcmp0(VISEME_NAMES[viseme], name) == 0) {
            signals->viseme_faps[viseme] = g_array_index(columns, AbSolverColumn, column);
        }
    }
}

static void add_consonants(AbSignals *signals) {
    for (int viseme = AB_VISEME_TH; viseme <= AB_VISEME_RR; viseme++) {
        if (ab_signals_of_viseme(signals, viseme) < 0) {
            add_signal(signals, VISEME_NAMES[viseme], "", (Signal){.kind = SIGNAL_CONSONANT});
        }
    }
}

static AbSolver *read_solver(AbSignals *signals, const AbTables *tables, Kind kind,
                             GError **error) {
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(AbSolverColumn));
    const xmlNode *first = NULL;
    AB_TABLES_FOR_EACH(row, tables, kind == SIGNAL_VISEME ? "viseme" : "action-unit") {
        first = first ? first : row;
        if (ab_signals_named(signals, ab_xml_text(row, "name", "")) < 0) {
            (kind == SIGNAL_VISEME ? add_viseme : add_action_unit)(signals, columns, row);
        }
        if (columns->len > AB_MAX_SOLVER_COLUMNS) {
            ab_xml_set_error(error, first, "with the built-in ones, these pass the limit of %d",
                             AB_MAX_SOLVER_COLUMNS);
            return NULL;
        }
    }
    float row_weights[AB_FAP_COUNT];
    ab_tables_read_faps(tables, "weight", 1, row_weights);
    return ab_solver_new(&g_array_index(columns, AbSolverColumn, 0), (int)columns->len, row_weights,
                         kind == SIGNAL_VISEME ? 0 : EXPRESSION_SPARSITY);
}

static gboolean read_ramps(AbSignals *signals, const AbTables *tables, GError **error) {
    AB_TABLES_FOR_EACH(row, tables, "ramp") {
        const char *name = ab_xml_text(row, "name", "");
        int fap = (int)ab_xml_number(row, "fap", 0);
        float zero = (float)ab_xml_number(row, "from", 0);
        float span = (float)ab_xml_number(row, "to", 0) - zero;
        if (fabsf(span) < 1) {
            return ab_xml_fail(error, row, "a ramp's \"from\" and \"to\" must differ by 1 or more");
        }
        if (signals->signals->len == AB_MAX_SIGNALS) {
            return ab_xml_fail(error, row, "past the limit of %d signals", AB_MAX_SIGNALS);
        }
        if (ab_signals_named(signals, name) < 0) {
            add_signal(signals, name, "", (Signal){SIGNAL_RAMP, fap, fap, zero, 1 / span});
        }
    }
    return TRUE;
}

AbSignals *ab_signals_new(const AbTables *tables, GError **error) {
    g_autoptr(AbSignals) signals = g_new0(AbSignals, 1);
    signals->names = g_ptr_array_new_with_free_func(g_free);
    signals->signals = g_array_new(FALSE, FALSE, sizeof(Signal));
    signals->expression = read_solver(signals, tables, SIGNAL_ACTION_UNIT, error);
    if (signals->expression) {
        signals->speech = read_solver(signals, tables, SIGNAL_VISEME, error);
    }
    if (!signals->speech || !read_ramps(signals, tables, error)) {
        return NULL;
    }
    add_consonants(signals);
    return g_steal_pointer(&signals);
}

void ab_signals_free(AbSignals *signals) {
    if (signals) {
        g_ptr_array_unref(signals->names);
        g_array_unref(signals->signals);
        ab_solver_free(signals->expression);
        ab_solver_free(signals->speech);
        g_free(signals);
    }
}

gboolean ab_signals_find(const AbSignals *signals, const xmlNode *row, const char *attribute,
                         int *signal, GError **error) {
    const char *name = ab_xml_text(row, attribute, NULL);
    *signal = name ? ab_signals_named(signals, name) : -1;
    if (name && *signal < 0 && !g_regex_match_simple("^AU[1-9][0-9]?[LR]?$", name, 0, 0)) {
        ab_error_set_unknown(error, "signal", name, (const char *const *)signals->names->pdata,
                             (int)signals->names->len);
        ab_xml_locate_error(error, row);
        return FALSE;
    }
    return TRUE;
}

static void update(AbSolution *solution, const AbSolver *solver, const AbFaps *faps) {
    if (memcmp(solution->faps, faps->values, sizeof solution->faps) != 0) {
        memcpy(solution->faps, faps->values, sizeof solution->faps);
        ab_solver_solve(solver, faps->values, solution->weights);
    }
}

void ab_signals_evaluate(const AbSignals *signals, const AbFaceSolver *solver, const AbFaps *faps,
                         float *values) {
    for (guint i = 0; i < signals->signals->len; i++) {
        const Signal *signal = &g_array_index(signals->signals, Signal, i);
        if (signal->kind == SIGNAL_RAMP) {
            float value = (float)faps->values[signal->first];
            values[i] = ab_clamp((value - signal->zero) * signal->slope, 0, 1);
        } else if (signal->kind == SIGNAL_CONSONANT) {
            values[i] = 0;
        } else {
            /* GRETA can pass an intensity of 1 tenfold, so weights are capped only here. */
            const float *weights =
                signal->kind == SIGNAL_VISEME ? solver->speech.weights : solver->expression.weights;
            values[i] = (MIN(weights[signal->first], 1) + MIN(weights[signal->second], 1)) / 2;
        }
    }
}

void ab_signals_read(const AbSignals *signals, AbFaceSolver *solver, const AbHeldFace *held,
                     float *values) {
    update(&solver->expression, signals->expression, &held->expression);
    update(&solver->speech, signals->speech, &held->speech);
    ab_signals_evaluate(signals, solver, &held->merged, values);
}

int ab_signals_of_viseme(const AbSignals *signals, AbViseme viseme) {
    return VISEME_NAMES[viseme] ? ab_signals_named(signals, VISEME_NAMES[viseme]) : -1;
}

const AbSolverColumn *ab_signals_viseme_faps(const AbSignals *signals, AbViseme viseme) {
    return &signals->viseme_faps[viseme];
}

void ab_signals_set_unit(const AbSignals *signals, int signal, float value, AbFaceSolver *solver) {
    const Signal *found = &g_array_index(signals->signals, Signal, signal);
    if (found->kind == SIGNAL_ACTION_UNIT) {
        solver->expression.weights[found->first] = solver->expression.weights[found->second] =
            value;
    }
}

gboolean ab_signals_speech_sets(const AbSignals *signals, int fap) {
    gboolean sets = fap == 1;
    for (int viseme = 0; viseme < AB_VISEME_COUNT; viseme++) {
        sets |= fabsf(signals->viseme_faps[viseme].faps[fap]) >= LEAST_SPOKEN_FAP;
    }
    return sets;
}

gboolean ab_signals_is_spoken(const AbSignals *signals, int signal) {
    const Signal *found = &g_array_index(signals->signals, Signal, signal);
    return found->kind == SIGNAL_RAMP ? ab_signals_speech_sets(signals, found->first)
                                      : found->kind != SIGNAL_ACTION_UNIT;
}
