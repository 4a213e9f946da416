#include "animblend/anim/gait.h"

#include "anim/clip_rows.h"
#include "anim/mixer_state.h"

#define IN_STEP 0.02 /* of a cycle */

static void keep_heaviest(const AbLeaf *leaf, gpointer data) {
    AbLeaf *heaviest = data;
    if (leaf->clip->cycle.length > 0 && leaf->weight > heaviest->weight) {
        *heaviest = *leaf;
    }
}

/* Its clip is NULL if there is none. */
static inline AbLeaf gait_of(const AbMixer *mixer, int index) {
    const AbLayer *layer = &mixer->layers[index];
    AbLeaf leaf = {0};
    if (!layer->player.motion || layer->player.mode != AB_PLAY_LOOP || layer->weight == 0) {
        return leaf;
    }
    const AbLeaves *leaves = &mixer->extras[index].leaves;
    if (leaves->count > AB_FEW_LEAVES) {
        ab_motion_visit(layer->player.motion, mixer->parameters, keep_heaviest, &leaf);
        return leaf;
    }
    for (int i = 0; i < leaves->count; i++) {
        keep_heaviest(
            &(AbLeaf){leaves->of[i].clip, leaves->of[i].weight, .clock = leaves->of[i].clock},
            &leaf);
    }
    return leaf;
}

float ab_mixer_gait_speed(const AbMixer *mixer, int layer) {
    ab_mixer_check_layer(mixer, layer);
    const AbClip *clip = gait_of(mixer, layer).clip;
    return clip ? clip->stride / (float)clip->duration : 0;
}

static void keep_step(AbMixer *mixer, int layer, double phase, double rate, double seconds) {
    AbLeaf leaf = gait_of(mixer, layer);
    if (!leaf.clip) {
        return;
    }
    AbGaitCycle cycle = leaf.clip->cycle;
    AbClock *clock = &mixer->layers[layer].player.clocks[leaf.clock];
    mixer->calm = 0;
    clock->rate = rate * cycle.length;
    double due = cycle.start + (phase - floor(phase)) * cycle.length - clock->rate * seconds;
    double error = due - clock->phase - floor(due - clock->phase + 0.5);
    if (fabs(error) < IN_STEP * cycle.length) {
        clock->rate += error / seconds;
        return;
    }
    ab_mixer_begin_change(mixer);
    clock->phase = due - floor(due);
    ab_mixer_end_change(mixer, AB_DEFAULT_FADE);
}

void ab_mixer_keep_step(AbMixer *mixer, double phase, double rate, double seconds) {
    g_assert(seconds > 0);
    FOR_EACH_LIVE_LAYER (layer, mixer) {
        keep_step(mixer, (int)layer, phase, rate, seconds);
    }
}
