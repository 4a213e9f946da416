/* H67 as a model and a configuration, for the real engine. */
#include <string.h>

#include "animblend/wire/frame.h"
#include "bench/h67.h"
#include "bench/stage.h"

#define CHECKED_CHARACTERS 30
#define CHECKED_TICKS 300

static const char *const LAYER_NAMES[AB_H67_LAYERS] = {"base", "override", "additive"};

static int parent_of(int joint) {
    static const int BRANCHES[][2] = {{6, 0}, {11, 0}, {17, 15}, {18, 15}, {19, 13}, {43, 13}};
    for (guint i = 0; i < G_N_ELEMENTS(BRANCHES); i++) {
        if (BRANCHES[i][0] == joint) {
            return BRANCHES[i][1];
        }
    }
    int hand = joint > 46 ? 46 : 22;
    return joint > hand && (joint - hand) % 4 == 1 ? hand : joint - 1;
}

static float *add_track(AbRawClip *raw, const AbH67Clip *clip, AbChannelKind kind, int target) {
    AbTrack *track =
        ab_raw_clip_add_track(raw, kind, target, AB_INTERPOLATION_LINEAR, clip->key_count);
    for (int key = 0; key < clip->key_count; key++) {
        track->times[key] = (float)key / AB_H67_KEY_RATE;
    }
    return track->values;
}

static AbRawClip *raw_clip(const AbH67Clip *clip, int index) {
    int layer = index % AB_H67_LAYERS;
    g_autofree char *name = g_strdup_printf("%s%d", LAYER_NAMES[layer], index / AB_H67_LAYERS);
    AbRawClip *raw = ab_raw_clip_new(name, (float)clip->duration);
    for (int joint = 0; joint < AB_H67_JOINTS; joint++) {
        AbQuat *keys = ab_h67_is_still(joint)
                           ? NULL
                           : (AbQuat *)add_track(raw, clip, AB_CHANNEL_ROTATION, joint);
        for (int key = 0; keys && key < clip->key_count; key++) {
            AbExactQuat q = ab_h67_rotation_key(clip, joint, key);
            keys[key] = (AbQuat){(float)q.x, (float)q.y, (float)q.z, (float)q.w};
        }
    }
    /* The engine measures the additive clip from the rest pose, whose hips are 1 m up. */
    float *hips = add_track(raw, clip, AB_CHANNEL_TRANSLATION, 0);
    for (int i = 0; i < 3 * clip->key_count; i++) {
        hips[i] = (float)ab_h67_key(clip, &clip->hips[i % 3], i / 3) + (layer == 2 && i % 3 == 1);
    }
    for (int curve = 0; curve < AB_H67_CURVES; curve++) {
        float *keys = add_track(raw, clip, AB_CHANNEL_SHAPE, curve);
        for (int key = 0; key < clip->key_count; key++) {
            keys[key] = (float)ab_h67_key(clip, &clip->curves[curve], key);
        }
    }
    return raw;
}

AbModel *ab_h67_model_new(int sets) {
    g_autoptr(AbRig) rig = ab_rig_new();
    for (int joint = 0; joint < AB_H67_JOINTS; joint++) {
        g_autofree char *name = g_strdup_printf("j%d", joint);
        AbTransform rest = AB_TRANSFORM_IDENTITY;
        rest.t.y = (float)ab_h67_bone_length(joint);
        ab_rig_add_joint(rig, name, parent_of(joint), rest);
    }
    ab_bench_add_shapes(rig, AB_H67_CURVES);
    AbModel *model = ab_model_new(rig);
    g_autofree AbH67Clip *clips = ab_h67_clips_new(sets);
    for (int i = 0; i < sets * AB_H67_LAYERS; i++) {
        g_ptr_array_add(model->clips, raw_clip(&clips[i], i));
    }
    return model;
}

