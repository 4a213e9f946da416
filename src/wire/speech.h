/* Joins the pieces of one character's audio. */
#pragma once

#include "animblend/client.h"
#include "wire/reader.h"

typedef struct {
    const char *id;
    gint64 start_us;
    guint32 rate;
    guint16 channels;
    guint16 format;
    guint32 total;
    guint32 first;
    const guint8 *data;
    gsize size;
} AbSpeechPiece;

/* Zero it to begin. */
typedef struct {
    char *id;
    AbSpeechPiece next;  /* what a piece that continues this speech will say, without its data */
    GByteArray *samples; /* those that end at `next.first` */
} AbSpeech;

/* Reads the fields of AUDIO that follow the character. */
AbSpeechPiece ab_speech_read_piece(AbWireReader *reader, GPtrArray *strings);

/* Returns TRUE, and fills `audio`, if the piece was the last. `memory` then keeps the samples. */
gboolean ab_speech_add(AbSpeech *speech, const AbSpeechPiece *piece, AbClientAudio *audio,
                       GPtrArray *memory);

void ab_speech_clear(AbSpeech *speech);
