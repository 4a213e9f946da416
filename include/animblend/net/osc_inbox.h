/* Where OSC packets from every route meet: they are decoded on the network thread that read them,
 * held until their time tag, and queued for the engine. */
#pragma once

#include "animblend/net/osc.h"
#include "animblend/net/peer.h"
#include "animblend/net/queue.h"

#define AB_OSC_INBOX_MAX_AHEAD_SECONDS 60
#define AB_OSC_INBOX_MAX_HELD 1024
#define AB_OSC_INBOX_MAX_HELD_MIB 4

typedef struct AbOscInbox AbOscInbox;

/* Both run on the engine's thread. */
typedef struct {
    void (*run)(const AbOscPacket *packet, AbPeer *sender, gint64 time_us, gpointer data);
    void (*forget)(AbPeer *sender, gpointer data);
    gpointer data;
} AbOscInboxHandler;

AbOscInbox *ab_osc_inbox_new(AbQueue *queue, const AbOscInboxHandler *handler);

/* Free the network threads' contexts and close the queue first. */
void ab_osc_inbox_free(AbOscInbox *inbox);

/* These two are for network threads, and may wait for room in the queue. */
void ab_osc_inbox_receive(AbOscInbox *inbox, GBytes *bytes, AbPeer *sender);

/* Counts and logs input that was not even a packet, and tells its sender. */
void ab_osc_inbox_refuse(AbOscInbox *inbox, const GError *error, AbPeer *sender);

/* Notes that a sender's connection has ended. It never waits. */
void ab_osc_inbox_forget(AbOscInbox *inbox, AbPeer *sender);

/* Adds members to the object that is open in `json`. */
void ab_osc_inbox_describe(AbOscInbox *inbox, JsonBuilder *json);
