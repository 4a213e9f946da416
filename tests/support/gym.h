/* Avatars made in memory, with clips whose every value is known.
 *
 *   gym      the humanoid of support/humanoid.h, with the blendshapes jawOpen, browInnerUp, blush
 *            and ARKit's eight eyeLook shapes
 *   strays   the same, but its thighs hang from the spine and its clavicles from the neck
 *   eyeless  the same as gym, without eye bones
 *
 * Their clips:
 *
 *   sway, jog, slow  every body joint swings, each in its own way, in 1, 0.8 and 2 s
 *   arms             the arms alone swing, in 1 s
 *   bow              the spine, chest and neck alone swing, in 1 s
 *   pose             one frame of every body joint
 *   frozen           the same pose for 1 s
 *   x90, y90         the left upper arm stays at 90 degrees about that axis
 *   ramp             the head turns from 0 to 1 radian about Y in 1 s
 *   roll             the left upper arm swings 20 degrees either way of a half turn about X, in 2 s
 *   nod              the head nods by 0.2 radians either way, in 0.5 s
 *   twist            the hips turn 60 degrees either way about Y, in 2 s
 *   march            the hips go 1.2 m along +Z in 1 s
 *   curve            they go a quarter circle of radius 2 m to the left in 2 s
 *   smile            jawOpen stays at 1 and blush at 0.5 */
#pragma once

#include "animblend/import/model.h"

/* For AbBlueprintOptions. Any other path is read from disk. */
AbModel *test_gym_load(const char *path, const xmlNode *humanoid, GError **error);

/* Adds a track with `count` evenly spaced keys, for the caller to fill. */
float *test_add_even_track(AbRawClip *clip, AbChannelKind kind, int target, int count);
