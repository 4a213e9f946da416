#include "control/head/face.h"

#include "control/gaze/eyes_lanes.h"

#define NECK_SHARE 0.35F
#define LID_FOLLOWING 0.25F /* of a blink, when the eyes are as low as they go */

typedef struct {
    Angles turn;
    Floats tilt;
    Angles gaze;
    Floats blink, brows, eye_share, layers_eye_pitch, nod;
} HeadPoses;

ASSERT_TWINS(HeadPoses, AbHeadPose);

/* --- Morphs --- */

static Floats share_along(Vec3s moved, AbVec3 whole) {
    return dot3(moved, vec3s_of(whole)) / ab_vec3_dot(whole, whole);
}

static Floats measure_channel(AbTroupe *troupe, const AbMorphChannel *channel) {
    const AbTransform *ends = channel->ends;
    if (channel->kind == AB_CHANNEL_SHAPE) {
        return (scalar_of(troupe, channel->target) - ends[0].t.x) / (ends[1].t.x - ends[0].t.x);
    }
    if (channel->kind == AB_CHANNEL_TRANSLATION) {
        return share_along(sub3(local_position(troupe, channel->target), vec3s_of(ends[0].t)),
                           ab_vec3_sub(ends[1].t, ends[0].t));
    }
    return share_along(logarithm(without(local_rotation(troupe, channel->target), ends[0].r)),
                       ab_quat_log(ab_quat_mul(ends[1].r, ab_quat_inverse(ends[0].r))));
}

/* Moves that share of the way to none of the movement, for an `end` of 0, or to all of it. */
static void morph_towards(AbTroupe *troupe, const AbMorph *morph, int end, Floats share) {
    Ints where = share > 0;
    for (int i = 0; any(where) && i < morph->count; i++) {
        const AbMorphChannel *channel = &morph->channels[i];
        const AbTransform *goal = &channel->ends[end];
        int target = channel->target;
        if (channel->kind == AB_CHANNEL_SHAPE) {
            set_scalar(troupe, target, mix(scalar_of(troupe, target), splat(goal->t.x), share),
                       where & free_to_move(troupe, target));
        } else if (channel->kind == AB_CHANNEL_ROTATION) {
            set_local_rotation(troupe, target,
                               nlerp(local_rotation(troupe, target), quats_of(goal->r), share),
                               where);
        } else {
            set_local_position(troupe, target,
                               mix3(local_position(troupe, target), vec3s_of(goal->t), share),
                               where);
        }
    }
}

/* --- Eyes --- */

/* How far they are turned in their sockets. */
static Angles read_eyes(AbTroupe *troupe, const AbEyes *eyes) {
    const AbRig *rig = troupe->layout->rig;
    if (ab_eyes_use_bones(eyes, rig)) {
        int joint = ab_eyes_either_bone(eyes);
        int parent = troupe->layout->parents[joint];
        Quats above = quats_of(parent < 0 ? AB_QUAT_IDENTITY : rig->joints[parent].model.r);
        Quats model = multiply(above, local_rotation(troupe, joint));
        return angles_of(front_of(without(model, rig->joints[joint].model.r)));
    }
    Angles sum = {0};
    for (guint i = 0; i < eyes->shapes->len; i++) {
        const AbGazeShape *shape = &g_array_index(eyes->shapes, AbGazeShape, i);
        Floats weight = scalar_of(troupe, shape->shape);
        sum =
            (Angles){sum.yaw + weight * shape->shows.yaw, sum.pitch + weight * shape->shows.pitch};
    }
    return sum;
}

/* Eyes that something else has turned past their range are not pulled back. */
static Floats within(Floats from, Floats by, float range) {
    return minimum(maximum(from + by, at_most(from, -range)), at_least(from, range));
}

/* As ab_eye_share() scales a turn. */
static Floats bone_turn(Floats angle, AbGazeRange positive, AbGazeRange negative) {
    Floats input = choose(angle > 0, splat(positive.input), splat(negative.input));
    Floats output = choose(angle > 0, splat(positive.output), splat(negative.output));
    return choose(input > 0, angle * output / maximum(input, absolute(angle)), angle);
}

