#include "scene/avatar.h"

#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbAvatar, ab_avatar_free)

/* A character without <layer> elements has layers of every source. */
static gboolean has_layer_of(const xmlNode *character, const char *source) {
    AB_XML_FOR_EACH (child, character) {
        if (ab_xml_is(child, "layer") && strcmp(ab_xml_text(child, "source", ""), source) == 0) {
            return TRUE;
        }
    }
    return !ab_xml_child(character, "layer");
}

void ab_append_element(GString *text, const xmlNode *element) {
    if (element) {
        xmlBuffer *buffer = xmlBufferCreate();
        xmlNodeDump(buffer, element->doc, (xmlNode *)element, 0, 0);
        g_string_append(text, (const char *)xmlBufferContent(buffer));
        xmlBufferFree(buffer);
    }
}

static const xmlNode *shared_element(const AbControllerClass *class, const xmlNode *character) {
    return class->element_is_shared ? ab_xml_child(character, class->name) : NULL;
}

void ab_append_class_key(GString *text, const AbControllerClass *class, const xmlNode *character) {
    g_string_append_c(text, has_layer_of(character, class->name) ? '1' : '0');
    ab_append_element(text, shared_element(class, character));
}

char *ab_avatar_key(const xmlNode *character) {
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%s:%s\n", ab_xml_text(character, "profile", ""),
                    ab_xml_text(character, "avatar", ""));
    ab_append_element(key, ab_xml_child(character, "humanoid"));
    ab_append_element(key, ab_xml_child(character, "mapper"));
    return g_string_free(key, FALSE);
}

const AbModel *ab_loading_model(AbLoading *loading, const char *path, const xmlNode *humanoid,
                                GError **error) {
    g_autoptr(GString) key = g_string_new(path);
    ab_append_element(key, humanoid);
    AbModel *model = g_hash_table_lookup(loading->models, key->str);
    if (model) {
        return model;
    }
    const AbBlueprintOptions *options = loading->options;
    model =
        (options->load_model ? options->load_model : ab_unity_avatar_load)(path, humanoid, error);
    if (!model) {
        return NULL;
    }
    g_hash_table_insert(loading->models, g_strdup(key->str), model);
    for (guint i = 0; path && i < model->warnings->len; i++) {
        const char *warning = model->warnings->pdata[i];
        g_ptr_array_add(loading->warnings, g_strdup_printf("%s: %s", path, warning));
    }
    return model;
}

static gpointer copy_string(gconstpointer text, G_GNUC_UNUSED gpointer data) {
    return g_strdup(text);
}

static gboolean bind_avatar(AbAvatar *avatar, AbLoading *loading, const xmlNode *character,
                            GError **error) {
    avatar->path = ab_config_path(loading->config, character, "avatar");
    const AbModel *model =
        ab_loading_model(loading, avatar->path, ab_xml_child(character, "humanoid"), error);
    if (!model) {
        ab_xml_locate_error(error, character);
        return FALSE;
    }
    avatar->rig = ab_rig_ref(model->rig);
    avatar->live = ab_channels_new(avatar->rig);
    avatar->unity = ab_unity_library_new(model, avatar->path, ab_xml_child(character, "humanoid"),
                                         loading->warnings);
    if (avatar->path) {
        const AbModel *cut = ab_unity_lists_clips(avatar->path)
                                 ? ab_unity_library_load(avatar->unity, avatar->path, NULL, NULL)
                                 : NULL;
        avatar->own_clips = cut ? cut : model;
    }
    AbMapperOptions options = {.profile = ab_xml_text(character, "profile", NULL),
                               .element = ab_xml_child(character, "mapper"),
                               .folder = loading->config->folder,
                               .exact = loading->options->greta_only};
    avatar->mapper = ab_mapper_new(avatar->rig, &options, error);
    if (avatar->mapper) {
        g_ptr_array_extend(loading->warnings, (GPtrArray *)ab_mapper_warnings(avatar->mapper),
                           copy_string, NULL);
    }
    return avatar->mapper != NULL;
}

static void free_settings(gpointer data) {
    AbControllerSettings *shared = data;
    if (shared->class->free_shared) {
        shared->class->free_shared(shared->settings);
    }
    g_free(shared);
}

static void clear_loose_clip(gpointer clip) {
    ab_raw_clip_free(((AbLooseClip *)clip)->raw);
}

static GHashTable *new_named_table(GDestroyNotify free_value) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

static GHashTable *new_content_table(GDestroyNotify free_value) {
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                                 free_value);
}

AbAvatar *ab_avatar_new(AbLoading *loading, const xmlNode *character, GError **error) {
    g_autoptr(AbAvatar) avatar = g_new(AbAvatar, 1);
    *avatar = (AbAvatar){.frame_clips = new_named_table((GDestroyNotify)ab_raw_clip_free),
                         .loose = g_array_new(FALSE, FALSE, sizeof(AbLooseClip)),
                         .loose_indices = new_named_table(NULL),
                         .settings = new_named_table(free_settings),
                         .masks = new_content_table(NULL),
                         .motions = new_content_table((GDestroyNotify)ab_motion_free),
                         .shape_clips = new_named_table((GDestroyNotify)ab_motion_free),
                         .store = loading->store};
    g_array_set_clear_func(avatar->loose, clear_loose_clip);
    return bind_avatar(avatar, loading, character, error) ? g_steal_pointer(&avatar) : NULL;
}

