#include "scene/cast.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbCast, ab_cast_free)

char *ab_cast_key(const AbLoading *loading, const xmlNode *character) {
    g_autofree char *stock = ab_stock_key(character);
    GString *key = g_string_new(stock);
    AB_XML_FOR_EACH (child, character) {
        if (ab_xml_is(child, "clips") || ab_xml_is(child, "controller")) {
            ab_append_element(key, child);
        }
    }
    for (const AbControllerClass *const *class = loading->classes; *class; class ++) {
        ab_append_class_key(key, *class, character);
    }
    return g_string_free(key, FALSE);
}

static void clear_listed(gpointer data) {
    AbListedClip *clip = data;
    g_free(clip->name);
    g_free(clip->alias);
}

AbCast *ab_cast_new(AbLoading *loading, AbStock *stock, const xmlNode *character, GError **error) {
    g_autoptr(AbCast) cast = g_new(AbCast, 1);
    *cast = (AbCast){.stock = stock,
                     .element = character,
                     .listed = g_array_new(FALSE, FALSE, sizeof(AbListedClip)),
                     .shared = g_array_new(FALSE, FALSE, sizeof(AbControllerSettings)),
                     .clips = {.all = g_ptr_array_new(), .indices = ab_name_index_new()}};
    g_array_set_clear_func(cast->listed, clear_listed);
    return ab_cast_list_clips(cast, loading, error) ? g_steal_pointer(&cast) : NULL;
}

gboolean ab_cast_load_classes(AbCast *cast, const AbLoading *loading, GError **error) {
    for (const AbControllerClass *const *class = loading->classes; *class; class ++) {
        const AbControllerSettings *shared =
            ab_stock_load_class(cast->stock, loading, *class, cast->element, error);
        if (!shared) {
            ab_xml_locate_error(error, cast->element);
            return FALSE;
        }
        g_array_append_vals(cast->shared, shared, 1);
    }
    return TRUE;
}

static void add_aliases(AbClipSet *set, const GArray *listed) {
    for (guint i = 0; i < listed->len; i++) {
        const char *alias = g_array_index(listed, AbListedClip, i).alias;
        int holder = alias ? ab_name_index_find(set->indices, alias) : 0;
        if (alias && (holder < 0 || holder >= set->built_in_from)) {
            ab_name_index_set(set->indices, alias, (int)i);
        }
    }
}

gboolean ab_cast_pack(AbCast *cast, const AbLoading *loading, GError **error) {
    AbStock *stock = cast->stock;
    if (!stock->layout) {
        ab_stock_lay_out(stock, loading);
    }
    cast->layout = stock->layout;
    for (guint i = 0; i < cast->listed->len; i++) {
        const AbListedClip *clip = &g_array_index(cast->listed, AbListedClip, i);
        AbMotion *motion = ab_stock_clip_motion(stock, loading, clip->index, clip->name, error);
        if (!motion) {
            ab_xml_locate_error(error, cast->element);
            return FALSE;
        }
        ab_name_index_set(cast->clips.indices, motion->name, (int)i);
        g_ptr_array_add(cast->clips.all, motion);
        cast->clips.built_in_from +=
            !g_array_index(stock->loose, AbLooseClip, clip->index).built_in;
    }
    add_aliases(&cast->clips, cast->listed);
    g_clear_pointer(&cast->listed, g_array_unref);
    return TRUE;
}

void ab_cast_free(AbCast *cast) {
    g_clear_pointer(&cast->listed, g_array_unref);
    g_array_unref(cast->shared);
    ab_name_index_free(cast->clips.indices);
    g_ptr_array_unref(cast->clips.all);
    xmlFreeDoc(cast->controller);
    g_free(cast);
}
