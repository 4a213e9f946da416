#include "bench/naive.h"

#include <string.h>

struct AbNaive {
    AbRawClip *clips[AB_H67_LAYERS]; /* each joint's three tracks, then the curves */
    float masks[AB_H67_JOINTS];
    AbVec3 offsets[AB_H67_JOINTS];
    int count;
    AbH67Character *characters;
    AbNaivePose *poses;
    gint64 tick;
};

/* Takes the source's track for a channel, or makes one of a single key. */
static void add_track(AbRawClip *clip, AbRawClip *source, AbChannelKind kind, int target,
                      const void *constant) {
    for (guint i = 0; i < source->tracks->len; i++) {
        AbTrack *track = ab_raw_clip_track(source, i);
        if (track->kind == kind && track->target == target) {
            g_array_append_val(clip->tracks, *track);
            track->times = track->values = NULL;
            return;
        }
    }
    memcpy(ab_raw_clip_add_track(clip, kind, target, AB_INTERPOLATION_LINEAR, 1)->values, constant,
           ab_channel_width(kind) * sizeof(float));
}

AbNaive *ab_naive_new(int character_count) {
    g_autoptr(AbModel) model = ab_h67_model_new(1);
    AbNaive *naive = g_new(AbNaive, 1);
    *naive = (AbNaive){.count = character_count,
                       .characters = ab_h67_characters_new(character_count),
                       .poses = g_new0(AbNaivePose, character_count)};
    for (int layer = 0; layer < AB_H67_LAYERS; layer++) {
        AbRawClip *source = model->clips->pdata[layer];
        AbRawClip *clip = naive->clips[layer] = ab_raw_clip_new(source->name, source->duration);
        for (int joint = 0; joint < AB_H67_JOINTS; joint++) {
            const AbTransform *rest = &model->rig->joints[joint].rest;
            add_track(clip, source, AB_CHANNEL_TRANSLATION, joint, &rest->t);
            add_track(clip, source, AB_CHANNEL_ROTATION, joint, &rest->r);
            add_track(clip, source, AB_CHANNEL_SCALE, joint, &rest->s);
        }
        for (int curve = 0; curve < AB_H67_CURVES; curve++) {
            add_track(clip, source, AB_CHANNEL_SHAPE, curve, &(float){0});
        }
    }
    for (int joint = 0; joint < AB_H67_JOINTS; joint++) {
        naive->masks[joint] = (float)ab_h67_mask(joint);
        naive->offsets[joint] = model->rig->joints[joint].rest.t;
    }
    return naive;
}

void ab_naive_free(AbNaive *naive) {
    for (int layer = 0; layer < AB_H67_LAYERS; layer++) {
        ab_raw_clip_free(naive->clips[layer]);
    }
    g_free(naive->characters);
    g_free(naive->poses);
    g_free(naive);
}

static AbQuat slerp(AbQuat a, AbQuat b, float t) {
    b = ab_quat_align(b, a);
    float cosine = ab_quat_dot(a, b);
    float of_a = 1 - t;
    float of_b = t;
    if (cosine < 0.999999F) {
        float angle = acosf(cosine);
        float sine = sinf(angle);
        of_a = sinf((1 - t) * angle) / sine;
        of_b = sinf(t * angle) / sine;
    }
    return (AbQuat){a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b,
                    a.w * of_a + b.w * of_b};
}

/* The key before `time`, and in `t` how far it is from there to the next. */
static int find_key(const AbTrack *track, float time, float *t) {
    int low = 0;
    int high = track->key_count - 1;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (track->times[middle] <= time) {
            low = middle;
        } else {
            high = middle;
        }
    }
    *t = (time - track->times[low]) / (track->times[high] - track->times[low]);
    return low;
}

static AbVec3 sample_vector(const AbTrack *track, float time) {
    const AbVec3 *keys = (const AbVec3 *)track->values;
    float t = 0;
    if (track->key_count == 1) {
        return keys[0];
    }
    int key = find_key(track, time, &t);
    return ab_vec3_lerp(keys[key], keys[key + 1], t);
}

static AbQuat sample_rotation(const AbTrack *track, float time) {
    const AbQuat *keys = (const AbQuat *)track->values;
    float t = 0;
    if (track->key_count == 1) {
        return keys[0];
    }
    int key = find_key(track, time, &t);
    return slerp(keys[key], keys[key + 1], t);
}

static void sample(const AbRawClip *clip, float time, AbNaivePose *pose) {
    const AbTrack *track = ab_raw_clip_track(clip, 0);
    for (int joint = 0; joint < AB_H67_JOINTS; joint++, track += 3) {
        pose->joints[joint] =
            (AbTransform){sample_vector(track, time), sample_rotation(track + 1, time),
                          sample_vector(track + 2, time)};
    }
    for (int curve = 0; curve < AB_H67_CURVES; curve++, track++) {
        float t = 0;
        const float *from = track->values + find_key(track, time, &t);
        pose->curves[curve] = from[0] + (from[1] - from[0]) * t;
    }
}

static void blend(const AbNaive *naive, const AbNaivePose *layers, float over, float added,
                  AbNaivePose *pose) {
    for (int joint = 0; joint < AB_H67_JOINTS; joint++) {
        const AbTransform *base = &layers[0].joints[joint];
        const AbTransform *top = &layers[1].joints[joint];
        const AbTransform *extra = &layers[2].joints[joint];
        float k = over * naive->masks[joint];
        AbVec3 shift = ab_vec3_scale(ab_vec3_sub(extra->t, naive->offsets[joint]), added);
        pose->joints[joint] = (AbTransform){
            ab_vec3_add(ab_vec3_lerp(base->t, top->t, k), shift),
            ab_quat_mul(slerp(base->r, top->r, k), slerp(AB_QUAT_IDENTITY, extra->r, added)),
            ab_vec3_mul(ab_vec3_lerp(base->s, top->s, k),
                        ab_vec3_lerp(AB_VEC3_ONE, extra->s, added)),
        };
    }
    for (int i = 0; i < AB_H67_CURVES; i++) {
        pose->curves[i] = layers[0].curves[i] + over * (layers[1].curves[i] - layers[0].curves[i]) +
                          added * layers[2].curves[i];
    }
}

void ab_naive_tick(AbNaive *naive) {
    double seconds = (double)naive->tick++ / AB_H67_TICK_RATE;
    for (int i = 0; i < naive->count; i++) {
        const AbH67Character *character = &naive->characters[i];
        AbNaivePose layers[AB_H67_LAYERS];
        for (int layer = 0; layer < AB_H67_LAYERS; layer++) {
            const AbRawClip *clip = naive->clips[layer];
            sample(clip, (float)fmod(character->phases[layer] + seconds, clip->duration),
                   &layers[layer]);
        }
        blend(naive, layers, (float)character->weights[1], (float)character->weights[2],
              &naive->poses[i]);
    }
}

const AbNaivePose *ab_naive_pose(const AbNaive *naive, int character) {
    return &naive->poses[character];
}
