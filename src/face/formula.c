#include "face/formula.h"

#include <math.h>
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/names.h"

enum {
    DEEPEST = 16
};

typedef enum {
    PUSH_NUMBER,
    PUSH_VALUE,
    ADD,
    SUBTRACT,
    MULTIPLY,
    GREATER,
    LESSER
} Operation;

typedef struct {
    Operation operation;
    int value;
    float number;
} Step;

struct AbFormula {
    GArray *steps; /* in postfix order */
    GArray *raising, *named;
};

typedef struct {
    const char *cursor;
    const GPtrArray *names;
    AbFormula *formula;
    int depth;
    gboolean lowering; /* within something subtracted */
    GError **error;
} Parser;

static gboolean take(Parser *parser, const char *token) {
    while (g_ascii_isspace(*parser->cursor)) {
        parser->cursor++;
    }
    gboolean found = strncmp(parser->cursor, token, strlen(token)) == 0;
    parser->cursor += found ? strlen(token) : 0;
    return found;
}

static gboolean fail_expecting(const Parser *parser, const char *what) {
    return ab_fail(parser->error, AB_ERROR_INVALID, "expected %s in the formula, found \"%.20s\"",
                   what, parser->cursor);
}

static gboolean expect(Parser *parser, const char *token) {
    g_autofree char *quoted = g_strdup_printf("\"%s\"", token);
    return take(parser, token) || fail_expecting(parser, quoted);
}

static gboolean emit(Parser *parser, Step step) {
    g_array_append_val(parser->formula->steps, step);
    return TRUE;
}

static gboolean parse_name(Parser *parser) {
    const char *start = parser->cursor;
    while (g_ascii_isalnum(*parser->cursor) || *parser->cursor == '_') {
        parser->cursor++;
    }
    g_autofree char *name = g_strndup(start, parser->cursor - start);
    guint value = 0;
    if (!g_ptr_array_find_with_equal_func((GPtrArray *)parser->names, name, g_str_equal, &value)) {
        ab_error_set_unknown(parser->error, "face value", name,
                             (const char *const *)parser->names->pdata, (int)parser->names->len);
        return FALSE;
    }
    g_array_append_val(parser->formula->named, value);
    g_array_append_vals(parser->formula->raising, &value, !parser->lowering);
    return emit(parser, (Step){.operation = PUSH_VALUE, .value = (int)value});
}

static gboolean parse_sum(Parser *parser);

static gboolean parse_factor(Parser *parser) {
    gboolean greater = take(parser, "max(");
    if (greater || take(parser, "min(")) {
        return parse_sum(parser) && expect(parser, ",") && parse_sum(parser) &&
               expect(parser, ")") && emit(parser, (Step){.operation = greater ? GREATER : LESSER});
    }
    if (take(parser, "(")) {
        return parse_sum(parser) && expect(parser, ")");
    }
    if (g_ascii_isdigit(*parser->cursor)) {
        float number = (float)g_ascii_strtod(parser->cursor, (char **)&parser->cursor);
        return emit(parser, (Step){.operation = PUSH_NUMBER, .number = number});
    }
    return g_ascii_isalpha(*parser->cursor) ? parse_name(parser)
                                            : fail_expecting(parser, "a name or a number");
}

static gboolean parse_product(Parser *parser) {
    gboolean fine = parse_factor(parser);
    while (fine && take(parser, "*")) {
        fine = parse_factor(parser) && emit(parser, (Step){.operation = MULTIPLY});
    }
    return fine;
}

static gboolean parse_sum(Parser *parser) {
    if (++parser->depth > DEEPEST) {
        return ab_fail(parser->error, AB_ERROR_LIMIT, "the formula is nested more than %d deep",
                       DEEPEST);
    }
    gboolean fine = parse_product(parser);
    for (gboolean minus = FALSE; fine && ((minus = take(parser, "-")) || take(parser, "+"));) {
        parser->lowering ^= minus;
        fine = parse_product(parser) && emit(parser, (Step){.operation = minus ? SUBTRACT : ADD});
        parser->lowering ^= minus;
    }
    parser->depth--;
    return fine;
}

AbFormula *ab_formula_parse(const char *text, const GPtrArray *names, GError **error) {
    AbFormula *formula = g_new(AbFormula, 1);
    *formula =
        (AbFormula){g_array_new(FALSE, FALSE, sizeof(Step)), g_array_new(FALSE, FALSE, sizeof(int)),
                    g_array_new(FALSE, FALSE, sizeof(int))};
    Parser parser = {.cursor = text, .names = names, .formula = formula, .error = error};
    if (!parse_sum(&parser) || (*parser.cursor && !fail_expecting(&parser, "+, - or *"))) {
        ab_formula_free(formula);
        return NULL;
    }
    /* "1 - X" has nothing but X to wait for. */
    g_array_append_vals(formula->raising, formula->named->data,
                        formula->raising->len ? 0 : formula->named->len);
    return formula;
}

void ab_formula_free(AbFormula *formula) {
    if (formula) {
        g_array_unref(formula->steps);
        g_array_unref(formula->raising);
        g_array_unref(formula->named);
        g_free(formula);
    }
}

const GArray *ab_formula_values(const AbFormula *formula, gboolean all) {
    return all ? formula->named : formula->raising;
}

static float combine(Operation operation, float a, float b) {
    switch (operation) {
    case ADD:
        return a + b;
    case SUBTRACT:
        return a - b;
    case MULTIPLY:
        return a * b;
    case GREATER:
        return MAX(a, b);
    default:
        return MIN(a, b);
    }
}

/* Each level of nesting leaves at most three operands waiting. */
static float compute(const AbFormula *formula, const AbReading *readings) {
    float waiting[3 * DEEPEST + 1];
    int count = 0;
    float top = 0;
    for (guint i = 0; i < formula->steps->len; i++) {
        const Step *step = &g_array_index(formula->steps, Step, i);
        if (step->operation == PUSH_NUMBER || step->operation == PUSH_VALUE) {
            waiting[count++] = top;
            top = step->operation == PUSH_NUMBER ? step->number : readings[step->value].value;
        } else if (count > 0) {
            top = combine(step->operation, waiting[--count], top);
        }
    }
    return isnan(top) ? 0 : top; /* huge numbers can make a NaN */
}

AbReading ab_formula_evaluate(const AbFormula *formula, const AbReading *readings, gboolean all) {
    const GArray *values = ab_formula_values(formula, all);
    float keep = AB_UNHEARD;
    for (guint i = 0; i < values->len; i++) {
        keep = MAX(keep, readings[g_array_index(values, int, i)].keep);
    }
    return (AbReading){keep < 0 ? 0 : compute(formula, readings), keep};
}
