#include "scene/plan.h"

#include <string.h>

#include "animblend/base/limits.h"
#include "animblend/base/names.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbPlan, ab_plan_free)

int ab_plan_use_parameter(AbPlan *plan, const char *name) {
    int index = ab_plan_find_parameter(plan, name, NULL);
    if (index < 0) {
        index = plan->mixer.parameter_count++;
        plan->mixer.parameters = g_renew(float, plan->mixer.parameters, index + 1);
        plan->mixer.parameters[index] = 0;
        g_ptr_array_add(plan->parameter_names, (char *)name);
        g_hash_table_insert(plan->parameter_numbers, (char *)name, GINT_TO_POINTER(index + 1));
    }
    return index;
}

void ab_plan_add_tree(AbPlan *plan, AbMotion *tree) {
    g_ptr_array_add(plan->trees, tree);
    g_hash_table_insert(plan->trees_by_name, tree->name, tree);
    plan->mixer.most_clocks = MAX(plan->mixer.most_clocks, 1 + tree->inner_clocks);
}

static gboolean read_parameters(AbPlan *plan, GError **error) {
    AB_XML_FOR_EACH (child, plan->info.element) {
        if (!ab_xml_is(child, "parameter")) {
            continue;
        }
        const char *name = ab_xml_text(child, "name", "");
        if (ab_plan_find_parameter(plan, name, NULL) >= 0) {
            return ab_xml_fail(error, child, "a second parameter named \"%s\"", name);
        }
        int index = ab_plan_use_parameter(plan, name);
        plan->mixer.parameters[index] = (float)ab_xml_number(child, "value", 0);
    }
    return TRUE;
}

static gboolean read_look(AbPlan *plan, GError **error) {
    static const char *const SHARES[] = {"trunk", "head", "eyes"};
    const xmlNode *element = ab_xml_child(plan->info.element, "look");
    AbLookSettings *look = &plan->look;
    *look = AB_LOOK_DEFAULTS;
    float total = 0;
    for (AbLookPart part = 0; part < AB_LOOK_PARTS; part++) {
        look->shares[part] = (float)ab_xml_number(element, SHARES[part], look->shares[part]);
        total += look->shares[part];
    }
    look->speed = (float)ab_xml_number(element, "speed", look->speed);
    look->replace_head = ab_xml_flag(element, "replace-head", look->replace_head);
    return total > 0 || ab_xml_fail(error, element, "one of eyes, head and trunk must be above 0");
}

static AbPlacement read_placement(const xmlNode *character) {
    return (AbPlacement){{(float)ab_xml_number(character, "x", 0),
                          (float)ab_xml_number(character, "y", 0),
                          (float)ab_xml_number(character, "z", 0)},
                         (float)remainder(ab_xml_number(character, "yaw", 0), 360) * AB_DEGREE};
}

AbPlan *ab_plan_new(AbLoading *loading, AbCast *cast, const xmlNode *character, int index,
                    GError **error) {
    g_autoptr(AbPlan) plan = g_new(AbPlan, 1);
    *plan = (AbPlan){
        .info = {.name = ab_xml_text(character, "name", ""),
                 .index = index,
                 .element = character,
                 .avatar_path = cast->avatar_path,
                 .rig = cast->rig,
                 .mapper = cast->mapper},
        .cast = cast,
        .trees = g_ptr_array_new_with_free_func((GDestroyNotify)ab_motion_free),
        .trees_by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .parameter_names = g_ptr_array_new(),
        .parameter_numbers = g_hash_table_new(g_str_hash, g_str_equal),
        .mixer = {.layout = cast->layout, .most_clocks = 1},
        .placement = read_placement(character),
        .exact = loading->options->greta_only,
    };
    if (!read_parameters(plan, error) || !read_look(plan, error) ||
        !ab_plan_read_trees(plan, error) || !ab_plan_read_layers(plan, loading->warnings, error)) {
        return NULL;
    }
    plan->mixer.speed_parameter = ab_plan_find_parameter(plan, "speed", NULL);
    return g_steal_pointer(&plan);
}

void ab_plan_free(AbPlan *plan) {
    g_hash_table_unref(plan->trees_by_name);
    g_ptr_array_unref(plan->trees);
    g_hash_table_unref(plan->parameter_numbers);
    g_ptr_array_unref(plan->parameter_names);
    g_free(plan->mixer.parameters);
    g_free(plan->mixer.layers);
    g_free(plan);
}

static void add_names(GPtrArray *names, const GPtrArray *motions) {
    for (guint i = 0; i < motions->len; i++) {
        g_ptr_array_add(names, ((AbMotion *)motions->pdata[i])->name);
    }
}

const AbMotion *ab_plan_find_motion(const AbPlan *plan, const char *name, GError **error) {
    const AbMotion *motion = g_hash_table_lookup(plan->trees_by_name, name);
    motion = motion ? motion : g_hash_table_lookup(plan->cast->clips_by_name, name);
    if (!motion && error) {
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        add_names(names, plan->trees);
        add_names(names, plan->cast->clips);
        ab_error_set_unknown(error, "motion", name, (const char *const *)names->pdata,
                             (int)names->len);
    }
    return motion;
}

int ab_plan_find_layer(const AbPlan *plan, const char *name, GError **error) {
    const char *names[AB_MAX_LAYERS];
    for (int i = 0; i < plan->mixer.layer_count; i++) {
        names[i] = plan->mixer.layers[i].name;
        if (strcmp(names[i], name) == 0) {
            return i;
        }
    }
    ab_error_set_unknown(error, "layer", name, names, plan->mixer.layer_count);
    return -1;
}

int ab_plan_find_parameter(const AbPlan *plan, const char *name, GError **error) {
    int index = GPOINTER_TO_INT(g_hash_table_lookup(plan->parameter_numbers, name)) - 1;
    if (index < 0 && error) {
        ab_error_set_unknown(error, "parameter", name,
                             (const char *const *)plan->parameter_names->pdata,
                             plan->mixer.parameter_count);
    }
    return index;
}
