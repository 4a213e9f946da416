#include "animblend/anim/repeats.h"

#include "anim/mixer_state.h"

#define REPEAT_SECONDS 0.5 /* commands that are closer than this are one stream */
#define LATE_SECONDS 0.04  /* that a stream's next command may be */

/* A quick jump adds 2, and one that keeps pace takes 1 away: the third in a row stalls the motion,
 * and a loop's wrap in a stream that keeps pace does not. */
#define STALLING_UNREST 3
#define MOST_UNREST 5

static AbLayerHistory *history_of(AbMixer *mixer, int layer) {
    ab_mixer_check_layer(mixer, layer);
    return &mixer->extras[layer].history;
}

gboolean ab_mixer_repeats_motion(AbMixer *mixer, int layer, const AbMotion *motion, AbPlayMode mode,
                                 double now) {
    AbLayerHistory *history = history_of(mixer, layer);
    const AbPlayer *player = &mixer->layers[layer].player;
    gboolean repeats = motion && motion == history->asked && motion == player->motion &&
                       mode == player->mode && !mixer->extras[layer].next &&
                       now - history->asked_at < REPEAT_SECONDS;
    history->asked = motion;
    history->asked_at = now;
    return repeats;
}

/* An engine that keeps a motion in step with its own clock seeks to about where it already is. */
static gboolean keeps_pace(double progress, double interval, float speed) {
    double forwards = speed < 0 ? -progress : progress;
    double pace = fabsf(speed);
    return forwards > interval * pace / 4 && forwards < (interval + LATE_SECONDS) * pace * 4;
}

void ab_mixer_note_jump(AbMixer *mixer, int layer, double now) {
    g_assert(mixer->changing);
    AbLayerHistory *history = history_of(mixer, layer);
    AbLayerState state = ab_mixer_layer(mixer, layer);
    double interval = now - history->jumped_at;
    if (!history->jumped || interval >= AB_DEFAULT_FADE) {
        history->unrest = 0;
    } else if (interval > 0) {
        gboolean paced = keeps_pace(state.seconds - history->jumped_to, interval, state.speed);
        history->unrest = CLAMP(history->unrest + (paced ? -1 : 2), 0, MOST_UNREST);
    }
    if (interval > 0) {
        history->stall = history->unrest >= STALLING_UNREST ? (float)(interval + LATE_SECONDS) : 0;
    }
    history->jumped = TRUE;
    history->jumped_at = now;
    history->jumped_to = state.seconds;
    ab_mixer_retime(mixer);
}

void ab_mixer_end_stalls(AbMixer *mixer, double seconds) {
    for (int layer = 0; layer < mixer->layer_count; layer++) {
        AbLayerHistory *history = history_of(mixer, layer);
        if (history->stall > seconds) {
            history->stall -= (float)seconds;
        } else if (history->stall > 0) {
            ab_mixer_begin_change(mixer);
            history->stall = 0;
            ab_mixer_retime(mixer);
            ab_mixer_end_change(mixer, history->fade);
        }
    }
}

void ab_mixer_hurry_all(AbMixer *mixer, float fade) {
    g_assert(!mixer->changing);
    for (int lane = 0; lane < mixer->layout->weight_count; lane++) {
        ab_fade_hurry(&mixer->fade, lane, fade);
    }
    if (mixer->velocity_fade - mixer->velocity_age > fade) {
        mixer->velocity_gap =
            ab_travel_add_scaled(ab_mixer_velocity(mixer, 0), ab_mixer_layer_velocity(mixer), -1);
        mixer->velocity_age = 0;
        mixer->velocity_fade = fade;
    }
}

void ab_mixer_hurry_shape(AbMixer *mixer, int shape, float fade) {
    g_assert(!mixer->changing);
    ab_fade_hurry(&mixer->fade, ab_weights_index(mixer->layout, AB_CHANNEL_SHAPE, shape), fade);
}

void ab_mixer_hurry_layer(AbMixer *mixer, int layer, int setting, float fade, double now) {
    g_assert(!mixer->changing);
    AbLayerHistory *history = history_of(mixer, layer);
    float age = (float)(now - history->changed_at);
    gboolean sooner = setting == history->setting && age + fade < history->fade;
    for (int lane = 0; sooner && lane < mixer->layout->weight_count; lane++) {
        if (ab_fade_began(&mixer->fade, lane, age, history->fade)) {
            ab_fade_hurry(&mixer->fade, lane, fade);
        }
    }
    history->setting = setting;
    history->changed_at = now;
    history->fade = fade;
}
