/* For a recording that has no notices of its own, works out those that the daemon would have given
 * the GRETA drivers. */
#pragma once

#include "animblend/net/recording.h"
#include "animblend/scene/command.h"

typedef struct AbPlaybackNotices AbPlaybackNotices;

/* `has_commands`: the recording holds the traffic of GRETA's command port. */
AbPlaybackNotices *ab_playback_notices_new(AbScene *scene, gboolean has_commands);
void ab_playback_notices_free(AbPlaybackNotices *notices);

/* A record of one of the four Thrift channels. `has_message`: it brings frames or audio. */
void ab_playback_notices_see_traffic(AbPlaybackNotices *notices, const AbCharacterView *character,
                                     const AbRecord *record, gboolean has_message);

/* Closes the streams whose heartbeats have stopped by this time. */
void ab_playback_notices_see_time(AbPlaybackNotices *notices, gint64 time_us);

/* An `fml` command. Its document is read and checked, and can be refused. */
gboolean ab_playback_notices_see_fml(AbPlaybackNotices *notices, const AbCharacterView *character,
                                     gint64 time_us, const AbCommand *command, GError **error);
