#include "animblend/mpeg4/frame.h"

/* Without branches, so that it becomes vector code. */
static inline void merge(gint32 *restrict held, guint8 *restrict ever_set, const gint32 *values,
                         const guint8 *mask, int count) {
    for (int i = 1; i < count; i++) {
        held[i] ^= (held[i] ^ values[i]) & -(mask[i] != 0);
        ever_set[i] |= mask[i] != 0;
    }
}

void ab_baps_merge(AbBaps *held, const AbBaps *frame) {
    merge(held->values, held->mask, frame->values, frame->mask, AB_BAP_COUNT);
}

void ab_faps_merge(AbFaps *held, const AbFaps *frame) {
    merge(held->values, held->mask, frame->values, frame->mask, AB_FAP_COUNT);
}

void ab_held_face_merge(AbHeldFace *held, const AbFaps *frame) {
    ab_faps_merge(ab_faps_are_speech(frame) ? &held->speech : &held->expression, frame);
    ab_faps_merge(&held->merged, frame);
    guint32 count = ++held->frame_count;
    for (int i = 1; i < AB_FAP_COUNT; i++) {
        held->last_set[i] =
            held->last_set[i] ^ ((held->last_set[i] ^ count) & -(guint32)(frame->mask[i] != 0));
    }
}
