#include "control/greta/players.h"

#include "animblend/base/json.h"
#include "animblend/control/voice.h"

struct AbGretaDriver {
    AbBinding *binding;
    AbGretaFeeds feeds;
    AbGretaSession *session;
    AbBodyPlayer body;
    AbFacePlayer face;
    guint stop_count;
};

static void on_event(const char *name, const char *id, const char *state, const char *detail,
                     gint64 time_us, gpointer data) {
    const AbBinding *binding = data;
    if (binding->around->listener.event) {
        AbEvent event = {binding->character, name, id, state, detail, time_us};
        binding->around->listener.event(&event, binding->around->listener.data);
    }
}

static void on_audio(const char *id, gint64 start_us, int rate, int channels, GBytes *samples,
                     gpointer data) {
    const AbBinding *binding = data;
    if (binding->around->listener.audio) {
        AbAudio audio = {binding->character, id, start_us, rate, channels, samples};
        binding->around->listener.audio(&audio, binding->around->listener.data);
    }
}

static void on_audio_cancelled(const char *id, gint64 time_us, gpointer data) {
    const AbBinding *binding = data;
    if (binding->around->listener.audio_cancelled) {
        binding->around->listener.audio_cancelled(binding->character, id, time_us,
                                                  binding->around->listener.data);
    }
}

static void on_order(const AbGretaOrder *order, gpointer data) {
    const AbBinding *binding = data;
    if (binding->around->listener.greta_order) {
        binding->around->listener.greta_order(binding->character, order,
                                              binding->around->listener.data);
    }
}

static guint64 first_other_turn(gpointer binding) {
    return ab_voice_first_turn(((AbBinding *)binding)->character);
}

static gboolean is_other_id(const char *id, gpointer binding) {
    return ab_character_has_request(((AbBinding *)binding)->character, id);
}

static void cut_others(guint64 turn, const char *detail, gpointer binding) {
    ab_voice_cut(((AbBinding *)binding)->character, turn, detail);
}

static gpointer load_shared(const AbAvatarLoading *loading, G_GNUC_UNUSED GError **error) {
    if (loading->shown || loading->exact) {
        ab_channels_add_all(loading->live, ab_mapper_body_channels(loading->mapper), loading->rig);
        ab_channels_add_all(loading->live, ab_mapper_face_channels(loading->mapper), loading->rig);
    }
    return (gpointer)loading->mapper;
}

/* A reload keeps the clock, frames and requests, and fills the new feeds with the last pose. */
static gpointer bind(gpointer self, G_GNUC_UNUSED gconstpointer settings, AbBinding *binding) {
    const AbCharacterInfo *info = binding->character->info;
    AbGretaTiming timing = ab_greta_timing_read(ab_xml_child(info->element, "greta"));
    AbGretaDriver *driver = self;
    if (!driver) {
        AbSessionListener listener = {on_event,         on_audio,    on_audio_cancelled, on_order,
                                      first_other_turn, is_other_id, cut_others,         binding};
        driver = g_new0(AbGretaDriver, 1);
        driver->binding = binding;
        driver->session = ab_greta_session_new(timing, info->exact, &listener);
    }
    driver->feeds = (AbGretaFeeds){binding->character, binding->mixer, .exact = info->exact};
    driver->feeds.body = ab_binding_add_feed(binding, &AB_GRETA_CONTROLLER);
    driver->feeds.face = ab_binding_add_feed(binding, &AB_GRETA_CONTROLLER);
    ab_greta_session_set_timing(driver->session, timing);
    ab_body_player_bind(&driver->body, &driver->feeds, driver->session);
    ab_face_player_bind(&driver->face, &driver->feeds, driver->session);
    return driver;
}

/* Ends open requests as interrupted. */
static void free_driver(gpointer self) {
    AbGretaDriver *driver = self;
    ab_greta_session_free(driver->session, ab_binding_now_us(driver->binding));
    ab_body_player_clear(&driver->body);
    ab_face_player_clear(&driver->face);
    g_free(driver);
}

static void step(gpointer self, gint64 time_us) {
    AbGretaDriver *driver = self;
    ab_greta_session_step(driver->session, time_us);
    ab_body_player_step(&driver->body);
    ab_face_player_step(&driver->face);
}

/* Moves the view's weights towards GRETA's share of each part, at the pace of the last fade. */
static gboolean prepare(gpointer self, float seconds) {
    const AbBinding *binding = ((AbGretaDriver *)self)->binding;
    const AbCharacterInfo *info = binding->character->info;
    float fade = info->exact ? 0 : ab_mixer_last_fade(binding->mixer);
    float reach = fade > seconds ? seconds / fade : 1;
    float shares[AB_PART_COUNT];
    ab_mixer_source_shares(binding->mixer, "greta", info->probes, AB_PART_COUNT, shares);
    for (AbPart part = 0; part < AB_PART_COUNT; part++) {
        float *weight = &binding->character->greta_weights[part];
        *weight = ab_clamp(shares[part], *weight - reach, *weight + reach);
    }
    return TRUE;
}

static void interrupt(AbGretaDriver *driver, gboolean forget, float fade) {
    driver->stop_count++;
    ab_greta_session_stop(driver->session, ab_binding_now_us(driver->binding));
    ab_body_player_stop(&driver->body, forget, fade);
    ab_face_player_stop(&driver->face, forget, fade);
}

static void stop(gpointer self, float fade) {
    interrupt(self, FALSE, fade);
}

/* As stop, and it also forgets the held pose and face. */
static void reset(gpointer self, float fade) {
    interrupt(self, TRUE, fade);
}

static gboolean is_quiet(gconstpointer self) {
    const AbGretaDriver *driver = self;
    return ab_greta_session_is_quiet(driver->session) && !driver->body.moving &&
           ab_face_player_is_quiet(&driver->face);
}

static void describe(gconstpointer self, JsonBuilder *json) {
    const AbGretaDriver *driver = self;
    ab_json_begin_object(json, "greta");
    ab_greta_session_describe(driver->session, ab_binding_now_us(driver->binding), json);
    json_builder_end_object(json);
}

static const AbCommandRow COMMANDS[] = {
    {{"/character/C/fml", "source [id]"}, "d|i", NULL, AB_ACTION_FML},
    AB_END_OF_COMMANDS,
};

const AbControllerClass AB_GRETA_CONTROLLER = {
    .name = "greta",
    .commands = COMMANDS,
    .load_shared = load_shared,
    .bind = bind,
    .free = free_driver,
    .stop = stop,
    .reset = reset,
    .step = step,
    .prepare = prepare,
    .is_quiet = is_quiet,
    .describe = describe,
};

AbGretaSession *ab_greta_driver_session(const AbGretaDriver *driver) {
    return driver->session;
}

gint64 ab_greta_driver_exact_length_us(const AbGretaDriver *driver) {
    return ab_greta_session_exact_length_us(driver->session);
}

guint ab_greta_driver_stop_count(const AbGretaDriver *driver) {
    return driver->stop_count;
}

void ab_greta_driver_receive(AbGretaDriver *driver, gint64 time_us, AbGretaMessage *message) {
    ab_greta_session_receive(driver->session, time_us, message);
    ab_greta_message_free(message);
}

gboolean ab_greta_driver_notify(AbGretaDriver *driver, gint64 time_us, const AbGretaNotice *notice,
                                GError **error) {
    return ab_greta_session_notify(driver->session, time_us, notice, error);
}