/* Turns both further, as far as their range allows. */
static void turn_eyes(AbTroupe *troupe, const AbEyes *eyes, Angles by) {
    const AbGaze *gaze = &troupe->layout->rig->gaze;
    Ints where = (by.yaw != 0) | (by.pitch != 0);
    Angles from = read_eyes(troupe, eyes);
    Angles to = {within(from.yaw, by.yaw, AB_EYE_RANGE.yaw),
                 within(from.pitch, by.pitch, AB_EYE_RANGE.pitch)};
    if (!ab_eyes_use_bones(eyes, troupe->layout->rig)) {
        show_gaze_shapes(troupe, eyes, to, splat(1), where);
        return;
    }
    Vec3s about = {.x = bone_turn(to.pitch - from.pitch, gaze->down, gaze->up)};
    about.y = bone_turn(to.yaw - from.yaw, gaze->outer, gaze->inner);
    bend_from_above(troupe, eyes->joints[0], about, where);
    about.y = bone_turn(to.yaw - from.yaw, gaze->inner, gaze->outer);
    bend_from_above(troupe, eyes->joints[1], about, where);
}

/* Gaze blendshapes move the lids by themselves; eye bones do not. */
static void follow_with_lids(AbTroupe *troupe, const AbFace *face, const HeadPoses *pose) {
    if (ab_eyes_use_bones(&face->eyes, troupe->layout->rig)) {
        Floats down = read_eyes(troupe, &face->eyes).pitch - pose->layers_eye_pitch;
        Floats share =
            clamp(down / AB_EYE_RANGE.pitch, -1, 1) * at_least(pose->eye_share, 0) * LID_FOLLOWING;
        morph_towards(troupe, face->morphs[AB_MORPH_LIDS_SHUT], 1, share);
        morph_towards(troupe, face->morphs[AB_MORPH_LIDS_WIDE], 1, -share);
    }
}

/* --- The whole --- */

void KERNEL(ab_face_read)(AbTroupe *troupe, const AbFace *face, AbFaceReading *readings) {
    const AbMorph *shut = face->morphs[AB_MORPH_LIDS_SHUT];
    Floats lids = {0};
    for (int i = 0; i < shut->count; i++) {
        lids = maximum(measure_channel(troupe, &shut->channels[i]), lids);
    }
    Angles eyes = read_eyes(troupe, &face->eyes);
    for (int i = 0; i < troupe->count; i++) {
        readings[i] = (AbFaceReading){.lids = lids[i], .eyes = {eyes.yaw[i], eyes.pitch[i]}};
    }
}

static void turn_head(AbTroupe *troupe, Vec3s about) {
    const int *joints = troupe->layout->rig->role_joints;
    if (joints[AB_ROLE_HEAD] >= 0) {
        Ints where = dot3(about, about) > 0;
        float neck = joints[AB_ROLE_NECK] >= 0 ? NECK_SHARE : 0;
        bend(troupe, joints[AB_ROLE_NECK], scale3(about, splat(neck)), where);
        bend(troupe, joints[AB_ROLE_HEAD], scale3(about, splat(1 - neck)), where);
    }
}

void KERNEL(ab_face_show)(AbTroupe *troupe, const AbFace *face, AbRows poses) {
    HeadPoses pose;
    GATHER(&pose, &poses);
    turn_head(troupe, (Vec3s){pose.turn.pitch + pose.nod, pose.turn.yaw, pose.tilt});
    turn_eyes(troupe, &face->eyes,
              (Angles){(pose.gaze.yaw - pose.turn.yaw) * pose.eye_share,
                       (pose.gaze.pitch - pose.turn.pitch) * pose.eye_share - pose.nod});
    follow_with_lids(troupe, face, &pose);
    morph_towards(troupe, face->morphs[AB_MORPH_BROWS_UP], 1, pose.brows);
    morph_towards(troupe, face->morphs[AB_MORPH_LIDS_WIDE], 0, pose.blink);
    morph_towards(troupe, face->morphs[AB_MORPH_LIDS_SHUT], 1, pose.blink);
}
