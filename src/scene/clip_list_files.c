/* Reads a character's clips into its avatar, and names them. */
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/file.h"
#include "animblend/base/names.h"
#include "scene/clip_fit.h"
#include "scene/gather.h"

static gboolean changes_curves(const xmlNode *element) {
    gboolean changes = ab_xml_child(element, "marker") != NULL;
    for (const char *const *name = AB_FIT_ATTRIBUTES; *name; name++) {
        changes |= ab_xml_text(element, *name, NULL) != NULL;
    }
    return changes;
}

AbListedClip *ab_gather_clip(AbGatherer *gatherer, const AbRawClip *source, const AbRig *source_rig,
                             const xmlNode *element, GError **error) {
    GArray *listed = gatherer->clip_list->listed;
    gboolean plants_feet = ab_character_plants_feet(gatherer->clip_list->element);
    AbListedClip clip = {.index = ab_avatar_fit_clip(gatherer->avatar, gatherer->loading, source,
                                                     source_rig, element, plants_feet, error)};
    if (clip.index < 0) {
        return NULL;
    }
    clip.name = ab_name_make_unique(gatherer->names, ab_xml_text(element, "name", source->name));
    if (!changes_curves(element)) {
        g_hash_table_insert(gatherer->unchanged[ab_xml_flag(element, "mirror", FALSE)],
                            (gpointer)source, clip.name);
    }
    g_array_append_val(listed, clip);
    return &g_array_index(listed, AbListedClip, listed->len - 1);
}

static AbLooseClip *loose_of(const AbGatherer *gatherer, const AbListedClip *clip) {
    return &g_array_index(gatherer->avatar->loose, AbLooseClip, clip->index);
}

/* A take of a few frames is a library of poses. */
static int liveliness(const AbRawClip *clip) {
    const float few_frames = 0.15F; /* seconds */
    return ab_raw_clip_moves(clip) ? 2 + (clip->duration > few_frames) : clip->duration > 0;
}

/* The clip that a file stands for, or NULL: the only one that its .meta cuts, unless the element
 * trims, and else its only take. Poses do not count beside a clip that moves. */
static const AbRawClip *only_clip(const AbGatherer *gatherer, const AbModel *model,
                                  const xmlNode *element) {
    const AbRawClip *last[2] = {0};
    int counts[2] = {0};
    int liveliest = 0;
    for (guint i = 0; i < model->clips->len; i++) {
        liveliest = MAX(liveliest, liveliness(model->clips->pdata[i]));
    }
    for (guint i = 0; i < model->clips->len; i++) {
        const AbRawClip *clip = model->clips->pdata[i];
        gboolean is_cut = ab_unity_library_settings(gatherer->avatar->unity, clip) != NULL;
        if (liveliness(clip) == liveliest) {
            last[is_cut] = clip;
            counts[is_cut]++;
        }
    }
    gboolean trims = ab_xml_text(element, "from", NULL) || ab_xml_text(element, "to", NULL);
    gboolean takes_cut = counts[TRUE] == 1 && !(trims && counts[FALSE] == 1);
    return counts[takes_cut] == 1 ? last[takes_cut] : NULL;
}

/* A clip that does not fit is only a warning, so long as another of its file does. */
static gboolean add_all(AbGatherer *gatherer, const AbModel *model, const char *path,
                        const xmlNode *element, GError **error) {
    guint count_before = gatherer->clip_list->listed->len;
    const AbRawClip *only = element ? only_clip(gatherer, model, element) : NULL;
    for (guint i = 0; i < model->clips->len; i++) {
        g_autoptr(GError) cause = NULL;
        const AbRawClip *source = model->clips->pdata[i];
        AbListedClip *clip = ab_gather_clip(gatherer, source, model->rig, element, &cause);
        if (clip) {
            clip->alias = source == only ? ab_unity_stem(path) : NULL;
            continue;
        }
        if (element && i + 1 == model->clips->len &&
            gatherer->clip_list->listed->len == count_before) {
            return ab_fail(error, AB_ERROR_INVALID, "%s: %s", path, cause->message);
        }
        g_ptr_array_add(gatherer->loading->warnings,
                        g_strdup_printf("%s: %s", path, cause->message));
    }
    return TRUE;
}

