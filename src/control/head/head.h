/* Small movements of the head, eyes, lids and brows, added to whatever the layers and the gaze have
 * made them do. Times are seconds on the scene's clock. */
#pragma once

#include "animblend/control/alive.h"
#include "control/head/face.h"

typedef struct AbHead AbHead;

/* It is the same for all of a troupe. */
const AbFace *ab_head_face(const AbHead *head);

/* Adds, to what ab_face_read() has found, which parts a face tracker has. */
void ab_head_note_tracking(const AbHead *head, AbFaceReading *reading);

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
