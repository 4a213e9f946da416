/* One character's tracked face: the messages received so far, decoded and smoothed. Only the
 * functions that make a tracker allocate. */
#pragma once

#include "animblend/face/map.h"

typedef struct AbFaceTracker AbFaceTracker;

/* A blendshape or a joint's rotation. Lower layers show through by 1 - `coverage`. */
typedef struct {
    AbChannelKind kind;
    int target;
    float coverage;
    float weight;    /* of a shape */
    AbQuat rotation; /* of a joint, relative to its parent */
} AbFaceChannel;

/* Borrows the map. `rate` is in ticks per second. Starts with what `earlier` has received and
 * shows, unless that is NULL. */
AbFaceTracker *ab_face_tracker_new(const AbFaceMap *map, double rate, const AbFaceTracker *earlier);
void ab_face_tracker_free(AbFaceTracker *tracker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbFaceTracker, ab_face_tracker_free)

typedef enum {
    AB_FACE_USED,
    AB_FACE_UNKNOWN,   /* not a name that the map takes */
    AB_FACE_DUPLICATE, /* a boolean that only repeats a float */
    AB_FACE_INVALID,   /* not a number */
    AB_FACE_VERDICTS,
} AbFaceVerdict;

/* Notes one message, which shows after the next ab_face_tracker_decode(). */
AbFaceVerdict ab_face_tracker_receive(AbFaceTracker *tracker, const char *address, double value,
                                      gboolean is_boolean);

/* Sets what the face moves towards, from all that has been received. */
void ab_face_tracker_decode(AbFaceTracker *tracker);

/* Smooths for that many ticks. Gives FALSE if the channels have not changed. */
gboolean ab_face_tracker_advance(AbFaceTracker *tracker, gint64 ticks);

/* Lets go, at once, of the channels that a switch such as FaceTracking has turned off, or whose
 * stream has ended. Gives FALSE if none of them was shown. */
gboolean ab_face_tracker_release(AbFaceTracker *tracker);

/* While it is paused, everything is switched off. */
void ab_face_tracker_pause(AbFaceTracker *tracker, gboolean paused);

/* Whether the messages since the last ab_face_tracker_end_burst() have set some parameter in tick
 * after tick, as a tracker does and a person at a shell does not. */
gboolean ab_face_tracker_is_streaming(const AbFaceTracker *tracker);

/* If they have, what they set is up for release, until it is sent again or a stream resumes. */
void ab_face_tracker_end_burst(AbFaceTracker *tracker);

/* Forgets every message, and lets go of every channel. */
void ab_face_tracker_clear(AbFaceTracker *tracker);

const AbFaceChannel *ab_face_tracker_channels(const AbFaceTracker *tracker, int *count);

/* Whether FaceTracking is on. */
gboolean ab_face_tracker_is_on(const AbFaceTracker *tracker);

/* How many parameters have been received. */
int ab_face_tracker_parameter_count(const AbFaceTracker *tracker);
