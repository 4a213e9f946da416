/* Arithmetic on named face values, such as "max(MouthFrownLeft, 0.5 * MouthStretchLeft) - X". */
#pragma once

#include <glib.h>

#define AB_UNHEARD (-1.0F)

/* A value, and the share of its old self that it keeps per tick. One that no message has set is 0,
 * and keeps AB_UNHEARD. */
typedef struct {
    float value;
    float keep;
} AbReading;

typedef struct AbFormula AbFormula;

/* `names` lists the values, in the order of their readings. */
AbFormula *ab_formula_parse(const char *text, const GPtrArray *names, GError **error);
void ab_formula_free(AbFormula *formula);

/* The indices of the values that raise the result, or with `all` of every value named. */
const GArray *ab_formula_values(const AbFormula *formula, gboolean all);

/* The result is unheard unless one of those values has been heard. */
AbReading ab_formula_evaluate(const AbFormula *formula, const AbReading *readings, gboolean all);
