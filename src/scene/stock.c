#include "scene/stock.h"

#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbStock, ab_stock_free)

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

char *ab_stock_key(const xmlNode *character) {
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

static gboolean bind_avatar(AbStock *stock, AbLoading *loading, const xmlNode *character,
                            GError **error) {
    stock->avatar_path = ab_config_path(loading->config, character, "avatar");
    const AbModel *avatar =
        ab_loading_model(loading, stock->avatar_path, ab_xml_child(character, "humanoid"), error);
    if (!avatar) {
        ab_xml_locate_error(error, character);
        return FALSE;
    }
    stock->rig = ab_rig_ref(avatar->rig);
    stock->live = ab_channels_new(stock->rig);
    stock->unity = ab_unity_library_new(avatar, stock->avatar_path,
                                        ab_xml_child(character, "humanoid"), loading->warnings);
    if (stock->avatar_path) {
        const AbModel *cut =
            ab_unity_lists_clips(stock->avatar_path)
                ? ab_unity_library_load(stock->unity, stock->avatar_path, NULL, NULL)
                : NULL;
        stock->own_clips = cut ? cut : avatar;
    }
    AbMapperOptions options = {.profile = ab_xml_text(character, "profile", NULL),
                               .element = ab_xml_child(character, "mapper"),
                               .folder = loading->config->folder,
                               .exact = loading->options->greta_only};
    stock->mapper = ab_mapper_new(stock->rig, &options, error);
    if (stock->mapper) {
        g_ptr_array_extend(loading->warnings, (GPtrArray *)ab_mapper_warnings(stock->mapper),
                           copy_string, NULL);
    }
    return stock->mapper != NULL;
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

AbStock *ab_stock_new(AbLoading *loading, const xmlNode *character, GError **error) {
    g_autoptr(AbStock) stock = g_new(AbStock, 1);
    *stock = (AbStock){.frame_clips = new_named_table((GDestroyNotify)ab_raw_clip_free),
                       .loose = g_array_new(FALSE, FALSE, sizeof(AbLooseClip)),
                       .loose_indices = new_named_table(NULL),
                       .settings = new_named_table(free_settings),
                       .masks = new_content_table(NULL),
                       .motions = new_content_table((GDestroyNotify)ab_motion_free),
                       .shape_clips = new_named_table((GDestroyNotify)ab_motion_free),
                       .store = loading->store};
    g_array_set_clear_func(stock->loose, clear_loose_clip);
    return bind_avatar(stock, loading, character, error) ? g_steal_pointer(&stock) : NULL;
}

void ab_stock_end_loading(AbStock *stock) {
    g_clear_pointer(&stock->loose, g_array_unref);
    g_clear_pointer(&stock->loose_indices, g_hash_table_unref);
    g_clear_pointer(&stock->frame_clips, g_hash_table_unref);
    g_clear_pointer(&stock->unity, ab_unity_library_free);
    g_clear_pointer(&stock->live, ab_channels_free);
}

void ab_stock_free(AbStock *stock) {
    ab_stock_end_loading(stock);
    g_hash_table_unref(stock->settings);
    g_hash_table_unref(stock->masks);
    g_hash_table_unref(stock->motions);
    g_hash_table_unref(stock->shape_clips);
    ab_layout_free(stock->layout);
    g_clear_pointer(&stock->mapper, ab_mapper_free);
    g_clear_pointer(&stock->rig, ab_rig_unref);
    g_free(stock->avatar_path);
    g_free(stock);
}

const AbControllerSettings *ab_stock_load_class(AbStock *stock, const AbLoading *loading,
                                                const AbControllerClass *class,
                                                const xmlNode *character, GError **error) {
    g_assert(!stock->layout);
    g_autoptr(GString) key = g_string_new(class->name);
    ab_append_class_key(key, class, character);
    AbControllerSettings *known = g_hash_table_lookup(stock->settings, key->str);
    if (known) {
        return known;
    }
    AbAvatarLoading avatar = {.rig = stock->rig,
                              .mapper = stock->mapper,
                              .avatar_path = stock->avatar_path,
                              .clips = stock->loose,
                              .element = shared_element(class, character),
                              .shown = has_layer_of(character, class->name),
                              .exact = loading->options->greta_only,
                              .live = stock->live,
                              .warnings = loading->warnings};
    AbControllerSettings shared = {.class = class};
    if (class->load_shared && !(shared.settings = class->load_shared(&avatar, error))) {
        return NULL;
    }
    known = g_memdup2(&shared, sizeof shared);
    g_hash_table_insert(stock->settings, g_strdup(key->str), known);
    return known;
}

static void keep_old_lanes(const AbRig *rig, const GList *old_stocks, AbChannels *live) {
    for (; old_stocks; old_stocks = old_stocks->next) {
        const AbLayout *old = ((const AbStock *)old_stocks->data)->layout;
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
static void probe_parts(AbStock *stock, const AbChannels *channels) {
    static const AbChannelKind KINDS[] = {AB_CHANNEL_ROTATION, AB_CHANNEL_SHAPE,
                                          AB_CHANNEL_TRANSLATION};
    for (guint k = 0; k < G_N_ELEMENTS(KINDS); k++) {
        for (int i = 0; i < stock->layout->counts[KINDS[k]]; i++) {
            int target = stock->layout->targets[KINDS[k]][i];
            AbPart part = ab_channel_part(stock->rig, KINDS[k], target);
            if (part != AB_PART_NONE && stock->probes[part] < 0 &&
                (!channels || channels->has[KINDS[k]][target])) {
                stock->probes[part] = ab_weights_index(stock->layout, KINDS[k], target);
            }
        }
    }
}

/* A channel that the mapper moves says most about who has the part. */
static void choose_probes(AbStock *stock) {
    for (AbPart part = 0; part < AB_PART_COUNT; part++) {
        stock->probes[part] = -1;
    }
    probe_parts(stock, ab_mapper_body_channels(stock->mapper));
    probe_parts(stock, ab_mapper_face_channels(stock->mapper));
    probe_parts(stock, NULL);
}

void ab_stock_lay_out(AbStock *stock, const AbLoading *loading) {
    for (guint i = 0; i < stock->loose->len; i++) {
        const AbLooseClip *clip = &g_array_index(stock->loose, AbLooseClip, i);
        ab_clip_mark_live(clip->raw, stock->rig, &clip->options, stock->live);
    }
    keep_old_lanes(stock->rig, loading->old_stocks, stock->live);
    stock->layout = ab_layout_new(stock->rig, stock->live);
    choose_probes(stock);
}

const float *ab_stock_share_mask(AbStock *stock, float *weights) {
    g_autoptr(GBytes) mask = g_bytes_new_with_free_func(
        weights, stock->layout->weight_count * sizeof(float), g_aligned_free, weights);
    const float *shared = g_hash_table_lookup(stock->masks, mask);
    if (shared) {
        return shared;
    }
    g_hash_table_insert(stock->masks, g_steal_pointer(&mask), weights);
    return weights;
}
