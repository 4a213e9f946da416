/* Plays inputs into a running daemon in real time, through its ordinary ports. */
#pragma once

#include "animblend/greta/message.h"
#include "animblend/net/osc_client.h"
#include "animblend/replay/inputs.h"

/* Where one character of the inputs goes. Any may be AB_PORT_OFF. */
typedef struct {
    int streams[AB_GRETA_AUDIO + 1]; /* by AbGretaStream */
    int face;
    char *name; /* NULL, in the first, to go by the order of characters alone */
} AbReplayPorts;

typedef struct {
    const char *host;
    int osc_port;
    int character_count;
    const AbReplayPorts *characters;
    gboolean loop;             /* for ever, with GRETA's clock carrying on */
    GCancellable *cancellable; /* or NULL */
    /* Or NULL. From when another thread sets it until the end of a pass, GRETA sends only
     * heartbeats. */
    const gint *hush;
} AbReplayOptions;

/* Blocks until the inputs end. Ports are connected when first needed. It fails, after playing all
 * that it can, if anything was lost. Once cancelled it gives FALSE, and may leave `error` unset. */
gboolean ab_replay(AbInputs *inputs, const AbReplayOptions *options, GError **error);

/* The daemon's answer to /status. */
JsonNode *ab_replay_fetch_status(AbOscClient *client, GError **error);
