/* Turns a jump in the layers into a fade, by looking at the pose on both sides of it. */
#include <string.h>

#include "anim/mixer_state.h"

static void blend_moving(const AbMixer *mixer, AbMovingPose pose) {
    ab_mixer_blend(mixer, mixer->workspace, 0, pose.now);
    ab_mixer_blend(mixer, mixer->workspace, AB_LOOK_AHEAD, pose.ahead);
    ab_kernel()->normalize(mixer->layout, pose.now);
    ab_kernel()->normalize(mixer->layout, pose.ahead);
}

void ab_mixer_begin_change(AbMixer *mixer) {
    const AbLayout *layout = mixer->layout;
    const AbFade *fade = &mixer->fade;
    AbMovingPose before = mixer->workspace->before;
    AbMovingPose shown = mixer->workspace->shown;
    blend_moving(mixer, before);
    memcpy(shown.now, before.now, layout->size * sizeof(float));
    memcpy(shown.ahead, before.ahead, layout->size * sizeof(float));
    if (fade->remaining > 0) {
        ab_kernel()->add_gaps(layout, shown.now, &fade->gaps, fade->elapsed);
        ab_kernel()->add_gaps(layout, shown.ahead, &fade->gaps, fade->elapsed + AB_LOOK_AHEAD);
    }
    mixer->velocity_before = ab_mixer_layer_velocity(mixer);
}

static void fade_root_velocity(AbMixer *mixer, float fade) {
    AbTravel jump =
        ab_travel_add_scaled(mixer->velocity_before, ab_mixer_layer_velocity(mixer), -1);
    if (jump.x != 0 || jump.z != 0 || jump.turn != 0) {
        AbTravel running =
            ab_travel_add_scaled(ab_mixer_velocity(mixer, 0), ab_mixer_layer_velocity(mixer), -1);
        mixer->velocity_gap = ab_travel_add_scaled(running, jump, 1);
        mixer->velocity_age = 0;
        mixer->velocity_fade = fade;
    }
}

void ab_mixer_end_change(AbMixer *mixer, float fade) {
    const AbWorkspace *workspace = mixer->workspace;
    blend_moving(mixer, workspace->after);
    ab_fade_start(&mixer->fade, mixer->layout, workspace->before, workspace->shown,
                  workspace->after, fade);
    fade_root_velocity(mixer, fade);
    mixer->last_fade = fade;
}

static void repack(const AbLayout *from, const AbLayout *to, float *pose) {
    g_autoptr(AbLocalPose) local = ab_local_pose_new(from->rig);
    ab_pose_finish(from, pose);
    ab_pose_unpack(from, pose, local);
    memcpy(pose, to->rest, to->size * sizeof(float));
    ab_pose_pack(to, local, pose);
}

void ab_mixer_take_over(AbMixer *mixer, AbMixer *old, float fade) {
    AbWorkspace *workspace = mixer->workspace;
    g_assert(old->workspace == workspace);
    ab_mixer_begin_change(old);
    repack(old->layout, mixer->layout, workspace->shown.now);
    repack(old->layout, mixer->layout, workspace->shown.ahead);
    memcpy(workspace->before.now, workspace->shown.now, mixer->layout->size * sizeof(float));
    memcpy(workspace->before.ahead, workspace->shown.ahead, mixer->layout->size * sizeof(float));
    mixer->velocity_before = ab_mixer_velocity(old, 0);
    ab_mixer_end_change(mixer, fade);
}
