/* The messages that a tracker has received, and what they ask of each of a map's outputs. */
#pragma once

#include "animblend/face/tracker.h"
#include "face/map_internal.h"

typedef struct {
    const AbFaceMap *map;
    float *inputs; /* NAN until heard */
    float *keeps;  /* per parameter: its smoothing per tick */
    AbReading *parameters;
    AbReading *direct, *values; /* before and after conversion between vocabularies */
    AbReading *outputs;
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
