#include "scene/clip_list.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbClipList, ab_clip_list_free)

gboolean ab_character_plants_feet(const xmlNode *character) {
    return ab_xml_flag(ab_xml_child(character, "feet"), "plant", TRUE);
}

char *ab_clip_list_key(const AbLoading *loading, const xmlNode *character) {
    g_autofree char *avatar = ab_avatar_key(character);
    GString *key = g_string_new(avatar);
    g_string_append_c(key, ab_character_plants_feet(character) ? '1' : '0');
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

AbClipList *ab_clip_list_new(AbLoading *loading, AbAvatar *avatar, const xmlNode *character,
                             GError **error) {
    g_autoptr(AbClipList) clip_list = g_new(AbClipList, 1);
    *clip_list = (AbClipList){.avatar = avatar,
                              .element = character,
                              .listed = g_array_new(FALSE, FALSE, sizeof(AbListedClip)),
                              .shared = g_array_new(FALSE, FALSE, sizeof(AbControllerSettings)),
                              .clips = {.all = g_ptr_array_new(), .indices = ab_name_index_new()}};
    g_array_set_clear_func(clip_list->listed, clear_listed);
    return ab_clip_list_gather(clip_list, loading, error) ? g_steal_pointer(&clip_list) : NULL;
}

gboolean ab_clip_list_load_classes(AbClipList *clip_list, const AbLoading *loading,
                                   GError **error) {
    for (const AbControllerClass *const *class = loading->classes; *class; class ++) {
        const AbControllerSettings *shared =
            ab_avatar_load_class(clip_list->avatar, loading, *class, clip_list->element, error);
        if (!shared) {
            ab_xml_locate_error(error, clip_list->element);
            return FALSE;
        }
        g_array_append_vals(clip_list->shared, shared, 1);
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

gboolean ab_clip_list_pack(AbClipList *clip_list, const AbLoading *loading, GError **error) {
    AbAvatar *avatar = clip_list->avatar;
    if (!avatar->layout) {
        ab_avatar_lay_out(avatar, loading);
    }
    clip_list->layout = avatar->layout;
    for (guint i = 0; i < clip_list->listed->len; i++) {
        const AbListedClip *clip = &g_array_index(clip_list->listed, AbListedClip, i);
        AbMotion *motion = ab_avatar_clip_motion(avatar, loading, clip->index, clip->name, error);
        if (!motion) {
            ab_xml_locate_error(error, clip_list->element);
            return FALSE;
        }
        ab_name_index_set(clip_list->clips.indices, motion->name, (int)i);
        g_ptr_array_add(clip_list->clips.all, motion);
        clip_list->clips.built_in_from +=
            !g_array_index(avatar->loose, AbLooseClip, clip->index).built_in;
    }
    add_aliases(&clip_list->clips, clip_list->listed);
    g_clear_pointer(&clip_list->listed, g_array_unref);
    return TRUE;
}

void ab_clip_list_free(AbClipList *clip_list) {
    g_clear_pointer(&clip_list->listed, g_array_unref);
    g_array_unref(clip_list->shared);
    ab_name_index_free(clip_list->clips.indices);
    g_ptr_array_unref(clip_list->clips.all);
    xmlFreeDoc(clip_list->controller);
    g_free(clip_list);
}
