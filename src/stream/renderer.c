#include "stream/renderer.h"

#include "animblend/base/json.h"
#include "animblend/wire/request.h"

/* The most audio in one write: most speeches go at once, and a slow client holds little that can
 * expire. */
#define AUDIO_BYTES_PER_WRITE AB_MIB

/* How far a renderer has got in a speech. */
typedef struct {
    AbOutgoingAudio *speech;
    guint32 next_sample;
    gint64 from_us; /* what sounds before this is left out */
} Cursor;

struct AbRenderer {
    AbConnection *connection;
    AbWireSubscription subscription;
    AbStreamRoster *roster;
    GArray *chosen; /* for a subscription by names, the characters' indices in the scene */
    gboolean chosen_is_stale;
    GArray *cursors;
    gint64 last_tick; /* the last that was due, whether or not it could be sent */
    guint64 ticks_sent, ticks_skipped;
};

static void clear_cursor(gpointer cursor) {
    ab_outgoing_audio_unref(((Cursor *)cursor)->speech);
}

AbRenderer *ab_renderer_new(AbConnection *connection) {
    AbRenderer *renderer = g_new0(AbRenderer, 1);
    renderer->connection = ab_connection_ref(connection);
    renderer->roster = ab_stream_roster_new();
    renderer->chosen = g_array_new(FALSE, FALSE, sizeof(int));
    renderer->cursors = g_array_new(FALSE, FALSE, sizeof(Cursor));
    g_array_set_clear_func(renderer->cursors, clear_cursor);
    renderer->last_tick = -1;
    return renderer;
}

void ab_renderer_free(AbRenderer *renderer) {
    ab_connection_flush(renderer->connection, NULL, 0);
    ab_connection_close(renderer->connection, AB_WEBSOCKET_GOING_AWAY);
    ab_connection_unref(renderer->connection);
    ab_wire_subscription_clear(&renderer->subscription);
    ab_stream_roster_free(renderer->roster);
    g_array_unref(renderer->chosen);
    g_array_unref(renderer->cursors);
    g_free(renderer);
}

AbConnection *ab_renderer_connection(const AbRenderer *renderer) {
    return renderer->connection;
}

static GByteArray *outbox(AbRenderer *renderer) {
    return ab_connection_outbox(renderer->connection);
}

static gboolean is_wanted(const AbRenderer *renderer, const AbOutgoingAudio *speech) {
    return !speech->ended && !(renderer->subscription.flags & AB_WIRE_NO_AUDIO) &&
           ab_stream_roster_has(renderer->roster, speech->character);
}

void ab_renderer_subscribe(AbRenderer *renderer, AbWireSubscription *subscription,
                           const AbScene *scene, const GPtrArray *speeches, gint64 time_us) {
    g_autoptr(GPtrArray) unheard = g_ptr_array_new();
    for (guint i = 0; i < speeches->len; i++) {
        AbOutgoingAudio *speech = speeches->pdata[i];
        if (!is_wanted(renderer, speech)) {
            g_ptr_array_add(unheard, speech);
        }
    }
    ab_wire_subscription_clear(&renderer->subscription);
    renderer->subscription = *subscription;
    *subscription = (AbWireSubscription){0};
    renderer->chosen_is_stale = TRUE;
    for (int i = 0; i < ab_scene_character_count(scene); i++) {
        const AbCharacterView *character = ab_scene_character(scene, i);
        if (!ab_wire_subscription_has(&renderer->subscription, character->name)) {
            ab_renderer_remove_character(renderer, character->id);
        } else if (!ab_stream_roster_has(renderer->roster, character->id)) {
            ab_renderer_add_character(renderer, character);
        }
    }
    for (guint i = 0; i < unheard->len; i++) {
        ab_renderer_add_speech(renderer, unheard->pdata[i], time_us);
    }
}

void ab_renderer_add_character(AbRenderer *renderer, const AbCharacterView *character) {
    renderer->chosen_is_stale = TRUE;
    if (ab_wire_subscription_has(&renderer->subscription, character->name)) {
        ab_stream_roster_add(renderer->roster, outbox(renderer), character);
    }
}

void ab_renderer_remove_character(AbRenderer *renderer, guint32 id) {
    renderer->chosen_is_stale = TRUE;
    ab_stream_roster_remove(renderer->roster, outbox(renderer), id);
}

void ab_renderer_add_event(AbRenderer *renderer, const AbEvent *event) {
    guint32 id = event->character->id;
    if (id == 0 || ab_stream_roster_has(renderer->roster, id)) {
        ab_stream_write_event(outbox(renderer), event);
    }
}

static void write_audio(AbRenderer *renderer) {
    while (renderer->cursors->len > 0 && outbox(renderer)->len < AUDIO_BYTES_PER_WRITE &&
           ab_connection_backlog(renderer->connection) == 0) {
        Cursor *cursor = &g_array_index(renderer->cursors, Cursor, 0);
        const AbOutgoingAudio *speech = cursor->speech;
        if (!is_wanted(renderer, speech) ||
            !ab_stream_write_audio_piece(outbox(renderer), speech->character, &speech->audio,
                                         cursor->from_us, &cursor->next_sample)) {
            g_array_remove_index(renderer->cursors, 0);
        }
    }
}

