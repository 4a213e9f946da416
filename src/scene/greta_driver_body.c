/* Frames that continue each other are interpolated. Everything else (a first frame, a jump, a late
 * burst, running dry) is a switch, which the mixer fades from the motion so far. */
#include <string.h>

#include "scene/greta_driver_players.h"

/* How far a joint may turn in one frame, in radians. GRETA's own strokes reach 0.74, and it takes
 * up to three frames to jump to a request's first pose. */
#define MAX_STEP 0.8F
#define MAX_OPENING_STEP 0.1F
#define OPENING_FRAMES 3

#define MAX_GAP_US (3 * AB_MPEG4_FRAME_US)

/* How long motion is carried on past the last frame, in the hope of another. */
#define MAX_OVERRUN_US (AB_MPEG4_FRAME_US / 2)

static const AbLayout *layout_of(const AbBodyPlayer *player) {
    return player->binding->character->layout;
}

static const AbMapper *mapper_of(const AbBodyPlayer *player) {
    return player->binding->character->info->mapper;
}

static AbFrameTrack *track_of(const AbBodyPlayer *player) {
    return &ab_greta_session_playback(player->session)->tracks[AB_TRACK_BODY];
}

static void map(AbBodyPlayer *player, const AbBaps *held, float *pose) {
    ab_mapper_map_body(mapper_of(player), held, player->local);
    ab_pose_pack(layout_of(player), player->local, pose);
}

static void cover(AbBodyPlayer *player) {
    const AbChannels *channels = ab_mapper_body_channels(mapper_of(player));
    AbFeed *feed = player->binding->body;
    gboolean exact = player->binding->exact;
    AbPartSet ever = ab_mapper_parts_set_by(mapper_of(player), &player->to);
    player->covered = ab_greta_session_active_parts(player->session);
    ab_weights_cover(layout_of(player), feed->active, channels,
                     exact ? AB_PARTS_ALL : player->covered);
    ab_weights_cover(layout_of(player), feed->held, channels, exact ? AB_PARTS_ALL : ever);
}

static void aim(AbBodyPlayer *player, gint64 at) {
    AbFeed *feed = player->binding->body;
    float length_us = player->to_at - player->from_at;
    float furthest = player->binding->exact ? 1 : 2;
    feed->fraction = player->moving ? ab_clamp((at - player->from_at) / length_us, 0, furthest) : 0;
    feed->rate = player->moving ? G_USEC_PER_SEC / length_us : 0;
}

static void hold(AbBodyPlayer *player) {
    AbFeed *feed = player->binding->body;
    memcpy(feed->from, feed->to, layout_of(player)->size * sizeof(float));
    player->from = player->to;
    player->moving = FALSE;
}

static gboolean turns_more_than(const AbLayout *layout, const float *a, const float *b,
                                float angle) {
    float least_dot = cosf(angle / 2);
    for (int lane = 0; lane < layout->counts[AB_CHANNEL_ROTATION]; lane++) {
        if (fabsf(ab_quat_dot(ab_lanes_get_quat(a, lane), ab_lanes_get_quat(b, lane))) <
            least_dot) {
            return TRUE;
        }
    }
    return FALSE;
}

static guint64 serial_of(const AbQueuedFrame *frame) {
    return frame->request ? frame->request->serial : 0;
}

/* Whether the frame begins something: a request, a part, or motion after a pause. */
static gboolean opens(const AbBodyPlayer *player, const AbQueuedFrame *frame) {
    AbPartSet parts = ab_mapper_parts_set_by(mapper_of(player), &frame->frame.baps);
    return frame->breaks || serial_of(frame) != player->serial ||
           frame->at > player->to_at + MAX_GAP_US || frame->at <= player->to_at ||
           (frame->request && (parts & ~frame->request->parts));
}

/* Maps the frame into `ahead`, and returns whether it can be reached by interpolation. */
static gboolean look_ahead(AbBodyPlayer *player, const AbQueuedFrame *frame) {
    AbBaps held = player->to;
    ab_baps_merge(&held, &frame->frame.baps);
    map(player, &held, player->ahead);
    if (player->binding->exact) {
        return frame->at == player->to_at + AB_MPEG4_FRAME_US;
    }
    return !opens(player, frame) &&
           !turns_more_than(layout_of(player), player->binding->body->to, player->ahead,
                            player->opening > 0 ? MAX_OPENING_STEP : MAX_STEP);
}