static const AbRawClip *find_clip(const AbModel *model, const char *name, GError **error) {
    g_autofree const char **names = g_new(const char *, model->clips->len);
    for (guint i = 0; i < model->clips->len; i++) {
        const AbRawClip *clip = model->clips->pdata[i];
        if (strcmp(clip->name, name) == 0) {
            return clip;
        }
        names[i] = clip->name;
    }
    ab_error_set_unknown(error, "clip", name, names, (int)model->clips->len);
    return NULL;
}

static gboolean add_frames(AbGatherer *gatherer, const char *path, const xmlNode *element,
                           GError **error) {
    AbAvatar *avatar = gatherer->avatar;
    AbRawClip *source = g_hash_table_lookup(avatar->frame_clips, path);
    if (!source && (source = ab_mapper_load_clip(avatar->mapper, path, error))) {
        g_hash_table_insert(avatar->frame_clips, g_strdup(path), source);
    }
    AbListedClip *clip =
        source ? ab_gather_clip(gatherer, source, avatar->rig, element, error) : NULL;
    if (clip) {
        loose_of(gatherer, clip)->source = NULL;
    }
    return clip != NULL;
}

static gboolean add_file(AbGatherer *gatherer, const xmlNode *element, GError **error) {
    g_autofree char *path = ab_config_path(gatherer->loading->config, element, "file");
    if (ab_path_has_extension(path, ".bap") || ab_path_has_extension(path, ".fap")) {
        return add_frames(gatherer, path, element, error);
    }
    const xmlNode *humanoid = ab_xml_child(element, "humanoid");
    const AbModel *model =
        ab_unity_makes_clips(path)
            ? ab_unity_library_load(gatherer->avatar->unity, path, humanoid, error)
            : ab_loading_model(gatherer->loading, path, humanoid, error);
    if (!model) {
        return FALSE;
    }
    if (model->clips->len == 0) {
        return ab_fail(error, AB_ERROR_INVALID, "%s: the file has no animation", path);
    }
    const char *chosen = ab_xml_text(element, "clip", NULL);
    if (!chosen && !ab_xml_text(element, "name", NULL)) {
        return add_all(gatherer, model, path, element, error);
    }
    const AbRawClip *clip =
        chosen ? find_clip(model, chosen, error) : only_clip(gatherer, model, element);
    if (!clip && !chosen) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "%s has %u clips; say which one to name, with clip=\"...\"", path,
                       model->clips->len);
    }
    if (clip && !ab_gather_clip(gatherer, clip, model->rig, element, error)) {
        g_prefix_error(error, "%s: ", path);
        return FALSE;
    }
    return clip != NULL;
}

static gboolean add_built_in(AbGatherer *gatherer, GError **error) {
    const AbModel *mannequin = ab_loading_model(gatherer->loading, NULL, NULL, error);
    for (guint i = 0; mannequin && i < mannequin->clips->len; i++) {
        const AbRawClip *source = mannequin->clips->pdata[i];
        AbListedClip *clip = g_hash_table_contains(gatherer->names, source->name)
                                 ? NULL
                                 : ab_gather_clip(gatherer, source, mannequin->rig, NULL, NULL);
        if (clip) {
            loose_of(gatherer, clip)->built_in = TRUE;
        }
    }
    return mannequin != NULL;
}

/* A controller comes after the <clips>, so that those keep their names. */
static gboolean add_elements(AbGatherer *gatherer, const xmlNode *character, const char *name,
                             gboolean (*add)(AbGatherer *, const xmlNode *, GError **),
                             GError **error) {
    AB_XML_FOR_EACH (child, character) {
        if (ab_xml_is(child, name) && !add(gatherer, child, error)) {
            ab_xml_locate_error(error, child);
            return FALSE;
        }
    }
    return TRUE;
}

gboolean ab_clip_list_gather(AbClipList *clip_list, AbLoading *loading, GError **error) {
    AbAvatar *avatar = clip_list->avatar;
    g_autoptr(GHashTable) names = ab_name_set_new();
    g_autoptr(GHashTable) plain = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) mirrored = g_hash_table_new(NULL, NULL);
    AbGatherer gatherer = {loading, clip_list, avatar, names, {plain, mirrored}};
    if (avatar->own_clips) {
        add_all(&gatherer, avatar->own_clips, avatar->path, NULL, NULL);
    }
    return add_elements(&gatherer, clip_list->element, "clips", add_file, error) &&
           add_elements(&gatherer, clip_list->element, "controller", ab_gather_controller, error) &&
           (!ab_rig_has_upper_body(avatar->rig) || add_built_in(&gatherer, error));
}
