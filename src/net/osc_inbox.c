#include "animblend/net/osc_inbox.h"

#include <stdatomic.h>

#include "animblend/base/json.h"
#include "animblend/base/limits.h"
#include "animblend/base/warning.h"

#define US_PER_MS 1000

struct AbOscInbox {
    AbQueue *queue;
    AbOscInboxHandler handler;
    atomic_ullong packets, malformed, future_drops;
    atomic_size_t held, held_bytes;
    AbWarningLimit warning; /* used on the engine's thread */
};

/* A packet to run, or else the reason why one was refused. */
typedef struct {
    AbOscInbox *inbox;
    AbPeer *sender;
    AbOscPacket *packet;
    char *refusal;
} Delivery;

AbOscInbox *ab_osc_inbox_new(AbQueue *queue, const AbOscInboxHandler *handler) {
    AbOscInbox *inbox = g_new0(AbOscInbox, 1);
    inbox->queue = queue;
    inbox->handler = *handler;
    return inbox;
}

void ab_osc_inbox_free(AbOscInbox *inbox) {
    g_free(inbox);
}

static Delivery *new_delivery(AbOscInbox *inbox, AbPeer *sender, AbOscPacket *packet) {
    Delivery *delivery = g_atomic_rc_box_new(Delivery);
    *delivery = (Delivery){.inbox = inbox, .sender = ab_peer_ref(sender), .packet = packet};
    return delivery;
}

static void clear_delivery(gpointer data) {
    Delivery *delivery = data;
    ab_peer_unref(delivery->sender);
    g_clear_pointer(&delivery->packet, ab_osc_packet_free);
    g_free(delivery->refusal);
}

static void unref_delivery(gpointer delivery) {
    g_atomic_rc_box_release_full(delivery, clear_delivery);
}

static void deliver(gpointer data, gint64 time_us) {
    Delivery *delivery = data;
    AbOscInbox *inbox = delivery->inbox;
    const AbOscPacket *packet = delivery->packet;
    if (!delivery->refusal) {
        inbox->handler.run(packet, delivery->sender, time_us, inbox->handler.data);
        return;
    }
    ab_warn_limited(&inbox->warning, time_us, "refused a client's input: %s", delivery->refusal);
    if (!packet) {
        ab_peer_send_error(delivery->sender, "", delivery->refusal);
    }
    for (int i = 0; packet && i < packet->count; i++) {
        ab_peer_send_error(delivery->sender, packet->commands[i].address, delivery->refusal);
    }
}

static AbJob job_for(Delivery *delivery, AbTraffic traffic) {
    gsize bytes = delivery->packet ? ab_osc_packet_bytes(delivery->packet) : 0;
    return (AbJob){deliver, delivery, unref_delivery, traffic, bytes};
}

static void post(Delivery *delivery) {
    AbJob job = job_for(delivery, AB_TRAFFIC_COMMANDS);
    ab_queue_post_waiting(delivery->inbox->queue, &job);
}

static gboolean on_due(gpointer delivery) {
    post(g_atomic_rc_box_acquire(delivery));
    return G_SOURCE_REMOVE;
}

static void release(gpointer data) {
    Delivery *delivery = data;
    delivery->inbox->held--;
    delivery->inbox->held_bytes -= ab_osc_packet_bytes(delivery->packet);
    unref_delivery(delivery);
}

static char *why_not_hold(AbOscInbox *inbox, gsize bytes, gint64 ahead_us) {
    if (ahead_us > (gint64)AB_OSC_INBOX_MAX_AHEAD_SECONDS * G_USEC_PER_SEC) {
        return g_strdup_printf("the bundle is dated %.0f s ahead, and the limit is %d s; is the "
                               "sender's clock right?",
                               (double)ahead_us / G_USEC_PER_SEC, AB_OSC_INBOX_MAX_AHEAD_SECONDS);
    }
    if (inbox->held >= AB_OSC_INBOX_MAX_HELD ||
        inbox->held_bytes + bytes > AB_OSC_INBOX_MAX_HELD_MIB * AB_MIB) {
        return g_strdup_printf("too many bundles are waiting: the limit is %d, or %d MiB",
                               AB_OSC_INBOX_MAX_HELD, AB_OSC_INBOX_MAX_HELD_MIB);
    }
    return NULL;
}

static void hold(Delivery *delivery, gint64 ahead_us) {
    AbOscInbox *inbox = delivery->inbox;
    gsize bytes = ab_osc_packet_bytes(delivery->packet);
    delivery->refusal = why_not_hold(inbox, bytes, ahead_us);
    if (delivery->refusal) {
        inbox->future_drops++;
        post(delivery);
        return;
    }
    inbox->held++;
    inbox->held_bytes += bytes;
    g_autoptr(GSource) timer = g_timeout_source_new((ahead_us + US_PER_MS - 1) / US_PER_MS);
    g_source_set_callback(timer, on_due, delivery, release);
    g_source_attach(timer, g_main_context_get_thread_default());
}

void ab_osc_inbox_receive(AbOscInbox *inbox, GBytes *bytes, AbPeer *sender) {
    g_autoptr(GError) error = NULL;
    AbOscPacket *packet = ab_osc_decode(bytes, &error);
    if (!packet) {
        ab_osc_inbox_refuse(inbox, error, sender);
        return;
    }
    inbox->packets++;
    Delivery *delivery = new_delivery(inbox, sender, packet);
    gint64 ahead_us = packet->due_us - g_get_real_time();
    if (ab_osc_is_face_packet(bytes)) {
        /* Waiting here would hold up the commands behind it. */
        AbJob job = job_for(delivery, AB_TRAFFIC_FACE);
        ab_queue_post(inbox->queue, &job);
    } else if (ahead_us > 0) {
        hold(delivery, ahead_us);
    } else {
        post(delivery);
    }
}

void ab_osc_inbox_refuse(AbOscInbox *inbox, const GError *error, AbPeer *sender) {
    inbox->malformed++;
    Delivery *delivery = new_delivery(inbox, sender, NULL);
    delivery->refusal = g_strdup(error->message);
    post(delivery);
}

static void forget(gpointer data, G_GNUC_UNUSED gint64 time_us) {
    Delivery *delivery = data;
    delivery->inbox->handler.forget(delivery->sender, delivery->inbox->handler.data);
}

void ab_osc_inbox_forget(AbOscInbox *inbox, AbPeer *sender) {
    Delivery *delivery = new_delivery(inbox, sender, NULL);
    ab_queue_post(inbox->queue, &(AbJob){forget, delivery, unref_delivery, AB_TRAFFIC_CONTROL, 0});
}

void ab_osc_inbox_describe(AbOscInbox *inbox, JsonBuilder *json) {
    ab_json_add_int(json, "packets", inbox->packets);
    ab_json_add_int(json, "malformed", inbox->malformed);
    ab_json_add_int(json, "future_bundles", inbox->held);
    ab_json_add_int(json, "future_bundles_dropped", inbox->future_drops);
}
