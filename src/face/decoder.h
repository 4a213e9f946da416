/* The messages that a tracker has received, and what they ask of each of a map's outputs. */
#pragma once

#include "animblend/face/tracker.h"
#include "face/map_internal.h"

/* How a parameter has been arriving. */
typedef struct {
    gboolean fresh; /* heard since the last run of the decoder */
    int updates;    /* the runs in which it was fresh, in the present burst of messages */
    gboolean muted; /* its stream has ended; its inputs wait for it to go on */
} AbArrivals;

typedef struct {
    const AbFaceMap *map;
    float *inputs; /* NAN until heard */
    float *keeps;  /* per parameter: its smoothing per tick */
    AbReading *parameters;
    AbReading *direct, *values; /* before and after conversion between vocabularies */
    AbReading *outputs;
    AbArrivals *arrivals; /* per parameter */
    gboolean streaming;   /* the present burst has updated some parameter again and again */
} AbFaceDecoder;

void ab_face_decoder_init(AbFaceDecoder *decoder, const AbFaceMap *map, double rate);
void ab_face_decoder_destroy(AbFaceDecoder *decoder);

/* Takes over the inputs that both maps have. */
void ab_face_decoder_copy(AbFaceDecoder *decoder, const AbFaceDecoder *earlier);

void ab_face_decoder_forget(AbFaceDecoder *decoder);
AbFaceVerdict ab_face_decoder_receive(AbFaceDecoder *decoder, const char *address, double value,
                                      gboolean is_boolean);

/* Brings the readings up to the inputs. */
void ab_face_decoder_run(AbFaceDecoder *decoder);

/* Ends a burst of messages. If it was a stream, the parameters that it set are muted. */
void ab_face_decoder_end_burst(AbFaceDecoder *decoder);
