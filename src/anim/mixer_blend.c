/* The blend itself: the work of every tick. */
#include <float.h>
#include <string.h>

#include "anim/clip_rows.h"
#include "anim/mixer_state.h"

#define USUAL_LAYERS 4

/* A pose part-way through its layers. */
typedef struct {
    const AbMixer *mixer;
    const AbLayout *layout;
    const AbKernel *kernel;
    AbWorkspace *workspace;
    double ahead;
    float *pose;
    float *near_flip; /* where to mark such lanes, or NULL */
    gboolean any_near_flip;
    enum {
        POSE_UNWRITTEN, /* stands for the rest pose */
        POSE_UNIT,
        POSE_SHORT, /* its rotations need normalising before the next override */
    } state;
} Blender;

/* Readies the pose to be blended onto. */
static inline void prepare(Blender *blender, gboolean may_be_short) {
    if (blender->state == POSE_UNWRITTEN) {
        memcpy(blender->pose, blender->layout->rest, blender->layout->size * sizeof(float));
    } else if (blender->state == POSE_SHORT && !may_be_short) {
        blender->kernel->normalize(blender->layout, blender->pose);
    }
    blender->state = POSE_SHORT;
}

static inline void note_flip(Blender *blender, const AbLayer *layer, gboolean near) {
    blender->any_near_flip |= near && (layer->weight < 1 || !layer->hard_mask);
}

static inline AbSample sample_of(const Blender *blender, const AbPlayer *player, const AbClip *clip,
                                 int clock_index) {
    const AbClock *clock = &player->clocks[clock_index];
    return ab_clip_sample(clip, clock->phase * clip->duration,
                          blender->ahead * clock->rate * clip->duration, player->ended);
}

/* Whether the layer replaces all that it covers, of a pose that is still at rest. */
static inline gboolean starts_pose(const Blender *blender, const AbLayer *layer) {
    return blender->state == POSE_UNWRITTEN && layer->weight == 1 && layer->unmasked &&
           !layer->additive && !layer->model_space;
}

static inline void blend_clip(Blender *blender, const AbLayer *layer, const AbClip *clip,
                              int clock) {
    AbSample sample = sample_of(blender, &layer->player, clip, clock);
    AbBlend blend = {layer->weight, layer->mask,
                     layer->reference ? layer->reference : clip->first_pose, blender->near_flip};
    if (layer->additive) {
        prepare(blender, TRUE);
        blender->kernel->add_sample(blender->layout, blender->pose, &sample, &blend);
    } else if (layer->weight == 1 && layer->unmasked && clip->whole) {
        blender->kernel->set_sample(blender->layout, blender->pose, &sample);
        blender->state = POSE_UNIT;
    } else if (starts_pose(blender, layer)) {
        blender->kernel->start_sample(blender->layout, blender->pose, &sample);
        blender->state = POSE_UNIT;
    } else {
        prepare(blender, FALSE);
        note_flip(
            blender, layer,
            blender->kernel->override_sample(blender->layout, blender->pose, &sample, &blend));
    }
}

/* Blends the workspace's layer pose, onto a prepared pose. */
static void blend_layer_pose(Blender *blender, const AbLayer *layer, const float *coverage,
                             const float *reference) {
    const float *in = blender->workspace->layer;
    AbBlend blend = {layer->weight, layer->mask, reference, blender->near_flip};
    if (layer->additive) {
        blender->kernel->add_pose(blender->layout, blender->pose, in, coverage, &blend);
    } else if (layer->model_space) {
        note_flip(blender, layer,
                  ab_override_in_model_space(blender->layout, blender->workspace, blender->pose, in,
                                             coverage, &blend));
    } else {
        note_flip(
            blender, layer,
            blender->kernel->override_pose(blender->layout, blender->pose, in, coverage, &blend));
    }
}

typedef struct {
    Blender *blender;
    const AbLayer *layer;
} Gathering;

static void accumulate(const AbLeaf *leaf, gpointer data) {
    const Gathering *gathering = data;
    const Blender *blender = gathering->blender;
    const AbLayer *layer = gathering->layer;
    AbSample sample = sample_of(blender, &layer->player, leaf->clip, leaf->clock);
    const float *reference = layer->reference ? layer->reference : leaf->clip->first_pose;
    AbBlend blend = {.weight = leaf->weight, .reference = layer->additive ? reference : NULL};
    blender->kernel->accumulate(blender->layout, blender->workspace->layer,
                                blender->workspace->totals, &sample, &blend);
}

