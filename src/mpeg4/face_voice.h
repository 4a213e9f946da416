/* Visemes to a face that already shows an expression. The rows are those that serve GRETA: what
 * yields to its speech gives way by the same share, and what its speech drives is added. */
#pragma once

#include "mpeg4/face_shapes.h"

typedef struct AbFaceVoice AbFaceVoice;

/* Borrows the shapes, which have all their groups, and marks those that it uses. */
AbFaceVoice *ab_face_voice_new(const AbFaceShapes *shapes, const AbRig *rig, AbChannels *channels);
void ab_face_voice_free(AbFaceVoice *voice);

/* How far those lips have taken the mouth from an expression, 0..1. */
float ab_face_voice_hold(AbSpokenLips lips);

/* The FAPs of those lips, for bones and ramps. */
AbFaps ab_face_voice_faps(const AbFaceVoice *voice, AbSpokenLips lips);

void ab_face_voice_speak(const AbFaceVoice *voice, AbSpokenLips lips, const AbFaps *faps,
                         float *weights);
