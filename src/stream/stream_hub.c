#include "animblend/base/json.h"
#include "stream/renderer.h"
#include "stream/stream_hub_internal.h"

struct AbStreamHub {
    AbBroadcast broadcast;
    int web_port;
    GPtrArray *renderers;
    GPtrArray *speeches; /* those that have not ended */
};

static void end_speech(gpointer data) {
    AbOutgoingAudio *speech = data;
    speech->ended = TRUE;
    ab_outgoing_audio_unref(speech);
}

AbStreamHub *ab_stream_hub_new(AbScene *scene) {
    AbStreamHub *hub = g_new0(AbStreamHub, 1);
    hub->broadcast.scene = scene;
    hub->broadcast.rate = ab_blueprint_config(ab_scene_blueprint(scene))->rate;
    hub->broadcast.quantised_frames.quantised = TRUE;
    hub->renderers = g_ptr_array_new_with_free_func((GDestroyNotify)ab_renderer_free);
    hub->speeches = g_ptr_array_new_with_free_func(end_speech);
    return hub;
}

void ab_stream_hub_free(AbStreamHub *hub) {
    g_ptr_array_unref(hub->renderers);
    g_ptr_array_unref(hub->speeches);
    ab_frame_cache_clear(&hub->broadcast.frames);
    ab_frame_cache_clear(&hub->broadcast.quantised_frames);
    g_free(hub);
}

void ab_stream_hub_set_web_port(AbStreamHub *hub, int port) {
    hub->web_port = port;
}

void ab_stream_hub_write_hello(const AbStreamHub *hub, GByteArray *out) {
    ab_wire_write_hello(out, hub->broadcast.rate, hub->web_port);
}

void ab_stream_hub_join(AbStreamHub *hub, AbConnection *connection, gint64 time_us) {
    g_info("renderer %s connected by %s", ab_connection_peer(connection),
           ab_connection_transport(connection));
    AbRenderer *renderer = ab_renderer_new(connection);
    g_ptr_array_add(hub->renderers, renderer);
    ab_stream_hub_write_hello(hub, ab_connection_outbox(connection));
    ab_renderer_subscribe(renderer, &(AbWireSubscription){0}, hub->broadcast.scene, hub->speeches,
                          time_us);
    ab_connection_flush(connection, NULL, 0);
}

void ab_stream_hub_subscribe(AbStreamHub *hub, const AbConnection *connection,
                             AbWireSubscription *subscription, gint64 time_us) {
    for (guint i = 0; i < hub->renderers->len; i++) {
        AbRenderer *renderer = hub->renderers->pdata[i];
        if (ab_renderer_connection(renderer) == connection) {
            ab_renderer_subscribe(renderer, subscription, hub->broadcast.scene, hub->speeches,
                                  time_us);
            ab_connection_flush(ab_renderer_connection(renderer), NULL, 0);
        }
    }
}

static void note_change_of_characters(AbStreamHub *hub) {
    hub->broadcast.frames.laid_out = FALSE;
    hub->broadcast.quantised_frames.laid_out = FALSE;
}

/* A NULL id stands for all of the character's. */
static void end_speeches(AbStreamHub *hub, guint32 character, const char *id) {
    for (guint i = hub->speeches->len; i-- > 0;) {
        const AbOutgoingAudio *speech = hub->speeches->pdata[i];
        if (speech->character == character && (!id || g_str_equal(id, speech->audio.id))) {
            g_ptr_array_remove_index(hub->speeches, i);
        }
    }
}

static void expire_speeches(AbStreamHub *hub, gint64 time_us) {
    for (guint i = hub->speeches->len; i-- > 0;) {
        const AbOutgoingAudio *speech = hub->speeches->pdata[i];
        if (ab_stream_audio_end_us(&speech->audio) < time_us) {
            g_ptr_array_remove_index(hub->speeches, i);
        }
    }
}

void ab_stream_hub_add_character(AbStreamHub *hub, const AbCharacterView *character) {
    note_change_of_characters(hub);
    for (guint i = 0; i < hub->renderers->len; i++) {
        ab_renderer_add_character(hub->renderers->pdata[i], character);
    }
}

void ab_stream_hub_remove_character(AbStreamHub *hub, const AbCharacterView *character) {
    note_change_of_characters(hub);
    end_speeches(hub, character->id, NULL);
    for (guint i = 0; i < hub->renderers->len; i++) {
        ab_renderer_remove_character(hub->renderers->pdata[i], character->id);
    }
}

void ab_stream_hub_add_event(AbStreamHub *hub, const AbEvent *event) {
    for (guint i = 0; i < hub->renderers->len; i++) {
        ab_renderer_add_event(hub->renderers->pdata[i], event);
    }
}

void ab_stream_hub_add_audio(AbStreamHub *hub, const AbAudio *audio) {
    g_assert(audio->rate > 0 && audio->channels > 0);
    AbOutgoingAudio *speech = ab_outgoing_audio_new(audio);
    g_ptr_array_add(hub->speeches, speech);
    for (guint i = 0; i < hub->renderers->len; i++) {
        ab_renderer_add_speech(hub->renderers->pdata[i], speech, audio->start_us);
    }
}

void ab_stream_hub_cancel_audio(AbStreamHub *hub, const AbCharacterView *character, const char *id,
                                gint64 time_us) {
    end_speeches(hub, character->id, id);
    for (guint i = 0; i < hub->renderers->len; i++) {
        ab_renderer_cancel_speech(hub->renderers->pdata[i], character->id, id, time_us);
    }
}

void ab_stream_hub_step(AbStreamHub *hub, gint64 tick) {
    AbBroadcast *broadcast = &hub->broadcast;
    broadcast->tick = tick;
    broadcast->time_us = ab_scene_tick_time_us(broadcast->scene, tick);
    AbFrameCache *caches[] = {&broadcast->frames, &broadcast->quantised_frames, NULL};
    ab_frame_caches_step(caches, broadcast->scene, tick);
    for (guint i = 0; i < hub->renderers->len;) {
        AbRenderer *renderer = hub->renderers->pdata[i];
        const AbConnection *connection = ab_renderer_connection(renderer);
        if (ab_connection_is_closed(connection)) {
            g_info("renderer %s left", ab_connection_peer(connection));
            g_ptr_array_remove_index(hub->renderers, i);
        } else {
            ab_renderer_send_tick(renderer, broadcast);
            i++;
        }
    }
    expire_speeches(hub, broadcast->time_us);
}

gboolean ab_stream_hub_has_renderers(const AbStreamHub *hub) {
    return hub->renderers->len > 0;
}

void ab_stream_hub_describe_clients(const AbStreamHub *hub, JsonBuilder *json) {
    ab_json_begin_array(json, "clients");
    for (guint i = 0; i < hub->renderers->len; i++) {
        ab_renderer_describe(hub->renderers->pdata[i], json);
    }
    json_builder_end_array(json);
}

void ab_stream_hub_describe(const AbStreamHub *hub, JsonBuilder *json) {
    ab_json_add_int(json, "clients", hub->renderers->len);
    ab_json_add_int(json, "ticks_sent", hub->broadcast.ticks_sent);
    ab_json_add_int(json, "ticks_skipped", hub->broadcast.ticks_skipped);
}
