/* One character's connections to GRETA: its command port, and its FML and BML receivers. They
 * block, so only the commander's thread uses them. */
#pragma once

#include "animblend/greta/settings.h"
#include "animblend/link/fml_source.h"
#include "animblend/link/greta_inbox.h"

typedef enum {
    AB_ROUTE_COMMAND, /* `animID` with a path, and scene commands */
    AB_ROUTE_FML,     /* the text itself */
    AB_ROUTE_BML,
    AB_ROUTE_COUNT,
} AbRoute;

/* The route's port, or AB_PORT_OFF; and its attribute of <greta>. Any thread. */
int ab_route_port(const AbGretaSettings *settings, AbRoute route);
const char *ab_route_name(AbRoute route);

/* The route that a document takes. Its port may be off. Any thread. */
AbRoute ab_route_choose(const AbGretaSettings *settings, const AbFmlDocument *document);

typedef struct AbGretaOutlet AbGretaOutlet;

/* Takes the settings. `inbox` hears of ports going up and down, and of all traffic. */
AbGretaOutlet *ab_greta_outlet_new(AbGretaSettings *settings, const AbGretaInbox *inbox,
                                   GCancellable *closing);
void ab_greta_outlet_free(AbGretaOutlet *outlet);

/* Takes the settings. Connections to ports that stay the same are kept. */
void ab_greta_outlet_configure(AbGretaOutlet *outlet, AbGretaSettings *settings);
const AbGretaSettings *ab_greta_outlet_settings(const AbGretaOutlet *outlet);

/* Connects whatever is not connected, or has been closed by GRETA. */
void ab_greta_outlet_connect(AbGretaOutlet *outlet);

/* As last seen. The outlet is up while any route is connected. */
gboolean ab_greta_outlet_is_up(const AbGretaOutlet *outlet);
gboolean ab_greta_outlet_is_connected(const AbGretaOutlet *outlet, AbRoute route);

/* Whether the command port has been connected anew since this was last asked. */
gboolean ab_greta_outlet_take_reconnected(AbGretaOutlet *outlet);

/* Sends a document, and gives the notice that answers it; `*detail` may be set with it. */
AbGretaNoticeKind ab_greta_outlet_play(AbGretaOutlet *outlet, AbFmlDocument *document,
                                       char **detail);

/* Sends a scene command, if the command port is connected. */
gboolean ab_greta_outlet_send(AbGretaOutlet *outlet, GBytes *command);
