/* One producer's frames, in order of time, from their arrival until they are played. */
#pragma once

#include "animblend/greta/request.h"
#include "animblend/mpeg4/frame.h"

typedef struct {
    gint64 at;
    AbRequest *request; /* or NULL */
    gboolean breaks;    /* it does not continue the frame before, whatever its values */
    AbMpeg4Frame frame;
} AbQueuedFrame;

typedef struct {
    AbTrackKind kind;
    GSequence *frames;
    gint64 taken_at;             /* of the last frame played */
    gint64 set_at[AB_BAP_COUNT]; /* of the last played that set each parameter */
} AbFrameTrack;

void ab_frame_track_init(AbFrameTrack *track, AbTrackKind kind);
void ab_frame_track_clear(AbFrameTrack *track);

/* For a frame whose time has been played: unsets what later frames have set since, and returns
 * whether anything is left. Any other frame is left alone, and gives TRUE. */
gboolean ab_frame_track_keep_news(const AbFrameTrack *track, AbQueuedFrame *frame);

/* Copies the frame. It merges into one of the same time, and wins where both set a parameter.
 * One whose time has been played goes with the next. */
void ab_frame_track_add(AbFrameTrack *track, const AbQueuedFrame *frame);

/* The earliest frame; NULL if there is none, or if its request is holding it back. */
const AbQueuedFrame *ab_frame_track_peek(const AbFrameTrack *track);

/* Removes the earliest frame, as played. */
void ab_frame_track_pop(AbFrameTrack *track);

/* Discards the frames from `from_at` on that belong to `request`, or all of them if it is NULL. */
void ab_frame_track_discard(AbFrameTrack *track, const AbRequest *request, gint64 from_at);

int ab_frame_track_length(const AbFrameTrack *track);

/* Whether a frame of that kind sets any parameter. */
gboolean ab_frame_sets_anything(const AbMpeg4Frame *frame, AbTrackKind kind);

/* Whether a face frame sets more than a blink does. */
gboolean ab_faps_exceed_blink(const AbFaps *frame);

/* Whether it has the eyeballs anywhere but straight ahead. */
gboolean ab_faps_turn_eyes(const AbFaps *frame);

/* What is not at rest: the eyes, all the other parts, both or neither. */
AbPartSet ab_faps_moved_parts(const AbFaps *faps);

/* Makes a face frame open the eyelids that it sets, and set nothing else. */
void ab_faps_undo_blink(AbFaps *frame);
