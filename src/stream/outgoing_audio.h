/* A request's audio, kept until it has sounded so that slow and late clients can have the rest. */
#pragma once

#include "animblend/control/listener.h"

typedef struct {
    guint32 character;
    AbAudio audio;  /* its id and samples are owned here; its character is NULL */
    gboolean ended; /* cancelled, or its character has gone: send no more */
} AbOutgoingAudio;

AbOutgoingAudio *ab_outgoing_audio_new(const AbAudio *audio);
AbOutgoingAudio *ab_outgoing_audio_ref(AbOutgoingAudio *speech);
void ab_outgoing_audio_unref(AbOutgoingAudio *speech);
