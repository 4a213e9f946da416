#include "mannequin/write.h"

/* A clip's animation object, and the accessors of its times. */
typedef struct {
    AbGlb *glb;
    JsonObject *object;
    int key_count;
    int every_key;
    int both_ends; /* for a channel that does not change */
} Animation;

static gboolean is_constant(const float *values, int width, int count) {
    for (int i = width; i < width * count; i++) {
        if (values[i] != values[i % width]) {
            return FALSE;
        }
    }
    return TRUE;
}

static void write_channel(const Animation *animation, Joint joint, const char *path,
                          const float *values, int width) {
    gboolean constant = is_constant(values, width, animation->key_count);
    AbGlbFormat format = {.component = AB_GLTF_FLOAT, .width = width};
    int output =
        ab_glb_add_accessor(animation->glb, format, values, constant ? 2 : animation->key_count);
    ab_glb_add_channel(animation->object, joint, path,
                       constant ? animation->both_ends : animation->every_key, output);
}

static void write_joint(const Animation *animation, Joint joint, const Pose *poses) {
    g_autofree AbQuat *rotations = g_new(AbQuat, animation->key_count);
    AbQuat previous = AB_QUAT_IDENTITY;
    for (int key = 0; key < animation->key_count; key++) {
        previous = ab_quat_align(ab_quat_normalize(poses[key].rotations[joint]), previous);
        rotations[key] = previous;
    }
    write_channel(animation, joint, "rotation", (const float *)rotations, 4);
    if (joint == HIPS) {
        g_autofree AbVec3 *places = g_new(AbVec3, animation->key_count);
        for (int key = 0; key < animation->key_count; key++) {
            places[key] = poses[key].hips;
        }
        write_channel(animation, joint, "translation", (const float *)places, 3);
    }
}

void write_clip(AbGlb *glb, const Clip *clip) {
    int last = (int)lroundf(clip->seconds * clip->rate);
    g_autofree float *times = g_new(float, last + 1);
    g_autofree Pose *poses = g_new(Pose, last + 1);
    for (int key = 0; key <= last; key++) {
        Posture posture = clip->posture((float)key / last);
        times[key] = (float)key / clip->rate;
        poses[key] = posture_solve(&posture);
    }

    AbGlbFormat seconds = {.component = AB_GLTF_FLOAT, .width = 1, .bounded = TRUE};
    Animation animation = {glb, ab_glb_append(glb->root, "animations", NULL),
                           .key_count = last + 1};
    animation.every_key = ab_glb_add_accessor(glb, seconds, times, last + 1);
    animation.both_ends = ab_glb_add_accessor(glb, seconds, (float[]){0, times[last]}, 2);
    json_object_set_string_member(animation.object, "name", clip->name);
    for (Joint joint = 0; joint < JOINT_COUNT; joint++) {
        if (clip_animates(clip, joint)) {
            write_joint(&animation, joint, poses);
        }
    }
}
