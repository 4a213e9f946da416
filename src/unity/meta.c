#include "unity/meta.h"

#include <string.h>
#include <xxhash.h>

#include "animblend/base/error.h"
#include "animblend/base/names.h"
#include "animblend/curves/retarget.h"

#define USUAL_FRAME_RATE 30
#define LEAST_SCALE 1e-6F

AbUnityAsset *ab_unity_meta_load(const char *path, GError **error) {
    g_autofree char *meta = g_strconcat(path, ".meta", NULL);
    return g_file_test(meta, G_FILE_TEST_EXISTS) ? ab_unity_asset_load(meta, error) : NULL;
}

/* Unity's names are VRM's but for case and spaces, and for the thumb, whose first two bones it
 * calls proximal and intermediate. */
static AbRole find_role(const char *human_name) {
    g_autofree char *name = ab_name_fold(human_name);
    g_autoptr(GString) vrm = g_string_new(name);
    if (!g_string_replace(vrm, "thumbproximal", "thumbmetacarpal", 1)) {
        g_string_replace(vrm, "thumbintermediate", "thumbproximal", 1);
    }
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        if (g_ascii_strcasecmp(ab_role_name(role), vrm->str) == 0) {
            return role;
        }
    }
    return AB_ROLE_NONE;
}

/* A file that was once a humanoid keeps its description, which then counts for nothing. */
static const AbYaml *description(const AbYaml *importer) {
    return ab_unity_meta_rig_type(importer) == AB_UNITY_RIG_HUMANOID
               ? ab_yaml_get(importer, "humanDescription")
               : NULL;
}

void ab_unity_meta_bone_map(const AbYaml *importer, AbModelHints *hints) {
    AB_YAML_FOR_EACH (bone, description(importer), "human") {
        AbRole role = find_role(ab_yaml_text(bone, "humanName"));
        if (role != AB_ROLE_NONE) {
            hints->joints[role] = ab_yaml_text(bone, "boneName");
        }
    }
}

GHashTable *ab_unity_meta_t_pose(const AbYaml *importer) {
    const AbYaml *root = ab_yaml_first(description(importer), "skeleton");
    /* That option gives every bone other axes than the file's. */
    if (!root || ab_yaml_flag(ab_yaml_get(importer, "meshes"), "bakeAxisConversion")) {
        return NULL;
    }
    GHashTable *rotations = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (const AbYaml *bone = root->next; bone; bone = bone->next) {
        const AbYaml *rotation = ab_yaml_get(bone, "rotation");
        AbQuat turn = ab_unity_flip_turn(
            (AbQuat){ab_yaml_number(rotation, "x", 0), ab_yaml_number(rotation, "y", 0),
                     ab_yaml_number(rotation, "z", 0), ab_yaml_number(rotation, "w", 1)});
        g_hash_table_insert(rotations, (char *)ab_yaml_text(bone, "name"),
                            g_memdup2(&turn, sizeof turn));
    }
    return rotations;
}

float ab_unity_meta_scale(const AbYaml *importer, const AbModel *model) {
    const AbYaml *meshes = ab_yaml_get(importer, "meshes");
    float factor = ab_yaml_number(meshes, "globalScale", 0);
    if (factor < LEAST_SCALE || model->file_unit <= 0) {
        return 1;
    }
    return ab_yaml_flag(meshes, "useFileScale") ? factor : factor / model->file_unit;
}

const AbYaml *ab_unity_meta_clips(const AbYaml *importer) {
    return ab_yaml_first(ab_yaml_get(importer, "animations"), "clipAnimations");
}

const char *ab_unity_meta_clip_name(const AbYaml *importer, gint64 id) {
    for (const AbYaml *entry = ab_unity_meta_clips(importer); entry; entry = entry->next) {
        if (ab_yaml_integer(entry, "internalID", 0) == id) {
            return ab_yaml_text(entry, "name");
        }
    }
    AB_YAML_FOR_EACH (pair, importer, "internalIDToNameTable") {
        if (ab_yaml_integer(ab_yaml_get(pair, "first"), "74", 0) == id) {
            return ab_yaml_text(pair, "second");
        }
    }
    g_autofree char *key = g_strdup_printf("%" G_GINT64_FORMAT, id);
    const AbYaml *old = ab_yaml_get(ab_yaml_get(importer, "fileIDToRecycleName"), key);
    return old ? old->text : NULL;
}

gint64 ab_unity_clip_id(const char *name) {
    g_autofree char *text = g_strconcat("Type:AnimationClip->", name, "0", NULL);
    return (gint64)XXH64(text, strlen(text), 0);
}

/* Unity takes the only take, whatever an entry calls it. */
static const AbRawClip *find_take(const AbModel *model, const char *name, GError **error) {
    g_autofree const char **names = g_new(const char *, model->clips->len);
    for (guint i = 0; i < model->clips->len; i++) {
        const AbRawClip *take = model->clips->pdata[i];
        if (model->clips->len == 1 || strcmp(take->name, name) == 0) {
            return take;
        }
        names[i] = take->name;
    }
    ab_error_set_unknown(error, "take", name, names, (int)model->clips->len);
    return NULL;
}

AbRawClip *ab_unity_cut_clip(const AbYaml *entry, const AbModel *model, GError **error) {
    const AbRawClip *take = find_take(model, ab_yaml_text(entry, "takeName"), error);
    if (!take) {
        return NULL;
    }
    float rate = model->frame_rate > 0 ? model->frame_rate : USUAL_FRAME_RATE;
    float first = ab_yaml_number(entry, "firstFrame", 0);
    float last = ab_yaml_number(entry, "lastFrame", 0);
    float start = first / rate - take->origin;
    float end = last / rate - take->origin;
    if (end < start ||
        (take->duration > 0 && (end < -1 / rate || start > take->duration + 1 / rate))) {
        ab_error_set(error, AB_ERROR_INVALID,
                     "its frames are %g to %g, but the take \"%s\" has %g to %g", first, last,
                     take->name, take->origin * rate, (take->origin + take->duration) * rate);
        return NULL;
    }
    AbRawClip *clip = ab_raw_clip_trim(take, ab_clamp(start, 0, take->duration),
                                       ab_clamp(end, 0, take->duration));
    /* Unity holds the last key for as long as the entry says. */
    clip->duration = ab_clamp(end - MAX(start, 0), clip->duration, AB_UNITY_MAX_SECONDS);
    g_free(clip->name);
    clip->name = g_strdup(ab_yaml_text(entry, "name"));
    return clip;
}
