#include "animblend/platform/supervisor.h"

#include <systemd/sd-daemon.h>

#define US_PER_MS 1000

void ab_supervisor_notify(const char *state) {
    sd_notify(FALSE, state);
}

guint ab_supervisor_watchdog_ms(void) {
    uint64_t limit_us = 0;
    if (sd_watchdog_enabled(FALSE, &limit_us) <= 0) {
        return 0;
    }
    return CLAMP(limit_us / US_PER_MS / 3, 1, G_MAXINT);
}
