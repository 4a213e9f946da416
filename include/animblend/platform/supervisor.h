/* The service manager that started the daemon. Without one, as on Windows, these do nothing. */
#pragma once

#include <glib.h>

/* Tells it of a state such as "READY=1". */
void ab_supervisor_notify(const char *state);

/* How often it wants "WATCHDOG=1", with a margin; 0 for never. */
guint ab_supervisor_watchdog_ms(void);
