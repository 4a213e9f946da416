/* Joins one character to a face tracker: decodes its parameters into a feed. */
#pragma once

#include "animblend/anim/mixer.h"
#include "animblend/scene/command.h"

/* The face tables bound to one rig and one <face> element; read-only, so characters share it. */
typedef struct AbFaceMap AbFaceMap;

/* `element` may be NULL. Appends a string to `warnings` for what does not fit the rig. */
AbFaceMap *ab_face_map_new(const AbRig *rig, const xmlNode *element, GPtrArray *warnings,
                           GError **error);
void ab_face_map_free(AbFaceMap *map);

/* The channels that tracking can drive. */
const AbChannels *ab_face_map_channels(const AbFaceMap *map);

/* All borrowed, until the next ab_face_driver_rebind(). */
typedef struct {
    const AbCharacterView *character;
    const AbSceneListener *listener;
    const AbFaceMap *map;
    AbMixer *mixer;
    AbFeed *feed; /* new, and shown by the character's face layers */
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
