/* One character's layers, blended in order onto the rest pose.
 *
 * A mixer stands at one moment; ab_mixer_advance() moves it on, and ab_mixer_pose() shows it.
 * Nothing allocates but the functions that say so. */
#pragma once

#include "animblend/anim/feed.h"
#include "animblend/anim/spec.h"

#define AB_DEFAULT_FADE 0.3F
#define AB_MAX_VALUE 1e6F /* of a parameter, a speed or a time */

typedef enum {
    AB_PLAY_LOOP,
    AB_PLAY_ONCE, /* then the layer empties */
    AB_PLAY_HOLD, /* then it stays on the last frame */
} AbPlayMode;

/* Scratch memory for any mixer whose layout it has been fitted to. One per thread. */
typedef struct AbWorkspace AbWorkspace;

AbWorkspace *ab_workspace_new(void);
void ab_workspace_fit(AbWorkspace *workspace, const AbLayout *layout); /* allocates */
void ab_workspace_free(AbWorkspace *workspace);

/* Room for a pose, which mixers leave alone. */
float *ab_workspace_spare_pose(const AbWorkspace *workspace);

typedef struct AbMixer AbMixer;

/* The workspace, which is for changes, and the arena are borrowed. */
AbMixer *ab_mixer_new(const AbMixerSpec *spec, AbWorkspace *workspace, AbArena *arena);
void ab_mixer_free(AbMixer *mixer);

const AbMixerSpec *ab_mixer_spec(const AbMixer *mixer);
AbWorkspace *ab_mixer_workspace(const AbMixer *mixer);

/* Shows the borrowed feed in a layer that has a source, above those that it shows. Allocates. */
void ab_mixer_connect(AbMixer *mixer, int layer, const AbFeed *feed);

/* --- Time --- */

typedef enum {
    AB_MOTION_FINISHED, /* it has reached its end, and does not just loop on */
    AB_MOTION_STARTED,  /* it was queued, and has taken over */
    AB_MOTION_PASSED,   /* a marker, whose name is given instead of the motion's */
} AbMotionEvent;

typedef void (*AbMotionFunc)(int layer, AbMotionEvent event, const char *name, gpointer data);

/* Returns the root motion of that time. While the mixer is steady, it calls nothing, makes no
 * change, and may run on any thread. */
AbTravel ab_mixer_advance(AbMixer *mixer, double seconds, AbMotionFunc tell, gpointer data);

/* No motion is going to end, pass a marker or fade over a seam, and nothing moves the root. */
gboolean ab_mixer_is_steady(const AbMixer *mixer);

/* Whether a motion is going to end. */
gboolean ab_mixer_is_ending(const AbMixer *mixer);

/* Writes the blend with its fades; the pose is not finished. Any thread. Until the mixer is
 * advanced or changed, a second call gives the same pose and has no other effect. */
void ab_mixer_pose(AbMixer *mixer, AbWorkspace *workspace, float *pose);

/* Hints for a mixer that will be posed shortly; they change nothing. The first fetches the mixer.
 * The others read it, and fetch what trees need besides, and what its clips hold `seconds` on. */
void ab_mixer_prefetch(const AbMixer *mixer);
void ab_mixer_prefetch_head(const AbMixer *mixer); /* or only what the next one reads */
void ab_mixer_prefetch_trees(const AbMixer *mixer);
void ab_mixer_prefetch_clips(const AbMixer *mixer, double seconds);

/* --- Changes --- */

/* Brackets anything that makes the pose jump, as the setters below do. The channels that it changed
 * then go on from where they were, at the velocity they had, and meet their new motion `fade`
 * seconds later; the others are untouched. A fade of 0 cuts. Brackets do not nest. */
void ab_mixer_begin_change(AbMixer *mixer);
void ab_mixer_end_change(AbMixer *mixer, float fade);

/* A NULL motion empties the layer. Drops any motion that was to follow. */
void ab_mixer_play(AbMixer *mixer, int layer, const AbMotion *motion, AbPlayMode mode, float fade);

/* Loops `motion` once the present one ends. Needs a layer that is playing, and no bracket. */
void ab_mixer_queue(AbMixer *mixer, int layer, const AbMotion *motion, float fade);

void ab_mixer_seek(AbMixer *mixer, int layer, double seconds);

/* Puts the layer's motion at the point that another mixer's layer has reached. */
void ab_mixer_copy_time(AbMixer *mixer, int layer, const AbMixer *other, int other_layer);

void ab_mixer_set_speed(AbMixer *mixer, int layer, float speed);
void ab_mixer_set_weight(AbMixer *mixer, int layer, float weight);
void ab_mixer_set_parts(AbMixer *mixer, int layer, AbPartSet parts, float weight); /* allocates */
void ab_mixer_set_parameter(AbMixer *mixer, int parameter, float value);

/* Sets the speed parameter. While `walking`, the layers that it drives match their steps to it,
 * and nothing else can set it. */
void ab_mixer_set_ground_speed(AbMixer *mixer, float speed, gboolean walking);

/* Holds a blendshape above all layers; NAN releases it. Allocates. */
void ab_mixer_hold_shape(AbMixer *mixer, int shape, float weight);

/* Back to the spec, but for hidden layers. */
void ab_mixer_reset(AbMixer *mixer);

/* A mixer's output and its velocity, kept so that another mixer can fade from it. Their rigs must
 * be alike (ab_rig_is_like()). These allocate, and need no bracket. */
typedef struct AbOutput AbOutput;

AbOutput *ab_mixer_keep_output(AbMixer *mixer);
void ab_mixer_fade_from(AbMixer *mixer, const AbOutput *output, float fade);
void ab_output_free(AbOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbOutput, ab_output_free)

/* --- State --- */

typedef struct {
    const AbMotion *motion, *next;
    AbPlayMode mode;
    gboolean ended; /* holding its last frame */
    double seconds; /* into the motion */
    float fade;     /* for when it ends */
    float weight, speed;
    const float *mask;
    const float *set_parts; /* per AbPart: the weight that a command gave it, or NAN */
} AbLayerState;

AbLayerState ab_mixer_layer(const AbMixer *mixer, int layer);
float ab_mixer_parameter(const AbMixer *mixer, int parameter);
float ab_mixer_ground_speed(const AbMixer *mixer); /* the speed parameter; 0 without one */
const AbMotion *ab_mixer_motion(const AbMixer *mixer, int layer); /* quicker than the whole state */
float ab_mixer_held_shape(const AbMixer *mixer, int shape);       /* NAN if it is not held */
const float *ab_mixer_held_shapes(const AbMixer *mixer);          /* all of them; NULL if none is */

/* Each layer's share, 0..1, of the channel at that index of the weights, ignoring fades. Override
 * layers share at most 1 among them. */
void ab_mixer_shares(const AbMixer *mixer, int weight_index, float *shares);

/* The total of those shares for the layers that show a source. */
float ab_mixer_source_share(const AbMixer *mixer, int weight_index, const char *source);

/* The same for several channels. An index of -1 gives 0. */
void ab_mixer_source_shares(const AbMixer *mixer, const char *source, const int *weight_indices,
                            int count, float *shares);

/* The length of the latest fade. */
float ab_mixer_last_fade(const AbMixer *mixer);
