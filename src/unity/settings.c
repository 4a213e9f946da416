/* The options that a .meta gives each clip, and a .anim itself, under other names. */
#include "animblend/curves/mirror.h"
#include "animblend/curves/stance.h"
#include "unity/library.h"
#include "unity/muscles.h"
#include "unity/place.h"

/* Less than this is a stance, or the swing of a step, and not a capture that faces askew. */
#define ASKEW (20 * AB_DEGREE)

/* `key` is the .meta's: "loopTime" is "m_LoopTime" in a .anim. */
static float read_setting(const AbYaml *fields, const char *key) {
    g_autofree char *other = g_strdup_printf("m_%c%s", g_ascii_toupper(key[0]), key + 1);
    return ab_yaml_number(fields, key, ab_yaml_number(fields, other, 0));
}

static gboolean is_set(const AbYaml *fields, const char *key) {
    return read_setting(fields, key) != 0;
}

void ab_unity_add_markers(AbRawClip *clip, const AbYaml *owner, const char *key, float start,
                          float seconds) {
    AB_YAML_FOR_EACH (event, owner, key) {
        const char *name = ab_yaml_text(event, "functionName");
        float time = ab_yaml_number(event, "time", 0) * seconds - start;
        if (*name && clip->markers->len < AB_UNITY_MAX_EVENTS) {
            ab_raw_clip_add_marker(clip, name, ab_clamp(time, 0, clip->duration));
        }
    }
}

/* Where the options put the clip's start: over the origin, facing +Z, on the floor. */
static AbTransform find_start(const AbRawClip *clip, const AbRig *rig, const AbYaml *fields) {
    g_autoptr(AbLocalPose) pose = ab_local_pose_new(rig);
    g_autofree AbTransform *model = ab_stance_at_rest(rig);
    float height = ab_unity_centre_of_mass(rig, model).y;
    ab_raw_clip_sample(clip, 0, pose);
    ab_local_pose_to_model(pose, rig, model);
    float yaw = ab_quat_twist(ab_unity_body_turn(rig, model), AB_VEC3_Y);
    gboolean faces_front = !is_set(fields, "keepOriginalOrientation") && fabsf(yaw) > ASKEW;
    AbTransform move = AB_TRANSFORM_IDENTITY;
    move.r = ab_quat_about(AB_VEC3_Y, read_setting(fields, "orientationOffsetY") * AB_DEGREE -
                                          (faces_front ? yaw : 0));
    if (!is_set(fields, "keepOriginalPositionXZ")) {
        move.t = ab_vec3_scale(ab_quat_rotate(move.r, ab_unity_centre_of_mass(rig, model)), -1);
    }
    gboolean lands = !is_set(fields, "keepOriginalPositionY") && ab_stance_has_legs(rig);
    move.t.y =
        -read_setting(fields, "level") * height - (lands ? ab_stance_clearance(rig, model) : 0);
    return move;
}

AbRawClip *ab_unity_apply_settings(AbUnityLibrary *library, AbRawClip *clip, const AbRig *rig,
                                   const AbYaml *fields, gboolean is_humanoid, const char *path) {
    is_humanoid = is_humanoid && ab_rig_is_humanoid(rig);
    AbUnityClipSettings settings = {
        .loops = is_set(fields, "loopTime"),
        .blends_loop = is_set(fields, "loopTime") && is_set(fields, "loopBlend"),
        .is_mirrored = is_humanoid && is_set(fields, "mirror"),
        .cycle_offset = read_setting(fields, "cycleOffset"),
        .has_root = is_humanoid && ab_unity_moves_hips(clip, rig),
        .root_moves = !is_set(fields, "loopBlendPositionXZ"),
        .root_turns = !is_set(fields, "loopBlendOrientation"),
    };
    if (settings.has_root) {
        ab_unity_move_clip(clip, rig, find_start(clip, rig, fields));
    }
    if (settings.is_mirrored) {
        g_autoptr(AbRawClip) plain = clip;
        clip = ab_raw_clip_mirror(plain, rig);
    }
    if (is_set(fields, "hasAdditiveReferencePose")) {
        ab_unity_warn(library->warnings, path,
                      "the additive reference pose of \"%s\" is left out: its first frame is used",
                      clip->name);
    }
    g_hash_table_insert(library->settings, clip, g_memdup2(&settings, sizeof settings));
    return clip;
}

AbClipPath ab_unity_clip_path(const AbUnityClipSettings *settings, const AbRawClip *clip,
                              const AbRig *rig) {
    g_assert(settings->has_root);
    gboolean travels = settings->root_moves || settings->root_turns;
    AbClipPath path = ab_clip_path_find(clip, rig, travels ? AB_TRAVEL_TAKE : AB_TRAVEL_KEEP);
    if (!settings->root_moves) {
        path.start = AB_TRANSFORM_IDENTITY;
        path.whole = (AbTravel){.turn = path.whole.turn};
    } else if (!settings->root_turns) {
        AbVec3 end = ab_travel_transform(path.whole).t;
        path.whole = (AbTravel){.x = end.x, .z = end.z, .y = end.y};
    }
    return path;
}
