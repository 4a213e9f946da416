#include "control/greta_driver_players.h"

struct AbGretaDriver {
    AbGretaBinding binding;
    AbGretaSession *session;
    AbBodyPlayer body;
    AbFacePlayer face;
    guint stop_count;
};

static void on_event(const char *name, const char *id, const char *state, const char *detail,
                     gint64 time_us, gpointer data) {
    const AbGretaBinding *binding = data;
    if (binding->listener->event) {
        AbEvent event = {binding->character, name, id, state, detail, time_us};
        binding->listener->event(&event, binding->listener->data);
    }
}

static void on_audio(const char *id, gint64 start_us, int rate, int channels, GBytes *samples,
                     gpointer data) {
    const AbGretaBinding *binding = data;
    if (binding->listener->audio) {
        AbAudio audio = {binding->character, id, start_us, rate, channels, samples};
        binding->listener->audio(&audio, binding->listener->data);
    }
}

static void on_audio_cancelled(const char *id, gint64 time_us, gpointer data) {
    const AbGretaBinding *binding = data;
    if (binding->listener->audio_cancelled) {
        binding->listener->audio_cancelled(binding->character, id, time_us,
                                           binding->listener->data);
    }
}

static void on_order(const AbGretaOrder *order, gpointer data) {
    const AbGretaBinding *binding = data;
    if (binding->listener->greta_order) {
        binding->listener->greta_order(binding->character, order, binding->listener->data);
    }
}

static AbGretaTiming read_timing(const AbGretaBinding *binding) {
    return ab_greta_timing_read(ab_xml_child(binding->character->info->element, "greta"));
}

AbGretaDriver *ab_greta_driver_new(const AbGretaBinding *binding) {
    AbGretaDriver *driver = g_new0(AbGretaDriver, 1);
    AbSessionListener listener = {on_event, on_audio, on_audio_cancelled, on_order,
                                  &driver->binding};
    driver->session = ab_greta_session_new(read_timing(binding), binding->exact, &listener);
    ab_greta_driver_rebind(driver, binding);
    return driver;
}

void ab_greta_driver_free(AbGretaDriver *driver, gint64 time_us) {
    if (driver) {
        ab_greta_session_free(driver->session, time_us);
        ab_body_player_clear(&driver->body);
        ab_face_player_clear(&driver->face);
        g_free(driver);
    }
}

void ab_greta_driver_rebind(AbGretaDriver *driver, const AbGretaBinding *binding) {
    driver->binding = *binding;
    ab_greta_session_set_timing(driver->session, read_timing(binding));
    ab_body_player_bind(&driver->body, &driver->binding, driver->session);
    ab_face_player_bind(&driver->face, &driver->binding,
                        ab_greta_session_playback(driver->session));
}

void ab_greta_driver_step(AbGretaDriver *driver, gint64 tick_time_us) {
    ab_greta_session_step(driver->session, tick_time_us);
    ab_body_player_step(&driver->body);
    ab_face_player_step(&driver->face);
}

static void stop(AbGretaDriver *driver, gint64 tick_time_us, gboolean forget, float fade) {
    driver->stop_count++;
    ab_greta_session_stop(driver->session, tick_time_us);
    ab_body_player_stop(&driver->body, forget, fade);
    ab_face_player_stop(&driver->face, forget, fade);
}

void ab_greta_driver_stop(AbGretaDriver *driver, gint64 tick_time_us, float fade) {
    stop(driver, tick_time_us, FALSE, fade);
}

void ab_greta_driver_reset(AbGretaDriver *driver, gint64 tick_time_us, float fade) {
    stop(driver, tick_time_us, TRUE, fade);
}

guint ab_greta_driver_stop_count(const AbGretaDriver *driver) {
    return driver->stop_count;
}

gboolean ab_greta_driver_is_quiet(const AbGretaDriver *driver) {
    return ab_greta_session_is_quiet(driver->session) && !driver->body.moving;
}

void ab_greta_driver_describe(const AbGretaDriver *driver, gint64 time_us, JsonBuilder *json) {
    ab_greta_session_describe(driver->session, time_us, json);
}

void ab_greta_driver_receive(AbGretaDriver *driver, gint64 time_us, AbGretaMessage *message) {
    ab_greta_session_receive(driver->session, time_us, message);
    ab_greta_message_free(message);
}

gboolean ab_greta_driver_notify(AbGretaDriver *driver, gint64 time_us, const AbGretaNotice *notice,
                                GError **error) {
    return ab_greta_session_notify(driver->session, time_us, notice, error);
}
