#include "scene/plan.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbPlan, ab_plan_free)

static GPtrArray *list_elements(const xmlNode *character, const xmlDoc *controller) {
    GPtrArray *elements = g_ptr_array_new();
    AB_XML_FOR_EACH (child, character) {
        if (!ab_xml_is(child, "controller")) {
            g_ptr_array_add(elements, child);
            continue;
        }
        AB_XML_FOR_EACH (part, xmlDocGetRootElement(controller)) {
            g_ptr_array_add(elements, part);
        }
    }
    g_ptr_array_add(elements, NULL);
    return elements;
}

static gboolean load_controller(AbPlan *plan, const AbLoading *loading, AbControllerSettings shared,
                                const float *whole_mask, GError **error) {
    const AbControllerClass *class = shared.class;
    AbCharacterLoading character = {.info = &plan->info,
                                    .element = ab_xml_child(plan->info.element, class->name),
                                    .shared = shared.settings,
                                    .spec = &plan->mixer,
                                    .whole_mask = whole_mask,
                                    .objects = loading->objects,
                                    .warnings = loading->warnings};
    gpointer settings = class->load ? class->load(&character, error) : shared.settings;
    if (class->load && !settings) {
        ab_xml_locate_error(error, character.element ? character.element : plan->info.element);
        return FALSE;
    }
    plan->info.controllers[plan->info.controller_count++] =
        (AbControllerSettings){class, settings, character.from_start && !plan->info.exact};
    return TRUE;
}

static gboolean load_controllers(AbPlan *plan, const AbLoading *loading, GError **error) {
    const GArray *shared = plan->clip_list->shared;
    const float *whole_mask = ab_plan_parts_mask(plan, AB_PARTS_ALL);
    plan->info.controllers = g_new(AbControllerSettings, shared->len);
    for (guint i = 0; i < shared->len; i++) {
        if (!load_controller(plan, loading, g_array_index(shared, AbControllerSettings, i),
                             whole_mask, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static AbPlacement read_placement(const xmlNode *character) {
    return (AbPlacement){.position = {(float)ab_xml_number(character, "x", 0),
                                      (float)ab_xml_number(character, "y", 0),
                                      (float)ab_xml_number(character, "z", 0)},
                         .yaw =
                             (float)remainder(ab_xml_number(character, "yaw", 0), 360) * AB_DEGREE};
}

AbPlan *ab_plan_new(AbLoading *loading, AbClipList *clip_list, const xmlNode *character, int index,
                    GError **error) {
    g_autoptr(AbPlan) plan = g_new(AbPlan, 1);
    *plan = (AbPlan){
        .info = {.name = ab_xml_text(character, "name", ""),
                 .index = index,
                 .element = character,
                 .avatar_path = clip_list->avatar->path,
                 .rig = clip_list->avatar->rig,
                 .mapper = clip_list->avatar->mapper,
                 .exact = loading->options->greta_only,
                 .probes = clip_list->avatar->probes,
                 .classes = loading->classes},
        .clip_list = clip_list,
        .placement = read_placement(character),
    };
    ab_spec_init(&plan->mixer, clip_list->layout, &clip_list->clips);
    plan->elements = list_elements(character, clip_list->controller);
    gboolean read = ab_plan_read_parameters(plan, error) && ab_plan_read_trees(plan, error) &&
                    ab_plan_read_layers(plan, loading, error) &&
                    load_controllers(plan, loading, error);
    g_clear_pointer(&plan->elements, g_ptr_array_unref);
    if (read && !plan->info.exact) {
        ab_plan_check_parameters(plan, loading->warnings);
    }
    return read ? g_steal_pointer(&plan) : NULL;
}

void ab_plan_free(AbPlan *plan) {
    for (int i = 0; i < plan->info.controller_count; i++) {
        const AbControllerSettings *own = &plan->info.controllers[i];
        if (own->class->free_settings) {
            own->class->free_settings(own->settings);
        }
    }
    g_free(plan->info.controllers);
    ab_spec_clear(&plan->mixer);
    g_free(plan);
}
