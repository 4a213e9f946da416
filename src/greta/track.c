#include "animblend/greta/track.h"

#include <string.h>

enum {
    FIRST_EYELID_FAP = 19,
    LAST_EYELID_FAP = 22,
    LAST_EYE_FAP = 30,
    FIRST_MOVING_FAP = 3, /* those before are not displacements */
};

static void free_frame(gpointer data) {
    AbQueuedFrame *frame = data;
    ab_request_unref(frame->request);
    g_free(frame);
}

static int compare_times(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data) {
    gint64 first = ((const AbQueuedFrame *)a)->at;
    gint64 second = ((const AbQueuedFrame *)b)->at;
    return (first > second) - (first < second);
}

static int parameter_count(const AbFrameTrack *track) {
    return track->kind == AB_TRACK_BODY ? AB_BAP_COUNT : AB_FAP_COUNT;
}

static guint8 *mask_of(const AbFrameTrack *track, AbQueuedFrame *frame) {
    return track->kind == AB_TRACK_BODY ? frame->frame.baps.mask : frame->frame.faps.mask;
}

void ab_frame_track_init(AbFrameTrack *track, AbTrackKind kind) {
    track->kind = kind;
    track->frames = g_sequence_new(free_frame);
    track->taken_at = AB_LONG_AGO;
    for (int i = 0; i < AB_BAP_COUNT; i++) {
        track->set_at[i] = AB_LONG_AGO;
    }
}

void ab_frame_track_clear(AbFrameTrack *track) {
    g_clear_pointer(&track->frames, g_sequence_free);
}

gboolean ab_frame_track_keep_news(const AbFrameTrack *track, AbQueuedFrame *frame) {
    if (frame->at > track->taken_at) {
        return TRUE;
    }
    guint8 *mask = mask_of(track, frame);
    gboolean news = FALSE;
    for (int i = 1; i < parameter_count(track); i++) {
        mask[i] = mask[i] && track->set_at[i] < frame->at;
        news |= mask[i];
    }
    if (track->kind == AB_TRACK_LIPS) {
        mask[1] = TRUE; /* or it would pass for an expression */
    }
    return news;
}

static void merge(const AbFrameTrack *track, AbQueuedFrame *into, const AbQueuedFrame *frame) {
    if (track->kind == AB_TRACK_BODY) {
        ab_baps_merge(&into->frame.baps, &frame->frame.baps);
    } else {
        ab_faps_merge(&into->frame.faps, &frame->frame.faps);
    }
    into->breaks |= frame->breaks;
    AbRequest *earlier = into->request;
    into->request = ab_request_ref(frame->request);
    ab_request_unref(earlier);
}

static gboolean comes_last(const AbFrameTrack *track, const AbQueuedFrame *frame) {
    GSequenceIter *last = g_sequence_iter_prev(g_sequence_get_end_iter(track->frames));
    return g_sequence_iter_is_end(last) || compare_times(g_sequence_get(last), frame, NULL) < 0;
}

void ab_frame_track_add(AbFrameTrack *track, const AbQueuedFrame *frame) {
    AbQueuedFrame *copy = g_memdup2(frame, sizeof *frame);
    ab_request_ref(copy->request);
    copy->at = MAX(frame->at, track->taken_at + AB_MPEG4_FRAME_US);
    /* Nearly all do, and GLib allocates for each search. */
    if (comes_last(track, copy)) {
        g_sequence_append(track->frames, copy);
        return;
    }
    GSequenceIter *same = g_sequence_lookup(track->frames, copy, compare_times, NULL);
    if (!same) {
        g_sequence_insert_sorted(track->frames, copy, compare_times, NULL);
    } else if (copy->at == frame->at) {
        merge(track, g_sequence_get(same), copy);
        free_frame(copy);
    } else {
        /* The one that is on time wins. */
        merge(track, copy, g_sequence_get(same));
        g_sequence_set(same, copy);
    }
}

const AbQueuedFrame *ab_frame_track_peek(const AbFrameTrack *track) {
    GSequenceIter *first = g_sequence_get_begin_iter(track->frames);
    if (g_sequence_iter_is_end(first)) {
        return NULL;
    }
    const AbQueuedFrame *frame = g_sequence_get(first);
    gboolean held = frame->request && (frame->request->held_tracks & AB_TRACK_BIT(track->kind));
    return held ? NULL : frame;
}

void ab_frame_track_pop(AbFrameTrack *track) {
    GSequenceIter *first = g_sequence_get_begin_iter(track->frames);
    AbQueuedFrame *frame = g_sequence_get(first);
    const guint8 *mask = mask_of(track, frame);
    gint64 at = track->taken_at = frame->at;
    for (int i = 1, count = parameter_count(track); i < count; i++) {
        track->set_at[i] ^= (track->set_at[i] ^ at) & -(gint64)(mask[i] != 0);
    }
    g_sequence_remove(first);
}

void ab_frame_track_discard(AbFrameTrack *track, const AbRequest *request, gint64 from_at) {
    GSequenceIter *place = g_sequence_get_begin_iter(track->frames);
    while (!g_sequence_iter_is_end(place)) {
        GSequenceIter *next = g_sequence_iter_next(place);
        const AbQueuedFrame *frame = g_sequence_get(place);
        if (frame->at >= from_at && (!request || frame->request == request)) {
            g_sequence_remove(place);
        }
        place = next;
    }
}

int ab_frame_track_length(const AbFrameTrack *track) {
    return g_sequence_get_length(track->frames);
}

gboolean ab_frame_sets_anything(const AbMpeg4Frame *frame, AbTrackKind kind) {
    static const guint8 NOTHING[AB_BAP_COUNT];
    return kind == AB_TRACK_BODY ? memcmp(frame->baps.mask + 1, NOTHING, AB_BAP_COUNT - 1) != 0
                                 : memcmp(frame->faps.mask + 1, NOTHING, AB_FAP_COUNT - 1) != 0;
}

AbPartSet ab_faps_moved_parts(const AbFaps *faps) {
    const AbPartSet eyes = AB_PART_BIT(AB_PART_EYES);
    AbPartSet parts = 0;
    for (int i = FIRST_MOVING_FAP; i < AB_FAP_COUNT; i++) {
        AbPartSet own = i >= FIRST_EYELID_FAP && i <= LAST_EYE_FAP ? eyes : AB_PARTS_ALL & ~eyes;
        parts |= own & -(AbPartSet)((faps->mask[i] != 0) & (faps->values[i] != 0));
    }
    return parts;
}

gboolean ab_faps_turn_eyes(const AbFaps *frame) {
    for (int i = LAST_EYELID_FAP + 1; i <= LAST_EYE_FAP; i++) {
        if (frame->mask[i] && frame->values[i] != 0) {
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean is_eyelid(int fap) {
    return fap >= FIRST_EYELID_FAP && fap <= LAST_EYELID_FAP;
}

gboolean ab_faps_exceed_blink(const AbFaps *frame) {
    for (int i = 1; i < AB_FAP_COUNT; i++) {
        if (frame->mask[i] && !is_eyelid(i)) {
            return TRUE;
        }
    }
    return FALSE;
}

void ab_faps_undo_blink(AbFaps *frame) {
    for (int i = 1; i < AB_FAP_COUNT; i++) {
        frame->mask[i] = frame->mask[i] && is_eyelid(i);
        frame->values[i] = 0;
    }
}
