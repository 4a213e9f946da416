/* Joins one character to GRETA: plays its timeline through the mapper into two feeds, and follows
 * its requests. */
#pragma once

#include "animblend/control/controller.h"
#include "animblend/greta/session.h"

typedef struct AbGretaDriver AbGretaDriver;

extern const AbControllerClass AB_GRETA_CONTROLLER;

/* Takes the message. It may hold any number of frames, and its id need not name a request.
 *
 * An exact driver has no clock: its first step shows the lowest frame number received so far, and
 * each 40 ms from then on shows the next. So it is given all of its input before that step. */
void ab_greta_driver_receive(AbGretaDriver *driver, gint64 time_us, AbGretaMessage *message);

/* For questions, and for taking turns. */
AbGretaSession *ab_greta_driver_session(const AbGretaDriver *driver);

/* Of all that an exact driver has received. */
gint64 ab_greta_driver_exact_length_us(const AbGretaDriver *driver);

/* How many stops and resets there have been, from which to tell AbGretaNotice.stopped. */
guint ab_greta_driver_stop_count(const AbGretaDriver *driver);

/* Only AB_NOTICE_SUBMITTED can be refused, when too many requests wait. The listener may be given
 * orders during the call. */
gboolean ab_greta_driver_notify(AbGretaDriver *driver, gint64 time_us, const AbGretaNotice *notice,
                                GError **error);
