/* The writing side of the stream: passes what the scene says on to every renderer. For the
 * engine's thread. */
#pragma once

#include "animblend/scene/scene.h"

typedef struct AbStreamHub AbStreamHub;

/* The scene is borrowed. */
AbStreamHub *ab_stream_hub_new(AbScene *scene);
void ab_stream_hub_free(AbStreamHub *hub);

/* What HELLO tells renderers; 0 until then. */
void ab_stream_hub_set_web_port(AbStreamHub *hub, int port);

/* For the scene's listener to call. */
void ab_stream_hub_add_character(AbStreamHub *hub, const AbCharacterView *character);
void ab_stream_hub_remove_character(AbStreamHub *hub, const AbCharacterView *character);
void ab_stream_hub_add_event(AbStreamHub *hub, const AbEvent *event);
void ab_stream_hub_add_audio(AbStreamHub *hub, const AbAudio *audio);
void ab_stream_hub_cancel_audio(AbStreamHub *hub, const AbCharacterView *character, const char *id,
                                gint64 time_us);

/* Steps the scene, then makes one write per renderer. In a steady state it does not allocate. */
void ab_stream_hub_step(AbStreamHub *hub, gint64 tick);

gboolean ab_stream_hub_has_renderers(const AbStreamHub *hub);

/* Adds the member "clients", an array, to the object that is open in `json`. */
void ab_stream_hub_describe_clients(const AbStreamHub *hub, JsonBuilder *json);

/* Adds totals likewise. */
void ab_stream_hub_describe(const AbStreamHub *hub, JsonBuilder *json);