/* The pose that adds nothing. */
static const float *no_difference(const AbLayout *layout, float *pose) {
    memset(pose, 0, layout->size * sizeof(float));
    for (int lane = 0; lane < layout->rotation_blocks * AB_LANES; lane++) {
        pose[ab_lanes_quat_offset(lane) + 3 * AB_LANES] = 1;
    }
    return pose;
}

static gboolean same_blocks(AbBlocks a, AbBlocks b) {
    return a.first == b.first && a.end == b.end;
}

/* The usual base layer: a 1D tree between two of its clips. Returns FALSE if it is not that. */
static gboolean start_with_pair(Blender *blender, const AbLayer *layer, const AbLeaves *leaves) {
    if (leaves->count != 2 || !starts_pose(blender, layer) ||
        fabsf(leaves->of[0].weight + leaves->of[1].weight - 1) > FLT_EPSILON) {
        return FALSE;
    }
    AbSample a = sample_of(blender, &layer->player, leaves->of[0].clip, leaves->of[0].clock);
    AbSample b = sample_of(blender, &layer->player, leaves->of[1].clip, leaves->of[1].clock);
    if (!same_blocks(a.rotations, b.rotations) || !same_blocks(a.scalars, b.scalars)) {
        return FALSE;
    }
    blender->kernel->start_samples(blender->layout, blender->pose, &a, &b, leaves->of[1].weight);
    blender->state = POSE_SHORT;
    return TRUE;
}

static void blend_tree(Blender *blender, const AbLayer *layer, const AbLeaves *leaves) {
    if (leaves->count == 1 && leaves->of[0].weight == 1 && !layer->model_space) {
        blend_clip(blender, layer, leaves->of[0].clip, leaves->of[0].clock);
        return;
    }
    if (leaves->count == 0 || start_with_pair(blender, layer, leaves)) {
        return;
    }
    const AbLayout *layout = blender->layout;
    AbWorkspace *workspace = blender->workspace;
    memset(workspace->layer, 0, layout->size * sizeof(float));
    memset(workspace->totals, 0, layout->weight_count * sizeof(float));
    ab_motion_visit(layer->player.motion, blender->mixer->parameters, accumulate,
                    &(Gathering){blender, layer});
    prepare(blender, layer->additive);
    const float *neutral =
        layer->additive ? no_difference(layout, workspace->neutral) : layout->rest;
    blender->kernel->complete(layout, workspace->layer, workspace->totals,
                              layer->additive ? neutral : blender->pose, neutral);
    blend_layer_pose(blender, layer, layer->player.motion->coverage, NULL);
}

static void blend_feeds(Blender *blender, int index) {
    const AbLayer *layer = &blender->mixer->layers[index];
    const AbLayout *layout = blender->layout;
    for (const GSList *link = blender->mixer->extras[index].feeds; link; link = link->next) {
        const AbFeed *feed = link->data;
        const float *coverage = ab_feed_coverage(feed, layer);
        float fraction = feed->fraction + feed->rate * (float)blender->ahead;
        if (!layer->additive && !layer->model_space) {
            AbBlend blend = {layer->weight, layer->mask, NULL, blender->near_flip};
            prepare(blender, TRUE);
            blender->any_near_flip |= blender->kernel->override_between(
                layout, blender->pose, feed->from, feed->to, fraction, coverage, &blend);
            continue;
        }
        blender->kernel->slerp(layout, blender->workspace->layer, feed->from, feed->to, fraction,
                               coverage);
        prepare(blender, layer->additive);
        blend_layer_pose(blender, layer, coverage,
                         layer->reference ? layer->reference : layout->rest);
    }
}

static void hold_shapes(const AbMixer *mixer, float *pose) {
    float *shapes = pose + mixer->layout->scalar_offset;
    for (int i = 0; i < mixer->layout->counts[AB_CHANNEL_SHAPE]; i++) {
        shapes[i] = isnan(mixer->held_shapes[i]) ? shapes[i] : mixer->held_shapes[i];
    }
}

/* The layers alone, `ahead` seconds on at their present velocities. Rotations may be short.
 * Returns whether a lane may be near a flip. */
