/* Joins one character to a face tracker: decodes its parameters into a feed. */
#pragma once

#include "animblend/anim/mixer.h"
#include "animblend/face/map.h"
#include "animblend/scene/command.h"

/* All borrowed, until the next ab_face_driver_rebind(). */
typedef struct {
    const AbCharacterView *character;
    const AbSceneListener *listener;
    const AbFaceMap *map;
    AbMixer *mixer;
    AbFeed *feed; /* new, and shown by the character's face layers */
    double rate;  /* ticks per second */
} AbFaceBinding;

AbFaceDriver *ab_face_driver_new(const AbFaceBinding *binding);
void ab_face_driver_free(AbFaceDriver *driver);

/* After a reload: keeps the values received, and fills the new feed. The old binding is still
 * valid during the call. The scene does the fading. */
void ab_face_driver_rebind(AbFaceDriver *driver, const AbFaceBinding *binding);

/* Notes a tracker's message for the next step. What it cannot use is dropped and counted. */
void ab_face_driver_receive(AbFaceDriver *driver, gint64 time_us, const AbCommand *message);

/* Brings the feed to a tick's time; the mixer is already there. Ticks may have been skipped. */
void ab_face_driver_step(AbFaceDriver *driver, gint64 tick_time_us);

/* Forgets every value received. Called outside a change of the mixer. */
void ab_face_driver_reset(AbFaceDriver *driver, gint64 tick_time_us, float fade);

gboolean ab_face_driver_is_quiet(const AbFaceDriver *driver);

/* Adds members to the object that is open in `json`. */
void ab_face_driver_describe(const AbFaceDriver *driver, gint64 time_us, JsonBuilder *json);
