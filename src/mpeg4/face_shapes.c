#include "mpeg4/face_shapes.h"

typedef struct {
    guint first, end; /* outputs */
    float limit;      /* of their sum; 0 for none */
} Group;

typedef struct {
    int shape;
    float rest;
} Driven;

static void output_clear(gpointer output) {
    g_array_unref(((AbShapeSum *)output)->terms);
}

AbFaceShapes *ab_face_shapes_new(const AbSignals *signals) {
    AbFaceShapes *shapes = g_new(AbFaceShapes, 1);
    *shapes = (AbFaceShapes){signals, g_array_new(FALSE, FALSE, sizeof(AbShapeSum)),
                             g_array_new(FALSE, FALSE, sizeof(Group)),
                             g_array_new(FALSE, FALSE, sizeof(Driven))};
    g_array_set_clear_func(shapes->outputs, output_clear);
    return shapes;
}

void ab_face_shapes_free(AbFaceShapes *shapes) {
    if (shapes) {
        g_array_unref(shapes->outputs);
        g_array_unref(shapes->groups);
        g_array_unref(shapes->driven);
        g_free(shapes);
    }
}

static gboolean read_term(const AbFaceShapes *shapes, const xmlNode *row, AbShapeTerm *term,
                          GError **error) {
    term->gain = (float)ab_xml_number(row, "gain", 1);
    return ab_signals_find(shapes->signals, row, "from", &term->signal, error) &&
           ab_signals_find(shapes->signals, row, "with", &term->with, error) &&
           ab_signals_find(shapes->signals, row, "yields", &term->yields, error);
}

gboolean ab_face_shapes_check(const AbFaceShapes *shapes, const xmlNode *group, GError **error) {
    AB_XML_FOR_EACH (row, group) {
        AbShapeTerm term;
        if (ab_xml_is(row, "shape") && !read_term(shapes, row, &term, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

/* The output for `expression` from `first` on, added if there is none. */
static AbShapeSum *output_for(AbFaceShapes *shapes, guint first, const AbExpression *expression) {
    guint i = first;
    while (i < shapes->outputs->len &&
           g_array_index(shapes->outputs, AbShapeSum, i).expression != expression) {
        i++;
    }
    if (i == shapes->outputs->len) {
        AbShapeSum output = {expression, g_array_new(FALSE, FALSE, sizeof(AbShapeTerm))};
        g_array_append_val(shapes->outputs, output);
    }
    return &g_array_index(shapes->outputs, AbShapeSum, i);
}

static void mark_driven(AbFaceShapes *shapes, const AbRig *rig, const AbExpression *expression,
                        AbChannels *channels) {
    for (int i = 0; i < expression->binding_count; i++) {
        int shape = expression->bindings[i].shape;
        Driven driven = {shape, rig->shapes[shape].rest};
        g_array_append_vals(shapes->driven, &driven, !channels->has[AB_CHANNEL_SHAPE][shape]);
        channels->has[AB_CHANNEL_SHAPE][shape] = 1;
    }
}

void ab_face_shapes_add(AbFaceShapes *shapes, const AbTables *tables, const xmlNode *group,
                        AbChannels *channels) {
    Group added = {shapes->outputs->len, 0, (float)ab_xml_number(group, "limit", 0)};
    AB_XML_FOR_EACH (row, group) {
        const AbExpression *expression =
            ab_xml_is(row, "shape") ? ab_tables_shape(tables, row, "name") : NULL;
        AbShapeTerm term;
        if (expression && read_term(shapes, row, &term, NULL) && term.signal >= 0 &&
            (term.with >= 0 || !ab_xml_text(row, "with", NULL))) {
            g_array_append_val(output_for(shapes, added.first, expression)->terms, term);
            mark_driven(shapes, tables->rig, expression, channels);
        }
    }
    added.end = shapes->outputs->len;
    g_array_append_vals(shapes->groups, &added, added.end > added.first);
}

static float sum_of_terms(const AbFaceShapes *shapes, const AbShapeSum *output,
                          const float *signals, gboolean only_spoken) {
    float sum = 0;
    for (guint i = 0; i < output->terms->len; i++) {
        const AbShapeTerm *term = &g_array_index(output->terms, AbShapeTerm, i);
        if (!only_spoken || ab_signals_is_spoken(shapes->signals, term->signal)) {
            sum += signals[term->signal] * ab_shape_term_gain(term, signals);
        }
    }
    return MAX(sum, 0);
}

static void apply_group(const AbFaceShapes *shapes, const Group *group, const float *signals,
                        gboolean only_spoken, float *weights) {
    float total = 0;
    for (guint i = group->first; group->limit > 0 && i < group->end; i++) {
        total += sum_of_terms(shapes, &g_array_index(shapes->outputs, AbShapeSum, i), signals,
                              only_spoken);
    }
    float scale = total > group->limit ? group->limit / total : 1;
    for (guint i = group->first; i < group->end; i++) {
        const AbShapeSum *output = &g_array_index(shapes->outputs, AbShapeSum, i);
        const AbExpression *expression = output->expression;
        float weight = ab_expression_weight(
            expression, scale * sum_of_terms(shapes, output, signals, only_spoken));
        for (int b = 0; weight > 0 && b < expression->binding_count; b++) {
            const AbShapeBinding *binding = &expression->bindings[b];
            weights[binding->shape] = MIN(weights[binding->shape] + weight * binding->weight, 1);
        }
    }
}

void ab_face_shapes_raise(const AbFaceShapes *shapes, const float *signals, gboolean only_spoken,
                          float *weights) {
    for (guint i = 0; i < shapes->groups->len; i++) {
        apply_group(shapes, &g_array_index(shapes->groups, Group, i), signals, only_spoken,
                    weights);
    }
}

void ab_face_shapes_apply(const AbFaceShapes *shapes, AbFaceSolver *solver, const AbHeldFace *held,
                          AbLocalPose *pose) {
    if (shapes->driven->len == 0) {
        return;
    }
    float signals[AB_SIGNAL_ROOM];
    ab_signals_read(shapes->signals, solver, held, signals);
    for (guint i = 0; i < shapes->driven->len; i++) {
        Driven driven = g_array_index(shapes->driven, Driven, i);
        pose->shapes[driven.shape] = driven.rest;
    }
    ab_face_shapes_raise(shapes, signals, FALSE, pose->shapes);
}
