/* The commands under /character/C that belong to no layer and no one controller. */
#include "animblend/anim/repeats.h"
#include "animblend/rig/lookup.h"
#include "scene/call.h"

static AbCharacter *character_of(gpointer self) {
    return ((AbAddressee *)self)->character;
}

static void place(const AbAddressee *to, AbPlacement placement) {
    ab_world_place(to->scene->around.world, &to->character->view, placement);
}

static gboolean do_stop(gpointer self, const AbCall *call, G_GNUC_UNUSED GError **error) {
    ab_binding_stop(character_of(self)->view.binding, call->fade);
    return TRUE;
}

static gboolean do_param(gpointer self, const AbCall *call, GError **error) {
    AbMixer *mixer = character_of(self)->mixer;
    int parameter = ab_spec_find_parameter(ab_mixer_spec(mixer), call->name, error);
    if (parameter < 0) {
        return FALSE;
    }
    /* Engines stream values with no fade, and that must not cut a hand-over that is under way. */
    if (call->fade > 0) {
        ab_mixer_begin_change(mixer);
    }
    ab_mixer_set_parameter(mixer, parameter, ab_call_number(call, 0, 0));
    if (call->fade > 0) {
        ab_mixer_end_change(mixer, call->fade);
    }
    return TRUE;
}

static gboolean do_shape(gpointer self, const AbCall *call, GError **error) {
    AbMixer *mixer = character_of(self)->mixer;
    AbShapeBinding single;
    AbExpression shown =
        ab_rig_resolve_shape(character_of(self)->plan->info.rig, call->name, &single, error);
    if (shown.binding_count == 0) {
        return FALSE;
    }
    float weight = ab_call_weight(call, 0, NAN);
    weight = isnan(weight) ? weight : ab_expression_weight(&shown, weight);
    for (int i = 0; i < shown.binding_count; i++) {
        ab_mixer_hurry_shape(mixer, shown.bindings[i].shape, call->fade);
    }
    ab_mixer_begin_change(mixer);
    for (int i = 0; i < shown.binding_count; i++) {
        ab_mixer_hold_shape(mixer, shown.bindings[i].shape, weight * shown.bindings[i].weight);
    }
    ab_mixer_end_change(mixer, call->fade);
    return TRUE;
}

static AbPlacement read_placement(const AbCall *call, float yaw) {
    return (AbPlacement){.position = ab_call_vector(call, 0), .yaw = ab_call_angle(call, 3, yaw)};
}

static gboolean do_place(gpointer self, const AbCall *call, G_GNUC_UNUSED GError **error) {
    const AbCharacterView *view = &character_of(self)->view;
    place(self, read_placement(call, view->placement.yaw));
    ab_binding_placed(view->binding);
    return TRUE;
}

static gboolean do_home(gpointer self, const AbCall *call, G_GNUC_UNUSED GError **error) {
    AbCharacter *character = character_of(self);
    character->home = read_placement(call, character->home.yaw);
    ab_binding_homed(character->view.binding);
    return TRUE;
}

static gboolean do_reset(gpointer self, const AbCall *call, G_GNUC_UNUSED GError **error) {
    const AbAddressee *to = self;
    AbCharacter *character = to->character;
    const AbMixerSpec *spec = &character->plan->mixer;
    place(to, character->home);
    ab_binding_reset(character->view.binding, call->fade);
    for (int layer = 0; layer < spec->layer_count; layer++) {
        AbLayerState state = ab_mixer_layer(character->mixer, layer);
        if (state.motion != spec->layers[layer].motion || state.mode != AB_PLAY_LOOP) {
            ab_character_interrupt_layer(to->scene, character, layer);
        }
    }
    ab_mixer_hurry_all(character->mixer, call->fade);
    ab_mixer_begin_change(character->mixer);
    ab_mixer_reset(character->mixer);
    ab_mixer_end_change(character->mixer, call->fade);
    return TRUE;
}

const AbCommandRow AB_CHARACTER_COMMANDS[] = {
    {{"/character/C/stop", "[fade]"}, "|f", do_stop, AB_ACTION_NONE},
    {{"/character/C/param/NAME", "value [fade]"}, "n|f", do_param, AB_ACTION_NONE},
    {{"/character/C/shape/NAME", "[weight [fade]]"}, "|w|f", do_shape, AB_ACTION_NONE},
    {{"/character/C/place", "x y z [yaw]"}, "nnn|n", do_place, AB_ACTION_NONE},
    {{"/character/C/home", "x y z [yaw]"}, "nnn|n", do_home, AB_ACTION_NONE},
    {{"/character/C/reset", "[fade]"}, "|f", do_reset, AB_ACTION_NONE},
    AB_END_OF_COMMANDS,
};
