/* Reads a character's clips and brings them onto its rig. */
#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/file.h"
#include "animblend/base/names.h"
#include "scene/cast.h"
#include "scene/clip_fit.h"

const AbModel *ab_loading_model(AbLoading *loading, const char *path, const xmlNode *humanoid,
                                GError **error) {
    g_autoptr(GString) key = g_string_new(path);
    ab_append_element(key, humanoid);
    AbModel *model = g_hash_table_lookup(loading->models, key->str);
    if (model) {
        return model;
    }
    const AbBlueprintOptions *options = loading->options;
    model = (options->load_model ? options->load_model : ab_model_load)(path, humanoid, error);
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

typedef struct {
    AbLoading *loading;
    const AbCast *cast;
    GArray *clips;
    GHashTable *names;
} Gatherer;

static void clear_loose_clip(gpointer clip) {
    ab_raw_clip_free(((AbLooseClip *)clip)->raw);
}

/* `element` is its <clips>, or NULL. */
static gboolean add_clip(Gatherer *gatherer, const AbRawClip *source, const AbRig *source_rig,
                         const xmlNode *element, GError **error) {
    AbLooseClip clip = {0};
    clip.raw = ab_fit_clip(source, source_rig, gatherer->cast->rig, element, &clip.options, error);
    if (!clip.raw) {
        return FALSE;
    }
    g_free(clip.raw->name);
    clip.raw->name =
        ab_name_make_unique(gatherer->names, ab_xml_text(element, "name", source->name));
    g_array_append_val(gatherer->clips, clip);
    return TRUE;
}

/* A clip that does not fit is only a warning, so long as another of its file does. */
static gboolean add_all(Gatherer *gatherer, const AbModel *model, const char *path,
                        const xmlNode *element, GError **error) {
    guint count_before = gatherer->clips->len;
    for (guint i = 0; i < model->clips->len; i++) {
        g_autoptr(GError) cause = NULL;
        if (add_clip(gatherer, model->clips->pdata[i], model->rig, element, &cause)) {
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

static gboolean add_file(Gatherer *gatherer, const xmlNode *element, GError **error) {
    const AbCast *cast = gatherer->cast;
    g_autofree char *path = ab_config_path(gatherer->loading->config, element, "file");
    if (ab_path_has_extension(path, ".bap") || ab_path_has_extension(path, ".fap")) {
        g_autoptr(AbRawClip) clip = ab_mapper_load_clip(cast->mapper, path, error);
        return clip && add_clip(gatherer, clip, cast->rig, element, error);
    }
    const AbModel *model =
        ab_loading_model(gatherer->loading, path, ab_xml_child(element, "humanoid"), error);
    if (!model) {
        return FALSE;
    }
    if (model->clips->len == 0) {
        return ab_fail(error, AB_ERROR_INVALID, "%s: the file has no animation", path);
    }
    const char *chosen = ab_xml_text(element, "clip", NULL);
    if (chosen) {
        const AbRawClip *clip = find_clip(model, chosen, error);
        return clip && add_clip(gatherer, clip, model->rig, element, error);
    }
    if (model->clips->len > 1 && ab_xml_text(element, "name", NULL)) {
        return ab_fail(error, AB_ERROR_INVALID,
                       "%s has %u clips; say which one to name, with clip=\"...\"", path,
                       model->clips->len);
    }
    return add_all(gatherer, model, path, element, error);
}

static gboolean add_built_in(Gatherer *gatherer, GError **error) {
    const AbModel *mannequin = ab_loading_model(gatherer->loading, NULL, NULL, error);
    for (guint i = 0; mannequin && i < mannequin->clips->len; i++) {
        const AbRawClip *clip = mannequin->clips->pdata[i];
        if (!g_hash_table_contains(gatherer->names, clip->name) &&
            add_clip(gatherer, clip, mannequin->rig, NULL, NULL)) {
            g_array_index(gatherer->clips, AbLooseClip, gatherer->clips->len - 1).built_in = TRUE;
        }
    }
    return mannequin != NULL;
}

GArray *ab_cast_gather_clips(AbLoading *loading, const AbCast *cast, const xmlNode *character,
                             GError **error) {
    g_autoptr(GArray) clips = g_array_new(FALSE, FALSE, sizeof(AbLooseClip));
    g_autoptr(GHashTable) names = ab_name_set_new();
    g_array_set_clear_func(clips, clear_loose_clip);
    Gatherer gatherer = {loading, cast, clips, names};
    if (cast->avatar_path) {
        const xmlNode *humanoid = ab_xml_child(character, "humanoid");
        const AbModel *avatar = ab_loading_model(loading, cast->avatar_path, humanoid, NULL);
        add_all(&gatherer, avatar, cast->avatar_path, NULL, NULL);
    }
    AB_XML_FOR_EACH (child, character) {
        if (ab_xml_is(child, "clips") && !add_file(&gatherer, child, error)) {
            ab_xml_locate_error(error, child);
            return NULL;
        }
    }
    if (ab_rig_is_humanoid(cast->rig) && !add_built_in(&gatherer, error)) {
        return NULL;
    }
    return g_steal_pointer(&clips);
}
