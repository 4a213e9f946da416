/* Reads <parameter>. */
#include "animblend/base/names.h"
#include "scene/plan.h"

static void read_parameter(AbMixerSpec *spec, const xmlNode *element) {
    int index = ab_spec_add_parameter(spec, ab_xml_text(element, "name", ""));
    spec->parameters[index] = (float)ab_xml_number(element, "value", spec->parameters[index]);
    spec->triggers[index] = (guint8)ab_xml_flag(element, "trigger", spec->triggers[index]);
    if (ab_xml_flag(element, "walk", FALSE)) {
        spec->speed_parameter = index;
    } else if (spec->speed_parameter == index && !ab_xml_flag(element, "walk", TRUE)) {
        spec->speed_parameter = -1;
    }
}

/* The character's own come last, so that they amend a controller's. */
gboolean ab_plan_read_parameters(AbPlan *plan, GError **error) {
    AB_XML_FOR_EACH (child, xmlDocGetRootElement(plan->clip_list->controller)) {
        if (ab_xml_is(child, "parameter")) {
            read_parameter(&plan->mixer, child);
        }
    }
    g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
    AB_XML_FOR_EACH (child, plan->info.element) {
        const char *name = ab_xml_text(child, "name", "");
        if (!ab_xml_is(child, "parameter")) {
            continue;
        }
        if (!g_hash_table_add(own, (char *)name)) {
            return ab_xml_fail(error, child, "a second parameter named \"%s\"", name);
        }
        read_parameter(&plan->mixer, child);
    }
    return TRUE;
}

static void warn_unread(const AbMixerSpec *spec, const xmlNode *element, GPtrArray *warnings) {
    const char *name = ab_xml_text(element, "name", "");
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int i = 0; i < spec->parameter_count; i++) {
        if (spec->read[i]) {
            g_ptr_array_add(names, spec->parameter_names->pdata[i]);
        }
    }
    const char *nearest = ab_name_nearest(name, (const char *const *)names->pdata, (int)names->len);
    g_autofree char *hint = nearest ? g_strdup_printf("; did you mean \"%s\"?", nearest) : NULL;
    g_autoptr(GError) warning = NULL;
    ab_xml_set_error(&warning, element, "no tree or machine reads the parameter \"%s\"%s", name,
                     hint ? hint : "");
    g_ptr_array_add(warnings, g_strdup(warning->message));
}

void ab_plan_check_parameters(const AbPlan *plan, GPtrArray *warnings) {
    const AbMixerSpec *spec = &plan->mixer;
    AB_XML_FOR_EACH (child, plan->info.element) {
        if (ab_xml_is(child, "parameter") &&
            !spec->read[ab_spec_find_parameter(spec, ab_xml_text(child, "name", ""), NULL)]) {
            warn_unread(spec, child, warnings);
        }
    }
}
