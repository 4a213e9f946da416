/* Where OSC packets from every route meet: they are decoded on the network thread that read them,
 * held until their time tag, and queued for the engine. */
#pragma once

#include "animblend/net/osc.h"
#include "animblend/net/peer.h"
#include "animblend/net/queue.h"

#define AB_INTAKE_MAX_AHEAD_SECONDS 60
#define AB_INTAKE_MAX_HELD 1024
#define AB_INTAKE_MAX_HELD_MIB 4

typedef struct AbIntake AbIntake;

/* Both run on the engine's thread. */
typedef struct {
    void (*run)(const AbOscPacket *packet, AbPeer *sender, gint64 time_us, gpointer data);
    void (*forget)(const AbPeer *sender, gpointer data);
    gpointer data;
} AbIntakeHandler;

AbIntake *ab_intake_new(AbQueue *queue, const AbIntakeHandler *handler);

/* Free the network threads' contexts and close the queue first. */
void ab_intake_free(AbIntake *intake);

/* These two are for network threads, and may wait for room in the queue. */
void ab_intake_receive(AbIntake *intake, GBytes *bytes, AbPeer *sender);

/* Counts and logs input that was not even a packet, and tells its sender. */
void ab_intake_refuse(AbIntake *intake, const GError *error, AbPeer *sender);

/* Notes that a sender's connection has ended. It never waits. */
void ab_intake_forget(AbIntake *intake, AbPeer *sender);

/* Adds members to the object that is open in `json`. */
void ab_intake_describe(AbIntake *intake, JsonBuilder *json);
