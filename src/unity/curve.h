/* The curves of a .anim file. */
#pragma once

#include "unity/tree.h"

typedef struct {
    float time, value;
    float in_slope, out_slope;   /* AB_YAML_MAX_NUMBER or its negative makes a step */
    float in_weight, out_weight; /* a third, unless the tangent is weighted */
} AbUnityKey;

/* The keys of an item of m_FloatCurves, or with `component` ("x") those of one of a vector's. They
 * are in order of time, and NULL stands for none. */
GArray *ab_unity_curve_read(const AbYaml *item, const char *component);

/* Outside its keys a curve holds the nearest; a NULL curve gives `fallback`. */
float ab_unity_curve_value(const GArray *curve, float time, float fallback);

/* Times from `start` to `end` between which straight lines follow all those curves, some of which
 * may be NULL. A step gets one time on either side. */
GArray *ab_unity_curve_times(GArray *const *curves, int count, float start, float end);

void ab_unity_curves_free(GArray **curves, int count);
