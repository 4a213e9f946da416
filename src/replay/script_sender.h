/* Plays scripts into a running daemon, over a connection of their own that follows its events. */
#pragma once

#include "animblend/replay/replayer.h"

/* Blocks until every script of the array has run, and the requests that they made have ended. A
 * line that is refused or waits in vain, and a request that fails, is reported and counted. */
gboolean ab_send_scripts(const GPtrArray *scripts, const AbReplayOptions *options, gint64 start_us,
                         guint *losses, GError **error);
