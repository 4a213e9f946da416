/* The commands under /character/C/layer/L. */
#include "animblend/base/error.h"
#include "scene/call.h"

static const AbLayerSpec *layer_spec(const AbCall *call) {
    return &call->character->plan->mixer.layers[call->layer];
}

static gboolean check_plays_motions(const AbCall *call, GError **error) {
    return layer_spec(call)->source == AB_SOURCE_MOTION ||
           ab_fail(error, AB_ERROR_INVALID,
                   "layer \"%s\" shows a live source and plays no motions; set its weight or parts",
                   layer_spec(call)->name);
}

static const AbMotion *named_motion(const AbCall *call, GError **error) {
    return check_plays_motions(call, error)
               ? ab_plan_find_motion(call->character->plan, call->arguments[0].data, error)
               : NULL;
}

static void replace_motion(const AbCall *call, const AbMotion *motion, AbPlayMode mode) {
    AbMixer *mixer = call->character->mixer;
    ab_character_interrupt_layer(call->character, call->layer);
    ab_mixer_begin_change(mixer);
    ab_mixer_play(mixer, call->layer, motion, mode, call->fade);
    ab_mixer_end_change(mixer, call->fade);
}

static gboolean start(const AbCall *call, AbPlayMode mode, GError **error) {
    const AbMotion *motion = named_motion(call, error);
    if (motion) {
        replace_motion(call, motion, mode);
    }
    return motion != NULL;
}

gboolean ab_do_play(const AbCall *call, GError **error) {
    return start(call, AB_PLAY_ONCE, error);
}

gboolean ab_do_loop(const AbCall *call, GError **error) {
    return start(call, AB_PLAY_LOOP, error);
}

gboolean ab_do_hold(const AbCall *call, GError **error) {
    return start(call, AB_PLAY_HOLD, error);
}

gboolean ab_do_then(const AbCall *call, GError **error) {
    AbLayerState state = ab_mixer_layer(call->character->mixer, call->layer);
    if (!state.motion || state.ended) {
        return start(call, AB_PLAY_LOOP, error);
    }
    const AbMotion *motion = named_motion(call, error);
    if (motion) {
        ab_mixer_queue(call->character->mixer, call->layer, motion, call->fade);
    }
    return motion != NULL;
}

gboolean ab_do_stop_layer(const AbCall *call, GError **error) {
    if (!check_plays_motions(call, error)) {
        return FALSE;
    }
    replace_motion(call, NULL, AB_PLAY_LOOP);
    return TRUE;
}

gboolean ab_do_seek(const AbCall *call, GError **error) {
    AbMixer *mixer = call->character->mixer;
    if (!check_plays_motions(call, error)) {
        return FALSE;
    }
    if (!ab_mixer_layer(mixer, call->layer).motion) {
        return ab_fail(error, AB_ERROR_INVALID, "layer \"%s\" is playing nothing",
                       layer_spec(call)->name);
    }
    ab_mixer_begin_change(mixer);
    ab_mixer_seek(mixer, call->layer, call->arguments[0].number);
    ab_mixer_end_change(mixer, call->fade);
    return TRUE;
}

gboolean ab_do_speed(const AbCall *call, GError **error) {
    AbMixer *mixer = call->character->mixer;
    if (!check_plays_motions(call, error)) {
        return FALSE;
    }
    ab_mixer_begin_change(mixer);
    ab_mixer_set_speed(mixer, call->layer, ab_call_number(call, 0, 1));
    ab_mixer_end_change(mixer, call->fade);
    return TRUE;
}

gboolean ab_do_weight(const AbCall *call, G_GNUC_UNUSED GError **error) {
    AbMixer *mixer = call->character->mixer;
    ab_mixer_begin_change(mixer);
    ab_mixer_set_weight(mixer, call->layer, ab_call_number(call, 0, 1));
    ab_mixer_end_change(mixer, call->fade);
    return TRUE;
}

gboolean ab_do_part(const AbCall *call, GError **error) {
    AbMixer *mixer = call->character->mixer;
    AbPartSet parts = ab_parts_from_name(call->name, error);
    if (parts) {
        ab_mixer_begin_change(mixer);
        ab_mixer_set_parts(mixer, call->layer, parts, ab_call_number(call, 0, 1));
        ab_mixer_end_change(mixer, call->fade);
    }
    return parts != 0;
}
