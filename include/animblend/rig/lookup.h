/* Finds a rig's blendshapes and bones by name, however its exporter spelled them. Case, separators
 * and a prefix do not matter, nor how and where the side is written: "eyeBlinkLeft" finds
 * "eyeBlink_L", "Eye_Left_Blink" and "blendShape1.EyeBlinkLeft", but only the closest of them.
 *
 * A query may list alternatives, as in "viseme_aa|v_aa"; the first that is found is taken.
 * Failing those, the synonyms in config/tables/shape-names.xml are tried. */
#pragma once

#include "animblend/rig/rig.h"

typedef struct AbLookup AbLookup;

/* Borrows the rig. */
AbLookup *ab_lookup_new(const AbRig *rig);
void ab_lookup_free(AbLookup *lookup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbLookup, ab_lookup_free)

/* The VRM expression of that name, or else the blendshapes of that name as one; NULL if there is
 * neither. Queries that find the same thing give the same pointer, which the lookup owns. */
const AbExpression *ab_lookup_shape(const AbLookup *lookup, const char *query);

/* Likewise for one name that another rig has, which may carry that rig's namespace. */
const AbExpression *ab_lookup_counterpart(const AbLookup *lookup, const char *name);

/* The name with each word for a side turned into the other, spelled alike: "Brow_L" to "Brow_R". */
char *ab_name_mirror(const char *name);

/* The joint of that humanoid role or that name, or -1. */
int ab_lookup_joint(const AbLookup *lookup, const char *query);

/* What an expression shows when it is asked for `weight`. */
static inline float ab_expression_weight(const AbExpression *expression, float weight) {
    return expression->binary ? (float)(weight > 0.5F) : ab_clamp(weight, 0, 1);
}
