#include "stream/speech.h"

AbSpeech *ab_speech_new(const AbAudio *audio) {
    AbSpeech *speech = g_rc_box_new(AbSpeech);
    *speech = (AbSpeech){.character = audio->character->id, .audio = *audio};
    speech->audio.character = NULL;
    speech->audio.id = g_strdup(audio->id);
    g_bytes_ref(speech->audio.samples);
    return speech;
}

AbSpeech *ab_speech_ref(AbSpeech *speech) {
    return g_rc_box_acquire(speech);
}

static void clear(gpointer data) {
    AbSpeech *speech = data;
    g_free((char *)speech->audio.id);
    g_bytes_unref(speech->audio.samples);
}

void ab_speech_unref(AbSpeech *speech) {
    g_rc_box_release_full(speech, clear);
}
