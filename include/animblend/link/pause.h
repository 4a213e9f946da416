/* Sleeping that another thread can end. */
#pragma once

#include <gio/gio.h>

/* Sleeps until g_get_monotonic_time() reaches `deadline_us`. FALSE if `cancellable`, which may be
 * NULL, is cancelled first. */
gboolean ab_pause_until(GCancellable *cancellable, gint64 deadline_us);
