#include "unity/curve.h"

#define PLAIN_WEIGHT (1.0F / 3)
#define SAMPLE_RATE 60
#define SAME_TIME 1e-4F /* seconds */
#define STEP_TIME (3 * SAME_TIME)
#define BISECTIONS 24

enum {
    WEIGHTED_IN = 1 << 0,
    WEIGHTED_OUT = 1 << 1,
};

static float read_field(const AbYaml *key, const char *name, const char *component,
                        float fallback) {
    return component ? ab_yaml_number(ab_yaml_get(key, name), component, fallback)
                     : ab_yaml_number(key, name, fallback);
}

static float read_weight(const AbYaml *key, const char *name, const char *component, int side) {
    return ab_yaml_integer(key, "weightedMode", 0) & side
               ? ab_clamp(read_field(key, name, component, PLAIN_WEIGHT), 0, 1)
               : PLAIN_WEIGHT;
}

/* A key begins with its time, so this sorts keys too. */
static int compare_times(gconstpointer a, gconstpointer b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

GArray *ab_unity_curve_read(const AbYaml *item, const char *component) {
    g_autoptr(GArray) curve = g_array_new(FALSE, FALSE, sizeof(AbUnityKey));
    AB_YAML_FOR_EACH (line, ab_yaml_get(item, "curve"), "m_Curve") {
        AbUnityKey key = {ab_yaml_number(line, "time", 0),
                          read_field(line, "value", component, 0),
                          read_field(line, "inSlope", component, 0),
                          read_field(line, "outSlope", component, 0),
                          read_weight(line, "inWeight", component, WEIGHTED_IN),
                          read_weight(line, "outWeight", component, WEIGHTED_OUT)};
        g_array_append_val(curve, key);
    }
    g_array_sort(curve, compare_times);
    return curve->len > 0 ? g_steal_pointer(&curve) : NULL;
}

static gboolean steps_after(const AbUnityKey *key) {
    return MAX(fabsf(key[0].out_slope), fabsf(key[1].in_slope)) >= AB_YAML_MAX_NUMBER;
}

static float bezier(float a, float b, float c, float d, float t) {
    float u = 1 - t;
    return u * u * (u * a + 3 * t * b) + t * t * (3 * u * c + t * d);
}

/* The Bezier parameter at which a segment has used that share of its time. */
static float find_parameter(const AbUnityKey *key, float share) {
    if (key[0].out_weight == PLAIN_WEIGHT && key[1].in_weight == PLAIN_WEIGHT) {
        return share;
    }
    float low = 0;
    float high = 1;
    for (int i = 0; i < BISECTIONS; i++) {
        float middle = (low + high) / 2;
        *(bezier(0, key[0].out_weight, 1 - key[1].in_weight, 1, middle) < share ? &low : &high) =
            middle;
    }
    return low;
}

float ab_unity_curve_value(const GArray *curve, float time, float fallback) {
    if (!curve) {
        return fallback;
    }
    const AbUnityKey *keys = (const AbUnityKey *)curve->data;
    guint low = 0;
    for (guint high = curve->len; low + 1 < high;) {
        guint middle = (low + high) / 2;
        *(keys[middle].time <= time + SAME_TIME ? &low : &high) = middle;
    }
    const AbUnityKey *key = &keys[low];
    if (time <= key->time || low + 1 == curve->len || steps_after(key)) {
        return key->value;
    }
    float span = key[1].time - key[0].time;
    return bezier(key[0].value, key[0].value + span * key[0].out_weight * key[0].out_slope,
                  key[1].value - span * key[1].in_weight * key[1].in_slope, key[1].value,
                  find_parameter(key, (time - key->time) / span));
}

static gboolean is_flat_after(const AbUnityKey *key) {
    return key[0].value == key[1].value && key[0].out_slope == 0 && key[1].in_slope == 0;
}

/* Adds the ends of each segment that changes, and returns whether there is one. */
static gboolean add_knots(GArray *knots, const GArray *curve) {
    guint before = knots->len;
    for (guint i = 0; curve && i + 1 < curve->len; i++) {
        const AbUnityKey *key = &g_array_index(curve, AbUnityKey, i);
        const float ends[] = {steps_after(key) ? key[1].time - STEP_TIME : key[0].time,
                              key[1].time};
        g_array_append_vals(knots, ends, is_flat_after(key) ? 0 : G_N_ELEMENTS(ends));
    }
    return knots->len > before;
}

GArray *ab_unity_curve_times(GArray *const *curves, int count, float start, float end) {
    g_autoptr(GArray) knots = g_array_new(FALSE, FALSE, sizeof(float));
    gboolean changes = FALSE;
    for (int i = 0; i < count; i++) {
        changes |= add_knots(knots, curves[i]);
    }
    g_array_append_val(knots, end);
    g_array_sort(knots, compare_times);
    GArray *times = g_array_new(FALSE, FALSE, sizeof(float));
    g_array_append_val(times, start);
    for (guint i = 0; changes && i < knots->len; i++) {
        float from = g_array_index(times, float, times->len - 1);
        float to = MIN(g_array_index(knots, float, i), end);
        int pieces = (int)ceilf((to - from - SAME_TIME) * SAMPLE_RATE);
        for (int piece = 1; piece <= pieces; piece++) {
            float time = piece == pieces ? to : from + (to - from) * piece / pieces;
            g_array_append_val(times, time);
        }
    }
    return times;
}

void ab_unity_curves_free(GArray **curves, int count) {
    for (int i = 0; i < count; i++) {
        g_clear_pointer(&curves[i], g_array_unref);
    }
}
