#include "bench/h67.h"

static const double DURATIONS[AB_H67_LAYERS] = {4, 2, 10};
static const double AMPLITUDES[AB_H67_LAYERS] = {0.5, 0.5, 0.15};

static double draw(guint32 *seed) {
    *seed = 1664525U * *seed + 1013904223U;
    return (*seed >> 8) / 16777216.0;
}

static AbWave draw_wave(guint32 *seed, double amplitude, double duration) {
    AbWave wave;
    wave.middle = amplitude * (2 * draw(seed) - 1);
    wave.reach = amplitude * draw(seed);
    wave.cycles = 1 + floor(2 * duration * draw(seed));
    wave.phase = draw(seed);
    return wave;
}

/* Its place along its finger, from 0 to 3, or -1. */
static int finger_segment(int joint) {
    int from_hand = joint >= 47 ? joint - 47 : joint - 23;
    return from_hand >= 0 && from_hand < 20 ? from_hand % 4 : -1;
}

gboolean ab_h67_is_still(int joint) {
    return joint == 5 || joint == 10 || joint == 16 || finger_segment(joint) == 3;
}

double ab_h67_mask(int joint) {
    return CLAMP(joint - 10, 0, 3) / 3.0;
}

double ab_h67_bone_length(int joint) {
    return joint == 0 ? 1 : (finger_segment(joint) >= 0 ? 0.03 : 0.2);
}

static void draw_clip(guint32 *seed, int layer, AbH67Clip *clip) {
    double amplitude = AMPLITUDES[layer];
    gboolean additive = layer == AB_H67_LAYERS - 1;
    clip->duration = DURATIONS[layer];
    clip->key_count = (int)clip->duration * AB_H67_KEY_RATE + 1;
    for (int joint = 0; joint < AB_H67_JOINTS; joint++) {
        for (int axis = 0; axis < 3 && !ab_h67_is_still(joint); axis++) {
            clip->turns[joint][axis] = draw_wave(seed, amplitude, clip->duration);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        clip->hips[axis] = draw_wave(seed, amplitude / 5, clip->duration);
    }
    clip->hips[1].middle += additive ? 0 : 1;
    for (int curve = 0; curve < AB_H67_CURVES; curve++) {
        clip->curves[curve] = draw_wave(seed, amplitude / 2, clip->duration);
        clip->curves[curve].middle += additive ? 0 : 0.5;
    }
}

AbH67Clip *ab_h67_clips_new(int sets) {
    AbH67Clip *clips = g_new0(AbH67Clip, (gsize)sets * AB_H67_LAYERS);
    guint32 seed = 1;
    for (int i = 0; i < sets * AB_H67_LAYERS; i++) {
        draw_clip(&seed, i % AB_H67_LAYERS, &clips[i]);
    }
    return clips;
}

AbH67Character *ab_h67_characters_new(int count) {
    AbH67Character *characters = g_new(AbH67Character, count);
    guint32 seed = 2;
    for (int i = 0; i < count; i++) {
        for (int layer = 0; layer < AB_H67_LAYERS; layer++) {
            characters[i].phases[layer] = draw(&seed) * DURATIONS[layer];
        }
        for (int layer = 0; layer < AB_H67_LAYERS; layer++) {
            characters[i].weights[layer] = layer == 0 ? 1 : 0.25 + 0.5 * draw(&seed);
        }
    }
    return characters;
}

double ab_h67_key(const AbH67Clip *clip, const AbWave *wave, int key) {
    double cycles = wave->cycles * key / (clip->key_count - 1);
    return wave->middle + wave->reach * sin(2 * G_PI * (cycles + wave->phase));
}

AbExactQuat ab_h67_rotation_key(const AbH67Clip *clip, int joint, int key) {
    double x = ab_h67_key(clip, &clip->turns[joint][0], key);
    double y = ab_h67_key(clip, &clip->turns[joint][1], key);
    double z = ab_h67_key(clip, &clip->turns[joint][2], key);
    double angle = sqrt(x * x + y * y + z * z);
    double scale = angle > 0 ? sin(angle / 2) / angle : 0;
    return (AbExactQuat){x * scale, y * scale, z * scale, cos(angle / 2)};
}

static double dot(AbExactQuat a, AbExactQuat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/* The normalised sum, on the short arc. */
static AbExactQuat mix(AbExactQuat a, double of_a, AbExactQuat b, double of_b) {
    of_b = copysign(of_b, dot(a, b));
    AbExactQuat sum = {a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b,
                       a.w * of_a + b.w * of_b};
    double length = sqrt(dot(sum, sum));
    return (AbExactQuat){sum.x / length, sum.y / length, sum.z / length, sum.w / length};
}

static AbExactQuat multiply(AbExactQuat a, AbExactQuat b) {
    return (AbExactQuat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                         a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                         a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                         a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static double between_keys(const AbH67Clip *clip, const AbWave *wave, int key, double t) {
    return ab_h67_key(clip, wave, key) * (1 - t) + ab_h67_key(clip, wave, key + 1) * t;
}

static void sample(const AbH67Clip *clip, double time, AbH67Pose *pose) {
    double keys = fmod(time, clip->duration) * AB_H67_KEY_RATE;
    int key = (int)keys;
    double t = keys - key;
    for (int joint = 0; joint < AB_H67_JOINTS; joint++) {
        AbExactQuat from = ab_h67_rotation_key(clip, joint, key);
        AbExactQuat to = ab_h67_rotation_key(clip, joint, key + 1);
        double angle = MAX(acos(MIN(fabs(dot(from, to)), 1)), 1e-9);
        pose->rotations[joint] = mix(from, sin((1 - t) * angle), to, sin(t * angle));
    }
    for (int axis = 0; axis < 3; axis++) {
        pose->hips[axis] = between_keys(clip, &clip->hips[axis], key, t);
    }
    for (int curve = 0; curve < AB_H67_CURVES; curve++) {
        pose->curves[curve] = between_keys(clip, &clip->curves[curve], key, t);
    }
}

void ab_h67_evaluate(const AbH67Clip *clips, const AbH67Character *character, gint64 tick,
                     AbH67Pose *pose) {
    AbH67Pose layers[AB_H67_LAYERS];
    for (int i = 0; i < AB_H67_LAYERS; i++) {
        sample(&clips[i], character->phases[i] + (double)tick / AB_H67_TICK_RATE, &layers[i]);
    }
    double over = character->weights[1];
    double added = character->weights[2];
    for (int joint = 0; joint < AB_H67_JOINTS; joint++) {
        double k = over * ab_h67_mask(joint);
        pose->rotations[joint] =
            multiply(mix(layers[0].rotations[joint], 1 - k, layers[1].rotations[joint], k),
                     mix((AbExactQuat){0, 0, 0, 1}, 1 - added, layers[2].rotations[joint], added));
    }
    for (int axis = 0; axis < 3; axis++) {
        pose->hips[axis] = layers[0].hips[axis] + added * layers[2].hips[axis];
    }
    for (int i = 0; i < AB_H67_CURVES; i++) {
        pose->curves[i] = layers[0].curves[i] + over * (layers[1].curves[i] - layers[0].curves[i]) +
                          added * layers[2].curves[i];
    }
}
