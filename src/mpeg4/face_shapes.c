#include "mpeg4/face_shapes.h"

typedef struct {
    int signal;
    int yields; /* a signal that fades this term out, or -1 */
    float gain;
} Term;

/* The sum of its terms drives one shape or expression. */
typedef struct {
    const AbExpression *expression;
    GArray *terms;
} Output;

typedef struct {
    guint first, end; /* outputs */
    float limit;      /* of their sum; 0 for none */
} Group;

typedef struct {
    int shape;
    float rest;
} Driven;

struct AbFaceShapes {
    AbSignals *signals;
    GArray *outputs, *groups, *driven;
};

static void output_clear(gpointer output) {
    g_array_unref(((Output *)output)->terms);
}

AbFaceShapes *ab_face_shapes_new(const AbTables *tables, GError **error) {
    AbSignals *signals = ab_signals_new(tables, error);
    if (!signals) {
        return NULL;
    }
    AbFaceShapes *shapes = g_new(AbFaceShapes, 1);
    *shapes = (AbFaceShapes){signals, g_array_new(FALSE, FALSE, sizeof(Output)),
                             g_array_new(FALSE, FALSE, sizeof(Group)),
                             g_array_new(FALSE, FALSE, sizeof(Driven))};
    g_array_set_clear_func(shapes->outputs, output_clear);
    return shapes;
}

void ab_face_shapes_free(AbFaceShapes *shapes) {
    if (shapes) {
        ab_signals_free(shapes->signals);
        g_array_unref(shapes->outputs);
        g_array_unref(shapes->groups);
        g_array_unref(shapes->driven);
        g_free(shapes);
    }
}

static gboolean read_term(const AbFaceShapes *shapes, const xmlNode *row, Term *term,
                          GError **error) {
    term->gain = (float)ab_xml_number(row, "gain", 1);
    return ab_signals_find(shapes->signals, row, "from", &term->signal, error) &&
           ab_signals_find(shapes->signals, row, "yields", &term->yields, error);
}

gboolean ab_face_shapes_check(const AbFaceShapes *shapes, const xmlNode *group, GError **error) {
    AB_XML_FOR_EACH (row, group) {
        Term term;
        if (ab_xml_is(row, "shape") && !read_term(shapes, row, &term, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

/* The output for `expression` from `first` on, added if there is none. */
static Output *output_for(AbFaceShapes *shapes, guint first, const AbExpression *expression) {
    guint i = first;
    while (i < shapes->outputs->len &&
           g_array_index(shapes->outputs, Output, i).expression != expression) {
        i++;
    }
    if (i == shapes->outputs->len) {
        Output output = {expression, g_array_new(FALSE, FALSE, sizeof(Term))};
        g_array_append_val(shapes->outputs, output);
    }
    return &g_array_index(shapes->outputs, Output, i);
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
        Term term;
        if (expression && read_term(shapes, row, &term, NULL) && term.signal >= 0) {
            g_array_append_val(output_for(shapes, added.first, expression)->terms, term);
            mark_driven(shapes, tables->rig, expression, channels);
        }
    }
    added.end = shapes->outputs->len;
    g_array_append_vals(shapes->groups, &added, added.end > added.first);
}

static float sum_of_terms(const Output *output, const float *signals) {
    float sum = 0;
    for (guint i = 0; i < output->terms->len; i++) {
        const Term *term = &g_array_index(output->terms, Term, i);
        sum +=
            term->gain * signals[term->signal] * (term->yields < 0 ? 1 : 1 - signals[term->yields]);
    }
    return MAX(sum, 0);
}

static void apply_group(const AbFaceShapes *shapes, const Group *group, const float *signals,
                        float *weights) {
    float total = 0;
    for (guint i = group->first; group->limit > 0 && i < group->end; i++) {
        total += sum_of_terms(&g_array_index(shapes->outputs, Output, i), signals);
    }
    float scale = total > group->limit ? group->limit / total : 1;
    for (guint i = group->first; i < group->end; i++) {
        const Output *output = &g_array_index(shapes->outputs, Output, i);
        const AbExpression *expression = output->expression;
        float weight = ab_expression_weight(expression, scale * sum_of_terms(output, signals));
        for (int b = 0; weight > 0 && b < expression->binding_count; b++) {
            const AbShapeBinding *binding = &expression->bindings[b];
            weights[binding->shape] = MIN(weights[binding->shape] + weight * binding->weight, 1);
        }
    }
}

void ab_face_shapes_apply(const AbFaceShapes *shapes, AbFaceSolver *solver, const AbHeldFace *held,
                          AbLocalPose *pose) {
    if (shapes->driven->len == 0) {
        return;
    }
    float signals[AB_MAX_SIGNALS];
    ab_signals_read(shapes->signals, solver, held, signals);
    for (guint i = 0; i < shapes->driven->len; i++) {
        Driven driven = g_array_index(shapes->driven, Driven, i);
        pose->shapes[driven.shape] = driven.rest;
    }
    for (guint i = 0; i < shapes->groups->len; i++) {
        apply_group(shapes, &g_array_index(shapes->groups, Group, i), signals, pose->shapes);
    }
}
