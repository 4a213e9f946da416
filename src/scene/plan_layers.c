/* Reads <layer>, or gives a character the default four. */
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/limits.h"
#include "animblend/base/names.h"
#include "scene/plan.h"

#define DEFAULT_TREE "locomotion"

/* The pointer holds until the next is added. */
static AbLayerSpec *add_layer(AbPlan *plan, const char *name, const char *source) {
    AbLayerSpec *layer = ab_spec_insert_layer(&plan->mixer, plan->mixer.layer_count, name,
                                              ab_plan_parts_mask(plan, AB_PARTS_ALL));
    layer->source = source;
    return layer;
}

/* The idle keeps its own time, so that a slow walk has shorter steps instead of slower ones. */
static const AbMotion *default_tree(AbPlan *plan, GError **error) {
    AbMotionChild children[] = {
        {.motion = ab_spec_stock_motion(&plan->mixer, "idle"), .x = 0, .speed = 1},
        {.motion = ab_spec_stock_motion(&plan->mixer, "walk"),
         .x = AB_DEFAULT_WALK_SPEED,
         .speed = 1,
         .synced = TRUE},
    };
    AbTree tree = {.kind = AB_MOTION_1D,
                   .parameters = {ab_spec_use_parameter(&plan->mixer, "speed"), -1},
                   .child_count = children[1].motion ? 2 : 1,
                   .children = children};
    return ab_plan_add_tree(plan, DEFAULT_TREE, &tree, error);
}

/* After a controller's layers, or else after the base layer, which this adds. */
static gboolean add_default_layers(AbPlan *plan, GError **error) {
    if (plan->mixer.layer_count == 0) {
        const AbMotion *base = ab_spec_find_motion(&plan->mixer, DEFAULT_TREE, NULL);
        base = base ? base : default_tree(plan, error);
        if (!base) {
            return FALSE;
        }
        add_layer(plan, "base", NULL)->motion = base;
    }
    const float *above_the_legs = ab_plan_parts_mask(plan, AB_PARTS_ALL & ~AB_PARTS_LEGS);
    ab_spec_insert_layer(&plan->mixer, 1, "greta", above_the_legs)->source = "greta";
    add_layer(plan, "action", NULL);
    add_layer(plan, "tracking", "face");
    return TRUE;
}

static const xmlNode *find_element(const AbPlan *plan, const char *kind, const char *name,
                                   GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const xmlNode *found = NULL;
    AB_PLAN_FOR_EACH (element, plan) {
        if (!ab_xml_is(element, kind)) {
            continue;
        }
        const char *own = ab_xml_text(element, "name", "");
        if (found && strcmp(own, name) == 0) {
            ab_xml_set_error(error, element, "a second %s named \"%s\"", kind, name);
            return NULL;
        }
        found = strcmp(own, name) == 0 ? element : found;
        g_ptr_array_add(names, (char *)own);
    }
    if (!found) {
        ab_error_set_unknown(error, kind, name, (const char *const *)names->pdata, (int)names->len);
    }
    return found;
}

static gboolean read_mask(AbPlan *plan, AbLayerSpec *layer, const char *name, GHashTable *masks,
                          GPtrArray *warnings, GError **error) {
    layer->mask = g_hash_table_lookup(masks, name);
    if (layer->mask) {
        return TRUE;
    }
    gboolean automatic = strcmp(name, "auto") == 0;
    AbPartSet parts = automatic ? ab_parts_named_in(layer->name) : ab_parts_from_name(name, NULL);
    if (!parts && !automatic) {
        guint count = 0;
        g_autofree const char **names =
            (const char **)g_hash_table_get_keys_as_array(masks, &count);
        ab_error_set_unknown(error, "mask", name, names, (int)count);
        return FALSE;
    }
    if (!parts) {
        g_ptr_array_add(warnings, g_strdup_printf("layer \"%s\" has mask=\"auto\" but no part in "
                                                  "its name, so it moves nothing",
                                                  layer->name));
    }
    layer->mask = ab_plan_parts_mask(plan, parts);
    return TRUE;
}

static gboolean read_reference(const AbPlan *plan, AbLayerSpec *layer, const char *name,
                               GError **error) {
    if (strcmp(name, "first") == 0) {
        return TRUE;
    }
    if (strcmp(name, "rest") == 0) {
        layer->reference = plan->clip_list->layout->rest;
        return TRUE;
    }
    const AbMotion *motion = ab_spec_find_motion(&plan->mixer, name, error);
    if (motion && !motion->clip) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "reference \"%s\" is a tree; expected first, rest or a clip", name);
    }
    layer->reference = motion ? ab_clip_first_pose(motion->clip) : NULL;
    return motion != NULL;
}

