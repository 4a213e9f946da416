/* Frames that follow each other are interpolated. Anything else is a switch, which the mixer fades
 * from the motion so far: of the whole body when frames pause or come late, and of single
 * joints when they jump, so that the rest of a gesture is not disturbed. */
#include <string.h>

#include "control/greta/players.h"

/* How far a joint may turn in one frame, in radians. GRETA's own strokes reach 0.74. */
#define MAX_STEP 0.8F

/* GRETA takes up to three frames to jump to the first pose of a request or of a part. */
#define OPENING_US (3 * AB_MPEG4_FRAME_US)

#define MAX_GAP_US (3 * AB_MPEG4_FRAME_US)

/* How long motion is carried on past the last frame, in the hope of another. */
#define MAX_OVERRUN_US (AB_MPEG4_FRAME_US / 2)

static const AbLayout *layout_of(const AbBodyPlayer *player) {
    return player->feeds->character->layout;
}

static const AbMapper *mapper_of(const AbBodyPlayer *player) {
    return player->feeds->character->info->mapper;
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
    AbFeed *feed = player->feeds->body;
    gboolean exact = player->feeds->exact;
    AbPartSet ever = ab_mapper_parts_set_by(mapper_of(player), &player->to);
    player->covered = ab_greta_session_active_parts(player->session);
    ab_weights_cover(layout_of(player), feed->active, channels,
                     exact ? AB_PARTS_ALL : player->covered);
    ab_weights_cover(layout_of(player), feed->held, channels, exact ? AB_PARTS_ALL : ever);
}

static void aim(AbBodyPlayer *player, gint64 at) {
    AbFeed *feed = player->feeds->body;
    float length_us = player->to_at - player->from_at;
    float furthest = player->feeds->exact ? 1 : 2;
    feed->fraction = player->moving ? ab_clamp((at - player->from_at) / length_us, 0, furthest) : 0;
    feed->rate = player->moving ? G_USEC_PER_SEC / length_us : 0;
}

static void hold(AbBodyPlayer *player) {
    AbFeed *feed = player->feeds->body;
    memcpy(feed->from, feed->to, layout_of(player)->size * sizeof(float));
    player->from = player->to;
    player->moving = FALSE;
}

static gboolean follows(const AbBodyPlayer *player, const AbQueuedFrame *frame) {
    gint64 longest_us = player->feeds->exact ? AB_MPEG4_FRAME_US : MAX_GAP_US;
    return frame->at > player->to_at && frame->at <= player->to_at + longest_us;
}

/* The next frame if its turn has come at `at`; else NULL. */
static const AbQueuedFrame *next_due(const AbBodyPlayer *player, gint64 at) {
    const AbQueuedFrame *next = ab_frame_track_peek(track_of(player));
    return next && (next->at <= at || (at >= player->to_at && follows(player, next))) ? next : NULL;
}

/* Notes the parts that the frame begins to move, and gives them to its request. */
static void open_parts(AbBodyPlayer *player, const AbQueuedFrame *frame) {
    AbRequest *request = frame->request;
    guint64 serial = request ? request->serial : 0;
    AbPartSet set = request ? ab_mapper_parts_set_by(mapper_of(player), &frame->frame.baps) : 0;
    gboolean fresh = serial != player->serial || !follows(player, frame);
    AbPartSet opened = fresh ? AB_PARTS_ALL : set & ~(request ? request->parts : 0);
    for (int part = 0; part < AB_PART_COUNT; part++) {
        if (ab_parts_have(opened, part)) {
            player->opened_at[part] = frame->at;
        }
    }
    if (request) {
        request->parts |= set;
    }
    player->serial = serial;
}

/* Takes the frame into `ahead`, and leaves the feed to the caller. */
static void take(AbBodyPlayer *player, const AbQueuedFrame *frame) {
    open_parts(player, frame);
    player->broken = frame->breaks;
    player->from = player->to;
    ab_baps_merge(&player->to, &frame->frame.baps);
    map(player, &player->to, player->ahead);
    player->from_at = player->to_at;
    player->to_at = frame->at;
    player->moving = TRUE;
    ab_frame_track_pop(track_of(player));
}

static gboolean is_opening(const AbBodyPlayer *player, int lane) {
    const AbLayout *layout = layout_of(player);
    AbPart part = layout->rig->joints[layout->targets[AB_CHANNEL_ROTATION][lane]].part;
    return part != AB_PART_NONE && player->to_at < player->opened_at[part] + OPENING_US;
}

/* Notes the joints that must switch to the frame taken. Returns whether any must, or just did. */
static gboolean find_switches(AbBodyPlayer *player) {
    const float *now = player->feeds->body->to;
    int count = layout_of(player)->counts[AB_CHANNEL_ROTATION];
    gboolean fades = !player->feeds->exact;
    gboolean opening = FALSE;
    for (int part = 0; part < AB_PART_COUNT; part++) {
        opening |= player->to_at < player->opened_at[part] + OPENING_US;
    }
    gboolean any = FALSE;
    for (int lane = 0; lane < count; lane++) {
        AbLaneSwitch *state = &player->switches[lane];
        float cosine =
            ab_quat_dot(ab_lanes_get_quat(now, lane), ab_lanes_get_quat(player->ahead, lane));
        gboolean was_unsteady = state->unsteady;
        state->jumps =
            fades && (fabsf(cosine) < cosf(MAX_STEP / 2) || (opening && is_opening(player, lane)));
        state->unsteady = state->jumps || player->broken;
        state->switches = state->unsteady || was_unsteady;
        any |= state->switches;
    }
    return any;
}

