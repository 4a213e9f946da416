/* The stream's numbers. docs/stream.md specifies its bytes. */
#pragma once

#include "animblend/base/limits.h"

#define AB_WIRE_MAGIC "ABLD"
#define AB_WIRE_VERSION 1
#define AB_WIRE_HEADER_BYTES 8

/* The largest message in each direction. */
#define AB_WIRE_MAX_DAEMON_BYTES (64 * AB_MIB)
#define AB_WIRE_MAX_CLIENT_BYTES (AB_MAX_OSC_BYTES + 64)

#define AB_WIRE_PART_SLOTS 16 /* GRETA weights in a frame */
#define AB_WIRE_NO_PART 255

#define AB_WIRE_AUDIO_S16 1
#define AB_WIRE_AUDIO_PIECE_BYTES 65536
#define AB_WIRE_MAX_AUDIO_BYTES (64 * AB_MIB)

/* What the value 1 becomes in 16 bits. */
#define AB_WIRE_UNIT_SCALE 32767.0F /* rotations and GRETA weights */
#define AB_WIRE_SHAPE_SCALE 8192.0F

typedef enum {
    AB_WIRE_HELLO = 1,
    AB_WIRE_CHARACTER,
    AB_WIRE_REMOVED,
    AB_WIRE_FRAME,
    AB_WIRE_QUANTISED_FRAME,
    AB_WIRE_TICK,
    AB_WIRE_AUDIO,
    AB_WIRE_AUDIO_CANCEL,
    AB_WIRE_EVENT,
    AB_WIRE_ANSWER,

    AB_WIRE_SUBSCRIBE = 256,
    AB_WIRE_COMMAND,
} AbWireType;

typedef enum {
    AB_WIRE_QUANTISED = 1 << 0,
    AB_WIRE_NO_FRAMES = 1 << 1,
    AB_WIRE_NO_AUDIO = 1 << 2,
} AbWireFlags;

/* What a client has asked for. Zeroed, it is what a silent client gets. */
typedef struct {
    guint32 flags;     /* AbWireFlags */
    float rate;        /* the most ticks per second; 0 for all */
    GHashTable *names; /* a set of strings; NULL for every character */
} AbWireSubscription;