void ab_h67_write_characters(GString *xml, int count, int sets, const char *avatar,
                             const char *inside) {
    static const char *const SETTINGS[AB_H67_LAYERS] = {"", "mask='upper'",
                                                        "blend='additive' reference='rest'"};
    g_autofree AbH67Character *characters = ab_h67_characters_new(count);
    for (int i = 0; i < count; i++) {
        g_string_append_printf(xml,
                               "<character name='c%d' avatar='%s'>%s<mask name='upper'>"
                               "<joint name='j11' weight='%.9f'/><joint name='j12' weight='%.9f'/>"
                               "<joint name='j13'/><shape name='*'/></mask>",
                               i, avatar, inside, ab_h67_mask(11), ab_h67_mask(12));
        for (int layer = 0; layer < AB_H67_LAYERS; layer++) {
            g_string_append_printf(
                xml, "<layer name='l%d' motion='%s%d' offset='%.9f' weight='%.9f' %s/>", layer,
                LAYER_NAMES[layer], i % sets, characters[i].phases[layer],
                characters[i].weights[layer], SETTINGS[layer]);
        }
        g_string_append(xml, "</character>\n");
    }
}

AbBlueprint *ab_h67_blueprint_new(int count, int sets) {
    g_autoptr(GString) xml = g_string_new(NULL);
    ab_h67_write_characters(xml, count, sets, "h67", "");
    return ab_bench_blueprint(xml->str, ab_h67_model_new(sets), NULL);
}

static void compare(const guint8 *frame, const AbLayout *layout, const AbH67Pose *exact,
                    AbH67Error *worst) {
    gint16 packed[(AB_H67_JOINTS + AB_LANES) * 4 + AB_H67_CURVES];
    gsize packed_size = (layout->scalar_offset + AB_H67_CURVES) * sizeof(gint16);
    float hips[3];
    memcpy(packed, frame + sizeof(AbWireFrameHead), packed_size);
    memcpy(hips, frame + sizeof(AbWireFrameHead) + packed_size, sizeof hips);
    for (int lane = 0; lane < layout->counts[AB_CHANNEL_ROTATION]; lane++) {
        const gint16 *x = packed + ab_lanes_quat_offset(lane);
        AbQuat sent =
            ab_quat_normalize((AbQuat){x[0], x[AB_LANES], x[2 * AB_LANES], x[3 * AB_LANES]});
        AbExactQuat q = exact->rotations[layout->targets[AB_CHANNEL_ROTATION][lane]];
        double degrees = ab_quat_angle(sent, (AbQuat){q.x, q.y, q.z, q.w}) / AB_DEGREE;
        worst->degrees = fmax(worst->degrees, degrees);
    }
    for (int axis = 0; axis < 3; axis++) {
        worst->hips_metres = fmax(worst->hips_metres, fabs(hips[axis] - exact->hips[axis]));
    }
    for (int i = 0; i < AB_H67_CURVES; i++) {
        double sent = packed[layout->scalar_offset + i] / (double)AB_WIRE_SHAPE_SCALE;
        worst->curves = fmax(worst->curves, fabs(sent - CLAMP(exact->curves[i], 0, 1)));
    }
}

AbH67Error ab_h67_measure_error(void) {
    g_autofree AbH67Clip *clips = ab_h67_clips_new(1);
    g_autofree AbH67Character *characters = ab_h67_characters_new(CHECKED_CHARACTERS);
    g_autoptr(AbBlueprint) blueprint = ab_h67_blueprint_new(CHECKED_CHARACTERS, 1);
    g_autoptr(AbBenchStage) stage = ab_bench_stage_new(blueprint);
    const AbLayout *layout = ab_scene_character(stage->scene, 0)->layout;
    AbH67Error worst = {0};
    for (int tick = 0; tick < CHECKED_TICKS; tick++) {
        ab_bench_stage_tick(stage);
        for (int i = 0; i < CHECKED_CHARACTERS; i++) {
            AbH67Pose exact;
            gsize size = 0;
            ab_h67_evaluate(clips, &characters[i], tick, &exact);
            compare(ab_frame_cache_get(&stage->frames, i, 1, &size), layout, &exact, &worst);
        }
    }
    return worst;
}
