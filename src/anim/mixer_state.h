/* Inside a mixer and a workspace. */
#pragma once

#include "anim/fade.h"
#include "anim/player.h"
#include "anim/reserve.h"
#include "animblend/anim/idling.h"

/* All that a tick reads of a layer. The spec's fields are copied, to spare a cache miss. */
typedef struct {
    AbPlayer player;
    const float *mask;
    const float *reference;
    float weight;
    guint8 shows_feeds;
    guint8 additive, model_space;
    guint8 unmasked;  /* the mask is 1 everywhere */
    guint8 hard_mask; /* it is 0 or 1 everywhere */
    guint8 always;
    guint8 follows_speed; /* its motion depends on the speed parameter */
} AbLayer;

/* What commands have lately done to a layer; see anim/repeats.h. Times are in seconds. */
typedef struct {
    const AbMotion *asked;
    double asked_at;
    double jumped_at, jumped_to;
    gboolean jumped;
    int unrest;
    float stall; /* for how much longer its motion stands still */
    int setting; /* that was last changed */
    double changed_at;
    float fade; /* of that change */
} AbLayerHistory;

/* The rest of it. */
typedef struct {
    AbLeaves leaves;
    const AbIdling *idling;
    const AbMotion *next;
    GSList *feeds; /* of AbFeed, lowest first */
    float end_fade;
    float *own_mask; /* once a part has been set */
    float set_parts[AB_PART_COUNT];
    AbLayerHistory history;
} AbLayerExtra;

/* One allocation holds this, the layers, their clocks and the parameters. */
struct AbMixer {
    const AbLayout *layout;
    guint64 live; /* a bit for each layer that has a motion or a feed */
    int layer_count;
    gboolean steady;
    gboolean watching; /* for a flip; see mixer_flips.c */
    float watched_age;
    double calm; /* seconds for which it is as good as steady, since only an end lies ahead */
    float *parameters;
    float *held_shapes; /* NAN where not held; NULL until one is */
    AbFade fade;

    const AbMixerSpec *spec;
    AbWorkspace *workspace;
    AbArena *arena;
    AbLayerExtra *extras;
    AbMovingPose watched; /* the layers' rotations, `watched_age` seconds ago */
    int speed_parameter;  /* the spec's */
    gboolean walking;
    gboolean changing; /* inside a bracket */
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
    AbReserve *reserve; /* for the mixers that make their changes here */
    float *memory;
    float *layer, *totals, *neutral, *near_flip, *spare;
    AbMovingPose before, shown, after;
    AbQuat *layer_model, *blended_model; /* per joint */

    /* Lent to an AbPosing. */
    AbTransform *models;
    guint8 *known;

    /* Lent to an AbTroupe, which leaves the flags all 0. */
    float *troupe_values, *troupe_models;
    guint8 *troupe_marks, *troupe_known;
    int *troupe_marked;
};

G_STATIC_ASSERT(AB_MAX_MIXER_LAYERS <= 64);

/* Loops over the indices of the layers that have something to show, so the others cost nothing. */
// NOLINTBEGIN(bugprone-macro-parentheses): `index` is declared here
#define FOR_EACH_LIVE_LAYER(index, mixer)                                                          \
    for (guint64 left = (mixer)->live, index; left && (index = __builtin_ctzll(left), TRUE);       \
         left &= left - 1)
// NOLINTEND(bugprone-macro-parentheses)

static inline void ab_mixer_check_layer(const AbMixer *mixer, int layer) {
    g_assert(layer >= 0 && layer < mixer->layer_count);
}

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

/* The same, when only the speed parameter has changed. */
void ab_mixer_retime_speed(AbMixer *mixer);

/* After its player has been retimed. */
void ab_mixer_pace_idling(AbMixer *mixer, int layer);

/* Lets the motions play on whose stall is over within that time. */
void ab_mixer_end_stalls(AbMixer *mixer, double seconds);

/* The root's velocity as the layers give it, and with its fade. */
AbTravel ab_mixer_layer_velocity(const AbMixer *mixer);
AbTravel ab_mixer_velocity(const AbMixer *mixer, float ahead);

static inline const float *ab_feed_coverage(const AbFeed *feed, const AbLayer *layer) {
    return layer->always ? feed->held : feed->active;
}
