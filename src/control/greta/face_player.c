/* The face is mapped every 40 ms from all that its two tracks have set by then. Blinks and lips
 * start and stop faster than any fade, so only a real jump is faded, and without velocity.
 *
 * A request has the whole face. Between requests GRETA keeps only what it holds away from rest: the
 * eyes for the length of a blink, or an expression that was asked for. */
#include <string.h>

#include "control/greta/players.h"

/* An expression after a longer pause does not continue the last. */
#define MAX_GAP_US (3 * AB_MPEG4_FRAME_US)

#define MAX_TURN 10000 /* in one frame: 0.1 rad */

/* After frames have stopped for this long, the parts that are at rest are given back. */
#define RELEASE_US (5 * AB_MPEG4_FRAME_US)

/* Frames that are further behind the playhead are skipped. */
#define MAX_CATCH_UP_US (5 * AB_MPEG4_FRAME_US)

static const AbLayout *layout_of(const AbFacePlayer *player) {
    return player->feeds->character->layout;
}

static const AbMapper *mapper_of(const AbFacePlayer *player) {
    return player->feeds->character->info->mapper;
}

static gint64 frame_at_or_before(gint64 at) {
    gint64 rest = at % AB_MPEG4_FRAME_US;
    return at - rest - (rest < 0 ? AB_MPEG4_FRAME_US : 0);
}

static void copy_pose(const AbFacePlayer *player, float *to, const float *from) {
    memcpy(to, from, layout_of(player)->size * sizeof(float));
}

static void map(AbFacePlayer *player) {
    ab_mapper_map_face(mapper_of(player), player->solver, &player->held, player->local);
    ab_pose_pack(layout_of(player), player->local, player->feeds->face->to);
}

static void show_held(AbFacePlayer *player) {
    AbFeed *feed = player->feeds->face;
    const AbChannels *channels = ab_mapper_face_channels(mapper_of(player));
    gboolean exact = player->feeds->exact;
    map(player);
    copy_pose(player, feed->from, feed->to);
    ab_weights_cover(layout_of(player), feed->active, channels,
                     exact ? AB_PARTS_ALL : player->covered);
    ab_weights_cover(layout_of(player), feed->held, channels,
                     exact || player->has_shown ? AB_PARTS_ALL : 0);
}

static void fade_to_held(AbFacePlayer *player, float fade) {
    player->feeds->face->rate = 0;
    ab_mixer_begin_change(player->feeds->mixer);
    show_held(player);
    ab_mixer_end_change(player->feeds->mixer, player->feeds->exact ? 0 : fade);
}

/* Widens the cover to what a frame needs. TRUE if the feed's weights must change. */
static gboolean cover_for(AbFacePlayer *player, const AbQueuedFrame *frame) {
    if (!ab_frame_sets_anything(&frame->frame, AB_TRACK_EXPRESSION)) {
        return FALSE;
    }
    gboolean is_requested = frame->request && frame->request->started;
    AbPartSet needed = is_requested || ab_faps_are_speech(&frame->frame.faps)
                           ? AB_PARTS_ALL
                           : ab_faps_moved_parts(&frame->frame.faps);
    gboolean changes = !player->has_shown || (needed & ~player->covered);
    player->covered |= needed;
    player->has_shown = TRUE;
    player->moved_at = MAX(frame->at, player->to_at);
    return changes;
}

/* The track with the earliest frame up to `at`, or NULL. The lips go second, so that they win. */
static AbFrameTrack *next_track(const AbFacePlayer *player, gint64 at) {
    AbFrameTrack *tracks = player->playback->tracks;
    const AbQueuedFrame *expression = ab_frame_track_peek(&tracks[AB_TRACK_EXPRESSION]);
    const AbQueuedFrame *lips = ab_frame_track_peek(&tracks[AB_TRACK_LIPS]);
    if (expression && expression->at <= at && (!lips || expression->at <= lips->at)) {
        return &tracks[AB_TRACK_EXPRESSION];
    }
    return lips && lips->at <= at ? &tracks[AB_TRACK_LIPS] : NULL;
}

static void take(AbFacePlayer *player, AbFrameTrack *track) {
    const AbQueuedFrame *frame = ab_frame_track_peek(track);
    ab_held_face_merge(&player->held, &frame->frame.faps);
    ab_frame_track_pop(track);
}

static gboolean turns_suddenly(const AbFaps *held, const AbFaps *frame) {
    static const int ANGLES[] = {23, 24, 25, 26, 48, 49, 50}; /* of the eyes and the head */
    for (gsize i = 0; i < G_N_ELEMENTS(ANGLES); i++) {
        int fap = ANGLES[i];
        if (frame->mask[fap] && ABS((gint64)frame->values[fap] - held->values[fap]) >= MAX_TURN) {
            return TRUE;
        }
    }
    return FALSE;
}

/* Whether the next frame is overdue, or begins an expression, or makes one jump. */
static gboolean is_abrupt(const AbFacePlayer *player, const AbFrameTrack *track) {
    const AbQueuedFrame *next = ab_frame_track_peek(track);
    const AbFaps *faps = &next->frame.faps;
    gboolean begins = next->at > track->taken_at + MAX_GAP_US && ab_faps_exceed_blink(faps);
    return next->at < player->to_at || (track->kind == AB_TRACK_EXPRESSION &&
                                        (begins || turns_suddenly(&player->held.merged, faps)));
}

