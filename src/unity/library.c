#include "unity/library.h"

#include <string.h>

#include "animblend/base/error.h"
#include "animblend/base/file.h"
#include "animblend/base/names.h"
#include "unity/figure.h"
#include "unity/meta.h"
#include "unity/paths.h"
#include "unity/place.h"

#define FIRST_CLIP_ID 7400000
#define MAX_CLIPS 4096

static gboolean is_fbx(const char *path) {
    return path && ab_path_has_extension(path, ".fbx");
}

gboolean ab_unity_makes_clips(const char *path) {
    g_autofree char *meta = g_strconcat(path, ".meta", NULL);
    return ab_path_has_extension(path, ".anim") ||
           (is_fbx(path) && g_file_test(meta, G_FILE_TEST_EXISTS));
}

gboolean ab_unity_lists_clips(const char *path) {
    g_autoptr(AbUnityAsset) meta = is_fbx(path) ? ab_unity_meta_load(path, NULL) : NULL;
    return ab_unity_meta_clips(ab_unity_importer(meta)) != NULL;
}

/* A model is still of use without its .meta, so one that cannot be read is only a warning. */
static AbModel *load_with_meta(const char *path, AbModelHints hints, gboolean in_t_pose,
                               AbUnityAsset **meta, GError **error) {
    g_autoptr(GError) cause = NULL;
    *meta = is_fbx(path) ? ab_unity_meta_load(path, &cause) : NULL;
    const AbYaml *importer = ab_unity_importer(*meta);
    g_autoptr(GHashTable) t_pose = in_t_pose ? ab_unity_meta_t_pose(importer) : NULL;
    hints.t_pose = t_pose;
    hints.whole_takes = hints.whole_takes && ab_unity_meta_clips(importer);
    ab_unity_meta_bone_map(importer, &hints);
    AbModel *model = ab_model_load_hinted(path, &hints, error);
    if (model && t_pose && hints.whole_takes) {
        ab_unity_settle(model, t_pose);
    }
    if (model && cause) {
        g_ptr_array_add(model->warnings,
                        g_strdup_printf("its .meta is left out: %s", cause->message));
    }
    return model;
}

AbModel *ab_unity_avatar_load(const char *path, const xmlNode *humanoid, GError **error) {
    g_autoptr(AbUnityAsset) meta = NULL;
    return load_with_meta(path, (AbModelHints){.humanoid = humanoid}, FALSE, &meta, error);
}

static void clip_file_free(gpointer data) {
    AbUnityClipFile *file = data;
    g_clear_pointer(&file->model, ab_model_free);
    g_clear_pointer(&file->meta, ab_unity_asset_free);
    g_clear_error(&file->failure);
    g_free(file);
}

AbUnityLibrary *ab_unity_library_new(const AbModel *avatar, const char *avatar_path,
                                     const xmlNode *humanoid, GPtrArray *warnings) {
    AbUnityLibrary *library = g_new(AbUnityLibrary, 1);
    AbModel *mannequin = avatar ? NULL : ab_model_load(NULL, NULL, NULL);
    *library = (AbUnityLibrary){
        .avatar = avatar ? avatar : mannequin,
        .avatar_path = avatar_path,
        .humanoid = humanoid,
        .warnings = warnings,
        .only_examines = !avatar,
        .mannequin = mannequin,
        .files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, clip_file_free),
        .settings = g_hash_table_new_full(NULL, NULL, NULL, g_free),
    };
    return library;
}

void ab_unity_library_free(AbUnityLibrary *library) {
    g_hash_table_unref(library->settings);
    g_hash_table_unref(library->files);
    g_clear_pointer(&library->figure, ab_rig_unref);
    g_clear_pointer(&library->mannequin, ab_model_free);
    g_free(library);
}

/* The avatar keeps its own rest pose, which renderers know, so its T-pose is a second reading. */
const AbRig *ab_unity_library_figure(AbUnityLibrary *library) {
    if (library->figure || !ab_rig_is_humanoid(library->avatar->rig)) {
        return library->figure;
    }
    const char *path = library->avatar_path;
    g_autoptr(AbUnityAsset) meta = is_fbx(path) ? ab_unity_meta_load(path, NULL) : NULL;
    AbModelHints hints = {.humanoid = library->humanoid};
    g_autoptr(GHashTable) t_pose = hints.t_pose = ab_unity_meta_t_pose(ab_unity_importer(meta));
    ab_unity_meta_bone_map(ab_unity_importer(meta), &hints);
    g_autoptr(AbModel) posed = t_pose ? ab_model_load_hinted(path, &hints, NULL) : NULL;
    gboolean is_posed = posed && ab_rig_is_humanoid(posed->rig);
    library->figure = ab_unity_figure_new(is_posed ? posed : library->avatar, is_posed);
    return library->figure;
}

