#include "animblend/mpeg4/frame.h"

static void merge(gint32 *held, guint8 *ever_set, const gint32 *values, const guint8 *mask,
                  int count) {
    for (int i = 1; i < count; i++) {
        held[i] = mask[i] ? values[i] : held[i];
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
    held->frame_count++;
    for (int i = 1; i < AB_FAP_COUNT; i++) {
        held->last_set[i] = frame->mask[i] ? held->frame_count : held->last_set[i];
    }
}
