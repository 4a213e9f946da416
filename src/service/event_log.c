/* Writes the scene's events to the log. */
#include "animblend/net/allowance.h"
#include "service/port_group.h"

#define NOTICES_IN_A_BURST 20

static gpointer create(G_GNUC_UNUSED AbHost *host) {
    return g_new0(AbAllowance, 1);
}

/* Failures and sources are worth a notice, but clients can cause them: one a second on average. */
static GLogLevelFlags level_for(const AbEvent *event, AbAllowance *notices) {
    gboolean is_notable = g_str_equal(event->state, "failed") || g_str_equal(event->name, "source");
    return is_notable && ab_allowance_spend(notices, event->time_us, G_TIME_SPAN_SECOND,
                                            NOTICES_IN_A_BURST * G_TIME_SPAN_SECOND)
               ? G_LOG_LEVEL_MESSAGE
               : G_LOG_LEVEL_INFO;
}

static void on_event(const AbEvent *event, gpointer notices) {
    g_log(G_LOG_DOMAIN, level_for(event, notices), "%s%s%s %s %s%s%s", event->character->name,
          *event->character->name ? ": " : "", event->name, event->id, event->state,
          *event->detail ? ": " : "", event->detail);
}

const AbPortGroupClass ab_event_log_group = {
    .create = create,
    .listener.event = on_event,
    .free = g_free,
};
