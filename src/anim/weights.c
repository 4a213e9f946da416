/* A weight for each lane: masks and coverage. */
#include "animblend/anim/layout.h"

float *ab_weights_new(const AbLayout *layout) {
    return ab_lanes_new(layout->weight_count);
}

int ab_weights_index(const AbLayout *layout, AbChannelKind kind, int target) {
    int lane = layout->lanes[kind][target];
    return lane < 0 || kind == AB_CHANNEL_ROTATION ? lane
                                                   : layout->rotation_blocks * AB_LANES + lane;
}

void ab_weights_set(const AbLayout *layout, float *weights, AbChannelKind kind, int target,
                    float weight) {
    int index = ab_weights_index(layout, kind, target);
    for (int i = 0; index >= 0 && i < ab_weights_width(kind); i++) {
        weights[index + i] = weight;
    }
}

static gboolean is_in(const AbRig *rig, AbChannelKind kind, int target, AbPartSet parts) {
    return parts == AB_PARTS_ALL || ab_parts_have(parts, ab_channel_part(rig, kind, target));
}

void ab_weights_cover(const AbLayout *layout, float *weights, const AbChannels *channels,
                      AbPartSet parts) {
    for (AbChannelKind kind = 0; kind < AB_CHANNEL_KINDS; kind++) {
        for (int i = 0; i < layout->counts[kind]; i++) {
            int target = layout->targets[kind][i];
            gboolean on = channels->has[kind][target] && is_in(layout->rig, kind, target, parts);
            ab_weights_set(layout, weights, kind, target, on ? 1 : 0);
        }
    }
}

void ab_weights_set_parts(const AbLayout *layout, float *weights, AbPartSet parts, float weight) {
    for (AbChannelKind kind = 0; kind < AB_CHANNEL_KINDS; kind++) {
        for (int i = 0; i < layout->counts[kind]; i++) {
            int target = layout->targets[kind][i];
            if (is_in(layout->rig, kind, target, parts)) {
                ab_weights_set(layout, weights, kind, target, weight);
            }
        }
    }
}

void ab_weights_set_subtree(const AbLayout *layout, float *weights, int top, float weight) {
    for (int joint = 0; joint < layout->rig->joint_count; joint++) {
        if (ab_layout_hangs_from(layout, joint, top)) {
            ab_weights_set(layout, weights, AB_CHANNEL_TRANSLATION, joint, weight);
            ab_weights_set(layout, weights, AB_CHANNEL_ROTATION, joint, weight);
            ab_weights_set(layout, weights, AB_CHANNEL_SCALE, joint, weight);
        }
    }
}

gboolean ab_weights_are_whole(const AbLayout *layout, const float *weights) {
    for (AbChannelKind kind = 0; kind < AB_CHANNEL_KINDS; kind++) {
        for (int i = 0; i < layout->counts[kind]; i++) {
            if (weights[ab_weights_index(layout, kind, layout->targets[kind][i])] != 1) {
                return FALSE;
            }
        }
    }
    return TRUE;
}
