#include "animblend/anim/cycles.h"

#include "anim/clip_rows.h"
#include "anim/mixer_state.h"

void ab_mixer_set_tempo(AbMixer *mixer, int layer, float tempo) {
    ab_mixer_check_layer(mixer, layer);
    g_assert(isfinite(tempo));
    AbPlayer *player = &mixer->layers[layer].player;
    player->ended = player->ended && tempo * player->tempo >= 0 && player->tempo != 0;
    player->tempo = tempo;
    ab_mixer_retime(mixer);
}

void ab_mixer_set_phase(AbMixer *mixer, int layer, double phase) {
    ab_mixer_check_layer(mixer, layer);
    AbPlayer *player = &mixer->layers[layer].player;
    phase = player->mode == AB_PLAY_LOOP ? ab_wrap_phase(phase) : CLAMP(phase, 0, 1);
    player->ended = FALSE;
    for (int i = 0; i < player->clock_count; i++) {
        player->clocks[i].phase = phase;
    }
    ab_mixer_retime(mixer);
}

double ab_mixer_phase(const AbMixer *mixer, int layer) {
    const AbPlayer *player = &mixer->layers[layer].player;
    return player->motion ? player->clocks[0].phase : 0;
}

double ab_mixer_cycle(const AbMixer *mixer, int layer) {
    const AbPlayer *player = &mixer->layers[layer].player;
    double cycle = player->motion ? ab_player_cycle(player) : 0;
    return cycle > AB_TIME_SLACK ? cycle : 0;
}

double ab_mixer_cycle_rate(const AbMixer *mixer, int layer) {
    const AbPlayer *player = &mixer->layers[layer].player;
    return player->motion ? player->clocks[0].rate : 0;
}
