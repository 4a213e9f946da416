#include "scene/controllers.h"
#include "scene/cues.h"
#include "scene/objects.h"
#include "scene/plan.h"

struct AbBlueprint {
    AbConfig *config;
    GPtrArray *classes;
    AbWorld *objects;
    GArray *cues;
    AbClipStore *store;
    GHashTable *avatars; /* by ab_avatar_key() */
    GPtrArray *clip_lists;
    GPtrArray *plans;
    GPtrArray *warnings;
};

static void clear(gpointer data) {
    AbBlueprint *blueprint = data;
    g_ptr_array_unref(blueprint->plans);
    g_ptr_array_unref(blueprint->clip_lists);
    g_hash_table_unref(blueprint->avatars);
    ab_clip_store_free(blueprint->store);
    g_ptr_array_unref(blueprint->warnings);
    g_clear_pointer(&blueprint->objects, ab_world_free);
    g_clear_pointer(&blueprint->cues, g_array_unref);
    g_ptr_array_unref(blueprint->classes);
    ab_config_free(blueprint->config);
}

static AbAvatar *find_avatar(AbBlueprint *blueprint, AbLoading *loading, const xmlNode *character,
                             GError **error) {
    g_autofree char *key = ab_avatar_key(character);
    AbAvatar *avatar = g_hash_table_lookup(blueprint->avatars, key);
    if (!avatar && (avatar = ab_avatar_new(loading, character, error))) {
        g_hash_table_insert(blueprint->avatars, g_steal_pointer(&key), avatar);
    }
    return avatar;
}

/* Appends each character's clip list to `chosen`. */
static gboolean find_clip_lists(AbBlueprint *blueprint, AbLoading *loading, GPtrArray *chosen,
                                GError **error) {
    g_autoptr(GHashTable) clip_lists = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    AB_XML_FOR_EACH (child, blueprint->config->root) {
        if (!ab_xml_is(child, "character")) {
            continue;
        }
        g_autofree char *key = ab_clip_list_key(loading, child);
        AbClipList *clip_list = g_hash_table_lookup(clip_lists, key);
        if (!clip_list) {
            AbAvatar *avatar = find_avatar(blueprint, loading, child, error);
            clip_list = avatar ? ab_clip_list_new(loading, avatar, child, error) : NULL;
            if (!clip_list) {
                return FALSE;
            }
            g_hash_table_insert(clip_lists, g_steal_pointer(&key), clip_list);
            g_ptr_array_add(blueprint->clip_lists, clip_list);
        }
        g_ptr_array_add(chosen, clip_list);
    }
    return TRUE;
}

/* An avatar's lanes depend on the clips of all its characters, so those are listed first. */
static gboolean add_characters(AbBlueprint *blueprint, AbLoading *loading, GError **error) {
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    gboolean ok = find_clip_lists(blueprint, loading, chosen, error);
    for (guint i = 0; ok && i < blueprint->clip_lists->len; i++) {
        ok = ab_clip_list_load_classes(blueprint->clip_lists->pdata[i], loading, error);
    }
    for (guint i = 0; ok && i < blueprint->clip_lists->len; i++) {
        ok = ab_clip_list_pack(blueprint->clip_lists->pdata[i], loading, error);
    }
    AB_XML_FOR_EACH (child, blueprint->config->root) {
        int index = (int)blueprint->plans->len;
        if (ok && ab_xml_is(child, "character")) {
            AbPlan *plan = ab_plan_new(loading, chosen->pdata[index], child, index, error);
            if (!plan) {
                return FALSE;
            }
            g_ptr_array_add(blueprint->plans, plan);
        }
    }
    return ok;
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
        .store = ab_clip_store_new(),
        .avatars =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)ab_avatar_free),
        .clip_lists = g_ptr_array_new_with_free_func((GDestroyNotify)ab_clip_list_free),
        .plans = g_ptr_array_new_with_free_func((GDestroyNotify)ab_plan_free),
        .warnings = g_ptr_array_new_with_free_func(g_free),
    };
    blueprint->cues = blueprint->objects ? ab_cues_read(config, error) : NULL;
    if (!blueprint->cues) {
        return NULL;
    }
    g_autoptr(GHashTable) models =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)ab_model_free);
    g_autoptr(GList) old_avatars =
        options->previous ? g_hash_table_get_values(options->previous->avatars) : NULL;
    AbLoading loading = {.config = config,
                         .options = options,
                         .classes = ab_blueprint_classes(blueprint),
                         .objects = blueprint->objects,
                         .warnings = blueprint->warnings,
                         .models = models,
                         .store = blueprint->store,
                         .old_store = options->previous ? options->previous->store : NULL,
                         .old_avatars = old_avatars};
    gboolean loaded = add_characters(blueprint, &loading, error);
    g_autoptr(GList) avatars = g_hash_table_get_values(blueprint->avatars);
    for (const GList *link = avatars; link; link = link->next) {
        ab_avatar_end_loading(link->data);
    }
    return loaded ? g_steal_pointer(&blueprint) : NULL;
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
    return ab_clip_store_bytes(blueprint->store);
}

int ab_blueprint_packed_count(const AbBlueprint *blueprint) {
    return ab_clip_store_packed_count(blueprint->store);
}

const AbCharacterInfo *ab_blueprint_character(const AbBlueprint *blueprint, int index) {
    return &ab_blueprint_plan(blueprint, index)->info;
}

const GPtrArray *ab_blueprint_warnings(const AbBlueprint *blueprint) {
    return blueprint->warnings;
}
