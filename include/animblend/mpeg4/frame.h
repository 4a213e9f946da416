/* MPEG-4 body (BAP) and face (FAP) parameters, indexed by their number. 0 is a dummy. */
#pragma once

#include <glib.h>

#define AB_BAP_COUNT 187
#define AB_FAP_COUNT 69
#define AB_MPEG4_RATE 25
#define AB_MPEG4_FRAME_US (G_USEC_PER_SEC / AB_MPEG4_RATE)

/* GRETA's FAP 1 is 0 in a pause, this in speech, and twice this where the lips meet. */
#define AB_FAP1_SPEAKING 500

/* In a frame as sent, `mask` says which values it sets. In a held state, it says which have ever
 * been set; the others are 0. */
typedef struct {
    gint32 values[AB_BAP_COUNT];
    guint8 mask[AB_BAP_COUNT];
} AbBaps;

typedef struct {
    gint32 values[AB_FAP_COUNT];
    guint8 mask[AB_FAP_COUNT];
} AbFaps;

/* A held face. Speech frames are those that set FAP 1. */
typedef struct {
    AbFaps expression; /* from all but speech frames */
    AbFaps speech;     /* from speech frames */
    AbFaps merged;     /* from both; within one frame number, speech wins */

    guint32 frame_count;
    guint32 last_set[AB_FAP_COUNT]; /* `frame_count` when each was last set */
} AbHeldFace;

/* A frame of either kind, as it comes from the wire or a file. Padding is dropped. */
typedef struct {
    gint32 number;
    union {
        AbBaps baps;
        AbFaps faps;
    };
} AbMpeg4Frame;

/* These copy into `held` what `frame` sets. A zeroed state is a fresh one. */
void ab_baps_merge(AbBaps *held, const AbBaps *frame);
void ab_faps_merge(AbFaps *held, const AbFaps *frame);

/* Of frames that share a number, merge the speech ones last. */
void ab_held_face_merge(AbHeldFace *held, const AbFaps *frame);

static inline gboolean ab_faps_are_speech(const AbFaps *frame) {
    return frame->mask[1];
}
