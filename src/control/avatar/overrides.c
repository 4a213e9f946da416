/* A VRM's smile may close the eyes or open the mouth, and then holds back blinks or speech. A pose
 * has only blendshapes, so an expression counts as shown as far as all of its own are. */
#include "control/avatar/rules.h"

#define BLOCKS_FROM 0.1F /* a block comes in over this much weight, so that it does not pop */

static const char *const MEMBERS[AB_EXPRESSION_GROUPS][6] = {
    [AB_EXPRESSIONS_BLINK] = {"blink", "blinkLeft", "blinkRight"},
    [AB_EXPRESSIONS_GAZE] = {"lookUp", "lookDown", "lookLeft", "lookRight"},
    [AB_EXPRESSIONS_MOUTH] = {"aa", "ih", "ou", "ee", "oh"},
};

static gboolean overrides(const AbExpression *expression, AbExpressionGroup group) {
    return expression->overrides[group] != AB_OVERRIDE_NONE && expression->binding_count > 0 &&
           !g_strv_contains(MEMBERS[group], expression->name);
}

static void list_shapes(const AbRig *rig, AbExpressionGroup group, GArray *shapes) {
    g_autofree gboolean *is_listed = g_new0(gboolean, rig->shape_count);
    for (const char *const *name = MEMBERS[group]; *name; name++) {
        const AbExpression *member = ab_rig_find_expression(rig, *name);
        for (int i = 0; member && i < member->binding_count; i++) {
            int shape = member->bindings[i].shape;
            g_array_append_vals(shapes, &shape, !is_listed[shape]);
            is_listed[shape] = TRUE;
        }
    }
}

gboolean ab_overridden_find(AbOverridden *overridden, const AbRig *rig) {
    gboolean any = FALSE;
    for (AbExpressionGroup group = 0; group < AB_EXPRESSION_GROUPS; group++) {
        GArray *shapes = overridden->shapes[group] = g_array_new(FALSE, FALSE, sizeof(int));
        for (int i = 0; shapes->len == 0 && i < rig->expression_count; i++) {
            if (overrides(&rig->expressions[i], group)) {
                list_shapes(rig, group, shapes);
            }
        }
        any |= shapes->len > 0;
    }
    return any;
}

void ab_overridden_clear(AbOverridden *overridden) {
    for (AbExpressionGroup group = 0; group < AB_EXPRESSION_GROUPS; group++) {
        g_array_unref(overridden->shapes[group]);
    }
}

static float shown_weight(const AbExpression *expression, const float *weights) {
    float shown = INFINITY;
    for (int i = 0; i < expression->binding_count; i++) {
        AbShapeBinding binding = expression->bindings[i];
        shown = binding.weight > 0 ? MIN(shown, weights[binding.shape] / binding.weight) : shown;
    }
    return isfinite(shown) ? ab_clamp(shown, 0, 1) : 0;
}

static float weight_in(const AbExpression *expression, int shape) {
    for (int i = 0; i < expression->binding_count; i++) {
        if (expression->bindings[i].shape == shape) {
            return expression->bindings[i].weight;
        }
    }
    return 0;
}

/* What the expression itself gives a shape stays. */
static void hold_back(const AbExpression *expression, AbExpressionGroup group, const GArray *shapes,
                      float *weights) {
    float shown = shown_weight(expression, weights);
    float hold =
        expression->overrides[group] == AB_OVERRIDE_BLOCK ? MIN(shown / BLOCKS_FROM, 1) : shown;
    for (guint i = 0; hold > 0 && i < shapes->len; i++) {
        int shape = g_array_index(shapes, int, i);
        float own = shown * weight_in(expression, shape);
        weights[shape] = own + (weights[shape] - own) * (1 - hold);
    }
}

void ab_overridden_apply(const AbOverridden *overridden, AbPosing *posing) {
    const AbRig *rig = posing->layout->rig;
    for (AbExpressionGroup group = 0; group < AB_EXPRESSION_GROUPS; group++) {
        for (int i = 0; overridden->shapes[group]->len > 0 && i < rig->expression_count; i++) {
            if (overrides(&rig->expressions[i], group)) {
                hold_back(&rig->expressions[i], group, overridden->shapes[group],
                          ab_posing_shapes(posing));
            }
        }
    }
}
