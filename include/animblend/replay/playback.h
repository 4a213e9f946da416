/* Feeds inputs to a scene on a virtual clock, as the daemon would have on the real one:
 *
 *     for (gint64 tick = 0; ...; tick++) {
 *         ab_playback_feed(playback, ab_scene_tick_time_us(scene, tick), error);
 *         ab_scene_step(scene, tick);
 *     }
 *
 * A record that the scene refuses is reported on standard error, and playing goes on. */
#pragma once

#include "animblend/replay/inputs.h"
#include "animblend/scene/scene.h"

typedef struct AbPlayback AbPlayback;

/* Borrows both. The scene's listener should ignore `greta_order`. */
AbPlayback *ab_playback_new(AbScene *scene, AbInputs *inputs);
void ab_playback_free(AbPlayback *playback);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbPlayback, ab_playback_free)

/* Hands over every record that is dated `time_us` or earlier. */
gboolean ab_playback_feed(AbPlayback *playback, gint64 time_us, GError **error);

/* For a `greta_only` scene, before its first step: hands over all of GRETA's messages and nothing
 * else. `*end_us` is when the last frame will show. */
gboolean ab_playback_feed_exact(AbPlayback *playback, gint64 *end_us, GError **error);
