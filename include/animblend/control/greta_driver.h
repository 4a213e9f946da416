/* Joins one character to GRETA: plays its timeline through the mapper into two feeds, and follows
 * its requests. */
#pragma once

#include "animblend/anim/mixer.h"
#include "animblend/greta/notice.h"
#include "animblend/scene/scene.h"

/* All borrowed, until the next ab_greta_driver_rebind(). */
typedef struct {
    const AbCharacterView *character; /* its info has the mapper and the <greta> element, if any */
    const AbSceneListener *listener;
    AbMixer *mixer;
    AbFeed *body, *face; /* new, and shown by the character's GRETA layers */
    gboolean exact;      /* no delay and no fades */
} AbGretaBinding;

/* --- Called by the scene. --- */

AbGretaDriver *ab_greta_driver_new(const AbGretaBinding *binding);

/* Ends open requests as interrupted, at `time_us`. */
void ab_greta_driver_free(AbGretaDriver *driver, gint64 time_us);

/* After a reload: keeps the clock, frames and requests, and fills the new feeds with the pose of
 * the last step. The scene does the fading. */
void ab_greta_driver_rebind(AbGretaDriver *driver, const AbGretaBinding *binding);

/* Brings the feeds to a tick's time; the mixer is already there. Ticks may have been skipped. It
 * is called once per tick at most, and before a command in that tick changes the character. */
void ab_greta_driver_step(AbGretaDriver *driver, gint64 tick_time_us);

/* The `stop` command, in the tick that was last stepped. */
void ab_greta_driver_stop(AbGretaDriver *driver, gint64 tick_time_us, float fade);

/* As stop, and it also forgets the held pose and face. Called outside a change of the mixer. */
void ab_greta_driver_reset(AbGretaDriver *driver, gint64 tick_time_us, float fade);

gboolean ab_greta_driver_is_quiet(const AbGretaDriver *driver);

/* Adds members to the object that is open in `json`. */
void ab_greta_driver_describe(const AbGretaDriver *driver, gint64 time_us, JsonBuilder *json);

/* --- Called by the host. --- */

/* Takes the message. It may hold any number of frames, and its id need not name a request.
 *
 * An exact driver has no clock: its first step shows the lowest frame number received so far, and
 * each 40 ms from then on shows the next. So it is given all of its input before that step. */
void ab_greta_driver_receive(AbGretaDriver *driver, gint64 time_us, AbGretaMessage *message);

/* How many stops and resets there have been, from which to tell AbGretaNotice.stopped. */
guint ab_greta_driver_stop_count(const AbGretaDriver *driver);

/* Only AB_NOTICE_SUBMITTED can be refused, when too many requests wait. The listener may be given
 * orders during the call. */
gboolean ab_greta_driver_notify(AbGretaDriver *driver, gint64 time_us, const AbGretaNotice *notice,
                                GError **error);
