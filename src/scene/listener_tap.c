#include "animblend/scene/listener_tap.h"

/* Calls that hook of the tapped listener, if it has it. */
#define PASS_ON(tap, hook, ...)                                                                    \
    do {                                                                                           \
        const AbSceneListener *listener = &((const AbListenerTap *)(tap))->listener;               \
        if (listener->hook) {                                                                      \
            listener->hook(__VA_ARGS__, listener->data);                                           \
        }                                                                                          \
    } while (0)

static void on_added(const AbCharacterView *character, gpointer tap) {
    PASS_ON(tap, character_added, character);
}

static void on_removed(const AbCharacterView *character, gpointer tap) {
    PASS_ON(tap, character_removed, character);
}

static void on_event(const AbEvent *event, gpointer data) {
    static const AbCharacterView NOBODY = {.name = ""};
    const AbListenerTap *tap = data;
    AbEvent named = *event;
    named.character = event->character ? event->character : &NOBODY;
    tap->event(&named, tap->data);
    PASS_ON(tap, event, &named);
}

static void on_audio(const AbAudio *audio, gpointer tap) {
    PASS_ON(tap, audio, audio);
}

static void on_audio_cancelled(const AbCharacterView *character, const char *id, gint64 time_us,
                               gpointer tap) {
    PASS_ON(tap, audio_cancelled, character, id, time_us);
}

static void on_greta_order(const AbCharacterView *character, const AbGretaOrder *order,
                           gpointer tap) {
    PASS_ON(tap, greta_order, character, order);
}

static void on_cue_command(const AbCued *cued, gpointer data) {
    const AbListenerTap *tap = data;
    if (tap->cue_command) {
        tap->cue_command(cued, tap->data);
    } else {
        PASS_ON(tap, cue_command, cued);
    }
}

AbSceneListener ab_listener_tap(AbListenerTap *tap) {
    return (AbSceneListener){on_added,           on_removed,     on_event, on_audio,
                             on_audio_cancelled, on_greta_order, tap,      on_cue_command};
}
