/* Turns a jump in the layers into a fade, by looking at the pose on both sides of it. */
#include <string.h>

#include "anim/mixer_state.h"

void ab_mixer_show_before(const AbMixer *mixer, AbWorkspace *workspace) {
    const AbLayout *layout = mixer->layout;
    const AbFade *fade = &mixer->fade;
    AbMovingPose before = workspace->before;
    AbMovingPose shown = workspace->shown;
    memcpy(shown.now, before.now, layout->size * sizeof(float));
    memcpy(shown.ahead, before.ahead, layout->size * sizeof(float));
    if (fade->remaining > 0) {
        ab_kernel()->add_gaps(layout, shown.now, &fade->gaps, fade->elapsed);
        ab_kernel()->add_gaps(layout, shown.ahead, &fade->gaps, fade->elapsed + AB_LOOK_AHEAD);
    }
}

void ab_mixer_begin_change(AbMixer *mixer) {
    AbWorkspace *workspace = mixer->workspace;
    g_assert(!mixer->changing);
    mixer->changing = TRUE;
    if (mixer->watching) {
        ab_mixer_fade_flips(mixer, workspace);
    }
    ab_mixer_blend_moving(mixer, workspace, workspace->before);
    ab_mixer_show_before(mixer, workspace);
    mixer->velocity_before = ab_mixer_layer_velocity(mixer);
}

static void fade_root_velocity(AbMixer *mixer, float fade) {
    AbTravel jump =
        ab_travel_add_scaled(mixer->velocity_before, ab_mixer_layer_velocity(mixer), -1);
    if (!ab_travel_is_none(jump)) {
        AbTravel running =
            ab_travel_add_scaled(ab_mixer_velocity(mixer, 0), ab_mixer_layer_velocity(mixer), -1);
        mixer->velocity_gap = ab_travel_add_scaled(running, jump, 1);
        mixer->velocity_age = 0;
        mixer->velocity_fade = fade;
    }
}

void ab_mixer_end_change(AbMixer *mixer, float fade) {
    AbWorkspace *workspace = mixer->workspace;
    g_assert(mixer->changing && fade >= 0);
    mixer->changing = FALSE;
    ab_mixer_watch(mixer, workspace->after,
                   ab_mixer_blend_moving(mixer, workspace, workspace->after));
    ab_fade_start(&mixer->fade, mixer->layout, workspace->before, workspace->shown,
                  workspace->after, fade);
    fade_root_velocity(mixer, fade);
    mixer->last_fade = fade;
}

struct AbOutput {
    AbLocalPose *now, *ahead;
    AbTravel velocity;
};

static AbLocalPose *unpack(const AbLayout *layout, float *pose) {
    AbLocalPose *local = ab_local_pose_new(layout->rig);
    ab_pose_finish(layout, pose);
    ab_pose_unpack(layout, pose, local);
    return local;
}

AbOutput *ab_mixer_keep_output(AbMixer *mixer) {
    ab_mixer_begin_change(mixer);
    mixer->changing = FALSE; /* nothing changes, so there is nothing to end */
    AbOutput *output = g_new(AbOutput, 1);
    output->now = unpack(mixer->layout, mixer->workspace->shown.now);
    output->ahead = unpack(mixer->layout, mixer->workspace->shown.ahead);
    output->velocity = ab_mixer_velocity(mixer, 0);
    return output;
}

void ab_mixer_fade_from(AbMixer *mixer, const AbOutput *output, float fade) {
    const AbWorkspace *workspace = mixer->workspace;
    ab_mixer_begin_change(mixer);
    ab_pose_pack(mixer->layout, output->now, workspace->before.now);
    ab_pose_pack(mixer->layout, output->ahead, workspace->before.ahead);
    ab_pose_pack(mixer->layout, output->now, workspace->shown.now);
    ab_pose_pack(mixer->layout, output->ahead, workspace->shown.ahead);
    mixer->velocity_before = output->velocity;
    ab_mixer_end_change(mixer, fade);
}

void ab_output_free(AbOutput *output) {
    ab_local_pose_free(output->now);
    ab_local_pose_free(output->ahead);
    g_free(output);
}
