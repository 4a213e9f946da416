/* A request's audio, kept until it has sounded so that slow and late clients can have the rest. */
#pragma once

#include "animblend/control/listener.h"

typedef struct {
    guint32 character;
    AbAudio audio;  /* its id and samples are owned here; its character is NULL */
    gboolean ended; /* cancelled, or its character has gone: send no more */
} AbSpeech;

AbSpeech *ab_speech_new(const AbAudio *audio);
AbSpeech *ab_speech_ref(AbSpeech *speech);
void ab_speech_unref(AbSpeech *speech);
