/* Unity's assets, told apart by the objects in them: from their text to a few ticks of a scene. */
#include <string.h>

#include "animblend/base/names.h"
#include "animblend/unity/controller.h"
#include "animblend/unity/mask.h"
#include "fuzz/scene.h"
#include "fuzz/target.h"
#include "support/data.h"
#include "support/gym.h"
#include "unity/library.h"
#include "unity/meta.h"

/* Longer clips are slow to sample, and show nothing new. */
#define LONG_CLIP "m_St(art|op)Time\"?: *\"?-?([0-9.]+[eE]|[0-9]{2}|0[xX]|[iI])"

/* Building a scene takes far longer than reading, so only one input in so many is played. */
#define PLAYED_ONE_IN 16

static const char *name_clip(const AbRawClip *clip, G_GNUC_UNUSED const AbRig *rig,
                             G_GNUC_UNUSED const char *wanted_name, G_GNUC_UNUSED gboolean mirrored,
                             G_GNUC_UNUSED gpointer data, G_GNUC_UNUSED GError **error) {
    return clip->name;
}

static gboolean read_controller(AbUnityLibrary *library, const char *path, GError **error) {
    g_autoptr(GHashTable) names = ab_name_set_new();
    g_autoptr(xmlDoc) document =
        ab_unity_translate(path, &(AbUnityHost){library, names, name_clip, NULL}, error);
    return document != NULL;
}

static gboolean read_mask(AbUnityLibrary *library, const char *path, GError **error) {
    g_autoptr(AbUnityMask) mask = ab_unity_mask_load(path, error);
    g_free(mask ? ab_unity_mask_joints(mask, library->avatar->rig, NULL) : NULL);
    return mask != NULL;
}

static gboolean read_anim(AbUnityLibrary *library, const char *path, GError **error) {
    return ab_unity_library_load(library, path, NULL, error) != NULL;
}

/* Without the FBX, whose reader is another process. The gym's clips are the takes. */
static gboolean read_meta(AbUnityLibrary *library, const char *path, GError **error) {
    g_autoptr(AbUnityAsset) meta = ab_unity_asset_load(path, error);
    if (!meta) {
        return FALSE;
    }
    const AbModel *model = library->avatar;
    AbModelHints hints = {.t_pose = ab_unity_meta_t_pose(meta->importer)};
    g_clear_pointer(&hints.t_pose, g_hash_table_unref);
    ab_unity_meta_bone_map(meta->importer, &hints);
    ab_unity_meta_clip_name(meta->importer, -1);
    for (const AbYaml *entry = ab_unity_meta_clips(meta->importer); entry; entry = entry->next) {
        AbRawClip *clip = ab_unity_cut_clip(entry, model, NULL);
        if (clip) {
            ab_unity_add_markers(clip, entry, "events", 0, clip->duration);
            ab_raw_clip_free(ab_unity_apply_settings(library, clip, model->rig, entry, TRUE, path));
        }
    }
    return TRUE;
}

static gboolean play(const char *path, const char *before, const char *after, GError **error) {
    char *text = g_strdup_printf("<animblend><character name='a'>%s'%s'%s</character></animblend>",
                                 before, path, after);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    g_autoptr(AbBlueprint) blueprint = fuzz_blueprint_new(bytes, error);
    if (!blueprint) {
        return FALSE;
    }
    g_autoptr(AbScene) scene = ab_scene_new(blueprint, &(AbSceneListener){0});
    for (gint64 tick = 1; tick <= 1000; tick *= 2) {
        ab_scene_step(scene, tick);
        fuzz_assert_poses(scene);
    }
    return TRUE;
}

static gboolean run(GBytes *input, GError **error) {
    static const struct {
        const char *sign, *file;
        gboolean (*read)(AbUnityLibrary *library, const char *path, GError **error);
        const char *before, *after; /* its path, in a character */
    } KINDS[] = {
        {"!u!91 ", "input.controller", read_controller, "<controller file=", " root-motion='on'/>"},
        {"!u!319 ", "input.mask", read_mask,
         "<mask name='m' file=", "/><layer name='l' mask='m'/>"},
        {"!u!", "input.anim", read_anim, "<clips name='c' file=", "/><layer name='l' motion='c'/>"},
        {"", "input.meta", read_meta, NULL, NULL},
    };
    static AbModel *gym;
    gym = gym ? gym : test_gym_load("gym", NULL, NULL);
    gsize size = 0;
    const char *data = g_bytes_get_data(input, &size);
    g_autofree char *text = g_strndup(data ? data : "", size);
    if (g_regex_match_simple(LONG_CLIP, text, G_REGEX_RAW, 0)) {
        return TRUE;
    }
    guint kind = 0;
    while (!strstr(text, KINDS[kind].sign)) {
        kind++;
    }
    g_autofree char *path = test_write_file(KINDS[kind].file, data ? data : "", (gssize)size);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(AbUnityLibrary) library = ab_unity_library_new(gym, NULL, NULL, warnings);
    gboolean is_played = KINDS[kind].before && g_bytes_hash(input) % PLAYED_ONE_IN == 0;
    return KINDS[kind].read(library, path, error) &&
           (!is_played || play(path, KINDS[kind].before, KINDS[kind].after, error));
}

const FuzzTarget fuzz_unity = {run, NULL, .is_text = TRUE};
