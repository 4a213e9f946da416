#include "animblend/net/intake.h"

#include <stdatomic.h>

#include "animblend/base/json.h"
#include "animblend/base/limits.h"
#include "animblend/base/warning.h"

#define US_PER_MS 1000

struct AbIntake {
    AbQueue *queue;
    AbIntakeHandler handler;
    atomic_ullong packets, malformed, future_drops;
    atomic_size_t held, held_bytes;
    AbWarningLimit warning; /* used on the engine's thread */
};

/* A packet to run, or else the reason why one was refused. */
typedef struct {
    AbIntake *intake;
    AbPeer *sender;
    AbOscPacket *packet;
    char *refusal;
} Delivery;

AbIntake *ab_intake_new(AbQueue *queue, const AbIntakeHandler *handler) {
    AbIntake *intake = g_new0(AbIntake, 1);
    intake->queue = queue;
    intake->handler = *handler;
    return intake;
}

void ab_intake_free(AbIntake *intake) {
    g_free(intake);
}

static Delivery *new_delivery(AbIntake *intake, AbPeer *sender, AbOscPacket *packet) {
    Delivery *delivery = g_atomic_rc_box_new(Delivery);
    *delivery = (Delivery){.intake = intake, .sender = ab_peer_ref(sender), .packet = packet};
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
    AbIntake *intake = delivery->intake;
    const AbOscPacket *packet = delivery->packet;
    if (!delivery->refusal) {
        intake->handler.run(packet, delivery->sender, time_us, intake->handler.data);
        return;
    }
    ab_warn_limited(&intake->warning, time_us, "refused a client's input: %s", delivery->refusal);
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
    ab_queue_post_waiting(delivery->intake->queue, &job);
}

static gboolean on_due(gpointer delivery) {
    post(g_atomic_rc_box_acquire(delivery));
    return G_SOURCE_REMOVE;
}

static void release(gpointer data) {
    Delivery *delivery = data;
    delivery->intake->held--;
    delivery->intake->held_bytes -= ab_osc_packet_bytes(delivery->packet);
    unref_delivery(delivery);
}

static char *why_not_hold(AbIntake *intake, gsize bytes, gint64 ahead_us) {
    if (ahead_us > (gint64)AB_INTAKE_MAX_AHEAD_SECONDS * G_USEC_PER_SEC) {
        return g_strdup_printf("the bundle is dated %.0f s ahead, and the limit is %d s; is the "
                               "sender's clock right?",
                               (double)ahead_us / G_USEC_PER_SEC, AB_INTAKE_MAX_AHEAD_SECONDS);
    }
    if (intake->held >= AB_INTAKE_MAX_HELD ||
        intake->held_bytes + bytes > AB_INTAKE_MAX_HELD_MIB * AB_MIB) {
        return g_strdup_printf("too many bundles are waiting: the limit is %d, or %d MiB",
                               AB_INTAKE_MAX_HELD, AB_INTAKE_MAX_HELD_MIB);
    }
    return NULL;
}

static void hold(Delivery *delivery, gint64 ahead_us) {
    AbIntake *intake = delivery->intake;
    gsize bytes = ab_osc_packet_bytes(delivery->packet);
    delivery->refusal = why_not_hold(intake, bytes, ahead_us);
    if (delivery->refusal) {
        intake->future_drops++;
        post(delivery);
        return;
    }
    intake->held++;
    intake->held_bytes += bytes;
    g_autoptr(GSource) timer = g_timeout_source_new((ahead_us + US_PER_MS - 1) / US_PER_MS);
    g_source_set_callback(timer, on_due, delivery, release);
    g_source_attach(timer, g_main_context_get_thread_default());
}

void ab_intake_receive(AbIntake *intake, GBytes *bytes, AbPeer *sender) {
    g_autoptr(GError) error = NULL;
    AbOscPacket *packet = ab_osc_decode(bytes, &error);
    if (!packet) {
        ab_intake_refuse(intake, error, sender);
        return;
    }
    intake->packets++;
    Delivery *delivery = new_delivery(intake, sender, packet);
    gint64 ahead_us = packet->due_us - g_get_real_time();
    if (ab_osc_is_face_packet(bytes)) {
        /* Waiting here would hold up the commands behind it. */
        AbJob job = job_for(delivery, AB_TRAFFIC_FACE);
        ab_queue_post(intake->queue, &job);
    } else if (ahead_us > 0) {
        hold(delivery, ahead_us);
    } else {
        post(delivery);
    }
}

void ab_intake_refuse(AbIntake *intake, const GError *error, AbPeer *sender) {
    intake->malformed++;
    Delivery *delivery = new_delivery(intake, sender, NULL);
    delivery->refusal = g_strdup(error->message);
    post(delivery);
}

static void forget(gpointer data, G_GNUC_UNUSED gint64 time_us) {
    Delivery *delivery = data;
    delivery->intake->handler.forget(delivery->sender, delivery->intake->handler.data);
}

void ab_intake_forget(AbIntake *intake, AbPeer *sender) {
    Delivery *delivery = new_delivery(intake, sender, NULL);
    ab_queue_post(intake->queue, &(AbJob){forget, delivery, unref_delivery, AB_TRAFFIC_CONTROL, 0});
}

void ab_intake_describe(AbIntake *intake, JsonBuilder *json) {
    ab_json_add_int(json, "packets", intake->packets);
    ab_json_add_int(json, "malformed", intake->malformed);
    ab_json_add_int(json, "future_bundles", intake->held);
    ab_json_add_int(json, "future_bundles_dropped", intake->future_drops);
}