static gboolean has_value(const xmlNode *element, const char *attribute, const char *value) {
    return strcmp(ab_xml_text(element, attribute, ""), value) == 0;
}

static gboolean check_combination(const AbLayerSpec *layer, const xmlNode *element,
                                  GError **error) {
    const char *problem = NULL;
    if (layer->source && ab_xml_text(element, "motion", NULL)) {
        problem = "has both a source and a motion; expected one of them";
    } else if (!layer->source && ab_xml_text(element, "when", NULL)) {
        problem = "has \"when\", which needs a source";
    } else if (!layer->additive && ab_xml_text(element, "reference", NULL)) {
        problem = "has a reference, which needs blend=\"additive\"";
    } else if (layer->additive && layer->model_space) {
        problem = "has space=\"model\", which needs blend=\"override\"";
    }
    return !problem || ab_fail(error, AB_ERROR_INVALID, "layer \"%s\" %s", layer->name, problem);
}

static gboolean read_director(const AbPlan *plan, AbLayerSpec *layer, const xmlNode *element,
                              const AbControllerClass *const *classes, GError **error) {
    for (; *classes; classes++) {
        const char *kind = (*classes)->directs;
        const char *name = kind ? ab_xml_text(element, kind, NULL) : NULL;
        if (!name) {
            continue;
        }
        if (layer->source || ab_xml_text(element, "motion", NULL) || layer->offset != 0) {
            return ab_fail(error, AB_ERROR_INVALID,
                           "layer \"%s\" has a %s, which leaves no room for a source, a motion or "
                           "an offset",
                           layer->name, kind);
        }
        layer->director = find_element(plan, kind, name, error);
        return layer->director != NULL;
    }
    return TRUE;
}

static gboolean read_layer(AbPlan *plan, const xmlNode *element, GHashTable *masks,
                           const AbLoading *loading, GError **error) {
    const char *name = ab_xml_text(element, "name", "");
    if (ab_spec_find_layer(&plan->mixer, name, NULL) >= 0) {
        return ab_fail(error, AB_ERROR_INVALID, "a second layer named \"%s\"", name);
    }
    if (plan->mixer.layer_count == AB_MAX_LAYERS) {
        return ab_fail(error, AB_ERROR_LIMIT, "past the limit of %d layers", AB_MAX_LAYERS);
    }
    AbLayerSpec *layer = add_layer(plan, name, ab_xml_text(element, "source", NULL));
    layer->weight = (float)ab_xml_number(element, "weight", 1);
    layer->offset = (float)ab_xml_number(element, "offset", 0);
    layer->speed = (float)ab_xml_number(element, "speed", 1);
    layer->additive = has_value(element, "blend", "additive");
    layer->model_space = has_value(element, "space", "model");
    layer->always = has_value(element, "when", "always");
    layer->root_motion = ab_xml_flag(element, "root-motion", FALSE);
    layer->in_place = !ab_xml_flag(element, "root-motion", TRUE);
    layer->match_stride = ab_xml_flag(element, "match-stride", FALSE);
    if (!check_combination(layer, element, error) ||
        !read_director(plan, layer, element, loading->classes, error)) {
        return FALSE;
    }
    const char *motion = ab_xml_text(element, "motion", NULL);
    const char *mask = ab_xml_text(element, "mask", NULL);
    layer->motion = motion ? ab_spec_find_motion(&plan->mixer, motion, error) : NULL;
    return (!motion || layer->motion) &&
           (!mask || read_mask(plan, layer, mask, masks, loading->warnings, error)) &&
           read_reference(plan, layer, ab_xml_text(element, "reference", "first"), error);
}

gboolean ab_plan_read_layers(AbPlan *plan, const AbLoading *loading, GError **error) {
    g_autoptr(GHashTable) masks = ab_plan_read_masks(plan, loading->config, error);
    if (!masks) {
        return FALSE;
    }
    if (plan->info.exact) {
        add_layer(plan, "greta", "greta")->always = TRUE;
        return TRUE;
    }
    AB_PLAN_FOR_EACH (child, plan) {
        if (ab_xml_is(child, "layer") && !read_layer(plan, child, masks, loading, error)) {
            ab_xml_locate_error(error, child);
            return FALSE;
        }
    }
    return ab_xml_child(plan->info.element, "layer") || add_default_layers(plan, error);
}
