#include "stream/outgoing_audio.h"

AbOutgoingAudio *ab_outgoing_audio_new(const AbAudio *audio) {
    AbOutgoingAudio *speech = g_rc_box_new(AbOutgoingAudio);
    *speech = (AbOutgoingAudio){.character = audio->character->id, .audio = *audio};
    speech->audio.character = NULL;
    speech->audio.id = g_strdup(audio->id);
    g_bytes_ref(speech->audio.samples);
    return speech;
}

AbOutgoingAudio *ab_outgoing_audio_ref(AbOutgoingAudio *speech) {
    return g_rc_box_acquire(speech);
}

static void clear(gpointer data) {
    AbOutgoingAudio *speech = data;
    g_free((char *)speech->audio.id);
    g_bytes_unref(speech->audio.samples);
}

void ab_outgoing_audio_unref(AbOutgoingAudio *speech) {
    g_rc_box_release_full(speech, clear);
}
