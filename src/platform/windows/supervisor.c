#include "animblend/platform/supervisor.h"

void ab_supervisor_notify(G_GNUC_UNUSED const char *state) {
}

guint ab_supervisor_watchdog_ms(void) {
    return 0;
}