static inline gboolean blend(const AbMixer *mixer, AbWorkspace *workspace, double ahead,
                             float *near_flip, float *pose) {
    Blender blender = {.mixer = mixer,
                       .layout = mixer->layout,
                       .kernel = ab_kernel(),
                       .workspace = workspace,
                       .ahead = ahead,
                       .pose = pose,
                       .near_flip = near_flip};
    FOR_EACH_LIVE_LAYER (i, mixer) {
        const AbLayer *layer = &mixer->layers[i];
        const AbMotion *motion = layer->player.motion;
        if (layer->weight == 0) {
            continue;
        }
        if (layer->shows_feeds) {
            blend_feeds(&blender, (int)i);
        } else if (motion->clip && !layer->model_space) {
            blend_clip(&blender, layer, motion->clip, 0);
        } else {
            blend_tree(&blender, layer, &mixer->extras[i].leaves);
        }
    }
    prepare(&blender, TRUE);
    if (mixer->held_shapes) {
        hold_shapes(mixer, pose);
    }
    return blender.any_near_flip;
}

gboolean ab_mixer_blend_moving(const AbMixer *mixer, AbWorkspace *workspace, AbMovingPose pose) {
    const AbLayout *layout = mixer->layout;
    memset(workspace->near_flip, 0, layout->weight_count * sizeof(float));
    blend(mixer, workspace, 0, workspace->near_flip, pose.now);
    blend(mixer, workspace, AB_LOOK_AHEAD, NULL, pose.ahead);
    ab_kernel()->normalize(layout, pose.now);
    ab_kernel()->normalize(layout, pose.ahead);
    gboolean near = FALSE;
    for (int lane = 0; lane < layout->counts[AB_CHANNEL_ROTATION]; lane++) {
        near = near || workspace->near_flip[lane] > 0;
    }
    return near;
}

void ab_mixer_pose(AbMixer *mixer, AbWorkspace *workspace, float *pose) {
    const AbKernel *kernel = ab_kernel();
    g_assert(!mixer->changing);
    if (G_UNLIKELY(blend(mixer, workspace, 0, NULL, pose) || mixer->watching)) {
        ab_mixer_fade_flips(mixer, workspace);
    }
    if (mixer->fade.remaining > 0) {
        kernel->add_gaps(mixer->layout, pose, &mixer->fade.gaps, mixer->fade.elapsed);
    }
    kernel->finish(mixer->layout, pose);
}

void ab_mixer_prefetch(const AbMixer *mixer) {
    /* Its true size is in the memory that is being asked for, so this takes the usual one. */
    ab_prefetch(mixer, sizeof *mixer + USUAL_LAYERS * (sizeof(AbLayer) + sizeof(AbClock)));
}

void ab_mixer_prefetch_head(const AbMixer *mixer) {
    ab_prefetch(mixer, sizeof *mixer);
}

void ab_mixer_prefetch_trees(const AbMixer *mixer) {
    FOR_EACH_LIVE_LAYER (i, mixer) {
        ab_prefetch(&mixer->layers[i], sizeof(AbLayer));
        ab_prefetch(&mixer->extras[i], G_STRUCT_OFFSET(AbLayerExtra, end_fade));
    }
    ab_prefetch(mixer->layers + mixer->layer_count, 2 * sizeof(AbClock));
    ab_prefetch(mixer->parameters, 1);
}

static void prefetch_row(const AbClip *clip, const AbClock *clock, double seconds) {
    double phase = clock->phase + clock->rate * seconds;
    int row = ab_clip_row_at(clip, CLAMP(phase, 0, 1) * clip->duration);
    ab_prefetch(ab_clip_row(clip, row), clip->row_size * sizeof(float));
}

void ab_mixer_prefetch_clips(const AbMixer *mixer, double seconds) {
    if (mixer->fade.remaining > 0) {
        ab_prefetch(mixer->fade.gaps.gap[0], ab_fade_floats(mixer->layout) * sizeof(float));
    }
    FOR_EACH_LIVE_LAYER (i, mixer) {
        const AbPlayer *player = &mixer->layers[i].player;
        if (!player->motion || mixer->layers[i].weight == 0) {
            continue;
        }
        if (player->motion->clip) {
            prefetch_row(player->motion->clip, &player->clocks[0], seconds);
            continue;
        }
        const AbLeaves *leaves = &mixer->extras[i].leaves;
        for (int n = 0; n < MIN(leaves->count, AB_FEW_LEAVES); n++) {
            prefetch_row(leaves->of[n].clip, &player->clocks[leaves->of[n].clock], seconds);
        }
    }
}
