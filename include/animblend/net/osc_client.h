/* A blocking OSC connection to a daemon, over TCP. */
#pragma once

#include "animblend/net/osc.h"

#define AB_OSC_ANSWER_TIMEOUT_US ((gint64)30 * G_USEC_PER_SEC)
#define AB_OSC_NO_TIMEOUT (-1)

typedef struct AbOscClient AbOscClient;

AbOscClient *ab_osc_client_new(const char *host, int port, GError **error);
void ab_osc_client_free(AbOscClient *client);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbOscClient, ab_osc_client_free)

gboolean ab_osc_client_send(AbOscClient *client, GBytes *packet, GError **error);

/* The next answer or event, as a packet of one message. G_IO_ERROR_TIMED_OUT if none comes in time;
 * a timeout of 0 only looks. */
AbOscPacket *ab_osc_client_receive(AbOscClient *client, gint64 timeout_us, GError **error);

/* Sends one message and waits for its answer. Events that come first are kept for
 * ab_osc_client_receive(). */
AbOscPacket *ab_osc_client_ask(AbOscClient *client, GBytes *message, GError **error);

/* Likewise, but /error becomes the GError "ADDRESS: message". */
AbOscPacket *ab_osc_client_call(AbOscClient *client, GBytes *message, GError **error);
