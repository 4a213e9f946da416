/* Whether a clip can loop as it is. */
#include "animblend/curves/travel.h"

/* Gaps that nobody sees. */
#define CLEAN_TURN (0.5F * AB_DEGREE)
#define CLEAN_METRES 0.002F
#define CLEAN_SHARE 0.01F /* of a weight or a scale */

#define SHORTEST_LOOP 0.1F /* seconds; a shorter clip is a pose */

static AbLocalPose *pose_at(const AbRawClip *clip, const AbRig *rig, const AbClipPath *path,
                            float progress) {
    AbLocalPose *pose = ab_local_pose_new(rig);
    ab_raw_clip_sample(clip, progress * clip->duration, pose);
    ab_clip_path_remove(path, rig, progress, pose);
    return pose;
}

static gboolean is_apart(const AbRig *rig, const AbTrack *track, const AbLocalPose *first,
                         const AbLocalPose *last) {
    if (track->kind == AB_CHANNEL_SHAPE) {
        return fabsf(first->shapes[track->target] - last->shapes[track->target]) > CLEAN_SHARE;
    }
    AbTransform a = first->joints[track->target];
    AbTransform b = last->joints[track->target];
    int parent = rig->joints[track->target].parent;
    float unit = parent < 0 ? 1 : fabsf(rig->joints[parent].model.s.x);
    return ab_quat_angle(a.r, b.r) > CLEAN_TURN ||
           ab_vec3_distance(a.t, b.t) * unit > CLEAN_METRES ||
           ab_vec3_distance(a.s, b.s) > CLEAN_SHARE * ab_vec3_length(a.s);
}

gboolean ab_clip_has_seam(const AbRawClip *clip, const AbRig *rig, const AbClipPath *path) {
    g_autoptr(AbLocalPose) first = pose_at(clip, rig, path, 0);
    g_autoptr(AbLocalPose) last = pose_at(clip, rig, path, 1);
    for (guint i = 0; clip->duration >= SHORTEST_LOOP && i < clip->tracks->len; i++) {
        const AbTrack *track = ab_raw_clip_track(clip, i);
        if (track->interpolation != AB_INTERPOLATION_STEP && is_apart(rig, track, first, last)) {
            return TRUE;
        }
    }
    return FALSE;
}