/* Fades to the frames up to `at` that cannot be reached by interpolation. */
static void take_abrupt(AbFacePlayer *player, gint64 at) {
    AbFaps before = player->held.merged;
    AbFrameTrack *track = NULL;
    gboolean widened = FALSE;
    while ((track = next_track(player, at)) && is_abrupt(player, track)) {
        widened |= cover_for(player, ab_frame_track_peek(track));
        take(player, track);
    }
    if (player->playback->tracks[AB_TRACK_LIPS].taken_at == player->to_at) {
        ab_faps_merge(&player->held.merged, &player->held.speech); /* speaking lips stay put */
    }
    if (widened || memcmp(before.values, player->held.merged.values, sizeof before.values) != 0) {
        fade_to_held(player, AB_DEFAULT_FADE);
    }
}

/* Lower layers give way to the face as it is before the frame, so that the frame is not faded. */
static void take_smooth(AbFacePlayer *player, AbFrameTrack *track) {
    if (cover_for(player, ab_frame_track_peek(track))) {
        fade_to_held(player, AB_DEFAULT_FADE);
    }
    take(player, track);
}

static void advance(AbFacePlayer *player) {
    AbFeed *feed = player->feeds->face;
    gint64 at = player->to_at + AB_MPEG4_FRAME_US;
    feed->fraction = 1;
    if (!player->feeds->exact) {
        take_abrupt(player, at);
    }
    gboolean changed = FALSE;
    for (AbFrameTrack *track = next_track(player, at); track; track = next_track(player, at)) {
        take_smooth(player, track);
        changed = TRUE;
    }
    copy_pose(player, feed->from, feed->to);
    if (changed) {
        map(player);
    }
    player->to_at = at;
}

/* Leaves the mouth to the expression. */
static void release_lips(AbFacePlayer *player) {
    player->playback->lips_abandoned = FALSE;
    player->held.speech = (AbFaps){0};
    player->held.merged = player->held.expression;
    fade_to_held(player, AB_DEFAULT_FADE);
}

/* Leaves only the lips, if they are speaking. */
static void release_expression(AbFacePlayer *player) {
    player->playback->expression_abandoned = FALSE;
    if (ab_faps_moved_parts(&player->held.expression)) {
        player->held.expression = (AbFaps){0};
        player->held.merged = player->held.speech;
        fade_to_held(player, AB_DEFAULT_FADE);
    }
}

gboolean ab_face_player_is_quiet(const AbFacePlayer *player) {
    return player->feeds->exact || !(player->covered & ~ab_faps_moved_parts(&player->held.merged));
}

static void release_resting_parts(AbFacePlayer *player) {
    if (!ab_face_player_is_quiet(player) && player->to_at > player->moved_at + RELEASE_US &&
        !ab_greta_session_is_playing(player->session)) {
        player->covered &= ab_faps_moved_parts(&player->held.merged);
        fade_to_held(player, AB_DEFAULT_FADE);
    }
}

void ab_face_player_step(AbFacePlayer *player) {
    AbFeed *feed = player->feeds->face;
    gint64 at = player->playback->face.at;
    if (player->playback->face_abandoned && !player->feeds->exact) {
        ab_face_player_stop(player, TRUE, AB_DEFAULT_FADE);
    }
    if (player->playback->lips_abandoned && !player->feeds->exact) {
        release_lips(player);
    }
    if (player->playback->expression_abandoned && !player->feeds->exact) {
        release_expression(player);
    }
    release_resting_parts(player);
    if (at <= player->to_at - AB_MPEG4_FRAME_US) {
        player->to_at = frame_at_or_before(at); /* held back for speech: what was played stays */
    }
    player->to_at = MAX(player->to_at, frame_at_or_before(at - MAX_CATCH_UP_US));
    while (at >= player->to_at) {
        advance(player);
    }
    feed->fraction = 1 - (float)(player->to_at - at) / AB_MPEG4_FRAME_US;
    feed->rate = AB_MPEG4_RATE;
}

void ab_face_player_stop(AbFacePlayer *player, gboolean forget, float fade) {
    player->playback->face_abandoned = FALSE;
    player->held = (AbHeldFace){0};
    player->covered = 0;
    player->has_shown = player->has_shown && !forget;
    fade_to_held(player, fade);
}

void ab_face_player_bind(AbFacePlayer *player, const AbGretaFeeds *feeds, AbGretaSession *session) {
    ab_face_player_clear(player);
    player->to_at = player->feeds ? player->to_at : AB_LONG_AGO;
    player->feeds = feeds;
    player->session = session;
    player->playback = ab_greta_session_playback(session);
    player->local = ab_local_pose_new(layout_of(player)->rig);
    player->solver = ab_face_solver_new(mapper_of(player));
    show_held(player);
}

void ab_face_player_clear(AbFacePlayer *player) {
    g_clear_pointer(&player->local, ab_local_pose_free);
    g_clear_pointer(&player->solver, ab_face_solver_free);
}
