/* The two halves of a GRETA driver that turn frames into feeds. Each maps a frame once, and leaves
 * the ticks between two frames to the mixer's slerp. A zeroed player is ready to be bound. */
#pragma once

#include "animblend/control/greta_driver.h"
#include "animblend/greta/session.h"

/* What the halves need of the character's binding, until the next reload. */
typedef struct {
    const AbCharacterView *character;
    AbMixer *mixer;
    AbFeed *body, *face;
    gboolean exact; /* no delay and no fades */
} AbGretaFeeds;

/* How a joint reaches the frame last taken. */
typedef struct {
    gboolean jumps;
    gboolean unsteady; /* its speed in this frame is no guide to the next */
    gboolean switches; /* it is unsteady, or was at the frame before */
} AbLaneSwitch;

typedef struct {
    const AbGretaFeeds *feeds;
    AbGretaSession *session;
    AbLocalPose *local;
    float *ahead;           /* the pose of the frame last taken */
    AbLaneSwitch *switches; /* per rotation lane */

    AbBaps from, to; /* held, as of the feed's two poses */
    gint64 from_at, to_at;
    gboolean moving;                 /* else both poses are `to` */
    gboolean overran;                /* the last step was already past `to` */
    gboolean broken;                 /* the clock jumped between the two */
    guint64 serial;                  /* of the request that `to` is from */
    gint64 opened_at[AB_PART_COUNT]; /* when each part last began to move */
    AbPartSet covered;               /* by the feed's active weights */
} AbBodyPlayer;

/* Fills its feed. Both arguments are borrowed. */
void ab_body_player_bind(AbBodyPlayer *player, const AbGretaFeeds *feeds, AbGretaSession *session);
void ab_body_player_clear(AbBodyPlayer *player);
void ab_body_player_step(AbBodyPlayer *player);

/* Comes to rest, and gives up the parts that no request holds. */
void ab_body_player_stop(AbBodyPlayer *player, gboolean forget, float fade);

typedef struct {
    const AbGretaFeeds *feeds;
    AbGretaSession *session;
    AbFramePlayback *playback; /* the session's */
    AbLocalPose *local;
    AbFaceSolver *solver;

    AbHeldFace held;
    gint64 to_at;
    gint64 moved_at;    /* of the last frame that set anything */
    AbPartSet covered;  /* by the feed's active weights */
    gboolean has_shown; /* anything, since GRETA was last lost or the character reset */
} AbFacePlayer;

void ab_face_player_bind(AbFacePlayer *player, const AbGretaFeeds *feeds, AbGretaSession *session);
void ab_face_player_clear(AbFacePlayer *player);
void ab_face_player_step(AbFacePlayer *player);

/* Whether it has given back all that it will. */
gboolean ab_face_player_is_quiet(const AbFacePlayer *player);

/* Goes back to a neutral face, and gives it to the layers below. */
void ab_face_player_stop(AbFacePlayer *player, gboolean forget, float fade);
