#include "anim/mixer_state.h"

void ab_mixer_set_idling(AbMixer *mixer, int layer, const AbIdling *idling) {
    ab_mixer_check_layer(mixer, layer);
    mixer->extras[layer].idling = idling;
    ab_mixer_retime(mixer);
}

static void pace_clock(const AbIdling *idling, const AbMotion *motion, AbClock *clock) {
    for (int i = 0; motion && i < AB_IDLING_MOTIONS; i++) {
        if (motion == idling->motions[i]) {
            clock->rate *= idling->paces[i];
            return;
        }
    }
}

void ab_mixer_pace_idling(AbMixer *mixer, int layer) {
    const AbLayerExtra *extra = &mixer->extras[layer];
    AbPlayer *player = &mixer->layers[layer].player;
    if (!extra->idling || !player->motion || player->mode != AB_PLAY_LOOP) {
        return;
    }
    if (!extra->next) {
        pace_clock(extra->idling, player->motion, &player->clocks[0]);
    }
    const AbTree *tree = &player->motion->tree;
    for (int i = 0; i < tree->child_count; i++) {
        if (!tree->children[i].synced) {
            pace_clock(extra->idling, tree->children[i].motion,
                       &player->clocks[1 + tree->children[i].first_clock]);
        }
    }
}
