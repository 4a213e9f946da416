/* The link that serves speech commands, as a port group. */
#include "animblend/base/json.h"
#include "animblend/link/speech_link.h"
#include "service/port_group.h"

typedef struct {
    AbScene *scene;
    AbSpeechLink *link;
    gboolean needs_sweep;
} SpeechPorts;

static gpointer create(AbHost *host) {
    SpeechPorts *self = g_new0(SpeechPorts, 1);
    self->scene = host->scene;
    self->link = ab_speech_link_new(host->scene, host->queue, host->recorder);
    return self;
}

static void on_answer(const char *id, const GError *error, gpointer reply) {
    ab_reply_send(reply, id, error);
}

static gboolean serve(gpointer self, const AbHostCall *call, AbReply *reply) {
    if (!ab_speech_takes(call->outcome)) {
        return FALSE;
    }
    ab_speech_link_serve(((SpeechPorts *)self)->link,
                         &(AbSpeechCall){call->command, call->outcome, call->time_us,
                                         !ab_peer_is_local(call->sender), on_answer, reply});
    return TRUE;
}

static void on_event(const AbEvent *event, gpointer self) {
    ((SpeechPorts *)self)->needs_sweep |= g_str_equal(event->name, "request");
}

static AbTickNeed need_ticks(gconstpointer self) {
    return ((const SpeechPorts *)self)->needs_sweep ? AB_TICKS_LATEST : AB_TICKS_NONE;
}

static void after_tick(gpointer data, G_GNUC_UNUSED gint64 time_us) {
    SpeechPorts *self = data;
    if (self->needs_sweep) {
        self->needs_sweep = FALSE;
        ab_speech_link_sweep(self->link);
    }
}

static void describe(gpointer self, JsonBuilder *json) {
    const AbBlueprint *blueprint = ab_scene_blueprint(((SpeechPorts *)self)->scene);
    ab_json_begin_array(json, "voices");
    for (int i = 0; i < ab_blueprint_character_count(blueprint); i++) {
        const AbCharacterInfo *info = ab_blueprint_character(blueprint, i);
        if (ab_xml_child(info->element, "voice")) {
            json_builder_begin_object(json);
            ab_json_add_string(json, "character", info->name);
            json_builder_end_object(json);
        }
    }
    json_builder_end_array(json);
}

static void stop(gpointer self) {
    g_clear_pointer(&((SpeechPorts *)self)->link, ab_speech_link_free);
}

static void free_group(gpointer self) {
    stop(self);
    g_free(self);
}

const AbPortGroupClass ab_speech_group = {
    .create = create,
    .serve = serve,
    .listener.event = on_event,
    .need_ticks = need_ticks,
    .after_tick = after_tick,
    .describe = describe,
    .stop = stop,
    .free = free_group,
};
