/* Small movements of the head, eyes, lids and brows, added to whatever the layers and the gaze have
 * made them do. Times are seconds on the scene's clock. */
#pragma once

#include "animblend/control/alive.h"
#include "control/gaze/look_eyes.h"

typedef struct AbHead AbHead;

/* What the layers are doing with a face. */
typedef struct {
    float lids;    /* 1 is shut */
    AbAngles eyes; /* in their sockets */
    gboolean lids_tracked, eyes_tracked;
} AbFaceReading;

/* Before the gaze has been applied. */
AbFaceReading ab_head_read(const AbHead *head, const AbPosing *posing);

typedef struct {
    AbAngles turn; /* of the head; the eyes make up for it */
    float tilt;    /* radians, towards its right shoulder */
    AbAngles gaze; /* away from where the eyes were looking */
    float blink, brows;
    float eye_share;        /* 0 leaves the eyes as they are, and the lids with them */
    float layers_eye_pitch; /* which the lids have already followed */
} AbHeadLife;

/* For the next `apply`. */
void ab_head_show(AbHead *head, const AbHeadLife *life);

typedef struct {
    double start;
    int count;
    float seconds; /* of each */
    float depth;   /* of the first, in radians; the others shrink */
} AbNod;

/* It follows the present cycle of any nod that is under way. */
void ab_head_nod(AbHead *head, AbNod nod);
gboolean ab_head_is_nodding(const AbHead *head, double time);