/* Moves the feed on to the frame taken. Joints that must switch to it keep to their old motion for
 * now; returns whether there are any. */
static gboolean move_on(AbBodyPlayer *player) {
    AbFeed *feed = player->feeds->body;
    const AbLayout *layout = layout_of(player);
    gboolean any = find_switches(player);
    float *next = feed->from; /* which holds the pose before, until it is written */
    feed->from = feed->to;
    feed->to = next;
    int done = any ? layout->scalar_offset : 0;
    for (int lane = 0; any && lane < layout->counts[AB_CHANNEL_ROTATION]; lane++) {
        AbQuat now = ab_lanes_get_quat(feed->from, lane);
        AbQuat step = ab_quat_mul(now, ab_quat_inverse(ab_lanes_get_quat(next, lane)));
        ab_lanes_set_quat(next, lane,
                          player->switches[lane].switches ? ab_quat_mul(step, now)
                                                          : ab_lanes_get_quat(player->ahead, lane));
    }
    memcpy(next + done, player->ahead + done, (layout->size - done) * sizeof(float));
    return any;
}

/* Completes move_on(). A joint that jumps stands still where it lands. */
static void switch_joints(AbBodyPlayer *player) {
    AbFeed *feed = player->feeds->body;
    const AbLayout *layout = layout_of(player);
    memcpy(feed->to, player->ahead, layout->size * sizeof(float));
    for (int lane = 0; lane < layout->counts[AB_CHANNEL_ROTATION]; lane++) {
        if (player->switches[lane].jumps) {
            ab_lanes_set_quat(feed->from, lane, ab_lanes_get_quat(feed->to, lane));
        }
    }
}

static void flow(AbBodyPlayer *player, gint64 at) {
    const AbQueuedFrame *next = NULL;
    while (player->moving && !player->overran && (next = next_due(player, at)) &&
           follows(player, next)) {
        take(player, next);
        if (move_on(player)) {
            aim(player, at);
            ab_mixer_begin_change(player->feeds->mixer);
            switch_joints(player);
            ab_mixer_end_change(player->feeds->mixer, AB_DEFAULT_FADE);
        }
    }
    aim(player, at);
}

static gboolean has_run_dry(const AbBodyPlayer *player, gint64 at) {
    return player->moving && at >= player->to_at + MAX_OVERRUN_US;
}

static void catch_up(AbBodyPlayer *player, gint64 at) {
    for (const AbQueuedFrame *next = next_due(player, at); next; next = next_due(player, at)) {
        gboolean continues = follows(player, next);
        take(player, next);
        move_on(player);
        switch_joints(player);
        if (!continues) {
            hold(player);
        }
    }
    if (has_run_dry(player, at)) {
        hold(player);
    }
    aim(player, at);
    cover(player);
}

void ab_body_player_step(AbBodyPlayer *player) {
    const AbPlayhead *playhead = &ab_greta_session_playback(player->session)->body;
    flow(player, playhead->at - playhead->leap_us);
    if ((player->moving && playhead->leap_us != 0) || has_run_dry(player, playhead->at) ||
        player->covered != ab_greta_session_active_parts(player->session) ||
        next_due(player, playhead->at)) {
        ab_mixer_begin_change(player->feeds->mixer);
        catch_up(player, playhead->at);
        ab_mixer_end_change(player->feeds->mixer, player->feeds->exact ? 0 : AB_DEFAULT_FADE);
    }
    player->overran = playhead->at >= player->to_at;
}

void ab_body_player_stop(AbBodyPlayer *player, gboolean forget, float fade) {
    ab_mixer_begin_change(player->feeds->mixer);
    if (forget) {
        player->to = (AbBaps){0};
        map(player, &player->to, player->feeds->body->to);
    }
    hold(player);
    aim(player, player->to_at);
    cover(player);
    ab_mixer_end_change(player->feeds->mixer, fade);
}

void ab_body_player_bind(AbBodyPlayer *player, const AbGretaFeeds *feeds, AbGretaSession *session) {
    ab_body_player_clear(player);
    player->feeds = feeds;
    player->session = session;
    player->local = ab_local_pose_new(layout_of(player)->rig);
    player->ahead = ab_pose_new(layout_of(player));
    player->switches = g_new0(AbLaneSwitch, layout_of(player)->counts[AB_CHANNEL_ROTATION]);
    map(player, &player->from, feeds->body->from);
    map(player, &player->to, feeds->body->to);
    aim(player, ab_greta_session_playback(session)->body.at);
    cover(player);
}

void ab_body_player_clear(AbBodyPlayer *player) {
    g_clear_pointer(&player->local, ab_local_pose_free);
    g_clear_pointer(&player->ahead, g_aligned_free);
    g_clear_pointer(&player->switches, g_free);
}
