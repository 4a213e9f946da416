/* Reads and moves the heads of a troupe. The structs that have rows are all floats. */
#pragma once

#include "animblend/anim/troupe.h"
#include "control/gaze/look_eyes.h"
#include "control/head/morph.h"

typedef struct {
    AbMorph *morphs[AB_MORPH_KINDS];
    AbEyes eyes;
} AbFace;

/* What the layers are doing with a face. */
typedef struct {
    float lids;    /* 1 is shut, in the channel that is shut furthest */
    AbAngles eyes; /* in their sockets */
    gboolean lids_tracked, eyes_tracked;
} AbFaceReading;

/* Gives a reading for each of the troupe, as if nothing were tracked. */
AB_KERNEL_FUNCTION(ab_face_read, AbTroupe *troupe, const AbFace *face, AbFaceReading *readings);

typedef struct {
    AbAngles turn; /* of the head; the eyes make up for it */
    float tilt;    /* radians, towards its right shoulder */
    AbAngles gaze; /* away from where the eyes were looking */
    float blink, brows;
    float eye_share;        /* 0 leaves the eyes as they are, and the lids with them */
    float layers_eye_pitch; /* which the lids have already followed */
} AbHeadLife;

typedef struct {
    AbHeadLife life;
    float nod; /* radians, which the eyes make up for in full */
} AbHeadPose;

/* Adds each AbHeadPose. Blendshapes that a command holds are left alone. */
AB_KERNEL_FUNCTION(ab_face_show, AbTroupe *troupe, const AbFace *face, AbRows poses);
