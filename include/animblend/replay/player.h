/* Feeds inputs to a scene on a virtual clock, as the daemon would have on the real one:
 *
 *     for (gint64 tick = 0; ...; tick++) {
 *         ab_player_feed(player, ab_scene_tick_time_us(scene, tick), error);
 *         ab_scene_step(scene, tick);
 *     }
 *
 * A record that the scene refuses is reported on standard error, and playing goes on. */
#pragma once

#include "animblend/replay/inputs.h"
#include "animblend/scene/scene.h"

typedef struct AbPlayer AbPlayer;

/* Borrows both. The scene's listener should ignore `greta_order`. */
AbPlayer *ab_player_new(AbScene *scene, AbInputs *inputs);
void ab_player_free(AbPlayer *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbPlayer, ab_player_free)

/* Hands over every record that is dated `time_us` or earlier. */
gboolean ab_player_feed(AbPlayer *player, gint64 time_us, GError **error);

/* For a `greta_only` scene, before its first step: hands over all of GRETA's messages and nothing
 * else. `*end_us` is when the last frame will show. */
gboolean ab_player_feed_exact(AbPlayer *player, gint64 *end_us, GError **error);
