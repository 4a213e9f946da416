/* Feeds records to a scene on a virtual clock, as the daemon would have on the real one:
 *
 *     for (gint64 tick = 0; ...; tick++) {
 *         ab_playback_feed(playback, ab_scene_tick_time_us(scene, tick), error);
 *         ab_scene_step(scene, tick);
 *     }
 *
 * A record that the scene refuses is reported on standard error, and playing goes on. rerun.h adds
 * scripts and cues to this. */
#pragma once

#include "animblend/replay/scene_choice.h"
#include "animblend/scene/cue.h"

typedef struct AbPlayback AbPlayback;

typedef struct {
    const AbSceneChoice *choice; /* for reloads; or NULL */
    /* It repeats another playback: it reports nothing, and is given the lines of that one's cues
     * instead of running its own. */
    gboolean follows;
    /* Hears of each recorded command once it has run, or been refused; or NULL. */
    void (*on_command)(gint64 time_us, const AbCommand *command, const GError *refusal,
                       gpointer data);
    gpointer data;
} AbPlaybackOptions;

/* Borrows both. The scene's listener should ignore `greta_order`. */
AbPlayback *ab_playback_new(AbScene *scene, AbInputs *inputs);
void ab_playback_set_options(AbPlayback *playback, const AbPlaybackOptions *options);
void ab_playback_free(AbPlayback *playback);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbPlayback, ab_playback_free)

/* Hands over every record that is dated `time_us` or earlier. */
gboolean ab_playback_feed(AbPlayback *playback, gint64 time_us, GError **error);

/* For a `greta_only` scene, before its first step: hands over all of GRETA's messages and nothing
 * else. `*end_us` is when the last frame will show. */
gboolean ab_playback_feed_exact(AbPlayback *playback, gint64 *end_us, GError **error);

/* Runs a command that is in no record: a line of that cue, or of a script if `cue` is NULL. */
gboolean ab_playback_run(AbPlayback *playback, gint64 time_us, const AbCommand *command,
                         const char *cue, GError **error);

/* Does the host's part of a line that the scene has run, unless the recording holds its result. */
gboolean ab_playback_serve_cue(AbPlayback *playback, const AbCued *cued, GError **error);

/* How many records had an effect on the recorded run and could have none here. */
guint ab_playback_loss_count(const AbPlayback *playback);
