/* Finds the rig's shapes and bones for the tables' formulas. A value is shown by the first group
 * that can, so that an avatar with two sets of shapes does not move twice. */
#include "animblend/mpeg4/eye.h"
#include "face/map_internal.h"

typedef struct {
    AbFaceMap *map;
    gboolean eye_bones;
    int group;
    int *groups; /* per value: the group that shows it, from 1; or 0 */
} Binding;

static AbFaceOutput *add_output(AbFaceMap *map, AbFaceOutput output) {
    g_array_append_val(map->outputs, output);
    return ab_face_output(map, map->outputs->len - 1);
}

AbFaceOutput *ab_face_map_output_for(AbFaceMap *map, const AbExpression *expression) {
    int index = GPOINTER_TO_INT(g_hash_table_lookup(map->output_indices, expression)) - 1;
    if (index >= 0) {
        return ab_face_output(map, index);
    }
    g_hash_table_insert(map->output_indices, (gpointer)expression,
                        GINT_TO_POINTER(map->outputs->len + 1));
    AbPart part = map->rig->shapes[expression->bindings[0].shape].part;
    return add_output(map, (AbFaceOutput){.expression = expression, .joint = -1, .part = part});
}

static gboolean is_free(const Binding *binding, const AbFormula *formula, gboolean all) {
    const GArray *values = ab_formula_values(formula, all);
    for (guint i = 0; i < values->len; i++) {
        int group = binding->groups[g_array_index(values, int, i)];
        if (group && group != binding->group) {
            return FALSE;
        }
    }
    return TRUE;
}

/* With `converted`, a value of one vocabulary also claims what it stands for in the other. */
static void claim(Binding *binding, const AbFormula *formula, gboolean all, gboolean converted) {
    const GArray *values = formula ? ab_formula_values(formula, all) : NULL;
    for (guint i = 0; values && i < values->len; i++) {
        int value = g_array_index(values, int, i);
        binding->groups[value] = binding->groups[value] ? binding->groups[value] : binding->group;
        if (converted) {
            claim(binding, binding->map->vocabulary->conversions->pdata[value], FALSE, FALSE);
        }
    }
}

static AbFormula *read_formula(const AbFaceMap *map, const xmlNode *row, const char *attribute,
                               GError **error) {
    AbFormula *formula =
        ab_formula_parse(ab_xml_text(row, attribute, ""), map->vocabulary->value_names, error);
    if (!formula) {
        ab_xml_locate_error(error, row);
    }
    return formula;
}

/* Takes the formula. */
static void bind_shape(Binding *binding, const AbExpression *expression, AbFormula *formula,
                       gboolean converted) {
    AbFaceOutput *output = expression && is_free(binding, formula, FALSE)
                               ? ab_face_map_output_for(binding->map, expression)
                               : NULL;
    if (output && !output->formula) {
        output->formula = formula;
        claim(binding, formula, FALSE, converted);
    } else {
        ab_formula_free(formula);
    }
}

static void bind_bone(Binding *binding, const xmlNode *row) {
    AbFaceMap *map = binding->map;
    int joint = ab_lookup_joint(map->lookup, ab_xml_text(row, "name", ""));
    if (joint < 0 || ab_eye_is_still(map->rig, joint) ||
        (ab_joint_is_eye(map->rig, joint) && !binding->eye_bones)) {
        return;
    }
    AbFormula *formulas[] = {read_formula(map, row, "right", NULL),
                             read_formula(map, row, "up", NULL)};
    gboolean wanted = is_free(binding, formulas[0], TRUE) && is_free(binding, formulas[1], TRUE);
    for (guint i = 0; i < G_N_ELEMENTS(formulas); i++) {
        if (wanted) {
            claim(binding, formulas[i], TRUE, FALSE);
            add_output(
                map, (AbFaceOutput){NULL, formulas[i], NULL, joint, map->rig->joints[joint].part});
        } else {
            ab_formula_free(formulas[i]);
        }
    }
}

static void bind_group(Binding *binding, const xmlNode *group) {
    const AbFaceMap *map = binding->map;
    const char *needs = ab_xml_text(group, "needs", NULL);
    binding->group++;
    if ((needs && !ab_lookup_shape(map->lookup, needs)) ||
        ab_lookup_shape(map->lookup, ab_xml_text(group, "unless", ""))) {
        return;
    }
    AB_XML_FOR_EACH (row, group) {
        const AbExpression *expression = NULL;
        if (ab_xml_is(row, "bone")) {
            bind_bone(binding, row);
        } else if ((expression = ab_lookup_shape(map->lookup, ab_xml_text(row, "name", "")))) {
            bind_shape(binding, expression, read_formula(map, row, "value", NULL), needs != NULL);
        }
    }
}

/* The user's rows claim nothing: they add to what the tables find. */
static gboolean bind_users_shapes(AbFaceMap *map, const xmlNode *element, GError **error) {
    AB_XML_FOR_EACH (row, element) {
        if (!ab_xml_is(row, "shape")) {
            continue;
        }
        AbFormula *formula = read_formula(map, row, "value", error);
        if (!formula) {
            return FALSE;
        }
        const char *name = ab_xml_text(row, "name", "");
        const AbExpression *expression = ab_lookup_shape(map->lookup, name);
        if (expression) {
            AbFaceOutput *output = ab_face_map_output_for(map, expression);
            ab_formula_free(output->formula);
            output->formula = formula;
        } else {
            ab_face_map_note_absent(map, name);
            ab_formula_free(formula);
        }
    }
    return TRUE;
}

static void mark_shown(AbFaceMap *map, const AbFormula *formula, gboolean converted) {
    const GArray *values = formula ? ab_formula_values(formula, TRUE) : NULL;
    for (guint i = 0; values && i < values->len; i++) {
        int value = g_array_index(values, int, i);
        map->values[value].shown = TRUE;
        if (converted) {
            mark_shown(map, map->vocabulary->conversions->pdata[value], FALSE);
        }
    }
}

static gboolean can_be_driven(const AbFaceMap *map, const AbFaceOutput *output) {
    const GArray *values =
        output->formula ? ab_formula_values(output->formula, output->joint >= 0) : NULL;
    for (guint i = 0; values && i < values->len; i++) {
        if (ab_face_map_sets_value(map, g_array_index(values, int, i))) {
            return TRUE;
        }
    }
    return output->sources != NULL;
}

static void mark_channels(AbFaceMap *map, const AbFaceOutput *output) {
    if (!can_be_driven(map, output)) {
        return;
    }
    mark_shown(map, output->formula, TRUE);
    if (output->joint >= 0) {
        map->channels->has[AB_CHANNEL_ROTATION][output->joint] = 1;
    }
    for (int i = 0; output->expression && i < output->expression->binding_count; i++) {
        map->channels->has[AB_CHANNEL_SHAPE][output->expression->bindings[i].shape] = 1;
    }
}

gboolean ab_face_map_bind_outputs(AbFaceMap *map, const xmlNode *element, GError **error) {
    g_autofree int *groups = g_new0(int, map->vocabulary->value_names->len);
    Binding binding = {map, g_str_equal(ab_xml_text(element, "gaze", "bones"), "bones"), 0, groups};
    AB_XML_FOR_EACH (group, map->vocabulary->outputs) {
        bind_group(&binding, group);
    }
    if (!bind_users_shapes(map, element, error)) {
        return FALSE;
    }
    for (guint i = 0; i < map->outputs->len; i++) {
        mark_channels(map, ab_face_output(map, i));
    }
    return TRUE;
}
