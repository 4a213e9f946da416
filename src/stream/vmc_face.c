#include "stream/vmc_face.h"

#include <string.h>

#include "animblend/base/names.h"

typedef struct {
    char *name;
    gboolean is_expression;
    int binding_count;
    const AbShapeBinding *bindings; /* NULL if it is just the one below */
    AbShapeBinding shape;
} Weight;

struct AbVmcFace {
    const AbRig *rig;
    GArray *weights;
    float *values;
    float *unexplained; /* scratch: what no expression has accounted for, per shape */
};

/* `arkit` stands in for the expression on an avatar that has none of its own. */
static const struct {
    const char *vrm1, *vrm0, *arkit;
} PRESETS[] = {
    {"aa", "A", "jawopen"},
    {"ih", "I", NULL},
    {"ou", "U", "mouthpucker"},
    {"ee", "E", "mouthstretchleft"},
    {"oh", "O", "mouthfunnel"},
    {"blink", "Blink", NULL},
    {"blinkLeft", "Blink_L", "eyeblinkleft"},
    {"blinkRight", "Blink_R", "eyeblinkright"},
    {"happy", "Joy", NULL},
    {"angry", "Angry", "browdownleft"},
    {"sad", "Sorrow", "mouthfrownleft"},
    {"relaxed", "Fun", "mouthsmileleft"},
    {"surprised", "Surprised", NULL},
    {"neutral", "Neutral", NULL},
    {"lookUp", "LookUp", NULL},
    {"lookDown", "LookDown", NULL},
    {"lookLeft", "LookLeft", NULL},
    {"lookRight", "LookRight", NULL},
};

static char *vrm0_name(const char *vrm1) {
    for (gsize i = 0; i < G_N_ELEMENTS(PRESETS); i++) {
        if (g_str_equal(vrm1, PRESETS[i].vrm1)) {
            return g_strdup(PRESETS[i].vrm0);
        }
    }
    return g_strdup(vrm1);
}

/* "eyeBlink_L" gives "EyeBlinkLeft". */
static char *capitalise(const char *name) {
    GString *result = g_string_new(name);
    gboolean left = g_str_has_suffix(name, "_L");
    if (g_ascii_islower(name[0]) && (left || g_str_has_suffix(name, "_R"))) {
        g_string_truncate(result, result->len - strlen("_L"));
        g_string_append(result, left ? "Left" : "Right");
    }
    result->str[0] = g_ascii_toupper(result->str[0]);
    return g_string_free(result, FALSE);
}

static void add_shapes(AbVmcFace *face, gboolean capitalised) {
    for (int shape = 0; shape < face->rig->shape_count; shape++) {
        const char *name = face->rig->shapes[shape].name;
        Weight weight = {
            capitalised ? capitalise(name) : g_strdup(name), FALSE, 1, NULL, {shape, 1}};
        g_array_append_val(face->weights, weight);
    }
}

static void add_own_expressions(AbVmcFace *face, gboolean vrm0) {
    for (int i = 0; i < face->rig->expression_count; i++) {
        const AbExpression *expression = &face->rig->expressions[i];
        if (expression->binding_count > 0) {
            Weight weight = {.name = (vrm0 ? vrm0_name : g_strdup)(expression->name),
                             .is_expression = TRUE,
                             .binding_count = expression->binding_count,
                             .bindings = expression->bindings};
            g_array_append_val(face->weights, weight);
        }
    }
}

static void add_arkit_expressions(AbVmcFace *face, gboolean vrm0) {
    for (int shape = 0; shape < face->rig->shape_count; shape++) {
        g_autofree char *spelt_out = capitalise(face->rig->shapes[shape].name);
        g_autofree char *folded = ab_name_fold(spelt_out);
        for (gsize i = 0; i < G_N_ELEMENTS(PRESETS); i++) {
            if (g_strcmp0(folded, PRESETS[i].arkit) == 0) {
                char *name = g_strdup(vrm0 ? PRESETS[i].vrm0 : PRESETS[i].vrm1);
                Weight weight = {name, TRUE, 1, NULL, {shape, 1}};
                g_array_append_val(face->weights, weight);
            }
        }
    }
}

static void clear_weight(gpointer data) {
    g_free(((Weight *)data)->name);
}

AbVmcFace *ab_vmc_face_new(const AbRig *rig, const xmlNode *element) {
    AbVmcFace *face = g_new(AbVmcFace, 1);
    face->rig = rig;
    face->weights = g_array_new(FALSE, FALSE, sizeof(Weight));
    g_array_set_clear_func(face->weights, clear_weight);

    gboolean has_own = rig->expression_count > 0;
    const char *shapes = ab_xml_text(element, "shapes", "capitalised");
    const char *expressions = ab_xml_text(element, "expressions", has_own ? "vrm0" : "off");
    if (!g_str_equal(shapes, "off")) {
        add_shapes(face, g_str_equal(shapes, "capitalised"));
    }
    if (!g_str_equal(expressions, "off")) {
        (has_own ? add_own_expressions : add_arkit_expressions)(face,
                                                                g_str_equal(expressions, "vrm0"));
    }
    face->values = g_new(float, face->weights->len);
    face->unexplained = g_new(float, rig->shape_count);
    return face;
}

void ab_vmc_face_free(AbVmcFace *face) {
    g_array_unref(face->weights);
    g_free(face->values);
    g_free(face->unexplained);
    g_free(face);
}

int ab_vmc_face_count(const AbVmcFace *face) {
    return (int)face->weights->len;
}

const char *ab_vmc_face_name(const AbVmcFace *face, int index) {
    return g_array_index(face->weights, Weight, index).name;
}

/* The most of an expression that the shapes contain. It is taken out of them, so that expressions
 * which share a shape do not each send it. */
static float extract(const Weight *weight, float *shapes) {
    const AbShapeBinding *bindings = weight->bindings ? weight->bindings : &weight->shape;
    float value = INFINITY;
    for (int i = 0; i < weight->binding_count; i++) {
        if (bindings[i].weight > 0) {
            value = fminf(value, shapes[bindings[i].shape] / bindings[i].weight);
        }
    }
    value = isfinite(value) ? ab_clamp(value, 0, 1) : 0;
    for (int i = 0; i < weight->binding_count; i++) {
        shapes[bindings[i].shape] -= value * bindings[i].weight;
    }
    return value;
}

const float *ab_vmc_face_solve(AbVmcFace *face, const float *shapes) {
    for (int shape = 0; shape < face->rig->shape_count; shape++) {
        face->unexplained[shape] = shapes[shape];
    }
    for (guint i = 0; i < face->weights->len; i++) {
        const Weight *weight = &g_array_index(face->weights, Weight, i);
        face->values[i] = weight->is_expression ? extract(weight, face->unexplained)
                                                : ab_clamp(shapes[weight->shape.shape], 0, 1);
    }
    return face->values;
}
