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
    guint8 unmasked; /* the mask is 1 everywhere */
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
    float *parameters;
    float *held_shapes; /* NAN where not held; NULL until one is */
    AbFade fade;

    const AbMixerSpec *spec;
    AbWorkspace *workspace;
    AbLayerExtra *extras;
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
    float *layer, *totals, *neutral;
    AbMovingPose before, shown, after;
    AbQuat *layer_model, *blended_model; /* per joint */
};

/* The layers alone, `ahead` seconds on at their present velocities. Rotations may be short. */
void ab_mixer_blend(const AbMixer *mixer, AbWorkspace *workspace, double ahead, float *pose);

/* As AbKernel.override_pose, but a joint takes the input's rotation in model space. */
void ab_override_in_model_space(const AbLayout *layout, AbWorkspace *workspace, float *pose,
                                const float *in, const float *coverage, const AbBlend *blend);

/* After any change to a layer's motion, speed or parameters. */
void ab_mixer_retime(AbMixer *mixer);

/* The root's velocity as the layers give it, and with its fade. */
AbTravel ab_mixer_layer_velocity(const AbMixer *mixer);
AbTravel ab_mixer_velocity(const AbMixer *mixer, float ahead);

static inline const float *ab_feed_coverage(const AbFeed *feed, const AbLayerSpec *spec) {
    return spec->always ? feed->held : feed->active;
}
