/* Root motion: how a clip carries a character over the ground. */
#pragma once

#include "animblend/curves/raw_clip.h"

/* Motion along an arc at a steady pace: metres along the character's own X and Z as it turns, and
 * radians of turn, and metres of climb. Multiples and weighted sums of these are meaningful. */
typedef struct {
    float x, z, turn, y;
} AbTravel;

static inline AbTravel ab_travel_add_scaled(AbTravel a, AbTravel b, float factor) {
    return (AbTravel){a.x + b.x * factor, a.z + b.z * factor, a.turn + b.turn * factor,
                      a.y + b.y * factor};
}

static inline gboolean ab_travel_is_none(AbTravel travel) {
    return travel.x == 0 && travel.z == 0 && travel.turn == 0 && travel.y == 0;
}

/* Where the arc ends, seen from its start. */
AbTransform ab_travel_transform(AbTravel travel);

typedef enum {
    AB_TRAVEL_AUTO, /* take it out of clips that end standing elsewhere, or facing another way */
    AB_TRAVEL_TAKE,
    AB_TRAVEL_KEEP,
} AbTravelMode;

/* The steady part of a clip's travel. What the hips do about that arc stays in the pose. */
typedef struct {
    int carrier; /* the joint that it is taken out of, or -1 if the clip is left as it is */
    AbTransform start;
    AbTravel whole;
} AbClipPath;

AbClipPath ab_clip_path_find(const AbRawClip *clip, const AbRig *rig, AbTravelMode mode);

/* Makes a pose, sampled `progress` (0..1) through the clip, relative to the path. */
void ab_clip_path_remove(const AbClipPath *path, const AbRig *rig, float progress,
                         AbLocalPose *pose);

/* Whether the last pose misses the first, once the path is out. Steps are meant to jump. */
gboolean ab_clip_has_seam(const AbRawClip *clip, const AbRig *rig, const AbClipPath *path);

/* The metres that a clip played on the spot would cover if its planted feet held the ground;
 * 0 if it does not step. */
float ab_clip_measure_stride(const AbRawClip *clip, const AbRig *rig);
