/* A partial override takes the short arc between two rotations, and when those pass half a turn
 * apart the short arc changes sides: the output leaps though neither source did. GRETA's wrists
 * go that far. Lanes near such a flip are watched, and a leap is faded like any other. */
#include <string.h>

#include "anim/mixer_state.h"

#define LEAST_LEAP 0.08F    /* radians off the course that it was on */
#define LONGEST_GUESS 0.25F /* seconds */

/* Sets one lane of `pose` to where the last watched pose was heading. */
static void carry_on(const AbMixer *mixer, int lane, AbMovingPose pose) {
    AbQuat then = ab_lanes_get_quat(mixer->watched.now, lane);
    AbQuat step = ab_quat_mul(ab_lanes_get_quat(mixer->watched.ahead, lane), ab_quat_inverse(then));
    AbVec3 turn = ab_vec3_scale(ab_quat_log(step), (float)(mixer->watched_age / AB_LOOK_AHEAD));
    AbQuat now = ab_quat_mul(ab_quat_exp(turn), then);
    ab_lanes_set_quat(pose.now, lane, now);
    ab_lanes_set_quat(pose.ahead, lane, ab_quat_mul(step, now));
}

static gboolean find_leaps(const AbMixer *mixer, const AbWorkspace *workspace) {
    const AbLayout *layout = mixer->layout;
    gboolean found = FALSE;
    memcpy(workspace->before.now, workspace->after.now, layout->size * sizeof(float));
    memcpy(workspace->before.ahead, workspace->after.ahead, layout->size * sizeof(float));
    for (int lane = 0; lane < layout->counts[AB_CHANNEL_ROTATION]; lane++) {
        if (workspace->near_flip[lane] == 0) {
            continue;
        }
        carry_on(mixer, lane, workspace->shown);
        if (ab_quat_angle(ab_lanes_get_quat(workspace->shown.now, lane),
                          ab_lanes_get_quat(workspace->after.now, lane)) > LEAST_LEAP) {
            carry_on(mixer, lane, workspace->before);
            found = TRUE;
        }
    }
    return found;
}

void ab_mixer_watch(AbMixer *mixer, AbMovingPose pose, gboolean near_flip) {
    mixer->watching = near_flip;
    mixer->watched_age = 0;
    if (near_flip) {
        memcpy(mixer->watched.now, pose.now, mixer->layout->scalar_offset * sizeof(float));
        memcpy(mixer->watched.ahead, pose.ahead, mixer->layout->scalar_offset * sizeof(float));
    }
}

void ab_mixer_fade_flips(AbMixer *mixer, AbWorkspace *workspace) {
    gboolean near_flip = ab_mixer_blend_moving(mixer, workspace, workspace->after);
    if (mixer->watching && mixer->watched_age < LONGEST_GUESS && find_leaps(mixer, workspace)) {
        ab_mixer_show_before(mixer, workspace);
        ab_fade_start(&mixer->fade, mixer->layout, workspace->before, workspace->shown,
                      workspace->after, AB_DEFAULT_FADE);
    }
    ab_mixer_watch(mixer, workspace->after, near_flip);
}
