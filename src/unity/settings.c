/* The options that a .meta gives each clip, and a .anim itself, under other names. */
#include <string.h>

#include "animblend/curves/mirror.h"
#include "animblend/curves/stance.h"
#include "unity/library.h"
#include "unity/muscles.h"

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

static AbTrack *find_track(const AbRawClip *clip, AbChannelKind kind, int joint) {
    for (guint i = 0; i < clip->tracks->len; i++) {
        AbTrack *track = ab_raw_clip_track(clip, i);
        if (track->kind == kind && track->target == joint) {
            return track;
        }
    }
    return NULL;
}

/* The highest joint at or above `joint` that the clip shifts or turns, or -1. */
static int find_carrier(const AbChannels *moved, const AbRig *rig, int joint) {
    int carrier = -1;
    for (; joint >= 0; joint = rig->joints[joint].parent) {
        if (moved->has[AB_CHANNEL_TRANSLATION][joint] || moved->has[AB_CHANNEL_ROTATION][joint]) {
            carrier = joint;
        }
    }
    return carrier;
}

/* The joint's track, which holds `rest` if it had none. */
static AbTrack *need_track(AbRawClip *clip, AbChannelKind kind, int joint, gconstpointer rest) {
    AbTrack *track = find_track(clip, kind, joint);
    if (!track) {
        track = ab_raw_clip_add_track(clip, kind, joint, AB_INTERPOLATION_LINEAR, 1);
        memcpy(track->values, rest, ab_channel_width(kind) * sizeof(float));
    }
    return track;
}

/* Moves a joint whose parent stands still, and whose tracks are no splines, in model space. */
static void move_joint(AbRawClip *clip, const AbRig *rig, int index, AbTransform move) {
    const AbJoint *joint = &rig->joints[index];
    AbTransform parent =
        joint->parent < 0 ? AB_TRANSFORM_IDENTITY : rig->joints[joint->parent].model;
    move = ab_transform_relative(parent, ab_transform_mul(move, parent));
    const AbTrack *track = need_track(clip, AB_CHANNEL_TRANSLATION, index, &joint->rest.t);
    for (int key = 0; key < track->key_count; key++) {
        AbVec3 *value = (AbVec3 *)track->values + key;
        *value = ab_transform_point(move, *value);
    }
    track = need_track(clip, AB_CHANNEL_ROTATION, index, &joint->rest.r);
    for (int key = 0; key < track->key_count; key++) {
        AbQuat *value = (AbQuat *)track->values + key;
        *value = ab_quat_mul(move.r, *value);
    }
}

/* Rigs made for IK hang feet and hands beside the hips, so there may be several carriers. */
static void move_clip(AbRawClip *clip, const AbRig *rig, const AbChannels *moved,
                      AbTransform move) {
    int hips = rig->role_joints[AB_ROLE_HIPS];
    g_autofree gboolean *done = g_new0(gboolean, rig->joint_count);
    for (AbRole role = 0; role < AB_ROLE_COUNT; role++) {
        int carrier = find_carrier(moved, rig, rig->role_joints[role]);
        if (carrier >= 0 && !done[carrier] &&
            (carrier == hips || !ab_rig_is_within(rig, carrier, hips))) {
            done[carrier] = TRUE;
            move_joint(clip, rig, carrier, move);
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
    g_autoptr(AbChannels) moved = ab_channels_new(rig);
    ab_raw_clip_mark_channels(clip, moved);
    AbUnityClipSettings settings = {
        .loops = is_set(fields, "loopTime"),
        .blends_loop = is_set(fields, "loopTime") && is_set(fields, "loopBlend"),
        .is_mirrored = is_humanoid && is_set(fields, "mirror"),
        .cycle_offset = read_setting(fields, "cycleOffset"),
        .has_root = is_humanoid && find_carrier(moved, rig, rig->role_joints[AB_ROLE_HIPS]) >= 0,
        .root_moves = !is_set(fields, "loopBlendPositionXZ"),
        .root_turns = !is_set(fields, "loopBlendOrientation"),
    };
    if (settings.has_root) {
        move_clip(clip, rig, moved, find_start(clip, rig, fields));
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
