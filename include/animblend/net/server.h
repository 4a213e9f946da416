/* What every server of the daemon is given. */
#pragma once

#include "animblend/net/access.h"
#include "animblend/net/osc_inbox.h"

/* All borrowed. A server is freed after its context, which holds its sockets, and after the queue
 * has been closed. */
typedef struct {
    AbAccess *access;
    AbQueue *queue;
    AbOscInbox *inbox;
    GMainContext *context; /* of the network thread that it reads on */
} AbServerHost;
