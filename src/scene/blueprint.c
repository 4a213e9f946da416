#include "scene/plan.h"

struct AbBlueprint {
    AbConfig *config;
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
    ab_config_free(blueprint->config);
}

static gboolean add_character(AbBlueprint *blueprint, AbLoading *loading, const xmlNode *element,
                              GError **error) {
    g_autofree char *key = ab_cast_key(element);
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

AbBlueprint *ab_blueprint_new(AbConfig *config, const AbBlueprintOptions *options, GError **error) {
    static const AbBlueprintOptions DEFAULTS = {0};
    g_autoptr(AbBlueprint) blueprint = g_atomic_rc_box_new(AbBlueprint);
    *blueprint = (AbBlueprint){
        .config = config,
        .casts =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)ab_cast_free),
        .plans = g_ptr_array_new_with_free_func((GDestroyNotify)ab_plan_free),
        .warnings = g_ptr_array_new_with_free_func(g_free),
    };
    g_autoptr(GHashTable) models =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)ab_model_free);
    g_autoptr(GList) old_casts =
        options && options->previous ? g_hash_table_get_values(options->previous->casts) : NULL;
    AbLoading loading = {config, options ? options : &DEFAULTS, blueprint->warnings, models,
                         old_casts};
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
    return blueprint->plans->pdata[index];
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
