/* What GRETA sends, decoded, and what is sent to its command port. */
#pragma once

#include "animblend/mpeg4/frame.h"

/* The values are a recording's channel numbers. */
typedef enum {
    AB_GRETA_FAP = 1,
    AB_GRETA_BAP = 2,
    AB_GRETA_AUDIO = 3,
} AbGretaStream;

#define AB_STREAM_BIT(stream) (1U << (stream))

/* Strings are valid UTF-8, and "" when absent. */
typedef struct {
    AbGretaStream stream;
    char *type;
    char *id;
    gint64 time; /* GRETA's clock in ms; for audio, the frame at which it starts */
    int frame_count;
    AbMpeg4Frame *frames;
    char *text;                     /* for audio, the request's name */
    GBytes *data;                   /* for audio, a WAV file; or NULL */
    gint64 first_frame, last_frame; /* -1 when absent */
} AbGretaMessage;

void ab_greta_message_free(AbGretaMessage *message);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbGretaMessage, ab_greta_message_free)

/* Something that the engine wants done on GRETA's command port. */
typedef struct AbGretaOrder AbGretaOrder;