void ab_renderer_add_speech(AbRenderer *renderer, AbOutgoingAudio *speech, gint64 from_us) {
    if (is_wanted(renderer, speech)) {
        Cursor cursor = {ab_outgoing_audio_ref(speech), 0, from_us};
        g_array_append_val(renderer->cursors, cursor);
        write_audio(renderer);
    }
}

/* Also for a renderer that has since turned audio off: it may hold the speech already. */
void ab_renderer_cancel_speech(AbRenderer *renderer, guint32 character, const char *id,
                               gint64 time_us) {
    if (ab_stream_roster_has(renderer->roster, character)) {
        ab_stream_write_audio_cancel(outbox(renderer), character, id, time_us);
    }
}

static void expire_audio(AbRenderer *renderer, gint64 time_us) {
    for (guint i = renderer->cursors->len; i-- > 0;) {
        Cursor *cursor = &g_array_index(renderer->cursors, Cursor, i);
        cursor->from_us = time_us;
        if (!is_wanted(renderer, cursor->speech)) {
            g_array_remove_index(renderer->cursors, i);
        }
    }
}

static void choose(AbRenderer *renderer, const AbScene *scene) {
    g_array_set_size(renderer->chosen, 0);
    for (int i = 0; i < ab_scene_character_count(scene); i++) {
        if (ab_stream_roster_has(renderer->roster, ab_scene_character(scene, i)->id)) {
            g_array_append_val(renderer->chosen, i);
        }
    }
    renderer->chosen_is_stale = FALSE;
}

static void write_chosen_frames(AbRenderer *renderer, AbFrameCache *cache) {
    if (renderer->chosen_is_stale) {
        choose(renderer, cache->scene);
    }
    for (guint i = 0; i < renderer->chosen->len; i++) {
        gsize size = 0;
        const guint8 *frame =
            ab_frame_cache_get(cache, g_array_index(renderer->chosen, int, i), 1, &size);
        g_byte_array_append(outbox(renderer), frame, size);
    }
}

static void send_frames(AbRenderer *renderer, AbBroadcast *broadcast) {
    guint32 flags = renderer->subscription.flags;
    AbFrameCache *cache =
        flags & AB_WIRE_QUANTISED ? &broadcast->quantised_frames : &broadcast->frames;
    guint8 tick[AB_WIRE_TICK_BYTES];
    ab_wire_encode_tick(tick, broadcast->tick, broadcast->time_us);
    const guint8 *tail = tick;
    gsize tail_size = sizeof tick;
    gsize before = outbox(renderer)->len;
    if (!(flags & AB_WIRE_NO_FRAMES) && renderer->subscription.names) {
        write_chosen_frames(renderer, cache);
    } else if (!(flags & AB_WIRE_NO_FRAMES)) {
        tail = ab_frame_cache_get_all(cache, &tail_size);
    }
    ab_connection_expect_writes(renderer->connection, outbox(renderer)->len - before + tail_size);
    ab_connection_flush(renderer->connection, tail, tail_size);
    renderer->ticks_sent++;
    broadcast->ticks_sent++;
}

void ab_renderer_send_tick(AbRenderer *renderer, AbBroadcast *broadcast) {
    gboolean is_behind = ab_connection_backlog(renderer->connection) > 0;
    gboolean is_due = ab_wire_subscription_is_due(&renderer->subscription, broadcast->rate,
                                                  renderer->last_tick, broadcast->tick);
    renderer->last_tick = is_due ? broadcast->tick : renderer->last_tick;
    if (is_behind) {
        expire_audio(renderer, broadcast->time_us);
        renderer->ticks_skipped += is_due;
        broadcast->ticks_skipped += is_due;
    } else {
        write_audio(renderer);
    }
    if (is_due && !is_behind) {
        send_frames(renderer, broadcast);
    } else {
        ab_connection_flush(renderer->connection, NULL, 0);
    }
}

void ab_renderer_describe(const AbRenderer *renderer, JsonBuilder *json) {
    json_builder_begin_object(json);
    ab_json_add_string(json, "transport", ab_connection_transport(renderer->connection));
    ab_json_add_string(json, "peer", ab_connection_peer(renderer->connection));
    ab_json_add_boolean(json, "quantised", (renderer->subscription.flags & AB_WIRE_QUANTISED) != 0);
    ab_json_add_double(json, "max_rate", renderer->subscription.rate);
    ab_json_add_int(json, "ticks_sent", renderer->ticks_sent);
    ab_json_add_int(json, "ticks_skipped", renderer->ticks_skipped);
    ab_json_add_int(json, "backlog_bytes", ab_connection_backlog(renderer->connection));
    json_builder_end_object(json);
}
