#include "scene/controllers.h"
#include "scene/cues.h"
#include "scene/objects.h"
#include "scene/plan.h"

struct AbBlueprint {
    AbConfig *config;
    GPtrArray *classes;
    AbWorld *objects;
    GArray *cues;
    GHashTable *casts; /* by ab_cast_key() */
    GPtrArray *plans;
    GPtrArray *warnings;
    gsize clip_bytes;
};

static void clear(gpointer data) {
    AbBlueprint *blueprint = data;
    g_ptr_array_unref(blueprint->plans);
    g_hash_table_unref(blueprint->casts);
    g_ptr_array_unref(blueprint->warnings);
    g_clear_pointer(&blueprint->objects, ab_world_free);
    g_clear_pointer(&blueprint->cues, g_array_unref);
    g_ptr_array_unref(blueprint->classes);
    ab_config_free(blueprint->config);
}

static gboolean add_character(AbBlueprint *blueprint, AbLoading *loading, const xmlNode *element,
                              GError **error) {
    g_autofree char *key = ab_cast_key(loading, element);
    AbCast *cast = g_hash_table_lookup(blueprint->casts, key);
    if (!cast) {
        cast = ab_cast_new(loading, element, error);
        if (!cast) {
            return FALSE;
        }
        g_hash_table_insert(blueprint->casts, g_steal_pointer(&key), cast);
        blueprint->clip_bytes += ab_arena_in_use(cast->arena);
    }
    AbPlan *plan = ab_plan_new(loading, cast, element, (int)blueprint->plans->len, error);
    if (plan) {
        g_ptr_array_add(blueprint->plans, plan);
    }
    return plan != NULL;
}

static GPtrArray *list_classes(const AbControllerClass *const *more) {
    GPtrArray *classes = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (const AbControllerClass *const *class = AB_CONTROLLERS; *class; class ++) {
        g_ptr_array_add(classes, (gpointer) * class);
    }
    for (; more && *more; more++) {
        g_ptr_array_add(classes, (gpointer)*more);
    }
    return classes;
}

AbBlueprint *ab_blueprint_new(AbConfig *config, const AbBlueprintOptions *options, GError **error) {
    static const AbBlueprintOptions DEFAULTS = {0};
    options = options ? options : &DEFAULTS;
    g_autoptr(AbBlueprint) blueprint = g_atomic_rc_box_new(AbBlueprint);
    *blueprint = (AbBlueprint){
        .config = config,
        .classes = list_classes(options->more_controllers),
        .objects = ab_objects_read(config, error),
        .casts =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)ab_cast_free),
        .plans = g_ptr_array_new_with_free_func((GDestroyNotify)ab_plan_free),
        .warnings = g_ptr_array_new_with_free_func(g_free),
    };
    blueprint->cues = blueprint->objects ? ab_cues_read(config, error) : NULL;
    if (!blueprint->cues) {
        return NULL;
    }
    g_autoptr(GHashTable) models =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)ab_model_free);
    g_autoptr(GList) old_casts =
        options->previous ? g_hash_table_get_values(options->previous->casts) : NULL;
    AbLoading loading = {.config = config,
                         .options = options,
                         .classes = ab_blueprint_classes(blueprint),
                         .objects = blueprint->objects,
                         .warnings = blueprint->warnings,
                         .models = models,
                         .old_casts = old_casts};
    AB_XML_FOR_EACH (child, config->root) {
        if (ab_xml_is(child, "character") && !add_character(blueprint, &loading, child, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&blueprint);
}

AbBlueprint *ab_blueprint_ref(AbBlueprint *blueprint) {
    return g_atomic_rc_box_acquire(blueprint);
}

void ab_blueprint_unref(AbBlueprint *blueprint) {
    g_atomic_rc_box_release_full(blueprint, clear);
}

const AbConfig *ab_blueprint_config(const AbBlueprint *blueprint) {
    return blueprint->config;
}

int ab_blueprint_character_count(const AbBlueprint *blueprint) {
    return (int)blueprint->plans->len;
}

const AbPlan *ab_blueprint_plan(const AbBlueprint *blueprint, int index) {
    g_assert(index >= 0 && index < ab_blueprint_character_count(blueprint));
    return blueprint->plans->pdata[index];
}

const AbControllerClass *const *ab_blueprint_classes(const AbBlueprint *blueprint) {
    return (const AbControllerClass *const *)blueprint->classes->pdata;
}

const AbWorld *ab_blueprint_objects(const AbBlueprint *blueprint) {
    return blueprint->objects;
}

const GArray *ab_blueprint_cues(const AbBlueprint *blueprint) {
    return blueprint->cues;
}

gsize ab_blueprint_clip_bytes(const AbBlueprint *blueprint) {
    return blueprint->clip_bytes;
}

const AbCharacterInfo *ab_blueprint_character(const AbBlueprint *blueprint, int index) {
    return &ab_blueprint_plan(blueprint, index)->info;
}

const GPtrArray *ab_blueprint_warnings(const AbBlueprint *blueprint) {
    return blueprint->warnings;
}