float ab_unity_library_scale(AbUnityLibrary *library) {
    if (library->scale == 0) {
        const char *path = library->avatar_path;
        g_autoptr(AbUnityAsset) meta = is_fbx(path) ? ab_unity_meta_load(path, NULL) : NULL;
        library->scale = ab_unity_meta_scale(ab_unity_importer(meta), library->avatar);
    }
    return library->scale;
}

/* A humanoid clip's own mask takes whole parts out of it. */
static void drop_masked_tracks(AbRawClip *clip, const AbRig *rig, const char *flags) {
    AbPartSet masked = AB_PARTS_BODY & ~ab_unity_mask_parts(flags);
    for (guint i = clip->tracks->len; i-- > 0;) {
        const AbTrack *track = ab_raw_clip_track(clip, i);
        if (ab_parts_have(masked, ab_channel_part(rig, track->kind, track->target))) {
            g_array_remove_index(clip->tracks, i);
        }
    }
}

static AbRawClip *make_clip(AbUnityLibrary *library, const AbUnityClipFile *file,
                            const AbYaml *entry) {
    g_autoptr(GError) cause = NULL;
    AbRawClip *clip = ab_unity_cut_clip(entry, file->model, &cause);
    if (!clip) {
        ab_unity_warn(library->warnings, file->meta->path, "the clip \"%s\" is left out: %s",
                      ab_yaml_text(entry, "name"), cause->message);
        return NULL;
    }
    gboolean is_humanoid = ab_unity_meta_rig_type(file->meta->importer) == AB_UNITY_RIG_HUMANOID;
    if (is_humanoid) {
        drop_masked_tracks(clip, file->model->rig, ab_yaml_text(entry, "bodyMask"));
    }
    AB_YAML_FOR_EACH (curve, entry, "curves") {
        ab_unity_warn(library->warnings, file->meta->path,
                      "the curve \"%s\" is left out: clips set no parameters",
                      ab_yaml_text(curve, "name"));
    }
    ab_unity_add_markers(clip, entry, "events", 0, clip->duration);
    return ab_unity_apply_settings(library, clip, file->model->rig, entry, is_humanoid,
                                   file->meta->path);
}

/* Puts the clips that the .meta lists in front of the takes. */
static void cut_takes(AbUnityLibrary *library, const AbUnityClipFile *file) {
    GPtrArray *clips = g_ptr_array_new_with_free_func((GDestroyNotify)ab_raw_clip_free);
    g_autoptr(GHashTable) names = ab_name_set_new();
    for (const AbYaml *entry = ab_unity_meta_clips(ab_unity_importer(file->meta));
         entry && clips->len < MAX_CLIPS; entry = entry->next) {
        AbRawClip *clip = make_clip(library, file, entry);
        if (clip) {
            g_autofree char *wanted = clip->name;
            clip->name = ab_name_make_unique(names, *wanted ? wanted : "clip");
            g_ptr_array_add(clips, clip);
        }
    }
    for (GPtrArray *takes = file->model->clips; takes->len > 0;) {
        g_autoptr(AbRawClip) take = g_ptr_array_steal_index(takes, 0);
        if (!g_hash_table_contains(names, take->name)) {
            g_ptr_array_add(clips, g_steal_pointer(&take));
        }
    }
    g_ptr_array_unref(file->model->clips);
    file->model->clips = clips;
}

static gboolean is_avatar(const AbUnityLibrary *library, const char *path) {
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *avatar =
        library->avatar_path ? g_canonicalize_filename(library->avatar_path, NULL) : NULL;
    return g_strcmp0(whole, avatar) == 0;
}

/* A file of clips often rests in one of its frames, so it takes the T-pose of its .meta. The
 * avatar's own file rests as the avatar does, and its clips then carry over exactly. */
