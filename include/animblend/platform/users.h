/* The machine's users. Each call may wait for its name service. Any thread. */
#pragma once

#include <glib.h>

/* The id of a user who is given by name or number, or -1. */
gint64 ab_user_find(const char *name);

/* The number, for a user who has no name. NULL for one whom Windows hides from us. */
char *ab_user_name(gint64 id);

/* Of the daemon's own group. */
gboolean ab_user_is_in_our_group(gint64 id);

/* NULL on Windows, where a process has no such group. */
char *ab_user_our_group_name(void);

/* Root or Windows' system account, or the daemon's own user. This one never waits. */
gboolean ab_user_is_us(gint64 id);