void ab_avatar_end_loading(AbAvatar *avatar) {
    g_clear_pointer(&avatar->loose, g_array_unref);
    g_clear_pointer(&avatar->loose_indices, g_hash_table_unref);
    g_clear_pointer(&avatar->frame_clips, g_hash_table_unref);
    g_clear_pointer(&avatar->unity, ab_unity_library_free);
    g_clear_pointer(&avatar->live, ab_channels_free);
}

void ab_avatar_free(AbAvatar *avatar) {
    ab_avatar_end_loading(avatar);
    g_hash_table_unref(avatar->settings);
    g_hash_table_unref(avatar->masks);
    g_hash_table_unref(avatar->motions);
    g_hash_table_unref(avatar->shape_clips);
    ab_layout_free(avatar->layout);
    g_clear_pointer(&avatar->mapper, ab_mapper_free);
    g_clear_pointer(&avatar->rig, ab_rig_unref);
    g_free(avatar->path);
    g_free(avatar);
}

const AbControllerSettings *ab_avatar_load_class(AbAvatar *avatar, const AbLoading *loading,
                                                 const AbControllerClass *class,
                                                 const xmlNode *character, GError **error) {
    g_assert(!avatar->layout);
    g_autoptr(GString) key = g_string_new(class->name);
    ab_append_class_key(key, class, character);
    AbControllerSettings *known = g_hash_table_lookup(avatar->settings, key->str);
    if (known) {
        return known;
    }
    AbAvatarLoading lent = {.rig = avatar->rig,
                            .mapper = avatar->mapper,
                            .avatar_path = avatar->path,
                            .clips = avatar->loose,
                            .element = shared_element(class, character),
                            .shown = has_layer_of(character, class->name),
                            .exact = loading->options->greta_only,
                            .live = avatar->live,
                            .warnings = loading->warnings};
    AbControllerSettings shared = {.class = class};
    if (class->load_shared && !(shared.settings = class->load_shared(&lent, error))) {
        return NULL;
    }
    known = g_memdup2(&shared, sizeof shared);
    g_hash_table_insert(avatar->settings, g_strdup(key->str), known);
    return known;
}

static void keep_old_lanes(const AbRig *rig, const GList *old_avatars, AbChannels *live) {
    for (; old_avatars; old_avatars = old_avatars->next) {
        const AbLayout *old = ((const AbAvatar *)old_avatars->data)->layout;
        if (!ab_rig_is_like(rig, old->rig)) {
            continue;
        }
        for (AbChannelKind kind = 0; kind < AB_CHANNEL_KINDS; kind++) {
            for (int i = 0; i < old->counts[kind]; i++) {
                live->has[kind][old->targets[kind][i]] = 1;
            }
        }
    }
}

/* Keeps the probes that are already set. NULL `channels` stands for all. */
static void probe_parts(AbAvatar *avatar, const AbChannels *channels) {
    static const AbChannelKind KINDS[] = {AB_CHANNEL_ROTATION, AB_CHANNEL_SHAPE,
                                          AB_CHANNEL_TRANSLATION};
    for (guint k = 0; k < G_N_ELEMENTS(KINDS); k++) {
        for (int i = 0; i < avatar->layout->counts[KINDS[k]]; i++) {
            int target = avatar->layout->targets[KINDS[k]][i];
            AbPart part = ab_channel_part(avatar->rig, KINDS[k], target);
            if (part != AB_PART_NONE && avatar->probes[part] < 0 &&
                (!channels || channels->has[KINDS[k]][target])) {
                avatar->probes[part] = ab_weights_index(avatar->layout, KINDS[k], target);
            }
        }
    }
}

/* A channel that the mapper moves says most about who has the part. */
static void choose_probes(AbAvatar *avatar) {
    for (AbPart part = 0; part < AB_PART_COUNT; part++) {
        avatar->probes[part] = -1;
    }
    probe_parts(avatar, ab_mapper_body_channels(avatar->mapper));
    probe_parts(avatar, ab_mapper_face_channels(avatar->mapper));
    probe_parts(avatar, NULL);
}

void ab_avatar_lay_out(AbAvatar *avatar, const AbLoading *loading) {
    for (guint i = 0; i < avatar->loose->len; i++) {
        const AbLooseClip *clip = &g_array_index(avatar->loose, AbLooseClip, i);
        ab_clip_mark_live(clip->raw, avatar->rig, &clip->options, avatar->live);
    }
    keep_old_lanes(avatar->rig, loading->old_avatars, avatar->live);
    avatar->layout = ab_layout_new(avatar->rig, avatar->live);
    choose_probes(avatar);
}

const float *ab_avatar_share_mask(AbAvatar *avatar, float *weights) {
    g_autoptr(GBytes) mask = g_bytes_new_with_free_func(
        weights, avatar->layout->weight_count * sizeof(float), g_aligned_free, weights);
    const float *shared = g_hash_table_lookup(avatar->masks, mask);
    if (shared) {
        return shared;
    }
    g_hash_table_insert(avatar->masks, g_steal_pointer(&mask), weights);
    return weights;
}