static void read_model(AbUnityLibrary *library, AbUnityClipFile *file, const char *path,
                       const xmlNode *humanoid) {
    gboolean own = is_avatar(library, path);
    AbModelHints hints = {.humanoid = own && !humanoid ? library->humanoid : humanoid,
                          .whole_takes = TRUE};
    file->model = load_with_meta(path, hints, !own, &file->meta, &file->failure);
    for (guint i = 0; file->model && !own && i < file->model->warnings->len; i++) {
        ab_unity_warn(library->warnings, path, "%s", (char *)file->model->warnings->pdata[i]);
    }
    if (file->model) {
        cut_takes(library, file);
    }
}

/* An `id` of 0 stands for the first clip. */
static void read_anim(AbUnityLibrary *library, AbUnityClipFile *file, const char *path, gint64 id) {
    g_autoptr(AbUnityAsset) asset = ab_unity_asset_load(path, &file->failure);
    if (!asset) {
        return;
    }
    const AbUnityObject *object = g_hash_table_lookup(asset->by_id, &id);
    object = object ? object : ab_unity_asset_first(asset, AB_UNITY_CLIP);
    if (!object || object->class_id != AB_UNITY_CLIP) {
        ab_error_set(&file->failure, AB_ERROR_INVALID, "%s: it holds no animation clip", path);
        return;
    }
    AbRawClip *clip = ab_unity_read_anim(library, object, &file->failure);
    if (clip) {
        file->model = ab_model_new(library->avatar->rig);
        g_ptr_array_add(file->model->clips, clip);
    }
}

static gboolean is_text_asset(const char *path) {
    return ab_path_has_extension(path, ".anim") || ab_path_has_extension(path, ".asset") ||
           ab_path_has_extension(path, ".controller");
}

static const AbUnityClipFile *load_file(AbUnityLibrary *library, const char *path,
                                        const xmlNode *humanoid, gint64 id, GError **error) {
    gboolean is_text = is_text_asset(path);
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *key = g_strdup_printf("%p %" G_GINT64_FORMAT " %s", (gpointer)humanoid,
                                           is_text && id != FIRST_CLIP_ID ? id : 0, whole);
    AbUnityClipFile *file = g_hash_table_lookup(library->files, key);
    if (!file) {
        file = g_new0(AbUnityClipFile, 1);
        g_hash_table_insert(library->files, g_steal_pointer(&key), file);
        if (is_text) {
            read_anim(library, file, path, id);
        } else {
            read_model(library, file, path, humanoid);
        }
    }
    if (file->failure) {
        g_propagate_error(error, g_error_copy(file->failure));
        return NULL;
    }
    return file;
}

const AbModel *ab_unity_library_load(AbUnityLibrary *library, const char *path,
                                     const xmlNode *humanoid, GError **error) {
    const AbUnityClipFile *file = load_file(library, path, humanoid, 0, error);
    return file ? file->model : NULL;
}

const AbRawClip *ab_unity_library_find(AbUnityLibrary *library, const char *path, gint64 id,
                                       const AbModel **model, GError **error) {
    const AbUnityClipFile *file = load_file(library, path, NULL, id, error);
    if (!file) {
        return NULL;
    }
    *model = file->model;
    const AbYaml *importer = ab_unity_importer(file->meta);
    const char *name = ab_unity_meta_clip_name(importer, id);
    const GPtrArray *clips = file->model->clips;
    for (guint i = 0; i < clips->len; i++) {
        const AbRawClip *clip = clips->pdata[i];
        if (name ? strcmp(clip->name, name) == 0 : ab_unity_clip_id(clip->name) == id) {
            return clip;
        }
    }
    /* Unity names the only take of "Agent@wave.fbx" after the file. */
    if (clips->len == 1 && !ab_unity_meta_clips(importer)) {
        return clips->pdata[0];
    }
    if (name) {
        ab_error_set(error, AB_ERROR_UNKNOWN, "%s no longer has the clip \"%s\"", path, name);
    } else {
        ab_error_set(error, AB_ERROR_UNKNOWN, "%s has no clip with the file ID %" G_GINT64_FORMAT,
                     path, id);
    }
    return NULL;
}

const AbUnityClipSettings *ab_unity_library_settings(const AbUnityLibrary *library,
                                                     const AbRawClip *clip) {
    return g_hash_table_lookup(library->settings, clip);
}

AbUnityCurveCounts ab_unity_library_counts(const AbUnityLibrary *library) {
    return library->counts;
}
