/* One client of the stream: what it has asked for, and what it has been sent. For the engine's
 * thread. Messages gather in its outbox, and go with the next tick or answer. */
#pragma once

#include "animblend/net/connection.h"
#include "animblend/stream/frame_cache.h"
#include "animblend/stream/stream_encoder.h"
#include "stream/outgoing_audio.h"

typedef struct AbRenderer AbRenderer;

/* What the renderers share in a tick. */
typedef struct {
    AbScene *scene;
    double rate;
    gint64 tick, time_us;
    AbFrameCache frames, quantised_frames;
    guint64 ticks_sent, ticks_skipped; /* summed over all renderers there have been */
} AbBroadcast;

/* It knows of no character until it is given a subscription. */
AbRenderer *ab_renderer_new(AbConnection *connection);
void ab_renderer_free(AbRenderer *renderer);

AbConnection *ab_renderer_connection(const AbRenderer *renderer);

/* Takes the subscription's contents. Adds and removes characters to match, and joins what it had
 * not been hearing of `speeches` at `time_us`. */
void ab_renderer_subscribe(AbRenderer *renderer, AbWireSubscription *subscription,
                           const AbScene *scene, const GPtrArray *speeches, gint64 time_us);

/* Each of these does nothing for a character that the renderer has not asked for. */
void ab_renderer_add_character(AbRenderer *renderer, const AbCharacterView *character);
void ab_renderer_remove_character(AbRenderer *renderer, guint32 id);
void ab_renderer_add_event(AbRenderer *renderer, const AbEvent *event);
void ab_renderer_add_speech(AbRenderer *renderer, AbOutgoingAudio *speech, gint64 from_us);
void ab_renderer_cancel_speech(AbRenderer *renderer, guint32 character, const char *id,
                               gint64 time_us);

/* Makes the tick's one write. A renderer that has not taken the last one gets no frames or audio.
 */
void ab_renderer_send_tick(AbRenderer *renderer, AbBroadcast *broadcast);

/* Adds an object to the array that is open in `json`. */
void ab_renderer_describe(const AbRenderer *renderer, JsonBuilder *json);
