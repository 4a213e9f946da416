/* Reads a character's clips and brings them onto its rig. */
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/file.h"
#include "animblend/base/names.h"
#include "scene/clip_fit.h"
#include "scene/gather.h"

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

static void clear_loose_clip(gpointer data) {
    AbLooseClip *clip = data;
    ab_raw_clip_free(clip->raw);
    g_free(clip->alias);
}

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

static gboolean changes_curves(const xmlNode *element) {
    static const char *const ATTRIBUTES[] = {"from", "to", "travel", "seam"};
    gboolean changes = ab_xml_child(element, "marker") != NULL;
    for (guint i = 0; i < G_N_ELEMENTS(ATTRIBUTES); i++) {
        changes |= ab_xml_text(element, ATTRIBUTES[i], NULL) != NULL;
    }
    return changes;
}

AbLooseClip *ab_gather_clip(AbGatherer *gatherer, const AbRawClip *source, const AbRig *source_rig,
                            const xmlNode *element, GError **error) {
    const AbRig *rig = gatherer->cast->rig;
    AbLooseClip clip = {.source = source_rig};
    clip.raw = ab_fit_clip(source, source_rig, rig, element, &clip.options, error);
    if (!clip.raw) {
        return NULL;
    }
    if (element && clip.raw->duration > 0 && ab_raw_clip_moves(source) &&
        !ab_raw_clip_moves(clip.raw)) {
        g_ptr_array_add(
            gatherer->loading->warnings,
            g_strdup_printf("%s: clip \"%s\" stands still on this avatar, which lacks the joints "
                            "or blendshapes that it moves; \"animblend check\" shows what each has",
                            ab_xml_text(element, "file", ""), source->name));
    }
    const AbUnityClipSettings *settings = ab_unity_library_settings(gatherer->unity, source);
    if (settings) {
        follow_settings(&clip, settings, rig, element);
    }
    g_free(clip.raw->name);
    clip.raw->name =
        ab_name_make_unique(gatherer->names, ab_xml_text(element, "name", source->name));
    if (!changes_curves(element)) {
        g_hash_table_insert(gatherer->unchanged[ab_xml_flag(element, "mirror", FALSE)],
                            (gpointer)source, clip.raw->name);
    }
    g_array_append_val(gatherer->clips, clip);
    return &g_array_index(gatherer->clips, AbLooseClip, gatherer->clips->len - 1);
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
        gboolean is_cut = ab_unity_library_settings(gatherer->unity, clip) != NULL;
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
    guint count_before = gatherer->clips->len;
    const AbRawClip *only = element ? only_clip(gatherer, model, element) : NULL;
    for (guint i = 0; i < model->clips->len; i++) {
        g_autoptr(GError) cause = NULL;
        const AbRawClip *source = model->clips->pdata[i];
        AbLooseClip *clip = ab_gather_clip(gatherer, source, model->rig, element, &cause);
        if (clip) {
            clip->alias = source == only ? ab_unity_stem(path) : NULL;
            continue;
        }
        if (element && i + 1 == model->clips->len && gatherer->clips->len == count_before) {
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
    g_autoptr(AbRawClip) source = ab_mapper_load_clip(gatherer->cast->mapper, path, error);
    AbLooseClip *clip =
        source ? ab_gather_clip(gatherer, source, gatherer->cast->rig, element, error) : NULL;
    if (clip) {
        clip->source = NULL;
    }
    for (guint i = 0; i < G_N_ELEMENTS(gatherer->unchanged); i++) {
        g_hash_table_remove(gatherer->unchanged[i], source);
    }
    return clip != NULL;
}

static gboolean add_file(AbGatherer *gatherer, const xmlNode *element, GError **error) {
    g_autofree char *path = ab_config_path(gatherer->loading->config, element, "file");
    if (ab_path_has_extension(path, ".bap") || ab_path_has_extension(path, ".fap")) {
        return add_frames(gatherer, path, element, error);
    }
    const xmlNode *humanoid = ab_xml_child(element, "humanoid");
    const AbModel *model = ab_unity_makes_clips(path)
                               ? ab_unity_library_load(gatherer->unity, path, humanoid, error)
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
        AbLooseClip *clip = g_hash_table_contains(gatherer->names, source->name)
                                ? NULL
                                : ab_gather_clip(gatherer, source, mannequin->rig, NULL, NULL);
        if (clip) {
            clip->built_in = TRUE;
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

GArray *ab_cast_gather_clips(AbLoading *loading, AbCast *cast, const xmlNode *character,
                             AbUnityLibrary *unity, GError **error) {
    g_autoptr(GArray) clips = g_array_new(FALSE, FALSE, sizeof(AbLooseClip));
    g_autoptr(GHashTable) names = ab_name_set_new();
    g_autoptr(GHashTable) plain = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) mirrored = g_hash_table_new(NULL, NULL);
    g_array_set_clear_func(clips, clear_loose_clip);
    const char *path = cast->avatar_path;
    const xmlNode *humanoid = ab_xml_child(character, "humanoid");
    const AbModel *avatar = ab_loading_model(loading, path, humanoid, NULL);
    AbGatherer gatherer = {loading, cast, clips, names, unity, {plain, mirrored}};
    if (path) {
        const AbModel *cut =
            ab_unity_lists_clips(path) ? ab_unity_library_load(unity, path, NULL, NULL) : NULL;
        add_all(&gatherer, cut ? cut : avatar, path, NULL, NULL);
    }
    gboolean ok = add_elements(&gatherer, character, "clips", add_file, error) &&
                  add_elements(&gatherer, character, "controller", ab_gather_controller, error) &&
                  (!ab_rig_has_upper_body(cast->rig) || add_built_in(&gatherer, error));
    return ok ? g_steal_pointer(&clips) : NULL;
}
