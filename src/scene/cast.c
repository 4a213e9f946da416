#include "scene/cast.h"

#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbCast, ab_cast_free)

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

char *ab_cast_key(const AbLoading *loading, const xmlNode *character) {
    static const char *const BOUND[] = {"clips", "controller", "humanoid", "mapper", NULL};
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%s:%s\n", ab_xml_text(character, "profile", ""),
                    ab_xml_text(character, "avatar", ""));
    AB_XML_FOR_EACH (child, character) {
        if (g_strv_contains(BOUND, (const char *)child->name)) {
            ab_append_element(key, child);
        }
    }
    for (const AbControllerClass *const *class = loading->classes; *class; class ++) {
        g_string_append_c(key, has_layer_of(character, (*class)->name) ? '1' : '0');
        ab_append_element(key, shared_element(*class, character));
    }
    return g_string_free(key, FALSE);
}

static gpointer copy_string(gconstpointer text, G_GNUC_UNUSED gpointer data) {
    return g_strdup(text);
}

static gboolean bind_avatar(AbCast *cast, AbLoading *loading, const xmlNode *character,
                            GError **error) {
    cast->avatar_path = ab_config_path(loading->config, character, "avatar");
    const AbModel *avatar =
        ab_loading_model(loading, cast->avatar_path, ab_xml_child(character, "humanoid"), error);
    if (!avatar) {
        ab_xml_locate_error(error, character);
        return FALSE;
    }
    cast->rig = ab_rig_ref(avatar->rig);
    AbMapperOptions options = {.profile = ab_xml_text(character, "profile", NULL),
                               .element = ab_xml_child(character, "mapper"),
                               .folder = loading->config->folder,
                               .exact = loading->options->greta_only};
    cast->mapper = ab_mapper_new(cast->rig, &options, error);
    if (cast->mapper) {
        g_ptr_array_extend(loading->warnings, (GPtrArray *)ab_mapper_warnings(cast->mapper),
                           copy_string, NULL);
    }
    return cast->mapper != NULL;
}

static void keep_old_lanes(const AbRig *rig, const GList *old_casts, AbChannels *live) {
    for (; old_casts; old_casts = old_casts->next) {
        const AbLayout *old = ((const AbCast *)old_casts->data)->layout;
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

static void free_shared(gpointer data) {
    const AbControllerSettings *shared = data;
    if (shared->class->free_shared) {
        shared->class->free_shared(shared->settings);
    }
}

static gboolean load_shared(AbCast *cast, const AbLoading *loading, const xmlNode *character,
                            AbAvatarLoading avatar, GError **error) {
    for (const AbControllerClass *const *class = loading->classes; *class; class ++) {
        AbControllerSettings shared = {.class = *class};
        avatar.element = shared_element(*class, character);
        avatar.shown = has_layer_of(character, (*class)->name);
        if ((*class)->load_shared && !(shared.settings = (*class)->load_shared(&avatar, error))) {
            ab_xml_locate_error(error, character);
            return FALSE;
        }
        g_array_append_val(cast->shared, shared);
    }
    return TRUE;
}

static gboolean lay_out(AbCast *cast, const AbLoading *loading, const xmlNode *character,
                        const GArray *clips, GError **error) {
    const AbRig *rig = cast->rig;
    g_autoptr(AbChannels) live = ab_channels_new(rig);
    AbAvatarLoading avatar = {.rig = rig,
                              .mapper = cast->mapper,
                              .avatar_path = cast->avatar_path,
                              .clips = clips,
                              .exact = loading->options->greta_only,
                              .live = live,
                              .warnings = loading->warnings};
    if (!load_shared(cast, loading, character, avatar, error)) {
        return FALSE;
    }
    for (guint i = 0; i < clips->len; i++) {
        const AbLooseClip *clip = &g_array_index(clips, AbLooseClip, i);
        ab_clip_mark_live(clip->raw, rig, &clip->options, live);
    }
    keep_old_lanes(rig, loading->old_casts, live);
    cast->layout = ab_layout_new(rig, live);
    return TRUE;
}

/* Keeps the probes that are already set. NULL `channels` stands for all. */
static void probe_parts(AbCast *cast, const AbChannels *channels) {
    static const AbChannelKind KINDS[] = {AB_CHANNEL_ROTATION, AB_CHANNEL_SHAPE,
                                          AB_CHANNEL_TRANSLATION};
    for (guint k = 0; k < G_N_ELEMENTS(KINDS); k++) {
        for (int i = 0; i < cast->layout->counts[KINDS[k]]; i++) {
            int target = cast->layout->targets[KINDS[k]][i];
            AbPart part = ab_channel_part(cast->rig, KINDS[k], target);
            if (part != AB_PART_NONE && cast->probes[part] < 0 &&
                (!channels || channels->has[KINDS[k]][target])) {
                cast->probes[part] = ab_weights_index(cast->layout, KINDS[k], target);
            }
        }
    }
}

/* A channel that the mapper moves says most about who has the part. */
static void choose_probes(AbCast *cast) {
    for (AbPart part = 0; part < AB_PART_COUNT; part++) {
        cast->probes[part] = -1;
    }
    probe_parts(cast, ab_mapper_body_channels(cast->mapper));
    probe_parts(cast, ab_mapper_face_channels(cast->mapper));
    probe_parts(cast, NULL);
}

static void add_aliases(AbClipSet *set, const GArray *clips) {
    for (guint i = 0; i < clips->len; i++) {
        const char *alias = g_array_index(clips, AbLooseClip, i).alias;
        int holder = alias ? ab_name_index_find(set->indices, alias) : 0;
        if (alias && (holder < 0 || holder >= set->built_in_from)) {
            ab_name_index_set(set->indices, alias, (int)i);
        }
    }
}

static gboolean pack_clips(AbCast *cast, const GArray *clips, GError **error) {
    for (guint i = 0; i < clips->len; i++) {
        const AbLooseClip *loose = &g_array_index(clips, AbLooseClip, i);
        AbClip *clip = ab_clip_pack(loose->raw, cast->layout, &loose->options, cast->arena, error);
        if (!clip) {
            return FALSE;
        }
        AbMotion *motion = ab_motion_new_clip(loose->raw->name, clip, cast->layout);
        ab_motion_set_markers(motion, loose->raw->markers);
        ab_name_index_set(cast->clips.indices, motion->name, (int)i);
        g_ptr_array_add(cast->clips.all, motion);
        cast->clips.built_in_from += !loose->built_in;
    }
    add_aliases(&cast->clips, clips);
    return TRUE;
}

AbCast *ab_cast_new(AbLoading *loading, const xmlNode *character, GError **error) {
    g_autoptr(AbCast) cast = g_new0(AbCast, 1);
    cast->arena = ab_arena_new();
    cast->shared = g_array_new(FALSE, FALSE, sizeof(AbControllerSettings));
    g_array_set_clear_func(cast->shared, free_shared);
    cast->clips.all = g_ptr_array_new_with_free_func((GDestroyNotify)ab_motion_free);
    cast->shape_clips =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)ab_motion_free);
    cast->clips.indices = ab_name_index_new();
    cast->masks =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    if (!bind_avatar(cast, loading, character, error)) {
        return NULL;
    }
    const xmlNode *humanoid = ab_xml_child(character, "humanoid");
    g_autoptr(AbUnityLibrary) unity =
        ab_unity_library_new(ab_loading_model(loading, cast->avatar_path, humanoid, NULL),
                             cast->avatar_path, humanoid, loading->warnings);
    g_autoptr(GArray) clips = ab_cast_gather_clips(loading, cast, character, unity, error);
    if (!clips || !lay_out(cast, loading, character, clips, error)) {
        return NULL;
    }
    choose_probes(cast);
    if (!pack_clips(cast, clips, error)) {
        ab_xml_locate_error(error, character);
        return NULL;
    }
    return g_steal_pointer(&cast);
}

