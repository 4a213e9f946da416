/* The reference workload: 67 joints and 52 blendshapes under a base, a masked override and an
 * additive layer. docs/performance.md defines it. */
#pragma once

#include "animblend/scene/blueprint.h"

#define AB_H67_JOINTS 67
#define AB_H67_CURVES 52
#define AB_H67_LAYERS 3
#define AB_H67_KEY_RATE 30
#define AB_H67_TICK_RATE 60

/* middle + reach * sin(2 pi (cycles * t / duration + phase)) */
typedef struct {
    double middle, reach, cycles, phase;
} AbWave;

typedef struct {
    double duration;
    int key_count;
    AbWave turns[AB_H67_JOINTS][3]; /* rotation vectors; zero for still joints */
    AbWave hips[3];
    AbWave curves[AB_H67_CURVES];
} AbH67Clip;

typedef struct {
    double phases[AB_H67_LAYERS];
    double weights[AB_H67_LAYERS];
} AbH67Character;

typedef struct {
    double x, y, z, w;
} AbExactQuat;

typedef struct {
    AbExactQuat rotations[AB_H67_JOINTS];
    double hips[3];
    double curves[AB_H67_CURVES];
} AbH67Pose;

/* AB_H67_LAYERS clips for each set; the workload proper has one set. */
AbH67Clip *ab_h67_clips_new(int sets);
AbH67Character *ab_h67_characters_new(int count);

gboolean ab_h67_is_still(int joint);
double ab_h67_mask(int joint);
double ab_h67_bone_length(int joint);

double ab_h67_key(const AbH67Clip *clip, const AbWave *wave, int key);
AbExactQuat ab_h67_rotation_key(const AbH67Clip *clip, int joint, int key);

/* The right answer, in double precision. Curves are not clamped. */
void ab_h67_evaluate(const AbH67Clip *clips, const AbH67Character *character, gint64 tick,
                     AbH67Pose *pose);

/* --- h67_scene.c --- */

/* The clips are named base0, override0, additive0, base1... */
AbModel *ab_h67_model_new(int sets);

/* The <character> elements. `inside` is more XML for each. Characters take the sets in turn. */
void ab_h67_write_characters(GString *xml, int count, int sets, const char *avatar,
                             const char *inside);

AbBlueprint *ab_h67_blueprint_new(int count, int sets);

typedef struct {
    double degrees, hips_metres, curves;
} AbH67Error;

/* The largest errors in the quantised frames of 30 characters over 300 ticks. */
AbH67Error ab_h67_measure_error(void);
