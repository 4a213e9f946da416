/* Inside a mixer and a workspace. */
#pragma once

#include "anim/fade.h"
#include "anim/player.h"

/* All that a tick reads of a layer. The spec's fields are copied, to spare a cache miss. */
typedef struct {
    AbPlayer player;
    const float *mask;
    const float *reference;
    float weight;
    guint8 source; /* AbLayerSource */
    guint8 additive, model_space;
    guint8 unmasked;  /* the mask is 1 everywhere */
    guint8 hard_mask; /* it is 0 or 1 everywhere */
} AbLayer;

/* The rest of it. */
typedef struct {
    const AbFeed *feeds[AB_LAYER_FEEDS];
    const AbMotion *next;
    float end_fade;
    float *own_mask; /* once a part has been set */
    float set_parts[AB_PART_COUNT];
} AbLayerExtra;

/* One allocation holds this, the layers, their clocks and the parameters. */
struct AbMixer {
    const AbLayout *layout;
    int layer_count;
    gboolean steady;
    gboolean watching; /* for a flip; see mixer_flips.c */
    float watched_age;
    float *parameters;
    float *held_shapes; /* NAN where not held; NULL until one is */
    AbFade fade;

    const AbMixerSpec *spec;
    AbWorkspace *workspace;
    AbArena *arena;
    AbLayerExtra *extras;
    AbMovingPose watched; /* the layers' rotations, `watched_age` seconds ago */
    gboolean walking;
    float last_fade;

    /* The root's velocity fades too. */
    AbTravel velocity_before, velocity_gap;
    float velocity_age, velocity_fade;

    AbLayer layers[];
};

/* Each array has room for a pose or for weights. */
struct AbWorkspace {
    int size;
    int joint_count;
    float *memory;
    float *layer, *totals, *neutral, *near_flip, *spare;
    AbMovingPose before, shown, after;
    AbQuat *layer_model, *blended_model; /* per joint */
};

/* The layers alone, now and just ahead. Returns whether any lane is near a flip, and marks those in
 * the workspace. */
gboolean ab_mixer_blend_moving(const AbMixer *mixer, AbWorkspace *workspace, AbMovingPose pose);

/* Sets the workspace's `shown` to its `before` with the running fades added. */
void ab_mixer_show_before(const AbMixer *mixer, AbWorkspace *workspace);

/* Starts a fade for each lane that has flipped since it was last watched. */
void ab_mixer_fade_flips(AbMixer *mixer, AbWorkspace *workspace);
void ab_mixer_watch(AbMixer *mixer, AbMovingPose pose, gboolean near_flip);

/* As AbKernel.override_pose, but a joint takes the input's rotation in model space. */
gboolean ab_override_in_model_space(const AbLayout *layout, AbWorkspace *workspace, float *pose,
                                    const float *in, const float *coverage, const AbBlend *blend);

/* After any change to a layer's motion, speed or parameters. */
void ab_mixer_retime(AbMixer *mixer);

/* The root's velocity as the layers give it, and with its fade. */
AbTravel ab_mixer_layer_velocity(const AbMixer *mixer);
AbTravel ab_mixer_velocity(const AbMixer *mixer, float ahead);

static inline const float *ab_feed_coverage(const AbFeed *feed, const AbLayerSpec *spec) {
    return spec->always ? feed->held : feed->active;
}