void ab_cast_free(AbCast *cast) {
    g_array_unref(cast->shared);
    g_hash_table_unref(cast->masks);
    ab_name_index_free(cast->clips.indices);
    g_hash_table_unref(cast->shape_clips);
    g_ptr_array_unref(cast->clips.all);
    ab_arena_free(cast->arena);
    ab_layout_free(cast->layout);
    g_clear_pointer(&cast->mapper, ab_mapper_free);
    g_clear_pointer(&cast->rig, ab_rig_unref);
    xmlFreeDoc(cast->controller);
    g_free(cast->avatar_path);
    g_free(cast);
}

const float *ab_cast_share_mask(AbCast *cast, float *weights) {
    g_autoptr(GBytes) mask = g_bytes_new_with_free_func(
        weights, cast->layout->weight_count * sizeof(float), g_aligned_free, weights);
    const float *shared = g_hash_table_lookup(cast->masks, mask);
    if (shared) {
        return shared;
    }
    g_hash_table_insert(cast->masks, g_steal_pointer(&mask), weights);
    return weights;
}

const AbMotion *ab_cast_expression_clip(AbCast *cast, const char *name, GError **error) {
    AbShapeBinding single;
    AbExpression expression = ab_rig_resolve_shape(cast->rig, name, &single, error);
    AbMotion *motion = g_hash_table_lookup(cast->shape_clips, name);
    if (motion || expression.binding_count == 0) {
        return motion;
    }
    g_autoptr(AbRawClip) raw = ab_raw_clip_new(name, 0);
    for (int i = 0; i < expression.binding_count; i++) {
        AbShapeBinding binding = expression.bindings[i];
        ab_raw_clip_add_track(raw, AB_CHANNEL_SHAPE, binding.shape, AB_INTERPOLATION_STEP, 1)
            ->values[0] = binding.weight;
    }
    AbClip *clip =
        ab_clip_pack(raw, cast->layout, &(AbClipOptions){.path.carrier = -1}, cast->arena, NULL);
    motion = ab_motion_new_clip(name, clip, cast->layout);
    g_hash_table_insert(cast->shape_clips, motion->name, motion);
    return motion;
}
