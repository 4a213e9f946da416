/* An avatar's clips and trees, each made once. */
#include <string.h>

#include "animblend/curves/lead_in.h"
#include "scene/avatar.h"
#include "scene/clip_fit.h"

/* Unity's options stand in for the attributes that the element lacks. */
static void follow_settings(AbLooseClip *clip, const AbUnityClipSettings *settings,
                            const AbRig *rig, const xmlNode *element) {
    AbClipOptions *options = &clip->options;
    if (settings->has_root && !ab_xml_text(element, "travel", NULL)) {
        options->path = ab_unity_clip_path(settings, clip->raw, rig);
    }
    if (!ab_xml_text(element, "seam", NULL)) {
        options->seam = settings->blends_loop ? clip->raw->duration : 0;
        options->jumps_at_wrap =
            !settings->blends_loop && ab_clip_has_seam(clip->raw, rig, &options->path);
    }
}

static char *fit_key(const AbRawClip *source, const xmlNode *element, gboolean plants_feet) {
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%p %d %d", (const void *)source, plants_feet,
                    ab_xml_flag(element, "mirror", FALSE));
    for (const char *const *name = AB_FIT_ATTRIBUTES; *name; name++) {
        g_string_append(g_string_append_c(key, ','), ab_xml_text(element, *name, ""));
    }
    AB_XML_FOR_EACH (child, element) {
        ab_append_element(key, ab_xml_is(child, "marker") ? child : NULL);
    }
    return g_string_free(key, FALSE);
}

int ab_avatar_fit_clip(AbAvatar *avatar, const AbLoading *loading, const AbRawClip *source,
                       const AbRig *source_rig, const xmlNode *element, gboolean plants_feet,
                       GError **error) {
    g_autofree char *key = fit_key(source, element, plants_feet);
    gpointer known = NULL;
    if (g_hash_table_lookup_extended(avatar->loose_indices, key, NULL, &known)) {
        return GPOINTER_TO_INT(known);
    }
    AbLooseClip clip = {.source = source_rig};
    clip.raw =
        ab_fit_clip(source, source_rig, avatar->rig, element, plants_feet, &clip.options, error);
    if (!clip.raw) {
        return -1;
    }
    if (element && clip.raw->duration > 0 && !ab_raw_clip_moves(clip.raw) &&
        ab_clip_moves_after_lead_in(source, source_rig)) {
        g_ptr_array_add(
            loading->warnings,
            g_strdup_printf("%s: clip \"%s\" stands still on this avatar, which lacks the joints "
                            "or blendshapes that it moves; \"animblend check\" shows what each has",
                            ab_xml_text(element, "file", ""), source->name));
    }
    const AbUnityClipSettings *settings = ab_unity_library_settings(avatar->unity, source);
    if (settings) {
        follow_settings(&clip, settings, avatar->rig, element);
    }
    int index = (int)avatar->loose->len;
    g_array_append_val(avatar->loose, clip);
    g_hash_table_insert(avatar->loose_indices, g_steal_pointer(&key), GINT_TO_POINTER(index));
    return index;
}

/* A motion's name with its NUL, and then whatever else tells it apart. */
static GByteArray *motion_key(const char *name, gconstpointer contents, gsize size) {
    GByteArray *key =
        g_byte_array_append(g_byte_array_new(), (const guint8 *)name, strlen(name) + 1);
    return g_byte_array_append(key, contents, size);
}

AbMotion *ab_avatar_clip_motion(AbAvatar *avatar, const AbLoading *loading, int index,
                                const char *name, GError **error) {
    g_autoptr(GBytes) key = g_byte_array_free_to_bytes(motion_key(name, &index, sizeof index));
    AbMotion *motion = g_hash_table_lookup(avatar->motions, key);
    if (motion) {
        return motion;
    }
    AbLooseClip *loose = &g_array_index(avatar->loose, AbLooseClip, index);
    if (!loose->packed) {
        g_free(loose->raw->name);
        loose->raw->name = g_strdup(name); /* for an error */
        loose->packed = ab_clip_store_pack(avatar->store, loading->old_store, loose->raw,
                                           avatar->layout, &loose->options, error);
    }
    if (loose->packed) {
        motion = ab_motion_new_clip(name, loose->packed, index);
        g_hash_table_insert(avatar->motions, g_steal_pointer(&key), motion);
    }
    return motion;
}

const AbMotion *ab_avatar_share_tree(AbAvatar *avatar, AbMotion *tree) {
    const AbTree *own = &tree->tree;
    int head[] = {(int)own->kind, own->parameters[0], own->parameters[1], own->normalize};
    g_autoptr(GBytes) key = g_byte_array_free_to_bytes(g_byte_array_append(
        motion_key(tree->name, head, sizeof head), (const guint8 *)own->children,
        own->child_count * sizeof *own->children));
    const AbMotion *known = g_hash_table_lookup(avatar->motions, key);
    if (known) {
        ab_motion_free(tree);
        return known;
    }
    g_hash_table_insert(avatar->motions, g_steal_pointer(&key), tree);
    return tree;
}

const AbMotion *ab_avatar_expression_clip(AbAvatar *avatar, const char *name, GError **error) {
    AbShapeBinding single;
    AbExpression expression = ab_rig_resolve_shape(avatar->rig, name, &single, error);
    AbMotion *motion = g_hash_table_lookup(avatar->shape_clips, name);
    if (motion || expression.binding_count == 0) {
        return motion;
    }
    g_autoptr(AbRawClip) raw = ab_raw_clip_new(name, 0);
    for (int i = 0; i < expression.binding_count; i++) {
        AbShapeBinding binding = expression.bindings[i];
        ab_raw_clip_add_track(raw, AB_CHANNEL_SHAPE, binding.shape, AB_INTERPOLATION_STEP, 1)
            ->values[0] = binding.weight;
    }
    const AbClip *clip = ab_clip_store_pack(avatar->store, NULL, raw, avatar->layout,
                                            &(AbClipOptions){.path.carrier = -1}, NULL);
    motion = ab_motion_new_clip(name, clip, -1);
    g_hash_table_insert(avatar->shape_clips, g_strdup(name), motion);
    return motion;
}