/* Makes the frame that was looked at the feed's `to`. */
static void take(AbBodyPlayer *player, const AbQueuedFrame *frame, gboolean continues) {
    AbFeed *feed = player->binding->body;
    float *spare = feed->from;
    feed->from = feed->to;
    feed->to = spare;
    memcpy(feed->to, player->ahead, layout_of(player)->size * sizeof(float));

    player->opening = opens(player, frame) ? OPENING_FRAMES - 1 : MAX(player->opening - 1, 0);
    player->serial = serial_of(frame);
    player->from = player->to;
    ab_baps_merge(&player->to, &frame->frame.baps);
    player->from_at = player->to_at;
    player->to_at = frame->at;
    player->moving = TRUE;
    if (!continues) {
        hold(player);
    }
    if (frame->request) {
        frame->request->parts |= ab_mapper_parts_set_by(mapper_of(player), &frame->frame.baps);
    }
    ab_frame_track_pop(track_of(player));
}

/* The next frame if its turn has come at `at`, having looked at it; else NULL. */
static const AbQueuedFrame *next_due(AbBodyPlayer *player, gint64 at, gboolean *continues) {
    const AbQueuedFrame *next = ab_frame_track_peek(track_of(player));
    if (!next || (next->at > at && (at < player->to_at || next->at > at + MAX_GAP_US))) {
        return NULL;
    }
    *continues = look_ahead(player, next);
    return *continues || next->at <= at ? next : NULL;
}

static void flow(AbBodyPlayer *player, gint64 at) {
    const AbQueuedFrame *next = NULL;
    gboolean continues = FALSE;
    while (player->moving && !player->overran && (next = next_due(player, at, &continues)) &&
           continues) {
        take(player, next, TRUE);
    }
    aim(player, at);
}

static gboolean has_run_dry(const AbBodyPlayer *player, gint64 at) {
    return player->moving && at >= player->to_at + MAX_OVERRUN_US;
}

static void catch_up(AbBodyPlayer *player, gint64 at) {
    const AbQueuedFrame *next = NULL;
    gboolean continues = FALSE;
    while ((next = next_due(player, at, &continues))) {
        take(player, next, continues);
    }
    if (has_run_dry(player, at)) {
        hold(player);
    }
    aim(player, at);
    cover(player);
}

void ab_body_player_step(AbBodyPlayer *player) {
    const AbPlayhead *playhead = &ab_greta_session_playback(player->session)->body;
    gboolean continues = FALSE;
    flow(player, playhead->at - playhead->leap_us);
    if ((player->moving && playhead->leap_us != 0) || has_run_dry(player, playhead->at) ||
        player->covered != ab_greta_session_active_parts(player->session) ||
        next_due(player, playhead->at, &continues)) {
        ab_mixer_begin_change(player->binding->mixer);
        catch_up(player, playhead->at);
        ab_mixer_end_change(player->binding->mixer, player->binding->exact ? 0 : AB_DEFAULT_FADE);
    }
    player->overran = playhead->at >= player->to_at;
}

void ab_body_player_stop(AbBodyPlayer *player, gboolean forget, float fade) {
    ab_mixer_begin_change(player->binding->mixer);
    if (forget) {
        player->to = (AbBaps){0};
        map(player, &player->to, player->binding->body->to);
    }
    hold(player);
    aim(player, player->to_at);
    cover(player);
    ab_mixer_end_change(player->binding->mixer, fade);
}

void ab_body_player_bind(AbBodyPlayer *player, const AbGretaBinding *binding,
                         AbGretaSession *session) {
    ab_body_player_clear(player);
    player->binding = binding;
    player->session = session;
    player->local = ab_local_pose_new(layout_of(player)->rig);
    player->ahead = ab_pose_new(layout_of(player));
    map(player, &player->from, binding->body->from);
    map(player, &player->to, binding->body->to);
    aim(player, ab_greta_session_playback(session)->body.at);
    cover(player);
}

void ab_body_player_clear(AbBodyPlayer *player) {
    g_clear_pointer(&player->local, ab_local_pose_free);
    g_clear_pointer(&player->ahead, g_aligned_free);
}
