/* The commands under /character/C/layer/L. */
#include "animblend/anim/repeats.h"
#include "animblend/base/error.h"
#include "scene/call.h"

static AbMixer *mixer_of(const AbAddressee *to) {
    return to->character->mixer;
}

static double now(const AbAddressee *to) {
    return ab_scene_seconds_since(to->scene, 0);
}

/* Opens the bracket. This command's fade replaces that of the last one like it. */
static void begin_change(const AbAddressee *to, const AbCall *call, int setting) {
    ab_mixer_hurry_layer(mixer_of(to), call->layer, setting, call->fade, now(to));
    ab_mixer_begin_change(mixer_of(to));
}

static const AbLayerSpec *layer_spec(const AbAddressee *to, const AbCall *call) {
    return &to->character->plan->mixer.layers[call->layer];
}

static gboolean check_plays_motions(const AbAddressee *to, const AbCall *call, GError **error) {
    return !layer_spec(to, call)->source ||
           ab_fail(error, AB_ERROR_INVALID,
                   "layer \"%s\" shows a live source and plays no motions; set its weight or parts",
                   layer_spec(to, call)->name);
}

static const AbMotion *named_motion(const AbAddressee *to, const AbCall *call, GError **error) {
    return check_plays_motions(to, call, error)
               ? ab_spec_find_motion(&to->character->plan->mixer, call->arguments[0].data, error)
               : NULL;
}

static void replace_motion(const AbAddressee *to, const AbCall *call, const AbMotion *motion,
                           AbPlayMode mode) {
    AbMixer *mixer = mixer_of(to);
    if (ab_mixer_repeats_motion(mixer, call->layer, motion, mode, now(to))) {
        ab_mixer_hurry_layer(mixer, call->layer, AB_SETTING_MOTION, call->fade, now(to));
        return;
    }
    ab_character_interrupt_layer(to->scene, to->character, call->layer);
    begin_change(to, call, AB_SETTING_MOTION);
    ab_mixer_play(mixer, call->layer, motion, mode, call->fade);
    ab_mixer_note_jump(mixer, call->layer, now(to));
    ab_mixer_end_change(mixer, call->fade);
    if (motion) {
        ab_surroundings_emit(&to->scene->around, &to->character->view, "motion",
                             layer_spec(to, call)->name, "started", motion->name);
    }
}

static gboolean start(const AbAddressee *to, const AbCall *call, AbPlayMode mode, GError **error) {
    const AbMotion *motion = named_motion(to, call, error);
    if (motion) {
        replace_motion(to, call, motion, mode);
    }
    return motion != NULL;
}

static gboolean do_play(gpointer self, const AbCall *call, GError **error) {
    return start(self, call, AB_PLAY_ONCE, error);
}

static gboolean do_loop(gpointer self, const AbCall *call, GError **error) {
    return start(self, call, AB_PLAY_LOOP, error);
}

static gboolean do_hold(gpointer self, const AbCall *call, GError **error) {
    return start(self, call, AB_PLAY_HOLD, error);
}

static gboolean do_then(gpointer self, const AbCall *call, GError **error) {
    AbLayerState state = ab_mixer_layer(mixer_of(self), call->layer);
    if (!state.motion || state.ended) {
        return start(self, call, AB_PLAY_LOOP, error);
    }
    const AbMotion *motion = named_motion(self, call, error);
    if (motion) {
        ab_mixer_queue(mixer_of(self), call->layer, motion, call->fade);
    }
    return motion != NULL;
}

static gboolean do_stop_layer(gpointer self, const AbCall *call, GError **error) {
    if (!check_plays_motions(self, call, error)) {
        return FALSE;
    }
    replace_motion(self, call, NULL, AB_PLAY_LOOP);
    return TRUE;
}

static gboolean do_seek(gpointer self, const AbCall *call, GError **error) {
    AbMixer *mixer = mixer_of(self);
    if (!check_plays_motions(self, call, error)) {
        return FALSE;
    }
    if (!ab_mixer_layer(mixer, call->layer).motion) {
        return ab_fail(error, AB_ERROR_INVALID, "layer \"%s\" is playing nothing",
                       layer_spec(self, call)->name);
    }
    begin_change(self, call, AB_SETTING_MOTION);
    ab_mixer_seek(mixer, call->layer, call->arguments[0].number);
    ab_mixer_note_jump(mixer, call->layer, now(self));
    ab_mixer_end_change(mixer, call->fade);
    return TRUE;
}

static gboolean do_speed(gpointer self, const AbCall *call, GError **error) {
    AbMixer *mixer = mixer_of(self);
    if (!check_plays_motions(self, call, error)) {
        return FALSE;
    }
    begin_change(self, call, AB_SETTING_SPEED);
    ab_mixer_set_speed(mixer, call->layer, ab_call_number(call, 0, 1));
    ab_mixer_end_change(mixer, call->fade);
    return TRUE;
}

static gboolean do_weight(gpointer self, const AbCall *call, G_GNUC_UNUSED GError **error) {
    AbMixer *mixer = mixer_of(self);
    begin_change(self, call, AB_SETTING_WEIGHT);
    ab_mixer_set_weight(mixer, call->layer, ab_call_weight(call, 0, 1));
    ab_mixer_end_change(mixer, call->fade);
    return TRUE;
}

static gboolean do_part(gpointer self, const AbCall *call, GError **error) {
    AbMixer *mixer = mixer_of(self);
    AbPartSet parts = ab_parts_from_name(call->name, error);
    if (parts) {
        begin_change(self, call, (int)parts);
        ab_mixer_set_parts(mixer, call->layer, parts, ab_call_weight(call, 0, 1));
        ab_mixer_end_change(mixer, call->fade);
    }
    return parts != 0;
}

const AbCommandRow AB_LAYER_COMMANDS[] = {
    {{"/character/C/layer/L/play", "motion [fade]"}, "s|f", do_play, AB_ACTION_NONE},
    {{"/character/C/layer/L/loop", "motion [fade]"}, "s|f", do_loop, AB_ACTION_NONE},
    {{"/character/C/layer/L/hold", "motion [fade]"}, "s|f", do_hold, AB_ACTION_NONE},
    {{"/character/C/layer/L/then", "motion [fade]"}, "s|f", do_then, AB_ACTION_NONE},
    {{"/character/C/layer/L/seek", "seconds [fade]"}, "n|f", do_seek, AB_ACTION_NONE},
    {{"/character/C/layer/L/stop", "[fade]"}, "|f", do_stop_layer, AB_ACTION_NONE},
    {{"/character/C/layer/L/weight", "weight [fade]"}, "w|f", do_weight, AB_ACTION_NONE},
    {{"/character/C/layer/L/part/PART", "weight [fade]"}, "w|f", do_part, AB_ACTION_NONE},
    {{"/character/C/layer/L/speed", "factor [fade]"}, "x|f", do_speed, AB_ACTION_NONE},
    AB_END_OF_COMMANDS,
};
