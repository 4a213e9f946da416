/* Reads from a finished pose where its character is looking, whatever made it do so. */
#pragma once

#include "animblend/rig/rig.h"

typedef struct AbGazeReader AbGazeReader;

/* Borrows the rig. */
AbGazeReader *ab_gaze_reader_new(const AbRig *rig);
void ab_gaze_reader_free(AbGazeReader *reader);

/* A unit vector in model space, from the joints' transforms there and the blendshapes: the mean of
 * the eye bones, else the head turned by the gaze shapes. FALSE if the rig has no head. */
gboolean ab_gaze_reader_read(const AbGazeReader *reader, const AbTransform *model,
                             const float *shapes, AbVec3 *direction);
